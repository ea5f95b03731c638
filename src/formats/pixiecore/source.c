#include "formats/pixiecore/source.h"

#include "base/typed.h"
#include "files/read.h"
#include "formats/pixiecore/text.h"
#include "json/edit.h"
#include "json/parse.h"
#include "json/path.h"

#include <errno.h>
#include <strings.h>

static bool add_fault(pixiecore_job *job, const char *path, abp_place place, const char *message)
{
    if (job->count < PIXIECORE_MAX_FAULTS)
        job->faults[job->count] =
            (abp_finding){ABP_ERROR, .input = path, .place = place, .message = message};
    job->count++;
    return false;
}

bool pixiecore_refuse_file(pixiecore_job *job, const char *path, const char *message)
{
    return add_fault(job, path, (abp_place){0, 0}, message);
}

bool pixiecore_give_up(pixiecore_job *job, const char *path, const char *message)
{
    job->undecided = true;
    return pixiecore_refuse_file(job, path, message);
}

bool pixiecore_pardon(pixiecore_job *job)
{
    if (!job->is_sealed || job->count != 1)
        return false;
    abp_finding warning = job->faults[--job->count];
    warning.severity = ABP_WARNING;
    warning.rule = ABP_OUTDATED;
    if (pixiecore_has_room_to_warn(job))
        job->warnings[job->warning_count++] = warning;
    return true;
}

static abp_place place_in(const yaml_document *document, size_t start, const abp_json *value)
{
    if (!document->text.data)
        return (abp_place){0, 0};
    if (!document->origins)
        return abp_place_of(document->text, start + value->offset);
    yaml_origin origin = yaml_origin_of(document, value);
    bool at_key = value->type >= ABP_JSON_ARRAY || value->type == ABP_JSON_NULL;
    return abp_place_of(document->text, at_key ? origin.key_offset : origin.offset);
}

/* The place of an offset in the JSON text of a derived source. */
static abp_place place_in_parent(const pixiecore_source *source, size_t offset)
{
    const abp_json *from = source->derived_from;
    if (from->type == ABP_JSON_STRING && source->parent.origins)
        return abp_place_of(source->parent.text, yaml_offset_within(&source->parent, from, offset));
    return place_in(&source->parent, source->start,
                    abp_json_origin(from, source->document.root, offset));
}

abp_place pixiecore_place_of(const pixiecore_source *source, const abp_json *value)
{
    return source->derived_from ? place_in_parent(source, value->offset)
                                : place_in(&source->document, source->start, value);
}

pixiecore_source pixiecore_derive(const pixiecore_source *source, const abp_json *value,
                                  const char *name, const abp_json *root)
{
    return (pixiecore_source){.path = source->path,
                              .name = name,
                              .document.root = root,
                              .start = source->start,
                              .derived_from = value,
                              .parent = source->document};
}

void pixiecore_move_fault(pixiecore_job *job, abp_place place)
{
    if (job->count > 0 && job->count <= PIXIECORE_MAX_FAULTS)
        job->faults[job->count - 1].place = place;
}

ABP_PRINTF(5, 0)
static abp_finding fault_at(const pixiecore_job *job, abp_severity severity,
                            const pixiecore_source *source, const abp_json *value,
                            const char *format, va_list arguments)
{
    const abp_json *root = source->document.root;
    abp_buffer message = {.arena = job->arena};
    if (value == root || !source->document.origins) {
        abp_buffer_add_text(&message, source->name);
        abp_buffer_add_text(&message, value != root && root->type == ABP_JSON_OBJECT ? "." : "");
    }
    abp_json_path(&message, root, value);
    for (size_t i = 0; i < message.size; i++) /* a NUL in a key would end the message there */
        message.data[i] = (char)(message.data[i] ? message.data[i] : '?');
    abp_buffer_add_char(&message, ' ');
    abp_buffer_vprintf(&message, format, arguments);
    return (abp_finding){severity, .input = source->path,
                         .place =
                             job->is_flood ? (abp_place){0, 0} : pixiecore_place_of(source, value),
                         .message = abp_buffer_text(&message)};
}

bool pixiecore_refuse(pixiecore_job *job, const pixiecore_source *source, const abp_json *value,
                      const char *format, ...)
{
    if (job->count >= PIXIECORE_MAX_FAULTS)
        return pixiecore_refuse_file(job, source->path, "");
    va_list arguments;
    va_start(arguments, format);
    job->faults[job->count++] = fault_at(job, ABP_ERROR, source, value, format, arguments);
    va_end(arguments);
    return false;
}

void pixiecore_warn_of_file(pixiecore_job *job, const char *path, const char *message)
{
    if (pixiecore_has_room_to_warn(job))
        job->warnings[job->warning_count++] =
            (abp_finding){ABP_WARNING, .input = path, .message = message};
}

