#include "testkit/mutate/site.h"

#include "json/write.h"

abp_form mutate_form(const mutate_site *site)
{
    return site->rule == MUTATE_NO_RULE ? ABP_FORM_ANY : abp_rules[site->rule].form;
}

static const abp_field *field_named(abp_rule_id rule, abp_span name)
{
    return &abp_rules[rule].fields[abp_rule_rank(rule, name)];
}

/* A fault in a part of these has a code of its own, so they are left whole. */
static bool has_ruled_parts(abp_rule_id rule)
{
    return rule != ABP_RULE_SIGNATURES && rule != ABP_RULE_CORE_FIELDS &&
           rule != ABP_RULE_MODEL_ROLES && rule != ABP_RULE_LIFECYCLE && rule != ABP_RULE_AS_OF;
}

static mutate_site child_of(const mutate_site *parent, const abp_json *value, size_t position)
{
    mutate_site site = {value, parent, NULL, position, parent->depth + 1, MUTATE_NO_RULE, false};
    abp_rule_id rule = parent->rule;
    if (!has_ruled_parts(rule))
        return site;
    if (mutate_form(parent) == ABP_FORM_VARIANT)
        rule = field_named(rule, abp_json_text(abp_json_get(parent->value, ABP_M_KIND)))->rule;
    if (mutate_form(parent) == ABP_FORM_VARIANT || mutate_form(parent) == ABP_FORM_MAP) {
        const abp_field *field = field_named(rule, abp_json_name(value));
        site.rule = field->rule;
        site.is_required = !field->optional;
    } else if (mutate_form(parent) == ABP_FORM_ARRAY) {
        site.rule = abp_rules[rule].item;
    }
    return site;
}

static bool hides_its_parts(const mutate_site *site)
{
    return site->subject != site || site->rule == ABP_RULE_ASSERTION ||
           site->rule == ABP_RULE_EXTENSIONS;
}

static void add_children(mutate_site *parent)
{
    size_t position = 0;
    ABP_JSON_EACH (value, parent->value) {
        mutate_site *site = parent + (value - parent->value);
        *site = child_of(parent, value, position++);
        site->subject = hides_its_parts(parent) ? parent->subject : site;
        add_children(site);
    }
}

const mutate_site *mutate_sites(abp_arena *arena, const abp_sealed *base)
{
    const abp_json *root = base->document.root;
    mutate_site *sites = abp_arena_array(arena, root->extent, sizeof *sites);
    if (sites) {
        sites[0] = (mutate_site){.value = root, .subject = sites, .rule = base->kind->rule};
        add_children(sites);
    }
    return sites;
}

/* No name that the grammar fixes needs an escape. */
void mutate_add_pointer(abp_buffer *out, const mutate_site *site)
{
    if (!site->parent)
        return;
    mutate_add_pointer(out, site->parent);
    abp_buffer_add_char(out, '/');
    if (site->value->name)
        abp_buffer_add_span(out, abp_json_name(site->value));
    else
        abp_buffer_printf(out, "%zu", site->position);
}

static void put_path(abp_buffer *out, const mutate_site *site)
{
    if (!site->parent)
        return;
    put_path(out, site->parent);
    if (site->value->name)
        abp_put_string(out, abp_json_name(site->value));
    else
        abp_put_integer(out, (int64_t)site->position);
}

abp_span mutate_subject(abp_arena *arena, const mutate_site *site)
{
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '[');
    put_path(&out, site->subject);
    abp_put_close(&out, ']');
    return abp_buffer_span(&out);
}
