/* Evaluating one of Seihou's files, and refusing what Seihou refuses as it loads one. */
#ifndef ABP_FORMATS_SEIHOU_RECORD_H
#define ABP_FORMATS_SEIHOU_RECORD_H

#include "formats/seihou/seihou.h"

/* Evaluates directory/name with the blueprint's options and budget. NULL after a report. */
const dhall_result *seihou_evaluate(seihou_report *report, seihou_blueprint *blueprint,
                                    const char *directory, const char *name);

/* Whether the result can be read as the schema's record `kind`. Other fields are ignored. */
bool seihou_check_record(seihou_report *report, const dhall_result *result, const char *kind);

#endif
