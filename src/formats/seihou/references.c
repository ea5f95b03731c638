/* Checking the reference files that a blueprint lists. */
#include "files/confine.h"
#include "formats/seihou/checks.h"

#include <errno.h>
#include <sys/stat.h>

enum { MAX_FILES = 10000 };

static const struct {
    int error;
    const char *problem;
    const char *help;
} faults[] = {
    {EXDEV, "leads out of files/, or is a link that is absolute or leads nowhere",
     "copy the file into files/"},
    {EPERM, "lies in .git, which is no part of the source", "copy the file into files/"},
    {EISDIR, "in files/ is not a regular file", "list each file by itself"},
    {ENOENT, "is not in files/", "`src` is a path that starts from files/"},
    {ENOTDIR, "is not in files/", "`src` is a path that starts from files/"},
    {ENAMETOOLONG, "is too long, or takes too many directories and links", "shorten the way to it"},
};

static int examine(abp_arena *arena, const char *files, abp_span src)
{
    const char *real = NULL;
    struct stat status;
    int error = file_confine(arena, files, src, &real);
    if (error)
        return error;
    return stat(real, &status) != 0 ? errno : S_ISREG(status.st_mode) ? 0 : EISDIR;
}

static void refuse(seihou_report *report, const abp_json *src, int error)
{
    const char *name = seihou_quote(seihou_at(report, src), abp_json_text(src));
    for (size_t i = 0; i < ABP_COUNT(faults); i++) {
        if (faults[i].error == error) {
            seihou_note(report, ABP_DENIAL, faults[i].help, "%s %s", name, faults[i].problem);
            return;
        }
    }
    seihou_note(report, ABP_ERROR, NULL, "cannot examine %s: %s", name, strerror(error));
}

void seihou_check_files(seihou_report *report, seihou_blueprint *blueprint)
{
    const abp_json *listed = abp_json_get(blueprint->record, "files");
    if (abp_json_count(listed) > MAX_FILES) {
        seihou_fault(seihou_at(report, listed), "there are more than the limit of %d", MAX_FILES);
        return;
    }
    const char *files = NULL;
    int folder_error =
        file_confine(report->arena, blueprint->directory, abp_span_of("files"), &files);
    ABP_JSON_EACH (file, listed) {
        const abp_json *src = abp_json_get(file, "src");
        int error = folder_error ? folder_error : examine(report->arena, files, abp_json_text(src));
        if (error)
            refuse(report, src, error);
    }
}
