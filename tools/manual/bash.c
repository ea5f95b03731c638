/* A command as one branch of the `case` in frame.bash, which says what its variables mean. */
#include "describe.h"

static void add_offer(abp_buffer *out, abp_span placeholder)
{
    static const char *const kinds[] = {
        [OFFER_NOTHING] = "", [OFFER_FILES] = "/files", [OFFER_DIRECTORIES] = "/directories"};
    offer it = offer_for(out->arena, placeholder);
    abp_buffer_printf(out, "'%s'", it.kind == OFFER_WORDS ? it.words : kinds[it.kind]);
}

static void add_flag(abp_buffer *out, const char *name, const char *value)
{
    abp_buffer_printf(out, "        flags+=' %s'", name);
    if (value) {
        abp_buffer_printf(out, " values[%s]=", name);
        add_offer(out, abp_span_of(value));
    }
    abp_buffer_add_char(out, '\n');
}

void describe_for_bash(abp_buffer *out, const char *name, const cli_command *command)
{
    abp_buffer_printf(out, "    '%s')\n", name);
    for (const cli_command *const *sub = command->subcommands; sub && *sub; sub++)
        abp_buffer_printf(out, "        commands+=' %s'\n", (*sub)->name);
    for (const cli_flag *const *flag = command->flags; flag && *flag; flag++) {
        add_flag(out, (*flag)->name, (*flag)->value);
        if ((*flag)->letter)
            add_flag(out, abp_format(out->arena, "-%c", (*flag)->letter), (*flag)->value);
    }
    if (command->operands) {
        abp_span operands = abp_span_of(command->operands);
        abp_buffer_add_text(out, "        operands=");
        add_offer(out, abp_span_split(&operands, ' '));
        abp_buffer_add_char(out, '\n');
    }
    abp_buffer_add_text(out, "        ;;\n");
}
