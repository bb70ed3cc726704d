/* A tick of every ragdoll: its motion, and what follows it. */
#include "ai/agenda/agenda.h"
#include "ai/detail/levels.h"
#include "rules/machinery/machinery.h"
#include "rules/ragdolls/ragdolls.h"
#include "rules/ragdolls/rising.h"

static const float STILL = 0.4f;         /* m/s of its centre, below which it counts as lying */
static const float LONGEST_TUMBLE = 10;  /* s after which a living one gets up, however it moves */
static const float CREEP = 0.02f;        /* m in a second, below which it is put to sleep */
static const float ABYSS = 30;           /* m below where it fell, with nothing under it */
static const float SEA_DRAG = 4;         /* 1/s */
static const float PUSHER_MARGIN = 0.1f; /* m */

typedef struct stepping {
    const sim_ragdolls *all;
    const sim_scene *scene;
    const sim_rigid_body *others;
    uint32_t other_count;
    float seconds;
    uint32_t tick, lane_count, due_count;
    uint16_t due[SIM_MAX_RAGDOLLS];
} stepping;

static bool is_approached(const stepping *work, const sim_bounds *bounds) {
    for (uint32_t i = 0; i < work->other_count; i++) {
        const sim_rigid_body *other = &work->others[i];
        if (other->rest != SIM_RIGID_AWAKE) continue;
        float reach = sim_rigid_reach(other) + PUSHER_MARGIN +
                      sim_vec3_length(other->velocity) * work->seconds;
        sim_bounds near =
            sim_bounds_grow((sim_bounds){other->at, other->at}, (sim_vec3){reach, reach, reach});
        if (sim_bounds_overlap(&near, bounds)) return true;
    }
    return false;
}

/* A light limb can tremble for ever where it is caught, and keep the whole awake. */
static void lull(const stepping *work, sim_ragdoll *ragdoll) {
    if ((work->tick - ragdoll->fell_at) % work->all->catalog->tick_rate != 0) return;
    float crept = sim_vec3_distance(ragdoll->bounds.low, ragdoll->marked.low) +
                  sim_vec3_distance(ragdoll->bounds.high, ragdoll->marked.high);
    ragdoll->marked = ragdoll->bounds;
    const sim_rig *rig = sim_ragdoll_rig(work->all, ragdoll);
    sim_rigid_body *bodies = sim_ragdoll_bodies(work->all, ragdoll);
    if (crept > CREEP || sim_vec3_length(sim_ragdoll_bulk(rig, bodies).velocity) > CREEP) return;
    for (sim_rigid_body *body = bodies; body < bodies + rig->body_count; body++) {
        body->velocity = body->spin = (sim_vec3){0, 0, 0};
        body->rest = SIM_RIGID_ASLEEP;
    }
}

static void step(const stepping *work, sim_rigid_solver *solver, sim_ragdoll *ragdoll) {
    const sim_rig *rig = sim_ragdoll_rig(work->all, ragdoll);
    sim_rigid_body *bodies = sim_ragdoll_bodies(work->all, ragdoll);
    for (uint32_t i = 0; i < rig->body_count; i++)
        bodies[i].drag =
            bodies[i].at.y < work->scene->terrain.sea_level ? SEA_DRAG : rig->bodies[i].drag;
    sim_assembly assembly = {.bodies = bodies,
                             .joints = work->all->joints + ragdoll->first,
                             .body_count = rig->body_count,
                             .joint_count = rig->body_count - 1,
                             .gravity = SIM_GRAVITY,
                             .others = work->others,
                             .other_count = work->other_count};
    sim_ragdoll_step(solver, &assembly, work->scene, work->seconds);
    ragdoll->bounds = sim_ragdoll_bounds(rig, bodies);
    lull(work, ragdoll);
}

static void step_lanes(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const stepping *work = context;
    for (uint32_t lane = begin; lane < end; lane++)
        for (uint32_t i = lane; i < work->due_count; i += work->lane_count)
            step(work, work->all->solvers[lane], &work->all->each[work->due[i]]);
}

static void step_all(stepping *work, const sim_threads *threads) {
    const sim_ragdolls *all = work->all;
    for (uint32_t i = 0; i < all->used->ragdolls; i++) {
        const sim_ragdoll *ragdoll = &all->each[i];
        if (ragdoll->stage != SIM_RAGDOLL_RISING &&
            (!sim_ragdoll_sleeps(all, ragdoll) || is_approached(work, &ragdoll->bounds)))
            work->due[work->due_count++] = (uint16_t)i;
    }
    work->lane_count = sim_min_u32(all->lane_count, work->due_count);
    if (work->lane_count > 0) sim_parallel_for(threads, work->lane_count, 1, step_lanes, work);
}

