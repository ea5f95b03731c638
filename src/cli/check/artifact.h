/* Reading an artifact: from its name, through a verifier, to an outcome. */
#ifndef ABP_CLI_CHECK_ARTIFACT_H
#define ABP_CLI_CHECK_ARTIFACT_H

#include "cli/review/outcome.h"
#include "cli/settings/settings.h"

/* A verifier and a result for one thread. */
typedef struct cli_checker {
    const cli_settings *settings;
    abp_verifier *verifier;
    abp_result *result;
} cli_checker;

typedef struct cli_input {
    const char *name;
    size_t line;      /* of a JSON Lines input; otherwise 0 */
    abp_span bytes;   /* ABP_NO_SPAN if `name` is still to be read */
    bool is_found;    /* in a directory, not named by the user: it must be a regular file */
    int error;        /* an errno value, if it is known already that it cannot be read */
    const char *lack; /* constant text, if it stands for something that gave nothing to read */
} cli_input;

/*
 * Returns CLI_YES or, after a message, CLI_ERROR. It lives in `arena`; if that is NULL it has
 * memory of its own, and must be freed either way.
 */
int cli_checker_init(cli_checker *checker, const cli_settings *settings, abp_arena *arena);
void cli_checker_free(cli_checker *checker);

/* Prints nothing. The outcome lasts until the checker's next input or the arena's reset. */
review_outcome cli_check(const cli_checker *checker, abp_arena *arena, cli_input input);

/*
 * For a command that works on a verified file: checks `path`, reports any problem or warning, and
 * returns the exit code. After CLI_YES the outcome lasts as long as the call.
 */
int cli_open(const cli_settings *settings, const char *path, review_outcome *outcome);

/* With --json, prints the line of `verify --json` for an input that failed. Gives the exit code. */
int cli_report_failure(const cli_call *call, const review_outcome *outcome);

/* cli_open() for the command's first operand, with the settings of its flags. */
int cli_open_operand(const cli_call *call, review_outcome *outcome);

/* Gives an outcome that is not invalid its verdict, and a problem with that label. */
void cli_set_problem(review_outcome *outcome, review_verdict verdict, const char *text,
                     const char *help);

#endif
