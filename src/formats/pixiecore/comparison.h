/* A response beside a case's expected output, by the case's `comparison`. */
#ifndef ABP_FORMATS_PIXIECORE_COMPARISON_H
#define ABP_FORMATS_PIXIECORE_COMPARISON_H

#include "formats/pixiecore/source.h"

/*
 * `item` is a case of `dataset`. It adds a fault for each difference. The modes `schema` and
 * `custom` compare no values, and pass here.
 */
bool pixiecore_compare(pixiecore_job *job, const pixiecore_source *dataset, const abp_json *item,
                       const pixiecore_source *response);

#endif
