/* A new blueprint, to be edited. */
#include "files/path.h"
#include "files/write.h"
#include "formats/seihou/schema.h"
#include "formats/seihou/text.h"

#include <errno.h>

/* The schema is that of Seihou 0.5.0.0, which earlier and later releases read too. */
#define BLUEPRINT                                                                                  \
    "let S =\n"                                                                                    \
    "      https://raw.githubusercontent.com/shinzui/seihou-schema/"                               \
    "2dffa0592be47835a60784b89a289226ba990aa8/package.dhall\n"                                     \
    "        sha256:%s\n"                                                                          \
    "\n"                                                                                           \
    "in  S.Blueprint::{\n"                                                                         \
    "    , name = \"%s\"\n"                                                                        \
    "    , version = Some \"0.1.0\"\n"                                                             \
    "    , description = Some \"Say what this blueprint builds\"\n"                                \
    "    , prompt = ./prompt.md as Text\n"                                                         \
    "    , vars =\n"                                                                               \
    "      [ S.VarDecl::{ name = \"project.name\", type = \"text\", required = True } ]\n"         \
    "    , prompts =\n"                                                                            \
    "      [ S.Prompt::{ var = \"project.name\", text = \"What is it called?\" } ]\n"              \
    "    , files = [ S.Blueprint.BlueprintFile::{ src = \"conventions.md\" } ]\n"                  \
    "    , allowedTools = Some [ \"Read\" ]\n"                                                     \
    "    }\n"

bool seihou_scaffold(seihou_report *report, const char *name)
{
    abp_arena *arena = report->arena;
    if (!seihou_is_name(abp_span_of(name), "-"))
        return seihou_note(report, ABP_ERROR, SEIHOU_NAME_HELP,
                           "the name %s must fit " SEIHOU_NAME_PATTERN,
                           seihou_quote(report, abp_span_of(name)));
    const file_plan entries[] = {
        {.path = name},
        {.path = file_join(arena, name, "files")},
        {.path = file_join(arena, name, "files/conventions.md"),
         .text = "List the conventions to follow.\n"},
        {.path = file_join(arena, name, "prompt.md"),
         .text = "Set up the project {{project.name}}, following conventions.md.\n"},
        {.path = file_join(arena, name, SEIHOU_FILE),
         .text = abp_format(arena, BLUEPRINT, seihou_schema_pins[SCHEMA_2DFFA05], name)},
    };
    if (arena->exhausted)
        return false;
    int error = file_create_all(arena, entries, ABP_COUNT(entries), &report->file);
    return !error ||
           seihou_note(report, ABP_ERROR,
                       error == EEXIST ? "it was left as it is; choose another name" : NULL,
                       "cannot create it: %s", strerror(error));
}
