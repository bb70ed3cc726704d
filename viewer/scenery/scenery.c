#include "scenery/scenery.h"

#include "command.h"

scenery *scenery_create(const stage *level, quality wanted) {
    scenery *self = allocate(1, sizeof *self);
    self->stage = level;
    self->lavish = wanted == QUALITY_HIGH;
    items_make(&self->kit);
    fixtures_make(self);
    movables_make(self);
    meadow_make(self);
    return self;
}

void scenery_destroy(scenery *self) {
    if (!self) return;
    kit_release(&self->kit);
    for (size_t i = 0; i < COUNT_OF(self->plots); i++) free(self->plots[i].fixtures.items);
    free(self->designs.items);
    free(self->fixtures.items);
    free(self->keepsakes.items);
    free(self->carried.items);
    free((void *)self->news.items);
    free(self);
}

grain grain_of(const scenery *self, const sighting *view, sim_vec3 centre, float radius) {
    const float sway = 0.5f; /* m by which leaves and trim may pass a thing's volume */
    float distance = vec_distance(centre, view->frame->lens.eye);
    if (radius < distance * view->smallest || !lens_sees_ball(view->through, centre, radius + sway))
        return GRAINS;
    /* Bricks and leaves are no larger on a larger thing. */
    float gap = (distance - radius) / (clamped(radius / 4, 0.45f, 1.2f) * view->fineness);
    if (gap < (self->lavish ? 85 : 32)) return GRAIN_NEAR;
    return gap < (self->lavish ? 330 : 100) ? GRAIN_MIDDLE : GRAIN_FAR;
}

void show_design(scenery *self, design *which, grain fineness, uint32_t variant, placing where,
                 colour tint) {
    if (fineness == GRAIN_FAR && which->stand_in != ITEMS) {
        sim_vec3 half = vec_scale(vec_sub(which->high, which->low), 0.5f);
        placing bounds = placing_at(vec_add(which->low, half), half.x, half.y, half.z);
        item_show(&self->kit, which->stand_in, placing_within(&where, &bounds), which->paint);
        return;
    }
    mould_id id = design_mould(which, self->stage, &self->kit, self->lavish, fineness, variant);
    kit_show(&self->kit, id, where, tint);
}

void show_patch(scenery *self, sim_vec3 at, float radius, colour tint) {
    const stage *level = self->stage;
    float middle = stage_ground(level, at.x, at.z), reach = radius / 2;
    placing where = placing_at(vec(at.x, at.y + 0.04f + 0.03f * radius, at.z), radius, 1, radius);
    if (fabsf(middle - at.y) < 0.05f) {
        where.x.y =
            stage_ground(level, at.x + reach, at.z) - stage_ground(level, at.x - reach, at.z);
        where.z.y =
            stage_ground(level, at.x, at.z + reach) - stage_ground(level, at.x, at.z - reach);
    }
    item_show(&self->kit, ITEM_GLOW, where, tint);
}

static void gather_news(scenery *self, const show *frame) {
    const history *past = frame->history;
    self->news.count = self->carried.count = 0;
    for (size_t i = 0; i < frame->actors.count; i++)
        if (frame->actors.items[i].is.carrying)
            *LIST_ADD(self->carried) = frame->actors.items[i].is.carrying;
    for (size_t i = 0; i < past->events.count; i++) {
        const sim_event *event = &past->events.items[i];
        bool of_door =
            event->id == 0 && (!strcmp(event->event, "opened") || !strcmp(event->event, "closed"));
        if (of_door || (show_age(frame, event) < 1 && !strcmp(event->event, "regrew")))
            *LIST_ADD(self->news) = event;
    }
}

static bool fits(scenery *self, const sighting *view) {
    kit_hide_all(&self->kit);
    movables_show(self, view);
    fixtures_show(self, view);
    return self->kit.triangles <= view->budget;
}

/* First the middle distance loses its detail, then the far distance is emptied, and only then does
 * what is near suffer. False when there is no more to give up. */
static bool economise(sighting *view) {
    const float modest = 0.4f, sparse = 0.02f, coarsest = 0.05f, emptiest = 0.06f;
    if (view->fineness > modest || (view->smallest > sparse && view->fineness > coarsest))
        view->fineness *= 0.72f;
    else if (view->smallest < emptiest)
        view->smallest *= 1.35f;
    else
        return false;
    return true;
}

void scenery_choose(scenery *self, const show *frame, const lens *through, bool for_shadows) {
    float pixel = 2 * tanf(frame->lens.fov / 2) / (float)frame->lens.height;
    sighting view = {frame, through, 1, pixel * (self->lavish ? 0.5f : 1),
                     self->lavish ? SCENERY_HIGH_TRIANGLES : SCENERY_LOW_TRIANGLES};
    gather_news(self, frame);
    while (!fits(self, &view)) {
        if (economise(&view)) continue;
        /* Such as inside one vast mesh, where a slow picture is better than none. */
        view = (sighting){frame, through, 0.4f, 0.01f, SIZE_MAX};
    }
    if (self->lavish && !for_shadows) meadow_show(self, &view);
}
