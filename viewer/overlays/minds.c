/* What creatures intend and believe: paths, steering and ghosts. */
#include "overlays/kinds.h"

#include <string.h>

enum {
    MOST_WALKERS = 150,
    MOST_TURNS = 64,
    MOST_STEERED = 120,
    MOST_HAUNTED = 24,
    MOST_PERCEPTS = 16
};
static const float ARROW_SECONDS = 0.5f; /* of motion that an arrow's length stands for */

static void draw_goal(overlays *self, const actor *whose, const sim_route_info *route,
                      sim_vec3 last, float length) {
    uint32_t tint = route->blocked                    ? RED
                    : route->waiting || route->staged ? SLATE
                    : route->running                  ? ORANGE
                                                      : CYAN;
    ink with = overlay_ink(self, whose, tint, 1.5f);
    if (route->blocked || route->waiting || route->staged)
        pen_track(&self->pen, last, route->goal, dashed(with, 0.4f));
    pen_ring(&self->pen, route->goal, fmaxf(route->within, 0.3f), with,
             rgba(tint, whose == self->subject ? 90 : 0));
    if (whose != self->subject) return;
    sim_vec3 top = raised(route->goal, 30 * pen_grain(&self->pen, route->goal));
    pen_line(&self->pen, route->goal, top, with);
    if (route->blocked || route->waiting)
        pen_label(&self->pen, top, with,
                  route->blocked ? "goal: no way there" : "goal: waiting for a search");
    else
        pen_label(&self->pen, top, with, "goal: %s%.0f m", route->staged ? "over " : "",
                  (double)length);
}

static bool draw_path(overlays *self, const actor *whose) {
    sim_vec3 turns[MOST_TURNS], last = whose->is.position;
    size_t count = 0;
    sim_route_info route = {0};
    bool routed = sim_inspect_route(self->frame->world, whose->is.id, &route);
    sim_world_path(self->frame->world, whose->is.id, turns, MOST_TURNS, &count, NULL);
    ink with = overlay_ink(self, whose,
                           whose->is.role == SIM_ROLE_PLAYER ? YELLOW
                           : route.running                   ? ORANGE
                                                             : CYAN,
                           2.4f);
    bool flies =
        cJSON_IsTrue(json_member(stage_species(self->frame->stage, whose->is.species), "flies"));
    float length = 0;
    for (size_t i = 0; i < count && i < MOST_TURNS; i++) {
        if (i < 32 && route.leaps >> i & 1)
            pen_leap(&self->pen, last, turns[i], overlay_ink(self, whose, PINK, 2.4f));
        else
            (flies ? pen_line : pen_track)(&self->pen, last, turns[i], with);
        pen_dot(&self->pen, turns[i], (ink){with.tint, with.width * 2.6f, .bold = with.bold});
        length += vec_distance(last, turns[i]);
        last = turns[i];
    }
    if (routed) draw_goal(self, whose, &route, last, length);
    return routed || count > 0;
}

void overlay_paths(overlays *self) {
    size_t walking = 0;
    const actor *one;
    for (size_t i = 0; (one = overlay_body(self, i, MOST_WALKERS)); i++)
        walking += draw_path(self, one);
    if (walking == 0) {
        legend_note(self, "Nobody in view is on a route.");
        return;
    }
    legend_add(self, SWATCH_LINE, CYAN, "Walking");
    legend_add(self, SWATCH_LINE, ORANGE, "Running");
    legend_add(self, SWATCH_LINE, PINK, "Leap");
    legend_add(self, SWATCH_LINE, YELLOW, "Bot");
    legend_add(self, SWATCH_DASHES, SLATE, "Not yet planned");
    legend_add(self, SWATCH_DASHES, RED, "No way");
    legend_note(self, "Routes of the nearest %zu. A ring is how close counts as there.", walking);
}

static void draw_company(overlays *self, const actor *whose, const sim_id *ids, uint32_t count,
                         ink with) {
    for (uint32_t i = 0; i < count; i++) {
        const actor *other = actor_find(&self->frame->actors, ids[i]);
        if (!other) continue;
        pen_line(&self->pen, whose->is.position, other->is.position, with);
        if (with.bold)
            pen_ring(&self->pen, other->is.position,
                     overlay_trait(self, other->is.species, "radius") + 0.15f, dashed(with, 0),
                     NO_FILL);
    }
}

static bool draw_steering(overlays *self, const actor *whose) {
    sim_steering_info info;
    if (!sim_inspect_steering(self->frame->world, whose->is.id, &info)) return false;
    bool is_subject = whose == self->subject;
    if (is_subject)
        draw_company(self, whose, info.allies, info.ally_count,
                     dashed(overlay_ink(self, whose, VIOLET, 1.4f), 0.25f));
    draw_company(self, whose, info.avoided, info.avoided_count,
                 is_subject ? overlay_ink(self, whose, PINK, 1.5f) : plain(PINK, 70, 1));
    if (info.pressed)
        pen_ring(&self->pen, whose->is.position,
                 overlay_trait(self, whose->is.species, "radius") + 0.1f, plain(RED, 220, 1.2f),
                 rgba(RED, is_subject ? 90 : 30));
    sim_vec3 from =
        raised(whose->is.position, overlay_trait(self, whose->is.species, "height") + 0.1f);
    float wanted = vec_length(info.wanted), taken = vec_length(whose->is.velocity);
    /* A walker's wish is on the map, so it is tilted with the ground to compare the two. */
    sim_vec3 wish = vec_along(from, info.wanted, ARROW_SECONDS),
             tip = vec_along(from, whose->is.velocity, ARROW_SECONDS);
    if (whose->is.grounded) wish.y = tip.y;
    if (wanted > 0.05f) pen_arrow(&self->pen, from, wish, overlay_ink(self, whose, YELLOW, 1.6f));
    if (taken > 0.05f) pen_arrow(&self->pen, from, tip, overlay_ink(self, whose, CYAN, 2.4f));
    if (is_subject)
        pen_label(&self->pen, overlay_underfoot(self, whose), overlay_ink(self, whose, YELLOW, 1),
                  "wants %.1f m/s, takes %.1f", (double)wanted, (double)taken);
    return wanted > 0.05f || taken > 0.05f;
}

