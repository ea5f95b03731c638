/* The summary as a page: one function to a section. */
#include "artifact/about.h"
#include "artifact/source.h"
#include "keys/jwk.h"
#include "report/page/phrase.h"
#include "report/summary/arguments.h"
#include "report/summary/parts.h"

enum { MOST_PROPERTIES = 8, LONGEST_TITLE = 80, LONGEST_SUMMARY = 300 };

static abp_cell literal_of(abp_arena *arena, const abp_json *item, const char *member)
{
    return abp_literal(abp_phrase_value(arena, abp_json_get(item, member)));
}

static abp_cell word_of(abp_arena *arena, const abp_json *item, const char *member, abp_style tone)
{
    return abp_toned(abp_phrase_word(arena, abp_json_text(abp_json_get(item, member))), tone);
}

static abp_cell impact_of(abp_arena *arena, const abp_json *item)
{
    return abp_summary_impact(arena, abp_danger_rank(item, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT));
}

static abp_cell kind_of(abp_arena *arena, const abp_json *item)
{
    bool mutates = abp_danger_is_mutation(abp_json_get(item, ABP_M_OPERATION_KIND));
    return word_of(arena, item, ABP_M_OPERATION_KIND, mutates ? ABP_CAUTION : ABP_PLAIN);
}

static abp_cell data_of(abp_arena *arena, const abp_json *item)
{
    return abp_summary_classification(
        arena, abp_danger_rank(item, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION));
}

static abp_cell approval_of(abp_arena *arena, const abp_json *root, const abp_json *item)
{
    bool is_unattended = abp_danger_is_unattended(root, item);
    int rank = is_unattended ? 0 : abp_danger_approval(root, item);
    return abp_toned(abp_phrase_word(arena, abp_rules[ABP_RULE_APPROVAL].fields[rank].name),
                     is_unattended ? ABP_BAD : ABP_PLAIN);
}

static void add_capabilities(abp_page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    abp_section *section = abp_add_section(
        report,
        (abp_section){.heading = "Capabilities",
                      .columns = {"Name", "Impact", "Kind", "Approval", "Authority", "Data"}});
    abp_index order = abp_danger_order(arena, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS));
    for (size_t i = 0; i < order.count; i++) {
        const abp_json *item = order.entries[i].value;
        ABP_ADD_ROW(section, literal_of(arena, item, ABP_M_OPERATION_FAMILY),
                    impact_of(arena, item), kind_of(arena, item), approval_of(arena, root, item),
                    word_of(arena, item, ABP_M_AUTHORITY_TRAIT, ABP_PLAIN), data_of(arena, item));
    }
}

static void add_arguments(abp_page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    abp_section *section =
        abp_add_section(report, (abp_section){.heading = "Arguments", .layout = ABP_GROUPS});
    abp_index order = abp_danger_order(arena, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS));
    ABP_ENTRIES (entry, order) {
        abp_cell head = literal_of(arena, entry->value, ABP_M_OPERATION_FAMILY);
        abp_buffer arguments =
            abp_arguments_of(arena, abp_json_get(entry->value, ABP_M_ARGUMENT_SCHEMA));
        ABP_EACH (abp_argument, argument, &arguments) {
            ABP_ADD_ROW(section, head, argument->line);
            head.text = NULL;
        }
    }
}

static void add_effects(abp_page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    abp_section *section =
        abp_add_section(report, (abp_section){.heading = "Effects",
                                              .columns = {"Name", "Impact", "Kind", "Approval"}});
    abp_index order = abp_danger_order(arena, abp_json_get(root, ABP_M_EFFECT_INTENTS));
    for (size_t i = 0; i < order.count; i++) {
        const abp_json *item = order.entries[i].value;
        ABP_ADD_ROW(section, literal_of(arena, item, ABP_M_LOGICAL_OPERATION),
                    impact_of(arena, item), kind_of(arena, item), approval_of(arena, root, item));
    }
}

/* "max_elapsed_ms" is labelled "Elapsed": the heading says the one, and the value the other. */
static const char *ceiling_label(abp_arena *arena, abp_span name)
{
    abp_span_split(&name, '_');
    if (abp_span_ends_with(name, "_ms"))
        name.size -= strlen("_ms");
    return abp_format(arena, "%c%s", name.data[0] - 'a' + 'A',
                      abp_phrase_word(arena, abp_span_after(name, 1)));
}

static void add_ceilings(abp_page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    abp_section *section = abp_add_section(report, (abp_section){.heading = "Ceilings"});
    ABP_JSON_EACH (ceiling, abp_json_get(root, ABP_M_CEILINGS))
        ABP_ADD_ROW(section, abp_plain(ceiling_label(arena, abp_json_name(ceiling))),
                    abp_plain(abp_phrase_ceiling(arena, ceiling)));
    ABP_ADD_ROW(section, abp_plain("Classification"), data_of(arena, root));
}

