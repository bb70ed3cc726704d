#include "rivals.h"

#include "peers/faces.h"
#include "report.h"
#include "world/world.h"

static const float CELL = 0.5f; /* m */

errand errand_of(const sim_world *world, sim_id id) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, id);
    if (slot == SIM_NONE) return (errand){0};
    const sim_route *route = sim_ai_route(&world->ai, slot);
    if (route->status != SIM_ROUTE_WALKING && route->status != SIM_ROUTE_WAITING)
        return (errand){0};
    const sim_traits *traits = sim_traits_of(entities, slot);
    float stride = (route->run ? traits->run_stride : traits->stride) * (1 - route->slack);
    return (errand){route->to, stride * (float)entities->catalog->tick_rate};
}

bool rivals_keep_up(const rivals *self, const odometer *ours) {
    const double tolerance = 0.25; /* the meshes differ, and so does the way that each brakes */
    double theirs = odometer_speed(&self->meter), wanted = odometer_speed(ours);
    if (fabs(theirs - wanted) <= tolerance * wanted) return true;
    note("DetourCrowd's agents cover %.2f m/s, and ours %.2f m/s", theirs, wanted);
    return false;
}

exit_status rivals_gather(rivals *self, sim_pool *pool, const sim_world *world) {
    const sim_entities *entities = &world->entities;
    *self = (rivals){.tick_seconds = 1 / (float)entities->catalog->tick_rate};
    if (!odometer_start(&self->meter, pool, world) ||
        !peer_scene_build(&self->faces, pool, &world->level->scene))
        return fail_memory();
    const odometer *meter = &self->meter;
    detour_agent *agents = SIM_ALLOC(pool, detour_agent, meter->count);
    if (!agents) return fail_memory();
    /* One mesh serves all, so it is baked for the body that goes the most places. */
    recast_recipe recipe = {.scene = &self->faces,
                            .sea_level = world->scene.terrain.sea_level,
                            .cell = CELL,
                            .radius = FLT_MAX,
                            .height = FLT_MAX};
    for (uint32_t i = 0; i < meter->count; i++) {
        uint32_t slot = sim_entities_find(entities, meter->ids[i]);
        const sim_profile *body = &sim_traits_of(entities, slot)->profile;
        sim_vec3 move = sim_vec3_sub(entities->position[slot], entities->last_position[slot]);
        agents[i] = (detour_agent){meter->at[i], sim_vec3_scale(move, 1 / self->tick_seconds),
                                   body->radius, body->height};
        recipe.radius = sim_min(recipe.radius, body->radius);
        recipe.height = sim_min(recipe.height, body->height);
        recipe.step = sim_max(recipe.step, body->step);
        recipe.gradient = sim_max(recipe.gradient, body->gradient);
    }
    self->mesh = meter->count ? recast_bake(&recipe) : NULL;
    if (!self->mesh) {
        warn("%s, so DetourCrowd is left out",
             meter->count ? "Recast cannot bake this level" : "nobody walks in this level");
        return EXIT_DONE;
    }
    self->crowd = detour_crowd_create(self->mesh, agents, meter->count);
    if (!self->crowd) return fail_memory();
    for (uint32_t i = 0; i < meter->count; i++) {
        meter->at[i] = detour_crowd_position(self->crowd, i); /* it has moved onto the mesh */
        rivals_send(self, i, errand_of(world, meter->ids[i]));
    }
    return EXIT_DONE;
}

void rivals_release(rivals *self) {
    detour_crowd_destroy(self->crowd);
    recast_destroy(self->mesh);
}

void rivals_send(rivals *self, uint32_t agent, errand task) {
    detour_crowd_send(self->crowd, agent, task.goal, task.speed);
}

void rivals_tick(rivals *self) {
    detour_crowd_tick(self->crowd, self->tick_seconds);
}

void rivals_read_odometer(rivals *self, uint32_t ticks) {
    for (uint32_t i = 0; i < self->meter.count; i++)
        odometer_note(&self->meter, i, detour_crowd_position(self->crowd, i));
    self->meter.seconds += (double)ticks * self->tick_seconds;
}
