/* Mutations of what the grammar fixes: members, types, values and counts. */
#include "testkit/mutate/mutation.h"

static bool required_member(const mutate_site *site)
{
    return site->is_required;
}

static bool closed_object(const mutate_site *site)
{
    return mutate_form(site) == ABP_FORM_MAP || mutate_form(site) == ABP_FORM_VARIANT;
}

static bool object(const mutate_site *site)
{
    return closed_object(site) || mutate_form(site) == ABP_FORM_TABLE;
}

static bool array(const mutate_site *site)
{
    return mutate_form(site) == ABP_FORM_ARRAY;
}

static bool text(const mutate_site *site)
{
    return mutate_form(site) == ABP_FORM_TEXT;
}

static bool boolean(const mutate_site *site)
{
    return mutate_form(site) == ABP_FORM_BOOLEAN;
}

static bool word(const mutate_site *site)
{
    return text(site) && abp_rules[site->rule].field_count > 0;
}

/* Another trigger might be in the list already, and an assertion's kind is its one word. */
static bool free_word(const mutate_site *site)
{
    return word(site) && abp_rules[site->rule].field_count > 1 && site->rule != ABP_RULE_TRIGGER;
}

/* Another revision would decode, but no host that negotiates would take it. */
static bool free_number(const mutate_site *site)
{
    return site->rule == ABP_RULE_POSITIVE &&
           !abp_span_is(abp_json_name(site->value), ABP_M_PROTOCOL_REVISION);
}

static bool list_without_repeats(const mutate_site *site)
{
    return abp_json_count(site->value) > 0 &&
           (site->rule == ABP_RULE_CAPABILITIES || site->rule == ABP_RULE_EFFECTS ||
            site->rule == ABP_RULE_PORTS || site->rule == ABP_RULE_TRIGGERS ||
            site->rule == ABP_RULE_CORE_FIELDS || site->rule == ABP_RULE_BUILD_IDENTITIES ||
            site->rule == ABP_RULE_DATA_BINDINGS || site->rule == ABP_RULE_TOOL_BINDINGS ||
            site->rule == ABP_RULE_MODEL_ROLES);
}

#define PORT(name)                                                                                 \
    "{'classification_ceiling':'public','name':" name ",'required':true,'schema':true}"
#define EFFECT(name)                                                                               \
    "{'impact_class':'ordinary','logical_operation':" name ",'operation_kind':'read'}"
#define CAPABILITY(name)                                                                           \
    "{'approval_trait':'none','argument_schema':true,'authority_trait':'none',"                    \
    "'classification_ceiling':'public','impact_class':'ordinary','operation_family':" name ","     \
    "'operation_kind':'read','result_schema':true}"

#define EXTENSIONS(critical, optional) "={'critical':{" critical "},'optional':{" optional "}}"

