/* The public calls on private keys and their files. */
#include "crypto/ed25519.h"
#include "keys/der.h"
#include "keys/file.h"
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

abp_status abp_read_private_key(const abp_allocator *allocator, const void *text, size_t size,
                                const void *passphrase, size_t passphrase_size,
                                unsigned char private_key[ABP_PRIVATE_KEY_SIZE], abp_result *result)
{
    if (!result || !private_key || (!text && size) || (!passphrase && passphrase_size) ||
        (allocator && !(allocator->allocate && allocator->release)))
        return abp_result_refuse(result, "an argument is NULL");
    if (size > ABP_MAX_SIZE || passphrase_size > ABP_MAX_SIZE)
        return abp_result_refuse(result, "the text is larger than 5,000,000 bytes");
    abp_arena work;
    abp_pass pass;
    abp_result_clear(result);
    abp_arena_init(&work, allocator);
    abp_pass_init(&pass, &work);
    abp_status status = abp_pass_status(
        &pass, abp_private_key_read(&pass, (abp_span){text ? text : "", size},
                                    (abp_span){passphrase, passphrase_size}, private_key));
    if (status == ABP_INVALID && pass.denial.code == ABP_NO_CODE)
        abp_result_add(result, &(abp_finding){ABP_ERROR, "error", .message = pass.denial.reason,
                                              .remedy = ABP_TO_PASSPHRASE});
    status = abp_result_finish(result, status == ABP_INVALID ? ABP_BAD_ARGUMENT : status, &pass);
    if (status != ABP_OK)
        sodium_memzero(private_key, ABP_PRIVATE_KEY_SIZE);
    abp_arena_wipe(&work);
    return status;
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
