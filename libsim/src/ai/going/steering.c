/* Turns a route, or a player's controls, into the move that a body wants this tick. */
#include "ai/going/avoidance.h"
#include "ai/going/detours.h"
#include "ai/going/leaping.h"
#include "ai/going/progress.h"
#include "ai/going/straying.h"
#include "ai/going/visits.h"
#include "ai/helm/helm.h"
#include "base/prefetch.h"

#include <string.h>

enum { CORNER_TEST_TICKS = 4, AHEAD = 4 /* bodies from one prefetch to the next */ };
static const float ON_THE_MARKER = 0.01f; /* m */
static const float BACKING = 0.15f;       /* of its stride, the most that it goes backwards */
static const float CORNER_CUT = 2.5f;     /* m from a crowded turn at which it looks past it */

typedef struct steering {
    const sim_ai *ai;
    sim_neighbours neighbours;
    sim_slots awake;
    bool met_leaper[SIM_MAX_THREADS]; /* by worker: one on its way to a take-off */
} steering;

/* Speed is measured along the slope, so on the map a climb is shorter. */
static float stride_along(const sim_entities *entities, uint32_t slot, sim_xz direction,
                          float stride) {
    float rise = sim_xz_dot(entities->footing[slot].gradient, direction);
    return stride / sqrtf(1 + rise * rise);
}

static sim_xz player_move(const sim_entities *entities, uint32_t slot) {
    const sim_controls *controls = &entities->controls[slot];
    sim_xz facing = entities->facing[slot];
    sim_xz push = sim_xz_advance(sim_xz_scale(facing, controls->forward), sim_xz_right(facing),
                                 controls->right);
    sim_xz direction = sim_xz_unit(push, (sim_xz){0, 0});
    float stride = sim_min(sim_xz_length(push), 1) *
                   sim_gait_stride(sim_traits_of(entities, slot), (sim_gait)controls->gait);
    return sim_xz_scale(direction, stride_along(entities, slot, direction, stride));
}

static void turn_toward(sim_xz *facing, sim_xz direction, sim_xz most) {
    if (most.z != 1 || most.x != 0) *facing = sim_xz_turn_toward(*facing, direction, most);
}

/* A box turns toward her aim at its own rate, and a flyer goes where she looks. */
static void steer_player(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    const sim_controls *controls = &entities->controls[slot];
    if (controls->aim.x != 0 || controls->aim.z != 0)
        turn_toward(&entities->facing[slot], controls->aim, traits->turn);
    sim_xz move = player_move(entities, slot), facing = entities->facing[slot];
    if (traits->profile.flies) {
        sim_xz tilt = sim_xz_from_yaw(controls->pitch);
        float ahead = sim_xz_dot(move, facing);
        ai->wanted_rise[slot] = ahead * tilt.x;
        move = sim_xz_advance(move, facing, ahead * (tilt.z - 1));
    }
    ai->wanted[slot] = move;
    if (controls->jump) sim_leaping_jump(ai, slot);
}

/* A host will not hit a marker exactly either, and nor will a box. */
static bool is_crowded(const steering *work, uint32_t slot) {
    const sim_entities *entities = work->ai->in.entities;
    return entities->controls[slot].hosted ||
           sim_profile_has_box(&sim_traits_of(entities, slot)->profile) ||
           sim_has_company(work->ai, work->neighbours, slot);
}

/* A crowd cannot all stand on one marker, so there each goes on once the next leg is clear. */
static bool passes_turn(const steering *work, uint32_t slot) {
    const sim_ai *ai = work->ai;
    const sim_entities *entities = ai->in.entities;
    const sim_route *route = sim_ai_route(ai, slot);
    if (route->backs_off || sim_leaping_is_next(ai, slot)) return false;
    float distance2 =
        sim_xz_distance2(entities->position[slot], sim_route_turn(route, route->next));
    if (distance2 < ON_THE_MARKER * ON_THE_MARKER) return true;
    if (sim_species_of(entities, slot)->steering && sim_helm_passes_turn(ai, slot)) return true;
    if (distance2 > CORNER_CUT * CORNER_CUT ||
        (entities->clock->tick + entities->id[slot]) % CORNER_TEST_TICKS != 0 ||
        !is_crowded(work, slot))
        return false;
    bool last = route->next + 1 == route->turns.count;
    if ((last && route->turns.cut_short) ||
        sim_mover_reaches(ai->in.scene, &sim_traits_of(entities, slot)->profile,
                          entities->position[slot], sim_route_turn(route, route->next + 1),
                          last ? route->within : 0))
        return true;
    if (sim_is_in_press(ai, slot)) sim_straying_slide_turn(ai, slot);
    return false;
}

