/* The move phase: every body moves at once, kept apart from the others. */
#include "ai/going/crowd.h"
#include "base/prefetch.h"
#include "physics/spacing.h"
#include "physics/strolls.h"
#include "rules/machinery/machinery.h"
#include "world/tumbling.h"

#include <string.h>

enum { GRAIN = 256, MAX_LIMITS = 64, AHEAD = 6 /* bodies for which it prefetches */ };
static const float ROUNDING = 0.005f;    /* m */
static const float SMALL_TURN = 0.05f;   /* radians */
static const float OUT_OF_REACH = 0.2f;  /* m beyond both strides, which a leap may exceed */
static const float ON_A_HEAD = 0.05f;    /* m */
static const float STANDSTILL2 = 1e-10f; /* the square of the shortest walk, in metres */

typedef struct moving {
    const sim_world *world;
    sim_neighbours neighbours;
    sim_slots awake;
    sim_bounds machinery;
    bool met_lost[SIM_MAX_THREADS], met_commanded[SIM_MAX_THREADS]; /* by worker */
} moving;

/* Two bodies on the very same spot part along a line that their ids pick. */
static sim_xz parting_direction(sim_id own, sim_id other) {
    sim_random random = sim_random_stream(0, sim_min_u32(own, other), sim_max_u32(own, other));
    sim_xz line = sim_xz_from_yaw(sim_random_range(&random, 0, 2 * (float)SIM_PI));
    return sim_xz_scale(line, own < other ? 1 : -1);
}

/* What the other bodies leave free. */
typedef struct room {
    sim_limit limits[MAX_LIMITS];
    uint32_t count; /* which may be more than it lists */
    float up, down; /* m */
} room;

static float narrowest_half(const sim_profile *body) {
    return sim_profile_has_box(body) ? sim_min(body->half.x, body->half.z) : body->radius;
}

/* How far a box with this heading reaches along a direction. */
static float reach_of_box(const sim_profile *body, sim_xz heading, sim_xz along) {
    return fabsf(sim_xz_dot(heading, along)) * body->half.z +
           fabsf(sim_xz_dot(sim_xz_right(heading), along)) * body->half.x;
}

/* The gap on the map between two bodies of which one or both are boxes. Both get the same line. */
static float gap_to_box(const sim_world *world, uint32_t slot, uint32_t other, sim_xz *toward) {
    const sim_entities *entities = &world->entities;
    const uint32_t pair[2] = {sim_min_u32(slot, other), sim_max_u32(slot, other)};
    sim_convex prisms[2];
    for (int i = 0; i < 2; i++) {
        sim_profile body = sim_profile_facing(&sim_traits_of(entities, pair[i])->profile,
                                              world->last_heading[pair[i]]);
        sim_xz at =
            sim_xz_between(entities->last_position[pair[0]], entities->last_position[pair[i]]);
        body.height = 128; /* so tall that the way out is always sideways */
        prisms[i] = sim_body_convex(&body, (sim_vec3){at.x, 0, at.z});
    }
    sim_touch touch;
    if (!sim_convex_contact(&prisms[0], &prisms[1], 1e3f, &touch)) return FLT_MAX;
    *toward = sim_xz_unit(sim_xz_scale(sim_xz_of(touch.normal), slot == pair[0] ? -1 : 1), *toward);
    return -touch.depth;
}

/* A creature need leave no room for a player behind a wall, and to do so would give her away. The
 * wall must span all that it can step aside in a tick. She still keeps to her share of the gap. */
static bool is_walled_off(const sim_world *world, uint32_t slot, uint32_t other, sim_xz toward) {
    const sim_entities *entities = &world->entities;
    const sim_species *own = sim_species_of(entities, slot),
                      *hers = sim_species_of(entities, other);
    if (hers->role != SIM_ROLE_PLAYER || own->role == SIM_ROLE_PLAYER) return false;
    sim_xz right = sim_xz_right(toward);
    float stride = sim_traits_of(entities, slot)->run_stride;
    for (int side = -1; side <= 1; side += 2) {
        sim_vec3 aside = sim_vec3_scale((sim_vec3){right.x, 0, right.z}, (float)side * stride);
        sim_segment line = {
            sim_sight_point(sim_vec3_add(entities->last_position[slot], aside), own),
            sim_sight_point(sim_vec3_add(entities->last_position[other], aside), hers)};
        if (!sim_rays_meet_solid(world->rays, sim_scene_filter(&world->scene, SIM_AGENCY_WALKING),
                                 line))
            return false;
    }
    return true;
}

