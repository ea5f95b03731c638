/* What makes a case of the corpus valid: its shape, its expectation, its tamper and its sidecar. */
#include "testkit/conformance/corpus.h"

#include "testkit/conformance/surface.h"

static bool is_tamper(const abp_json *tamper)
{
    const abp_json *index = abp_json_get(tamper, "byte_index");
    int64_t mask = abp_json_integer(abp_json_get(tamper, "xor"));
    return abp_json_is(abp_json_get(tamper, "base_case"), ABP_JSON_STRING) &&
           abp_json_is_integer(index) && abp_json_integer(index) >= 0 && mask >= 1 && mask <= 255;
}

bool corpus_is_case(const abp_json *value)
{
    const abp_json *tamper = abp_json_get(value, "tamper");
    return abp_json_is(abp_json_get(value, "id"), ABP_JSON_STRING) &&
           abp_json_is(abp_json_get(value, "surface"), ABP_JSON_STRING) &&
           abp_json_is(abp_json_get(value, "class"), ABP_JSON_STRING) &&
           abp_json_is(abp_json_get(value, "input"), ABP_JSON_OBJECT) &&
           abp_json_is(abp_json_get(value, "expected"), ABP_JSON_OBJECT) &&
           (!tamper || is_tamper(tamper));
}

/* With no target, the bytes are the text, or failing that the base64url. */
static bool target_bytes(abp_arena *arena, const abp_json *a_case, const abp_json *target,
                         abp_span *bytes)
{
    const abp_json *input = abp_json_get(a_case, "input");
    *bytes = ABP_NO_SPAN;
    if (!target || abp_json_text_is(target, "input.text"))
        *bytes = abp_json_text(abp_json_get(input, "text"));
    else if (abp_json_text_is(target, "input.entry"))
        *bytes = abp_json_text(abp_json_get(input, "entry"));
    return bytes->data ||
           ((!target || abp_json_text_is(target, "input.base64url")) &&
            surface_base64url(arena, abp_json_text(abp_json_get(input, "base64url")), bytes));
}

static bool is_derived(const corpus *loaded, abp_arena *scratch, const abp_json *a_case)
{
    const abp_json *tamper = abp_json_get(a_case, "tamper");
    if (!tamper)
        return true;
    const abp_json *target = abp_json_get(tamper, "target");
    const abp_json *base =
        abp_json_lookup(&loaded->cases, abp_json_text(abp_json_get(tamper, "base_case")));
    uint64_t index = (uint64_t)abp_json_integer(abp_json_get(tamper, "byte_index"));
    abp_span before;
    abp_span after;
    if (!target_bytes(scratch, base, target, &before) ||
        !target_bytes(scratch, a_case, target, &after) || before.size != after.size ||
        index >= before.size)
        return false;
    size_t at = (size_t)index;
    int64_t mask = (unsigned char)before.data[at] ^ (unsigned char)after.data[at];
    return mask == abp_json_integer(abp_json_get(tamper, "xor")) &&
           memcmp(before.data, after.data, at) == 0 &&
           abp_span_equal(abp_span_after(before, at + 1), abp_span_after(after, at + 1));
}

static const char *case_fault(const corpus *loaded, abp_arena *scratch, const abp_json *a_case)
{
    const abp_json *expected = abp_json_get(a_case, "expected");
    if (!corpus_has_cell(a_case))
        return "has an unknown surface or class";
    if (abp_json_text_is(abp_json_get(expected, "verdict"), "valid") &&
        abp_json_count(expected) == 1)
        return "expects valid but pins nothing of the result";
    return is_derived(loaded, scratch, a_case) ? NULL
                                               : "is not its base case with the stated tamper";
}

static bool refuse_case(corpus *loaded, size_t position, const char *fault)
{
    return corpus_refuse(loaded, "corpus_case_invalid", "case %zu, counted from 0 in id order, %s",
                         position, fault);
}

bool corpus_check_cases(corpus *loaded)
{
    abp_arena scratch;
    abp_arena_init(&scratch, NULL);
    const char *fault = NULL;
    size_t i = 0;
    for (; !fault && i < loaded->cases.count; i++) {
        abp_arena_reset(&scratch);
        fault = case_fault(loaded, &scratch, loaded->cases.entries[i].value);
    }
    loaded->arena->exhausted |= scratch.exhausted;
    abp_arena_free(&scratch);
    return !fault || refuse_case(loaded, i - 1, fault);
}

/* The file hashes have been checked, so a reference need only repeat the one in the index. */
bool corpus_check_sidecars(corpus *loaded)
{
    abp_index listed =
        abp_json_index_by(loaded->arena, abp_json_get(loaded->index, "files"), "path");
    for (size_t i = 0; i < loaded->cases.count; i++) {
        const abp_json *input = abp_json_get(loaded->cases.entries[i].value, "input");
        abp_span path = abp_json_text(abp_json_get(input, "raw_file"));
        if (!path.data)
            continue;
        const abp_json *entry = abp_json_lookup(&listed, path);
        if (!entry || !abp_span_starts_with(path, "raw/") ||
            !abp_span_equal(abp_json_text(abp_json_get(input, "sha256_base64url")),
                            abp_json_text(abp_json_get(entry, "sha256_base64url"))))
            return refuse_case(loaded, i, "names a sidecar that is absent or has another hash");
    }
    return true;
}
