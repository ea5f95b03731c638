#include "author/starter.h"

#include "author/made.h"
#include "json/write.h"

/* Stands where a deployment needs a digest that only its host can know. */
#define NO_DIGEST "'sha-256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA'"

#define CEILINGS                                                                                   \
    "'max_attempts':3, 'max_concurrency':1, 'max_depth':2, 'max_descendants':4,"                   \
    "'max_elapsed_ms':60000, 'max_fan_out':2, 'max_tokens':20000,"                                 \
    "'max_cost':{'amount':250000, 'currency':'USD'}"

#define COMMON "'extensions':{'critical':{}, 'optional':{}}, 'required_core_fields':[]"

/* JSON, with ' for the double quote and @ for the timestamp. */
static const char blueprint[] =
    "{'blueprint_id':'com.example/order-status', 'release_number':1, 'protocol_revision':1,"
    " 'producer':{'identity':'com.example', 'created_at':'@', 'toolchain':'abp'},"
    " 'triggers':['manual'],"
    " 'classification_ceiling':'internal',"
    " 'input_ports':[{'name':'question', 'required':true, 'classification_ceiling':'internal',"
    "                 'schema':{'type':'string', 'maxLength':2000}}],"
    " 'output_ports':[{'name':'answer', 'required':true, 'classification_ceiling':'internal',"
    "                  'schema':{'type':'string'}}],"
    " 'output_contract':{'port':'answer', 'classification_ceiling':'internal'},"
    " 'capability_requirements':[{"
    "     'operation_family':'orders.read', 'operation_kind':'read', 'impact_class':'ordinary',"
    "     'classification_ceiling':'internal', 'approval_trait':'none', 'authority_trait':'none',"
    "     'argument_schema':{'type':'object', 'properties':{'order':{'type':'string'}},"
    "                        'required':['order'], 'additionalProperties':false},"
    "     'result_schema':{'type':'object'}}],"
    " 'effect_intents':[],"
    " 'ceilings':{" CEILINGS "},"
    " 'evaluation_assertions':[]," COMMON "}";

static const char deployment[] =
    "{'blueprint_release':{'blueprint_id':'com.example/order-status', 'release_number':1,"
    "                      'content_digest':" NO_DIGEST "},"
    " 'protocol_revision':1,"
    " 'lifecycle':{'state':'draft'},"
    " 'host_bounds':{'classification_ceiling':'internal', 'disclosure_ceiling':'full',"
    "                'effect_impact_ceiling':'ordinary', 'approval_trait':'none',"
    "                'authority_trait':'none'," CEILINGS "},"
    " 'model_policy':{'allowed_model_roles':['assistant'], 'max_tokens':20000,"
    "                 'max_cost':{'amount':250000, 'currency':'USD'}},"
    " 'tool_bindings':[{'logical_operation':'orders.read', 'adapter_identity':'com.example.orders',"
    "                   'descriptor_digest':" NO_DIGEST ", 'schema_digest':" NO_DIGEST ","
    "                   'attested_at':'@'}],"
    " 'data_bindings':[],"
    " 'eligibility':{'owner':{'group':'support'}, 'beneficiary':{'group':'customers'},"
    "                'runtime_principal':{'group':'agents'}},"
    " 'authority_requirement':{'adapter_identity':'com.example.authority',"
    "                          'profile_identity':'com.example.read-only'},"
    " 'effect_owner':{'adapter_identity':'com.example.effects',"
    "                 'idempotency':{'key_derivation':'host', 'recovery':'authoritative'}},"
    " 'scope_projection':{'adapter_identity':'com.example.scope'},"
    " 'evaluation_binding':{'adapter_identity':'com.example.evaluation',"
    "                       'corpus':{'name':'order-status', 'digest':" NO_DIGEST "}},"
    " 'build_identities':[{'kind':'build', 'name':'com.example.host', 'version':'1.0.0',"
    "                      'digest':" NO_DIGEST "}],"
    " 'signer_custody':'host_managed'," COMMON "}";

const abp_json *abp_starter_draft(abp_arena *arena, const abp_sealed_kind *kind,
                                  const char *timestamp)
{
    abp_buffer out = {.arena = arena};
    for (const char *at = kind == &abp_blueprint ? blueprint : deployment; *at; at++) {
        if (*at == '@')
            abp_buffer_add_text(&out, timestamp);
        else
            abp_buffer_add_char(&out, (char)(*at == '\'' ? '"' : *at));
    }
    return abp_put_finish(&out);
}

abp_status abp_starter(abp_kind kind, const char *created_at, abp_result *result)
{
    const char *fault = abp_making_fault(kind, ABP_NO_SPAN, result);
    if (!result || fault || abp_created_at_fault(created_at))
        return abp_result_refuse(result, fault ? fault : abp_created_at_fault(created_at));
    abp_arena work;
    abp_pass pass;
    abp_result_begin(result, &work, &pass);
    abp_buffer out = {.arena = &work};
    const abp_json *draft = abp_starter_draft(&work, abp_sealed_kind_of(kind), created_at);
    if (draft)
        abp_put_pretty(&out, draft);
    abp_result_set_output(result, &work, abp_buffer_span(&out));
    return abp_result_end(result, ABP_OK, &pass);
}
