/* How any call that sets up a verifier ends. One that fails changes nothing. */
#ifndef ABP_VERIFY_SETTING_H
#define ABP_VERIFY_SETTING_H

#include "verify/verifier.h"

/* Accepts the setting if `fault` is NULL. The verifier may be NULL. */
abp_status abp_setting_end(abp_verifier *verifier, const char *fault);

/* The same for one that has added to the store, which is NULL if there was no memory for that. */
abp_status abp_setting_stored(abp_verifier *verifier, abp_arena *store);

/* Refuses a file for the pass's denial, which lies in `source`. */
abp_status abp_setting_refuse_file(abp_verifier *verifier, const abp_pass *pass,
                                   const abp_text *source);

/* Why a text is no digest, or NULL. */
const char *abp_setting_digest_fault(const char *digest);

/* Puts what a file says into blank settings. The text lasts as long as the pass's arena. */
typedef bool abp_setting_reader(abp_pass *pass, abp_settings *settings, abp_span text,
                                const char *id);

/* `input` says what the file is meant to be, as for an abp_text. `id` goes to the reader. */
abp_status abp_setting_load(abp_verifier *verifier, abp_setting_reader *read, const char *input,
                            abp_span text, const char *id);

#endif
