#include "reconcile/words.h"

#include "report/page/phrase.h"
#include "json/write.h"

enum { COLUMNS = 4, GAP = 2 };

/* ---- Bounds in words ---- */

static const char *bound_text(abp_arena *arena, size_t bound, const abp_bound_set *set)
{
    const abp_bound *value = &set->of[bound];
    const char *const *markers = abp_rules[ABP_RULE_RESULT_MARKER].words;
    abp_buffer out = {.arena = arena};
    if (value->currency.data)
        abp_buffer_add_text(&out, abp_phrase_cost(arena, value->level, value->currency));
    else if (abp_bound_is_protected(bound))
        abp_buffer_add_text(&out, abp_bound_word(bound, value));
    else
        abp_buffer_printf(&out, "%lld", (long long)value->level);
    for (size_t i = 0; markers[i]; i++)
        if (value->markers >> i & 1)
            abp_buffer_printf(&out, "+%s", markers[i]);
    return abp_buffer_text(&out);
}

static const char *narrowed_by(const abp_intersection *meet, size_t bound)
{
    bool host = abp_narrows(meet, bound, ABP_SOURCE_HOST);
    if (abp_narrows(meet, bound, ABP_SOURCE_DEPLOYMENT))
        return host ? "deployment and host" : "deployment";
    return host ? "host" : "";
}

/* ---- A successful import ---- */

/* Every import writes this table, so it is padded without printf, which would be most of its cost.
 */
static void add_row(abp_buffer *out, const char *const *cells, const size_t *widths)
{
    size_t last = *cells[COLUMNS - 1] ? COLUMNS - 1 : COLUMNS - 2;
    for (size_t i = 0; i <= last; i++) {
        size_t gap = GAP + (i ? widths[i - 1] - strlen(cells[i - 1]) : 0);
        char *spaces = abp_buffer_extend(out, gap);
        if (spaces)
            memset(spaces, ' ', gap);
        abp_buffer_add_text(out, cells[i]);
    }
    abp_buffer_add_char(out, '\n');
}

static void add_table(abp_buffer *out, const abp_intersection *meet)
{
    const char *rows[1 + ABP_BOUND_COUNT][COLUMNS] = {
        {"bound", "requested", "effective", "narrowed by"}};
    size_t widths[COLUMNS] = {0};
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        const char **row = rows[1 + i];
        row[0] = abp_bound_name(i);
        row[1] = bound_text(out->arena, i, &meet->sources[ABP_SOURCE_BLUEPRINT]);
        row[2] = bound_text(out->arena, i, &meet->effective);
        row[3] = narrowed_by(meet, i);
        if (abp_bound_is_protected(i) && abp_is_clamped(meet, i))
            row[3] = abp_format(out->arena, "%s (acknowledged)", row[3]);
    }
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        for (size_t j = 0; j < COLUMNS; j++)
            if (strlen(rows[i][j]) > widths[j])
                widths[j] = strlen(rows[i][j]);
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        add_row(out, rows[i], widths);
}

static void add_artifact(abp_buffer *out, const abp_side *side)
{
    abp_buffer_printf(out, "  %-10s  %s", side->sealed.kind->name, side->sealed.digest.text);
    abp_add_signers(out, side->signers.at, side->signers.count);
}

static void add_gaps(abp_buffer *out, const abp_import *found, const abp_evidence *evidence)
{
    const abp_json *deployment = found->sides[ABP_SOURCE_DEPLOYMENT].sealed.document.root;
    abp_add_gaps(out, evidence);
    if (abp_json_count(abp_json_get(deployment, ABP_M_TOOL_BINDINGS)) == 0)
        return;
    if (!found->coverage.staleness)
        abp_buffer_add_text(out,
                            "  to check staleness, give observations.max_attestation_age_ms\n");
    if (!found->coverage.descriptors)
        abp_buffer_add_text(out,
                            "  to check descriptors, give tool lists or observations.observed\n");
}

const char *abp_describe_import(abp_arena *arena, const abp_import *import,
                                const abp_evidence *evidence)
{
    abp_buffer out = {.arena = arena};
    for (size_t i = 0; i < ABP_SIDE_COUNT; i++)
        add_artifact(&out, &import->sides[i]);
    abp_buffer_printf(&out, "  state       %s\n", evidence->lifecycle_state);
    if (import->procedure.inputs)
        abp_buffer_printf(&out, "  procedure   %s, instances paired: %zu\n",
                          import->procedure.declared.profile_digest.text,
                          abp_json_count(import->procedure.declared.instances));
    abp_buffer_add_char(&out, '\n');
    add_table(&out, &import->bounds);
    abp_buffer_add_char(&out, '\n');
    add_gaps(&out, import, evidence);
    return abp_buffer_text(&out);
}

/* ---- A denial ---- */

/* Acknowledging covers every protected bound, so all that it would let through are named. */
static void explain_clamps(abp_arena *arena, const abp_import *import, abp_finding *message)
{
    const abp_intersection *meet = &import->bounds;
    abp_buffer text = {.arena = arena};
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++)
        if (abp_bound_is_protected(i) && abp_is_clamped(meet, i))
            abp_buffer_printf(&text, "%s%s is narrowed from %s to %s by the %s",
                              text.size ? "; " : "", abp_bound_name(i),
                              bound_text(arena, i, &meet->sources[ABP_SOURCE_BLUEPRINT]),
                              bound_text(arena, i, &meet->effective), narrowed_by(meet, i));
    message->message = abp_buffer_text(&text);
    message->help = "the agent may not work as its producer intends; give it what it requests, or "
                    "set \"protected_clamp\": \"acknowledge\" in the host file";
}

