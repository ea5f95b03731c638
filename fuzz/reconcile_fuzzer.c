/*
 * An import: {"blueprint": B, "deployment": D, "host": H}. It is denied with a code, or else the
 * deployment binds this blueprint and no counted bound is wider than any of the three allows.
 */
#include "abp/reconcile.h"
#include "reconcile/procedure.h"
#include "support/artifact.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/path.h"

#define BODY "/deployment/extensions/critical/io.github.baselabs~1procedure"
#define INVENTORY "/host/procedure/inventory"

static const abp_json *at(const abp_json *root, const char *pointer)
{
    return abp_json_at_pointer(root, abp_span_of(pointer));
}

/* Usually sets what is at `pointer`, if its parent is there. */
static const abp_json *put(fuzz_dice *dice, const abp_json *root, const char *pointer,
                           const abp_json *value)
{
    const abp_json *edited = value && !fuzz_one_in(dice, 24)
                                 ? abp_json_set_at(dice->arena, root, abp_span_of(pointer),
                                                   abp_json_canonical(dice->arena, value))
                                 : NULL;
    return edited ? edited : root;
}

static const abp_json *accept_profile(fuzz_dice *dice, const abp_json *root)
{
    const abp_json *profile = at(root, BODY "/profile");
    if (!profile)
        return root;
    abp_pass pass;
    abp_pass_init(&pass, dice->arena);
    abp_digest digest = abp_digest_of(ABP_NO_DOMAIN, abp_json_canonical(dice->arena, profile));
    return put(dice, root, "/host/procedure/accepted_profiles/0",
               fuzz_parse(&pass, abp_json_quote(dice->arena, abp_digest_span(&digest))));
}

static const abp_json *reseal(fuzz_dice *dice, const abp_json *root)
{
    if (!at(root, "/blueprint") || !at(root, "/deployment"))
        return root;
    root = put(dice, root, "/blueprint", fuzz_reseal(dice, &abp_blueprint, at(root, "/blueprint")));
    root = put(dice, root, "/deployment/blueprint_release/content_digest",
               at(root, "/blueprint/content_digest"));
    root =
        put(dice, root, "/deployment", fuzz_reseal(dice, &abp_deployment, at(root, "/deployment")));
    root = put(dice, root, INVENTORY "/manifest_digest", at(root, "/deployment/deployment_digest"));
    root = put(dice, root, INVENTORY "/builds", at(root, "/deployment/build_identities"));
    root = put(dice, root, INVENTORY "/instances", at(root, BODY "/instances"));
    return accept_profile(dice, root);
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
                    bound <= abp_json_integer(abp_json_get(at(root, sources[i]), *name)));
    }
    REQUIRE(abp_json_text_is(at(root, "/deployment/blueprint_release/content_digest"),
                             abp_result_digest(result)));
}

/* On its own too, since an import reaches it only where the host holds the extension's schema. */
static void try_procedure(abp_pass *pass, abp_span deployment, const abp_json *inputs)
{
    abp_sealed sealed;
    abp_procedure procedure;
    if (inputs &&
        abp_sealed_decode(pass, &abp_deployment, deployment, &abp_protocol_limits, &sealed) &&
        !abp_procedure_verify(pass, &sealed, inputs, &procedure))
        REQUIRE(pass->denial.code != ABP_NO_CODE && pass->denial.reason[0]);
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
    try_procedure(pass, texts[1], at(root, "/host/procedure"));
    return 0;
}
