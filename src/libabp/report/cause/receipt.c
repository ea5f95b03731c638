/* Advice for someone who received a receipt or a Task. */
#include "report/cause/cause.h"

#include "abp/federation.h"
#include "json/skim.h"
#include "json/write.h"

static const struct {
    abp_stage stage;
    abp_code code;
    const char *help;
} advice[] = {
    {ABP_STAGE_SIGNATURES, ABP_SIGNATURE_KEY_UNSUPPORTED,
     "supply the issuer's key under that id, to the verifier or in the context"},
    {ABP_STAGE_SIGNATURES, ABP_DIGEST_MISMATCH,
     "do not use it, and ask the issuer for the original"},
    {ABP_STAGE_BIND, ABP_COMPATIBILITY_ENTRY_MISSING,
     "check mapping_identity; if it is right, the issuer did not sign for that mapping"},
    {ABP_STAGE_BIND, ABP_INVALID_CONSTRAINT,
     "check the context's times; if they are right, ask the issuer for a new receipt"},
};

bool abp_looks_like_task(const abp_json *value)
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

/* For a Task that was read as an envelope, or that came within a response. */
static void advise_on_task(abp_case *c)
{
    const abp_json *value = parse_outline(c->arena, c->source->text);
    if (abp_looks_like_task(value)) {
        if (c->source->encoding == ABP_IN_JSON &&
            abp_say(c, NULL, "it looks like a Task; read it as one"))
            abp_remedy(c, ABP_TO_READ_AS_TASK, NULL);
        return;
    }
    const char *way = "";
    for (const char *const *name = ABP_WORDS("result", "task"); *name; name++) {
        if (abp_json_get(value, *name)) {
            value = abp_json_get(value, *name);
            way = abp_format(c->arena, "%s.%s", way, *name);
        }
    }
    if (abp_looks_like_task(value) && abp_remedy(c, NULL, NULL))
        c->help =
            abp_format(c->arena, "the Task is inside a response; `jq %s FILE` takes it out", way);
}

void abp_advise_receiver(abp_case *c)
{
    bool is_missing = c->denial->code == ABP_MISSING_REQUIRED_FIELD;
    if (is_missing && c->source->encoding != ABP_IN_JSON) {
        abp_buffer subject = {.arena = c->arena};
        abp_put_subject(&subject, c->denial);
        c->path = "";
        abp_say(c, abp_format(c->arena, "the Task has no %s", abp_buffer_text(&subject)),
                "check that it is read as a Task of the transport that it came by");
        abp_remedy(c, ABP_TO_READ_AS_TASK, NULL);
    } else if (is_missing && strstr(c->denial->reason, "not ended")) {
        c->help = "only a task that has ended has a receipt; verify it as a plain envelope";
        abp_remedy(c, ABP_TO_READ_AS_KIND, abp_kind_name(ABP_ENVELOPE));
    }
    advise_on_task(c);
    for (size_t i = 0; i < ABP_COUNT(advice); i++)
        if (advice[i].stage == c->denial->stage && advice[i].code == c->denial->code)
            c->help = advice[i].help;
}
