/* The edits that only placed waymarkers have. `boundary`, `noise` and the instructions (`face`,
 * `put_down`, `jump_to`) are properties: see thing_set. */
#ifndef VIEW_EDIT_WAYMARKERS_H
#define VIEW_EDIT_WAYMARKERS_H

#include "edit/things.h"

typedef enum tie_kind { TIE_LINK, TIE_UNLINK, TIE_JUMP } tie_kind;

/* What the file says of two waymarkers. The links that result are in the reviewer's level. */
typedef struct waymarker_tie {
    tie_kind kind;
    uint32_t from, to;
} waymarker_tie;

/* They last until the next change. */
const waymarker_tie *waymarker_ties(const editor *self, size_t *count);
bool waymarkers_are_linked(const editor *self, uint32_t a, uint32_t b);
bool waymarkers_link(editor *self, uint32_t a, uint32_t b);
/* Also forbids a link that would be made unasked. */
bool waymarkers_unlink(editor *self, uint32_t a, uint32_t b);

/* Makes the generated waymarkers placed ones, with their links and tags, and generates no more.
 * Those that nobody can reach are left out. Where they are too many to place, it widens the spacing
 * and says so. It waits for a bake. */
bool waymarkers_adopt(editor *self);

#endif
