/*
 * An import: {"blueprint": B, "deployment": D, "host": H}. It is denied with a code, or else the
 * deployment binds this blueprint and no counted bound is wider than any of the three allows.
 */
#include "abp/reconcile.h"
#include "abp/report.h"
#include "support/artifact.h"

static const abp_json *reseal(fuzz_dice *dice, const abp_json *root)
{
    if (!fuzz_at(root, "/blueprint") || !fuzz_at(root, "/deployment"))
        return root;
    root = fuzz_put(dice, root, "/blueprint",
                    fuzz_reseal(dice, &abp_blueprint, fuzz_at(root, "/blueprint")));
    root = fuzz_put(dice, root, "/deployment/blueprint_release/content_digest",
                    fuzz_at(root, "/blueprint/content_digest"));
    return fuzz_put(dice, root, "/deployment",
                    fuzz_reseal(dice, &abp_deployment, fuzz_at(root, "/deployment")));
}

FUZZ_MUTATOR(.rule = FUZZ_ANY, .reseal = reseal,
             .parts = {{"blueprint", ABP_RULE_BLUEPRINT},
                       {"deployment", ABP_RULE_DEPLOYMENT},
                       {"host", ABP_RULE_HOST_FILE}})

static void require_narrowed(abp_pass *pass, const abp_json *root, const abp_result *result)
{
    static const char *const sources[] = {"/blueprint/ceilings", "/deployment/host_bounds",
                                          "/host/host_bounds"};
    abp_span text;
    text.data = abp_result_evidence(result, "/effective_bounds", &text.size);
    const abp_json *effective = fuzz_parse(pass, text);
    for (const char *const *name = abp_rules[ABP_RULE_COUNTED_CEILING].words; *name; name++) {
        int64_t bound = abp_json_integer(abp_json_get(effective, *name));
        for (size_t i = 0; i < ABP_COUNT(sources); i++)
            REQUIRE(bound > 0 &&
                    bound <= abp_json_integer(abp_json_get(fuzz_at(root, sources[i]), *name)));
    }
    REQUIRE(abp_json_text_is(fuzz_at(root, "/deployment/blueprint_release/content_digest"),
                             abp_result_digest(result)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const parts[] = {"blueprint", "deployment", "host"};
    abp_pass *pass = fuzz_begin();
    const abp_json *root = fuzz_parse(pass, (abp_span){(const char *)data, size});
    abp_span texts[ABP_COUNT(parts)];
    for (size_t i = 0; i < ABP_COUNT(parts); i++) {
        const abp_json *part = abp_json_get(root, parts[i]);
        if (!part)
            return 0;
        texts[i] = (abp_span){(const char *)data + part->offset, part->length};
    }
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    abp_verifier_add_key(verifier, fuzz_key()->id.data, fuzz_key()->bytes);
    abp_verifier_allow_unsigned(verifier, true);
    abp_verifier_set_engine(verifier, ABP_ENGINE_SODIUM);
    abp_status status = abp_reconcile(verifier, texts[0].data, texts[0].size, texts[1].data,
                                      texts[1].size, texts[2].data, texts[2].size, result);
    if (status == ABP_OK)
        require_narrowed(pass, root, result);
    else
        REQUIRE(abp_result_message(result)[0] && abp_result_input(result) &&
                (status == ABP_BAD_ARGUMENT || status == ABP_UNMET ||
                 (status == ABP_INVALID && abp_result_code(result))));
    fuzz_require_findings(result);
    REQUIRE(abp_result_report(result, ABP_AS_TEXT, "input", 0));
    return 0;
}
