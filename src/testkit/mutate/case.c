#include "testkit/mutate/case.h"

#include "base/utf8.h"
#include "files/path.h"
#include "files/write.h"
#include "testkit/conformance/surface.h"
#include "json/canonical.h"
#include "json/edit.h"
#include "json/write.h"

#include <errno.h>

/* No splice adds more values than this, nor more bytes when it is put into canonical form. */
enum { SPLICE_MARGIN = 4 };

static abp_span framed(abp_arena *arena, const char *frame, const char *form)
{
    abp_span after = abp_span_of(frame ? frame : "^");
    abp_span before = abp_span_split(&after, '^');
    return abp_span_of(
        abp_format(arena, "%.*s%s%s", (int)before.size, before.data, form, after.data));
}

static bool is_within_limits(size_t bytes, size_t nodes)
{
    return bytes <= abp_protocol_limits.most[ABP_LIMIT_BYTES] &&
           nodes <= abp_protocol_limits.most[ABP_LIMIT_NODES];
}

static bool cut(const mutate_target *target, mutate_case *made)
{
    made->bytes = (abp_span){target->root->data, (size_t)target->serial - 1};
    if (abp_utf8_valid_size(made->bytes) < made->bytes.size)
        made->code = ABP_INVALID_ENCODING;
    return true;
}

static bool splice(abp_arena *arena, const mutate_target *target, abp_span text, mutate_case *made)
{
    abp_span whole = {target->root->data, target->root->length};
    const abp_json *value = target->site->value;
    abp_buffer out = {.arena = arena};
    abp_buffer_add(&out, whole.data, value->offset);
    mutate_expand(&out, target, text);
    abp_buffer_add_span(&out, abp_span_after(whole, value->offset + value->length));
    made->bytes = abp_buffer_span(&out);
    return is_within_limits(out.size + SPLICE_MARGIN, target->root->extent + SPLICE_MARGIN);
}

static const abp_json *edited(abp_arena *arena, const mutate_target *target, abp_span edits)
{
    const abp_json *root = target->root;
    while (root && edits.data) {
        abp_span value = abp_span_split(&edits, ';');
        abp_buffer pointer = {.arena = arena};
        mutate_add_pointer(&pointer, target->site);
        mutate_expand(&pointer, target, abp_span_split(&value, '='));
        abp_buffer json = {.arena = arena};
        mutate_expand(&json, target, value);
        root = abp_json_set_at(arena, root, abp_buffer_span(&pointer),
                               value.data ? abp_buffer_span(&json) : ABP_NO_SPAN);
    }
    return root;
}

/* As the protocol words it, by encoding the covered members. The verifier hashes them in place. */
static abp_digest content_digest(abp_arena *arena, const abp_sealed_kind *kind,
                                 const abp_json *root)
{
    const char *const evidence[] = {ABP_M_ATTESTATIONS, kind->digest_member, ABP_M_SIGNATURES,
                                    NULL};
    abp_buffer out = {.arena = arena};
    abp_put_open(&out, '{');
    ABP_JSON_EACH (member, root)
        if (abp_span_find(abp_json_name(member), evidence) < 0)
            abp_put_value(abp_put_name_span(&out, abp_json_name(member)), member);
    abp_put_close(&out, '}');
    return abp_digest_of(kind->domain, abp_buffer_span(&out));
}

static abp_span declared_digest(const mutate_target *target, const abp_json *root)
{
    return abp_json_text(abp_json_get(root, target->kind->digest_member));
}

static bool edit(abp_arena *arena, const mutate_target *target, abp_span edits, bool reseal,
                 mutate_case *made)
{
    const abp_json *root = edited(arena, target, edits);
    if (reseal &&
        abp_span_equal(declared_digest(target, root), declared_digest(target, target->root))) {
        made->digest = content_digest(arena, target->kind, root);
        root = abp_json_set(arena, root, root, abp_span_of(target->kind->digest_member),
                            abp_json_quote(arena, abp_digest_span(&made->digest)));
    }
    if (!root)
        return false;
    if (made->code == ABP_DIGEST_MISMATCH) {
        abp_digest actual = content_digest(arena, target->kind, root);
        if (abp_span_equal(declared_digest(target, root), abp_digest_span(&actual)))
            return false;
    }
    made->bytes = abp_json_canonical(arena, root);
    return is_within_limits(made->bytes.size, root->extent);
}

static abp_span subject_of(abp_arena *arena, const mutation *row, const mutate_target *target)
{
    if (!row->subject && row->action != MUTATE_SPLICE)
        return mutate_subject(arena, target->site);
    abp_buffer out = {.arena = arena};
    mutate_expand(&out, target, framed(arena, "[^]", row->subject ? row->subject : ""));
    return abp_buffer_span(&out);
}

bool mutate_make(abp_arena *arena, const mutation *row, const char *form,
                 const mutate_target *target, mutate_case *made)
{
    *made = (mutate_case){.code = row->code, .subject = subject_of(arena, row, target)};
    if (row->action == MUTATE_SPLICE && !row->code)
        made->digest = content_digest(arena, target->kind, target->root);
    abp_span text = framed(arena, row->frame, form);
    bool holds;
    if (row->action == MUTATE_CUT)
        holds = cut(target, made);
    else if (row->action == MUTATE_SPLICE)
        holds = splice(arena, target, text, made);
    else
        holds = edit(arena, target, text, row->action == MUTATE_EDIT, made);
    return holds && !arena->exhausted;
}

/* The hash keeps the cases of two artifacts apart, so a file of this name has these bytes. */
int mutate_store(abp_arena *arena, const char *directory, const mutate_case *made,
                 const char **path)
{
    abp_digest hash = abp_digest_of(ABP_NO_DOMAIN, made->bytes);
    abp_buffer name = {.arena = arena};
    for (const char *at = made->id; *at; at++)
        abp_buffer_add_char(&name, (char)(*at == '/' ? '.' : *at));
    abp_buffer_printf(&name, ".%.8s.json", strchr(hash.text, ':') + 1);
    *path = file_join(arena, directory, abp_buffer_text(&name));
    int error = arena->exhausted ? ENOMEM : file_create(*path, made->bytes);
    return error == EEXIST ? 0 : error;
}

static void put_bytes(abp_buffer *out, abp_span bytes)
{
    if (abp_utf8_valid_size(bytes) == bytes.size)
        abp_put_string(abp_put_name(out, "text"), bytes);
    else
        surface_put_bytes(abp_put_name(out, "base64url"), bytes);
}

void mutate_put_case(abp_buffer *out, const mutate_case *made)
{
    abp_put_open(out, '{');
    abp_put_text(abp_put_name(out, "id"), made->id);
    put_bytes(out, made->bytes);
    abp_put_open(abp_put_name(out, "expected"), '{');
    abp_put_text(abp_put_name(out, "verdict"), made->code ? "invalid" : "valid");
    if (made->code)
        abp_put_text(abp_put_name(out, "code"), abp_code_name(made->code));
    else
        abp_put_text(abp_put_name(out, "digest"), made->digest.text);
    if (made->code && !abp_span_is(made->subject, "[]"))
        abp_put_raw(abp_put_name(out, "subject"), made->subject);
    abp_put_close(out, '}');
    abp_put_close(out, '}');
}
