/* A memory may hold only a few of a long row of fires, so a plan over it could send a creature to
 * and fro for ever. It follows the edge of what is in its way instead, and leaves that only where
 * the way on is clear and it is nearer than where it met the edge. */
#include "ai/going/detours.h"

#include "ai/senses/fires.h"
#include "physics/mover.h"

enum { BEARINGS = 24, TURN_IN = 3 /* bearings */, TICKS_UNTIL_LOST = 4, MOST_TURNS_BACK = 4 };
enum { MOST_HINDRANCES = 16 };
static const sim_xz BEARING = {0.25881905f, 0.96592583f}; /* 15 degrees to the left */
static const float BERTH = 0.3f;                          /* m that it leaves beside a fire */
static const float CLEARANCE = 0.1f;                      /* m that it leaves beside a rigid body */
static const float TOO_CLOSE = 0.2f;                      /* m */
static const float LOOK_AHEAD = 0.9f;                     /* m beyond its next step */
static const float HEADROOM = 1;     /* m above or below a fire, which a slope may take away */
static const float GAIN = 0.1f;      /* m */
static const float SAME_AIM = 1;     /* m */
static const float FIRST_WALL = 6;   /* m that it follows walls before it tries the other way */
static const float ALL_ROUND = 1.5f; /* full turns that show that there is no way through */
static const float MOVING = 0.25f;   /* of its stride */
static const float LONGEST = 500;    /* m */

/* A fire as the creature's axis meets it. */
typedef struct hazard {
    sim_xz offset;
    float radius; /* m at which it would catch fire */
} hazard;

typedef struct surroundings {
    const sim_scene *scene;
    const sim_profile *body;
    sim_vec3 at;
    uint32_t count;
    hazard fires[SIM_MAX_MEMORIES];
    sim_convex bulk; /* what it cannot lift over a body, with the clearance */
    uint32_t hindrance_count;
    const sim_hindrance *hindrances[MOST_HINDRANCES];
} surroundings;

static void recall_fires(const sim_ai *ai, uint32_t slot, sim_vec3 at, surroundings *around) {
    sim_recall recall = sim_ai_recall(ai, slot);
    const sim_profile *body = &sim_traits_of(ai->in.entities, slot)->profile;
    around->scene = ai->in.scene;
    around->body = body;
    around->at = at;
    around->count = around->hindrance_count = 0;
    for (uint32_t i = 0; sim_detour_applies(ai, slot) && i < recall.species->memory_size; i++) {
        const sim_memory *memory = &recall.entries[i];
        if (!sim_recall_holds(&recall, memory) ||
            !sim_recall_is_one_of(&recall, memory->species, recall.catalog->fires))
            continue;
        const sim_species *fire = &recall.catalog->species[memory->species];
        if (at.y < memory->at.y + fire->height + HEADROOM &&
            memory->at.y < at.y + body->height + HEADROOM)
            around->fires[around->count++] =
                (hazard){sim_xz_between(at, memory->at), fire->radius + sim_profile_girth(body)};
    }
}

/* Those within `ahead` metres. It pushes a light one, until that has failed. */
static void find_hindrances(const sim_ai *ai, uint32_t slot, float ahead, surroundings *around) {
    const sim_hindrances *all = &ai->hindrances;
    if (all->count == 0) return;
    const sim_profile *body = around->body;
    const sim_route *route = sim_ai_route(ai, slot);
    float step = sim_min(body->step, body->height / 2),
          radius = sim_profile_girth(body) + CLEARANCE;
    sim_vec3 half = {radius, (body->height - step) / 2, radius};
    sim_vec3 centre = sim_vec3_raise(around->at, step + half.y);
    float own = radius + half.y + ahead;
    sim_bounds near = sim_bounds_grow((sim_bounds){centre, centre}, (sim_vec3){own, own, own});
    if (!sim_bounds_overlap(&near, &all->bounds)) return;
    around->bulk = sim_convex_upright(SIM_FORM_CYLINDER, centre, half, (sim_xz){0, 1});
    bool pushes = route->stalls == 0 && route->detour.side == 0;
    float mass = pushes ? sim_species_of(ai->in.entities, slot)->mass : 0;
    for (uint32_t i = 0; i < all->count && around->hindrance_count < MOST_HINDRANCES; i++) {
        const sim_hindrance *each = &all->each[i];
        float reach = own + each->reach;
        sim_touch touch;
        if (each->pusher >= mass &&
            sim_vec3_distance2(centre, each->shape.centre) < reach * reach &&
            sim_convex_contact(&around->bulk, &each->shape, ahead, &touch))
            around->hindrances[around->hindrance_count++] = each;
    }
}

/* From within the clearance it may go any way that is no nearer. */
static bool meets_hindrance(const surroundings *around, sim_xz direction, float length) {
    sim_vec3 by = {direction.x * length, 0, direction.z * length};
    for (uint32_t i = 0; i < around->hindrance_count; i++) {
        float fraction;
        sim_touch touch;
        if (sim_convex_sweep(&around->bulk, by, &around->hindrances[i]->shape, &fraction, &touch) &&
            sim_vec3_dot(touch.normal, by) < 0)
            return true;
    }
    return false;
}

