/* Paths here are absolute and end with no slash, so the file system's root is empty. */
#include "formats/pixiecore/project.h"

#include "formats/pixiecore/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static abp_span parent_of(abp_span path)
{
    while (path.size && path.data[--path.size] != '/')
        continue;
    return path;
}

static bool holds(abp_span directory, abp_span path)
{
    return path.size > directory.size && path.data[directory.size] == '/' &&
           memcmp(path.data, directory.data, directory.size) == 0;
}

static const char *relative_to(abp_arena *arena, abp_span directory, abp_span path)
{
    abp_buffer out = {.arena = arena};
    for (; directory.size && !holds(directory, path); directory = parent_of(directory))
        abp_buffer_add_text(&out, "../");
    abp_buffer_add_span(&out, abp_span_after(path, directory.size + 1));
    return abp_buffer_text(&out);
}

/* By the text alone, with no look at the file system. */
static const char *joined(abp_arena *arena, abp_span directory, abp_span relative)
{
    abp_buffer out = {.arena = arena};
    abp_buffer_add_span(&out, directory);
    while (relative.data) {
        abp_span step = abp_span_split(&relative, '/');
        if (abp_span_is(step, ".."))
            out.size = parent_of(abp_buffer_span(&out)).size;
        else if (step.size && !abp_span_is(step, "."))
            abp_buffer_printf(&out, "/%.*s", PIXIECORE_TEXT(step));
    }
    return abp_buffer_text(&out);
}

static abp_span project_root(abp_arena *arena, abp_span start)
{
    for (abp_span directory = start;; directory = parent_of(directory)) {
        if (access(joined(arena, directory, abp_span_of("package.json")), F_OK) == 0)
            return directory;
        if (!directory.size)
            return start;
    }
}

bool pixiecore_locate(pixiecore_job *job, const pixiecore_source *dataset, pixiecore_paths *paths)
{
    char here[PATH_MAX];
    char real_dataset[PATH_MAX];
    char real_blueprint[PATH_MAX];
    if (!realpath(".", here) || !realpath(dataset->path, real_dataset))
        return pixiecore_give_up(job, dataset->path, strerror(errno));
    const abp_json *link = abp_json_get(abp_json_get(dataset->document.root, "blueprint"), "path");
    abp_span relative = abp_json_text(link);
    if (abp_span_starts_with(relative, "/") || memchr(relative.data, '\0', relative.size))
        return pixiecore_refuse(job, dataset, link, "must be a path relative to the dataset");
    abp_span directory = parent_of(abp_span_of(real_dataset));
    abp_span root = project_root(job->arena, directory);
    const char *named = joined(job->arena, directory, relative);
    bool inside = holds(root, abp_span_of(named));
    if (inside && !realpath(named, real_blueprint))
        return pixiecore_refuse(job, dataset, link, "names no file: %s", strerror(errno));
    if (!inside || !holds(root, abp_span_of(real_blueprint)))
        return pixiecore_refuse(job, dataset, link,
                                "leads out of the project %.*s/, which is the nearest directory "
                                "with a package.json, or else the dataset's own; put a "
                                "package.json in or above the blueprint's directory",
                                PIXIECORE_TEXT(root));
    abp_span from = {here, here[1] ? strlen(here) : 0};
    *paths = (pixiecore_paths){relative_to(job->arena, from, abp_span_of(real_dataset)),
                               relative_to(job->arena, from, abp_span_of(real_blueprint)),
                               relative_to(job->arena, root, abp_span_of(real_blueprint))};
    abp_span printed =
        abp_span_of(abp_format(job->arena, "%s %s", paths->dataset, paths->blueprint_in_project));
    return abp_utf8_valid_size(printed) == printed.size ||
           pixiecore_give_up(job, dataset->path, "the path is not UTF-8, so JSON cannot hold it");
}
