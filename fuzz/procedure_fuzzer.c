/*
 * A procedure: {"deployment": D, "child": D, "inputs": I}. It is denied with a code, or else the
 * host accepts its profile and has observed every instance, and the evidence is JSON. An import
 * reaches this only where the host holds the extension's schema, so it is called on its own.
 *
 * An input names what it cannot compute: sha-256:child, sha-256:child-profile, sha-256:profile,
 * sha-256:manifest, and each document by the name that it has in the inputs.
 */
#include "author/seal.h"
#include "reconcile/evidence.h"
#include "support/artifact.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/write.h"

#define BODY "/extensions/critical/io.github.baselabs~1procedure"

enum { MOST_DOCUMENTS = 8 };

static const abp_json *observe(fuzz_dice *dice, const abp_json *root)
{
    if (fuzz_one_in(dice, 4))
        return root;
    root = fuzz_put(dice, root, "/inputs/inventory/builds",
                    fuzz_at(root, "/deployment/build_identities"));
    return fuzz_put(dice, root, "/inputs/inventory/instances",
                    fuzz_at(root, "/deployment" BODY "/instances"));
}

FUZZ_MUTATOR(.rule = FUZZ_ANY, .reseal = observe,
             .parts = {{"deployment", ABP_RULE_DEPLOYMENT},
                       {"child", ABP_RULE_DEPLOYMENT},
                       {"inputs", ABP_RULE_PROCEDURE_INPUTS}})

static const abp_json *filled(abp_pass *pass, const abp_json *root, const char *token,
                              abp_digest digest)
{
    return fuzz_parse(pass, fuzz_fill(pass->arena, abp_json_source(root, root),
                                      abp_format(pass->arena, "\"%s\"", token),
                                      abp_format(pass->arena, "\"%s\"", digest.text)));
}

static const abp_json *with_hash(abp_pass *pass, const abp_json *root, const char *token,
                                 const abp_json *value)
{
    return root && value
               ? filled(pass, root, token,
                        abp_digest_of(ABP_NO_DOMAIN, abp_json_canonical(pass->arena, value)))
               : root;
}

static const abp_json *with_sealed(abp_pass *pass, const abp_json *root, const char *token,
                                   const char *member, abp_span *bytes)
{
    const abp_json *draft = abp_json_get(root, member);
    const abp_json *sealed = draft ? abp_with_digest(pass->arena, &abp_deployment, draft) : NULL;
    if (!sealed)
        return root;
    *bytes = abp_json_canonical(pass->arena, sealed);
    return filled(pass, root, token, abp_content_digest(&abp_deployment, sealed));
}

static const abp_json *with_documents(abp_pass *pass, const abp_json *root)
{
    const abp_json *documents = fuzz_at(root, "/inputs/documents");
    ABP_JSON_EACH (document, abp_json_count(documents) <= MOST_DOCUMENTS ? documents : NULL)
        if (abp_span_starts_with(abp_json_name(document), "sha-256:"))
            root = with_hash(pass, root, abp_safe(pass->arena, abp_json_name(document)), document);
    return root;
}

static bool has_equal(abp_arena *arena, const abp_json *array, const abp_json *value)
{
    ABP_JSON_EACH (item, array)
        if (abp_json_equal(arena, item, value))
            return true;
    return false;
}

static void require_observed(abp_pass *pass, const abp_json *body, const abp_procedure *procedure)
{
    abp_arena *arena = pass->arena;
    abp_digest profile =
        abp_digest_of(ABP_NO_DOMAIN, abp_json_canonical(arena, fuzz_at(body, "/profile")));
    REQUIRE(has_equal(arena, fuzz_at(procedure->inputs, "/accepted_profiles"),
                      fuzz_parse(pass, abp_json_quote(arena, abp_digest_span(&profile)))));
    ABP_JSON_EACH (instance, fuzz_at(body, "/instances"))
        REQUIRE(has_equal(arena, fuzz_at(procedure->inputs, "/inventory/instances"), instance));
    abp_buffer evidence = {.arena = arena};
    abp_put_procedure_evidence(&evidence, procedure);
    REQUIRE(abp_put_finish(&evidence));
    abp_retired_member(procedure);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span child = ABP_NO_SPAN;
    abp_span deployment = ABP_NO_SPAN;
    const abp_json *root = fuzz_parse(pass, (abp_span){(const char *)data, size});
    root = root && root->canonical ? with_documents(pass, root) : NULL;
    root = with_hash(pass, root, "sha-256:child-profile", fuzz_at(root, "/child" BODY "/profile"));
    root = with_sealed(pass, root, "sha-256:child", "child", &child);
    root = with_hash(pass, root, "sha-256:profile", fuzz_at(root, "/deployment" BODY "/profile"));
    root = with_sealed(pass, root, "sha-256:manifest", "deployment", &deployment);
    const abp_json *inputs = abp_json_get(root, "inputs");
    if (child.data && abp_json_is(fuzz_at(inputs, "/children"), ABP_JSON_ARRAY))
        inputs = abp_json_get(abp_json_append(pass->arena, root, fuzz_at(inputs, "/children"),
                                              abp_json_quote(pass->arena, child)),
                              "inputs");
    abp_sealed sealed;
    abp_procedure procedure;
    if (!inputs || !deployment.data ||
        !abp_sealed_decode(pass, &abp_deployment, deployment, &abp_protocol_limits, &sealed))
        return 0;
    if (abp_procedure_verify(pass, &sealed, inputs, &procedure))
        require_observed(pass, fuzz_at(sealed.document.root, BODY), &procedure);
    else
        REQUIRE(pass->denial.code != ABP_NO_CODE && pass->denial.reason[0]);
    return 0;
}
