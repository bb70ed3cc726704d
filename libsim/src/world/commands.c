/* Checks commands and carries them out. Each checks all before it changes anything. */
#include "ai/agenda/agenda.h"
#include "ai/detail/levels.h"
#include "base/denormals.h"
#include "base/sized.h"
#include "entity/arms.h"
#include "rules/damage.h"
#include "world/world.h"

#include <string.h>

static const float FARTHEST = 16384;     /* m from the origin */
static const float UNTURNED = 0.999999f; /* a cosine */

void sim_command_init(sim_command *command, size_t size, sim_command_kind kind, sim_id id) {
    sim_command defaults = {.size = sizeof defaults, .kind = kind, .id = id};
    sim_sized_init(command, size, &defaults);
}

static sim_status check(const char *what, float value, float low, float high, sim_error *err) {
    if (value >= low && value <= high) return SIM_OK;
    return sim_fail(err, SIM_ERR_INVALID, "expected %s of %g to %g, got %g", what, (double)low,
                    (double)high, (double)value);
}

static sim_status check_yaw(const sim_command *command, sim_error *err) {
    return check("a yaw in radians", command->yaw, -1e6f, 1e6f, err);
}

static sim_status check_pitch(const sim_command *command, sim_error *err) {
    return check("a pitch in radians", command->pitch, (float)(-SIM_PI / 2), (float)(SIM_PI / 2),
                 err);
}

static sim_status read_position(const sim_world *world, const sim_command *command, sim_vec3 *at,
                                sim_error *err) {
    SIM_TRY(check("an x", command->position.x, -FARTHEST, FARTHEST, err));
    SIM_TRY(check("a y", command->position.y, -1e5f, 1e5f, err));
    SIM_TRY(check("a z", command->position.z, -FARTHEST, FARTHEST, err));
    const sim_terrain *ground = &world->level->scene.terrain;
    sim_xz spot = {command->position.x, command->position.z};
    if (command->on_terrain && ground->columns > 0 && !sim_terrain_covers(ground, spot))
        return sim_fail(err, SIM_ERR_INVALID, "the place is off the terrain, which is %g by %g m",
                        (double)ground->extent.x, (double)ground->extent.z);
    *at =
        sim_place_resolve(&world->level->scene.terrain,
                          (sim_place){.at = command->position, .on_terrain = command->on_terrain});
    return SIM_OK;
}

static sim_status wield(sim_world *world, uint32_t slot, const char *name, sim_error *err) {
    sim_entities *entities = &world->entities;
    if (!name) return sim_fail(err, SIM_ERR_INVALID, "expected the name of a weapon, got NULL");
    for (uint32_t place = 0; place < sim_arms_count(entities, slot); place++) {
        if (strcmp(sim_arms_weapon(entities, slot, place)->name, name) != 0) continue;
        sim_arms_wield(entities, slot, place);
        return SIM_OK;
    }
    return sim_fail(err, SIM_ERR_INVALID, "entity %u carries no weapon \"%s\"", entities->id[slot],
                    name);
}

static uint32_t ask_of(sim_command_kind kind) {
    switch (kind) {
    case SIM_COMMAND_KICK: return SIM_ASK_KICK;
    case SIM_COMMAND_RELOAD: return SIM_ASK_RELOAD;
    case SIM_COMMAND_SLASH: return SIM_ASK_SLASH;
    case SIM_COMMAND_SKIP: return SIM_ASK_SKIP;
    default: return 0;
    }
}

