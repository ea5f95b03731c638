#include "author/starter.h"

#include "artifact/about.h"
#include "author/made.h"
#include "json/write.h"

#define NO_DIGEST "'" ABP_STAND_IN_DIGEST "'"

#define CEILINGS                                                                                   \
    "'max_attempts':3, 'max_concurrency':1, 'max_depth':2, 'max_descendants':4,"                   \
    "'max_elapsed_ms':60000, 'max_fan_out':2, 'max_tokens':20000,"                                 \
    "'max_cost':{'amount':250000, 'currency':'USD'}"

#define EXTENSIONS(optional)                                                                       \
    "'extensions':{'critical':{}, 'optional':{" optional "}}, 'required_core_fields':[]"

#define ABOUT                                                                                      \
    "'" ABP_ABOUT_NAMESPACE "':{'title':'Order status',"                                           \
    " 'summary':'Answers a question about an order.'}"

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
    " 'evaluation_assertions':[]," EXTENSIONS(ABOUT) "}";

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
    " 'signer_custody':'host_managed'," EXTENSIONS("") "}";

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

/* A container keeps the order of its members. */
static void put_as_written(abp_buffer *out, const abp_json *value)
{
    if (abp_json_count(value))
        abp_put_raw(out, (abp_span){value->data, value->length});
    else
        abp_put_value(out, value);
}

const abp_json *abp_starter_with(abp_arena *arena, const abp_json *starter, const abp_json *own)
{
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    ABP_JSON_EACH (member, starter) {
        const abp_json *other = abp_json_find(own, abp_json_name(member));
        put_as_written(abp_put_name_span(&out, abp_json_name(member)), other ? other : member);
    }
    abp_put_close(&out, '}');
    return abp_put_finish(&out);
}

void abp_put_blank_extensions(abp_buffer *out, const char *name, abp_span body)
{
    abp_put_open(abp_put_name(out, ABP_M_EXTENSIONS), '{');
    abp_put_raw(abp_put_name(out, ABP_M_CRITICAL), abp_span_of("{}"));
    abp_put_open(abp_put_name(out, ABP_M_OPTIONAL), '{');
    abp_put_raw(abp_put_name(out, ABP_ABOUT_NAMESPACE),
                abp_span_of("{\"" ABP_M_TITLE "\":\"\",\"" ABP_M_SUMMARY "\":\"\"}"));
    if (name)
        abp_put_raw(abp_put_name(out, name), body);
    abp_put_close(out, '}');
    abp_put_close(out, '}');
}

void abp_put_highest(abp_buffer *out, const char *member, abp_rule_id order)
{
    const abp_rule *rule = &abp_rules[order];
    abp_put_string(abp_put_name(out, member), rule->fields[rule->field_count - 1].name);
}

void abp_put_capability(abp_buffer *out, const abp_capability *c)
{
    abp_put_open(out, '{');
    abp_put_string(abp_put_name(out, ABP_M_OPERATION_FAMILY), c->name);
    abp_put_text(abp_put_name(out, ABP_M_OPERATION_KIND), c->kind ? c->kind : "mutation");
    abp_put_highest(out, ABP_M_IMPACT_CLASS, ABP_RULE_IMPACT);
    abp_put_highest(out, ABP_M_CLASSIFICATION_CEILING, ABP_RULE_CLASSIFICATION);
    if (c->approval)
        abp_put_text(abp_put_name(out, ABP_M_APPROVAL_TRAIT), c->approval);
    else
        abp_put_highest(out, ABP_M_APPROVAL_TRAIT, ABP_RULE_APPROVAL);
    abp_put_highest(out, ABP_M_AUTHORITY_TRAIT, ABP_RULE_AUTHORITY);
    abp_put_raw(abp_put_name(out, ABP_M_ARGUMENT_SCHEMA),
                c->arguments.data ? c->arguments : abp_span_of("true"));
    abp_put_raw(abp_put_name(out, ABP_M_RESULT_SCHEMA),
                c->results.data ? c->results : abp_span_of("true"));
    abp_put_close(out, '}');
}

void abp_put_release(abp_buffer *out, const abp_evidence *bound)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, ABP_M_BLUEPRINT_ID), bound->blueprint_id);
    abp_put_integer(abp_put_name(out, ABP_M_RELEASE_NUMBER), bound->release_number);
    abp_put_text(abp_put_name(out, ABP_M_CONTENT_DIGEST), bound->digest.text);
    abp_put_close(out, '}');
}

void abp_output_draft(abp_result *result, abp_arena *arena, const abp_json *draft)
{
    abp_buffer out = {.arena = arena};
    if (draft)
        abp_put_pretty(&out, draft);
    abp_result_set_output(result, arena, abp_buffer_span(&out));
}

abp_status abp_starter(abp_kind kind, const char *created_at, abp_result *result)
{
    const char *fault = abp_making_fault(kind, ABP_NO_SPAN, result);
    if (!result || fault || abp_created_at_fault(created_at))
        return abp_result_refuse(result, fault ? fault : abp_created_at_fault(created_at));
    abp_arena work;
    abp_pass pass;
    abp_result_begin(result, &work, &pass);
    abp_output_draft(result, &work, abp_starter_draft(&work, abp_sealed_kind_of(kind), created_at));
    return abp_result_end(result, ABP_OK, &pass);
}
