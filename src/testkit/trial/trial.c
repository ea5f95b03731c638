#include "testkit/trial/trial.h"

#include "base/safe.h"
#include "cli/console/print.h"
#include "cli/console/progress.h"
#include "files/path.h"
#include "testkit/trial/alarm.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

/* So many cases may time out before one has not. */
enum { PATIENCE = 20 };

typedef struct seat {
    trial_decoder decoder;
    uint64_t number; /* of its case */
    trial_kind kind; /* of the last that it finished */
} seat;

typedef struct trial {
    const trial_plan *plan;
    trial_outcome *outcome;
    seat *seats;
    struct pollfd *waits;  /* FILE_STREAMS for each seat, and then the alarm */
    const char *directory; /* temporary, for the files that the command names; or NULL */
    uint64_t asked;
    size_t busy;
    cli_progress progress;
    int last_status;
    bool statuses_differ; /* so it has read its input, if only through /dev/stdin */
} trial;

/* ---- Seats ---- */

bool trial_names_file(const char *word)
{
    return strcmp(word, "{}") == 0 ||
           (*word == '-' && abp_span_ends_with(abp_span_of(word), "={}"));
}

static int make_directory(trial *t)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *name = (char *)file_join(t->plan->call->arena, parent, "abp-XXXXXX");
    t->directory = t->plan->call->arena->exhausted ? NULL : mkdtemp(name);
    return t->directory ? CLI_YES
                        : cli_fail(t->plan->call, parent, "cannot make a directory in it: %s",
                                   strerror(errno));
}

