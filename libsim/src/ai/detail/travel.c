/* Falling asleep and waking. Sleepers are filed by place and by the end of their hops, and each
 * change to one comes out the same in any order, so the files need not be state. */
#include "ai/agenda/agenda.h"
#include "ai/detail/sleepers.h"
#include "ai/senses/fires.h"
#include "space/grades.h"

enum { GRAIN = 128, AHEAD = 2 /* turns by which memory is asked for */ };

static uint32_t cell_along(float offset, uint32_t cells) {
    return (uint32_t)sim_clamp(offset / SIM_SLEEPER_CELL, 0, (float)(cells - 1));
}

static void file_sleeper(sim_ai *ai, uint32_t slot) {
    const sim_travel *travel = ai->travel;
    const sim_hop *hop = &travel->hops[slot];
    sim_roster *roster = &ai->in.entities->roster;
    uint32_t cell = cell_along(hop->from.z - travel->origin.z, travel->rows) * travel->columns +
                    cell_along(hop->from.x - travel->origin.x, travel->columns);
    if (roster->by_place.links[slot].bucket != cell + 1)
        sim_chains_put(&roster->by_place, slot, cell);
    if (sim_hop_is_under_way(hop))
        sim_chains_put(&roster->by_time, slot, hop->ends % SIM_WHEEL_TICKS);
}

void sim_travel_file(sim_ai *ai, uint32_t slot) {
    const sim_hop *hop = &ai->travel->hops[slot];
    sim_roster *roster = &ai->in.entities->roster;
    uint32_t detail = ai->in.entities->detail[slot];
    sim_roster_stir(roster, slot);
    if (hop->manner == SIM_STEPPING) {
        sim_roll rank = detail == SIM_DETAIL_FAR ? SIM_ROLL_AWAKE : SIM_ROLL_NEAR;
        sim_roster_rank(roster, slot, detail == SIM_DETAIL_FULL ? SIM_ROLL_FULL : rank);
        sim_chains_take(&roster->by_place, slot);
        sim_chains_take(&roster->by_time, slot);
        return;
    }
    sim_roster_rank(roster, slot, SIM_ROLL_COUNT);
    file_sleeper(ai, slot);
}

void sim_travel_resume(sim_ai *ai) {
    sim_entities *entities = ai->in.entities;
    ai->travel->moved = 0;
    for (uint32_t word = 0; word <= entities->state->capacity / 64; word++)
        atomic_store_explicit(&ai->travel->roused[word], 0, memory_order_relaxed);
    sim_roster_clear(&entities->roster, entities->state->capacity);
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) sim_travel_file(ai, slot);
}

/* It steps from now on, and may hop again at `time`. */
static void get_up(sim_ai *ai, uint32_t slot, uint32_t time) {
    ai->travel->hops[slot] = (sim_hop){.ends = time};
    sim_travel_file(ai, slot);
}

void sim_ai_wake(sim_ai *ai, uint32_t slot) {
    if (!sim_ai_is_asleep(ai, slot)) return;
    if (sim_hop_is_under_way(&ai->travel->hops[slot]))
        sim_hop_advance(ai, slot, sim_travel_now(ai));
    get_up(ai, slot, 0);
}

float sim_travel_distance2(sim_segment line, sim_vec3 point) {
    sim_xz way = sim_xz_between(line.from, line.to), offset = sim_xz_between(line.from, point);
    float length2 = sim_xz_dot(way, way);
    if (length2 > 1e-12f)
        offset = sim_xz_advance(offset, way, -sim_clamp(sim_xz_dot(offset, way) / length2, 0, 1));
    return sim_xz_dot(offset, offset);
}

void sim_travel_visit_sleepers(sim_ai *ai, sim_segment line, float range, sim_sleeper_fn *visit,
                               const void *context) {
    const sim_travel *travel = ai->travel;
    const sim_chains *chains = &ai->in.entities->roster.by_place;
    sim_bounds box = sim_bounds_grow(sim_bounds_with((sim_bounds){line.from, line.from}, line.to),
                                     (sim_vec3){range + 1, 0, range + 1});
    uint32_t left = cell_along(box.low.x - travel->origin.x, travel->columns);
    uint32_t right = cell_along(box.high.x - travel->origin.x, travel->columns);
    uint32_t last_row = cell_along(box.high.z - travel->origin.z, travel->rows);
    for (uint32_t row = cell_along(box.low.z - travel->origin.z, travel->rows); row <= last_row;
         row++) {
        for (uint32_t column = left; column <= right; column++) {
            uint32_t slot = sim_chains_first(chains, row * travel->columns + column);
            for (uint32_t next; slot != SIM_NONE; slot = next) {
                next = sim_chains_next(chains, slot);
                if (sim_travel_distance2(line, travel->hops[slot].from) <= range * range)
                    visit(ai, slot, context);
            }
        }
    }
}

