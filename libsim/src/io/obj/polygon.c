/* Ear clipping, as seen along the outline's mean normal. */
#include "io/obj/polygon.h"

#include <string.h>

typedef struct outline {
    const sim_vec3 *vertices;
    uint32_t *corners, count;
    double normal[3];
} outline;

static void add_area(sim_vec3 a, sim_vec3 b, sim_vec3 c, double area[3]) {
    double u[3] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    double v[3] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    area[0] += u[1] * v[2] - u[2] * v[1];
    area[1] += u[2] * v[0] - u[0] * v[2];
    area[2] += u[0] * v[1] - u[1] * v[0];
}

/* Positive if a, b, c wind as the outline does. */
static double turn(const outline *face, sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    double area[3] = {0};
    add_area(a, b, c, area);
    return area[0] * face->normal[0] + area[1] * face->normal[1] + area[2] * face->normal[2];
}

static sim_vec3 corner(const outline *face, uint32_t at) {
    return face->vertices[face->corners[at % face->count]];
}

static bool is_ear(const outline *face, uint32_t at) {
    sim_vec3 a = corner(face, at + face->count - 1), b = corner(face, at), c = corner(face, at + 1);
    if (sim_vec3_same(a, b) || sim_vec3_same(b, c) || sim_vec3_same(c, a)) return true;
    if (turn(face, a, b, c) <= 0) return false;
    for (uint32_t i = 2; i + 1 < face->count; i++) {
        sim_vec3 p = corner(face, at + i);
        if (sim_vec3_same(p, a) || sim_vec3_same(p, b) || sim_vec3_same(p, c))
            continue; /* the bridge to a hole */
        if (turn(face, c, a, p) >= 0 && turn(face, a, b, p) >= 0 && turn(face, b, c, p) >= 0)
            return false;
    }
    return true;
}

void sim_polygon_triangulate(const sim_vec3 *vertices, uint32_t *corners, uint32_t count,
                             uint32_t *indices) {
    outline face = {vertices, corners, count, {0}};
    for (uint32_t i = 2; i < count; i++)
        add_area(corner(&face, 0), corner(&face, i - 1), corner(&face, i), face.normal);
    bool tangled = false; /* an outline that crosses itself runs out of ears, and becomes a fan */
    for (uint32_t at = 1; face.count > 3; face.count--, indices += 3) {
        at %= face.count;
        for (uint32_t tried = 1; !tangled && !is_ear(&face, at); tried++) {
            at = (at + 1) % face.count;
            tangled = tried == face.count;
        }
        for (uint32_t i = 0; i < 3; i++)
            indices[i] = corners[(at + face.count - 1 + i) % face.count];
        memmove(corners + at, corners + at + 1, (face.count - at - 1) * sizeof *corners);
    }
    memcpy(indices, corners, 3 * sizeof *corners);
}
