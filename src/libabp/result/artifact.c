#include "result/artifact.h"

#include "abp/report.h"
#include "artifact/about.h"
#include "artifact/source.h"
#include "grammar/walk.h"
#include "json/path.h"

/* The verifier's nodes end with its next call. The same text gives the same nodes again. */
bool abp_artifact_keep(abp_artifact *artifact, const abp_document *verified,
                       const abp_negotiation *negotiation, const abp_evidence *evidence)
{
    abp_arena *arena = &artifact->arena;
    abp_pass pass;
    abp_pass_init(&pass, arena);
    abp_extension *extensions = abp_arena_array(arena, negotiation->count, sizeof *extensions);
    if (!extensions ||
        !abp_json_parse(&pass, verified->text, &abp_protocol_limits, &artifact->document))
        return false;
    for (size_t i = 0; i < negotiation->count; i++) {
        extensions[i] = negotiation->extensions[i];
        extensions[i].body = artifact->document.root + (extensions[i].body - verified->root);
    }
    artifact->negotiation = (abp_negotiation){extensions, negotiation->count};
    artifact->evidence = abp_evidence_copy(arena, evidence);
    return !arena->exhausted;
}

bool abp_is_own_extension(const abp_json *root, const abp_extension *extension)
{
    return extension->quarantined &&
           (extension->body == abp_source_seal(root) || extension->body == abp_about(root));
}

/* A namespace has only characters that are safe to print. */
static void warn_of_extension(abp_result *result, const abp_json *root, const abp_json *body,
                              const char *rule, const char *fault)
{
    abp_span name = abp_json_name(body);
    abp_span pointer = abp_json_pointer(&result->arena, root, body);
    abp_result_add(result, &(abp_finding){ABP_WARNING, rule,
                                          .pointer = abp_arena_copy(&result->arena, pointer).data,
                                          .message = abp_format(&result->arena, "%s: %.*s", fault,
                                                                (int)name.size, name.data)});
}

static void warn_of_about(abp_result *result, const abp_json *root, const abp_json *about)
{
    static const abp_bindings none;
    abp_pass pass;
    abp_pass_init(&pass, &result->arena);
    if (!abp_walk(&pass, none, ABP_RULE_ABOUT, about))
        warn_of_extension(result, root, about, NULL,
                          "only the strings \"" ABP_M_TITLE "\" and \"" ABP_M_SUMMARY
                          "\" are shown, and this extension holds something else");
}

static void warn_of_signer(abp_result *result, size_t index)
{
    abp_arena *arena = &result->arena;
    const abp_evidence *evidence = &result->found.evidence;
    const abp_signer *signer = &evidence->signers[index];
    if (!signer->names_other_digest && !signer->lapse)
        return;
    const char *fault = signer->lapse ? abp_format(arena, "counts for nothing: its key %s",
                                                   abp_lapse_phrase(arena, signer))
                                      : "names another digest, so it was not made for this content";
    abp_result_add(
        result,
        &(abp_finding){ABP_WARNING, signer->lapse ? abp_lapse_rule(signer->lapse) : "other_digest",
                       .pointer = evidence->kind == ABP_ENVELOPE
                                      ? NULL
                                      : abp_format(arena, "/" ABP_M_SIGNATURES "/%zu", index),
                       .message = abp_format(arena, "the signature of \"%s\" %s",
                                             abp_excerpt(arena, signer->id), fault)});
}

void abp_add_warnings(abp_result *result, const abp_json *root, const abp_negotiation *negotiation)
{
    for (size_t i = 0; i < result->found.evidence.signer_count; i++)
        warn_of_signer(result, i);
    for (size_t i = 0; i < negotiation->count; i++) {
        const abp_extension *extension = &negotiation->extensions[i];
        if (extension->notice && !abp_is_own_extension(root, extension))
            warn_of_extension(result, root, extension->body, extension->notice, extension->notice);
        else if (abp_span_is(abp_json_name(extension->body), ABP_ABOUT_NAMESPACE))
            warn_of_about(result, root, extension->body);
    }
}

abp_status abp_artifact_recall(const abp_artifact *artifact, abp_result *result)
{
    if (!artifact || !result)
        return abp_result_refuse(result, "there is no artifact");
    if (artifact->is_former)
        return abp_result_refuse(result, "a former release serves only to be compared with");
    abp_pass pass;
    abp_result_clear(result);
    abp_pass_init(&pass, &result->arena);
    result->found.evidence = abp_evidence_copy(&result->arena, &artifact->evidence);
    if (!result->arena.exhausted)
        abp_add_warnings(result, artifact->document.root, &artifact->negotiation);
    return abp_result_finish(result, ABP_OK, &pass);
}

abp_status abp_artifact_set_name(abp_artifact *artifact, const char *name)
{
    if (!artifact || !name)
        return ABP_BAD_ARGUMENT;
    const char *copy = abp_arena_copy(&artifact->arena, abp_span_of(name)).data;
    artifact->name = copy ? copy : artifact->name;
    return copy ? ABP_OK : ABP_NO_MEMORY;
}

const char *abp_artifact_standing(const abp_artifact *artifact, const char *extension)
{
    for (size_t i = 0; artifact && extension && i < artifact->negotiation.count; i++)
        if (abp_span_is(abp_json_name(artifact->negotiation.extensions[i].body), extension))
            return abp_extension_standing(&artifact->negotiation.extensions[i]);
    return NULL;
}

const char *abp_artifact_get(const abp_artifact *artifact, const char *pointer, size_t *size)
{
    return abp_json_source_at(artifact ? artifact->document.root : NULL, pointer, size);
}

void abp_artifact_free(abp_artifact *artifact)
{
    abp_handle_free(artifact);
}
