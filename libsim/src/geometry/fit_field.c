#include "geometry/fit_field.h"

enum {
    MOST_CELLS = 48000,
    LONGEST_SIDE = 256, /* cells */
    HEADINGS = 90,      /* in a quarter turn */
    VOTES_FOR_SOLID = 3,
    COLUMNS = 12 /* a side, at which a volume's waste is sampled */
};
static const float skin = 0.2f;     /* cells around a volume, so that a flat one has waste too */
static const float harmless = 0.8f; /* cells from the mesh, within which space is not missed */

/* The yaw, within an eighth of a turn, that most of the upright faces share; 0 if none does. */
static float main_yaw(const sim_triangles *mesh) {
    double areas[HEADINGS] = {0}, largest[HEADINGS] = {0}, degrees[HEADINGS] = {0}, total = 0;
    for (size_t i = 0; i < mesh->count; i++) {
        sim_vec3 corners[3];
        sim_fit_corners(mesh, i, corners);
        sim_vec3 u = sim_vec3_sub(corners[1], corners[0]), v = sim_vec3_sub(corners[2], corners[0]);
        double x = (double)u.y * v.z - (double)u.z * v.y, z = (double)u.x * v.y - (double)u.y * v.x;
        double area = sqrt(x * x + z * z);
        if (area == 0) continue;
        double yaw = sim_degrees(sim_atan2((float)(x / area), (float)(z / area)));
        yaw -= 90 * floor((yaw + 44.5) / 90);
        uint32_t bin = sim_cell_index((float)(yaw + 44.5), HEADINGS);
        total += area;
        areas[bin] += area;
        if (area <= largest[bin]) continue;
        largest[bin] = area;
        degrees[bin] = yaw;
    }
    uint32_t best = 0;
    for (uint32_t bin = 1; bin < HEADINGS; bin++)
        if (areas[bin] > areas[best]) best = bin;
    return areas[best] > 0.15 * total ? sim_radians(floor(degrees[best] * 1e3 + 0.5) / 1e3) : 0;
}

static void turn_in(const sim_fit_field *field, sim_vec3 p, double turned[3]) {
    double sine = field->forward.x, cosine = field->forward.z;
    turned[0] = p.x * cosine - p.z * sine;
    turned[1] = p.y;
    turned[2] = p.x * sine + p.z * cosine;
}

sim_vec3 sim_fit_field_enter(const sim_fit_field *field, sim_vec3 metres) {
    double p[3];
    turn_in(field, metres, p);
    for (int i = 0; i < 3; i++) p[i] = (p[i] - field->origin[i]) / field->cell;
    return (sim_vec3){(float)p[0], (float)p[1], (float)p[2]};
}

void sim_fit_field_leave(const sim_fit_field *field, sim_vec3 cells, double metres[3]) {
    double sine = field->forward.x, cosine = field->forward.z;
    double x = field->origin[0] + cells.x * field->cell,
           z = field->origin[2] + cells.z * field->cell;
    double norm = sine * sine + cosine * cosine;
    metres[0] = (x * cosine + z * sine) / norm;
    metres[1] = field->origin[1] + cells.y * field->cell;
    metres[2] = (z * cosine - x * sine) / norm;
}

