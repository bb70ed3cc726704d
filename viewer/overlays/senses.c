/* Sight, sound and scent. */
#include "overlays/kinds.h"

#include <string.h>

enum {
    MOST_LOOKERS = 40,
    MOST_RAYS = 16,
    MOST_RIPPLES = 60,
    MOST_LISTENERS = 60,
    MOST_PERCEPTS = 16
};
static const float TARGET_HEIGHT = 1; /* m above the ground, of what the cone is painted for */
static const float HINT = 3.5f;       /* m of the cones of all but the subject */

static void classify_view(const sim_vec3 *places, size_t count, int32_t *zones, const void *user) {
    const overlays *self = user;
    sim_vec3 *points = allocate(count + 1, sizeof *points);
    sim_visibility *verdicts = allocate(count + 1, sizeof *verdicts);
    for (size_t i = 0; i < count; i++) points[i] = raised(places[i], TARGET_HEIGHT);
    sim_inspect_visibility(self->frame->world, self->subject->is.id, points, count, verdicts);
    for (size_t i = 0; i < count; i++)
        zones[i] = verdicts[i] == SIM_OUT_OF_VIEW ? -1 : (int32_t)verdicts[i];
    free(points);
    free(verdicts);
}

static colour fill_view(int32_t zone, const void *user) {
    (void)user;
    return zone == SIM_IN_VIEW ? rgba(0xffe860, 135) : rgba(0x4a30c0, 125);
}

static ink border_view(int32_t lower, int32_t higher, const void *user) {
    (void)user;
    if (lower == SIM_IN_VIEW) return plain(YELLOW, 200, 1.2f);
    return higher == SIM_IN_VIEW ? plain(YELLOW, 255, 2) : plain(VIOLET, 220, 1.5f);
}

static void draw_cone(overlays *self, const actor *whose, const sim_gaze_info *gaze) {
    if (gaze->swept_radius > 0) {
        sim_vec3 way = vec_facing(gaze->yaw, 0);
        float radius = gaze->swept_radius;
        sim_piece swath = {
            .limb = {.shape = "capsule",
                     .centre = vec_mix(gaze->eye, gaze->swept, 0.5f),
                     .axes = {{0, 1, 0}, way, {way.z, 0, -way.x}},
                     .half = {radius, vec_distance(gaze->eye, gaze->swept) / 2 + radius, radius}}};
        pen_piece(&self->pen, &swath, overlay_ink(self, whose, YELLOW, 1.2f), rgba(YELLOW, 50));
    }
    if (gaze->range == 0) return;
    if (whose != self->subject)
        pen_sector(&self->pen, whose->is.position, fminf(gaze->range, HINT), gaze->yaw, gaze->cone,
                   NO_INK, rgba(WHITE, 170), rgba(WHITE, 10));
    else if (self->frame->stage->heights)
        pen_zones(&self->pen, &(zoning){gaze->eye, gaze->range, 112, classify_view, fill_view,
                                        border_view, self});
    else
        pen_sector(&self->pen, whose->is.position, gaze->range, gaze->yaw, gaze->cone,
                   plain(YELLOW, 255, 2), rgba(YELLOW, 90), rgba(YELLOW, 30));
}

/* The others show only their rays to players, which is what a crowd is asked about. */
static void draw_rays(overlays *self, const actor *whose, sim_vec3 eye) {
    sim_sightline_info lines[MOST_RAYS];
    size_t count = sim_inspect_sightlines(self->frame->world, whose->is.id, lines, MOST_RAYS);
    for (const sim_sightline_info *line = lines; line < lines + count; line++) {
        const actor *target = actor_find(&self->frame->actors, line->target);
        if (!target || (whose != self->subject && target->is.role != SIM_ROLE_PLAYER)) continue;
        ink with = overlay_ink(self, whose, line->hidden ? RED : line->seen ? MINT : SLATE, 1.5f);
        pen_line(&self->pen, eye, line->stop, with);
        pen_dot(&self->pen, line->stop, (ink){with.tint, 4 * with.width, .bold = with.bold});
        if (line->hidden)
            pen_line(&self->pen, line->stop, line->aim,
                     (ink){with.tint, 1.5f, 0.3f, .bold = with.bold});
        if (whose == self->subject && target->is.role == SIM_ROLE_PLAYER)
            pen_label(&self->pen, raised(line->aim, 0.4f), with, "%.24s: %s, %.0f m",
                      name_of(target),
                      line->hidden ? "hidden"
                      : line->seen ? "seen"
                                   : "not taken in",
                      (double)vec_distance(eye, line->aim));
    }
}

