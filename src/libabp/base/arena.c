#include "base/arena.h"

#include <sodium.h>
#include <stdalign.h>
#include <stdlib.h>

/* Under AddressSanitizer each allocation gets a red zone, as it would from malloc. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define RED_ZONE 16
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#define RED_ZONE 0
#endif

enum { ALIGNMENT = alignof(max_align_t), FIRST_CHUNK = 4096 };

typedef struct abp_chunk {
    struct abp_chunk *next;
    size_t size;
    alignas(max_align_t) char bytes[];
} abp_chunk;

static void *default_allocate(void *context, size_t size)
{
    (void)context;
    return malloc(size);
}

static void default_release(void *context, void *memory)
{
    (void)context;
    free(memory);
}

static abp_allocator or_default(const abp_allocator *allocator)
{
    return allocator ? *allocator : (abp_allocator){default_allocate, default_release, NULL};
}

void abp_arena_init(abp_arena *arena, const abp_allocator *allocator)
{
    *arena = (abp_arena){.allocator = or_default(allocator), .budget = SIZE_MAX / 4};
}

void abp_arena_rewind(abp_arena *arena, const abp_arena *earlier)
{
    arena->current = earlier->current ? earlier->current : arena->first;
    arena->position = earlier->position;
    arena->used = earlier->used;
#if RED_ZONE
    size_t kept = arena->position;
    for (abp_chunk *chunk = arena->current; chunk; chunk = chunk->next, kept = 0)
        ASAN_POISON_MEMORY_REGION(chunk->bytes + kept, chunk->size - kept);
#endif
}

void abp_arena_reset(abp_arena *arena)
{
    abp_arena_rewind(arena, &(abp_arena){0});
    arena->exhausted = false;
}

void abp_arena_free(abp_arena *arena)
{
    while (arena->first) {
        abp_chunk *chunk = arena->first;
        arena->first = chunk->next;
        ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
        arena->allocator.release(arena->allocator.context, chunk);
    }
    abp_arena_reset(arena);
}

void abp_arena_wipe(abp_arena *arena)
{
    for (abp_chunk *chunk = arena->first; chunk; chunk = chunk->next) {
        ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
        sodium_memzero(chunk->bytes, chunk->size);
    }
    abp_arena_free(arena);
}

/* Each new chunk is half as large again as the last, so the chunks kept stay few and bounded. */
static bool move_to_chunk(abp_arena *arena, size_t room)
{
    abp_chunk **link = arena->current ? &arena->current->next : &arena->first;
    size_t size = arena->current ? arena->current->size + arena->current->size / 2 : FIRST_CHUNK;
    for (; *link && (*link)->size < room; link = &(*link)->next)
        size = (*link)->size + (*link)->size / 2;
    if (!*link) {
        size = size < room ? room : size;
        abp_chunk *chunk =
            arena->allocator.allocate(arena->allocator.context, sizeof *chunk + size);
        if (!chunk)
            return false;
        chunk->next = NULL;
        chunk->size = size;
        ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
        *link = chunk;
    }
    arena->current = *link;
    arena->position = 0;
    return true;
}

static void *exhaust(abp_arena *arena)
{
    arena->exhausted = true;
    return NULL;
}

void *abp_arena_alloc(abp_arena *arena, size_t size)
{
    if (size > arena->budget || arena->used > arena->budget - size)
        return exhaust(arena);
    size_t room = (size + RED_ZONE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    bool fits = arena->current && room <= arena->current->size - arena->position;
    if (!fits && !move_to_chunk(arena, room))
        return exhaust(arena);
    char *memory = arena->current->bytes + arena->position;
    arena->position += room;
    arena->used += size;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *abp_arena_array(abp_arena *arena, size_t count, size_t item_size)
{
    if (item_size && count > SIZE_MAX / item_size)
        return exhaust(arena);
    void *memory = abp_arena_alloc(arena, count * item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *abp_arena_grow(abp_arena *arena, void *old, size_t old_size, size_t new_size)
{
    void *memory = abp_arena_alloc(arena, new_size);
    if (memory && old_size) {
        memcpy(memory, old, old_size);
        ASAN_POISON_MEMORY_REGION(old, old_size);
    }
    return memory;
}

abp_span abp_arena_copy(abp_arena *arena, abp_span text)
{
    char *copy = abp_arena_alloc(arena, text.size + 1);
    if (!copy)
        return ABP_NO_SPAN;
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return (abp_span){copy, text.size};
}

void *abp_handle_new(const abp_allocator *allocator, size_t size)
{
    abp_allocator chosen = or_default(allocator);
    void *handle = chosen.allocate && chosen.release ? chosen.allocate(chosen.context, size) : NULL;
    if (handle)
        abp_arena_init(memset(handle, 0, size), &chosen);
    return handle;
}

void abp_handle_free(void *handle)
{
    abp_arena *arena = handle;
    if (!arena)
        return;
    abp_arena_free(arena);
    arena->allocator.release(arena->allocator.context, handle);
}

static void *allocate_in_arena(void *arena, size_t size)
{
    return abp_arena_alloc(arena, size);
}

static void leave_to_arena(void *arena, void *memory)
{
    (void)arena, (void)memory;
}

abp_allocator abp_arena_allocator(abp_arena *arena)
{
    return (abp_allocator){allocate_in_arena, leave_to_arena, arena};
}
