#include "formats/dhall/machine.h"

#include <stdio.h>
#include <stdlib.h>

enum { MIB = 1 << 20, EXCERPT_SIZE = 120, BYTES_PER_STEP = 16 };

const dhall_budget dhall_default_budget = {
    .bytes = (size_t)16 * MIB,
    .steps = 50000000,
    .memory = (size_t)256 * MIB,
};

/* The arena cannot tell a spent budget, which is a verdict, from a failed malloc, which is not. */
static void *allocate(void *context, size_t size)
{
    void *memory = malloc(size);
    ((dhall *)context)->malloc_failed |= !memory;
    return memory;
}

static void release(void *context, void *memory)
{
    (void)context;
    free(memory);
}

void dhall_start(dhall *d, const dhall_options *options)
{
    *d = (dhall){.own_budget = dhall_default_budget};
    if (options)
        d->options = *options;
    d->budget = d->options.budget ? d->options.budget : &d->own_budget;
    abp_arena_init(&d->arena, &(abp_allocator){allocate, release, d});
    d->arena.budget = d->budget->memory;
}

/* Filling memory takes few steps but much time, so later evaluations get less for it. */
void dhall_stop(dhall *d)
{
    size_t steps = d->arena.used / BYTES_PER_STEP;
    d->budget->steps -= steps < d->budget->steps ? steps : d->budget->steps;
    abp_arena_free(&d->arena);
}

dhall_status dhall_try(dhall *d, dhall_job *job, void *context)
{
    jmp_buf handler;
    jmp_buf *const outer = d->handler;
    const unsigned depth = d->depth;
    const dhall_position literal = d->literal;
    d->handler = &handler;
    if (setjmp(handler) == 0) {
        job(d, context);
        d->status = DHALL_OK;
    }
    d->handler = outer;
    d->depth = depth;
    d->literal = literal;
    return d->status;
}

void dhall_fail_again(dhall *d)
{
    longjmp(*d->handler, 1);
}

/* A fault within ${...} most often means that a shell's or a template's was meant. */
static void name_interpolation(dhall *d)
{
    const dhall_source *source = dhall_source_at(d->sources, d->literal);
    if (!source)
        return;
    abp_span literal = abp_span_after(source->text, d->literal - source->start);
    size_t size = strlen(d->message);
    snprintf(d->message + size, sizeof d->message - size,
             "; in Dhall text ${ starts an interpolation, so write %s${ for those two characters",
             abp_span_starts_with(literal, "''") ? "''" : "\\");
}

void dhall_fail(dhall *d, dhall_status status, dhall_position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(d->message, sizeof d->message, format, arguments);
    va_end(arguments);
    if (status == DHALL_INVALID)
        name_interpolation(d);
    d->status = status;
    d->failed_at = at ? at : d->position;
    /* Whatever went wrong after memory ran out is not to be believed. */
    if (d->malloc_failed || status == DHALL_NO_MEMORY) {
        d->status = DHALL_NO_MEMORY;
        snprintf(d->message, sizeof d->message, "out of memory");
    } else if (d->arena.exhausted) {
        d->status = DHALL_LIMIT;
        snprintf(d->message, sizeof d->message, "evaluation needs more than the limit of %zu MiB",
                 d->budget->memory / MIB);
    }
    dhall_fail_again(d);
}

void dhall_report(const dhall *d, abp_arena *arena, dhall_result *result)
{
    abp_span message = abp_span_of(d->message);
    result->message = abp_format(arena, "%.*s", (int)abp_utf8_valid_size(message), message.data);
    if (d->status == DHALL_UNKNOWN_PIN)
        result->url = abp_arena_copy(arena, d->unknown_url);
    const dhall_source *source = dhall_source_at(d->sources, d->failed_at);
    if (source) {
        result->file = abp_format(arena, "%s", source->name);
        result->place = abp_place_of(source->text, d->failed_at - source->start);
    }
}

void dhall_spend(dhall *d, size_t steps)
{
    if (d->arena.exhausted || steps > d->budget->steps)
        dhall_fail(d, DHALL_LIMIT, 0, "evaluation takes more steps than the limit");
    d->budget->steps -= steps;
}

void dhall_spend_bytes(dhall *d, size_t bytes)
{
    if (bytes > d->budget->bytes)
        dhall_fail(d, DHALL_LIMIT, 0, "the files and their value are larger than the size limit");
    d->budget->bytes -= bytes;
}

void dhall_enter(dhall *d)
{
    dhall_spend(d, 1);
    if (++d->depth > DHALL_MAX_DEPTH)
        dhall_fail(d, DHALL_LIMIT, 0, "expressions nest deeper than the limit of %d",
                   DHALL_MAX_DEPTH);
}

void dhall_leave(dhall *d)
{
    d->depth--;
}

void *dhall_alloc(dhall *d, size_t count, size_t item_size)
{
    void *memory = abp_arena_array(&d->arena, count, item_size);
    if (!memory)
        dhall_fail(d, DHALL_LIMIT, 0, "out of memory");
    return memory;
}

abp_buffer dhall_buffer(dhall *d)
{
    return (abp_buffer){.arena = &d->arena};
}

abp_span dhall_finish(dhall *d, abp_buffer *buffer)
{
    dhall_spend(d, 1);
    return (abp_span){abp_buffer_text(buffer), buffer->size};
}

const dhall_source *dhall_add_source(dhall *d, const char *name, abp_span text)
{
    const dhall_source *last = d->sources;
    dhall_source *source = dhall_alloc(d, 1, sizeof *source);
    dhall_position start = last ? last->start + (dhall_position)last->text.size + 1 : 1;
    *source = (dhall_source){last, name, text, start};
    d->sources = source;
    return source;
}

const dhall_source *dhall_source_at(const dhall_source *last, dhall_position position)
{
    while (last && last->start > position)
        last = last->earlier;
    return last;
}

const char *dhall_excerpt(dhall *d, abp_span text)
{
    abp_span head = {text.data, text.size < EXCERPT_SIZE ? text.size : EXCERPT_SIZE};
    head.size = abp_utf8_valid_size(head);
    return abp_format(&d->arena, "%.*s%s", (int)head.size, head.data,
                      head.size < text.size ? "..." : "");
}
