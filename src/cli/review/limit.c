/* Causes: one of the eight decoder limits, as the protocol sets it or as --limit lowered it. */
#include "cli/review/cause.h"

#include "json/canonical.h"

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

/* The protocol's own limit was passed only if the protocol's limits deny the text likewise. */
static bool was_lowered(const review_case *c)
{
    abp_pass pass;
    abp_pass_init(&pass, c->arena);
    abp_document document;
    return c->source->role == REVIEW_WIRE &&
           (abp_json_parse_canonical(&pass, c->source->text, &abp_protocol_limits, &document) ||
            pass.denial.code != c->denial->code);
}

static bool say_limit(review_case *c, abp_limit limit)
{
    unsigned most = abp_protocol_limits.most[limit];
    if (limit == ABP_LIMIT_BYTES)
        c->path = "";
    /* A draft has more room for bytes, and the denial stands where that ends. */
    if (limit == ABP_LIMIT_BYTES && c->offset > most && c->offset + 1 == c->source->text.size)
        most = (unsigned)c->offset;
    if (limit == ABP_LIMIT_KEY)
        c->offset = c->trail.start;
    if (was_lowered(c))
        return review_say(
            c, abp_format(c->arena, "%s set by --limit %s", c->text, abp_limit_names[limit]),
            abp_format(c->arena, "raise it or leave it out: the protocol allows %u %s", most,
                       limits[limit].unit));
    bool has_lines =
        limit == ABP_LIMIT_BYTES && c->source->role == REVIEW_WIRE && review_is_named_as_lines(c);
    return review_say(c, abp_format(c->arena, "%s of %u %s", c->text, most, limits[limit].unit),
                      has_lines ? "if each line is an artifact, give `abp verify` the flag --lines"
                                : limits[limit].way_out);
}

bool review_limit(review_case *c)
{
    for (size_t i = 0; i < ABP_LIMIT_COUNT; i++)
        if (limits[i].code == c->denial->code)
            return say_limit(c, (abp_limit)i);
    return false;
}
