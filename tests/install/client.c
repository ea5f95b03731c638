/*
 * A gateway in small: it has only include/abp/ and the shared library, and prints what the command
 * does with --json. client_test.sh compares the two.
 *
 *     client JOB [key=FILE|trust=FILE|host=FILE|digest=DIGEST|context=FILE]... FILE [FILE]
 *
 * JOB is blueprint, deployment, envelope, reconcile, receipt, a2a, show, diff, card or check. The
 * last is of a call of payments.refund.
 */
#include <abp/check.h>
#include <abp/federation.h>
#include <abp/reconcile.h>
#include <abp/report.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct file {
    const char *name;
    char bytes[1 << 16];
    size_t size;
} file;

static abp_verifier *verifier;
static abp_result *result;
static file files[2], context;

static bool is(const char *a, const char *b)
{
    return a && strcmp(a, b) == 0;
}

static file *load(file *into, const char *name)
{
    FILE *in = fopen(name, "rb");
    if (!in)
        exit(3);
    into->name = name;
    into->size = fread(into->bytes, 1, sizeof into->bytes, in);
    fclose(in);
    return into;
}

static abp_status set(const char *name, const char *value)
{
    static file text;
    if (is(name, "digest"))
        return abp_verifier_expect_digest(verifier, value);
    load(is(name, "context") ? &context : &text, value);
    if (is(name, "key"))
        return abp_verifier_load_keys(verifier, text.bytes, text.size, NULL);
    if (is(name, "trust"))
        return abp_verifier_load_trust(verifier, text.bytes, text.size);
    return is(name, "host") ? abp_verifier_load_host(verifier, text.bytes, text.size) : ABP_OK;
}

static const file *as(abp_kind kind, const file *input)
{
    abp_verifier_set_encoding(verifier, kind,
                              strstr(input->name, ".cbor") ? ABP_IN_CBOR : ABP_IN_JSON);
    return input;
}

static void report(const char *name)
{
    fputs(abp_result_report(result, ABP_AS_JSON, name, 0), stdout);
}

static abp_artifact *open_blueprint(const file *input)
{
    abp_artifact *blueprint;
    as(ABP_BLUEPRINT, input);
    if (abp_artifact_open(verifier, ABP_BLUEPRINT, input->bytes, input->size, result, &blueprint) !=
        ABP_OK)
        report(input->name);
    abp_artifact_set_name(blueprint, input->name);
    return blueprint;
}

static void review(const char *job)
{
    abp_artifact *first = open_blueprint(&files[0]);
    abp_artifact *second = first && is(job, "diff") ? open_blueprint(&files[1]) : NULL;
    if (first && is(job, "show"))
        abp_show(first, ABP_AS_JSON, result);
    if (second)
        abp_compare(verifier, first, second, ABP_AS_JSON, result);
    if (first && is(job, "card")) {
        if (abp_check_card(first, files[1].bytes, files[1].size, result) == ABP_OK)
            fputs(abp_result_card(result), stdout);
        else
            report(files[1].name);
    }
    if (first && is(job, "check")) {
        abp_check_value(first, ABP_FOR_CALL, "payments.refund", files[1].bytes, files[1].size,
                        result);
        report(files[1].name);
    }
    if (abp_result_output(result, NULL))
        fputs(abp_result_output(result, NULL), stdout);
    abp_artifact_free(first);
    abp_artifact_free(second);
}

static void reconcile(const char *host)
{
    const file *blueprint = as(ABP_BLUEPRINT, &files[0]);
    const file *deployment = as(ABP_DEPLOYMENT, &files[1]);
    abp_reconcile(verifier, blueprint->bytes, blueprint->size, deployment->bytes, deployment->size,
                  NULL, 0, result);
    const char *input = abp_result_input(result);
    report(is(input, "host") ? host : files[is(input, "deployment")].name);
}

static void verify(const char *job)
{
    abp_kind kind = is(job, "blueprint")    ? ABP_BLUEPRINT
                    : is(job, "deployment") ? ABP_DEPLOYMENT
                                            : ABP_ENVELOPE;
    const file *input = as(kind, &files[0]);
    if (is(job, "a2a"))
        abp_verifier_set_encoding(verifier, kind, ABP_IN_A2A_TASK);
    if (is(job, "a2a") || is(job, "receipt"))
        abp_verify_receipt(verifier, input->bytes, input->size, context.name ? context.bytes : NULL,
                           context.size, result);
    else
        abp_explain(verifier, kind, input->bytes, input->size, result);
    report(input->name);
}

int main(int argc, char **argv)
{
    const char *host = NULL;
    size_t count = 0;
    verifier = abp_verifier_new(NULL);
    result = abp_result_new(NULL);
    for (int i = 2; i < argc; i++) {
        char *equals = strchr(argv[i], '=');
        if (!equals) {
            load(&files[count++ % 2], argv[i]);
            continue;
        }
        *equals = '\0';
        host = is(argv[i], "host") ? equals + 1 : host;
        if (set(argv[i], equals + 1) != ABP_OK)
            return 3;
    }
    if (!count)
        return 3;
    if (is(argv[1], "reconcile"))
        reconcile(host);
    else if (is(argv[1], "show") || is(argv[1], "diff") || is(argv[1], "card") ||
             is(argv[1], "check"))
        review(argv[1]);
    else
        verify(argv[1]);
    abp_status status = abp_result_status(result);
    abp_result_free(result);
    abp_verifier_free(verifier);
    return status == ABP_OK ? 0 : status == ABP_INVALID || status == ABP_UNMET ? 1 : 2;
}
