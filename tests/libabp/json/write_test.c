#include "support/table.h"
#include "json/write.h"

Test(write, puts_commas_where_they_belong)
{
    abp_buffer out = {.arena = test_arena()};
    abp_put_open(&out, '{');
    abp_put_open(abp_put_name(&out, "z:"), '[');
    abp_put_text(&out, "\"[\x01\xC3\xA9 ");
    abp_put_text(&out, NULL);
    abp_put_value(&out, NULL);
    abp_put_bool(&out, true);
    abp_put_integer(&out, -ABP_MAX_INTEGER);
    abp_put_close(&out, ']');
    abp_put_number(abp_put_name(&out, "a"), 1e21);
    cr_expect_null(abp_put_finish(&out));
    abp_put_close(&out, '}');
    test_same(abp_buffer_text(&out),
              "{'z:':['\\'[\\u0001\xC3\xA9 ',null,null,true,-9007199254740991],'a':1e+21}", "text");
    cr_expect_eq(abp_json_integer(abp_json_item(abp_json_get(abp_put_finish(&out), "z:"), 4)),
                 -ABP_MAX_INTEGER);
}

Test(write, lays_a_value_out_as_json_stringify_does)
{
    abp_buffer out = {.arena = test_arena()};
    abp_put_pretty(&out, test_json("{'b':[1.0,{ }],'a':[]}"));
    test_same(abp_buffer_text(&out), "{\n  'b': [\n    1,\n    {}\n  ],\n  'a': []\n}\n", "pretty");
}
