/* Finds polygons by place, through a grid whose cells list the polygons whose boxes touch them. */
#include "nav/mesh/polygon.h"

/* Where large polygons would take more entries than this on average, the cells grow. */
enum { ENTRIES_A_POLYGON = 12 };

typedef struct box {
    sim_xz low, high;
} box;

typedef struct sim_polygon_index {
    box whole;
    float cells_per_metre;
    uint32_t columns, rows;
    box *boxes;      /* of each polygon, with the slack */
    uint32_t *first; /* into `listed`; one more than the cells */
    uint32_t *listed;
} grid;

/* Both ends are included. */
typedef struct cell_range {
    uint32_t low_column, low_row, high_column, high_row;
} cell_range;

static cell_range cells_of(const grid *index, box area) {
    sim_xz origin = index->whole.low;
    float scale = index->cells_per_metre;
    return (cell_range){sim_cell_index((area.low.x - origin.x) * scale, index->columns),
                        sim_cell_index((area.low.z - origin.z) * scale, index->rows),
                        sim_cell_index((area.high.x - origin.x) * scale, index->columns),
                        sim_cell_index((area.high.z - origin.z) * scale, index->rows)};
}

static box box_around(sim_vec3 at, float reach) {
    return (box){{at.x - reach, at.z - reach}, {at.x + reach, at.z + reach}};
}

static box box_union(box a, box b) {
    return (box){{sim_min(a.low.x, b.low.x), sim_min(a.low.z, b.low.z)},
                 {sim_max(a.high.x, b.high.x), sim_max(a.high.z, b.high.z)}};
}

static bool boxes_touch(box a, box b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.z <= b.high.z) &
           (b.low.z <= a.high.z);
}

static void measure_polygons(grid *index, const sim_navmesh *mesh) {
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        sim_polygon shape = sim_polygon_of(mesh, polygon);
        box all = box_around(shape.corners[0].at, SIM_MESH_SLACK);
        for (uint32_t i = 1; i < shape.count; i++)
            all = box_union(all, box_around(shape.corners[i].at, SIM_MESH_SLACK));
        index->boxes[polygon] = all;
        index->whole = polygon ? box_union(index->whole, all) : all;
    }
}

/* Returns how many entries the cells will hold. */
static size_t size_cells(grid *index, uint32_t polygons) {
    sim_xz size = {index->whole.high.x - index->whole.low.x,
                   index->whole.high.z - index->whole.low.z};
    float cells = (float)polygons / 2 + 1;
    float side = sim_max(sqrtf(size.x * size.z / cells), sim_max(size.x, size.z) / cells);
    index->cells_per_metre = 1 / sim_max(side, SIM_MESH_SLACK);
    for (;;) {
        index->columns = sim_cell_index(size.x * index->cells_per_metre, polygons + 1) + 1;
        index->rows = sim_cell_index(size.z * index->cells_per_metre, polygons + 1) + 1;
        size_t entries = 0;
        for (uint32_t polygon = 0; polygon < polygons; polygon++) {
            cell_range range = cells_of(index, index->boxes[polygon]);
            entries += (size_t)(range.high_column - range.low_column + 1) *
                       (range.high_row - range.low_row + 1);
        }
        if (entries <= (size_t)polygons * ENTRIES_A_POLYGON) return entries;
        index->cells_per_metre /= 2;
    }
}

/* Counts each cell's polygons, or lists them by counting back down from the cell's end. */
static void visit_cells(grid *index, uint32_t polygons, bool listing) {
    for (uint32_t polygon = polygons; polygon-- > 0;) {
        cell_range range = cells_of(index, index->boxes[polygon]);
        for (uint32_t row = range.low_row; row <= range.high_row; row++) {
            uint32_t *first = index->first + (size_t)row * index->columns;
            for (uint32_t column = range.low_column; column <= range.high_column; column++) {
                if (listing)
                    index->listed[--first[column]] = polygon;
                else
                    first[column]++;
            }
        }
    }
}

sim_status sim_navmesh_index(sim_navmesh *mesh, sim_pool *pool, const sim_terrain *terrain,
                             sim_error *err) {
    grid *index = SIM_ALLOC(pool, grid, 1);
    if (!index || !(index->boxes = SIM_ALLOC(pool, box, mesh->polygon_count)))
        return sim_fail_memory(err);
    measure_polygons(index, mesh);
    size_t entries = size_cells(index, mesh->polygon_count);
    size_t cells = (size_t)index->columns * index->rows;
    index->first = SIM_ALLOC(pool, uint32_t, cells + 1);
    index->listed = entries < UINT32_MAX ? SIM_ALLOC(pool, uint32_t, entries) : NULL;
    if (!index->first || !index->listed) return sim_fail_memory(err);
    visit_cells(index, mesh->polygon_count, false);
    for (size_t cell = 0; cell < cells; cell++) index->first[cell + 1] += index->first[cell];
    visit_cells(index, mesh->polygon_count, true);
    mesh->terrain = terrain && terrain->heights ? terrain : NULL;
    mesh->index = index;
    return SIM_OK;
}

typedef enum placing { INSIDE, BY_THE_EDGE, OUTSIDE } placing;

static placing place_in(sim_polygon shape, sim_xz at) {
    placing found = INSIDE;
    sim_xz a = sim_xz_of(shape.corners[shape.count - 1].at);
    for (uint32_t i = 0; i < shape.count; i++) {
        sim_xz b = sim_xz_of(shape.corners[i].at);
        double inward = sim_rightward(a, b, at);
        if (inward < 0) {
            /* Rounding tilts a short edge, whose line then strays farther the longer it runs. */
            if (inward < -SIM_MESH_SLACK * sim_max(sim_xz_apart(a, b), sim_xz_apart(a, at)))
                return OUTSIDE;
            found = BY_THE_EDGE;
        }
        a = b;
    }
    return found;
}

