/*
 * `diff` on two sources. Each is sealed with the same first draft, so that ports and tools are
 * judged as a blueprint's are. What those cannot show is compared field by field and file by file.
 */
#include "author/draft.h"
#include "author/starter.h"
#include "cli/source/call.h"
#include "compare/diff.h"
#include "formats/source/draft.h"
#include "formats/source/members.h"
#include "formats/source/version.h"
#include "report/page/phrase.h"
#include "json/canonical.h"

/* A fixed date gives a source one digest, which --accept can name. */
#define EPOCH "1970-01-01T00:00:00Z"

static int seal_as_it_stands(const cli_client *client, const source *from, abp_artifact **sealed)
{
    abp_arena *arena = client->call->arena;
    source_job job = source_job_new(arena);
    const abp_json *starter =
        source_start_draft(arena, from, abp_starter_draft(arena, &abp_blueprint, EPOCH));
    const abp_json *root = source_fill_draft(&job, from, starter, from->path);
    if (!root)
        return CLI_ERROR;
    abp_draft draft = {.source = {abp_json_source(root, root), .role = ABP_DRAFT_TEXT},
                       .typed = root,
                       .root = root,
                       .has_source = true};
    if (abp_draft_seal(client->verifier, &draft, client->result, sealed) != ABP_OK)
        return cli_fail(client->call, from->path, "it does not fit into a blueprint: %s",
                        abp_result_message(client->result));
    abp_artifact_set_name(*sealed, from->path);
    return CLI_YES;
}

/* Only the changes about ports and tools are the sources' own. */
static void take_changes(abp_diff *diff, const abp_diff *sealed)
{
    for (size_t i = 0; i < abp_diff_count(sealed); i++) {
        abp_change change = *abp_diff_at(sealed, i);
        const source_list *list = source_lists;
        while (list->member && !abp_span_starts_with(abp_span_of(change.place), list->member))
            list++;
        if (!list->member)
            continue;
        /* An entry that came or went has only made-up traits: its name says all. */
        bool is_entry = !(change.after ? change.after : change.before)->name;
        if (is_entry && abp_json_get(change.before, list->key) && !change.after)
            change.before = abp_json_get(change.before, list->key);
        if (is_entry && abp_json_get(change.after, list->key) && !change.before)
            change.after = abp_json_get(change.after, list->key);
        abp_diff_add(diff, change);
    }
}

typedef struct comparison comparison;
typedef abp_judgement member_judge(const comparison *c, abp_span name);

struct comparison {
    abp_diff *diff;
    const source *before;
    const source *after;
    const char *place;
    member_judge *judge;
};

static abp_judgement judge_version(const comparison *c)
{
    source_version_step step = source_version_step_of(c->before->version, c->after->version);
    if (step == SOURCE_VERSION_FALLS)
        return abp_diff_judge_rollback(c->diff, "the version went back");
    return step == SOURCE_VERSION_RISES
               ? (abp_judgement){ABP_DIFF_NEUTRAL, "a later version"}
               : (abp_judgement){ABP_DIFF_REVIEW, "another version, which may not be a later one"};
}

static abp_judgement judge_field(const comparison *c, abp_span name)
{
    const source_format *format = c->after->format;
    if (abp_span_is(name, "version"))
        return judge_version(c);
    if (abp_span_is(name, format->tools_field))
        return (abp_judgement){ABP_DIFF_NEUTRAL, "the list behind the capabilities changed"};
    if (abp_span_find(name, format->inert_fields) >= 0)
        return (abp_judgement){ABP_DIFF_NEUTRAL, "a field that does not reach the agent changed"};
    return (abp_judgement){ABP_DIFF_REVIEW, "a field of the source changed"};
}

static abp_judgement judge_module_file(const comparison *c, abp_span key)
{
    (void)c, (void)key;
    return (abp_judgement){ABP_DIFF_REVIEW, "a file of a base module changed"};
}

static abp_judgement judge_file(const comparison *c, abp_span key)
{
    if (abp_span_is(key, c->after->format->record_file))
        return (abp_judgement){ABP_DIFF_NEUTRAL, "the file changed; its fields are compared too"};
    return (abp_judgement){ABP_DIFF_REVIEW, "a file changed"};
}

