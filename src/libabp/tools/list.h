/* Reading one list of tools, in any of the forms of spec/tools.md. */
#ifndef ABP_TOOLS_LIST_H
#define ABP_TOOLS_LIST_H

#include "crypto/digest.h"
#include "report/cause/message.h"

typedef struct abp_tool_list {
    abp_text source;
    size_t number;      /* counted from 0 */
    const char *prefix; /* or NULL */
    const abp_json *root;
    const abp_json *cursor; /* to its next page, or NULL */
} abp_tool_list;

/* Members that it lacks, or that are null, are NULL. */
typedef struct abp_tool {
    const abp_tool_list *list;
    const char *name; /* with the prefix */
    abp_digest digest;
    const abp_json *descriptor;
    const abp_json *own_name;
    const abp_json *input;
    const abp_json *output;
    const abp_json *hints;
    bool is_selected;
} abp_tool;

/* Fills in the last two members of `list`, and adds its tools, which live in the pass's arena. */
bool abp_tool_list_read(abp_pass *pass, abp_tool_list *list, abp_buffer *tools);

#endif
