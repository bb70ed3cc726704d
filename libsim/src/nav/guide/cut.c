/* Proves again the edges of a graph that pass by a shut door or an obstacle. */
#include "nav/guide/navigator.h"
#include "physics/leap.h"

typedef struct cutting {
    const sim_navigator *navigator;
    const sim_profile *body;
    const sim_waymarkers *markers; /* NULL for a roadmap, which has no leaps */
    const sim_graph *whole;
    sim_bvh blockers;
} cutting;

/* The ground between two places may rise or fall by any amount, so height is left open. */
static bool near_a_blocker(const cutting *work, sim_bounds way) {
    float girth = sim_profile_girth(work->body) + SIM_MOVER_SKIN;
    way = sim_bounds_grow(way, (sim_vec3){girth, 1e6f, girth});
    uint32_t cursor = 0, blocker;
    return sim_bvh_next_in(&work->blockers, &cursor, &way, &blocker);
}

static bool is_open(const cutting *work, uint32_t from, uint32_t to) {
    const sim_scene *scene = work->navigator->scene;
    sim_vec3 start = work->whole->at[from], end = work->whole->at[to];
    if (!near_a_blocker(work, sim_bounds_with((sim_bounds){start, start}, end))) return true;
    if (work->markers && sim_waymarkers_jumps(work->markers, from, to))
        return sim_leap_lands(scene, work->body, work->navigator->atlas.seconds, start, end);
    sim_stance stance;
    return sim_mover_stand(scene, work->body, start, &stance) &&
           sim_mover_reaches(scene, work->body, stance.at, end, 0);
}

static void copy_open_edges(const cutting *work, uint32_t *first, sim_edge *edges) {
    const sim_graph *whole = work->whole;
    uint32_t count = 0;
    for (uint32_t from = 0; from < whole->count; from++) {
        const sim_edge *begin = whole->edges + whole->first[from];
        const sim_edge *end = whole->edges + whole->first[from + 1];
        sim_bounds star = {whole->at[from], whole->at[from]};
        for (const sim_edge *edge = begin; edge < end; edge++)
            star = sim_bounds_with(star, whole->at[edge->to]);
        bool in_doubt = near_a_blocker(work, star);
        for (const sim_edge *edge = begin; edge < end; edge++)
            if (!in_doubt || is_open(work, from, edge->to)) edges[count++] = *edge;
        first[from + 1] = count;
    }
}

sim_status sim_layer_cut(sim_layer *layer, const sim_navigator *navigator, uint32_t profile,
                         const sim_graph *whole, sim_error *err) {
    layer->graph = whole;
    if (layer->blocker_count == 0) return SIM_OK;
    const sim_atlas *atlas = &navigator->atlas;
    cutting work = {.navigator = navigator,
                    .body = &atlas->profiles[profile],
                    .markers = whole == atlas->charts[profile].graph ? atlas->markers : NULL,
                    .whole = whole};
    sim_graph *graph = SIM_ALLOC(&layer->pool, sim_graph, 1);
    uint32_t *first = SIM_ALLOC(&layer->pool, uint32_t, (size_t)whole->count + 1);
    sim_edge *edges = SIM_ALLOC(&layer->pool, sim_edge, whole->first[whole->count]);
    sim_bounds *boxes = SIM_ALLOC(&layer->pool, sim_bounds, layer->blocker_count);
    if (!graph || !first || !edges || !boxes) return sim_fail_memory(err);
    for (uint32_t i = 0; i < layer->blocker_count; i++) boxes[i] = layer->blockers[i].bounds;
    if (!sim_bvh_build(&work.blockers, &layer->pool, boxes, layer->blocker_count))
        return sim_fail_memory(err);
    copy_open_edges(&work, first, edges);
    *graph = *whole;
    graph->first = first;
    graph->edges = edges;
    layer->graph = graph;
    return sim_graph_connect(graph, &layer->pool, err);
}
