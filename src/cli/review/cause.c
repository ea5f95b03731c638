#include "cli/review/cause.h"

#include "base/suggest.h"

bool review_say(review_case *c, const char *text, const char *help)
{
    c->text = text ? text : c->text;
    c->help = help;
    return true;
}

bool review_say_of_file(review_case *c, const char *text, const char *help)
{
    c->path = "";
    return review_say(c, text, help);
}

bool review_lacks_lines_flag(const review_case *c)
{
    abp_span name = abp_span_of(c->source->input ? c->source->input : "");
    return c->source->role == REVIEW_WIRE && !c->source->line &&
           (abp_span_ends_with(name, ".jsonl") || abp_span_ends_with(name, ".ndjson"));
}

/* Whether `name` has only ASCII letters, digits and `marks`. */
static bool is_made_of(const char *name, const char *marks)
{
    for (; *name; name++)
        if (!abp_is_letter(*name) && !abp_is_digit(*name) && !strchr(marks, *name))
            return false;
    return true;
}

/* Single quotes cover the names that browsers and file managers give, such as "a (1).json". */
const char *review_operand(const review_case *c)
{
    const char *name = c->source->input;
    if (!name || (name[0] == '-' && name[1]) || !is_made_of(name, "._/+- (),"))
        return "FILE";
    return is_made_of(name, "._/+-") ? name : abp_format(c->arena, "'%s'", name);
}

const char *review_in_place(const review_case *c)
{
    abp_span name = abp_span_of(c->source->input ? c->source->input : "");
    return abp_span_ends_with(name, ".json") && !c->source->line
               ? abp_format(c->arena, " -o %s", review_operand(c))
               : "";
}

const char *review_command(const review_case *c, const char *verb)
{
    return c->source->line ? abp_format(c->arena, "sed -n %zup %s | abp %s -", c->source->line,
                                        review_operand(c), verb)
                           : abp_format(c->arena, "abp %s %s", verb, review_operand(c));
}

const char *review_canon_command(const review_case *c)
{
    return abp_format(c->arena, "`%s%s`", review_command(c, "canon"), review_in_place(c));
}

const char *review_list(abp_arena *arena, const char *const *words, const char *conjunction)
{
    abp_buffer list = {.arena = arena};
    for (size_t i = 0; words[i]; i++) {
        if (i && !words[i + 1])
            abp_buffer_printf(&list, " %s ", conjunction);
        else if (i)
            abp_buffer_add_text(&list, ", ");
        abp_buffer_add_text(&list, words[i]);
    }
    return abp_buffer_text(&list);
}

const char *review_offer(abp_arena *arena, abp_span typed, const char *lead,
                         const char *const *words)
{
    const char *meant = abp_suggest(typed, words);
    return meant ? abp_format(arena, "did you mean %s?", meant)
                 : abp_format(arena, "%s %s", lead, review_list(arena, words, "or"));
}

const abp_sealed_kind *review_sealed_kind(const review_case *c)
{
    if (c->source->role == REVIEW_SETTING || c->source->kind == ABP_ENVELOPE)
        return NULL;
    return abp_sealed_kind_of(c->source->kind);
}

const char *review_seal_command(const review_case *c)
{
    return abp_format(c->arena, "`%s%s -o sealed.json`", review_command(c, "seal"),
                      c->source->kind == ABP_DEPLOYMENT ? " --kind deployment" : "");
}
