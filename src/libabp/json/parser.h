/*
 * The inside of the parser. parse.c reads containers and the plainest scalars; scalar.c the rest.
 *
 * Each function that reads takes the position of its first byte, and returns that after its last,
 * or NULL with the pass stopped.
 */
#ifndef ABP_JSON_PARSER_H
#define ABP_JSON_PARSER_H

#include "json/parse.h"

typedef struct abp_parser {
    const char *start;
    const char *end;
    const char *roomy; /* before it, ABP_SCAN_MARGIN more bytes can be read unchecked */
    abp_json *nodes;   /* they move as they grow, so an open container is held by its distance */
    abp_json *next;
    abp_json *last;      /* just past the room */
    abp_json *uncounted; /* up to here, the nodes are surely within their limit */
    uint32_t departures;
    abp_limits limits;
    abp_span name;     /* the last that was not plain */
    const char *quote; /* and where it starts */
    char *unescaped;   /* room for all escaped strings: none is longer than its source */
    abp_pass *pass;
    abp_document *document;
} abp_parser;

static inline uint32_t abp_parser_offset(const abp_parser *p, const char *at)
{
    return (uint32_t)(at - p->start);
}

/* NUL stands for the end, since it is as wrong as the end wherever this is asked. */
static inline char abp_parser_peek(const abp_parser *p, const char *at)
{
    return (char)(ABP_USUALLY(at < p->end) ? *at : '\0');
}

/* Denies a fault of grammar, and returns NULL. */
ABP_COLD const char *abp_parser_malformed(abp_parser *p, const char *at, const char *reason);

/* Notes that the text leaves canonical form here. */
void abp_parser_depart(abp_parser *p, const char *at, abp_departure departure);

/* Any string. `at` is its opening quote. */
const char *abp_parser_string(abp_parser *p, const char *at, abp_span *text);

/* Any scalar, into a node that has its place already. */
const char *abp_parser_scalar(abp_parser *p, const char *at, abp_json *node);

/* The limits and the range of a string or number, which the protocol checks after its delimiter. */
bool abp_parser_check_scalar(abp_parser *p, abp_json *node);

#endif
