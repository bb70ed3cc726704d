#include "hud/hud.h"

#include "hud/parts.h"

static const float TIMELINE_ROOM = 78; /* points */
static const float HINT_TIME = 12;     /* s */

struct hud {
    chart land; /* made when it is first shown */
};

hud *hud_create(void) {
    return allocate(1, sizeof(hud));
}

void hud_destroy(hud *self) {
    if (self) free(self->land.pixels);
    free(self);
}

/* Under the minimap. */
static void paint_notices(const page *on) {
    const show *frame = on->frame;
    float x = on->screen.width - MARGIN, y = MARGIN + MINIMAP_SIDE + 20;
    lettering style = loud(18, WHITE, ALIGN_RIGHT);
    if (frame->notice) y += canvas_text(on->onto, x, y, style, frame->notice).height + 4;
    if (frame->hud_hidden) return;
    if (frame->muted) y += canvas_text(on->onto, x, y, style, "Sound off").height + 4;
    if (frame->paused && (frame->doing == WATCHING || frame->large_map))
        y += canvas_text(on->onto, x, y, style, "Paused").height + 4;
    if (frame->seconds < HINT_TIME && !(frame->world && sim_world_outcome(frame->world)))
        comic_prompts(on->onto, frame, x, y, ALIGN_RIGHT, &(prompt){ACTION_HELP, "Help"}, 1);
}

static void paint_play(hud *self, const page *on) {
    const show *frame = on->frame;
    bool covered = frame->large_map || (frame->paused && (frame->doing & PLAYING));
    if (on->her && !frame->posing && !covered) {
        paint_blows(on);
        if ((frame->doing & PLAYING) || frame->first_person) paint_crosshair(on);
    }
    paint_stakes(on);
    if (frame->stage->heights || frame->stage->info.prop_count) {
        if (!self->land.pixels) self->land = chart_make(frame->stage);
        paint_map(on, &self->land);
    }
    if (on->her) {
        if (!frame->selected) paint_health(on); /* or the `why` panel is there */
        paint_weapon(on);
    }
    paint_words(on);
}

void hud_paint(hud *self, const show *frame, canvas *onto) {
    page on = {
        .onto = onto, .frame = frame, .screen = canvas_bounds(onto), .story.size = sizeof on.story};
    if (frame->helping || (frame->doing & DESIGNING)) return;
    if (frame->hud_hidden) {
        paint_notices(&on);
        return;
    }
    if (frame->doing & REPLAYING) on.screen.height -= TIMELINE_ROOM;
    on.her = actor_find(&frame->actors, frame->player);
    if (on.her && on.her->is.role != SIM_ROLE_PLAYER) on.her = NULL;
    if (frame->world) sim_world_story(frame->world, &on.story);
    on.stakes = tally_of(frame);
    verdict end = verdict_of(frame, &on.stakes);
    if (end.kind == FATE_OPEN && paint_cut_scene(&on)) return;
    if (end.kind == FATE_OPEN) {
        paint_play(self, &on);
    } else {
        on.stakes.boss = NULL;
        paint_stakes(&on);
        if (!frame->paused || sim_world_outcome(frame->world)) paint_ending(&on, &end);
    }
    paint_notices(&on);
}
