/*
 * No difference goes unreported. Random edits are made, and judged, with jansson alone: once all
 * that the JSON report points to is struck out of both blueprints, what is left must be equal.
 */
#include "compare/diff.h"
#include "support/release.h"

#include <jansson.h>

enum { ROUNDS = 400, RESTART = 12, MOST_EDITS = 4 };

static uint64_t seed = 20261102;

static size_t below(size_t limit)
{
    return test_draw(&seed, limit);
}

static json_t *load(abp_span text)
{
    json_t *value = json_loadb(text.data, text.size, JSON_DECODE_ANY, NULL);
    if (!value)
        cr_assert_fail("not JSON: %s", test_text(text));
    return value;
}

static abp_artifact *release_of(abp_arena *arena, const json_t *draft)
{
    char *text = json_dumps(draft, JSON_COMPACT);
    abp_pass pass;
    abp_document document;
    abp_pass_init(&pass, arena);
    if (!abp_json_parse(&pass, abp_arena_copy(arena, abp_span_of(text)), &abp_open_limits,
                        &document))
        cr_assert_fail("cannot parse %s", text);
    free(text);
    return test_release(arena, document.root);
}

/* ---- Editing ---- */

static const char *const donors[] = {
    "['a/b~c','','type','minimum','com.example/more','ceilings','triggers','outcome','extra']",
    "['public','internal','confidential','restricted']",
    "['ordinary','money','authority','secret']",
    "['none','human_required','separated_human_required']",
    "['none','local_policy','external_authority_required']",
    "['read','computation','mutation']",
    "['manual','delegated','schedule','condition']",
    "['com.example/refund-desk','com.example/more','com.example','org.example']",
    "['EUR','USD','2026-11-02T09:30:00Z','2027-01-01T00:00:00Z']",
    "[1,2,3,500,true,false,null,{},[],{'type':'string'}]",
};

/* Mostly a value from the same family as `old`, so that the edit stays valid. */
static json_t *donor_for(const json_t *old)
{
    size_t start = below(ABP_COUNT(donors));
    for (size_t i = 0;; i++) {
        json_t *family = load(test_quoted(donors[(start + i) % ABP_COUNT(donors)]));
        bool fits = i == ABP_COUNT(donors);
        for (size_t k = 0; k < json_array_size(family); k++)
            fits |= json_equal(json_array_get(family, k), old) ||
                    (json_is_integer(old) && json_is_integer(json_array_get(family, k)));
        json_t *value = json_incref(json_array_get(family, below(json_array_size(family))));
        json_decref(family);
        if (fits)
            return value;
        json_decref(value);
    }
}

static bool descends(const json_t *child)
{
    return (json_is_object(child) || json_is_array(child)) && below(8) != 0;
}

static void edit(json_t *container);

static void edit_array(json_t *array)
{
    size_t size = json_array_size(array);
    size_t at = size ? below(size) : 0;
    json_t *item = json_array_get(array, at);
    size_t choice = item ? below(6) : 0;
    if (choice == 0) {
        json_array_append_new(array, donor_for(item));
    } else if (choice == 1) {
        json_array_remove(array, at);
    } else if (choice == 2) {
        json_array_append(array, item);
        json_array_remove(array, at);
    } else if (choice == 3) {
        json_array_append_new(array, json_deep_copy(item));
        edit(item);
    } else if (descends(item)) {
        edit(item);
    } else {
        json_array_set_new(array, at, donor_for(item));
    }
}

static void edit_object(json_t *object)
{
    void *member = json_object_iter(object);
    for (size_t skip = below(json_object_size(object) + 1); skip; skip--)
        member = json_object_iter_next(object, member);
    json_t *value = json_object_iter_value(member);
    if (!member) {
        static const char *const names[] = {
            "a/b~c", "", "minimum", "com.example/more", "com.example/limits", "attestations"};
        json_object_set_new(object, names[below(ABP_COUNT(names))], donor_for(NULL));
    } else if (descends(value)) {
        edit(value);
    } else if (below(3) == 0) {
        json_object_del(object, json_object_iter_key(member));
    } else {
        json_object_iter_set_new(object, member, donor_for(value));
    }
}

static void edit(json_t *container)
{
    if (json_is_array(container))
        edit_array(container);
    else if (json_is_object(container))
        edit_object(container);
}

/* Replaces `*draft` by one that differs from it and is still valid. */
static void edit_validly(abp_arena *arena, json_t **draft)
{
    for (bool done = false; !done;) {
        json_t *edited = json_deep_copy(*draft);
        edit(edited);
        abp_arena_reset(arena);
        done = !json_equal(edited, *draft) && release_of(arena, edited) != NULL;
        json_decref(done ? *draft : edited);
        *draft = done ? edited : *draft;
    }
}

/* ---- The oracle ---- */

static const char struck[] = "struck out";

static json_t *child_of(json_t *parent, const char *token)
{
    return json_is_array(parent) ? json_array_get(parent, strtoul(token, NULL, 10))
                                 : json_object_get(parent, token);
}

/* RFC 6901: the parent of what `pointer` names, and in `token` its last step. */
static json_t *follow(json_t *node, const char *pointer, char token[64])
{
    for (;;) {
        size_t size = 0;
        for (pointer++; *pointer && *pointer != '/'; pointer++)
            token[size++] = (char)(*pointer == '~' ? "~/"[*++pointer - '0'] : *pointer);
        token[size] = '\0';
        if (!*pointer)
            return node;
        node = child_of(node, token);
    }
}

