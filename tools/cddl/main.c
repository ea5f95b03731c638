/* cddl HEADER TABLES GRAMMAR...: all the grammar files share one set of rule names. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

_Noreturn void fail(const char *file, int line, const char *problem, const char *detail)
{
    fprintf(stderr, "%s:%d: error: %s: %s\n", file, line, problem, detail);
    exit(EXIT_FAILURE);
}

static type *find_rule(grammar *rules, const text *name)
{
    for (size_t i = 0; i < rules->count; i++)
        if (strcmp(rules->types[i].name.chars, name->chars) == 0)
            return &rules->types[i];
    return NULL;
}

static void resolve(grammar *rules, type **use)
{
    const type *reference = *use;
    if (!reference || reference->form != REFERENCE)
        return;
    *use = find_rule(rules, &reference->target);
    if (!*use)
        fail(reference->file, reference->line, "no such rule", reference->target.chars);
}

static void link_rules(grammar *rules)
{
    for (type *rule = rules->types; rule != rules->types + rules->count; rule++) {
        if (rule->name.chars[0] && find_rule(rules, &rule->name) != rule)
            fail(rule->file, rule->line, "rule defined twice", rule->name.chars);
        resolve(rules, &rule->key);
        resolve(rules, &rule->item);
        for (size_t i = 0; i < rule->field_count; i++)
            resolve(rules, &rule->fields[i].type);
        if (rule->key && rule->key->form != TEXT)
            fail(rule->file, rule->line, "unsupported CDDL", "a key must be text");
    }
}

static void write_file(const char *path, void (*emit)(FILE *, const grammar *),
                       const grammar *rules)
{
    FILE *out = fopen(path, "w");
    if (!out)
        fail(path, 0, "cannot create", path);
    fputs("/* Generated from the CDDL files in grammar/. Edit those, not this. */\n", out);
    emit(out, rules);
    if (ferror(out) || fclose(out) != 0)
        fail(path, 0, "cannot write", path);
}

int main(int argc, char **argv)
{
    static grammar rules;
    if (argc < 4)
        fail("cddl", 0, "usage", "cddl HEADER TABLES GRAMMAR...");
    for (int i = 3; i < argc; i++)
        parse_file(&rules, argv[i]);
    link_rules(&rules);
    write_file(argv[1], emit_header, &rules);
    write_file(argv[2], emit_tables, &rules);
    return EXIT_SUCCESS;
}
