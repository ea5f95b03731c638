/* What the files of `abp pixiecore` share. */
#ifndef ABP_CLI_COMMANDS_PIXIECORE_H
#define ABP_CLI_COMMANDS_PIXIECORE_H

#include "cli/commands/validation.h"
#include "formats/pixiecore/blueprint.h"

extern const cli_command cli_pixiecore_test, cli_pixiecore_play, cli_pixiecore_eval,
    cli_pixiecore_create;
extern const cli_command cli_pixiecore_render, cli_pixiecore_check_output, cli_pixiecore_versions;

/* The exit code of a job that failed. */
static inline int cli_pixiecore_code(const pixiecore_job *job)
{
    return job->undecided ? CLI_ERROR : CLI_NO;
}

/* Adds a job's warnings and faults to the problems of a cli_validation. */
void cli_pixiecore_add_problems(abp_buffer *problems, const pixiecore_job *job);

/* Prints the warnings and faults of a job that failed, and returns its exit code. */
int cli_pixiecore_faults(const cli_call *call, const pixiecore_job *job);

/* Prints the warnings of a job that passed. */
void cli_pixiecore_warn(const cli_call *call, const pixiecore_job *job);

/* Prints JSON as PixieCore does, indented by two spaces. */
int cli_pixiecore_print_json(const cli_call *call, const abp_buffer *json);

/* Prints one line that may hold text from an input. */
int cli_pixiecore_print_line(const cli_call *call, const char *line);

/* Prints "WHAT valid: NAME (VERSION)". */
int cli_pixiecore_print_valid(const cli_call *call, const char *what,
                              const pixiecore_blueprint *blueprint);

/* For the commands that bind inputs. */
extern const cli_flag cli_pixiecore_flag_lenient;

#endif
