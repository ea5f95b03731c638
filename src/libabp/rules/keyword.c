#include "rules/keyword.h"

#define NAME(constant, spelling) [constant] = (spelling),

const char *const abp_keyword_names[ABP_NO_KEYWORD + 1] = {ABP_KEYWORDS(NAME)};
const char *const abp_type_names[ABP_TYPE_INTEGER + 2] = {ABP_TYPES(NAME)};
