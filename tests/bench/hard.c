#include "bench/hard.h"

#include "rules/schema.h"
#include "json/write.h"

/* Writes part `i` of `n`, for the old schema or the new. A ' stands for ". */
typedef const char *part(abp_arena *arena, size_t i, size_t n, bool is_new);

static size_t turned(size_t i, size_t n, bool is_new)
{
    return is_new ? n - 1 - i : i;
}

static const char *edge(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    i = turned(i, n, is_new);
    return abp_format(arena, "{'required':['a%zu','b%zu']}", i * 7 % 23, i * 11 % 29);
}

static const char *missing_item(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    return abp_format(arena, "{'items':{'oneOf':[true,{'const':%zu}]}}", turned(i, n, is_new));
}

static const char *own_property(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    return abp_format(arena, "{'properties':{'p':{'properties':{'p%zu':false}}}}",
                      turned(i, n, is_new));
}

static const char *fraction(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    return abp_format(arena, "%zu.%de-310", turned(i, n, is_new) + 1, is_new ? 3 : 7);
}

static const char *long_text(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    (void)n;
    return abp_format(arena, "'%9000s%zu'", is_new ? "new " : "old ", i);
}

static const char *link(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    return i + 1 == n ? abp_format(arena, "'d%zu':{'maximum':%d}", i, is_new ? 2 : 1)
                      : abp_format(arena,
                                   "'d%zu':{'required':['a','b'],'additionalProperties':{'$ref':'#/"
                                   "$defs/d%zu'},'items':{'$ref':'#/$defs/d%zu'}}",
                                   i, i + 1, i + 1);
}

static const char *tagged(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    (void)n;
    return abp_format(arena,
                      "{'required':['t'],'properties':{'t':{'const':%zu},'p%zu':{'maximum':%d}}}",
                      i, i, is_new ? 1 : 2);
}

static const char *property(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    return abp_format(arena, "'p%zu':{'maximum':%zu}", i, i + (is_new && i + 32 >= n));
}

/* The example is long, and each of its items meets every branch. */
static const char *branch_for_item(abp_arena *arena, size_t i, size_t n, bool is_new)
{
    (void)n;
    return abp_format(arena, i ? "{'minimum':2.2250738585072011e-308}" : "{'maximum':%d}",
                      is_new ? 0 : -1);
}

static const struct {
    const char *name;
    const char *start;
    part *write;
    const char *end;
} families[BENCH_HARD_PAIRS] = {
    {"overlapping required names", "{'oneOf':[", edge, "]}"},
    {"overlapping items", "{'oneOf':[", missing_item, "]}"},
    {"overlapping properties", "{'oneOf':[", own_property, "]}"},
    {"an example of 1,900 items",
     "{'type':'array','minItems':1900,'items':{'type':'integer','oneOf':[", branch_for_item, "]}}"},
    {"subnormal numbers", "{'enum':[", fraction, "]}"},
    {"4 MB of strings", "{'enum':[", long_text, "]}"},
    {"references that fan out", "{'$ref':'#/$defs/d0','$defs':{", link, "}}"},
    {"a tagged union, all edited", "{'oneOf':[", tagged, "]}"},
    {"an object with 32 edits", "{'properties':{", property, "}}"},
};

/* ABP_NO_SPAN if it is too complex. */
static abp_span schema_of(abp_arena *arena, size_t family, size_t n, bool is_new)
{
    abp_buffer out = {.arena = arena};
    for (size_t i = 0; i < n; i++)
        abp_buffer_printf(&out, "%s%s", i ? "," : families[family].start,
                          families[family].write(arena, i, n, is_new));
    abp_buffer_add_text(&out, families[family].end);
    for (size_t i = 0; i < out.size; i++)
        out.data[i] = (char)(out.data[i] == '\'' ? '"' : out.data[i]);
    abp_pass pass;
    abp_pass_init(&pass, arena);
    const abp_json *root = abp_put_finish(&out);
    return root && abp_schema_check(&pass, root) ? abp_buffer_span(&out) : ABP_NO_SPAN;
}

bench_pair bench_hard_pair(abp_arena *arena, size_t family)
{
    size_t n = 0;
    for (size_t step = 256; step; step /= 2)
        n += schema_of(arena, family, n + step, false).data ? step : 0;
    return (bench_pair){families[family].name,
                        {schema_of(arena, family, n, false), schema_of(arena, family, n, true)}};
}
