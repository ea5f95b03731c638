#include "support/import.h"

#include "json/path.h"

static const abp_json *edited_example(const char *path, const char *edits)
{
    return test_edits(test_json(test_text(test_file(path))), edits);
}

const abp_json *test_deployment(const char *edits)
{
    return edited_example("examples/deployment.draft.json", edits);
}

const abp_json *test_host(const char *edits)
{
    return edited_example("examples/host.json", edits);
}

const char *test_at(const abp_json *root, const char *pointer)
{
    const abp_json *value = abp_json_at_pointer(root, abp_span_of(pointer));
    return value ? test_text(test_bytes(value)) : NULL;
}