static int prepare(trial *t, trial_decoder *d, size_t index)
{
    abp_arena *arena = t->plan->call->arena;
    abp_buffer words = {.arena = arena};
    for (const char *const *word = t->plan->call->program; *word; word++) {
        const char *given = *word;
        if (trial_names_file(given)) {
            if (!t->directory && make_directory(t) != CLI_YES)
                return CLI_ERROR;
            d->path = file_join(arena, t->directory, abp_format(arena, "case-%zu.json", index));
            given =
                abp_format(arena, "%.*s%s", (int)(strlen(given) - strlen("{}")), given, d->path);
        }
        abp_buffer_add(&words, &given, sizeof given);
    }
    abp_buffer_add(&words, &(const char *){NULL}, sizeof(const char *));
    d->command = (void *)words.data;
    d->takes_lines = t->plan->takes_lines;
    return arena->exhausted ? CLI_ERROR : CLI_YES;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

static void vacate(trial *t)
{
    t->outcome->read_no_input = !t->statuses_differ;
    for (size_t i = 0; i < t->plan->jobs; i++) {
        trial_decoder *d = &t->seats[i].decoder;
        trial_stop(d);
        t->outcome->read_no_input &= !d->read_some_input;
        abp_arena_free(&d->scratch);
    }
    if (t->directory)
        nftw(t->directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* ---- One case ---- */

static int fail(trial *t, const char *name, const char *deed, int error)
{
    cli_progress_erase(&t->progress);
    return cli_fail(t->plan->call, name, "cannot %s it: %s", deed, strerror(error));
}

/* Gives a seat its next case, or else sends it away. */
static int occupy(trial *t, seat *s)
{
    trial_decoder *d = &s->decoder;
    int error = 0;
    if (t->asked < t->plan->count && !t->outcome->was_given_up) {
        s->number = t->asked++;
        error = mutate_next(t->plan->series, &d->scratch, &d->made)
                    ? trial_ask(d, cli_milliseconds() + t->plan->timeout)
                    : ENOMEM;
    } else if (d->child.pid) {
        trial_dismiss(d, cli_milliseconds() + t->plan->timeout);
    }
    t->busy += d->child.pid != 0;
    return error ? fail(t, d->command[0], "run", error) : CLI_YES;
}

static int record(trial *t, seat *s, trial_verdict verdict)
{
    abp_arena *arena = t->plan->call->arena;
    const mutate_case *made = &s->decoder.made;
    trial_failure failure = {abp_format(arena, "%s", made->id),
                             verdict.message ? abp_format(arena, "%s", verdict.message) : NULL,
                             .number = s->number, .code = made->code, .kind = verdict.kind};
    int error =
        t->plan->directory ? mutate_store(arena, t->plan->directory, made, &failure.path) : 0;
    abp_buffer_add(&t->outcome->failures, &failure, sizeof failure);
    return error ? fail(t, failure.path, "write", error) : arena->exhausted ? CLI_ERROR : CLI_YES;
}

static void pass_output(trial_decoder *d)
{
    abp_buffer text = {.arena = &d->scratch};
    for (size_t i = FILE_OUTPUT; i < FILE_STREAMS; i++)
        if (d->heard[i].size)
            abp_add_safe_json(&text, abp_buffer_span(&d->heard[i]));
    cli_write(stderr, abp_buffer_span(&text));
}

static void count_case(trial *t, const trial_decoder *d, trial_kind kind)
{
    trial_outcome *outcome = t->outcome;
    t->statuses_differ |= outcome->total && d->status != t->last_status;
    t->last_status = d->status;
    outcome->total++;
    outcome->valid += !d->made.code;
    outcome->counts[kind]++;
    outcome->was_given_up |= outcome->counts[TRIAL_LATE] == outcome->total &&
                             outcome->total >= PATIENCE && t->asked < t->plan->count;
}

/* A bad end after the last answer fails that case, unless it has failed already. */
static int conclude(trial *t, seat *s, trial_end end)
{
    trial_decoder *d = &s->decoder;
    trial_verdict verdict = trial_judge(d, end, t->plan->is_strict);
    t->outcome->left_children += d->left_children;
    t->outcome->lingered |= d->is_leaving && end == TRIAL_TIMED_OUT;
    if (verdict.is_out_of_step)
        trial_stop(d);
    if (t->plan->passes_output)
        pass_output(d);
    if (d->scratch.exhausted)
        return fail(t, d->command[0], "hear", ENOMEM);
    if (d->is_leaving && s->kind != TRIAL_RIGHT)
        return CLI_YES;
    if (d->is_leaving) {
        t->outcome->counts[TRIAL_RIGHT]--;
        t->outcome->counts[verdict.kind]++;
    } else {
        count_case(t, d, verdict.kind);
    }
    s->kind = verdict.kind;
    return verdict.kind == TRIAL_RIGHT ? CLI_YES : record(t, s, verdict);
}

/* ---- The whole ---- */

static void await(trial *t)
{
    int64_t soonest = INT64_MAX;
    for (size_t i = 0; i < t->plan->jobs; i++) {
        const trial_decoder *d = &t->seats[i].decoder;
        trial_watch(d, &t->waits[i * FILE_STREAMS]);
        soonest = d->child.pid && d->deadline < soonest ? d->deadline : soonest;
    }
    int64_t left = soonest - cli_milliseconds();
    nfds_t count = (nfds_t)(t->plan->jobs * FILE_STREAMS + 1);
    while (poll(t->waits, count, left > 0 ? (int)left : 0) < 0 && errno == EINTR)
        continue;
}

static int attend_all(trial *t, bool may_have_exited)
{
    int code = CLI_YES;
    int64_t now = cli_milliseconds();
    for (size_t i = 0; i < t->plan->jobs && code == CLI_YES; i++) {
        seat *s = &t->seats[i];
        trial_end end =
            s->decoder.child.pid
                ? trial_attend(&s->decoder, &t->waits[i * FILE_STREAMS], may_have_exited, now)
                : TRIAL_PENDING;
        if (end == TRIAL_PENDING)
            continue;
        t->busy--;
        code = conclude(t, s, end);
        code = code == CLI_YES ? occupy(t, s) : code;
    }
    return code;
}

static int run_all(trial *t, const struct pollfd *alarm)
{
    int code = CLI_YES;
    for (size_t i = 0; i < t->plan->jobs && code == CLI_YES; i++) {
        code = prepare(t, &t->seats[i].decoder, i);
        code = code == CLI_YES ? occupy(t, &t->seats[i]) : code;
    }
    while (t->busy && code == CLI_YES) {
        cli_progress_show(&t->progress, "%ju of %ju cases, %ju failed ...",
                          (uintmax_t)t->outcome->total, (uintmax_t)t->plan->count,
                          (uintmax_t)(t->outcome->total - t->outcome->counts[TRIAL_RIGHT]));
        await(t);
        code = alarm->revents && trial_alarm_heard() ? CLI_ERROR : attend_all(t, alarm->revents);
    }
    cli_progress_erase(&t->progress);
    return code;
}

static int by_number(const void *a, const void *b)
{
    return ((const trial_failure *)a)->number < ((const trial_failure *)b)->number ? -1 : 1;
}

int trial_run(const trial_plan *plan, trial_outcome *outcome)
{
    abp_arena *arena = plan->call->arena;
    trial t = {plan, outcome, abp_arena_array(arena, plan->jobs, sizeof *t.seats),
               abp_arena_array(arena, plan->jobs * FILE_STREAMS + 1, sizeof *t.waits),
               .progress.is_watched = isatty(STDERR_FILENO) && !plan->passes_output};
    *outcome = (trial_outcome){.failures.arena = arena};
    if (!t.seats || !t.waits)
        return CLI_ERROR;
    struct pollfd *alarm = &t.waits[plan->jobs * FILE_STREAMS];
    alarm->events = POLLIN;
    int error = trial_alarm_set(&alarm->fd);
    if (error)
        return fail(&t, plan->call->program[0], "run", error);
    for (size_t i = 0; i < plan->jobs; i++)
        abp_arena_init(&t.seats[i].decoder.scratch, NULL);
    int code = run_all(&t, alarm);
    vacate(&t);
    trial_alarm_clear();
    if (outcome->failures.size)
        qsort(outcome->failures.data, outcome->failures.size / sizeof(trial_failure),
              sizeof(trial_failure), by_number);
    return code;
}