static void lay_grid(sim_fit_field *field, const sim_triangles *mesh) {
    double low[3] = {DBL_MAX, DBL_MAX, DBL_MAX}, high[3] = {-DBL_MAX, -DBL_MAX, -DBL_MAX};
    for (size_t i = 0; i < 3 * (size_t)mesh->count; i++) {
        double p[3];
        turn_in(field, mesh->vertices[mesh->indices[i]], p);
        for (int axis = 0; axis < 3; axis++) {
            if (p[axis] < low[axis]) low[axis] = p[axis];
            if (p[axis] > high[axis]) high[axis] = p[axis];
        }
    }
    double longest = 0;
    for (int axis = 0; axis < 3; axis++)
        if (high[axis] - low[axis] > longest) longest = high[axis] - low[axis];
    field->cell = (longest > 1e-12 ? longest : 1e-3) / LONGEST_SIDE;
    do {
        field->cell *= 1.03;
        for (int axis = 0; axis < 3; axis++)
            field->size[axis] = (uint32_t)((high[axis] - low[axis]) / field->cell) + 3;
    } while (field->size[0] * field->size[1] * field->size[2] > MOST_CELLS);
    /* A little off centre, so that no row of cells runs along the edges of a symmetric mesh. */
    const double off[3] = {0.0137, 0.0291, 0.0419};
    for (int axis = 0; axis < 3; axis++)
        field->origin[axis] =
            (low[axis] + high[axis] - (field->size[axis] + off[axis]) * field->cell) / 2;
}

/* Columns along y are contiguous. */
static uint32_t cell_at(const sim_fit_field *field, uint32_t x, uint32_t y, uint32_t z) {
    return (x * field->size[2] + z) * field->size[1] + y;
}

static uint32_t cell_of(const sim_fit_field *field, sim_vec3 p) {
    return cell_at(field, sim_cell_index(p.x, field->size[0]), sim_cell_index(p.y, field->size[1]),
                   sim_cell_index(p.z, field->size[2]));
}

float sim_fit_field_distance(const sim_fit_field *field, sim_vec3 point) {
    return field->distance[cell_of(field, point)];
}

void sim_fit_sample(const sim_vec3 corners[3], float step, sim_fit_sample_fn *visit, void *user) {
    float opposite[3];
    uint32_t tip = 0; /* rows run along the shortest edge, so a sliver takes few points */
    for (uint32_t i = 0; i < 3; i++) {
        opposite[i] = sim_vec3_distance(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        if (opposite[i] < opposite[tip]) tip = i;
    }
    uint32_t left = (tip + 1) % 3, right = (tip + 2) % 3;
    uint32_t rows = sim_cell_index(sim_max(opposite[left], opposite[right]) / step, 1024) + 1;
    float area = sim_vec3_length(sim_fit_normal(corners)) / 2;
    for (uint32_t row = 0; row < rows; row++) {
        float down = ((float)row + 0.5f) / (float)rows;
        sim_vec3 a = sim_vec3_mix(corners[tip], corners[left], down);
        sim_vec3 b = sim_vec3_mix(corners[tip], corners[right], down);
        uint32_t points = sim_cell_index(opposite[tip] * down / step, 1024) + 1;
        for (uint32_t i = 0; i < points; i++)
            visit(sim_vec3_mix(a, b, ((float)i + 0.5f) / (float)points),
                  2 * area * down / (float)(rows * points), user);
    }
}

/* While these run, `distance` holds squares. */
typedef struct flood {
    sim_fit_field *field;
    sim_vec3 *nearest;
} flood;

static void offer(const flood *work, uint32_t cell, sim_vec3 middle, sim_vec3 point) {
    float distance = sim_vec3_distance2(middle, point);
    if (distance >= work->field->distance[cell]) return;
    work->field->distance[cell] = distance;
    work->nearest[cell] = point;
}

static void seed(sim_vec3 point, float area, void *user) {
    (void)area;
    const flood *work = user;
    sim_vec3 middle = {floorf(point.x) + 0.5f, floorf(point.y) + 0.5f, floorf(point.z) + 0.5f};
    offer(work, cell_of(work->field, point), middle, point);
}

/* Each cell takes the nearest point that the neighbours before it know (Danielsson, 1980). */
static void spread(const flood *work, bool backward) {
    const sim_fit_field *field = work->field;
    const uint32_t *size = field->size, cells = size[0] * size[1] * size[2];
    const uint32_t strides[3] = {size[1] * size[2], 1, size[1]};
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t cell = backward ? cells - 1 - i : i;
        uint32_t at[3] = {cell / strides[0], cell % size[1], cell / size[1] % size[2]};
        sim_vec3 middle = {(float)at[0] + 0.5f, (float)at[1] + 0.5f, (float)at[2] + 0.5f};
        for (int axis = 0; axis < 3; axis++) {
            if (at[axis] == (backward ? size[axis] - 1 : 0)) continue;
            uint32_t other = backward ? cell + strides[axis] : cell - strides[axis];
            if (field->distance[other] < FLT_MAX) offer(work, cell, middle, work->nearest[other]);
        }
    }
}

