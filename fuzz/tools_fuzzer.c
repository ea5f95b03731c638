/*
 * A tool list is refused with a reason, or gives a blueprint, a deployment and a host file that
 * reconcile with it. A fitted schema accepts each value in its descriptor that the original does,
 * and no other unless a loss is told.
 */
#include "abp/author.h"
#include "fit/fit.h"
#include "formats/source/widen.h"
#include "rules/instance.h"
#include "support/publish.h"
#include "tools/tools.h"

enum { MOST_VALUES = 200 };

FUZZ_MUTATOR(.rule = ABP_RULE_TOOL_LIST)

/* The judge has only draft-07's keywords, applies those beside a $ref, and reads names as Ajv does.
 */
static bool is_judged_alike(const abp_json *schema)
{
    bool names_draft = false;
    bool refers = false;
    for (const abp_json *node = schema; node != abp_json_next(schema); node++) {
        abp_word word = abp_word_of(abp_json_name(node));
        if ((word >= (abp_word)ABP_DRAFT_07_RULES && word < (abp_word)ABP_ALL_RULES) ||
            source_is_inherited(abp_json_name(node)) || source_is_inherited(abp_json_text(node)))
            return false;
        names_draft |= abp_span_is(abp_json_name(node), "$schema");
        refers |= word == ABP_WORD_REF;
    }
    return !names_draft || !refers;
}

static void require_no_narrowing(abp_pass *pass, const abp_tool *tool)
{
    jsonschema_error error;
    jsonschema *own = tool->input && is_judged_alike(tool->input)
                          ? jsonschema_compile(pass->arena, tool->input, &error)
                          : NULL;
    if (!own)
        return;
    abp_fitter fitter;
    abp_fitter_init(&fitter, pass->arena);
    abp_fitted fitted = abp_fit(&fitter, tool->input);
    abp_fitter_free(&fitter);
    abp_schema bounded;
    const abp_json *root = fuzz_parse(pass, fitted.json);
    REQUIRE(root && abp_schema_parse(pass, root, &bounded));
    for (size_t i = 0; i < tool->descriptor->extent && i < MOST_VALUES; i++) {
        jsonschema_report report;
        const abp_json *value =
            fuzz_parse(pass, abp_json_source(tool->descriptor, tool->descriptor + i));
        jsonschema_verdict verdict =
            value ? jsonschema_check(own, value, &report) : JSONSCHEMA_UNDECIDED;
        if (verdict == JSONSCHEMA_UNDECIDED)
            continue;
        bool is_accepted = abp_instance_check(pass, &bounded, value);
        REQUIRE(verdict == JSONSCHEMA_VALID ? is_accepted : !is_accepted || fitted.loss_count);
    }
}

static abp_artifact *seal_output(abp_pass *pass, abp_kind kind, const abp_result *made)
{
    abp_span draft;
    abp_artifact *sealed;
    draft.data = abp_result_output(made, &draft.size);
    REQUIRE(abp_seal(fuzz_verifier(pass), kind, draft.data, draft.size, fuzz_result(pass),
                     &sealed) == ABP_OK);
    return sealed;
}

static void require_deployable(abp_pass *pass, const abp_tools *tools, abp_result *result)
{
    abp_artifact *blueprint = seal_output(pass, ABP_BLUEPRINT, result);
    abp_status status = abp_starter_deployment(blueprint, tools, FUZZ_NOW, result);
    fuzz_require_findings(result);
    if (status != ABP_OK)
        return;
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_span texts[3];
    texts[0].data = abp_artifact_get(blueprint, "", &texts[0].size);
    texts[1].data = abp_artifact_get(seal_output(pass, ABP_DEPLOYMENT, result), "", &texts[1].size);
    REQUIRE(abp_starter_host(verifier, blueprint, result) == ABP_OK);
    texts[2].data = abp_result_output(result, &texts[2].size);
    REQUIRE(abp_reconcile_tools(verifier, tools, texts[0].data, texts[0].size, texts[1].data,
                                texts[1].size, texts[2].data, texts[2].size,
                                fuzz_result(pass)) == ABP_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_result *result = fuzz_result(pass);
    abp_allocator in_arena = abp_arena_allocator(pass->arena);
    abp_tools *tools = abp_tools_new(&in_arena);
    abp_status status = abp_tools_add(tools, size % 2 ? "a" : NULL, data, size, result);
    fuzz_require_findings(result);
    REQUIRE(status == ABP_OK || (status == ABP_BAD_ARGUMENT && !abp_tools_name(tools, 0)));
    ABP_EACH (abp_tool, tool, &tools->all)
        require_no_narrowing(pass, tool);
    const char *first = abp_tools_name(tools, 0);
    if (first && size % 3 == 0) {
        abp_tools_select(tools, abp_format(pass->arena, "%.3s*", first + (size % 4 == 0)), result);
        fuzz_require_findings(result);
    }
    status = abp_starter_from_tools(tools, true, FUZZ_NOW, result);
    fuzz_require_findings(result);
    if (status == ABP_OK)
        require_deployable(pass, tools, result);
    return 0;
}
