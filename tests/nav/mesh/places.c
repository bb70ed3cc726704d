#include "../../support/cases.h"
#include "patchwork.h"

#include <criterion/criterion.h>

enum { TRIES = 50 }; /* on each mesh */

static sim_vec3 anywhere(const patchwork *ground, sim_random *random) {
    float x = sim_random_range(random, -6, SIDE + 6), z = sim_random_range(random, -6, SIDE + 6);
    return sim_vec3_raise(patchwork_point(ground, x, z, 0), sim_random_range(random, -2, 6));
}

/* m on the map from a point to a polygon, by its edges one by one. */
static double distance_to(const sim_navmesh *mesh, uint32_t polygon, sim_vec3 at, sim_xz *nearest) {
    uint32_t first = mesh->first_corner[polygon], count = mesh->first_corner[polygon + 1] - first;
    double least = INFINITY;
    bool inside = true;
    for (uint32_t i = 0; i < count; i++) {
        sim_vec3 a = mesh->corners[first + i].at, b = mesh->corners[first + (i + 1) % count].at;
        double x = b.x - a.x, z = b.z - a.z, dx = at.x - a.x, dz = at.z - a.z;
        double share = fmin(fmax((dx * x + dz * z) / (x * x + z * z), 0), 1);
        double apart = hypot(dx - share * x, dz - share * z);
        if (apart < least) *nearest = (sim_xz){(float)(a.x + share * x), (float)(a.z + share * z)};
        least = fmin(least, apart);
        inside &= x * dz - z * dx >= 0;
    }
    if (inside) *nearest = sim_xz_of(at);
    return inside ? 0 : least;
}

static float distance_in_space(const sim_navmesh *mesh, uint32_t polygon, sim_vec3 at) {
    sim_xz on = {0};
    distance_to(mesh, polygon, at, &on);
    return sim_vec3_distance(at, (sim_vec3){on.x, sim_navmesh_height(mesh, polygon, on), on.z});
}

Test(mesh_places, locate_gives_the_nearest_floor_within_the_leeway) {
    sim_random random = {1};
    for (int round = 0; round <= test_cases() / TRIES; round++) {
        patchwork ground = patchwork_random(&random);
        patchwork_stitch(&ground, 1);
        uint32_t a_floor = ground.mesh.polygon_count / ground.floors;
        for (int i = 0; i < TRIES; i++) {
            float x = sim_random_range(&random, -2, SIDE + 2);
            float z = sim_random_range(&random, -2, SIDE + 2);
            float above = sim_random_range(&random, -2, 6);
            sim_vec3 on_floor = patchwork_point(&ground, x, z, 0);
            uint32_t floor = ground.floors > 1 && above > 2;
            float off = fabsf(above - 4 * (float)floor);
            uint32_t found =
                sim_navmesh_locate(&ground.mesh, sim_vec3_raise(on_floor, above), 1.5f);
            if (found == SIM_NO_POLYGON) {
                cr_assert(off > 1.499f || !patchwork_clear(&ground, on_floor, on_floor, 0) ||
                          fminf(x, z) < 0 || fmaxf(x, z) > SIDE);
                continue;
            }
            cr_assert(off < 1.501f && found / a_floor == floor);
            cr_assert_lt(distance_to(&ground.mesh, found, on_floor, &(sim_xz){0}), 0.002);
            cr_assert_float_eq(sim_navmesh_height(&ground.mesh, found, sim_xz_of(on_floor)),
                               on_floor.y + 4 * (float)floor, 0.001);
        }
        sim_pool_release(&ground.pool);
    }
}

Test(mesh_places, corners_and_edges_are_on_the_mesh) {
    sim_random random = {2};
    for (int round = 0; round <= test_cases() / 200; round++) {
        patchwork ground = patchwork_random(&random);
        patchwork_stitch(&ground, 2);
        for (int i = 0; i < 200; i++) {
            sim_spot spot = patchwork_random_spot(&ground, &random);
            cr_assert_neq(sim_navmesh_locate(&ground.mesh, spot.at, 0.01f), SIM_NO_POLYGON);
        }
        sim_pool_release(&ground.pool);
    }
}

