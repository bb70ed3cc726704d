/* Ties spawners to a world, and finds free ground for their creatures. */
#include "world/world.h"

enum { TRIES = 16 /* in one tick */ };

/* The spot itself if it is free, and otherwise ever farther round it. */
static bool find_ground(const sim_world *world, const sim_group *group, sim_random *random,
                        sim_vec3 *at) {
    const sim_scene *scene = &world->scene;
    sim_profile body = sim_profile_any_way(&world->level->catalog.traits[group->species].profile);
    sim_vec3 spot = sim_place_resolve(&scene->terrain, group->place);
    if (!body.flies) spot.y = sim_mover_landing(scene, &body, spot);
    float spread = 2 * body.radius * (sqrtf((float)group->count) + 2);
    for (int i = 0; i < TRIES; i++) {
        sim_xz way = sim_xz_from_yaw(sim_random_range(random, 0, 2 * (float)SIM_PI));
        sim_xz by = sim_xz_scale(way, spread * sqrtf((float)i / TRIES));
        sim_stance stance = {.at = spot};
        if (body.flies) {
            stance.at = (sim_vec3){spot.x + by.x, spot.y, spot.z + by.z};
            if (sim_mover_depth(scene, &body, stance.at) > 0) continue;
        } else { /* walking there keeps it on this side of any wall */
            if (!sim_mover_stand(scene, &body, spot, &stance)) return false;
            if (!sim_mover_stand(scene, &body, sim_mover_walk(scene, &body, stance, by).at,
                                 &stance))
                continue;
        }
        *at = stance.at;
        if (sim_rules_has_room(&world->rules, group->species, *at, SIM_NONE)) return true;
    }
    return false;
}

static bool release(void *user, uint32_t group, sim_id player) {
    sim_world *world = user;
    const sim_clock *clock = world->entities.clock;
    sim_random random = sim_entities_random(&world->entities, clock->last_id + 1, SIM_FOR_PLACING);
    sim_vec3 at;
    if (!find_ground(world, &world->level->blueprint.groups[group], &random, &at)) return false;
    uint32_t slot = sim_world_add_member(world, group, at, &random);
    if (slot != SIM_NONE) sim_rules_raise(&world->rules, SIM_EVENT_SPAWNED, slot, player);
    return slot != SIM_NONE;
}

void sim_world_add_spawners(sim_world *world) {
    world->spawners = (sim_spawners){
        .spawners = world->level->blueprint.spawners,
        .count = world->level->blueprint.spawner_count,
        .entities = &world->entities,
        .terrain = &world->scene.terrain,
        .release = release,
        .user = world,
    };
    sim_spawners_init(&world->spawners);
}
