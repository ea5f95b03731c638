/*
 * Runs files of the JSON Schema Test Suite, and prints one line for each test:
 *
 *     pass|FAIL <tab> file's name: group's description: test's description
 */
#include "base/buffer.h"
#include "files/read.h"
#include "formats/jsonschema/jsonschema.h"
#include "json/parse.h"

#include <stdio.h>

static void run_group(abp_arena *arena, const char *name, const abp_json *group)
{
    jsonschema_error error;
    jsonschema *schema = jsonschema_compile(arena, abp_json_get(group, "schema"), &error);
    abp_span about = abp_json_text(abp_json_get(group, "description"));
    ABP_JSON_EACH (test, abp_json_get(group, "tests")) {
        jsonschema_report report;
        jsonschema_verdict wanted =
            abp_json_is_true(abp_json_get(test, "valid")) ? JSONSCHEMA_VALID : JSONSCHEMA_INVALID;
        bool passed =
            schema && jsonschema_check(schema, abp_json_get(test, "data"), &report) == wanted;
        abp_span detail = abp_json_text(abp_json_get(test, "description"));
        printf("%s\t%s: %.*s: %.*s\n", passed ? "pass" : "FAIL", name, (int)about.size, about.data,
               (int)detail.size, detail.data);
    }
}

static bool run_file(abp_arena *arena, const char *path)
{
    abp_span bytes;
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, arena);
    if (file_read(arena, path, INT32_MAX, &bytes) != 0 ||
        !abp_json_parse(&pass, bytes, &abp_open_limits, &document)) {
        fprintf(stderr, "%s: cannot be read as JSON\n", path);
        return false;
    }
    const char *slash = strrchr(path, '/');
    ABP_JSON_EACH (group, document.root)
        run_group(arena, slash ? slash + 1 : path, group);
    return true;
}

int main(int count, char **arguments)
{
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    bool read = true;
    for (int i = 1; i < count; i++)
        read &= run_file(&arena, arguments[i]);
    abp_arena_free(&arena);
    return read ? 0 : 2;
}
