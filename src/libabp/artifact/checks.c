#include "artifact/checks.h"

#include "base/timestamp.h"
#include "crypto/digest.h"

bool abp_check_digest(abp_pass *pass, const abp_json *value)
{
    abp_code fault = abp_digest_fault(abp_json_text(value));
    return fault == ABP_NO_CODE ||
           abp_deny_at(pass, fault, value, "expected sha-256: and 43 characters of base64url");
}

bool abp_check_timestamp(abp_pass *pass, const abp_json *value)
{
    int64_t seconds;
    return abp_timestamp_parse(abp_json_text(value), &seconds) ||
           abp_deny_at(pass, ABP_INVALID_CONSTRAINT, value,
                       "expected a real date and time, written as YYYY-MM-DDTHH:MM:SSZ");
}
