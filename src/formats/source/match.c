#include "formats/source/match.h"

#include "artifact/source.h"
#include "files/path.h"
#include "formats/source/excuse.h"
#include "formats/source/members.h"
#include "json/canonical.h"

#define SEAL_AGAIN "`abp seal DRAFT --source PATH` seals the source as it is now"
#define NOT_AS_SEALED "do not rely on what the blueprint declares; " SEAL_AGAIN

typedef enum change { CHANGED, MISSING, ADDED, CHANGE_COUNT } change;

typedef struct matcher {
    source_job *job;
    abp_pass *pass;
    const abp_json *root;
    const abp_json *seal;
    const char *input;
    source found;
    abp_buffer changes[CHANGE_COUNT]; /* lists for people */
    size_t change_count;
    size_t excused_count;
} matcher;

/* ---- Denials ---- */

static bool refuse(const matcher *m, const char *text, const char *help)
{
    return source_refuse(m->job, (abp_finding){.input = m->input, .message = text, .help = help});
}

static bool give_up(const matcher *m, const char *text, const char *help)
{
    m->job->undecided = true;
    return refuse(m, text, help);
}

/* `member` and `key` lead on from the extension, and either may be absent. */
static void deny_in_seal(const matcher *m, abp_code code, const char *member, abp_span key)
{
    const abp_json *place = member ? abp_json_get(m->seal, member) : NULL;
    const abp_json *entry = key.data ? abp_json_find(place, key) : NULL;
    place = entry ? entry : place;
    abp_deny_at(m->pass, code, place ? place : m->seal,
                "the source is not the one that was sealed");
    if (key.data)
        abp_within_span(m->pass, key);
    if (member)
        abp_within(m->pass, member);
    abp_within(m->pass, ABP_SOURCE_NAMESPACE);
    abp_within(m->pass, ABP_M_OPTIONAL);
    abp_within(m->pass, ABP_M_EXTENSIONS);
}

/* ---- The extension ---- */

static bool check_shape(const matcher *m)
{
    static const struct {
        const char *name;
        abp_json_type type;
    } members[] = {
        {"format", ABP_JSON_STRING}, {"mapping", ABP_JSON_NUMBER}, {"files", ABP_JSON_OBJECT}};
    if (!m->seal) {
        deny_in_seal(m, ABP_MISSING_REQUIRED_FIELD, NULL, ABP_NO_SPAN);
        return refuse(m, "this blueprint was not sealed from a source, so it vouches for none",
                      SEAL_AGAIN);
    }
    int64_t mapping = abp_json_integer(abp_json_get(m->seal, "mapping"));
    const abp_json *name = abp_json_get(m->seal, "format");
    const source_format *format = source_format_named(abp_json_text(name));
    if (format ? mapping > format->mapping : abp_json_is(name, ABP_JSON_STRING))
        return give_up(m, "it was sealed in a format or by a mapping that this abp does not know",
                       "a later version of abp may");
    for (size_t i = 0; i < ABP_COUNT(members); i++) {
        if (abp_json_is(abp_json_get(m->seal, members[i].name), members[i].type))
            continue;
        deny_in_seal(m, ABP_INVALID_TYPE, members[i].name, ABP_NO_SPAN);
        return refuse(m,
                      abp_format(m->job->arena,
                                 "`%s` of " ABP_SOURCE_NAMESPACE " is absent or malformed",
                                 members[i].name),
                      SEAL_AGAIN);
    }
    m->job->sealed_by = mapping > 1 ? (int)mapping : 1; /* check_rest() denies any other number */
    return true;
}

/* A directory that is of no format may only have lost a file, which is then named. */
static bool check_format(const matcher *m, const char *path)
{
    const source_format *sealed =
        source_format_named(abp_json_text(abp_json_get(m->seal, "format")));
    if (m->found.format == sealed ||
        (!m->found.format && sealed->record_file && file_is_directory(path)))
        return true;
    deny_in_seal(m, ABP_DIGEST_MISMATCH, "format", ABP_NO_SPAN);
    return refuse(m,
                  abp_format(m->job->arena, "it was sealed from a %s blueprint, and %s is none",
                             sealed->title, path),
                  abp_format(m->job->arena, "give --source %s", sealed->shape));
}

/* ---- Files ---- */

