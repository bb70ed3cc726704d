/* Counts what each stage leaves of the pairs of bodies, and finds the worst overlap. Nothing here
 * feeds back into a tick. */
#include "world/metrics.h"

#include <stdatomic.h>

enum { GRAIN = 512, AHEAD = 8 /* bodies for which it prefetches */ };
static const float TOUCHING = 0.01f; /* m; the mover keeps bodies from ever quite meeting */

typedef struct counting {
    const sim_entities *entities;
    sim_neighbours neighbours;
    sim_slots full;
    atomic_uint_least64_t touching;
    float deepest[SIM_MAX_THREADS]; /* m, that each worker has met */
} counting;

static bool is_kept_apart(const sim_entities *entities, uint32_t slot) {
    return entities->detail[slot] == SIM_DETAIL_FULL && !entities->controls[slot].hosted;
}

static void count_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    counting *work = context;
    const sim_entities *entities = work->entities;
    const uint32_t *start = work->neighbours.start, *others = work->neighbours.others;
    uint64_t touching = 0;
    float deepest = work->deepest[worker];
    uint32_t accompanied[GRAIN], count = 0; /* listed without a branch that would often be missed */
    for (uint32_t nth = begin; nth < end; nth++) {
        uint32_t slot = accompanied[count] = work->full.slots[nth];
        count += start[slot] < start[slot + 1] ? 1 : 0;
    }
    for (uint32_t nth = 0; nth < count; nth++) {
        if (nth + AHEAD < count) {
            uint32_t later = accompanied[nth + AHEAD], other = others[start[later]];
            __builtin_prefetch(&entities->position[later]);
            __builtin_prefetch(&entities->position[other]);
            __builtin_prefetch(&entities->species[other]);
        }
        uint32_t a = accompanied[nth];
        for (uint32_t i = start[a]; i < start[a + 1] && others[i] < a; i++) {
            uint32_t b = others[i];
            float depth =
                sim_bodies_overlap(entities->position[a], &sim_traits_of(entities, a)->profile,
                                   entities->position[b], &sim_traits_of(entities, b)->profile);
            touching += depth >= -TOUCHING;
            if (depth > deepest && is_kept_apart(entities, a) && is_kept_apart(entities, b))
                deepest = sim_max(deepest, sim_world_depth_between(entities, a, b));
        }
    }
    work->deepest[worker] = deepest;
    atomic_fetch_add_explicit(&work->touching, touching, memory_order_relaxed);
}

void sim_world_count_pairs(sim_world *world, sim_neighbours neighbours) {
    const sim_catalog *catalog = &world->level->catalog;
    uint64_t bodies = 0;
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->traits[i].solid) bodies += world->entities.census[i].alive;
    uint32_t count = world->entities.clock->count;
    counting work = {.entities = &world->entities,
                     .neighbours = neighbours,
                     .full = sim_entities_minded_roll(&world->entities, SIM_ROLL_FULL)};
    sim_parallel_for(&world->def.threads, work.full.count, GRAIN, count_range, &work);
    for (uint32_t i = 0; i < world->def.threads.count; i++)
        world->records->worst_overlap = sim_max(world->records->worst_overlap, work.deepest[i]);

    uint64_t possible = bodies * (bodies - 1) / 2, tests = sim_broadphase_tests(world->broadphase);
    world->pairs.possible += possible;
    world->pairs.after_partition += tests < possible ? tests : possible;
    world->pairs.after_aabb += neighbours.start[count] / 2;
    world->pairs.after_exact += atomic_load(&work.touching);
}