/* A reordered list is not struck out, but only marked as one whose order does not count. */
static void strike(json_t *root, const json_t *side, bool reordered)
{
    if (!side)
        return;
    char token[64];
    json_t *parent = follow(root, json_string_value(json_object_get(side, "pointer")), token);
    json_t *child = child_of(parent, token);
    if (reordered)
        json_array_append_new(child, json_string("in any order"));
    else if (!json_equal(child, json_object_get(side, "value")))
        cr_assert_fail("the report misquotes %s", json_dumps(side, 0));
    else if (json_is_array(parent))
        json_array_set_new(parent, strtoul(token, NULL, 10), json_string(struck));
    else
        json_object_del(parent, token);
}

static bool is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* What is left of a value, as text. */
static const char *remains(abp_arena *arena, json_t *value)
{
    const char **parts =
        abp_arena_array(arena, json_array_size(value) + json_object_size(value) + 1, sizeof *parts);
    size_t count = 0;
    size_t index;
    const char *name;
    json_t *child;
    bool sorts = json_is_object(value);
    json_array_foreach (value, index, child) {
        sorts |= is_text(child, "in any order");
        if (!is_text(child, struck))
            parts[count++] = remains(arena, child);
    }
    json_object_foreach (value, name, child)
        parts[count++] = abp_format(arena, "%s:%s", name, remains(arena, child));
    if (sorts)
        qsort(parts, count, sizeof *parts, by_text);
    abp_buffer out = {.arena = arena};
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    abp_buffer_add(&out, text, strchr("[{", text[0]) ? 1 : strlen(text));
    free(text);
    for (size_t i = 0; i < count; i++)
        abp_buffer_printf(&out, "%s,", parts[i]);
    abp_buffer_add_char(&out, ')');
    return abp_buffer_text(&out);
}

/* Where only `other` has a list with items, it is enough that each of those is reported. */
static json_t *copy_beside(const json_t *root, json_t *other)
{
    json_t *copy = json_deep_copy(root);
    const char *name;
    json_t *value;
    json_object_foreach (other, name, value)
        if (json_array_size(value) && !json_object_get(copy, name))
            json_object_set_new(copy, name, json_array());
    return copy;
}

static void check_report(abp_arena *arena, json_t *before, json_t *after)
{
    abp_artifact *releases[] = {release_of(arena, before), release_of(arena, after)};
    abp_diff same = abp_diff_compare(arena, releases[1], releases[1], ABP_AS_JSON);
    abp_diff diff = abp_diff_compare(arena, releases[0], releases[1], ABP_AS_JSON);
    abp_buffer out = {.arena = arena};
    abp_diff_render(&out, &diff);
    json_t *report = load(abp_buffer_span(&out));
    json_t *sides[] = {copy_beside(before, after), copy_beside(after, before)};
    size_t index;
    json_t *change;
    json_array_foreach (json_object_get(report, "changes"), index, change) {
        bool reordered = is_text(json_object_get(change, "change"), "reordered");
        strike(sides[0], json_object_get(change, "old"), reordered);
        strike(sides[1], json_object_get(change, "new"), reordered);
    }
    const char *left[] = {remains(arena, sides[0]), remains(arena, sides[1])};
    if (abp_diff_count(&same))
        cr_assert_fail("a blueprint differs from itself at %s", abp_diff_at(&same, 0)->place);
    size_t agreed = 0;
    while (left[0][agreed] && left[0][agreed] == left[1][agreed])
        agreed++;
    if (left[0][agreed] != left[1][agreed])
        cr_assert_fail("unreported: %.200s\nbecame: %.200s", left[0] + agreed, left[1] + agreed);
    json_decref(sides[0]);
    json_decref(sides[1]);
    json_decref(report);
}

static json_t *rich_draft(void)
{
    const char *digest = test_release(test_arena(), test_draft())->evidence.digest.text;
    const abp_json *draft = test_edit(test_draft(), TEST_CRITICAL, "{'a':[1,2,{'b':3}]}");
    draft = test_edit(draft, "/extensions/optional/com.example~1notes", "{'a/b~c':[[1],[2]]}");
    draft = test_edit(draft, "/required_core_fields", "['ceilings','producer']");
    draft = test_edit(draft, "/attestations", "[]");
    draft = test_edit(
        draft, "/signatures",
        abp_format(test_arena(), "[%s,%s]", test_claim("one", digest), test_claim("two", digest)));
    return load(test_bytes(draft));
}

Test(diff, no_difference_goes_unreported_and_a_blueprint_equals_itself)
{
    abp_arena arena;
    abp_arena_init(&arena, NULL);
    json_t *base = rich_draft();
    json_t *untouched = json_deep_copy(base);
    json_t *after = NULL;
    for (size_t round = 0; round < ROUNDS; round++) {
        json_t *before = json_deep_copy(round % RESTART ? after : base);
        json_decref(after);
        after = json_deep_copy(before);
        for (size_t edits = 1 + below(MOST_EDITS); edits; edits--)
            edit_validly(&arena, &after);
        check_report(&arena, before, after);
        check_report(&arena, after, before);
        const char *name;
        json_t *value;
        json_object_foreach (before, name, value)
            if (!json_equal(value, json_object_get(after, name)))
                json_object_del(untouched, name);
        json_decref(before);
    }
    cr_assert_eq(json_object_size(untouched), 0, "never edited: %s", json_dumps(untouched, 0));
    json_decref(untouched);
    json_decref(after);
    json_decref(base);
    abp_arena_free(&arena);
}
