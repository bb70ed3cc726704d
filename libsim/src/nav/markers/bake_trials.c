/* Picks the pairs of generated markers that the mover tries. They are tried in rounds, the short
 * ones first, and a pair is left out where shorter links already make nearly as good a way. */
#include "nav/markers/bake.h"

static const float LONGEST_LINK = 1.6f; /* spacings; a little over a cell's diagonal */
static const float USUAL_NEARBY = 36;   /* markers in 3 x 3 cells that are all partly blocked */
/* How much longer a way round may be. Pulling a route straight takes most of it back. */
static const float SLIGHT_DETOUR = 1.1f, DETOUR = 1.5f; /* the second where a proof takes steps */
static const float ROUND_ENDS[] = {0.2f, 0.35f, 0.5f, 0.7f,
                                   0.9f, 1.1f,  1.3f, FLT_MAX}; /* spacings */
enum { MAX_TRIALS = 1 << 27 };

/* What is known of the way between the two markers of a trial. */
typedef struct way {
    uint64_t profiles; /* that have one, by this link or round it */
    float length;      /* m */
    uint32_t round;
} way;

typedef struct neighbour {
    uint32_t marker, trial;
} neighbour;

typedef struct rounds {
    const sim_baking *bake;
    way *ways;             /* for each trial */
    uint32_t *start;       /* into neighbours; one more than the markers */
    neighbour *neighbours; /* each marker's in rising order */
    uint32_t round;
    bool thins;
} rounds;

static sim_status list_trials(sim_baking *bake, uint32_t from) {
    const sim_waymarkers *markers = bake->markers;
    sim_marker_range ranges[3];
    uint32_t rows = sim_waymarkers_around(markers, sim_xz_of(markers->at[from]), ranges),
             nearby = 0;
    for (uint32_t row = 0; row < rows; row++) nearby += ranges[row].end - ranges[row].begin;
    if (bake->trial_count > MAX_TRIALS)
        return sim_fail(bake->err, SIM_ERR_INVALID,
                        "the level needs too many waymarkers: raise navigation.spacing");
    if (!SIM_RESERVE(bake->scratch, bake->trials, bake->trial_capacity, bake->trial_count + nearby))
        return sim_fail_memory(bake->err);
    /* Among dense markers shorter links serve, which keeps their number in proportion. */
    float longest = LONGEST_LINK * markers->spacing *
                    sqrtf(USUAL_NEARBY / sim_max((float)nearby, USUAL_NEARBY));
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t to = sim_max_u32(ranges[row].begin, from + 1); to < ranges[row].end; to++)
            if (!markers->placed_as[to] &&
                sim_xz_distance2(markers->at[from], markers->at[to]) <= longest * longest)
                bake->trials[bake->trial_count++] = (sim_trial){0, from, to};
    return SIM_OK;
}

/* The trials are in order of both ends, so the lists come out in order. */
static void index_trials(const rounds *work) {
    const sim_baking *bake = work->bake;
    const sim_waymarkers *markers = bake->markers;
    for (size_t i = 0; i < bake->trial_count; i++) {
        work->start[bake->trials[i].from + 2]++;
        work->start[bake->trials[i].to + 2]++;
    }
    for (uint32_t i = 0; i < markers->count; i++) work->start[i + 2] += work->start[i + 1];
    for (uint32_t i = 0; i < bake->trial_count; i++) {
        sim_trial trial = bake->trials[i];
        work->neighbours[work->start[trial.from + 1]++] = (neighbour){trial.to, i};
        work->neighbours[work->start[trial.to + 1]++] = (neighbour){trial.from, i};
        way *own = &work->ways[i];
        own->length = sim_vec3_distance(markers->at[trial.from], markers->at[trial.to]);
        while (own->length / markers->spacing > ROUND_ENDS[own->round]) own->round++;
    }
}

/* m of the shortest way by a third marker that serves all of `profiles`; FLT_MAX if none does. */
static float way_round(const rounds *work, sim_trial trial, uint64_t profiles) {
    const neighbour *a = work->neighbours + work->start[trial.from],
                    *a_end = work->neighbours + work->start[trial.from + 1];
    const neighbour *b = work->neighbours + work->start[trial.to],
                    *b_end = work->neighbours + work->start[trial.to + 1];
    float shortest = FLT_MAX;
    while (a < a_end && b < b_end) {
        uint32_t by_a = a->marker, by_b = b->marker;
        const way *first = &work->ways[a->trial], *second = &work->ways[b->trial];
        if (by_a == by_b && first->round < work->round && second->round < work->round &&
            (first->profiles & second->profiles & profiles) == profiles)
            shortest = sim_min(shortest, first->length + second->length);
        a += by_a <= by_b;
        b += by_b <= by_a;
    }
    return shortest;
}

static void try_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const rounds *work = context;
    const sim_baking *bake = work->bake;
    for (uint32_t i = begin; i < end; i++) {
        way *own = &work->ways[i];
        if (own->round != work->round) continue;
        sim_trial *trial = &bake->trials[i];
        uint64_t able = bake->standers[trial->from] & bake->standers[trial->to];
        float round = work->thins ? way_round(work, *trial, able) : FLT_MAX;
        bool needless = round <= SLIGHT_DETOUR * own->length;
        if (!needless) {
            sim_attempt attempt = sim_bake_survey(bake, *trial);
            needless = attempt.passage.needs_steps && round <= DETOUR * own->length;
            if (!needless) own->profiles = trial->profiles = sim_bake_prove(bake, &attempt);
        }
        if (!needless) continue;
        own->profiles = able;
        own->length = round;
    }
}

/* Closing a border could cut a way round. */
static bool has_boundary(const sim_marker_plan *plan) {
    for (uint32_t i = 0; i < plan->placed_count; i++)
        if (plan->placed[i].boundary) return true;
    return false;
}

sim_status sim_bake_generated_trials(sim_baking *bake) {
    for (uint32_t from = 0; from < bake->markers->count; from++)
        if (!bake->markers->placed_as[from]) SIM_TRY(list_trials(bake, from));
    rounds work = {.bake = bake,
                   .ways = SIM_ALLOC(bake->scratch, way, bake->trial_count),
                   .start = SIM_ALLOC(bake->scratch, uint32_t, bake->markers->count + 2),
                   .neighbours = SIM_ALLOC(bake->scratch, neighbour, 2 * bake->trial_count),
                   .thins = !has_boundary(bake->markers->plan)};
    if (bake->scratch->failed) return sim_fail_memory(bake->err);
    index_trials(&work);
    for (; work.round < SIM_COUNT(ROUND_ENDS); work.round++)
        sim_parallel_for(bake->threads, (uint32_t)bake->trial_count, 1024, try_range, &work);
    sim_pool_free(bake->scratch, work.ways);
    sim_pool_free(bake->scratch, work.neighbours);
    return SIM_OK;
}
