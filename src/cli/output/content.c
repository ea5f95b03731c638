#include "cli/output/content.h"

#include "base/typed.h"
#include "cbor/form.h"
#include "cli/review/message.h"
#include "cli/review/receipt.h"
#include "json/edit.h"

#define REPORT "a report"

/* Files that are known by how they start, and by two things that they contain. */
static const struct {
    const char *start, *part, *other_part;
    const char *name;
    output_origin origin;
} marks[] = {
    {"{\"id\":\"", "\",\"expected\":{\"verdict\":\"", "", "a list of mutations", OUTPUT_DERIVED},
    {"{\"input\":\"", ",\"notes\":[", "", REPORT, OUTPUT_DERIVED},
    {"{\"verdict\":\"", "\",\"old\":{\"input\":", "", REPORT, OUTPUT_DERIVED},
    {"{\n  \"messages\": [\n", "", "", "rendered messages", OUTPUT_DERIVED},
    {"", "PRIVATE KEY-----", "", "a private key", OUTPUT_ORIGINAL},
    {"", "-----BEGIN ", "", "a key or a certificate", OUTPUT_ORIGINAL},
    {"ssh-", "", "", "a key", OUTPUT_ORIGINAL},
    {"PuTTY-User-Key-File", "", "", "a private key", OUTPUT_ORIGINAL},
    {"", "only its host enforces. Nothing here establishes:", "", REPORT, OUTPUT_DERIVED},
    {"", "This source is not sealed or signed.", "Input ports", REPORT, OUTPUT_DERIVED},
    {"", "\nDigests\n  Old  sha-256:", "", REPORT, OUTPUT_DERIVED},
    {"## ", "\n### Digests\n\n- Old: `sha-256:", "", REPORT, OUTPUT_DERIVED},
};

static output_content named(const char *name, output_origin origin)
{
    return (output_content){.name = name, .origin = origin};
}

static output_content artifact_content(abp_arena *arena, const abp_json *root, abp_kind kind)
{
    static const char *const names[][2] = {
        [ABP_BLUEPRINT] = {"a blueprint that is not sealed", "a sealed blueprint"},
        [ABP_DEPLOYMENT] = {"a deployment that is not sealed", "a sealed deployment"},
    };
    const abp_sealed_kind *sealed = abp_sealed_kind_of(kind);
    const abp_json *canonical = abp_json_normalize(arena, root);
    output_content content = {"a draft",
                              OUTPUT_DRAFT,
                              root,
                              {{0}},
                              abp_json_text(abp_json_get(root, sealed->digest_member))};
    if (canonical)
        content.digest = abp_content_digest(sealed, canonical);
    if (root->canonical) {
        content.name = names[kind][abp_span_is(content.declared, content.digest.text)];
        content.origin = OUTPUT_DERIVED;
    }
    return content;
}

/* So that neither takes the place of somebody's data that is canonical by chance. */
static const char *name_canonical(const abp_json *root)
{
    if (abp_json_count(root) == 2 && abp_json_get(root, ABP_M_BLUEPRINT_ID) &&
        abp_json_get(root, ABP_M_CONTENT_DIGEST))
        return "a card";
    return abp_json_count(root) == 3 && review_looks_like_task(root) ? "a Task" : "canonical JSON";
}

/* People do not type canonical form. A setting is theirs even if it happens to have that. */
static output_content value_content(abp_arena *arena, const abp_json *root)
{
    review_file known = review_file_of(root);
    if (!root->size)
        return named("nothing", OUTPUT_NOTHING);
    if (known.is_artifact && known.kind != ABP_ENVELOPE)
        return artifact_content(arena, root, known.kind);
    bool is_derived = root->canonical && (known.is_artifact || !known.name);
    const char *form = root->canonical ? name_canonical(root) : "JSON";
    return named(known.name ? known.name : form, is_derived ? OUTPUT_DERIVED : OUTPUT_ORIGINAL);
}

static const abp_json *parse(abp_arena *arena, abp_span bytes)
{
    abp_pass pass;
    abp_document document;
    abp_span json = bytes;
    abp_pass_init(&pass, arena);
    if (!abp_cbor_to_json(&pass, bytes, &abp_protocol_limits, &json))
        json = bytes;
    return abp_json_parse_typed(&pass, json, &abp_protocol_limits, &document) &&
                   document.root->type >= ABP_JSON_ARRAY
               ? document.root
               : NULL;
}

/* A rendered prompt cannot be told from any other text, so it is kept as that is. */
static output_content other_content(abp_span bytes)
{
    abp_typed typed = abp_typed_text(bytes);
    if (!abp_utf8_skip(typed.text, abp_is_white_space).size)
        return named("nothing", OUTPUT_NOTHING);
    return named(typed.fault ? "data that abp does not know" : "other text", OUTPUT_ORIGINAL);
}

output_content output_content_of(abp_arena *arena, abp_span bytes)
{
    const abp_json *root = parse(arena, bytes);
    for (size_t i = 0; i < ABP_COUNT(marks); i++)
        if ((*marks[i].start || !root) && abp_span_starts_with(bytes, marks[i].start) &&
            abp_span_contains(bytes, marks[i].part) &&
            abp_span_contains(bytes, marks[i].other_part))
            return named(marks[i].name, marks[i].origin);
    return root ? value_content(arena, root) : other_content(bytes);
}
