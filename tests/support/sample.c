#include "support/sample.h"

#include "author/seal.h"
#include "json/canonical.h"
#include "json/edit.h"

const abp_json *test_draft(void)
{
    static abp_document base;
    if (!base.root)
        cr_assert(abp_json_parse(test_pass(), test_file("examples/blueprint.draft.json"),
                                 &abp_protocol_limits, &base));
    return base.root;
}

const abp_json *test_edit(const abp_json *root, const char *pointer, const char *json)
{
    const abp_json *edited = abp_json_set_at(test_arena(), root, abp_span_of(pointer),
                                             json ? test_quoted(json) : ABP_NO_SPAN);
    cr_assert_not_null(edited, "cannot put %s at %s", json ? json : "nothing", pointer);
    return edited;
}

abp_span test_bytes(const abp_json *root)
{
    return abp_json_canonical(test_arena(), root);
}

abp_span test_sealed(const abp_sealed_kind *kind, const abp_json *root)
{
    return test_bytes(abp_with_digest(test_arena(), kind, root));
}

abp_span test_blueprint(const char *pointer, const char *json)
{
    return test_sealed(&abp_blueprint, test_edit(test_draft(), pointer, json));
}
