/* Follows a straight line from polygon to polygon. A taut route grazes corners and runs along
 * walls, so a corner within the slack counts as on the line, which may go on in any polygon that
 * is joined to that corner. */
#include "nav/mesh/polygon.h"

typedef struct line {
    const sim_navmesh *mesh;
    sim_xz from;
    double x, z; /* of length 1 */
    uint32_t goal;
} line;

/* Where the line leaves a polygon. */
typedef struct leaving {
    uint32_t polygon, corner;
    bool at_corner; /* otherwise across the edge that starts there */
    double gone;    /* m along the line; -DBL_MAX if it misses the polygon */
} leaving;

static double aside(const line *along, sim_vec3 at) {
    return along->x * ((double)at.z - along->from.z) - along->z * ((double)at.x - along->from.x);
}

static double ahead(const line *along, sim_vec3 at) {
    return along->x * ((double)at.x - along->from.x) + along->z * ((double)at.z - along->from.z);
}

static leaving leave(const line *along, uint32_t polygon) {
    sim_polygon shape = sim_polygon_of(along->mesh, polygon);
    leaving last = {polygon, 0, false, -DBL_MAX};
    double next = aside(along, shape.corners[0].at);
    for (uint32_t i = shape.count; i-- > 0;) {
        double side = aside(along, shape.corners[i].at);
        if (side <= SIM_MESH_SLACK && (side >= -SIM_MESH_SLACK || next > SIM_MESH_SLACK)) {
            bool at_corner = side >= -SIM_MESH_SLACK;
            double gone = ahead(along, shape.corners[i].at);
            if (!at_corner)
                gone += (ahead(along, shape.corners[sim_polygon_next(shape, i)].at) - gone) * side /
                        (side - next);
            if (gone > last.gone) last = (leaving){polygon, i, at_corner, gone};
        }
        next = side;
    }
    return last;
}

/* The number of corners if none is there. */
static uint32_t corner_at(sim_polygon shape, sim_xz at) {
    uint32_t corner = 0;
    while (corner < shape.count && !sim_xz_same(sim_xz_of(shape.corners[corner].at), at)) corner++;
    return corner;
}

bool sim_corner_is_free(const sim_navmesh *mesh, sim_spot spot) {
    uint32_t polygon = spot.polygon;
    for (uint32_t turns = 0; turns < mesh->polygon_count; turns++) {
        sim_polygon shape = sim_polygon_of(mesh, polygon);
        uint32_t corner = corner_at(shape, sim_xz_of(spot.at));
        if (corner == shape.count) return false;
        polygon = shape.corners[corner].beyond;
        if (polygon == spot.polygon) return true;
        if (polygon == SIM_NO_POLYGON ||
            shape.corners[sim_polygon_previous(shape, corner)].beyond == SIM_NO_POLYGON)
            return false;
    }
    return false;
}

/* Of the polygons joined to a corner: the goal, or else the one that takes the line farthest. */
static leaving round_corner(const line *along, leaving at) {
    leaving best = at;
    sim_xz pivot = sim_xz_of(sim_polygon_of(along->mesh, at.polygon).corners[at.corner].at);
    for (int backward = 0; backward < 2; backward++) {
        sim_polygon shape = sim_polygon_of(along->mesh, at.polygon);
        uint32_t corner = at.corner;
        for (uint32_t turns = 0; turns < along->mesh->polygon_count; turns++) {
            uint32_t polygon =
                shape.corners[backward ? sim_polygon_previous(shape, corner) : corner].beyond;
            if (polygon == at.polygon) return best;
            if (polygon == SIM_NO_POLYGON) break;
            leaving its = leave(along, polygon);
            if (polygon == along->goal) return its;
            if (its.gone > best.gone) best = its;
            shape = sim_polygon_of(along->mesh, polygon);
            corner = corner_at(shape, pivot);
            if (corner == shape.count) break;
        }
    }
    return best;
}

static bool borders(const sim_navmesh *mesh, uint32_t polygon, uint32_t other) {
    sim_polygon shape = sim_polygon_of(mesh, polygon);
    for (uint32_t i = 0; i < shape.count; i++)
        if (shape.corners[i].beyond == other) return true;
    return false;
}

bool sim_navmesh_sees(const sim_navmesh *mesh, sim_spot from, sim_spot to) {
    double x = (double)to.at.x - from.at.x, z = (double)to.at.z - from.at.z;
    double length = sqrt(x * x + z * z);
    line along = {mesh, sim_xz_of(from.at), length > 0 ? x / length : 1,
                  length > 0 ? z / length : 0, to.polygon};
    leaving at = leave(&along, from.polygon);
    for (uint32_t steps = 0; steps <= mesh->polygon_count; steps++) {
        if (at.polygon == to.polygon) return true;
        if (at.gone == -DBL_MAX) return false;
        /* The end is on the map in this polygon, so on its rim or else on another floor. */
        if (at.gone >= length - SIM_MESH_SLACK) {
            if (borders(mesh, at.polygon, to.polygon)) return true;
            sim_polygon shape = sim_polygon_of(mesh, at.polygon);
            for (at.corner = 0; at.corner < shape.count; at.corner++)
                if (sim_xz_distance2(shape.corners[at.corner].at, to.at) <=
                        4 * SIM_MESH_SLACK * SIM_MESH_SLACK &&
                    round_corner(&along, at).polygon == to.polygon)
                    return true;
            return false;
        }
        if (at.at_corner) {
            leaving onward = round_corner(&along, at);
            if (onward.polygon == at.polygon) return false;
            at = onward;
        } else {
            uint32_t beyond = sim_polygon_of(mesh, at.polygon).corners[at.corner].beyond;
            if (beyond == SIM_NO_POLYGON) return false;
            at = leave(&along, beyond);
        }
    }
    return false;
}
