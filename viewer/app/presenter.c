#include "app/presenter.h"

#include "gl/renderer.h"
#include "hud/hud.h"
#include "overlays/easel.h"
#include "overlays/overlays.h"

struct presenter {
    const stage *level;
    renderer *world;
    canvas *flat;
    hud *panels;
    overlays marks;
    easel *stand; /* NULL until an overlay is first shown */
};

presenter *presenter_create(const stage *level, quality wanted) {
    presenter *self = allocate(1, sizeof *self);
    self->level = level;
    self->panels = hud_create();
    self->world = renderer_create(level, wanted);
    if (self->world) self->flat = canvas_create();
    if (self->flat) return self;
    presenter_destroy(self);
    return NULL;
}

bool presenter_restage(presenter *self, const stage *level, quality wanted) {
    if (!stages_share_land(self->level, level)) return false;
    self->level = level;
    overlays_release(&self->marks);
    hud_destroy(self->panels);
    self->panels = hud_create();
    return renderer_restage(self->world, level, wanted);
}

void presenter_destroy(presenter *self) {
    if (!self) return;
    hud_destroy(self->panels);
    overlays_release(&self->marks);
    easel_destroy(self->stand);
    canvas_destroy(self->flat);
    renderer_destroy(self->world);
    free(self);
}

void presenter_rehearse(presenter *self, const show *frame, mode *current) {
    canvas_begin(self->flat, frame->lens.width, frame->lens.height, frame->scale);
    if (current->paint) current->paint(current, frame, self->flat);
    canvas_end(self->flat);
}

/* In order: the world with its overlays; then on the canvas the overlays' labels, the HUD unless it
 * is hidden, the mode's `paint`, and the help. */
void presenter_present(presenter *self, const show *frame, mode *current) {
    renderer_draw(self->world, frame);
    /* A designer's sketch stands in for the overlays. */
    bool overlaid = frame->overlays && (frame->doing & RUNNING);
    if (overlaid) overlays_gather(&self->marks, frame);
    const pen *drawn = overlaid ? &self->marks.pen : current->sketch;
    if (drawn && !self->stand) self->stand = easel_create();
    if (drawn && self->stand) easel_draw(self->stand, drawn, frame->scale);
    canvas_begin(self->flat, frame->lens.width, frame->lens.height, frame->scale);
    if (drawn) easel_label(drawn, self->flat);
    if (overlaid) overlays_paint(&self->marks, self->flat);
    hud_paint(self->panels, frame, self->flat);
    if (current->paint) current->paint(current, frame, self->flat);
    hud_paint_menus(frame, self->flat);
    canvas_end(self->flat);
}
