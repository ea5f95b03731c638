#include "meaning/sample.h"

#include "base/utf8.h"
#include "json/write.h"

#define NEW_NAME "extra"

abp_sample abp_sample_with(const abp_sample *start, const abp_record *name, const abp_sample *child)
{
    double size = start->size + child->size + (start->child ? 1 : 0);
    if (start->type == ABP_JSON_OBJECT)
        size += (double)((name ? name->key.size : strlen(NEW_NAME)) + strlen("\"\":"));
    return (abp_sample){start->type, start->measure + 1, size, name, start, child};
}

abp_sample abp_sample_filled(const abp_sample *array, double count)
{
    abp_sample filled = *array;
    filled.measure = count;
    if (count > array->measure)
        filled.size += (count - array->measure) * (array->child->size + 1);
    return filled;
}

/* Schemas have too few strings for the first letter to get as far as the surrogates. */
static abp_span new_string(abp_arena *arena, const abp_table *texts, size_t length)
{
    abp_buffer text = {.arena = arena};
    for (uint32_t first = 'a'; length && !arena->exhausted; first++) {
        char letter[ABP_UTF8_MAX];
        text.size = 0;
        abp_buffer_add(&text, letter, abp_utf8_encode(first, letter));
        for (size_t i = 1; i < length; i++)
            abp_buffer_add_char(&text, 'a');
        if (!abp_table_has(texts, abp_buffer_span(&text)))
            break;
    }
    return abp_buffer_span(&text);
}

static abp_span new_name(abp_arena *arena, const abp_table *texts, size_t *used)
{
    abp_span name;
    do
        name = abp_span_of(++*used == 1 ? NEW_NAME : abp_format(arena, NEW_NAME "%zu", *used));
    while (!arena->exhausted && abp_table_has(texts, name));
    return name;
}

/* The children are linked from the last, and too many for a recursion. */
static void put_children(abp_buffer *out, const abp_table *texts, const abp_sample *container)
{
    abp_index steps = abp_index_new(out->arena, 0);
    for (const abp_sample *step = container; step->child; step = step->start)
        abp_index_add(&steps, ABP_NO_SPAN, step);
    size_t names = 0;
    for (size_t i = steps.count; i-- > 0;) {
        const abp_sample *step = steps.entries[i].value;
        if (container->type == ABP_JSON_OBJECT)
            abp_put_name_span(out,
                              step->text ? step->text->key : new_name(out->arena, texts, &names));
        for (size_t left = (size_t)(step->measure - step->start->measure); left; left--)
            abp_put_sample(out, texts, step->child);
    }
}

void abp_put_sample(abp_buffer *out, const abp_table *texts, const abp_sample *sample)
{
    switch (sample->type) {
    case ABP_JSON_NULL:
        abp_put_null(out);
        break;
    case ABP_JSON_BOOLEAN:
        abp_put_raw(out, sample->text->key);
        break;
    case ABP_JSON_NUMBER:
        abp_put_number(out, sample->measure);
        break;
    case ABP_JSON_STRING:
        abp_put_string(out, sample->text ? sample->text->key
                                         : new_string(out->arena, texts, (size_t)sample->measure));
        break;
    default:
        abp_put_open(out, sample->type == ABP_JSON_ARRAY ? '[' : '{');
        put_children(out, texts, sample);
        abp_put_close(out, sample->type == ABP_JSON_ARRAY ? ']' : '}');
    }
}
