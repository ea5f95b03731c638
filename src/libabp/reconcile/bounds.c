#include "reconcile/bounds.h"

#include "json/write.h"

const char *const abp_source_names[ABP_SOURCE_COUNT] = {"blueprint", "deployment", "host"};

static abp_rule_id rule_of(size_t bound)
{
    return abp_rules[ABP_RULE_BOUND_SET].fields[bound].rule;
}

/* The enumeration that orders a protected bound. */
static abp_rule_id scale_of(size_t bound)
{
    return rule_of(bound) == ABP_RULE_CLASSIFICATION_BOUND ? ABP_RULE_CLASSIFICATION
                                                           : rule_of(bound);
}

const char *abp_bound_name(size_t bound)
{
    return abp_rules[ABP_RULE_BOUND_SET].words[bound];
}

bool abp_bound_is_protected(size_t bound)
{
    return abp_rules[scale_of(bound)].form == ABP_FORM_TEXT;
}

const char *abp_bound_word(size_t bound, const abp_bound *value)
{
    return abp_rules[scale_of(bound)].words[value->level];
}

/* An obligation is narrower the higher it is; any other bound, the lower. */
static bool is_obligation(size_t bound)
{
    return abp_bound_is_protected(bound) && scale_of(bound) != ABP_RULE_CLASSIFICATION &&
           scale_of(bound) != ABP_RULE_DISCLOSURE;
}

/* ---- The three sources ---- */

/* Artifacts write a classification as its word alone. */
static abp_bound read_bound(size_t bound, const abp_json *value)
{
    abp_bound read = {.place = value, .level = abp_json_integer(value)};
    if (rule_of(bound) == ABP_RULE_COST) {
        read.level = abp_json_integer(abp_json_get(value, ABP_M_AMOUNT));
        read.currency = abp_json_text(abp_json_get(value, ABP_M_CURRENCY));
    } else if (abp_bound_is_protected(bound)) {
        const abp_json *ordinal = abp_json_get(value, ABP_M_ORDINAL);
        read.level = abp_rule_rank(scale_of(bound), abp_json_text(ordinal ? ordinal : value));
        ABP_JSON_EACH (marker, abp_json_get(value, ABP_M_MARKERS))
            read.markers |= 1U << abp_rule_rank(ABP_RULE_RESULT_MARKER, abp_json_text(marker));
    }
    return read;
}

bool abp_bound_set_read(abp_pass *pass, const abp_json *value, abp_bound_set *set)
{
    static const abp_bindings none;
    *set = (abp_bound_set){0};
    if (!abp_json_is(value, ABP_JSON_OBJECT))
        return abp_deny_at(pass, ABP_INVALID_TYPE, value, "expected an object of bounds");
    ABP_JSON_EACH (member, value) {
        int found = abp_rule_rank(ABP_RULE_BOUND_SET, abp_json_name(member));
        if (found < 0)
            return abp_deny_at(pass, ABP_INVALID_TYPE, member, "there is no such bound");
        if (!abp_walk(pass, none, rule_of((size_t)found), member))
            return abp_deny_at(pass, ABP_BOUND_VALUE_INVALID, member, pass->denial.reason) ||
                   abp_within_span(pass, abp_json_name(member));
        set->of[found] = read_bound((size_t)found, member);
    }
    return true;
}

static void read_members(const abp_json *object, abp_bound_set *set)
{
    *set = (abp_bound_set){0};
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        const abp_json *value = abp_json_get(object, abp_bound_name(i));
        if (value)
            set->of[i] = read_bound(i, value);
    }
}

void abp_bounds_of_deployment(const abp_json *root, abp_bound_set *set)
{
    read_members(abp_json_get(root, ABP_M_HOST_BOUNDS), set);
}

