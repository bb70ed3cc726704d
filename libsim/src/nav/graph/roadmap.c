/* Kavraki, Svestka, Latombe and Overmars (IEEE Trans. Robotics and Automation 12, 1996). */
#include "nav/graph/roadmap.h"

#include "base/heap.h"
#include "base/random.h"

enum { MOST_POINTS = 1 << 22, MOST_PAIRS = 1 << 25, DRAWS_A_POINT = 200, NEIGHBOURS = 13 };
#define WIDEST_RADIUS 1e5f /* m, so that a link's cost fits */
#define FARTHEST 1e7f      /* m */

typedef struct pair {
    uint32_t a, b; /* a < b */
    bool clear;
} pair;

typedef struct builder {
    sim_roadmap *roadmap;
    const sim_roadmap_plan *plan;
    const sim_footway *ground;
    sim_pool scratch;
    sim_vec3 *drawn;
    uint32_t count;
    pair *pairs; /* in rising order of a, and then of b */
    size_t pair_count, pair_capacity;
} builder;

/* Adds a point on each floor over a place that has room for the body. */
static void stand_at(builder *b, sim_xz at) {
    const sim_footway *ground = b->ground;
    if (ground->cells) {
        sim_vec3 point = {at.x, 0, at.z};
        if (sim_footway_clear(ground, point, point, 0)) b->drawn[b->count++] = point;
        return;
    }
    sim_surface surface;
    float ceiling = FARTHEST;
    while (b->count < b->plan->points && sim_surface_below(ground->scene, at, ceiling, &surface)) {
        sim_stance stance;
        float below = sim_min(surface.height, ceiling) - 0.05f;
        if (sim_mover_stand(ground->scene, ground->profile, (sim_vec3){at.x, surface.height, at.z},
                            &stance)) {
            b->drawn[b->count++] = stance.at;
            below = sim_min(below, stance.at.y - ground->profile->height);
        }
        if (!(below < ceiling)) return; /* too high up for a float to step down */
        ceiling = below;
    }
}

/* Returns the area that the points are spread over, as their share of the draws shows it. */
static double scatter(builder *b) {
    const sim_roadmap_plan *plan = b->plan;
    sim_random random = sim_random_stream(plan->seed, 0, 0);
    uint32_t draws = 0;
    for (; b->count < plan->points && draws < (plan->points + 50) * DRAWS_A_POINT; draws++) {
        float x = sim_random_range(&random, plan->low.x, plan->high.x);
        float z = sim_random_range(&random, plan->low.z, plan->high.z);
        stand_at(b, (sim_xz){x, z});
    }
    return (double)(plan->high.x - plan->low.x) * (double)(plan->high.z - plan->low.z) * b->count /
           draws;
}

static uint32_t column_of(const sim_roadmap *roadmap, float x) {
    return sim_cell_index((x - roadmap->origin.x) * roadmap->bins_a_metre, roadmap->columns);
}

static uint32_t row_of(const sim_roadmap *roadmap, float z) {
    return sim_cell_index((z - roadmap->origin.z) * roadmap->bins_a_metre, roadmap->rows);
}

static uint32_t bin_of(const sim_roadmap *roadmap, sim_vec3 at) {
    return row_of(roadmap, at.z) * roadmap->columns + column_of(roadmap, at.x);
}

static bool sort_into_bins(builder *b, sim_pool *pool) {
    sim_roadmap *roadmap = b->roadmap;
    sim_xz size = sim_xz_advance(b->plan->high, b->plan->low, -1);
    float coarse = sim_max(size.x, size.z) / sqrtf((float)b->count + 1); /* a bin to a point */
    roadmap->origin = b->plan->low;
    roadmap->bins_a_metre = 1 / sim_max(sim_max(roadmap->radius, coarse), 0.001f);
    roadmap->columns = (uint32_t)(size.x * roadmap->bins_a_metre) + 1;
    roadmap->rows = (uint32_t)(size.z * roadmap->bins_a_metre) + 1;
    uint32_t bins = roadmap->columns * roadmap->rows;
    uint32_t *first = SIM_ALLOC(pool, uint32_t, (size_t)bins + 1);
    sim_vec3 *at = SIM_ALLOC(pool, sim_vec3, b->count);
    if (!first || !at) return false;
    for (uint32_t i = 0; i < b->count; i++) first[bin_of(roadmap, b->drawn[i])]++;
    for (uint32_t bin = 0; bin < bins; bin++) first[bin + 1] += first[bin];
    for (uint32_t i = b->count; i-- > 0;) at[--first[bin_of(roadmap, b->drawn[i])]] = b->drawn[i];
    roadmap->first_in_bin = first;
    roadmap->graph = (sim_graph){.count = b->count, .at = at, .cost_a_metre = SIM_COST_A_METRE};
    return true;
}

