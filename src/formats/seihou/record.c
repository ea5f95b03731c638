#include "formats/seihou/record.h"

#include "base/suggest.h"
#include "formats/seihou/schema.h"
#include "formats/seihou/text.h"

/* A place in the value, with its shape and the way there. */
typedef struct node {
    const struct node *parent;
    const char *name; /* NULL in a list */
    size_t index;
    const abp_json *value;
    const abp_json *shape;
} node;

static void add_path(abp_buffer *out, const node *at)
{
    if (!at->parent)
        return;
    add_path(out, at->parent);
    if (at->name)
        abp_buffer_printf(out, "%s%s", out->size ? "." : "", at->name);
    else
        abp_buffer_printf(out, "[%zu]", at->index);
}

static const char *path_of(const seihou_report *report, const node *at)
{
    abp_buffer out = {.arena = report->arena};
    add_path(&out, at);
    return out.size ? abp_buffer_text(&out) : "the file's value";
}

/* The one member of a shape that stands for `Some` or another alternative, or NULL. */
static const abp_json *constructor_of(const abp_json *shape)
{
    bool single = abp_json_is(shape, ABP_JSON_OBJECT) && abp_json_count(shape) == 1;
    return single && abp_span_starts_with(abp_json_name(abp_json_first(shape)), "`")
               ? abp_json_first(shape)
               : NULL;
}

static bool refuse(seihou_report *report, const node *at, const char *expected)
{
    const abp_json *shape = at->shape;
    abp_span found = abp_json_text(shape);
    if (abp_json_is(shape, ABP_JSON_NULL) || abp_json_get(shape, DHALL_SOME))
        found = abp_span_of("an Optional");
    else if (abp_json_is(shape, ABP_JSON_OBJECT))
        found = abp_span_of(constructor_of(shape) ? "a union" : "a record");
    else if (abp_json_is(shape, ABP_JSON_ARRAY))
        found = abp_span_of("a List");
    return seihou_fault(seihou_at(report, at->value), "%s must be %s, but is %.*s",
                        path_of(report, at), expected, (int)found.size, found.data);
}

static seihou_report *at_field(seihou_report *report, const node *at, const char *name)
{
    return seihou_at(report, abp_json_get(at->value, name));
}

static bool check_variable(seihou_report *report, const node *at)
{
    seihou_type type;
    abp_span declared = seihou_field(at->value, "type");
    abp_span fallback = seihou_field(at->value, "default");
    if (!seihou_read_type(declared, &type))
        return seihou_note(at_field(report, at, "type"), ABP_DENIAL,
                           "the types are text, bool, int, choice and list text",
                           "%s has the unknown type %s", path_of(report, at),
                           seihou_quote(report, declared));
    if (fallback.data && !seihou_coerce(report->arena, type, fallback).data)
        return seihou_fault(at_field(report, at, "default"),
                            "the default of %s does not fit its type: %s", path_of(report, at),
                            seihou_type_takes(type));
    return true;
}

static bool check_condition(seihou_report *report, const node *at)
{
    abp_span when = seihou_field(at->value, "when");
    return !when.data || seihou_is_condition(when) ||
           seihou_note(at_field(report, at, "when"), ABP_DENIAL,
                       "a condition joins true, false, IsSet NAME and Eq NAME VALUE with !, &&, || "
                       "and parentheses",
                       "%s.when does not parse: %s", path_of(report, at),
                       seihou_quote(report, when));
}

static bool check_word(seihou_report *report, const node *at, const char *name,
                       const char *const *words)
{
    abp_span word = seihou_field(at->value, name);
    return !word.data || abp_span_find(word, words) >= 0 ||
           seihou_note(at_field(report, at, name), ABP_DENIAL, seihou_choices(report, words),
                       "%s has the unknown %s %s", path_of(report, at), name,
                       seihou_quote(report, word));
}

static bool check_step(seihou_report *report, const node *at)
{
    static const char *const strategies[] = {"copy",       "template", "dhall-text",
                                             "structured", "symlink",  NULL};
    static const char *const patches[] = {"append-file", "prepend-file", "append-section",
                                          "append-line-if-absent", NULL};
    return check_word(report, at, "strategy", strategies) &&
           check_word(report, at, "patch", patches) && check_condition(report, at);
}

/* Later versions hold the text in the union `action` instead of in `run`. */
static bool check_command(seihou_report *report, const node *at)
{
    const abp_json *action = abp_json_get(at->shape, "action");
    if (action ? !abp_json_text_is(constructor_of(action), "Text")
               : !abp_json_get(at->shape, "run"))
        return seihou_fault(seihou_at(report, at->value), "%s needs Text in `run` or in `action`",
                            path_of(report, at));
    return check_condition(report, at);
}

