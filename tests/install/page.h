/* The functions that docs/library.md defines. One that is not listed here fails the build. */
#ifndef ABP_TESTS_INSTALL_PAGE_H
#define ABP_TESTS_INSTALL_PAGE_H

#include <abp/abp.h>

#include <stdio.h>

abp_verifier *verifier_with_keys(const char *keys);
bool admit(abp_verifier *verifier, const char *bytes, size_t size, abp_result *result, FILE *log);
void log_findings(abp_verifier *verifier, const char *bytes, size_t size, abp_result *result,
                  FILE *log);
bool may_replace(abp_verifier *verifier, const abp_artifact *running, const abp_artifact *next,
                 abp_result *result, FILE *page);
bool may_call_unasked(const abp_artifact *blueprint, const char *operation, const char *json,
                      size_t size, abp_result *result, FILE *log);
bool set_up_gateway(abp_verifier *verifier, const char *trust, const char *policy);
void log_evidence(const abp_result *result, FILE *log);
void log_ceilings(abp_verifier *verifier, const char *bytes, size_t size, abp_result *result,
                  FILE *log);
abp_artifact *publish(abp_verifier *verifier, const char *draft, const unsigned char *private_key,
                      const char *now, abp_result *result);

#endif
