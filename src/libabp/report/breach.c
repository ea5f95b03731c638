#include "report/breach.h"

#include "base/suggest.h"
#include "report/page/phrase.h"

enum { MOST_BRANCHES_SHOWN = 12 };

/* By abp_json_type, and then for "integer". */
static const char *const type_words[] = {"null",     "a boolean", "a number",  "a string",
                                         "an array", "an object", "an integer"};

const char *abp_suggest_key(const abp_index *names, abp_span typed)
{
    abp_guess guess = {.word = typed};
    for (size_t i = 0; i < names->count; i++)
        abp_guess_try(&guess, abp_phrase_name(names->arena, names->entries[i].key));
    return guess.best ? abp_format(names->arena, "did you mean %s?", guess.best) : NULL;
}

static const char *types_in_words(abp_arena *arena, const abp_json *names)
{
    return abp_phrase_types(arena, abp_types_named(names), type_words);
}

static const char *say_type(abp_arena *arena, const abp_breach *breach)
{
    bool is_fraction =
        breach->value->type == ABP_JSON_NUMBER && abp_types_named(breach->limit) & ABP_INTEGERS;
    return abp_format(arena, "this is %s, and must be %s",
                      is_fraction ? "a fraction" : type_words[breach->value->type],
                      types_in_words(arena, breach->limit));
}

/* What sets a branch apart, at a glance. */
static const char *outline(abp_arena *arena, const abp_schema *schema, const abp_json *branch)
{
    const abp_json *only = abp_keyword_through(schema, branch, ABP_KEYWORD_CONST);
    const abp_json *listed = abp_keyword_through(schema, branch, ABP_KEYWORD_ENUM);
    if (only || listed)
        return abp_format(arena, "%s%s", only ? "" : "one of ",
                          abp_phrase_json(arena, only ? only : listed, NULL));
    ABP_JSON_EACH (property, abp_keyword_through(schema, branch, ABP_KEYWORD_PROPERTIES)) {
        const abp_json *tag = abp_tag_of(schema, property);
        if (tag)
            return abp_format(
                arena, "an object whose %s is %s", abp_phrase_name(arena, abp_json_name(property)),
                abp_phrase_json(arena, tag + (abp_keyword_of(tag) == ABP_KEYWORD_ENUM), NULL));
    }
    const abp_json *required = abp_keyword_through(schema, branch, ABP_KEYWORD_REQUIRED);
    const abp_json *type = abp_keyword_through(schema, branch, ABP_KEYWORD_TYPE);
    if (abp_json_count(required))
        return abp_format(arena, "an object with %s", abp_phrase_json(arena, required, NULL));
    return abp_json_count(branch) == 1 && type ? types_in_words(arena, type)
                                               : abp_phrase_json(arena, branch, NULL);
}

static const char *say_branches(abp_arena *arena, const abp_schema *schema,
                                const abp_breach *breach)
{
    abp_buffer out = {.arena = arena};
    if (breach->fitting)
        abp_buffer_printf(&out, "the value fits %zu of these, and must fit just one",
                          breach->fitting);
    else
        abp_buffer_add_text(&out, "the value fits none of these");
    size_t shown = 0;
    ABP_JSON_EACH (branch, breach->limit)
        if (shown++ < MOST_BRANCHES_SHOWN)
            abp_buffer_printf(&out, "%s %s", shown > 1 ? "," : ":", outline(arena, schema, branch));
    if (shown > MOST_BRANCHES_SHOWN)
        abp_buffer_printf(&out, ", and %zu more", shown - MOST_BRANCHES_SHOWN);
    return abp_buffer_text(&out);
}

static const char *say_count(abp_arena *arena, const abp_breach *breach, const char *limit)
{
    const abp_json *value = breach->value;
    bool is_text = value->type == ABP_JSON_STRING;
    bool is_least =
        breach->keyword == ABP_KEYWORD_MIN_LENGTH || breach->keyword == ABP_KEYWORD_MIN_ITEMS;
    size_t count = is_text ? abp_utf8_count(abp_json_text(value)) : value->size;
    return abp_format(arena, "the %s has %zu %s%s, and %s %s", is_text ? "string" : "array", count,
                      is_text ? "character" : "item", count == 1 ? "" : "s",
                      is_least ? "needs at least" : "may have at most", limit);
}

static const char *say(abp_arena *arena, const abp_schema *schema, const abp_breach *breach)
{
    const char *limit = abp_phrase_json(arena, breach->limit, NULL);
    switch (breach->keyword) {
    case ABP_KEYWORD_TYPE:
        return say_type(arena, breach);
    case ABP_KEYWORD_ENUM:
        return abp_format(arena, "the value must be one of %s", limit);
    case ABP_KEYWORD_CONST:
        return abp_format(arena, "the value must be %s", limit);
    case ABP_KEYWORD_MINIMUM:
        return abp_format(arena, "the number is below the minimum of %s", limit);
    case ABP_KEYWORD_MAXIMUM:
        return abp_format(arena, "the number is above the maximum of %s", limit);
    case ABP_KEYWORD_REQUIRED:
        return abp_format(arena, "the required member %s is missing", limit);
    case ABP_KEYWORD_ADDITIONAL_PROPERTIES:
        return "the schema allows no member with this name";
    case ABP_KEYWORD_ONE_OF:
        return say_branches(arena, schema, breach);
    case ABP_NO_KEYWORD:
        return "the schema allows no value here";
    default:
        return say_count(arena, breach, limit);
    }
}

abp_finding abp_explain_breach(abp_arena *arena, const abp_text *source, const abp_schema *schema,
                               const abp_breach *breach)
{
    abp_trail trail = abp_trail_to(arena, source->text, breach->value->offset);
    bool is_stray = breach->keyword == ABP_KEYWORD_ADDITIONAL_PROPERTIES;
    abp_finding finding = {
        .input = source->input,
        .pointer = trail.pointer,
        .place = abp_place_of(source->text, is_stray ? trail.start : breach->value->offset),
        .message = abp_format(arena, "%s%s%s", trail.path, *trail.path ? ": " : "",
                              say(arena, schema, breach))};
    if (is_stray) {
        abp_index names = abp_json_index(arena, abp_json_get(breach->schema, "properties"));
        finding.help = abp_suggest_key(&names, abp_json_name(breach->value));
    }
    return finding;
}
