/* Turns a show into a picture: the world, the overlays, the HUD and the mode's own panels.
 */
#ifndef VIEW_APP_PRESENTER_H
#define VIEW_APP_PRESENTER_H

#include "core/mode.h"

typedef struct presenter presenter;

/* NULL after a printed error. The stage must outlive it. */
presenter *presenter_create(const stage *level, quality wanted);
/* False if it must be made anew, as for other land. The old stage must still be there. */
bool presenter_restage(presenter *self, const stage *level, quality wanted);
void presenter_destroy(presenter *self);
/* For a frame that is not shown: only lets the mode lay out its widgets. */
void presenter_rehearse(presenter *self, const show *frame, mode *current);
void presenter_present(presenter *self, const show *frame, mode *current);

#endif
