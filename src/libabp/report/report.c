/* A result as a report: the choice of its format, and the text for people. */
#include "report/report.h"

#include "report/page/phrase.h"
#include "json/write.h"

abp_status abp_add_denial(abp_result *result, abp_status status, const abp_pass *pass,
                          const abp_text *source)
{
    if ((status != ABP_INVALID && status != ABP_BAD_ARGUMENT) || pass->arena->exhausted)
        return status;
    abp_finding finding = abp_explain_denial(pass->arena, source, &pass->denial);
    finding.severity = status == ABP_INVALID ? ABP_DENIAL : ABP_ERROR;
    abp_result_add(result, &finding);
    return status;
}

abp_status abp_refuse_setting(abp_result *result, abp_pass *pass, const abp_text *source,
                              const char *title)
{
    abp_denial *denial = &pass->denial;
    abp_place place = abp_place_of(source->text, denial->offset);
    abp_span name = denial->code == ABP_MISSING_REQUIRED_FIELD && denial->depth
                        ? denial->subject[denial->depth - 1].name
                        : abp_span_of("");
    abp_add_denial(result, ABP_BAD_ARGUMENT, pass, source);
    denial->reason =
        abp_format(&result->arena, "%s, line %zu, column %zu: %s%s%.*s", title, place.line,
                   place.column, denial->reason, name.size ? ": " : "", (int)name.size, name.data);
    return ABP_BAD_ARGUMENT;
}

static void add_heading(abp_buffer *out, bool colour, const abp_evidence *evidence)
{
    abp_add_styled(out, colour, ABP_GOOD, "valid");
    abp_buffer_add_char(out, ' ');
    abp_buffer_add_text(out, abp_kind_name(evidence->kind));
    if (!evidence->blueprint_id)
        return;
    abp_buffer_add_text(out, evidence->kind == ABP_BLUEPRINT ? " " : " of ");
    abp_buffer_add_text(out, evidence->blueprint_id);
    abp_buffer_add_text(out, ", release ");
    abp_buffer_add_integer(out, evidence->release_number);
}

/* The id is quoted, so that it cannot pass for the words around it. */
static void add_signer(abp_buffer *out, const abp_signer *signer)
{
    abp_buffer id = {.arena = out->arena};
    abp_put_text(&id, abp_excerpt(out->arena, signer->id));
    if (signer->lapse)
        abp_buffer_printf(out, "%s key ", abp_lapse_word(signer->lapse));
    else
        abp_buffer_add_text(out, signer->verified ? "signed by " : "claimed signer ");
    abp_buffer_add_span(out, abp_buffer_span(&id));
}

void abp_add_signers(abp_buffer *out, const abp_signer *signers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        abp_buffer_add_text(out, ", ");
        add_signer(out, &signers[i]);
    }
    abp_buffer_add_text(out, count ? "\n" : ", unsigned\n");
}

static void add_brief(abp_buffer *out, const abp_evidence *evidence)
{
    abp_buffer_add_text(out, ", ");
    abp_buffer_add_span(out, abp_digest_span(&evidence->digest));
    abp_add_signers(out, evidence->signers, evidence->signer_count);
}

void abp_add_gaps(abp_buffer *out, const abp_evidence *evidence)
{
    abp_buffer gaps = {.arena = out->arena};
    const char *gap;
    for (size_t i = 0; (gap = abp_evidence_gap(evidence, i)) != NULL; i++)
        abp_buffer_printf(&gaps, "%s %s", i ? "," : "not verified:", gap);
    abp_add_wrapped(out, "  ", abp_buffer_text(&gaps));
}

static void add_evidence(abp_buffer *out, const abp_evidence *evidence)
{
    abp_buffer_printf(out, "\n  %s\n%s", evidence->digest.text,
                      evidence->signer_count ? "" : "  unsigned\n");
    for (size_t i = 0; i < evidence->signer_count; i++) {
        abp_buffer_add_text(out, "  ");
        add_signer(out, &evidence->signers[i]);
        const char *otherwise = evidence->signers[i].lapse ? "its signature counts for nothing"
                                                           : "not checked: no key was given for it";
        abp_buffer_printf(out, " (%s)\n", evidence->signers[i].verified ? "verified" : otherwise);
    }
    if (evidence->lifecycle_state)
        abp_buffer_printf(out, "  its state is %s\n", evidence->lifecycle_state);
    if (evidence->source_matched)
        abp_buffer_add_text(out, "  the source is what was sealed\n");
    abp_add_gaps(out, evidence);
}