/* Goes through the points within the radius of a place, in rising order. */
typedef struct vicinity {
    const sim_roadmap *roadmap;
    sim_vec3 at;
    uint32_t left, right, row, last_row, next, end;
} vicinity;

static vicinity vicinity_of(const sim_roadmap *roadmap, sim_vec3 at) {
    return (vicinity){.roadmap = roadmap,
                      .at = at,
                      .left = column_of(roadmap, at.x - roadmap->radius),
                      .right = column_of(roadmap, at.x + roadmap->radius),
                      .row = row_of(roadmap, at.z - roadmap->radius),
                      .last_row = row_of(roadmap, at.z + roadmap->radius)};
}

static bool next_near(vicinity *near, uint32_t *point) {
    const sim_roadmap *roadmap = near->roadmap;
    for (;;) {
        while (near->next < near->end) {
            *point = near->next++;
            if (sim_vec3_distance2(near->at, roadmap->graph.at[*point]) <=
                roadmap->radius * roadmap->radius)
                return true;
        }
        if (near->row > near->last_row) return false;
        const uint32_t *first = roadmap->first_in_bin + (size_t)near->row++ * roadmap->columns;
        near->next = first[near->left];
        near->end = first[near->right + 1];
    }
}

static sim_status list_pairs(builder *b, sim_error *err) {
    for (uint32_t a = 0; a < b->count; a++) {
        vicinity near = vicinity_of(b->roadmap, b->roadmap->graph.at[a]);
        for (uint32_t other; next_near(&near, &other);) {
            if (other <= a) continue;
            if (b->pair_count == MOST_PAIRS)
                return sim_fail(err, SIM_ERR_INVALID,
                                "a roadmap of %u points joined within %g m has over %d links to "
                                "try: use fewer points or a smaller radius",
                                b->count, (double)b->roadmap->radius, MOST_PAIRS);
            if (!SIM_RESERVE(&b->scratch, b->pairs, b->pair_capacity, b->pair_count + 1))
                return sim_fail_memory(err);
            b->pairs[b->pair_count++] = (pair){a, other, false};
        }
    }
    return SIM_OK;
}

static void prove_pairs(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const builder *b = context;
    const sim_vec3 *at = b->roadmap->graph.at;
    for (pair *p = b->pairs + begin; p < b->pairs + end; p++)
        p->clear = sim_footway_clear(b->ground, at[p->a], at[p->b], 0) &&
                   (b->ground->cells || sim_footway_clear(b->ground, at[p->b], at[p->a], 0));
}

static bool link_pairs(const builder *b, sim_pool *pool) {
    sim_graph *graph = &b->roadmap->graph;
    uint32_t *first = SIM_ALLOC(pool, uint32_t, (size_t)b->count + 1);
    if (!first) return false;
    for (size_t i = 0; i < b->pair_count; i++) {
        first[b->pairs[i].a] += b->pairs[i].clear;
        first[b->pairs[i].b] += b->pairs[i].clear;
    }
    for (uint32_t n = 0; n < b->count; n++) first[n + 1] += first[n];
    sim_edge *edges = SIM_ALLOC(pool, sim_edge, first[b->count]);
    if (!edges) return false;
    for (size_t i = b->pair_count; i-- > 0;) {
        pair p = b->pairs[i];
        if (!p.clear) continue;
        uint32_t cost = sim_cost_between(graph->at[p.a], graph->at[p.b]);
        edges[--first[p.a]] = (sim_edge){p.b, cost};
        edges[--first[p.b]] = (sim_edge){p.a, cost};
    }
    graph->first = first;
    graph->edges = edges;
    return true;
}

static sim_status check_plan(const sim_roadmap_plan *plan, sim_error *err) {
    if (plan->points < 1 || plan->points > MOST_POINTS)
        return sim_fail(err, SIM_ERR_INVALID, "a roadmap takes 1 to %d points, not %u", MOST_POINTS,
                        plan->points);
    if (!(plan->radius >= 0 && plan->radius <= WIDEST_RADIUS))
        return sim_fail(err, SIM_ERR_INVALID, "a roadmap's radius must be 0 to %g m, not %g",
                        (double)WIDEST_RADIUS, (double)plan->radius);
    if (!(plan->low.x >= -FARTHEST && plan->low.x <= plan->high.x && plan->high.x <= FARTHEST &&
          plan->low.z >= -FARTHEST && plan->low.z <= plan->high.z && plan->high.z <= FARTHEST))
        return sim_fail(err, SIM_ERR_INVALID,
                        "a roadmap's area must run from its low corner to its high one, within %g "
                        "m of the origin",
                        (double)FARTHEST);
    return SIM_OK;
}

