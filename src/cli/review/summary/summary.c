/* The summary as a page: one function to a section. */
#include "base/base64url.h"
#include "cli/review/page/phrase.h"
#include "cli/review/summary/parts.h"

enum { MOST_PROPERTIES = 8 };

static page_cell literal_of(abp_arena *arena, const abp_json *item, const char *member)
{
    return page_literal(phrase_value(arena, abp_json_get(item, member)));
}

static page_cell word_of(abp_arena *arena, const abp_json *item, const char *member, page_tone tone)
{
    return page_words(phrase_word(arena, abp_json_text(abp_json_get(item, member))), tone);
}

static page_cell impact_of(abp_arena *arena, const abp_json *item)
{
    return summary_impact(arena, danger_rank(item, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT));
}

static page_cell kind_of(abp_arena *arena, const abp_json *item)
{
    bool mutates = danger_is_mutation(abp_json_get(item, ABP_M_OPERATION_KIND));
    return word_of(arena, item, ABP_M_OPERATION_KIND, mutates ? PAGE_CAUTION : PAGE_PLAIN);
}

static page_cell data_of(abp_arena *arena, const abp_json *item)
{
    return summary_classification(
        arena, danger_rank(item, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION));
}

static page_cell approval_of(abp_arena *arena, const abp_json *root, const abp_json *item)
{
    abp_span word = abp_rules[ABP_RULE_APPROVAL].fields[danger_approval(root, item)].name;
    return page_words(phrase_word(arena, word),
                      danger_is_unattended(root, item) ? PAGE_DANGER : PAGE_PLAIN);
}

static void add_capabilities(page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    page_section *section = page_add_section(
        report,
        (page_section){.heading = "Capabilities",
                       .columns = {"Name", "Impact", "Kind", "Approval", "Authority", "Data"}});
    abp_index order = danger_order(arena, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS));
    for (size_t i = 0; i < order.count; i++) {
        const abp_json *item = order.entries[i].value;
        PAGE_ADD_ROW(section, literal_of(arena, item, ABP_M_OPERATION_FAMILY),
                     impact_of(arena, item), kind_of(arena, item), approval_of(arena, root, item),
                     word_of(arena, item, ABP_M_AUTHORITY_TRAIT, PAGE_PLAIN), data_of(arena, item));
    }
}

