/* From the name of a value to what completes it. */
#include "describe.h"

#include "abp/report.h"

/* Any other placeholder names a file. */
static const char *const free_text[] = {"DIGEST", "FROM",       "ID",  "KIND", "MODE", "N", "NAME",
                                        "NAME=N", "NAME=VALUE", "REV", "TEXT", "TIME", NULL};

offer offer_for(abp_arena *arena, abp_span placeholder)
{
    abp_buffer words = {.arena = arena};
    if (abp_span_is(placeholder, "[CODE]")) {
        for (size_t i = 0; abp_known_rule(i); i++)
            abp_buffer_printf(&words, "%s%s", i ? " " : "", abp_known_rule(i)->rule);
    } else if (memchr(placeholder.data, '|', placeholder.size)) {
        while (placeholder.data) {
            abp_buffer_add_span(&words, abp_span_split(&placeholder, '|'));
            abp_buffer_add_text(&words, placeholder.data ? " " : "");
        }
    } else if (abp_span_is(placeholder, "DIR")) {
        return (offer){.kind = OFFER_DIRECTORIES};
    } else {
        return (offer){.kind =
                           abp_span_find(placeholder, free_text) < 0 ? OFFER_FILES : OFFER_NOTHING};
    }
    return (offer){OFFER_WORDS, abp_buffer_text(&words)};
}
