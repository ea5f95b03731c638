#include "report/summary/danger.h"

#include "base/buffer.h"

int abp_danger_rank(const abp_json *item, const char *member, abp_rule_id order)
{
    return abp_rule_rank(order, abp_json_text(abp_json_get(item, member)));
}

bool abp_danger_is_mutation(const abp_json *kind)
{
    return abp_json_text_is(kind, "mutation");
}

int abp_danger_approval(const abp_json *root, const abp_json *operation)
{
    int weakest = abp_danger_rank(operation, ABP_M_APPROVAL_TRAIT, ABP_RULE_APPROVAL);
    if (weakest >= 0)
        return weakest;
    int impact = abp_danger_rank(operation, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT);
    ABP_JSON_EACH (capability, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS)) {
        int rank = abp_danger_rank(capability, ABP_M_APPROVAL_TRAIT, ABP_RULE_APPROVAL);
        if (abp_danger_rank(capability, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT) == impact &&
            (weakest < 0 || rank < weakest))
            weakest = rank;
    }
    return weakest < 0 ? 0 : weakest;
}

static bool mutates(const abp_json *operation)
{
    return abp_danger_is_mutation(abp_json_get(operation, ABP_M_OPERATION_KIND));
}

/* Approving what only reads does not approve an effect that mutates. */
bool abp_danger_is_unattended(const abp_json *root, const abp_json *operation)
{
    int impact = abp_danger_rank(operation, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT);
    if (abp_danger_approval(root, operation) == 0)
        return impact > 0 || mutates(operation);
    ABP_JSON_EACH (capability, abp_json_get(root, ABP_M_CAPABILITY_REQUIREMENTS))
        if (mutates(capability) &&
            abp_danger_rank(capability, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT) == impact)
            return false;
    return mutates(operation);
}

bool abp_danger_has_unattended(const abp_json *root)
{
    for (const char *const *list = ABP_WORDS(ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_EFFECT_INTENTS);
         *list; list++)
        ABP_JSON_EACH (operation, abp_json_get(root, *list))
            if (abp_danger_is_unattended(root, operation))
                return true;
    return false;
}

/* Looks at the root, at its members and at the items of its lists, but never into a payload. */
static const abp_json *highest(const abp_json *root, const char *name, abp_rule_id order)
{
    const abp_json *top = NULL;
    int top_rank = -1;
    for (const abp_json *node = root; node != abp_json_next(root);) {
        int rank = abp_danger_rank(node, name, order);
        top = rank > top_rank ? node : top;
        top_rank = rank > top_rank ? rank : top_rank;
        node = node == root || node->type == ABP_JSON_ARRAY ? node + 1 : abp_json_next(node);
    }
    return top;
}

int abp_danger_highest_impact(const abp_json *root)
{
    const abp_json *top = highest(root, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT);
    return top ? abp_danger_rank(top, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT) : 0;
}

const abp_json *abp_danger_most_classified(const abp_json *root)
{
    return highest(root, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION);
}

int abp_danger_highest_classification(const abp_json *root)
{
    return abp_danger_rank(abp_danger_most_classified(root), ABP_M_CLASSIFICATION_CEILING,
                           ABP_RULE_CLASSIFICATION);
}

abp_index abp_danger_order(abp_arena *arena, const abp_json *list)
{
    abp_index order = abp_index_new(arena, abp_json_count(list));
    ABP_JSON_EACH (item, list) {
        const char *key = abp_format(
            arena, "%c%c%c%c%c", 'm' - abp_danger_rank(item, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT),
            'm' - mutates(item),
            'm' + abp_danger_rank(item, ABP_M_APPROVAL_TRAIT, ABP_RULE_APPROVAL),
            'm' + abp_danger_rank(item, ABP_M_AUTHORITY_TRAIT, ABP_RULE_AUTHORITY),
            'm' - abp_danger_rank(item, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION));
        abp_index_add(&order, abp_span_of(key), item);
    }
    abp_index_sort(&order);
    return order;
}
