/* The first phase of a tick: scripts, and the shots and blows that commands have asked for. */
#include "ai/agenda/agenda.h"
#include "ai/detail/levels.h"
#include "base/sorted.h"
#include "entity/arms.h"
#include "rules/damage.h"
#include "rules/kick.h"
#include "world/world.h"

static void perform(sim_world *world, const sim_performer *performer) {
    const sim_group *group = performer->group;
    uint32_t tick = world->entities.clock->tick;
    uint32_t first = SIM_SORTED_FIRST_FROM(sim_cue, tick, group->script, group->cue_count, tick);
    for (uint32_t cue = first; cue < group->cue_count && group->script[cue].tick == tick; cue++) {
        sim_command command = group->script[cue].command;
        for (uint32_t member = 0; member < group->count; member++) {
            command.id = performer->first_id + member;
            (void)sim_world_apply(world, &command, NULL); /* the dead miss their cues */
        }
    }
}

static void use_arms(sim_rules *rules, uint32_t slot) {
    const sim_controls *controls = &rules->entities->controls[slot];
    if (sim_footing_floored(&rules->entities->footing[slot])) return;
    if (controls->asks & SIM_ASK_KICK) sim_rules_kick(rules, slot);
    if (controls->asks & SIM_ASK_RELOAD) sim_arms_reload(rules->entities, slot);
    if (controls->asks & SIM_ASK_SLASH)
        sim_rules_attack_with(rules, slot, sim_arms_melee(rules->entities, slot), 0);
    if (controls->fire) sim_rules_attack(rules, slot, 0);
}

static void pull_triggers(sim_world *world) {
    sim_entities *entities = &world->entities;
    uint32_t players = 0, found = 0;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++)
        if (entities->catalog->species[i].role == SIM_ROLE_PLAYER)
            players += entities->census[i].alive;
    sim_slots lively = sim_agenda_lively(&world->ai);
    for (uint32_t i = 0; i < lively.count && found < players; i++)
        if (sim_species_of(entities, lively.slots[i])->role == SIM_ROLE_PLAYER)
            world->rules.doers[found++] = lively.slots[i];
    for (uint32_t i = 0; i < found; i++) { /* listed first, as a shot may change who is lively */
        uint32_t slot = (uint32_t)world->rules.doers[i];
        if (!entities->life[slot].leaving) use_arms(&world->rules, slot);
        entities->controls[slot].fire = entities->controls[slot].asks = 0;
    }
}

static void report_blows(sim_world *world) {
    sim_entities *entities = &world->entities;
    for (uint32_t slot = 0; slot < entities->clock->count; slot++)
        if (entities->controls[slot].struck) sim_rules_report_blow(&world->rules, slot);
    *world->blows = 0;
}

void sim_world_run_commands(sim_world *world) {
    if (*world->blows > 0) report_blows(world);
    for (uint32_t i = 0; i < world->level->performer_count; i++)
        perform(world, &world->level->performers[i]);
    if (world->focus) sim_detail_choose(&world->ai);
    pull_triggers(world);
}
