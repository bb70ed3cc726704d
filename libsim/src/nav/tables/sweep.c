/* Workers take stripes of goals, and the runs of each row are then put end to end. */
#include "nav/tables/sweep.h"

#include "base/turnstile.h"

#include <string.h>

enum { STRIPE_GOALS = 16 * SIM_SWEEP_GOALS };

typedef struct stripe {
    sim_pool pool;
    sim_move_run *runs; /* each source's are in order */
    size_t count;
    sim_swept outcome;
} stripe;

typedef struct sweeping {
    const sim_inland *inland;
    sim_inland by_node;
    sim_hierarchy hierarchy;
    sim_sweep_fn *kernel;
    uint32_t dearest_edge, stripe_count;
    sim_turnstile turnstile;
    stripe *stripes;
} sweeping;

static uint32_t degree_of(const sim_inland *inland, uint32_t place) {
    return inland->first[place + 1] - inland->first[place];
}

static sim_swept sweep_stripe(const sweeping *job, uint32_t begin, stripe *out, sim_pool *scratch) {
    uint32_t count = job->hierarchy.count, end = sim_min_u32(begin + STRIPE_GOALS, count);
    sim_sweep sweep = {.inland = &job->by_node,
                       .hierarchy = &job->hierarchy,
                       .dearest_edge = (int32_t)job->dearest_edge,
                       .costs = SIM_ALLOC(scratch, sim_goal_costs, count),
                       .is_fresh = SIM_ALLOC(scratch, bool, count),
                       .open = SIM_ALLOC(scratch, sim_move_run, count)};
    if (scratch->failed) return SIM_SWEPT_NO_MEMORY;
    for (uint32_t node = 0; node < count; node++)
        sweep.open[node] =
            (sim_move_run){job->inland->compass->place[node], (uint16_t)begin, SIM_ANY_MOVE};
    size_t capacity = 0;
    for (sweep.first_goal = begin; sweep.first_goal < end; sweep.first_goal += SIM_SWEEP_GOALS) {
        if (!SIM_RESERVE(scratch, sweep.closed, capacity,
                         sweep.closed_count + (size_t)count * (SIM_SWEEP_GOALS + 1)))
            return SIM_SWEPT_NO_MEMORY;
        if (!job->kernel(&sweep)) return SIM_SWEPT_TOO_LONG;
    }
    if (!sweep.closed) return SIM_SWEPT;
    for (uint32_t node = 0; node < count; node++)
        if (sweep.open[node].moves != SIM_ANY_MOVE ||
            (begin == 0 && degree_of(&job->by_node, node)))
            sweep.closed[sweep.closed_count++] = sweep.open[node];
    out->runs = SIM_ALLOC(&out->pool, sim_move_run, sweep.closed_count);
    if (!out->runs) return SIM_SWEPT_NO_MEMORY;
    out->count = sweep.closed_count;
    memcpy(out->runs, sweep.closed, out->count * sizeof *out->runs);
    return SIM_SWEPT;
}

static void sweep_stripes(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    sweeping *job = context;
    for (uint32_t i = begin; i < end; i++) {
        sim_pool scratch = {.allocator = sim_turnstile_allocator(&job->turnstile)};
        job->stripes[i].pool = scratch;
        job->stripes[i].outcome = sweep_stripe(job, i * STRIPE_GOALS, &job->stripes[i], &scratch);
        sim_pool_release(&scratch);
    }
}

/* Adds each row's runs to its end, joining those that share a move. Only counts if `runs` is NULL.
 * `moves` is scratch. */
