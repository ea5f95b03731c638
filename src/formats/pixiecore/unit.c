#include "formats/pixiecore/unit.h"

#include "files/path.h"
#include "json/write.h"

#include <limits.h>
#include <stdlib.h>

/* Where a unit's files lie within it; each %s is the unit's name. */
#define PIXIECORE_UNIT_BLUEPRINT "%s.yaml"
#define PIXIECORE_UNIT_DATASET "evaluations/%s.yaml"
#define PIXIECORE_UNIT_CONTRACT_TEST "tests/%s.contract.test.ts"

/* Where the path ends in . or .., only the file system knows the name. */
static const char *last_name(abp_arena *arena, const char *directory)
{
    char real[PATH_MAX];
    const char *path = file_bare_path(arena, directory);
    const char *name = file_name(path);
    if ((strcmp(name, ".") == 0 || strcmp(name, "..") == 0) && realpath(path, real))
        return abp_format(arena, "%s", file_name(real));
    return name;
}

const char *pixiecore_unit_name(pixiecore_job *job, const char *directory)
{
    const char *name = last_name(job->arena, directory);
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    if (size && !name[size] && name[0] != '-' && name[size - 1] != '-' && !strstr(name, "--"))
        return name;
    pixiecore_refuse_file(job, directory,
                          "a unit's directory must be named with "
                          "lower-case letters and digits, with single hyphens between them");
    return NULL;
}

static bool check_link(pixiecore_job *job, const pixiecore_source *dataset, const char *unit,
                       const pixiecore_blueprint *blueprint)
{
    const abp_json *link = abp_json_get(dataset->document.root, "blueprint");
    const abp_json *path = abp_json_get(link, "path");
    const char *wanted = abp_format(job->arena, "../" PIXIECORE_UNIT_BLUEPRINT, unit);
    if (!abp_json_text_is(path, wanted))
        return pixiecore_refuse(job, dataset, path, "must be %s", wanted);
    if (!abp_json_get(link, "version"))
        return pixiecore_refuse(job, dataset, link, "must pin the blueprint's version in a unit");
    return pixiecore_check_pin(job, dataset, blueprint);
}

static bool check_contract_test(pixiecore_job *job, const char *path, abp_span text)
{
    if (abp_span_contains(text, PIXIECORE_PACKAGE "/core") ||
        abp_span_contains(text, PIXIECORE_PACKAGE "/internal"))
        return pixiecore_refuse_file(job, path,
                                     "a contract test may use only the public API, and not "
                                     "/core or /internal of " PIXIECORE_PACKAGE);
    bool imports = abp_span_contains(text, "from '" PIXIECORE_PACKAGE "'") ||
                   abp_span_contains(text, "from \"" PIXIECORE_PACKAGE "\"");
    return imports || pixiecore_refuse_file(
                          job, path, "a contract test must import from '" PIXIECORE_PACKAGE "'");
}

bool pixiecore_test_unit(pixiecore_job *job, const char *directory, pixiecore_blueprint *blueprint,
                         abp_buffer *out)
{
    enum { BLUEPRINT, DATASET, CONTRACT_TEST, PARTS };
    const char *unit = pixiecore_unit_name(job, directory);
    if (!unit)
        return false;
    int error = file_check_directory(directory);
    if (error)
        return pixiecore_give_up(job, directory, strerror(error));
    const char *parts[PARTS] = {abp_format(job->arena, PIXIECORE_UNIT_BLUEPRINT, unit),
                                abp_format(job->arena, PIXIECORE_UNIT_DATASET, unit),
                                abp_format(job->arena, PIXIECORE_UNIT_CONTRACT_TEST, unit)};
    const char *paths[PARTS];
    for (size_t i = 0; i < PARTS; i++)
        paths[i] = file_join(job->arena, file_bare_path(job->arena, directory), parts[i]);
    abp_span bytes;
    pixiecore_source dataset;
    if (!pixiecore_read_part(job, paths[BLUEPRINT], &bytes) ||
        !pixiecore_load(job, paths[BLUEPRINT], bytes, blueprint) ||
        !pixiecore_read_part(job, paths[DATASET], &bytes) ||
        !pixiecore_load_dataset(job, paths[DATASET], bytes, &dataset) ||
        !check_link(job, &dataset, unit, blueprint) ||
        !pixiecore_read_part(job, paths[CONTRACT_TEST], &bytes) ||
        !check_contract_test(job, paths[CONTRACT_TEST], bytes))
        return false;
    abp_put_open(out, '{');
    abp_put_bool(abp_put_name(out, "valid"), true);
    abp_put_text(abp_put_name(out, "unit"), unit);
    abp_put_text(abp_put_name(out, "blueprint"), parts[BLUEPRINT]);
    abp_put_string(abp_put_name(out, "version"), blueprint->version);
    abp_put_text(abp_put_name(out, "dataset"), parts[DATASET]);
    abp_put_text(abp_put_name(out, "contract_test"), parts[CONTRACT_TEST]);
    abp_put_close(out, '}');
    return true;
}
