/* Mutations of the bytes: JSON's grammar, the decoder's limits and canonical form. */
#include "testkit/mutate/mutation.h"

#include "json/limits.h"

/* Any value but the root, if one more container can stand there. */
static bool inner_value(const mutate_site *site)
{
    return site->parent && site->depth < abp_protocol_limits.most[ABP_LIMIT_DEPTH];
}

static bool any_value(const mutate_site *site)
{
    return site->value != NULL;
}

static bool any_integer(const mutate_site *site)
{
    return abp_json_is_integer(site->value);
}

static bool object_of_several(const mutate_site *site)
{
    return abp_json_is(site->value, ABP_JSON_OBJECT) && site->value->size > 1;
}

static bool object_with_room(const mutate_site *site)
{
    return abp_json_is(site->value, ABP_JSON_OBJECT) && site->value->size > 0 &&
           site->value->size < abp_protocol_limits.most[ABP_LIMIT_MEMBERS];
}

const mutation mutate_bytes[] = {
    {"bytes/unchanged", ABP_NO_CODE, MUTATE_SPLICE, MUTATE_FORMS("<value>")},
    {"bytes/cut-short", ABP_INVALID_SYNTAX, MUTATE_CUT, MUTATE_FORMS("")},
    {"bytes/byte-order-mark", ABP_INVALID_SYNTAX, MUTATE_SPLICE,
     MUTATE_FORMS("\xEF\xBB\xBF<value>")},
    {"bytes/after-the-root", ABP_TRAILING_BYTES, MUTATE_SPLICE,
     MUTATE_FORMS("<value>x", "<value>}", "<value>,", "<value>{}", "<value>\n0", "<value>\xFF")},
    {"bytes/foreign-space", ABP_INVALID_SYNTAX, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("\f<value>", "\v<value>", "\xC2\xA0<value>", "/**/<value>")},
    {"bytes/bad-number", ABP_INVALID_SYNTAX, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("01", "+1", "1.", ".5", "1e", "-", "0x10", "NaN", "-Infinity")},
    {"bytes/bad-word", ABP_INVALID_SYNTAX, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("True", "nul", "undefined", "`a`")},
    {"bytes/bad-string", ABP_INVALID_SYNTAX, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("'\t'", "'\n'", "'\\x41'", "'\\u12'", "'\\ud800'", "'\\udc00\\ud800'")},
    {"bytes/bad-container", ABP_INVALID_SYNTAX, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("[1, ]", "{'a':1, }", "[1 2]", "{a:1}", "{'a' 1}", "[1}")},
    {"bytes/bad-utf-8", ABP_INVALID_ENCODING, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("'\x80'", "'\xC3'", "'\xC0\xAF'", "'\xE0\x9F\xBF'", "'\xED\xA0\x80'",
                  "'\xF4\x90\x80\x80'", "{'\xFF':0}", "[01,'\xFF']")},
    {"bytes/repeated-member", ABP_DUPLICATE_MEMBER, MUTATE_SPLICE, .at = object_with_room,
     MUTATE_FORMS("{<name>0,<items>}", "{<items><name>0}")},
    {"bytes/repeated-in-disguise", ABP_DUPLICATE_MEMBER, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("{'a':0,'\\u0061':0}", "{'\\/':0,'/':0}")},
    {"bytes/overflow", ABP_INVALID_NUMBER, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("1e309", "-1.8e308")},
    {"bytes/inexact-integer", ABP_NUMBER_NOT_DOUBLE_EXPRESSIBLE, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("9007199254740993", "-9007199254740993", "18446744073709551615")},

    {"canonical/final-line-break", ABP_NON_CANONICAL_BYTES, MUTATE_SPLICE,
     MUTATE_FORMS("<value>\n", "<value>\r\n")},
    {"canonical/space", ABP_NON_CANONICAL_BYTES, MUTATE_SPLICE, .at = any_value,
     MUTATE_FORMS(" <value>", "<value> ", "\t<value>", "\n<value>")},
    {"canonical/member-order", ABP_NON_CANONICAL_BYTES, MUTATE_SPLICE, .at = object_of_several,
     MUTATE_FORMS("{<rest><first>}")},
    {"canonical/code-point-order", ABP_NON_CANONICAL_BYTES, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("{'\uFF3A':0,'\U00010000':0}")},
    {"canonical/same-integer", ABP_NON_CANONICAL_BYTES, MUTATE_SPLICE, .at = any_integer,
     MUTATE_FORMS("<value>.0", "<value>e0")},
    {"canonical/number", ABP_NON_CANONICAL_BYTES, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("-0", "0.10", "1e21", "1E+21", "0.0000001", "1e-6", "4e-324", "1e-400",
                  "0.10000000000000001", "1.(62*0)")},
    {"canonical/escape", ABP_NON_CANONICAL_BYTES, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("'\\u0041'", "'\\/'", "'\\u001F'", "'\\u000a'", "'\\u007f'", "'\\u2028'",
                  "'\\ud83d\\ude00'", "{'\\u0061':0}")},
    {"canonical/rare-number", ABP_NO_CODE, .frame = MUTATE_BODY,
     MUTATE_FORMS("1e+21", "100000000000000000000", "0.000001", "1e-7", "5e-324",
                  "1.7976931348623157e+308", "9007199254740992", "0.30000000000000004")},
    {"canonical/rare-text", ABP_NO_CODE, .frame = MUTATE_BODY,
     MUTATE_FORMS("'\\u0000'", "'\\u001f\\b\\f'", "'\x7F'", "'\u2028'", "'\uFFFF'", "'e\u0301'",
                  "{'\U00010000':0,'\uFF3A':0}", "{'':0,'\\u0000':0}", "{'10':0,'9':0}",
                  "{'__proto__':{}}")},

    {"limit/reached", ABP_NO_CODE, .frame = MUTATE_BODY,
     MUTATE_FORMS("(61*[)0(61*])", "{(1000*'m<n>':0,)}", "[(10000*0,)]", "'(50000*\u00E9)'",
                  "{'(500*\u00E9)':0}", "{'(1000*\\n)':0}")},
    {"limit/depth", ABP_CEILING_DEPTH, .frame = MUTATE_BODY,
     MUTATE_FORMS("(62*[)(62*])", "(62*{'a':)0(62*})")},
    {"limit/members", ABP_CEILING_MEMBERS, .frame = MUTATE_BODY,
     MUTATE_FORMS("{(1001*'m<n>':0,)}")},
    {"limit/items", ABP_CEILING_ITEMS, .frame = MUTATE_BODY, MUTATE_FORMS("[(10001*0,)]")},
    {"limit/string", ABP_CEILING_STRING, .frame = MUTATE_BODY, MUTATE_FORMS("'(50000*\u00E9).'")},
    {"limit/key", ABP_CEILING_KEY, .frame = MUTATE_BODY, MUTATE_FORMS("{'(500*\u00E9).':0}")},
    {"limit/number", ABP_CEILING_NUMBER_LEXEME, MUTATE_SPLICE, .at = inner_value,
     MUTATE_FORMS("1.(63*0)", "-1.(62*0)")},
    {0},
};