static sim_status drive(sim_world *world, uint32_t slot, const sim_command *command,
                        sim_error *err) {
    sim_controls *controls = &world->entities.controls[slot];
    if (sim_species_of(&world->entities, slot)->role != SIM_ROLE_PLAYER)
        return sim_fail(err, SIM_ERR_INVALID, "entity %u is not a player", command->id);
    if (command->kind == SIM_COMMAND_WIELD) return wield(world, slot, command->name, err);
    if (command->kind == SIM_COMMAND_FIRE) {
        controls->fire = 1;
    } else if (ask_of(command->kind)) {
        controls->asks |= ask_of(command->kind);
    } else if (command->kind == SIM_COMMAND_LOOK) {
        SIM_TRY(check_yaw(command, err));
        SIM_TRY(check_pitch(command, err));
        bool needs_room = sim_profile_has_box(&sim_traits_of(&world->entities, slot)->profile) &&
                          !controls->hosted;
        *(needs_room ? &controls->aim : &world->entities.facing[slot]) =
            sim_xz_from_yaw(command->yaw);
        controls->pitch = command->pitch;
    } else {
        if (controls->hosted)
            return sim_fail(err, SIM_ERR_INVALID, "entity %u is host-driven: place it",
                            command->id);
        if (command->kind == SIM_COMMAND_JUMP) {
            controls->jump = 1;
            return SIM_OK;
        }
        SIM_TRY(check("a right", command->right, -1, 1, err));
        SIM_TRY(check("a forward", command->forward, -1, 1, err));
        if ((uint32_t)command->gait >= SIM_GAIT_COUNT)
            return sim_fail(err, SIM_ERR_INVALID, "unknown gait: %d", (int)command->gait);
        controls->gait = command->gait;
        controls->right = command->right;
        controls->forward = command->forward;
    }
    return SIM_OK;
}

static sim_status check_spawn_place(const sim_world *world, uint32_t species, sim_vec3 at,
                                    float yaw, sim_error *err) {
    const char *fault =
        sim_misplacement(&world->scene, &world->level->catalog.traits[species], at, yaw);
    if (!fault && !sim_rules_has_room(&world->rules, species, at, SIM_NONE))
        fault = "is taken by another body";
    return fault ? sim_fail(err, SIM_ERR_INVALID, "the place %s", fault) : SIM_OK;
}

/* A host may draw from where it has put a player before the next step. */
static void heed_player(sim_world *world, uint32_t slot) {
    if (world->focus && sim_species_of(&world->entities, slot)->role == SIM_ROLE_PLAYER &&
        sim_detail_has_jumped(&world->ai, slot))
        sim_detail_choose(&world->ai);
}

static sim_status spawn(sim_world *world, const sim_command *command, sim_error *err) {
    const sim_catalog *catalog = &world->level->catalog;
    uint32_t species = 0;
    SIM_TRY(sim_catalog_find(catalog, command->name, &species, err));
    sim_vec3 at;
    SIM_TRY(read_position(world, command, &at, err));
    SIM_TRY(check_yaw(command, err));
    if (!command->host_driven && catalog->species[species].role != SIM_ROLE_THING)
        SIM_TRY(check_spawn_place(world, species, at, command->yaw, err));
    else if (command->host_driven && !catalog->traits[species].solid)
        return sim_fail(err, SIM_ERR_INVALID, "food cannot be host-driven, nor can a thing");
    uint32_t slot = sim_rules_spawn(&world->rules, species, at);
    if (slot == SIM_NONE)
        return sim_fail(err, SIM_ERR_FULL, "the world is full at %u entities: raise \"capacity\"",
                        world->entities.clock->count);
    world->entities.facing[slot] = sim_xz_from_yaw(command->yaw);
    sim_world_settle(world, slot, command->host_driven);
    heed_player(world, slot);
    if (command->spawned) *command->spawned = world->entities.id[slot];
    return SIM_OK;
}

static sim_status add_obstacle(sim_world *world, const sim_command *command, sim_error *err) {
    sim_obstacle obstacle = {.size = command->extent, .yaw = command->yaw};
    SIM_TRY(read_position(world, command, &obstacle.base, err));
    SIM_TRY(check_yaw(command, err));
    SIM_TRY(check("a width", obstacle.size.x, 0.01f, FARTHEST, err));
    SIM_TRY(check("a height", obstacle.size.y, 0.01f, FARTHEST, err));
    SIM_TRY(check("a length", obstacle.size.z, 0.01f, FARTHEST, err));
    SIM_TRY(sim_obstacles_add(world, &obstacle, err));
    if (command->spawned) *command->spawned = obstacle.id;
    return SIM_OK;
}

static void remove_at_once(sim_world *world, uint32_t slot) {
    world->events.muted = true; /* the list belongs to the last step */
    sim_rules_dismiss(&world->rules, slot);
    world->events.muted = false;
    sim_entities_remove(&world->entities, slot);
}