static void compare_member(const comparison *c, const abp_json *before, const abp_json *after)
{
    abp_arena *arena = c->diff->changes.arena;
    abp_span name = abp_json_name(after ? after : before);
    if (!abp_json_equal(arena, before, after))
        abp_diff_add(c->diff, (abp_change){c->judge(c, name),
                                           abp_format(arena, "%s[%s]", c->place,
                                                      abp_phrase_name(arena, name)),
                                           .before = before, .after = after});
}

static void compare_members(const comparison *c, const abp_json *before, const abp_json *after)
{
    abp_index earlier = abp_json_index(c->diff->changes.arena, before);
    abp_index later = abp_json_index(c->diff->changes.arena, after);
    ABP_JSON_EACH (member, before)
        compare_member(c, member, abp_json_lookup(&later, abp_json_name(member)));
    ABP_JSON_EACH (member, after)
        if (!abp_json_lookup(&earlier, abp_json_name(member)))
            compare_member(c, NULL, member);
}

static void compare_contents(abp_diff *diff, const source *before, const source *after)
{
    compare_members(&(comparison){diff, before, after, "fields", judge_field}, before->record,
                    after->record);
    if (after->format->record_file)
        compare_members(&(comparison){diff, before, after, "files", judge_file},
                        abp_json_get(before->seal, "files"), abp_json_get(after->seal, "files"));
    compare_members(&(comparison){diff, before, after, "modules", judge_module_file},
                    abp_json_get(before->seal, "modules"), abp_json_get(after->seal, "modules"));
}

static int load_both(const cli_call *call, source sources[2])
{
    for (size_t i = 0; i < 2; i++) {
        if (!cli_is_source(call, call->operands[i])) {
            cli_misuse(call,
                       "%s is a source and %s is not; compare two sources, or seal both first",
                       call->operands[!i], call->operands[i]);
            return CLI_ERROR;
        }
    }
    int old_code = cli_source_load_operand(call, call->operands[0], &sources[0]);
    if (old_code == CLI_ERROR)
        return old_code;
    int new_code = cli_source_load_operand(call, call->operands[1], &sources[1]);
    if (old_code != CLI_YES || new_code != CLI_YES)
        return cli_worse(old_code, new_code);
    if (sources[0].format != sources[1].format)
        return cli_misuse(call, "a %s blueprint cannot be compared with a %s one",
                          sources[0].format->title, sources[1].format->title);
    return CLI_YES;
}

static void compare_sealed(const cli_client *client, const source sources[2],
                           abp_artifact *const sides[2], unsigned options)
{
    static const char *const notes[] = {
        "These are sources, not sealed blueprints. Their digests here serve only for --accept.",
        NULL};
    abp_arena *arena = client->call->arena;
    const source_format *format = sources[1].format;
    abp_diff sealed = abp_diff_compare(arena, sides[0], sides[1], options);
    abp_diff diff = {.before = sides[0],
                     .after = sides[1],
                     .changes.arena = arena,
                     .options = options,
                     .title = abp_phrase_name(arena, sources[1].name),
                     .subtitle = abp_format(arena, "a %s blueprint", format->title),
                     .notes = notes,
                     .postscript =
                         format->advise ? format->advise(arena, &sources[0], &sources[1]) : NULL};
    take_changes(&diff, &sealed);
    compare_contents(&diff, &sources[0], &sources[1]);
    abp_verifier_begin(client->verifier, client->result);
    abp_diff_conclude(client->verifier, &diff, client->result);
}

int cli_source_compare(const cli_client *client, unsigned options)
{
    source sources[2];
    abp_artifact *sides[2] = {NULL, NULL};
    int code = load_both(client->call, sources);
    for (size_t i = 0; i < 2 && code == CLI_YES; i++)
        code = seal_as_it_stands(client, &sources[i], &sides[i]);
    if (code == CLI_YES)
        compare_sealed(client, sources, sides, options);
    abp_artifact_free(sides[0]);
    abp_artifact_free(sides[1]);
    return code;
}
