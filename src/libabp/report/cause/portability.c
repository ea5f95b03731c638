/* Causes: what the portability scan denies. Nothing here reads the value into the message. */
#include "report/cause/cause.h"

#include "artifact/registry.h"
#include "rules/portability.h"
#include "json/path.h"

#define IF_SECRET "if it is a secret, remove it and replace it wherever it is used"

/* By a word of the rule's reason. */
static const struct {
    const char *word;
    const char *help;
} shapes[] = {
    {"address", "name the resource and let the host supply its address; even in prose, a link or "
                "a leading // is denied"},
    {"PEM", "keys and certificates stay with the host; " IF_SECRET},
    {"unbroken", IF_SECRET "; otherwise shorten it below 32 characters, break it with a dot, or "
                           "write a hash as sha-256:..."},
    {"base64", IF_SECRET "; if it is a path or a name, put a dot in it, as a leading ./ does"},
    {"token", "tokens stay with the host; " IF_SECRET},
    {"fingerprint", "name the key, and let the host hold its fingerprint"},
};

static const char *advise_on_value(const abp_case *c)
{
    if (abp_span_is(abp_json_name(c->value), ABP_M_KEY_ID))
        return "sign under a short, plain key id, not a thumbprint or a URL";
    for (size_t i = 0; i < ABP_COUNT(shapes); i++)
        if (strstr(c->denial->reason, shapes[i].word))
            return shapes[i].help;
    return IF_SECRET;
}

/* Reconcile scans the procedure's body, but no other that it has negotiated as critical. */
static bool is_spared_by_reconcile(const abp_case *c)
{
    const abp_json *region = abp_json_get(abp_json_get(c->root, ABP_M_EXTENSIONS), ABP_M_CRITICAL);
    const abp_json *body = abp_json_child_at(region, c->value->offset);
    return body && !abp_span_is(abp_json_name(body), ABP_PROCEDURE_NAMESPACE);
}

bool abp_cause_portability(abp_case *c)
{
    if (c->denial->code != ABP_FORBIDDEN_PORTABLE_VALUE || !c->value)
        return false;
    const char *help = advise_on_value(c);
    if (c->denial->reason == abp_portability_name_fault(abp_json_name(c->value))) {
        c->offset = c->trail.start;
        help = "the name alone is denied, whatever its value, even as a schema's property; rename "
               "it, or remove it if the host should supply it";
    }
    if (is_spared_by_reconcile(c))
        help = abp_format(c->arena,
                          "verifying scans this critical extension's body, though reconciling "
                          "spares it once it is negotiated and so may accept the file; "
                          "%s",
                          help);
    return abp_say(c, NULL, help);
}
