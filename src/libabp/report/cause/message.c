#include "report/cause/message.h"

#include "report/cause/cause.h"
#include "report/codes.h"
#include "json/path.h"

/* From the whole file to the single value: the widest mistake explains the others. */
static abp_cause *const causes[] = {
    abp_cause_limit,  abp_cause_other_kind, abp_cause_foreign,     abp_cause_spelling,
    abp_cause_syntax, abp_cause_number,     abp_cause_portability, abp_cause_evidence,
    abp_cause_schema, abp_cause_setting,    abp_cause_structure,
};

/* Drafts and settings have limits of their own. That on values is what bounds memory here. */
static const abp_json *parse(abp_arena *arena, abp_span text)
{
    abp_limits limits = abp_open_limits;
    limits.most[ABP_LIMIT_NODES] = abp_protocol_limits.most[ABP_LIMIT_NODES];
    abp_pass pass;
    abp_pass_init(&pass, arena);
    abp_document document;
    return abp_json_parse_typed(&pass, text, &limits, &document) ? document.root : NULL;
}

static abp_place place_of(abp_reading *reading, abp_span text, size_t offset)
{
    if (!reading->offset || offset < reading->offset || reading->offset >= text.size) {
        reading->place = abp_place_of(text, offset);
    } else {
        abp_place step =
            abp_place_of(abp_span_after(text, reading->offset), offset - reading->offset);
        reading->place.column = step.column + (step.line > 1 ? 0 : reading->place.column - 1);
        reading->place.line += step.line - 1;
    }
    reading->offset = offset;
    return reading->place;
}

static bool is_limit(abp_code code)
{
    return code >= ABP_CEILING_BYTES && code <= ABP_CEILING_NUMBER_LEXEME;
}

/*
 * The general remedies speak of artifacts, so a setting gets none. A signature cannot be mended by
 * hand, and whatever else is mended in an artifact changes its digest.
 */
static void choose_help(abp_case *c)
{
    if (c->source->role == ABP_SETTING_TEXT)
        return;
    abp_stage stage = c->denial->stage;
    bool in_signature = abp_span_starts_with(abp_span_of(c->path), ABP_M_SIGNATURES "[");
    bool is_malformed = in_signature && stage == ABP_STAGE_STRUCTURE;
    const abp_finding *usual =
        abp_rule_named(abp_code_name(is_malformed ? ABP_SIGNATURE_MALFORMED : c->denial->code));
    if (usual && (is_malformed || !c->help)) {
        c->help = usual->help;
        abp_remedy(c, usual->remedy, NULL);
    }
    bool changes_content = c->source->role == ABP_WIRE_TEXT && abp_case_kind(c) && *c->path &&
                           !in_signature &&
                           (stage == ABP_STAGE_STRUCTURE || stage == ABP_STAGE_PORTABILITY);
    if (c->help && changes_content)
        c->help = abp_format(c->arena, "%s (then seal it again)", c->help);
}

/* CBOR has no lines or columns, so a fault of that form names its byte. */
static abp_finding explain_cbor(abp_arena *arena, const abp_text *source, const abp_denial *denial)
{
    return (abp_finding){ABP_DENIAL,
                         abp_code_name(denial->code),
                         source->input,
                         .message =
                             abp_format(arena, "at byte %zu: %s", denial->offset, denial->reason),
                         .help = "a value has just one CBOR form; convert it again from its JSON",
                         .remedy = ABP_TO_READ_AS,
                         .operand = "json"};
}

abp_finding abp_explain_next(abp_arena *arena, const abp_text *source, const abp_denial *denial,
                             abp_reading *reading)
{
    if (source->encoding == ABP_IN_CBOR)
        return explain_cbor(arena, source, denial);
    abp_case c = {.arena = arena,
                  .source = source,
                  .denial = denial,
                  .trail = abp_track(arena, &reading->tracker, source->text, denial->offset),
                  .offset = denial->offset,
                  .text = denial->reason};
    c.path = c.trail.path;
    if (!is_limit(denial->code)) {
        c.root = reading->root = reading->root ? reading->root : parse(arena, source->text);
        c.value = c.root ? abp_json_at_offset(c.root, c.offset) : NULL;
    }
    for (size_t i = 0; i < ABP_COUNT(causes) && !causes[i](&c);)
        i++;
    choose_help(&c);
    abp_advise_fitting(&c);
    if (source->kind == ABP_ENVELOPE)
        abp_advise_receiver(&c);
    return (abp_finding){ABP_DENIAL,
                         abp_code_name(denial->code),
                         source->input,
                         c.trail.pointer,
                         source->is_derived ? (abp_place){0, 0}
                                            : place_of(reading, source->text, c.offset),
                         *c.path ? abp_format(arena, "%s: %s", c.path, c.text) : c.text,
                         c.help,
                         .remedy = c.remedy,
                         .operand = c.operand};
}

abp_finding abp_explain_denial(abp_arena *arena, const abp_text *source, const abp_denial *denial)
{
    return abp_explain_next(arena, source, denial, &(abp_reading){0});
}

const char *abp_locate_next(abp_arena *arena, const abp_text *source, size_t offset,
                            abp_reading *reading, abp_finding *finding)
{
    abp_trail trail = abp_track(arena, &reading->tracker, source->text, offset);
    finding->input = source->input;
    finding->pointer = trail.pointer;
    if (!source->is_derived)
        finding->place = place_of(reading, source->text, offset);
    return trail.path;
}

void abp_locate(abp_arena *arena, const abp_text *source, size_t offset, abp_finding *finding)
{
    abp_locate_next(arena, source, offset, &(abp_reading){0}, finding);
}
