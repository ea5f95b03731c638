#include "cli/review/message.h"

#include "cli/review/cause.h"
#include "cli/review/codes.h"
#include "json/path.h"

/* From the whole file to the single value: the widest mistake explains the others. */
static review_cause *const causes[] = {
    review_limit,  review_other_kind, review_foreign,     review_spelling,
    review_syntax, review_number,     review_portability, review_evidence,
    review_schema, review_setting,    review_structure,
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

static abp_place place_of(review_reading *reading, abp_span text, size_t offset)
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
static const char *choose_help(const review_case *c)
{
    if (c->source->role == REVIEW_SETTING)
        return c->help;
    abp_stage stage = c->denial->stage;
    bool in_signature = abp_span_starts_with(abp_span_of(c->path), ABP_M_SIGNATURES "[");
    if (in_signature && stage == ABP_STAGE_STRUCTURE)
        return review_code_find(abp_code_name(ABP_SIGNATURE_MALFORMED))->remedy;
    const review_code *code = review_code_find(abp_code_name(c->denial->code));
    const char *help = c->help || !code ? c->help : code->remedy;
    bool changes_content = c->source->role == REVIEW_WIRE && review_sealed_kind(c) && *c->path &&
                           !in_signature &&
                           (stage == ABP_STAGE_STRUCTURE || stage == ABP_STAGE_PORTABILITY);
    return help && changes_content ? abp_format(c->arena, "%s (then seal it again)", help) : help;
}

cli_message review_next_denial(abp_arena *arena, const review_text *source,
                               const abp_denial *denial, review_reading *reading)
{
    review_case c = {.arena = arena,
                     .source = source,
                     .denial = denial,
                     .trail = review_track(arena, &reading->tracker, source->text, denial->offset),
                     .offset = denial->offset,
                     .text = denial->reason};
    c.path = c.trail.path;
    if (!is_limit(denial->code)) {
        c.root = reading->root = reading->root ? reading->root : parse(arena, source->text);
        c.value = c.root ? abp_json_at_offset(c.root, c.offset) : NULL;
    }
    for (size_t i = 0; i < ABP_COUNT(causes) && !causes[i](&c);)
        i++;
    return (cli_message){
        source->input, place_of(reading, source->text, c.offset), abp_code_name(denial->code),
        *c.path ? abp_format(arena, "%s: %s", c.path, c.text) : c.text, choose_help(&c)};
}

cli_message review_denial(abp_arena *arena, const review_text *source, const abp_denial *denial)
{
    return review_next_denial(arena, source, denial, &(review_reading){0});
}
