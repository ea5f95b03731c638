#include "keys/jwk.h"

#include "base/base64url.h"
#include "base/timestamp.h"
#include "json/write.h"

#include <math.h>
#include <strings.h>

#define NO_USABLE_KEY                                                                              \
    "found no Ed25519 public key: a JWK needs \"kty\":\"OKP\" and \"crv\":\"Ed25519\""
#define BECAUSE "the key is passed over, because its "

static bool is_okp(const abp_json *type)
{
    return abp_json_text_is(type, "OKP");
}

static bool is_ed25519(const abp_json *curve)
{
    return abp_json_text_is(curve, "Ed25519");
}

static bool is_not_encryption(const abp_json *use)
{
    return !abp_json_text_is(use, "enc");
}

static bool is_signing(const abp_json *use)
{
    return !use || abp_json_text_is(use, "sig");
}

static bool lists_verify(const abp_json *operations)
{
    bool listed = !operations;
    ABP_JSON_EACH (operation, abp_json_is(operations, ABP_JSON_ARRAY) ? operations : NULL)
        listed |= abp_json_text_is(operation, "verify");
    return listed;
}

static bool spells(abp_span text, const char *name)
{
    return text.size == strlen(name) && strncasecmp(text.data, name, text.size) == 0;
}

static bool is_eddsa(const abp_json *algorithm)
{
    abp_span name = abp_json_text(algorithm);
    return !algorithm || spells(name, "EdDSA") || spells(name, "Ed25519");
}

/* RFC 7517 §4.1 to §4.4: a key that is marked for anything else must not verify. */
static const struct demand {
    const char *member;
    bool (*holds)(const abp_json *value);
    const char *otherwise;
} demands[] = {
    {"kty", is_okp, BECAUSE "\"kty\" is not \"OKP\", so it is no Ed25519 public key"},
    {"crv", is_ed25519, BECAUSE "\"crv\" says that it is no Ed25519 public key"},
    {"use", is_not_encryption, BECAUSE "\"use\" is \"enc\", not \"sig\""},
    {"use", is_signing, BECAUSE "\"use\" is not \"sig\""},
    {"key_ops", lists_verify, BECAUSE "\"key_ops\" does not list \"verify\""},
    {"alg", is_eddsa, BECAUSE "\"alg\" is neither \"EdDSA\" nor \"Ed25519\""},
};

enum { DEMANDS_ON_TYPE = 2 };

bool abp_jwk_is_revoked(const abp_json *jwk)
{
    const abp_json *mark = abp_json_given(jwk, ABP_M_REVOKED);
    return mark && (mark->type != ABP_JSON_BOOLEAN || abp_json_is_true(mark));
}

/* A revoked key is kept whatever it is marked for, since it revokes its bytes under any id. */
static const struct demand *first_unmet(const abp_json *jwk)
{
    size_t count = abp_jwk_is_revoked(jwk) ? DEMANDS_ON_TYPE : ABP_COUNT(demands);
    for (size_t i = 0; i < count; i++)
        if (!demands[i].holds(abp_json_given(jwk, demands[i].member)))
            return &demands[i];
    return NULL;
}

/* A NumericDate (RFC 7519 §2). One in milliseconds would pass for a key that never expires. */
static bool read_time(abp_pass *pass, const abp_json *value, bool *is_given, int64_t *time)
{
    double seconds = ceil(abp_json_number(value));
    *is_given = value != NULL;
    if (value && (value->type != ABP_JSON_NUMBER || seconds < 0 || seconds > ABP_LATEST_TIME))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value,
                           "expected a number of seconds since 1970, as `date +%s` prints it");
    *time = (int64_t)seconds;
    return true;
}

static bool read_times(abp_pass *pass, const abp_json *jwk, abp_key *key)
{
    const abp_json *end = abp_json_given(jwk, "exp");
    return read_time(pass, abp_json_given(jwk, "nbf"), &key->has_start, &key->start) &&
           read_time(pass, end, &key->has_end, &key->end) &&
           (!key->has_start || !end || key->start < key->end ||
            abp_deny_at(pass, ABP_INVALID_CONSTRAINT, end,
                        "exp must be later than nbf, or the key never counts"));
}

bool abp_jwk_is_passed_over(const abp_json *jwk)
{
    return first_unmet(jwk) != NULL;
}

/* A JWK may have any member (RFC 7517 §4), but to pass over one of these would lift a limit. */
static bool check_slips(abp_pass *pass, const abp_json *jwk)
{
    static const struct {
        const char *names[4]; /* in any case; the first is right as it stands */
        const char *cause;
    } slips[] = {
        {{ABP_M_REVOKED, "revoke"}, "a key is revoked by a member called \"revoked\""},
        {{"exp", "expires", "expiry"}, "a key expires by a member called \"exp\""},
        {{"nbf"}, "a key's time starts by a member called \"nbf\""},
        {{"", ABP_M_THRESHOLD}, "a threshold stands beside \"keys\", not within a key"},
    };
    ABP_JSON_EACH (member, jwk)
        for (size_t i = 0; i < ABP_COUNT(slips) && member->type != ABP_JSON_NULL; i++)
            for (const char *const *name = slips[i].names; *name; name++)
                if (spells(abp_json_name(member), *name) &&
                    !abp_span_is(abp_json_name(member), slips[i].names[0]))
                    return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, member, slips[i].cause);
    return true;
}

