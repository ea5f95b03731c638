/* Giving each variable its value, and filling in the prompt. */
#include "formats/jsonschema/jsonschema.h"
#include "formats/seihou/pattern.h"
#include "formats/seihou/settings.h"
#include "formats/seihou/text.h"

#include <stdlib.h>

/* Values may hold placeholders, so a prompt can grow exponentially. Work is bytes examined. */
enum { MAX_RENDERED = 16 << 20, MAX_WORK = 1 << 28, LONGEST_PATTERN = 8 << 10 };

typedef struct supplied {
    abp_span text; /* absent if nothing supplies one */
    const char *source;
} supplied;

/* The first source that has a value wins, even with an empty or a bad one. */
static supplied find_value(abp_arena *arena, const seihou_inputs *inputs,
                           const seihou_layer *layers, abp_span name)
{
    const abp_entry *assignment = abp_index_find(&inputs->assignments, name);
    if (assignment)
        return (supplied){abp_span_of(assignment->value), "--var"};
    const char *variable =
        abp_format(arena, SEIHOU_VAR "%s", seihou_environment_suffix(arena, name));
    const char *text = getenv(variable);
    if (text)
        return (supplied){abp_span_of(text), variable};
    for (size_t i = 0; i < SEIHOU_LAYERS; i++) {
        const abp_json *setting = abp_json_lookup(&layers[i].values, name);
        if (setting)
            return (supplied){abp_json_text(setting), layers[i].file};
    }
    return (supplied){ABP_NO_SPAN, "its default"};
}

/* What the patterns of one blueprint share. */
typedef struct matching {
    js_matcher *matcher;
    int64_t steps;
} matching;

/* False if the pattern is malformed. It is needed only once, so its memory is given back. */
static bool try_pattern(abp_arena *arena, matching *m, abp_span source, abp_span value,
                        js_match *match)
{
    abp_arena before = *arena;
    js_translation found = {.past_limit = source.size > LONGEST_PATTERN};
    abp_span text = found.past_limit ? ABP_NO_SPAN : seihou_translate_pattern(arena, source);
    js_pattern *pattern = text.data ? js_pattern_read(m->matcher, text, &found) : NULL;
    *match = !pattern     ? JS_UNSUPPORTED
             : value.data ? js_pattern_search(pattern, value, &m->steps)
                          : JS_MATCH;
    abp_arena_rewind(arena, &before);
    return pattern || found.past_limit;
}

/* A pattern must be well formed even if there is no value. */
static bool check_pattern(seihou_report *report, matching *m, const seihou_variable *variable,
                          abp_span value, const char *source)
{
    const char *name = seihou_quote(report, variable->name);
    const char *written = seihou_quote(report, variable->pattern);
    js_match match = JS_UNSUPPORTED;
    if (!try_pattern(report->arena, m, variable->pattern, value, &match))
        return seihou_fault(report, "the `validation` of %s, %s, is no POSIX extended expression",
                            name, written);
    if (value.data && variable->type != SEIHOU_TEXT && variable->type != SEIHOU_CHOICE)
        return seihou_fault(report, "%s has a `validation` pattern, which only text can fit", name);
    if (value.data && abp_utf8_valid_size(value) < value.size)
        return seihou_fault(report, "the value of %s from %s is not UTF-8", name, source);
    if (match == JS_NO_MATCH)
        return seihou_fault(report, "the value of %s from %s does not fit %s", name, source,
                            written);
    return match == JS_MATCH ||
           seihou_note(report, ABP_ERROR, NULL,
                       "the `validation` of %s passes the limit on its size or its steps", name);
}

