#include "cli/review/message.h"

#include "cli/console/suggest.h"
#include "json/parse.h"
#include "json/path.h"

cli_message review_denial(abp_arena *arena, const review_text *source, const abp_denial *denial)
{
    cli_message message = {source->input, abp_place_of(source->text, denial->offset),
                           abp_code_name(denial->code), denial->reason, NULL};
    abp_pass pass;
    abp_pass_init(&pass, arena);
    abp_document document;
    if (!abp_json_parse(&pass, source->text, &abp_protocol_limits, &document))
        return message;
    const abp_json *value = abp_json_at_offset(document.root, denial->offset);
    abp_buffer path = {.arena = arena};
    abp_json_path(&path, document.root, value);
    if (path.size)
        message.text =
            abp_format(arena, "%s: %s", cli_excerpt(arena, abp_buffer_span(&path)), denial->reason);
    bool of_name = value->name && denial->code == ABP_UNKNOWN_MEMBER;
    const char *meant =
        cli_suggest(of_name ? abp_json_name(value) : abp_json_text(value), denial->choices);
    if (meant)
        message.help = abp_format(arena, "did you mean %s?", meant);
    return message;
}
