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

static void add_piece(batch *b, FILE *stream, abp_span text)
{
    batch_piece *last =
        b->pieces.size ? (batch_piece *)(void *)(b->pieces.data + b->pieces.size) - 1 : NULL;
    if (last && last->stream == stream)
        last->size += text.size;
    else if (text.size)
        abp_buffer_add(&b->pieces, &(batch_piece){stream, text.size}, sizeof *last);
    abp_buffer_add_span(&b->text, text);
}

static void describe(batch *b, abp_arena *scratch, const cli_client *client, const cli_input *input,
                     const batch_style *style)
{
    abp_status status = abp_result_status(client->result);
    bool is_valid = status == ABP_OK;
    unsigned text =
        (style->is_many ? ABP_AS_LINE : ABP_AS_TEXT) | (style->colour_results ? ABP_COLOUR : 0);
    bool is_text = style->format == ABP_AS_TEXT;
    const char *report = "";
    abp_buffer findings = {.arena = scratch};
    if (is_valid ? !style->quiet : !is_text)
        report = abp_result_report(client->result, is_text ? text : style->format, input->name,
                                   input->line);
    if (is_valid ? !style->quiet && style->format != ABP_AS_GITHUB : is_text)
        cli_add_findings(&findings, style->colour_messages, client, input->name, input->line);
    add_piece(b, stdout, abp_span_of(report ? report : ""));
    add_piece(b, stderr, abp_buffer_span(&findings));
    b->arena.exhausted |= scratch->exhausted || !report;
    b->verdicts[(int)status < BATCH_VERDICTS ? status : ABP_BAD_ARGUMENT]++;
}

void batch_check(batch *b, const cli_client *client, abp_arena *scratch, batch_job job,
                 const batch_style *style)
{
    cli_input *inputs = (void *)b->inputs.data;
    cli_client_tick(client);
    for (size_t i = 0; i < b->count && !b->arena.exhausted; i++) {
        cli_input *input = &inputs[i];
        abp_arena_reset(scratch);
        if (cli_fetch(client, client->kind, scratch, input))
            job.call(client, input, job.context);
        abp_arena_reset(scratch);
        describe(b, scratch, client, input, style);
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

int batch_tell(const cli_client *client, const char *name, const batch_style *style)
{
    abp_arena *arena = client->call->arena;
    abp_allocator in_arena = abp_arena_allocator(arena);
    batch b;
    abp_arena_init(&b.arena, &in_arena);
    batch_clear(&b);
    describe(&b, arena, client, &(cli_input){.name = name}, style);
    int error = batch_print(&b);
    return error ? cli_written(client->call, error)
                 : cli_exit_code(abp_result_status(client->result));
}
