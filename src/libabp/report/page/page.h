/*
 * A report for people, in no format yet: headed tables of cells. Text, Markdown and HTML are all
 * rendered from it, so they say the same.
 *
 * Text from an input goes into literal cells and the quote only. Every renderer escapes everything,
 * but only a code span keeps a forge from turning words into links and mentions.
 */
#ifndef ABP_REPORT_PAGE_PAGE_H
#define ABP_REPORT_PAGE_PAGE_H

#include "abp/report.h"
#include "base/screen.h"

enum { ABP_PAGE_MAX_COLUMNS = 6, ABP_PAGE_MAX_SECTIONS = 16 };

/* How every page starts in HTML. */
#define ABP_HTML_START                                                                             \
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"                      \
    "<meta http-equiv=\"Content-Security-Policy\" content=\""

typedef struct abp_cell {
    const char *text;            /* NULL leaves the cell empty */
    const char *target;          /* the anchor of a page that this leads to, or NULL */
    const struct abp_cell *next; /* what follows it on its line, in ABP_GROUPS; or NULL */
    abp_style tone;
    bool literal; /* JSON, or names as abp_phrase_name() spells them */
} abp_cell;

typedef struct abp_row {
    abp_cell cells[ABP_PAGE_MAX_COLUMNS];
} abp_row;

typedef enum abp_layout {
    ABP_TABLE,   /* under its columns; without any, each row is a label and its value */
    ABP_STACKED, /* the same, but a terminal never sets the cells side by side */
    ABP_FIGURES, /* a few labels, each with a short value that stands out */
    ABP_GROUPS,  /* a head and a line under it; a row with no head adds a line to the last */
    ABP_TAGS,    /* a name, and any other cells as remarks on it */
} abp_layout;

typedef struct abp_section {
    const char *heading; /* NULL continues the section before */
    abp_style tone;
    abp_layout layout;
    const char *columns[ABP_PAGE_MAX_COLUMNS];
    abp_cell remark; /* a paragraph after the rows, if it has text */
    abp_buffer rows; /* of abp_row */
} abp_section;

/* A producer's own words, which are set apart from all else. Either may be NULL. */
typedef struct abp_quote {
    const char *title;
    const char *summary;
} abp_quote;

typedef enum abp_page_form { ABP_REPORT, ABP_CARD, ABP_INDEX } abp_page_form;

/* It borrows all its text. */
typedef struct abp_page {
    abp_arena *arena;
    abp_page_form form;
    const char *anchor; /* or NULL */
    abp_cell title;
    const char *subtitle;
    const char *const *notes; /* shown first, and ended by NULL; or NULL */
    abp_quote quote;
    abp_section sections[ABP_PAGE_MAX_SECTIONS];
    size_t section_count;
    const struct abp_page *folded; /* HTML holds its sections too, behind a click; or NULL */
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
    return (abp_cell){text, .tone = tone};
}

static inline abp_cell abp_plain(const char *text)
{
    return abp_toned(text, ABP_PLAIN);
}

static inline abp_cell abp_literal(const char *text)
{
    return (abp_cell){text, .literal = true};
}

/* Cells being joined into one. Start it as `abp_line line = {.arena = arena};`. */
typedef struct abp_line {
    abp_arena *arena;
    abp_cell first; /* which is the whole line */
    abp_cell *last; /* NULL while that is the first */
} abp_line;

/* Adds a cell and all that follow it. */
void abp_line_add(abp_line *line, abp_cell cell);

/* Appends the page in any format but ABP_AS_JSON. */
void abp_page_render(abp_buffer *out, const abp_page *report, unsigned options);

/*
 * The same in steps, for a page with other pages within it. A part has no closing or postscript.
 * Each step may go to another buffer.
 */
void abp_page_begin(abp_buffer *out, const abp_page *report, unsigned options);
void abp_page_add_part(abp_buffer *out, const abp_page *part, unsigned options);
void abp_page_end(abp_buffer *out, const abp_page *report, unsigned options);

/* For the JSON form, which each report writes itself: the member "notes". */
void abp_page_put_notes(abp_buffer *out, const char *const *notes, const char *postscript);

#endif