Test(mesh_places, near_lists_the_nearest_polygons_in_order) {
    enum { CAPACITY = 6 };
    sim_random random = {3};
    for (int round = 0; round <= test_cases() / (2 * TRIES); round++) {
        patchwork ground = patchwork_random(&random);
        patchwork_stitch(&ground, 3);
        for (int i = 0; i < TRIES; i++) {
            sim_vec3 at = anywhere(&ground, &random);
            float reach = sim_random_range(&random, 0, 9), last = 0;
            sim_spot spots[CAPACITY];
            uint32_t count = sim_navmesh_near(&ground.mesh, at, reach, spots, CAPACITY);
            for (uint32_t k = 0; k < count; k++) {
                float apart = sim_vec3_distance(spots[k].at, at);
                cr_assert(apart <= reach && apart >= last);
                cr_assert(k == 0 || apart > last || spots[k].polygon > spots[k - 1].polygon);
                cr_assert_float_eq(apart, distance_in_space(&ground.mesh, spots[k].polygon, at),
                                   0.001);
                last = apart;
            }
            for (uint32_t polygon = 0; polygon < ground.mesh.polygon_count; polygon++) {
                bool listed = false;
                for (uint32_t k = 0; k < count; k++) listed |= spots[k].polygon == polygon;
                float limit = (count == CAPACITY ? last : reach) - 0.001f;
                if (!listed && distance_in_space(&ground.mesh, polygon, at) < limit)
                    cr_assert_fail("polygon %u is missing", polygon);
            }
        }
        sim_pool_release(&ground.pool);
    }
}

Test(mesh_places, the_nearest_spot_in_reach_is_never_across_a_wall) {
    sim_random random = {4};
    for (int round = 0; round <= test_cases() / (2 * TRIES); round++) {
        patchwork ground = patchwork_random(&random);
        patchwork_fill(&ground, SIDE / 2, 0, 2, SIDE, false);
        patchwork_stitch(&ground, 4);
        const sim_navmesh *mesh = &ground.mesh;
        sim_horizon *horizon = sim_horizon_create(&ground.pool, &mesh->components);
        for (int i = 0; i < TRIES; i++) {
            uint32_t from = sim_random_below(&random, mesh->polygon_count);
            sim_vec3 at = anywhere(&ground, &random);
            float least = INFINITY;
            for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++)
                if (mesh->components.of[polygon] == mesh->components.of[from])
                    least = fminf(least, distance_in_space(mesh, polygon, at));
            sim_spot found = sim_navmesh_nearest_from(mesh, horizon, from, at);
            cr_assert_eq(mesh->components.of[found.polygon], mesh->components.of[from]);
            cr_assert_float_eq(sim_vec3_distance(found.at, at), least, 0.001);
        }
        sim_pool_release(&ground.pool);
    }
}

Test(mesh_places, a_line_is_seen_if_it_meets_no_wall_and_keeps_its_floor) {
    sim_random random = {5};
    int seen = 0, hidden = 0;
    for (int round = 0; round <= test_cases() / TRIES; round++) {
        patchwork ground = patchwork_random(&random);
        patchwork_stitch(&ground, 5);
        uint32_t a_floor = ground.mesh.polygon_count / ground.floors;
        for (int i = 0; i < 10 * TRIES; i++) {
            sim_spot from = patchwork_random_spot(&ground, &random);
            sim_spot to = patchwork_random_spot(&ground, &random);
            bool same_floor = from.polygon / a_floor == to.polygon / a_floor;
            bool sees = sim_navmesh_sees(&ground.mesh, from, to);
            /* A line that grazes a wall is seen, and one that cuts in by 2 mm is not. */
            bool clear =
                same_floor && patchwork_clear(&ground, from.at, to.at, sees ? -2e-3 : -2e-4);
            if (sees != clear) cr_assert_fail("round %d, line %d: sees is %d", round, i, sees);
            *(sees ? &seen : &hidden) += 1;
        }
        sim_pool_release(&ground.pool);
    }
    cr_assert(seen > hidden / 50 && hidden > seen / 50);
}

Test(mesh_places, nothing_is_seen_between_walls_that_meet_at_a_corner) {
    patchwork ground = patchwork_open();
    patchwork_fill(&ground, 10, 9, 1, 1, false);
    patchwork_fill(&ground, 9, 10, 1, 1, false);
    patchwork_stitch(&ground, 6);
    cr_assert_not(sim_navmesh_sees(&ground.mesh, patchwork_spot(&ground, 5, 5),
                                   patchwork_spot(&ground, 15, 15)));
    sim_pool_release(&ground.pool);
}

Test(mesh_places, a_mesh_with_no_polygon_holds_nothing) {
    patchwork ground = patchwork_open();
    patchwork_fill(&ground, 0, 0, SIDE, SIDE, false);
    patchwork_stitch(&ground, 7);
    cr_assert_eq(sim_navmesh_locate(&ground.mesh, (sim_vec3){0}, 100), SIM_NO_POLYGON);
    cr_assert_eq(sim_navmesh_near(&ground.mesh, (sim_vec3){0}, INFINITY, &(sim_spot){0}, 1), 0);
    sim_pool_release(&ground.pool);
}
