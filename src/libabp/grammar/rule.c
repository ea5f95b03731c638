#include "grammar/rule.h"

int abp_rule_rank(abp_rule_id id, abp_span word)
{
    const abp_rule *rule = &abp_rules[id];
    for (size_t i = 0; i < rule->field_count; i++)
        if (abp_span_equal(rule->fields[i].name, word))
            return (int)i;
    return -1;
}

/* The compiler admits only patterns for which taking the longest run is never wrong. */
static bool matches(const abp_atom *atom, abp_span text)
{
    for (; atom->most; atom++) {
        size_t most = text.size < atom->most ? text.size : atom->most;
        size_t run = 0;
        while (run < most && atom->holds[(unsigned char)text.data[run]])
            run++;
        if (run < atom->least)
            return false;
        text = abp_span_after(text, run);
    }
    return text.size == 0;
}

bool abp_rule_admits(abp_rule_id id, abp_span text)
{
    const abp_rule *rule = &abp_rules[id];
    if (rule->field_count)
        return abp_rule_rank(id, text) >= 0;
    return (int64_t)text.size >= rule->least && (int64_t)text.size <= rule->most &&
           (!rule->pattern || matches(rule->pattern, text));
}
