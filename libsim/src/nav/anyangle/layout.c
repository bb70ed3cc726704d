#include "nav/anyangle/layout.h"

#include "nav/mesh/polygon.h"

#include <string.h>

/* Counts crossings, since a test of each edge's line goes far wrong beside the least dent. */
double sim_spot_slack(const sim_navmesh *mesh, sim_spot spot) {
    bool inside = false;
    double nearest = DBL_MAX;
    for (uint32_t corner = mesh->first_corner[spot.polygon];
         corner < mesh->first_corner[spot.polygon + 1]; corner++) {
        sim_vec3 from = mesh->corners[corner].at;
        sim_vec3 to = mesh->corners[sim_corner_after(mesh, spot.polygon, corner)].at;
        if ((from.z > spot.at.z) != (to.z > spot.at.z) &&
            (sim_map_side(from, to, spot.at) > 0) == (to.z > from.z))
            inside = !inside;
        double gap = sim_map_gap(from, to, spot.at);
        if (gap < nearest) nearest = gap;
    }
    return inside ? 0 : 2 * nearest;
}

sim_vec3 sim_spot_inside(const sim_navmesh *mesh, sim_spot spot) {
    static const float steps[] = {0, 1, -1, 2, -2, 3, -3};
    if (sim_spot_slack(mesh, spot) == 0) return spot.at;
    sim_vec3 rim = sim_polygon_nearest(mesh, spot.polygon, sim_xz_of(spot.at)).at;
    float step = FLT_EPSILON * sim_max(sim_max(fabsf(rim.x), fabsf(rim.z)), 4);
    for (size_t i = 0; i < SIM_COUNT(steps) * SIM_COUNT(steps); i++) {
        sim_vec3 tried = {rim.x + step * steps[i % SIM_COUNT(steps)], spot.at.y,
                          rim.z + step * steps[i / SIM_COUNT(steps)]};
        if (sim_spot_slack(mesh, (sim_spot){tried, spot.polygon}) == 0) return tried;
    }
    /* It is a sliver, with no room between its sides. */
    sim_polygon shape = sim_polygon_of(mesh, spot.polygon);
    sim_vec3 nearest = shape.corners[0].at;
    for (uint32_t i = 1; i < shape.count; i++)
        if (sim_map_distance(shape.corners[i].at, rim) < sim_map_distance(nearest, rim))
            nearest = shape.corners[i].at;
    return nearest;
}

static void find_twin(sim_corner_links *joints, const sim_navmesh *mesh, uint32_t polygon,
                      uint32_t edge) {
    const sim_corner *corners = mesh->corners;
    uint32_t beyond = corners[edge].beyond;
    if (beyond == SIM_NO_POLYGON || joints[edge].twin != SIM_NO_INDEX) return;
    sim_vec3 end = corners[sim_corner_after(mesh, polygon, edge)].at;
    for (uint32_t other = mesh->first_corner[beyond]; other < mesh->first_corner[beyond + 1];
         other++)
        if (corners[other].beyond == polygon && joints[other].twin == SIM_NO_INDEX &&
            sim_map_same(corners[other].at, end)) {
            joints[edge].twin = other;
            joints[other].twin = edge;
            return;
        }
}

/* Whether more than half a turn lies between a wall on the wedge's left and the next wall. */
static bool juts_out(const sim_layout *layout, const sim_navmesh *mesh, sim_wedge wedge) {
    sim_vec3 at = mesh->corners[wedge.corner].at, wall = sim_wedge_limit(mesh, wedge, false);
    for (;;) {
        double side = sim_map_side(at, wall, sim_wedge_limit(mesh, wedge, true));
        if (!sim_wedge_turn(mesh, layout, &wedge, true)) return side < 0;
        if (side <= 0) return true;
    }
}

static void find_pivot(sim_layout *layout, const sim_navmesh *mesh, sim_wedge wedge) {
    if (layout->joints[wedge.corner].twin != SIM_NO_INDEX || !juts_out(layout, mesh, wedge)) return;
    do {
        layout->joints[wedge.corner].pivot = layout->pivot_count;
    } while (sim_wedge_turn(mesh, layout, &wedge, true));
    layout->pivot_count++;
}

/* The one neighbour that is not a dead end off this polygon; SIM_NO_POLYGON if it has no such. */
static uint32_t only_way_out(const sim_layout *layout, const sim_navmesh *mesh, uint32_t polygon) {
    uint32_t found = SIM_NO_POLYGON;
    if (mesh->first_leap[polygon] < mesh->first_leap[polygon + 1]) return SIM_NO_POLYGON;
    for (uint32_t edge = mesh->first_corner[polygon]; edge < mesh->first_corner[polygon + 1];
         edge++) {
        uint32_t beyond = mesh->corners[edge].beyond;
        if (beyond == SIM_NO_POLYGON || layout->way_out[beyond] == polygon) continue;
        if (found != SIM_NO_POLYGON) return SIM_NO_POLYGON;
        found = beyond;
    }
    return found;
}

bool sim_layout_draw(sim_layout *layout, sim_pool *pool, const sim_navmesh *mesh) {
    uint32_t count = mesh->polygon_count, corner_count = count ? mesh->first_corner[count] : 0;
    *layout = (sim_layout){0};
    layout->joints = SIM_ALLOC(pool, sim_corner_links, corner_count);
    layout->way_out = SIM_ALLOC(pool, uint32_t, count);
    layout->takeoff_slack = SIM_ALLOC(pool, double, mesh->leap_count);
    if (!layout->joints || !layout->way_out || !layout->takeoff_slack) return false;
    memset(layout->joints, 0xff, corner_count * sizeof *layout->joints);
    memset(layout->way_out, 0xff, count * sizeof *layout->way_out);

    for (uint32_t polygon = 0; polygon < count; polygon++)
        for (uint32_t i = mesh->first_corner[polygon]; i < mesh->first_corner[polygon + 1]; i++)
            find_twin(layout->joints, mesh, polygon, i);
    for (uint32_t polygon = 0; polygon < count; polygon++) {
        for (uint32_t i = mesh->first_corner[polygon]; i < mesh->first_corner[polygon + 1]; i++)
            find_pivot(layout, mesh, (sim_wedge){polygon, i});
        for (uint32_t end = polygon;
             end != SIM_NO_POLYGON && layout->way_out[end] == SIM_NO_POLYGON;
             end = layout->way_out[end])
            layout->way_out[end] = only_way_out(layout, mesh, end);
    }
    for (uint32_t i = 0; i < mesh->leap_count; i++)
        layout->takeoff_slack[i] =
            sim_spot_slack(mesh, (sim_spot){mesh->leaps[i].from, mesh->leaps[i].from_polygon});
    return true;
}
