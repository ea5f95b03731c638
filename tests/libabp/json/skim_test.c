#include "support/table.h"
#include "json/canonical.h"
#include "json/parse.h"
#include "json/skim.h"

/* What the parser then reads, or its denial. */
static const char *skimmed(const char *text)
{
    static const abp_wanted inner[] = {{"x", NULL}, {NULL, NULL}};
    static const abp_wanted wanted[] = {{"a", NULL}, {"b/", inner}, {NULL, NULL}};
    abp_span input = test_quoted(text);
    abp_span copy = abp_json_skim(test_arena(), input, wanted);
    abp_document document;
    cr_assert_eq(copy.size, input.size);
    return abp_json_parse_typed(test_pass(), copy, &abp_protocol_limits, &document)
               ? test_text(abp_json_canonical(test_arena(), document.root))
               : test_format("%s at %zu", abp_code_name(test_pass()->denial.code),
                             test_pass()->denial.offset);
}

Test(skim, keeps_the_wanted_members_and_their_faults_in_place)
{
    const test_row rows[] = {
        {"{}", "{}"},
        {"[{'z':1}]", "[{'z':1}]"},
        {"{'z':1,'y':2}", "{}"},
        {"\xEF\xBB\xBF { 'z' : 1 , 'a' : [2] , 'y' : 3 , 'b/' : 4 , 'w' : 5 }", "{'a':[2],'b/':4}"},
        {"{'b\\/':{'a':1,'x':{'y':2}},'a':{'z':3}}", "{'a':{'z':3},'b/':{'x':{'y':2}}}"},
        {"{'z':'}\\',\\\\','a':1}", "{'a':1}"},
        {"{'z':[9223372036854775807,1e999,'\\ud83d'],'z':{'q':1,'q':2},'a':1}", "{'a':1}"},
        {test_format("{'z':%s%s,'a':1}", test_repeat("[", 999), test_repeat("]", 999)), "{'a':1}"},
        {"{'a':1,'z':2,'\\u0061':3}", "duplicate_member at 22"},
        {"{'z':0,'a':1e999}", "invalid_number at 11"},
        {"{'z':[ { } , [ ] , { 'q' : [ 1 , {} ] } ] ,'a':1}", "{'a':1}"},
        {"{'a':1,'z':0 'a':2}", "invalid_syntax at 13"},
        {"{'z':[1},'a':1}", "invalid_syntax at 7"},
        {"{'z':[1,],'a':1}", "invalid_syntax at 8"},
        {"{'z':{1:2},'a':1}", "invalid_syntax at 6"},
        {"{'z':{'q' 2},'a':1}", "invalid_syntax at 10"},
        {"{'z':0,}", "invalid_syntax at 6"},
        {"{'z':,'a':1}", "invalid_syntax at 5"},
        {"{'z':0,'a':1,'y':[", "invalid_syntax at 18"},
        {"{'z':'\\", "invalid_syntax at 6"},
        {"{'z':0}{", "trailing_bytes at 7"},
    };
    test_rows(skimmed, rows, ABP_COUNT(rows));
}
