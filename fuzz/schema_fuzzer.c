/*
 * A bounded schema and a predicate, on an instance: {"schema": S, "predicate": P, "instance": I}.
 * Wrapping either in a way that cannot change its meaning does not change the answer.
 */
#include "rules/instance.h"
#include "rules/predicate.h"
#include "support/harness.h"
#include "support/mutator.h"
#include "json/canonical.h"

FUZZ_MUTATOR(.rule = FUZZ_ANY,
             .parts = {{"schema", ABP_RULE_SCHEMA}, {"predicate", ABP_RULE_PREDICATE}})

/* `inner` in place of each @ of `pattern`; NULL if that passes a limit. */
static const abp_json *wrap(abp_pass *pass, const char *pattern, const abp_json *inner)
{
    abp_buffer out = {.arena = pass->arena};
    for (abp_span rest = abp_span_of(pattern); rest.data;) {
        abp_buffer_add_span(&out, abp_span_split(&rest, '@'));
        if (rest.data)
            abp_buffer_add_span(&out, abp_json_canonical(pass->arena, inner));
    }
    return fuzz_parse(pass, abp_buffer_span(&out));
}

static void require_schema_laws(abp_pass *pass, const abp_schema *schema, const abp_json *instance,
                                bool fits)
{
    const struct {
        const char *pattern;
        bool fits;
    } laws[] = {
        {"{\"oneOf\":[@,false]}", fits},
        {"{\"oneOf\":[@,true]}", !fits},
        {"{\"$defs\":{\"s\":@},\"$ref\":\"#/$defs/s\",\"oneOf\":[{\"$ref\":\"#/$defs/s\"}]}", fits},
    };
    for (size_t i = 0; !schema->targets && i < ABP_COUNT(laws); i++) {
        const abp_json *root = wrap(pass, laws[i].pattern, schema->root);
        abp_schema wrapped;
        if (root && abp_schema_parse(pass, root, &wrapped))
            REQUIRE(abp_instance_check(pass, &wrapped, instance) == laws[i].fits);
        else
            REQUIRE(!root || pass->denial.code == ABP_SCHEMA_COMPLEXITY_EXCEEDED);
    }
}

static void require_negation(abp_pass *pass, const abp_json *predicate, const abp_json *instance)
{
    abp_index ports = abp_json_index(pass->arena, instance);
    if (!abp_predicate_check(pass, predicate, &ports))
        return;
    const abp_json *negated = wrap(pass, "{\"args\":[@],\"op\":\"not\"}", predicate);
    bool holds = false;
    bool opposite = false;
    bool resolves = abp_predicate_evaluate(pass, predicate, instance, &holds);
    if (negated && abp_predicate_check(pass, negated, &ports))
        REQUIRE(abp_predicate_evaluate(pass, negated, instance, &opposite) == resolves &&
                (!resolves || holds != opposite));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    const abp_json *root = fuzz_parse(pass, text);
    const abp_json *source = abp_json_get(root, "schema");
    const abp_json *predicate = abp_json_get(root, "predicate");
    const abp_json *instance = abp_json_get(root, "instance");
    if (!source || !predicate || !instance)
        return 0;
    abp_schema schema;
    bool is_schema = abp_schema_parse(pass, source, &schema);
    bool fits = is_schema && abp_instance_check(pass, &schema, instance);
    if (!fits)
        fuzz_require_denial(pass->arena, &pass->denial, (abp_text){.text = text});
    if (is_schema)
        require_schema_laws(pass, &schema, instance, fits);
    require_negation(pass, predicate, instance);
    return 0;
}
