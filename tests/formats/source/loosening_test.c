/*
 * Under either rulebook, what the source's schema accepts, the new one accepts; and no more, unless
 * a loss is told. The draft-07 validator, which shares no rule with them, is the judge.
 * Schemas and values draw on the same few names and numbers, so that they often meet.
 */
#include "fit/fit.h"
#include "formats/source/widen.h"
#include "rules/instance.h"
#include "rules/portability.h"
#include "support/fixture.h"
#include "json/canonical.h"
#include "json/write.h"

enum { SCHEMAS = 12000, VALUES = 40 };

static uint64_t state = 20261225;

static size_t below(size_t bound)
{
    return test_draw(&state, bound);
}

#define PICK(list) ((list)[below(ABP_COUNT(list))])

static const char *const names[] = {"a", "b", "url"};
static const char *const scalars[] = {"null", "true", "0",   "1",    "2",
                                      "1.5",  "''",   "'a'", "'ab'", "'x://y'"};
static const char *const leaves[] = {
    "'type':'object'",
    "'type':'object'",
    "'type':'array'",
    "'type':'string'",
    "'type':'integer'",
    "'type':'number'",
    "'type':['string','null']",
    "'type':'integer','nullable':true",
    "'const':1",
    "'const':'a'",
    "'const':{'url':1}",
    "'enum':[1,'ab',null]",
    "'enum':[2,'x://y']",
    "'minimum':1",
    "'maximum':1",
    "'exclusiveMinimum':1",
    "'exclusiveMaximum':1",
    "'multipleOf':2",
    "'minLength':1",
    "'maxLength':1",
    "'pattern':'^a'",
    "'minItems':1",
    "'maxItems':1",
    "'uniqueItems':true",
    "'required':['a']",
    "'required':['url']",
    "'minProperties':1",
    "'dependencies':{'a':['b']}",
    "'$ref':'#/$defs/a'",
    "'$ref':'#/definitions/url'",
    "'$ref':'#'",
    "'additionalProperties':false",
    "'title':'A'",
};

static void put_schema(abp_buffer *out, int depth);

static void put_value(abp_buffer *out, int depth)
{
    size_t kind = depth ? below(4) : 0;
    if (kind < 2) {
        abp_put_raw(out, test_quoted(PICK(scalars)));
        return;
    }
    abp_put_open(out, kind == 2 ? '[' : '{');
    for (size_t i = 0; i < ABP_COUNT(names); i++)
        if (below(2))
            put_value(kind == 2 ? out : abp_put_name(out, names[i]), depth - 1);
    abp_put_close(out, kind == 2 ? ']' : '}');
}

/* Branches that are told apart by a tag are rare by chance, so they are made on purpose. */
static void put_tagged(abp_buffer *out)
{
    const char *type = below(2) ? "'type':'object'," : "";
    const char *required = below(4) ? "'required':['a']," : "";
    abp_put_raw(out, test_quoted(abp_format(out->arena, "{%s%s'properties':{'a':{'const':%zu}}}",
                                            type, required, below(3))));
}

static void put_holder(abp_buffer *out, int depth)
{
    static const struct {
        const char *keyword;
        char bracket;
    } holders[] = {
        {"properties", '{'}, {"properties", '{'}, {"properties", '{'}, {"patternProperties", '{'},
        {"oneOf", '['},      {"oneOf", '['},      {"anyOf", '['},      {"anyOf", '['},
        {"allOf", '['},      {"items", '['},      {"items", 0},        {"additionalProperties", 0},
        {"not", 0},          {"contains", 0},     {"if", 0},           {"then", 0},
    };
    size_t at = below(ABP_COUNT(holders));
    char bracket = holders[at].bracket;
    abp_put_name(out, holders[at].keyword);
    if (!bracket) {
        put_schema(out, depth);
        return;
    }
    abp_put_open(out, bracket);
    bool is_tagged = bracket == '[' && !below(4);
    for (size_t i = 0, count = 1 + below(ABP_COUNT(names)); i < count; i++) {
        if (is_tagged)
            put_tagged(out);
        else
            put_schema(bracket == '{' ? abp_put_name(out, names[i]) : out, depth);
    }
    abp_put_close(out, bracket == '{' ? '}' : ']');
}

