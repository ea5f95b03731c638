/*
 * An envelope as a Task of A2A or MCP (protocol §11): the task's id and state travel in the
 * transport's own members, and the rest under one key of its metadata.
 */
#ifndef ABP_CARRIER_CARRIER_H
#define ABP_CARRIER_CARRIER_H

#include "carrier/state.h"
#include "json/parse.h"

/* Parses the members of a Task that carry an envelope. No other member can fail it. */
bool abp_carrier_parse(abp_pass *pass, abp_transport transport, abp_span text,
                       const abp_limits *limits, abp_document *task);

/*
 * Puts the parts of `task`, which is any JSON, together as canonical text in the pass's arena. That
 * text is not yet decoded.
 */
bool abp_carrier_unpack(abp_pass *pass, abp_transport transport, const abp_json *task,
                        abp_span *envelope);

/* The canonical text of the Task for a decoded envelope, in the pass's arena. */
bool abp_carrier_pack(abp_pass *pass, abp_transport transport, const abp_json *root,
                      abp_span *task);

#endif
