#include "cli/batch/batch.h"

#include <errno.h>

void batch_clear(batch *b)
{
    abp_arena_reset(&b->arena);
    *b = (batch){.arena = b->arena,
                 .inputs.arena = &b->arena,
                 .text.arena = &b->arena,
                 .pieces.arena = &b->arena};
}

void batch_add(batch *b, cli_input input)
{
    input.name = abp_arena_copy(&b->arena, abp_span_of(input.name)).data;
    if (input.bytes.data)
        input.bytes = abp_arena_copy(&b->arena, input.bytes);
    abp_buffer_add(&b->inputs, &input, sizeof input);
    b->count++;
    b->bytes += input.bytes.size;
}

static void add_piece(batch *b, FILE *stream, const abp_buffer *text)
{
    batch_piece *last =
        b->pieces.size ? (batch_piece *)(void *)(b->pieces.data + b->pieces.size) - 1 : NULL;
    if (last && last->stream == stream)
        last->size += text->size;
    else if (text->size)
        abp_buffer_add(&b->pieces, &(batch_piece){stream, text->size}, sizeof *last);
    abp_buffer_add_span(&b->text, abp_buffer_span(text));
}

static void describe(batch *b, abp_arena *scratch, const review_outcome *outcome,
                     const batch_style *style)
{
    bool is_valid = outcome->verdict == REVIEW_VALID;
    abp_buffer result = {.arena = scratch};
    abp_buffer messages = {.arena = scratch};
    if (style->json && !(is_valid && style->quiet))
        review_add_report(&result, outcome);
    else if (is_valid && !style->quiet)
        (style->is_many ? review_add_brief : review_add_evidence)(&result, style->colour_results,
                                                                  outcome);
    if (is_valid ? !style->quiet : !style->json)
        review_add_messages(&messages, style->colour_messages, outcome);
    add_piece(b, stdout, &result);
    add_piece(b, stderr, &messages);
    b->arena.exhausted |= scratch->exhausted;
}

void batch_check(batch *b, const cli_checker *checker, abp_arena *scratch, const batch_style *style)
{
    const cli_input *inputs = (const void *)b->inputs.data;
    for (size_t i = 0; i < b->count && !b->arena.exhausted; i++) {
        abp_arena_reset(scratch);
        review_outcome outcome = cli_check(checker, scratch, inputs[i]);
        /* An input that used up the memory has that as its outcome, which holds only constants. */
        if (scratch->exhausted)
            abp_arena_reset(scratch);
        describe(b, scratch, &outcome, style);
        b->verdicts[outcome.verdict]++;
    }
}

int batch_print(const batch *b)
{
    if (b->arena.exhausted)
        return ENOMEM;
    const batch_piece *pieces = (const void *)b->pieces.data;
    const char *text = b->text.data;
    for (size_t i = 0; i < b->pieces.size / sizeof *pieces; text += pieces[i++].size) {
        int error = cli_write(pieces[i].stream, (abp_span){text, pieces[i].size});
        if (error && pieces[i].stream == stdout)
            return error;
    }
    return 0;
}
