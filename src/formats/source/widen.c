/*
 * Leaving a keyword out only ever widens a schema, with two exceptions: additionalProperties then
 * also applies to a property that lost its entry, and a value may match two widened oneOf branches.
 */
#include "formats/source/widen.h"

#include "formats/yaml/yaml.h"
#include "rules/portability.h"
#include "rules/schema.h"
#include "json/canonical.h"
#include "json/write.h"

/* Every figure here is part of mapping 1. */
enum {
    DEEPEST = 12,       /* levels of subschemas */
    MOST_SCHEMAS = 512, /* more can never fit the complexity limit */
    MOST_BYTES = 65536, /* of data and names, so that 65 ports fit into a blueprint */
    MOST_KEYWORDS = 64, /* in one object */
    LARGE_VALUE = 400,  /* the nodes of a keyword's value, */
    SMALL_VALUE = 32,   /* and when room is short */
    VALUE_BYTES = 8192,
    VALUE_DEPTH = 16,
    LONGEST_NAME = 64, /* under $defs */
};

/* All that can reject a value in draft-07 as Ajv applies it, but for what only qualifies these. */
static const char *const rules[] = {"$ref",
                                    "type",
                                    "enum",
                                    "const",
                                    "minimum",
                                    "maximum",
                                    "minLength",
                                    "maxLength",
                                    "minItems",
                                    "maxItems",
                                    "required",
                                    "properties",
                                    "items",
                                    "oneOf",
                                    "anyOf",
                                    "allOf",
                                    "not",
                                    "if",
                                    "multipleOf",
                                    "pattern",
                                    "contains",
                                    "uniqueItems",
                                    "dependencies",
                                    "propertyNames",
                                    "minProperties",
                                    "maxProperties",
                                    "exclusiveMinimum",
                                    "exclusiveMaximum",
                                    "patternProperties",
                                    "additionalProperties",
                                    NULL};

/* A set of positions in `rules`. */
typedef uint32_t rule_set;

typedef struct definition {
    const abp_json *target;
    abp_span name;
    abp_span json; /* ABP_NO_SPAN while it is being written */
    rule_set lost;
} definition;

typedef struct attempt {
    abp_arena *arena;
    const jsonschema *compiled;
    size_t largest_value;
    size_t schemas; /* entered so far */
    size_t bytes;   /* copied so far */
    definition definitions[MOST_SCHEMAS];
    size_t definition_count;
} attempt;

/* One schema object on its way out. */
typedef struct object {
    attempt *a;
    const abp_json *from;
    size_t levels; /* that may lie below it */
    abp_buffer out;
    rule_set kept; /* what has been dealt with, */
    rule_set lost; /* and what was left out of that, at any depth */
} object;

bool source_is_rule(abp_span keyword)
{
    return abp_span_find(keyword, rules) >= 0;
}

bool source_is_inherited(abp_span name)
{
    static const char *const names[] = {"constructor",
                                        "hasOwnProperty",
                                        "isPrototypeOf",
                                        "propertyIsEnumerable",
                                        "toLocaleString",
                                        "toString",
                                        "valueOf",
                                        "__proto__",
                                        "__defineGetter__",
                                        "__defineSetter__",
                                        "__lookupGetter__",
                                        "__lookupSetter__",
                                        NULL};
    return abp_span_find(name, names) >= 0;
}

static rule_set rule_named(abp_span keyword)
{
    int position = abp_span_find(keyword, rules);
    return position < 0 ? 0 : (rule_set)1 << position;
}

static rule_set rule(const char *keyword)
{
    return rule_named(abp_span_of(keyword));
}

static bool is_overfull(const attempt *a)
{
    return a->schemas > MOST_SCHEMAS || a->bytes > MOST_BYTES;
}

static void keep(object *o, const char *keyword, abp_span json)
{
    o->kept |= rule(keyword);
    abp_put_raw(abp_put_name(&o->out, keyword), json);
}

static abp_span widen(attempt *a, source_schema from, size_t levels, rule_set *lost);

static abp_span widen_child(object *o, const abp_json *child, rule_set *lost)
{
    return widen(o->a, (source_schema){.value = child}, o->levels - 1, lost);
}

/* ---- Keywords that hold data ---- */

