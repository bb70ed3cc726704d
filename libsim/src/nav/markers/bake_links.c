/* Makes each marker's list of links from the trials that somebody passed, and the leaps. */
#include "nav/markers/bake.h"

static void enter(const sim_waymarkers *markers, sim_trial way, uint32_t *cursor, sim_link *links) {
    uint32_t index = cursor[way.from]++;
    if (links)
        links[index] = (sim_link){way.profiles, way.to,
                                  sim_vec3_distance(markers->at[way.from], markers->at[way.to])};
}

/* Counts each link at its start in `cursor`, and lists it if `links` is set. */
static void enter_links(const sim_baking *bake, uint32_t *cursor, sim_link *links) {
    const sim_waymarkers *markers = bake->markers;
    for (size_t i = 0; i < bake->trial_count; i++) {
        sim_trial trial = bake->trials[i];
        if (!trial.profiles) continue;
        enter(markers, trial, cursor, links);
        enter(markers, (sim_trial){trial.profiles, trial.to, trial.from}, cursor, links);
    }
    for (uint32_t i = 0; i < markers->placed_count; i++) {
        const sim_placing *placing = &markers->placings[i];
        if (!placing->leap_link) continue;
        uint32_t landing = markers->placings[markers->plan->placed[i].jump_to].marker;
        enter(markers, (sim_trial){placing->leapers, placing->marker, landing}, cursor, links);
    }
}

/* They are few, or nearly in order. */
static void sort_links(sim_link *links, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        sim_link link = links[i];
        uint32_t at = i;
        for (; at > 0 && links[at - 1].to > link.to; at--) links[at] = links[at - 1];
        links[at] = link;
    }
}

sim_status sim_bake_links(sim_baking *bake) {
    uint32_t count = bake->markers->count;
    uint32_t *start = SIM_ALLOC(bake->pool, uint32_t, count + 2);
    if (!start) return sim_fail_memory(bake->err);
    enter_links(bake, start + 2, NULL);
    for (uint32_t i = 0; i < count; i++) start[i + 2] += start[i + 1];
    sim_link *links = SIM_ALLOC(bake->pool, sim_link, start[count + 1]);
    if (!links) return sim_fail_memory(bake->err);
    enter_links(bake, start + 1, links);
    for (uint32_t i = 0; i < count; i++) sort_links(links + start[i], start[i + 1] - start[i]);
    bake->markers->link_start = start;
    bake->markers->links = links;
    return SIM_OK;
}
