/* From a file's name, through the library, to what is printed of the result. */
#ifndef ABP_CLI_SETTINGS_INPUT_H
#define ABP_CLI_SETTINGS_INPUT_H

#include "abp/report.h"
#include "cli/console/print.h"
#include "cli/settings/settings.h"

/* ---- Reading. "-" is standard input ---- */

/* Why a file could not be read, from an errno value. */
const char *cli_unreadable(abp_arena *arena, int error);

/* All of a setting's file. Returns CLI_YES or, after a message, CLI_ERROR. */
int cli_read(const cli_call *call, const char *path, abp_span *bytes);

typedef struct cli_input {
    const char *name;
    size_t line;      /* of a JSON Lines input; otherwise 0 */
    abp_span bytes;   /* ABP_NO_SPAN if `name` is still to be read */
    size_t limit;     /* of that read, if it is not the verifier's */
    bool is_found;    /* in a directory, not named by the user: it must be a regular file */
    int error;        /* an errno value, if it is known already that it cannot be read */
    const char *lack; /* constant text, if it stands for something that gave nothing to read */
} cli_input;

/*
 * Reads an input into `arena`, and tells the verifier the encoding that its name or --from gives
 * it. It prints nothing: after false, the client's result has the error.
 */
bool cli_fetch(const cli_client *client, abp_kind kind, abp_arena *arena, cli_input *input);

/* Opens what was fetched, under its name; NULL if that fails. A former one is only for comparing.
 */
abp_artifact *cli_open_fetched(const cli_client *client, const cli_input *input, bool is_former);

/* Fetches and opens an artifact of the client's kind, under its file's name. It prints nothing. */
abp_status cli_inspect(const cli_client *client, const char *path, abp_artifact **artifact);

/* ---- Telling ---- */

int cli_exit_code(abp_status status);

/* Appends the findings of the client's result. `name` and `line` are those of its main input. */
void cli_add_findings(abp_buffer *out, bool colour, const cli_client *client, const char *name,
                      size_t line);

/* Prints them, and returns the exit code of the result. */
int cli_say_findings(const cli_client *client, const char *name);

/* Likewise, and with --json it prints the report of a failed input. */
int cli_conclude(const cli_client *client, const char *name);

/* Prints the result as `verify` does: its report, and any findings that the report lacks. */
int cli_report(const cli_client *client, const char *name);

/* cli_inspect() and cli_conclude(), for a command that works on a verified file. */
int cli_open(const cli_client *client, const char *path, abp_artifact **artifact);

/* The same for a blueprint that a flag names. --from yields to a name that gives the file's form.
 */
int cli_open_blueprint(cli_client client, const char *path, abp_artifact **blueprint);

/* What the client's last call has written. */
abp_span cli_output(const cli_client *client);

/* An artifact's canonical bytes. */
abp_span cli_bytes_of(const abp_artifact *artifact);

#endif
