/* Binding aliases to anchors, within the limit on their uses. */
#include "formats/yaml/tree.h"

/* The rule of npm's yaml package: uses, the definition included, times weight. */
enum { MOST_WEIGHTED_USES = 100 };

static uint32_t weight_of(const yaml_node *node)
{
    if (node->value.type == YAML_ALIAS)
        return (node->target->uses + 1) * node->target->weight;
    if (node->value.type != YAML_SEQUENCE && node->value.type != YAML_MAPPING)
        return 1;
    uint32_t most = 0;
    for (const yaml_node *child = node->first; child; child = child->next) {
        uint32_t weight = weight_of(child);
        most = weight > most ? weight : most;
    }
    return most;
}

static bool use_target(const yaml_node *alias, yaml_fault *fault)
{
    yaml_node *target = alias->target;
    if (!target)
        return yaml_refuse(
            fault, alias->offset,
            "no anchor with this name comes before the alias; quote text that starts with *");
    if (alias->number <= target->last)
        return yaml_give_up(fault, alias->offset,
                            "the alias is inside its own anchor, and JSON has no such value");
    if (target->uses++ == 0)
        target->weight = weight_of(target);
    return weight_of(alias) <= MOST_WEIGHTED_USES ||
           yaml_refuse(fault, alias->offset,
                       "an anchor may have at most 99 aliases, and fewer if it holds aliases");
}

static bool count_uses(const yaml_node *node, yaml_fault *fault)
{
    if (node->value.type == YAML_ALIAS)
        return use_target(node, fault);
    for (const yaml_node *child = node->first; child; child = child->next)
        if (!count_uses(child, fault))
            return false;
    return true;
}

bool yaml_bind_aliases(yaml_node *root, abp_index *names, yaml_fault *fault)
{
    if (!abp_index_sort(names))
        return false;
    /* The sort is stable, so an alias follows the latest anchor of its name. */
    const abp_entry *anchor = NULL;
    for (size_t i = 0; i < names->count; i++) {
        yaml_node *node = (yaml_node *)names->entries[i].value;
        if (node->value.type != YAML_ALIAS)
            anchor = &names->entries[i];
        else if (anchor && abp_span_equal(anchor->key, names->entries[i].key))
            node->target = (yaml_node *)anchor->value;
    }
    return count_uses(root, fault);
}