static void wake(sim_ai *ai, uint32_t slot, const void *context) {
    (void)context;
    sim_ai_wake(ai, slot);
}

void sim_ai_wake_in(sim_ai *ai, const sim_bounds *box) {
    if (!ai->travel) return;
    sim_vec3 middle = sim_vec3_scale(sim_vec3_add(box->low, box->high), 0.5f);
    float range = sqrtf(sim_xz_distance2(middle, box->high)) + SIM_LONGEST_HOP + ai->travel->widest;
    sim_travel_visit_sleepers(ai, (sim_segment){middle, middle}, range + 1, wake, NULL);
}

void sim_travel_greet(sim_ai *ai, uint32_t slot) {
    if (!ai->travel) return;
    const sim_entities *entities = ai->in.entities;
    if (sim_ai_is_asleep(ai, slot)) get_up(ai, slot, 0);
    if (sim_species_in(entities->catalog->fires, entities->species[slot]))
        sim_ai_wake_in(ai, &(sim_bounds){entities->position[slot], entities->position[slot]});
}

void sim_travel_rouse_sleeper(const sim_ai *ai, uint32_t slot) {
    if (sim_hop_is_under_way(&ai->travel->hops[slot]))
        sim_hop_advance(ai, slot, sim_travel_now(ai));
    atomic_fetch_or_explicit(&ai->travel->roused[slot / 64], (uint64_t)1 << slot % 64,
                             memory_order_relaxed);
}

void sim_travel_heed_thoughts(sim_ai *ai) {
    atomic_uint_least64_t *roused = ai->travel->roused;
    for (uint32_t word = 0, count = ai->in.entities->clock->count; word * 64 < count; word++) {
        uint64_t bits = atomic_load_explicit(&roused[word], memory_order_relaxed);
        if (bits != 0) atomic_store_explicit(&roused[word], 0, memory_order_relaxed);
        for (; bits != 0; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (!sim_hop_still_serves(ai, slot)) sim_ai_wake(ai, slot);
        }
    }
}

typedef struct planning {
    const sim_ai *ai;
    sim_slots awake;
    float widest_fire;
} planning;

SIM_PREFETCHER prefetch_traveller(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_route *route = sim_ai_route(ai, slot);
    sim_prefetch(route, offsetof(sim_route, turns.at[2]));
    SIM_PREFETCH(&ai->travel->hops[slot]);
    SIM_PREFETCH(&entities->footing[slot]);
    __builtin_prefetch(&entities->controls[slot].hosted);
    __builtin_prefetch(&entities->facing[slot]);
    __builtin_prefetch(&entities->position[slot]);
    __builtin_prefetch(&entities->last_position[slot]);
    __builtin_prefetch(&ai->visits[slot]);
}

/* Each row of samples that a hop crosses is a cache line of its own. */
SIM_PREFETCHER prefetch_ground_ahead(const sim_ai *ai, uint32_t slot) {
    const sim_terrain *terrain = &ai->in.scene->terrain;
    const sim_route *route = sim_ai_route(ai, slot);
    if (!terrain->heights || route->status != SIM_ROUTE_WALKING) return;
    sim_vec3 at = ai->in.entities->position[slot];
    sim_xz way =
        sim_xz_unit(sim_xz_between(at, sim_route_turn(route, route->next)), (sim_xz){0, 1});
    float length = sqrtf(sim_xz_distance2(at, sim_route_turn(route, route->next)));
    for (int metres = 0; metres <= (int)sim_min(length, SIM_LONGEST_HOP) + 1; metres += 2) {
        sim_xz spot = sim_xz_advance(sim_xz_of(at), way, (float)metres);
        sim_terrain_prefetch(terrain, spot);
        if (ai->in.scene->solid_count > 0)
            __builtin_prefetch(sim_scene_cell_at(ai->in.scene, spot));
    }
}

