/* The `prompt` field: text, or a Scenario that becomes text. */
#include "formats/pixiecore/fields.h"
#include "formats/pixiecore/template.h"

static bool has_only(const pixiecore_loader *l, const abp_json *mapping, const char *const *keys)
{
    ABP_JSON_EACH (member, mapping) {
        if (abp_span_find(abp_json_name(member), keys) >= 0)
            continue;
        abp_buffer known = {.arena = l->job->arena};
        for (size_t i = 0; keys[i]; i++)
            abp_buffer_printf(&known, "%s%s", i ? ", " : "", keys[i]);
        return pixiecore_refuse(
            l->job, l->source, member, "is not one of the keys allowed here: %s%s",
            abp_buffer_text(&known),
            abp_span_starts_with(abp_json_name(member), "{") ? "; quote text that starts with {"
                                                             : "");
    }
    return true;
}

static bool is_filled_list(const pixiecore_loader *l, const abp_json *list)
{
    return pixiecore_expect(l, list, ABP_JSON_ARRAY) &&
           (list->size || pixiecore_refuse(l->job, l->source, list, "must not be empty"));
}

static bool check_instruction(const pixiecore_loader *l, const abp_json *instruction)
{
    if (!pixiecore_expect(l, instruction, ABP_JSON_OBJECT) ||
        !has_only(l, instruction, ABP_WORDS("Given", "When", "Then", "And")) ||
        !pixiecore_expect_keys(l, instruction, ABP_WORDS("Given", "When", "Then")))
        return false;
    ABP_JSON_EACH (clause, instruction) {
        bool is_list = clause->type == ABP_JSON_ARRAY && abp_span_is(abp_json_name(clause), "And");
        if (is_list ? !is_filled_list(l, clause) : !pixiecore_expect_filled(l, clause))
            return false;
        ABP_JSON_EACH (item, clause)
            if (!pixiecore_expect_filled(l, item))
                return false;
    }
    return true;
}

static bool check_step(const pixiecore_loader *l, const abp_json *step)
{
    const char *const *keys = ABP_WORDS("Role", "Instruction");
    return pixiecore_expect(l, step, ABP_JSON_OBJECT) && has_only(l, step, keys) &&
           pixiecore_expect_keys(l, step, keys) &&
           pixiecore_expect_filled(l, abp_json_get(step, "Role")) &&
           check_instruction(l, abp_json_get(step, "Instruction"));
}

static bool read_scenario(const pixiecore_loader *l, const abp_json *prompt)
{
    const abp_json *steps = abp_json_get(prompt, "Scenario");
    if (!has_only(l, prompt, ABP_WORDS("agent_role", "Scenario")) ||
        !pixiecore_expect_filled(l, abp_json_get(prompt, "agent_role")) ||
        !pixiecore_expect_keys(l, prompt, ABP_WORDS("Scenario")) || !is_filled_list(l, steps))
        return false;
    ABP_JSON_EACH (step, steps)
        if (!check_step(l, step))
            return false;
    abp_buffer text = {.arena = l->job->arena};
    yaml_emit(&text, &l->source->document, prompt);
    l->blueprint->prompt = abp_buffer_span(&text);
    return true;
}

bool pixiecore_read_prompt(const pixiecore_loader *loader, const abp_json *value)
{
    if (value->type == ABP_JSON_OBJECT)
        return read_scenario(loader, value);
    if (value->type != ABP_JSON_STRING)
        return pixiecore_expected(loader, value, "a string or a Scenario mapping");
    loader->blueprint->prompt = abp_json_text(value);
    const char *missing = pixiecore_missing_gherkin(abp_json_text(value));
    if (missing)
        pixiecore_warn(loader->job, loader->source, value,
                       "looks like Gherkin but has no complete %s line; the five are "
                       "\"Feature: ...\", \"Scenario: ...\", \"Given ...\", \"When ...\" and "
                       "\"Then ...\"",
                       missing);
    return pixiecore_expect_filled(loader, value);
}