/* It backs at no more than a shuffle, unless it may be unable to turn. */
static float slowed_to_turn(const sim_entities *entities, uint32_t slot, sim_xz direction,
                            float stride) {
    const sim_species *species = sim_species_of(entities, slot);
    float forward = sim_xz_dot(entities->facing[slot], direction);
    float share = sim_clamp(1 + forward, 0.3f, 1);
    if (forward >= 0 || species->turn_rate == 0 || species->body == SIM_BODY_BOX ||
        species->steering || entities->controls[slot].hosted)
        return stride * share;
    return stride * sim_min(share, BACKING / -forward);
}

static sim_xz follow_route(const steering *work, uint32_t slot) {
    const sim_ai *ai = work->ai;
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = entities->position[slot];
    if (sim_visit_detains(ai, slot)) return (sim_xz){0, 0};
    if (sim_route_is_there(&traits->profile, at, route->to, route->within)) {
        route->status = SIM_ROUTE_ARRIVED;
        ai->schedule[slot].think = entities->clock->tick + 1;
        return (sim_xz){0, 0};
    }
    if (route->turns.leaps && !sim_leaping_is_on_course(ai, slot)) return (sim_xz){0, 0};
    if (route->next < route->turns.count && passes_turn(work, slot)) {
        route->nearest = FLT_MAX;
        if (++route->next == route->turns.count && route->turns.cut_short) {
            route->status = SIM_ROUTE_WAITING;
            return (sim_xz){0, 0};
        }
    }
    sim_xz offset = sim_xz_between(at, sim_route_turn(route, route->next));
    float distance = sim_xz_length(offset);
    bool retreats = entities->clock->tick < route->retreats_until;
    if (retreats) route->nearest = FLT_MAX;
    float above = traits->profile.flies ? route->to.y - at.y : 0;
    float range = traits->profile.flies ? sim_vec3_distance(at, route->to) : distance;
    sim_progress_watch(ai, work->neighbours, slot, range);
    sim_xz direction =
        distance > 1e-6f ? sim_xz_scale(offset, 1 / distance) : entities->facing[slot];
    bool wary = sim_detour_applies(ai, slot);
    if ((wary || ai->hindrances.count > 0 || route->detour.side != 0) &&
        !sim_detour_steer(ai, slot, &direction))
        return (sim_xz){0, 0};
    turn_toward(&entities->facing[slot], direction, traits->turn);
    /* It leaves the proven line for other bodies alone, so it slows to turn rather than swerve. */
    float stride = (route->run ? traits->run_stride : traits->stride) * (1 - route->slack);
    stride = slowed_to_turn(entities, slot, direction, stride);
    if (above != 0) {
        ai->wanted_rise[slot] = above * sim_min(stride / range, 1);
        stride *= distance / range;
    }
    if (retreats) {
        sim_xz back = sim_xz_scale(direction, -1);
        direction = wary ? sim_detour_jostle(ai, slot, direction, back) : back;
    }
    return sim_xz_scale(direction,
                        sim_min(stride_along(entities, slot, direction, stride), distance));
}

