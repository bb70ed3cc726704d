/* Has the mover try the way between generated markers that are close, for each profile. */
#include "nav/bake.h"

static const float LONGEST_LINK = 1.6f; /* spacings; a little over a cell's diagonal */
static const float USUAL_NEARBY = 36;   /* markers in 3 x 3 cells that are all partly blocked */
enum { MAX_TRIALS = 1 << 27 };

static bool on_terrain(const sim_terrain *terrain, sim_vec3 at) {
    return sim_terrain_surface(terrain, sim_xz_of(at)).height == at.y;
}

static bool walks_between(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                          sim_vec3 to) {
    sim_stance start;
    return sim_mover_stand(scene, profile, from, &start) &&
           sim_mover_reaches(scene, profile, start.at, to, 0);
}

static uint64_t profiles_that_walk(const sim_baking *bake, sim_vec3 a, sim_vec3 b) {
    const sim_scene *scene = bake->markers->scene;
    sim_passage passage = sim_mover_survey(scene, &bake->bulk, a, sim_xz_of(b));
    if (passage.clearance > 0 && !on_terrain(&scene->terrain, b))
        passage = (sim_passage){.needs_steps = true};
    uint64_t profiles = 0, hopeless = 0;
    for (uint32_t rank = 0; rank < bake->markers->profile_count; rank++) {
        uint32_t i = bake->narrowest_first[rank];
        const sim_profile *profile = &bake->markers->profiles[i];
        if (hopeless >> i & 1) continue;
        if (passage.clearance >= profile->radius
                ? passage.dry && sim_profile_climbs(profile, passage.gradient2)
                : passage.needs_steps && walks_between(scene, profile, a, b) &&
                      walks_between(scene, profile, b, a))
            profiles |= (uint64_t)1 << i;
        else
            hopeless |= bake->outdone[i];
    }
    return profiles;
}

typedef struct proving {
    const sim_baking *bake;
    sim_trial *trials;
} proving;

static void prove_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const proving *work = context;
    const sim_vec3 *at = work->bake->markers->at;
    for (sim_trial *trial = work->trials + begin; trial < work->trials + end; trial++)
        trial->profiles = profiles_that_walk(work->bake, at[trial->from], at[trial->to]);
}

void sim_bake_prove(sim_baking *bake, size_t first) {
    if (first == bake->trial_count) return;
    proving work = {bake, bake->trials + first};
    sim_parallel_for(bake->threads, (uint32_t)(bake->trial_count - first), 256, prove_range, &work);
}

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

sim_status sim_bake_generated_trials(sim_baking *bake) {
    for (uint32_t from = 0; from < bake->markers->count; from++)
        if (!bake->markers->placed_as[from]) SIM_TRY(list_trials(bake, from));
    sim_bake_prove(bake, 0);
    return SIM_OK;
}
