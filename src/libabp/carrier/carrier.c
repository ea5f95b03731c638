#include "carrier/carrier.h"

#include "artifact/registry.h"
#include "grammar/walk.h"
#include "json/canonical.h"
#include "json/skim.h"
#include "json/write.h"

typedef struct layout {
    const char *id;
    const char *state; /* the member of `status` that holds it; NULL if `status` itself does */
    const char *holder;
    const char *key;
    const char *old_key;
} layout;

#define STATUS "status"

static const layout layouts[] = {
    [ABP_A2A] = {"id", "state", "metadata", ABP_FEDERATION_URI, ABP_OLD_FEDERATION_URI},
    [ABP_MCP] = {"taskId", NULL, "_meta", ABP_FEDERATION_NAMESPACE, ABP_OLD_FEDERATION_NAMESPACE},
};

static bool is_native(const abp_json *member)
{
    static const char *const natives[] = {ABP_M_TASK_IDENTITY, ABP_M_RECOVERY_HANDLE,
                                          ABP_M_CHECKPOINT_STATUS, ABP_M_TERMINAL_STATE, NULL};
    return abp_span_find(abp_json_name(member), natives) >= 0;
}

static void put_body_members(abp_buffer *out, const abp_json *object)
{
    ABP_JSON_EACH (member, object)
        if (!is_native(member))
            abp_put_value(abp_put_name_span(out, abp_json_name(member)), member);
}

/* Closes the object in `out` and sorts it. */
static bool finish(abp_buffer *out, abp_span *text)
{
    abp_put_close(out, '}');
    const abp_json *written = abp_put_finish(out);
    if (written)
        *text = abp_json_canonical(out->arena, written);
    return written && !out->arena->exhausted;
}

/* ---- From a Task ---- */

/* A host that has tightened the byte limit means it for whatever it is sent. */
bool abp_carrier_parse(abp_pass *pass, abp_transport transport, abp_span text,
                       const abp_limits *limits, abp_document *task)
{
    const layout *names = &layouts[transport];
    const abp_wanted status[] = {{names->state, NULL}, {NULL, NULL}};
    const abp_wanted holder[] = {{names->key, NULL}, {names->old_key, NULL}, {NULL, NULL}};
    const abp_wanted root[] = {
        {names->id, NULL}, {STATUS, status}, {names->holder, holder}, {NULL, NULL}};
    abp_limits roomy = *limits;
    if (roomy.most[ABP_LIMIT_BYTES] == abp_protocol_limits.most[ABP_LIMIT_BYTES])
        roomy.most[ABP_LIMIT_BYTES] = ABP_MAX_TASK_SIZE;
    if (text.size <= roomy.most[ABP_LIMIT_BYTES])
        text = abp_json_skim(pass->arena, text, root);
    return text.data && abp_json_parse_typed(pass, text, &roomy, task);
}

static const abp_json *require(abp_pass *pass, const abp_json *object, const char *name,
                               abp_json_type type)
{
    const abp_json *value = abp_json_get(object, name);
    if (abp_json_is(value, type))
        return value;
    if (value) {
        abp_deny_at(pass, ABP_INVALID_TYPE, value,
                    type == ABP_JSON_STRING ? "expected a string" : "expected an object");
        abp_within(pass, name);
    } else {
        abp_deny_missing_member(pass, object, abp_span_of(name));
    }
    return NULL;
}

static const char *read_state(abp_pass *pass, abp_transport transport, const abp_json *task)
{
    const char *inner = layouts[transport].state;
    const abp_json *status = require(pass, task, STATUS, inner ? ABP_JSON_OBJECT : ABP_JSON_STRING);
    if (!status)
        return NULL;
    const abp_json *spelling = inner ? require(pass, status, inner, ABP_JSON_STRING) : status;
    const char *state = spelling ? abp_state_decode(pass, transport, spelling) : NULL;
    if (!state)
        abp_within(pass, STATUS);
    return state;
}