static void lay_runs(const sweeping *job, uint32_t *ends, uint32_t *moves, uint32_t *runs) {
    const sim_inland *inland = job->inland;
    memset(moves, 0xff, job->hierarchy.count * sizeof *moves);
    for (const stripe *each = job->stripes; each < job->stripes + job->stripe_count; each++) {
        for (const sim_move_run *run = each->runs; run < each->runs + each->count; run++) {
            uint32_t source = run->source, *common = &moves[source];
            bool by_index = degree_of(inland, source) > SIM_MOVE_BITS;
            bool joins = *common != UINT32_MAX && sim_moves_agree(*common, run->moves, by_index);
            *common = joins ? *common & run->moves : run->moves;
            ends[source] += !joins;
            if (!runs) continue;
            uint32_t *last = &runs[ends[source] - 1];
            *last = (joins ? *last >> 16 : run->begin) << 16 |
                    inland->edges[inland->first[source] + sim_moves_pick(*common, by_index)].to;
        }
    }
}

static sim_swept gather(const sweeping *job, sim_compass *compass, sim_pool *pool,
                        sim_pool *scratch) {
    for (uint32_t i = 0; i < job->stripe_count; i++)
        if (job->stripes[i].outcome != SIM_SWEPT) return job->stripes[i].outcome;
    uint32_t count = compass->node_count;
    uint32_t *first = SIM_ALLOC(pool, uint32_t, count + 1);
    uint32_t *ends = SIM_ALLOC(scratch, uint32_t, count);
    uint32_t *moves = SIM_ALLOC(scratch, uint32_t, count);
    if (!first || !ends || !moves) return SIM_SWEPT_NO_MEMORY;
    lay_runs(job, first + 1, moves, NULL);
    for (uint32_t place = 0; place < count; place++) first[place + 1] += ends[place] = first[place];
    uint32_t *runs = SIM_ALLOC(pool, uint32_t, first[count]);
    if (!runs) return SIM_SWEPT_NO_MEMORY;
    lay_runs(job, ends, moves, runs);
    compass->first_run = first;
    compass->runs = runs;
    return SIM_SWEPT;
}

/* Graphs number their nodes row by row, which suits the cache better than a depth-first order. */
static bool list_by_node(sim_inland *by_node, const sim_inland *inland, sim_pool *scratch) {
    const sim_compass *compass = inland->compass;
    uint32_t *first = SIM_ALLOC(scratch, uint32_t, compass->node_count + 1), count = 0;
    sim_edge *edges = SIM_ALLOC(scratch, sim_edge, inland->first[compass->node_count]);
    if (!first || !edges) return false;
    for (uint32_t node = 0; node < compass->node_count; node++) {
        uint32_t place = compass->place[node];
        for (uint32_t e = inland->first[place]; e < inland->first[place + 1]; e++)
            edges[count++] =
                (sim_edge){compass->node_at[inland->edges[e].to], inland->edges[e].cost};
        first[node + 1] = count;
    }
    *by_node = (sim_inland){compass, first, edges};
    return true;
}

sim_swept sim_sweep_rows(sim_compass *compass, const sim_inland *inland, const sim_crew *crew,
                         sim_simd simd, sim_pool *pool) {
    sweeping job = {.inland = inland,
                    .kernel = SIM_KERNEL_FOR(simd, sim_sweep_goals),
                    .stripe_count = (compass->node_count + STRIPE_GOALS - 1) / STRIPE_GOALS,
                    .turnstile = {.allocator = pool->allocator}};
    for (uint32_t e = 0; e < inland->first[compass->node_count]; e++)
        job.dearest_edge = sim_max_u32(job.dearest_edge, inland->edges[e].cost);
    if (job.dearest_edge >= INT32_MAX) return SIM_SWEPT_TOO_LONG;
    sim_pool scratch = {.allocator = pool->allocator};
    sim_swept outcome = SIM_SWEPT_NO_MEMORY;
    job.stripes = SIM_ALLOC(&scratch, stripe, job.stripe_count);
    if (job.stripes && list_by_node(&job.by_node, inland, &scratch) &&
        sim_hierarchy_build(&job.hierarchy, &job.by_node, &scratch)) {
        sim_crew_for(crew, job.stripe_count, 1, sweep_stripes, &job);
        outcome = gather(&job, compass, pool, &scratch);
        for (uint32_t i = 0; i < job.stripe_count; i++) sim_pool_release(&job.stripes[i].pool);
    }
    sim_pool_release(&scratch);
    return outcome;
}
