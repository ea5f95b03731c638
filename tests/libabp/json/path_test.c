#include "support/table.h"
#include "json/path.h"

static const char *path_of(const char *pointer)
{
    const abp_json *root = test_json("{'a':[0,{'b':'\\n'}],'':{'':1},'c/d':2,'~':3}");
    const abp_json *value = abp_json_at_pointer(root, abp_span_of(pointer));
    if (!value)
        return "none";
    cr_expect_eq(abp_json_at_offset(root, value->offset + value->length - 1), value);
    abp_buffer out = {.arena = test_arena()};
    abp_json_path(&out, root, value);
    return abp_buffer_text(&out);
}

Test(path, names_one_value_by_pointer_by_offset_and_for_people)
{
    const test_row rows[] = {
        {"", ""},         {"/a/1/b", "a[1].b"}, {"//", "."},        {"/c~1d", "c/d"},
        {"/~0", "~"},     {"a", "none"},        {"/~", "none"},     {"/~1", "none"},
        {"/c/d", "none"}, {"/a/-", "none"},     {"/a/0/0", "none"}, {"/a/~0", "none"},
    };
    test_rows(path_of, rows, ABP_COUNT(rows));
}
