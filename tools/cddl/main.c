/*
 *     cddl HEADER TABLES GRAMMAR...         the verifier's tables
 *     cddl --schemas DIRECTORY GRAMMAR...   a JSON Schema for each file that people type
 *
 * All the grammar files share one set of rule names.
 */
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

static FILE *create(const char *path)
{
    FILE *out = fopen(path, "w");
    if (!out)
        fail(path, 0, "cannot create", path);
    return out;
}

static void finish(FILE *out, const char *path)
{
    if (ferror(out) || fclose(out) != 0)
        fail(path, 0, "cannot write", path);
}

static void write_c(const char *path, void (*emit)(FILE *, const grammar *), const grammar *rules)
{
    FILE *out = create(path);
    fputs("/* Generated from the CDDL files in grammar/. Edit those, not this. */\n", out);
    emit(out, rules);
    finish(out, path);
}

/* A draft is its artifact without what sealing can fill in, and may name its schema. */
static const struct typed_file {
    const char *name;
    text rule;
    const char *filled_in[2];
} typed_files[] = {
    {"draft", {"blueprint"}, {"content_digest", ""}},
    {"deployment", {"deployment"}, {"deployment_digest", "blueprint_release"}},
    {"trust", .rule = {"trust-file"}},
    {"lock", .rule = {"lock-file"}},
    {"policy", .rule = {"policy-file"}},
    {"host", .rule = {"host-file"}},
};

static void make_draft(grammar *rules, type *root, const struct typed_file *file)
{
    for (field *f = root->fields; f < root->fields + root->field_count; f++)
        f->optional |= strcmp(f->name.chars, file->filled_in[0]) == 0 ||
                       strcmp(f->name.chars, file->filled_in[1]) == 0;
    if (root->field_count == MOST_FIELDS)
        fail(root->file, root->line, "unsupported CDDL", "no room for $schema");
    root->fields[root->field_count++] =
        (field){{"$schema"}, find_rule(rules, &(text){"editor-hint"}), .optional = true};
}

static void write_schema(const char *directory, grammar *rules, const struct typed_file *file)
{
    char path[FILENAME_MAX];
    type *root = find_rule(rules, &file->rule);
    if (!root)
        fail("cddl", 0, "no such rule", file->rule.chars);
    if (file->filled_in[0])
        make_draft(rules, root, file);
    snprintf(path, sizeof path, "%s/%s.schema.json", directory, file->name);
    FILE *out = create(path);
    emit_json_schema(out, rules, root);
    finish(out, path);
}

int main(int argc, char **argv)
{
    static grammar rules;
    if (argc < 4)
        fail("cddl", 0, "usage",
             "cddl HEADER TABLES GRAMMAR..., or --schemas DIRECTORY GRAMMAR...");
    for (int i = 3; i < argc; i++)
        parse_file(&rules, argv[i]);
    link_rules(&rules);
    if (strcmp(argv[1], "--schemas") == 0) {
        for (size_t i = 0; i < sizeof typed_files / sizeof *typed_files; i++)
            write_schema(argv[2], &rules, &typed_files[i]);
    } else {
        write_c(argv[1], emit_header, &rules);
        write_c(argv[2], emit_tables, &rules);
    }
    return EXIT_SUCCESS;
}
