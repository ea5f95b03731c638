/* The small languages inside Seihou's Text fields: names, versions, conditions and values. */
#ifndef ABP_FORMATS_SEIHOU_TEXT_H
#define ABP_FORMATS_SEIHOU_TEXT_H

#include "formats/seihou/seihou.h"

#define SEIHOU_NAME_PATTERN "[a-z][a-z0-9-]*"
#define SEIHOU_NAME_HELP "start with a lower-case letter, and go on with those, digits and hyphens"

/* White space is what Haskell's isSpace says: ASCII's, and Unicode's space separators. */
abp_span seihou_trim(abp_span text);
bool seihou_is_blank(abp_span text);

/* The position of `text` in `words`, which are lower case and end with NULL, in any case; or -1. */
int seihou_find_word(abp_span text, const char *const *words);

/* A lower-case letter, then more of those, digits and `marks`. */
bool seihou_is_name(abp_span text, const char *marks);

/* Reports a string that does not fit SEIHOU_NAME_PATTERN. `what` starts the message. */
bool seihou_need_name(seihou_report *report, const abp_json *name, const char *what);

/* Dotted numbers, which compare as if the shorter ended in zeros. */
bool seihou_is_version(abp_span text);
int seihou_compare_versions(abp_span a, abp_span b);

bool seihou_is_condition(abp_span text);

bool seihou_read_type(abp_span text, seihou_type *type);

/* The value that `text` has as a `type`, or ABP_NO_SPAN. A choice takes anything here. */
abp_span seihou_coerce(abp_arena *arena, seihou_type type, abp_span text);

/* What a `type` takes, for messages. */
const char *seihou_type_takes(seihou_type type);

static inline abp_span seihou_field(const abp_json *record, const char *name)
{
    return abp_json_text(abp_json_get(record, name));
}

#endif