/* Whether it has fallen out of the world. Otherwise *ground is what lies under it, if anything. */
static bool is_gone(const sim_scene *scene, const sim_ragdoll *ragdoll, sim_vec3 centre,
                    sim_surface *ground, bool *has_ground) {
    *has_ground = sim_surface_below(scene, sim_xz_of(centre), ragdoll->bounds.high.y, ground);
    return !*has_ground && centre.y < ragdoll->fell_from - ABYSS;
}

/* These return whether the ragdoll is done with. */

static bool tend_dead(sim_rules *rules, const sim_ragdoll *ragdoll) {
    sim_entities *entities = rules->entities;
    const sim_ragdolls *all = entities->ragdolls;
    if (entities->clock->tick >= ragdoll->until) return true;
    if (sim_ragdoll_sleeps(all, ragdoll)) return false;
    sim_vec3 centre =
        sim_ragdoll_bulk(sim_ragdoll_rig(all, ragdoll), sim_ragdoll_bodies(all, ragdoll)).centre;
    sim_surface ground;
    bool has_ground;
    if (is_gone(rules->ai->in.scene, ragdoll, centre, &ground, &has_ground)) return true;
    uint32_t remains = sim_entities_find(entities, ragdoll->remains);
    if (remains == SIM_NONE || !has_ground) return false;
    entities->position[remains] = entities->last_position[remains] =
        (sim_vec3){centre.x, ground.height, centre.z};
    sim_entities_stir(entities, remains);
    return false;
}

static void follow(sim_rules *rules, uint32_t slot, sim_vec3 at) {
    const sim_scene *scene = rules->ai->in.scene;
    at.x = sim_clamp(at.x, scene->low.x, scene->high.x);
    at.z = sim_clamp(at.z, scene->low.z, scene->high.z);
    if (sim_terrain_covers(&scene->terrain, sim_xz_of(at)))
        at.y = sim_max(at.y, sim_terrain_surface(&scene->terrain, sim_xz_of(at)).height);
    rules->entities->position[slot] = at;
    sim_entities_stir(rules->entities, slot);
}

static bool tend_living(sim_rules *rules, sim_ragdoll *ragdoll) {
    sim_entities *entities = rules->entities;
    const sim_ragdolls *all = entities->ragdolls;
    uint32_t slot = sim_entities_find(entities, ragdoll->id), tick = entities->clock->tick;
    if (slot == SIM_NONE || entities->life[slot].leaving ||
        entities->footing[slot].support != SIM_FELLED)
        return true; /* a command has removed it, or put it elsewhere */
    sim_detail_hold(rules->ai, slot);
    if (ragdoll->stage == SIM_RAGDOLL_RISING) return sim_rising_advance(rules, ragdoll, slot);

    const sim_limpness *plan = sim_ragdoll_plan(all, ragdoll);
    const sim_scene *scene = rules->ai->in.scene;
    sim_bulk bulk = sim_ragdoll_bulk(&plan->rig, sim_ragdoll_bodies(all, ragdoll));
    follow(rules, slot, (sim_vec3){bulk.centre.x, ragdoll->bounds.low.y, bulk.centre.z});
    sim_surface ground;
    bool has_ground;
    bool is_lost = is_gone(scene, ragdoll, bulk.centre, &ground, &has_ground) ||
                   bulk.centre.y < scene->terrain.sea_level;
    bool moves = sim_vec3_length(bulk.velocity) > STILL;
    if (moves && !is_lost &&
        tick - ragdoll->fell_at < sim_ticks_of(entities->catalog, LONGEST_TUMBLE))
        ragdoll->until = tick + 1 + sim_ticks_of(entities->catalog, plan->lies);
    return tick >= ragdoll->until && sim_rising_start(rules, ragdoll, slot, is_lost);
}

void sim_ragdolls_advance(sim_rules *rules) {
    sim_ragdolls *all = rules->entities->ragdolls;
    if (!all || all->used->ragdolls == 0) return;
    const sim_machinery *machinery = rules->machinery;
    stepping work = {.all = all,
                     .scene = rules->ai->in.scene,
                     .others = machinery ? machinery->bodies : NULL,
                     .other_count = machinery ? machinery->count : 0,
                     .seconds = 1 / (float)all->catalog->tick_rate,
                     .tick = rules->entities->clock->tick};
    step_all(&work, rules->ai->in.threads);
    for (uint32_t i = 0; i < all->used->ragdolls;) {
        sim_ragdoll *ragdoll = &all->each[i];
        if (ragdoll->stage == SIM_RAGDOLL_DEAD ? tend_dead(rules, ragdoll)
                                               : tend_living(rules, ragdoll))
            sim_ragdolls_remove(all, ragdoll);
        else
            i++;
    }
}
