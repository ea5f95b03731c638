/* Mapping 1's rulebook for the library's engine. Every figure and step here is part of that format.
 */
#include "formats/source/widen.h"

#include "fit/pen.h"
#include "fit/steps.h"
#include "formats/yaml/yaml.h"
#include "json/write.h"

enum {
    DEEPEST = 12,
    MOST_SCHEMAS = 512,
    LARGE_VALUE = 400,  /* the nodes of a keyword's value, */
    SMALL_VALUE = 32,   /* and when room is short */
    MOST_BRANCHES = 64, /* these two bound the test for disjointness, which is quadratic in each */
    MOST_NODES = 512,
};

bool source_is_rule(abp_span keyword)
{
    return abp_word_of(keyword) < (abp_word)ABP_DRAFT_07_RULES;
}

bool source_is_inherited(abp_span name)
{
    static const char *const names[] = {"constructor",
                                        "hasOwnProperty",
                                        "isPrototypeOf",
                                        "propertyIsEnumerable",
                                        "toLocaleString",
                                        "toString",
                                        "valueOf",
                                        "__proto__",
                                        "__defineGetter__",
                                        "__defineSetter__",
                                        "__lookupGetter__",
                                        "__lookupSetter__",
                                        NULL};
    return abp_span_find(name, names) >= 0;
}

static const abp_json *target_of(abp_piece *p)
{
    const source_schema *from = p->attempt->context;
    return jsonschema_target(from->compiled, p->from);
}

/* What the runtime demands of a port, besides its schema. The empty set of types is not written. */
static void limit_port(abp_piece *p)
{
    static const abp_sketch strings = {ABP_TYPE(STRING), .limits = {NAN, NAN, NAN, NAN, NAN, NAN}};
    const source_schema *from = p->attempt->context;
    if (p->levels != p->attempt->room.levels)
        return;
    p->sketch.items = from->holds_strings ? &strings : NULL;
    p->sketch.types &= from->types ? from->types : ABP_ANY_TYPE;
    if (p->sketch.types != ABP_ANY_TYPE)
        abp_mark_done(p, ABP_WORD_TYPE);
    if (!p->sketch.types) {
        p->sketch.types = ABP_ANY_TYPE;
        abp_lose(p, ABP_WORD_TYPE, p->from, ABP_LOST_UNSAYABLE);
    }
}

/* Those of the branches and of the finished definitions, with a container for each. */
static bool has_few_nodes(const abp_attempt *a, const abp_index *branches)
{
    abp_pen pen = {.out.arena = a->board.work.arena, .used.arena = a->board.work.arena};
    abp_put_open(&pen.out, '[');
    ABP_ENTRIES (branch, *branches)
        abp_put_sketch(&pen, branch->value);
    ABP_ENTRIES (entry, a->definitions) {
        const abp_definition *definition = entry->value;
        if (definition->sketch)
            abp_put_sketch(&pen, definition->sketch);
    }
    abp_put_close(&pen.out, ']');
    const abp_json *all = pen.is_overfull ? NULL : abp_put_finish(&pen.out);
    return all && all->extent + 1 <= MOST_NODES;
}

static bool are_disjoint(const abp_attempt *a, const abp_index *branches)
{
    if (branches->count > MOST_BRANCHES || !has_few_nodes(a, branches))
        return false;
    ABP_ENTRIES (branch, *branches)
        for (const abp_entry *earlier = branches->entries; earlier != branch; earlier++)
            if (!abp_plainly_disjoint(earlier->value, branch->value))
                return false;
    return true;
}

/* Where no value can match two branches, oneOf and anyOf are the same; so is an allOf of one. */
static bool keep_list(abp_piece *p, abp_word word)
{
    const abp_json *list = p->words[word];
    if (!abp_has_room(p) || !abp_json_is(list, ABP_JSON_ARRAY) || !list->size ||
        list->size > (word == ABP_WORD_ALL_OF ? 1 : MOST_SCHEMAS))
        return false;
    abp_mark before = abp_mark_now(p->attempt);
    abp_index branches = abp_read_all_below(p, list);
    bool is_unchanged = word == ABP_WORD_ONE_OF && abp_is_exact_since(p->attempt, before);
    if (abp_is_overfull(p->attempt) || !(is_unchanged || are_disjoint(p->attempt, &branches))) {
        abp_go_back(p->attempt, before);
        return false;
    }
    p->sketch.branches = branches;
    abp_mark_done(p, word);
    return true;
}

static void keep_branches(abp_piece *p)
{
    if (!keep_list(p, ABP_WORD_ONE_OF) && !keep_list(p, ABP_WORD_ANY_OF))
        keep_list(p, ABP_WORD_ALL_OF);
}

static abp_step *const steps[] = {
    abp_keep_types,    limit_port,         abp_keep_values,
    abp_keep_required, abp_keep_reference, abp_keep_properties,
    abp_keep_items,    keep_branches,      NULL,
};

static const abp_rulebook mapping_1 = {
    steps,
    ABP_DRAFT_07_RULES,
    .most_schemas = MOST_SCHEMAS,
    .most_members = 64,
    .most_bytes = 65536, /* so that 65 ports fit into a blueprint */
    .target = target_of,
    .shuns_name = source_is_inherited,
    .takes_number = yaml_is_finite_number, /* JSON has only stand-ins for the others */
};

static const char *list_lost(abp_arena *arena, const abp_buffer *losses)
{
    bool is_lost[ABP_NO_WORD] = {false};
    ABP_EACH (abp_loss, loss, losses)
        is_lost[loss->word] = true;
    abp_buffer out = {.arena = arena};
    for (abp_word word = 0; word < ABP_NO_WORD; word++)
        if (is_lost[word])
            abp_buffer_printf(&out, "%s%s", out.size ? ", " : "", abp_words[word].spelling.data);
    return losses->size ? abp_buffer_text(&out) : NULL;
}

/* The last attempt has no subschemas and only small values, so it always fits. */
source_widened source_widen(abp_arena *arena, source_schema from)
{
    source_widened result = {0};
    abp_arena scratch;
    abp_arena_init(&scratch, &arena->allocator);
    for (int left = 2 * (DEEPEST + 1); left-- > 0 && !result.schema && !arena->exhausted;) {
        abp_arena_reset(&scratch);
        abp_attempt attempt = {&mapping_1,
                               &from,
                               {left / 2, .largest_value = left % 2 ? LARGE_VALUE : SMALL_VALUE},
                               .board.work = {&scratch, SIZE_MAX}};
        const abp_json *schema = abp_attempt_run(&attempt, from.value);
        abp_buffer copy = {.arena = arena};
        arena->exhausted |= scratch.exhausted;
        if (schema) {
            abp_put_value(&copy, schema);
            result = (source_widened){abp_put_finish(&copy), list_lost(arena, &attempt.losses)};
        }
    }
    abp_arena_free(&scratch);
    return result;
}
