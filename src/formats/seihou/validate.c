/* The checks of a loaded blueprint, in Seihou's order. */
#include "base/typed.h"
#include "formats/seihou/checks.h"
#include "formats/seihou/text.h"

static const abp_json *member(const seihou_blueprint *blueprint, const char *name)
{
    return abp_json_get(blueprint->record, name);
}

/* An absent value is not blank. */
static bool need_text(seihou_report *report, const abp_json *value, const char *what)
{
    return !abp_json_is(value, ABP_JSON_STRING) || !seihou_is_blank(abp_json_text(value)) ||
           seihou_fault(seihou_at(report, value), "%s is blank", what);
}

static void need_texts(seihou_report *report, const seihou_blueprint *blueprint, const char *name)
{
    size_t index = 0;
    ABP_JSON_EACH (item, member(blueprint, name)) {
        if (seihou_is_blank(abp_json_text(item)))
            seihou_note(seihou_at(report, item), ABP_DENIAL, "fill it in, or take it out",
                        "%s[%zu] is blank", name, index);
        index++;
    }
}

/* So that a key that repeats is reported once. */
static bool is_first_repeat(const abp_index *index, size_t position)
{
    const abp_entry *entry = &index->entries[position];
    return abp_index_find(index, entry->key) == entry - 1;
}

static void need_distinct(seihou_report *report, const abp_json *list, const char *key,
                          const char *what)
{
    abp_index index = abp_json_index_by(report->arena, list, key);
    for (size_t i = 1; i < index.count; i++)
        if (is_first_repeat(&index, i))
            seihou_fault(seihou_at(report, index.entries[i].value), "more than one %s %s", what,
                         seihou_quote(report, index.entries[i].key));
}

static void check_name(seihou_report *report, seihou_blueprint *blueprint)
{
    seihou_need_name(report, member(blueprint, "name"), "the name");
}

static void check_version(seihou_report *report, seihou_blueprint *blueprint)
{
    need_text(report, member(blueprint, "version"), "the version");
}

static void check_prompt(seihou_report *report, seihou_blueprint *blueprint)
{
    const abp_json *prompt = member(blueprint, "prompt");
    if (need_text(report, prompt, "the prompt") && memchr(prompt->data, '\0', prompt->size))
        seihou_note(seihou_at(report, prompt), ABP_WARNING,
                    "if its file is UTF-16, " ABP_SAVE_AS_UTF8, "the prompt holds a NUL");
}

static void check_variables(seihou_report *report, seihou_blueprint *blueprint)
{
    need_distinct(report, member(blueprint, "vars"), "name", "variable is named");
}

static void check_prompts(seihou_report *report, seihou_blueprint *blueprint)
{
    abp_index declared = abp_json_index_by(report->arena, member(blueprint, "vars"), "name");
    ABP_JSON_EACH (prompt, member(blueprint, "prompts"))
        if (!abp_json_lookup(&declared, seihou_field(prompt, "var")))
            seihou_note(seihou_at(report, abp_json_get(prompt, "var")), ABP_DENIAL,
                        "declare it there, or correct the name",
                        "a prompt asks for %s, which is not in `vars`",
                        seihou_quote(report, seihou_field(prompt, "var")));
}

static void check_tags(seihou_report *report, seihou_blueprint *blueprint)
{
    need_texts(report, blueprint, "tags");
}

static void check_tools(seihou_report *report, seihou_blueprint *blueprint)
{
    need_texts(report, blueprint, "allowedTools");
    if (!abp_json_count(member(blueprint, "allowedTools")))
        seihou_note(report, ABP_WARNING, NULL,
                    "none are declared, so the agent has only Seihou's base set");
}

static void check_launch(seihou_report *report, seihou_blueprint *blueprint)
{
    static const char *const providers[] = {"claude-cli", "codex-cli", "anthropic", "openai", NULL};
    static const char *const efforts[] = {"minimal", "low", "medium", "high", "xhigh", "max", NULL};
    static const struct {
        const char *name;
        const char *const *words;
    } settings[] = {{"provider", providers}, {"mode", NULL}, {"model", NULL}, {"effort", efforts}};
    for (size_t i = 0; i < ABP_COUNT(settings); i++) {
        const abp_json *value = abp_json_get(member(blueprint, "launch"), settings[i].name);
        const char *const *words = settings[i].words;
        abp_span text = abp_json_text(value);
        if (!need_text(report, value, settings[i].name) || !text.data || !words ||
            seihou_find_word(seihou_trim(text), words) >= 0)
            continue;
        seihou_note(seihou_at(report, value), ABP_DENIAL, seihou_choices(report, words),
                    "the %s %s is not one that Seihou knows", settings[i].name,
                    seihou_quote(report, text));
    }
}

