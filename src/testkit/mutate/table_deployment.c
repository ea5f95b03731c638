/* Mutations of what only a deployment has. */
#include "testkit/mutate/mutation.h"

#define BUILD(name) "{'digest':'<digest>','kind':'build','name':" name ",'version':'1'}"
#define DATA(name)                                                                                 \
    "{'as_of':{'max_age_ms':null,'mode':'none'},'classification_ceiling':'public',"                \
    "'logical_dataset':" name "}"
#define TOOL(name)                                                                                 \
    "{'adapter_identity':'a','attested_at':'2026-01-01T00:00:00Z','descriptor_digest':'<digest>'," \
    "'logical_operation':" name ",'schema_digest':'<digest>'}"

#define ACTIVATED ",'activated_at':'2026-01-02T00:00:00Z'"
#define RETIRED(day) ",'retired_at':'2026-01-0" day "T00:00:00Z'"
#define LIFECYCLE MUTATE_AT(LIFECYCLE), .frame = "={'state':^}"
#define AS_OF MUTATE_AT(AS_OF), .frame = "={'mode':^}"
#define VERSION MUTATE_AT(EXACT_VERSION), .frame = "='^'"

/* The form becomes a string that the scan reads strictly, or leniently. */
#define STRICT MUTATE_DEPLOYMENT, .frame = "/scope_projection/adapter_identity='^'"
#define LENIENT MUTATE_DEPLOYMENT, .frame = "/eligibility/owner={'a':'^'}"

const mutation mutate_deployment[] = {
    {"member/unknown-before-missing", ABP_UNKNOWN_MEMBER, MUTATE_DEPLOYMENT,
     MUTATE_FORMS("/zone=0;/lifecycle")},
    {"core-field/covered", ABP_NO_CODE, MUTATE_DEPLOYMENT, MUTATE_AT(CORE_FIELDS),
     MUTATE_FORMS("=['lifecycle','host_bounds']")},
    {"core-field/of-a-blueprint", ABP_INVALID_CONSTRAINT, MUTATE_DEPLOYMENT, MUTATE_AT(CORE_FIELDS),
     MUTATE_FORMS("=['triggers']")},

    {"label/bad", ABP_INVALID_CONSTRAINT, MUTATE_AT(LABEL), .frame = "='^'",
     MUTATE_FORMS("", "<fresh>.(492*b)", "(256*\u00E9).")},
    {"label/rare", ABP_NO_CODE, MUTATE_AT(LABEL), .frame = "='<fresh>^'",
     MUTATE_FORMS(".(491*b)", " (245*\u00E9)")},

    {"version/inexact", ABP_COMPATIBILITY_IDENTITY_INEXACT, VERSION,
     MUTATE_FORMS("", "latest", "LATEST", "~1.2", "1.x", "X.1", "1.*", "=1", "1_0", "1 ", "1\\n")},
    {"version/rare", ABP_NO_CODE, VERSION, MUTATE_FORMS("main", "1..2", "1.0-a.x", "1.xx")},
    {"version/commit", ABP_FORBIDDEN_PORTABLE_VALUE, VERSION, .subject = "",
     MUTATE_FORMS("(20*0a)")},

    {"lifecycle/each-state", ABP_NO_CODE, LIFECYCLE,
     MUTATE_FORMS("'draft'", "'active'" ACTIVATED, "'retired'" ACTIVATED RETIRED("2"))},
    {"lifecycle/times", ABP_LIFECYCLE_STATE_INVALID, LIFECYCLE,
     MUTATE_FORMS("'draft'" ACTIVATED, "'active'", "'active'" ACTIVATED RETIRED("3"),
                  "'retired'" ACTIVATED, "'retired'" RETIRED("3"),
                  "'retired'" ACTIVATED RETIRED("1"))},
    {"lifecycle/unknown-state", ABP_INVALID_CONSTRAINT, LIFECYCLE, .subject = "'lifecycle','state'",
     MUTATE_FORMS("'paused'", "'Active'")},

    {"as-of/each-mode", ABP_NO_CODE, AS_OF,
     MUTATE_FORMS("'none','max_age_ms':null", "'required','max_age_ms':1")},
    {"as-of/age", ABP_INVALID_CONSTRAINT, AS_OF,
     MUTATE_FORMS("'none','max_age_ms':1", "'required','max_age_ms':null",
                  "'required','max_age_ms':0")},
    {"as-of/type", ABP_INVALID_TYPE, AS_OF,
     MUTATE_FORMS("'required','max_age_ms':'1'", "'required','max_age_ms':1.5")},

    {"eligibility/empty", ABP_INVALID_CONSTRAINT, MUTATE_AT(EXPRESSION),
     MUTATE_FORMS("={}", "=[1]", "=null")},
    {"eligibility/any", ABP_NO_CODE, MUTATE_AT(EXPRESSION), MUTATE_FORMS("={'':null}")},
    {"role/bad", ABP_INVALID_CONSTRAINT, MUTATE_AT(MODEL_ROLES),
     MUTATE_FORMS("=['']", "=[1]", "=['a','a','']")},
    {"role/none", ABP_NO_CODE, MUTATE_AT(MODEL_ROLES), MUTATE_FORMS("=[]")},

    {"list/no-build", ABP_INVALID_CARDINALITY, MUTATE_AT(BUILD_IDENTITIES), MUTATE_FORMS("=[]")},
    {"list/most-builds", ABP_NO_CODE, MUTATE_AT(BUILD_IDENTITIES),
     MUTATE_FORMS(MUTATE_FULL(BUILD))},
    {"list/most-data", ABP_NO_CODE, MUTATE_AT(DATA_BINDINGS), MUTATE_FORMS(MUTATE_FULL(DATA))},
    {"list/most-tools", ABP_NO_CODE, MUTATE_AT(TOOL_BINDINGS), MUTATE_FORMS(MUTATE_FULL(TOOL))},
    {"list/too-many-builds", ABP_INVALID_CARDINALITY, MUTATE_AT(BUILD_IDENTITIES),
     MUTATE_FORMS(MUTATE_OVERFULL(BUILD))},
    {"list/too-much-data", ABP_INVALID_CARDINALITY, MUTATE_AT(DATA_BINDINGS),
     MUTATE_FORMS(MUTATE_OVERFULL(DATA))},
    {"list/too-many-tools", ABP_INVALID_CARDINALITY, MUTATE_AT(TOOL_BINDINGS),
     MUTATE_FORMS(MUTATE_OVERFULL(TOOL))},

    {"portability/value", ABP_FORBIDDEN_PORTABLE_VALUE, STRICT,
     MUTATE_FORMS("a -----BEGIN b", "see https://a", "(32*a)", "(42*a)_")},
    {"portability/near-value", ABP_NO_CODE, STRICT, MUTATE_FORMS("file:///a", "(31*a)", "(41*a)_")},
    {"portability/lenient-value", ABP_FORBIDDEN_PORTABLE_VALUE, LENIENT, MUTATE_FORMS("(41*a)_A")},
    {"portability/near-lenient-value", ABP_NO_CODE, LENIENT, MUTATE_FORMS("(42*a)_")},
    {"portability/name-in-eligibility", ABP_FORBIDDEN_PORTABLE_VALUE, MUTATE_AT(EXPRESSION),
     .subject = "", MUTATE_FORMS("={'user_id':1}")},
    {"portability/before-digest", ABP_FORBIDDEN_PORTABLE_VALUE, MUTATE_TAMPER, STRICT,
     MUTATE_FORMS("//a")},
    {0},
};