void overlay_sight(overlays *self) {
    const actor *one;
    size_t lookers = 0;
    for (size_t i = 0; (one = overlay_body(self, i, MOST_LOOKERS)); i++) {
        sim_gaze_info gaze;
        if (!sim_inspect_gaze(self->frame->world, one->is.id, &gaze)) continue;
        lookers++;
        draw_cone(self, one, &gaze);
        draw_rays(
            self, one,
            raised(one->is.position,
                   gaze.eye.y - actor_find(&self->frame->history->now, one->is.id)->is.position.y));
        if (one == self->subject && gaze.range > 0)
            legend_note(self,
                        "%.24s sees %.0f m through %.0f degrees. The ground is painted for a "
                        "target 1 m above it.",
                        name_of(one), (double)gaze.range, (double)(gaze.cone / DEGREE));
    }
    if (lookers == 0) {
        legend_note(self, "Nobody in view has eyes.");
        return;
    }
    legend_add(self, SWATCH_AREA, YELLOW, "In view");
    legend_add(self, SWATCH_AREA, 0x5a48c8, "In cover");
    legend_add(self, SWATCH_LINE, MINT, "Seen");
    legend_add(self, SWATCH_LINE, RED, "Blocked");
    legend_add(self, SWATCH_LINE, SLATE, "Not taken in");
    legend_add(self, SWATCH_AREA, WHITE, "Others' cones");
}

/* A ripple runs out to as far as the sound carries, where a ring stays while it fades. */
static void draw_sound(overlays *self, const sim_sound_info *sound, float age, bool labelled) {
    const actor *source = actor_find(&self->frame->actors, sound->source);
    uint32_t tint = sound->steady                                  ? BLUE
                    : sound->carries == 0                          ? SLATE
                    : source && source->is.role == SIM_ROLE_PLAYER ? PINK
                                                                   : CYAN;
    float radius = fmaxf(sound->carries, 0.8f), left = sound->steady ? 1 : 1 - age * age;
    ink rim = {colour_faded(rgb(tint), left), .width = labelled ? 2.5f : 1.3f};
    if (labelled)
        pen_sector(&self->pen, sound->at, radius, 0, TURN, dashed(rim, radius / 24),
                   colour_faded(rim.tint, 0.07f), rgba(tint, 0));
    for (int halved = 1; labelled && halved <= 4; halved++)
        pen_ring(&self->pen, sound->at, ldexpf(radius, -halved),
                 (ink){colour_mix(rim.tint, rgba(WHITE, rim.tint.alpha), 0.5f), .width = 1.5f},
                 NO_FILL);
    rim.tint = colour_faded(rgb(tint), 1.3f * (1 - age));
    pen_sector(&self->pen, sound->at, radius * sqrtf(age), 0, TURN, rim, rgba(tint, 0),
               colour_faded(rim.tint, labelled ? 0.15f : 0));
    pen_dot(&self->pen, sound->at, (ink){colour_faded(rgb(tint), left), .width = 6});
    if (labelled && sound->carries > 20 * pen_grain(&self->pen, sound->at))
        pen_label(&self->pen, raised(sound->at, 2.2f), plain(tint, 255, 1),
                  "loudness %.0f carries %.0f m", (double)sound->loudness, (double)sound->carries);
}

static void draw_hearing(overlays *self, const actor *whose) {
    const history *past = self->frame->history;
    sim_percept percepts[MOST_PERCEPTS] = {{.size = sizeof *percepts}};
    size_t count = 0;
    sim_world_percepts(self->frame->world, whose->is.id, percepts, MOST_PERCEPTS, &count, NULL);
    for (size_t i = 0; i < count && i < MOST_PERCEPTS; i++) {
        if (strcmp(percepts[i].sense, "hearing") != 0 ||
            percepts[i].tick + past->tick_rate < past->tick)
            continue;
        sim_vec3 ear = raised(whose->is.position, overlay_trait(self, whose->is.species, "height"));
        pen_arrow(&self->pen, ear, percepts[i].position, overlay_ink(self, whose, YELLOW, 1.5f));
    }
}

/* Whether the same source has since made one as loud. */
static bool is_outdone(const history *past, size_t index) {
    const sim_sound_info *own = &past->sounds.items[index].is;
    for (size_t i = index + 1; i < past->sounds.count; i++)
        if (past->sounds.items[i].is.source == own->source &&
            past->sounds.items[i].is.loudness >= 0.7f * own->loudness && own->source)
            return true;
    return false;
}

