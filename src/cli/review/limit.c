/* Causes: one of the eight decoder limits, as it stood for the file at hand. */
#include "cli/review/cause.h"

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

static bool say_limit(review_case *c, abp_limit limit)
{
    unsigned most = c->denial->limit;
    if (limit == ABP_LIMIT_BYTES)
        c->path = "";
    if (limit == ABP_LIMIT_KEY)
        c->offset = c->trail.start;
    if (most < abp_protocol_limits.most[limit])
        return review_say(
            c, abp_format(c->arena, "%s set by --limit %s", c->text, abp_limit_names[limit]),
            abp_format(c->arena, "raise it or leave it out: the protocol allows %u %s",
                       abp_protocol_limits.most[limit], limits[limit].unit));
    bool has_lines = limit == ABP_LIMIT_BYTES && review_lacks_lines_flag(c);
    return review_say(c, abp_format(c->arena, "%s of %u %s", c->text, most, limits[limit].unit),
                      has_lines ? REVIEW_LINES_HELP : limits[limit].way_out);
}

bool review_limit(review_case *c)
{
    for (size_t i = 0; i < ABP_LIMIT_COUNT; i++)
        if (limits[i].code == c->denial->code && c->denial->limit)
            return say_limit(c, (abp_limit)i);
    return false;
}
