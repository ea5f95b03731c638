/* The parts of validation that have files of their own, and the tests that they share. */
#ifndef ABP_FORMATS_PIXIECORE_FIELDS_H
#define ABP_FORMATS_PIXIECORE_FIELDS_H

#include "formats/pixiecore/blueprint.h"
#include "formats/pixiecore/text.h"

typedef struct pixiecore_loader {
    pixiecore_job *job;
    const pixiecore_source *source;
    pixiecore_blueprint *blueprint;
} pixiecore_loader;

/* Each takes the field's value, which is present. */
bool pixiecore_read_prompt(const pixiecore_loader *loader, const abp_json *value);
bool pixiecore_read_placeholders(const pixiecore_loader *loader, const abp_json *value);

/* Whether every name that the templates use is declared. */
bool pixiecore_check_references(const pixiecore_loader *loader);

/* Refuses `value` as not being `wanted`, and says what it is instead. Returns false. */
bool pixiecore_expected(const pixiecore_loader *loader, const abp_json *value, const char *wanted);

/* These pass an absent value. */
bool pixiecore_expect(const pixiecore_loader *loader, const abp_json *value, abp_json_type type);
bool pixiecore_expect_filled(const pixiecore_loader *loader, const abp_json *value);

/* Whether `value` is a mapping with all these keys; the list ends with NULL. */
bool pixiecore_expect_keys(const pixiecore_loader *loader, const abp_json *value,
                           const char *const *keys);

#endif
