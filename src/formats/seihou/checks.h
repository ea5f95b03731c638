/* The checks of seihou_validate() that have a file of their own. */
#ifndef ABP_FORMATS_SEIHOU_CHECKS_H
#define ABP_FORMATS_SEIHOU_CHECKS_H

#include "formats/seihou/seihou.h"

/* Fills blueprint->modules, and reports each one that is misnamed, absent or broken. */
void seihou_find_modules(seihou_report *report, seihou_blueprint *blueprint);

/* Each reference file is a regular file inside files/. */
void seihou_check_files(seihou_report *report, seihou_blueprint *blueprint);

/* Warns of each placeholder that names no variable, where it first stands. */
void seihou_check_placeholders(seihou_report *report, seihou_blueprint *blueprint);

#endif
