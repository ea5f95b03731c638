/* Causes: the slips that people make in JSON, and what other languages allow that it does not. */
#include "report/cause/cause.h"
#include "report/codes.h"

#define STRAIGHT_QUOTES "put names and strings in straight double quotes"
#define NO_COMMENTS "JSON has no comments", "remove the comment"
#define CURLY "a curly quote, as a word processor writes it", STRAIGHT_QUOTES
#define CONFLICT "the marker of a merge conflict", "finish the merge"
#define NO_SUCH_NUMBER "JSON has no such number", "write a finite number"
#define LOWER_CASE "JSON has no such word", "write true, false or null"

/* By what stands where the parser stopped. */
static const struct {
    abp_span start;
    const char *text;
    const char *help;
} slips[] = {
    {ABP_SPAN_INIT("//"), NO_COMMENTS},
    {ABP_SPAN_INIT("/*"), NO_COMMENTS},
    {ABP_SPAN_INIT("#"), NO_COMMENTS},
    {ABP_SPAN_INIT("'"), "JSON has no single quotes", STRAIGHT_QUOTES},
    {ABP_SPAN_INIT("\u201C"), CURLY},
    {ABP_SPAN_INIT("\u201D"), CURLY},
    {ABP_SPAN_INIT("\u201E"), CURLY},
    {ABP_SPAN_INIT("\u2018"), CURLY},
    {ABP_SPAN_INIT("\u00A0"), "a no-break space, as copying from a web page leaves it",
     "replace it with a plain space"},
    {ABP_SPAN_INIT("\u200B"), "an invisible zero-width space", "delete it"},
    {ABP_SPAN_INIT("\uFEFF"), "a byte order mark that is not at the start", "delete it"},
    {ABP_SPAN_INIT("\0"), "a NUL byte", "the file may be damaged or padded; copy it again"},
    {ABP_SPAN_INIT("<<<<<<<"), CONFLICT},
    {ABP_SPAN_INIT("======="), CONFLICT},
    {ABP_SPAN_INIT("NaN"), NO_SUCH_NUMBER},
    {ABP_SPAN_INIT("Infinity"), NO_SUCH_NUMBER},
    {ABP_SPAN_INIT("True"), LOWER_CASE},
    {ABP_SPAN_INIT("False"), LOWER_CASE},
    {ABP_SPAN_INIT("None"), LOWER_CASE},
    {ABP_SPAN_INIT("undefined"), LOWER_CASE},
    {ABP_SPAN_INIT("\\"), NULL,
     "a backslash starts an escape inside a string; write \\\\ for the character itself"},
};

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* The offset just after the last byte before the fault that is not white space. */
static size_t end_of_previous(const abp_case *c)
{
    size_t end = c->offset;
    while (end && is_space(c->source->text.data[end - 1]))
        end--;
    return end;
}

static bool say_trailing(abp_case *c, abp_span rest)
{
    size_t end = end_of_previous(c);
    bool on_new_line = memchr(c->source->text.data + end, '\n', c->offset - end) != NULL;
    if (rest.data[0] != '{')
        return abp_say(c, NULL, "remove what follows, or look for a brace that closes too early");
    if (!on_new_line || c->source->role != ABP_WIRE_TEXT)
        return abp_say(c, "a second JSON value follows the first", "keep one in each file");
    return abp_say(c, "a second JSON value follows the first, as in JSON Lines", ABP_LINES_HELP) &&
           abp_remedy(c, ABP_TO_READ_AS_LINES, NULL);
}

static bool say_unexpected(abp_case *c, char found)
{
    size_t end = end_of_previous(c);
    char previous = (char)(end ? c->source->text.data[end - 1] : '\0');
    if (previous == ',' && (found == '}' || found == ']')) {
        c->offset = end - 1;
        c->path = abp_trail_to(c->arena, c->source->text, c->offset).path;
        return abp_say(c, "JSON allows no trailing comma", "remove the comma");
    }
    if (is_space(found))
        return abp_say(c, NULL,
                       "look for a missing quote; in a string, a line break is \\n and a tab \\t");
    if (end == c->source->text.size - abp_utf8_skip_bom(c->source->text).size)
        return abp_say(c, "the file is not JSON", "check that this is the right file");
    if (abp_is_letter(found) && strchr("{[,:", previous))
        return abp_say(c, NULL, STRAIGHT_QUOTES);
    if ((end < c->offset && !strchr("{[,:", previous)) || (previous == '"' && abp_is_digit(found)))
        return abp_say(c, NULL, "add the comma or colon that is missing before this");
    if (abp_is_digit(found) || found == '.' || found == '+')
        return abp_say(c, NULL, "write a number as 7, -0.5 or 1e21, and anything else in quotes");

    return abp_say(c, NULL, "correct the JSON here, or look just before for a missing quote");
}

bool abp_cause_syntax(abp_case *c)
{
    abp_code code = c->denial->code;
    if (code == ABP_DUPLICATE_MEMBER) {
        c->offset = c->trail.start;
        return abp_say(c, NULL, "keep one of the two: readers differ on which counts");
    }
    if (code != ABP_INVALID_SYNTAX && code != ABP_TRAILING_BYTES)
        return false;
    if (c->offset >= c->source->text.size)
        return abp_say(c, NULL,
                       c->source->role == ABP_WIRE_TEXT
                           ? "it was cut short; copy or download it again"
                           : "close each string, array and object; the file may be cut short");
    abp_span rest = abp_span_after(c->source->text, c->offset);
    for (size_t i = 0; i < ABP_COUNT(slips); i++)
        if (abp_span_take(&rest, slips[i].start))
            return abp_say(c, slips[i].text, slips[i].help);
    return code == ABP_TRAILING_BYTES ? say_trailing(c, rest) : say_unexpected(c, rest.data[0]);
}

/* A string would do only where any value does, and no bound or ceiling takes one. */
bool abp_cause_number(abp_case *c)
{
    if (c->denial->code != ABP_NUMBER_NOT_DOUBLE_EXPRESSIBLE)
        return false;
    abp_span path = abp_span_of(c->path);
    if (abp_span_ends_with(path, ".maximum") || abp_span_ends_with(path, ".minimum"))
        return abp_say(c, NULL,
                       "a bound this large limits nothing that is read exactly; remove it, or "
                       "write one from " ABP_INTEGER_RANGE);
    bool is_free = abp_span_starts_with(path, ABP_M_EXTENSIONS "." ABP_M_OPTIONAL);
    return abp_say(c, NULL,
                   is_free ? "write it as a string" : "write a number from " ABP_INTEGER_RANGE);
}
