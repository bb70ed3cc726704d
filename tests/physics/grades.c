#include "space/grades.h"
#include "base/random.h"
#include "physics/mover.h"

#include <criterion/criterion.h>

enum { COLUMNS = 83, ROWS = 70 };

/* Rolling land that dips into the sea, with a spike or a pit at one sample in 300. */
static void shape_land(float *heights, sim_random *random) {
    for (uint32_t row = 0; row < ROWS; row++) {
        for (uint32_t column = 0; column < COLUMNS; column++) {
            float wave = sim_xz_from_yaw((float)column / 11).x + sim_xz_from_yaw((float)row / 7).z;
            float spike = sim_random_below(random, 300) ? 0 : sim_random_range(random, -2, 2);
            heights[row * COLUMNS + column] = 3 + 2 * wave + spike;
        }
    }
}

Test(grades, easy_ground_is_dry_and_gentle_under_every_triangle) {
    static float heights[COLUMNS * ROWS];
    sim_pool pool = {0};
    sim_random random = {11};
    shape_land(heights, &random);
    sim_xz extent = {100, 55};
    sim_terrain terrain = sim_terrain_make(heights, COLUMNS, ROWS, extent, 1);
    sim_scene scene;
    cr_assert_eq(sim_scene_build(&scene, &pool, &terrain, NULL, 0, 1, NULL), SIM_OK);
    uint32_t easy = 0, wet = 0, steep = 0;
    for (int i = 0; i < 40000; i++) {
        sim_profile body = {
            .radius = 0.4f, .height = 1.8f, .gradient = sim_random_range(&random, 0.1f, 3)};
        sim_xz from = {sim_random_range(&random, 0, extent.x),
                       sim_random_range(&random, 0, extent.z)};
        sim_xz to = {sim_clamp(from.x + sim_random_range(&random, -9, 9), 0, extent.x),
                     sim_clamp(from.z + sim_random_range(&random, -9, 9), 0, extent.z)};
        sim_vec3 feet = {from.x, sim_terrain_surface(&terrain, from).height, from.z};
        sim_passage exact = sim_mover_survey(&scene, &body, feet, to);
        wet += !exact.dry;
        steep += !sim_profile_climbs(&body, exact.gradient2);
        if (!sim_terrain_is_easy(&scene.terrain, from, to, body.gradient * body.gradient)) continue;
        cr_assert(exact.dry && sim_profile_climbs(&body, exact.gradient2), "walk %d", i);
        easy++;
    }
    cr_assert(easy > 10000 && wet > 1000 && steep > 1000, "%u, %u, %u", easy, wet, steep);
    sim_pool_release(&pool);
}
