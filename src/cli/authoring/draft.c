#include "cli/authoring/draft.h"

#include "artifact/extensions.h"
#include "artifact/negotiation.h"
#include "artifact/signature.h"
#include "author/faults.h"
#include "author/seal.h"
#include "cbor/form.h"
#include "cli/output/guard.h"
#include "cli/settings/file.h"
#include "files/read.h"
#include "json/edit.h"

const cli_flag cli_flag_sealed_kind = {
    .name = "--kind", .value = "blueprint|deployment", .help = "the kind of artifact (blueprint)"};

static int tell_next(const cli_draft *draft, const abp_denial *denial, review_reading *reading)
{
    abp_arena *arena = draft->call->arena;
    if (arena->exhausted)
        return CLI_ERROR;
    review_text source = {draft->path, draft->typed.text, REVIEW_DRAFT, draft->kind, 0};
    cli_message message = review_next_denial(arena, &source, denial, reading);
    message.place = draft->is_cbor ? (abp_place){0} : message.place;
    cli_say(draft->call, &message);
    return CLI_NO;
}

static int tell(const cli_draft *draft, const abp_denial *denial)
{
    return tell_next(draft, denial, &(review_reading){.root = draft->typed.root});
}

int cli_draft_read(cli_draft *draft, const abp_limits *limits)
{
    const cli_call *call = draft->call;
    abp_span bytes;
    int error = file_read(call->arena, draft->path, ABP_MAX_DRAFT_SIZE, &bytes);
    if (error)
        return cli_fail(call, draft->path, "%s",
                        cli_unreadable(call->arena, draft->path, error).text);
    abp_pass pass;
    abp_pass_init(&pass, call->arena);
    if (draft->is_cbor && !abp_cbor_to_json(&pass, bytes, limits, &bytes)) {
        cli_message message = cli_cbor_denial(call->arena, draft->path, &pass.denial);
        cli_say(call, &message);
        return CLI_NO;
    }
    if (!abp_draft_parse(&pass, bytes, limits, &draft->typed))
        return tell(draft, &pass.denial);
    draft->root = draft->typed.root;
    return CLI_YES;
}

/* One message names all that an object lacks. */
static bool lack_in_one_object(const abp_denial *a, const abp_denial *b)
{
    return a->code == ABP_MISSING_REQUIRED_FIELD && b->code == a->code && b->offset == a->offset;
}

/* A file of another kind has one mistake, not one for each of its members. */
static int tell_faults(const cli_draft *draft, abp_pass *pass)
{
    if (pass->arena->exhausted)
        return CLI_ERROR;
    abp_faults faults =
        abp_draft_faults(pass, abp_sealed_kind_of(draft->kind), draft->root, draft->typed.root);
    if (faults.count && review_is_other_kind(draft->typed.root, draft->kind))
        return tell(draft, &faults.items[0]);
    review_reading reading = {.root = draft->typed.root};
    for (size_t i = 0; i < faults.count; i++)
        if (i == 0 || !lack_in_one_object(&faults.items[i - 1], &faults.items[i]))
            tell_next(draft, &faults.items[i], &reading);
    if (faults.count > 1)
        cli_say(draft->call,
                &(cli_message){.input = draft->path,
                               .label = "note",
                               .text = abp_format(pass->arena, "%s%zu faults; nothing was sealed",
                                                  faults.more ? "more than " : "", faults.count)});
    return CLI_NO;
}

static void tell_dropped(cli_draft *draft, const abp_sealed *sealed)
{
    ABP_JSON_EACH (entry, abp_json_get(draft->root, ABP_M_SIGNATURES)) {
        if (!abp_signature_is_stale(entry, &sealed->digest))
            continue;
        cli_warn(draft->call, draft->path, "%s",
                 output_dropped_signature(draft->call->arena, entry, OUTPUT_STALE));
        draft->has_lost = true;
    }
}

int cli_refuse_sourceless(const cli_call *call, const char *path, const char *what,
                          const char *otherwise)
{
    cli_say(call, &(cli_message){
                      .input = path,
                      .label = "error",
                      .text = abp_format(call->arena, "%s, so sealing needs --source", what),
                      .help = abp_format(call->arena, "give --source PATH; or, %s", otherwise)});
    return CLI_ERROR;
}

/* Without the source, its hashes could only be carried over, and may no longer be its own. */
static bool needs_source(const cli_draft *draft, const abp_sealed *sealed)
{
    return draft->kind == ABP_BLUEPRINT && !draft->has_source && abp_source_seal(draft->root) &&
           !abp_json_text_is(abp_json_get(draft->typed.root, ABP_M_CONTENT_DIGEST),
                             sealed->digest.text);
}

int cli_draft_seal(cli_draft *draft, const cli_settings *settings, abp_sealed *sealed)
{
    abp_pass pass;
    abp_pass_init(&pass, draft->call->arena);
    if (!draft->root || !abp_seal_draft(&pass, abp_sealed_kind_of(draft->kind), draft->root,
                                        &abp_protocol_limits, sealed))
        return tell_faults(draft, &pass);
    if (needs_source(draft, sealed))
        return cli_refuse_sourceless(
            draft->call, draft->path, "this draft belongs to a source",
            "to seal it with no source, remove its extension \"" ABP_SOURCE_NAMESPACE "\"");
    abp_negotiation negotiation;
    const abp_json *root = sealed->document.root;
    if (!abp_negotiate(&pass, root, settings->support, &negotiation)) {
        pass.denial.offset = abp_json_origin(draft->typed.root, root, pass.denial.offset)->offset;
        return tell(draft, &pass.denial);
    }
    tell_dropped(draft, sealed);
    return CLI_YES;
}
