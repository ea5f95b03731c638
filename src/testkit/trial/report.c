#include "testkit/trial/report.h"

#include "report/codes.h"
#include "report/page/page.h"
#include "report/page/phrase.h"
#include "json/write.h"

enum { MOST_NOTES = 6 };

static const struct {
    const char *name, *heading, *counted;
    abp_style tone;
} kinds[TRIAL_RIGHT] = {
    [TRIAL_ACCEPTED] = {"accepted", "Wrongly accepted", "wrongly accepted", ABP_BAD},
    [TRIAL_CRASHED] = {"crashed", "Crashed", "crashed", ABP_BAD},
    [TRIAL_LATE] = {"timed_out", "Timed out", "timed out", ABP_BAD},
    [TRIAL_REFUSED] = {"refused", "Wrongly refused", "wrongly refused", ABP_CAUTION},
    [TRIAL_WRONG_ANSWER] = {"wrong_answer", "Wrong answer", "with a wrong answer", ABP_CAUTION},
};

static uint64_t count_failed(const trial_outcome *outcome)
{
    return outcome->total - outcome->counts[TRIAL_RIGHT];
}

static void find_notes(const trial_plan *plan, const trial_outcome *outcome,
                       const char *notes[MOST_NOTES + 1])
{
    const struct {
        bool applies;
        const char *text;
    } all[MOST_NOTES] = {
        {outcome->was_given_up, "The run was given up, since no case was answered in time."},
        {plan->takes_lines && outcome->counts[TRIAL_LATE] == outcome->total,
         "The program must flush its output after each line."},
        {outcome->read_no_input && count_failed(outcome),
         "The program seems never to have read its standard input. If it takes a file, write {} as "
         "an argument of its own."},
        {!outcome->valid && !plan->passes_output,
         "No case was valid, so a program that refuses everything would pass. Raise the count."},
        {outcome->lingered, "The program did not exit at the end of its input, and was ended."},
        {outcome->left_children > 0,
         abp_format(plan->call->arena, "The program left processes running in %s. They were ended.",
                    abp_phrase_counted(plan->call->arena, outcome->left_children, "case"))},
    };
    for (size_t i = 0; i < MOST_NOTES; i++)
        if (all[i].applies)
            *notes++ = all[i].text;
    *notes = NULL;
}

/* ---- For people ---- */

/* The failures of one kind by their mutation, each group in the order of the series. */
static abp_index by_mutation(abp_arena *arena, const trial_outcome *outcome, trial_kind kind)
{
    abp_index order = abp_index_new(arena, outcome->counts[kind]);
    ABP_EACH (trial_failure, failure, &outcome->failures)
        if (failure->kind == kind)
            abp_index_add(&order, abp_span_between(failure->id, strrchr(failure->id, '/')),
                          failure);
    abp_index_sort(&order);
    return order;
}

static abp_span family_of(const abp_entry *entry)
{
    abp_span key = entry->key;
    return abp_span_split(&key, '/');
}

static abp_span mutation_of(const abp_entry *entry)
{
    return abp_span_after(entry->key, family_of(entry).size + 1);
}

/* How many entries from the first on have the same `part`. */
static size_t count_alike(const abp_entry *first, size_t most, abp_span (*part)(const abp_entry *))
{
    size_t count = 0;
    while (count < most && abp_span_equal(part(first + count), part(first)))
        count++;
    return count;
}

static void add_counted(abp_buffer *out, const char *indent, abp_span name, size_t count)
{
    abp_buffer_printf(out, "%s%.*s: %s\n", indent, (int)name.size, name.data,
                      abp_phrase_counted(out->arena, count, "case"));
}

static void add_example(abp_buffer *out, const trial_failure *failure, trial_replay replay)
{
    static const char indent[] = "      ";
    const abp_finding *rule = failure->code ? abp_rule_named(abp_code_name(failure->code)) : NULL;
    if (rule)
        abp_add_wrapped(out, indent, abp_format(out->arena, "%s: %s", rule->rule, rule->message));
    if (failure->message)
        abp_buffer_printf(out, "%s%s\n", indent, failure->message);
    if (failure->path)
        abp_buffer_printf(out, "%ssaved as %s\n", indent,
                          abp_safe(out->arena, abp_span_of(failure->path)));
    abp_buffer_printf(out, "%s$ %s%s%s\n", indent, replay.before, failure->id, replay.after);
}

