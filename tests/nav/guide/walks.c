#include "walks.h"

const sim_profile *body_of(const sim_level *level, const char *species) {
    uint32_t index = 0;
    cr_assert_eq(sim_catalog_find(&level->catalog, species, &index, NULL), SIM_OK);
    return &level->catalog.traits[index].profile;
}

sim_vec3 any_place(const sim_level *level, const sim_profile *body, sim_random *random) {
    const sim_scene *scene = &level->scene;
    for (;;) {
        sim_xz spot;
        spot.x = sim_random_range(random, scene->low.x, scene->high.x);
        spot.z = sim_random_range(random, scene->low.z, scene->high.z);
        sim_surface floor;
        sim_stance stance;
        for (float ceiling = FLT_MAX; sim_surface_below(scene, spot, ceiling, &floor);) {
            if (sim_mover_stand(scene, body, (sim_vec3){spot.x, floor.height, spot.z}, &stance) &&
                sim_random_below(random, 2))
                return stance.at;
            ceiling = floor.height - 0.25f;
        }
    }
}

static bool walks_leg(const sim_scene *scene, const sim_profile *body, sim_stance *stance,
                      sim_vec3 to, float stride) {
    for (int left = (int)(1.5f * sqrtf(sim_xz_distance2(stance->at, to)) / stride) + 8; left > 0;
         left--) {
        sim_xz by = sim_xz_between(stance->at, to);
        float distance = sim_xz_length(by);
        if (distance < 0.01f) return fabsf(stance->at.y - to.y) < body->height / 2;
        *stance =
            sim_mover_walk(scene, body, *stance, sim_xz_scale(by, sim_min(stride / distance, 1)));
    }
    return false;
}

bool walks_path(const sim_scene *scene, const sim_profile *body, const sim_path *path,
                float stride) {
    sim_stance stance;
    if (!sim_mover_stand(scene, body, path->points[0], &stance)) return false;
    for (size_t i = 1; i < path->count; i++) {
        if (walks_leg(scene, body, &stance, path->points[i], stride)) continue;
        cr_log_warn("point %zu of %zu at %.3f, %.3f, %.3f: stopped at %.3f, %.3f, %.3f", i,
                    path->count, path->points[i].x, path->points[i].y, path->points[i].z,
                    stance.at.x, stance.at.y, stance.at.z);
        return false;
    }
    return true;
}

double walk_random_paths(const sim_level *level, const char *algo, int paths) {
    const sim_profile *body = body_of(level, "walker");
    sim_pathfinder *finder = finder_in(level, "walker", algo);
    sim_random random = {5};
    int complete = 0, tried = 0, failed = 0;
    for (; complete < paths; tried++) {
        cr_assert_lt(tried, 200 * paths, "%s finds next to no path", algo);
        sim_vec3 from = any_place(level, body, &random);
        sim_vec3 to = any_place(level, body, &random);
        sim_path path = path_of(finder, from, to);
        if (path.status != SIM_PATH_COMPLETE) continue;
        complete++;
        cr_assert_lt(sim_vec3_distance(path.points[0], from), 0.01f);
        cr_assert_lt(sim_vec3_distance(path.points[path.count - 1], to), 0.01f);
        if (walks_path(&level->scene, body, &path, sim_random_range(&random, 0.05f, 0.3f)))
            continue;
        failed++;
        cr_log_warn("from %.9g,%.9g,%.9g to %.9g,%.9g,%.9g", from.x, from.y, from.z, to.x, to.y,
                    to.z);
    }
    cr_assert_eq(failed, 0, "the mover fails on %d of %d paths by %s", failed, paths, algo);
    return (double)complete / tried;
}

sim_id add_obstacle(sim_world *world, sim_vec3 at, sim_vec3 extent, float yaw) {
    sim_id id = 0;
    give(world, COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = at, .extent = extent, .yaw = yaw,
                        .spawned = &id));
    return id;
}

void remove_obstacle(sim_world *world, sim_id id) {
    give(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = id));
}

sim_pathfinder *finder_for(const sim_world *world, const char *species, const char *algo) {
    return finder_of(&(sim_pathfinder_def){.size = sizeof(sim_pathfinder_def),
                                           .world = world,
                                           .species = species,
                                           .algo = algo,
                                           .threads = {.count = 1}});
}
