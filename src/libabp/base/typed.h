/* From the bytes of a file that a person typed or saved, to its text. */
#ifndef ABP_BASE_TYPED_H
#define ABP_BASE_TYPED_H

#include "base/span.h"

#define ABP_SAVE_AS_UTF8 "save it as UTF-8"

typedef struct abp_typed {
    abp_span text;     /* the bytes after any UTF-8 byte order mark */
    const char *fault; /* why they are no text, and the way out; or NULL. It is constant */
    size_t offset;     /* of that fault, in `text` */
    const char *wide;  /* the fault's encoding as iconv calls it, if that is UTF-16 or UTF-32 */
} abp_typed;

/* Text is UTF-8 without NUL. Nothing is converted. */
abp_typed abp_typed_text(abp_span bytes);

#endif
