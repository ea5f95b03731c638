/* A command as one branch of the `case` in frame.zsh: see _arguments in zshcompsys(1). */
#include "describe.h"

/* Text for a field of a specification that stands in single quotes. */
static const char *field(abp_arena *arena, abp_span text)
{
    abp_buffer out = {.arena = arena};
    for (size_t i = 0; i < text.size; i++) {
        if (strchr("\\[]:", text.data[i]))
            abp_buffer_add_char(&out, '\\');
        if (text.data[i] == '\'')
            abp_buffer_add_text(&out, "'\\''");
        else
            abp_buffer_add_char(&out, text.data[i]);
    }
    return abp_buffer_text(&out);
}

static void add_value(abp_buffer *out, abp_span placeholder)
{
    static const char *const actions[] = {
        [OFFER_NOTHING] = " ", [OFFER_FILES] = "_files", [OFFER_DIRECTORIES] = "_files -/"};
    offer it = offer_for(out->arena, placeholder);
    abp_buffer_printf(out, ":%s:%s", field(out->arena, placeholder),
                      it.kind == OFFER_WORDS ? abp_format(out->arena, "(%s)", it.words)
                                             : actions[it.kind]);
}

static void add_flag(abp_buffer *out, const char *name, const cli_flag *flag)
{
    abp_buffer_add_text(out, "        '");
    if (flag->repeats)
        abp_buffer_add_char(out, '*');
    else if (flag->letter)
        abp_buffer_printf(out, "(-%c %s)", flag->letter, flag->name);
    abp_buffer_printf(out, "%s%s[%s]", name, flag->value && name == flag->name ? "=" : "",
                      field(out->arena, abp_span_of(flag->help)));
    if (flag->value)
        add_value(out, abp_span_of(flag->value));
    abp_buffer_add_text(out, "'\n");
}

static void add_operands(abp_buffer *out, abp_span operands)
{
    while (operands.data) {
        abp_span operand = abp_span_split(&operands, ' ');
        abp_buffer_printf(out, "        '%s", abp_span_ends_with(operand, "...") ? "*" : "");
        add_value(out, operand);
        abp_buffer_add_text(out, "'\n");
    }
}

void describe_for_zsh(abp_buffer *out, const char *name, const cli_command *command)
{
    abp_buffer_printf(out, "    '%s') %s=(\n", name,
                      command->subcommands ? "subcommands" : "arguments");
    for (const cli_command *const *sub = command->subcommands; sub && *sub; sub++)
        abp_buffer_printf(out, "        '%s:%s'\n", (*sub)->name,
                          field(out->arena, abp_span_of((*sub)->summary)));
    for (const cli_flag *const *flag = command->flags; flag && *flag; flag++) {
        add_flag(out, (*flag)->name, *flag);
        if ((*flag)->letter)
            add_flag(out, abp_format(out->arena, "-%c", (*flag)->letter), *flag);
    }
    if (command->operands)
        add_operands(out, abp_span_of(command->operands));
    abp_buffer_add_text(out, "    ) ;;\n");
}
