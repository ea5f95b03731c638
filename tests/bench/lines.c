#include "bench/lines.h"

#include "cli/commands/commands.h"

#include <fcntl.h>
#include <unistd.h>

enum { LEAST_BYTES = 32 << 20 };

bool bench_lines_write(bench_lines *lines, const abp_span *documents, size_t count)
{
    *lines = (bench_lines){tmpfile(), 0};
    for (size_t bytes = 0; lines->file && count && bytes < LEAST_BYTES; lines->count += count) {
        for (size_t i = 0; i < count; i++) {
            bytes += fwrite(documents[i].data, 1, documents[i].size, lines->file) + 1;
            fputc('\n', lines->file);
        }
    }
    return lines->count && fflush(lines->file) == 0 && !ferror(lines->file);
}

static int verify_input(void)
{
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    int code = cli_dispatch(&arena, &cli_root, ABP_WORDS("verify", "--lines", "--jobs", "1", "-"));
    abp_arena_free(&arena);
    return code;
}

bool bench_lines_verify(void *context, abp_span unused)
{
    (void)unused;
    const bench_lines *lines = context;
    int output = dup(STDOUT_FILENO);
    int errors = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    bool is_done = fflush(stdout) == 0 && lseek(fileno(lines->file), 0, SEEK_SET) == 0 &&
                   dup2(fileno(lines->file), STDIN_FILENO) >= 0 &&
                   dup2(nowhere, STDOUT_FILENO) >= 0 && dup2(nowhere, STDERR_FILENO) >= 0 &&
                   verify_input() == CLI_YES;
    is_done &= dup2(output, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0;
    close(nowhere);
    close(errors);
    close(output);
    return is_done;
}
