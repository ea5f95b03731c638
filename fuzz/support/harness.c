#include "support/harness.h"

#include <stdlib.h>

void fuzz_fail(const char *property, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}

abp_pass *fuzz_begin(void)
{
    static abp_arena arena;
    static abp_pass pass;
    abp_arena_free(&arena);
    abp_arena_init(&arena, NULL);
    abp_pass_init(&pass, &arena);
    return &pass;
}

const abp_json *fuzz_parse(abp_pass *pass, abp_span text)
{
    abp_document document;
    return abp_json_parse(pass, text, &abp_protocol_limits, &document) ? document.root : NULL;
}

void fuzz_require_code(const abp_denial *denial, abp_span text)
{
    REQUIRE(denial->code > ABP_NO_CODE && denial->code < ABP_CODE_END);
    REQUIRE(denial->reason && denial->reason[0]);
    REQUIRE(denial->offset <= text.size);
}

void fuzz_require_denial(abp_arena *arena, const abp_denial *denial, review_text source)
{
    fuzz_require_code(denial, source.text);
    source.input = "input";
    cli_message message = review_denial(arena, &source, denial);
    REQUIRE(message.text[0] && message.place.line > 0);
    abp_buffer printed = {.arena = arena};
    cli_add_message(&printed, false, &message);
    REQUIRE(abp_utf8_valid_size(abp_buffer_span(&printed)) == printed.size);
    for (size_t i = 0; i < printed.size; i++)
        REQUIRE((unsigned char)printed.data[i] >= ' ' || printed.data[i] == '\n');
}
