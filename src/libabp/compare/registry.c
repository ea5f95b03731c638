/* Comparing two sets of releases: which of the old each new one is held against. */
#include "compare/diff.h"
#include "result/releases.h"
#include "json/write.h"

typedef struct survey {
    abp_verifier *verifier;
    unsigned options;
    abp_result *result;
    abp_buffer out; /* in the result's arena, since the verifier's serves one pair at a time */
    size_t held, accepted, passed, unchanged;
} survey;

static bool is_json(const survey *s)
{
    return abp_format_of(s->options) == ABP_AS_JSON;
}

static void add_report(survey *s, const abp_diff *diff)
{
    abp_buffer one = {.arena = diff->changes.arena};
    abp_diff_render(&one, diff);
    if (is_json(s) && one.size)
        abp_put_raw(&s->out, (abp_span){one.data, one.size - 1}); /* without its line break */
    else
        abp_buffer_printf(&s->out, "%s\n", abp_buffer_text(&one));
}

static void hold(survey *s, const abp_artifact *release, abp_finding finding)
{
    const abp_evidence *found = &release->evidence;
    finding.input = release->name;
    finding.message = abp_format(&s->verifier->work, "%s, release %lld: %s", found->blueprint_id,
                                 (long long)found->release_number, finding.message);
    abp_result_add(s->result, &finding);
    s->held++;
}

static void compare(survey *s, const abp_artifact *before, const abp_artifact *after)
{
    abp_arena *arena = &s->verifier->work;
    abp_arena mark = *arena;
    abp_diff diff = abp_diff_compare(arena, before, after, s->options);
    abp_finding finding = abp_diff_settle(s->verifier, &diff);
    if (abp_diff_count(&diff))
        add_report(s, &diff);
    if (after && finding.rule)
        hold(s, after, finding);
    else if (!abp_diff_count(&diff))
        s->unchanged++;
    else if (strcmp(abp_diff_verdict(&diff), "accepted") == 0)
        s->accepted++;
    else
        s->passed++;
    abp_arena_rewind(arena, &mark);
}

/* The old release with the number of a new one, and if possible its content too; or NULL. */
static const abp_artifact *namesake(const abp_index *olds, const abp_entry *arrival)
{
    const abp_entry *old = abp_index_find(olds, arrival->key);
    while (old && !abp_is_same_content(old->value, arrival->value) && abp_index_has_twin(olds, old))
        old++;
    return old ? old->value : NULL;
}

/* If the old set has several contents under that number, a release must pass against each. */
static void compare_with_highest(survey *s, const abp_index *olds, const abp_artifact *release)
{
    if (!olds->count) {
        compare(s, NULL, release);
        return;
    }
    const abp_entry *last = &olds->entries[olds->count - 1];
    for (const abp_entry *old = abp_index_find(olds, last->key); old <= last; old++)
        if (old == last || !abp_is_same_content(old->value, old[1].value))
            compare(s, old->value, release);
}

/*
 * Every release that is new is compared, not only the highest: a host could take any of them. One
 * that stays is compared only if it is now the highest, since that may be a step back.
 */
static void survey_release(survey *s, const abp_index *olds, const abp_index *news, size_t index)
{
    const abp_entry *entry = &news->entries[index];
    const abp_artifact *release = entry->value;
    const abp_artifact *old = namesake(olds, entry);
    bool stays = old && abp_is_same_content(old, release);
    bool is_highest = abp_span_equal(entry->key, news->entries[news->count - 1].key);
    if (abp_index_has_twin(news, entry) && !abp_is_same_content(entry[1].value, release))
        compare(s, entry[1].value, release);
    else if (stays && !is_highest)
        s->unchanged++;
    else if (!old || (stays && !abp_span_equal(entry->key, olds->entries[olds->count - 1].key)))
        compare_with_highest(s, olds, release);
    else
        compare(s, old, release);
}

static const char *first_id(const abp_index *olds, const abp_index *news)
{
    bool is_old = !news->count ||
                  (olds->count && abp_span_compare(olds->entries->key, news->entries->key) < 0);
    return abp_release_at(is_old ? olds : news, 0)->evidence.blueprint_id;
}

static void survey_all(survey *s, abp_index olds, abp_index news)
{
    while ((olds.count || news.count) && !s->verifier->work.exhausted) {
        const char *id = first_id(&olds, &news);
        abp_index was = abp_take_releases(&olds, id);
        abp_index is = abp_take_releases(&news, id);
        if (!is.count)
            compare(s, abp_release_at(&was, was.count - 1), NULL);
        for (size_t i = 0; i < is.count; i++)
            survey_release(s, &was, &is, i);
    }
}

static abp_span conclude(survey *s)
{
    if (!is_json(s)) {
        abp_buffer_printf(&s->out, "Releases: %zu held, %zu accepted, %zu passed, %zu unchanged.\n",
                          s->held, s->accepted, s->passed, s->unchanged);
        return abp_buffer_span(&s->out);
    }
    const char *verdict = s->accepted ? "accepted" : "pass";
    return abp_span_of(abp_format(
        &s->verifier->work, "{\"verdict\":\"%s\",\"comparisons\":[%s],\"unchanged\":%zu}\n",
        s->held ? "fail" : verdict, abp_buffer_text(&s->out), s->unchanged));
}

abp_status abp_compare_all(abp_verifier *verifier, const abp_artifact *const *before,
                           size_t before_count, const abp_artifact *const *after,
                           size_t after_count, unsigned options, abp_result *result)
{
    abp_pass *pass = abp_verifier_begin(verifier, result);
    if (!pass)
        return ABP_BAD_ARGUMENT;
    if (!abp_are_open_blueprints(before, before_count, true) ||
        !abp_are_open_blueprints(after, after_count, false))
        return abp_result_refuse(result, "only open blueprints can be compared");
    if (!abp_diff_takes(options) || abp_format_of(options) == ABP_AS_HTML)
        return abp_result_refuse(result, "a comparison of many has no such format or option");
    survey s = {verifier, options, result, .out.arena = &result->arena};
    survey_all(&s, abp_release_order(pass->arena, before, before_count),
               abp_release_order(pass->arena, after, after_count));
    abp_result_set_output(result, pass->arena, conclude(&s));
    pass->denial.reason = "some release does not get through";
    return abp_result_finish(result, s.held ? ABP_UNMET : ABP_OK, pass);
}