/* JSON has only stand-ins for YAML's infinities and NaN. Long text is not even written out. */
static bool is_worth_writing(const abp_json *value)
{
    size_t bytes = 0;
    for (const abp_json *node = value; node != abp_json_next(value); node++) {
        if (node->type == ABP_JSON_NUMBER && !yaml_is_finite_number(node))
            return false;
        bytes += abp_json_text(node).size + (node == value ? 0 : node->name_size);
    }
    return bytes <= VALUE_BYTES;
}

/* Copies a value under `keyword` if a verifier would accept it there. */
static void keep_data(object *o, const char *keyword, const abp_json *value)
{
    if (!value || value->extent > o->a->largest_value || !is_worth_writing(value))
        return;
    abp_span json = abp_json_canonical(o->a->arena, value);
    abp_buffer alone = {.arena = o->a->arena};
    abp_put_open(&alone, '{');
    abp_put_raw(abp_put_name(&alone, keyword), json);
    abp_put_close(&alone, '}');
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_DEPTH] = VALUE_DEPTH;
    abp_pass pass;
    abp_document parsed;
    abp_pass_init(&pass, o->a->arena);
    if (json.size > VALUE_BYTES ||
        !abp_json_parse(&pass, abp_buffer_span(&alone), &limits, &parsed) ||
        !abp_schema_check(&pass, parsed.root) ||
        !abp_portability_check(&pass, parsed.root, ABP_LENIENT))
        return;
    o->a->bytes += json.size;
    keep(o, keyword, json);
}

static void keep_values(object *o)
{
    static const struct {
        const char *keyword;
        const char *stricter; /* stands in where the keyword is absent */
    } copied[] = {
        {"enum", NULL},
        {"const", NULL},
        {"minimum", "exclusiveMinimum"},
        {"maximum", "exclusiveMaximum"},
        {"minLength", NULL},
        {"maxLength", NULL},
        {"minItems", NULL},
        {"maxItems", NULL},
    };
    for (size_t i = 0; i < ABP_COUNT(copied); i++) {
        const abp_json *value = abp_json_get(o->from, copied[i].keyword);
        if (!value && copied[i].stricter)
            value = abp_json_get(o->from, copied[i].stricter);
        keep_data(o, copied[i].keyword, value);
    }
}

static void keep_required(object *o)
{
    const abp_json *names = abp_json_get(o->from, "required");
    if (abp_json_count(names) > o->a->largest_value)
        return;
    ABP_JSON_EACH (name, names)
        if (source_is_inherited(abp_json_text(name)))
            return;
    keep_data(o, "required", names);
}

/* The value of a `type` keyword for a set that is not empty. */
static abp_span types_json(abp_arena *arena, unsigned types)
{
    if (types & ABP_TYPE(NUMBER))
        types &= ~ABP_INTEGERS;
    bool is_list = (types & (types - 1)) != 0;
    abp_buffer out = {.arena = arena};
    if (is_list)
        abp_put_open(&out, '[');
    for (int type = ABP_TYPE_INTEGER; type >= 0; type--)
        if (types >> type & 1)
            abp_put_text(&out, abp_type_names[type]);
    if (is_list)
        abp_put_close(&out, ']');
    return abp_buffer_span(&out);
}

static void keep_types(object *o, unsigned limit)
{
    unsigned types = abp_types_named(abp_json_get(o->from, "type"));
    if (abp_json_is_true(abp_json_get(o->from, "nullable")))
        types |= ABP_TYPE(NULL);
    types &= limit ? limit : ABP_ANY_TYPE;
    if (!types)
        o->lost |= rule("type"); /* the empty set cannot be written */
    else if (types != ABP_ANY_TYPE)
        keep(o, "type", types_json(o->a->arena, types));
}

/* ---- Keywords that hold schemas ---- */

static bool is_portable_property(abp_span name)
{
    return name.size <= abp_protocol_limits.most[ABP_LIMIT_KEY] &&
           !abp_portability_name_fault(name) && !source_is_inherited(name);
}

