#include "fit/pen.h"

#include "json/write.h"

enum {
    MOST_SCHEMAS = 512,   /* more can never fit the complexity limit */
    MOST_BYTES = 1 << 20, /* shared parts are written again at each use */
    DEEPEST = 44,         /* with a value's 16 levels and a blueprint's 4, the protocol's 64 */
};

static abp_buffer *put_keyword(abp_pen *pen, abp_keyword keyword)
{
    return abp_put_name(&pen->out, abp_keyword_names[keyword]);
}

static void put_types(abp_pen *pen, unsigned types)
{
    if (types & ABP_TYPE(NUMBER))
        types &= ~ABP_INTEGERS;
    bool is_list = (types & (types - 1)) != 0;
    abp_buffer *out = put_keyword(pen, ABP_KEYWORD_TYPE);
    if (is_list)
        abp_put_open(out, '[');
    for (int type = ABP_TYPE_INTEGER; type >= 0; type--)
        if (types >> type & 1)
            abp_put_text(out, abp_type_names[type]);
    if (is_list)
        abp_put_close(out, ']');
}

static void put_keys(abp_pen *pen, abp_keyword keyword, const abp_index *list,
                     void (*put)(abp_buffer *out, abp_span key))
{
    if (!abp_is_given(list))
        return;
    abp_put_open(put_keyword(pen, keyword), '[');
    ABP_ENTRIES (entry, *list)
        put(&pen->out, entry->key);
    abp_put_close(&pen->out, ']');
}

static void put_children(abp_pen *pen, abp_keyword keyword, const abp_index *children)
{
    if (!abp_is_given(children))
        return;
    bool are_named = keyword == ABP_KEYWORD_PROPERTIES;
    abp_put_open(put_keyword(pen, keyword), are_named ? '{' : '[');
    pen->depth++;
    ABP_ENTRIES (child, *children) {
        if (are_named && !pen->is_overfull)
            abp_put_name_span(&pen->out, child->key);
        abp_put_sketch(pen, child->value);
    }
    pen->depth--;
    abp_put_close(&pen->out, are_named ? '}' : ']');
}

static void put_child(abp_pen *pen, abp_keyword keyword, const abp_sketch *child)
{
    if (!child)
        return;
    put_keyword(pen, keyword);
    abp_put_sketch(pen, child);
}

static void put_reference(abp_pen *pen, const abp_definition *target)
{
    if (!abp_has_key(&pen->used, target->name))
        abp_index_add(&pen->used, target->name, target->sketch);
    abp_put_text(
        put_keyword(pen, ABP_KEYWORD_REF),
        abp_format(pen->out.arena, "#/$defs/%.*s", (int)target->name.size, target->name.data));
}

static void put_keywords(abp_pen *pen, const abp_sketch *sketch)
{
    if (sketch->reference)
        put_reference(pen, sketch->reference);
    if (sketch->types != ABP_ANY_TYPE)
        put_types(pen, sketch->types);
    put_keys(pen, ABP_KEYWORD_ENUM, &sketch->choices, abp_put_raw);
    ABP_ENTRIES (only, sketch->constant)
        abp_put_raw(put_keyword(pen, ABP_KEYWORD_CONST), only->key);
    for (unsigned i = 0; i < ABP_SKETCH_LIMITS; i++)
        if (!isnan(sketch->limits[i]))
            abp_put_number(put_keyword(pen, ABP_KEYWORD_MINIMUM + i), sketch->limits[i]);
    put_children(pen, ABP_KEYWORD_PROPERTIES, &sketch->properties);
    put_keys(pen, ABP_KEYWORD_REQUIRED, &sketch->required, abp_put_string);
    put_child(pen, ABP_KEYWORD_ADDITIONAL_PROPERTIES, sketch->others);
    put_child(pen, ABP_KEYWORD_ITEMS, sketch->items);
    put_children(pen, ABP_KEYWORD_ONE_OF, &sketch->branches);
}

/* The list grows while it is written. */
static void put_definitions(abp_pen *pen)
{
    abp_put_open(put_keyword(pen, ABP_KEYWORD_DEFS), '{');
    pen->depth++;
    for (size_t i = 0; i < pen->used.count; i++) {
        abp_put_name_span(&pen->out, pen->used.entries[i].key);
        abp_put_sketch(pen, pen->used.entries[i].value);
    }
    pen->depth--;
    abp_put_close(&pen->out, '}');
}

static void put_schema(abp_pen *pen, const abp_sketch *sketch, bool is_root)
{
    pen->is_overfull |=
        ++pen->schemas > MOST_SCHEMAS || pen->depth >= DEEPEST || pen->out.size > MOST_BYTES;
    if (pen->is_overfull)
        return;
    if (!sketch->types) {
        abp_put_bool(&pen->out, false);
        return;
    }
    abp_put_open(&pen->out, '{');
    pen->depth++;
    put_keywords(pen, sketch);
    if (is_root && pen->used.count)
        put_definitions(pen);
    pen->depth--;
    abp_put_close(&pen->out, '}');
}

void abp_put_sketch(abp_pen *pen, const abp_sketch *sketch)
{
    put_schema(pen, sketch, false);
}

abp_schema abp_sketch_write(abp_pen *pen, const abp_sketch *sketch)
{
    put_schema(pen, sketch, true);
    const abp_json *root = pen->is_overfull ? NULL : abp_put_finish(&pen->out);
    abp_pass pass;
    abp_pass_init(&pass, pen->out.arena);
    abp_schema schema;
    return root && abp_schema_parse(&pass, root, &schema) ? schema : (abp_schema){0};
}
