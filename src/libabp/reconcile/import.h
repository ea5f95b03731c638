/* The composed pass (protocol §13): every stage of an import, over both artifacts, in order. */
#ifndef ABP_RECONCILE_IMPORT_H
#define ABP_RECONCILE_IMPORT_H

#include "artifact/negotiation.h"
#include "reconcile/host.h"
#include "reconcile/procedure.h"

enum { ABP_SIDE_COUNT = 2 };

/* One of the two artifacts. */
typedef struct abp_side {
    abp_sealed sealed;
    abp_negotiation negotiation;
    abp_signers signers;
} abp_side;

/* What the pass has found. It lives as long as the texts, the host and the pass's arena. */
typedef struct abp_import {
    abp_side sides[ABP_SIDE_COUNT]; /* by abp_source */
    abp_coverage coverage;
    abp_procedure procedure; /* its inputs are NULL if the deployment declares none */
    abp_intersection bounds;
    abp_source at_fault; /* after a denial: the source in whose text its offset lies */
} abp_import;

/* The first step: both texts, by abp_source, are canonical JSON. The subject is empty. */
bool abp_import_parse(abp_pass *pass, const abp_span texts[ABP_SIDE_COUNT],
                      const abp_limits *limits, abp_import *import);

/* The rest. A subject starts with the artifact, or is the name of a bound. */
bool abp_import_check(abp_pass *pass, const abp_host *host, abp_import *import);

#endif
