#include "files/confine.h"
#include "formats/seihou/modules.h"
#include "formats/seihou/text.h"

#include <errno.h>
#include <sys/stat.h>

enum { LONGEST_PLACEHOLDER = 100 };

static const abp_json *member(const seihou_blueprint *blueprint, const char *name)
{
    return abp_json_get(blueprint->record, name);
}

/* An absent value is not blank. */
static bool need_text(seihou_report *report, const abp_json *value, const char *what)
{
    return !abp_json_is(value, ABP_JSON_STRING) || !seihou_is_blank(abp_json_text(value)) ||
           seihou_fault(report, "%s is blank", what);
}

static void need_texts(seihou_report *report, const seihou_blueprint *blueprint, const char *name)
{
    size_t index = 0;
    ABP_JSON_EACH (item, member(blueprint, name)) {
        if (seihou_is_blank(abp_json_text(item)))
            seihou_fault(report, "%s[%zu] is blank", name, index);
        index++;
    }
}

static bool need_name(seihou_report *report, abp_span name)
{
    return seihou_is_name(name, "-") ||
           seihou_fault(report, "the name %s does not fit " SEIHOU_NAME_PATTERN,
                        seihou_quote(report, name));
}

static bool starts_run(const abp_index *sorted, size_t i)
{
    return i == 0 || !abp_span_equal(sorted->entries[i - 1].key, sorted->entries[i].key);
}

/* Each value of `key` that repeats is reported once. */
static void need_distinct(seihou_report *report, const abp_json *list, const char *key,
                          const char *what)
{
    abp_index index = abp_json_index_by(report->arena, list, key);
    for (size_t i = 1; i < index.count; i++)
        if (!starts_run(&index, i) && starts_run(&index, i - 1))
            seihou_fault(report, "more than one %s %s", what,
                         seihou_quote(report, index.entries[i].key));
}

static void check_name(seihou_report *report, seihou_blueprint *blueprint)
{
    need_name(report, blueprint->name);
}

static void check_version(seihou_report *report, seihou_blueprint *blueprint)
{
    need_text(report, member(blueprint, "version"), "the version");
}

static void check_prompt(seihou_report *report, seihou_blueprint *blueprint)
{
    need_text(report, member(blueprint, "prompt"), "the prompt");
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
            seihou_fault(report, "a prompt asks for %s, which is not in `vars`",
                         seihou_quote(report, seihou_field(prompt, "var")));
}

static void refuse_file(seihou_report *report, abp_span src, int error)
{
    const char *name = seihou_quote(report, src);
    if (error == EXDEV)
        seihou_fault(report, "%s leads out of files/, or is a symbolic link to nothing", name);
    else if (error == EISDIR)
        seihou_fault(report, "%s in files/ is not a regular file", name);
    else if (error == ENOENT || error == ENOTDIR || error == ENAMETOOLONG)
        seihou_fault(report, "there is no %s in files/", name);
    else
        seihou_note(report, SEIHOU_DOUBT, NULL, "cannot examine %s: %s", name, strerror(error));
}

static void check_files(seihou_report *report, seihou_blueprint *blueprint)
{
    const char *files = NULL;
    int folder_error =
        file_confine(report->arena, blueprint->directory, abp_span_of("files"), &files);
    ABP_JSON_EACH (file, member(blueprint, "files")) {
        abp_span src = seihou_field(file, "src");
        const char *real = NULL;
        struct stat status;
        int error = folder_error ? folder_error : file_confine(report->arena, files, src, &real);
        if (!error)
            error = stat(real, &status) != 0 ? errno : S_ISREG(status.st_mode) ? 0 : EISDIR;
        if (error)
            refuse_file(report, src, error);
    }
}

static void check_tags(seihou_report *report, seihou_blueprint *blueprint)
{
    need_texts(report, blueprint, "tags");
}

static void check_tools(seihou_report *report, seihou_blueprint *blueprint)
{
    need_texts(report, blueprint, "allowedTools");
    if (!abp_json_count(member(blueprint, "allowedTools")))
        seihou_note(report, SEIHOU_WARNING, NULL,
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
        abp_buffer known = {.arena = report->arena};
        for (size_t w = 0; words[w]; w++)
            abp_buffer_printf(&known, "%s%s", w ? ", " : "", words[w]);
        seihou_fault(report, "the %s %s is none of %s", settings[i].name,
                     seihou_quote(report, text), abp_buffer_text(&known));
    }
}

