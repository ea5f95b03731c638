/* What every edit of a trust file or a lock shares. */
#ifndef ABP_EDIT_EDIT_H
#define ABP_EDIT_EDIT_H

#include "abp/edit.h"
#include "report/report.h"

typedef struct abp_edit {
    abp_arena work;
    abp_pass pass;
    abp_result *result;
    abp_text source; /* the file as it was */
    bool has_changed;
} abp_edit;

/*
 * `input` is the sort of file, and `blank` the text that stands for one with nothing in it. After
 * false the call ends with ABP_BAD_ARGUMENT.
 */
bool abp_edit_begin(abp_edit *e, const char *input, abp_span text, const char *blank,
                    abp_result *result);

/* Tells of a change. */
void abp_edit_note(abp_edit *e, const char *format, ...) ABP_PRINTF(2, 3);

/* Ends an edit whose file the pass has denied. */
abp_status abp_edit_refuse(abp_edit *e);

/* Whether a text can be read as the file again. */
typedef bool abp_edit_reader(abp_pass *pass, abp_span text);

/* Ends an edit that was made. If nothing has changed, the output is the old text. */
abp_status abp_edit_end(abp_edit *e, abp_edit_reader *reads_back, abp_span made);

#endif
