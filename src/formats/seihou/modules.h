/* Finding and loading a blueprint's base modules. */
#ifndef ABP_FORMATS_SEIHOU_MODULES_H
#define ABP_FORMATS_SEIHOU_MODULES_H

#include "formats/seihou/seihou.h"

/* Fills blueprint->modules, and reports each one that is misnamed, absent or broken. */
void seihou_find_modules(seihou_report *report, seihou_blueprint *blueprint);

#endif