static sim_status build(builder *b, sim_pool *pool, const sim_crew *crew, sim_error *err) {
    b->drawn = SIM_ALLOC(&b->scratch, sim_vec3, b->plan->points);
    if (!b->drawn) return sim_fail_memory(err);
    double area = scatter(b);
    float fitting = area > 0 ? (float)sqrt(NEIGHBOURS * area / (SIM_PI * b->count)) : 1;
    b->roadmap->radius = b->plan->radius > 0 ? b->plan->radius : sim_min(fitting, WIDEST_RADIUS);
    if (!sort_into_bins(b, pool)) return sim_fail_memory(err);
    SIM_TRY(list_pairs(b, err));
    sim_crew_for(crew, (uint32_t)b->pair_count, 64, prove_pairs, b);
    if (!link_pairs(b, pool)) return sim_fail_memory(err);
    return sim_graph_connect(&b->roadmap->graph, pool, err);
}

sim_status sim_roadmap_build(sim_roadmap *roadmap, sim_pool *pool, const sim_roadmap_plan *plan,
                             const sim_footway *ground, const sim_crew *crew, sim_error *err) {
    SIM_TRY(check_plan(plan, err));
    builder b = {.roadmap = roadmap,
                 .plan = plan,
                 .ground = ground,
                 .scratch = {.allocator = pool->allocator}};
    sim_status status = build(&b, pool, crew, err);
    sim_pool_release(&b.scratch);
    return status;
}

static bool has_sound_edges(const sim_graph *graph) {
    for (uint32_t node = 0; node < graph->count; node++)
        for (uint32_t i = graph->first[node]; i < graph->first[node + 1]; i++) {
            sim_edge edge = graph->edges[i];
            if (edge.to >= graph->count || edge.to == node ||
                (i > graph->first[node] && graph->edges[i - 1].to >= edge.to) ||
                edge.cost != sim_cost_between(graph->at[node], graph->at[edge.to]))
                return false;
        }
    return true;
}

void sim_roadmap_walk(sim_roadmap *roadmap, sim_ledger *ledger) {
    sim_graph *graph = &roadmap->graph;
    if (ledger->unread) *graph = (sim_graph){.cost_a_metre = SIM_COST_A_METRE};
    SIM_LEDGER_VALUE(ledger, graph->count);
    sim_places_walk(&graph->at, graph->count, ledger);
    uint32_t edges = sim_ledger_offsets(ledger, &graph->first, graph->count);
    SIM_LEDGER_ARRAY(ledger, graph->edges, edges);
    SIM_LEDGER_REQUIRE(ledger, has_sound_edges(graph));
    SIM_LEDGER_REQUIRE(ledger, sim_graph_connect(graph, ledger->pool, NULL) == SIM_OK);
    SIM_LEDGER_VALUE(ledger, roadmap->radius);
    SIM_LEDGER_REQUIRE(ledger, roadmap->radius > 0 && roadmap->radius <= WIDEST_RADIUS);
    SIM_LEDGER_VALUE(ledger, roadmap->origin);
    SIM_LEDGER_VALUE(ledger, roadmap->bins_a_metre);
    sim_bins_walk(&roadmap->columns, &roadmap->rows, &roadmap->first_in_bin, graph->count, ledger);
}

enum { BATCH = 32 };

/* The nearest points whose keys are `least` or more, in order. Returns how many. */
static uint32_t nearest_batch(const sim_roadmap *roadmap, sim_vec3 at, uint64_t least,
                              uint64_t keys[BATCH]) {
    uint32_t count = 0;
    vicinity near = vicinity_of(roadmap, at);
    for (uint32_t point; next_near(&near, &point);) {
        uint64_t key = sim_float_key(sim_vec3_distance2(at, roadmap->graph.at[point]), point);
        if (key < least || (count == BATCH && key > keys[BATCH - 1])) continue;
        uint32_t slot = count < BATCH ? count++ : BATCH - 1;
        for (; slot > 0 && keys[slot - 1] > key; slot--) keys[slot] = keys[slot - 1];
        keys[slot] = key;
    }
    return count;
}

uint32_t sim_roadmap_attach(const sim_roadmap *roadmap, const sim_footway *ground, sim_vec3 at,
                            bool leaving, float within, sim_end *ends, uint32_t capacity) {
    uint32_t count = 0;
    for (uint64_t least = 0, keys[BATCH];; least = keys[BATCH - 1] + 1) {
        uint32_t listed = nearest_batch(roadmap, at, least, keys);
        for (uint32_t i = 0; i < listed && count < capacity; i++) {
            sim_vec3 point = roadmap->graph.at[(uint32_t)keys[i]];
            if (leaving ? sim_footway_clear(ground, at, point, 0)
                        : sim_footway_clear(ground, point, at, within))
                ends[count++] = (sim_end){(uint32_t)keys[i], sim_cost_between(at, point)};
        }
        if (listed < BATCH || count == capacity) return count;
    }
}
