#include "ai/senses/sightlines.h"

enum { MOST_RAYS = 256, BELLY = 1 };
static const float SMALL = 0.5f;     /* m each way, up to which one point stands for all */
static const float ROUNDING = 0.01f; /* m */

sim_build sim_build_of(const sim_species *species) {
    float half_length = species->body == SIM_BODY_BOX ? species->length / 2 : species->radius;
    bool small = sim_max(species->height, 2 * sim_max(species->radius, half_length)) <= SMALL;
    sim_build build = {.size = {species->radius, species->height, half_length},
                       .points = small ? 1 : SIM_SIGHT_POINTS,
                       .shown = 1};
    sim_silhouette shape = {.build = &build, .facing = {0, 1}};
    sim_vec3 middle = sim_silhouette_point(&shape, small ? 0 : BELLY);
    build.middle = middle.y;
    build.bulk = sim_vec3_length((sim_vec3){build.size.x, build.middle, build.size.z});
    for (uint32_t i = 0; i < build.points; i++) {
        sim_vec3 point = sim_silhouette_point(&shape, i);
        build.spread = sim_max(build.spread, sim_vec3_distance(point, middle) + ROUNDING);
        build.girth = sim_max(build.girth, sqrtf(sim_xz_distance2(point, middle)) + ROUNDING);
    }
    return build;
}

void sim_build_crouch(const sim_species *species, sim_build *upright, sim_build *sneaking) {
    float stoop = species->height - species->sneak_height;
    if (species->role != SIM_ROLE_PLAYER || (stoop == 0 && species->sneak_visibility == 1)) return;
    upright->spread += stoop; /* grids hold the upright middle, however she stands */
    *sneaking = *upright;
    sneaking->size.y = species->sneak_height;
    sneaking->shown = species->sneak_visibility;
    upright->sneaking = sneaking;
}

const char *sim_sight_point_name(uint32_t point) {
    static const char *const names[SIM_SIGHT_POINTS] = {"head",      "belly",    "left_arm",
                                                        "right_arm", "left_leg", "right_leg"};
    return names[point];
}

void sim_sightlines_settle(const sim_cover *cover, sim_sightline *lines, uint32_t count) {
    sim_sightline *open[MOST_RAYS];
    sim_segment rays[MOST_RAYS];
    uint8_t blocked[MOST_RAYS];
    for (uint32_t next = 0, waiting = 0;;) {
        for (; next < count && waiting < MOST_RAYS; next++) {
            if (!lines[next].settled && lines[next].gaze->unhindered)
                lines[next].settled = lines[next].seen = true;
            if (lines[next].settled) continue;
            rays[waiting] = (sim_segment){lines[next].gaze->eye, lines[next].aim};
            open[waiting++] = &lines[next];
        }
        if (waiting == 0) return;
        sim_rays_blocked(cover->rays, cover->simd, cover->filter, rays, waiting, blocked);
        uint32_t cast = waiting, hopeful = 0; /* listed without a branch on what was seen */
        for (uint32_t i = 0; i < cast; i++) {
            sim_sightline *line = open[hopeful] = open[i];
            line->seen = !blocked[i];
            line->settled = true;
            hopeful += (blocked[i] != 0) & (line->point + 1u < line->shape.build->points);
        }
        waiting = 0;
        for (uint32_t i = 0; i < hopeful; i++) {
            sim_sightline *line = open[i];
            if (!sim_sightline_aim(line, line->point + 1u)) continue;
            line->settled = false;
            rays[waiting] = (sim_segment){line->gaze->eye, line->aim};
            open[waiting++] = line;
        }
    }
}