static void measure_distances(flood work, uint32_t cells) {
    float *distance = work.field->distance;
    for (uint32_t i = 0; i < cells; i++) distance[i] = FLT_MAX;
    for (size_t i = 0; i < work.field->mesh.count; i++) {
        sim_vec3 corners[3];
        sim_fit_corners(&work.field->mesh, i, corners);
        sim_fit_sample(corners, 0.5f, seed, &work);
    }
    for (int pass = 0; pass < 4; pass++) spread(&work, pass % 2);
    for (uint32_t i = 0; i < cells; i++) distance[i] = sqrtf(distance[i]);
}

/* For each row of cells along the axis that pierces the triangle, notes at the next cell whether
 * it went in (1) or came out (-1). */
static void pierce(const sim_fit_field *field, const sim_vec3 corners[3], uint32_t axis,
                   int32_t *crossings) {
    uint32_t u = (axis + 1) % 3, v = (axis + 2) % 3, at[3];
    float p[3][3], low[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, high[3] = {0, 0, 0};
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t k = 0; k < 3; k++) {
            p[i][k] = sim_fit_along(corners[i], k) - 0.5f;
            low[k] = sim_min(low[k], p[i][k]);
            high[k] = sim_max(high[k], p[i][k]);
        }
    for (at[u] = (uint32_t)low[u] + 1; (float)at[u] <= high[u]; at[u]++)
        for (at[v] = (uint32_t)low[v] + 1; (float)at[v] <= high[v]; at[v]++) {
            float sum = 0, depth = 0, sizes = 0;
            for (uint32_t i = 0; i < 3; i++) {
                const float *a = p[(i + 1) % 3], *b = p[(i + 2) % 3];
                float weight = (a[u] - (float)at[u]) * (b[v] - (float)at[v]) -
                               (a[v] - (float)at[v]) * (b[u] - (float)at[u]);
                sum += weight;
                sizes += fabsf(weight);
                depth += weight * p[i][axis];
            }
            if (sum == 0 || fabsf(sum) != sizes) continue;
            at[axis] = sim_cell_index(depth / sum + 1, field->size[axis]);
            crossings[cell_at(field, at[0], at[1], at[2])] += sum < 0 ? 1 : -1;
        }
}

/* Each way along the axis votes for the cells that it reaches having gone in more often than out.
 * The vote lets a mesh have holes, and leaves the inside of a room free. */
static void vote(const sim_fit_field *field, uint32_t axis, int32_t *crossings, uint8_t *votes) {
    const uint32_t *size = field->size, cells = size[0] * size[1] * size[2];
    uint32_t stride = cell_at(field, axis == 0, axis == 1, axis == 2);
    for (uint32_t i = 0; i < cells; i++) crossings[i] = 0;
    for (size_t i = 0; i < field->mesh.count; i++) {
        sim_vec3 corners[3];
        sim_fit_corners(&field->mesh, i, corners);
        pierce(field, corners, axis, crossings);
    }
    for (uint32_t i = 0; i < cells; i++)
        if (i / stride % size[axis] > 0) crossings[i] += crossings[i - stride];
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t last = i + (size[axis] - 1 - i / stride % size[axis]) * stride;
        votes[i] = (uint8_t)(votes[i] + (crossings[i] > 0) + (crossings[i] > crossings[last]));
    }
}

