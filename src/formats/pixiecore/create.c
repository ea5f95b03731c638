/* A new unit, to be edited. */
#include "files/path.h"
#include "files/write.h"
#include "formats/pixiecore/text.h"
#include "formats/pixiecore/unit.h"
#include "json/write.h"

#include <errno.h>
#include <sys/stat.h>

/* In these, \1 is the unit's name, \2 the operation, \3 the title and \4 the title in quotes. */
enum { UNIT = 1, OPERATION, TITLE, QUOTED_TITLE };

static const char blueprint_text[] = "name: \4\n"
                                     "version: 0.1.0\n"
                                     "role: assistant\n"
                                     "input_placeholders:\n"
                                     "  - { name: input, type: string, required: true }\n"
                                     "prompt: |\n"
                                     "  Feature: \1\n"
                                     "    Scenario: Act as the \2 of one text\n"
                                     "      Given the text {{ input }}\n"
                                     "      When you have read it as its \2\n"
                                     "      Then put your answer in result, and add nothing else\n"
                                     "output_schema:\n"
                                     "  type: object\n"
                                     "  properties:\n"
                                     "    result: { type: string, minLength: 1 }\n"
                                     "  required: [result]\n"
                                     "  additionalProperties: false\n";

static const char dataset_text[] = "schema: " PIXIECORE_DATASET_SCHEMA "\n"
                                   "name: \4\n"
                                   "version: 0.1.0\n"
                                   "blueprint:\n"
                                   "  path: ../\1.yaml\n"
                                   "  version: 0.1.0\n"
                                   "tags: [\2]\n"
                                   "cases:\n"
                                   "  - id: first\n"
                                   "    tags: [example]\n"
                                   "    inputs: { input: A text to work on }\n"
                                   "    expected_output: { result: The answer for it }\n"
                                   "    comparison: { mode: exact }\n";

static const char test_text[] =
    "import { deepEqual } from 'node:assert/strict';\n"
    "import { test } from 'node:test';\n"
    "import { fileURLToPath } from 'node:url';\n"
    "import { PromptRuntime } from '" PIXIECORE_PACKAGE "';\n"
    "\n"
    "const answer = { result: 'The answer for it' };\n"
    "\n"
    "// Stands in for a model, so that the test needs no network.\n"
    "const provider = {\n"
    "  name: 'canned',\n"
    "  model: 'canned',\n"
    "  supportsTools: false,\n"
    "  supportsMultimodal: false,\n"
    "  supportsVision: () => false,\n"
    "  supportsFileInput: () => false,\n"
    "  getModelList: async () => ['canned'],\n"
    "  generate: async () => ({ content: JSON.stringify(answer) }),\n"
    "};\n"
    "\n"
    "test('\1 takes its input and accepts a good answer', async () => {\n"
    "  const file = fileURLToPath(new URL('../\1.yaml', import.meta.url));\n"
    "  const offline = { mcpConfigPath: 'disabled', pluginConfigPath: 'disabled' } as const;\n"
    "  await using runtime = new PromptRuntime({ provider, ...offline });\n"
    "  deepEqual(await runtime.execute(file, { input: 'A text to work on' }), answer);\n"
    "});\n";

static const char readme_text[] =
    "# \3\n"
    "\n"
    "Say here what this \2 takes, what it returns, and what it does when in doubt.\n"
    "\n"
    "```sh\n"
    "abp pixiecore validate \1.yaml\n"
    "abp pixiecore render \1.yaml --input input='A text to work on'\n"
    "```\n";

/* In the order of making; one with no text is a directory. */
static const struct {
    const char *path;
    const char *text;
} entries[] = {
    {"", NULL},
    {"\1.yaml", blueprint_text},
    {"README.md", readme_text},
    {"evaluations", NULL},
    {"evaluations/\1.yaml", dataset_text},
    {"tests", NULL},
    {"tests/\1.contract.test.ts", test_text},
};

static const char *fill(abp_arena *arena, const char *text, const char *const *values)
{
    abp_buffer out = {.arena = arena};
    for (; *text; text++)
        abp_buffer_add_span(&out, *text <= QUOTED_TITLE ? abp_span_of(values[(size_t)*text])
                                                        : (abp_span){text, 1});
    return abp_buffer_text(&out);
}

static const char *title_of(abp_arena *arena, const char *unit)
{
    abp_buffer title = {.arena = arena};
    for (size_t i = 0; unit[i]; i++) {
        bool capital = i == 0 || unit[i - 1] == '-';
        abp_buffer_add_char(&title, (char)(unit[i] == '-' ? ' '
                                           : capital      ? abp_to_upper(unit[i])
                                                          : unit[i]));
    }
    return abp_buffer_text(&title);
}

/* A failure here shows when the unit's own directory is made. */
static void make_parents(abp_arena *arena, const char *directory)
{
    for (const char *slash = strchr(directory, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(abp_format(arena, "%.*s", (int)(slash - directory), directory), 0777);
}

static bool make_entries(pixiecore_job *job, const char *directory, const char *const *values)
{
    file_plan filled[ABP_COUNT(entries)];
    for (size_t i = 0; i < ABP_COUNT(entries); i++)
        filled[i] =
            (file_plan){.path = abp_format(job->arena, "%s/%s", directory,
                                           fill(job->arena, entries[i].path, values)),
                        .text = entries[i].text ? fill(job->arena, entries[i].text, values) : NULL};
    const char *failed = directory;
    int error = job->arena->exhausted
                    ? ENOMEM
                    : file_create_all(job->arena, filled, ABP_COUNT(filled), &failed);
    if (error)
        pixiecore_give_up(job, failed,
                          error == EEXIST ? "this exists already, and was left as it is"
                                          : strerror(error));
    return !error;
}

bool pixiecore_create_unit(pixiecore_job *job, const char *directory, const char *operation,
                           const char *title)
{
    directory = file_bare_path(job->arena, directory);
    const char *unit = pixiecore_unit_name(job, directory);
    if (!unit)
        return false;
    title = title ? title : title_of(job->arena, unit);
    abp_span text = abp_span_of(title);
    if (!pixiecore_trim(text).size || strpbrk(title, "\r\n") ||
        abp_utf8_valid_size(text) < text.size)
        return pixiecore_refuse_file(job, directory,
                                     "the name must be one line of UTF-8, not blank");
    abp_buffer quoted = {.arena = job->arena};
    abp_put_string(&quoted, text);
    const char *values[] = {[UNIT] = unit,
                            [OPERATION] = operation,
                            [TITLE] = title,
                            [QUOTED_TITLE] = abp_buffer_text(&quoted)};
    make_parents(job->arena, directory);
    return make_entries(job, directory, values);
}