/* Each pair shares the wider of its two gaps, the one beside it or the one above it. */
static void share_gap(const sim_world *world, uint32_t slot, uint32_t other, room *free) {
    const sim_entities *entities = &world->entities;
    const sim_traits *own = sim_traits_of(entities, slot), *theirs = sim_traits_of(entities, other);
    sim_vec3 here = entities->last_position[slot], there = entities->last_position[other];
    sim_xz offset = sim_xz_between(here, there);
    float distance = sim_xz_length(offset);
    float gap = distance - (sim_profile_girth(&own->profile) + sim_profile_girth(&theirs->profile));
    if (gap > own->run_stride + theirs->run_stride + OUT_OF_REACH) return;
    sim_xz toward = distance > 1e-4f ? sim_xz_scale(offset, 1 / distance)
                                     : parting_direction(entities->id[slot], entities->id[other]);
    bool they_turn = sim_profile_has_box(&theirs->profile);
    if (they_turn || sim_profile_has_box(&own->profile))
        gap = gap_to_box(world, slot, other, &toward);
    float share = (theirs->stride > 0 || they_turn) && !entities->controls[other].hosted ? 0.5f : 1;
    float over = there.y - (here.y + own->profile.height);
    float under = here.y - (there.y + theirs->profile.height), between = sim_max(over, under);
    if (between > sim_max(gap, -ROUNDING)) {
        float *side = over > under ? &free->up : &free->down;
        *side = sim_min(*side, sim_max(between, 0) * share);
        bool slips_off = under > over && under < ON_A_HEAD &&
                         entities->footing[slot].support != SIM_STANDING && !own->profile.flies;
        if (!slips_off) return;
        gap = sim_min(gap - 2 * ON_A_HEAD, 0); /* until the gap beside is the wider, and it falls */
    }
    if (gap * share >
        own->run_stride + sim_profile_girth(&own->profile) - narrowest_half(&own->profile))
        return;
    if (gap > 0 && is_walled_off(world, slot, other, toward)) return;
    if (free->count < MAX_LIMITS) free->limits[free->count] = (sim_limit){toward, gap * share};
    free->count++;
}

static void find_room(const moving *work, uint32_t slot, room *free) {
    free->count = 0;
    free->up = free->down = FLT_MAX;
    for (uint32_t i = work->neighbours.start[slot]; i < work->neighbours.start[slot + 1]; i++)
        share_gap(work->world, slot, work->neighbours.others[i], free);
    if (work->world->rules.machinery && free->count < MAX_LIMITS)
        free->count += sim_machinery_limits(&work->world->rules, &work->machinery, slot,
                                            free->limits + free->count, MAX_LIMITS - free->count);
}

static bool strains_leash(const sim_entities *entities, uint32_t slot, sim_vec3 to) {
    float leash = sim_species_of(entities, slot)->leash;
    if (leash == 0) return false;
    sim_vec3 home = entities->places[slot].home;
    return sim_xz_distance2(to, home) >
           sim_max(leash * leash, sim_xz_distance2(entities->last_position[slot], home));
}

static inline bool may_move_to(const sim_entities *entities, uint32_t slot, const room *free,
                               sim_vec3 to) {
    sim_vec3 from = entities->last_position[slot];
    return free->count <= MAX_LIMITS && /* or too many hem it in to be sure of missing them all */
           to.y - from.y <= free->up + ROUNDING / 8 && from.y - to.y <= free->down + ROUNDING / 8 &&
           (free->count == 0 ||
            sim_spacing_allows(free->limits, free->count, sim_xz_between(from, to))) &&
           !strains_leash(entities, slot, to);
}

