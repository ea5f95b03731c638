#include "report/summary/arguments.h"
#include "support/schemas.h"
#include "support/table.h"

static const char *lines_of(const abp_json *schema)
{
    abp_buffer arguments = abp_arguments_of(test_arena(), test_schema(schema).root);
    abp_buffer out = {.arena = test_arena()};
    ABP_EACH (abp_argument, argument, &arguments) {
        abp_buffer_add_text(&out, out.size ? "; " : "");
        for (const abp_cell *piece = &argument->line; piece; piece = piece->next)
            abp_buffer_add_text(&out, piece->text);
    }
    return abp_buffer_text(&out);
}

static const char *listed(const char *schema)
{
    return lines_of(test_json(schema));
}

static const char *as_member(const char *schema)
{
    const char *text = listed(test_format(
        "{'type':'object','additionalProperties':false,'properties':{'a':%s}}", schema));
    return test_format("%.*s", (int)(strlen(text) - strlen("; and no other argument")), text);
}

Test(arguments, say_what_else_a_call_may_hold)
{
    const test_row rows[] = {
        {"true", "any type"},
        {"false", "nothing is allowed"},
        {"{'type':'object'}", "any arguments"},
        {"{'type':'object','additionalProperties':false}", "no arguments"},
        {"{'type':'object','required':['a']}", "a: any type, required; and any other argument"},
        {"{'required':['a.b']}", "any type; 'a.b': any type, required"},
        {"{'type':'object','required':['a'],'additionalProperties':{'type':'string'}}",
         "a: string, required; (any other): string"},
        {"{'type':'object','oneOf':[{'required':['a']},true]}",
         "object, exactly one of 2 forms; (form 1).a: required; (form 2): any type"},
    };
    test_rows(listed, rows, ABP_COUNT(rows));
}

Test(arguments, give_each_limit_and_the_types_that_it_holds_for)
{
    const test_row rows[] = {
        {"{'type':'integer','maximum':50000}", "a: integer, at most 50,000"},
        {"{'type':['number','null'],'minimum':-1000,'maximum':0.5}",
         "a: number or null, at most 0.5, at least -1,000"},
        {"{'maximum':9}", "a: any type, at most 9 if a number"},
        {"{'type':['integer','string'],'maximum':9}",
         "a: integer or string, at most 9 if a number"},
        {"{'type':'string','maximum':9,'minLength':1,'maxLength':2000}",
         "a: string, at most 2,000 characters, at least 1 character"},
        {"{'type':'array','maxItems':3,'items':{'enum':['x',1]}}",
         "a: array, at most 3 items; a[]: one of ['x',1]"},
        {"{'const':true}", "a: only true"},
        {"{'type':'object','additionalProperties':false,'properties':{'b':false}}",
         "a: object, no unlisted members; a.b: nothing is allowed"},
    };
    test_rows(as_member, rows, ABP_COUNT(rows));
}

Test(arguments, follow_references_and_lend_a_shared_part_no_limit_of_its_first_user)
{
    const test_row rows[] = {
        {"{'$ref':'#/$defs/n','maximum':9,'minimum':1,"
         "'$defs':{'n':{'type':'number','maximum':5,'minimum':0}}}",
         "number, at most 5, at least 1"},
        {"{'type':'object','properties':{'a':{'$ref':'#/$defs/d','required':['x']},"
         "'b':{'$ref':'#/$defs/"
         "d'}},'$defs':{'d':{'type':'object','properties':{'x':{'const':1}}}}}",
         "a: object; a.x: required; a (also): object; a (also).x: only 1; "
         "b: object, with the parts of a (also); and any other argument"},
    };
    test_rows(listed, rows, ABP_COUNT(rows));
}

Test(arguments, are_never_none_and_grow_only_with_the_schema)
{
    abp_buffer doubling = {.arena = test_arena()};
    for (int i = 0; i < 40; i++)
        abp_buffer_printf(&doubling,
                          "'%d':{'items':{'$ref':'#/$defs/%d'},"
                          "'additionalProperties':{'$ref':'#/$defs/%d'}},",
                          i, i + 1, i + 1);
    const abp_json *schema = test_json(
        test_format("{'$ref':'#/$defs/0','$defs':{%s'40':true}}", abp_buffer_text(&doubling)));
    for (int i = 0; i < 2000; i++, schema = test_random_schema()) {
        size_t count =
            abp_arguments_of(test_arena(), test_schema(schema).root).size / sizeof(abp_argument);
        cr_assert(count && count <= schema->extent + 1, "%s", lines_of(schema));
    }
}
