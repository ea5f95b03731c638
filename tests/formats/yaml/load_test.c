/* Expected values are those of YAML 1.2, and of npm's yaml 2.9 where that leaves a choice. */
#include "base/utf8.h"
#include "formats/yaml/yaml.h"
#include "support/table.h"

/* The JSON, or else the kind and place of the fault. */
static const char *load_bytes(abp_span text)
{
    yaml_document document;
    yaml_fault fault;
    if (yaml_load(test_arena(), text, &document, &fault)) {
        const abp_json *root = document.root;
        abp_span date = yaml_timestamp(root);
        if (root->type == ABP_JSON_NUMBER && !yaml_is_finite_number(root))
            return "not finite";
        if (root->type == ABP_JSON_STRING)
            return test_format("<%s>", test_text(abp_json_text(root)));
        return test_text(date.data ? date : (abp_span){root->data, root->length});
    }
    abp_place place = abp_place_of(document.text, fault.offset);
    return test_format("%s %zu:%zu", fault.undecided ? "undecided" : "refused", place.line,
                       place.column);
}

static const char *load(const char *text)
{
    return load_bytes(abp_span_of(text));
}

static const char *load_1_1(const char *text)
{
    return load(test_format("%%YAML 1.1\n---\n%s", text));
}

Test(yaml, types_plain_scalars_by_the_core_schema)
{
    static const test_row rows[] = {
        {"", "null"},
        {"[~, Null, TRUE, False, nULL]", "[null,null,true,false,'nULL']"},
        {"[no, on, 1_000, 2026-02-04, 1.0.0, <<]", "['no','on','1_000','2026-02-04','1.0.0','<<']"},
        {"[1.10, 0x1F, 0o17, 017, +1, .5, 5., 1e3, -0]", "[1.1,31,15,17,1,0.5,5,1000,0]"},
        {"[-0x1F, 0b1, 0o8, 1e, ., 1:30]", "['-0x1F','0b1','0o8','1e','.','1:30']"},
        {"9007199254740993", "9007199254740992"},
        {"-.inf", "not finite"},
        {".NaN", "not finite"},
        {"1e999", "not finite"},
        {"1.7976931348623157e308", "1.7976931348623157e+308"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, applies_a_tag_only_where_the_text_fits_it)
{
    static const test_row rows[] = {
        {"[!!str 1.10, ! 1, !own 1, !!int x, !!int '7', '7']", "['1.10','1','1','x',7,'7']"},
        {"!!timestamp 2024-02-29", "2024-02-29T00:00:00.000Z"},
        {"a: !!binary aGk=", "undecided 1:13"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, switches_types_and_merging_on_a_1_1_directive)
{
    static const test_row rows[] = {
        {"[no, On, 017, 0b11, -0x_F, 1_000, 1:30, 1:30.5, 1:60]",
         "[false,true,15,3,-15,1000,90,90.5,'1:60']"},
        {"2001-12-14 21:59:43.10 -5", "2001-12-15T02:59:43.100Z"},
        {"2038-01-19 03:14:08", "2038-01-19T03:14:08.000Z"},
        {"1901-12-13 20:45:51", "1901-12-13T20:45:51.000Z"},
        {"2001-12-14 soon", "<2001-12-14 soon>"},
        {"{a: 0, <<: [{a: 1, b: 1, c: 1}, {b: 2}], c: 3}", "{'a':0,'b':1,'c':3}"},
        {"<<: 1", "refused 3:5"},
    };
    test_rows(load_1_1, rows, ABP_COUNT(rows));
}

Test(yaml, names_members_as_javascript_does_and_refuses_repeats)
{
    static const test_row rows[] = {
        {"{1: a, z: 0, '1': b}", "{'1':'b','z':0}"},
        {"{~: a, True: b, 0x10: c}", "{'':'a','true':'b','16':'c'}"},
        {"a: 1\nb: 2\n'a': 3", "refused 3:1"},
        {"1: a\n1.0: b", "refused 2:1"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, binds_an_alias_to_the_latest_anchor)
{
    static const test_row rows[] = {
        {"[&a 1, *a, &a [2], *a]", "[1,1,[2],[2]]"},
        {"[*a, &a 1]", "refused 1:2"},
        {"&a [*a]", "undecided 1:5"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, limits_an_anchor_to_a_weight_of_100)
{
    cr_expect_eq(load(test_format("- &a x\n%s", test_repeat("- *a\n", 99)))[0], '[');
    cr_expect_str_eq(load(test_format("- &a x\n%s", test_repeat("- *a\n", 100))), "refused 101:3");
    const char *nested = test_format("- &a x\n- &b %s\n", test_list("[]", "*a", 9));
    cr_expect_eq(load(test_format("%s%s", nested, test_repeat("- *b\n", 9)))[0], '[');
    cr_expect_str_eq(load(test_format("%s%s", nested, test_repeat("- *b\n", 10))), "refused 12:3");
}

Test(yaml, gives_up_past_its_limits)
{
    cr_expect_eq(load(test_format("%s%s", test_repeat("[", 128), test_repeat("]", 128)))[0], '[');
    cr_expect_str_eq(load(test_format("%s%s", test_repeat("[", 129), test_repeat("]", 129))),
                     "undecided 1:129");
    cr_expect_str_eq(load(test_repeat(" ", YAML_MAX_BYTES + 1)), "undecided 1:1");
    cr_expect_str_eq(load(test_repeat("%TAG !a! b\n", 17)), "undecided 1:1");
    /* Empty collections weigh nothing, so only the limit on expansion stops these. */
    const char *bomb = test_format("- &a %s\n- &b %s\n- %s", test_list("[]", "[]", 100),
                                   test_list("[]", "*a", 100), test_list("[]", "*b", 100));
    cr_expect(strstr(load(bomb), "undecided"));
}

/* libfyaml would hold a token for every byte of these before its first event. */
Test(yaml, gives_up_on_what_could_be_one_endless_key)
{
    static const char *const rows[][3] = {
        {"", "[", "undecided 1:129"},      {"", "{", "undecided 1:129"},
        {"", "[\n", "undecided 129:1"},    {"", "- ", "undecided 1:257"},
        {"", "? ", "undecided 1:257"},     {"a: |\n  \"\nb: ", "[", "undecided 3:132"},
        {"a: 1\n", "[]", "undecided 1:4"}, {"", "%YAML 1.2\n", "undecided 1:1"},
        {"- &a [", "b,", "undecided 1:3"}, {"[", ",", "undecided 1:1"},
    };
    for (size_t i = 0; i < ABP_COUNT(rows); i++)
        cr_expect_str_eq(load(test_format("%s%s", rows[i][0], test_repeat(rows[i][1], 60000))),
                         rows[i][2], "row %zu", i);
}

Test(yaml, counts_no_bracket_in_text_or_a_comment)
{
    static const char *const forms[] = {"a: '%s'",    "a: \"\\\"%s\"",   "a: b%s",
                                        "a: b\n  %s", "a: |\n  b\n  %s", "a: 1 # %s",
                                        "{a: '%s'}"};
    for (size_t i = 0; i < ABP_COUNT(forms); i++) {
        abp_span rest = abp_span_of(forms[i]);
        const char *before = test_text(abp_span_split(&rest, '%'));
        const char *text = test_format("%s%s%s", before, test_repeat("[,", 60000), rest.data + 1);
        cr_expect_eq(load(text)[0], '{', "%s", forms[i]);
    }
}

Test(yaml, keeps_values_and_places_on_a_long_line_in_brackets)
{
    const char *list = test_list("[]", "{\"a\":\"b, c\"}", 30000);
    cr_expect_eq(strlen(load(list)), strlen(list));
    cr_expect_str_eq(load(test_format("[%s,*a]", list)),
                     test_format("refused 1:%zu", strlen(list) + 3));
}

Test(yaml, agrees_with_npm_where_libfyaml_alone_would_not)
{
    static const test_row rows[] = {
        {"a:\n-\n- # none\nb: 1", "{'a':[null,null],'b':1}"},
        {"a:\n- \t|\n  b", "{'a':['b\\n']}"},
        {"? a:\t|\n    b", "{'{\\'a\\':\\'b\\\\n\\'}':null}"},
        {"a:\n\t\n  b: 1", "{'a':{'b':1}}"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, reads_block_scalars_that_libfyaml_damages)
{
    static const test_row rows[] = {
        {"- >\n  a\n  b\n\n   c\n  d\n\n  e\n- 1", "['a b\\n\\n c\\nd\\ne\\n',1]"},
        {"- >-\r\n  a\r\n\r\n   c\r\n", "['a\\n\\n c']"},
        {"a: |\n", "{'a':''}"},
        {"a: >\n", "{'a':''}"},
        {"a: |\n  b", "{'a':'b\\n'}"},
        {">\n a\n\n  b\n c\n\n  d\n", "<a\n\n b\nc\n\n d\n>"},
        {"|\n \n \t\n", "<\n\t\n>"},
        {"- a: |+2 # note\n     b\n\n  c: 1", "[{'a':' b\\n\\n','c':1}]"},
        {"- a: >\n  b: 1", "[{'a':'','b':1}]"},
        {"- - |+\n\n  - b", "[['\\n','b']]"},
        {"- |\n  a: >\n  b: 1", "['a: >\\nb: 1\\n']"},
        {"- a: >\n  b\n", "refused 2:3"},
        {"a: |\n  b\n\t\n  c\n", "refused 3:1"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

/* YAML 1.2 §5.7 and §7.3. */
Test(yaml, reads_quoted_and_plain_scalars_that_libfyaml_damages)
{
    static const test_row rows[] = {
        {"\"a\r\n \"", "<a >"},
        {"\"a\\ \n \"", "<a  >"},
        {"\"a\\\n  b \n\n c\\x41\\U000000e9\\e\"", "<ab\ncA\xc3\xa9\x1b>"},
        {"a  b \n c\n\n\n d", "<a  b c\n\nd>"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
    cr_expect_str_eq(load("'a''''\xe3\x80\x80'"), "<a''\xe3\x80\x80>");
}

Test(yaml, holds_values_to_their_indentation)
{
    static const test_row rows[] = {
        {"a: {\n  b: 1\n# note\n}", "{'a':{'b':1}}"},
        {"{\n\t\"a\": [\n\t\t1\n\t]\n}", "{'a':[1]}"},
        {"a:\n  b: c\n\t\n  d: e\n  \t", "{'a':{'b':'c','d':'e'}}"},
        {"a: [\n1]", "refused 2:1"},
        {"- a: 'b\n  c'", "refused 2:3"},
        {"a:\nb\n", "refused 2:1"},
        {"a: b\n\tc", "refused 2:1"},
        {"-\ta: b", "refused 1:2"},
        {"a: : b", "refused 1:4"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

/* YAML 1.2 §8.1.1.1: a block's indentation counts from its parent, wherever its header stands. */
Test(yaml, reads_a_block_whose_header_is_below_its_key)
{
    static const test_row rows[] = {
        {"name:\n  >-\n  Ticket triage", "{'name':'Ticket triage'}"},
        {"a:\n    |\n  b: c\n  - d\ne: 1", "{'a':'b: c\\n- d\\n','e':1}"},
        {"-\n  &x !!str |1\n  b\n- *x", "[' b\\n',' b\\n']"},
        {"a:\n  |\n  # b", "{'a':'# b\\n'}"},
        {"a:\n    |\n  # b\n  c", "{'a':'# b\\nc\\n'}"},
        {"- a: &x >\n  b: 1", "[{'a':'','b':1}]"},
        {"a: |+\n   \nb: 1", "{'a':'\\n','b':1}"},
        {"--- |\n%a\n# b\n...", "<%a\n# b\n>"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, refuses_a_malformed_block)
{
    static const test_row rows[] = {
        {"a: | b", "refused 1:6"},
        {"a: |#b", "refused 1:5"},
        {"a: |0\n  b", "refused 1:5"},
        {"a: |12\n  b", "refused 1:4"},
        {"a: |\n    \n  b", "refused 2:1"},
        {"a: |\n    b\n  c", "refused 3:3"},
        {"a: |\n    b\n  c: d", "refused 3:3"},
        {"a: |\n\tb: c", "refused 2:1"},
        {"a:\n|\n b", "refused 2:1"},
        {"a: |3\n  b", "refused 2:3"},
        {"a: [|\n  b]", "refused 1:5"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

/* YAML 1.2 §6.1 and §6.2. */
Test(yaml, lets_a_tab_separate_but_not_indent)
{
    static const test_row rows[] = {
        {"a:\t1\t# b\nc:\n \t'd\te'", "{'a':1,'c':'d\\te'}"},
        {"a:\n \t|\n  \tb", "{'a':'\\tb\\n'}"},
        {"- k: a\n\t j: b", "refused 2:1"},
        {"- k: a\n \tj: b", "refused 2:2"},
        {"a:\n  - b\n\t - c", "refused 3:1"},
        {"a:\n  b: 1\n \t? c", "refused 3:2"},
        {"a:\n  b: 1\n \t[c]: 2", "refused 3:2"},
        {"a:\n  - b: c\n   \t d: e", "refused 3:4"},
        {"a: @\nb: 1\n\tc: 2", "refused 1:4"},
        {"?\t- a", "refused 1:2"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

/* YAML 1.2 §7.4.2. */
Test(yaml, lets_a_key_in_brackets_span_lines_only_in_braces_or_after_a_question_mark)
{
    static const test_row rows[] = {
        {"{a\n b:}", "{'a b':null}"},           {"[? a\n b:]", "[{'a b':null}]"},
        {"[a,\n b:]", "['a',{'b':null}]"},      {"[a\n b:]", "refused 1:2"},
        {"[{a: 1}, b\n c: 1]", "refused 1:10"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, ends_a_document_at_each_line_of_three_dots)
{
    static const test_row rows[] = {
        {"...\n# a", "null"},
        {"...a: 1\nb: |\n  ...\n... # c", "{'...a':1,'b':'...\\n'}"},
        {"...\na: 1", "refused 2:1"},
        {"# a\n... # b\n---\nc: 1", "refused 3:1"},
        {"a: 1\n...\n...", "refused 3:1"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, passes_over_a_directive_that_has_no_effect)
{
    static const test_row rows[] = {
        {"%\n%OWN a\n%TAG !a  b\n---\nc: 1", "{'c':1}"},
        {"%YAML\n---\na: 1", "refused 1:1"},
        {"%TAG !a # b\n---\nc: 1", "refused 1:1"},
        {"%OWN\n...", "refused 1:1"},
        {"%OWN\n ---", "refused 1:1"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
}

Test(yaml, takes_one_document_of_utf_8)
{
    static const test_row rows[] = {
        {"\xef\xbb\xbf---\r\na: |\r\n  b\r\n...\r\n", "{'a':'b\\n'}"},
        {"\"\\ud83d\\ude00\"", "<\xf0\x9f\x98\x80>"},
        {"a: 1\n---\n", "refused 2:1"},
        {"%OWN\na: 1", "refused 1:1"},
        {"a: 1\n%b: 2\n", "refused 2:1"},
        {"a: 1\nb: caf\xe9", "refused 2:7"},
        {"\xff\xfe", "refused 1:1"},
        {"a: 1\rb: 2", "refused 1:5"},
        {"a: 1\nb: @", "refused 2:4"},
    };
    test_rows(load, rows, ABP_COUNT(rows));
    cr_expect_str_eq(load_bytes((abp_span){"a: 1\n\0b", 7}), "refused 2:1");
}

Test(yaml, places_each_value_and_its_key)
{
    yaml_document document;
    yaml_fault fault;
    cr_assert(yaml_load(test_arena(), abp_span_of("a: &x [1]\nbb: *x"), &document, &fault));
    yaml_origin first = yaml_origin_of(&document, abp_json_get(document.root, "a"));
    yaml_origin second = yaml_origin_of(&document, abp_json_get(document.root, "bb"));
    cr_expect(first.key_offset == 0 && first.offset == 6);
    cr_expect(second.key_offset == 10 && second.offset == 14 && second.node == first.node);
}
