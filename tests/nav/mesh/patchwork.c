#include "patchwork.h"

#include <criterion/criterion.h>

static const double COSINE = 0.8, SINE = 0.6, FAR_AWAY = 700;

patchwork patchwork_open(void) {
    patchwork self = {.floors = 1, .largest = 16};
    patchwork_fill(&self, 0, 0, SIDE, SIDE, true);
    return self;
}

void patchwork_fill(patchwork *self, int x, int z, int width, int depth, bool open) {
    for (int row = z; row < z + depth && row < SIDE; row++)
        for (int column = x; column < x + width && column < SIDE; column++)
            self->open[row][column] = open;
}

static bool is_open(const patchwork *self, int x, int z) {
    return x >= 0 && z >= 0 && x < SIDE && z < SIDE && self->open[z][x];
}

void patchwork_close_pinches(patchwork *self) {
    for (bool again = true; again;) {
        again = false;
        for (int z = 0; z + 1 < SIDE; z++)
            for (int x = 0; x + 1 < SIDE; x++) {
                bool first = self->open[z][x];
                if (self->open[z + 1][x + 1] != first || self->open[z][x + 1] == first ||
                    self->open[z + 1][x] == first)
                    continue;
                patchwork_fill(self, x, z, 2, 2, false);
                again = true;
            }
    }
}

patchwork patchwork_random(sim_random *random) {
    patchwork self = patchwork_open();
    self.floors = 1 + sim_random_below(random, 2);
    self.largest = 2u << sim_random_below(random, 4);
    self.skewed = sim_random_below(random, 2);
    for (uint32_t blocks = sim_random_below(random, 70); blocks > 0; blocks--) {
        int x = (int)sim_random_below(random, SIDE), z = (int)sim_random_below(random, SIDE);
        int length = 1 + (int)sim_random_below(random, 14);
        int width = 1 + (int)sim_random_below(random, 3);
        patchwork_fill(&self, x, z, blocks % 2 ? length : width, blocks % 2 ? width : length,
                       false);
    }
    patchwork_close_pinches(&self);
    return self;
}

sim_vec3 patchwork_point(const patchwork *self, float x, float z, uint32_t floor) {
    float y = x / 8 + z / 16 + 4 * (float)floor;
    if (!self->skewed) return (sim_vec3){x, y, z};
    return (sim_vec3){(float)(FAR_AWAY + x * COSINE - z * SINE), y,
                      (float)(FAR_AWAY + x * SINE + z * COSINE)};
}

static void to_cells(const patchwork *self, sim_vec3 at, double cells[2]) {
    double x = at.x - FAR_AWAY, z = at.z - FAR_AWAY;
    cells[0] = self->skewed ? x * COSINE + z * SINE : at.x;
    cells[1] = self->skewed ? z * COSINE - x * SINE : at.z;
}

typedef struct patches {
    uint32_t of[SIDE + 2][SIDE + 2]; /* with a rim, so cell (x, z) is at [z + 1][x + 1] */
    struct {
        int x, z, width, depth;
    } each[SIDE * SIDE];
    uint32_t count;
} patches;

static bool is_free(const patchwork *self, const patches *cut, int x, int z, int width) {
    for (int column = x; column < x + width; column++)
        if (!is_open(self, column, z) || cut->of[z + 1][column + 1] != SIM_NO_POLYGON) return false;
    return true;
}

/* Sizes depend on the place alone, so a change of cells leaves most patches as they were. */
static void cut_patches(const patchwork *self, patches *cut, uint64_t seed) {
    memset(cut->of, 0xFF, sizeof cut->of);
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++) {
            if (!is_free(self, cut, x, z, 1)) continue;
            sim_random random = sim_random_stream(seed, (uint32_t)x, (uint32_t)z);
            int most = sim_random_below(&random, 4) ? 1 : (int)self->largest, width = 1, depth = 1;
            while (width < most && is_free(self, cut, x + width, z, 1)) width++;
            while (depth < most && is_free(self, cut, x, z + depth, width)) depth++;
            for (int i = 0; i < width * depth; i++)
                cut->of[z + 1 + i / width][x + 1 + i % width] = cut->count;
            cut->each[cut->count].x = x;
            cut->each[cut->count].z = z;
            cut->each[cut->count].width = width;
            cut->each[cut->count++].depth = depth;
        }
}

/* A corner goes wherever the neighbour changes. */
static sim_corner *outline(const patchwork *self, const patches *cut, uint32_t polygon,
                           sim_corner *corner) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const int outside[4][2] = {{0, -1}, {0, 0}, {-1, 0}, {-1, -1}};
    uint32_t floor = polygon / cut->count, patch = polygon % cut->count;
    int x = cut->each[patch].x, z = cut->each[patch].z;
    for (int side = 0; side < 4; side++)
        for (int i = 0; i < (side % 2 ? cut->each[patch].depth : cut->each[patch].width); i++) {
            uint32_t beyond = cut->of[z + 1 + outside[side][1]][x + 1 + outside[side][0]];
            if (beyond != SIM_NO_POLYGON) beyond += floor * cut->count;
            if (i == 0 || beyond != corner[-1].beyond)
                *corner++ = (sim_corner){patchwork_point(self, (float)x, (float)z, floor), beyond};
            x += steps[side][0];
            z += steps[side][1];
        }
    return corner;
}

