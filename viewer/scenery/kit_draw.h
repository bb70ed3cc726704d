/* Draws what a kit shows, with one call for each mould. A mould is uploaded when first shown. */
#ifndef VIEW_SCENERY_KIT_DRAW_H
#define VIEW_SCENERY_KIT_DRAW_H

#include "gl/layer.h"
#include "scenery/kit.h"

typedef struct kit_drawer kit_drawer;

/* NULL after a printed error. */
kit_drawer *kit_drawer_create(const stage *level, quality wanted);
void kit_drawer_destroy(kit_drawer *self);
/* Before it draws another kit. */
void kit_drawer_forget(kit_drawer *self);
void kit_draw(kit_drawer *self, const kit *from, draw_pass pass);

#endif