bool sim_fit_field_build(sim_fit_field *field, sim_pool *pool, const sim_triangles *mesh) {
    *field = (sim_fit_field){.mesh = *mesh, .yaw = main_yaw(mesh)};
    field->forward = sim_xz_from_yaw(field->yaw);
    lay_grid(field, mesh);
    uint32_t height = field->size[1], columns = field->size[0] * field->size[2];
    uint32_t cells = columns * height;
    sim_vec3 *vertices = SIM_ALLOC(pool, sim_vec3, mesh->vertex_count);
    sim_vec3 *nearest = SIM_ALLOC(pool, sim_vec3, cells);
    int32_t *crossings = SIM_ALLOC(pool, int32_t, cells);
    uint8_t *votes = SIM_ALLOC(pool, uint8_t, cells);
    field->distance = SIM_ALLOC(pool, float, cells);
    field->waste = SIM_ALLOC(pool, float, cells + columns);
    if (pool->failed) return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        vertices[i] = sim_fit_field_enter(field, mesh->vertices[i]);
    field->mesh.vertices = vertices;
    measure_distances((flood){field, nearest}, cells);
    for (uint32_t axis = 0; axis < 3; axis++) vote(field, axis, crossings, votes);
    for (uint32_t i = 0; i < cells; i++) {
        if (votes[i] >= VOTES_FOR_SOLID) field->distance[i] = -field->distance[i];
        float *sum = &field->waste[i + i / height];
        sum[1] = sum[0] + sim_max(field->distance[i] - harmless, 0);
    }
    return true;
}

static float waste_below(const sim_fit_field *field, const float *column, float y) {
    uint32_t cell = sim_cell_index(y, field->size[1]);
    return column[cell] + (column[cell + 1] - column[cell]) * sim_clamp(y - (float)cell, 0, 1);
}

/* Narrows a row of columns to what is behind the plane. */
static void narrow(sim_plane plane, float x, const float *z, float *low, float *high) {
    float rest = plane.offset + skin - plane.normal.x * x;
    float inverse = 1 / (fabsf(plane.normal.y) > 1e-6f ? plane.normal.y : 1e-6f);
    if (inverse > 0)
        for (int k = 0; k < COLUMNS; k++)
            high[k] = sim_min(high[k], (rest - plane.normal.z * z[k]) * inverse);
    else
        for (int k = 0; k < COLUMNS; k++)
            low[k] = sim_max(low[k], (rest - plane.normal.z * z[k]) * inverse);
}

float sim_fit_field_waste(const sim_fit_field *field, sim_bounds bounds, const sim_plane *planes,
                          uint32_t count) {
    bounds = sim_bounds_grow(bounds, (sim_vec3){skin, skin, skin});
    sim_vec3 step = sim_vec3_scale(sim_vec3_sub(bounds.high, bounds.low), 1.0f / COLUMNS);
    float sum = 0;
    for (int i = 0; i < COLUMNS; i++) {
        float x = bounds.low.x + ((float)i + 0.5f) * step.x;
        float z[COLUMNS], low[COLUMNS], high[COLUMNS];
        for (int k = 0; k < COLUMNS; k++) {
            /* Each row is shifted, so that together they miss no thin wall. */
            float shift = ((float)(i * 5 % COLUMNS) + 0.5f) / COLUMNS;
            z[k] = bounds.low.z + ((float)k + shift) * step.z;
            low[k] = bounds.low.y;
            high[k] = bounds.high.y;
        }
        for (uint32_t p = 0; p < count; p++) narrow(planes[p], x, z, low, high);
        size_t row = (size_t)sim_cell_index(x, field->size[0]) * field->size[2];
        for (int k = 0; k < COLUMNS; k++) {
            if (low[k] >= high[k]) continue;
            const float *column =
                field->waste + (row + sim_cell_index(z[k], field->size[2])) * (field->size[1] + 1);
            sum += waste_below(field, column, high[k]) - waste_below(field, column, low[k]);
        }
    }
    return sum * step.x * step.z;
}
