#include "cli/review/reconcile.h"

#include "cli/review/outcome.h"
#include "cli/review/page/phrase.h"
#include "json/write.h"

enum { COLUMNS = 4 };

/* ---- Bounds in words ---- */

static const char *bound_text(abp_arena *arena, size_t bound, const abp_bound_set *set)
{
    const abp_bound *value = &set->of[bound];
    const char *const *markers = abp_rules[ABP_RULE_RESULT_MARKER].words;
    abp_buffer out = {.arena = arena};
    if (value->currency.data)
        abp_buffer_add_text(&out, phrase_cost(arena, value->level, value->currency));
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

static void add_row(abp_buffer *out, const char *const *cells, const int *widths)
{
    size_t last = *cells[COLUMNS - 1] ? COLUMNS - 1 : COLUMNS - 2;
    for (size_t i = 0; i <= last; i++)
        abp_buffer_printf(out, "  %-*s", i < last ? widths[i] : 0, cells[i]);
    abp_buffer_add_char(out, '\n');
}

static void add_table(abp_buffer *out, const abp_intersection *meet)
{
    const char *rows[1 + ABP_BOUND_COUNT][COLUMNS] = {
        {"bound", "requested", "effective", "narrowed by"}};
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        const char **row = rows[1 + i];
        bool acknowledged = abp_bound_is_protected(i) && abp_is_clamped(meet, i);
        row[0] = abp_bound_name(i);
        row[1] = bound_text(out->arena, i, &meet->sources[ABP_SOURCE_BLUEPRINT]);
        row[2] = bound_text(out->arena, i, &meet->effective);
        row[3] = abp_format(out->arena, "%s%s", narrowed_by(meet, i),
                            acknowledged ? " (acknowledged)" : "");
    }
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        for (size_t j = 0; j < COLUMNS; j++)
            if ((int)strlen(rows[i][j]) > widths[j])
                widths[j] = (int)strlen(rows[i][j]);
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        add_row(out, rows[i], widths);
}

static void add_artifact(abp_buffer *out, const abp_side *side)
{
    abp_buffer_printf(out, "  %-10s  %s, %s", side->sealed.kind->name, side->sealed.digest.text,
                      side->signed_by[0] ? "signed by " : "unsigned");
    abp_buffer signers = {.arena = out->arena};
    for (size_t i = 0; i < ABP_MAX_SIGNATURES && side->signed_by[i]; i++)
        abp_put_text(&signers, cli_excerpt(out->arena, side->signed_by[i]->id));
    abp_buffer_printf(out, "%s\n", abp_buffer_text(&signers));
}

static void add_gaps(abp_buffer *out, const abp_import *found, const abp_result *result)
{
    const abp_json *deployment = found->sides[ABP_SOURCE_DEPLOYMENT].sealed.document.root;
    review_add_gaps(out, result);
    if (abp_json_count(abp_json_get(deployment, ABP_M_TOOL_BINDINGS)) == 0)
        return;
    if (!found->coverage.staleness)
        abp_buffer_add_text(out,
                            "  to check staleness, give observations.max_attestation_age_ms\n");
    if (!found->coverage.descriptors)
        abp_buffer_add_text(out, "  to check descriptors, give observations.observed a digest for "
                                 "every bound tool\n");
}

void review_add_import(abp_buffer *out, bool colour, const review_import *import,
                       const abp_result *result)
{
    const abp_import *found = &import->found;
    cli_add_styled(out, colour, CLI_GOOD, "reconciled");
    abp_buffer_printf(out, " %s, release %llu\n", abp_result_blueprint_id(result),
                      abp_result_release_number(result));
    for (size_t i = 0; i < ABP_SIDE_COUNT; i++)
        add_artifact(out, &found->sides[i]);
    abp_buffer_printf(out, "  state       %s\n", abp_result_lifecycle_state(result));
    if (found->procedure.inputs)
        abp_buffer_printf(out, "  procedure   %s, instances paired: %zu\n",
                          found->procedure.declared.profile_digest.text,
                          abp_json_count(found->procedure.declared.instances));
    abp_buffer_add_char(out, '\n');
    add_table(out, &found->bounds);
    abp_buffer_add_char(out, '\n');
    add_gaps(out, found, result);
}

/* ---- A denial ---- */

/* Acknowledging covers every protected bound, so all that it would let through are named. */
static void explain_clamps(abp_arena *arena, const review_import *import, cli_message *message)
{
    const abp_intersection *meet = &import->found.bounds;
    abp_buffer text = {.arena = arena};
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++)
        if (abp_bound_is_protected(i) && abp_is_clamped(meet, i))
            abp_buffer_printf(&text, "%s%s is narrowed from %s to %s by the %s",
                              text.size ? "; " : "", abp_bound_name(i),
                              bound_text(arena, i, &meet->sources[ABP_SOURCE_BLUEPRINT]),
                              bound_text(arena, i, &meet->effective), narrowed_by(meet, i));
    message->text = abp_buffer_text(&text);
    message->help =
        abp_format(arena,
                   "the agent may not work as its producer intends; give it what it requests, or "
                   "set \"protected_clamp\": \"acknowledge\" in %s",
                   import->names[ABP_SOURCE_HOST]);
}

