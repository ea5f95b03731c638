/* Whatever else `inner` says can only refuse more, so it is not looked at. */
#include "meaning/plain.h"

#include "rules/keyword.h"

static bool is_within(const abp_json *inner, const abp_json *outer);

static bool has_all(const abp_json *list, const abp_json *wanted)
{
    ABP_JSON_EACH (item, wanted) {
        bool is_listed = false;
        ABP_JSON_EACH (other, list)
            is_listed |=
                abp_span_equal(abp_json_source(list, other), abp_json_source(wanted, item));
        if (!is_listed)
            return false;
    }
    return true;
}

static bool are_within(const abp_json *inner, const abp_json *outer)
{
    ABP_JSON_EACH (property, outer)
        if (!is_within(abp_json_find(inner, abp_json_name(property)), property))
            return false;
    return true;
}

static bool is_as_strict(const abp_json *own, const abp_json *limit)
{
    switch (abp_keyword_of(limit)) {
    case ABP_KEYWORD_TYPE:
        return !(abp_types_named(own) & ~abp_types_named(limit));
    case ABP_KEYWORD_ENUM:
        return has_all(limit, own);
    case ABP_KEYWORD_REQUIRED:
        return has_all(own, limit);
    case ABP_KEYWORD_MINIMUM:
    case ABP_KEYWORD_MIN_LENGTH:
    case ABP_KEYWORD_MIN_ITEMS:
        return abp_json_number(own) >= abp_json_number(limit);
    case ABP_KEYWORD_MAXIMUM:
    case ABP_KEYWORD_MAX_LENGTH:
    case ABP_KEYWORD_MAX_ITEMS:
        return abp_json_number(own) <= abp_json_number(limit);
    case ABP_KEYWORD_PROPERTIES:
        return are_within(own, limit);
    case ABP_KEYWORD_ITEMS:
        return is_within(own, limit);
    default:
        return false;
    }
}

static bool is_within(const abp_json *inner, const abp_json *outer)
{
    if (outer->type == ABP_JSON_BOOLEAN)
        return abp_json_is_true(outer);
    ABP_JSON_EACH (limit, outer) {
        const abp_json *own = abp_json_find(inner, abp_json_name(limit));
        if (!own || !is_as_strict(own, limit))
            return false;
    }
    return true;
}

/* Only whole schemas mean the same if their texts are: a reference starts at the root. */
bool abp_is_plainly_within(const abp_json *inner, const abp_json *outer)
{
    return is_within(inner, outer) || abp_span_equal((abp_span){inner->data, inner->length},
                                                     (abp_span){outer->data, outer->length});
}
