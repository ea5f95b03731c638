#include "formats/pixiecore/git.h"

#include "files/program.h"

extern char **environ;

enum { LONGEST_ANSWER = 1 << 30 };

/*
 * The only variables of its own that Git is given. They say where it is installed, where it may
 * look and whom it trusts. The others choose another repository, index or reading of paths.
 */
static const char *const kept_variables[] = {
    "GIT_CONFIG_",
    "GIT_EXEC_PATH=", "GIT_CEILING_DIRECTORIES=", "GIT_DISCOVERY_ACROSS_FILESYSTEM="};

static bool is_kept(abp_span variable)
{
    for (size_t i = 0; i < ABP_COUNT(kept_variables); i++)
        if (abp_span_starts_with(variable, kept_variables[i]))
            return true;
    return !abp_span_starts_with(variable, "GIT_");
}

/* With no protocol allowed, a partial clone cannot fetch what it lacks. */
static char *const *environment(abp_arena *arena)
{
    static const char *const own[] = {"GIT_ALLOW_PROTOCOL=", NULL};
    abp_buffer list = {.arena = arena};
    for (char **variable = environ; variable && *variable; variable++)
        if (is_kept(abp_span_of(*variable)))
            abp_buffer_add(&list, variable, sizeof *variable);
    abp_buffer_add(&list, own, sizeof own);
    return (void *)list.data;
}

const char *pixiecore_git(abp_arena *arena, const char *directory, const char *const *arguments,
                          size_t limit, abp_span *output)
{
    /* Reading needs no monitor program, and `git replace` is one clone's view of a commit. */
    const char *const prefix[] = {
        "git", "-c", "core.fsmonitor=false", "-c", "core.useReplaceRefs=false", "-C", directory};
    char *const *variables = environment(arena);
    abp_buffer command = {.arena = arena};
    abp_buffer_add(&command, prefix, sizeof prefix);
    do
        abp_buffer_add(&command, arguments, sizeof *arguments);
    while (*arguments++);
    file_program git = {(void *)command.data, variables, .limit = limit, .hears_errors = true};
    int error = file_run(arena, &git);
    if (error)
        return abp_format(arena, "git could not be run: %s", strerror(error));
    *output = git.output;
    if (output->size > limit || git.status == 0)
        return NULL;
    return abp_format(arena, "git failed: %.*s", (int)strcspn(git.errors, "\n"), git.errors);
}

bool pixiecore_ask_git(pixiecore_job *job, const char *directory, const char *const *arguments,
                       abp_span *output)
{
    const char *failure = pixiecore_git(job->arena, directory, arguments, LONGEST_ANSWER, output);
    if (!failure && output->size > LONGEST_ANSWER)
        failure = "Git's list of files is larger than the limit of 1 GiB";
    return !failure || pixiecore_give_up(job, directory, failure);
}
