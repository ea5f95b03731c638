#include "support/schemas.h"

#include "rules/instance.h"
#include "rules/keyword.h"
#include "json/edit.h"
#include "json/write.h"

#include <stdlib.h>

#define ONE_OF(...) one_of(ABP_WORDS(__VA_ARGS__))

abp_schema test_schema(const abp_json *root)
{
    abp_schema schema;
    if (!abp_schema_parse(test_pass(), root, &schema))
        cr_assert_fail("%s", test_pass()->denial.reason);
    return schema;
}

bool test_accepts(const abp_schema *schema, const abp_json *value)
{
    return abp_instance_check(test_pass(), schema, value);
}

size_t test_below(size_t limit)
{
    static uint64_t state;
    if (!state) {
        const char *seed = getenv("ABP_TEST_SEED");
        state = 1 + (seed ? strtoull(seed, NULL, 10) : 0);
    }
    return test_draw(&state, limit);
}

static abp_span one_of(const char *const *texts)
{
    size_t count = 1;
    while (texts[count])
        count++;
    return test_quoted(texts[test_below(count)]);
}

static void put_value(abp_buffer *out, size_t depth)
{
    static const char *const names[] = {"p", "q", "extra", "z"};
    size_t shape = depth ? test_below(4) : 0;
    if (shape < 2) {
        abp_put_raw(out, ONE_OF("null", "true", "false", "-1", "-0.5", "0", "0.5", "1", "1.25", "2",
                                "3", "''", "'a'", "'b'", "'aa'", "'true'"));
        return;
    }
    abp_put_open(out, shape == 2 ? '[' : '{');
    for (size_t i = 0; i < ABP_COUNT(names); i++)
        if (test_below(3) == 0)
            put_value(shape == 2 ? out : abp_put_name(out, names[i]), depth - 1);
    abp_put_close(out, shape == 2 ? ']' : '}');
}

const abp_json *test_random_value(void)
{
    abp_buffer out = {.arena = test_arena()};
    put_value(&out, 1 + test_below(2));
    return abp_put_finish(&out);
}

static void put_schema(abp_buffer *out, size_t depth, bool may_refer);

static void put_parts(abp_buffer *out, abp_keyword keyword, size_t depth, bool may_refer)
{
    static const char *const names[] = {"p", "q", "extra"};
    bool is_object = keyword == ABP_KEYWORD_PROPERTIES;
    abp_put_open(out, is_object ? '{' : '[');
    for (size_t i = test_below(ABP_COUNT(names)); i < ABP_COUNT(names); i++) {
        if (keyword == ABP_KEYWORD_ENUM)
            put_value(out, 1);
        else
            put_schema(is_object ? abp_put_name(out, names[2 - i]) : out, depth, may_refer);
    }
    abp_put_close(out, is_object ? '}' : ']');
}

static void put_argument(abp_buffer *out, abp_keyword keyword, size_t depth, bool may_refer)
{
    if (keyword == ABP_KEYWORD_REF)
        abp_put_raw(out, ONE_OF("'#/$defs/a'", "'#/$defs/b'"));
    else if (keyword == ABP_KEYWORD_TYPE)
        abp_put_raw(out, ONE_OF("'object'", "'array'", "'integer'", "['number','null']",
                                "['string','boolean']", "['array','object']"));
    else if (keyword == ABP_KEYWORD_CONST)
        put_value(out, 1);
    else if (keyword == ABP_KEYWORD_MINIMUM || keyword == ABP_KEYWORD_MAXIMUM)
        abp_put_raw(out, ONE_OF("-1", "-0.5", "0", "1", "1.5", "2"));
    else if (keyword == ABP_KEYWORD_REQUIRED)
        abp_put_raw(out, ONE_OF("['p']", "['q']", "['q','p']", "['extra']"));
    else if (keyword == ABP_KEYWORD_ENUM || abp_keyword_holds_schemas(keyword))
        put_parts(out, keyword, depth, may_refer);
    else if (abp_keyword_holds_schema(keyword))
        put_schema(out, depth, may_refer);
    else
        abp_put_integer(out, (int64_t)test_below(3));
}

static void put_schema(abp_buffer *out, size_t depth, bool may_refer)
{
    if (test_below(8) == 0) {
        abp_put_bool(out, test_below(2));
        return;
    }
    abp_put_open(out, '{');
    for (abp_keyword keyword = !may_refer; keyword < ABP_KEYWORD_DEFS; keyword++) {
        bool nests = keyword >= ABP_KEYWORD_PROPERTIES;
        if (nests ? depth && test_below(3) == 0 : test_below(9) == 0)
            put_argument(abp_put_name(out, abp_keyword_names[keyword]), keyword, depth - nests,
                         may_refer);
    }
    abp_put_close(out, '}');
}

const abp_json *test_random_schema(void)
{
    for (;;) {
        abp_buffer out = {.arena = test_arena()};
        abp_buffer definitions = {.arena = test_arena()};
        put_schema(&out, 1 + test_below(3), true);
        abp_put_open(&definitions, '{');
        put_schema(abp_put_name(&definitions, "a"), 1, false);
        put_schema(abp_put_name(&definitions, "b"), 1, false);
        abp_put_close(&definitions, '}');
        const abp_json *root = abp_put_finish(&out);
        root = abp_json_set(test_arena(), root, root, abp_span_of("$defs"),
                            abp_buffer_span(&definitions));
        if (root && abp_schema_check(test_pass(), root))
            return root;
    }
}

const abp_json *test_edited_schema(const abp_json *schema)
{
    for (size_t edits = 1 + test_below(3); edits;) {
        const abp_json *place = schema + test_below(schema->extent);
        abp_keyword keyword = (abp_keyword)test_below(ABP_KEYWORD_DEFS);
        abp_buffer out = {.arena = test_arena()};
        put_argument(&out, keyword, 1, true);
        const abp_json *edited =
            place != schema && test_below(2)
                ? abp_json_replace(test_arena(), schema, place, ABP_NO_SPAN)
                : abp_json_set(test_arena(), schema, place, abp_span_of(abp_keyword_names[keyword]),
                               abp_buffer_span(&out));
        if (edited && abp_schema_check(test_pass(), edited)) {
            schema = edited;
            edits--;
        }
    }
    return schema;
}
