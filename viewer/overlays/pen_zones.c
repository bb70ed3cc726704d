/* Marching squares for any number of zones. The lattice is fixed to the map, so that borders hold
 * still as the window moves, and each crossing is bisected, so that they are smooth. */
#include "overlays/pen.h"

enum { BISECTIONS = 5 };

/* An edge of the lattice whose ends are in different zones. */
typedef struct crossing {
    size_t edge;
    int32_t zone; /* at `near` */
    sim_vec3 near, far;
} crossing;

typedef struct lattice {
    size_t side; /* points */
    sim_vec3 *points;
    int32_t *zones;
    sim_vec3 *crossings; /* two for each point: eastward and southward */
} lattice;

static void find_crossings(const pen *self, const zoning *plan, const lattice *grid) {
    LIST(crossing) found = {0};
    size_t side = grid->side;
    for (size_t edge = 0; edge < 2 * side * side; edge++) {
        size_t from = edge / 2, to = from + (edge % 2 ? side : 1);
        if ((edge % 2 ? from / side : from % side) + 1 < side &&
            grid->zones[from] != grid->zones[to])
            *LIST_ADD(found) =
                (crossing){edge, grid->zones[from], grid->points[from], grid->points[to]};
    }
    sim_vec3 *middles = allocate(found.count + 1, sizeof *middles);
    int32_t *zones = allocate(found.count + 1, sizeof *zones);
    for (int round = 0; round <= BISECTIONS; round++) {
        for (size_t i = 0; i < found.count; i++) {
            crossing *one = &found.items[i];
            if (round > 0) *(zones[i] == one->zone ? &one->near : &one->far) = middles[i];
            middles[i] =
                pen_ground(self, (one->near.x + one->far.x) / 2, (one->near.z + one->far.z) / 2);
            grid->crossings[one->edge] = middles[i];
        }
        if (round < BISECTIONS) plan->classify(middles, found.count, zones, plan->user);
    }
    free(middles);
    free(zones);
    free(found.items);
}

static void fill(pen *self, const zoning *plan, int32_t zone, sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    if (zone >= 0) pen_ground_face(self, a, b, c, plan->fill(zone, plan->user));
}

static void draw_cell(pen *self, const zoning *plan, const lattice *grid, size_t first) {
    size_t below = first + grid->side;
    const size_t corners[5] = {first, first + 1, below + 1, below, first};
    const size_t edges[4] = {2 * first, 2 * (first + 1) + 1, 2 * below, 2 * first + 1};
    sim_vec3 hub = {0};
    float crossed = 0;
    for (int i = 0; i < 4; i++)
        if (grid->zones[corners[i]] != grid->zones[corners[i + 1]])
            hub = vec_mix(hub, grid->crossings[edges[i]], 1 / ++crossed);
    for (int i = 0; i < 4; i++) {
        int32_t own = grid->zones[corners[i]], next = grid->zones[corners[i + 1]];
        sim_vec3 a = grid->points[corners[i]], b = grid->points[corners[i + 1]];
        if (crossed == 0) {
            if (i == 1 || i == 2) fill(self, plan, own, grid->points[first], a, b);
        } else if (own == next) {
            fill(self, plan, own, a, b, hub);
        } else {
            sim_vec3 cut = grid->crossings[edges[i]];
            fill(self, plan, own, a, cut, hub);
            fill(self, plan, next, cut, b, hub);
            pen_ground_line(
                self, cut, hub,
                plan->border(own < next ? own : next, own < next ? next : own, plan->user));
        }
    }
}

void pen_zones(pen *self, const zoning *plan) {
    if (!(plan->half > 0)) return;
    float cell = exp2f(ceilf(4 * log2f(2 * plan->half / (float)plan->cells)) / 4);
    size_t side = (size_t)(2 * plan->half / cell) + 4, count = side * side;
    float column = floorf((plan->middle.x - plan->half) / cell) - 1,
          row = floorf((plan->middle.z - plan->half) / cell) - 1;
    lattice grid = {side, allocate(count, sizeof(sim_vec3)), allocate(count, sizeof(int32_t)),
                    allocate(2 * count, sizeof(sim_vec3))};
    for (size_t z = 0; z < side; z++)
        for (size_t x = 0; x < side; x++)
            grid.points[z * side + x] =
                pen_ground(self, (column + (float)x) * cell, (row + (float)z) * cell);
    plan->classify(grid.points, count, grid.zones, plan->user);
    find_crossings(self, plan, &grid);
    for (size_t i = 0; i + side < count; i++)
        if (i % side + 1 < side) draw_cell(self, plan, &grid, i);
    free(grid.points);
    free(grid.zones);
    free(grid.crossings);
}
