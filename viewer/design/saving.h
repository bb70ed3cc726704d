/* What both designers do about their file: undo, save, follow the disk, and ask before any loss. */
#ifndef VIEW_DESIGN_SAVING_H
#define VIEW_DESIGN_SAVING_H

#include "design/widgets.h"
#include "edit/editor.h"

/* Its questions' ids. A mode's own widgets stay below these. */
enum { ASKED_TO_LEAVE = 1000, ASKED_TO_REPLACE, ASKED_TO_RELOAD };

/* Start one zeroed. */
typedef struct saving {
    float since_poll;   /* s */
    bool leaving;       /* once the save that is asked about is done */
    uint64_t discarded; /* the revision that the user gave up, or 0 */
} saving;

typedef struct saving_news {
    bool saved;
    bool replaced; /* the text, by an undo, a redo or a reload */
    bool leave;    /* the user has agreed to what saving_may_leave asked */
} saving_news;

/* Each update, with what widgets_heed gave. It does ACTION_SAVE, ACTION_UNDO and ACTION_REDO. */
saving_news saving_heed(saving *self, editor *subject, widgets *ui, gesture made, const input *in,
                        float seconds);
/* False if there is unsaved work, which it then asks about. */
bool saving_may_leave(const editor *subject, widgets *ui);
/* Before the editor is closed. Work that nobody was asked about, as after a signal or an error, is
 * left in a spare file. */
void saving_finish(const saving *self, const editor *subject);
/* The bar along the top, with the file's name, save, undo and redo; and under it the error of a
 * failed reload. Returns the x at which the mode's own buttons may go on. */
float saving_paint(const editor *subject, widgets *ui);

/* Refuses a screenshot that would replace one of its files. */
exit_status saving_guard(const editor *subject, output_guard *outputs);

/* Shows the editor's message, as an error unless `done`, which it returns. */
bool tell_result(const editor *subject, widgets *ui, bool done);

#endif
