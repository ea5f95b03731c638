/* Warning of values that were meant for a variable, and that Seihou passes over in silence. */
#include "base/suggest.h"
#include "formats/seihou/settings.h"

#include <unistd.h>

extern char **environ;

/* The environment and the settings serve other blueprints too, so only a near miss counts there. */
enum { NEAR = 2, MOST_TRIES = 1000000 };

typedef struct names {
    seihou_report *report;
    abp_index known; /* sorted; each key ends with NUL */
    size_t tries;
} names;

/* For a name that is not known: the closest that is. */
static abp_guess guess_at(names *n, abp_span name)
{
    abp_guess guess = {.word = name};
    for (size_t i = 0; i < n->known.count && n->tries < MOST_TRIES; i++, n->tries++)
        abp_guess_try(&guess, n->known.entries[i].key.data);
    return guess;
}

static void check_name(names *n, const char *what, abp_span name, bool is_shared)
{
    if (abp_index_find(&n->known, name))
        return;
    abp_guess guess = guess_at(n, name);
    if (is_shared && (!guess.best || guess.distance > NEAR))
        return;
    const char *meant = guess.best ? abp_format(n->report->arena, "; did you mean %s?", guess.best)
                                   : "; `abp seihou vars` lists them";
    seihou_note(n->report, ABP_WARNING, NULL, "%s%s names no variable, so it is ignored%s", what,
                abp_format(n->report->arena, "%.*s", (int)name.size, name.data), meant);
}

static names names_of(seihou_report *report, const seihou_blueprint *blueprint, bool in_environment)
{
    names n = {report, abp_index_new(report->arena, blueprint->variable_count), 0};
    for (size_t i = 0; i < blueprint->variable_count; i++) {
        abp_span name = blueprint->variables[i].name;
        const char *text = in_environment
                               ? seihou_environment_suffix(report->arena, name)
                               : abp_format(report->arena, "%.*s", (int)name.size, name.data);
        abp_index_add(&n.known, abp_span_of(text), NULL);
    }
    abp_index_sort(&n.known);
    return n;
}

static void check_environment(seihou_report *report, const seihou_blueprint *blueprint)
{
    names n = names_of(report, blueprint, true);
    for (char **variable = environ; variable && *variable; variable++) {
        abp_span rest = abp_span_of(*variable);
        abp_span name = abp_span_split(&rest, '=');
        if (abp_span_take(&name, abp_span_of(SEIHOU_VAR)))
            check_name(&n, SEIHOU_VAR, name, true);
    }
}

static void check_chosen(seihou_report *report, const char *flag, const char *value,
                         const seihou_layer *layer)
{
    if (value && layer->file && access(layer->file, F_OK) != 0)
        seihou_note(report, ABP_WARNING, NULL, "%s selects no settings: there is no %s", flag,
                    layer->file);
}

void seihou_find_slips(seihou_report *report, const seihou_blueprint *blueprint,
                       const seihou_inputs *inputs, const seihou_layer layers[SEIHOU_LAYERS])
{
    names n = names_of(report, blueprint, false);
    const abp_index *given = &inputs->assignments;
    report->file = NULL;
    for (size_t i = 0; i < given->count; i++)
        if (abp_index_find(given, given->entries[i].key) == &given->entries[i])
            check_name(&n, "--var ", given->entries[i].key, false);
    check_environment(report, blueprint);
    check_chosen(report, "--namespace", inputs->name_space, &layers[1]);
    check_chosen(report, "--context", inputs->context, &layers[2]);
    for (size_t i = 0; i < SEIHOU_LAYERS; i++) {
        report->file = layers[i].file;
        for (size_t j = 0; j < layers[i].values.count; j++)
            check_name(&n, "the setting ", layers[i].values.entries[j].key, true);
    }
}