/* From within the berth it may go any way that is no nearer, and from within the flames any that
 * leads well out. */
static bool meets_fire(const surroundings *around, sim_xz direction, float length, float berth) {
    for (uint32_t i = 0; i < around->count; i++) {
        const hazard *fire = &around->fires[i];
        if (!sim_stroke_meets(direction, length, fire->offset, fire->radius + berth)) continue;
        float distance = sim_xz_length(fire->offset);
        if (sim_xz_dot(fire->offset, direction) > (distance < fire->radius ? -distance / 2 : 0))
            return true;
    }
    return false;
}

static bool meets_wall(const surroundings *around, sim_xz direction, float length) {
    if (around->body->flies) return false;
    sim_xz by = sim_xz_scale(direction, length);
    sim_vec3 end =
        sim_mover_walk(around->scene, around->body, (sim_stance){.at = around->at}, by).at;
    return sim_xz_length(sim_xz_advance(sim_xz_between(around->at, end), by, -1)) > 0.02f * length;
}

/* Whether all within `within` metres of a place is too near one fire, or in a body at hand. */
static bool is_engulfed(const sim_ai *ai, uint32_t slot, const surroundings *here, sim_vec3 place,
                        float within) {
    for (uint32_t i = 0; i < here->hindrance_count; i++) {
        sim_convex bulk = here->bulk;
        bulk.centre = sim_vec3_add(bulk.centre, sim_vec3_sub(place, here->at));
        sim_touch touch;
        if (sim_convex_contact(&bulk, &here->hindrances[i]->shape, 0, &touch) &&
            touch.depth > within)
            return true;
    }
    surroundings there;
    recall_fires(ai, slot, place, &there);
    for (uint32_t i = 0; i < there.count; i++)
        if (sim_xz_length(there.fires[i].offset) + within < there.fires[i].radius + BERTH)
            return true;
    return false;
}

static bool give_up(const sim_ai *ai, uint32_t slot) {
    sim_route *route = sim_ai_route(ai, slot);
    sim_refusal *refusal = sim_ai_refusal(ai, slot);
    if (!refusal->holds || sim_vec3_distance2(refusal->to, route->to) > SAME_AIM * SAME_AIM)
        sim_deeds_emit(ai->in.deeds, slot, SIM_EVENT_UNREACHABLE, 0);
    /* A fire may go out, so this keeps the event from repeating and refuses no later search. */
    *refusal = (sim_refusal){1, ai->in.entities->position[slot], route->to, -1, 0};
    route->status = SIM_ROUTE_BLOCKED;
    route->detour = (sim_detour){0};
    return false;
}

/* Away from where more is in the way, with the nearest counting most. */
static float better_side(const surroundings *around, sim_xz direction) {
    float on_the_right = 0;
    for (uint32_t i = 0; i < around->count; i++) {
        sim_xz offset = around->fires[i].offset;
        on_the_right +=
            sim_xz_dot(offset, sim_xz_right(direction)) / (1 + sim_xz_dot(offset, offset));
    }
    for (uint32_t i = 0; i < around->hindrance_count; i++) {
        sim_xz offset = sim_xz_between(around->at, around->hindrances[i]->shape.centre);
        on_the_right +=
            sim_xz_dot(offset, sim_xz_right(direction)) / (1 + sim_xz_dot(offset, offset));
    }
    return on_the_right >= 0 ? 1 : -1;
}

typedef enum edge { EDGE_OF_HAZARD, EDGE_OF_WALL, NO_EDGE, NO_WAY } edge;

/* Turns in toward the edge and then out, to the first bearing that is clear. */
static edge follow_edge(const surroundings *around, float ahead, sim_detour *detour) {
    sim_xz out = {detour->side * BEARING.x, BEARING.z}, way = detour->heading;
    int first = 0; /* it does not turn in past a body that it only just sees */
    for (int i = 0; i < TURN_IN && first == 0; i++) {
        if (meets_hindrance(around, way, ahead))
            first = TURN_IN - i;
        else
            way = sim_xz_turn(way, (sim_xz){-out.x, out.z});
    }
    edge met = NO_EDGE;
    for (int i = first; i < first + BEARINGS; i++, way = sim_xz_turn(way, out)) {
        if (meets_fire(around, way, ahead, BERTH) || meets_hindrance(around, way, ahead)) {
            met = EDGE_OF_HAZARD;
        } else if (meets_wall(around, way, ahead)) {
            met = EDGE_OF_WALL;
        } else {
            detour->heading = sim_xz_unit(way, detour->heading);
            detour->winding += (float)(i - TURN_IN) / BEARINGS;
            return met;
        }
    }
    return NO_WAY;
}

/* Fire may run up to a wall or a shore, which may go on for ever. So it turns back after following
 * one for a while, and each time for twice as long. False once it has tried enough. */
