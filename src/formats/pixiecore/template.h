/* Reading the text of a prompt: its references to placeholders, and its Gherkin lines. */
#ifndef ABP_FORMATS_PIXIECORE_TEMPLATE_H
#define ABP_FORMATS_PIXIECORE_TEMPLATE_H

#include "base/span.h"

/* The size of the placeholder's name that starts `text`; 0 if none does. */
size_t pixiecore_name_size(abp_span text);

/* Finds the first {{ name }} or { name } in `text`: `whole` has the braces and `name` has not. */
bool pixiecore_find_reference(abp_span text, abp_span *whole, abp_span *name);

/* For a prompt that starts a line as Gherkin does: the first keyword that it lacks, or NULL. */
const char *pixiecore_missing_gherkin(abp_span prompt);

#endif
