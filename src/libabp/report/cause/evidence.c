/* Causes: well-formed content that its digest, this host or the caller's keys do not bear out. */
#include "report/cause/cause.h"

#include "artifact/registry.h"
#include "artifact/signature.h"
#include "json/path.h"

static bool say_edited(abp_case *c)
{
    return abp_say(c, "the content does not have this digest: it was changed after sealing",
                   "do not use it, and ask the sender for the original; if the change is yours, "
                   "sealing gives it a new digest") &&
           abp_remedy_by_sealing(c);
}

static const char *advise_on_signature(abp_case *c, const char *id)
{
    switch (c->denial->code) {
    case ABP_SIGNATURE_KEY_UNSUPPORTED:
        if (!c->denial->choices)
            return "ask the signer for the key that is meant for verifying signatures";
        abp_remedy(c, ABP_TO_ADD_KEY, NULL);
        return abp_format(
            c->arena,
            "every signature must verify, so supply this signer's public key under the id \"%s\"",
            id);
    case ABP_SIGNATURE_ALGORITHM_UNSUPPORTED:
        return "the key is off the curve or of small order, so it proves nothing; get the "
               "signer's public key again";
    case ABP_DIGEST_MISMATCH:
        return "it was copied from another artifact, or the content was sealed again after "
               "signing; ask the signer to sign this release";
    case ABP_SIGNATURE_NOT_VERIFIED:
        return "the key is not the signer's, or the signature entry was changed; confirm the key "
               "with the signer, and until then do not use the file";
    default:
        return NULL;
    }
}

static const char *list_supplied_ids(const abp_case *c)
{
    const char *const *ids = c->denial->choices;
    abp_buffer list = {.arena = c->arena};
    if (c->denial->code != ABP_SIGNATURE_KEY_UNSUPPORTED || !ids)
        return "";
    for (size_t i = 0; ids[i]; i++)
        abp_buffer_printf(&list, "%s\"%s\"", i ? ", " : "; the ids supplied are ",
                          abp_excerpt(c->arena, abp_span_of(ids[i])));
    return list.size ? abp_buffer_text(&list) : "; no key was supplied";
}

static bool say_signature(abp_case *c)
{
    const abp_json *entry = c->root;
    while (entry && !abp_json_get(entry, ABP_M_SIGNED_ATTRIBUTES))
        entry = abp_json_child_at(entry, c->denial->offset);
    if (!entry)
        return false;
    const char *id = abp_discreet(c->arena, abp_signature_attribute(entry, ABP_M_KEY_ID));
    return abp_say(c,
                   abp_format(c->arena, "%s (key id \"%s\")%s", c->text, id, list_supplied_ids(c)),
                   advise_on_signature(c, id));
}

#define FEDERATION_SCHEMA                                                                          \
    "{\"additionalProperties\":false,\"properties\":{\"audience\":{\"type\":\"string\"},"          \
    "\"issuer\":{\"type\":\"string\"},\"subject\":{\"type\":\"string\"}},\"type\":\"object\"}"
#define PROCEDURE_SCHEMA                                                                           \
    "the content of spec/grammar/derived/procedure.schema.json, from release 1.2.0 of "            \
    "github.com/baselabs/agent_blueprint_protocol"

/* The protocol ships the pins of its own extensions, but leaves their schemas to the host. */
static const char *advise_on_shipped_schema(const abp_case *c)
{
    const abp_registration *shipped = abp_registry_find(abp_json_name(c->value));
    if (!shipped || (c->denial->code != ABP_EXTENSION_SCHEMA_UNAVAILABLE &&
                     c->denial->code != ABP_EXTENSION_SCHEMA_DIGEST_MISMATCH))
        return NULL;
    bool is_procedure = strcmp(shipped->name, ABP_PROCEDURE_NAMESPACE) == 0;
    return abp_format(c->arena, "under support.schemas in the host file, give \"%s\" %s",
                      shipped->name, is_procedure ? PROCEDURE_SCHEMA : FEDERATION_SCHEMA);
}

/* A fault of the host's schema, or of the body against it, has the code that the schema gave. */
static bool say_negotiation(abp_case *c)
{
    abp_code code = c->denial->code;
    if (code == ABP_PROTOCOL_REVISION_UNSUPPORTED)
        return abp_say(
            c, abp_format(c->arena, "%s, %jd", c->text, (intmax_t)abp_json_integer(c->value)),
            NULL);
    if (code == ABP_REQUIRED_CORE_FIELD_UNSUPPORTED)
        return abp_say(c,
                       abp_format(c->arena, "%s, \"%s\"", c->text,
                                  abp_discreet(c->arena, abp_json_text(c->value))),
                       NULL);
    const abp_json *region = abp_json_get(abp_json_get(c->root, ABP_M_EXTENSIONS), ABP_M_CRITICAL);
    const char *name = abp_code_name(code);
    if (abp_span_starts_with(abp_span_of(name), "extension_")) {
        c->offset = c->trail.start;
        return abp_say(c, NULL, advise_on_shipped_schema(c)) &&
               abp_remedy(c, ABP_TO_EDIT_HOST, NULL);
    }
    if (!abp_json_child_at(region, c->denial->offset))
        return false;
    abp_remedy(c, ABP_TO_EDIT_HOST, NULL);
    return abp_say(c, NULL,
                   abp_span_starts_with(abp_span_of(name), "schema_")
                       ? "correct the schema under support.schemas in the host file"
                       : "a critical extension's body must fit its schema, which is under "
                         "support.schemas in the host file");
}

bool abp_cause_evidence(abp_case *c)
{
    if (!c->root || c->source->role == ABP_SETTING_TEXT)
        return false;
    switch (c->denial->stage) {
    case ABP_STAGE_DIGEST:
        return c->denial->code == ABP_DIGEST_MISMATCH && abp_case_kind(c) && say_edited(c);
    case ABP_STAGE_NEGOTIATION:
        return say_negotiation(c);
    case ABP_STAGE_SIGNATURES:
        return say_signature(c);
    default:
        return false;
    }
}
