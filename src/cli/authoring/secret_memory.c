#include "cli/authoring/secret_memory.h"

#include <openssl/crypto.h>
#include <sodium.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* sodium_malloc() ends a block at a guard page, so only the size can make it aligned. */
static void *allocate_locked(void *context, size_t size)
{
    (void)context;
    size_t unit = alignof(max_align_t);
    return sodium_malloc((size + unit - 1) / unit * unit);
}

static void release_locked(void *context, void *memory)
{
    (void)context;
    sodium_free(memory);
}

const abp_allocator cli_secret_allocator = {allocate_locked, release_locked, NULL};

/* OpenSSL makes thousands of small blocks, too many for guard pages, so these note their size. */
typedef union prefix {
    size_t size;
    max_align_t alignment;
} prefix;

static void *allocate(size_t size, const char *file, int line)
{
    (void)file, (void)line;
    prefix *block = size <= SIZE_MAX - sizeof *block ? malloc(sizeof *block + size) : NULL;
    if (!block)
        return NULL;
    block->size = size;
    return block + 1;
}

static void release(void *memory, const char *file, int line)
{
    (void)file, (void)line;
    if (!memory)
        return;
    prefix *block = (prefix *)memory - 1;
    sodium_memzero(memory, block->size);
    free(block);
}

static void *reallocate(void *old, size_t size, const char *file, int line)
{
    void *memory = allocate(size, file, line);
    if (memory && old) {
        size_t old_size = ((prefix *)old - 1)->size;
        memcpy(memory, old, old_size < size ? old_size : size);
        release(old, file, line);
    }
    return memory;
}

bool cli_make_openssl_wipe(void)
{
    return CRYPTO_set_mem_functions(allocate, reallocate, release) == 1;
}
