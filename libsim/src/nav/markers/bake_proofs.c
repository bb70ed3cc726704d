/* Asks the mover who can stand on each marker, and who can walk between two. */
#include "nav/markers/bake.h"

static void stand_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_baking *bake = context;
    const sim_waymarkers *markers = bake->markers;
    sim_stance stance;
    for (uint32_t marker = begin; marker < end; marker++)
        for (uint32_t i = 0; i < markers->profile_count; i++)
            if (sim_mover_stand(markers->scene, &markers->profiles[i], markers->at[marker],
                                &stance))
                bake->standers[marker] |= (uint64_t)1 << i;
}

sim_status sim_bake_standers(sim_baking *bake) {
    bake->standers = SIM_ALLOC(bake->scratch, uint64_t, bake->markers->count);
    if (!bake->standers) return sim_fail_memory(bake->err);
    sim_parallel_for(bake->threads, bake->markers->count, 1024, stand_range, bake);
    return SIM_OK;
}

static bool on_terrain(const sim_terrain *terrain, sim_vec3 at) {
    return sim_terrain_covers(terrain, sim_xz_of(at)) &&
           sim_terrain_surface(terrain, sim_xz_of(at)).height == at.y;
}

/* From the terrain a wall shows at once, so a survey starts there if it can. */
sim_attempt sim_bake_survey(const sim_baking *bake, sim_trial trial) {
    const sim_scene *scene = bake->markers->scene;
    sim_vec3 a = bake->markers->at[trial.from], b = bake->markers->at[trial.to];
    bool a_low = on_terrain(&scene->terrain, a), b_low = on_terrain(&scene->terrain, b);
    bool swap = a_low == b_low ? !a_low && b.y < a.y : b_low;
    sim_attempt attempt = {.from = swap ? b : a,
                           .to = swap ? a : b,
                           .standers = bake->standers[trial.from] & bake->standers[trial.to]};
    attempt.passage = sim_mover_survey(scene, &bake->bulk, attempt.from, sim_xz_of(attempt.to));
    if (attempt.passage.clearance > 0 && !(a_low && b_low))
        attempt.passage = (sim_passage){.needs_steps = true};
    return attempt;
}

static bool walks_between(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                          sim_vec3 to) {
    sim_stance start;
    return sim_mover_stand(scene, profile, from, &start) &&
           sim_mover_reaches(scene, profile, start.at, to, 0);
}

uint64_t sim_bake_prove(const sim_baking *bake, const sim_attempt *attempt) {
    const sim_scene *scene = bake->markers->scene;
    sim_passage passage = attempt->passage;
    uint64_t profiles = 0, hopeless = ~attempt->standers;
    for (uint32_t rank = 0; rank < bake->markers->profile_count; rank++) {
        uint32_t i = bake->narrowest_first[rank];
        const sim_profile *profile = &bake->markers->profiles[i];
        if (hopeless >> i & 1) continue;
        if (passage.clearance >= profile->radius
                ? passage.dry && sim_profile_climbs(profile, passage.gradient2)
                : passage.needs_steps &&
                      walks_between(scene, profile, attempt->from, attempt->to) &&
                      walks_between(scene, profile, attempt->to, attempt->from))
            profiles |= (uint64_t)1 << i;
        else
            hopeless |= bake->outdone[i];
    }
    return profiles;
}
