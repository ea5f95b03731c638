#include "cli/console/help.h"
#include "base/screen.h"

enum { FLAG_WIDTH = 24, COMMAND_WIDTH = 13 };

void cli_add_synopsis(abp_buffer *out, const cli_command *command)
{
    const char *operands = command->subcommands ? "COMMAND ..." : command->operands;
    if (operands)
        abp_buffer_printf(out, " %s", operands);
    bool has_optional = false;
    for (const cli_flag *const *flag = command->flags; flag && *flag; flag++) {
        if ((*flag)->required)
            abp_buffer_printf(out, " %s %s", (*flag)->name, (*flag)->value);
        has_optional |= !(*flag)->required;
    }
    abp_buffer_add_text(out, has_optional ? " [FLAGS]" : "");
    abp_buffer_add_text(out, command->takes_program ? " [-- PROGRAM...]" : "");
}

static void add_flag(abp_buffer *out, const cli_flag *flag)
{
    const char *form = abp_format(
        out->arena, "%s%s%s%s", flag->letter ? abp_format(out->arena, "-%c, ", flag->letter) : "",
        flag->name, flag->value ? " " : "", flag->value ? flag->value : "");
    if (strlen(form) > FLAG_WIDTH && strlen(form) + strlen(flag->help) + 4 > ABP_SCREEN_WIDTH) {
        abp_buffer_printf(out, "  %s\n", form);
        form = "";
    }
    abp_buffer_printf(out, "  %-*s  %s\n", FLAG_WIDTH, form, flag->help);
}

const char *cli_heading_above(const cli_command *command, const cli_command *subcommand)
{
    for (const cli_heading *heading = command->headings; heading && heading->first; heading++)
        if (heading->first == subcommand)
            return heading->text;
    return NULL;
}

static void add_subcommands(abp_buffer *out, const cli_command *command)
{
    for (const cli_command *const *sub = command->subcommands; sub && *sub; sub++) {
        const char *heading = cli_heading_above(command, *sub);
        if (heading)
            abp_buffer_printf(out, "%s%s:\n", sub == command->subcommands ? "" : "\n", heading);
        abp_buffer_printf(out, "  %-*s  %s\n", COMMAND_WIDTH, (*sub)->name, (*sub)->summary);
    }
}

void cli_add_help(abp_buffer *out, const char *name, const cli_command *command)
{
    abp_buffer_printf(out, "Usage: %s", name);
    cli_add_synopsis(out, command);
    abp_buffer_add_char(out, '\n');
    abp_add_wrapped(out, "",
                    abp_format(out->arena, "%s.%s%s", command->summary, command->details ? " " : "",
                               command->details ? command->details : ""));
    abp_buffer_add_text(out, command->flags || command->subcommands ? "\n" : "");
    for (const cli_flag *const *flag = command->flags; flag && *flag; flag++)
        add_flag(out, *flag);
    add_subcommands(out, command);
    const char *label = "\nExample: ";
    for (abp_span rest = command->example ? abp_span_of(command->example) : ABP_NO_SPAN; rest.data;
         label = "         ") {
        abp_span line = abp_span_split(&rest, '\n');
        abp_buffer_printf(out, "%s%.*s\n", label, (int)line.size, line.data);
    }
}
