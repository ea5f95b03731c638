/* The summary for programs: the verifier's report, and the blueprint's members by name. */
#include "cli/review/summary/parts.h"
#include "json/write.h"

const char *summary_standing(const abp_extension *extension)
{
    if (extension->quarantined)
        return "unregistered";
    if (!extension->notice)
        return "active";
    if (strcmp(extension->notice, "extension_deprecated") == 0)
        return "deprecated";
    return strcmp(extension->notice, "extension_retired") == 0 ? "retired" : "reserved";
}

static void put_extensions(abp_buffer *out, const abp_negotiation *negotiation)
{
    abp_put_open(out, '[');
    for (size_t i = 0; i < negotiation->count; i++) {
        const abp_extension *extension = &negotiation->extensions[i];
        abp_put_open(out, '{');
        abp_put_string(abp_put_name(out, "namespace"), abp_json_name(extension->body));
        abp_put_bool(abp_put_name(out, "critical"), extension->critical);
        abp_put_text(abp_put_name(out, "standing"), summary_standing(extension));
        abp_put_integer(abp_put_name(out, "bytes"), extension->body->length);
        abp_put_close(out, '}');
    }
    abp_put_close(out, ']');
}

static void put_by_danger(abp_buffer *out, const abp_json *list)
{
    abp_index order = danger_order(out->arena, list);
    abp_put_open(out, '[');
    for (size_t i = 0; i < order.count; i++)
        abp_put_value(out, order.entries[i].value);
    abp_put_close(out, ']');
}

void summary_put_json(abp_buffer *out, const review_outcome *outcome, const char *const *notes)
{
    abp_buffer line = {.arena = out->arena};
    review_add_report(&line, outcome);
    const abp_json *report = abp_put_finish(&line);
    abp_put_open(out, '{');
    ABP_JSON_EACH (member, report)
        abp_put_value(abp_put_name_span(out, abp_json_name(member)), member);
    page_put_notes(out, notes, NULL);
    ABP_JSON_EACH (member, outcome->verifier->sealed.document.root) {
        abp_span name = abp_json_name(member);
        if (abp_json_find(report, name) || abp_is_evidence_member(&abp_blueprint, name))
            continue;
        abp_put_name_span(out, name);
        if (abp_span_is(name, ABP_M_EXTENSIONS))
            put_extensions(out, &outcome->verifier->negotiation);
        else if (member->type == ABP_JSON_ARRAY)
            put_by_danger(out, member);
        else
            abp_put_value(out, member);
    }
    abp_put_close(out, '}');
}
