#include "testkit/mutate/template.h"

#include "crypto/digest.h"

#include <stdlib.h>

/* The artifact is canonical, so its root starts its text and nothing stands between its tokens. */
static abp_span source(const mutate_target *target, size_t from, size_t to)
{
    return (abp_span){target->root->data + from, to - from};
}

static size_t end_of(const abp_json *value)
{
    return value->offset + value->length;
}

static void add_value(abp_buffer *out, const mutate_target *target)
{
    const abp_json *value = target->site->value;
    abp_buffer_add_span(out, source(target, value->offset, end_of(value)));
}

static void add_text(abp_buffer *out, const mutate_target *target)
{
    const abp_json *value = target->site->value;
    abp_buffer_add_span(out, source(target, value->offset + 1, end_of(value) - 1));
}

static void add_next_word(abp_buffer *out, const mutate_target *target)
{
    const abp_rule *rule = &abp_rules[target->site->rule];
    int rank = abp_rule_rank(target->site->rule, abp_json_text(target->site->value));
    abp_buffer_add_text(out, rule->words[(size_t)(rank + 1) % rule->field_count]);
}

static void add_first(abp_buffer *out, const mutate_target *target)
{
    const abp_json *value = target->site->value;
    abp_buffer_add_span(out, source(target, value->offset + 1, end_of(abp_json_first(value))));
}

static void add_name(abp_buffer *out, const mutate_target *target)
{
    const abp_json *value = target->site->value;
    abp_buffer_add_span(out, source(target, value->offset + 1, abp_json_first(value)->offset));
}

static void add_rest(abp_buffer *out, const mutate_target *target)
{
    const abp_json *value = target->site->value;
    abp_buffer_add_span(out, source(target, end_of(abp_json_first(value)) + 1, end_of(value) - 1));
    abp_buffer_add_char(out, ',');
}

static void add_items(abp_buffer *out, const mutate_target *target)
{
    add_text(out, target);
    abp_buffer_add_text(out, abp_json_count(target->site->value) ? "," : "");
}

static void add_port(abp_buffer *out, const mutate_target *target)
{
    const abp_json *port =
        abp_json_get(abp_json_get(target->root, ABP_M_OUTPUT_CONTRACT), ABP_M_PORT);
    abp_buffer_add_span(out, source(target, port->offset, end_of(port)));
}

static void add_fresh(abp_buffer *out, const mutate_target *target)
{
    abp_buffer_add_text(out, target->fresh);
}

static void add_serial(abp_buffer *out, const mutate_target *target)
{
    abp_buffer_printf(out, "%ju", (uintmax_t)target->serial);
}

static void add_digest(abp_buffer *out, const mutate_target *target)
{
    const char *serial = abp_format(out->arena, "%ju", (uintmax_t)target->serial);
    abp_digest digest = abp_digest_of(ABP_NO_DOMAIN, abp_span_of(serial));
    abp_buffer_add_text(out, digest.text);
}

static void add_kind(abp_buffer *out, const mutate_target *target)
{
    abp_buffer_add_text(out, target->kind->name);
}

static void add_other_kind(abp_buffer *out, const mutate_target *target)
{
    abp_buffer_add_text(out,
                        (target->kind == &abp_blueprint ? abp_deployment : abp_blueprint).name);
}

static void add_own_digest(abp_buffer *out, const mutate_target *target)
{
    abp_buffer_add_text(out, target->kind->digest_member);
}

static void add_release(abp_buffer *out, const mutate_target *target)
{
    abp_buffer_add_text(out, target->kind == &abp_blueprint ? "" : "/" ABP_M_BLUEPRINT_RELEASE);
    abp_buffer_add_text(out, "/" ABP_M_RELEASE_NUMBER);
}

static const struct {
    const char *name;
    void (*add)(abp_buffer *out, const mutate_target *target);
} tokens[] = {
    {"value", add_value},
    {"text", add_text},
    {"next word", add_next_word},
    {"first", add_first},
    {"name", add_name},
    {"rest", add_rest},
    {"items", add_items},
    {"port", add_port},
    {"fresh", add_fresh},
    {"serial", add_serial},
    {"digest", add_digest},
    {"kind", add_kind},
    {"other kind", add_other_kind},
    {"own digest", add_own_digest},
    {"release", add_release},
};

static void add_token(abp_buffer *out, const mutate_target *target, abp_span name, size_t copy)
{
    if (abp_span_is(name, "n"))
        abp_buffer_printf(out, "%zu", copy);
    for (size_t i = 0; i < ABP_COUNT(tokens); i++)
        if (abp_span_is(name, tokens[i].name))
            tokens[i].add(out, target);
}

static void add_literal(abp_buffer *out, char c)
{
    if ((c == ']' || c == '}') && abp_span_ends_with(abp_buffer_span(out), ","))
        out->size--;
    if (c == '\'')
        c = '"';
    abp_buffer_add_char(out, (char)(c == '`' ? '\'' : c));
}

static size_t copies(const mutate_site *site, abp_span count)
{
    return abp_span_is(count, "room")
               ? (size_t)abp_rules[site->rule].most - abp_json_count(site->value)
               : strtoul(count.data, NULL, 10);
}

static void expand(abp_buffer *out, const mutate_target *target, abp_span rest, size_t copy)
{
    while (rest.size) {
        char c = rest.data[0];
        rest = abp_span_after(rest, 1);
        if (c == '<') {
            add_token(out, target, abp_span_split(&rest, '>'), copy);
        } else if (c == '(') {
            size_t count = copies(target->site, abp_span_split(&rest, '*'));
            abp_span unit = abp_span_split(&rest, ')');
            for (size_t i = 0; i < count; i++)
                expand(out, target, unit, i);
        } else {
            add_literal(out, c);
        }
    }
}

void mutate_expand(abp_buffer *out, const mutate_target *target, abp_span template)
{
    expand(out, target, template, 0);
}

/* A word made from the artifact's own hash is one that its author could not have put in it. */
const char *mutate_fresh_word(abp_arena *arena, const abp_json *root)
{
    enum { LETTERS = 20 };
    abp_digest digest = abp_digest_of(ABP_NO_DOMAIN, (abp_span){root->data, root->length});
    const char *hash = digest.text + ABP_DIGEST_LENGTH - 1 - LETTERS;
    abp_buffer word = {.arena = arena};
    for (size_t i = 0; i < LETTERS; i++)
        abp_buffer_add_char(&word, (char)('a' + hash[i] % 26));
    return abp_buffer_text(&word);
}
