/*
 * Two releases: {"old": D, "new": D, "trust": T, "signers": {"old": [ID], "new": [ID]}}. The new
 * one passes only if it has no new capability and no higher ceiling. A set of one gives the verdict
 * of the pair, and neither accepting nor locking lets a number go back or be used again.
 */
#include "abp/check.h"
#include "abp/edit.h"
#include "abp/report.h"
#include "result/releases.h"
#include "support/publish.h"

FUZZ_MUTATOR(.rule = FUZZ_ANY, .keeps_drafts_whole = true,
             .parts = {{"old", ABP_RULE_BLUEPRINT},
                       {"new", ABP_RULE_BLUEPRINT},
                       {"trust", ABP_RULE_TRUST_FILE}})

enum { OLD, NEW, BOTH };

static void require_no_wider(abp_arena *arena, const abp_json *old, const abp_json *new)
{
    abp_index known = abp_json_index_by(arena, abp_json_get(old, ABP_M_CAPABILITY_REQUIREMENTS),
                                        ABP_M_OPERATION_FAMILY);
    ABP_JSON_EACH (capability, abp_json_get(new, ABP_M_CAPABILITY_REQUIREMENTS))
        REQUIRE(abp_json_lookup(&known,
                                abp_json_text(abp_json_get(capability, ABP_M_OPERATION_FAMILY))));
    ABP_JSON_EACH (ceiling, abp_json_get(new, ABP_M_CEILINGS))
        REQUIRE(abp_json_integer(ceiling) <=
                abp_json_integer(
                    abp_json_find(abp_json_get(old, ABP_M_CEILINGS), abp_json_name(ceiling))));
}

static bool share_id(const abp_artifact *const pair[BOTH])
{
    return strcmp(pair[OLD]->evidence.blueprint_id, pair[NEW]->evidence.blueprint_id) == 0;
}

static bool is_replay(const abp_artifact *const pair[BOTH])
{
    return share_id(pair) && !abp_is_same_content(pair[OLD], pair[NEW]) &&
           pair[NEW]->evidence.release_number <= pair[OLD]->evidence.release_number;
}

static void require_compared(abp_pass *pass, abp_verifier *verifier,
                             const abp_artifact *const pair[BOTH], unsigned format)
{
    abp_result *result = fuzz_result(pass);
    unsigned options = format | ABP_TOLERATE_REVIEW;
    abp_status status = abp_compare(verifier, pair[OLD], pair[NEW], options, result);
    fuzz_require_output(result);
    if (status == ABP_OK)
        require_no_wider(pass->arena, pair[OLD]->document.root, pair[NEW]->document.root);
    REQUIRE(abp_compare_all(verifier, &pair[OLD], 1, &pair[NEW], 1, options, result) ==
            (share_id(pair) ? status : ABP_UNMET));
    fuzz_require_output(result);
    REQUIRE(abp_verifier_accept(verifier, pair[NEW]->evidence.digest.text) == ABP_OK);
    status = abp_compare(verifier, pair[OLD], pair[NEW], format, result);
    REQUIRE(!share_id(pair) || (status == ABP_UNMET) == is_replay(pair));
}

static void require_locked(abp_pass *pass, const abp_artifact *const pair[BOTH])
{
    abp_result *first = fuzz_result(pass);
    abp_result *result = fuzz_result(pass);
    REQUIRE(abp_lock_releases(NULL, 0, &pair[OLD], 1, 0, first) == ABP_OK);
    const char *lock = fuzz_require_output(first);
    REQUIRE((abp_lock_releases(lock, strlen(lock), &pair[NEW], 1, 0, result) == ABP_UNMET) ==
            is_replay(pair));
    bool is_reused =
        is_replay(pair) && pair[NEW]->evidence.release_number == pair[OLD]->evidence.release_number;
    REQUIRE((abp_lock_releases(NULL, 0, pair, BOTH, 0, result) == ABP_UNMET) == is_reused);
    REQUIRE(abp_show_catalogue(pair, BOTH, ABP_AS_TEXT, result) == ABP_OK);
    REQUIRE(!is_reused || strstr(fuzz_require_output(result), "number reused"));
}

static void require_followed(abp_pass *pass, const abp_artifact *const pair[BOTH])
{
    abp_verifier *verifier = fuzz_verifier(pass);
    abp_result *result = fuzz_result(pass);
    abp_span bytes = fuzz_bytes_of(pair[NEW]);
    abp_span before = fuzz_bytes_of(pair[OLD]);
    abp_draft *draft;
    abp_artifact *next;
    REQUIRE(abp_check_replacement(before.data, before.size, bytes.data, bytes.size, result) ==
            ABP_OK);
    if (abp_draft_open(verifier, ABP_BLUEPRINT, bytes.data, bytes.size, result, &draft) == ABP_OK &&
        abp_draft_follow(draft, pair[OLD], FUZZ_NOW, result) == ABP_OK &&
        abp_draft_seal(verifier, draft, result, &next) == ABP_OK)
        REQUIRE(next->evidence.release_number > pair[OLD]->evidence.release_number);
    fuzz_require_findings(result);
}

/* The old release's own text serves as a value. */
static void require_readable(abp_pass *pass, const abp_artifact *const pair[BOTH], size_t choice)
{
    static const char *const names[] = {"payments.refund", "orders.read", "request", "outcome"};
    abp_result *result = fuzz_result(pass);
    abp_span value = fuzz_bytes_of(pair[OLD]);
    abp_show(pair[NEW], (unsigned)(choice % (ABP_AS_JSON + 1)), result);
    fuzz_require_output(result);
    abp_show_catalogue(pair, BOTH, (unsigned)(choice % ABP_AS_JSON), result);
    fuzz_require_output(result);
    abp_use use = (abp_use)(choice % ABP_COUNT(names));
    abp_check_value(pair[NEW], use, names[use], value.data, value.size, result);
    fuzz_require_findings(result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[BOTH] = {"old", "new"};
    abp_pass *pass = fuzz_begin();
    const abp_json *root =
        fuzz_parse(pass, fuzz_fill_keys(pass->arena, (abp_span){(const char *)data, size}));
    const abp_json *trust = abp_json_get(root, "trust");
    abp_verifier *verifier = fuzz_verifier(pass);
    const abp_artifact *made[BOTH];
    abp_artifact *opened[BOTH];
    abp_verifier_set_engine(verifier, ABP_ENGINE_SODIUM);
    if (abp_json_is(trust, ABP_JSON_OBJECT))
        abp_verifier_load_trust(verifier, trust->data, trust->length);
    for (size_t i = 0; i < BOTH; i++) {
        unsigned signed_by;
        made[i] = fuzz_publish(pass, abp_json_get(root, names[i]),
                               abp_json_get(abp_json_get(root, "signers"), names[i]), &signed_by);
        if (!made[i])
            return 0;
    }
    abp_span old = fuzz_bytes_of(made[OLD]);
    abp_span new = fuzz_bytes_of(made[NEW]);
    abp_artifact_open_former(verifier, old.data, old.size, fuzz_result(pass), &opened[OLD]);
    abp_artifact_open(verifier, ABP_BLUEPRINT, new.data, new.size, fuzz_result(pass), &opened[NEW]);
    if (opened[OLD] && opened[NEW])
        require_compared(pass, verifier, (const abp_artifact *[]){opened[OLD], opened[NEW]},
                         (const unsigned[]){ABP_AS_TEXT, ABP_AS_MARKDOWN, ABP_AS_JSON}[size % 3]);
    require_locked(pass, made);
    require_followed(pass, made);
    require_readable(pass, made, size);
    return 0;
}