/* Takes from each limit what a box's corners use of it by turning. False if that is too much. */
static bool swing(const sim_world *world, uint32_t slot, sim_xz heading, sim_xz nudge, room *free) {
    const sim_profile *body = &sim_traits_of(&world->entities, slot)->profile;
    for (uint32_t i = 0; i < sim_min_u32(free->count, MAX_LIMITS); i++) {
        sim_limit *limit = &free->limits[i];
        float used = reach_of_box(body, heading, limit->toward) -
                     reach_of_box(body, world->last_heading[slot], limit->toward);
        if (used + sim_xz_dot(nudge, limit->toward) > sim_max(limit->room, 0)) return false;
        limit->room -= used;
    }
    return true;
}

/* Steering has turned a box on trust. Returns the metres by which making room has moved it. */
static float turn_box(const sim_world *world, uint32_t slot, room *free) {
    const sim_entities *entities = &world->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    for (int attempt = 0; attempt < 4; attempt++) { /* all the way or a little; nudged or not */
        sim_vec3 at = entities->position[slot];
        sim_footing footing = entities->footing[slot];
        sim_xz facing = attempt < 2 ? entities->facing[slot]
                                    : sim_xz_turn_toward(footing.heading, entities->facing[slot],
                                                         sim_xz_from_yaw(SMALL_TURN));
        sim_gait_turn(&world->scene, &traits->profile, facing, attempt % 2 ? 0 : traits->run_stride,
                      &at, &footing);
        room left = *free;
        if (!swing(world, slot, footing.heading, sim_xz_between(entities->position[slot], at),
                   &left) ||
            !may_move_to(entities, slot, &left, at))
            continue;
        *free = left;
        entities->position[slot] = at;
        entities->footing[slot] = footing;
        break;
    }
    entities->facing[slot] = entities->footing[slot].heading;
    return sim_vec3_distance(entities->last_position[slot], entities->position[slot]);
}

static sim_intent intent_of(const sim_world *world, uint32_t slot, const room *free, float spent) {
    const sim_entities *entities = &world->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_intent intent = {.by = world->ai.wanted[slot],
                         .jump = entities->controls[slot].jump,
                         .stride = sim_max(traits->run_stride - spent, 1e-6f),
                         .seconds = 1 / (float)entities->catalog->tick_rate,
                         .up = free->up,
                         .down = free->down};
    if (free->count > 0 || spent > 0)
        intent.by = sim_spacing_fit(free->limits, sim_min_u32(free->count, MAX_LIMITS), intent.by,
                                    intent.stride);
    if (traits->profile.flies) {
        float left2 = intent.stride * intent.stride - sim_xz_dot(intent.by, intent.by);
        float most = sqrtf(sim_max(left2, 0));
        intent.rise = sim_clamp(world->ai.wanted_rise[slot], -most, most);
    }
    return intent;
}

static bool take_move(const sim_world *world, uint32_t slot, const room *free,
                      const sim_intent *intent) {
    const sim_entities *entities = &world->entities;
    sim_profile body = sim_body_of(entities, slot);
    sim_vec3 at = entities->position[slot];
    sim_footing footing = entities->footing[slot];
    sim_gait_advance(&world->scene, &body, intent, &at, &footing);
    if (!may_move_to(entities, slot, free, at)) return false;
    entities->position[slot] = at;
    entities->footing[slot] = footing;
    return true;
}

/* Those who walk with nothing to hem them in, and wait to take their steps together. */
typedef struct strollers {
    sim_strolls strolls;
    uint32_t slots[SIM_MOST_STROLLS];
} strollers;

static void finish_strolls(const sim_world *world, strollers *list) {
    sim_strolls_walk(&list->strolls, &world->scene, world->ai.crowd->patches, world->simd);
    for (uint32_t i = 0; i < list->strolls.count; i++) {
        sim_stance stance = sim_strolls_stance(&list->strolls, i);
        world->entities.position[list->slots[i]] = stance.at;
        world->entities.footing[list->slots[i]].gradient = stance.gradient;
    }
    list->strolls.count = 0;
}

