/* Any text as a lock, to which one release is added. */
#include "abp/author.h"
#include "abp/edit.h"
#include "author/starter.h"
#include "result/artifact.h"
#include "support/artifact.h"
#include "json/canonical.h"
#include "json/edit.h"

FUZZ_MUTATOR(.rule = ABP_RULE_LOCK_FILE)

static abp_artifact *third_release(abp_pass *pass)
{
    const abp_json *draft = abp_starter_draft(pass->arena, &abp_blueprint, "2026-11-02T12:00:00Z");
    abp_span text = abp_json_canonical(pass->arena, abp_json_set(pass->arena, draft, draft,
                                                                 abp_span_of(ABP_M_RELEASE_NUMBER),
                                                                 abp_span_of("3")));
    abp_artifact *sealed;
    REQUIRE(abp_seal(fuzz_verifier(pass), ABP_BLUEPRINT, text.data, text.size, fuzz_result(pass),
                     &sealed) == ABP_OK);
    return sealed;
}

/* The rule that the release fails under a lock, "" if it passes, or NULL if the lock is refused. */
static const char *standing(abp_pass *pass, abp_span lock, const abp_artifact *release, size_t *ids)
{
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    abp_span bytes = release->document.text;
    if (abp_verifier_load_lock(verifier, lock.data, lock.size) != ABP_OK) {
        fuzz_require_finding(abp_verifier_finding(verifier));
        return NULL;
    }
    *ids = verifier->settings.demands.lock.ids.count;
    abp_status status = abp_explain(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result);
    fuzz_require_findings(result);
    return status == ABP_OK ? "" : abp_result_finding(result, 0)->rule;
}

static abp_span edit(abp_pass *pass, abp_span lock, const abp_artifact *release, unsigned options)
{
    abp_result *result = fuzz_result(pass);
    abp_span made;
    if (abp_lock_releases(lock.data, lock.size, &release, 1, options, result) != ABP_OK)
        fuzz_require_findings(result);
    made.data = abp_result_output(result, &made.size);
    return made;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    abp_pass *pass = fuzz_begin();
    abp_span lock = {(const char *)data, size};
    const abp_artifact *release = third_release(pass);
    size_t ids_before = 0;
    size_t ids_after = 0;
    const char *before = standing(pass, lock, release, &ids_before);
    abp_span made = edit(pass, lock, release, ABP_ALLOW_ROLLBACK);
    if (before) {
        REQUIRE(!made.data == (strcmp(before, "release_conflict") == 0));
        REQUIRE(strcmp(before, "rollback") != 0 || !edit(pass, lock, release, 0).data);
    }
    if (!made.data)
        return 0;
    const char *after = standing(pass, made, release, &ids_after);
    REQUIRE(after && !*after && ids_after - ids_before <= 1);
    REQUIRE(abp_span_equal(edit(pass, made, release, 0), made));
    return 0;
}
