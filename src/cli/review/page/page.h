/*
 * A report for people, in no format yet: headed tables of cells. Text, Markdown and HTML are all
 * rendered from it, so they say the same.
 *
 * Text from an input goes into literal cells only. Every renderer escapes everything, but only a
 * code span keeps a forge from turning words into links and mentions.
 */
#ifndef ABP_CLI_REVIEW_PAGE_PAGE_H
#define ABP_CLI_REVIEW_PAGE_PAGE_H

#include "cli/console/command.h"

enum { PAGE_MAX_COLUMNS = 6, PAGE_MAX_SECTIONS = 16 };

/* Tone only stresses what the words say. Lowest first. */
typedef enum page_tone { PAGE_PLAIN, PAGE_GOOD, PAGE_CAUTION, PAGE_DANGER } page_tone;

typedef struct page_cell {
    const char *text; /* NULL leaves the cell empty */
    page_tone tone;
    bool literal; /* JSON, or names as phrase_name() spells them */
} page_cell;

typedef struct page_row {
    page_cell cells[PAGE_MAX_COLUMNS];
} page_row;

typedef struct page_section {
    const char *heading;
    page_tone tone;
    const char *columns[PAGE_MAX_COLUMNS]; /* none: each row is a label and its value */
    bool stacked;                          /* on a terminal, never set the cells side by side */
    const char *remark;                    /* a paragraph after the rows, or NULL */
    abp_buffer rows;                       /* of page_row */
} page_section;

/* It borrows all its text. */
typedef struct page {
    abp_arena *arena;
    const char *title; /* a literal */
    const char *subtitle;
    const char *const *notes; /* shown first, and ended by NULL; or NULL */
    page_section sections[PAGE_MAX_SECTIONS];
    size_t section_count;
    page_cell closing;
    const char *postscript; /* or NULL */
} page;

/* Adds one of at most PAGE_MAX_SECTIONS, and returns it. One without rows or remark says "None." */
page_section *page_add_section(page *report, page_section section);

#define PAGE_ADD_ROW(section, ...)                                                                 \
    abp_buffer_add(&(section)->rows, &(page_row){{__VA_ARGS__}}, sizeof(page_row))

static inline page_cell page_words(const char *text, page_tone tone)
{
    return (page_cell){text, tone, false};
}

static inline page_cell page_plain(const char *text)
{
    return page_words(text, PAGE_PLAIN);
}

static inline page_cell page_literal(const char *text)
{
    return (page_cell){text, PAGE_PLAIN, true};
}

typedef enum page_format { PAGE_TEXT, PAGE_MARKDOWN, PAGE_HTML, PAGE_JSON } page_format;

/* Reads a command's --format flag together with --json. False after a message. */
bool page_choose_format(const cli_call *call, const cli_flag *flag, page_format *format);

/* Appends the page in any format but PAGE_JSON. `colour` is for PAGE_TEXT. */
void page_render(abp_buffer *out, const page *report, page_format format, bool colour);

/* For the JSON form, which each command writes itself: the member "notes". */
void page_put_notes(abp_buffer *out, const char *const *notes, const char *postscript);

#endif
