/* Warning of placeholders that name no variable. */
#include "formats/seihou/checks.h"
#include "formats/seihou/text.h"

enum { LONGEST_PLACEHOLDER = 100 };

/* A placeholder is a short run on one line, with no brace, between {{ and }}. */
static void collect(abp_index *found, const abp_json *prompt)
{
    for (abp_span text = abp_json_text(prompt); text.size; text = abp_span_after(text, 1)) {
        if (!abp_span_starts_with(text, "{{"))
            continue;
        abp_span name = {text.data + 2, 0};
        while (name.size < text.size - 2 && name.size < LONGEST_PLACEHOLDER &&
               !strchr("{}\n", name.data[name.size]))
            name.size++;
        if (name.size && abp_span_starts_with(abp_span_after(text, 2 + name.size), "}}"))
            abp_index_add(found, name, prompt);
    }
}

static void warn(seihou_report *report, const abp_index *declared, abp_span name,
                 const abp_json *prompt)
{
    seihou_at(report, prompt)->subject_offset = (size_t)(name.data - prompt->data) - strlen("{{");
    seihou_note(report, ABP_WARNING,
                abp_json_lookup(declared, seihou_trim(name))
                    ? "take out the spaces inside the braces"
                    : "if it is meant as one, declare it in `vars`",
                "{{%.*s}} names no variable, so it will stay as it is", (int)name.size, name.data);
}

void seihou_check_placeholders(seihou_report *report, seihou_blueprint *blueprint)
{
    const abp_json *record = blueprint->record;
    abp_index declared = abp_json_index_by(report->arena, abp_json_get(record, "vars"), "name");
    abp_index found = abp_index_new(report->arena, 0);
    collect(&found, abp_json_get(record, "prompt"));
    ABP_JSON_EACH (migration, abp_json_get(record, "migrations"))
        collect(&found, abp_json_get(migration, "prompt"));
    abp_index_sort(&found);
    for (size_t i = 0; i < found.count; i++) {
        const abp_entry *entry = &found.entries[i];
        bool is_first = i == 0 || !abp_span_equal(entry[-1].key, entry->key);
        if (is_first && !abp_json_lookup(&declared, entry->key))
            warn(report, &declared, entry->key, entry->value);
    }
}