/* Adds the keywords of `more` unless the object, which is still open, has one of them already. */
static void add_keywords(abp_buffer *object, abp_span more)
{
    size_t size = object->size;
    abp_put_raw(object, more);
    abp_put_close(object, '}');
    object->size = abp_put_finish(object) ? object->size - 1 : size;
}

static void put_keywords(abp_buffer *out, int depth)
{
    abp_buffer object = {.arena = out->arena};
    abp_put_open(&object, '{');
    for (size_t count = 1 + below(3); count > 0; count--) {
        abp_buffer more = {.arena = out->arena};
        if (depth && below(2))
            put_holder(&more, depth - 1);
        else
            abp_put_raw(&more, test_quoted(PICK(leaves)));
        add_keywords(&object, abp_buffer_span(&more));
    }
    abp_put_raw(out, abp_buffer_span(&object));
}

static void put_schema(abp_buffer *out, int depth)
{
    if (below(12)) {
        put_keywords(out, depth);
        abp_put_close(out, '}');
    } else {
        abp_put_bool(out, below(2));
    }
}

static const abp_json *random_schema(abp_arena *arena)
{
    abp_buffer out = {.arena = arena};
    put_keywords(&out, 3);
    abp_put_open(abp_put_name(&out, "$defs"), '{');
    put_schema(abp_put_name(&out, "a"), 1);
    abp_put_close(&out, '}');
    abp_put_open(abp_put_name(&out, "definitions"), '{');
    put_schema(abp_put_name(&out, "url"), 1);
    abp_buffer_add_text(&out, "}}");
    return abp_put_finish(&out);
}

typedef struct tally {
    size_t accepted;
    size_t rejected_exactly;
} tally;

static void try_values(const abp_json *schema, jsonschema *own, source_widened port, tally *seen)
{
    abp_arena *arena = test_arena();
    abp_schema bounded;
    cr_assert(abp_schema_parse(test_pass(), port.schema, &bounded) &&
              abp_portability_check(test_pass(), port.schema, ABP_LENIENT));
    for (int i = 0; i < VALUES; i++) {
        abp_buffer text = {.arena = arena};
        put_value(&text, 2);
        const abp_json *value = abp_put_finish(&text);
        jsonschema_report report;
        jsonschema_verdict verdict = jsonschema_check(own, value, &report);
        if (verdict == JSONSCHEMA_UNDECIDED)
            return;
        bool is_valid = verdict == JSONSCHEMA_VALID;
        if (!is_valid && port.lost)
            continue;
        if (abp_instance_check(test_pass(), &bounded, value) != is_valid)
            cr_assert_fail("%s\ngave %s\nwhich differs on %s",
                           test_text(abp_json_canonical(arena, schema)),
                           test_text(abp_json_canonical(arena, port.schema)),
                           test_text(abp_json_canonical(arena, value)));
        ++*(is_valid ? &seen->accepted : &seen->rejected_exactly);
    }
}

static tally try_schemas(source_widened (*loosen)(jsonschema *own, const abp_json *schema))
{
    tally seen = {0};
    for (int i = 0; i < SCHEMAS; i++) {
        abp_arena_reset(test_arena());
        const abp_json *schema = random_schema(test_arena());
        jsonschema_error error;
        jsonschema *own = jsonschema_compile(test_arena(), schema, &error);
        if (own)
            try_values(schema, own, loosen(own, schema), &seen);
    }
    cr_expect_gt(seen.accepted, (size_t)SCHEMAS * VALUES / 5, "%zu", seen.accepted);
    return seen;
}

static source_widened widen(jsonschema *own, const abp_json *schema)
{
    return source_widen(test_arena(), (source_schema){.compiled = own, .value = schema});
}

static source_widened fit(jsonschema *own, const abp_json *schema)
{
    (void)own;
    abp_fitter fitter;
    abp_fitter_init(&fitter, test_arena());
    abp_fitted fitted = abp_fit(&fitter, schema);
    abp_fitter_free(&fitter);
    return (source_widened){test_json(test_text(fitted.json)), fitted.loss_count ? "some" : NULL};
}

Test(loosening, a_port_accepts_all_that_the_source_does)
{
    cr_expect_gt(try_schemas(widen).rejected_exactly, (size_t)SCHEMAS * VALUES / 20);
}

Test(loosening, a_fitted_schema_does_so_too_and_is_more_often_exact)
{
    cr_expect_gt(try_schemas(fit).rejected_exactly, (size_t)SCHEMAS * VALUES / 8);
}
