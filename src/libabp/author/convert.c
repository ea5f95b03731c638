/* The public calls that write a value in another spelling. */
#include "author/draft.h"
#include "cbor/form.h"
#include "json/write.h"

/* Five times what an artifact may have. It bounds what indentation can make of a small input. */
enum { MAX_NODES = 1000000 };

static bool is_encoding(abp_encoding encoding)
{
    return encoding == ABP_IN_JSON || encoding == ABP_IN_CBOR;
}

static bool write_value(abp_pass *pass, const abp_limits *limits, const abp_json *root,
                        abp_encoding to, bool indents, abp_result *result)
{
    abp_buffer out = {.arena = &result->arena};
    abp_span cbor;
    if (to == ABP_IN_JSON)
        (indents ? abp_put_pretty : abp_put_value)(&out, root);
    else if (abp_cbor_from_json(pass, root, limits, &cbor))
        abp_buffer_add_span(&out, cbor);
    else
        return false;
    result->found.output = (abp_span){abp_buffer_text(&out), out.size};
    return true;
}

static abp_status respell(abp_verifier *verifier, const abp_limits *limits, abp_text source,
                          abp_encoding to, bool indents, abp_result *result)
{
    abp_pass *pass = abp_verifier_begin(verifier, result);
    if (!pass)
        return ABP_BAD_ARGUMENT;
    if (!source.text.data && source.text.size)
        return abp_result_refuse(result, "the bytes are NULL");
    if (!is_encoding(source.encoding) || !is_encoding(to))
        return abp_result_refuse(result, "a value is written as JSON or as CBOR");
    const abp_json *root = abp_typed_value(pass, limits, &source);
    abp_status status = abp_add_denial(result, abp_pass_status(pass, root), pass, &source);
    if (status == ABP_OK)
        status = abp_pass_status(pass, write_value(pass, limits, root, to, indents, result));
    return abp_result_finish(result, status, pass);
}

abp_status abp_convert(abp_verifier *verifier, abp_encoding from, abp_encoding to,
                       const void *bytes, size_t size, abp_result *result)
{
    return respell(verifier, verifier ? &verifier->settings.limits : NULL,
                   (abp_text){{bytes, size}, ABP_DRAFT_TEXT, .encoding = from}, to, false, result);
}

abp_status abp_canonicalize(abp_verifier *verifier, abp_encoding from, bool indents,
                            const void *bytes, size_t size, abp_result *result)
{
    abp_limits limits = abp_open_limits;
    limits.most[ABP_LIMIT_BYTES] = ABP_MAX_DRAFT_SIZE;
    limits.most[ABP_LIMIT_NODES] = MAX_NODES;
    return respell(verifier, &limits, (abp_text){{bytes, size}, ABP_DRAFT_TEXT, .encoding = from},
                   ABP_IN_JSON, indents, result);
}
