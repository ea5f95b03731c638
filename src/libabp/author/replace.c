/* Whether one file may replace another: what each holds, and whether that could be made again. */
#include "author/made.h"
#include "author/pages.h"
#include "author/sign.h"
#include "base/typed.h"
#include "cbor/form.h"
#include "json/edit.h"

typedef enum origin {
    NO_CONTENT, /* the file is empty, or as good as that */
    DERIVED,    /* a call writes this from other files */
    EDITABLE,   /* a blueprint or a deployment, laid out for editing */
    ORIGINAL,   /* anything else, of which this may be the only copy */
} origin;

typedef struct content {
    const char *name; /* such as "a private key"; two files of one sort have the same */
    origin origin;
    const abp_json *root; /* of a blueprint or a deployment, as these two are */
    abp_digest digest;    /* that of its content */
    abp_span declared;    /* and the one that it declares, if any */
} content;

#define REPORT "a report"

/* Files that are known by how they start, and by two things that they contain. */
static const struct {
    const char *start, *part, *other_part;
    const char *name;
    origin made;
} marks[] = {
    {"{\"id\":\"", "\",\"expected\":{\"verdict\":\"", "", "a list of mutations", DERIVED},
    {"{\"input\":\"", ",\"notes\":[", "", REPORT, DERIVED},
    {"{\"verdict\":\"", "\",\"old\":{\"input\":", "", REPORT, DERIVED},
    {"{\"verdict\":\"", "\",\"comparisons\":[", "", REPORT, DERIVED},
    {"{\n  \"messages\": [\n", "", "", "rendered messages", DERIVED},
    {"", "PRIVATE KEY-----", "", "a private key", ORIGINAL},
    {"", "-----BEGIN ", "", "a key or a certificate", ORIGINAL},
    {"ssh-", "", "", "a key", ORIGINAL},
    {"PuTTY-User-Key-File", "", "", "a private key", ORIGINAL},
};

static content named(const char *name, origin made)
{
    return (content){.name = name, .origin = made};
}

static content artifact_content(abp_arena *arena, const abp_json *root, abp_kind kind)
{
    static const char *const names[][2] = {
        [ABP_BLUEPRINT] = {"a blueprint that is not sealed", "a sealed blueprint"},
        [ABP_DEPLOYMENT] = {"a deployment that is not sealed", "a sealed deployment"},
    };
    const abp_sealed_kind *sealed = abp_sealed_kind_of(kind);
    const abp_json *canonical = abp_json_normalize(arena, root);
    content found = {
        "a draft", EDITABLE, root, {{0}}, abp_json_text(abp_json_get(root, sealed->digest_member))};
    if (canonical)
        found.digest = abp_content_digest(sealed, canonical);
    if (root->canonical) {
        found.name = names[kind][abp_span_is(found.declared, found.digest.text)];
        found.origin = DERIVED;
    }
    return found;
}

/* So that neither takes the place of somebody's data that is canonical by chance. */
static const char *name_canonical(const abp_json *root)
{
    if (abp_looks_like_card(root))
        return "a card";
    return abp_json_count(root) == 3 && abp_looks_like_task(root) ? "a Task" : "canonical JSON";
}

/* People do not type canonical form. A setting is theirs even if it happens to have that. */
static content value_content(abp_arena *arena, const abp_json *root)
{
    abp_file_sort known = abp_file_sort_of(root);
    if (!root->size)
        return named("nothing", NO_CONTENT);
    if (known.is_artifact && known.kind != ABP_ENVELOPE)
        return artifact_content(arena, root, known.kind);
    bool is_derived = root->canonical && (known.is_artifact || !known.name);
    const char *form = root->canonical ? name_canonical(root) : "JSON";
    return named(known.name ? known.name : form, is_derived ? DERIVED : ORIGINAL);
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
static content other_content(abp_span bytes)
{
    abp_typed typed = abp_typed_text(bytes);
    if (!abp_utf8_skip(typed.text, abp_is_white_space).size)
        return named("nothing", NO_CONTENT);
    return named(typed.fault ? "data that abp does not know" : "other text", ORIGINAL);
}

static content content_of(abp_arena *arena, abp_span bytes)
{
    const abp_json *root = parse(arena, bytes);
    for (size_t i = 0; i < ABP_COUNT(marks); i++)
        if ((*marks[i].start || !root) && abp_span_starts_with(bytes, marks[i].start) &&
            abp_span_contains(bytes, marks[i].part) &&
            abp_span_contains(bytes, marks[i].other_part))
            return named(marks[i].name, marks[i].made);
    if (root)
        return value_content(arena, root);
    return abp_is_report_page(bytes) ? named(REPORT, DERIVED) : other_content(bytes);
}

/* A draft gives way only to the layout of a sealed file, and only if unedited since sealing. */
static bool loses_nothing(const content *old, const content *made, bool is_identical)
{
    if (old->origin == EDITABLE)
        return made->origin == EDITABLE && made->declared.data &&
               (abp_span_is(made->declared, old->digest.text) ||
                abp_span_is(old->declared, old->digest.text));
    return old->origin == NO_CONTENT || is_identical ||
           (old->origin == DERIVED && strcmp(old->name, made->name) == 0);
}

static void warn_of_signatures(abp_arena *arena, const content *old, const content *made,
                               abp_result *result)
{
    ABP_JSON_EACH (entry, abp_json_get(old->root, ABP_M_SIGNATURES)) {
        if (abp_signature_by(made->root, abp_signature_attribute(entry, ABP_M_KEY_ID)))
            continue;
        bool is_stale = abp_signature_is_stale(entry, &made->digest);
        abp_finding warning = abp_dropped_signature(
            arena, entry, is_stale ? ABP_STALE : "was good for this content too; sign it again");
        abp_result_add(result, &warning);
    }
}

abp_status abp_check_replacement(const void *old_bytes, size_t old_size, const void *new_bytes,
                                 size_t new_size, abp_result *result)
{
    if (!result || (!old_bytes && old_size) || (!new_bytes && new_size))
        return abp_result_refuse(result, "the bytes are NULL");
    abp_span before = {old_bytes ? old_bytes : "", old_size};
    abp_span after = {new_bytes ? new_bytes : "", new_size};
    abp_arena work;
    abp_pass pass;
    abp_result_begin(result, &work, &pass);
    content old = content_of(&work, before);
    content made = content_of(&work, after);
    bool is_safe = loses_nothing(&old, &made, abp_span_equal(before, after));
    if (!is_safe) {
        abp_finding finding = abp_shortfall(
            "overwrite", abp_format(&result->arena, "it holds %s, which would be lost", old.name));
        pass.denial.reason = finding.message;
        abp_result_add(result, &finding);
    }
    warn_of_signatures(&work, &old, &made, result);
    return abp_result_end(result, is_safe ? ABP_OK : ABP_UNMET, &pass);
}