static void add_families(abp_buffer *out, const abp_index *order, trial_replay replay)
{
    for (size_t i = 0; i < order->count;) {
        size_t end = i + count_alike(&order->entries[i], order->count - i, family_of);
        add_counted(out, "  ", family_of(&order->entries[i]), end - i);
        while (i < end) {
            size_t count = count_alike(&order->entries[i], end - i, mutation_of);
            add_counted(out, "    ", mutation_of(&order->entries[i]), count);
            add_example(out, order->entries[i].value, replay);
            i += count;
        }
    }
}

static const char *closing(abp_arena *arena, const trial_outcome *outcome)
{
    const char *total = abp_phrase_counted(arena, (size_t)outcome->total, "case");
    if (!count_failed(outcome))
        return abp_format(arena, "Passes: no failure in %s.", total);
    abp_buffer out = {.arena = arena};
    const char *joint = ":";
    abp_buffer_printf(&out, "Fails %s of %s",
                      abp_phrase_count(arena, (int64_t)count_failed(outcome)), total);
    for (size_t kind = 0; kind < TRIAL_RIGHT; kind++)
        if (outcome->counts[kind]) {
            abp_buffer_printf(&out, "%s %s %s", joint,
                              abp_phrase_count(arena, (int64_t)outcome->counts[kind]),
                              kinds[kind].counted);
            joint = ",";
        }
    abp_buffer_add_char(&out, '.');
    return abp_buffer_text(&out);
}

void trial_add_text(abp_buffer *out, const trial_plan *plan, const trial_outcome *outcome,
                    trial_replay replay, bool colour)
{
    const char *notes[MOST_NOTES + 1];
    for (trial_kind kind = 0; kind < TRIAL_RIGHT; kind++) {
        abp_index order = by_mutation(out->arena, outcome, kind);
        if (!order.count)
            continue;
        abp_add_styled(out, colour, kinds[kind].tone, kinds[kind].heading);
        add_counted(out, "", abp_span_of(""), order.count);
        add_families(out, &order, replay);
        abp_buffer_add_char(out, '\n');
    }
    find_notes(plan, outcome, notes);
    for (const char *const *note = notes; *note; note++)
        abp_add_wrapped(out, "", abp_format(out->arena, "Note: %s", *note));
    abp_add_styled(out, colour, count_failed(outcome) ? ABP_BAD : ABP_GOOD,
                   closing(out->arena, outcome));
    abp_buffer_add_char(out, '\n');
}

/* ---- For programs ---- */

static void put_failure(abp_buffer *out, const trial_failure *failure)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "id"), failure->id);
    abp_put_text(abp_put_name(out, "kind"), kinds[failure->kind].name);
    if (failure->code)
        abp_put_text(abp_put_name(out, "expected_code"), abp_code_name(failure->code));
    if (failure->message)
        abp_put_text(abp_put_name(out, "message"), failure->message);
    if (failure->path)
        abp_put_text(abp_put_name(out, "file"), abp_safe(out->arena, abp_span_of(failure->path)));
    abp_put_close(out, '}');
}

void trial_put_json(abp_buffer *out, const trial_plan *plan, const trial_outcome *outcome)
{
    const char *notes[MOST_NOTES + 1];
    find_notes(plan, outcome, notes);
    abp_put_open(out, '{');
    abp_put_integer(abp_put_name(out, "total"), (int64_t)outcome->total);
    abp_put_integer(abp_put_name(out, "failed"), (int64_t)count_failed(outcome));
    abp_page_put_notes(out, notes, NULL);
    abp_put_open(abp_put_name(out, "failures"), '[');
    ABP_EACH (trial_failure, failure, &outcome->failures)
        put_failure(out, failure);
    abp_put_close(out, ']');
    abp_put_close(out, '}');
}
