/*
 * The one record of a rule, a place, a message and help. abp/abp.h declares it, since programs read
 * it; the other tools' formats use it too, with a file's name as its input.
 */
#ifndef ABP_BASE_FINDING_H
#define ABP_BASE_FINDING_H

#include "base/screen.h"

/* The words of a finding's `remedy`, each with its operand if it has one. */
#define ABP_TO_ACCEPT "accept" /* a digest */
#define ABP_TO_ADD_KEY "add_key"
#define ABP_TO_ALLOW_ROLLBACK "allow_rollback" /* a digest */
#define ABP_TO_ALLOW_UNSIGNED "allow_unsigned"
#define ABP_TO_CALL_PUBLIC "call_public"
#define ABP_TO_CANONICALIZE "canonicalize"
#define ABP_TO_CHECK_CARD "check_card"
#define ABP_TO_CHOOSE_KEY "choose_key"
#define ABP_TO_COMPUTE_DIGEST "compute_digest"
#define ABP_TO_EDIT_HOST "edit_host"
#define ABP_TO_EXPORT_KEY "export_key"
#define ABP_TO_FIT "fit"
#define ABP_TO_FOLLOW "follow"
#define ABP_TO_GIVE_AS "give_as" /* "keys", "trust", "lock", "policy", "host" or "tools" */
#define ABP_TO_GIVE_SOURCE "give_source"
#define ABP_TO_LOCK "lock"
#define ABP_TO_LOCK_BACK "lock_back"
#define ABP_TO_MAKE_CARD "make_card"
#define ABP_TO_PASSPHRASE "passphrase"
#define ABP_TO_PREFIX_TOOLS "prefix_tools"
#define ABP_TO_RAISE_LIMIT "raise_limit"   /* its name */
#define ABP_TO_READ_AS "read_as"           /* "json" or "cbor" */
#define ABP_TO_READ_AS_KIND "read_as_kind" /* a kind's name */
#define ABP_TO_READ_AS_LINES "read_as_lines"
#define ABP_TO_READ_AS_SOURCE "read_as_source" /* "pixiecore" or "seihou" */
#define ABP_TO_READ_AS_TASK "read_as_task"
#define ABP_TO_READ_TYPED "read_typed"
#define ABP_TO_RECODE "recode" /* the encoding that it seems to have, as iconv calls it */
#define ABP_TO_RENAME_KEY "rename_key"
#define ABP_TO_SEAL "seal" /* a kind's name */
#define ABP_TO_SELECT_TOOLS "select_tools"
#define ABP_TO_SHOW "show"
#define ABP_TO_SIGN "sign"
#define ABP_TO_STRIP_ANNOTATIONS "strip_annotations"
#define ABP_TO_UNSIGN "unsign"

/* The rule of a warning that a source has matched its seal, and would not be sealed so today. */
#define ABP_OUTDATED "outdated"

/* A copy whose texts lie in `arena`. Check that before using it. */
abp_finding abp_finding_copy(abp_arena *arena, const abp_finding *finding);

/*
 * Appends a finding as a compiler would lay it out, with every part escaped. The label is a
 * denial's rule, or else a word for the severity. An input that is NULL is called "abp".
 *
 *     input:line:column: label: message
 *       help: help
 */
void abp_add_finding(abp_buffer *out, bool colour, const abp_finding *finding);

/* Places a finding about text that was line `line` of a file, unless that is 0. */
static inline abp_finding abp_finding_in(abp_finding finding, const char *input, size_t line)
{
    finding.input = input;
    finding.place.line = line ? line : finding.place.line;
    return finding;
}

#endif