static void add_change(matcher *m, change kind, const char *member, abp_span key,
                       const char *remark)
{
    if (!m->change_count++)
        deny_in_seal(m, ABP_DIGEST_MISMATCH, member, key);
    abp_buffer *list = &m->changes[kind];
    abp_buffer_printf(list, "%s%s%s", list->size ? ", " : "",
                      strcmp(member, "modules") == 0 ? "module file " : "",
                      source_quote(list->arena, key));
    if (remark)
        abp_buffer_printf(list, " (%s)", remark);
}

static bool compare_file(matcher *m, source_tree *tree, const char *member, const abp_json *sealed)
{
    const abp_entry *entry = abp_index_find(&tree->files, abp_json_name(sealed));
    abp_span json;
    if (!entry) {
        add_change(m, MISSING, member, abp_json_name(sealed), NULL);
        return true;
    }
    const source_file *file = entry->value;
    if (!source_tree_value(m->job, tree, file, &json))
        return false;
    if (json.data && abp_span_equal(json, abp_json_canonical(m->job->arena, sealed)))
        return true;
    const char *remark = source_excuse(file, abp_json_text(sealed));
    m->excused_count += remark != NULL;
    if (file->type != FILE_REGULAR)
        remark = file->type == FILE_LINK ? "a symbolic link" : "no regular file";
    add_change(m, CHANGED, member, entry->key, remark);
    return true;
}

static bool compare_tree(matcher *m, source_tree *tree, const char *member)
{
    const abp_json *sealed = abp_json_get(m->seal, member);
    sealed = abp_json_is(sealed, ABP_JSON_OBJECT) ? sealed : NULL;
    ABP_JSON_EACH (entry, sealed)
        if (!compare_file(m, tree, member, entry))
            return false;
    abp_index keys = abp_json_index(m->job->arena, sealed);
    abp_span itself = source_tree_find(tree, m->input);
    for (size_t i = 0; i < tree->files.count; i++) {
        abp_span key = tree->files.entries[i].key;
        if (!abp_index_find(&keys, key))
            add_change(m, ADDED, member, key,
                       abp_span_equal(key, itself)
                           ? "the sealed file itself, which must be kept outside its source"
                           : NULL);
    }
    return true;
}

typedef struct module_search {
    const matcher *m;
    source_tree tree;
    abp_index names; /* the first component of each sealed key */
    bool failed;
} module_search;

/* The seal only chooses among the directories that are there. */
static file_step visit_module(void *context, const file_entry *entry)
{
    module_search *search = context;
    source_job *job = search->m->job;
    if (abp_index_find(&search->names, abp_span_of(entry->name)) && file_is_directory(entry->path))
        search->failed = !source_tree_add(job, &search->tree,
                                          abp_format(job->arena, "%s", entry->path), entry->name);
    return search->failed ? FILE_STOP : FILE_SKIP;
}

static bool compare_modules(matcher *m)
{
    const abp_json *sealed = abp_json_get(m->seal, "modules");
    if (!abp_json_is(sealed, ABP_JSON_OBJECT) || !sealed->size)
        return true;
    if (!m->job->modules)
        return m->change_count || give_up(m, "its seal also covers base modules",
                                          "name the directory that holds them with --modules DIR");
    module_search search = {m, source_tree_new(m->job->arena), abp_index_new(m->job->arena, 0),
                            false};
    ABP_JSON_EACH (entry, sealed) {
        abp_span rest = abp_json_name(entry);
        abp_span_split(&rest, '/');
        if (rest.data)
            abp_index_add(&search.names, abp_span_split(&rest, '/'), NULL);
    }
    if (!abp_index_sort(&search.names))
        return false;
    int error = file_walk(m->job->modules, visit_module, &search);
    if (error)
        return source_cannot_read(m->job, m->job->modules, error);
    return !search.failed && compare_tree(m, &search.tree, "modules");
}

static bool check_files(matcher *m)
{
    static const char *const verbs[CHANGE_COUNT] = {"changed", "missing", "added"};
    if (!compare_tree(m, &m->found.files, "files") || !compare_modules(m))
        return false;
    if (!m->change_count)
        return true;
    abp_buffer text = {.arena = m->job->arena};
    for (change kind = 0; kind < CHANGE_COUNT; kind++)
        if (m->changes[kind].size)
            abp_buffer_printf(&text, "%s%s %s", text.size ? "; " : "", verbs[kind],
                              abp_buffer_text(&m->changes[kind]));
    return refuse(m,
                  abp_format(text.arena, "%s is not what was sealed: %s", m->found.path,
                             abp_buffer_text(&text)),
                  m->excused_count == m->change_count
                      ? "an editor or Git has converted the text; `* -text` in .gitattributes "
                        "keeps Git from that"
                      : "do not run it, and ask the sender for the original; if the change is "
                        "yours, " SEAL_AGAIN);
}

