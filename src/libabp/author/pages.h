/* Knowing a page that the library wrote for people, so that another may replace it. */
#ifndef ABP_AUTHOR_PAGES_H
#define ABP_AUTHOR_PAGES_H

#include "base/span.h"

/* False for a document that has such a page within it. */
bool abp_is_report_page(abp_span text);

#endif
