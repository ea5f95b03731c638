/* An outcome in words. */
#include "cli/review/outcome.h"

#include "artifact/extensions.h"
#include "cli/console/help.h"
#include "json/write.h"

const char *const review_verdict_names[REVIEW_VERDICT_COUNT] = {"valid", "invalid", "unmet",
                                                                "error"};

const char *review_kind_name(abp_kind kind)
{
    static const char *const names[] = {"blueprint", "deployment", "envelope"};
    return names[kind];
}

int review_exit_code(review_verdict verdict)
{
    static const int codes[REVIEW_VERDICT_COUNT] = {CLI_YES, CLI_NO, CLI_NO, CLI_ERROR};
    return codes[verdict];
}

/* Why a key of the producer's that a signature names was passed over; or NULL. */
static const char *excuse_signers(abp_arena *arena, const review_outcome *outcome)
{
    const struct abp_findings *found = &outcome->result->found;
    abp_key_ring ring = abp_key_ring_new(arena);
    abp_trust_keys(&outcome->verifier->trust, abp_span_of(found->blueprint_id), &ring);
    abp_keys keys = abp_keys_in(&ring, ABP_ENGINE_OPENSSL);
    for (size_t i = 0; i < found->signer_count; i++) {
        const char *excuse = abp_keys_excuse(&keys, found->signers[i].id);
        if (excuse)
            return abp_format(arena, "the trust file has the id \"%s\", but %s",
                              cli_excerpt(arena, found->signers[i].id), excuse);
    }
    return NULL;
}

const char *review_advise_unmet(abp_arena *arena, const review_outcome *outcome)
{
    const abp_verifier *verifier = outcome->verifier;
    if (verifier->ring.keys.size && !outcome->result->found.signer_count &&
        !verifier->allow_unsigned)
        return REVIEW_UNSIGNED_HELP;
    const char *id = abp_result_blueprint_id(outcome->result);
    const char *pin = abp_format(
        arena, "once you have reviewed this release, add %s to pins[\"%s\"] in the trust file",
        abp_result_digest(outcome->result), id);
    if (abp_trust_pinning(&verifier->trust, abp_span_of(id), &verifier->sealed.digest) ==
        ABP_PIN_DIFFERS)
        return pin;
    const char *excuse = excuse_signers(arena, outcome);
    if (excuse)
        return excuse;
    return abp_format(arena,
                      "ask for a release signed with a key under producers[\"%.*s\"]; or, %s",
                      (int)strcspn(id, "/"), id, pin);
}

static void add_heading(abp_buffer *out, bool colour, const review_outcome *outcome)
{
    cli_add_styled(out, colour, CLI_BOLD, outcome->input);
    if (outcome->line)
        abp_buffer_printf(out, ":%zu", outcome->line);
    abp_buffer_add_text(out, ": ");
    cli_add_styled(out, colour, CLI_GOOD, "valid");
    abp_buffer_add_char(out, ' ');
    abp_buffer_add_text(out, review_kind_name(outcome->kind));
    const char *id = abp_result_blueprint_id(outcome->result);
    if (id)
        abp_buffer_printf(out, " %s%s, release %llu", outcome->kind == ABP_BLUEPRINT ? "" : "of ",
                          id, abp_result_release_number(outcome->result));
}

/* The id is quoted, so that it cannot pass for the words around it. */
static void add_signer(abp_buffer *out, const abp_signer *signer)
{
    abp_buffer id = {.arena = out->arena};
    abp_put_text(&id, cli_excerpt(out->arena, signer->id));
    abp_buffer_add_text(out, signer->verified ? "signed by " : "claimed signer ");
    abp_buffer_add_span(out, abp_buffer_span(&id));
}

void review_add_brief(abp_buffer *out, bool colour, const review_outcome *outcome)
{
    const struct abp_findings *found = &outcome->result->found;
    add_heading(out, colour, outcome);
    abp_buffer_add_text(out, ", ");
    abp_buffer_add_span(out, abp_digest_span(&found->digest));
    for (size_t i = 0; i < found->signer_count; i++) {
        abp_buffer_add_text(out, ", ");
        add_signer(out, &found->signers[i]);
    }
    abp_buffer_add_text(out, found->signer_count ? "\n" : ", unsigned\n");
}

void review_add_gaps(abp_buffer *out, const abp_result *result)
{
    abp_buffer gaps = {.arena = out->arena};
    const char *gap;
    for (size_t i = 0; (gap = abp_result_not_verified(result, i)) != NULL; i++)
        abp_buffer_printf(&gaps, "%s %s", i ? "," : "not verified:", gap);
    cli_add_wrapped(out, "  ", abp_buffer_text(&gaps));
}

void review_add_evidence(abp_buffer *out, bool colour, const review_outcome *outcome)
{
    const struct abp_findings *found = &outcome->result->found;
    add_heading(out, colour, outcome);
    abp_buffer_printf(out, "\n  %s\n%s", found->digest.text,
                      found->signer_count ? "" : "  unsigned\n");
    for (size_t i = 0; i < found->signer_count; i++) {
        abp_buffer_add_text(out, "  ");
        add_signer(out, &found->signers[i]);
        abp_buffer_add_text(out, found->signers[i].verified
                                     ? " (verified)\n"
                                     : " (not checked: no key was given for it)\n");
    }
    if (found->lifecycle_state)
        abp_buffer_printf(out, "  its state is %s\n", found->lifecycle_state);
    if (outcome->source_matched)
        abp_buffer_add_text(out, "  the source is what was sealed\n");
    review_add_gaps(out, outcome->result);
}

static void add_warning(abp_buffer *out, bool colour, const review_outcome *outcome,
                        const char *text)
{
    cli_add_message(out, colour,
                    &(cli_message){outcome->input, {outcome->line, 0}, "warning", text, NULL});
}

void review_add_messages(abp_buffer *out, bool colour, const review_outcome *outcome)
{
    if (outcome->verdict != REVIEW_VALID) {
        cli_add_message(out, colour, &outcome->problem);
        return;
    }
    const struct abp_findings *found = &outcome->result->found;
    for (size_t i = 0; i < found->signer_count; i++)
        if (found->signers[i].names_other_digest)
            add_warning(out, colour, outcome,
                        abp_format(out->arena,
                                   "the signature of \"%s\" names another digest, so it was not "
                                   "made for this content",
                                   cli_excerpt(out->arena, found->signers[i].id)));
    const abp_negotiation *negotiation = &outcome->verifier->negotiation;
    for (size_t i = 0; i < negotiation->count; i++) {
        const abp_extension *extension = &negotiation->extensions[i];
        bool is_ours = extension->quarantined &&
                       extension->body == abp_source_seal(outcome->verifier->sealed.document.root);
        if (extension->notice && !is_ours)
            add_warning(out, colour, outcome,
                        abp_format(out->arena, "%s: %s", extension->notice,
                                   cli_safe(out->arena, abp_json_name(extension->body))));
    }
}
