/* Props, bridges, doors and obstacles, for those who draw them. */
#include "world/models.h"
#include "world/world.h"

#include <islesim/inspect.h>

bool sim_inspect_prop(const sim_level *level, size_t index, sim_prop_info *info) {
    const sim_blueprint *plan = &level->blueprint;
    if (index >= plan->prop_count) return false;
    const sim_prop *prop = &plan->props[index];
    sim_frame frame = sim_frame_make(sim_place_resolve(&plan->terrain, prop->place), prop->yaw,
                                     prop->pitch, prop->roll, prop->scale);
    *info = (sim_prop_info){.origin = frame.origin,
                            .axes = {frame.axes[0], frame.axes[1], frame.axes[2]},
                            .scale = frame.scale};
    if (prop->mesh)
        info->mesh = (sim_mesh_def){sizeof(sim_mesh_def),     NULL,
                                    prop->mesh->vertices,     prop->mesh->indices,
                                    prop->mesh->vertex_count, prop->mesh->count};
    return true;
}

static sim_piece piece_of(const sim_part *part) {
    const sim_polytope *polytope = part->shape.polytope;
    return (sim_piece){sim_limb_of(part->name, &part->shape), polytope ? polytope->triangles : NULL,
                       polytope ? polytope->triangle_count : 0};
}

bool sim_inspect_prop_piece(const sim_level *level, size_t prop, size_t index, sim_piece *piece) {
    const sim_blueprint *plan = &level->blueprint;
    if (prop >= plan->prop_count || index >= plan->props[prop].part_count) return false;
    *piece = piece_of(&plan->props[prop].parts[index]);
    return true;
}

bool sim_inspect_model_piece(const sim_level *level, const char *model, size_t index,
                             sim_piece *piece) {
    const sim_compound *found = model ? sim_blueprint_model(&level->blueprint, model) : NULL;
    if (!found || index >= found->part_count) return false;
    *piece = piece_of(&found->parts[index]);
    return true;
}

bool sim_inspect_bridge(const sim_level *level, size_t index, sim_segment *deck) {
    const sim_blueprint *plan = &level->blueprint;
    if (index >= plan->bridge_count) return false;
    *deck = (sim_segment){sim_place_resolve(&plan->terrain, plan->bridges[index].from),
                          sim_place_resolve(&plan->terrain, plan->bridges[index].to)};
    return true;
}

bool sim_inspect_door_open(const sim_world *world, size_t prop) {
    const sim_blueprint *plan = &world->level->blueprint;
    for (uint32_t i = 0; i < plan->door_count; i++)
        if (plan->doors[i].prop == prop) return world->scene.door_open[i];
    return false;
}

bool sim_inspect_obstacle(const sim_world *world, size_t index, sim_limb *box) {
    uint32_t fixed = world->level->scene.solid_count;
    if (index >= world->scene.solid_count - fixed) return false;
    sim_convex shape = sim_solid_convex(&world->scene.solids[fixed + index]);
    *box = sim_limb_of(NULL, &shape);
    return true;
}

bool sim_inspect_solid(const sim_level *level, const sim_world *world, size_t index,
                       sim_solid_info *info) {
    const sim_scene *scene = world ? &world->scene : &level->scene;
    if (index >= scene->solid_count) return false;
    sim_solid solid = scene->solids[index];
    uint32_t props = level->blueprint.prop_count;
    *info =
        (sim_solid_info){.what = solid.owner < props ? "prop" : "bridge",
                         .index = solid.owner < props ? solid.owner : solid.owner - props,
                         .passes = solid.passes,
                         .door = solid.door != 0,
                         .open = solid.door && scene->door_open && scene->door_open[solid.door - 1],
                         .mesh = solid.shape == SIM_SOLID_MESH};
    if (index >= level->scene.solid_count) {
        info->what = "obstacle";
        info->index = 0;
    }
    if (info->mesh) solid.shape = SIM_SOLID_BOX;
    info->piece = piece_of(&(sim_part){.shape = sim_solid_convex(&solid)});
    info->piece.limb.axes[2].y += solid.rise;
    return true;
}
