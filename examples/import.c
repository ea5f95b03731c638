/*
 * A host's import path: reconcile a blueprint with its deployment, then read the bounds to enforce.
 *
 *     import examples/blueprint.json examples/deployment.json examples/host.json
 */
#include <abp/reconcile.h>
#include <abp/report.h>

#include <stdio.h>

enum { BLUEPRINT, DEPLOYMENT, HOST, FILE_COUNT };

/* One byte more than the protocol allows, so that the library sees and denies a larger file. */
static struct {
    char bytes[ABP_MAX_SIZE + 1];
    size_t size;
} files[FILE_COUNT];

static bool read_files(char **paths)
{
    for (int i = 0; i < FILE_COUNT; i++) {
        FILE *in = fopen(paths[i], "rb");
        if (in)
            files[i].size = fread(files[i].bytes, 1, sizeof files[i].bytes, in);
        bool failed = !in || ferror(in);
        if (failed)
            perror(paths[i]);
        if (in)
            fclose(in);
        if (failed)
            return false;
    }
    return true;
}

static void print_evidence(const abp_result *result, const char *label, const char *pointer)
{
    size_t size;
    const char *json = abp_result_evidence(result, pointer, &size);
    printf("%s: %.*s\n", label, (int)size, json);
}

int main(int argc, char **argv)
{
    if (argc != 1 + FILE_COUNT) {
        fputs("usage: import BLUEPRINT DEPLOYMENT HOST\n", stderr);
        return 2;
    }
    if (!read_files(argv + 1))
        return 2;

    abp_verifier *verifier = abp_verifier_new(NULL);
    abp_result *result = abp_result_new(NULL);
    abp_status status = ABP_NO_MEMORY;
    if (verifier && result)
        status = abp_reconcile(verifier, files[BLUEPRINT].bytes, files[BLUEPRINT].size,
                               files[DEPLOYMENT].bytes, files[DEPLOYMENT].size, files[HOST].bytes,
                               files[HOST].size, result);

    if (status == ABP_OK) {
        printf("imported %s, %s\n", abp_result_blueprint_id(result), abp_result_digest(result));
        print_evidence(result, "token budget", "/effective_bounds/max_tokens");
        print_evidence(result, "approval", "/effective_bounds/approval_trait");
        print_evidence(result, "left to this host", "/not_verified");
    } else {
        const char *why = abp_result_report(result, ABP_AS_TEXT, NULL, 0);
        fputs(why ? why : "out of memory\n", stderr);
    }

    abp_result_free(result);
    abp_verifier_free(verifier);
    return status == ABP_OK ? 0 : status == ABP_INVALID || status == ABP_UNMET ? 1 : 2;
}
