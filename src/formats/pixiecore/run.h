/* What PixieCore does before and after it calls a model: inputs, messages and the response. */
#ifndef ABP_FORMATS_PIXIECORE_RUN_H
#define ABP_FORMATS_PIXIECORE_RUN_H

#include "formats/pixiecore/blueprint.h"

enum { PIXIECORE_MAX_RENDERED = 32 << 20 };

/*
 * Binds the object `given`, a node of `source`, to the placeholders and checks it against
 * input_schema. Unless `strict`, undeclared inputs are dropped. `bound` is a derived source.
 */
bool pixiecore_bind(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                    const pixiecore_source *source, const abp_json *given, bool strict,
                    pixiecore_source *bound);

/* Whether the permissions admit the caller that the inputs name, and the attachments are paths. */
bool pixiecore_admit(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                     const pixiecore_source *bound);

/* Whether PixieCore knows the blueprint's role without a plugin. */
bool pixiecore_has_built_in_role(const pixiecore_blueprint *blueprint);

/* The prompt, with the inputs put in. */
bool pixiecore_render_prompt(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                             const pixiecore_source *bound, abp_span *prompt);

/* Writes the member "messages":[{"role":...,"content":...},...] as a built-in role would send them.
 */
bool pixiecore_put_messages(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                            const pixiecore_source *bound, abp_buffer *out);

/* These warn where PixieCore would send more than those messages, or others. */
void pixiecore_warn_of_attachments(pixiecore_job *job, const char *path,
                                   const pixiecore_source *bound);
void pixiecore_warn_of_role(pixiecore_job *job, const pixiecore_blueprint *blueprint);

/* Parses a model's response, which is JSON with or without a Markdown fence. */
bool pixiecore_parse_response(pixiecore_job *job, const char *path, abp_span response,
                              pixiecore_source *source);

/* Parses and checks one. */
bool pixiecore_check_response(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                              const char *path, abp_span response);

/* Checks a parsed one: `output` is a node of `source`. */
bool pixiecore_check_output(pixiecore_job *job, const pixiecore_blueprint *blueprint,
                            const pixiecore_source *source, const abp_json *output);

#endif