static inline void stroll(const sim_world *world, uint32_t slot, strollers *list) {
    const sim_entities *entities = &world->entities;
    const sim_xz *by = &world->ai.wanted[slot];
    uint32_t row = world->ai.rows[slot], place = list->strolls.count;
    SIM_PREFETCH(&world->ai.crowd->patches[row]);
    list->slots[place] = slot;
    sim_strolls_add(&list->strolls, &sim_traits_of(entities, slot)->profile, row,
                    &entities->position[slot], &entities->footing[slot].gradient, by);
    list->strolls.count = place + !(sim_xz_dot(*by, *by) < STANDSTILL2);
    if (list->strolls.count == SIM_MOST_STROLLS) finish_strolls(world, list);
}

/* What nearly every body does in nearly every tick, with none of the work of the other gaits. */
static void just_walk(const sim_world *world, uint32_t slot, const room *free, strollers *list) {
    const sim_entities *entities = &world->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    if (free->count == 0 && free->up == FLT_MAX && free->down == FLT_MAX &&
        sim_species_of(entities, slot)->leash == 0) {
        stroll(world, slot, list);
        return;
    }
    sim_xz by = world->ai.wanted[slot];
    if (free->count > 0)
        by = sim_spacing_fit(free->limits, sim_min_u32(free->count, MAX_LIMITS), by,
                             traits->run_stride);
    if (sim_xz_dot(by, by) < STANDSTILL2) return;
    sim_stance to = {entities->position[slot], entities->footing[slot].gradient};
    sim_patch_walk(&world->scene, &traits->profile, &world->ai.crowd->patches[world->ai.rows[slot]],
                   &to, by);
    if (!may_move_to(entities, slot, free, to.at)) return;
    entities->position[slot] = to.at;
    entities->footing[slot].gradient = to.gradient;
}

/* A door may have opened under a body that stands on something. */
static void check_trapdoors(const sim_world *world, uint32_t slot) {
    const sim_entities *entities = &world->entities;
    sim_vec3 at = entities->position[slot];
    sim_solid_list near = sim_scene_solids_near(&world->scene, sim_xz_of(at));
    for (uint32_t i = 0; i < near.count; i++) {
        uint32_t door = world->scene.solids[near.indices[i]].door;
        if (!door || !world->scene.door_open[door - 1]) continue;
        sim_profile body = sim_body_of(entities, slot);
        sim_footing *footing = &entities->footing[slot];
        sim_column column = sim_column_at(&world->scene, &body, sim_xz_of(at));
        sim_floor floor = sim_column_floor(&column, sim_reach_down(&body, at.y));
        if (floor.under.height <= world->scene.terrain.sea_level) {
            footing->support = SIM_LOST;
            footing->refuge = at;
        } else if (floor.rest.height < at.y - 0.02f) {
            sim_gait_settle(&world->scene, &body, &at, footing);
        }
        return;
    }
}

static void move_body(const moving *work, uint32_t slot, strollers *list) {
    const sim_world *world = work->world;
    const sim_entities *entities = &world->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_footing *footing = &entities->footing[slot];
    if (sim_footing_floored(footing)) return;
    bool boxed = sim_profile_has_box(&traits->profile);
    room free;
    find_room(work, slot, &free);
    float spent = boxed ? turn_box(world, slot, &free) : 0;
    if (traits->stride == 0) return;
    if (world->triggers.door_count > 0 && footing->support == SIM_STANDING)
        check_trapdoors(world, slot);
    if (footing->support == SIM_STANDING && !boxed && traits->profile.drop == 0 &&
        !entities->controls[slot].jump) {
        just_walk(world, slot, &free, list);
        return;
    }
    sim_intent intent = intent_of(world, slot, &free, spent);
    if (take_move(world, slot, &free, &intent)) return;
    intent.by = (sim_xz){0, 0}; /* it still rises or falls */
    if (take_move(world, slot, &free, &intent)) return;
    if (footing->support == SIM_LEAPING) footing->support = SIM_LOST;
    if (footing->support == SIM_SLIDING) {
        footing->support = SIM_PERCHED; /* against another body */
        footing->climb = 0;
    }
}

SIM_PREFETCHER prefetch_company(const moving *work, uint32_t slot) {
    const sim_entities *entities = &work->world->entities;
    uint32_t first = work->neighbours.start[slot], end = work->neighbours.start[slot + 1];
    uint32_t ends[] = {work->neighbours.others[first], work->neighbours.others[end - 1]};
    for (int i = 0; i < 2; i++) {
        __builtin_prefetch(&entities->last_position[ends[i]]);
        __builtin_prefetch(&entities->species[ends[i]]);
    }
}

