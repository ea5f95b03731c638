/*
 * From types to JSON Schema, in draft-07, which more editors read than any other. A schema says
 * what the CDDL does, and so accepts all that abp does. The named checks are left to abp.
 */
#include "model.h"

#include <inttypes.h>

typedef struct writer {
    FILE *out;
    const grammar *rules;
    bool is_needed[MOST_TYPES]; /* as a definition */
} writer;

static void emit_type(const writer *w, const type *rule);

static void emit_description(const writer *w, const note *about)
{
    if (!about->chars[0])
        return;
    fputs("\"description\":\"", w->out);
    for (const char *at = about->chars; *at; at++)
        fprintf(w->out, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    fputs("\",", w->out);
}

/* Draft-07 ignores whatever stands beside $ref. */
static void emit_use(const writer *w, const type *rule, const note *about)
{
    fputc('{', w->out);
    emit_description(w, about);
    if (!rule->name.chars[0])
        emit_type(w, rule);
    else
        fprintf(w->out,
                about->chars[0] ? "\"allOf\":[{\"$ref\":\"#/definitions/%s\"}]"
                                : "\"$ref\":\"#/definitions/%s\"",
                rule->name.chars);
    fputc('}', w->out);
}

static void emit_child(const writer *w, const char *before, const type *rule)
{
    fputs(before, w->out);
    emit_use(w, rule, &(note){{0}});
}

static void emit_bounds(const writer *w, const char *noun, int64_t least, int64_t most)
{
    if (least > 0)
        fprintf(w->out, ",\"min%s\":%" PRId64, noun, least);
    if (most != INT64_MAX)
        fprintf(w->out, ",\"max%s\":%" PRId64, noun, most);
}

static void emit_names(const writer *w, const char *keyword, const type *rule)
{
    const char *comma = "";
    fprintf(w->out, ",\"%s\":[", keyword);
    for (const field *f = rule->fields; f < rule->fields + rule->field_count; f++) {
        if (!f->optional) {
            fprintf(w->out, "%s\"%s\"", comma, f->name.chars);
            comma = ",";
        }
    }
    fputs(rule->form == TEXT && rule->nullable ? ",null]" : "]", w->out);
}

/* CDDL counts bytes and JSON Schema characters, of which there may be a quarter as many. */
static void emit_text(const writer *w, const type *rule)
{
    if (rule->field_count)
        emit_names(w, "enum", rule);
    emit_bounds(w, "Length", (rule->least + 3) / 4, rule->most);
    if (rule->pattern.chars[0])
        fprintf(w->out, ",\"pattern\":\"^%s$\"", rule->pattern.chars);
}

static void emit_map(const writer *w, const type *rule)
{
    emit_names(w, "required", rule);
    fputs(",\"additionalProperties\":false,\"properties\":{", w->out);
    for (const field *f = rule->fields; f < rule->fields + rule->field_count; f++) {
        fprintf(w->out, "%s\n  \"%s\":", f == rule->fields ? "" : ",", f->name.chars);
        emit_use(w, f->type, &f->about);
    }
    fputc('}', w->out);
}

static void emit_constraints(const writer *w, const type *rule)
{
    if (rule->form == TEXT) {
        emit_text(w, rule);
    } else if (rule->form == ARRAY) {
        emit_bounds(w, "Items", rule->least, rule->most);
        emit_child(w, ",\"items\":", rule->item);
    } else if (rule->form == TABLE) {
        emit_child(w, ",\"propertyNames\":", rule->key);
        emit_child(w, ",\"additionalProperties\":", rule->item);
    } else if (rule->form == MAP) {
        emit_map(w, rule);
    } else if (rule->form == VARIANT) {
        for (size_t i = 0; i < rule->field_count; i++)
            emit_child(w, i ? "," : ",\"anyOf\":[", rule->fields[i].type);
        fputs(rule->nullable ? ",{\"type\":\"null\"}]" : "]", w->out);
    } else if (rule->form == BOOLEAN && rule->least == rule->most) {
        fprintf(w->out, ",\"enum\":[%s%s]", rule->most ? "true" : "false",
                rule->nullable ? ",null" : "");
    } else if (rule->form != BOOLEAN && rule->least != INT64_MIN) {
        fprintf(w->out, ",\"minimum\":%" PRId64, rule->least);
    }
}

/* At least one keyword, without braces. */
static void emit_type(const writer *w, const type *rule)
{
    static const char *const names[] = {
        [BOOLEAN] = "boolean", [INTEGER] = "integer", [NUMBER] = "number", [TEXT] = "string",
        [ARRAY] = "array",     [TABLE] = "object",    [MAP] = "object",    [VARIANT] = "object"};
    if (rule->form == ANY) {
        fputs("\"$comment\":\"any value\"", w->out);
        return;
    }
    fprintf(w->out, rule->nullable ? "\"type\":[\"%s\",\"null\"]" : "\"type\":\"%s\"",
            names[rule->form]);
    emit_constraints(w, rule);
}

static void note_needs(writer *w, const type *rule)
{
    if (!rule || w->is_needed[rule - w->rules->types])
        return;
    w->is_needed[rule - w->rules->types] = true;
    note_needs(w, rule->key);
    note_needs(w, rule->item);
    for (size_t i = 0; i < rule->field_count; i++)
        note_needs(w, rule->fields[i].type);
}

void emit_json_schema(FILE *out, const grammar *rules, const type *root)
{
    writer w = {out, rules, {false}};
    const char *comma = "";
    note_needs(&w, root);
    fputs("{\"$schema\":\"http://json-schema.org/draft-07/schema#\",\n", out);
    emit_description(&w, &root->about);
    emit_type(&w, root);
    fputs(",\n\"definitions\":{", out);
    for (const type *rule = rules->types; rule != rules->types + rules->count; rule++) {
        if (rule == root || !rule->name.chars[0] || !w.is_needed[rule - rules->types])
            continue;
        fprintf(out, "%s\n\"%s\":{", comma, rule->name.chars);
        emit_description(&w, &rule->about);
        emit_type(&w, rule);
        fputc('}', out);
        comma = ",";
    }
    fputs("\n}}\n", out);
}