static bool pass_over(abp_pass *pass, const abp_json *jwk, abp_passed_key passed,
                      abp_key_ring *ring)
{
    bool has_bytes = abp_base64url_decode_exactly(abp_json_text(abp_json_given(jwk, "x")),
                                                  passed.bytes, ABP_KEY_SIZE);
    if (has_bytes && abp_jwk_is_revoked(jwk) &&
        (!abp_json_given(jwk, "kty") || !abp_json_given(jwk, "crv")))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, jwk,
                           "without \"kty\":\"OKP\" and \"crv\":\"Ed25519\" this revokes nothing");
    passed.is_ed25519 = has_bytes && first_unmet(jwk) >= demands + DEMANDS_ON_TYPE;
    abp_buffer_add(&ring->passed_over, &passed, passed.id.size ? sizeof passed : 0);
    return true;
}

static bool read_jwk(abp_pass *pass, const abp_json *jwk, abp_span default_id, abp_key_ring *ring)
{
    const abp_json *x = abp_json_given(jwk, "x");
    const abp_json *kid = abp_json_given(jwk, "kid");
    abp_key key = {.id = kid ? abp_json_text(kid) : default_id,
                   .is_revoked = abp_jwk_is_revoked(jwk)};
    const struct demand *unmet = first_unmet(jwk);
    if (unmet)
        return pass_over(pass, jwk, (abp_passed_key){key.id, .reason = unmet->otherwise}, ring);
    if (abp_json_given(jwk, "d"))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, jwk, ABP_PRIVATE_KEY_GIVEN);
    if (kid && !key.id.data)
        return abp_deny_at(pass, ABP_INVALID_TYPE, kid, "expected a string");
    if (!abp_base64url_decode_exactly(abp_json_text(x), key.bytes, sizeof key.bytes))
        return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, x ? x : jwk,
                           "x must be 32 bytes as 43 characters of unpadded base64url");
    return check_slips(pass, jwk) && read_times(pass, jwk, &key) &&
           abp_key_ring_add(pass, ring, &key, jwk->offset);
}

/* The key that came closest to serving says most about what is wrong. */
static bool deny_all(abp_pass *pass, const abp_json *first, const abp_json *end,
                     const abp_json *whole)
{
    const struct demand *closest = NULL;
    const abp_json *place = whole;
    for (const abp_json *jwk = first; jwk != end; jwk = abp_json_next(jwk)) {
        const struct demand *unmet = first_unmet(jwk);
        if (abp_json_given(jwk, unmet->member) && (!closest || unmet > closest)) {
            closest = unmet;
            place = jwk;
        }
    }
    return abp_deny_at(pass, ABP_INVALID_CONSTRAINT, place,
                       closest ? closest->otherwise : NO_USABLE_KEY);
}

bool abp_jwks_read(abp_pass *pass, const abp_json *value, abp_span default_id, abp_key_ring *ring)
{
    const abp_json *list = abp_json_get(value, ABP_M_KEYS);
    bool is_set = abp_json_is(list, ABP_JSON_ARRAY);
    const abp_json *whole = is_set ? list : value;
    const abp_json *first = is_set ? abp_json_first(list) : value;
    size_t size_before = ring->keys.size;
    for (const abp_json *jwk = first; jwk != abp_json_next(whole); jwk = abp_json_next(jwk))
        if (!read_jwk(pass, jwk, default_id, ring) || pass->arena->exhausted)
            return false;
    return ring->keys.size > size_before || deny_all(pass, first, abp_json_next(whole), whole);
}

abp_span abp_key_text(abp_arena *arena, const unsigned char key[ABP_KEY_SIZE])
{
    char x[ABP_BASE64URL_SIZE(ABP_KEY_SIZE)];
    abp_base64url_encode(key, ABP_KEY_SIZE, x);
    return abp_arena_copy(arena, (abp_span){x, sizeof x});
}

void abp_put_jwk(abp_buffer *out, const abp_key *key)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "kty"), "OKP");
    abp_put_text(abp_put_name(out, "crv"), "Ed25519");
    if (key->id.data)
        abp_put_string(abp_put_name(out, "kid"), key->id);
    abp_put_string(abp_put_name(out, "x"), abp_key_text(out->arena, key->bytes));
    if (key->has_start)
        abp_put_integer(abp_put_name(out, "nbf"), key->start);
    if (key->has_end)
        abp_put_integer(abp_put_name(out, "exp"), key->end);
    if (key->is_revoked)
        abp_put_bool(abp_put_name(out, ABP_M_REVOKED), true);
    abp_put_close(out, '}');
}
