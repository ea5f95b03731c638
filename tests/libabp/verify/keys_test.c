#include "base/base64url.h"
#include "common.h"

#include <sodium.h>
#include <stdlib.h>

TestSuite(keys, .init = api_start, .fini = api_stop);

#define BEGIN "-----BEGIN PUBLIC KEY-----"
#define END "-----END PUBLIC KEY-----"

static abp_status load(const char *text, const char *default_id)
{
    abp_span file = test_quoted(text);
    return abp_verifier_load_keys(api_verifier, file.data, file.size, default_id);
}

/* The verdict on the signed example, in a new verifier that was given this file. */
static const char *verdict_with(const char *text)
{
    api_start();
    return load(text, "publisher") == ABP_OK ? api_verify(api_example(""))
                                             : abp_verifier_error(api_verifier);
}

static const char *jwk(const char *more)
{
    return test_format("{%s%s}", api_example_key(), more);
}

/* RFC 8410 §4: a 12-byte prefix, with "Vw" for Ed25519 or "Vu" for X25519, and the key. */
static const char *pem_body(const char *curve)
{
    char *x = (char *)test_text(abp_json_text(abp_json_get(test_json(jwk("")), "x")));
    for (char *at = x; (at = strpbrk(at, "-_")) != NULL;)
        *at = *at == '-' ? '+' : '/';
    return test_format("MCowBQYDK2%sAyEA%s=", curve, x);
}

static abp_span example_key_after(abp_span start)
{
    abp_buffer bytes = {.arena = test_arena()};
    abp_buffer_add_span(&bytes, start);
    cr_assert(abp_base64url_decode_exactly(abp_json_text(abp_json_get(test_json(jwk("")), "x")),
                                           abp_buffer_extend(&bytes, ABP_KEY_SIZE), ABP_KEY_SIZE));
    return abp_buffer_span(&bytes);
}

/* RFC 8709 §4. */
static const char *ssh_line(void)
{
    abp_span blob = example_key_after((abp_span)ABP_SPAN_INIT("\0\0\0\x0bssh-ed25519\0\0\0\x20"));
    char text[80];
    sodium_bin2base64(text, sizeof text, (const unsigned char *)blob.data, blob.size,
                      sodium_base64_VARIANT_ORIGINAL);
    return test_format("ssh-ed25519 %s ops", text);
}

static const char *in_hex(void)
{
    char text[2 * ABP_KEY_SIZE + 1];
    sodium_bin2hex(text, sizeof text,
                   (const unsigned char *)example_key_after(abp_span_of("")).data, ABP_KEY_SIZE);
    return test_format("%s\n", text);
}

Test(keys, are_read_however_an_editor_saved_them)
{
    const char *body = pem_body("Vw");
    const char *const files[] = {
        jwk(""),
        test_format("\xEF\xBB\xBF\r\n\t%s\r\n", jwk(",'use':'sig','key_ops':['sign','verify']")),
        test_format("{'keys':[{'kty':'RSA'},1,%s,%s]}", jwk(",'kid':'other'"), jwk("")),
        jwk(",'note':'" BEGIN "'"),
        test_format(BEGIN "\n%s\n" END, body),
        test_format("\xEF\xBB\xBF" BEGIN "\r\n%s\r\n" END "\r\n", body),
        test_format("our key:\n\n  " BEGIN "\n\t%s \n\n  " END "\n\n", body),
        test_format("\r\n" BEGIN "\r\n\r\n%s\r\n\r\n" END "\r\n", body),
        test_format(BEGIN "\r%s\r" END "\r", body),
        test_format("{ops} " BEGIN "\\n%s\\n" END, body),
        jwk(",'d':null,'use':null,'key_ops':null,'kid':null,'alg':'Ed25519'"),
        test_format("# ours\r\nssh-rsa AAAA\r\n%s\r\n", ssh_line()),
        body,
        in_hex(),
    };
    for (size_t i = 0; i < ABP_COUNT(files); i++)
        test_same(verdict_with(files[i]), "valid+", files[i]);
}

