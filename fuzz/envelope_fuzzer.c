/* An envelope verifies as other artifacts do, and comes back whole from either carrier. */
#include "abp/federation.h"
#include "artifact/envelope.h"
#include "support/artifact.h"
#include "json/canonical.h"
#include "json/edit.h"

static bool decodes(abp_arena *arena, const abp_json *root)
{
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, arena);
    return abp_envelope_decode(&pass, abp_json_canonical(arena, root), &abp_protocol_limits,
                               &document);
}

static const abp_json *reseal(fuzz_dice *dice, const abp_json *root)
{
    abp_arena *arena = dice->arena;
    if (!decodes(arena, root) || !abp_envelope_signature(root) || fuzz_one_in(dice, 2))
        return root;
    abp_digest digest = abp_terminal_commitment(root);
    if (!fuzz_one_in(dice, 8))
        root = abp_json_set_at(arena, root, abp_span_of("/evidence_receipt/terminal_commitment"),
                               abp_json_quote(arena, abp_digest_span(&digest)));
    digest = abp_envelope_digest(root);
    return abp_json_replace(arena, root, abp_envelope_signature(root),
                            fuzz_sign(arena, "federation-envelope", &digest));
}

FUZZ_MUTATOR(.rule = ABP_RULE_ENVELOPE, .reseal = reseal)

static void require_carried(abp_pass *pass, abp_transport transport, abp_span text)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *packed = fuzz_result(pass);
    abp_result *unpacked = fuzz_result(pass);
    REQUIRE(abp_envelope_from_task(verifier, transport, text.data, text.size, unpacked) <=
            ABP_INVALID);
    if (abp_envelope_to_task(verifier, transport, text.data, text.size, packed) != ABP_OK)
        return;
    const char *task = abp_result_task(packed);
    abp_status status = abp_envelope_from_task(verifier, transport, task, strlen(task), unpacked);
    REQUIRE(status == ABP_OK && abp_span_is(text, abp_result_envelope(unpacked)));
}

/* A receipt passes only where the envelope does with the same key. */
static void require_receipt(abp_pass *pass, abp_span text)
{
    static const char context[] =
        "{\"issuer\":\"worker.example\",\"audience\":\"desk.example\","
        "\"created_after\":\"2026-11-01T00:00:00Z\",\"prior_receipts\":[]}";
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    REQUIRE(abp_verifier_add_key(verifier, fuzz_key()->id.data, fuzz_key()->bytes) == ABP_OK);
    abp_status status =
        abp_verify_receipt(verifier, text.data, text.size, context, strlen(context), result);
    REQUIRE(status == ABP_OK || (status == ABP_INVALID && abp_result_code(result)));
    REQUIRE(status != ABP_OK ||
            abp_verify(verifier, ABP_ENVELOPE, text.data, text.size, result) == ABP_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span text = {(const char *)data, size};
    fuzz_verify(pass, ABP_ENVELOPE, text);
    require_carried(pass, ABP_A2A, text);
    require_carried(pass, ABP_MCP, text);
    require_receipt(pass, text);
    return 0;
}
