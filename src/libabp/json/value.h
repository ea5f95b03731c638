/*
 * The one value model: a flat array of nodes, in source order, that point into the text.
 *
 * A container's children follow it directly, and each node knows the size of its subtree, so
 * skipping a value is one addition. Nodes live as long as both their arena and their text.
 * The functions here take NULL for "absent", so lookups can be chained.
 */
#ifndef ABP_JSON_VALUE_H
#define ABP_JSON_VALUE_H

#include "base/denial.h"
#include "base/index.h"

/* 2^53 - 1: the largest integer of the protocol. */
#define ABP_MAX_INTEGER INT64_C(9007199254740991)

typedef enum abp_json_type {
    ABP_JSON_NULL,
    ABP_JSON_BOOLEAN,
    ABP_JSON_NUMBER,
    ABP_JSON_STRING,
    ABP_JSON_ARRAY,
    ABP_JSON_OBJECT,
} abp_json_type;

typedef struct abp_json {
    const char *name; /* unescaped; NULL unless the value is a member */
    const char *data; /* a string's unescaped text; for other types, the source text */
    uint32_t name_size;
    uint32_t size;   /* the bytes of a string; the children of a container */
    uint32_t extent; /* the nodes of this subtree, itself included */
    uint32_t offset; /* where the value starts in the source */
    uint32_t length; /* and how many bytes it takes there */
    uint8_t type;    /* an abp_json_type */
    bool integer;    /* a number written in plain digits, within ±ABP_MAX_INTEGER */
    bool canonical;  /* the source text of this value is in RFC 8785 form */
} abp_json;

static inline const abp_json *abp_json_next(const abp_json *value)
{
    return value + value->extent;
}

static inline const abp_json *abp_json_first(const abp_json *container)
{
    return container ? container + 1 : NULL;
}

static inline const abp_json *abp_json_end(const abp_json *container)
{
    return container ? abp_json_next(container) : NULL;
}

/* Visits the items or members of `container`; a scalar or NULL has none. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name being declared. */
#define ABP_JSON_EACH(child, container)                                                            \
    for (const abp_json *child##_parent = (container), *child = abp_json_first(child##_parent),    \
                        *child##_end = abp_json_end(child##_parent);                               \
         child != child##_end && ABP_KNOWN(child); child = abp_json_next(child))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool abp_json_is(const abp_json *value, abp_json_type type)
{
    return value && value->type == type;
}

static inline bool abp_json_is_integer(const abp_json *value)
{
    return value && value->integer;
}

static inline bool abp_json_is_true(const abp_json *value)
{
    return abp_json_is(value, ABP_JSON_BOOLEAN) && value->data[0] == 't';
}

static inline abp_span abp_json_name(const abp_json *member)
{
    return (abp_span){member->name, member->name_size};
}

/* A string's text; ABP_NO_SPAN for anything else. */
static inline abp_span abp_json_text(const abp_json *value)
{
    return abp_json_is(value, ABP_JSON_STRING) ? (abp_span){value->data, value->size} : ABP_NO_SPAN;
}

static inline bool abp_json_text_is(const abp_json *value, const char *text)
{
    return abp_json_is(value, ABP_JSON_STRING) && abp_span_is(abp_json_text(value), text);
}

/* The source text of `value`, which is the container `root` or lies within it. */
static inline abp_span abp_json_source(const abp_json *root, const abp_json *value)
{
    return (abp_span){root->data + (value->offset - root->offset), value->length};
}

/* The number of items or members; 0 for anything else. */
static inline size_t abp_json_count(const abp_json *value)
{
    return value && value->type >= ABP_JSON_ARRAY ? value->size : 0;
}

/* The member with this name, by a linear search; use abp_json_index() for many lookups. */
static inline const abp_json *abp_json_find(const abp_json *object, abp_span name)
{
    if (!abp_json_is(object, ABP_JSON_OBJECT))
        return NULL;
    ABP_JSON_EACH (member, object)
        if (abp_span_equal(abp_json_name(member), name))
            return member;
    return NULL;
}

static inline const abp_json *abp_json_get(const abp_json *object, const char *name)
{
    return abp_json_find(object, abp_span_of(name));
}

/*
 * Several members in one pass: `*found` becomes `member` if that has this name. Use it for each
 * name, in a loop over an object.
 */
ABP_HOT void abp_json_pick(const abp_json *member, const char *name, const abp_json **found)
{
    if (abp_span_is(abp_json_name(member), name))
        *found = member;
}

/* Like abp_json_get(), but null is absent: some programs write it for a member that they lack. */
static inline const abp_json *abp_json_given(const abp_json *object, const char *name)
{
    const abp_json *member = abp_json_get(object, name);
    return abp_json_is(member, ABP_JSON_NULL) ? NULL : member;
}

const abp_json *abp_json_item(const abp_json *array, size_t index);

/* The value where abp_json_is_integer() holds, and otherwise 0. */
int64_t abp_json_integer(const abp_json *value);

/* The value of a number, and otherwise 0. */
double abp_json_number(const abp_json *value);

/* A sorted index of an object's members by name. Check the arena before believing a miss. */
abp_index abp_json_index(abp_arena *arena, const abp_json *object);

/* Likewise, of the items of `array` by the text of their member `key`, where that is a string. */
abp_index abp_json_index_by(abp_arena *arena, const abp_json *array, const char *key);

/* The value that either index holds under `name`, or NULL. */
const abp_json *abp_json_lookup(const abp_index *index, abp_span name);

/* Denies at the place of `value`, or at the start of the input if it is NULL. */
static inline bool abp_deny_at(abp_pass *pass, abp_code code, const abp_json *value,
                               const char *reason)
{
    return abp_deny(pass, code, value ? value->offset : 0, reason);
}

#endif