Test(keys, that_cannot_serve_are_refused_with_the_cause_and_change_nothing)
{
    const char *pem = test_format(BEGIN "\n%s\n" END "\n", pem_body("Vw"));
    const test_row rows[] = {
        {"", "empty"},
        {"\xFF\xFE{", "is UTF-16"},
        {"{\n  'kty' 1}", "line 2, column 9"},
        {"[]", "no Ed25519 public key"},
        {"{'keys':[]}", "no Ed25519 public key"},
        {"{'kty':'OKP','crv':'X25519'}", "no Ed25519 public key"},
        {jwk(",'use':'enc'"), "\"use\" is \"enc\""},
        {jwk(",'use':1"), "\"use\" is not"},
        {jwk(",'alg':'ES256'"), "\"alg\""},
        {jwk(",'key_ops':['sign']"), "key_ops"},
        {jwk(",'key_ops':{'a':'verify'}"), "key_ops"},
        {jwk(",'kid':1"), "expected a string"},
        {jwk(",'kid':''"), "no id"},
        {jwk(",'x':''"), "already has a member"},
        {"{'kty':'OKP','crv':'Ed25519'}", "32 bytes"},
        {"{'kty':'OKP','crv':'Ed25519','x':'AAAA'}", "32 bytes"},
        {test_format("{'keys':[%s,%s]}", jwk(""), jwk(",'d':''")), "private key"},
        {"-----BEGIN ENCRYPTED PRIVATE KEY-----\n", "private key"},
        {test_format(BEGIN "\n%s\n" END "\n", pem_body("Vu")), "not Ed25519"},
        {test_format(BEGIN "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,%032d\n\n%064d\n" END
                           "\n",
                     0, 0),
         "damaged"},
        {BEGIN "\n", "damaged"},
        {"-----BEGIN CERTIFICATE-----\n", "openssl x509"},
        {"MAMCAQA=", "no unencrypted Ed25519 key"},
        {"AAAA", "neither 32 bytes"},
        {"ssh-rsa AAAA a", "not Ed25519"},
        {"ssh-ed25519 AAAA", "damaged"},
        {test_format("cert-authority %s", ssh_line()), "anything before"},
        {test_repeat(pem, 2), "one key"},
        {test_format("%5000001s", ""), "larger"},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++) {
        const char *error = api_setting(load(rows[i].input, "publisher"));
        cr_expect(strstr(error, rows[i].outcome), "%.200s: %s", rows[i].input, error);
    }
    cr_expect(strstr(api_setting(load(pem, NULL)), "no id"));
    cr_expect_str_eq(api_verify(api_example("")), "valid-");
}

static const char *after_edits(const char *edits)
{
    return api_verify(api_example(edits));
}

Test(keys, once_given_must_verify_every_signature_by_either_engine)
{
    cr_assert_eq(load(jwk(""), "publisher"), ABP_OK);
    for (abp_engine engine = ABP_ENGINE_OPENSSL; engine <= ABP_ENGINE_SODIUM; engine++) {
        cr_assert_eq(abp_verifier_set_engine(api_verifier, engine), ABP_OK);
        const test_row rows[] = {
            {"", "valid+"},
            {"/signatures", "unmet"},
            {"/signatures=[]", "unmet"},
            {"/release_number=2", "signatures digest_mismatch ['signatures',0]"},
            {"/signatures/0/protected/alg='EdDSA'",
             "signatures signature_not_verified ['signatures',0]"},
            {test_format("/signatures/-=%s", api_stranger_entry()),
             "signatures signature_key_unsupported ['signatures',1]"},
        };
        test_rows(after_edits, rows, ABP_COUNT(rows));
    }
    cr_expect_eq(abp_result_signer_count(api_result), 0);
}

Test(keys, excuse_only_a_missing_signature_when_unsigned_is_allowed)
{
    unsigned char key[ABP_KEY_SIZE] = {0};
    cr_assert_eq(abp_verifier_add_key(api_verifier, "publisher", key), ABP_OK);
    cr_assert_eq(abp_verifier_allow_unsigned(api_verifier, true), ABP_OK);
    const test_row rows[] = {
        {"/signatures", "valid"},
        {"", "signatures signature_algorithm_unsupported ['signatures',0]"},
    };
    test_rows(after_edits, rows, ABP_COUNT(rows));
    cr_assert(abp_base64url_decode_exactly(abp_json_text(abp_json_get(test_json(jwk("")), "x")),
                                           key, sizeof key));
    cr_assert_eq(abp_verifier_add_key(api_verifier, "publisher", key), ABP_OK);
    cr_assert_str_eq(after_edits(""), "valid+");
    cr_expect_arr_eq(abp_result_signer_key(api_result, 0), key, sizeof key);
}

Test(keys, that_are_passed_over_are_named_when_a_signature_needs_them)
{
    const char *set = test_format("{'keys':[%s,%s]}", jwk(",'kid':'other'"), jwk(",'use':'enc'"));
    cr_assert_eq(load(set, "publisher"), ABP_OK);
    test_same(after_edits(""), "signatures signature_key_unsupported ['signatures',0]", "denial");
    cr_expect(strstr(abp_result_message(api_result), "\"use\" is \"enc\""));
}

static void *count_and_allocate(void *blocks, size_t size)
{
    ++*(size_t *)blocks;
    return malloc(size);
}

static void count_and_release(void *blocks, void *memory)
{
    --*(size_t *)blocks;
    free(memory);
}

Test(keys, and_other_settings_that_are_refused_keep_no_memory)
{
    size_t blocks = 0;
    abp_verifier *verifier =
        abp_verifier_new(&(abp_allocator){count_and_allocate, count_and_release, &blocks});
    abp_span text = test_quoted(test_format("{'keys':[%s,%s]}", jwk(""), jwk(",'d':''")));
    cr_expect_eq(abp_verifier_load_keys(verifier, text.data, text.size, "a"), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_verifier_load_trust(verifier, text.data, text.size), ABP_BAD_ARGUMENT);
    cr_expect_eq(abp_verifier_load_support(verifier, text.data, text.size), ABP_BAD_ARGUMENT);
    cr_expect_eq(blocks, 2, "only the handle itself, and the last finding");
    abp_verifier_free(verifier);
}

Test(keys, do_not_vouch_for_a_source)
{
    cr_assert_str_eq(after_edits("/signatures;/extensions/optional={'local.abp/source':{}}"),
                     "valid");
    cr_expect_str_eq(abp_result_not_verified(api_result, 12), "source");
}
