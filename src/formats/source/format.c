#include "formats/source/format.h"

#include "formats/source/name.h"
#include "grammar/rule.h"

static source_port make_port(source_job *job, abp_span name, source_schema schema)
{
    source_widened widened = source_widen(job->arena, schema);
    return (source_port){.name = name, .schema = widened.schema, .lost = widened.lost};
}

static abp_span escape_own(source_job *job, const source *into, abp_span name,
                           abp_strictness strictness)
{
    return source_escape(job->arena, name, abp_format(job->arena, "%s.", into->format->name),
                         strictness);
}

source_port source_made_up_port(source_job *job, const char *name, source_schema schema)
{
    return make_port(job, abp_span_of(name), schema);
}

/* A port's name may also stand in the extension, where the scan is strict. */
source_port source_own_port(source_job *job, const source *into, abp_span name,
                            source_schema schema)
{
    return make_port(job, escape_own(job, into, name, ABP_STRICT), schema);
}

void source_add_made_up_capability(source_job *job, source *into, const char *name, abp_span text)
{
    abp_buffer whole = {.arena = job->arena};
    abp_buffer_add_text(&whole, name);
    if (text.data) {
        abp_buffer_add_char(&whole, ' ');
        abp_buffer_add_span(&whole, text);
    }
    abp_index_add(&into->capabilities,
                  source_escape(job->arena, abp_buffer_span(&whole), NULL, ABP_LENIENT), NULL);
}

void source_add_tool(source_job *job, source *into, abp_span name)
{
    abp_index_add(&into->capabilities, escape_own(job, into, name, ABP_LENIENT), NULL);
}

bool source_has_room(source_job *job, const source *into, size_t count)
{
    size_t most = (size_t)abp_rules[ABP_RULE_PORTS].most;
    return count <= most ||
           source_refuse(
               job, (abp_finding){.input = into->path,
                                  .message = abp_format(job->arena,
                                                        "it needs %zu input ports, and a blueprint "
                                                        "can have at most %zu",
                                                        count, most),
                                  .help = "declare fewer inputs, or split the blueprint"});
}

bool source_add_module(source_job *job, source *into, const char *name, const char *directory)
{
    abp_buffer_add(&into->module_directories, &directory, sizeof directory);
    return source_tree_add(job, &into->modules, directory, name);
}
