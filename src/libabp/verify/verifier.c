#include "verify/verifier.h"

#include <stdatomic.h>

/* It is never emptied, and is added to only while it has one user. A later store counts as one. */
typedef struct abp_store {
    abp_arena arena;
    atomic_size_t users;
    struct abp_store *earlier;
} abp_store;

abp_verifier *abp_verifier_new(const abp_allocator *allocator)
{
    abp_verifier *verifier = abp_handle_new(allocator, sizeof *verifier);
    if (!verifier)
        return NULL;
    abp_arena_init(&verifier->refusal_memory, allocator);
    verifier->settings.limits = abp_protocol_limits;
    return verifier;
}

abp_verifier *abp_verifier_copy(const abp_verifier *verifier)
{
    abp_verifier *copy = verifier ? abp_verifier_new(&verifier->work.allocator) : NULL;
    if (!copy)
        return NULL;
    copy->settings = verifier->settings;
    if (copy->settings.store)
        atomic_fetch_add(&copy->settings.store->users, 1);
    return copy;
}

void abp_verifier_free(abp_verifier *verifier)
{
    if (!verifier)
        return;
    abp_store *store = verifier->settings.store;
    while (store && atomic_fetch_sub(&store->users, 1) == 1) {
        abp_store *earlier = store->earlier;
        abp_handle_free(store);
        store = earlier;
    }
    abp_arena_free(&verifier->refusal_memory);
    abp_handle_free(verifier);
}

abp_arena *abp_verifier_own_store(abp_verifier *verifier)
{
    abp_settings *settings = &verifier->settings;
    if (settings->store && atomic_load(&settings->store->users) == 1)
        return &settings->store->arena;
    abp_store *store = abp_handle_new(&verifier->work.allocator, sizeof *store);
    if (!store)
        return NULL;
    abp_key_ring ring = abp_key_ring_new(&store->arena);
    abp_buffer accepted = {.arena = &store->arena};
    abp_buffer policy = {.arena = &store->arena};
    abp_trust trust = abp_trust_copy(&store->arena, &settings->demands.trust);
    abp_key_ring_merge(&ring, &settings->ring);
    abp_buffer_add_span(&accepted, abp_buffer_span(&settings->accepted));
    abp_buffer_add_span(&policy, abp_buffer_span(&settings->demands.policy));
    if (store->arena.exhausted) {
        abp_handle_free(store);
        return NULL;
    }
    atomic_init(&store->users, 1);
    store->earlier = settings->store;
    settings->store = store;
    settings->ring = ring;
    settings->accepted = accepted;
    settings->demands.trust = trust;
    settings->demands.policy = policy;
    return &store->arena;
}

abp_arena *abp_file_store_new(const abp_verifier *verifier)
{
    abp_store *store = abp_handle_new(&verifier->work.allocator, sizeof *store);
    return store ? &store->arena : NULL;
}

/* It goes behind the verifier's own store, which no other verifier sees. */
void abp_file_store_end(abp_verifier *verifier, abp_arena *arena, bool is_kept)
{
    abp_store *store = (abp_store *)arena;
    if (is_kept) {
        atomic_init(&store->users, 1);
        store->earlier = verifier->settings.store->earlier;
        verifier->settings.store->earlier = store;
    } else {
        abp_arena_wipe(arena);
        abp_handle_free(store);
    }
}

abp_pass *abp_verifier_begin(abp_verifier *verifier, abp_result *result)
{
    if (!verifier || !result) {
        abp_result_refuse(result, "there is no verifier");
        return NULL;
    }
    abp_result_clear(result);
    abp_arena_reset(&verifier->work);
    abp_pass_init(&verifier->pass, &verifier->work);
    return &verifier->pass;
}