static sim_status damage(sim_world *world, uint32_t slot, const sim_command *command,
                         sim_error *err) {
    sim_entities *entities = &world->entities;
    SIM_TRY(check("an amount", command->amount, 0, 1e9f, err));
    if (!sim_traits_of(entities, slot)->solid)
        return sim_fail(err, SIM_ERR_INVALID, "entity %u is food or a thing, which takes no damage",
                        command->id);
    if (command->by != 0 && sim_entities_find(entities, command->by) == SIM_NONE)
        return sim_fail(err, SIM_ERR_NO_SUCH_ID, "there is no entity %u", command->by);
    sim_rules_hurt(&world->rules, &(sim_blow){.victim = slot,
                                              .attacker = command->by,
                                              .amount = command->amount,
                                              .kind = SIM_BLOW_HOSTS});
    *world->blows = 1;
    return SIM_OK;
}

static sim_status set_goal(sim_world *world, uint32_t slot, const sim_command *command,
                           sim_error *err) {
    sim_vec3 at;
    SIM_TRY(read_position(world, command, &at, err));
    if (!sim_ai_brain(&world->ai, slot) && !sim_bots_include(world, command->id))
        return sim_fail(err, SIM_ERR_INVALID, "entity %u has no brain to follow a goal",
                        command->id);
    world->entities.places[slot].goal = at;
    world->entities.places[slot].has_goal = 1;
    return SIM_OK;
}

static sim_status set_variable(sim_world *world, uint32_t slot, const sim_command *command,
                               sim_error *err) {
    SIM_TRY(check("a value", command->amount, -1e9f, 1e9f, err));
    const sim_brain *brain = sim_ai_brain(&world->ai, slot);
    const char *name = command->name ? command->name : "";
    for (uint32_t i = 0; brain && i < brain->variable_count; i++) {
        if (strcmp(brain->variable_names[i], name) != 0) continue;
        sim_ai_variables(&world->ai, slot)[i] = command->amount;
        return SIM_OK;
    }
    return sim_fail(err, SIM_ERR_INVALID, "entity %u has no variable \"%s\"", command->id, name);
}

static sim_status make_sound(sim_world *world, uint32_t slot, const sim_command *command,
                             sim_error *err) {
    sim_loose_sound loose = {.sound.loudness = command->amount, .source = command->id};
    SIM_TRY(read_position(world, command, &loose.sound.at, err));
    SIM_TRY(check("a loudness", command->amount, 0, SIM_MAX_LOUDNESS, err));
    loose.species = slot == SIM_NONE ? SIM_NONE : world->entities.species[slot];
    if (sim_sounds_add_loose(&world->sounds, loose)) return SIM_OK;
    return sim_fail(err, SIM_ERR_FULL, "%u sounds wait to be heard: raise \"sound.capacity\"",
                    world->sounds.acoustics.capacity);
}

static sim_status place(sim_world *world, uint32_t slot, const sim_command *command,
                        sim_error *err) {
    if (!world->entities.controls[slot].hosted)
        return sim_fail(err, SIM_ERR_INVALID, "entity %u does not have \"driver\": \"host\"",
                        command->id);
    sim_vec3 at;
    SIM_TRY(read_position(world, command, &at, err));
    SIM_TRY(check_yaw(command, err));
    world->entities.position[slot] = at;
    world->entities.facing[slot] = sim_xz_from_yaw(command->yaw);
    heed_player(world, slot);
    return SIM_OK;
}

static sim_status set_camera(sim_world *world, const sim_command *command, sim_error *err) {
    sim_lens lens = {.fov = command->amount};
    SIM_TRY(read_position(world, command, &lens.eye, err));
    SIM_TRY(check_yaw(command, err));
    SIM_TRY(check_pitch(command, err));
    SIM_TRY(check("a field of view in radians", lens.fov, 0, (float)(2 * SIM_PI), err));
    sim_xz heading = sim_xz_from_yaw(command->yaw), tilt = sim_xz_from_yaw(command->pitch);
    lens.forward = (sim_vec3){heading.x * tilt.z, tilt.x, heading.z * tilt.z};
    if (world->focus) sim_detail_use_lens(&world->ai, &lens);
    return SIM_OK;
}

