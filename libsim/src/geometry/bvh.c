#include "geometry/bvh.h"

enum { HALVE_FROM_DEPTH = 40 /* keeps the tree shallow whatever the items */ };

typedef struct builder {
    sim_bvh *tree;
    const sim_bounds *items;
} builder;

static sim_vec3 twice_middle(const sim_bounds *bounds) {
    return sim_vec3_add(bounds->low, bounds->high);
}

/* Splits at the middle of the items' longest spread, and returns how many come first. */
static uint32_t split(const sim_bounds *items, uint32_t *order, uint32_t count) {
    sim_bounds spread = SIM_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++)
        spread = sim_bounds_with(spread, twice_middle(&items[order[i]]));
    sim_vec3 size = sim_vec3_sub(spread.high, spread.low);
    sim_vec3 axis = size.x >= size.y && size.x >= size.z ? (sim_vec3){1, 0, 0}
                    : size.y >= size.z                   ? (sim_vec3){0, 1, 0}
                                                         : (sim_vec3){0, 0, 1};
    float middle = sim_vec3_dot(twice_middle(&spread), axis) / 2;
    uint32_t first = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t item = order[i];
        if (sim_vec3_dot(twice_middle(&items[item]), axis) >= middle) continue;
        order[i] = order[first];
        order[first++] = item;
    }
    return first > 0 && first < count ? first : count / 2;
}

static void add_nodes(const builder *build, uint32_t *order, uint32_t count, int depth) {
    sim_bvh *tree = build->tree;
    sim_bvh_node *node = &tree->nodes[tree->count++];
    node->item = count == 1 ? order[0] : SIM_BVH_INNER;
    if (count > 1) {
        uint32_t first = depth < HALVE_FROM_DEPTH ? split(build->items, order, count) : count / 2;
        add_nodes(build, order, first, depth + 1);
        add_nodes(build, order + first, count - first, depth + 1);
    }
    node->skip = tree->count;
}

bool sim_bvh_build(sim_bvh *tree, sim_pool *pool, const sim_bounds *items, uint32_t count) {
    *tree = (sim_bvh){.nodes = SIM_ALLOC(pool, sim_bvh_node, 2 * (size_t)count)};
    uint32_t *order = SIM_ALLOC(pool, uint32_t, count);
    if (!tree->nodes || !order) return false;
    for (uint32_t i = 0; i < count; i++) order[i] = i;
    if (count > 0) add_nodes(&(builder){tree, items}, order, count, 0);
    sim_pool_free(pool, order);
    sim_bvh_refit(tree, items);
    return true;
}

void sim_bvh_refit(sim_bvh *tree, const sim_bounds *items) {
    for (uint32_t i = tree->count; i-- > 0;) {
        sim_bvh_node *node = &tree->nodes[i];
        node->bounds = node->item != SIM_BVH_INNER
                           ? items[node->item]
                           : sim_bounds_join(node[1].bounds, tree->nodes[node[1].skip].bounds);
    }
}

static float inverse_of(float extent) {
    return 1 / (fabsf(extent) > 1e-20f ? extent : 1e-20f); /* finite, so that 0 times it is 0 */
}

sim_beam sim_beam_make(sim_segment segment, sim_vec3 half) {
    sim_vec3 by = sim_vec3_sub(segment.to, segment.from);
    float slack = 1e-4f + 8 * FLT_EPSILON * (sim_vec3_length(segment.from) + sim_vec3_length(by));
    return (sim_beam){segment.from,
                      {inverse_of(by.x), inverse_of(by.y), inverse_of(by.z)},
                      sim_vec3_add(half, (sim_vec3){slack, slack, slack}),
                      1};
}

static void narrow(float low, float high, float inverse, float *enter, float *leave) {
    *enter = sim_max(*enter, sim_min(low * inverse, high * inverse));
    *leave = sim_min(*leave, sim_max(low * inverse, high * inverse));
}

bool sim_beam_meets(const sim_beam *beam, const sim_bounds *bounds) {
    sim_vec3 low = sim_vec3_sub(sim_vec3_sub(bounds->low, beam->from), beam->half);
    sim_vec3 high = sim_vec3_add(sim_vec3_sub(bounds->high, beam->from), beam->half);
    float enter = 0, leave = beam->limit;
    narrow(low.x, high.x, beam->inverse.x, &enter, &leave);
    narrow(low.y, high.y, beam->inverse.y, &enter, &leave);
    narrow(low.z, high.z, beam->inverse.z, &enter, &leave);
    return enter <= leave;
}

bool sim_bvh_next_along(const sim_bvh *tree, uint32_t *cursor, const sim_beam *beam,
                        uint32_t *item) {
    while (*cursor < tree->count) {
        const sim_bvh_node *node = &tree->nodes[*cursor];
        bool meets = sim_beam_meets(beam, &node->bounds);
        *cursor = meets ? *cursor + 1 : node->skip;
        *item = node->item;
        if (meets && node->item != SIM_BVH_INNER) return true;
    }
    return false;
}
