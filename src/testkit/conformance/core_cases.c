#include "testkit/conformance/core_cases.h"

#include "artifact/checks.h"
#include "base/base64url.h"
#include "crypto/ed25519.h"
#include "rules/instance.h"
#include "rules/portability.h"
#include "json/canonical.h"

static bool parse(const surface_call *call, abp_span text, const abp_json **root)
{
    abp_document document;
    bool parsed = abp_json_parse(call->pass, text, &abp_protocol_limits, &document);
    *root = parsed ? document.root : NULL;
    return parsed;
}

bool surface_json_decode(const surface_call *call)
{
    abp_span bytes;
    abp_limits limits;
    abp_document document;
    if (!surface_bytes(call, &bytes) || !surface_limits(call, &limits) ||
        !abp_json_parse(call->pass, bytes, &limits, &document))
        return false;
    abp_put_value(abp_put_name(call->out, "value"), document.root);
    return true;
}

bool surface_canonicalization_encode(const surface_call *call)
{
    abp_span bytes;
    abp_limits limits;
    const abp_json *root;
    abp_span encoded;
    if (!surface_bytes(call, &bytes) || !parse(call, bytes, &root) ||
        !surface_limits(call, &limits) || !abp_json_encode(call->pass, root, &limits, &encoded))
        return false;
    surface_put_bytes(abp_put_name(call->out, "encoded"), encoded);
    return true;
}

bool surface_base64url_decode(const surface_call *call)
{
    abp_span segment;
    if (!surface_text(call, "base64url", &segment))
        return false;
    size_t size = ABP_BASE64URL_DECODED_SIZE(segment.size);
    unsigned char *decoded = abp_arena_alloc(call->pass->arena, size + 1);
    if (!decoded)
        return false;
    abp_code fault = abp_base64url_decode(segment, decoded);
    if (fault != ABP_NO_CODE)
        return abp_deny(call->pass, fault, 0, "expected unpadded base64url");
    surface_put_bytes(abp_put_name(call->out, "decoded"), (abp_span){(const char *)decoded, size});
    return true;
}

static bool verify_declared_digest(const surface_call *call)
{
    static const char *const domains[] = {
        [ABP_DOMAIN_BLUEPRINT] = "blueprint_content",
        [ABP_DOMAIN_DEPLOYMENT] = "deployment_content",
        [ABP_DOMAIN_ENVELOPE] = "federation_envelope",
        [ABP_DOMAIN_SIGNATURE] = "signature",
        [ABP_DOMAIN_EXTENSION_SCHEMA] = "extension_schema",
        [ABP_DOMAIN_EXTENSION_REGISTRY] = "extension_registry",
        [ABP_DOMAIN_CONFORMANCE_REPORT] = "conformance_report",
        [ABP_DOMAIN_CORPUS_INDEX] = "corpus_index",
        NULL,
    };
    abp_span text;
    abp_span name;
    abp_span declared;
    if (!surface_text(call, "text", &text) || !surface_text(call, "declared", &declared) ||
        !surface_bytes(call, &text) || !surface_text(call, "domain", &name))
        return false;
    int position = abp_span_find(name, domains + ABP_DOMAIN_BLUEPRINT);
    if (position < 0)
        return surface_deny_shape(call->pass);
    abp_digest digest = abp_digest_of((abp_domain)(ABP_DOMAIN_BLUEPRINT + position), text);
    return abp_check_digest(call->pass, abp_json_get(call->input, "declared")) &&
           (abp_span_equal(declared, abp_digest_span(&digest)) ||
            abp_deny(call->pass, ABP_DIGEST_MISMATCH, 0, "the text does not have this digest"));
}

bool surface_digest_tagged(const surface_call *call)
{
    const abp_json *tagged = abp_json_get(call->input, "tagged");
    if (!abp_json_is(tagged, ABP_JSON_STRING))
        return verify_declared_digest(call) && surface_affirm(call, "verified");
    abp_put_value(abp_put_name(call->out, "tagged"), tagged);
    return abp_check_digest(call->pass, tagged);
}

static bool read_entry(const surface_call *call, const abp_json **entry)
{
    abp_span text;
    return surface_text(call, "entry", &text) && parse(call, text, entry);
}

bool surface_signature_verify(const surface_call *call)
{
    const abp_json *list = abp_json_get(call->input, "keys");
    const abp_json *entry;
    abp_keys keys;
    return read_entry(call, &entry) && (list || surface_deny_shape(call->pass)) &&
           surface_keys(call->pass, list, &keys) && abp_signature_check(call->pass, entry) &&
           abp_signature_verify(call->pass, entry, &keys) && surface_affirm(call, "verified");
}

void surface_put_strictness(const surface_call *call)
{
    const abp_json *entry;
    unsigned char signature[ABP_SIGNATURE_SIZE];
    if (read_entry(call, &entry) &&
        abp_base64url_decode_exactly(abp_json_text(abp_json_get(entry, ABP_M_SIGNATURE)), signature,
                                     sizeof signature))
        abp_put_bool(abp_put_name(call->out, "strict_signature"), abp_ed25519_is_strict(signature));
}

/* A schema in a file may be any JSON; one in the case must be an object. */
static bool read_schema(const surface_call *call, const abp_json **root)
{
    abp_span text;
    if (abp_json_is(abp_json_get(call->input, "schema_file"), ABP_JSON_STRING))
        return surface_file(call, "schema_file", ".json", &text) && parse(call, text, root);
    *root = abp_json_get(call->input, "schema");
    return abp_json_is(*root, ABP_JSON_OBJECT) || surface_deny_shape(call->pass);
}

/* Only the runner can name a dialect: a schema in an artifact has no place for one. */
static bool check_dialect(const surface_call *call)
{
    const abp_json *dialect = abp_json_get(call->input, "dialect");
    if (!dialect || dialect->type == ABP_JSON_NULL)
        return true;
    if (dialect->type != ABP_JSON_STRING)
        return surface_deny_shape(call->pass);
    return abp_json_text_is(dialect, "https://json-schema.org/draft/2020-12/schema") ||
           abp_deny(call->pass, ABP_SCHEMA_DIALECT_UNKNOWN, 0, "expected JSON Schema 2020-12");
}

bool surface_schema_validate(const surface_call *call)
{
    const abp_json *instance = abp_json_get(call->input, "instance");
    const abp_json *root;
    abp_schema schema;
    return read_schema(call, &root) && (instance || surface_deny_shape(call->pass)) &&
           check_dialect(call) && abp_schema_parse(call->pass, root, &schema) &&
           abp_instance_check(call->pass, &schema, instance) && surface_affirm(call, "valid");
}

bool surface_bounds_new(const surface_call *call)
{
    abp_limits limits;
    if (!surface_limits(call, &limits))
        return false;
    abp_put_open(abp_put_name(call->out, "bounds"), '{');
    for (size_t i = 0; i < ABP_LIMIT_COUNT; i++)
        abp_put_integer(abp_put_name(call->out, abp_limit_names[i]), limits.most[i]);
    abp_put_close(call->out, '}');
    return true;
}

bool surface_portability_scan(const surface_call *call)
{
    abp_span bytes;
    const abp_json *root;
    return surface_bytes(call, &bytes) && parse(call, bytes, &root) &&
           abp_portability_check(call->pass, root, ABP_STRICT) && surface_affirm(call, "clean");
}