/* Returns whether every property still has its entry. */
static bool keep_properties(object *o)
{
    const abp_json *properties = abp_json_get(o->from, "properties");
    if (!abp_json_is(properties, ABP_JSON_OBJECT) || !o->levels || properties->size > MOST_SCHEMAS)
        return !properties;
    abp_index sorted = abp_json_index(o->a->arena, properties);
    abp_buffer out = {.arena = o->a->arena};
    bool is_whole = true;
    abp_put_open(&out, '{');
    for (size_t i = 0; i < sorted.count; i++) {
        const abp_entry *property = &sorted.entries[i];
        if (!is_portable_property(property->key)) {
            is_whole = false;
            continue;
        }
        o->a->bytes += property->key.size;
        abp_put_raw(abp_put_name_span(&out, property->key),
                    widen_child(o, property->value, &o->lost));
    }
    abp_put_close(&out, '}');
    keep(o, "properties", abp_buffer_span(&out));
    o->lost |= is_whole ? 0 : rule("properties");
    return is_whole;
}

static void keep_subschema(object *o, const char *keyword)
{
    const abp_json *value = abp_json_get(o->from, keyword);
    if (o->levels && (abp_json_is(value, ABP_JSON_OBJECT) || abp_json_is(value, ABP_JSON_BOOLEAN)))
        keep(o, keyword, widen_child(o, value, &o->lost));
}

static void put_definitions(abp_buffer *out, const attempt *a)
{
    abp_put_open(out, '{');
    for (size_t i = 0; i < a->definition_count; i++)
        if (a->definitions[i].json.data)
            abp_put_raw(abp_put_name_span(out, a->definitions[i].name), a->definitions[i].json);
    abp_put_close(out, '}');
}

static bool are_disjoint(const attempt *a, const abp_buffer *branches)
{
    abp_buffer definitions = {.arena = a->arena};
    put_definitions(&definitions, a);
    return source_are_disjoint(a->arena, abp_put_finish(branches), abp_put_finish(&definitions));
}

/* Where no value can match two branches, oneOf and anyOf are the same; so is an allOf of one. */
static bool keep_branches(object *o, const char *keyword)
{
    attempt *a = o->a;
    const abp_json *branches = abp_json_get(o->from, keyword);
    size_t most = strcmp(keyword, "allOf") == 0 ? 1 : MOST_SCHEMAS;
    if (!o->levels || !abp_json_is(branches, ABP_JSON_ARRAY) || !branches->size ||
        branches->size > most)
        return false;
    size_t definitions = a->definition_count;
    rule_set lost = 0;
    abp_buffer out = {.arena = a->arena};
    abp_put_open(&out, '[');
    ABP_JSON_EACH (branch, branches)
        abp_put_raw(&out, widen_child(o, branch, &lost));
    abp_put_close(&out, ']');
    bool is_unchanged = !lost && strcmp(keyword, "oneOf") == 0;
    if (is_overfull(a) || !(is_unchanged || are_disjoint(a, &out))) {
        a->definition_count = definitions;
        return false;
    }
    abp_put_raw(abp_put_name(&o->out, "oneOf"), abp_buffer_span(&out));
    o->kept |= rule(keyword);
    o->lost |= lost;
    return true;
}

/* ---- References ---- */

/* The target's own name if it is a plain one that is free, and otherwise a number. */
static abp_span name_definition(const attempt *a, const abp_json *target)
{
    abp_span name = abp_json_name(target);
    bool is_plain = name.size && name.size <= LONGEST_NAME && abp_is_letter(name.data[0]) &&
                    !abp_portability_name_fault(name);
    for (size_t i = 0; is_plain && i < name.size; i++)
        is_plain = abp_is_letter(name.data[i]) || abp_is_digit(name.data[i]) || name.data[i] == '_';
    for (size_t i = 0; is_plain && i < a->definition_count; i++)
        is_plain = !abp_span_equal(a->definitions[i].name, name);
    return is_plain ? name : abp_span_of(abp_format(a->arena, "%zu", a->definition_count));
}

static const definition *define(object *o, const abp_json *target)
{
    attempt *a = o->a;
    for (size_t i = 0; i < a->definition_count; i++)
        if (a->definitions[i].target == target)
            return &a->definitions[i];
    if (a->definition_count == MOST_SCHEMAS)
        return NULL;
    definition *made = &a->definitions[a->definition_count];
    *made = (definition){.target = target, .name = name_definition(a, target)};
    a->definition_count++;
    made->json = widen_child(o, target, &made->lost);
    return made;
}

