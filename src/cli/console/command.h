/*
 * The one description of each command. Parsing, help, the man page and completion all read it.
 *
 * A command's function gets a call whose flags and operand count are already checked, and returns
 * its exit code. All its memory comes from the call's arena: if that runs out, the exit code is
 * CLI_ERROR whatever the function returns.
 */
#ifndef ABP_CLI_CONSOLE_COMMAND_H
#define ABP_CLI_CONSOLE_COMMAND_H

#include "base/buffer.h"

enum { CLI_YES = 0, CLI_NO = 1, CLI_ERROR = 2 };

static inline int cli_worse(int a, int b)
{
    return a > b ? a : b;
}

/* A flag is known by its address, so commands that share one share its meaning. */
typedef struct cli_flag {
    const char *name;  /* "--key" */
    const char *value; /* "FILE"; or the only words allowed, as "json|cbor"; NULL for a switch */
    const char *help;  /* a lower-case line of at most 52; a default in brackets */
    char letter;       /* a short form, or 0 */
    bool is_input;     /* the value names a file to read, which may be - */
    bool repeats;
    bool required;
} cli_flag;

#define CLI_FLAGS(...) ((const cli_flag *const[]){__VA_ARGS__, NULL})
#define CLI_COMMANDS(...) ((const cli_command *const[]){__VA_ARGS__, NULL})

typedef struct cli_call cli_call;

/* What help says above a subcommand and those that follow it. */
typedef struct cli_heading {
    const struct cli_command *first; /* NULL ends a list */
    const char *text;
} cli_heading;

typedef struct cli_command {
    const char *name;
    const char *operands; /* "OLD NEW", "[CODE]", "INPUT..." or NULL; this gives their count */
    const char *summary;  /* one line, of at most 62 characters */
    const char *details;  /* a few sentences, which help wraps; or NULL */
    const cli_flag *const *flags; /* CLI_FLAGS(...), or NULL */
    const char *example;          /* one or more command lines */
    int (*run)(cli_call *call);
    bool aligns_nothing; /* so it can start without loading a locale */
    bool takes_program;  /* what follows -- and the operands is a command line to run */
    const struct cli_command *const *subcommands; /* CLI_COMMANDS(...), in place of `run` */
    const cli_heading *headings;                  /* or NULL */
} cli_command;

typedef struct cli_option {
    const cli_flag *flag;
    const char *value; /* "" for a switch */
} cli_option;

struct cli_call {
    abp_arena *arena;
    const cli_command *command;
    const char *name;      /* "abp seihou validate" */
    const char **operands; /* ended by NULL */
    size_t operand_count;
    const char *const *program; /* ended by NULL; or NULL */
    cli_option *options;        /* in the order given */
    size_t option_count;
    struct cli_destination *destination; /* NULL if the result goes to standard output */
};

extern const cli_flag cli_flag_json;
extern const cli_flag cli_flag_json_always; /* --json, where there is no other form */
extern const cli_flag cli_flag_output, cli_flag_force;

/* What a command takes if its result goes through cli_emit(). */
#define CLI_OUTPUT_FLAGS &cli_flag_output, &cli_flag_force

/* Finds the command that `arguments` name under `root`, and runs it or prints its help. */
int cli_dispatch(abp_arena *arena, const cli_command *root, const char *const *arguments);

/* Whether a command has this flag, given or not. */
bool cli_takes(const cli_command *command, const cli_flag *flag);

/* The value of a flag, or NULL if it was not given. */
const char *cli_value(const cli_call *call, const cli_flag *flag);

/* For a flag that repeats: its next value, or NULL after the last. `*cursor` starts at 0. */
const char *cli_next_value(const cli_call *call, const cli_flag *flag, size_t *cursor);

/* For a flag that lists its words: the position of the one given, or 0 if none was. */
int cli_choice(const cli_call *call, const cli_flag *flag);

static inline bool cli_has(const cli_call *call, const cli_flag *flag)
{
    return cli_value(call, flag) != NULL;
}

/* Whether --json or --format json was given. */
bool cli_wants_json(const cli_call *call);

/* The file that cli_flag_output names; NULL if the result goes to standard output. */
const char *cli_output_path(const cli_call *call);

/* Reads a whole number in decimal digits. False if `text` is none, or is above `most`. */
bool cli_parse_number(const char *text, uint64_t most, uint64_t *number);

/* Leaves `*number` alone if the flag is absent. False, after a message, if it is out of range. */
bool cli_number(const cli_call *call, const cli_flag *flag, uint64_t least, uint64_t most,
                uint64_t *number);

/* Likewise for a timestamp, as seconds since 1970. */
bool cli_time(const cli_call *call, const cli_flag *flag, int64_t *seconds);

/* Says what is wrong with the command line and where to find help. Returns CLI_ERROR. */
int cli_misuse(const cli_call *call, const char *format, ...) ABP_PRINTF(2, 3);

#endif
