/* The order of the integrity checks, and those that compare the files with the index. */
#include "testkit/conformance/corpus.h"

#include "base/buffer.h"
#include "json/parse.h"

#define CERTIFIED_DIGEST "sha-256:5_rJalJcCX__ZWU0AyO5YVakqvtRLLBN8R96j3gChoA"

/* One entry of the index's `files`, and what was found for it. */
typedef struct listed_file {
    const abp_json *entry;
    size_t position; /* in the index, by which messages name it */
    abp_span bytes;
    size_t case_count;
} listed_file;

typedef bool file_check(corpus *loaded, listed_file *file);

bool corpus_refuse(corpus *loaded, const char *code, const char *format, ...)
{
    abp_buffer fault = {.arena = loaded->arena};
    abp_buffer_printf(&fault, "%s: ", code);
    va_list arguments;
    va_start(arguments, format);
    abp_buffer_vprintf(&fault, format, arguments);
    va_end(arguments);
    loaded->fault = abp_buffer_text(&fault);
    return false;
}

bool corpus_is_certified(const corpus *loaded)
{
    return strcmp(loaded->digest.text, CERTIFIED_DIGEST) == 0;
}

static bool add_cases(corpus *loaded, const abp_json *root, listed_file *file)
{
    const abp_json *cases = abp_json_get(root, "cases");
    if (!abp_json_is(cases, ABP_JSON_ARRAY) ||
        !abp_json_text_is(abp_json_get(root, "format"),
                          "agent-blueprint-protocol-conformance-cases"))
        return corpus_refuse(loaded, "corpus_case_invalid", "files[%zu] is not a case file",
                             file->position);
    ABP_JSON_EACH (a_case, cases) {
        if (!corpus_is_case(a_case))
            return corpus_refuse(loaded, "corpus_case_invalid",
                                 "cases[%zu] of files[%zu] does not have the shape of a case",
                                 file->case_count, file->position);
        abp_index_add(&loaded->cases, abp_json_text(abp_json_get(a_case, "id")), a_case);
        file->case_count++;
    }
    return true;
}

static bool load_file(corpus *loaded, listed_file *file)
{
    abp_span path = abp_json_text(abp_json_get(file->entry, "path"));
    const abp_entry *found = abp_index_find(&loaded->files, path);
    if (!found)
        return corpus_refuse(loaded, "corpus_file_set_mismatch",
                             "files[%zu] of the index is not in the directory", file->position);
    file->bytes = *(const abp_span *)found->value;
    if (abp_span_starts_with(path, "raw/"))
        return true;
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, loaded->arena);
    if (!abp_json_parse(&pass, file->bytes, &abp_open_limits, &document))
        return corpus_refuse(loaded, "corpus_case_invalid", "at byte %zu of files[%zu]: %s",
                             pass.denial.offset, file->position, pass.denial.reason);
    return !abp_span_starts_with(path, "cases/") || add_cases(loaded, document.root, file);
}

static bool check_hash(corpus *loaded, listed_file *file)
{
    abp_digest digest = abp_digest_of(ABP_NO_DOMAIN, file->bytes);
    return abp_json_text_is(abp_json_get(file->entry, "sha256_base64url"),
                            digest.text + strlen("sha-256:")) ||
           corpus_refuse(loaded, "corpus_hash_mismatch",
                         "files[%zu] does not have the hash that the index gives", file->position);
}

static bool check_count(corpus *loaded, listed_file *file)
{
    return abp_json_integer(abp_json_get(file->entry, "cases")) == (int64_t)file->case_count ||
           corpus_refuse(loaded, "corpus_count_mismatch",
                         "files[%zu] has %zu cases, which is not what the index says",
                         file->position, file->case_count);
}

/* The entries by path, each with a listed_file. */
static abp_index list_files(corpus *loaded)
{
    const abp_json *entries = abp_json_get(loaded->index, "files");
    listed_file *files = abp_arena_array(loaded->arena, abp_json_count(entries) + 1, sizeof *files);
    abp_index listed = abp_index_new(loaded->arena, abp_json_count(entries));
    size_t position = 0;
    ABP_JSON_EACH (entry, files ? entries : NULL) {
        files[position] = (listed_file){.entry = entry, .position = position};
        abp_index_add(&listed, abp_json_text(abp_json_get(entry, "path")), &files[position++]);
    }
    abp_index_sort(&listed);
    return listed;
}

static bool each_file(corpus *loaded, const abp_index *listed, file_check *check)
{
    for (size_t i = 0; i < listed->count; i++)
        if (!check(loaded, (listed_file *)listed->entries[i].value))
            return false;
    return !loaded->arena->exhausted;
}

/* Every listed file is there by now, and no path is listed twice, so counting is enough. */
static bool check_file_set(corpus *loaded, const abp_index *listed)
{
    return loaded->files.count == listed->count ||
           corpus_refuse(loaded, "corpus_file_set_mismatch",
                         "the index lists %zu files, but the directory holds %zu", listed->count,
                         loaded->files.count);
}

static bool check_total(corpus *loaded)
{
    return abp_json_integer(abp_json_get(loaded->index, "total_cases")) ==
               (int64_t)loaded->cases.count ||
           corpus_refuse(loaded, "corpus_count_mismatch",
                         "there are %zu cases, which is not the index's total_cases",
                         loaded->cases.count);
}

static bool check_ids(corpus *loaded)
{
    return abp_index_sort(&loaded->cases) &&
           (!abp_index_repeat(&loaded->cases) ||
            corpus_refuse(loaded, "corpus_case_id_duplicate", "two cases have the same id"));
}

bool corpus_load(corpus *loaded, const char *directory)
{
    abp_span index_text;
    if (!corpus_read_tree(loaded, directory, &index_text) || !corpus_read_index(loaded, index_text))
        return false;
    abp_index listed = list_files(loaded);
    loaded->cases = abp_index_new(loaded->arena, 0);
    return each_file(loaded, &listed, load_file) && check_file_set(loaded, &listed) &&
           each_file(loaded, &listed, check_hash) && each_file(loaded, &listed, check_count) &&
           check_total(loaded) && check_ids(loaded) && corpus_check_cases(loaded) &&
           corpus_check_floor(loaded) && corpus_check_sidecars(loaded) && !loaded->arena->exhausted;
}
