#include "keys/der.h"

#include "abp/abp.h"

#include <openssl/asn1.h>
#include <openssl/err.h>

#define BYTES(literal) ((abp_span)ABP_SPAN_INIT(literal))
#define ED25519 "\x30\x05\x06\x03\x2b\x65\x70"
#define KEY_BITS "\x21\x00"

/* The inside of the SEQUENCE that is all of `der`, or ABP_NO_SPAN. */
static abp_span contents(abp_span der)
{
    const unsigned char *at = (const unsigned char *)der.data;
    long size = 0;
    int tag = 0;
    int tag_class = 0;
    ERR_set_mark();
    bool is_sequence =
        der.size &&
        ASN1_get_object(&at, &size, &tag, &tag_class, (long)der.size) == V_ASN1_CONSTRUCTED &&
        tag == V_ASN1_SEQUENCE && tag_class == V_ASN1_UNIVERSAL;
    ERR_pop_to_mark();
    abp_span inside = {(const char *)at, (size_t)size};
    return is_sequence && inside.data + inside.size == der.data + der.size ? inside : ABP_NO_SPAN;
}

bool abp_der_is_whole(abp_span der)
{
    return contents(der).data != NULL;
}

/* The 32 bytes of a BIT STRING, under any tag, that ends `rest`; or NULL. */
static const char *final_key(abp_span rest)
{
    size_t size = BYTES(KEY_BITS).size + ABP_KEY_SIZE;
    abp_span end = rest.size >= size ? abp_span_after(rest, rest.size - size) : ABP_NO_SPAN;
    return abp_span_take(&end, BYTES(KEY_BITS)) ? end.data : NULL;
}

abp_key_halves abp_der_read(abp_span der)
{
    abp_span rest = contents(der);
    if (abp_span_take(&rest, BYTES(ED25519 "\x03" KEY_BITS)))
        return (abp_key_halves){.public_key = rest.size == ABP_KEY_SIZE ? rest.data : NULL};
    bool has_public = abp_span_take(&rest, BYTES("\x02\x01\x01"));
    if (!(has_public || abp_span_take(&rest, BYTES("\x02\x01\x00"))) ||
        !abp_span_take(&rest, BYTES(ED25519 "\x04\x22\x04\x20")) || rest.size < ABP_KEY_SIZE)
        return (abp_key_halves){NULL, NULL};
    return (abp_key_halves){rest.data,
                            has_public ? final_key(abp_span_after(rest, ABP_KEY_SIZE)) : NULL};
}