/* Raises each protected bound to what one part of a blueprint states of it. */
static void lift(const abp_json *part, abp_bound_set *set)
{
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        const char *name = scale_of(i) == ABP_RULE_IMPACT ? ABP_M_IMPACT_CLASS : abp_bound_name(i);
        const abp_json *stated = abp_json_get(part, name);
        if (stated && read_bound(i, stated).level > set->of[i].level)
            set->of[i] = read_bound(i, stated);
    }
}

void abp_bounds_of_blueprint(const abp_json *root, abp_bound_set *set)
{
    static const char *const lists[] = {ABP_M_INPUT_PORTS, ABP_M_OUTPUT_PORTS,
                                        ABP_M_CAPABILITY_REQUIREMENTS, ABP_M_EFFECT_INTENTS};
    read_members(abp_json_get(root, ABP_M_CEILINGS), set);
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
        if (abp_bound_is_protected(i))
            set->of[i].place = root;
        /* A blueprint has no way to limit its disclosure, so it asks for the most. */
        if (scale_of(i) == ABP_RULE_DISCLOSURE)
            set->of[i].level = (int64_t)abp_rules[ABP_RULE_DISCLOSURE].field_count - 1;
    }
    lift(root, set);
    lift(abp_json_get(root, ABP_M_OUTPUT_CONTRACT), set);
    for (size_t i = 0; i < ABP_COUNT(lists); i++)
        ABP_JSON_EACH (part, abp_json_get(root, lists[i]))
            lift(part, set);
}

/* ---- The meet ---- */

static abp_bound narrower(size_t bound, abp_bound a, const abp_bound *b)
{
    if (is_obligation(bound) ? b->level > a.level : b->level < a.level)
        a.level = b->level;
    a.markers |= b->markers;
    return a;
}

static bool is_effective(const abp_intersection *meet, size_t bound, abp_bound value)
{
    const abp_bound *effective = &meet->effective.of[bound];
    return value.level == effective->level && value.markers == effective->markers;
}

bool abp_is_clamped(const abp_intersection *meet, size_t bound)
{
    return !is_effective(meet, bound, meet->sources[ABP_SOURCE_BLUEPRINT].of[bound]);
}

static bool suffices(const abp_intersection *meet, size_t bound, abp_source source)
{
    abp_bound requested = meet->sources[ABP_SOURCE_BLUEPRINT].of[bound];
    return is_effective(meet, bound, narrower(bound, requested, &meet->sources[source].of[bound]));
}

bool abp_narrows(const abp_intersection *meet, size_t bound, abp_source source)
{
    abp_source other = source == ABP_SOURCE_HOST ? ABP_SOURCE_DEPLOYMENT : ABP_SOURCE_HOST;
    return abp_is_clamped(meet, bound) &&
           (suffices(meet, bound, source) || !suffices(meet, bound, other));
}

abp_source abp_clamp_source(const abp_intersection *meet, size_t bound)
{
    return is_effective(meet, bound, meet->sources[ABP_SOURCE_DEPLOYMENT].of[bound]) &&
                   !is_effective(meet, bound, meet->sources[ABP_SOURCE_HOST].of[bound])
               ? ABP_SOURCE_DEPLOYMENT
               : ABP_SOURCE_HOST;
}

static bool deny_bound(abp_pass *pass, abp_intersection *meet, abp_source source, size_t bound,
                       abp_code code, const char *reason)
{
    meet->at_fault = source;
    return abp_deny_at(pass, code, meet->sources[source].of[bound].place, reason) ||
           abp_within(pass, abp_bound_name(bound));
}

/* Plain numbers are missed first, then the cost, then the protected bounds. */
static bool check_total(abp_pass *pass, abp_intersection *meet, abp_source source)
{
    enum { NUMBER, COST, PROTECTED };
    for (int turn = NUMBER; turn <= PROTECTED; turn++) {
        for (size_t i = 0; i < ABP_BOUND_COUNT; i++) {
            int family = abp_bound_is_protected(i) ? PROTECTED : rule_of(i) == ABP_RULE_COST;
            if (family == turn && !meet->sources[source].of[i].place)
                return deny_bound(pass, meet, source, i,
                                  turn == PROTECTED ? ABP_BOUND_SOURCE_MISSING
                                                    : ABP_MISSING_CEILING,
                                  "every source must state every bound; none is unlimited");
        }
    }
    return true;
}

