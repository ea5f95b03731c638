#include "formats/seihou/settings.h"

#include "base/typed.h"
#include "files/path.h"
#include "files/read.h"
#include "formats/seihou/record.h"
#include "formats/seihou/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

const char *seihou_config_directory(abp_arena *arena)
{
    const char *base = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (base && base[0] == '/')
        return file_join(arena, base, "seihou");
    return home && home[0] ? file_join(arena, home, ".config/seihou") : NULL;
}

const char *seihou_environment_suffix(abp_arena *arena, abp_span name)
{
    abp_buffer out = {.arena = arena};
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        abp_buffer_add_char(&out, (char)(c == '.' ? '_' : abp_to_upper(c)));
    }
    return abp_buffer_text(&out);
}

/* A file that is not there reads as empty. */
static bool read_text(seihou_report *report, const char *path, abp_span *text)
{
    abp_span bytes = abp_span_of("");
    int error = file_read_regular(report->arena, path, dhall_default_budget.bytes, &bytes);
    report->file = path;
    *text = abp_typed_text(bytes).text;
    return !error || error == ENOENT || error == ENOTDIR ||
           seihou_note(report, ABP_ERROR, NULL, "cannot read this file: %s", strerror(error));
}

/* Lines that end in CR alone are left for the parser to refuse, not taken for one long comment. */
static bool holds_only_comments(abp_span text)
{
    while (text.data) {
        abp_span line = seihou_trim(abp_span_split(&text, '\n'));
        if (line.size && (!abp_span_starts_with(line, "--") || memchr(line.data, '\r', line.size)))
            return false;
    }
    return true;
}

static const abp_json *first_not_flat(const dhall_result *result)
{
    if (!abp_json_is(result->shape, ABP_JSON_OBJECT))
        return result->value;
    const abp_json *value = abp_json_first(result->value);
    ABP_JSON_EACH (shape, result->shape) {
        if (abp_span_starts_with(abp_json_name(shape), "`"))
            return result->value;
        if (!abp_json_text_is(shape, "Text"))
            return value;
        value = abp_json_next(value);
    }
    return NULL;
}

static bool read_layer(seihou_report *report, seihou_blueprint *blueprint, seihou_layer *layer)
{
    abp_span text;
    char real[PATH_MAX];
    if (!read_text(report, layer->file, &text))
        return false;
    if (holds_only_comments(text))
        return true;
    /* Settings are often links into a dotfiles repository, so imports start where they lead. */
    if (!realpath(layer->file, real))
        return seihou_note(report, ABP_ERROR, NULL, "cannot read this file: %s", strerror(errno));
    char *slash = strrchr(real, '/');
    *slash = '\0';
    const dhall_result *result =
        seihou_evaluate(report, blueprint, slash == real ? "/" : real, slash + 1);
    if (!result)
        return false;
    const abp_json *odd = first_not_flat(result);
    if (odd)
        return seihou_note(seihou_at(report, odd), ABP_DENIAL,
                           "put each value in quotes, and a name with dots in backticks: { "
                           "`project.name` = \"shop\" }",
                           "settings must be a flat record of Text");
    layer->values = abp_json_index(report->arena, result->value);
    return true;
}

static abp_span trimmed(const char *text)
{
    return seihou_trim(abp_span_of(text ? text : ""));
}

static bool choose_context(seihou_report *report, const seihou_inputs *inputs, const char *home,
                           abp_span *context)
{
    const char *files[] = {".seihou/context",
                           home ? file_join(report->arena, home, "default-context") : NULL};
    *context = trimmed(inputs->context);
    if (!context->size)
        *context = trimmed(getenv("SEIHOU_CONTEXT"));
    for (size_t i = 0; !context->size && i < ABP_COUNT(files) && files[i]; i++) {
        if (!read_text(report, files[i], context))
            return false;
        *context = seihou_trim(*context);
    }
    return true;
}

static abp_span choose_namespace(const seihou_blueprint *blueprint, const seihou_inputs *inputs)
{
    abp_span rest = blueprint->name;
    abp_span prefix = abp_span_split(&rest, '-');
    return inputs->name_space ? abp_span_of(inputs->name_space) : rest.data ? prefix : ABP_NO_SPAN;
}

/* Sets `*file` to home/<what>s/name/config.dhall, if there is a home and a name. */
static bool scoped_file(seihou_report *report, const char *home, const char *what, abp_span name,
                        const char **file)
{
    if (!name.size)
        return true;
    const char *text = abp_format(report->arena, "%.*s", (int)name.size, name.data);
    const char *fault = abp_typed_text(name).fault;
    if (fault)
        return seihou_fault(report, "the %s is not text: %s", what, fault);
    if (strchr(text, '/') || strstr(text, ".."))
        return seihou_fault(report, "the %s %s must not contain `/` or `..`", what,
                            seihou_quote(report, name));
    if (home)
        *file = abp_format(report->arena, "%s/%ss/%s/config.dhall", home, what, text);
    return true;
}

bool seihou_read_layers(seihou_report *report, seihou_blueprint *blueprint,
                        const seihou_inputs *inputs, seihou_layer layers[SEIHOU_LAYERS])
{
    const char *home = seihou_config_directory(report->arena);
    abp_span context;
    report->file = NULL;
    memset(layers, 0, SEIHOU_LAYERS * sizeof *layers);
    layers[0].file = ".seihou/config.dhall";
    layers[3].file = home ? file_join(report->arena, home, "config.dhall") : NULL;
    if (!scoped_file(report, home, "namespace", choose_namespace(blueprint, inputs),
                     &layers[1].file) ||
        !choose_context(report, inputs, home, &context) ||
        !scoped_file(report, home, "context", context, &layers[2].file))
        return false;
    for (size_t i = 0; i < SEIHOU_LAYERS; i++)
        if (layers[i].file && !read_layer(report, blueprint, &layers[i]))
            return false;
    return true;
}
