/* Causes: what editors and JSON libraries do to canonical bytes. All are named at once. */
#include "report/cause/cause.h"

#include "json/edit.h"
#include "json/escape.h"
#include "json/number.h"

typedef enum habit {
    MARK,
    CRLF,
    INDENTS,
    SPACES,
    UNSORTED,
    CODE_POINT_ORDER,
    ESCAPES,
    NUMBERS,
    FINAL_BREAK,
    HABIT_COUNT,
} habit;

typedef struct survey {
    bool has[HABIT_COUNT];
    const abp_json *number; /* the first that is not canonical */
} survey;

/* Each follows "the file". */
static const char *const phrases[HABIT_COUNT] = {
    [MARK] = "starts with a byte order mark",
    [CRLF] = "has CRLF line endings",
    [INDENTS] = "is pretty-printed",
    [SPACES] = "has white space outside its strings",
    [UNSORTED] = "has members out of order",
    [CODE_POINT_ORDER] = "sorts its members by code point instead of by UTF-16 code unit",
    [ESCAPES] = "has a needless escape in a string",
    [NUMBERS] = "has a number that is not in its shortest form",
    [FINAL_BREAK] = "ends with a line break",
};

/* The text has parsed, so every backslash in it starts a good escape. */
static bool has_odd_escape(abp_span text)
{
    for (abp_span_split(&text, '\\'); text.data; abp_span_split(&text, '\\')) {
        abp_span escape = {text.data - 1, text.size + 1};
        uint32_t code_point = 0;
        escape.size = abp_escape_read(escape, &code_point);
        if (!abp_escape_is_canonical(escape, code_point))
            return true;
        text = abp_span_after(text, escape.size - 1);
    }
    return false;
}

static void survey_layout(survey *s, abp_span text, const abp_json *root)
{
    for (size_t at = 0; at < text.size; at++) {
        char c = text.data[at];
        bool is_after = at >= root->offset + root->length;
        if (c == '"')
            at = abp_string_end(text, at);
        else if (c == '\r' && abp_span_starts_with(abp_span_after(text, at), "\r\n"))
            s->has[CRLF] = true;
        else if ((c == '\n' || c == '\r') && at >= root->offset)
            s->has[is_after ? FINAL_BREAK : INDENTS] = true;
        else if (c == ' ' || c == '\t' || c == '\n' || c == '\r')
            s->has[SPACES] = true;
    }
    s->has[SPACES] &= !s->has[INDENTS];
}

static void survey_order(survey *s, const abp_json *object)
{
    abp_span previous = ABP_NO_SPAN;
    ABP_JSON_EACH (member, object) {
        abp_span name = abp_json_name(member);
        if (previous.data && abp_utf16_compare(previous, name) > 0)
            s->has[abp_span_compare(previous, name) < 0 ? CODE_POINT_ORDER : UNSORTED] = true;
        previous = name;
    }
}

static void survey_values(survey *s, const abp_json *root)
{
    for (const abp_json *node = root; node != abp_json_next(root); node++) {
        if (node->type == ABP_JSON_OBJECT)
            survey_order(s, node);
        else if (node->type == ABP_JSON_NUMBER && !node->canonical && !s->number)
            s->number = node;
    }
    s->has[NUMBERS] = s->number != NULL;
    s->has[CODE_POINT_ORDER] &= !s->has[UNSORTED];
}

static const char *describe_number(const abp_case *c, const abp_json *number)
{
    if (abp_trail_to(c->arena, c->source->text, number->offset).is_private)
        return phrases[NUMBERS];
    char canonical[ABP_NUMBER_SIZE];
    return abp_format(c->arena, "writes %.*s for %s", (int)number->length, number->data,
                      abp_number_write(abp_json_number(number), canonical).data);
}

static const char *describe(const abp_case *c, const survey *s)
{
    const char *found[HABIT_COUNT + 1] = {NULL};
    size_t count = 0;
    for (size_t i = 0; i < HABIT_COUNT; i++)
        if (s->has[i])
            found[count++] = i == NUMBERS && s->number ? describe_number(c, s->number) : phrases[i];
    return abp_format(c->arena, "the file %s, which canonical form forbids",
                      abp_join(c->arena, found, "and"));
}

/* As a draft the text has no spelling to fault, so this recurses once. */
static const char *describe_next_fault(abp_case *c, const abp_json *canonical, abp_denial *denial)
{
    denial->offset = abp_json_origin(c->root, canonical, denial->offset)->offset;
    abp_text draft = *c->source;
    draft.role = ABP_DRAFT_TEXT;
    abp_finding next = abp_explain_denial(c->arena, &draft, denial);
    abp_remedy(c, next.remedy, next.operand);
    return abp_format(c->arena, "in canonical form it is still denied, at %zu:%zu: %s: %s; %s",
                      next.place.line, next.place.column, next.rule, next.message, next.help);
}

static const char *advise(abp_case *c)
{
    abp_remedy(c, ABP_TO_CANONICALIZE, NULL);
    const abp_sealed_kind *kind = abp_case_kind(c);
    const abp_json *root = kind ? abp_json_normalize(c->arena, c->root) : NULL;
    if (!root)
        return "write it in canonical form";
    abp_pass pass;
    abp_pass_init(&pass, c->arena);
    abp_digest digest;
    if (!abp_check_structure(&pass, kind, root) || !abp_check_portability(&pass, kind, root, NULL))
        return c->arena->exhausted ? "" : describe_next_fault(c, root, &pass.denial);
    if (abp_check_content(&pass, kind, root, &digest))
        return "the content is otherwise valid and its digest matches, so canonical form restores "
               "the exact bytes";
    abp_remedy_by_sealing(c);
    return "the content was also changed after sealing, so its digest does not match; get the "
           "original, or if the change is yours seal it again";
}

bool abp_cause_spelling(abp_case *c)
{
    bool has_mark = abp_utf8_skip_bom(c->source->text).size < c->source->text.size;
    if (c->source->role != ABP_WIRE_TEXT ||
        (!has_mark && c->denial->code != ABP_NON_CANONICAL_BYTES))
        return false;
    if (!c->root)
        return has_mark && c->denial->code == ABP_INVALID_SYNTAX &&
               abp_say_of_file(c,
                               "the file starts with a byte order mark, and the JSON after "
                               "it is faulty too",
                               "remove the mark, and then mend the JSON") &&
               abp_remedy(c, ABP_TO_READ_TYPED, NULL);
    survey s = {.has = {[MARK] = has_mark, [ESCAPES] = has_odd_escape(c->source->text)}};
    survey_layout(&s, c->source->text, c->root);
    survey_values(&s, c->root);
    if (s.has[INDENTS] || s.has[SPACES])
        c->path = "";
    return abp_say(c, describe(c, &s), advise(c));
}