static const abp_json *find_body(abp_pass *pass, const layout *names, const abp_json *holder)
{
    const abp_json *old = abp_json_get(holder, names->old_key);
    if (old && abp_json_get(holder, names->key)) {
        abp_deny_at(pass, ABP_FEDERATION_MAPPING_CONFLICT, old,
                    "the task has both the current and the deprecated federation key");
        return NULL;
    }
    const abp_json *body =
        require(pass, holder, old ? names->old_key : names->key, ABP_JSON_OBJECT);
    ABP_JSON_EACH (member, body) {
        if (is_native(member)) {
            abp_deny_at(pass, ABP_FEDERATION_MAPPING_CONFLICT, member,
                        "this member travels in the task's own id or status, not in the body");
            return NULL;
        }
    }
    return body;
}

bool abp_carrier_unpack(abp_pass *pass, abp_transport transport, const abp_json *task,
                        abp_span *envelope)
{
    const layout *names = &layouts[transport];
    pass->stage = ABP_STAGE_STRUCTURE;
    if (task->type != ABP_JSON_OBJECT)
        return abp_deny_at(pass, ABP_INVALID_TYPE, task, "expected an object");
    const abp_json *id = require(pass, task, names->id, ABP_JSON_STRING);
    const char *state = id ? read_state(pass, transport, task) : NULL;
    const abp_json *holder = state ? require(pass, task, names->holder, ABP_JSON_OBJECT) : NULL;
    if (!holder)
        return false;
    const abp_json *body = find_body(pass, names, holder);
    if (!body)
        return abp_within(pass, names->holder);

    bool ended = abp_rule_rank(ABP_RULE_TERMINAL_STATE, abp_span_of(state)) >= 0;
    abp_buffer out = {.arena = pass->arena};
    abp_put_open(&out, '{');
    abp_put_value(abp_put_name(&out, ABP_M_TASK_IDENTITY), id);
    abp_put_value(abp_put_name(&out, ABP_M_RECOVERY_HANDLE), id);
    abp_put_text(abp_put_name(&out, ended ? ABP_M_TERMINAL_STATE : ABP_M_CHECKPOINT_STATUS), state);
    put_body_members(&out, body);
    return finish(&out, envelope);
}

/* ---- To a Task ---- */

static const char *spell_state(abp_pass *pass, abp_transport transport, const abp_json *root)
{
    const abp_json *state = abp_json_get(root, ABP_M_TERMINAL_STATE);
    state = state ? state : abp_json_get(root, ABP_M_CHECKPOINT_STATUS);
    if (!state) {
        abp_deny_at(pass, ABP_INVALID_CONSTRAINT, root,
                    "a task needs a status, but there is no checkpoint_status or terminal_state");
        return NULL;
    }
    const char *spelling = abp_state_encode(pass, transport, state);
    if (!spelling)
        abp_within_span(pass, abp_json_name(state));
    return spelling;
}

bool abp_carrier_pack(abp_pass *pass, abp_transport transport, const abp_json *root, abp_span *task)
{
    const layout *names = &layouts[transport];
    pass->stage = ABP_STAGE_STRUCTURE;
    const abp_json *id = abp_json_get(root, ABP_M_TASK_IDENTITY);
    const abp_json *handle = abp_json_get(root, ABP_M_RECOVERY_HANDLE);
    if (!abp_json_equal(pass->arena, id, handle))
        return abp_deny_at(pass, ABP_FEDERATION_MAPPING_CONFLICT, handle,
                           "a task has one id, so recovery_handle must equal task_identity") ||
               abp_within(pass, ABP_M_RECOVERY_HANDLE);
    const char *spelling = spell_state(pass, transport, root);
    if (!spelling)
        return false;

    abp_buffer out = {.arena = pass->arena};
    abp_put_open(&out, '{');
    abp_put_value(abp_put_name(&out, names->id), id);
    abp_put_name(&out, STATUS);
    if (names->state) {
        abp_put_open(&out, '{');
        abp_put_text(abp_put_name(&out, names->state), spelling);
        abp_put_close(&out, '}');
    } else {
        abp_put_text(&out, spelling);
    }
    abp_put_open(abp_put_name(&out, names->holder), '{');
    abp_put_open(abp_put_name(&out, names->key), '{');
    put_body_members(&out, root);
    abp_put_close(&out, '}');
    abp_put_close(&out, '}');
    return finish(&out, task);
}