static void need_ascent(seihou_report *report, const abp_json *edge, const char *what)
{
    abp_span from = seihou_field(edge, "from");
    abp_span to = seihou_field(edge, "to");
    if (!seihou_is_version(from) || !seihou_is_version(to))
        seihou_note(seihou_at(report, edge), ABP_DENIAL, "write each as 2 or 1.10.0, say",
                    "%s from %s to %s needs dotted numbers as its versions", what,
                    seihou_quote(report, from), seihou_quote(report, to));
    else if (seihou_compare_versions(from, to) >= 0)
        seihou_note(seihou_at(report, edge), ABP_DENIAL,
                    "versions compare by number, so 1.9 is below 1.10 and 2 equals 2.0",
                    "%s from %s to %s does not lead to a higher version", what,
                    seihou_quote(report, from), seihou_quote(report, to));
}

/* Seihou compares the texts, so an edge from 1 is not one from 1.0. */
static void need_distinct_edges(seihou_report *report, const abp_json *edges)
{
    abp_arena *arena = report->arena;
    abp_index index = abp_index_new(arena, abp_json_count(edges));
    ABP_JSON_EACH (edge, edges) {
        abp_buffer key = {.arena = arena};
        abp_buffer_add_span(&key, seihou_field(edge, "blueprint"));
        abp_buffer_add_text(&key, " from ");
        abp_buffer_add_span(&key, seihou_field(edge, "from"));
        abp_buffer_add_text(&key, " to ");
        abp_buffer_add_span(&key, seihou_field(edge, "to"));
        abp_index_add(&index, abp_buffer_span(&key), edge);
    }
    if (!abp_index_sort(&index))
        return;
    for (size_t i = 1; i < index.count; i++)
        if (is_first_repeat(&index, i))
            seihou_later_fault(seihou_at(report, index.entries[i].value), "take one of them out",
                               abp_format(arena, "a migration entails %s more than once",
                                          seihou_quote(report, index.entries[i].key)));
}

static void check_migrations(seihou_report *report, seihou_blueprint *blueprint)
{
    ABP_JSON_EACH (migration, member(blueprint, "migrations")) {
        need_ascent(report, migration, "the migration");
        if (seihou_is_blank(seihou_field(migration, "prompt")))
            seihou_fault(seihou_at(report, abp_json_get(migration, "prompt")),
                         "the migration from %s has a blank prompt",
                         seihou_quote(report, seihou_field(migration, "from")));
        ABP_JSON_EACH (edge, abp_json_get(migration, "entails")) {
            const abp_json *name = abp_json_get(edge, "blueprint");
            if (seihou_need_name(report, name, "the name") &&
                abp_span_equal(abp_json_text(name), blueprint->name))
                seihou_fault(seihou_at(report, name),
                             "a migration entails one of its own blueprint");
            need_ascent(report, edge, "the entailed migration");
        }
        need_distinct_edges(report, abp_json_get(migration, "entails"));
    }
    need_distinct(report, member(blueprint, "migrations"), "from", "migration starts from");
}

static void check_probe(seihou_report *report, seihou_blueprint *blueprint)
{
    need_text(report, member(blueprint, "versionProbe"), "the version probe");
}

static void (*const checks[SEIHOU_CHECK_COUNT])(seihou_report *, seihou_blueprint *) = {
    [SEIHOU_CHECK_NAME] = check_name,
    [SEIHOU_CHECK_VERSION] = check_version,
    [SEIHOU_CHECK_PROMPT] = check_prompt,
    [SEIHOU_CHECK_VARIABLES] = check_variables,
    [SEIHOU_CHECK_PROMPTS] = check_prompts,
    [SEIHOU_CHECK_MODULES] = seihou_find_modules,
    [SEIHOU_CHECK_FILES] = seihou_check_files,
    [SEIHOU_CHECK_TAGS] = check_tags,
    [SEIHOU_CHECK_TOOLS] = check_tools,
    [SEIHOU_CHECK_LAUNCH] = check_launch,
    [SEIHOU_CHECK_MIGRATIONS] = check_migrations,
    [SEIHOU_CHECK_PROBE] = check_probe,
    [SEIHOU_CHECK_PLACEHOLDERS] = seihou_check_placeholders,
};

bool seihou_validate(seihou_report *report, seihou_blueprint *blueprint)
{
    for (seihou_check check = SEIHOU_CHECK_NAME; check < SEIHOU_CHECK_COUNT; check++) {
        report->check = check;
        report->file = NULL;
        report->source = blueprint->source;
        checks[check](report, blueprint);
    }
    return report->worst <= ABP_WARNING && !report->arena->exhausted;
}
