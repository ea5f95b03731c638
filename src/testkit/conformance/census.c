/* A corpus's index.json: its shape, its own digest, and the registry that it was made for. */
#include "testkit/conformance/corpus.h"

#include "artifact/registry.h"
#include "json/canonical.h"
#include "json/write.h"

#define INVALID "corpus_index_invalid"

/* The extension-registry digest of the entries that we ship, keyed by namespace. */
static abp_digest registry_digest(abp_arena *arena)
{
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    for (size_t i = 0; i < ABP_REGISTRY_SIZE; i++) {
        const abp_registration *entry = &abp_registry[i];
        abp_put_open(abp_put_name(&out, entry->name), '{');
        abp_put_text(abp_put_name(&out, "a2a_uri"), entry->a2a_uri);
        abp_put_text(abp_put_name(&out, "criticality"), "critical");
        abp_put_text(abp_put_name(&out, "owner"), "Agent Blueprint Protocol");
        abp_put_null(abp_put_name(&out, "promoted_at_revision"));
        abp_put_text(abp_put_name(&out, "schema_digest"), entry->schema_digest);
        abp_put_text(abp_put_name(&out, "state"), entry->state);
        abp_put_close(&out, '}');
    }
    abp_put_close(&out, '}');
    const abp_json *census = abp_put_finish(&out);
    return abp_digest_of(ABP_DOMAIN_EXTENSION_REGISTRY,
                         census ? abp_json_canonical(arena, census) : abp_span_of(""));
}

static abp_digest index_digest(abp_arena *arena, const abp_json *canonical_index)
{
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    ABP_JSON_EACH (member, canonical_index)
        if (!abp_span_is(abp_json_name(member), "corpus_digest"))
            abp_put_value(abp_put_name_span(&out, abp_json_name(member)), member);
    abp_put_close(&out, '}');
    return abp_digest_of(ABP_DOMAIN_CORPUS_INDEX, abp_buffer_span(&out));
}

static bool is_count(const abp_json *value)
{
    return abp_json_is_integer(value) && abp_json_integer(value) >= 0;
}

static bool is_corpus_path(abp_span path)
{
    static const char *const places[][2] = {
        {"cases/", ".json"}, {"schemas/", ".json"}, {"vectors/", ".json"}, {"raw/", ".raw"}};
    for (size_t i = 0; i < ABP_COUNT(places); i++)
        if (abp_span_starts_with(path, places[i][0]) && abp_span_ends_with(path, places[i][1]))
            return true;
    return false;
}

static bool check_file_list(corpus *loaded, const abp_json *files)
{
    size_t position = 0;
    ABP_JSON_EACH (entry, files) {
        if (!is_corpus_path(abp_json_text(abp_json_get(entry, "path"))) ||
            !abp_json_is(abp_json_get(entry, "sha256_base64url"), ABP_JSON_STRING) ||
            !is_count(abp_json_get(entry, "cases")))
            return corpus_refuse(loaded, INVALID,
                                 "files[%zu] needs a hash, a count of cases, and a path under "
                                 "cases/, schemas/, vectors/ or raw/",
                                 position);
        position++;
    }
    return !abp_json_find_repeat(loaded->arena, files, "path") ||
           corpus_refuse(loaded, INVALID, "a path is listed twice");
}

static const char *malformed_member(const abp_json *index)
{
    static const struct {
        const char *name;
        abp_json_type type;
    } members[] = {
        {"corpus_digest", ABP_JSON_STRING}, {"registry_digest", ABP_JSON_STRING},
        {"files", ABP_JSON_ARRAY},          {"public_key_fingerprints", ABP_JSON_ARRAY},
        {"applicability", ABP_JSON_OBJECT},
    };
    if (!abp_json_text_is(abp_json_get(index, "format"),
                          "agent-blueprint-protocol-conformance-corpus-index"))
        return "format";
    if (abp_json_integer(abp_json_get(index, "protocol_revision")) < 1)
        return "protocol_revision";
    if (!is_count(abp_json_get(index, "total_cases")))
        return "total_cases";
    for (size_t i = 0; i < ABP_COUNT(members); i++)
        if (!abp_json_is(abp_json_get(index, members[i].name), members[i].type))
            return members[i].name;
    return NULL;
}

bool corpus_read_index(corpus *loaded, abp_span text)
{
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, loaded->arena);
    if (!text.data)
        return corpus_refuse(loaded, INVALID, "the directory has no index.json");
    if (!abp_json_parse_canonical(&pass, text, &abp_open_limits, &document))
        return corpus_refuse(loaded, INVALID, "at byte %zu of the index: %s", pass.denial.offset,
                             pass.denial.reason);
    const abp_json *index = loaded->index = document.root;
    const char *malformed = malformed_member(index);
    if (malformed)
        return corpus_refuse(loaded, INVALID, "its %s is missing or malformed", malformed);
    if (!check_file_list(loaded, abp_json_get(index, "files")))
        return false;
    loaded->digest = index_digest(loaded->arena, index);
    if (!abp_json_text_is(abp_json_get(index, "corpus_digest"), loaded->digest.text))
        return corpus_refuse(loaded, INVALID, "the index does not have its corpus_digest");
    loaded->registry_digest = registry_digest(loaded->arena);
    if (!abp_json_text_is(abp_json_get(index, "registry_digest"), loaded->registry_digest.text))
        return corpus_refuse(loaded, INVALID,
                             "the corpus is for another extension registry than ours, which is %s",
                             loaded->registry_digest.text);
    return abp_json_integer(abp_json_get(index, "total_cases")) > 0 ||
           corpus_refuse(loaded, "corpus_empty", "a corpus with no cases proves nothing");
}