static void add_checked(abp_buffer *out, bool colour, const abp_checked *checked)
{
    abp_arena *arena = out->arena;
    abp_add_styled(out, colour, ABP_GOOD, "valid");
    abp_buffer_printf(out, " %s for %s", checked->use,
                      abp_phrase_name(arena, abp_span_of(checked->name)));
    if (checked->approval)
        abp_buffer_printf(out, " (approval: %s; authority: %s)",
                          abp_phrase_word(arena, abp_span_of(checked->approval)),
                          abp_phrase_word(arena, abp_span_of(checked->authority)));
    abp_buffer_add_char(out, '\n');
}

static void add_valid(abp_buffer *out, const abp_outcome *outcome, unsigned options,
                      const char *name, size_t line)
{
    const abp_evidence *evidence = &outcome->evidence;
    bool colour = options & ABP_COLOUR;
    bool is_brief = abp_format_of(options) == ABP_AS_LINE;
    if (name && !outcome->import) {
        abp_add_styled(out, colour, ABP_BOLD, name);
        if (line) {
            abp_buffer_add_char(out, ':');
            abp_buffer_add_integer(out, (int64_t)line);
        }
        abp_buffer_add_text(out, ": ");
    }
    if (outcome->import) {
        abp_add_styled(out, colour, ABP_GOOD, "reconciled");
        abp_buffer_printf(out, " %s, release %lld\n", evidence->blueprint_id,
                          (long long)evidence->release_number);
    } else if (outcome->checked.use) {
        add_checked(out, colour, &outcome->checked);
    } else {
        add_heading(out, colour, evidence);
        (is_brief ? add_brief : add_evidence)(out, evidence);
    }
    if (outcome->details && !is_brief)
        abp_buffer_add_text(out, outcome->details);
}

static void add_findings(abp_buffer *out, const abp_result *result, unsigned options,
                         const char *name, size_t line)
{
    const abp_finding *finding;
    for (size_t i = 0; (finding = abp_result_finding(result, i)) != NULL; i++) {
        const char *input = abp_result_input(result);
        bool is_named = name && (input && finding->input ? strcmp(input, finding->input) == 0
                                                         : input == finding->input);
        abp_finding placed = abp_finding_in(*finding, is_named ? name : finding->input, line);
        if (abp_format_of(options) == ABP_AS_GITHUB)
            abp_add_annotation(out, &placed);
        else
            abp_add_finding(out, options & ABP_COLOUR, &placed);
    }
}

/* The runner looks for commands all along a plain line, so that has nothing that a sender chose. */
static void add_for_github(abp_buffer *out, const abp_result *result, const char *name, size_t line)
{
    if (result->found.status == ABP_OK) {
        add_heading(out, false, &result->found.evidence);
        abp_buffer_printf(out, ", %s\n", result->found.evidence.digest.text);
    }
    add_findings(out, result, ABP_AS_GITHUB, name, line);
}

const char *abp_result_report(abp_result *result, unsigned options, const char *name, size_t line)
{
    unsigned format = options & ~(unsigned)ABP_COLOUR;
    if (!result || !(result->found.message || abp_result_digest(result)) ||
        (format != ABP_AS_JSON && format != ABP_AS_TEXT && format != ABP_AS_LINE &&
         format != ABP_AS_GITHUB))
        return NULL;
    const abp_outcome *outcome = &result->found;
    abp_buffer out = {.arena = &result->arena};
    if (format == ABP_AS_JSON) {
        abp_put_report(&out, outcome, name, line);
        abp_buffer_add_char(&out, '\n');
    } else if (format == ABP_AS_GITHUB) {
        add_for_github(&out, result, name, line);
    } else if (outcome->status == ABP_OK) {
        add_valid(&out, outcome, options, name, line);
    } else {
        add_findings(&out, result, options, name, line);
    }
    const char *text = abp_buffer_text(&out);
    bool is_whole = !result->arena.exhausted;
    result->arena.exhausted = false;
    return is_whole ? text : NULL;
}