static void plan_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const planning *work = context;
    uint32_t far[GRAIN] = {0}, count = 0;
    for (uint32_t i = begin; i < end; i++) {
        far[count] = work->awake.slots[i];
        count += !sim_roster_has(&work->ai->in.entities->roster, SIM_ROLL_NEAR, far[count]);
    }
    for (uint32_t i = 0; i < count + 2 * AHEAD; i++) {
        if (i < count) prefetch_traveller(work->ai, far[i]);
        if (i >= AHEAD && i - AHEAD < count) prefetch_ground_ahead(work->ai, far[i - AHEAD]);
        if (i >= 2 * AHEAD) sim_hop_plan(work->ai, far[i - 2 * AHEAD], work->widest_fire);
    }
}

void sim_travel_set_out(sim_ai *ai) {
    sim_entities *entities = ai->in.entities;
    planning work = {ai, sim_entities_roll(entities, SIM_ROLL_AWAKE), 0};
    if (work.awake.count == sim_entities_roll(entities, SIM_ROLL_NEAR).count) return;
    work.widest_fire = sim_fires_gather(ai);
    sim_parallel_for(ai->in.threads, work.awake.count, GRAIN, plan_range, &work);
    for (uint32_t i = 0; i < work.awake.count; i++)
        if (!sim_roster_has(&entities->roster, SIM_ROLL_NEAR, work.awake.slots[i]) &&
            ai->travel->hops[work.awake.slots[i]].manner != SIM_STEPPING)
            sim_travel_file(ai, work.awake.slots[i]);
}

SIM_PREFETCHER prefetch_lander(const sim_ai *ai, uint32_t slot) {
    const sim_terrain *terrain = &ai->in.scene->terrain;
    const sim_route *route = sim_ai_route(ai, slot);
    sim_prefetch(&route->turns.at[sim_min_u32(route->next, SIM_COUNT(route->turns.at) - 2)],
                 2 * sizeof(sim_vec3));
    if (terrain->heights) sim_terrain_prefetch(terrain, sim_xz_of(ai->travel->hops[slot].to));
}

/* Each step of a landing tells which memory the next needs, so several landings overlap. */
static void land_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const planning *work = context;
    const sim_ai *ai = work->ai;
    const uint32_t *slots = ai->travel->landers + begin;
    uint32_t count = end - begin;
    for (uint32_t i = 0; i < count; i++) __builtin_prefetch(&ai->rows[slots[i]]);
    for (uint32_t i = 0; i < count + 3 * AHEAD; i++) {
        if (i < count) {
            prefetch_traveller(ai, slots[i]);
            __builtin_prefetch(&ai->in.entities->life[slots[i]].carrying);
        }
        if (i - AHEAD < count) prefetch_lander(ai, slots[i - AHEAD]);
        if (i - 2 * AHEAD < count) {
            uint32_t slot = slots[i - 2 * AHEAD];
            if (sim_hop_land(ai, slot))
                prefetch_ground_ahead(ai, slot);
            else
                ai->travel->hops[slot].ends++; /* not before it has had an ordinary tick */
        }
        if (i - 3 * AHEAD < count) sim_hop_go_on(ai, slots[i - 3 * AHEAD], work->widest_fire);
    }
}

void sim_travel_land(sim_ai *ai) {
    sim_travel *travel = ai->travel;
    sim_roster *roster = &ai->in.entities->roster;
    uint32_t now = travel->moved = ai->in.entities->clock->tick + 1, listed = 0, count = 0;
    for (uint32_t slot = sim_chains_first(&roster->by_time, now % SIM_WHEEL_TICKS);
         slot != SIM_NONE; slot = sim_chains_next(&roster->by_time, slot)) {
        travel->landers[listed++] = slot;
        __builtin_prefetch(&travel->hops[slot].ends);
    }
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t slot = travel->landers[count] = travel->landers[i];
        count += travel->hops[slot].ends == now; /* or at a later turn of the wheel */
    }
    if (count == 0) return;
    planning work = {.ai = ai, .widest_fire = sim_fires_gather(ai)};
    sim_parallel_for(ai->in.threads, count, GRAIN, land_range, &work);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 8 < count) __builtin_prefetch(&roster->by_place.links[travel->landers[i + 8]]);
        uint32_t slot = travel->landers[i];
        if (travel->hops[slot].manner == SIM_STEPPING)
            sim_travel_file(ai, slot);
        else
            file_sleeper(ai, slot);
    }
    sim_agenda_follow_hops(ai, travel->landers, count);
}