void overlay_sound(overlays *self) {
    const show *frame = self->frame;
    const history *past = frame->history;
    size_t drawn = 0, others = 0;
    for (size_t i = past->sounds.count; i-- > 0;) {
        const past_sound *sound = &past->sounds.items[i];
        const actor *source = actor_find(&frame->actors, sound->is.source);
        bool matters = !source || source == self->subject || source->is.role == SIM_ROLE_PLAYER ||
                       sound->is.steady;
        if (!pen_shows(&self->pen, sound->is.at, sound->is.carries + 1) ||
            (!matters && others++ >= MOST_RIPPLES))
            continue;
        double seconds = sound->is.steady
                             ? fmod(frame->seconds / 2, 1)
                             : frame->seconds - (double)(sound->tick - 1) / past->tick_rate;
        draw_sound(self, &sound->is, clamped((float)seconds, 0.01f, 1),
                   matters && !is_outdone(past, i));
        drawn++;
    }
    const actor *one;
    for (size_t i = 0; (one = overlay_body(self, i, MOST_LISTENERS)); i++) draw_hearing(self, one);
    if (drawn == 0) {
        legend_note(self, "Nothing in view has made a sound in the last second.");
        return;
    }
    legend_add(self, SWATCH_LINE, PINK, "A player's");
    legend_add(self, SWATCH_LINE, CYAN, "Another's");
    legend_add(self, SWATCH_LINE, BLUE, "Steady noise");
    legend_add(self, SWATCH_LINE, SLATE, "Nobody listens");
    legend_add(self, SWATCH_LINE, YELLOW, "Heard, and from where");
    legend_note(self, "A ripple ends where the keenest ear loses it, if no wall or noise does "
                      "first. Each ring inward is four times as loud.");
}

typedef struct tracing {
    pen *pen;
    sim_vec3 last;
    size_t count;
} tracing;

static colour scent_tint(float strength) {
    return colour_mix(rgb(0x6a4dff), rgb(PINK), strength);
}

static void draw_scent(const sim_scent_info *scent, void *user) {
    tracing *trail = user;
    colour tint = scent_tint(scent->strength);
    trail->count++;
    if (scent->reach == 0) {
        float radius = 0.5f + 1.5f * scent->strength;
        tint = colour_mix(rgb(ORANGE), rgb(YELLOW), scent->strength);
        pen_sector(trail->pen, scent->at, radius, 0, TURN, (ink){tint, .width = 1.3f},
                   colour_faded(tint, 0.85f), colour_faded(tint, 0.25f));
        return;
    }
    pen_sector(trail->pen, scent->at, scent->reach, 0, TURN, NO_INK, colour_faded(tint, 0.2f),
               colour_faded(tint, 0));
    if (scent->joined)
        pen_track(trail->pen, trail->last, scent->at,
                  (ink){tint, .width = 2 + 2 * scent->strength});
    pen_dot(trail->pen, scent->at, (ink){tint, .width = 4 + 4 * scent->strength});
    trail->last = scent->at;
}

void overlay_scent(overlays *self) {
    tracing trail = {.pen = &self->pen};
    sim_inspect_scents(self->frame->world, draw_scent, &trail);
    const actor *one;
    for (size_t i = 0; (one = overlay_body(self, i, MOST_LISTENERS)); i++) {
        sim_whiff_info whiff;
        for (size_t k = 0; sim_inspect_whiff(self->frame->world, one->is.id, k, &whiff);
             k++, trail.count++) {
            ink with = overlay_ink(self, one, MINT, 2);
            pen_arrow(
                &self->pen,
                raised(one->is.position, 0.7f * overlay_trait(self, one->is.species, "height")),
                whiff.lead, with);
            if (one == self->subject)
                pen_label(&self->pen, overlay_underfoot(self, one), with,
                          "smells %.24s: %s, %.0f%%", whiff.species, whiff.way,
                          100.0 * whiff.strength);
        }
    }
    if (trail.count == 0) {
        legend_note(self, "Nothing has left a scent that any nose notices.");
        return;
    }
    legend_add(self, SWATCH_LINE, PINK, "Fresh trail");
    legend_add(self, SWATCH_LINE, 0x6a4dff, "Old trail");
    legend_add(self, SWATCH_DOT, ORANGE, "On a waymarker");
    legend_add(self, SWATCH_LINE, MINT, "Where a nose leads");
}
