#include "report/cause/cause.h"

#include "base/suggest.h"

bool abp_say(abp_case *c, const char *text, const char *help)
{
    c->text = text ? text : c->text;
    c->help = help;
    return true;
}

bool abp_say_of_file(abp_case *c, const char *text, const char *help)
{
    c->path = "";
    c->trail.pointer = NULL;
    return abp_say(c, text, help);
}

bool abp_remedy(abp_case *c, const char *remedy, const char *operand)
{
    c->remedy = remedy;
    c->operand = operand;
    return true;
}

bool abp_remedy_by_sealing(abp_case *c)
{
    return abp_remedy(c, ABP_TO_SEAL, abp_kind_name(c->source->kind));
}

const char *abp_join(abp_arena *arena, const char *const *words, const char *conjunction)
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

const char *abp_offer(abp_arena *arena, abp_span typed, const char *lead, const char *const *words)
{
    const char *meant = abp_suggest(typed, words);
    return meant ? abp_format(arena, "did you mean %s?", meant)
                 : abp_format(arena, "%s %s", lead, abp_join(arena, words, "or"));
}

const abp_sealed_kind *abp_case_kind(const abp_case *c)
{
    if (c->source->role == ABP_SETTING_TEXT || c->source->kind == ABP_ENVELOPE)
        return NULL;
    return abp_sealed_kind_of(c->source->kind);
}