/* Of what must be seen to on one thread, once all have moved. */
static inline void take_note(moving *work, uint32_t slot, uint32_t worker) {
    const sim_entities *entities = &work->world->entities;
    if (sim_traits_of(entities, slot)->solid && entities->footing[slot].support == SIM_LOST)
        work->met_lost[worker] = true;
    if (entities->controls[slot].jump || entities->controls[slot].hosted)
        work->met_commanded[worker] = true;
}

/* Those with neighbours come last, since no predictor could learn who has any. */
static void move_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    moving *work = context;
    const sim_entities *entities = &work->world->entities;
    const uint32_t *start = work->neighbours.start;
    uint32_t slots[2 * GRAIN], alone = 0, count = GRAIN;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = slots[alone] = slots[count] = work->awake.slots[i];
        const sim_traits *traits = sim_traits_of(entities, slot);
        if (entities->controls[slot].hosted ||
            !(traits->stride > 0 || (traits->solid && sim_profile_has_box(&traits->profile)))) {
            take_note(work, slot, worker);
            continue;
        }
        __builtin_prefetch(&entities->footing[slot]);
        uint32_t accompanied = start[slot] < start[slot + 1];
        alone += 1 - accompanied;
        count += accompanied;
    }
    memmove(slots + alone, slots + GRAIN, (count - GRAIN) * sizeof *slots);
    count = alone + (count - GRAIN);
    strollers list;
    list.strolls.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD >= alone && i + AHEAD < count) prefetch_company(work, slots[i + AHEAD]);
        move_body(work, slots[i], &list);
        take_note(work, slots[i], worker);
    }
    finish_strolls(work->world, &list);
}

static inline void remember(const sim_world *world, uint32_t slot) {
    const sim_entities *entities = &world->entities;
    if (world->last_heading) world->last_heading[slot] = entities->footing[slot].heading;
    /* Food seldom moves, and every thread reads it: a write would take it from their caches. */
    if (sim_is_minded(entities, slot) ||
        !sim_vec3_identical(&entities->last_position[slot], &entities->position[slot]))
        entities->last_position[slot] = entities->position[slot];
}

static void remember_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const moving *work = context;
    for (uint32_t i = begin; i < end; i++) remember(work->world, work->awake.slots[i]);
}

/* Of the awake that come after the last with a mind. */
static void pass_items(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    moving *work = context;
    for (uint32_t i = work->awake.count + begin; i < work->awake.count + end; i++) {
        remember(work->world, work->awake.slots[i]);
        take_note(work, work->awake.slots[i], worker);
    }
}

static void finish_commands(const sim_entities *entities, sim_slots awake) {
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t slot = awake.slots[i];
        entities->controls[slot].jump = 0;
        if (!entities->controls[slot].hosted) continue;
        /* Its move, made by commands, counts as this tick's. */
        entities->last_position[slot] = entities->controls[slot].was_at;
        entities->controls[slot].was_at = entities->position[slot];
    }
}

void sim_world_move(sim_world *world, sim_neighbours neighbours) {
    sim_slots awake = sim_entities_roll(&world->entities, SIM_ROLL_AWAKE);
    moving work = {.world = world,
                   .neighbours = neighbours,
                   .awake = sim_entities_minded_roll(&world->entities, SIM_ROLL_AWAKE),
                   .machinery = sim_machinery_bounds(world->rules.machinery)};
    const sim_threads *threads = &world->def.threads;
    sim_parallel_for(threads, awake.count - work.awake.count, 2 * GRAIN, pass_items, &work);
    sim_parallel_for(threads, work.awake.count, 2 * GRAIN, remember_range, &work);
    sim_parallel_for(threads, work.awake.count, GRAIN, move_range, &work);
    if (*world->rules.shoved_count > 0) sim_world_tumble(world, neighbours);
    if (memchr(work.met_lost, true, sizeof work.met_lost)) sim_world_rescue(world);
    if (memchr(work.met_commanded, true, sizeof work.met_commanded))
        finish_commands(&world->entities, awake);
}
