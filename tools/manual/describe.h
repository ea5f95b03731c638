/* A command's description in the languages of man, bash and zsh. */
#ifndef ABP_TOOLS_MANUAL_DESCRIBE_H
#define ABP_TOOLS_MANUAL_DESCRIBE_H

#include "cli/console/command.h"

/* Appends one command, without its subcommands' own entries. `name` is as in "abp seihou new". */
typedef void describer(abp_buffer *out, const char *name, const cli_command *command);

describer describe_for_man, describe_for_bash, describe_for_zsh;

typedef enum offer_kind { OFFER_NOTHING, OFFER_FILES, OFFER_DIRECTORIES, OFFER_WORDS } offer_kind;

typedef struct offer {
    offer_kind kind;
    const char *words; /* for OFFER_WORDS, with spaces between them */
} offer;

/* What a shell should offer in the place of a flag's value or an operand, such as "[ID=]FILE". */
offer offer_for(abp_arena *arena, abp_span placeholder);

#endif
