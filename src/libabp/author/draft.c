#include "author/draft.h"

#include "artifact/source.h"
#include "author/faults.h"
#include "author/fitting.h"
#include "author/seal.h"
#include "json/edit.h"

/* ---- Opening ---- */

const abp_json *abp_typed_value(abp_pass *pass, const abp_limits *limits, abp_text *source)
{
    abp_document typed;
    return abp_text_decode(pass, limits, source) &&
                   abp_draft_parse(pass, source->text, limits, &typed)
               ? typed.root
               : NULL;
}

/* It is for the author's editor, and no part of what the agent may do. */
static void drop_editor_hint(abp_arena *arena, abp_draft *draft)
{
    const abp_json *hint = abp_json_get(draft->root, ABP_M_DOLLAR_SCHEMA);
    if (abp_json_is(hint, ABP_JSON_STRING)) {
        draft->root = abp_json_replace(arena, draft->root, hint, ABP_NO_SPAN);
        draft->has_lost = true;
    }
}

static abp_status parse(abp_verifier *verifier, abp_kind kind, abp_span text, abp_draft *draft,
                        abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    draft->source = abp_input_text(verifier, kind, ABP_DRAFT_TEXT, text);
    draft->root = draft->typed = abp_typed_value(pass, &verifier->settings.limits, &draft->source);
    drop_editor_hint(pass->arena, draft);
    return abp_add_denial(result, abp_pass_status(pass, draft->root), pass, &draft->source);
}

/* The verifier's limits are for what is sealed, and so apply only once the schemas are fitted. */
static abp_status parse_and_fit(abp_verifier *verifier, abp_kind kind, abp_span text,
                                abp_draft *draft, abp_result *result)
{
    abp_pass *pass = &verifier->pass;
    abp_limits limits = abp_foreign_limits(ABP_MAX_DRAFT_SIZE);
    draft->source = abp_input_text(verifier, kind, ABP_DRAFT_TEXT, text);
    draft->typed = abp_typed_value(pass, &limits, &draft->source);
    if (!draft->typed)
        return abp_add_denial(result, abp_pass_status(pass, false), pass, &draft->source);
    abp_status status = abp_fit_draft(pass, draft, result);
    drop_editor_hint(pass->arena, draft);
    return status;
}

static abp_status open_draft(abp_verifier *verifier, abp_kind kind, abp_span text, bool fits,
                             abp_result *result, abp_draft **draft)
{
    if (draft)
        *draft = NULL;
    if (!abp_making_begin(verifier, abp_making_fault(kind, text, draft), result, NULL) || !draft)
        return ABP_BAD_ARGUMENT;
    abp_pass *pass = &verifier->pass;
    abp_draft *made = abp_handle_new(&verifier->work.allocator, sizeof *made);
    if (!made)
        return abp_result_finish(result, ABP_NO_MEMORY, pass);
    pass->arena = &made->arena;
    if (text.size <= ABP_MAX_DRAFT_SIZE)
        text = abp_arena_copy(pass->arena, text);
    abp_status status = (fits ? parse_and_fit : parse)(verifier, kind, text, made, result);
    if (abp_result_finish(result, status, pass) == ABP_OK)
        *draft = made;
    else
        abp_draft_free(made);
    return abp_result_status(result);
}

abp_status abp_draft_open(abp_verifier *verifier, abp_kind kind, const void *bytes, size_t size,
                          abp_result *result, abp_draft **draft)
{
    return open_draft(verifier, kind, (abp_span){bytes, size}, false, result, draft);
}

abp_status abp_draft_open_fitted(abp_verifier *verifier, const void *bytes, size_t size,
                                 abp_result *result, abp_draft **draft)
{
    return open_draft(verifier, ABP_BLUEPRINT, (abp_span){bytes, size}, true, result, draft);
}

void abp_draft_free(abp_draft *draft)
{
    abp_handle_free(draft);
}

bool abp_draft_is_whole(const abp_draft *draft)
{
    return draft && !draft->has_lost;
}

/* ---- Sealing ---- */

static bool is_alike(const abp_denial *a, const abp_denial *b)
{
    return a->code == b->code && a->offset == b->offset;
}

/*
 * One finding names all that an object lacks, and a file of another kind has one mistake, not one
 * for each of its members. The result's own denial stays the one that the protocol puts first.
 */
