#include "cli/output/guard.h"

#include "artifact/signature.h"
#include "author/sign.h"
#include "cli/console/destination.h"
#include "cli/console/print.h"
#include "cli/output/content.h"

int output_refuse(const cli_call *call, const char *reason)
{
    cli_say(call, &(cli_message){.input = cli_output_path(call),
                                 .label = "error",
                                 .text = abp_format(call->arena, "%s; it is left as it is", reason),
                                 .help = "give -o another name, or pass --force to replace it"});
    return CLI_ERROR;
}

const char *output_dropped_signature(abp_arena *arena, const abp_json *entry, const char *why)
{
    return abp_format(arena, "dropped the signature of \"%s\", which %s",
                      cli_excerpt(arena, abp_signature_attribute(entry, ABP_M_KEY_ID)), why);
}

static void warn_of_signatures(const cli_call *call, const output_content *old,
                               const output_content *made, abp_buffer *warnings)
{
    ABP_JSON_EACH (entry, abp_json_get(old->root, ABP_M_SIGNATURES)) {
        if (abp_signature_by(made->root, abp_signature_attribute(entry, ABP_M_KEY_ID)))
            continue;
        const char *why = abp_signature_is_stale(entry, &made->digest)
                              ? OUTPUT_STALE
                              : "was good for this content too; sign it again";
        cli_add_message(warnings, cli_has_colour(stderr),
                        &(cli_message){.input = cli_output_path(call),
                                       .label = "warning",
                                       .text = output_dropped_signature(call->arena, entry, why)});
    }
}

/* A draft gives way only to the layout of a sealed file, and only if unedited since sealing. */
static bool loses_nothing(const output_content *old, const output_content *made, bool is_identical)
{
    if (old->origin == OUTPUT_DRAFT)
        return made->origin == OUTPUT_DRAFT && made->declared.data &&
               (abp_span_is(made->declared, old->digest.text) ||
                abp_span_is(old->declared, old->digest.text));
    return old->origin == OUTPUT_NOTHING || is_identical ||
           (old->origin == OUTPUT_DERIVED && strcmp(old->name, made->name) == 0);
}

static int guard_content(const cli_call *call, abp_span bytes, abp_buffer *warnings)
{
    abp_span before;
    int error = file_output_read_old(&call->destination->file,
                                     abp_protocol_limits.most[ABP_LIMIT_BYTES], &before);
    if (error)
        return cli_fail_destination(call, error);
    output_content old = output_content_of(call->arena, before);
    output_content made = output_content_of(call->arena, bytes);
    if (!cli_has(call, &cli_flag_force) &&
        !loses_nothing(&old, &made, abp_span_equal(before, bytes)))
        return output_refuse(call,
                             abp_format(call->arena, "it holds %s, which would be lost", old.name));
    warn_of_signatures(call, &old, &made, warnings);
    return CLI_YES;
}

int output_guard(const cli_call *call, abp_span bytes, bool keeps_operand, abp_buffer *warnings)
{
    const cli_destination *to = call->destination;
    bool is_forced = cli_has(call, &cli_flag_force);
    if (!to->file.exists)
        return CLI_YES;
    if (to->file.is_read_only && !is_forced)
        return output_refuse(call, "it is read-only");
    if (!to->is_operand && guard_content(call, bytes, warnings) != CLI_YES)
        return CLI_ERROR;
    if ((to->is_other_input || (to->is_operand && !keeps_operand)) && !is_forced)
        return output_refuse(call, "it is an input, and the result does not hold all of it");
    return CLI_YES;
}