sim_vec3 sim_steering_wish(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_species *species = sim_species_of(entities, slot);
    const sim_traits *traits = sim_traits_of(entities, slot);
    const sim_route *route = sim_ai_route(ai, slot);
    if (species->steering) return ai->helms[ai->rows[slot]].velocity;
    sim_xz move = {0, 0};
    if (route->status == SIM_ROUTE_WALKING) {
        sim_xz offset =
            sim_xz_between(entities->position[slot], sim_route_turn(route, route->next));
        sim_xz direction = sim_xz_unit(offset, entities->facing[slot]);
        float stride = (route->run ? traits->run_stride : traits->stride) * (1 - route->slack);
        move = sim_xz_scale(direction, stride_along(entities, slot, direction, stride));
    } else if (species->role == SIM_ROLE_PLAYER) {
        move = player_move(entities, slot);
    }
    return (sim_vec3){move.x, 0, move.z};
}

SIM_PREFETCHER prefetch_walker(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    if (sim_traits_of(entities, slot)->stride == 0) return;
    sim_prefetch(sim_ai_route(ai, slot), offsetof(sim_route, turns.at));
    __builtin_prefetch(&entities->footing[slot]);
    __builtin_prefetch(&entities->controls[slot].hosted);
}

/* Those that are left, which it sums to watch its progress. */
SIM_PREFETCHER prefetch_turns(const sim_ai *ai, uint32_t slot) {
    enum { TURNS_A_LINE = 5 };
    const sim_route *route = sim_ai_route(ai, slot);
    if (sim_traits_of(ai->in.entities, slot)->stride == 0) return;
    uint32_t last = sim_max_u32(route->turns.count, 1) - 1;
    for (uint32_t line = 0; line < 5; line++)
        __builtin_prefetch(&route->turns.at[sim_min_u32(route->next + line * TURNS_A_LINE, last)]);
}

static void steer_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    steering *work = context;
    const sim_ai *ai = work->ai;
    const sim_entities *entities = ai->in.entities;
    for (uint32_t i = begin; i < end; i++) {
        if (i + 2 * AHEAD < work->awake.count)
            prefetch_walker(ai, work->awake.slots[i + 2 * AHEAD]);
        if (i + AHEAD < end) prefetch_turns(ai, work->awake.slots[i + AHEAD]);
        uint32_t slot = work->awake.slots[i];
        const sim_species *species = sim_species_of(entities, slot);
        if (!sim_role_has_body(species->role)) continue;
        const sim_route *route = sim_ai_route(ai, slot);
        sim_xz facing = entities->facing[slot];
        ai->wanted[slot] = (sim_xz){0, 0};
        ai->wanted_rise[slot] = 0;
        if (sim_footing_floored(&entities->footing[slot])) continue;
        bool boxed = species->body == SIM_BODY_BOX;
        if (boxed) entities->footing[slot].heading = facing;
        if (entities->footing[slot].support == SIM_LEAPING)
            ai->wanted[slot] = sim_leaping_fly(ai, slot);
        else if (route->status == SIM_ROUTE_WALKING)
            ai->wanted[slot] = follow_route(work, slot);
        else if (route->face.x != 0 || route->face.z != 0)
            turn_toward(&entities->facing[slot], route->face, sim_traits_of(entities, slot)->turn);
        else if (species->role == SIM_ROLE_PLAYER)
            steer_player(ai, slot);
        if (species->steering) sim_helm_steer(ai, slot, facing);
        if (entities->controls[slot].hosted) entities->facing[slot] = facing;
        if (route->status == SIM_ROUTE_WALKING && sim_leaping_is_next(ai, slot))
            work->met_leaper[worker] = true;
    }
    sim_avoidance_describe(ai, work->neighbours,
                           (sim_slots){work->awake.slots + begin, end - begin});
}

void sim_ai_steer(sim_ai *ai, sim_neighbours neighbours) {
    steering work = {.ai = ai,
                     .neighbours = neighbours,
                     .awake = sim_entities_minded_roll(ai->in.entities, SIM_ROLL_AWAKE)};
    sim_avoidance_survey(ai);
    sim_flocks_gather(ai);
    sim_parallel_for(ai->in.threads, work.awake.count, SIM_STEERING_GRAIN, steer_range, &work);
    sim_avoidance_steer(ai, neighbours);
    if (memchr(work.met_leaper, true, sizeof work.met_leaper))
        sim_leaping_take_turns(ai, neighbours);
}
