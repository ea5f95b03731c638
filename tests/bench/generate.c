#include "bench/generate.h"

#include "author/seal.h"
#include "json/canonical.h"
#include "json/write.h"

enum { SMALLEST = 900, MOST_ITEMS = 64, MOST_PROPERTIES = 10 };

typedef struct generator {
    abp_buffer out;
    uint64_t state;
} generator;

static const char *const words[] = {
    "amount",   "author",  "batch",    "carrier", "category", "city",       "comment", "count",
    "currency", "depth",   "due_date", "format",  "invoice",  "label",      "limit",   "line_items",
    "locale",   "message", "order",    "page",    "priority", "quantity",   "rating",  "reason",
    "region",   "score",   "size",     "status",  "summary",  "sort_order", "ticket",  "weight",
};

static size_t below(generator *g, size_t bound)
{
    g->state = g->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(g->state >> 33) % bound;
}

static const char *any_word(generator *g)
{
    return words[below(g, ABP_COUNT(words))];
}

static const char *any_of(generator *g, abp_rule_id rule)
{
    return abp_rules[rule].words[below(g, abp_rules[rule].field_count)];
}

/* In `format`, ' stands for ". */
ABP_PRINTF(2, 3) static void put(generator *g, const char *format, ...)
{
    size_t start = g->out.size;
    va_list arguments;
    va_start(arguments, format);
    abp_buffer_vprintf(&g->out, format, arguments);
    va_end(arguments);
    for (size_t i = start; i < g->out.size; i++)
        g->out.data[i] = (char)(g->out.data[i] == '\'' ? '"' : g->out.data[i]);
}

static void put_object_schema(generator *g, size_t most, size_t depth);

static void put_schema(generator *g, size_t depth)
{
    size_t choice = below(g, depth < 2 ? 10 : 8);
    size_t limit = (size_t)16 << below(g, 10);
    if (choice < 3) {
        put(g, "{'type':'string','minLength':1,'maxLength':%zu}", limit);
    } else if (choice < 5) {
        put(g, "{'type':'%s','minimum':0,'maximum':%zu}", choice == 3 ? "integer" : "number",
            limit);
    } else if (choice == 5) {
        put(g, "{'type':'string','enum':['open','%s','closed']}", any_word(g));
    } else if (choice == 6) {
        put(g, "{'type':'boolean'}");
    } else if (choice == 7) {
        put(g, "{'oneOf':[{'type':'integer','minimum':1},{'const':'%s'}]}", any_word(g));
    } else if (choice == 8) {
        put(g, "{'type':'array','maxItems':%zu,'items':", limit);
        put_schema(g, depth + 1);
        put(g, "}");
    } else {
        put_object_schema(g, MOST_PROPERTIES / 3, depth + 1);
    }
}

static void put_object_schema(generator *g, size_t most, size_t depth)
{
    size_t first = below(g, ABP_COUNT(words));
    size_t stride = 2 * below(g, ABP_COUNT(words) / 2) + 1;
    size_t count = most ? 1 + below(g, most) : 0;
    put(g, "{'type':'object'%s", count ? ",'additionalProperties':false,'properties':{" : "");
    for (size_t i = 0; i < count; i++) {
        put(g, "%s'%s':", i ? "," : "", words[(first + i * stride) % ABP_COUNT(words)]);
        put_schema(g, depth);
    }
    for (size_t i = 0; i < count; i += 2)
        put(g, "%s'%s'", i ? "," : "},'required':[",
            words[(first + i * stride) % ABP_COUNT(words)]);
    put(g, "%s}", count ? "]" : "");
}

static void put_ports(generator *g, const char *prefix, size_t room)
{
    size_t end = g->out.size + room;
    for (size_t i = 0; i == 0 || (i < MOST_ITEMS && g->out.size < end); i++) {
        put(g, "%s{'name':'%s%zu','required':true,'classification_ceiling':'%s','schema':",
            i ? "," : "", prefix, i, any_of(g, ABP_RULE_CLASSIFICATION));
        put_object_schema(g, room > SMALLEST ? MOST_PROPERTIES : 0, 0);
        put(g, "}");
    }
}

