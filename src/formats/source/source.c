#include "formats/source/format.h"

#include "files/confine.h"
#include "files/path.h"
#include "files/read.h"
#include "formats/source/watch.h"
#include "grammar/rule.h"
#include "json/limits.h"
#include "json/write.h"

#include <errno.h>
#include <sys/stat.h>

static const source_format *const formats[] = {&source_pixiecore, &source_seihou, NULL};

const source_format *source_format_at(abp_arena *arena, const char *path)
{
    for (size_t i = 0; formats[i]; i++)
        if (formats[i]->recognises(arena, path))
            return formats[i];
    return NULL;
}

const source_format *source_format_named(abp_span name)
{
    for (size_t i = 0; formats[i]; i++)
        if (abp_span_is(name, formats[i]->name))
            return formats[i];
    return NULL;
}

static bool refuse_path(source_job *job, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return source_cannot_read(job, path, errno);
    abp_buffer help = {.arena = job->arena};
    for (size_t i = 0; formats[i]; i++)
        abp_buffer_printf(&help, "%s %s for %s", i ? ", or" : "name", formats[i]->shape,
                          formats[i]->title);
    return source_give_up(job, (abp_finding){.input = path,
                                             .message = "this is no source that abp knows",
                                             .help = abp_buffer_text(&help)});
}

bool source_open(source_job *job, const char *path, source *into)
{
    abp_arena *arena = job->arena;
    *into = (source){.path = path,
                     .format = source_format_at(arena, path),
                     .files = source_tree_new(arena),
                     .modules = source_tree_new(arena),
                     .module_directories.arena = arena,
                     .inputs.arena = arena,
                     .capabilities = abp_index_new(arena, 0)};
    return source_tree_add(job, &into->files, path, "");
}

static bool settle_capabilities(source_job *job, source *into)
{
    abp_index *names = &into->capabilities;
    if (!abp_index_sort(names))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++)
        if (!count || !abp_span_equal(names->entries[count - 1].key, names->entries[i].key))
            names->entries[count++] = names->entries[i];
    names->count = count;
    size_t most = (size_t)abp_rules[ABP_RULE_CAPABILITIES].most;
    return count <= most ||
           source_refuse(job, (abp_finding){.input = into->path,
                                            .message = abp_format(
                                                job->arena,
                                                "its tools and commands need %zu capabilities, "
                                                "and a blueprint can have at most %zu",
                                                count, most),
                                            .help = "allow fewer tools, use base modules with "
                                                    "fewer commands, or split the blueprint"});
}

static bool check_name_sizes(source_job *job, const source *from)
{
    uint32_t most = abp_protocol_limits.most[ABP_LIMIT_STRING];
    bool fit = true;
    for (size_t i = 0; i < from->capabilities.count; i++)
        fit &= from->capabilities.entries[i].key.size <= most;
    ABP_EACH (source_port, port, &from->inputs)
        fit &= port->name.size <= most;
    return fit ||
           source_refuse(job, (abp_finding){.input = from->path,
                                            .message = abp_format(
                                                job->arena,
                                                "an input, tool or command is longer than the "
                                                "%u bytes that a blueprint's name can have",
                                                (unsigned)most)});
}

static void put_widened(abp_buffer *out, const source *from)
{
    abp_index names = abp_index_new(out->arena, 0);
    ABP_EACH (source_port, port, &from->inputs)
        if (port->lost)
            abp_index_add(&names, port->name, NULL);
    if (from->output.lost)
        abp_index_add(&names, from->output.name, NULL);
    if (!abp_index_sort(&names) || !names.count)
        return;
    abp_put_open(abp_put_name(out, "widened"), '[');
    for (size_t i = 0; i < names.count; i++)
        abp_put_string(out, names.entries[i].key);
    abp_put_close(out, ']');
}

static bool write_seal(source_job *job, source *into)
{
    const abp_json *files = source_tree_seal(job, &into->files, into->path);
    const abp_json *modules = files ? source_tree_seal(job, &into->modules, job->modules) : NULL;
    if (!modules)
        return false;
    abp_buffer out = {.arena = job->arena};
    abp_put_open(&out, '{');
    abp_put_text(abp_put_name(&out, "format"), into->format->name);
    abp_put_integer(abp_put_name(&out, "mapping"), into->mapping);
    abp_put_value(abp_put_name(&out, "files"), files);
    if (modules->size)
        abp_put_value(abp_put_name(&out, "modules"), modules);
    put_widened(&out, into);
    abp_put_close(&out, '}');
    into->seal = abp_put_finish(&out);
    return into->seal != NULL;
}

bool source_read(source_job *job, source *into)
{
    if (!into->format)
        return refuse_path(job, into->path);
    into->mapping = job->sealed_by ? job->sealed_by : into->format->mapping;
    file_witness witness = {.see = source_watch_bytes, .context = job};
    file_add_witness(&witness);
    bool is_read = into->format->read(job, into);
    file_remove_witness(&witness);
    return is_read && settle_capabilities(job, into) && check_name_sizes(job, into) &&
           write_seal(job, into) && source_confirm_unchanged(job);
}

bool source_load(source_job *job, const char *path, source *into)
{
    if (!source_format_at(job->arena, path))
        return refuse_path(job, path);
    return source_open(job, path, into) && source_read(job, into);
}

static bool lies_within(abp_arena *arena, const char *directory, const char *root)
{
    const char *inner;
    const char *outer;
    return file_confine(arena, directory, abp_span_of("."), &inner) == 0 &&
           file_confine(arena, root, abp_span_of("."), &outer) == 0 &&
           abp_span_starts_with(abp_span_of(file_join(arena, inner, "")),
                                file_join(arena, outer, ""));
}

bool source_would_hold(abp_arena *arena, const source *from, const char *path)
{
    const char *directory = file_parent(arena, path);
    typedef const char *name;
    ABP_EACH (name, module, &from->module_directories)
        if (lies_within(arena, directory, *module))
            return true;
    return lies_within(arena, directory, from->path) || source_tree_find(&from->files, path).data ||
           source_tree_find(&from->modules, path).data;
}
