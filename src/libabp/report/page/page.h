/*
 * A report for people, in no format yet: headed tables of cells. Text, Markdown and HTML are all
 * rendered from it, so they say the same.
 *
 * Text from an input goes into literal cells only. Every renderer escapes everything, but only a
 * code span keeps a forge from turning words into links and mentions.
 */
#ifndef ABP_REPORT_PAGE_PAGE_H
#define ABP_REPORT_PAGE_PAGE_H

#include "abp/report.h"
#include "base/screen.h"

enum { ABP_PAGE_MAX_COLUMNS = 6, ABP_PAGE_MAX_SECTIONS = 16 };

typedef struct abp_cell {
    const char *text; /* NULL leaves the cell empty */
    abp_style tone;
    bool literal; /* JSON, or names as abp_phrase_name() spells them */
} abp_cell;

typedef struct abp_row {
    abp_cell cells[ABP_PAGE_MAX_COLUMNS];
} abp_row;

typedef struct abp_section {
    const char *heading;
    abp_style tone;
    const char *columns[ABP_PAGE_MAX_COLUMNS]; /* none: each row is a label and its value */
    bool stacked;                              /* on a terminal, never set the cells side by side */
    const char *remark;                        /* a paragraph after the rows, or NULL */
    abp_buffer rows;                           /* of abp_row */
} abp_section;

/* It borrows all its text. */
typedef struct abp_page {
    abp_arena *arena;
    const char *title; /* a literal */
    const char *subtitle;
    const char *const *notes; /* shown first, and ended by NULL; or NULL */
    abp_section sections[ABP_PAGE_MAX_SECTIONS];
    size_t section_count;
    abp_cell closing;
    const char *postscript; /* or NULL */
} abp_page;

/* Adds one of at most ABP_PAGE_MAX_SECTIONS, and returns it. One without rows or remark says
 * "None." */
abp_section *abp_add_section(abp_page *report, abp_section section);

#define ABP_ADD_ROW(section, ...)                                                                  \
    abp_buffer_add(&(section)->rows, &(abp_row){{__VA_ARGS__}}, sizeof(abp_row))

static inline abp_cell abp_toned(const char *text, abp_style tone)
{
    return (abp_cell){text, tone, false};
}

static inline abp_cell abp_plain(const char *text)
{
    return abp_toned(text, ABP_PLAIN);
}

static inline abp_cell abp_literal(const char *text)
{
    return (abp_cell){text, ABP_PLAIN, true};
}

/* Appends the page in any format but ABP_AS_JSON. */
void abp_page_render(abp_buffer *out, const abp_page *report, unsigned options);

/* For the JSON form, which each report writes itself: the member "notes". */
void abp_page_put_notes(abp_buffer *out, const char *const *notes, const char *postscript);

#endif
