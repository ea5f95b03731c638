/* From tokens to types. */
#include "lexer.h"

#include <string.h>

typedef struct parser {
    lexer in;
    grammar *rules;
} parser;

static const struct {
    const char *name;
    form form;
    int64_t least;
    int64_t most;
} prelude[] = {
    {"any", ANY, 0, INT64_MAX},
    {"bool", BOOLEAN, 0, 1},
    {"false", BOOLEAN, 0, 0},
    {"true", BOOLEAN, 1, 1},
    {"int", INTEGER, INT64_MIN, INT64_MAX},
    {"number", NUMBER, INT64_MIN, INT64_MAX},
    {"tstr", TEXT, 0, INT64_MAX},
};

static type *parse_type(parser *p);

static void require(const parser *p, bool holds, const char *problem)
{
    if (!holds)
        fail(p->in.file, p->in.line, "unsupported CDDL", problem);
}

static type *new_type(parser *p, form shape)
{
    require(p, p->rules->count < MOST_TYPES, "too many types");
    type *added = &p->rules->types[p->rules->count++];
    *added = (type){
        .form = shape, .most = INT64_MAX, .file = p->in.file, .line = p->in.line, .used = true};
    return added;
}

static void add_field(const parser *p, type *owner, field added)
{
    require(p, owner->field_count < MOST_FIELDS, "too many members or choices");
    for (size_t i = 0; i < owner->field_count; i++)
        require(p, strcmp(owner->fields[i].name.chars, added.name.chars) != 0,
                "a name is repeated");
    owner->fields[owner->field_count++] = added;
}

static type *parse_name(parser *p)
{
    type *named = new_type(p, REFERENCE);
    named->target = lexer_take(&p->in, NAME);
    for (size_t i = 0; i < sizeof prelude / sizeof *prelude; i++) {
        if (strcmp(named->target.chars, prelude[i].name) == 0) {
            named->form = prelude[i].form;
            named->least = prelude[i].least;
            named->most = prelude[i].most;
        }
    }
    return named;
}

static type *parse_array(parser *p)
{
    type *array = new_type(p, ARRAY);
    if (lexer_accept(&p->in, "+")) {
        array->least = 1;
    } else {
        array->least = p->in.kind == DIGITS ? lexer_take_number(&p->in) : 0;
        lexer_expect(&p->in, "*");
        array->most = p->in.kind == DIGITS ? lexer_take_number(&p->in) : INT64_MAX;
    }
    array->item = parse_type(p);
    lexer_expect(&p->in, "]");
    return array;
}

static type *parse_table(parser *p)
{
    type *table = new_type(p, TABLE);
    table->key = parse_type(p);
    lexer_expect(&p->in, "=>");
    table->item = parse_type(p);
    lexer_expect(&p->in, "}");
    return table;
}

static type *parse_map(parser *p)
{
    type *map = new_type(p, MAP);
    while (!lexer_accept(&p->in, "}")) {
        field member = {.about = p->in.about};
        member.optional = lexer_accept(&p->in, "?");
        member.name = lexer_take(&p->in, NAME);
        lexer_expect(&p->in, ":");
        member.type = parse_type(p);
        add_field(p, map, member);
        lexer_accept(&p->in, ",");
    }
    return map;
}

static type *parse_primary(parser *p)
{
    if (lexer_accept(&p->in, "["))
        return parse_array(p);
    if (lexer_accept(&p->in, "{"))
        return lexer_accept(&p->in, "*") ? parse_table(p) : parse_map(p);
    if (lexer_accept(&p->in, "(")) {
        type *inner = parse_type(p);
        lexer_expect(&p->in, ")");
        return inner;
    }
    if (p->in.kind != LITERAL)
        return parse_name(p);
    type *word = new_type(p, TEXT);
    add_field(p, word, (field){.name = lexer_take(&p->in, LITERAL)});
    return word;
}

static type *parse_controlled(parser *p)
{
    type *base = parse_primary(p);
    bool is_text = base->form == TEXT && base->field_count == 0;
    if (lexer_accept(&p->in, ".size")) {
        require(p, is_text && base->most == INT64_MAX, ".size applies once, to tstr");
        lexer_expect(&p->in, "(");
        base->least = lexer_take_number(&p->in);
        lexer_expect(&p->in, "..");
        base->most = lexer_take_number(&p->in);
        lexer_expect(&p->in, ")");
    } else if (lexer_accept(&p->in, ".regexp")) {
        require(p, is_text && !base->pattern.chars[0], ".regexp applies once, to tstr");
        base->pattern = lexer_take(&p->in, LITERAL);
        require(p, base->pattern.chars[0], "the pattern is empty");
    } else if (lexer_accept(&p->in, ".ge")) {
        require(p, base->least == INT64_MIN, ".ge applies once, to int or number");
        base->least = lexer_take_number(&p->in);
    }
    return base;
}

static void add_variant(parser *p, type *variant, type *map)
{
    require(p, map->form == MAP && map->field_count > 0, "a map can only be chosen among maps");
    const field *tag = &map->fields[0];
    require(p, !tag->optional && tag->type->form == TEXT && tag->type->field_count == 1,
            "each map of a choice starts with a literal member");
    const type *first = variant->field_count ? variant->fields[0].type : map;
    require(p, strcmp(first->fields[0].name.chars, tag->name.chars) == 0,
            "each map of a choice starts with the same member");
    add_field(p, variant, (field){.name = tag->type->fields[0].name, .type = map});
}

static type *add_alternative(parser *p, type *choice, type *next)
{
    if (next->form == REFERENCE && strcmp(next->target.chars, "null") == 0) {
        require(p, choice->form != REFERENCE, "null can only be added to a type written in place");
        choice->nullable = true;
        next->used = false;
    } else if (choice->form == TEXT) {
        require(p, choice->field_count > 0 && next->form == TEXT && next->field_count == 1,
                "text can only be chosen among literals");
        add_field(p, choice, next->fields[0]);
        next->used = false;
    } else if (choice->form == VARIANT) {
        add_variant(p, choice, next);
    } else {
        type *variant = new_type(p, VARIANT);
        add_variant(p, variant, choice);
        add_variant(p, variant, next);
        return variant;
    }
    return choice;
}

static type *parse_type(parser *p)
{
    type *choice = parse_controlled(p);
    while (lexer_accept(&p->in, "/")) {
        require(p, !choice->nullable, "null comes last in a choice");
        choice = add_alternative(p, choice, parse_controlled(p));
    }
    return choice;
}

void parse_file(grammar *rules, const char *path)
{
    parser p = {{.in = fopen(path, "r"), .file = path, .line = 1}, rules};
    if (!p.in.in)
        fail(path, 0, "cannot open", path);
    for (lexer_advance(&p.in); p.in.kind != END;) {
        note about = p.in.about;
        text name = lexer_take(&p.in, NAME);
        lexer_expect(&p.in, "=");
        type *rule = parse_type(&p);
        require(&p, rule->form != REFERENCE,
                "a second name for a rule would lose the first's checks");
        rule->name = name;
        rule->about = about;
    }
    fclose(p.in.in);
}
