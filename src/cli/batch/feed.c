#include "cli/batch/feed.h"

#include "files/lines.h"
#include "files/path.h"
#include "files/walk.h"

#include <limits.h>
#include <stdlib.h>

typedef struct feed {
    batch_pool *pool;
    bool as_lines;
    const char *root; /* the operand */
    const char *path; /* whose lines are being read */
    size_t count;
    bool goes_on;
} feed;

static bool add(feed *f, cli_input input)
{
    f->count++;
    f->goes_on = batch_pool_add(f->pool, input);
    return f->goes_on;
}

static bool is_blank(abp_span line)
{
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i] != ' ' && line.data[i] != '\t')
            return false;
    return true;
}

static bool take_line(void *context, abp_span line, size_t number)
{
    feed *f = context;
    if (line.size <= batch_pool_limit(f->pool) && is_blank(line))
        return true;
    return add(f, (cli_input){.name = f->path, .line = number, .bytes = line});
}

static bool flush(void *context)
{
    feed *f = context;
    f->goes_on = batch_pool_flush(f->pool);
    return f->goes_on;
}

static void feed_file(feed *f, const char *path, bool is_found)
{
    if (!f->as_lines) {
        add(f, (cli_input){.name = path, .is_found = is_found});
        return;
    }
    f->path = path;
    file_line_reader reader = {take_line, flush, f, batch_pool_limit(f->pool)};
    int error = file_read_lines(path, is_found, &reader);
    if (error)
        add(f, (cli_input){.name = path, .error = error});
}

static bool is_wanted(const feed *f, const char *name)
{
    return f->as_lines ? cli_has_suffix(name, ".jsonl") || cli_has_suffix(name, ".ndjson")
                       : cli_has_suffix(name, ".json") || cli_has_suffix(name, ".cbor");
}

/* What a link leads to within the directory is met under its own name, unless that is in .git. */
static bool leads_to_unwalked(const feed *f, const file_entry *entry)
{
    char root[PATH_MAX];
    char end[PATH_MAX];
    if (entry->type != FILE_LINK || !file_is_directory(entry->path))
        return false;
    if (!realpath(f->root, root) || !realpath(entry->path, end))
        return true;
    abp_span below = abp_span_of(end);
    return !abp_span_take(&below, abp_span_of(root)) || (below.size && below.data[0] != '/') ||
           abp_span_contains(below, "/.git/") || abp_span_ends_with(below, "/.git");
}

static file_step visit(void *context, const file_entry *entry)
{
    feed *f = context;
    if (entry->error)
        add(f, (cli_input){.name = entry->path, .error = entry->error});
    else if (entry->type == FILE_DIRECTORY)
        return strcmp(entry->name, ".git") == 0 ? FILE_SKIP : FILE_CONTINUE;
    else if (leads_to_unwalked(f, entry))
        add(f, (cli_input){
                   .name = entry->path,
                   .lack = "this link leads to a directory outside, which is not checked; "
                           "put the files here, or remove the link and name that directory too"});
    else if (is_wanted(f, entry->name))
        feed_file(f, entry->path, true);
    return f->goes_on ? FILE_CONTINUE : FILE_STOP;
}

bool batch_feed(batch_pool *pool, const char *operand, bool as_lines, const char *if_empty)
{
    feed f = {.pool = pool, .root = operand, .as_lines = as_lines, .goes_on = true};
    const char *lack =
        as_lines ? "there is no line to check: a directory needs *.jsonl files" : if_empty;
    int error = 0;
    if (file_is_directory(operand)) {
        error = file_walk(operand, visit, &f);
    } else {
        feed_file(&f, operand, false);
        lack = "there is no line to check";
    }
    if (error || (!f.count && f.goes_on && lack))
        add(&f, (cli_input){.name = operand, .error = error, .lack = error ? NULL : lack});
    return f.goes_on;
}
