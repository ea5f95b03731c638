/*
 * The notation in which the tables write a mutation's text.
 *
 *     '  `            a double quote, a single quote
 *     (3*unit)        the unit three times; a comma that a bracket then follows is dropped
 *     (room*unit)     as many times as the site's list has room for
 *     <n>             inside a unit, the number of that copy
 *     <value>         the site's value as it stands
 *     <text>          the same without its quotes
 *     <next word>     the word after the site's in its enumeration
 *     <first> <rest>  the first child of the site, with any name; the others, each with a comma
 *     <name>          the name of that first child, with its colon
 *     <items>         all children of the site, each with a comma
 *     <port>          the name of an output port, quoted
 *     <kind>          "blueprint" or "deployment", and <other kind> the other
 *     <own digest>    the name of the member that holds the artifact's digest
 *     <release>       the pointer to its release number
 *     <fresh>         a short word that occurs nowhere in the artifact
 *     <serial>        a positive number, and <digest> a tagged digest, that differ for each case
 */
#ifndef ABP_TESTKIT_MUTATE_TEMPLATE_H
#define ABP_TESTKIT_MUTATE_TEMPLATE_H

#include "testkit/mutate/site.h"

/* What a template is filled from. */
typedef struct mutate_target {
    const abp_sealed_kind *kind;
    const abp_json *root;
    const mutate_site *site;
    const char *fresh;
    uint64_t serial;
} mutate_target;

void mutate_expand(abp_buffer *out, const mutate_target *target, abp_span template);

/* A value for `fresh`. */
const char *mutate_fresh_word(abp_arena *arena, const abp_json *root);

#endif
