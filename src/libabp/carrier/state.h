/* The state codecs (protocol §11). They deny a state that would lose its meaning in crossing. */
#ifndef ABP_CARRIER_STATE_H
#define ABP_CARRIER_STATE_H

#include "abp/federation.h"
#include "json/value.h"

static inline bool abp_is_transport(abp_transport transport)
{
    return transport == ABP_A2A || transport == ABP_MCP;
}

/* Each takes a string, and returns constant text or NULL with a denial. */
const char *abp_state_decode(abp_pass *pass, abp_transport transport, const abp_json *spelling);
const char *abp_state_encode(abp_pass *pass, abp_transport transport, const abp_json *state);

#endif
