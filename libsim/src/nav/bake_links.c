/* Proves a link between each two markers that are close, for each profile. */
#include "nav/bake.h"

static const float LONGEST_LINK = 1.6f; /* spacings; a little over a cell's diagonal */
static const float USUAL_NEARBY = 36;   /* markers in 3 x 3 cells that are all partly blocked */

typedef struct linking {
    const sim_waymarkers *markers;
    sim_profile bulk;
    uint8_t narrowest_first[SIM_MAX_PROFILES];
    uint64_t outdone[SIM_MAX_PROFILES]; /* the profiles that each is at least as able as */
    uint32_t *trial_start;              /* for each marker; one more than the markers */
    sim_link *trials;                   /* each toward a marker with a higher number */
} linking;

/* Counts the close markers with higher numbers, and lists them if `trials` is set. */
static uint32_t list_trials(const sim_waymarkers *markers, uint32_t from, sim_link *trials) {
    sim_marker_range ranges[3];
    uint32_t rows = sim_waymarkers_around(markers, sim_xz_of(markers->at[from]), ranges);
    uint32_t count = 0, nearby = 0;
    for (uint32_t row = 0; row < rows; row++) nearby += ranges[row].end - ranges[row].begin;
    /* Among dense markers shorter links serve, which keeps their number in proportion. */
    float longest = LONGEST_LINK * markers->spacing *
                    sqrtf(USUAL_NEARBY / sim_max((float)nearby, USUAL_NEARBY));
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
    if (passage.clearance > 0 && !on_terrain(&scene->terrain, b))
        passage = (sim_passage){.needs_steps = true};
    uint64_t profiles = 0, hopeless = 0;
    for (uint32_t rank = 0; rank < work->markers->profile_count; rank++) {
        uint32_t i = work->narrowest_first[rank];
        const sim_profile *profile = &work->markers->profiles[i];
        if (hopeless >> i & 1) continue;
        if (passage.clearance >= profile->radius
                ? passage.dry && sim_profile_climbs(profile, passage.gradient2)
                : passage.needs_steps && walks_between(scene, profile, a, b) &&
                      walks_between(scene, profile, b, a))
            profiles |= (uint64_t)1 << i;
        else
            hopeless |= work->outdone[i];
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

static void compare_profiles(linking *work) {
    const sim_waymarkers *markers = work->markers;
    for (uint32_t i = 0; i < markers->profile_count; i++) {
        const sim_profile *own = &markers->profiles[i];
        uint32_t rank = 0;
        for (uint32_t j = 0; j < markers->profile_count; j++) {
            const sim_profile *other = &markers->profiles[j];
            rank += other->radius < own->radius || (other->radius == own->radius && j < i);
            work->outdone[i] |=
                (uint64_t)(own->radius <= other->radius && own->height <= other->height &&
                           own->step >= other->step && own->gradient >= other->gradient)
                << j;
        }
        work->narrowest_first[rank] = (uint8_t)i;
    }
}

sim_status sim_bake_links(sim_waymarkers *markers, sim_pool *pool, sim_pool *scratch,
                          const sim_threads *threads, sim_error *err) {
    uint32_t count = markers->count;
    linking work = {.markers = markers,
                    .bulk = sim_bake_bulk(markers),
                    .trial_start = SIM_ALLOC(scratch, uint32_t, count + 1)};
    compare_profiles(&work);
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
