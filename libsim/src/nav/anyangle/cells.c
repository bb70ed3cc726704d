/* Covers the open cells of a grid with rectangles, the fattest first. */
#include "nav/anyangle/anyangle.h"

/* Whole numbers beyond this have no float of their own. */
enum { LONGEST_SIDE = 1 << 24 };

typedef struct rectangle {
    int32_t x0, z0, x1, z1; /* of its corners */
} rectangle;

typedef struct covering {
    sim_pool scratch;
    const uint8_t *open;
    int32_t columns, rows;
    uint32_t *owner; /* for each cell: its rectangle, or SIM_NO_POLYGON */
    int32_t *room;   /* for each cell: the side of the largest open square that starts there */
    rectangle *rectangles;
    size_t count, capacity;
} covering;

static size_t cell_at(const covering *cover, int32_t x, int32_t z) {
    return (size_t)z * (size_t)cover->columns + (size_t)x;
}

static bool on_map(const covering *cover, int32_t x, int32_t z) {
    return x >= 0 && z >= 0 && x < cover->columns && z < cover->rows;
}

static uint32_t owner_at(const covering *cover, int32_t x, int32_t z) {
    return on_map(cover, x, z) ? cover->owner[cell_at(cover, x, z)] : SIM_NO_POLYGON;
}

static int32_t room_at(const covering *cover, int32_t x, int32_t z) {
    return on_map(cover, x, z) ? cover->room[cell_at(cover, x, z)] : 0;
}

static bool is_free(const covering *cover, int32_t x, int32_t z) {
    return room_at(cover, x, z) > 0 && owner_at(cover, x, z) == SIM_NO_POLYGON;
}

static bool all_free(const covering *cover, rectangle area) {
    for (int32_t z = area.z0; z < area.z1; z++)
        for (int32_t x = area.x0; x < area.x1; x++)
            if (!is_free(cover, x, z)) return false;
    return true;
}

/* Returns the most room that any cell has. */
static int32_t measure_room(covering *cover) {
    int32_t most = 0;
    for (int32_t z = cover->rows - 1; z >= 0; z--)
        for (int32_t x = cover->columns - 1; x >= 0; x--) {
            size_t cell = cell_at(cover, x, z);
            cover->owner[cell] = SIM_NO_POLYGON;
            if (!cover->open[cell]) continue;
            int32_t least = room_at(cover, x + 1, z + 1);
            if (room_at(cover, x + 1, z) < least) least = room_at(cover, x + 1, z);
            if (room_at(cover, x, z + 1) < least) least = room_at(cover, x, z + 1);
            cover->room[cell] = least + 1;
            if (least >= most) most = least + 1;
        }
    return most;
}

static rectangle grown(const covering *cover, rectangle r) {
    for (bool east = true, south = true; east || south;) {
        east = east && all_free(cover, (rectangle){r.x1, r.z0, r.x1 + 1, r.z1});
        r.x1 += east;
        south = south && all_free(cover, (rectangle){r.x0, r.z1, r.x1, r.z1 + 1});
        r.z1 += south;
    }
    return r;
}

/* No rectangle so far is thinner than `side`, so one that overlaps such a square has a corner. */
static bool take_squares(covering *cover, int32_t side) {
    for (int32_t z = 0; z < cover->rows; z++)
        for (int32_t x = 0; x < cover->columns; x++) {
            size_t cell = cell_at(cover, x, z);
            if (cover->room[cell] < side || cover->owner[cell] != SIM_NO_POLYGON) continue;
            int32_t last_x = x + side - 1, last_z = z + side - 1;
            if (!is_free(cover, last_x, z) || !is_free(cover, x, last_z) ||
                !is_free(cover, last_x, last_z))
                continue;
            if (!SIM_RESERVE(&cover->scratch, cover->rectangles, cover->capacity, cover->count + 1))
                return false;
            rectangle taken = grown(cover, (rectangle){x, z, x + side, z + side});
            for (int32_t row = taken.z0; row < taken.z1; row++)
                for (int32_t column = taken.x0; column < taken.x1; column++)
                    cover->owner[cell_at(cover, column, row)] = (uint32_t)cover->count;
            cover->rectangles[cover->count++] = taken;
        }
    return true;
}

/* Walks round a rectangle, with a corner wherever its neighbour changes. `corners` may be NULL. */
static uint32_t outline(const covering *cover, rectangle r, sim_corner *corners) {
    static const struct {
        int32_t step_x, step_z, out_x, out_z;
    } sides[4] = {{1, 0, 0, -1}, {0, 1, 0, 0}, {-1, 0, -1, 0}, {0, -1, -1, -1}};
    uint32_t count = 0, before = SIM_NO_POLYGON;
    int32_t x = r.x0, z = r.z0;
    for (int side = 0; side < 4; side++)
        for (int32_t i = 0; i < (side % 2 ? r.z1 - r.z0 : r.x1 - r.x0); i++) {
            uint32_t beyond = owner_at(cover, x + sides[side].out_x, z + sides[side].out_z);
            if (i == 0 || beyond != before) {
                if (corners) corners[count] = (sim_corner){{(float)x, 0, (float)z}, beyond};
                count++;
            }
            before = beyond;
            x += sides[side].step_x;
            z += sides[side].step_z;
        }
    return count;
}

static bool cover_cells(covering *cover, sim_navmesh *mesh, sim_pool *pool) {
    size_t cells = (size_t)cover->columns * (size_t)cover->rows;
    cover->owner = SIM_ALLOC(&cover->scratch, uint32_t, cells);
    cover->room = SIM_ALLOC(&cover->scratch, int32_t, cells);
    if (!cover->owner || !cover->room) return false;
    for (int32_t side = measure_room(cover); side > 0; side = side * 3 / 4)
        if (!take_squares(cover, side)) return false;

    uint32_t *first = SIM_ALLOC(pool, uint32_t, cover->count + 1);
    if (!first) return false;
    for (size_t i = 0; i < cover->count; i++)
        first[i + 1] = first[i] + outline(cover, cover->rectangles[i], NULL);
    sim_corner *corners = SIM_ALLOC(pool, sim_corner, first[cover->count]);
    uint8_t *on_terrain = SIM_ALLOC(pool, uint8_t, cover->count);
    if (!corners || !on_terrain) return false;
    for (size_t i = 0; i < cover->count; i++)
        outline(cover, cover->rectangles[i], corners + first[i]);
    *mesh = (sim_navmesh){.polygon_count = (uint32_t)cover->count,
                          .first_corner = first,
                          .corners = corners,
                          .on_terrain = on_terrain};
    return true;
}

sim_status sim_navmesh_of_cells(sim_navmesh *mesh, sim_pool *pool, const sim_cells *cells,
                                sim_error *err) {
    if (cells->columns > LONGEST_SIDE || cells->rows > LONGEST_SIDE ||
        (uint64_t)cells->columns * cells->rows > UINT32_MAX / 4)
        return sim_fail(err, SIM_ERR_INVALID, "a grid of %u by %u cells is too big for a navmesh",
                        cells->columns, cells->rows);
    covering cover = {.scratch = {.allocator = pool->allocator},
                      .open = cells->open,
                      .columns = (int32_t)cells->columns,
                      .rows = (int32_t)cells->rows};
    bool covered = cover_cells(&cover, mesh, pool);
    sim_pool_release(&cover.scratch);
    return covered ? SIM_OK : sim_fail_memory(err);
}
