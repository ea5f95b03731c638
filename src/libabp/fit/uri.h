/* URI references (RFC 3986), as far as $id and $ref need them. Results live in the arena. */
#ifndef ABP_FIT_URI_H
#define ABP_FIT_URI_H

#include "base/arena.h"

/* §5.2. A fragment that is empty, or only a slash, is dropped. */
abp_span abp_uri_resolve(abp_arena *arena, abp_span base, abp_span reference);

/* One token of a JSON Pointer in a fragment, without its %XX, ~0 and ~1 escapes (RFC 6901 §6). */
abp_span abp_uri_token(abp_arena *arena, abp_span token);

#endif