static void add_effects(page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    page_section *section =
        page_add_section(report, (page_section){.heading = "Effects",
                                                .columns = {"Name", "Impact", "Kind", "Approval"}});
    abp_index order = danger_order(arena, abp_json_get(root, ABP_M_EFFECT_INTENTS));
    for (size_t i = 0; i < order.count; i++) {
        const abp_json *item = order.entries[i].value;
        PAGE_ADD_ROW(section, literal_of(arena, item, ABP_M_LOGICAL_OPERATION),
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
                      phrase_word(arena, abp_span_after(name, 1)));
}

static void add_ceilings(page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    page_section *section = page_add_section(report, (page_section){.heading = "Ceilings"});
    ABP_JSON_EACH (ceiling, abp_json_get(root, ABP_M_CEILINGS))
        PAGE_ADD_ROW(section, page_plain(ceiling_label(arena, abp_json_name(ceiling))),
                     page_plain(phrase_ceiling(arena, ceiling)));
    PAGE_ADD_ROW(section, page_plain("Classification"), data_of(arena, root));
}

const char *summary_outline(abp_arena *arena, const abp_json *schema)
{
    const abp_json *properties = abp_json_get(schema, "properties");
    size_t count = abp_json_count(properties);
    if (!count)
        return phrase_json(arena, schema, NULL);
    abp_buffer out = {.arena = arena};
    const abp_json *property = abp_json_first(properties);
    for (size_t i = 0; i < count && i < MOST_PROPERTIES; i++, property = abp_json_next(property))
        abp_buffer_printf(&out, "%s%s", i ? ", " : "{",
                          phrase_name(arena, abp_json_name(property)));
    if (count > MOST_PROPERTIES)
        abp_buffer_printf(&out, ", and %zu more", count - MOST_PROPERTIES);
    abp_buffer_add_char(&out, '}');
    return abp_buffer_text(&out);
}

static void add_ports(page *report, const char *heading, const abp_json *ports)
{
    abp_arena *arena = report->arena;
    page_section *section =
        page_add_section(report, (page_section){.heading = heading,
                                                .columns = {"Name", "Data", "Required", "Shape"}});
    abp_index order = danger_order(arena, ports);
    for (size_t i = 0; i < order.count; i++) {
        const abp_json *port = order.entries[i].value;
        PAGE_ADD_ROW(
            section, literal_of(arena, port, ABP_M_NAME), data_of(arena, port),
            page_plain(abp_json_is_true(abp_json_get(port, ABP_M_REQUIRED)) ? "yes" : "no"),
            page_literal(summary_outline(arena, abp_json_get(port, ABP_M_SCHEMA))));
    }
}

static void add_contract(page *report, const abp_json *contract)
{
    page_section *section = page_add_section(report, (page_section){.heading = "Output contract"});
    PAGE_ADD_ROW(section, page_plain("Port"), literal_of(report->arena, contract, ABP_M_PORT));
    PAGE_ADD_ROW(section, page_plain("Data"), data_of(report->arena, contract));
}

static void add_assertions(page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    page_section *section = page_add_section(
        report, (page_section){.heading = "Assertions", .columns = {"Kind", "Operands"}});
    ABP_JSON_EACH (assertion, abp_json_get(root, ABP_M_EVALUATION_ASSERTIONS)) {
        abp_buffer operands = {.arena = arena};
        ABP_JSON_EACH (operand, assertion)
            if (!abp_span_is(abp_json_name(operand), ABP_M_KIND))
                phrase_add_member(&operands, operand);
        PAGE_ADD_ROW(section, word_of(arena, assertion, ABP_M_KIND, PAGE_PLAIN),
                     page_literal(abp_buffer_text(&operands)));
    }
}

static void add_extensions(page *report, const abp_negotiation *negotiation)
{
    abp_arena *arena = report->arena;
    page_section *section = page_add_section(
        report, (page_section){.heading = "Extensions",
                               .columns = {"Namespace", "Region", "Standing", "Payload", "Bytes"}});
    for (size_t i = 0; i < negotiation->count; i++) {
        const abp_extension *extension = &negotiation->extensions[i];
        PAGE_ADD_ROW(
            section, page_literal(phrase_name(arena, abp_json_name(extension->body))),
            page_plain(extension->critical ? ABP_M_CRITICAL : ABP_M_OPTIONAL),
            page_words(summary_standing(extension), extension->notice ? PAGE_CAUTION : PAGE_PLAIN),
            page_plain(extension->critical ? "fits its pinned schema" : "not validated"),
            page_plain(phrase_count(arena, extension->body->length)));
    }
}

static page_cell status_of(const abp_signer *signer)
{
    if (signer->verified)
        return page_words("verified", PAGE_GOOD);
    return signer->names_other_digest ? page_words("claimed signer, of other content", PAGE_DANGER)
                                      : page_words("claimed signer, not checked", PAGE_CAUTION);
}

static void add_signers(page *report, const abp_result *result)
{
    page_section *section = page_add_section(
        report, (page_section){.heading = "Signers", .columns = {"Key id", "Status"}});
    for (size_t i = 0; i < result->found.signer_count; i++) {
        const abp_signer *signer = &result->found.signers[i];
        const char *key_text = NULL;
        if (signer->verified) {
            char key[ABP_BASE64URL_SIZE(ABP_KEY_SIZE)];
            abp_base64url_encode(signer->key, sizeof signer->key, key);
            key_text = phrase_name(report->arena, (abp_span){key, sizeof key});
            section->columns[2] = "Public key";
        }
        PAGE_ADD_ROW(section, page_literal(phrase_name(report->arena, signer->id)),
                     status_of(signer), page_literal(key_text));
    }
}

static void add_identity(page *report, const abp_json *root)
{
    abp_arena *arena = report->arena;
    const abp_json *producer = abp_json_get(root, ABP_M_PRODUCER);
    page_section *section = page_add_section(report, (page_section){.heading = "Identity"});
    PAGE_ADD_ROW(section, page_plain("Digest"), literal_of(arena, root, ABP_M_CONTENT_DIGEST));
    PAGE_ADD_ROW(section, page_plain("Claimed producer"),
                 literal_of(arena, producer, ABP_M_IDENTITY));
    PAGE_ADD_ROW(section, page_plain("Created"), literal_of(arena, producer, ABP_M_CREATED_AT));
    PAGE_ADD_ROW(section, page_plain("Toolchain"), literal_of(arena, producer, ABP_M_TOOLCHAIN));
    PAGE_ADD_ROW(section, page_plain("Protocol revision"),
                 literal_of(arena, root, ABP_M_PROTOCOL_REVISION));
    PAGE_ADD_ROW(section, page_plain("Required fields"),
                 page_plain(summary_words(arena, abp_json_get(root, ABP_M_REQUIRED_CORE_FIELDS))));
}

static void add_gaps(page *report, const abp_result *result)
{
    abp_buffer text = {.arena = report->arena};
    abp_buffer_add_text(&text, "A blueprint declares; only its host enforces. Nothing here "
                               "establishes");
    const char *gap;
    for (size_t i = 0; (gap = abp_result_not_verified(result, i)) != NULL; i++)
        abp_buffer_printf(&text, "%s %s", i ? "," : ":",
                          phrase_word(report->arena, abp_span_of(gap)));
    abp_buffer_add_char(&text, '.');
    page_add_section(report,
                     (page_section){.heading = "Not verified", .remark = abp_buffer_text(&text)});
}

void summary_render(abp_buffer *out, const review_outcome *outcome, const char *const *notes,
                    page_format format, bool colour)
{
    if (format == PAGE_JSON) {
        abp_buffer json = {.arena = out->arena};
        summary_put_json(&json, outcome, notes);
        cli_add_safe(out, abp_buffer_span(&json));
        abp_buffer_add_char(out, '\n');
        return;
    }
    const abp_json *root = outcome->verifier->sealed.document.root;
    page report = {.arena = out->arena,
                   .title = abp_result_blueprint_id(outcome->result),
                   .subtitle = abp_format(out->arena, "release %llu",
                                          abp_result_release_number(outcome->result)),
                   .notes = notes};
    summary_add_glance(&report, outcome);
    add_capabilities(&report, root);
    add_effects(&report, root);
    add_ceilings(&report, root);
    add_ports(&report, "Input ports", abp_json_get(root, ABP_M_INPUT_PORTS));
    add_ports(&report, "Output ports", abp_json_get(root, ABP_M_OUTPUT_PORTS));
    add_contract(&report, abp_json_get(root, ABP_M_OUTPUT_CONTRACT));
    add_assertions(&report, root);
    add_extensions(&report, &outcome->verifier->negotiation);
    add_signers(&report, outcome->result);
    add_identity(&report, root);
    add_gaps(&report, outcome->result);
    page_render(out, &report, format, colour);
}
