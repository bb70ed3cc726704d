/* Bodies that start where they do not belong, and goals, homes and food that are out of reach. */
#include "world/lint.h"

#include <stdio.h>

static const float THEREABOUTS = 1; /* m from a goal or a home */
static const char *const OUT_OF_REACH =
    "is out of reach: no route leads there from where anyone starts";

/* `from` is not given for those that are scattered anywhere. */
static void lint_destination(sim_linter *lint, const sim_group *group, const char *key,
                             sim_place from, sim_place place) {
    const sim_level *level = lint->level;
    const sim_waymarkers *markers = level->atlas.markers;
    uint32_t profile = level->catalog.traits[group->species].nav_profile;
    if (!place.given || profile == SIM_NONE) return;
    sim_vec3 to = sim_waymarkers_resolve(markers, place);
    sim_vec3 start = sim_waymarkers_resolve(markers, from);
    bool reached = !from.given ? sim_lint_is_reached(lint, to, THEREABOUTS)
                   : sim_lint_has_own_chart(level, group->species)
                       ? sim_lint_chart_leads(lint, group->species, start, to, THEREABOUTS)
                       : sim_lint_leads(level, profile, start, to, THEREABOUTS);
    if (reached) return;
    sim_lint_phrase fault = sim_lint_misplacement(level, group->species, to, group->yaw);
    bool could_leap =
        level->catalog.traits[group->species].profile.speed > 0 &&
        !sim_algo_walks_mesh(level->blueprint.species[group->species].navigation.algo);
    sim_lint_report(lint, group->json_path, key, to,
                    *fault.text  ? fault.text
                    : could_leap ? "is out of reach: no route leads there, and only "
                                   "\"navigation\": \"navmesh\" finds jumps and drops by itself"
                                 : "is out of reach: no route leads there");
}

static void lint_walks(sim_linter *lint, const sim_group *group, sim_places_in_order via) {
    const sim_level *level = lint->level;
    bool inert = level->catalog.traits[group->species].stride == 0 ||
                 (level->blueprint.species[group->species].brain == SIM_NONE && !group->bot);
    if (inert && (group->goal.given || via.count > 0))
        sim_lint_report(lint, group->json_path, group->goal.given ? "goal" : "via",
                        sim_waymarkers_resolve(level->atlas.markers,
                                               group->goal.given ? group->goal : via.places[0]),
                        level->blueprint.species[group->species].role == SIM_ROLE_PLAYER
                            ? "has no effect: she has no speed or no bot"
                            : "has no effect: the species has no speed or no brain");
    sim_place start = group->place.given ? group->place : group->connected_to, from = start;
    for (uint32_t i = 0; i < via.count; i++) {
        char key[16];
        snprintf(key, sizeof key, "via.%u", i);
        uint32_t before = lint->count;
        lint_destination(lint, group, key, from, via.places[i]);
        if (lint->count == before) from = via.places[i];
    }
    lint_destination(lint, group, "goal", from, group->goal);
    lint_destination(lint, group, "home", start, group->home);
}

/* m from food at which the one with the longest reach can take it. */
static float longest_reach(const sim_blueprint *plan, const sim_species *food) {
    float longest = 0;
    for (uint32_t i = 0; i < plan->species_count; i++)
        longest = sim_max(longest, plan->species[i].radius + plan->species[i].reach);
    return longest + food->radius;
}

static void lint_food(sim_linter *lint, const sim_group *group) {
    const sim_level *level = lint->level;
    sim_place place = group->place.given ? group->place : group->connected_to;
    if (place.given) {
        sim_vec3 at = sim_place_resolve(&level->scene.terrain, place);
        if (!sim_lint_is_reached(
                lint, at,
                longest_reach(&level->blueprint, &level->blueprint.species[group->species])))
            sim_lint_report(lint, group->json_path, group->place.given ? "at" : "connected_to", at,
                            OUT_OF_REACH);
    } else if (group->has_area && !sim_lint_area_is_reached(
                                      lint, (sim_rectangle){group->area_low, group->area_high})) {
        sim_xz middle = sim_xz_scale(sim_xz_advance(group->area_low, group->area_high, 1), 0.5f);
        sim_place centre = {.at = {middle.x, 0, middle.z}, .on_terrain = true};
        sim_lint_report(
            lint, group->json_path, "area", sim_place_resolve(&level->scene.terrain, centre),
            "is the middle of an area to which no route leads from where anyone starts");
    }
}

void sim_lint_groups(sim_linter *lint) {
    const sim_level *level = lint->level;
    for (uint32_t i = 0; i < level->blueprint.group_count; i++) {
        const sim_group *group = &level->blueprint.groups[i];
        if (group->count == 0 || group->hosted ||
            level->blueprint.species[group->species].role == SIM_ROLE_THING)
            continue;
        sim_vec3 at = sim_place_resolve(&level->scene.terrain, group->place);
        sim_lint_phrase fault = {""};
        if (group->place.given)
            fault = sim_lint_misplacement(level, group->species, at, group->yaw);
        if (*fault.text)
            sim_lint_report(lint, group->json_path, "at", at, fault.text);
        else if (sim_species_in(level->catalog.food, group->species))
            lint_food(lint, group);
        else
            lint_walks(lint, group, level->blueprint.vias[i]);
    }
}