static void need_ascent(seihou_report *report, const abp_json *edge, const char *what)
{
    abp_span from = seihou_field(edge, "from");
    abp_span to = seihou_field(edge, "to");
    if (!seihou_is_version(from) || !seihou_is_version(to))
        seihou_fault(report, "%s from %s to %s needs dotted numbers as its versions", what,
                     seihou_quote(report, from), seihou_quote(report, to));
    else if (seihou_compare_versions(from, to) >= 0)
        seihou_fault(report, "%s from %s to %s does not lead to a higher version", what,
                     seihou_quote(report, from), seihou_quote(report, to));
}

static void check_migrations(seihou_report *report, seihou_blueprint *blueprint)
{
    ABP_JSON_EACH (migration, member(blueprint, "migrations")) {
        need_ascent(report, migration, "the migration");
        if (seihou_is_blank(seihou_field(migration, "prompt")))
            seihou_fault(report, "the migration from %s has a blank prompt",
                         seihou_quote(report, seihou_field(migration, "from")));
        ABP_JSON_EACH (edge, abp_json_get(migration, "entails")) {
            abp_span name = seihou_field(edge, "blueprint");
            if (need_name(report, name) && abp_span_equal(name, blueprint->name))
                seihou_fault(report, "a migration entails one of its own blueprint");
            need_ascent(report, edge, "the entailed migration");
        }
    }
    need_distinct(report, member(blueprint, "migrations"), "from", "migration starts from");
}

static void check_probe(seihou_report *report, seihou_blueprint *blueprint)
{
    need_text(report, member(blueprint, "versionProbe"), "the version probe");
}

/* A placeholder is a short run on one line, with no brace, between {{ and }}. */
static void collect_placeholders(abp_index *found, abp_span text)
{
    for (; text.size; text = abp_span_after(text, 1)) {
        if (!abp_span_starts_with(text, "{{"))
            continue;
        abp_span name = {text.data + 2, 0};
        while (name.size < text.size - 2 && name.size < LONGEST_PLACEHOLDER &&
               !strchr("{}\n", name.data[name.size]))
            name.size++;
        if (name.size && abp_span_starts_with(abp_span_after(text, 2 + name.size), "}}"))
            abp_index_add(found, name, NULL);
    }
}

static void check_placeholders(seihou_report *report, seihou_blueprint *blueprint)
{
    abp_index declared = abp_json_index_by(report->arena, member(blueprint, "vars"), "name");
    abp_index found = abp_index_new(report->arena, 0);
    collect_placeholders(&found, seihou_field(blueprint->record, "prompt"));
    ABP_JSON_EACH (migration, member(blueprint, "migrations"))
        collect_placeholders(&found, seihou_field(migration, "prompt"));
    abp_index_sort(&found);
    for (size_t i = 0; i < found.count; i++) {
        abp_span name = found.entries[i].key;
        if (starts_run(&found, i) && !abp_json_lookup(&declared, name))
            seihou_note(report, SEIHOU_WARNING,
                        abp_json_lookup(&declared, seihou_trim(name))
                            ? "take out the spaces inside the braces"
                            : NULL,
                        "{{%.*s}} names no variable, so it will stay as it is", (int)name.size,
                        name.data);
    }
}

static void (*const checks[SEIHOU_CHECK_COUNT])(seihou_report *, seihou_blueprint *) = {
    [SEIHOU_CHECK_NAME] = check_name,
    [SEIHOU_CHECK_VERSION] = check_version,
    [SEIHOU_CHECK_PROMPT] = check_prompt,
    [SEIHOU_CHECK_VARIABLES] = check_variables,
    [SEIHOU_CHECK_PROMPTS] = check_prompts,
    [SEIHOU_CHECK_MODULES] = seihou_find_modules,
    [SEIHOU_CHECK_FILES] = check_files,
    [SEIHOU_CHECK_TAGS] = check_tags,
    [SEIHOU_CHECK_TOOLS] = check_tools,
    [SEIHOU_CHECK_LAUNCH] = check_launch,
    [SEIHOU_CHECK_MIGRATIONS] = check_migrations,
    [SEIHOU_CHECK_PROBE] = check_probe,
    [SEIHOU_CHECK_PLACEHOLDERS] = check_placeholders,
};

bool seihou_validate(seihou_report *report, seihou_blueprint *blueprint)
{
    for (seihou_check check = SEIHOU_CHECK_NAME; check < SEIHOU_CHECK_COUNT; check++) {
        report->check = check;
        report->file = NULL;
        checks[check](report, blueprint);
    }
    return report->worst <= SEIHOU_WARNING && !report->arena->exhausted;
}
