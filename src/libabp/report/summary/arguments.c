#include "report/summary/arguments.h"

#include "report/page/phrase.h"
#include "rules/breach.h"

enum { LONGEST_PATH = 200 };

/* A value that is to be listed. The arguments as a whole have the path "". */
typedef struct place {
    const abp_json *schema; /* NULL allows anything */
    const char *path;
    struct place *next; /* a queue, since references nest too deep for the stack */
    bool is_required;
    bool is_partial; /* other lines may say more of the same value */
    bool is_repeated;
} place;

typedef struct listing {
    abp_arena *arena;
    abp_schema schema;
    const char **listed_as; /* by a schema's place under the root: where its parts were listed */
    place *last;            /* the value at hand, or the latest of its parts */
    abp_buffer arguments;
} listing;

static const struct {
    abp_keyword keyword;
    unsigned types;
    int direction; /* in which it gets stricter */
    const char *words, *unit, *condition;
} limits[] = {
    {ABP_KEYWORD_MAXIMUM, ABP_NUMBERS, -1, "at most", NULL, " if a number"},
    {ABP_KEYWORD_MINIMUM, ABP_NUMBERS, 1, "at least", NULL, " if a number"},
    {ABP_KEYWORD_MAX_LENGTH, ABP_TYPE(STRING), -1, "at most", "character", " if a string"},
    {ABP_KEYWORD_MIN_LENGTH, ABP_TYPE(STRING), 1, "at least", "character", " if a string"},
    {ABP_KEYWORD_MAX_ITEMS, ABP_TYPE(ARRAY), -1, "at most", "item", " if an array"},
    {ABP_KEYWORD_MIN_ITEMS, ABP_TYPE(ARRAY), 1, "at least", "item", " if an array"},
};

/* ---- Reading a schema, with those that it refers to ---- */

static const abp_json *any(const listing *l, const abp_json *schema, abp_keyword keyword)
{
    return abp_keyword_through(&l->schema, schema, keyword);
}

static bool is_false(const abp_json *schema)
{
    return abp_json_is(schema, ABP_JSON_BOOLEAN) && !abp_json_is_true(schema);
}

static unsigned types_of(const listing *l, const abp_json *schema)
{
    unsigned types = ABP_ANY_TYPE;
    for (; schema; schema = abp_target_of(&l->schema, schema))
        types &= is_false(schema) ? 0 : abp_types_named(abp_keyword_in(schema, ABP_KEYWORD_TYPE));
    return types;
}

static bool is_closed(const listing *l, const abp_json *schema)
{
    while (schema && !is_false(abp_keyword_in(schema, ABP_KEYWORD_ADDITIONAL_PROPERTIES)))
        schema = abp_target_of(&l->schema, schema);
    return schema != NULL;
}

static bool is_required(const abp_json *schema, abp_span name)
{
    ABP_JSON_EACH (listed, abp_keyword_in(schema, ABP_KEYWORD_REQUIRED))
        if (abp_span_equal(abp_json_text(listed), name))
            return true;
    return false;
}

/* The first of them that says anything of members, items or forms; or NULL. */
static const abp_json *with_parts(const listing *l, const abp_json *schema)
{
    for (; schema; schema = abp_target_of(&l->schema, schema)) {
        const abp_json *others = abp_keyword_in(schema, ABP_KEYWORD_ADDITIONAL_PROPERTIES);
        if (abp_json_count(abp_keyword_in(schema, ABP_KEYWORD_PROPERTIES)) ||
            abp_json_count(abp_keyword_in(schema, ABP_KEYWORD_REQUIRED)) ||
            abp_keyword_in(schema, ABP_KEYWORD_ITEMS) ||
            abp_keyword_in(schema, ABP_KEYWORD_ONE_OF) || (others && !is_false(others)))
            return schema;
    }
    return NULL;
}

/* ---- One line ---- */

static void add_words(abp_line *words, const char *text)
{
    abp_line_add(words, abp_plain(words->first.text ? ", " : NULL));
    abp_line_add(words, abp_plain(text));
}

