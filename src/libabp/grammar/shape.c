#include "grammar/shape.h"

const abp_rule *abp_shape_of(abp_rule_id id, const abp_json *value)
{
    const abp_rule *rule = &abp_rules[id];
    if (rule->form == ABP_FORM_VARIANT) {
        abp_span tag_name = abp_rules[rule->fields[0].rule].fields[0].name;
        int chosen = abp_rule_rank(id, abp_json_text(abp_json_find(value, tag_name)));
        return chosen < 0 ? NULL : &abp_rules[rule->fields[chosen].rule];
    }
    bool fits = (rule->form == ABP_FORM_ARRAY && value->type == ABP_JSON_ARRAY) ||
                (rule->form == ABP_FORM_MAP && value->type == ABP_JSON_OBJECT);
    return fits ? rule : NULL;
}

abp_rule_id abp_shape_child(const abp_rule *shape, const abp_json *child)
{
    if (shape->form == ABP_FORM_ARRAY || shape->form == ABP_FORM_TABLE)
        return shape->item;
    int field =
        shape->form == ABP_FORM_MAP ? abp_span_find(abp_json_name(child), shape->words) : -1;
    return field < 0 ? ABP_RULE_COUNT : shape->fields[field].rule;
}
