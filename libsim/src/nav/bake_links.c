/* Proves a link between each two markers that are close, for each profile. */
#include "nav/bake.h"

static const float LONGEST_LINK = 1.6f; /* spacings; a little over a cell's diagonal */

typedef struct linking {
    const sim_waymarkers *markers;
    sim_profile bulk;
    uint32_t *trial_start; /* for each marker; one more than the markers */
    sim_link *trials;      /* each toward a marker with a higher number */
} linking;

/* Counts the close markers with higher numbers, and lists them if `trials` is set. */
static uint32_t list_trials(const sim_waymarkers *markers, uint32_t from, sim_link *trials) {
    float longest = LONGEST_LINK * markers->spacing;
    uint32_t count = 0;
    sim_marker_range ranges[3];
    uint32_t rows = sim_waymarkers_around(markers, sim_xz_of(markers->at[from]), ranges);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t to = sim_max_u32(ranges[row].begin, from + 1); to < ranges[row].end; to++) {
            if (sim_xz_distance2(markers->at[from], markers->at[to]) > longest * longest) continue;
            if (trials)
                trials[count] = (sim_link){
                    .to = to, .length = sim_vec3_distance(markers->at[from], markers->at[to])};
            count++;
        }
    }
    return count;
}

static bool on_terrain(const sim_terrain *terrain, sim_vec3 at) {
    return sim_terrain_surface(terrain, sim_xz_of(at)).height == at.y;
}

static bool walks_between(const sim_scene *scene, const sim_profile *profile, sim_vec3 from,
                          sim_vec3 to) {
    sim_stance start;
    return sim_mover_stand(scene, profile, from, &start) &&
           sim_mover_reaches(scene, profile, start.at, to, 0);
}

static uint64_t profiles_that_walk(const linking *work, sim_vec3 a, sim_vec3 b) {
    const sim_scene *scene = work->markers->scene;
    sim_passage passage = sim_mover_survey(scene, &work->bulk, a, sim_xz_of(b));
    bool bare = passage.bare && on_terrain(&scene->terrain, b);
    uint64_t profiles = 0;
    for (uint32_t i = 0; i < work->markers->profile_count; i++) {
        const sim_profile *profile = &work->markers->profiles[i];
        bool walks =
            bare ? passage.dry && sim_profile_climbs(profile, passage.gradient2)
                 : walks_between(scene, profile, a, b) && walks_between(scene, profile, b, a);
        profiles |= (uint64_t)walks << i;
    }
    return profiles;
}

static void prove_links(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const linking *work = context;
    const sim_vec3 *at = work->markers->at;
    for (uint32_t from = begin; from < end; from++) {
        sim_link *trials = work->trials + work->trial_start[from];
        uint32_t count = list_trials(work->markers, from, trials);
        for (uint32_t i = 0; i < count; i++)
            trials[i].profiles = profiles_that_walk(work, at[from], at[trials[i].to]);
    }
}

/* Counts each proven link at both its ends in `cursor`, and lists it if `links` is set. */
static void enter_links(const linking *work, uint32_t *cursor, sim_link *links) {
    for (uint32_t from = 0; from < work->markers->count; from++) {
        for (uint32_t i = work->trial_start[from]; i < work->trial_start[from + 1]; i++) {
            sim_link trial = work->trials[i];
            if (!trial.profiles) continue;
            uint32_t forth = cursor[from]++, back = cursor[trial.to]++;
            if (!links) continue;
            links[forth] = trial;
            links[back] = (sim_link){trial.profiles, from, trial.length};
        }
    }
}

sim_status sim_bake_links(sim_waymarkers *markers, sim_pool *pool, sim_pool *scratch,
                          const sim_threads *threads, sim_error *err) {
    uint32_t count = markers->count;
    linking work = {markers, sim_bake_bulk(markers), SIM_ALLOC(scratch, uint32_t, count + 1), NULL};
    uint32_t *start = SIM_ALLOC(pool, uint32_t, count + 2);
    if (!work.trial_start || !start) return sim_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) {
        work.trial_start[i + 1] = work.trial_start[i] + list_trials(markers, i, NULL);
        if (work.trial_start[i + 1] > 1u << 27)
            return sim_fail(err, SIM_ERR_INVALID,
                            "the level needs too many waymarkers: raise navigation.spacing");
    }
    work.trials = SIM_ALLOC(scratch, sim_link, work.trial_start[count]);
    if (!work.trials) return sim_fail_memory(err);
    sim_parallel_for(threads, count, 256, prove_links, &work);

    enter_links(&work, start + 2, NULL);
    for (uint32_t i = 0; i < count; i++) start[i + 2] += start[i + 1];
    sim_link *links = SIM_ALLOC(pool, sim_link, start[count + 1]);
    if (!links) return sim_fail_memory(err);
    enter_links(&work, start + 1, links);
    markers->link_start = start;
    markers->links = links;
    return SIM_OK;
}
