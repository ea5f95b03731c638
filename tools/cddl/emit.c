/* From types to C, in the shapes of src/libabp/grammar/rule.h. */
#include "model.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const char *const form_names[] = {
    [ANY] = "ANY",       [BOOLEAN] = "BOOLEAN", [INTEGER] = "INTEGER",
    [NUMBER] = "NUMBER", [TEXT] = "TEXT",       [ARRAY] = "ARRAY",
    [TABLE] = "TABLE",   [MAP] = "MAP",         [VARIANT] = "VARIANT",
};

static bool is_rule(const type *candidate)
{
    return candidate->used && candidate->form != REFERENCE;
}

static size_t id_of(const grammar *rules, const type *wanted)
{
    size_t id = 0;
    for (const type *earlier = rules->types; earlier != wanted; earlier++)
        id += is_rule(earlier);
    return id;
}

static void emit_constant(FILE *out, const char *prefix, const text *name)
{
    fputs(prefix, out);
    for (const char *at = name->chars; *at; at++) {
        if (*at == '$')
            fputs("DOLLAR_", out);
        else
            fputc(*at == '-' ? '_' : toupper((unsigned char)*at), out);
    }
}

static void emit_member_constants(FILE *out, const type *map)
{
    for (size_t i = 0; i < map->field_count; i++) {
        emit_constant(out, "#define ABP_M_", &map->fields[i].name);
        fprintf(out, " \"%s\"\n", map->fields[i].name.chars);
    }
}

void emit_header(FILE *out, const grammar *rules)
{
    const type *end = rules->types + rules->count;
    fputs(
        "#ifndef ABP_GRAMMAR_NAMES_H\n#define ABP_GRAMMAR_NAMES_H\n\ntypedef enum abp_rule_id {\n",
        out);
    for (const type *rule = rules->types; rule != end; rule++) {
        if (rule->name.chars[0]) {
            emit_constant(out, "    ABP_RULE_", &rule->name);
            fprintf(out, " = %zu,\n", id_of(rules, rule));
        }
    }
    fprintf(out, "    ABP_RULE_COUNT = %zu\n} abp_rule_id;\n\n", id_of(rules, end));
    for (const type *rule = rules->types; rule != end; rule++)
        if (rule->form == MAP)
            emit_member_constants(out, rule);
    fputs("\n#endif\n", out);
}

static size_t field_of_rank(const type *rule, size_t rank)
{
    for (size_t i = 0;; i++) {
        size_t lower = 0;
        for (size_t other = 0; other < rule->field_count; other++)
            lower += strcmp(rule->fields[other].name.chars, rule->fields[i].name.chars) < 0;
        if (lower == rank)
            return i;
    }
}

static void emit_fields(FILE *out, const grammar *rules, const type *rule)
{
    fputs("        .words = (const char *const[]){", out);
    for (size_t i = 0; i < rule->field_count; i++)
        fprintf(out, "\"%s\", ", rule->fields[i].name.chars);
    fprintf(out, "NULL},\n        .field_count = %zu,\n        .fields = (const abp_field[]){\n",
            rule->field_count);
    for (size_t i = 0; i < rule->field_count; i++) {
        const field *member = &rule->fields[i];
        fprintf(out, "            {ABP_SPAN_INIT(\"%s\"), %zu, %d, %zu},\n", member->name.chars,
                member->type ? id_of(rules, member->type) : 0, member->optional,
                field_of_rank(rule, i));
    }
    fputs("        },\n", out);
}

static void emit_range(FILE *out, const type *rule, const char *unit)
{
    if (rule->most == INT64_MAX)
        fprintf(out, "at least %" PRId64, rule->least);
    else if (rule->least == rule->most)
        fprintf(out, "exactly %" PRId64, rule->most);
    else if (rule->least == 0)
        fprintf(out, "at most %" PRId64, rule->most);
    else
        fprintf(out, "%" PRId64 " to %" PRId64, rule->least, rule->most);
    bool one = (rule->most == INT64_MAX ? rule->least : rule->most) == 1;
    fprintf(out, "%s%s", unit, *unit && !one ? "s" : "");
}

static void emit_expectation(FILE *out, const type *rule)
{
    fputs("        .expectation = \"expected ", out);
    if (rule->field_count)
        fputs("one of the listed words", out);
    else if (rule->form == BOOLEAN)
        fputs(rule->most ? "true" : "false", out);
    else if (rule->form != TEXT)
        emit_range(out, rule, rule->form == ARRAY ? " item" : "");
    else if (rule->most != INT64_MAX)
        emit_range(out, rule, " byte");
    else
        fputs("text", out);
    if (rule->pattern.chars[0])
        fprintf(out, " of the form %s", rule->pattern.chars);
    fputs("\",\n", out);
}

static void emit_rule(FILE *out, const grammar *rules, const type *rule)
{
    fprintf(out, "    { /* %s */\n        .form = ABP_FORM_%s,\n        .nullable = %d,\n",
            rule->name.chars, form_names[rule->form], rule->nullable);
    if (rule->least == INT64_MIN)
        fputs("        .least = INT64_MIN,\n", out);
    else
        fprintf(out, "        .least = %" PRId64 ",\n", rule->least);
    fprintf(out, "        .most = %" PRId64 ",\n", rule->most);
    if (rule->key)
        fprintf(out, "        .key = %zu,\n", id_of(rules, rule->key));
    if (rule->item)
        fprintf(out, "        .item = %zu,\n", id_of(rules, rule->item));
    if (rule->field_count)
        emit_fields(out, rules, rule);
    if (rule->pattern.chars[0]) {
        fputs("        .pattern = (const abp_atom[])", out);
        emit_pattern(out, rule);
        fputs(",\n", out);
    }
    emit_expectation(out, rule);
    fputs("    },\n", out);
}

void emit_tables(FILE *out, const grammar *rules)
{
    fputs("#include \"grammar/rule.h\"\n\nconst abp_rule abp_rules[ABP_RULE_COUNT] = {\n", out);
    for (size_t i = 0; i < rules->count; i++)
        if (is_rule(&rules->types[i]))
            emit_rule(out, rules, &rules->types[i]);
    fputs("};\n", out);
}