const mutation mutate_structure[] = {
    {"member/missing", ABP_MISSING_REQUIRED_FIELD, .at = required_member, MUTATE_FORMS("")},
    {"member/unknown", ABP_UNKNOWN_MEMBER, .at = closed_object,
     MUTATE_FORMS("/<fresh>=0", "/=0", "/__proto__={}", "/constructor=null", "/Name='a'")},
    {"member/unknown-before-missing", ABP_UNKNOWN_MEMBER, MUTATE_BLUEPRINT,
     MUTATE_FORMS("/zone=0;/blueprint_id")},

    {"type/object", ABP_INVALID_TYPE, .at = object, MUTATE_FORMS("=null", "=[]", "='a'")},
    {"type/array", ABP_INVALID_TYPE, .at = array, MUTATE_FORMS("=null", "={}", "=''")},
    {"type/string", ABP_INVALID_TYPE, .at = text, MUTATE_FORMS("=null", "=1", "=[<value>]")},
    {"type/boolean", ABP_INVALID_TYPE, .at = boolean, MUTATE_FORMS("=null", "=1", "='true'")},
    {"type/integer", ABP_INVALID_TYPE, MUTATE_AT(POSITIVE),
     MUTATE_FORMS("=null", "=true", "='<value>'", "=1.5", "=1e+21", "=9007199254740992")},
    {"type/missing-before-type", ABP_MISSING_REQUIRED_FIELD, MUTATE_BLUEPRINT,
     .subject = "'triggers'", MUTATE_FORMS("/blueprint_id=1;/triggers")},
    {"type/type-before-value", ABP_INVALID_TYPE, MUTATE_BLUEPRINT, .subject = "'triggers'",
     MUTATE_FORMS("/blueprint_id='';/triggers=1")},

    {"word/unlisted", ABP_INVALID_CONSTRAINT, .at = word,
     MUTATE_FORMS("=''", "='<text>s'", "=' <text>'", "='<text>\\u0000'", "='toString'")},
    {"word/another", ABP_NO_CODE, .at = free_word, MUTATE_FORMS("='<next word>'")},
    {"word/another-unsealed", ABP_DIGEST_MISMATCH, MUTATE_TAMPER, .at = free_word, .subject = "",
     MUTATE_FORMS("='<next word>'")},
    {"boolean/either", ABP_NO_CODE, .at = boolean, MUTATE_FORMS("=true", "=false")},
    {"integer/not-positive", ABP_INVALID_CONSTRAINT, MUTATE_AT(POSITIVE),
     MUTATE_FORMS("=0", "=-<value>")},
    {"integer/extreme", ABP_NO_CODE, .at = free_number,
     MUTATE_FORMS("=1", "=4294967296", "=9007199254740991")},
    {"integer/another-unsealed", ABP_DIGEST_MISMATCH, MUTATE_TAMPER, .at = free_number,
     .subject = "", MUTATE_FORMS("=9007199254740991")},

    {"id/bad", ABP_INVALID_CONSTRAINT, MUTATE_AT(QUALIFIED_NAME), .frame = "='^'",
     MUTATE_FORMS("", "a", "a/", "/a", "a/b/c", "A/b", "-a/b", "a/.b", "a/\u00E9", "a/b\\n",
                  "a.(509*b)/c")},
    {"id/rare", ABP_NO_CODE, MUTATE_AT(QUALIFIED_NAME), .frame = "='^'",
     MUTATE_FORMS("0/0", "a_/b..-", "a.(508*b)/c")},
    {"identity/bad", ABP_INVALID_CONSTRAINT, MUTATE_AT(IDENTIFIER), .frame = "='^'",
     MUTATE_FORMS("", "a/b", "_a", "a\\n", "a.(511*b)")},
    {"identity/rare", ABP_NO_CODE, MUTATE_AT(IDENTIFIER), .frame = "='^'",
     MUTATE_FORMS("0", "a.(510*b)")},
    {"currency/bad", ABP_INVALID_CONSTRAINT, MUTATE_AT(CURRENCY), .frame = "='^'",
     MUTATE_FORMS("eur", "EU", "EURO", "EU1", "EUR\\n", "\u00C9U")},
    {"currency/unassigned", ABP_NO_CODE, MUTATE_AT(CURRENCY), MUTATE_FORMS("='QQQ'")},
    {"time/bad", ABP_INVALID_CONSTRAINT, MUTATE_AT(TIMESTAMP), .frame = "='^'",
     MUTATE_FORMS("2100-02-29T00:00:00Z", "2026-04-31T00:00:00Z", "2026-13-01T00:00:00Z",
                  "2026-01-00T00:00:00Z", "2026-01-01T24:00:00Z", "2026-01-01T00:60:00Z",
                  "2016-12-31T23:59:60Z", "2026-01-01T00:00:00.0Z", "2026-01-01T00:00:00+00:00",
                  "2026-01-01t00:00:00z", "<text>\\n")},
    {"time/rare", ABP_NO_CODE, MUTATE_AT(TIMESTAMP), .frame = "='^'",
     MUTATE_FORMS("2000-02-29T00:00:00Z", "0000-02-29T00:00:00Z", "9999-12-31T23:59:59Z")},

    {"list/repeat", ABP_INVALID_CARDINALITY, .at = list_without_repeats,
     MUTATE_FORMS("=[<items><first>]")},
    {"list/no-trigger", ABP_INVALID_CARDINALITY, MUTATE_AT(TRIGGERS), MUTATE_FORMS("=[]")},
    {"list/repeat-before-type", ABP_INVALID_CARDINALITY, MUTATE_AT(TRIGGERS),
     MUTATE_FORMS("=[1,1]")},
    {"list/most-ports", ABP_NO_CODE, MUTATE_AT(PORTS), MUTATE_FORMS(MUTATE_FULL(PORT))},
    {"list/most-effects", ABP_NO_CODE, MUTATE_AT(EFFECTS), MUTATE_FORMS(MUTATE_FULL(EFFECT))},
    {"list/most-capabilities", ABP_NO_CODE, MUTATE_AT(CAPABILITIES),
     MUTATE_FORMS(MUTATE_FULL(CAPABILITY))},
    {"list/too-many-ports", ABP_INVALID_CARDINALITY, MUTATE_AT(PORTS),
     MUTATE_FORMS(MUTATE_OVERFULL(PORT))},
    {"list/too-many-effects", ABP_INVALID_CARDINALITY, MUTATE_AT(EFFECTS),
     MUTATE_FORMS(MUTATE_OVERFULL(EFFECT))},
    {"list/too-many-capabilities", ABP_INVALID_CARDINALITY, MUTATE_AT(CAPABILITIES),
     MUTATE_FORMS(MUTATE_OVERFULL(CAPABILITY))},
    {"core-field/covered", ABP_NO_CODE, MUTATE_BLUEPRINT, MUTATE_AT(CORE_FIELDS),
     MUTATE_FORMS("=['triggers','ceilings']", "=['required_core_fields']")},
    {"core-field/other", ABP_INVALID_CONSTRAINT, MUTATE_AT(CORE_FIELDS),
     MUTATE_FORMS("=['signatures']", "=['<own digest>']", "=['<fresh>']", "=[1]")},

    {"port/input-and-output", ABP_INVALID_CARDINALITY, MUTATE_BLUEPRINT,
     .subject = "'evaluation_assertions'", MUTATE_FORMS("/input_ports=[" PORT("<port>") "]")},
    {"port/contract-names-none", ABP_INVALID_CONSTRAINT, MUTATE_AT(OUTPUT_CONTRACT),
     MUTATE_FORMS("/port='<fresh>'")},
    {"port/contract-names-input", ABP_INVALID_CONSTRAINT, MUTATE_BLUEPRINT,
     .subject = "'output_contract'",
     MUTATE_FORMS("/evaluation_assertions=[];/output_contract/port='<fresh>';"
                  "/input_ports=[" PORT("'<fresh>'") "]")},

    {"extension/no-regions", ABP_UNKNOWN_MEMBER, MUTATE_AT(EXTENSIONS), MUTATE_FORMS("={}")},
    {"extension/bad-namespace", ABP_EXTENSION_NAMESPACE_INVALID, MUTATE_AT(EXTENSIONS),
     .frame = EXTENSIONS("", "'^':0"),
     MUTATE_FORMS("", "a", "a/b/c", "A/b", "a/b_c", "a/-b", "a/(511*b)")},
    {"extension/rare-namespace", ABP_NO_CODE, MUTATE_AT(EXTENSIONS), .frame = EXTENSIONS("", "^"),
     MUTATE_FORMS("'0/0':null", "'a/(510*b)':0", "(32*'a/b<n>':0,)")},
    {"extension/too-many", ABP_INVALID_CARDINALITY, MUTATE_AT(EXTENSIONS),
     MUTATE_FORMS(EXTENSIONS("", "(33*'a/b<n>':0,)"), EXTENSIONS("'a/b':0", "(32*'a/b<n>':0,)"))},
    {"extension/in-both-regions", ABP_EXTENSION_DUPLICATE, MUTATE_AT(EXTENSIONS),
     MUTATE_FORMS(EXTENSIONS("'a/b':0", "'a/b':0"))},
    {0},
};