uint32_t sim_navmesh_locate(const sim_navmesh *mesh, sim_vec3 at, float leeway) {
    const grid *index = mesh->index;
    box point = box_around(at, 0);
    cell_range range = cells_of(index, point);
    const uint32_t *first =
        index->first + (size_t)range.low_row * index->columns + range.low_column;
    uint32_t best = SIM_NO_POLYGON;
    float least = INFINITY;
    for (uint32_t entry = first[0]; entry < first[1]; entry++) {
        uint32_t polygon = index->listed[entry];
        if (!boxes_touch(index->boxes[polygon], point)) continue;
        placing where = place_in(sim_polygon_of(mesh, polygon), sim_xz_of(at));
        if (where == OUTSIDE) continue;
        float off = fabsf(sim_navmesh_height(mesh, polygon, sim_xz_of(at)) - at.y);
        float rank = where == INSIDE ? off : off + 10 * SIM_MESH_SLACK;
        if (off <= leeway && rank < least) {
            least = rank;
            best = polygon;
        }
    }
    return best;
}

/* The nearest spots so far, in order. */
typedef struct shortlist {
    const sim_navmesh *mesh;
    sim_vec3 at;
    float reach; /* m; it shrinks once the list is full */
    sim_spot *spots;
    uint32_t count, capacity;
    sim_horizon *horizon; /* if not NULL, a polygon counts only where `component` leads to it */
    uint32_t component;
} shortlist;

static void consider(shortlist *list, uint32_t polygon) {
    if (list->horizon &&
        !sim_horizon_leads(list->horizon, list->component, list->mesh->components.of[polygon]))
        return;
    sim_spot spot = sim_polygon_nearest(list->mesh, polygon, sim_xz_of(list->at));
    float apart = sim_vec3_distance(spot.at, list->at);
    if (!(apart <= list->reach)) return;
    uint32_t place = list->count;
    for (; place > 0; place--) {
        sim_spot before = list->spots[place - 1];
        float its = sim_vec3_distance(before.at, list->at);
        if (its < apart || (its == apart && before.polygon < polygon)) break;
        if (place < list->capacity) list->spots[place] = before;
    }
    if (place == list->capacity) return;
    list->spots[place] = spot;
    list->count += list->count < list->capacity;
    if (list->count == list->capacity)
        list->reach = sim_vec3_distance(list->spots[list->count - 1].at, list->at);
}

static void gather(shortlist *list) {
    const grid *index = list->mesh->index;
    cell_range range = cells_of(index, box_around(list->at, list->reach));
    for (uint32_t row = range.low_row; row <= range.high_row; row++)
        for (uint32_t column = range.low_column; column <= range.high_column; column++) {
            const uint32_t *first = index->first + (size_t)row * index->columns + column;
            for (uint32_t entry = first[0]; entry < first[1]; entry++) {
                box its = index->boxes[index->listed[entry]];
                if (!boxes_touch(its, box_around(list->at, list->reach))) continue;
                /* A polygon counts in the first cell that it shares with the range. */
                cell_range shared = cells_of(index, its);
                if (column == sim_max_u32(shared.low_column, range.low_column) &&
                    row == sim_max_u32(shared.low_row, range.low_row))
                    consider(list, index->listed[entry]);
            }
        }
}

uint32_t sim_navmesh_near(const sim_navmesh *mesh, sim_vec3 at, float reach, sim_spot *spots,
                          uint32_t capacity) {
    shortlist list = {.mesh = mesh, .at = at, .reach = reach, .spots = spots, .capacity = capacity};
    if (capacity > 0) gather(&list);
    return list.count;
}

sim_spot sim_navmesh_nearest_from(const sim_navmesh *mesh, sim_horizon *horizon, uint32_t polygon,
                                  sim_vec3 at) {
    sim_spot nearest = sim_polygon_nearest(mesh, polygon, sim_xz_of(at));
    float farthest = sim_vec3_distance(nearest.at, at);
    float reach = 1 / mesh->index->cells_per_metre;
    shortlist list = {mesh, at, 0, &nearest, 0, 1, horizon, mesh->components.of[polygon]};
    for (bool last = false; !last && list.count == 0;) {
        last = !(reach < farthest);
        list.reach = last ? farthest : reach;
        gather(&list);
        reach *= 2;
    }
    return nearest;
}

uint32_t sim_navmesh_in_square(const sim_navmesh *mesh, sim_xz centre, float half,
                               uint32_t *polygons) {
    const grid *index = mesh->index;
    box square = box_around((sim_vec3){centre.x, 0, centre.z}, half);
    cell_range range = cells_of(index, square);
    uint32_t count = 0;
    for (uint32_t row = range.low_row; row <= range.high_row; row++)
        for (uint32_t column = range.low_column; column <= range.high_column; column++) {
            const uint32_t *first = index->first + (size_t)row * index->columns + column;
            for (uint32_t entry = first[0]; entry < first[1]; entry++) {
                box its = index->boxes[index->listed[entry]];
                if (!boxes_touch(its, square)) continue;
                cell_range shared = cells_of(index, its);
                if (column == sim_max_u32(shared.low_column, range.low_column) &&
                    row == sim_max_u32(shared.low_row, range.low_row))
                    polygons[count++] = index->listed[entry];
            }
        }
    return count;
}
