#include "overlays/kinds.h"

#include <stdarg.h>
#include <stdio.h>

static const float WINGS =
    12; /* m beside the picture, from where a creature's marks reach into it */

/* In the order of the actions. */
static const struct {
    void (*gather)(overlays *self);
    bool needs_world, follows_subject;
} kinds[OVERLAYS] = {
    {overlay_collision, false, true}, {overlay_cells, true, false},
    {overlay_regions, false, false},  {overlay_waymarkers, false, false},
    {overlay_navmesh, false, false},  {overlay_paths, true, true},
    {overlay_sight, true, true},      {overlay_sound, true, true},
    {overlay_scent, true, true},      {overlay_ghosts, true, true},
    {overlay_steering, true, true},   {overlay_detail, true, false},
    {overlay_phases, true, false},
};

void legend_add(overlays *self, swatch_form form, uint32_t tint, const char *format, ...) {
    if (self->legend->count == MOST_SWATCHES) return;
    swatch *added = &self->legend->swatches[self->legend->count++];
    *added = (swatch){.form = form, .tint = rgb(tint)};
    va_list values;
    va_start(values, format);
    vsnprintf(added->text, sizeof added->text, format, values);
    va_end(values);
}

void legend_note(overlays *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(self->legend->note, sizeof self->legend->note, format, values);
    va_end(values);
}

const actor *overlay_body(const overlays *self, size_t index, size_t most) {
    return index < most && index < self->bodies.count ? self->bodies.items[index].actor : NULL;
}

ink overlay_ink(const overlays *self, const actor *whose, uint32_t tint, float width) {
    if (whose == self->subject) return (ink){rgb(tint), width * 1.5f, .bold = true};
    return plain(tint, self->frame->selected ? 170 : 235,
                 self->bodies.count > 40 ? width * 0.85f : width);
}

float overlay_trait(const overlays *self, const char *species, const char *key) {
    return number_in(stage_species(self->frame->stage, species), key, 0);
}

sim_vec3 overlay_underfoot(const overlays *self, const actor *whose) {
    float below = overlay_trait(self, whose->is.species, "radius") +
                  38 * pen_grain(&self->pen, whose->is.position);
    return vec_along(whose->is.position, self->pen.lens.up, -below);
}

static int nearest_first(const void *a, const void *b) {
    const onstage *first = a, *second = b;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    return (first->actor > second->actor) - (first->actor < second->actor);
}

static void call_the_roll(overlays *self) {
    const show *frame = self->frame;
    const actor *selected = actor_find(&frame->actors, frame->selected);
    float least = INFINITY;
    self->subject = selected;
    self->bodies.count = 0;
    for (size_t i = 0; i < frame->actors.count; i++) {
        const actor *one = &frame->actors.items[i];
        bool has_body = one->is.role == SIM_ROLE_CREATURE || one->is.role == SIM_ROLE_PLAYER;
        if (one != selected && !(has_body && pen_shows(&self->pen, one->is.position, WINGS)))
            continue;
        sim_vec3 offset = vec_sub(one->is.position, frame->lens.eye);
        float distance = vec_length(offset);
        *LIST_ADD(self->bodies) = (onstage){one, distance};
        float aside = vec_length(vec_cross(offset, frame->lens.forward)) + 0.15f * distance;
        if (overlay_trait(self, one->is.species, "speed") == 0) aside += 4; /* as eggs are dull */
        if (selected || one->is.role != SIM_ROLE_CREATURE || aside >= least ||
            !lens_sees_ball(&frame->lens, one->is.position, 1))
            continue;
        least = aside;
        self->subject = one;
    }
    for (size_t i = 0; i < self->bodies.count; i++)
        if (self->bodies.items[i].actor == self->subject) self->bodies.items[i].distance = -1;
    if (self->bodies.count > 1)
        qsort(self->bodies.items, self->bodies.count, sizeof(onstage), nearest_first);
}

static void mark_subject(overlays *self) {
    const sim_entity *is = &self->subject->is;
    ink white = {rgb(WHITE), 2, .bold = true};
    float radius = overlay_trait(self, is->species, "radius"),
          height = overlay_trait(self, is->species, "height");
    pen_ring(&self->pen, is->position, radius + 0.25f, white, NO_FILL);
    if (self->frame->selected) return; /* whoever selects also names */
    pen_label(&self->pen, raised(is->position, height + 0.3f), white, "%.24s %u%s%s",
              name_of(self->subject), is->id, is->state ? ": " : "", is->state ? is->state : "");
}

void overlays_gather(overlays *self, const show *frame) {
    self->frame = frame;
    self->legend_count = 0;
    pen_begin(&self->pen, frame->stage, &frame->lens);
    if (!frame->overlays) return;
    if (frame->overlays != OVERLAY_BIT(ACTION_SHOW_PHASES))
        self->pen.wash = colour_faded(rgb(0x0c1a4a), 0.28f * frame->stage->info.light);
    call_the_roll(self);
    for (int i = 0; i < OVERLAYS && self->subject; i++) {
        if (!(frame->overlays >> i & 1) || !kinds[i].follows_subject || !frame->world) continue;
        mark_subject(self);
        break;
    }
    for (int i = 0; i < OVERLAYS; i++) {
        if (!(frame->overlays >> i & 1)) continue;
        self->legend = &self->legends[self->legend_count++];
        *self->legend = (legend){.which = (action)(FIRST_OVERLAY + i)};
        if (frame->world || !kinds[i].needs_world)
            kinds[i].gather(self);
        else
            legend_note(self, "This trace plays from its frames, which do not hold this.");
    }
}

void overlays_release(overlays *self) {
    pen_release(&self->pen);
    sim_pathfinder_destroy(self->finder);
    free(self->bodies.items);
    *self = (overlays){0};
}
