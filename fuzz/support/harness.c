#include "support/harness.h"

#include "abp/report.h"
#include "json/path.h"

#include <jansson.h>
#include <stdlib.h>

/* Most inputs fit in this, and so allocate nothing. Each reset poisons all that is kept. */
enum { KEPT = 1 << 19 };

void fuzz_fail(const char *property, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}

static abp_arena memory;

static void *allocate(size_t size)
{
    return abp_arena_alloc(&memory, size);
}

static void release(void *block)
{
    (void)block;
}

abp_pass *fuzz_begin(void)
{
    static abp_pass pass;
    if (!memory.first || memory.used > KEPT) {
        abp_arena_free(&memory);
        abp_arena_init(&memory, NULL);
        abp_arena_alloc(&memory, KEPT);
        json_set_alloc_funcs(allocate, release);
    }
    abp_arena_reset(&memory);
    abp_pass_init(&pass, &memory);
    return &pass;
}

const abp_json *fuzz_parse(abp_pass *pass, abp_span text)
{
    abp_document document;
    return abp_json_parse(pass, text, &abp_protocol_limits, &document) ? document.root : NULL;
}

abp_span fuzz_fill(abp_arena *arena, abp_span text, const char *token, const char *value)
{
    abp_buffer out = {.arena = arena};
    while (text.data) {
        abp_buffer_add_span(&out, abp_span_split(&text, *token));
        if (text.data && abp_span_starts_with(text, token + 1)) {
            abp_buffer_add_text(&out, value);
            text = abp_span_after(text, strlen(token + 1));
        } else if (text.data) {
            abp_buffer_add_char(&out, *token);
        }
    }
    return abp_buffer_span(&out);
}

const char *fuzz_require_output(const abp_result *result)
{
    const char *output = abp_result_output(result, NULL);
    REQUIRE(output && !strchr(output, '\033'));
    return output;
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
    REQUIRE(report && json_loads(report, JSON_ALLOW_NUL, NULL));
}
