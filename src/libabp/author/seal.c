#include "author/seal.h"

#include "artifact/signature.h"
#include "json/canonical.h"
#include "json/edit.h"

bool abp_draft_parse(abp_pass *pass, abp_span text, const abp_limits *limits, abp_document *draft)
{
    abp_limits roomy = *limits;
    roomy.most[ABP_LIMIT_BYTES] = ABP_MAX_DRAFT_SIZE;
    pass->stage = ABP_STAGE_BYTES;
    return abp_json_parse_typed(pass, text, &roomy, draft);
}

const abp_json *abp_with_digest(abp_arena *arena, const abp_sealed_kind *kind,
                                const abp_json *draft)
{
    const abp_json *root = abp_json_normalize(arena, draft);
    if (!abp_json_is(root, ABP_JSON_OBJECT))
        return NULL;
    abp_digest digest = abp_content_digest(kind, root);
    return abp_json_set(arena, root, root, abp_span_of(kind->digest_member),
                        abp_json_quote(arena, abp_digest_span(&digest)));
}

const abp_json *abp_without_signatures(abp_arena *arena, const abp_json *root,
                                       const abp_json *const *entries, size_t count)
{
    const abp_json *signatures = abp_json_get(root, ABP_M_SIGNATURES);
    if (count && count == abp_json_count(signatures))
        return abp_json_replace(arena, root, signatures, ABP_NO_SPAN);
    return abp_json_remove_all(arena, root, entries, count);
}

bool abp_decode_derived(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *original,
                        const abp_json *derived, const abp_limits *limits, abp_sealed *sealed)
{
    if (abp_sealed_decode(pass, kind, abp_json_canonical(pass->arena, derived), limits, sealed))
        return true;
    pass->denial.offset = abp_json_origin(original, derived, pass->denial.offset)->offset;
    return false;
}

static bool drop_stale_signatures(abp_pass *pass, const abp_limits *limits, abp_sealed *sealed)
{
    const abp_json *root = sealed->document.root;
    const abp_json *signatures = abp_json_get(root, ABP_M_SIGNATURES);
    const abp_json **stale =
        abp_arena_array(pass->arena, abp_json_count(signatures), sizeof(const abp_json *));
    size_t count = 0;
    ABP_JSON_EACH (entry, signatures)
        if (stale && abp_signature_is_stale(entry, &sealed->digest))
            stale[count++] = entry;
    if (!count)
        return !pass->arena->exhausted;
    root = abp_without_signatures(pass->arena, root, stale, count);
    return root && abp_sealed_decode(pass, sealed->kind, abp_json_canonical(pass->arena, root),
                                     limits, sealed);
}

/* Signatures are checked before any is dropped, so that each keeps the index it was typed at. */
bool abp_seal_draft(abp_pass *pass, const abp_sealed_kind *kind, const abp_json *draft,
                    const abp_limits *limits, abp_sealed *sealed)
{
    if (draft->type != ABP_JSON_OBJECT)
        return abp_check_structure(pass, kind, draft);
    const abp_json *root = abp_with_digest(pass->arena, kind, draft);
    return root && abp_decode_derived(pass, kind, draft, root, limits, sealed) &&
           drop_stale_signatures(pass, limits, sealed);
}
