#include "common.h"

#include "abp/author.h"
#include "keys/jwk.h"

abp_verifier *api_verifier;
abp_result *api_result;
static abp_artifact *opened[16];
static size_t open_count;

void api_stop(void)
{
    while (open_count)
        abp_artifact_free(opened[--open_count]);
    abp_verifier_free(api_verifier);
    abp_result_free(api_result);
}

void api_start(void)
{
    api_stop();
    api_verifier = abp_verifier_new(NULL);
    api_result = abp_result_new(NULL);
}

static const char *member_of(const char *path, const char *name)
{
    return test_text(abp_json_text(abp_json_get(test_json(test_file(path).data), name)));
}

const char *api_example_digest(void)
{
    return member_of("examples/blueprint.json", "content_digest");
}

const char *api_example_key(void)
{
    return test_format("'kty':'OKP','crv':'Ed25519','x':'%s'",
                       member_of("examples/publisher.jwk", "x"));
}

abp_span api_example(const char *edits)
{
    const abp_json *root = test_json(test_file("examples/blueprint.json").data);
    return test_sealed(&abp_blueprint, test_edits(root, edits));
}

const char *api_verify(abp_span bytes)
{
    abp_status status = abp_verify(api_verifier, ABP_BLUEPRINT, bytes.data, bytes.size, api_result);
    cr_expect_eq(abp_result_message(api_result) == NULL, status == ABP_OK);
    cr_expect_eq(abp_result_card(api_result) != NULL, status == ABP_OK);
    if (status == ABP_INVALID)
        return test_format("%s %s %s", abp_result_stage(api_result), abp_result_code(api_result),
                           abp_result_subject(api_result));
    const char *text = abp_status_text(status);
    for (size_t i = 0; status == ABP_OK && i < abp_result_signer_count(api_result); i++)
        text = test_format("%s%c", text, abp_result_signer_key(api_result, i) ? '+' : '-');
    return text;
}

const char *api_setting(abp_status status)
{
    const char *error = test_format("%s", abp_verifier_error(api_verifier));
    cr_expect_eq(status, *error ? ABP_BAD_ARGUMENT : ABP_OK, "%s", error);
    return *error ? error : "ok";
}

const char *api_stranger_entry(void)
{
    const abp_json *entries = abp_json_get(test_json(test_text(api_example(""))), "signatures");
    return test_text(
        test_bytes(test_edits(abp_json_first(entries),
                              "/protected/kid='stranger';/signed_attributes/key_id='stranger'")));
}

const char *api_findings(void)
{
    abp_buffer out = {.arena = test_arena()};
    const abp_finding *f;
    for (size_t i = 0; (f = abp_result_finding(api_result, i)) != NULL; i++) {
        abp_buffer_printf(&out, "%s%s", i ? "; " : "", f->rule ? f->rule : "note");
        if (f->input)
            abp_buffer_printf(&out, " in %s", f->input);
        if (f->pointer)
            abp_buffer_printf(&out, " at '%s'", f->pointer);
        if (f->place.line)
            abp_buffer_printf(&out, " %zu:%zu", f->place.line, f->place.column);
        if (f->remedy)
            abp_buffer_printf(&out, " to %s", f->remedy);
    }
    return abp_buffer_text(&out);
}

abp_artifact *api_open(abp_span bytes)
{
    cr_assert_lt(open_count, ABP_COUNT(opened));
    cr_assert_eq(abp_artifact_open(api_verifier, ABP_BLUEPRINT, BYTES(bytes), api_result,
                                   &opened[open_count]),
                 ABP_OK);
    return opened[open_count++];
}

void api_demand_publisher(abp_verifier *verifier)
{
    abp_span key = test_file("examples/publisher.jwk");
    cr_assert_eq(abp_verifier_load_keys(verifier, BYTES(key), NULL), ABP_OK);
}

const char *api_x(char key)
{
    const unsigned char private_key[ABP_PRIVATE_KEY_SIZE] = {(unsigned char)key};
    unsigned char public_key[ABP_KEY_SIZE];
    cr_assert_eq(abp_public_key(private_key, public_key), ABP_OK);
    return abp_key_text(test_arena(), public_key).data;
}

const char *api_jwk(char key, const char *id, const char *more)
{
    return test_format("{'kty':'OKP','crv':'Ed25519','kid':'%s','x':'%s'%s}", id, api_x(key), more);
}

abp_span api_release(const char *edits, const char *signers)
{
    abp_span bytes = test_sealed(&abp_blueprint, test_edits(test_draft(), edits));
    abp_allocator in_arena = abp_arena_allocator(test_arena());
    for (abp_span rest = abp_span_of(signers); rest.size;) {
        abp_span signer = abp_span_split(&rest, ',');
        const unsigned char key[ABP_PRIVATE_KEY_SIZE] = {
            (unsigned char)signer.data[signer.size - 1]};
        abp_artifact *made;
        cr_assert_eq(abp_sign(abp_verifier_new(&in_arena), ABP_BLUEPRINT, BYTES(bytes),
                              test_text(abp_span_split(&signer, '=')), key, "2020-01-01T00:00:00Z",
                              abp_result_new(&in_arena), &made),
                     ABP_OK);
        bytes.data = abp_artifact_get(made, "", &bytes.size);
    }
    return bytes;
}

const char *api_load(abp_status (*load)(abp_verifier *, const void *, size_t), const char *text)
{
    abp_span file = test_quoted(text);
    return api_setting(load(api_verifier, BYTES(file)));
}

const char *api_rules(abp_span bytes)
{
    abp_status status = abp_verify(api_verifier, ABP_BLUEPRINT, BYTES(bytes), api_result);
    const char *first = status == ABP_OK ? "valid" : abp_result_finding(api_result, 0)->rule;
    cr_expect_eq(abp_explain(api_verifier, ABP_BLUEPRINT, BYTES(bytes), api_result), status);
    if (status != ABP_UNMET)
        return first;
    const char *rules = abp_result_finding(api_result, 0)->rule;
    cr_expect_str_eq(rules, first);
    for (size_t i = 1; abp_result_finding(api_result, i); i++)
        rules = test_format("%s %s", rules, abp_result_finding(api_result, i)->rule);
    return rules;
}