static void add_limit(const listing *l, abp_line *words, const abp_json *schema, unsigned types,
                      size_t row)
{
    const abp_json *limit = NULL;
    for (; schema && types & limits[row].types; schema = abp_target_of(&l->schema, schema)) {
        const abp_json *other = abp_keyword_in(schema, limits[row].keyword);
        if (other &&
            (!limit ||
             (abp_json_number(other) - abp_json_number(limit)) * limits[row].direction > 0))
            limit = other;
    }
    if (!limit)
        return;
    const char *amount = limit->integer ? abp_phrase_count(l->arena, abp_json_integer(limit))
                                        : abp_phrase_json(l->arena, limit, NULL);
    if (limits[row].unit)
        amount = abp_format(l->arena, "%s %s%s", amount, limits[row].unit,
                            abp_json_integer(limit) == 1 ? "" : "s");
    bool has_other_types = types & ~limits[row].types & ~ABP_TYPE(NULL);
    add_words(words, abp_format(l->arena, "%s %s%s", limits[row].words, amount,
                                has_other_types ? limits[row].condition : ""));
}

static const abp_json *choices_of(const listing *l, const abp_json *schema)
{
    const abp_json *only = any(l, schema, ABP_KEYWORD_CONST);
    return only ? only : any(l, schema, ABP_KEYWORD_ENUM);
}

/* What the schema says of the value itself. */
static void add_value(const listing *l, abp_line *words, const abp_json *schema, place at)
{
    unsigned types = types_of(l, schema);
    const abp_json *forms = any(l, schema, ABP_KEYWORD_ONE_OF);
    const abp_json *choices = choices_of(l, schema);
    if (types != ABP_ANY_TYPE)
        add_words(words, abp_phrase_types(l->arena, types, abp_type_names));
    if (choices) {
        add_words(words, abp_keyword_of(choices) == ABP_KEYWORD_CONST ? "only " : "one of ");
        abp_line_add(words, abp_literal(abp_phrase_json(l->arena, choices, NULL)));
    }
    if (!words->first.text && !forms && !at.is_partial)
        add_words(words, "any type");
    for (size_t row = 0; row < ABP_COUNT(limits); row++)
        add_limit(l, words, schema, types, row);
    if (forms)
        add_words(words, abp_format(l->arena, "exactly one of %s",
                                    abp_phrase_counted(l->arena, forms->size, "form")));
}

static abp_amount amount_of(const listing *l, place at)
{
    unsigned types = types_of(l, at.schema);
    const abp_json *choices = choices_of(l, at.schema);
    bool has_maximum = any(l, at.schema, ABP_KEYWORD_MAXIMUM) != NULL;
    bool is_number = types == ABP_ANY_TYPE ? has_maximum : types & ABP_NUMBERS;
    for (const abp_json *node = choices; node != abp_json_end(choices); node++)
        is_number |= node->type == ABP_JSON_NUMBER;
    if (!is_number)
        return ABP_NO_AMOUNT;
    bool is_capped = choices || (has_maximum && !(types & ~ABP_NUMBERS & ~ABP_TYPE(NULL)));
    return is_capped && !at.is_partial && !at.is_repeated ? ABP_CAPPED : ABP_MAY_BE_OPEN;
}

static void add_line(listing *l, const char *path, abp_cell words, abp_amount amount)
{
    abp_line line = {.arena = l->arena};
    if (*path) {
        abp_line_add(&line, abp_literal(path));
        abp_line_add(&line, abp_plain(": "));
    }
    abp_line_add(&line, words);
    abp_buffer_add(&l->arguments, &(abp_argument){line.first, amount}, sizeof(abp_argument));
}

/* ---- A value and its parts ---- */

static place below(const listing *l, place at, const char *joint, const char *step)
{
    const char *start = strlen(at.path) > LONGEST_PATH ? "..." : at.path;
    return (place){.path = abp_format(l->arena, "%s%s%s", start, *start ? joint : "", step),
                   .is_partial = at.is_partial,
                   .is_repeated = at.is_repeated};
}

static void queue(listing *l, const abp_json *schema, place at)
{
    place *part = abp_arena_alloc(l->arena, sizeof *part);
    if (!part)
        return;
    *part = at;
    part->schema = schema;
    part->next = l->last->next;
    l->last->next = part;
    l->last = part;
}

static void queue_member(listing *l, const abp_json *object, const abp_json *schema, place at,
                         abp_span name)
{
    place member = below(l, at, ".", abp_phrase_step(l->arena, name));
    member.is_required = is_required(object, name);
    queue(l, schema, member);
}