static bool keeps_trying(sim_detour *detour, edge met, float stride) {
    detour->walked += stride;
    if (met == EDGE_OF_WALL) detour->along_walls += stride;
    if (detour->along_walls > FIRST_WALL * (float)(1u << detour->turns_back)) {
        detour->side = -detour->side;
        detour->heading = sim_xz_scale(detour->heading, -1);
        detour->along_walls = -detour->along_walls; /* it has that much to retrace */
        detour->winding = 0;
        detour->turns_back++;
    }
    return met != NO_WAY && detour->turns_back <= MOST_TURNS_BACK && detour->walked < LONGEST &&
           fabsf(detour->winding) < ALL_ROUND;
}

/* The straight line from where the detour has brought it is not a proven one. */
static bool leads_on(const surroundings *around, sim_vec3 aim, float within) {
    return around->body->flies ||
           sim_mover_reaches(around->scene, around->body, around->at, aim, within);
}

static bool rejoin(sim_route *route, bool straight_on) {
    route->detour = (sim_detour){0};
    route->nearest = route->least = FLT_MAX;
    if (!straight_on) route->status = SIM_ROUTE_WAITING;
    return straight_on;
}

static bool pass_over_turn(const sim_ai *ai, uint32_t slot) {
    sim_route *route = sim_ai_route(ai, slot);
    if (route->turns.leaps >> route->next & 3) return give_up(ai, slot); /* an end of a leap */
    if (++route->next == route->turns.count) route->turns.cut_short = 0;
    route->detour.off_route = 1;
    return false;
}

bool sim_detour_steer(const sim_ai *ai, uint32_t slot, sim_xz *direction) {
    const sim_entities *entities = ai->in.entities;
    sim_route *route = sim_ai_route(ai, slot);
    sim_detour *detour = &route->detour;
    surroundings around;
    recall_fires(ai, slot, entities->position[slot], &around);
    const sim_traits *traits = sim_traits_of(entities, slot);
    float stride = route->run ? traits->run_stride : traits->stride, ahead = stride + LOOK_AHEAD;
    find_hindrances(ai, slot, ahead, &around);
    if (around.count == 0 && around.hindrance_count == 0 && detour->side == 0) return true;
    if (is_engulfed(ai, slot, &around, route->to, route->within)) return give_up(ai, slot);
    bool last = route->next == route->turns.count;
    sim_vec3 aim = sim_route_turn(route, route->next);
    if (detour->side != 0 && !last && is_engulfed(ai, slot, &around, aim, 0))
        return pass_over_turn(ai, slot);

    float within = last ? route->within : 0, distance = sqrtf(sim_xz_distance2(around.at, aim));
    float straight = sim_clamp(distance - within, 0, ahead);
    bool clear = !meets_fire(&around, *direction, straight, BERTH) &&
                 !meets_hindrance(&around, *direction, straight);
    if (detour->side == 0) {
        if (clear) return true;
        *detour = (sim_detour){.side = better_side(&around, *direction),
                               .heading = *direction,
                               .aim = sim_xz_of(aim),
                               .met_at = distance};
    } else if (sim_xz_length(sim_xz_advance(sim_xz_of(aim), detour->aim, -1)) > SAME_AIM) {
        detour->aim = sim_xz_of(aim);
        detour->met_at = distance + ahead;
    }
    if (clear && distance < detour->met_at - GAIN && !meets_wall(&around, *direction, straight)) {
        bool straight_on = leads_on(&around, aim, within);
        /* A new route would only lead back to a turn that is on fire. */
        if (straight_on || !detour->off_route) return rejoin(route, straight_on);
    }

    edge met = follow_edge(&around, ahead, detour);
    if (met == NO_WAY && entities->life[slot].burn.until) return true; /* any way is better */
    detour->lost = met == NO_EDGE ? detour->lost + 1 : 0;
    if (detour->lost > TICKS_UNTIL_LOST) return rejoin(route, leads_on(&around, aim, within));
    *direction = detour->heading;
    sim_xz moved = sim_xz_between(entities->last_position[slot], around.at);
    if (sim_xz_dot(moved, detour->heading) > MOVING * stride)
        route->nearest = route->least = FLT_MAX; /* going round is no stall */
    return keeps_trying(detour, met, stride) || give_up(ai, slot);
}

sim_xz sim_detour_jostle(const sim_ai *ai, uint32_t slot, sim_xz clear, sim_xz bent) {
    surroundings around;
    recall_fires(ai, slot, ai->in.entities->position[slot], &around);
    /* Sliding along a body turns a step by up to a right angle, so only straight out is safe. */
    sim_xz out = {0, 0};
    for (uint32_t i = 0; i < around.count; i++) {
        const hazard *fire = &around.fires[i];
        if (sim_xz_length(fire->offset) < fire->radius + TOO_CLOSE)
            out = sim_xz_advance(out, sim_xz_unit(fire->offset, clear), -1);
    }
    float stride = sim_traits_of(ai->in.entities, slot)->run_stride;
    return sim_xz_unit(out, meets_fire(&around, bent, stride, TOO_CLOSE) ? clear : bent);
}