static void place_leaps(patchwork *self) {
    sim_leap *sorted = SIM_ALLOC(&self->pool, sim_leap, self->leap_count);
    for (uint32_t i = 0; i < self->leap_count; i++) {
        sim_leap leap = self->leaps[i];
        leap.from_polygon = sim_navmesh_locate(&self->mesh, leap.from, 1);
        leap.to_polygon = sim_navmesh_locate(&self->mesh, leap.to, 1);
        cr_assert(leap.from_polygon != SIM_NO_POLYGON && leap.to_polygon != SIM_NO_POLYGON);
        uint32_t place = i;
        for (; place > 0 && sorted[place - 1].from_polygon > leap.from_polygon; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = leap;
    }
    self->mesh.leaps = sorted;
    self->mesh.leap_count = self->leap_count;
}

void patchwork_stitch(patchwork *self, uint64_t seed) {
    patches *cut = SIM_ALLOC(&self->pool, patches, 1);
    cut_patches(self, cut, seed);
    uint32_t count = cut->count * self->floors;
    uint32_t *first = SIM_ALLOC(&self->pool, uint32_t, (size_t)count + 1);
    sim_corner *corners =
        SIM_ALLOC(&self->pool, sim_corner, (size_t)4 * SIDE * SIDE * self->floors);
    for (uint32_t i = 0; i < count; i++)
        first[i + 1] = (uint32_t)(outline(self, cut, i, corners + first[i]) - corners);
    self->mesh = (sim_navmesh){.polygon_count = count,
                               .first_corner = first,
                               .corners = corners,
                               .on_terrain = SIM_ALLOC(&self->pool, uint8_t, count)};
    cr_assert_eq(sim_navmesh_index(&self->mesh, &self->pool, NULL, NULL), SIM_OK);
    place_leaps(self);
    cr_assert_eq(sim_navmesh_connect(&self->mesh, &self->pool, NULL), SIM_OK);
    sim_crew crew = {.threads = &(sim_threads){.count = 1}};
    cr_assert_eq(sim_signposts_bake(&self->signposts, &self->pool, &self->mesh, &crew, NULL),
                 SIM_OK);
}

sim_spot patchwork_spot(const patchwork *self, float x, float z) {
    sim_vec3 at = patchwork_point(self, x, z, 0);
    sim_spot spot = {at, sim_navmesh_locate(&self->mesh, at, 1)};
    cr_assert_neq(spot.polygon, SIM_NO_POLYGON);
    return spot;
}

sim_spot patchwork_random_spot(const patchwork *self, sim_random *random) {
    uint32_t polygon = sim_random_below(random, self->mesh.polygon_count);
    const sim_corner *corners = self->mesh.corners + self->mesh.first_corner[polygon];
    uint32_t count = self->mesh.first_corner[polygon + 1] - self->mesh.first_corner[polygon];
    uint32_t corner = sim_random_below(random, count);
    sim_vec3 at = corners[corner].at;
    for (uint32_t moves = sim_random_below(random, 4); moves > 0; moves--) {
        corner = (corner + (moves == 1 ? 1 : count / 2)) % count;
        at = sim_vec3_advance(at, sim_vec3_sub(corners[corner].at, at), sim_random_unit(random));
    }
    return (sim_spot){at, polygon};
}

static bool meets_box(const double from[2], const double to[2], const double low[2],
                      const double high[2]) {
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 2; axis++) {
        double along = to[axis] - from[axis];
        if (along == 0 && (from[axis] < low[axis] || from[axis] > high[axis])) return false;
        if (along == 0) continue;
        double a = (low[axis] - from[axis]) / along, b = (high[axis] - from[axis]) / along;
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return enter <= leave;
}

bool patchwork_clear(const patchwork *self, sim_vec3 from, sim_vec3 to, double margin) {
    double a[2], b[2];
    to_cells(self, from, a);
    to_cells(self, to, b);
    int last_x = (int)fmax(a[0], b[0]) + 1, last_z = (int)fmax(a[1], b[1]) + 1;
    for (int z = (int)fmin(a[1], b[1]) - 1; z <= last_z; z++)
        for (int x = (int)fmin(a[0], b[0]) - 1; x <= last_x; x++) {
            if (is_open(self, x, z)) continue;
            /* With a blocked neighbour it makes one box, so that shrinking opens no crack. */
            for (int axis = 0; axis < 2; axis++) {
                double low[2] = {x - margin, z - margin};
                double high[2] = {x + 1 + margin, z + 1 + margin};
                high[axis] += !is_open(self, x + !axis, z + axis);
                if (meets_box(a, b, low, high)) return false;
            }
        }
    return true;
}
