/* How a document is laid out, and writing values likewise. */
#ifndef VIEW_EDIT_LAYOUT_H
#define VIEW_EDIT_LAYOUT_H

#include "edit/document.h"

typedef enum container_kind {
    CONTAINER_TUPLE, /* a list of anything but objects */
    CONTAINER_ROLL,  /* a list of objects */
    CONTAINER_RECORD,
    CONTAINER_KINDS
} container_kind;

typedef struct house_style {
    const char *newline;
    char indent[17], colon[9];
    const char *gap;              /* after a comma within a line */
    bool has_lines;               /* it is not minified */
    bool spread[CONTAINER_KINDS]; /* an entry a line */
    bool padded[CONTAINER_KINDS]; /* a blank inside each bracket */
} house_style;

/* The habits of the value at `near`, which may be NOWHERE, win over those of the rest. */
house_style style_of(const document *self, size_t near);
/* Adds a value of `from` to `out`. `margin` is that of the line on which it starts. */
void style_write(const house_style *style, document *out, const document *from, size_t value,
                 const char *margin);

size_t line_start(const document *self, size_t at);
bool starts_line(const document *self, size_t at);
bool spans_lines(const document *self, size_t from, size_t to);
/* The blanks with which the line of `at` begins. */
document line_margin(const document *self, size_t at);

#endif
