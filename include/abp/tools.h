/*
 * libabp: start from the tools that an agent really has, and notice when one changes.
 *
 *     abp_tools *tools = abp_tools_new(NULL);
 *     if (abp_tools_add(tools, "mail", list, list_size, result) == ABP_OK &&
 *         abp_starter_from_tools(tools, false, "2026-01-31T12:00:00Z", result) == ABP_OK)
 *         fputs(abp_result_output(result, NULL), stdout);
 *     abp_tools_free(tools);
 *
 * A finding about a list has the input "tools", and its `file` counts the lists that were added.
 */
#ifndef ABP_TOOLS_H
#define ABP_TOOLS_H

#include "abp.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct abp_tools abp_tools;

/* ---- Reading lists -------------------------------------------------------------------------- */

/* An empty set of tools. Ownership is as for a verifier. */
ABP_API abp_tools *abp_tools_new(const abp_allocator *allocator);
ABP_API void abp_tools_free(abp_tools *tools);

/*
 * Adds an MCP tools/list result or response, or an OpenAI or Anthropic list, of at most
 * ABP_MAX_SIZE bytes. Each tool is named NAME, or PREFIX.NAME unless `prefix` is NULL. A list that
 * is only one page gets a warning. One that cannot be read is ABP_BAD_ARGUMENT, and adds nothing.
 */
ABP_API abp_status abp_tools_add(abp_tools *tools, const char *prefix, const void *list,
                                 size_t size, abp_result *result);

/*
 * Chooses, of the tools so far, those whose names match; * is any run of characters. Choices add
 * up, and from the first one on no other tool counts. A pattern that matches nothing is
 * ABP_BAD_ARGUMENT.
 */
ABP_API abp_status abp_tools_select(abp_tools *tools, const char *pattern, abp_result *result);

/*
 * The name of each tool that was added, in order, and the digest of its whole descriptor, which
 * spec/tools.md defines. Both are NULL past the last, and last until the next list is added.
 */
ABP_API const char *abp_tools_name(const abp_tools *tools, size_t index);
ABP_API const char *abp_tools_digest(const abp_tools *tools, size_t index);

/* ---- Drafts. Each is output as readable JSON; `created_at` is as for abp_sign() -------------- */

/*
 * A blueprint with a capability for each tool. Its schemas are fitted as by
 * abp_draft_open_fitted(), but their mistakes are only warnings. Its traits are the most cautious,
 * unless `trusts_hints` lets the server's own readOnlyHint and destructiveHint lower them. No
 * tools, more than 64, two of one name, or a name that a blueprint may not have, are
 * ABP_BAD_ARGUMENT.
 */
ABP_API abp_status abp_starter_from_tools(const abp_tools *tools, bool trusts_hints,
                                          const char *created_at, abp_result *result);

/*
 * A deployment that binds this release, with the bounds that it requests. Each capability is bound
 * to the tool of its name; one that has none stays unbound, with a warning. If `tools` is NULL, all
 * are bound by a stand-in digest, which no tool has.
 */
ABP_API abp_status abp_starter_deployment(const abp_artifact *blueprint, const abp_tools *tools,
                                          const char *created_at, abp_result *result);

/*
 * A host file that gives a blueprint all that it requests, and has the verifier's support for
 * extensions. With a NULL blueprint it is for that of abp_starter().
 */
ABP_API abp_status abp_starter_host(const abp_verifier *verifier, const abp_artifact *blueprint,
                                    abp_result *result);

/* ---- Noticing a change ---------------------------------------------------------------------- */

/*
 * abp_reconcile(), with these as the tools that were observed. A bound tool that has changed is
 * ABP_INVALID, as binding_descriptor_mismatch; one that is not among them is ABP_UNMET; and one
 * that is there twice is ABP_BAD_ARGUMENT. Tools that the deployment does not bind make no
 * difference. Any digests that the host file has observed must match too.
 */
ABP_API abp_status abp_reconcile_tools(abp_verifier *verifier, const abp_tools *tools,
                                       const void *blueprint, size_t blueprint_size,
                                       const void *deployment, size_t deployment_size,
                                       const void *host, size_t host_size, abp_result *result);

#ifdef __cplusplus
}
#endif

#endif
