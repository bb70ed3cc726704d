/* A round shape is a stack of rings from its top to its bottom, with faces between neighbours. */
#include "peers/faces.h"

enum { ROUND_SIDES = 32, SPHERE_BANDS = 16, BOX_FACES = 6 };

static uint32_t bands_of(const sim_solid *solid) {
    return solid->shape == SIM_SOLID_SPHERE ? SPHERE_BANDS : 3; /* a cylinder's wall and lids */
}

static uint32_t count_faces(const sim_solid *solid) {
    return solid->shape == SIM_SOLID_BOX ? BOX_FACES : ROUND_SIDES * bands_of(solid);
}

static sim_vec3 box_corner(const sim_solid *box, uint32_t face, uint32_t corner) {
    /* Bits 0, 1 and 2 pick the high side of x, y and z. */
    static const uint8_t corners[BOX_FACES][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                                  {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    uint8_t high = corners[face][corner];
    sim_xz local = {high & 1 ? box->half.x : -box->half.x, high & 4 ? box->half.z : -box->half.z};
    sim_xz turned = sim_xz_turn(local, box->forward);
    float up = (high & 2 ? box->half.y : -box->half.y) + box->rise * local.z;
    return sim_vec3_advance(box->centre, (sim_vec3){turned.x, up, turned.z}, 1);
}

static sim_vec3 round_corner(const sim_solid *solid, uint32_t face, uint32_t corner) {
    uint32_t ring = face / ROUND_SIDES + corner / 2;
    uint32_t side = (face + (corner == 1 || corner == 2)) % ROUND_SIDES;
    sim_xz around = sim_xz_from_yaw(sim_radians(360.0 * side / ROUND_SIDES));
    float out = ring == 1 || ring == 2, up = ring < 2 ? 1 : -1;
    if (solid->shape == SIM_SOLID_SPHERE)
        sim_sincos(sim_radians(180.0 * ring / SPHERE_BANDS), &out, &up);
    out *= solid->half.x * 1.0032f; /* so that the faces lie as much outside the shape as inside */
    return sim_vec3_advance(solid->centre,
                            (sim_vec3){around.x * out, solid->half.y * up, around.z * out}, 1);
}

bool peer_scene_build(peer_scene *out, sim_pool *pool, const sim_scene *scene) {
    size_t faces = 0;
    for (uint32_t i = 0; i < scene->solid_count; i++) faces += count_faces(&scene->solids[i]);
    sim_vec3 *corners = faces < UINT32_MAX / 8 ? SIM_ALLOC(pool, sim_vec3, 4 * faces) : NULL;
    if (!corners) return false;
    const sim_terrain *terrain = &scene->terrain;
    *out = (peer_scene){terrain->heights,
                        terrain->columns,
                        terrain->rows,
                        1 / terrain->cells_per_metre.x,
                        1 / terrain->cells_per_metre.z,
                        corners,
                        (uint32_t)faces};
    for (const sim_solid *solid = scene->solids; corners < out->corners + 4 * faces; solid++)
        for (uint32_t i = 0; i < 4 * count_faces(solid); i++)
            *corners++ =
                (solid->shape == SIM_SOLID_BOX ? box_corner : round_corner)(solid, i / 4, i % 4);
    return true;
}
