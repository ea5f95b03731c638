#include "support/harness.h"

#include "abp/report.h"
#include "json/path.h"

#include <jansson.h>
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

void fuzz_require_denial(abp_arena *arena, const abp_denial *denial, abp_text source)
{
    fuzz_require_code(denial, source.text);
    abp_finding finding = abp_explain_denial(arena, &source, denial);
    REQUIRE(finding.place.line > 0);
    fuzz_require_finding(&finding);
}

static void require_safe(const char *text)
{
    abp_span span = abp_span_of(text ? text : "");
    REQUIRE(abp_utf8_valid_size(span) == span.size);
    for (size_t i = 0; i < span.size; i++)
        REQUIRE((unsigned char)text[i] >= ' ');
}

void fuzz_require_finding(const abp_finding *finding)
{
    REQUIRE(finding && finding->message[0]);
    REQUIRE(!finding->pointer || abp_pointer_is_valid(abp_span_of(finding->pointer)));
    require_safe(finding->message);
    require_safe(finding->help);
}

void fuzz_require_findings(abp_result *result)
{
    const abp_finding *finding;
    bool has_cause = false;
    for (size_t i = 0; (finding = abp_result_finding(result, i)) != NULL; i++) {
        fuzz_require_finding(finding);
        has_cause |= finding->severity > ABP_WARNING;
    }
    REQUIRE(has_cause == (abp_result_status(result) != ABP_OK));
    if (!has_cause && !abp_result_digest(result))
        return;
    const char *report = abp_result_report(result, ABP_AS_JSON, "input", 0);
    json_t *parsed = report ? json_loads(report, JSON_ALLOW_NUL, NULL) : NULL;
    REQUIRE(parsed);
    json_decref(parsed);
}