const char *abp_summary_outline(abp_arena *arena, const abp_json *schema)
{
    const abp_json *properties = abp_json_get(schema, "properties");
    size_t count = abp_json_count(properties);
    if (!count)
        return abp_phrase_json(arena, schema, NULL);
    abp_buffer out = {.arena = arena};
    const abp_json *property = abp_json_first(properties);
    for (size_t i = 0; i < count && i < MOST_PROPERTIES; i++, property = abp_json_next(property))
        abp_buffer_printf(&out, "%s%s", i ? ", " : "{",
                          abp_phrase_name(arena, abp_json_name(property)));
    if (count > MOST_PROPERTIES)
        abp_buffer_printf(&out, ", and %zu more", count - MOST_PROPERTIES);
    abp_buffer_add_char(&out, '}');
    return abp_buffer_text(&out);
}

static void add_ports(abp_page *report, const char *heading, const abp_json *ports)
{
    abp_arena *arena = report->arena;
    abp_section *section =
        abp_add_section(report, (abp_section){.heading = heading,
                                              .columns = {"Name", "Data", "Required", "Shape"}});
    abp_index order = abp_danger_order(arena, ports);
    for (size_t i = 0; i < order.count; i++) {
        const abp_json *port = order.entries[i].value;
        ABP_ADD_ROW(section, literal_of(arena, port, ABP_M_NAME), data_of(arena, port),
                    abp_plain(abp_json_is_true(abp_json_get(port, ABP_M_REQUIRED)) ? "yes" : "no"),
                    abp_literal(abp_summary_outline(arena, abp_json_get(port, ABP_M_SCHEMA))));
    }
}

static void add_contract(abp_page *report, const abp_json *contract)
{
    abp_section *section = abp_add_section(report, (abp_section){.heading = "Output contract"});
    ABP_ADD_ROW(section, abp_plain("Port"), literal_of(report->arena, contract, ABP_M_PORT));
    ABP_ADD_ROW(section, abp_plain("Data"), data_of(report->arena, contract));
}

static void add_assertions(abp_page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    abp_section *section = abp_add_section(
        report, (abp_section){.heading = "Assertions", .columns = {"Kind", "Operands"}});
    ABP_JSON_EACH (assertion, abp_json_get(root, ABP_M_EVALUATION_ASSERTIONS)) {
        abp_buffer operands = {.arena = arena};
        ABP_JSON_EACH (operand, assertion)
            if (!abp_span_is(abp_json_name(operand), ABP_M_KIND))
                abp_phrase_add_member(&operands, operand);
        ABP_ADD_ROW(section, word_of(arena, assertion, ABP_M_KIND, ABP_PLAIN),
                    abp_literal(abp_buffer_text(&operands)));
    }
}

static void add_extensions(abp_page *report, const abp_json *root,
                           const abp_negotiation *negotiation)
{
    abp_arena *arena = report->arena;
    abp_section *section = abp_add_section(
        report, (abp_section){.heading = "Extensions",
                              .columns = {"Namespace", "Region", "Standing", "Payload", "Bytes"}});
    for (size_t i = 0; i < negotiation->count; i++) {
        const abp_extension *extension = &negotiation->extensions[i];
        ABP_ADD_ROW(section, abp_literal(abp_phrase_name(arena, abp_json_name(extension->body))),
                    abp_plain(extension->critical ? ABP_M_CRITICAL : ABP_M_OPTIONAL),
                    abp_toned(abp_extension_standing(extension),
                              extension->notice && !abp_is_own_extension(root, extension)
                                  ? ABP_CAUTION
                                  : ABP_PLAIN),
                    abp_plain(extension->critical ? "fits its pinned schema" : "not validated"),
                    abp_plain(abp_phrase_count(arena, extension->body->length)));
    }
}

static abp_cell status_of(abp_arena *arena, const abp_signer *signer)
{
    if (signer->verified)
        return abp_toned("verified", ABP_GOOD);
    if (signer->lapse)
        return abp_toned(
            abp_format(arena, "counts for nothing: the key %s", abp_lapse_phrase(arena, signer)),
            ABP_BAD);
    return signer->names_other_digest ? abp_toned("claimed signer, of other content", ABP_BAD)
                                      : abp_toned("claimed signer, not checked", ABP_CAUTION);
}

static void add_signers(abp_page *report, const abp_evidence *evidence)
{
    abp_section *section = abp_add_section(
        report, (abp_section){.heading = "Signers", .columns = {"Key id", "Status"}});
    for (size_t i = 0; i < evidence->signer_count; i++) {
        const abp_signer *signer = &evidence->signers[i];
        const char *key_text = NULL;
        if (signer->verified) {
            key_text = abp_key_text(report->arena, signer->key).data;
            section->columns[2] = "Public key";
        }
        ABP_ADD_ROW(section, abp_literal(abp_phrase_name(report->arena, signer->id)),
                    status_of(report->arena, signer), abp_literal(key_text));
    }
}

