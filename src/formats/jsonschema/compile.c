/*
 * As in Ajv, the meta-schema checks the whole source but only what the root can reach is compiled:
 * a bad pattern or reference in a definition that nothing uses is no error.
 */
#include "fit/uri.h"
#include "formats/jsonschema/compiled.h"
#include "json/canonical.h"

typedef struct compiler {
    jsonschema *schema;
    jsonschema_error *error;
    abp_index pending;        /* a queue, so that no chain of references deepens the stack */
    const abp_json *misspelt; /* the first pattern that misspells a script */
} compiler;

static size_t count_rules(const abp_json *value)
{
    size_t count = 0;
    ABP_JSON_EACH (member, abp_json_is(value, ABP_JSON_OBJECT) ? value : NULL)
        count += js_keyword_of(abp_json_name(member)) < (js_keyword)JS_RULES;
    return count;
}

static bool accepts_all(const abp_json *value)
{
    return abp_json_is(value, ABP_JSON_BOOLEAN) ? abp_json_is_true(value) : !count_rules(value);
}

static void reach(compiler *c, const abp_json *value)
{
    if (!abp_json_is(value, ABP_JSON_OBJECT) || !value->size || js_note_of(c->schema, value)->rules)
        return;
    js_rules *rules = abp_arena_array(c->schema->arena, 1, sizeof *rules);
    js_note_of(c->schema, value)->rules = rules;
    if (rules)
        abp_index_add(&c->pending, ABP_NO_SPAN, value);
}

static void reach_children(compiler *c, const abp_json *container)
{
    ABP_JSON_EACH (child, container)
        reach(c, child);
}

/* Drops the keywords that can have no effect. */
static void prune(const abp_json **values)
{
    ABP_JSON_EACH (branch, values[JS_ANY_OF])
        if (accepts_all(branch))
            values[JS_ANY_OF] = NULL;
    if (!values[JS_IF] || (accepts_all(values[JS_THEN]) && accepts_all(values[JS_ELSE])))
        values[JS_IF] = values[JS_THEN] = values[JS_ELSE] = NULL;
    if (!abp_json_is(values[JS_ITEMS], ABP_JSON_ARRAY))
        values[JS_ADDITIONAL_ITEMS] = NULL;
    bool patterns_matter = !accepts_all(values[JS_ADDITIONAL_PROPERTIES]);
    ABP_JSON_EACH (member, values[JS_PATTERN_PROPERTIES])
        patterns_matter |= !accepts_all(member);
    if (!patterns_matter)
        values[JS_PATTERN_PROPERTIES] = NULL;
}

static bool compile_types(compiler *c, js_rules *rules)
{
    const abp_json *nullable = rules->values[JS_NULLABLE];
    rules->types = js_type_bit(rules->values[JS_TYPE]);
    ABP_JSON_EACH (name, rules->values[JS_TYPE])
        rules->types |= js_type_bit(name);
    if (!nullable)
        return true;
    if (!rules->types)
        return js_refuse(c->error, nullable, "needs a type beside it");
    if (!js_has_outline(nullable, JS_FLAG, c->error))
        return false;
    if (abp_json_is_true(nullable))
        rules->types |= JS_ONLY(NULL);
    else if (rules->types & JS_ONLY(NULL))
        return js_refuse(c->error, nullable, "is false, but the type allows null");
    return true;
}

static js_pattern *compile_pattern(compiler *c, const abp_json *at, abp_span source)
{
    jsonschema *schema = c->schema;
    if (!schema->matcher)
        schema->matcher = js_matcher_new(schema->arena);
    if (!schema->matcher || !js_has_room(schema, at, c->error))
        return NULL;
    js_translation translation;
    js_pattern *pattern = js_pattern_read(schema->matcher, source, &translation);
    if (translation.past_limit)
        js_give_up(c->error, at, translation.fault);
    else if (translation.fault)
        js_refuse(c->error, at,
                  abp_format(schema->arena, "is not a regular expression: %s", translation.fault));
    if (translation.misspells_script && !c->misspelt)
        c->misspelt = at;
    return pattern;
}

static bool compile_patterns(compiler *c, js_rules *rules)
{
    ABP_JSON_EACH (member, rules->values[JS_PATTERN_PROPERTIES]) {
        js_note *note = js_note_of(c->schema, member);
        note->pattern = compile_pattern(c, member, abp_json_name(member));
        if (!note->pattern)
            return false;
    }
    const abp_json *source = rules->values[JS_PATTERN];
    rules->pattern = source ? compile_pattern(c, source, abp_json_text(source)) : NULL;
    return !source || rules->pattern;
}