static sim_status address(sim_world *world, uint32_t slot, const sim_command *command,
                          sim_error *err) {
    switch (command->kind) {
    case SIM_COMMAND_MOVE:
    case SIM_COMMAND_LOOK:
    case SIM_COMMAND_JUMP:
    case SIM_COMMAND_KICK:
    case SIM_COMMAND_RELOAD:
    case SIM_COMMAND_WIELD:
    case SIM_COMMAND_SLASH:
    case SIM_COMMAND_SKIP:
    case SIM_COMMAND_FIRE: return drive(world, slot, command, err);
    case SIM_COMMAND_REMOVE: remove_at_once(world, slot); return SIM_OK;
    case SIM_COMMAND_DAMAGE: return damage(world, slot, command, err);
    case SIM_COMMAND_GOAL: return set_goal(world, slot, command, err);
    case SIM_COMMAND_VARIABLE: return set_variable(world, slot, command, err);
    case SIM_COMMAND_SOUND: return make_sound(world, slot, command, err);
    case SIM_COMMAND_PLACE: return place(world, slot, command, err);
    default:
        return sim_fail(err, SIM_ERR_INVALID, "unknown kind of command: %d", (int)command->kind);
    }
}

/* A host may repeat a player's look and stance at every frame, which leaves her idle. */
static bool occupies_her(const sim_entities *entities, uint32_t slot, const sim_command *command) {
    if (sim_species_of(entities, slot)->remarks.count == 0) return false;
    const sim_controls *controls = &entities->controls[slot];
    if (command->kind == SIM_COMMAND_LOOK && check_yaw(command, NULL) == SIM_OK)
        return command->pitch != controls->pitch ||
               sim_xz_dot(sim_xz_from_yaw(command->yaw), entities->facing[slot]) < UNTURNED;
    return command->kind != SIM_COMMAND_MOVE && command->kind != SIM_COMMAND_PLACE &&
           command->kind != SIM_COMMAND_REMOVE;
}

sim_status sim_world_apply(sim_world *world, const sim_command *command, sim_error *err) {
    if (command->kind == SIM_COMMAND_SPAWN) return spawn(world, command, err);
    if (command->kind == SIM_COMMAND_OBSTACLE) return add_obstacle(world, command, err);
    if (command->kind == SIM_COMMAND_CAMERA) return set_camera(world, command, err);
    uint32_t slot = sim_entities_find(&world->entities, command->id);
    sim_obstacle *obstacle =
        slot == SIM_NONE ? sim_obstacles_find(&world->obstacles, command->id) : NULL;
    if (obstacle && command->kind == SIM_COMMAND_REMOVE)
        return sim_obstacles_remove(world, obstacle, err);
    if (obstacle)
        return sim_fail(err, SIM_ERR_INVALID, "%u is an obstacle, which can only be removed",
                        command->id);
    if (slot == SIM_NONE && !(command->kind == SIM_COMMAND_SOUND && command->id == 0))
        return sim_fail(err, SIM_ERR_NO_SUCH_ID, "there is no entity %u", command->id);
    bool busy = slot != SIM_NONE && occupies_her(&world->entities, slot, command);
    SIM_TRY(address(world, slot, command, err));
    if (busy) world->entities.controls[slot].busy_at = world->entities.clock->tick;
    if (command->kind == SIM_COMMAND_SKIP) sim_narrator_skip(&world->narrator);
    if (slot != SIM_NONE && command->kind != SIM_COMMAND_REMOVE) sim_ai_alert(&world->ai, slot);
    return SIM_OK;
}

sim_status sim_world_command(sim_world *world, const sim_command *command, sim_error *err) {
    SIM_KEEP_DENORMALS;
    SIM_TRY(sim_world_check_running(world, err));
    sim_command full = {.size = sizeof full};
    SIM_TRY(sim_sized_read(&full, command, "sim_command", err));
    SIM_TRY(sim_world_apply(world, &full, err));
    sim_bots_heed_host(world, &full);
    world->touched = true;
    if (!world->observer.commanded) return SIM_OK;
    return world->observer.commanded(world->observer.user, &full, err);
}
