#include "formats/seihou/lookup.h"

#include "files/path.h"
#include "files/walk.h"
#include "formats/seihou/settings.h"

#include <errno.h>

const seihou_kind seihou_kinds[] = {
    {"module.dhall", "module", "Module", "a module"},
    {"recipe.dhall", "recipe", "Recipe", "a recipe"},
    {SEIHOU_FILE, "blueprint", NULL, "a blueprint"},
    {"prompt.dhall", "prompt", NULL, "an agent prompt"},
    {"judgement.dhall", "judgement", NULL, "a judgement"},
    {.file = NULL},
};

seihou_roots seihou_choose_roots(abp_arena *arena, const seihou_options *options)
{
    seihou_roots roots = {{options->modules}};
    const char **next = roots.at + (options->modules != NULL);
    if (options->modules_only)
        return roots;
    *next++ = ".seihou/modules";
    const char *home = seihou_config_directory(arena);
    if (home) {
        *next++ = file_join(arena, home, "modules");
        *next = file_join(arena, home, "installed");
    }
    return roots;
}

const char *seihou_name_roots(abp_arena *arena, const seihou_roots *roots)
{
    abp_buffer out = {.arena = arena};
    for (size_t i = 0; roots->at[i]; i++)
        abp_buffer_printf(&out, "%s%s", i ? ", " : " in ", roots->at[i]);
    return abp_buffer_text(&out);
}

static bool cannot_look(seihou_report *report, const char *directory, int error)
{
    return seihou_note(report, ABP_ERROR, NULL, "cannot look in %s: %s", directory,
                       strerror(error));
}

const seihou_kind *seihou_kind_in(seihou_report *report, const char *directory,
                                  const seihou_kind *kind, bool *is_sure)
{
    for (*is_sure = true; kind->file && *is_sure; kind++) {
        struct stat status;
        int error = stat(file_join(report->arena, directory, kind->file), &status) ? errno : 0;
        if (!error && !S_ISDIR(status.st_mode))
            return kind;
        if (error == EACCES || error == EIO)
            *is_sure = cannot_look(report, directory, error);
    }
    return NULL;
}

/* ---- Listing ---- */

typedef struct survey {
    seihou_report *report;
    const char *root;
    abp_index found; /* of seihou_listing, by name */
} survey;

static file_step visit(void *context, const file_entry *entry)
{
    survey *s = context;
    abp_arena *arena = s->report->arena;
    const char *name = abp_format(arena, "%s", entry->name);
    const char *directory = file_join(arena, s->root, name);
    bool is_sure;
    for (const seihou_kind *kind = seihou_kinds;
         (kind = seihou_kind_in(s->report, directory, kind, &is_sure)) != NULL; kind++) {
        seihou_listing *listing = abp_arena_alloc(arena, sizeof *listing);
        if (!listing)
            return FILE_STOP;
        *listing = (seihou_listing){name, kind, file_join(arena, directory, kind->file), NULL};
        abp_index_add(&s->found, abp_span_of(name), listing);
    }
    return FILE_SKIP;
}

/* --modules may name one of Seihou's own places, and nothing shadows itself. */
static bool is_repeat(const seihou_roots *roots, size_t position)
{
    struct stat root;
    struct stat earlier;
    for (size_t i = 0; i < position && stat(roots->at[position], &root) == 0; i++)
        if (stat(roots->at[i], &earlier) == 0 && file_is_same(&root, &earlier))
            return true;
    return false;
}

bool seihou_list(seihou_report *report, const seihou_options *options, abp_buffer *listings)
{
    seihou_roots roots = seihou_choose_roots(report->arena, options);
    survey s = {report, NULL, abp_index_new(report->arena, 0)};
    for (size_t i = 0; (s.root = roots.at[i]) != NULL; i++) {
        int error = is_repeat(&roots, i) ? 0 : file_walk(s.root, visit, &s);
        bool may_be_absent = s.root != options->modules;
        if (error && !(may_be_absent && (error == ENOENT || error == ENOTDIR)))
            cannot_look(report, s.root, error);
    }
    if (!abp_index_sort(&s.found))
        return false;
    for (size_t i = 0; i < s.found.count; i++) {
        const abp_entry *entry = &s.found.entries[i];
        seihou_listing listing = *(const seihou_listing *)entry->value;
        const seihou_listing *first = abp_index_find(&s.found, entry->key)->value;
        listing.shadowed_by = first == entry->value ? NULL : first->file;
        abp_buffer_add(listings, &listing, sizeof listing);
    }
    return report->worst <= ABP_WARNING && !report->arena->exhausted;
}