void overlay_steering(overlays *self) {
    size_t moving = 0;
    const actor *one;
    for (size_t i = 0; (one = overlay_body(self, i, MOST_STEERED)); i++)
        moving += draw_steering(self, one);
    legend_note(self, moving ? "An arrow is the next half second." : "Nobody in view is moving.");
    if (self->bodies.count == 0) return;
    legend_add(self, SWATCH_LINE, YELLOW, "Wanted");
    legend_add(self, SWATCH_LINE, CYAN, "Taken");
    legend_add(self, SWATCH_LINE, PINK, "Avoids");
    legend_add(self, SWATCH_DASHES, VIOLET, "Ally");
    legend_add(self, SWATCH_AREA, RED, "Held up");
}

static const struct {
    const char *sense, *verb;
    uint32_t tint;
} SOURCES[] = {{"sight", "seen", CYAN},
               {"hearing", "heard", ORANGE},
               {"smell", "smelled", PINK},
               {"herd", "told of", VIOLET},
               {"touch", "felt", RED}};
enum { SOURCE_COUNT = sizeof SOURCES / sizeof *SOURCES };

static void draw_ghost(overlays *self, const actor *whose, const sim_percept *ghost) {
    size_t source = 0;
    while (source + 1 < SOURCE_COUNT && strcmp(SOURCES[source].sense, ghost->sense) != 0) source++;
    bool is_subject = whose == self->subject;
    ink with = overlay_ink(self, whose, SOURCES[source].tint, 1.4f);
    with.tint = colour_faded(with.tint, (is_subject ? 1 : 0.6f) * (0.45f + 0.6f * ghost->strength));
    float radius = fmaxf(overlay_trait(self, ghost->species, "radius"), 0.3f),
          height = fmaxf(overlay_trait(self, ghost->species, "height"), 2 * radius);
    pen_post(&self->pen, "capsule", ghost->position, radius, height, with,
             colour_faded(with.tint, is_subject ? 0.45f : 0.14f));
    pen_line(&self->pen,
             raised(whose->is.position, 0.7f * overlay_trait(self, whose->is.species, "height")),
             raised(ghost->position, height / 2),
             is_subject ? with : (ink){colour_faded(with.tint, 0.45f), .width = 1});
    if (!is_subject) return;
    if (ghost->doubt > radius)
        pen_sector(&self->pen, ghost->position, ghost->doubt, 0, TURN,
                   (ink){with.tint, .width = 1.5f}, colour_faded(with.tint, 0.3f),
                   colour_faded(with.tint, 0.04f));
    const actor *really = actor_find(&self->frame->actors, ghost->id);
    if (really && vec_distance(really->is.position, ghost->position) > 2 * radius)
        pen_arrow(&self->pen, raised(ghost->position, height / 2),
                  raised(really->is.position, height / 2),
                  dashed(overlay_ink(self, whose, WHITE, 1.4f), 0.3f));
    const history *past = self->frame->history;
    pen_label(&self->pen, raised(ghost->position, height), with, "%.24s, %s %.1f s ago",
              ghost->species ? ghost->species : "a sound", SOURCES[source].verb,
              (double)(past->tick - ghost->tick) / past->tick_rate);
}

void overlay_ghosts(overlays *self) {
    size_t ghosts = 0;
    const actor *one;
    for (size_t i = 0; (one = overlay_body(self, i, MOST_HAUNTED)); i++) {
        sim_percept percepts[MOST_PERCEPTS] = {{.size = sizeof *percepts}};
        size_t count = 0;
        sim_world_percepts(self->frame->world, one->is.id, percepts, MOST_PERCEPTS, &count, NULL);
        for (size_t k = 0; k < count && k < MOST_PERCEPTS; k++) {
            if (percepts[k].in_sight) continue;
            draw_ghost(self, one, &percepts[k]);
            ghosts++;
        }
    }
    if (ghosts == 0) {
        legend_note(self, "Nobody in view remembers anything that is out of its sight.");
        return;
    }
    for (size_t i = 0; i < SOURCE_COUNT; i++)
        legend_add(self, SWATCH_AREA, SOURCES[i].tint, "By %s", SOURCES[i].sense);
    legend_add(self, SWATCH_DASHES, WHITE, "To where it is");
    legend_note(self, "Where things are believed to be. A disc is the doubt, and ghosts fade as "
                      "they are forgotten.");
}