static void reach_subschemas(compiler *c, const js_rules *rules)
{
    reach(c, rules->target);
    for (size_t keyword = 0; keyword < JS_RULES; keyword++) {
        js_shape shape = js_keywords[keyword].shape;
        const abp_json *value = shape >= JS_SCHEMA ? rules->values[keyword] : NULL;
        if (shape >= JS_SCHEMA_MAP || abp_json_is(value, ABP_JSON_ARRAY))
            reach_children(c, value);
        else
            reach(c, value);
    }
}

static bool compile_object(compiler *c, const abp_json *object)
{
    abp_arena *arena = c->schema->arena;
    js_rules *rules = js_note_of(c->schema, object)->rules;
    if (!js_has_room(c->schema, object, c->error))
        return false;
    ABP_JSON_EACH (member, object) {
        js_keyword keyword = js_keyword_of(abp_json_name(member));
        if (keyword >= (js_keyword)JS_RULES)
            continue;
        if (keyword == JS_OLD_ID)
            return js_refuse(c->error, member, "belongs to draft-04; draft-07 calls it $id");
        if (!js_has_outline(member, js_keywords[keyword].shape, c->error))
            return false;
        rules->values[keyword] = member;
    }
    prune(rules->values);
    rules->choices = abp_index_new(arena, abp_json_count(rules->values[JS_ENUM]));
    ABP_JSON_EACH (choice, rules->values[JS_ENUM])
        abp_index_add(&rules->choices, abp_json_canonical(arena, choice), choice);
    if (!abp_index_sort(&rules->choices) || !compile_types(c, rules) ||
        !compile_patterns(c, rules) ||
        (rules->values[JS_REF] && !js_resolve(c->schema, rules, c->error)))
        return false;
    reach_subschemas(c, rules);
    return true;
}

/* Definitions that are nothing but references to each other. */
static bool has_no_empty_loop(compiler *c)
{
    for (uint32_t chain = 1; chain <= c->pending.count; chain++) {
        const abp_json *value = c->pending.entries[chain - 1].value;
        while (value && value != c->schema->root) {
            js_note *note = js_note_of(c->schema, value);
            if (note->chain == chain)
                return js_refuse(c->error, value, "refers to itself and says nothing else");
            if (note->chain || !note->rules)
                break;
            note->chain = chain;
            value = count_rules(value) == 1 ? note->rules->target : NULL;
        }
    }
    return true;
}

/* This comes last, so that the schema is whole for a caller who pardons the fault. */
static bool spells_scripts(compiler *c)
{
    if (!c->misspelt)
        return true;
    js_refuse(c->error, c->misspelt,
              "is not a regular expression: \\p names no script; the spelling must be exact, as in "
              "Greek or Old_Italic");
    c->error->pardonable = c->schema;
    return false;
}

static bool is_draft_07(abp_arena *arena, const abp_json *source, jsonschema_error *error)
{
    const abp_json *dialect = abp_json_get(source, "$schema");
    abp_span uri = abp_json_text(dialect);
    return !uri.size || js_is_meta_schema(abp_uri_resolve(arena, abp_span_of(""), uri)) ||
           js_refuse(error, dialect, "must be http://json-schema.org/draft-07/schema#, or absent");
}

jsonschema *jsonschema_compile(abp_arena *arena, const abp_json *source, jsonschema_error *error)
{
    js_give_up(error, source, "could not be compiled for lack of memory");
    jsonschema *schema = abp_arena_alloc(arena, sizeof *schema);
    js_note *notes = abp_arena_array(arena, source->extent, sizeof *notes);
    if (!schema || !notes || !is_draft_07(arena, source, error) ||
        !js_has_shape(arena, source, JS_SCHEMA, error))
        return NULL;
    *schema = (jsonschema){arena, source, notes, .used_before = arena->used};
    if (!js_identify(schema, error))
        return NULL;
    compiler c = {schema, error, abp_index_new(arena, 0), NULL};
    reach(&c, source);
    for (size_t i = 0; i < c.pending.count; i++)
        if (!compile_object(&c, c.pending.entries[i].value))
            return NULL;
    return !arena->exhausted && has_no_empty_loop(&c) && spells_scripts(&c) ? schema : NULL;
}
