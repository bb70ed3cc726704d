/* Who can get where, among species that do without waymarkers. Doors count as open. */
#include "nav/guide/route.h"
#include "world/lint.h"

bool sim_lint_has_own_chart(const sim_level *level, uint32_t species) {
    return level->catalog.traits[species].nav_profile != SIM_NONE &&
           sim_layer_kind_of(level->blueprint.species[species].navigation.algo) !=
               SIM_LAYER_MARKERS;
}

bool sim_lint_chart_leads(const sim_linter *lint, uint32_t species, sim_vec3 from, sim_vec3 to,
                          float within) {
    const sim_level *level = lint->level;
    const sim_traits *traits = &level->catalog.traits[species];
    from.y = sim_mover_landing(&level->open_scene, &traits->profile, from);
    sim_journey journey = {
        traits->nav_profile, level->blueprint.species[species].navigation, from, to, within, false};
    sim_status status =
        sim_navigator_prepare(lint->navigator, journey.profile, journey.method.algo, NULL);
    if (status == SIM_ERR_MEMORY) *lint->short_of_memory = true;
    if (status != SIM_OK) return true;
    const sim_way *way;
    return sim_route_find(lint->navigator, 0, &journey, &(sim_effort){.budget = 1}, &way) !=
           SIM_FOUND_NONE;
}

bool sim_lint_any_chart_leads(const sim_linter *lint, sim_vec3 to, float within) {
    const sim_level *level = lint->level;
    for (uint32_t i = 0; i < level->blueprint.group_count; i++) {
        const sim_group *group = &level->blueprint.groups[i];
        if (group->count == 0 || !sim_lint_has_own_chart(level, group->species)) continue;
        sim_place start = group->place.given ? group->place : group->connected_to;
        if (!start.given) { /* they may be scattered anywhere in their area */
            sim_xz middle =
                sim_xz_scale(sim_xz_advance(group->area_low, group->area_high, 1), 0.5f);
            start = (sim_place){.at = {middle.x, 0, middle.z}, .on_terrain = true};
            sim_vec3 at = sim_place_resolve(&level->scene.terrain, start);
            if (!group->has_area || sim_level_misplacement(level, group->species, at, 0))
                return true;
        }
        if (sim_lint_chart_leads(lint, group->species,
                                 sim_place_resolve(&level->scene.terrain, start), to, within))
            return true;
    }
    return false;
}
