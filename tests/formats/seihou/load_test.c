#include "formats/seihou/seihou.h"
#include "support/fixture.h"

#define EXAMPLES ABP_SOURCE_DIR "/examples/seihou"

Test(seihou_load, gives_what_an_agent_could_be_asked_and_allowed)
{
    seihou_report report = {.arena = test_arena()};
    seihou_options options = {
        .modules = EXAMPLES "/modules", .modules_only = true, .follow_dependencies = true};
    seihou_blueprint blueprint;
    cr_assert(seihou_load(&report, EXAMPLES "/web-service", &options, &blueprint));
    cr_assert(seihou_validate(&report, &blueprint));
    cr_expect_eq(report.findings.size, 0);

    cr_assert_eq(blueprint.variable_count, 3);
    cr_expect(blueprint.variables[0].required && !blueprint.variables[0].fallback.data);
    cr_expect_eq(blueprint.variables[1].type, SEIHOU_INT);
    cr_expect_str_eq(test_text(blueprint.variables[2].fallback), "/health,/version");
    cr_assert_eq(blueprint.tools.count, 14);
    cr_expect_str_eq(test_text(blueprint.tools.items[13]), "Bash(make *)");
    cr_expect_str_eq(test_text(blueprint.version_probe), "cat VERSION");

    cr_assert_eq(blueprint.module_count, 2);
    cr_expect(blueprint.modules[0].is_recipe);
    cr_expect_str_eq(blueprint.modules[1].directory, EXAMPLES "/modules/git-repository");
    cr_expect_eq(abp_json_count(abp_json_get(blueprint.modules[1].record, "commands")), 1);
}
