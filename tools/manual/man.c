/* A command as a subsection of the man page: see groff_man(7). */
#include "describe.h"

#include "cli/console/help.h"

/* So that what a reader copies from the page is ASCII, as a shell needs it. */
static const char *const escapes[] = {
    ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['`'] = "\\(ga",
    ['^'] = "\\(ha", ['~'] = "\\(ti", ['"'] = "\\(dq"};

static const char *roff(abp_arena *arena, const char *text)
{
    abp_buffer out = {.arena = arena};
    for (const char *at = text; *at; at++) {
        unsigned char c = (unsigned char)*at;
        if (c == '.' && (at == text || at[-1] == '\n'))
            abp_buffer_add_text(&out, "\\&");
        if (c < sizeof escapes / sizeof *escapes && escapes[c])
            abp_buffer_add_text(&out, escapes[c]);
        else
            abp_buffer_add_char(&out, *at);
    }
    return abp_buffer_text(&out);
}

static void add_flag(abp_buffer *out, const cli_flag *flag)
{
    abp_buffer_add_text(out, ".TP\n");
    if (flag->letter)
        abp_buffer_printf(out, "\\fB\\-%c\\fR, ", flag->letter);
    abp_buffer_printf(out, "\\fB%s\\fR", roff(out->arena, flag->name));
    if (flag->value)
        abp_buffer_printf(out, " \\fI%s\\fR", roff(out->arena, flag->value));
    abp_buffer_printf(out, "\n%s%s\n", roff(out->arena, flag->help),
                      flag->repeats ? "; may be repeated" : "");
}

void describe_for_man(abp_buffer *out, const char *name, const cli_command *command)
{
    abp_arena *arena = out->arena;
    abp_buffer synopsis = {.arena = arena};
    cli_add_synopsis(&synopsis, command);
    abp_buffer_printf(out, ".SS %s%s\n%s.\n", roff(arena, name),
                      roff(arena, abp_buffer_text(&synopsis)), roff(arena, command->summary));
    if (command->details)
        abp_buffer_printf(out, "%s\n", roff(arena, command->details));
    for (const cli_flag *const *flag = command->flags; flag && *flag; flag++)
        add_flag(out, *flag);
    for (const cli_command *const *sub = command->subcommands; sub && *sub; sub++) {
        const char *heading = cli_heading_above(command, *sub);
        if (heading)
            abp_buffer_printf(out, ".PP\n%s:\n", roff(arena, heading));
        abp_buffer_printf(out, ".TP 14\n.B %s\n%s\n", roff(arena, (*sub)->name),
                          roff(arena, (*sub)->summary));
    }
    if (command->example)
        abp_buffer_printf(out, ".PP\nExample:\n.RS 2\n.EX\n%s\n.EE\n.RE\n",
                          roff(arena, command->example));
}
