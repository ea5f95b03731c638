/* The public calls on keys and their files. */
#include "base/utf8.h"
#include "crypto/ed25519.h"
#include "keys/der.h"
#include "keys/export.h"
#include "result/result.h"

#include <sodium.h>
#include <stdio.h>

abp_status abp_public_key(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                          unsigned char public_key[ABP_KEY_SIZE])
{
    if (!private_key || !public_key)
        return ABP_BAD_ARGUMENT;
    return abp_ed25519_public_key(private_key, public_key) ? ABP_OK : ABP_CRYPTO_FAILURE;
}

/* Starts a call in an arena that end_reading() wipes. After false it is ABP_BAD_ARGUMENT. */
static bool begin_reading(const abp_allocator *allocator, abp_span text, abp_span passphrase,
                          abp_arena *work, abp_pass *pass, abp_result *result)
{
    const char *fault = NULL;
    if (!result || (!text.data && text.size) || (!passphrase.data && passphrase.size) ||
        (allocator && !(allocator->allocate && allocator->release)))
        fault = "an argument is NULL";
    else if (text.size > ABP_MAX_SIZE || passphrase.size > ABP_MAX_SIZE)
        fault = "the text is larger than 5,000,000 bytes";
    if (fault) {
        abp_result_refuse(result, fault);
        return false;
    }
    abp_result_clear(result);
    abp_arena_init(work, allocator);
    abp_pass_init(pass, work);
    return true;
}

static abp_status end_reading(abp_pass *pass, bool is_read, abp_result *result)
{
    abp_status status = abp_pass_status(pass, is_read);
    const char *remedy =
        pass->denial.code == ABP_NO_CODE ? ABP_TO_PASSPHRASE : abp_export_remedy(&pass->denial);
    if (status == ABP_INVALID && remedy)
        abp_add_error(pass, pass->denial.reason, (abp_finding){.remedy = remedy}, result);
    status = abp_result_finish(result, status == ABP_INVALID ? ABP_BAD_ARGUMENT : status, pass);
    abp_arena_wipe(pass->arena);
    return status;
}

abp_status abp_read_private_key(const abp_allocator *allocator, const void *text, size_t size,
                                const void *passphrase, size_t passphrase_size,
                                unsigned char private_key[ABP_PRIVATE_KEY_SIZE], abp_result *result)
{
    abp_span secret = {passphrase, passphrase_size};
    abp_arena work;
    abp_pass pass;
    if (!private_key)
        return abp_result_refuse(result, "an argument is NULL");
    if (!begin_reading(allocator, (abp_span){text, size}, secret, &work, &pass, result))
        return ABP_BAD_ARGUMENT;
    bool is_read =
        abp_private_key_read(&pass, (abp_span){text ? text : "", size}, secret, private_key);
    abp_status status = end_reading(&pass, is_read, result);
    if (status != ABP_OK)
        sodium_memzero(private_key, ABP_PRIVATE_KEY_SIZE);
    return status;
}

abp_status abp_export_key(const abp_allocator *allocator, const void *text, size_t size,
                          const void *passphrase, size_t passphrase_size, const char *key_id,
                          const char *default_id, unsigned options, abp_result *result)
{
    abp_export job = {{text ? text : "", size},
                      {passphrase, passphrase_size},
                      key_id,
                      abp_key_id_fault(default_id) ? NULL : default_id,
                      .options = options};
    abp_arena work;
    abp_pass pass;
    if (options > (ABP_KEY_AS_PEM | ABP_BARE_KEY_IS_PUBLIC))
        return abp_result_refuse(result, "a key is written as a JWK or as PEM");
    if (key_id && abp_utf8_valid_size(abp_span_of(key_id)) < strlen(key_id))
        return abp_result_refuse(result, "the key id is not UTF-8");
    if (!begin_reading(allocator, (abp_span){text, size}, job.passphrase, &work, &pass, result))
        return ABP_BAD_ARGUMENT;
    bool is_read = abp_keys_export(&pass, &job);
    if (is_read)
        abp_result_set_output(result, &work, job.output);
    if (is_read && job.warning)
        abp_result_add(result, &(abp_finding){ABP_WARNING, .message = job.warning});
    return end_reading(&pass, is_read, result);
}

abp_status abp_write_private_key(const unsigned char private_key[ABP_PRIVATE_KEY_SIZE],
                                 char pem[ABP_PRIVATE_KEY_PEM_SIZE])
{
    enum { START = sizeof ABP_PKCS8_START - 1 };
    unsigned char der[START + ABP_PRIVATE_KEY_SIZE] = ABP_PKCS8_START;
    char line[sodium_base64_ENCODED_LEN(sizeof der, sodium_base64_VARIANT_ORIGINAL)];
    if (!private_key || !pem)
        return ABP_BAD_ARGUMENT;
    memcpy(der + START, private_key, ABP_PRIVATE_KEY_SIZE);
    sodium_bin2base64(line, sizeof line, der, sizeof der, sodium_base64_VARIANT_ORIGINAL);
    snprintf(pem, ABP_PRIVATE_KEY_PEM_SIZE,
             "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n", line);
    sodium_memzero(der, sizeof der);
    sodium_memzero(line, sizeof line);
    return ABP_OK;
}