/* The dialect has no recursion, so a reference to a schema that is still open is left out. */
static void keep_reference(object *o)
{
    if (!o->levels || !abp_json_get(o->from, "$ref"))
        return;
    const abp_json *target = jsonschema_target(o->a->compiled, o->from);
    const definition *found = target ? define(o, target) : NULL;
    if (!found || !found->json.data)
        return;
    o->lost |= found->lost;
    keep(o, "$ref",
         abp_span_of(abp_format(o->a->arena, "\"" SOURCE_DEFINITIONS "%.*s\"",
                                (int)found->name.size, found->name.data)));
}

/* ---- A schema ---- */

static void keep_all(object *o, source_schema from)
{
    keep_types(o, from.types);
    keep_values(o);
    keep_required(o);
    keep_reference(o);
    if (keep_properties(o) && !abp_json_get(o->from, "patternProperties"))
        keep_subschema(o, "additionalProperties");
    if (from.holds_strings)
        abp_put_raw(abp_put_name(&o->out, "items"), abp_span_of("{\"type\":\"string\"}"));
    else
        keep_subschema(o, "items");
    if (!keep_branches(o, "oneOf") && !keep_branches(o, "anyOf"))
        keep_branches(o, "allOf");
}

static abp_span widen(attempt *a, source_schema from, size_t levels, rule_set *lost)
{
    a->schemas++;
    if (is_overfull(a))
        return abp_span_of("true");
    if (abp_json_is(from.value, ABP_JSON_BOOLEAN) && !abp_json_is_true(from.value))
        return abp_span_of("false");
    bool is_object = abp_json_is(from.value, ABP_JSON_OBJECT);
    bool is_read = is_object && from.value->size <= MOST_KEYWORDS;
    object o = {a, is_read ? from.value : NULL, levels, {.arena = a->arena}, 0, 0};
    abp_put_open(&o.out, '{');
    keep_all(&o, from);
    abp_put_close(&o.out, '}');
    ABP_JSON_EACH (member, o.from)
        o.lost |= rule_named(abp_json_name(member)) & ~o.kept;
    bool is_true = !from.value || abp_json_is_true(from.value);
    *lost |= o.lost | (is_read || is_true ? 0 : rule("type"));
    return abp_buffer_span(&o.out);
}

/* NULL if the outcome is too complex. */
static const abp_json *try_widening(attempt *a, source_schema from, size_t levels, rule_set *lost)
{
    abp_buffer out = {.arena = a->arena};
    abp_buffer_add_span(&out, widen(a, from, levels, lost));
    if (a->definition_count && out.size) {
        out.size--;
        put_definitions(abp_put_name(&out, "$defs"), a);
        abp_put_close(&out, '}');
    }
    const abp_json *schema = is_overfull(a) ? NULL : abp_put_finish(&out);
    abp_pass pass;
    abp_pass_init(&pass, a->arena);
    return schema && abp_schema_check(&pass, schema) ? schema : NULL;
}

static const char *list_rules(abp_arena *arena, rule_set set)
{
    abp_buffer out = {.arena = arena};
    for (size_t i = 0; rules[i]; i++)
        if (set >> i & 1)
            abp_buffer_printf(&out, "%s%s", out.size ? ", " : "", rules[i]);
    return set ? abp_buffer_text(&out) : NULL;
}

/* The last attempt has no subschemas and only small values, so it always fits. */
source_widened source_widen(abp_arena *arena, source_schema from)
{
    source_widened result = {0};
    abp_arena scratch;
    abp_arena_init(&scratch, &arena->allocator);
    for (size_t left = 2 * ((size_t)DEEPEST + 1); left-- > 0 && !result.schema;) {
        abp_arena_reset(&scratch);
        attempt *a = abp_arena_array(&scratch, 1, sizeof *a);
        rule_set lost = 0;
        const abp_json *schema = NULL;
        if (a) {
            a->arena = &scratch;
            a->compiled = from.compiled;
            a->largest_value = left % 2 ? LARGE_VALUE : SMALL_VALUE;
            schema = try_widening(a, from, left / 2, &lost);
        }
        arena->exhausted |= scratch.exhausted;
        if (arena->exhausted)
            break;
        abp_buffer copy = {.arena = arena};
        if (schema) {
            abp_put_value(&copy, schema);
            result = (source_widened){abp_put_finish(&copy), list_rules(arena, lost)};
        }
    }
    abp_arena_free(&scratch);
    return result;
}
