#include "demand/policy/traits.h"

const abp_trait abp_trait_table[ABP_TRAIT_COUNT] = {
    [ABP_TRAIT_KIND] = {ABP_M_OPERATION_KIND, ABP_RULE_OPERATION_KIND, false},
    [ABP_TRAIT_IMPACT] = {ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT, false},
    [ABP_TRAIT_CLASSIFICATION] = {ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION, false},
    [ABP_TRAIT_APPROVAL] = {ABP_M_APPROVAL_TRAIT, ABP_RULE_APPROVAL, true},
    [ABP_TRAIT_AUTHORITY] = {ABP_M_AUTHORITY_TRAIT, ABP_RULE_AUTHORITY, true},
    [ABP_TRAIT_TRIGGER] = {ABP_M_TRIGGERS, ABP_RULE_TRIGGER, false},
};

abp_traits abp_trait_bits(abp_trait_id id, const abp_json *value)
{
    if (!abp_json_is(value, ABP_JSON_ARRAY))
        return abp_trait_bit(id, abp_rule_rank(abp_trait_table[id].words, abp_json_text(value)));
    abp_traits bits = 0;
    ABP_JSON_EACH (word, value)
        bits |= abp_trait_bits(id, word);
    return bits;
}

abp_traits abp_traits_outside(const abp_json *object)
{
    abp_traits outside = 0;
    for (abp_trait_id id = 0; id < ABP_TRAIT_COUNT; id++) {
        const abp_json *value = abp_json_get(object, abp_trait_table[id].member);
        if (!value)
            continue;
        abp_traits within = abp_trait_bits(id, value);
        if (value->type == ABP_JSON_STRING)
            within |= abp_trait_table[id].is_guard ? ~(within - 1) : within - 1;
        outside |= abp_trait_mask(id) & ~within;
    }
    return outside;
}
