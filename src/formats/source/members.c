#include "formats/source/members.h"

#include "artifact/source.h"
#include "author/starter.h"
#include "json/canonical.h"
#include "json/write.h"

enum { LONGEST_SLUG = 64 };

static const char *const of_port[] = {ABP_M_SCHEMA, ABP_M_REQUIRED, NULL};
static const char *const of_capability[] = {NULL};

const source_list source_lists[] = {
    {ABP_M_INPUT_PORTS, ABP_M_NAME, "input port", of_port},
    {ABP_M_OUTPUT_PORTS, ABP_M_NAME, "output port", of_port},
    {ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_OPERATION_FAMILY, "capability", of_capability},
    {0},
};

abp_span source_entry_name(const source_list *list, const abp_json *entry)
{
    return abp_json_text(abp_json_get(entry, list->key));
}

const abp_json *source_entry_like(const source_list *list, const abp_json *entries,
                                  const abp_json *entry)
{
    abp_span name = source_entry_name(list, entry);
    ABP_JSON_EACH (other, name.data ? entries : NULL) {
        abp_span other_name = source_entry_name(list, other);
        if (other_name.data && abp_span_equal(other_name, name))
            return other;
    }
    return NULL;
}

bool source_entries_agree(abp_arena *arena, const source_list *list, const abp_json *a,
                          const abp_json *b)
{
    for (const char *const *name = list->decided; *name; name++)
        if (!abp_json_equal(arena, abp_json_get(a, *name), abp_json_get(b, *name)))
            return false;
    return true;
}

static void put_classification(abp_buffer *out)
{
    abp_put_highest(out, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION);
}

static void put_port(abp_buffer *out, const source_port *port)
{
    abp_put_open(out, '{');
    abp_put_string(abp_put_name(out, ABP_M_NAME), port->name);
    put_classification(out);
    abp_put_bool(abp_put_name(out, ABP_M_REQUIRED), port->required);
    abp_put_value(abp_put_name(out, ABP_M_SCHEMA), port->schema);
    abp_put_close(out, '}');
}

static void put_id(abp_buffer *out, abp_span name)
{
    abp_buffer slug = {.arena = out->arena};
    bool gap = false;
    for (size_t i = 0; i < name.size && slug.size < LONGEST_SLUG; i++) {
        char c = abp_to_lower(name.data[i]);
        bool is_kept = abp_is_lower(c) || abp_is_digit(c);
        if (is_kept)
            abp_buffer_printf(&slug, "%s%c", gap && slug.size ? "-" : "", c);
        gap = !is_kept;
    }
    abp_put_text(
        abp_put_name(out, ABP_M_BLUEPRINT_ID),
        abp_format(out->arena, "com.example/%s", slug.size ? abp_buffer_text(&slug) : "blueprint"));
}

/* Sealing fills it in. Until then it keeps the draft from being sealed without its source. */
static void put_extensions(abp_buffer *out, const source *from)
{
    const char *seal = abp_format(out->arena, "{\"format\":\"%s\"}", from->format->name);
    abp_put_blank_extensions(out, ABP_SOURCE_NAMESPACE, abp_span_of(seal));
}

const abp_json *source_members(abp_arena *arena, const source *from)
{
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    put_id(&out, from->name);
    put_extensions(&out, from);
    put_classification(&out);
    abp_put_open(abp_put_name(&out, ABP_M_INPUT_PORTS), '[');
    ABP_EACH (source_port, port, &from->inputs)
        put_port(&out, port);
    abp_put_close(&out, ']');
    abp_put_open(abp_put_name(&out, ABP_M_OUTPUT_PORTS), '[');
    put_port(&out, &from->output);
    abp_put_close(&out, ']');
    abp_put_open(abp_put_name(&out, ABP_M_OUTPUT_CONTRACT), '{');
    abp_put_string(abp_put_name(&out, ABP_M_PORT), from->output.name);
    put_classification(&out);
    abp_put_close(&out, '}');
    abp_put_open(abp_put_name(&out, ABP_M_CAPABILITY_REQUIREMENTS), '[');
    for (size_t i = 0; i < from->capabilities.count; i++)
        abp_put_capability(&out, &(abp_capability){.name = from->capabilities.entries[i].key});
    abp_put_close(&out, ']');
    abp_put_close(&out, '}');
    return abp_put_finish(&out);
}
