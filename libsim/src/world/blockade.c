/* Lists what can stand in the way of routes that were baked without it. */
#include "base/hash.h"
#include "world/charting.h"
#include "world/world.h"

bool sim_blockade_init(sim_blockade *blockade, sim_pool *pool, const sim_level *level) {
    size_t most = (size_t)level->blueprint.door_count + level->blueprint.max_obstacles;
    *blockade = (sim_blockade){.items = SIM_ALLOC(pool, sim_blocker, most)};
    return blockade->items != NULL;
}

static void list_doors(sim_blockade *blockade, const sim_level *level, const sim_scene *scene,
                       bool open) {
    for (uint32_t i = 0; i < level->blueprint.door_count; i++) {
        const sim_door *door = &level->doors[i];
        if ((scene->door_open[i] != 0) == open)
            blockade->items[blockade->count++] =
                (sim_blocker){i, door->bounds, door->first_solid, door->solid_count};
    }
}

static void list_obstacles(sim_blockade *blockade, const sim_world *world) {
    uint32_t solid = world->level->scene.solid_count;
    for (uint32_t i = 0; i < world->obstacles.capacity; i++) {
        const sim_obstacle *obstacle = &world->obstacles.slots[i];
        if (obstacle->id == 0) continue;
        blockade->items[blockade->count++] = (sim_blocker){
            sim_hash(obstacle, sizeof *obstacle, 0), sim_obstacle_bounds(obstacle), solid++, 1};
    }
}

void sim_blockade_survey(sim_blockade *blockade, const sim_level *level, const sim_world *world) {
    const sim_scene *scene = world ? &world->scene : &level->scene;
    blockade->count = 0;
    list_doors(blockade, level, scene, false);
    if (world) list_obstacles(blockade, world);
    blockade->blocking = blockade->count;
    list_doors(blockade, level, scene, true);
}
