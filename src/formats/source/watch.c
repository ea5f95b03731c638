#include "formats/source/watch.h"

#include "files/path.h"

typedef struct sighting {
    const char *path;
    struct stat status;
    abp_digest digest; /* empty unless the file was read: its times may be too coarse to tell */
} sighting;

static void add(source_job *job, abp_buffer *list, sighting seen)
{
    seen.path = abp_format(job->arena, "%s", seen.path);
    abp_buffer_add(list, &seen, sizeof seen);
}

void source_watch(source_job *job, const char *path)
{
    sighting seen = {.path = path};
    if (stat(path, &seen.status) == 0)
        add(job, &job->listed, seen);
}

void source_watch_bytes(void *context, const char *path, const struct stat *status, abp_span bytes)
{
    source_job *job = context;
    add(job, &job->parsed, (sighting){path, *status, abp_digest_of(ABP_NO_DOMAIN, bytes)});
}

static bool give_up(source_job *job, const sighting *seen)
{
    return source_give_up(job,
                          (abp_finding){.input = seen->path,
                                        .message = "it changed while the source was being read",
                                        .help = "let whatever writes it finish, and try again"});
}

bool source_confirm_digest(source_job *job, const struct stat *status, const abp_digest *digest)
{
    ABP_EACH (sighting, seen, &job->parsed)
        if (file_is_same(&seen->status, status) && strcmp(seen->digest.text, digest->text) != 0)
            return give_up(job, seen);
    return true;
}

static bool confirm_all(source_job *job, const abp_buffer *list)
{
    ABP_EACH (sighting, seen, list) {
        struct stat now;
        if (stat(seen->path, &now) != 0 || !file_is_unchanged(&seen->status, &now))
            return give_up(job, seen);
    }
    return true;
}

bool source_confirm_unchanged(source_job *job)
{
    return confirm_all(job, &job->parsed) && confirm_all(job, &job->listed);
}
