/* The process: one arena, one command, one exit code. */
#include "cli/commands/commands.h"
#include "cli/console/print.h"

#include <signal.h>

int main(int argc, char **argv)
{
    /* A closed pipe or a file size limit is then a failed write, which gets its message. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    const cli_call process = {.arena = &arena};
    const char *const *arguments = (const char *const *)argv + (argc > 0);
    int code = argc == 2 && strcmp(argv[1], "--version") == 0
                   ? cli_print(&process, abp_span_of("abp " ABP_VERSION "\n"))
                   : cli_dispatch(&arena, &cli_root, arguments);
    if (arena.exhausted) {
        fputs("abp: error: out of memory\n", stderr);
        code = CLI_ERROR;
    }
    abp_arena_free(&arena);
    return code;
}
