/* Causes: one of the eight decoder limits, as it stood for the file at hand. */
#include "report/cause/cause.h"

static const struct {
    abp_code code;
    const char *unit;
    const char *way_out;
} limits[ABP_LIMIT_COUNT] = {
    [ABP_LIMIT_BYTES] = {ABP_CEILING_BYTES, "bytes",
                         "check that this is the right file, and keep bulk data out of it"},
    [ABP_LIMIT_DEPTH] = {ABP_CEILING_DEPTH, "levels", "flatten the value"},
    [ABP_LIMIT_MEMBERS] = {ABP_CEILING_MEMBERS, "members", "split the object"},
    [ABP_LIMIT_ITEMS] = {ABP_CEILING_ITEMS, "items", "split the array"},
    [ABP_LIMIT_NODES] = {ABP_CEILING_NODES, "values", "keep bulk data out of the file"},
    [ABP_LIMIT_STRING] = {ABP_CEILING_STRING, "bytes", "shorten the string, or split it"},
    [ABP_LIMIT_KEY] = {ABP_CEILING_KEY, "bytes", "shorten the name"},
    [ABP_LIMIT_NUMBER_LEXEME] = {ABP_CEILING_NUMBER_LEXEME, "characters",
                                 "write fewer digits: a double keeps 17"},
};

static bool say_limit(abp_case *c, abp_limit limit)
{
    unsigned most = c->denial->limit;
    if (limit == ABP_LIMIT_BYTES)
        c->path = "";
    if (limit == ABP_LIMIT_KEY)
        c->offset = c->trail.start;
    const char *text = abp_format(c->arena, "%s of %u %s", c->text, most, limits[limit].unit);
    if (most >= abp_protocol_limits.most[limit])
        return abp_say(c, text, limits[limit].way_out);
    return abp_say(c, text,
                   abp_format(c->arena, "that limit was tightened; the protocol allows %u %s",
                              abp_protocol_limits.most[limit], limits[limit].unit)) &&
           abp_remedy(c, ABP_TO_RAISE_LIMIT, abp_limit_names[limit]);
}

bool abp_cause_limit(abp_case *c)
{
    for (size_t i = 0; i < ABP_LIMIT_COUNT; i++)
        if (limits[i].code == c->denial->code && c->denial->limit)
            return say_limit(c, (abp_limit)i);
    return false;
}
