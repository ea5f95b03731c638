#include "support/publish.h"

#include "base/base64url.h"

static const unsigned char private_keys[FUZZ_KEY_COUNT][ABP_PRIVATE_KEY_SIZE] = {{1}, {2}, {3}};

const char *fuzz_key_text(size_t key)
{
    static char texts[FUZZ_KEY_COUNT][ABP_BASE64URL_SIZE(ABP_KEY_SIZE) + 1];
    unsigned char bytes[ABP_KEY_SIZE];
    if (!texts[key][0]) {
        REQUIRE(abp_public_key(private_keys[key], bytes) == ABP_OK);
        abp_base64url_encode(bytes, sizeof bytes, texts[key]);
    }
    return texts[key];
}

abp_span fuzz_fill_keys(abp_arena *arena, abp_span text)
{
    for (size_t key = 0; key < FUZZ_KEY_COUNT; key++)
        text = fuzz_fill(arena, text, abp_format(arena, "@%zu", key), fuzz_key_text(key));
    return text;
}

abp_span fuzz_bytes_of(const abp_artifact *artifact)
{
    abp_span bytes;
    bytes.data = abp_artifact_get(artifact, "", &bytes.size);
    return bytes;
}

abp_artifact *fuzz_publish(abp_pass *pass, const abp_json *draft, const abp_json *signers,
                           unsigned *signed_by)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    abp_artifact *release = NULL;
    const char *ids[FUZZ_KEY_COUNT];
    *signed_by = 0;
    abp_verifier_set_engine(verifier, ABP_ENGINE_SODIUM);
    if (abp_json_is(draft, ABP_JSON_OBJECT))
        abp_seal(verifier, ABP_BLUEPRINT, draft->data, draft->length, result, &release);
    for (size_t key = 0; release && key < FUZZ_KEY_COUNT; key++) {
        abp_span id = abp_json_text(abp_json_item(signers, key));
        abp_span bytes = fuzz_bytes_of(release);
        abp_artifact *next;
        ids[key] = id.data ? abp_arena_copy(pass->arena, id).data : "";
        if (abp_sign(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, ids[key], private_keys[key],
                     FUZZ_NOW, result, &next) != ABP_OK)
            continue;
        release = next;
        for (size_t earlier = 0; earlier < key; earlier++)
            *signed_by &= ~((unsigned)(strcmp(ids[earlier], ids[key]) == 0) << earlier);
        *signed_by |= 1U << key;
    }
    return release;
}