/* Messages leave the value out, since it may be a secret. */
static bool resolve(seihou_report *report, matching *m, const seihou_variable *variable,
                    supplied given, abp_span *value)
{
    const char *name = seihou_quote(report, variable->name);
    *value = variable->fallback;
    if (given.text.data) {
        *value = seihou_coerce(report->arena, variable->type, given.text);
        if (!value->data || variable->type == SEIHOU_CHOICE)
            return seihou_fault(report, "%s cannot have the value from %s: %s", name, given.source,
                                seihou_type_takes(variable->type));
    }
    if (!value->data && variable->required)
        return seihou_note(report, ABP_DENIAL, "give it one with --var NAME=VALUE",
                           "%s is required and has no value", name);
    return !variable->pattern.data || check_pattern(report, m, variable, *value, given.source);
}

static bool starts_placeholder(abp_span text, abp_span name, size_t *work)
{
    if (text.size < name.size + 4 || text.data[0] != '{' || text.data[1] != '{' ||
        !abp_span_starts_with(abp_span_after(text, 2 + name.size), "}}"))
        return false;
    *work += name.size;
    return abp_span_equal((abp_span){text.data + 2, name.size}, name);
}

/* False if a limit is passed. */
static bool replace(abp_buffer *out, abp_span text, abp_span name, abp_span value, size_t *work)
{
    out->size = 0;
    *work += text.size;
    for (size_t at = 0; at < text.size;) {
        if (*work > MAX_WORK || out->size > MAX_RENDERED)
            return false;
        if (!starts_placeholder(abp_span_after(text, at), name, work)) {
            at++;
            continue;
        }
        abp_buffer_add(out, text.data, at);
        abp_buffer_add_span(out, value);
        text = abp_span_after(text, at + name.size + 4);
        at = 0;
    }
    abp_buffer_add_span(out, text);
    return out->size <= MAX_RENDERED;
}

/* One pass for each variable, in the order of their names, as Seihou does it. */
static bool substitute(seihou_report *report, const abp_index *values, abp_span *text)
{
    abp_buffer buffers[] = {{.arena = report->arena}, {.arena = report->arena}};
    size_t work = 0;
    for (size_t i = 0, passes = 0; i < values->count; i++) {
        const abp_entry *entry = &values->entries[i];
        if (i + 1 < values->count && abp_span_equal(entry->key, entry[1].key))
            continue;
        abp_buffer *out = &buffers[passes++ % 2];
        if (!replace(out, *text, entry->key, *(const abp_span *)entry->value, &work))
            return seihou_fault(
                report, "filling in %s passes the limit: %d MiB of prompt, or %d MiB searched",
                seihou_quote(report, entry->key), MAX_RENDERED >> 20, MAX_WORK >> 20);
        *text = abp_buffer_span(out);
    }
    return true;
}

bool seihou_render(seihou_report *report, seihou_blueprint *blueprint, const seihou_inputs *inputs,
                   abp_span prompt, abp_span *rendered)
{
    abp_arena *arena = report->arena;
    seihou_layer layers[SEIHOU_LAYERS];
    report->check = SEIHOU_CHECK_VARIABLES;
    abp_span *values = abp_arena_array(arena, blueprint->variable_count, sizeof *values);
    if (!values || !seihou_read_layers(report, blueprint, inputs, layers))
        return false;
    seihou_find_slips(seihou_at(report, NULL), blueprint, inputs, layers);
    matching m = {js_matcher_new(arena), JSONSCHEMA_MAX_WORK};
    if (!m.matcher)
        return false;
    report->file = NULL;
    abp_index index = abp_index_new(arena, blueprint->variable_count);
    bool resolved = true;
    const abp_json *declaration = abp_json_first(abp_json_get(blueprint->record, "vars"));
    report->source = blueprint->source;
    for (size_t i = 0; i < blueprint->variable_count;
         i++, declaration = abp_json_next(declaration)) {
        const seihou_variable *variable = &blueprint->variables[i];
        resolved &= resolve(seihou_at(report, declaration), &m, variable,
                            find_value(arena, inputs, layers, variable->name), &values[i]);
        if (values[i].data)
            abp_index_add(&index, variable->name, &values[i]);
    }
    seihou_at(report, NULL);
    *rendered = prompt;
    return resolved && abp_index_sort(&index) && substitute(report, &index, rendered) &&
           !arena->exhausted;
}