static abp_status add_faults(abp_pass *pass, const abp_draft *draft, abp_result *result)
{
    abp_denial first = pass->denial;
    first.offset = abp_json_origin(draft->typed, draft->root, first.offset)->offset;
    abp_faults faults =
        abp_draft_faults(pass, abp_sealed_kind_of(draft->source.kind), draft->root, draft->typed);
    size_t count =
        faults.count && abp_is_other_kind(draft->typed, draft->source.kind) ? 1 : faults.count;
    abp_reading reading = {.root = draft->typed};
    for (const abp_denial *fault = faults.items; count && fault < faults.items + count; fault++) {
        if (fault > faults.items && fault->code == ABP_MISSING_REQUIRED_FIELD &&
            is_alike(fault - 1, fault))
            continue;
        abp_finding finding = abp_explain_next(pass->arena, &draft->source, fault, &reading);
        if (is_alike(fault, &first))
            result->found.cause.message = NULL;
        abp_result_add(result, &finding);
    }
    if (count > 1)
        abp_result_add(result,
                       &(abp_finding){ABP_NOTE, .message = abp_format(
                                                    pass->arena, "%s%zu faults; nothing was sealed",
                                                    faults.more ? "more than " : "", count)});
    pass->denial = first;
    return ABP_INVALID;
}

abp_status abp_refuse_sourceless(abp_result *result, abp_pass *pass, const char *input,
                                 const char *what, const char *otherwise)
{
    abp_finding finding = {.input = input,
                           .message =
                               abp_format(pass->arena, "%s, so sealing needs that source", what),
                           .help = otherwise,
                           .remedy = ABP_TO_GIVE_SOURCE};
    return abp_add_error(pass, "sealing this draft needs its source", finding, result);
}

/* Without the source, its hashes could only be carried over, and may no longer be its own. */
static bool needs_source(const abp_draft *draft, const abp_sealed *sealed)
{
    return draft->source.kind == ABP_BLUEPRINT && !draft->has_source &&
           abp_source_seal(draft->root) &&
           !abp_json_text_is(abp_json_get(draft->typed, ABP_M_CONTENT_DIGEST), sealed->digest.text);
}

static abp_status seal(abp_verifier *verifier, abp_draft *draft, abp_result *result,
                       abp_artifact **artifact)
{
    abp_pass *pass = &verifier->pass;
    abp_made made = {draft->source, .original = draft->typed};
    if (!abp_seal_draft(pass, abp_sealed_kind_of(draft->source.kind), draft->root,
                        &verifier->settings.limits, &made.sealed))
        return pass->arena->exhausted ? ABP_NO_MEMORY : add_faults(pass, draft, result);
    if (needs_source(draft, &made.sealed))
        return abp_refuse_sourceless(
            result, pass, NULL, "this draft belongs to a source",
            "to seal it with no source, remove its extension \"" ABP_SOURCE_NAMESPACE "\"");
    abp_status status = abp_open_made(verifier, &made, result, artifact);
    ABP_JSON_EACH (entry, abp_json_get(draft->root, ABP_M_SIGNATURES)) {
        if (status != ABP_OK || !abp_signature_is_stale(entry, &made.sealed.digest))
            continue;
        abp_finding warning = abp_dropped_signature(pass->arena, entry, ABP_STALE);
        abp_result_add(result, &warning);
        draft->has_lost = true;
    }
    return status;
}

abp_status abp_draft_seal(abp_verifier *verifier, abp_draft *draft, abp_result *result,
                          abp_artifact **artifact)
{
    const char *fault =
        draft ? abp_making_fault(draft->source.kind, ABP_NO_SPAN, artifact) : "there is no draft";
    if (!abp_making_begin(verifier, fault, result, artifact) || !draft)
        return ABP_BAD_ARGUMENT;
    abp_status status = seal(verifier, draft, result, artifact);
    return abp_hand_over(abp_result_finish(result, status, &verifier->pass), artifact);
}

/* This draft ends with the call, so it needs no copy and no arena of its own. */
abp_status abp_seal(abp_verifier *verifier, abp_kind kind, const void *draft, size_t size,
                    abp_result *result, abp_artifact **artifact)
{
    abp_span text = {draft, size};
    abp_draft typed = {.has_source = false};
    if (!abp_making_begin(verifier, abp_making_fault(kind, text, artifact), result, artifact))
        return ABP_BAD_ARGUMENT;
    abp_status status = parse(verifier, kind, text, &typed, result);
    if (status == ABP_OK)
        status = seal(verifier, &typed, result, artifact);
    return abp_hand_over(abp_result_finish(result, status, &verifier->pass), artifact);
}
