/* jansson is the independent parser: both must accept the same texts and read the same values. */
#include "support/table.h"
#include "json/canonical.h"

#include <jansson.h>

static bool agree(const abp_json *ours, const json_t *theirs);

static bool children_agree(const abp_json *ours, const json_t *theirs)
{
    size_t index = 0;
    ABP_JSON_EACH (child, ours) {
        abp_span name = abp_json_name(child);
        if (!agree(child, name.data ? json_object_getn(theirs, name.data, name.size)
                                    : json_array_get(theirs, index)))
            return false;
        index++;
    }
    return index == abp_json_count(ours) &&
           index == json_object_size(theirs) + json_array_size(theirs);
}

static bool agree(const abp_json *ours, const json_t *theirs)
{
    switch (ours->type) {
    case ABP_JSON_NULL:
        return json_is_null(theirs);
    case ABP_JSON_BOOLEAN:
        return json_is_boolean(theirs) && json_is_true(theirs) == abp_json_is_true(ours);
    case ABP_JSON_NUMBER:
        return json_is_number(theirs) && json_number_value(theirs) == abp_json_number(ours);
    case ABP_JSON_STRING:
        return json_is_string(theirs) &&
               abp_span_equal(abp_json_text(ours),
                              (abp_span){json_string_value(theirs), json_string_length(theirs)});
    case ABP_JSON_ARRAY:
        return json_is_array(theirs) && children_agree(ours, theirs);
    default:
        return json_is_object(theirs) && children_agree(ours, theirs);
    }
}

/* The canonical text has the same value, and is the input just when no departure was noted. */
static bool rewrites_faithfully(abp_pass *pass, const abp_document *document, const json_t *theirs)
{
    abp_document again;
    abp_span canonical = abp_json_canonical(pass->arena, document->root);
    return abp_json_parse_canonical(pass, canonical, &abp_protocol_limits, &again) &&
           agree(again.root, theirs) &&
           abp_span_equal(canonical, document->text) == (document->departure == ABP_NO_DEPARTURE);
}

static bool compare(abp_arena *arena, abp_span text)
{
    abp_pass pass;
    abp_document document;
    abp_arena_reset(arena);
    abp_pass_init(&pass, arena);
    json_t *theirs = json_loadb(text.data, text.size,
                                JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
    bool accepted = abp_json_parse(&pass, text, &abp_protocol_limits, &document);
    if (accepted != (theirs != NULL) ||
        (accepted &&
         !(agree(document.root, theirs) && rewrites_faithfully(&pass, &document, theirs))))
        cr_expect_fail("the parsers differ on %s", test_text(text));
    json_decref(theirs);
    return accepted;
}

Test(jansson, agrees_on_every_one_byte_change_and_every_prefix)
{
    abp_span base = test_quoted("{'a':[0,-12,1.5,1e-7,true,false,null,[],{}],"
                                "'b':'a string of more than two vectors of bytes\\n\\u001f',"
                                "'c':{'\xC3\xA9':'\xE2\x82\xAC','\xF0\x9F\x98\x80':''}}");
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    char *text = abp_arena_alloc(test_arena(), base.size);
    size_t accepted = 0;
    for (size_t at = 0; at < base.size; at++) {
        memcpy(text, base.data, base.size);
        accepted += compare(&arena, (abp_span){text, at});
        for (int byte = 1; byte < 256; byte++) { /* jansson skips a NUL after a number */
            text[at] = (char)byte;
            accepted += compare(&arena, (abp_span){text, base.size});
        }
    }
    abp_arena_free(&arena);
    cr_expect_gt(accepted, 4000);
}