static bool has_changed(const abp_json *binding, const abp_json *descriptors)
{
    const abp_json *observed =
        abp_json_find(descriptors, abp_json_text(abp_json_get(binding, ABP_M_LOGICAL_OPERATION)));
    return observed &&
           !abp_span_equal(abp_json_text(observed),
                           abp_json_text(abp_json_get(binding, ABP_M_DESCRIPTOR_DIGEST)));
}

/* Attesting again covers every tool, so all that have changed are named. */
static void name_changed_tools(abp_arena *arena, const abp_import *import,
                               const abp_observations *seen, abp_finding *finding)
{
    const abp_json *deployment = import->sides[ABP_SOURCE_DEPLOYMENT].sealed.document.root;
    abp_buffer names = {.arena = arena};
    size_t count = 0;
    ABP_JSON_EACH (binding, abp_json_get(deployment, ABP_M_TOOL_BINDINGS))
        if (has_changed(binding, seen->descriptors) || has_changed(binding, seen->stated))
            abp_buffer_printf(
                &names, "%s%s", count++ ? ", " : "",
                abp_phrase_value(arena, abp_json_get(binding, ABP_M_LOGICAL_OPERATION)));
    if (count)
        finding->message =
            abp_format(arena,
                       count > 1 ? "these tools have changed since they were attested: %s"
                                 : "this tool has changed since it was attested: %s",
                       abp_buffer_text(&names));
}

/* The place is in the deployment, while the subject may name a document or a part of a child. */
static const char *advise_binding(abp_arena *arena, const abp_procedure *procedure,
                                  const abp_denial *denial)
{
    const abp_declaration *declared = &procedure->declared;
    abp_buffer json = {.arena = arena};
    abp_put_subject(&json, denial);
    const char *subject = abp_safe(arena, abp_buffer_span(&json));
    ABP_JSON_EACH (member, declared->members)
        if (denial->offset == member->offset)
            return abp_format(arena,
                              "look at this member's deployment, and those under it, in "
                              "procedure.children of the host file; the subject is %s",
                              subject);
    if (denial->depth < 2) /* binding's own subject is the deployment alone */
        return denial->code == ABP_BINDING_INCOMPLETE
                   ? "use the blueprint's own id, release and names, and seal the deployment again"
                   : NULL;
    if (!procedure->inputs)
        return "add the member \"procedure\" to the host file";
    if (declared->roles && denial->offset == declared->profile->offset)
        return abp_format(arena,
                          "to accept it, add %s to procedure.accepted_profiles in the host file",
                          declared->profile_digest.text);
    return abp_format(arena, "the procedure check stopped at %s", subject);
}

static abp_span requested_currency(const abp_json *blueprint)
{
    const abp_json *cost = abp_json_get(abp_json_get(blueprint, ABP_M_CEILINGS), ABP_M_MAX_COST);
    return abp_json_text(abp_json_get(cost, ABP_M_CURRENCY));
}

static const char *advise(abp_arena *arena, const abp_import *import, const abp_denial *denial)
{
    const abp_sealed *blueprint = &import->sides[ABP_SOURCE_BLUEPRINT].sealed;
    if (denial->stage == ABP_STAGE_DIGEST &&
        abp_json_get(blueprint->document.root, ABP_M_DEPLOYMENT_DIGEST))
        return "swap the two: the blueprint comes first";
    if (denial->code == ABP_DEPLOYMENT_DIGEST_MISMATCH)
        return abp_format(
            arena,
            "the blueprint has the digest %s; use the release that is bound, or bind this one",
            blueprint->digest.text);
    if (denial->code == ABP_BOUND_UNIT_MISMATCH)
        return abp_format(arena, "give max_cost in %s, in both the deployment and the host file",
                          abp_excerpt(arena, requested_currency(blueprint->document.root)));
    if (denial->code == ABP_BINDING_DESCRIPTOR_MISMATCH)
        return "review what has changed before attesting it again";
    return denial->stage == ABP_STAGE_BIND ? advise_binding(arena, &import->procedure, denial)
                                           : NULL;
}

abp_finding abp_explain_import(const abp_pass *pass, const abp_text *source,
                               const abp_import *import, const abp_observations *seen)
{
    const abp_denial *denial = &pass->denial;
    abp_finding finding = abp_explain_denial(pass->arena, source, denial);
    const char *help = advise(pass->arena, import, denial);
    if (help) {
        finding.help = help;
        finding.remedy =
            denial->code == ABP_BINDING_INCOMPLETE && denial->depth < 2 ? ABP_TO_SHOW : NULL;
        finding.operand = NULL;
    }
    if (denial->code == ABP_SIGNATURE_KEY_UNSUPPORTED && denial->choices)
        finding.help =
            abp_format(pass->arena, "%s, such as under \"keys\" in the host file", finding.help);
    if (denial->code == ABP_PROTECTED_BOUND_CLAMP_DENIED)
        explain_clamps(pass->arena, import, &finding);
    if (denial->code == ABP_BINDING_DESCRIPTOR_MISMATCH)
        name_changed_tools(pass->arena, import, seen, &finding);
    return finding;
}