/* What Seihou asks of a record beyond the types of its fields. */
static const struct {
    const char *record;
    bool (*check)(seihou_report *report, const node *at);
} rules[] = {
    {"VarDecl", check_variable},
    {"Prompt", check_condition},
    {"Step", check_step},
    {"Command", check_command},
};

/* Seihou ignores a field that it does not know, so a misspelt one drops what it says. */
static void warn_of_near_field(seihou_report *report, const node *at, const char *kind,
                               const abp_json *member)
{
    abp_guess guess = {.word = abp_json_name(member)};
    for (const schema_field *field = seihou_schema_fields; field->record; field++)
        if (strcmp(field->record, kind) == 0 && abp_span_is(guess.word, field->name))
            return;
    for (const schema_field *field = seihou_schema_fields; field->record; field++)
        if (strcmp(field->record, kind) == 0)
            abp_guess_try(&guess, field->name);
    if (guess.best)
        seihou_note(seihou_at(report, member), ABP_WARNING, NULL,
                    "the field %s of %s is ignored; did you mean %s?",
                    seihou_quote(report, guess.word), path_of(report, at), guess.best);
}

static bool check_field(seihou_report *report, node at, const char *type, unsigned flags);

static bool check_fields(seihou_report *report, const node *at, const char *kind)
{
    if (!abp_json_is(at->shape, ABP_JSON_OBJECT) || constructor_of(at->shape))
        return refuse(report, at, "a record");
    ABP_JSON_EACH (member, at->value)
        warn_of_near_field(report, at, kind, member);
    bool sound = true;
    for (const schema_field *field = seihou_schema_fields; field->record; field++) {
        if (strcmp(field->record, kind) != 0 || (field->flags & FIELD_LATER && report->is_sealed))
            continue;
        node inner = {at, field->name, 0, abp_json_get(at->value, field->name),
                      abp_json_get(at->shape, field->name)};
        if (inner.shape)
            sound &= check_field(report, inner, field->type, field->flags);
        else if (!(field->flags & FIELD_MAY_LACK))
            sound = seihou_note(
                seihou_at(report, at->value), ABP_DENIAL,
                "write it out, or build the record with the schema's `::`, which adds the defaults",
                "%s lacks the field `%s`", path_of(report, at), field->name);
    }
    for (size_t i = 0; sound && i < ABP_COUNT(rules); i++)
        if (strcmp(rules[i].record, kind) == 0)
            sound = rules[i].check(report, at);
    return sound;
}

static bool check_items(seihou_report *report, const node *at, const char *type)
{
    if (!at->value || !abp_json_is(at->shape, ABP_JSON_ARRAY))
        return refuse(report, at, "a List");
    bool sound = true;
    node item = {at, NULL, 0, abp_json_first(at->value), NULL};
    ABP_JSON_EACH (shape, at->shape) {
        item.shape = shape;
        bool plain_name = strcmp(type, "Dependency") == 0 && abp_json_text_is(shape, "Text");
        sound &= plain_name || check_field(report, item, type, 0);
        item.value = abp_json_next(item.value);
        item.index++;
    }
    return sound;
}

/* Seihou looks at the value and not its type, so an empty list or a None fits any element type. */
static bool check_field(seihou_report *report, node at, const char *type, unsigned flags)
{
    if (flags & FIELD_OPTIONAL) {
        if (abp_json_is(at.shape, ABP_JSON_NULL))
            return true;
        if (!abp_json_get(at.shape, DHALL_SOME))
            return refuse(report, &at, "an Optional (Some ... or None ...)");
        at.shape = constructor_of(at.shape);
    }
    if (flags & FIELD_LIST)
        return check_items(report, &at, type);
    if (strcmp(type, "Text") == 0 || strcmp(type, "Bool") == 0)
        return abp_json_text_is(at.shape, type) || refuse(report, &at, type);
    if (seihou_schema_is_union(type))
        return (constructor_of(at.shape) && !abp_json_get(at.shape, DHALL_SOME)) ||
               refuse(report, &at, "a union");
    return check_fields(report, &at, type);
}

bool seihou_check_record(seihou_report *report, const dhall_result *result, const char *kind)
{
    report->source = result;
    return check_fields(report, &(node){.value = result->value, .shape = result->shape}, kind);
}
