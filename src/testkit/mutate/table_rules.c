/* Mutations of the open parts: assertions, predicates, schemas, and what portability scans. */
#include "testkit/mutate/mutation.h"

/* The form becomes the only assertion, or the predicate of that. */
#define ASSERTION MUTATE_BLUEPRINT, .frame = "/evaluation_assertions=[^]"
#define PREDICATE                                                                                  \
    MUTATE_BLUEPRINT,                                                                              \
        .frame = "/evaluation_assertions=[{'kind':'deterministic_predicate','predicate':^}]"
#define IN_LIST .subject = "'evaluation_assertions'"
#define IN_FIRST .subject = "'evaluation_assertions',0"

#define SCHEMA MUTATE_AT(SCHEMA), .frame = "=^"
#define PRESENT "{'op':'present','path':[<port>]}"
#define GROUNDING "{'kind':'grounding_presence','dataset':'a'}"

/* The form becomes a string that the scan reads strictly, or leniently. */
#define STRICT MUTATE_BLUEPRINT, .frame = "/producer/toolchain='^'"
#define LENIENT                                                                                    \
    MUTATE_BLUEPRINT,                                                                              \
        .frame = "/evaluation_assertions=[{'kind':'grounding_presence','dataset':'^'}]"

const mutation mutate_rules[] = {
    {"assertion/rare", ABP_NO_CODE, ASSERTION,
     MUTATE_FORMS("(128*" GROUNDING ",)", "{'kind':'output_schema','port':<port>,'schema':false}",
                  "{'kind':'forbidden_capability_use','operation_family':'<fresh>'}",
                  "{'kind':'parameter_bound','parameter':'a','minimum':2,'maximum':1}",
                  "{'kind':'ceiling','ceiling':'max_depth','at_most':1.5}",
                  "{'kind':'provenance_tie_out','member':'producer'}")},
    {"assertion/too-many", ABP_INVALID_CARDINALITY, ASSERTION, IN_LIST,
     MUTATE_FORMS("(129*" GROUNDING ",)")},
    {"assertion/bad-operand", ABP_INVALID_TYPE, ASSERTION, IN_FIRST,
     MUTATE_FORMS("{'kind':'grounding_presence','dataset':''}",
                  "{'kind':'ceiling','ceiling':'max_depth','at_most':0.5}",
                  "{'kind':'parameter_bound','parameter':'a','minimum':'1'}")},
    {"assertion/no-limit", ABP_INVALID_CONSTRAINT, ASSERTION, IN_FIRST,
     MUTATE_FORMS("{'kind':'parameter_bound','parameter':'a'}",
                  "{'kind':'ceiling','ceiling':'max_cost','at_most':1}")},
    {"assertion/dangling", ABP_INVALID_CONSTRAINT, ASSERTION, IN_LIST,
     MUTATE_FORMS(
         "{'kind':'output_schema','port':'<fresh>','schema':true}",
         "{'kind':'required_capability_use','operation_family':'<fresh>'}",
         "{'kind':'approval_expected','approval_trait':'none','operation_family':'<fresh>'}",
         "{'kind':'provenance_tie_out','member':'signatures'}")},

    {"predicate/rare", ABP_NO_CODE, PREDICATE,
     MUTATE_FORMS(
         "{'op':'and','args':[(255*" PRESENT ",)]}", "(29*{'op':'not','args':[)" PRESENT "(29*]})",
         "{'op':'lt','path':[<port>,''],'value':null}", "{'op':'in','path':[<port>],'values':[]}")},
    {"predicate/too-large", ABP_PREDICATE_NODES_EXCEEDED, PREDICATE, IN_LIST,
     MUTATE_FORMS("{'op':'and','args':[(256*" PRESENT ",)]}")},
    {"predicate/unknown-op", ABP_PREDICATE_OP_UNKNOWN, PREDICATE, IN_LIST,
     MUTATE_FORMS("{'op':'xor','args':[]}", "{'op':'not','args':[{'op':'EQ'}]}")},
    {"predicate/unknown-port", ABP_PREDICATE_PATH_UNRESOLVED, PREDICATE, IN_LIST,
     MUTATE_FORMS("{'op':'absent','path':['<fresh>',<port>]}")},
    {"predicate/type", ABP_INVALID_TYPE, PREDICATE, IN_LIST,
     MUTATE_FORMS("true", "{'op':1}", "{'op':'present','path':[]}",
                  "{'op':'present','path':[<port>,0]}", "{'op':'in','path':[<port>],'values':1}")},
    {"predicate/argument-count", ABP_INVALID_CARDINALITY, PREDICATE, IN_LIST,
     MUTATE_FORMS("{'op':'or','args':[]}", "{'op':'not','args':[(2*" PRESENT ",)]}")},
    {"predicate/missing-member", ABP_MISSING_REQUIRED_FIELD, PREDICATE, IN_LIST,
     MUTATE_FORMS("{}", "{'op':'eq','path':[<port>]}")},
    {"predicate/unknown-member", ABP_UNKNOWN_MEMBER, PREDICATE, IN_LIST,
     MUTATE_FORMS("{'op':'present','path':[<port>],'value':1}")},

    /* An enum of 497 scores the limit, 512: 499 values, a keyword and 4 times a depth of 3. */
    {"schema/rare", ABP_NO_CODE, SCHEMA,
     MUTATE_FORMS("false", "{}", "{'enum':[]}", "{'enum':[(497*0,)]}", "{'maxItems':1e+21}",
                  "{'const':{'title':1}}", "{'properties':{'pattern':true}}",
                  "{'$defs':{'a/b':true},'$ref':'#/$defs/a~1b'}",
                  "{'$defs':{'a':{'$ref':'#/$defs/a'}}}")},
    {"schema/too-complex", ABP_SCHEMA_COMPLEXITY_EXCEEDED, SCHEMA,
     MUTATE_FORMS("{'enum':[(498*0,)]}", "{'oneOf':[(300*true,)]}")},
    {"schema/shape", ABP_SCHEMA_INVALID_SHAPE, SCHEMA, MUTATE_FORMS("null", "[]", "'object'")},
    {"schema/unlisted-keyword", ABP_SCHEMA_KEYWORD_NOT_ALLOWED, SCHEMA,
     MUTATE_FORMS("{'title':'a'}", "{'items':{'pattern':'a'}}", "{'anyOf':[true]}",
                  "{'$defs':{'a':{'format':'date'}}}", "{'$ref':'other.json'}", "{'$ref':'#/~2'}")},
    {"schema/keyword-value", ABP_SCHEMA_KEYWORD_VALUE_INVALID, SCHEMA,
     MUTATE_FORMS("{'type':'float'}", "{'type':[]}", "{'type':['null','null']}", "{'minimum':'1'}",
                  "{'minLength':-1}", "{'maxItems':1.5}", "{'required':['a','a']}", "{'oneOf':[]}",
                  "{'items':[true]}")},
    {"schema/dangling-reference", ABP_SCHEMA_REF_UNRESOLVABLE, SCHEMA,
     MUTATE_FORMS("{'$ref':'#/$defs/a'}", "{'$ref':'#/const','const':true}",
                  "{'$ref':'#/oneOf/00','oneOf':[true]}", "{'$defs':{'a':{'$ref':'#/b'}}}")},
    {"schema/cycle", ABP_SCHEMA_REF_CYCLE, SCHEMA,
     MUTATE_FORMS("{'$ref':'#'}", "{'properties':{'next':{'$ref':'#'}}}")},

    {"portability/name", ABP_FORBIDDEN_PORTABLE_VALUE, .frame = MUTATE_BODY,
     MUTATE_FORMS("{'secret':0}", "[{'a':{'API-Key':0}}]", "{'tenantid':0}", "{'to\u212Aen':0}")},
    {"portability/name-in-schema", ABP_FORBIDDEN_PORTABLE_VALUE, SCHEMA, .subject = "",
     MUTATE_FORMS("{'properties':{'url':true}}")},
    {"portability/near-name", ABP_NO_CODE, .frame = MUTATE_BODY,
     MUTATE_FORMS("{'client_secret':0}", "{'tokens':0}", "{'api__key':0}", "'password'",
                  "{'https://a':0}")},
    {"portability/value", ABP_FORBIDDEN_PORTABLE_VALUE, STRICT,
     MUTATE_FORMS("a -----BEGIN b", "see https://a", "//a", "a..(43*b)", "(32*a)", "(42*a)_",
                  "(42*a)+", "(31*a)/=", "(23*0a:)0a")},
    {"portability/near-value", ABP_NO_CODE, STRICT,
     MUTATE_FORMS("", "----BEGIN", "file:///a", "1://a", "a://\\t", "a..(42*b)", "(31*a)", "(33*a)",
                  "(41*a)_", "(41*a)+", "(22*0a:)0a", "(32*a)\\n")},
    {"portability/lenient-value", ABP_FORBIDDEN_PORTABLE_VALUE, LENIENT,
     MUTATE_FORMS("(41*a)_A", "(32*a)")},
    {"portability/near-lenient-value", ABP_NO_CODE, LENIENT, MUTATE_FORMS("(42*a)_", "(42*A)-")},
    {"portability/after-structure", ABP_INVALID_CARDINALITY, MUTATE_BLUEPRINT,
     .subject = "'triggers'", MUTATE_FORMS("/producer/toolchain='//a';/triggers=[]")},
    {"portability/before-digest", ABP_FORBIDDEN_PORTABLE_VALUE, MUTATE_TAMPER, STRICT,
     MUTATE_FORMS("//a")},
    {0},
};