/* What a reference adds has a path of its own, since another value may share only that. */
static void queue_parts(listing *l, const abp_json *schema, place at)
{
    const abp_json *properties = abp_keyword_in(schema, ABP_KEYWORD_PROPERTIES);
    const abp_json *others = abp_keyword_in(schema, ABP_KEYWORD_ADDITIONAL_PROPERTIES);
    const abp_json *more = with_parts(l, abp_target_of(&l->schema, schema));
    l->listed_as[schema - l->schema.root] = at.path;
    at.is_partial |= more != NULL;
    ABP_JSON_EACH (property, properties)
        queue_member(l, schema, property, at, abp_json_name(property));
    ABP_JSON_EACH (name, abp_keyword_in(schema, ABP_KEYWORD_REQUIRED))
        if (!abp_json_find(properties, abp_json_text(name)))
            queue_member(l, schema, others, at, abp_json_text(name));
    at.is_repeated = true;
    if (others && !is_false(others))
        queue(l, others, below(l, at, ".", "(any other)"));
    if (abp_keyword_in(schema, ABP_KEYWORD_ITEMS))
        queue(l, abp_keyword_in(schema, ABP_KEYWORD_ITEMS), below(l, at, "", "[]"));
    size_t number = 0;
    at.is_partial = true;
    ABP_JSON_EACH (form, abp_keyword_in(schema, ABP_KEYWORD_ONE_OF))
        queue(l, form, below(l, at, " ", abp_format(l->arena, "(form %zu)", ++number)));
    if (more)
        queue(l, more, below(l, at, " ", "(also)"));
}

static void list_value(listing *l, place at)
{
    const abp_json *schema = at.schema;
    if (!types_of(l, schema)) {
        add_line(l, at.path, abp_plain("nothing is allowed"), ABP_NO_AMOUNT);
        return;
    }
    abp_line words = {.arena = l->arena};
    const abp_json *parts = with_parts(l, schema);
    const char *listed = parts ? l->listed_as[parts - l->schema.root] : NULL;
    add_value(l, &words, schema, at);
    bool is_plain_root = !*at.path && !words.last && types_of(l, schema) == ABP_TYPE(OBJECT);
    if (*at.path && is_closed(l, schema))
        add_words(&words, "no unlisted members");
    if (listed) {
        add_words(&words, "with the parts of ");
        abp_line_add(&words, abp_literal(listed));
    }
    if (at.is_required)
        add_words(&words, "required");
    if (!is_plain_root && (words.first.text || !parts))
        add_line(l, at.path, words.first.text ? words.first : abp_plain("any type"),
                 listed ? ABP_MAY_BE_OPEN : amount_of(l, at));
    if (parts && !listed)
        queue_parts(l, parts, at);
}

/* What is left to say of arguments that no line names. */
static const char *the_rest(const listing *l, const abp_json *schema)
{
    static const abp_keyword telling[] = {ABP_KEYWORD_ADDITIONAL_PROPERTIES, ABP_KEYWORD_ONE_OF,
                                          ABP_KEYWORD_ENUM, ABP_KEYWORD_CONST};
    bool is_alone = !l->arguments.size;
    if (types_of(l, schema) != ABP_TYPE(OBJECT))
        return NULL;
    if (is_closed(l, schema))
        return is_alone ? "no arguments" : "and no other argument";
    for (size_t i = 0; i < ABP_COUNT(telling); i++)
        if (any(l, schema, telling[i]))
            return NULL;
    return is_alone ? "any arguments" : "and any other argument";
}

abp_buffer abp_arguments_of(abp_arena *arena, const abp_json *schema)
{
    listing l = {arena, .listed_as = abp_arena_array(arena, schema->extent, sizeof(const char *)),
                 .arguments.arena = arena};
    abp_pass pass;
    abp_pass_init(&pass, arena);
    if (!l.listed_as || !abp_schema_parse(&pass, schema, &l.schema))
        return l.arguments;
    place whole = {schema, .path = ""};
    for (place *at = &whole; at; at = at->next) {
        l.last = at;
        list_value(&l, *at);
    }
    const char *rest = the_rest(&l, schema);
    if (rest)
        add_line(&l, "", abp_plain(rest), ABP_NO_AMOUNT);
    return l.arguments;
}
