#include "base/code.h"

const char *abp_code_name(abp_code code)
{
#define CODE_NAME(constant, name) [ABP_##constant] = (name),
    static const char *const names[ABP_CODE_END] = {ABP_CODES(CODE_NAME)};
#undef CODE_NAME
    return names[code];
}