/* The place is in the deployment, while the subject may name a document or a part of a child. */
static const char *advise_binding(abp_arena *arena, const review_import *import,
                                  const abp_denial *denial)
{
    const abp_procedure *procedure = &import->found.procedure;
    const abp_declaration *declared = &procedure->declared;
    const char *host = import->names[ABP_SOURCE_HOST];
    abp_buffer subject = {.arena = arena};
    abp_put_subject(&subject, denial);
    ABP_JSON_EACH (member, declared->members)
        if (denial->offset == member->offset)
            return abp_format(arena,
                              "look at this member's deployment, and those under it, in "
                              "procedure.children of %s; the subject is %s",
                              host, abp_buffer_text(&subject));
    if (denial->depth < 2) /* binding's own subject is the deployment alone */
        return denial->code == ABP_BINDING_INCOMPLETE
                   ? abp_format(arena,
                                "use the id, release and names that `abp show` lists for %s, and "
                                "seal the deployment again",
                                import->names[ABP_SOURCE_BLUEPRINT])
                   : NULL;
    if (!procedure->inputs)
        return abp_format(arena, "add the member \"procedure\" to %s", host);
    if (declared->roles && denial->offset == declared->profile->offset)
        return abp_format(arena, "to accept it, add %s to procedure.accepted_profiles in %s",
                          declared->profile_digest.text, host);
    return abp_format(arena, "the procedure check stopped at %s", abp_buffer_text(&subject));
}

static abp_span requested_currency(const abp_import *found)
{
    const abp_json *root = found->sides[ABP_SOURCE_BLUEPRINT].sealed.document.root;
    const abp_json *cost = abp_json_get(abp_json_get(root, ABP_M_CEILINGS), ABP_M_MAX_COST);
    return abp_json_text(abp_json_get(cost, ABP_M_CURRENCY));
}

static const char *advise(abp_arena *arena, const review_import *import, const abp_denial *denial)
{
    const abp_import *found = &import->found;
    const char *host = import->names[ABP_SOURCE_HOST];
    if (denial->stage == ABP_STAGE_DIGEST &&
        abp_json_get(found->sides[ABP_SOURCE_BLUEPRINT].sealed.document.root,
                     ABP_M_DEPLOYMENT_DIGEST))
        return "swap the two: the blueprint comes first";
    if (denial->code == ABP_SIGNATURE_KEY_UNSUPPORTED && denial->choices)
        return abp_format(arena,
                          "every signature must verify; give the signer's public key with "
                          "--key, or under \"keys\" in %s",
                          host);
    if (denial->code == ABP_DEPLOYMENT_DIGEST_MISMATCH)
        return abp_format(arena,
                          "%s has the digest %s; import the release that is bound, or bind "
                          "this one",
                          import->names[ABP_SOURCE_BLUEPRINT],
                          found->sides[ABP_SOURCE_BLUEPRINT].sealed.digest.text);
    if (denial->code == ABP_BOUND_UNIT_MISMATCH)
        return abp_format(arena, "give max_cost in %s, in both the deployment and the host file",
                          cli_excerpt(arena, requested_currency(found)));
    if (denial->code == ABP_BINDING_DESCRIPTOR_MISMATCH)
        return "the tool has changed since it was attested; review it before attesting it again";
    return denial->stage == ABP_STAGE_BIND ? advise_binding(arena, import, denial) : NULL;
}

cli_message review_import_denial(abp_arena *arena, const review_import *import,
                                 const abp_denial *denial)
{
    abp_source source = import->found.at_fault;
    review_text text = {
        .input = import->names[source],
        .text = import->texts[source],
        .role = source == ABP_SOURCE_HOST ? REVIEW_SETTING : REVIEW_WIRE,
        .kind = source == ABP_SOURCE_DEPLOYMENT ? ABP_DEPLOYMENT : ABP_BLUEPRINT,
    };
    cli_message message = review_denial(arena, &text, denial);
    const char *help = advise(arena, import, denial);
    message.help = help ? help : message.help;
    if (denial->code == ABP_PROTECTED_BOUND_CLAMP_DENIED)
        explain_clamps(arena, import, &message);
    return message;
}

cli_message review_import_unmet(abp_arena *arena, const review_import *import, const char *reason)
{
    const abp_import_unmet *unmet = &import->found.unmet;
    cli_message message = {.input = import->names[import->found.at_fault],
                           .label = review_verdict_names[REVIEW_UNMET],
                           .text = reason};
    if (unmet->rule == ABP_IMPORT_UNSIGNED) {
        message.help = REVIEW_UNSIGNED_HELP;
    } else if (unmet->rule == ABP_IMPORT_RETIRED) {
        message.help = "import the deployment that took its place";
    } else {
        message.text = abp_format(arena, "%s: %s", reason, phrase_value(arena, unmet->value));
        message.help = abp_format(arena,
                                  "give observations.observed in %s its descriptor's digest, under "
                                  "exactly that name",
                                  import->names[ABP_SOURCE_HOST]);
    }
    return message;
}
