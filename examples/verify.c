/* verify BLUEPRINT KEY: is this blueprint intact, and did the holder of this key sign it? */
#include <abp/abp.h>

#include <stdio.h>
#include <stdlib.h>

/* One byte more than the protocol allows, so that a longer file is denied rather than cut. */
static char bytes[ABP_MAX_SIZE + 1];

static size_t read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (!file || ferror(file)) {
        perror(path);
        exit(2);
    }
    fclose(file);
    return size;
}

static int report(abp_status status, const abp_result *result)
{
    if (status == ABP_OK) {
        printf("valid: %s %s\n", abp_result_blueprint_id(result), abp_result_digest(result));
        return 0;
    }
    const abp_finding *why = abp_result_finding(result, 0);
    if (status != ABP_INVALID && status != ABP_UNMET) {
        fprintf(stderr, "could not tell: %s\n", abp_status_text(status));
        return 2;
    }
    printf("%s: %s: %s\n  %s\n", abp_status_text(status), why->rule, why->message,
           why->help ? why->help : "");
    return 1;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: verify BLUEPRINT KEY.jwk\n", stderr);
        return 2;
    }
    abp_verifier *verifier = abp_verifier_new(NULL);
    abp_result *result = abp_result_new(NULL);
    int code = 2;
    if (abp_verifier_load_keys(verifier, bytes, read_file(argv[2]), NULL) != ABP_OK)
        fprintf(stderr, "%s: %s\n", argv[2], abp_verifier_error(verifier));
    else
        code =
            report(abp_explain(verifier, ABP_BLUEPRINT, bytes, read_file(argv[1]), result), result);
    abp_result_free(result);
    abp_verifier_free(verifier);
    return code;
}