static bool check_currency(abp_pass *pass, abp_intersection *meet, abp_source source)
{
    size_t cost = (size_t)abp_rule_rank(ABP_RULE_BOUND_SET, abp_span_of(ABP_M_MAX_COST));
    return abp_span_equal(meet->sources[source].of[cost].currency,
                          meet->sources[ABP_SOURCE_BLUEPRINT].of[cost].currency) ||
           deny_bound(pass, meet, source, cost, ABP_BOUND_UNIT_MISMATCH,
                      "the cost is not in the blueprint's currency, and none is converted");
}

bool abp_intersect(abp_pass *pass, abp_intersection *meet)
{
    pass->stage = ABP_STAGE_BOUNDS;
    for (abp_source source = ABP_SOURCE_BLUEPRINT; source < ABP_SOURCE_COUNT; source++)
        if (!check_total(pass, meet, source))
            return false;
    if (!check_currency(pass, meet, ABP_SOURCE_DEPLOYMENT) ||
        !check_currency(pass, meet, ABP_SOURCE_HOST))
        return false;
    meet->effective = meet->sources[ABP_SOURCE_BLUEPRINT];
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++)
        for (abp_source source = ABP_SOURCE_DEPLOYMENT; source < ABP_SOURCE_COUNT; source++)
            meet->effective.of[i] =
                narrower(i, meet->effective.of[i], &meet->sources[source].of[i]);
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++)
        if (abp_bound_is_protected(i) && abp_is_clamped(meet, i) && !meet->acknowledge)
            return deny_bound(pass, meet, abp_clamp_source(meet, i), i,
                              ABP_PROTECTED_BOUND_CLAMP_DENIED,
                              "this narrows a protected bound, which needs protected_clamp to be "
                              "acknowledge");
    return true;
}

/* ---- Writing ---- */

static void put_classification(abp_buffer *out, const abp_bound *value)
{
    const abp_rule *markers = &abp_rules[ABP_RULE_RESULT_MARKER];
    abp_put_open(out, '{');
    abp_put_open(abp_put_name(out, ABP_M_MARKERS), '[');
    for (size_t i = 0; i < markers->field_count; i++)
        if (value->markers >> i & 1)
            abp_put_text(out, markers->words[i]);
    abp_put_close(out, ']');
    abp_put_text(abp_put_name(out, ABP_M_ORDINAL),
                 abp_rules[ABP_RULE_CLASSIFICATION].words[value->level]);
    abp_put_close(out, '}');
}

void abp_put_bound(abp_buffer *out, size_t bound, const abp_bound *value)
{
    if (rule_of(bound) == ABP_RULE_CLASSIFICATION_BOUND) {
        put_classification(out, value);
    } else if (rule_of(bound) == ABP_RULE_COST) {
        abp_put_open(out, '{');
        abp_put_integer(abp_put_name(out, ABP_M_AMOUNT), value->level);
        abp_put_string(abp_put_name(out, ABP_M_CURRENCY), value->currency);
        abp_put_close(out, '}');
    } else if (abp_bound_is_protected(bound)) {
        abp_put_text(out, abp_bound_word(bound, value));
    } else {
        abp_put_integer(out, value->level);
    }
}

void abp_put_bound_set(abp_buffer *out, const abp_bound_set *set)
{
    abp_put_open(out, '{');
    for (size_t i = 0; i < ABP_BOUND_COUNT; i++)
        abp_put_bound(abp_put_name(out, abp_bound_name(i)), i, &set->of[i]);
    abp_put_close(out, '}');
}
