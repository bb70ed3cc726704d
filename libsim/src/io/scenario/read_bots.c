/* Players' teams and bots. */
#include "io/scenario/reader.h"
#include "world/bots/plan.h"

#include <string.h>

/* One more than the index of the first entry that names it; 0 for those that name none. */
static uint32_t team_of(const cJSON *players, const cJSON *player) {
    const cJSON *name = sim_json_get(player, "team");
    uint32_t team = 1;
    for (const cJSON *each = players->child; name && each != player; each = each->next, team++) {
        const cJSON *other = sim_json_get(each, "team");
        if (other && !strcmp(other->valuestring, name->valuestring)) break;
    }
    return name ? team : 0;
}

/* The creatures whose going ends the game; failing those any, unless it has somewhere to be. */
static sim_species_set natural_quarry(const sim_blueprint *level, uint32_t group) {
    sim_species_set creatures = 0, ending = 0;
    for (uint32_t i = 0; i < level->species_count; i++)
        creatures |= (sim_species_set)(level->species[i].role == SIM_ROLE_CREATURE) << i;
    for (uint32_t i = 0; i < level->ending_count; i++)
        if (level->endings[i].kind == SIM_WATCH_GONE) ending |= level->endings[i].who.species;
    if (ending & creatures) return ending & creatures;
    return level->groups[group].goal.given ? 0 : creatures;
}

static sim_status read_bot(sim_reader *in, const cJSON *from, uint32_t index, sim_group *group) {
    const sim_blueprint *level = in->blueprint;
    if (group->hosted)
        return sim_json_fail(in->err, from, "a bot cannot play one whose \"driver\" is \"host\"");
    sim_bot_plan *plan = SIM_ALLOC(in->pool, sim_bot_plan, 1);
    if (!plan) return sim_fail_memory(in->err);
    group->bot = plan;
    plan->skill = sim_read_float(from, "skill");
    plan->quarry = natural_quarry(level, index);
    for (uint32_t i = 0; i < sim_json_count(sim_json_get(in->root, "players")); i++)
        plan->has_rivals |= level->groups[i].count > 0 && level->groups[i].team != group->team;
    const cJSON *quarry = sim_json_get(from, "quarry"), *avoid = sim_json_get(from, "avoid");
    if (quarry) SIM_TRY(sim_read_selector(in, quarry, &plan->quarry));
    return avoid ? sim_read_selector(in, avoid, &plan->avoid) : SIM_OK;
}

sim_status sim_read_bots(sim_reader *in) {
    const cJSON *players = sim_json_get(in->root, "players"), *each = NULL;
    uint32_t index = 0, bots = 0;
    cJSON_ArrayForEach (each, players) in->groups[index++].team = team_of(players, each);
    index = 0;
    for (each = players->child; each; each = each->next, index++) {
        const cJSON *bot = sim_json_get(each, "bot");
        if (!bot) continue;
        SIM_TRY(read_bot(in, bot, index, &in->groups[index]));
        bots += in->groups[index].count;
        if (bots > SIM_MAX_BOTS)
            return sim_json_fail(in->err, bot, "this makes more than %d bots in all", SIM_MAX_BOTS);
    }
    return SIM_OK;
}
