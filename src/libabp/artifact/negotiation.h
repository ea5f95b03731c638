/* Whether a host can honour an artifact: its revision, core fields and extensions (protocol §7). */
#ifndef ABP_ARTIFACT_NEGOTIATION_H
#define ABP_ARTIFACT_NEGOTIATION_H

#include "crypto/digest.h"
#include "json/value.h"

/* How one namespace of the artifact stands. */
typedef struct abp_extension {
    const abp_json *body; /* its name is the namespace */
    bool critical;        /* if so, the body has passed its pinned schema */
    bool quarantined;     /* optional, and registered nowhere */
    const char *notice;   /* such as "extension_deprecated", or NULL */
} abp_extension;

/* Critical extensions first, each region in document order. It lives in the pass's arena. */
typedef struct abp_negotiation {
    abp_extension *extensions; /* NULL if there are none */
    size_t count;
} abp_negotiation;

/* The support of a host that states none: {}. */
extern const abp_json abp_unstated_support;

/*
 * `support` has the shape of the rule `support`, whose absent members mean revision 1, no core
 * fields and the shipped registry. NULL means the same but with every core field. `root` may be any
 * JSON, since reconcile negotiates before it checks structure.
 */
bool abp_negotiate(abp_pass *pass, const abp_json *root, const abp_json *support,
                   abp_negotiation *outcome);

/* "active", "deprecated", "retired", "reserved" or "unregistered". */
const char *abp_extension_standing(const abp_extension *extension);

/* The digest by which a registry pins the schema of an extension. */
abp_digest abp_extension_pin(abp_arena *arena, const abp_json *schema);

#endif
