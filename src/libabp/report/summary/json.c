/* The summary for programs: the verifier's report, and the blueprint's members by name. */
#include "artifact/about.h"
#include "report/summary/parts.h"
#include "json/write.h"

static void put_extensions(abp_buffer *out, const abp_negotiation *negotiation)
{
    abp_put_open(out, '[');
    for (size_t i = 0; i < negotiation->count; i++) {
        const abp_extension *extension = &negotiation->extensions[i];
        abp_put_open(out, '{');
        abp_put_string(abp_put_name(out, "namespace"), abp_json_name(extension->body));
        abp_put_bool(abp_put_name(out, "critical"), extension->critical);
        abp_put_text(abp_put_name(out, "standing"), abp_extension_standing(extension));
        abp_put_integer(abp_put_name(out, "bytes"), extension->body->length);
        abp_put_close(out, '}');
    }
    abp_put_close(out, ']');
}

static void put_about(abp_buffer *out, const abp_json *about)
{
    abp_put_open(abp_put_name(out, "about"), '{');
    for (const char *const *name = ABP_WORDS(ABP_M_TITLE, ABP_M_SUMMARY); *name; name++)
        if (abp_json_text(abp_json_get(about, *name)).size)
            abp_put_value(abp_put_name(out, *name), abp_json_get(about, *name));
    abp_put_close(out, '}');
}

static void put_by_danger(abp_buffer *out, const abp_json *list)
{
    abp_index order = abp_danger_order(out->arena, list);
    abp_put_open(out, '[');
    for (size_t i = 0; i < order.count; i++)
        abp_put_value(out, order.entries[i].value);
    abp_put_close(out, ']');
}

void abp_summary_put_json(abp_buffer *out, const abp_artifact *blueprint)
{
    abp_buffer line = {.arena = out->arena};
    abp_put_evidence(&line, blueprint);
    const abp_json *report = abp_put_finish(&line);
    abp_put_open(out, '{');
    ABP_JSON_EACH (member, report)
        abp_put_value(abp_put_name_span(out, abp_json_name(member)), member);
    abp_page_put_notes(out, abp_source_notes(blueprint), NULL);
    put_about(out, abp_about(blueprint->document.root));
    ABP_JSON_EACH (member, blueprint->document.root) {
        abp_span name = abp_json_name(member);
        if (abp_json_find(report, name) || abp_is_evidence_member(&abp_blueprint, name))
            continue;
        abp_put_name_span(out, name);
        if (abp_span_is(name, ABP_M_EXTENSIONS))
            put_extensions(out, &blueprint->negotiation);
        else if (member->type == ABP_JSON_ARRAY)
            put_by_danger(out, member);
        else
            abp_put_value(out, member);
    }
    abp_put_close(out, '}');
}
