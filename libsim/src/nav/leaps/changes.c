#include "nav/leaps/changes.h"

static const float CLOSE = 8; /* m between two boxes that are kept as one */

static bool is_near(const sim_bounds *box, sim_xz centre, float half) {
    return box->low.x <= centre.x + half && box->high.x >= centre.x - half &&
           box->low.z <= centre.z + half && box->high.z >= centre.z - half;
}

bool sim_mesh_changes_touch(const sim_mesh_changes *changes, sim_xz centre, float half) {
    for (size_t i = 0; i < changes->count; i++)
        if (is_near(&changes->boxes[i], centre, half)) return true;
    return false;
}

static void add_box(sim_mesh_changes *changes, sim_pool *pool, sim_bounds box) {
    for (size_t i = changes->count; i-- > 0;) {
        if (!is_near(&changes->boxes[i], sim_xz_of(box.low), CLOSE)) continue;
        changes->boxes[i] = sim_bounds_join(changes->boxes[i], box);
        return;
    }
    if (SIM_RESERVE(pool, changes->boxes, changes->capacity, changes->count + 1))
        changes->boxes[changes->count++] = box;
}

static void add_polygon(sim_mesh_changes *changes, sim_pool *pool, sim_polygon shape) {
    sim_bounds box = SIM_NO_BOUNDS;
    for (uint32_t i = 0; i < shape.count; i++)
        box = sim_bounds_join(box, (sim_bounds){shape.corners[i].at, shape.corners[i].at});
    add_box(changes, pool, box);
}

static bool are_twins(const sim_navmesh *mesh, uint32_t polygon, const sim_navmesh *before,
                      uint32_t earlier) {
    if (polygon >= mesh->polygon_count) return false;
    sim_polygon now = sim_polygon_of(mesh, polygon), then = sim_polygon_of(before, earlier);
    if (now.count != then.count || mesh->on_terrain[polygon] != before->on_terrain[earlier])
        return false;
    for (uint32_t i = 0; i < now.count; i++) {
        sim_corner a = now.corners[i], b = then.corners[i];
        if (a.at.x != b.at.x || a.at.y != b.at.y || a.at.z != b.at.z ||
            (a.beyond == SIM_NO_POLYGON) != (b.beyond == SIM_NO_POLYGON))
            return false;
    }
    return true;
}

/* Nearly always it is the `next` one after the last twin. */
static uint32_t find_twin(const sim_navmesh *mesh, uint32_t next, const sim_navmesh *before,
                          uint32_t earlier) {
    if (are_twins(mesh, next, before, earlier)) return next;
    sim_polygon shape = sim_polygon_of(before, earlier);
    sim_vec3 middle = {0, 0, 0};
    for (uint32_t i = 0; i < shape.count; i++)
        middle = sim_vec3_advance(middle, shape.corners[i].at, 1 / (float)shape.count);
    uint32_t there = sim_navmesh_locate(mesh, middle, FLT_MAX);
    return there > next && are_twins(mesh, there, before, earlier) ? there : SIM_NO_POLYGON;
}

bool sim_mesh_changes_find(sim_mesh_changes *changes, sim_pool *pool, const sim_navmesh *mesh,
                           const sim_navmesh *before, const sim_bounds *changed,
                           uint32_t changed_count) {
    *changes = (sim_mesh_changes){.twin = SIM_ALLOC(pool, uint32_t, before->polygon_count)};
    if (!changes->twin) return false;
    for (uint32_t i = 0; i < changed_count; i++) add_box(changes, pool, changed[i]);
    uint32_t next = 0;
    for (uint32_t earlier = 0; earlier < before->polygon_count; earlier++) {
        uint32_t twin = changes->twin[earlier] = find_twin(mesh, next, before, earlier);
        if (twin == SIM_NO_POLYGON) {
            add_polygon(changes, pool, sim_polygon_of(before, earlier));
            continue;
        }
        for (; next < twin; next++) add_polygon(changes, pool, sim_polygon_of(mesh, next));
        next++;
    }
    for (; next < mesh->polygon_count; next++)
        add_polygon(changes, pool, sim_polygon_of(mesh, next));
    return !pool->failed;
}
