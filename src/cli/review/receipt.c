#include "cli/review/receipt.h"

#include "federation/carrier.h"
#include "json/skim.h"

static const struct {
    abp_stage stage;
    abp_code code;
    const char *help;
} advice[] = {
    {ABP_STAGE_SIGNATURES, ABP_SIGNATURE_KEY_UNSUPPORTED,
     "give the issuer's key under that id, with --key ID=FILE or in the --context file"},
    {ABP_STAGE_SIGNATURES, ABP_DIGEST_MISMATCH,
     "do not use it, and ask the issuer for the original"},
    {ABP_STAGE_BIND, ABP_COMPATIBILITY_ENTRY_MISSING,
     "check mapping_identity; if it is right, the issuer did not sign for that mapping"},
    {ABP_STAGE_BIND, ABP_INVALID_CONSTRAINT,
     "check the context's times; if they are right, ask the issuer for a new receipt"},
};

bool review_looks_like_task(const abp_json *value)
{
    return abp_json_get(value, "status") &&
           (abp_json_get(value, "id") || abp_json_get(value, "taskId"));
}

/* Only the members that tell a Task, since the others may hold millions of values; or NULL. */
static const abp_json *parse_outline(abp_arena *arena, abp_span text)
{
    static const abp_wanted none[] = {{NULL, NULL}};
    /* Each level may have the members from one further on. */
    static const abp_wanted outline[] = {{"result", outline + 1}, {"task", outline + 2},
                                         {"status", none},        {"id", none},
                                         {"taskId", none},        {NULL, NULL}};
    abp_limits limits = abp_protocol_limits;
    limits.most[ABP_LIMIT_BYTES] = ABP_MAX_TASK_SIZE;
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, arena);
    return abp_json_parse_typed(&pass, abp_json_skim(arena, text, outline), &limits, &document)
               ? document.root
               : NULL;
}

/* Help for a Task that came without --carrier, or within a response; or NULL. */
static const char *advise_on_task(abp_arena *arena, bool is_task, abp_span text)
{
    const abp_json *value = parse_outline(arena, text);
    if (review_looks_like_task(value))
        return is_task ? NULL : "it looks like a Task: give --carrier a2a or --carrier mcp";
    const char *way = "";
    for (const char *const *name = ABP_WORDS("result", "task"); *name; name++) {
        if (abp_json_get(value, *name)) {
            value = abp_json_get(value, *name);
            way = abp_format(arena, "%s.%s", way, *name);
        }
    }
    return review_looks_like_task(value)
               ? abp_format(arena, "the Task is inside a response; `jq %s FILE` takes it out", way)
               : NULL;
}

void review_advise_receiver(abp_arena *arena, bool is_task, review_outcome *outcome)
{
    const struct abp_findings *found = &outcome->result->found;
    cli_message *problem = &outcome->problem;
    bool is_missing = found->code == ABP_MISSING_REQUIRED_FIELD;
    if (is_task && is_missing) {
        problem->text = abp_format(arena, "the Task has no %s", found->subject);
        problem->help = "check that --carrier names the transport that it came by";
    } else if (is_missing && abp_result_digest(outcome->result)) {
        problem->help = "`abp verify --kind envelope` checks an envelope in any state";
    }
    const char *help = advise_on_task(arena, is_task, outcome->json);
    problem->help = help ? help : problem->help;
    for (size_t i = 0; i < ABP_COUNT(advice); i++)
        if (advice[i].stage == found->stage && advice[i].code == found->code)
            problem->help = advice[i].help;
}
