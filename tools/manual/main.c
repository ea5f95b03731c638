/*
 * abp_describe FRAME OUTPUT: copies FRAME, with every command in place of its line that ends in
 * @COMMANDS@, and the version in place of @VERSION@. FRAME's ending gives the language.
 */
#include "describe.h"

#include "cli/commands/commands.h"
#include "files/read.h"
#include "files/replace.h"

#include <stdio.h>

enum { LARGEST_FRAME = 1 << 16 };

static const struct {
    const char *ending;
    describer *describe;
} languages[] = {
    {".1", describe_for_man}, {".bash", describe_for_bash}, {".zsh", describe_for_zsh}};

static describer *describer_for(const char *path)
{
    for (size_t i = 0; i < sizeof languages / sizeof *languages; i++)
        if (abp_span_ends_with(abp_span_of(path), languages[i].ending))
            return languages[i].describe;
    return NULL;
}

static void add_tree(abp_buffer *out, describer *describe, const char *name,
                     const cli_command *command)
{
    describe(out, name, command);
    for (const cli_command *const *sub = command->subcommands; sub && *sub; sub++)
        add_tree(out, describe, abp_format(out->arena, "%s %s", name, (*sub)->name), *sub);
}

static void fill_frame(abp_buffer *out, describer *describe, abp_span frame)
{
    while (frame.size) {
        abp_span line = abp_span_split(&frame, '\n');
        const char *text = abp_format(out->arena, "%.*s", (int)line.size, line.data);
        const char *version = strstr(text, "@VERSION@");
        if (abp_span_ends_with(line, "@COMMANDS@"))
            add_tree(out, describe, cli_root.name, &cli_root);
        else if (version)
            abp_buffer_printf(out, "%.*s%s%s\n", (int)(version - text), text, ABP_VERSION,
                              version + strlen("@VERSION@"));
        else
            abp_buffer_printf(out, "%s\n", text);
    }
}

static int fail(const char *path, const char *cause)
{
    fprintf(stderr, "abp_describe: %s: %s\n", path, cause);
    return 1;
}

static int convert(abp_arena *arena, describer *describe, const char *from, const char *to)
{
    abp_span frame;
    int error = file_read(arena, from, LARGEST_FRAME, &frame);
    if (error || frame.size > LARGEST_FRAME)
        return fail(from, error ? strerror(error) : "too large");
    abp_buffer out = {.arena = arena};
    fill_frame(&out, describe, frame);
    if (arena->exhausted)
        return fail(to, "out of memory");
    error = file_replace(arena, to, abp_buffer_span(&out));
    return error ? fail(to, strerror(error)) : 0;
}

int main(int argc, char **argv)
{
    describer *describe = argc == 3 ? describer_for(argv[1]) : NULL;
    if (!describe)
        return fail("usage", "abp_describe FRAME.{1,bash,zsh} OUTPUT");
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    int code = convert(&arena, describe, argv[1], argv[2]);
    abp_arena_free(&arena);
    return code;
}
