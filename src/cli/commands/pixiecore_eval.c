/* `abp pixiecore eval`: the requests for a dataset's cases, and the scores of their responses. */
#include "cli/commands/pixiecore.h"
#include "files/lines.h"
#include "formats/pixiecore/evaluation.h"
#include "formats/pixiecore/run.h"
#include "formats/pixiecore/text.h"
#include "json/write.h"

enum { MOST_BAD_LINES = 100 };

static const cli_flag flag_requests = {.name = "--requests",
                                       .help = "print each case's id and messages, a line each"};
static const cli_flag flag_responses = {.name = "--responses",
                                        .value = "FILE",
                                        .is_input = true,
                                        .help = "score its lines, each with an id and a response"};

/* Each case is worked on in `scratch`, which the next one reuses. */
typedef struct trial {
    const cli_call *call;
    pixiecore_evaluation evaluation;
    abp_arena scratch;
    size_t problem_count;
    int code;
} trial;

/* What is kept of a case until all are printed, in the dataset's order. */
typedef struct score {
    const abp_json *item;
    size_t line; /* of its response; 0 if none has been met */
    int code;
    abp_buffer problems;
} score;

static abp_span id_of(const abp_json *item)
{
    return abp_json_text(abp_json_get(item, "id"));
}

static pixiecore_job job_for_case(trial *t)
{
    return (pixiecore_job){.arena = &t->scratch,
                           .is_flood = t->problem_count >= PIXIECORE_MAX_FAULTS};
}

/* Copies a job's findings into `problems`, each after the case's id. Returns the exit code. */
static int take_problems(trial *t, const pixiecore_job *job, const abp_json *item,
                         abp_buffer *problems)
{
    abp_buffer found = {.arena = job->arena};
    cli_pixiecore_add_problems(&found, job);
    ABP_EACH (abp_finding, problem, &found) {
        abp_finding own = *problem;
        own.message =
            abp_format(job->arena, "case %.*s: %s", PIXIECORE_TEXT(id_of(item)), own.message);
        own = abp_finding_copy(problems->arena, &own);
        abp_buffer_add(problems, &own, sizeof own);
    }
    t->call->arena->exhausted |= job->arena->exhausted;
    t->problem_count += job->count;
    int code = job->count ? cli_pixiecore_code(job) : CLI_YES;
    t->code = cli_worse(t->code, code);
    return code;
}

/* ---- Requests ---- */

static int print_requests(trial *t)
{
    cli_call inner = *t->call;
    inner.arena = &t->scratch;
    ABP_JSON_EACH (item, t->evaluation.cases) {
        abp_arena_reset(&t->scratch);
        pixiecore_job job = job_for_case(t);
        abp_buffer request = {.arena = &t->scratch};
        abp_buffer problems = {.arena = &t->scratch};
        bool is_made = pixiecore_put_request(&job, &t->evaluation, item, &request);
        take_problems(t, &job, item, &problems);
        if (t->call->arena->exhausted)
            return CLI_ERROR;
        cli_say_problems(&inner, &problems, NULL);
        if (is_made && cli_print_json(&inner, abp_buffer_span(&request)) != CLI_YES)
            return CLI_ERROR;
    }
    return t->code;
}

/* ---- Responses ---- */

typedef struct scorer {
    trial *t;
    const char *path;
    score *scores;
    abp_index by_id;
    size_t bad_lines;
    bool is_broken; /* it is plainly no file of responses, so nothing is scored */
} scorer;

static void score_case(trial *t, score *into, const pixiecore_answer *answer)
{
    pixiecore_job job = job_for_case(t);
    pixiecore_score(&job, &t->evaluation, into->item, answer);
    into->line = answer->line;
    into->code = take_problems(t, &job, into->item, &into->problems);
}

/* A second response leaves the case with no verdict, since either could be the one meant. */
static void place_answer(scorer *r, const pixiecore_answer *answer)
{
    trial *t = r->t;
    const abp_entry *entry = abp_index_find(&r->by_id, answer->id);
    score *into = entry ? &r->scores[(const score *)entry->value - r->scores] : NULL;
    if (into && !into->line) {
        score_case(t, into, answer);
        return;
    }
    const char *id = abp_excerpt(&t->scratch, answer->id);
    const char *message =
        into ? abp_format(&t->scratch, "line %zu has a response for %s already", into->line, id)
             : abp_format(&t->scratch, "the dataset has no case with the id %s", id);
    cli_say(t->call, &(abp_finding){ABP_ERROR, .input = r->path, .place.line = answer->line,
                                    .message = message});
    t->code = CLI_ERROR;
    if (into)
        into->code = CLI_ERROR;
}

