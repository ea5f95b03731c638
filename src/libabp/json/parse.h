/* The one parser. It reads any JSON within the limits, and notes where it leaves canonical form. */
#ifndef ABP_JSON_PARSE_H
#define ABP_JSON_PARSE_H

#include "json/limits.h"
#include "json/value.h"

/* The ways in which well-formed JSON can differ from RFC 8785. */
typedef enum abp_departure {
    ABP_NO_DEPARTURE,
    ABP_DEPARTS_BY_SPACE,
    ABP_DEPARTS_BY_ORDER,
    ABP_DEPARTS_BY_ESCAPE,
    ABP_DEPARTS_BY_NUMBER,
} abp_departure;

typedef struct abp_document {
    abp_span text; /* borrowed; offsets count from its start */
    const abp_json *root;
    abp_departure departure; /* the first */
    size_t departure_offset;
} abp_document;

/* Faults come in the protocol's order (§3). Nodes are allocated in the pass's arena. */
bool abp_json_parse(abp_pass *pass, abp_span text, const abp_limits *limits,
                    abp_document *document);

/*
 * The same for a file that a person typed, which is read as abp_typed_text() does. Offsets count
 * from the file's first byte, even if that starts a byte order mark.
 */
bool abp_json_parse_typed(abp_pass *pass, abp_span bytes, const abp_limits *limits,
                          abp_document *document);

#endif
