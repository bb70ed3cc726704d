/* Commands: the one way in which scripts and hosts change a world. */
#include "base/sized.h"
#include "world/world.h"

void sim_command_init(sim_command *command, size_t size, sim_command_kind kind, sim_id id) {
    sim_command defaults = {.size = sizeof defaults, .kind = kind, .id = id};
    sim_sized_init(command, size, &defaults);
}

static sim_status check_range(const char *name, float value, float limit, sim_error *err) {
    if (value >= -limit && value <= limit) return SIM_OK;
    return sim_fail(err, SIM_ERR_INVALID, "expected a %s of %g to %g, got %g", name, -(double)limit,
                    (double)limit, (double)value);
}

static sim_status apply(sim_world *world, const sim_command *command, sim_error *err) {
    sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, command->id);
    if (slot == SIM_NONE)
        return sim_fail(err, SIM_ERR_NO_SUCH_ID, "there is no entity %u", command->id);
    if (sim_species_of(entities, slot)->role != SIM_ROLE_PLAYER)
        return sim_fail(err, SIM_ERR_INVALID, "entity %u is not a player", command->id);
    sim_controls *controls = &entities->controls[slot];
    switch (command->kind) {
    case SIM_COMMAND_MOVE:
        SIM_TRY(check_range("right", command->right, 1, err));
        SIM_TRY(check_range("forward", command->forward, 1, err));
        controls->right = command->right;
        controls->forward = command->forward;
        return SIM_OK;
    case SIM_COMMAND_LOOK:
        SIM_TRY(check_range("yaw", command->yaw, 1e6f, err));
        SIM_TRY(check_range("pitch", command->pitch, (float)(SIM_PI / 2), err));
        entities->facing[slot] = sim_xz_from_yaw(command->yaw);
        controls->pitch = command->pitch;
        return SIM_OK;
    case SIM_COMMAND_FIRE: controls->fire = 1; return SIM_OK;
    }
    return sim_fail(err, SIM_ERR_INVALID, "unknown kind of command: %d", (int)command->kind);
}

sim_status sim_world_command(sim_world *world, const sim_command *command, sim_error *err) {
    if (sim_world_outcome(world))
        return sim_fail(err, SIM_ERR_INVALID, "the run has ended with \"%s\"",
                        sim_world_outcome(world));
    sim_command full = {.size = sizeof full};
    sim_sized_copy(&full, command);
    SIM_TRY(apply(world, &full, err));
    world->touched = true;
    if (!world->observer.commanded) return SIM_OK;
    return world->observer.commanded(world->observer.user, &full, err);
}

static uint32_t first_cue_from(const sim_group *group, uint32_t tick) {
    uint32_t low = 0, high = group->cue_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (group->script[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void perform(sim_world *world, const sim_performer *performer) {
    const sim_group *group = performer->group;
    uint32_t tick = world->entities.clock->tick;
    for (uint32_t cue = first_cue_from(group, tick);
         cue < group->cue_count && group->script[cue].tick == tick; cue++) {
        sim_command command = group->script[cue].command;
        for (uint32_t member = 0; member < group->count; member++) {
            command.id = performer->first_id + member;
            (void)apply(world, &command, NULL); /* the dead miss their cues */
        }
    }
}

static void pull_triggers(sim_world *world) {
    sim_entities *entities = &world->entities;
    uint32_t players = 0;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++)
        if (entities->catalog->species[i].role == SIM_ROLE_PLAYER)
            players += entities->census[i].alive;
    for (uint32_t slot = 0; players > 0; slot++) {
        if (sim_species_of(entities, slot)->role != SIM_ROLE_PLAYER) continue;
        players--;
        if (entities->controls[slot].fire) sim_rules_attack(&world->rules, slot, 0);
        entities->controls[slot].fire = 0;
    }
}

void sim_world_run_scripts(sim_world *world) {
    for (uint32_t i = 0; i < world->performer_count; i++) perform(world, &world->performers[i]);
    pull_triggers(world);
}