static bool take_line(void *context, abp_span line, size_t number)
{
    scorer *r = context;
    trial *t = r->t;
    abp_arena_reset(&t->scratch);
    pixiecore_job job = {.arena = &t->scratch};
    pixiecore_answer answer = {r->path, number, ABP_NO_SPAN, ABP_NO_SPAN};
    if (line.size <= PIXIECORE_MAX_LINE && !pixiecore_trim(line).size)
        return true;
    bool is_read = pixiecore_read_answer(&job, line, &answer);
    if (is_read)
        place_answer(r, &answer);
    t->call->arena->exhausted |= t->scratch.exhausted;
    if (!is_read) {
        t->code = cli_pixiecore_faults(t->call, &job);
        r->is_broken = ++r->bad_lines == MOST_BAD_LINES || line.size > PIXIECORE_MAX_LINE;
    }
    return !r->is_broken && !t->call->arena->exhausted;
}

static int print_score(const cli_call *call, const score *found)
{
    static const char *const verdicts[] = {
        [CLI_YES] = "passed", [CLI_NO] = "failed", [CLI_ERROR] = "error"};
    abp_buffer out = {.arena = call->arena};
    if (found->code == CLI_YES && cli_has(call, &batch_flag_quiet))
        return CLI_YES;
    if (!cli_has(call, &cli_flag_json)) {
        cli_say_problems(call, &found->problems, NULL);
        abp_buffer_printf(&out, "%.*s: %s\n", PIXIECORE_TEXT(id_of(found->item)),
                          verdicts[found->code]);
        return cli_print(call, abp_buffer_span(&out));
    }
    abp_put_open(&out, '{');
    abp_put_string(abp_put_name(&out, "id"), id_of(found->item));
    abp_put_text(abp_put_name(&out, "verdict"), verdicts[found->code]);
    cli_put_problems(&out, &found->problems);
    abp_put_close(&out, '}');
    return cli_print_json(call, abp_buffer_span(&out));
}

static int print_scores(scorer *r)
{
    trial *t = r->t;
    size_t counts[CLI_ERROR + 1] = {0};
    for (score *found = r->scores; found < r->scores + r->by_id.count; found++) {
        abp_arena_reset(&t->scratch);
        if (!found->line)
            score_case(t, found, &(pixiecore_answer){.path = r->path});
        counts[found->code]++;
        if (print_score(t->call, found) != CLI_YES)
            return CLI_ERROR;
    }
    if (cli_has(t->call, &cli_flag_json) || cli_has(t->call, &batch_flag_quiet))
        return t->code;
    const char *total =
        abp_format(t->call->arena, "%zu passed, %zu failed, %zu could not be scored",
                   counts[CLI_YES], counts[CLI_NO], counts[CLI_ERROR]);
    return cli_worse(t->code, cli_pixiecore_print_line(t->call, total));
}

static int score_responses(trial *t, const char *path)
{
    abp_arena *arena = t->call->arena;
    size_t count = abp_json_count(t->evaluation.cases);
    scorer r = {t, path, abp_arena_array(arena, count, sizeof(score)),
                .by_id = abp_index_new(arena, count)};
    score *next = r.scores;
    ABP_JSON_EACH (item, next ? t->evaluation.cases : NULL) {
        *next = (score){item, .problems.arena = arena};
        abp_index_add(&r.by_id, id_of(item), next++);
    }
    if (!abp_index_sort(&r.by_id))
        return CLI_ERROR;
    int error =
        file_read_lines(path, false, &(file_line_reader){take_line, NULL, &r, PIXIECORE_MAX_LINE});
    if (error)
        return cli_advise(t->call, path, cli_unreadable(arena, error), NULL);
    return r.is_broken ? CLI_ERROR : print_scores(&r);
}

static int run(cli_call *call)
{
    const char *responses = cli_value(call, &flag_responses);
    if (cli_has(call, &flag_requests) == (responses != NULL))
        return cli_misuse(call, "give either --requests or --responses FILE");
    if (!responses && cli_has(call, &batch_flag_quiet))
        return cli_misuse(call, "--quiet is only for --responses");
    trial t = {.call = call};
    pixiecore_job job = {.arena = call->arena};
    if (!pixiecore_open_evaluation(&job, call->operands[0],
                                   !cli_has(call, &cli_pixiecore_flag_lenient), &t.evaluation))
        return cli_pixiecore_faults(call, &job);
    if (!responses)
        pixiecore_warn_of_role(&job, &t.evaluation.blueprint);
    cli_pixiecore_warn(call, &job);
    abp_arena_init(&t.scratch, NULL);
    int code = responses ? score_responses(&t, responses) : print_requests(&t);
    call->arena->exhausted |= t.scratch.exhausted;
    abp_arena_free(&t.scratch);
    return code;
}

const cli_command cli_pixiecore_eval = {
    .name = "eval",
    .operands = "DATASET",
    .summary = "Print a dataset's requests, or score a model's responses",
    .details = "Any model client can stand between the two. Scoring exits 1 if a case fails, and 2 "
               "if one has no response or a custom comparator.",
    .flags = CLI_FLAGS(&flag_requests, &flag_responses, &cli_pixiecore_flag_lenient, &cli_flag_json,
                       &batch_flag_quiet),
    .example = "abp pixiecore eval evaluations/ticket-triage.yaml --requests",
    .run = run,
};