static void add_identity(abp_page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    const abp_json *producer = abp_json_get(root, ABP_M_PRODUCER);
    abp_section *section = abp_add_section(report, (abp_section){.heading = "Identity"});
    ABP_ADD_ROW(section, abp_plain("Digest"), literal_of(arena, root, ABP_M_CONTENT_DIGEST));
    ABP_ADD_ROW(section, abp_plain("Claimed producer"),
                literal_of(arena, producer, ABP_M_IDENTITY));
    ABP_ADD_ROW(section, abp_plain("Created"), literal_of(arena, producer, ABP_M_CREATED_AT));
    ABP_ADD_ROW(section, abp_plain("Toolchain"), literal_of(arena, producer, ABP_M_TOOLCHAIN));
    ABP_ADD_ROW(section, abp_plain("Protocol revision"),
                literal_of(arena, root, ABP_M_PROTOCOL_REVISION));
    ABP_ADD_ROW(
        section, abp_plain("Required fields"),
        abp_plain(abp_summary_words(arena, abp_json_get(root, ABP_M_REQUIRED_CORE_FIELDS))));
}

static void add_gaps(abp_page *report, const abp_evidence *evidence)
{
    abp_buffer text = {.arena = report->arena};
    abp_buffer_add_text(&text, "A blueprint declares; only its host enforces. Nothing here "
                               "establishes");
    const char *gap;
    for (size_t i = 0; (gap = abp_evidence_gap(evidence, i)) != NULL; i++)
        abp_buffer_printf(&text, "%s %s", i ? "," : ":",
                          abp_phrase_word(report->arena, abp_span_of(gap)));
    abp_buffer_add_char(&text, '.');
    abp_add_section(report, (abp_section){.heading = "Not verified",
                                          .remark = abp_plain(abp_buffer_text(&text))});
}

const char *const *abp_source_notes(const abp_artifact *blueprint)
{
    static const char *const notes[] = {
        "Its source lists no tools, which permits every tool that the host has.",
        "This blueprint was sealed from another tool's source. That tool does not enforce the "
        "ceilings, approvals or other traits declared here.",
        NULL};
    if (!blueprint->evidence.has_source)
        return NULL;
    return abp_any_tool_of(blueprint->document.root) ? notes : notes + 1;
}

void abp_summary_start(abp_page *report, abp_arena *arena, const abp_artifact *blueprint)
{
    const abp_json *about = abp_about(blueprint->document.root);
    *report = (abp_page){
        .arena = arena,
        .title = abp_literal(blueprint->evidence.blueprint_id),
        .subtitle =
            abp_format(arena, "release %lld", (long long)blueprint->evidence.release_number),
        .notes = abp_source_notes(blueprint),
        .quote = {
            abp_phrase_prose(arena, abp_json_text(abp_json_get(about, ABP_M_TITLE)), LONGEST_TITLE),
            abp_phrase_prose(arena, abp_json_text(abp_json_get(about, ABP_M_SUMMARY)),
                             LONGEST_SUMMARY)}};
}

void abp_summary_fill(abp_page *report, abp_arena *arena, const abp_artifact *blueprint)
{
    const abp_json *root = blueprint->document.root;
    abp_summary_start(report, arena, blueprint);
    abp_summary_add_glance(report, blueprint);
    add_capabilities(report, root);
    add_arguments(report, root);
    add_effects(report, root);
    add_ceilings(report, root);
    add_ports(report, "Input ports", abp_json_get(root, ABP_M_INPUT_PORTS));
    add_ports(report, "Output ports", abp_json_get(root, ABP_M_OUTPUT_PORTS));
    add_contract(report, abp_json_get(root, ABP_M_OUTPUT_CONTRACT));
    add_assertions(report, root);
    add_extensions(report, root, &blueprint->negotiation);
    add_signers(report, &blueprint->evidence);
    add_identity(report, root);
    add_gaps(report, &blueprint->evidence);
}

void abp_summary_add_page(abp_buffer *out, const abp_artifact *blueprint, unsigned options)
{
    abp_page report;
    abp_summary_fill(&report, out->arena, blueprint);
    abp_page_render(out, &report, options);
}

abp_status abp_show(const abp_artifact *blueprint, unsigned options, abp_result *result)
{
    if (!result || !abp_is_open_blueprint(blueprint))
        return abp_result_refuse(result, "only an open blueprint can be shown");
    if ((options & ~(unsigned)ABP_COLOUR) > ABP_AS_JSON)
        return abp_result_refuse(result, "a summary has no such format or option");
    abp_arena work;
    abp_pass pass;
    abp_result_begin(result, &work, &pass);
    abp_buffer out = {.arena = &work};
    if (abp_format_of(options) == ABP_AS_JSON) {
        abp_buffer json = {.arena = &work};
        abp_summary_put_json(&json, blueprint);
        abp_add_safe_json(&out, abp_buffer_span(&json));
    } else {
        abp_summary_add_page(&out, blueprint, options);
    }
    abp_result_set_output(result, &work, abp_buffer_span(&out));
    return abp_result_end(result, ABP_OK, &pass);
}
