#include "formats/yaml/strict.h"

#include "formats/yaml/token.h"
#include "formats/yaml/tree.h"

/* Two tokens in a row, and what the source has between them. */
typedef struct neighbours {
    yaml_token first;
    yaml_token second;
    abp_span gap;
} neighbours;

/* Each of these gives the place of its fault, or NULL. */

static const char *find_touching_bracket(const neighbours *n)
{
    bool touches = n->first.kind == YAML_TOKEN_PROPERTY && n->second.kind == YAML_TOKEN_OPEN;
    return touches && !n->gap.size ? n->gap.data : NULL;
}

static const char *find_touching_comment(const neighbours *n)
{
    return abp_span_starts_with(n->gap, "#") ? n->gap.data : NULL;
}

static const char *find_stray_property(const neighbours *n)
{
    bool is_outdented = n->first.kind == YAML_TOKEN_PROPERTY && n->first.is_outdented;
    return is_outdented && n->second.starts_line ? n->gap.data : NULL;
}

static const char *find_tab_for_value(const neighbours *n)
{
    abp_span rest = n->gap;
    abp_span_split(&rest, '\n');
    bool is_empty = n->first.kind == YAML_TOKEN_VALUE && n->second.is_sibling &&
                    n->second.kind != YAML_TOKEN_ENTRY;
    return is_empty && abp_span_starts_with(rest, "\t") && !abp_span_contains(rest, "#") ? rest.data
                                                                                         : NULL;
}

static const struct {
    const char *(*find)(const neighbours *n);
    const char *message;
} rules[] = {
    {find_touching_bracket, "an anchor or a tag needs a space before this bracket"},
    {find_touching_comment, "a comment needs a space before its #"},
    {find_stray_property, "this anchor or tag stands where a key should; indent it"},
    {find_tab_for_value, "a tab cannot indent, even on this blank line; remove it"},
};

bool yaml_check_strictly(abp_span text, abp_span mended, yaml_fault *fault)
{
    yaml_scanner scanner = {.text = mended};
    neighbours n = {.second = yaml_scan(&scanner)};
    while (n.second.kind != YAML_TOKEN_END) {
        size_t end = scanner.at;
        n.first = n.second;
        n.second = yaml_scan(&scanner);
        n.gap = (abp_span){text.data + end, n.second.offset - end};
        for (size_t i = 0; i < ABP_COUNT(rules); i++) {
            const char *place = rules[i].find(&n);
            if (place)
                return yaml_refuse(fault, (size_t)(place - text.data), rules[i].message);
        }
    }
    return true;
}