/* ---- What follows from the files ---- */

/* The first fault is enough: the seal was not made from this source, whatever else is wrong. */
static bool read_source(matcher *m)
{
    source_job *job = m->job;
    if (source_read(job, &m->found))
        return true;
    if (job->undecided || !job->faults.size)
        return false;
    abp_finding fault = *(const abp_finding *)(const void *)job->faults.data;
    job->faults.size = 0;
    deny_in_seal(m, ABP_INVALID_CONSTRAINT, NULL, ABP_NO_SPAN);
    return refuse(m,
                  abp_format(job->arena,
                             "its files match, but make no source that can be sealed: "
                             "%s: %s",
                             fault.input, fault.message),
                  fault.help);
}

static void add_entry(const matcher *m, abp_buffer *out, const source_list *list,
                      const abp_json *entry, const char *what)
{
    if (!out->size) {
        abp_deny_at(m->pass, ABP_INVALID_CONSTRAINT, abp_json_get(m->root, list->member),
                    "the ports or tools are not those of the source");
        abp_within(m->pass, list->member);
    }
    abp_buffer_printf(out, "%sthe %s %s %s", out->size ? "; " : "", list->noun,
                      source_quote(out->arena, source_entry_name(list, entry)), what);
}

static void compare_list(const matcher *m, abp_buffer *out, const source_list *list,
                         const abp_json *derived)
{
    const abp_json *own = abp_json_get(m->root, list->member);
    ABP_JSON_EACH (entry, derived)
        if (!source_entry_like(list, own, entry))
            add_entry(m, out, list, entry, "is left out");
    ABP_JSON_EACH (entry, own) {
        const abp_json *partner = source_entry_like(list, derived, entry);
        if (!partner)
            add_entry(m, out, list, entry, "is not in the source");
        else if (!source_entries_agree(out->arena, list, entry, partner))
            add_entry(m, out, list, entry, "has another schema or `required`");
    }
}

/* The output contract needs no check: it names an output port, and there is only one. */
static bool check_lists(const matcher *m)
{
    abp_buffer text = {.arena = m->job->arena};
    const abp_json *derived = source_members(text.arena, &m->found);
    for (const source_list *list = source_lists; list->member; list++)
        compare_list(m, &text, list, abp_json_get(derived, list->member));
    return !text.size ||
           refuse(m,
                  abp_format(text.arena, "its ports and tools are not those of %s: %s",
                             m->found.path, abp_buffer_text(&text)),
                  NOT_AS_SEALED);
}

/* This finds a module that the seal left out, and a widened port that it does not own up to. */
static bool check_rest(const matcher *m)
{
    if (abp_json_equal(m->job->arena, m->seal, m->found.seal))
        return true;
    const char *member = NULL;
    ABP_JSON_EACH (own, m->found.seal)
        if (!abp_json_equal(m->job->arena, own, abp_json_find(m->seal, abp_json_name(own))))
            member = abp_arena_copy(m->job->arena, abp_json_name(own)).data;
    deny_in_seal(m, ABP_INVALID_CONSTRAINT, member, ABP_NO_SPAN);
    return refuse(
        m,
        member ? abp_format(m->job->arena,
                            "`%s` of " ABP_SOURCE_NAMESPACE " is not what the source gives", member)
               : ABP_SOURCE_NAMESPACE " has a member that the source does not give",
        NOT_AS_SEALED);
}

bool source_match(source_job *job, abp_pass *pass, const abp_json *root, const char *input,
                  const char *path)
{
    matcher m = {
        .job = job, .pass = pass, .root = root, .seal = abp_source_seal(root), .input = input};
    for (change kind = 0; kind < CHANGE_COUNT; kind++)
        m.changes[kind].arena = job->arena;
    pass->stage = ABP_STAGE_SOURCE;
    return check_shape(&m) && source_open(job, path, &m.found) && check_format(&m, path) &&
           check_files(&m) && read_source(&m) && check_lists(&m) && check_rest(&m) &&
           !job->arena->exhausted;
}