static void put_capabilities(generator *g, size_t room)
{
    size_t end = g->out.size + room;
    for (size_t i = 0; i == 0 || (i < MOST_ITEMS && g->out.size < end); i++) {
        put(g, "%s{'operation_family':'example.%s_%zu'", i ? "," : "", any_word(g), i);
        put(g, ",'operation_kind':'%s'", any_of(g, ABP_RULE_OPERATION_KIND));
        put(g, ",'impact_class':'%s'", any_of(g, ABP_RULE_IMPACT));
        put(g, ",'classification_ceiling':'%s'", any_of(g, ABP_RULE_CLASSIFICATION));
        put(g, ",'approval_trait':'%s'", any_of(g, ABP_RULE_APPROVAL));
        put(g, ",'authority_trait':'%s','argument_schema':", any_of(g, ABP_RULE_AUTHORITY));
        put_object_schema(g, room > SMALLEST ? MOST_PROPERTIES : 0, 0);
        put(g, ",'result_schema':");
        put_object_schema(g, room > SMALLEST ? MOST_PROPERTIES : 0, 0);
        put(g, "}");
    }
}

static void put_section(generator *g)
{
    static const char *const rare[] = {".\\n", ", \\\"so\\\"", " déjà vu", " 注文の確認"};
    put(g, "{'text':'");
    for (size_t count = 50 + below(g, 200); count > 0; count--) {
        put(g, "%s", any_word(g));
        put(g, "%s ", below(g, 12) ? "" : rare[below(g, ABP_COUNT(rare))]);
    }
    put(g, "','share':%zu.25,'counts':[0", below(g, 100));
    for (size_t count = below(g, 20); count > 0; count--)
        put(g, ",%zu", below(g, 100000));
    put(g, "],'mean':");
    abp_put_number(&g->out, (double)below(g, 100000) / 7919);
    put(g, "}");
}

static void put_extensions(generator *g, size_t size)
{
    put(g, "'extensions':{'critical':{},'optional':{");
    bool is_needed = g->out.size + SMALLEST < size;
    for (size_t i = 0; is_needed && g->out.size < size; i++) {
        put(g, "%s", i ? "," : "'com.example/notes':[");
        put_section(g);
    }
    put(g, "%s}}", is_needed ? "]" : "");
}

abp_span bench_generate(abp_arena *arena, uint64_t seed, size_t size)
{
    generator g = {{.arena = arena}, seed};
    size_t room = size > SMALLEST ? size - SMALLEST : 0;
    put(&g, "{'blueprint_id':'com.example/%s','protocol_revision':1,", any_word(&g));
    put(&g, "'release_number':%zu,'triggers':['manual'],'ceilings':{", 1 + below(&g, 999));
    for (const char *const *name = abp_rules[ABP_RULE_COUNTED_CEILING].words; *name; name++)
        put(&g, "'%s':%zu,", *name, 1 + below(&g, (size_t)4 << below(&g, 16)));
    put(&g, "'max_cost':{'amount':1000,'currency':'EUR'}},'classification_ceiling':'internal',"
            "'producer':{'identity':'com.example','created_at':'2026-01-01T00:00:00Z',"
            "'toolchain':'abp'},'required_core_fields':[],'effect_intents':[],"
            "'evaluation_assertions':[],'output_contract':{'port':'out0',"
            "'classification_ceiling':'internal'},'input_ports':[");
    put_ports(&g, "in", room / 6);
    put(&g, "],'output_ports':[");
    put_ports(&g, "out", room / 6);
    put(&g, "],'capability_requirements':[");
    put_capabilities(&g, size > g.out.size + SMALLEST ? size - g.out.size - SMALLEST / 2 : 0);
    put(&g, "],");
    put_extensions(&g, size);
    put(&g, "}");
    const abp_json *sealed = abp_with_digest(arena, &abp_blueprint, abp_put_finish(&g.out));
    return sealed ? abp_json_canonical(arena, sealed) : ABP_NO_SPAN;
}