void pixiecore_warn(pixiecore_job *job, const pixiecore_source *source, const abp_json *value,
                    const char *format, ...)
{
    if (!pixiecore_has_room_to_warn(job))
        return;
    va_list arguments;
    va_start(arguments, format);
    job->warnings[job->warning_count++] =
        fault_at(job, ABP_WARNING, source, value, format, arguments);
    va_end(arguments);
}

void pixiecore_warn_of_key(pixiecore_job *job, const pixiecore_source *source,
                           const abp_json *member, const char *advice)
{
    size_t latest = job->warning_count;
    const yaml_document *document = &source->document;
    pixiecore_warn(job, source, member, "is ignored; %s", advice);
    if (latest < job->warning_count && document->origins)
        job->warnings[latest].place =
            abp_place_of(document->text, yaml_origin_of(document, member).key_offset);
}

static bool check_read(pixiecore_job *job, const char *path, int error, const abp_span *bytes)
{
    if (error)
        return pixiecore_give_up(job, path,
                                 error == ENOTSUP ? "not a regular file" : strerror(error));
    return bytes->size <= PIXIECORE_MAX_BYTES ||
           pixiecore_give_up(job, path, "the file is larger than the limit of 2 MiB");
}

bool pixiecore_read_file(pixiecore_job *job, const char *path, abp_span *bytes)
{
    return check_read(job, path, file_read(job->arena, path, PIXIECORE_MAX_BYTES, bytes), bytes);
}

bool pixiecore_read_part(pixiecore_job *job, const char *path, abp_span *bytes)
{
    int error = file_read_regular(job->arena, path, PIXIECORE_MAX_BYTES, bytes);
    if (error == ENOENT || error == ENOTDIR || error == EISDIR)
        return pixiecore_refuse_file(job, path, "this file is needed, and is missing");
    return check_read(job, path, error, bytes);
}

bool pixiecore_names_yaml(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

bool pixiecore_parse_yaml(pixiecore_job *job, pixiecore_source *source, abp_span bytes)
{
    yaml_fault fault;
    if (yaml_load(job->arena, bytes, &source->document, &fault))
        return true;
    add_fault(job, source->path, abp_place_of(source->document.text, fault.offset), fault.message);
    if (job->is_sealed && yaml_load_sealed(job->arena, bytes, &source->document) &&
        pixiecore_pardon(job))
        return true;
    job->undecided |= fault.undecided;
    return false;
}

/* The likely cause of a syntax error, where the parser's own reason would not name it. */
static const char *json_cause(abp_span text, size_t offset)
{
    static const char *const causes[][2] = {
        {"```", "a Markdown fence cannot stand here"},
        {"/", "JSON has no comments"},
    };
    abp_typed typed = abp_typed_text(text);
    if (typed.fault && typed.offset <= offset)
        return typed.fault;
    abp_span rest = abp_span_after(text, offset < text.size ? offset : text.size);
    for (size_t i = 0; i < ABP_COUNT(causes); i++)
        if (abp_span_starts_with(rest, causes[i][0]))
            return causes[i][1];
    bool closes = abp_span_starts_with(rest, "}") || abp_span_starts_with(rest, "]");
    abp_span before = pixiecore_trim(abp_span_between(text.data, rest.data));
    return closes && abp_span_ends_with(before, ",") ? "remove the comma before this bracket"
                                                     : NULL;
}

bool pixiecore_parse_json(pixiecore_job *job, pixiecore_source *source, abp_span bytes,
                          abp_span part)
{
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, job->arena);
    size_t start = bytes.data ? (size_t)(part.data - bytes.data) : 0;
    source->document = (yaml_document){.text = bytes};
    source->start = start;
    if (abp_json_parse(&pass, part, &abp_open_limits, &document)) {
        source->document.root = document.root;
        return true;
    }
    /* JavaScript reads repeated names and over-long numbers by losing part of them. We do not. */
    abp_code code = pass.denial.code;
    bool malformed =
        code == ABP_INVALID_SYNTAX || code == ABP_INVALID_ENCODING || code == ABP_TRAILING_BYTES;
    job->undecided |= !malformed;
    size_t offset = pass.denial.offset;
    const char *cause = malformed ? json_cause(part, offset) : NULL;
    return add_fault(job, source->path,
                     source->derived_from ? place_in_parent(source, offset)
                                          : abp_place_of(bytes, start + offset),
                     abp_format(job->arena, "%s %s: %s", source->name,
                                malformed ? "is not JSON" : "cannot be read exactly",
                                cause ? cause : pass.denial.reason));
}

bool pixiecore_conform(pixiecore_job *job, const pixiecore_source *source, const abp_json *value,
                       jsonschema *schema)
{
    jsonschema_report report;
    jsonschema_verdict verdict = jsonschema_check(schema, value, &report);
    job->undecided |= verdict == JSONSCHEMA_UNDECIDED;
    for (size_t i = 0; i < report.count; i++)
        pixiecore_refuse(job, source, report.errors[i].value, "%s", report.errors[i].message);
    return verdict == JSONSCHEMA_VALID;
}
