/* The base is the entry of examples/blueprint.json, which examples/publisher.jwk verifies. */
#include "keys/file.h"
#include "support/sample.h"
#include "support/table.h"

#define MALFORMED "signature_malformed"
#define UNSUPPORTED "signature_algorithm_unsupported"
#define HEADER " ['protected']"
#define ATTRIBUTES " ['signed_attributes']"

static const abp_json *example(void)
{
    return test_json(test_file("examples/blueprint.json").data);
}

static const abp_json *entry(const char *edits)
{
    return test_edits(abp_json_first(abp_json_get(example(), "signatures")), edits);
}

static const char *shape(const char *edits)
{
    return test_outcome(abp_signature_check_for(test_pass(), entry(edits), "blueprint"));
}

Test(signature, has_its_shape_checked_in_the_protocols_order)
{
    const char *body = test_repeat("A", 85);
    test_same(test_outcome(abp_signature_check(test_pass(), test_json("[]"))), MALFORMED, "[]");
    const test_row rows[] = {
        {"", "ok"},
        {"/protected/alg='EdDSA'", "ok"},
        {"/signature;/protected/alg='none'", MALFORMED},
        {"/key=1", MALFORMED},
        {"/protected='e30'", MALFORMED HEADER},
        {"/protected/jwk={};/protected/alg='none'", MALFORMED HEADER},
        {"/protected/kid;/protected/alg='none'", MALFORMED HEADER},
        {"/protected/alg='eddsa';/protected/b64=1", UNSUPPORTED HEADER},
        {"/protected/alg=1", MALFORMED HEADER},
        {"/protected/b64=true;/signed_attributes=1", MALFORMED HEADER},
        {"/protected/crit=[]", MALFORMED HEADER},
        {"/protected/crit/-='b64'", MALFORMED HEADER},
        {"/protected/crit=['exp']", MALFORMED HEADER},
        {"/protected/kid='';/signed_attributes/key_id=''", MALFORMED HEADER},
        {"/signed_attributes/purpose;/signed_attributes/algorithm=''", MALFORMED ATTRIBUTES},
        {"/signed_attributes/algorithm='EdDSA';/signed_attributes/purpose=1",
         UNSUPPORTED ATTRIBUTES},
        {"/signed_attributes/content_digest='md5:a'", MALFORMED ATTRIBUTES},
        {"/signed_attributes/created_at='2026-11-31T00:00:00Z'", MALFORMED ATTRIBUTES},
        {"/signed_attributes/purpose='other'", MALFORMED ATTRIBUTES},
        {"/protected/kid='other';/signature=1", MALFORMED},
        {"/signature=1;/signed_attributes/purpose='deployment'", MALFORMED " ['signature']"},
        {test_format("/signature='%sA'", body), "ok"},
        {test_format("/signature='%sB'", body), MALFORMED " ['signature']"},
        {test_format("/signature='%sA=='", body), MALFORMED " ['signature']"},
        {"/signed_attributes/purpose='deployment'", "invalid_constraint"},
    };
    test_rows(shape, rows, ABP_COUNT(rows));
}

static const char *in_blueprint(const char *edits)
{
    abp_sealed sealed;
    return test_outcome(abp_sealed_decode(test_pass(), &abp_blueprint,
                                          test_bytes(test_edits(example(), edits)),
                                          &abp_protocol_limits, &sealed));
}

Test(signature, is_shaped_and_scanned_but_not_verified_by_decoding)
{
    const test_row rows[] = {
        {"/signatures/0/signed_attributes/created_at='2000-01-01T00:00:00Z'", "ok"},
        {"/signatures/0/protected/alg='none'", UNSUPPORTED " ['signatures',0,'protected']"},
        {"/signatures/-=1", MALFORMED " ['signatures',1]"},
        {"/signatures/0/protected/kid='//x';/signatures/0/signed_attributes/key_id='//x'",
         "forbidden_portable_value"},
    };
    test_rows(in_blueprint, rows, ABP_COUNT(rows));
}

/* RFC 7797 §3, with the header encoded by another base64url. */
Test(signature, covers_the_encoded_header_a_dot_and_the_attributes)
{
    const abp_json *parts = test_json("{'signed_attributes':{'b':1,'a':2},'protected':{ }}");
    test_same(test_text(abp_signing_input(test_arena(), parts)), "e30.{'a':2,'b':1}", "input");
}

/* One letter for each key: r is the right one, w a wrong one, u unusable, o of another id. */
static const char *verified_with(const char *letters, const char *edits)
{
    abp_key_ring list = abp_key_ring_new(test_arena());
    cr_assert(abp_keys_read(test_pass(), test_file("examples/publisher.jwk"), ABP_NO_SPAN, &list));
    abp_key right = *abp_keys_in(&list, ABP_ENGINE_OPENSSL).items;
    list.keys.size = 0;
    for (; *letters; letters++) {
        abp_key key = right;
        key.id.size -= *letters == 'o';
        key.bytes[ABP_KEY_SIZE - 1] ^= *letters == 'w' ? 0x80 : 0; /* the negated point */
        if (*letters == 'u')
            memset(key.bytes, 0, sizeof key.bytes);
        abp_buffer_add(&list.keys, &key, sizeof key);
    }
    abp_keys keys = abp_keys_in(&list, ABP_ENGINE_OPENSSL);
    const abp_key *found = abp_signature_verify(test_pass(), entry(edits), &keys);
    cr_expect(!found || memcmp(found->bytes, right.bytes, ABP_KEY_SIZE) == 0);
    return test_outcome(found != NULL);
}

static const char *under_keys(const char *letters)
{
    return verified_with(letters, "");
}

static const char *after_edits(const char *edits)
{
    return verified_with("r", edits);
}

Test(signature, verifies_if_any_usable_key_of_its_id_does)
{
    const test_row rows[] = {
        {"r", "ok"},
        {"ouwr", "ok"},
        {"", "signature_key_unsupported"},
        {"o", "signature_key_unsupported"},
        {"uo", UNSUPPORTED},
        {"wu", "signature_not_verified"},
        {"uw", "signature_not_verified"},
    };
    test_rows(under_keys, rows, ABP_COUNT(rows));
}

Test(signature, fails_after_any_change_to_what_it_covers)
{
    const test_row rows[] = {
        {"/protected/alg='EdDSA'", "signature_not_verified"},
        {"/signed_attributes/purpose='deployment'", "signature_not_verified"},
        {"/signed_attributes/created_at='2026-11-02T09:30:01Z'", "signature_not_verified"},
    };
    test_rows(after_edits, rows, ABP_COUNT(rows));
}
