#include "keys/openssh.h"

#include "base/utf8.h"
#include "keys/armour.h"

#define TYPE "ssh-ed25519"
#define DAMAGED "the OpenSSH key is damaged or cut short; copy it again"
#define OTHER_TYPE "the OpenSSH key is not Ed25519; `ssh-keygen -t ed25519` makes one that is"

enum { NUMBER_SIZE = 4 };

/* Each of these gives ABP_NO_SPAN once the bytes have run out, and from then on. */

static abp_span take_bytes(abp_span *rest, size_t size)
{
    abp_span taken = rest->data && size <= rest->size ? (abp_span){rest->data, size} : ABP_NO_SPAN;
    *rest = taken.data ? abp_span_after(*rest, size) : ABP_NO_SPAN;
    return taken;
}

/* RFC 4251 §5. */
static abp_span take_string(abp_span *rest)
{
    abp_span number = take_bytes(rest, NUMBER_SIZE);
    size_t size = 0;
    for (size_t i = 0; i < number.size; i++)
        size = size << 8 | (unsigned char)number.data[i];
    return take_bytes(rest, size);
}

static const char *take_public_key(abp_span *rest)
{
    bool is_ed25519 = abp_span_is(take_string(rest), TYPE);
    abp_span key = take_string(rest);
    return is_ed25519 && key.size == ABP_KEY_SIZE ? key.data : NULL;
}

static abp_span take_word(abp_span *line)
{
    *line = abp_utf8_skip(*line, abp_is_white_space);
    size_t size = 0;
    while (size < line->size && !abp_is_among(line->data[size], " \t\r"))
        size++;
    return take_bytes(line, size);
}

bool abp_openssh_is_public(abp_span text)
{
    return abp_span_contains(text, "ssh-") || abp_span_contains(text, "ecdsa-sha2-");
}

static bool read_line(abp_pass *pass, abp_span line, size_t offset, abp_span id, abp_key_ring *ring)
{
    abp_span blob = abp_armour_decode(pass->arena, take_word(&line));
    const char *bytes = take_public_key(&blob);
    if (!bytes || blob.size)
        return abp_deny(pass, ABP_INVALID_CONSTRAINT, offset, DAMAGED);
    abp_key key = {.id = id};
    memcpy(key.bytes, bytes, sizeof key.bytes);
    return abp_key_ring_add(pass, ring, &key, offset);
}

/* What stands before the type restricts or revokes the key, in ways that nothing here applies. */
bool abp_openssh_read_public(abp_pass *pass, abp_span file, abp_span text, abp_span id,
                             abp_key_ring *ring)
{
    size_t before = ring->keys.size;
    const char *otherwise = OTHER_TYPE;
    while (text.data) {
        size_t offset = (size_t)(text.data - file.data);
        abp_span line = abp_span_split(&text, '\n');
        if (abp_span_is(take_word(&line), TYPE) && !read_line(pass, line, offset, id, ring))
            return false;
        if (abp_span_contains(line, " " TYPE " "))
            otherwise =
                "a line that has anything before " TYPE " is passed over; give the .pub file";
    }
    return ring->keys.size > before || abp_key_deny(pass, otherwise);
}

bool abp_openssh_read_private(abp_pass *pass, abp_span body, abp_key_halves *key)
{
    bool has_magic = abp_span_take(&body, (abp_span)ABP_SPAN_INIT("openssh-key-v1\0"));
    abp_span cipher = take_string(&body);
    take_string(&body);             /* how a key for the cipher is derived */
    take_string(&body);             /* and with what salt */
    take_bytes(&body, NUMBER_SIZE); /* the number of keys, which is always one */
    abp_span public_part = take_string(&body);
    abp_span secret = take_string(&body);
    if (!has_magic || !secret.data)
        return abp_key_deny(pass, DAMAGED);
    key->public_key = take_public_key(&public_part);
    if (!key->public_key)
        return abp_key_deny(pass, OTHER_TYPE);
    if (!abp_span_is(cipher, "none"))
        return abp_key_deny(
            pass, "an encrypted OpenSSH key cannot be opened here; copy it, take the "
                  "passphrase off the copy with `ssh-keygen -p -N '' -f COPY`, and sign with that");
    take_bytes(&secret, 2 * (size_t)NUMBER_SIZE); /* for checking a passphrase */
    take_public_key(&secret);
    abp_span pair = take_string(&secret);
    key->private_key = pair.data;
    return pair.size == 2 * (size_t)ABP_KEY_SIZE || abp_key_deny(pass, DAMAGED);
}
