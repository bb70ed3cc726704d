/* Finds what loads but is probably a mistake. */
#include "world/level.h"

#include <stdio.h>

typedef struct linter {
    const sim_level *level;
    sim_warner warner;
    uint32_t count;
} linter;

static void report(linter *lint, const char *path, const char *key, const char *problem) {
    char full[128];
    snprintf(full, sizeof full, "%s.%s", path, key);
    sim_warn(&lint->warner, lint->level->blueprint.file, full, "%s", problem);
    lint->count++;
}

const char *sim_misplacement(const sim_scene *scene, const sim_traits *traits, sim_vec3 at,
                             float yaw) {
    sim_profile turned = sim_profile_facing(&traits->profile, sim_xz_from_yaw(yaw));
    const sim_profile *body = &turned;
    bool walks = traits->stride > 0 && !body->flies;
    sim_xz spot = sim_xz_of(at);
    sim_stance stance;
    if (sim_mover_stand(scene, body, at, &stance)) return NULL;
    if (sim_terrain_covers(&scene->terrain, spot) &&
        at.y < sim_terrain_surface(&scene->terrain, spot).height - 0.05f)
        return "is under ground";
    if (walks) at.y = sim_mover_landing(scene, body, at);
    if (at.y <= scene->terrain.sea_level) return "is in the sea";
    if (sim_mover_depth(scene, body, at) > 0.05f) return "is inside a prop or a bridge";
    if (scene->terrain.heights && !sim_terrain_covers(&scene->terrain, spot))
        return "is off the terrain";
    if (!walks || sim_mover_stand(scene, body, at, &stance)) return NULL;
    sim_surface surface;
    return sim_surface_below(scene, spot, at.y + body->step, &surface)
               ? "is on ground too steep to walk"
               : "has nothing to stand on";
}

static uint32_t region_at(const sim_level *level, const sim_traits *traits, sim_vec3 at,
                          float within) {
    at.y = sim_mover_landing(&level->scene, &traits->profile, at);
    return sim_waymarkers_component(&level->markers, traits->nav_profile, at, within);
}

static void lint_destination(linter *lint, const sim_group *group, const char *key,
                             sim_place place) {
    const sim_level *level = lint->level;
    const sim_traits *traits = &level->catalog.traits[group->species];
    if (!place.given || traits->nav_profile == SIM_NONE) return;
    const float within = 1; /* m */
    sim_vec3 to = sim_place_resolve(&level->scene.terrain, place);
    sim_vec3 from = sim_place_resolve(&level->scene.terrain, group->place);
    if (group->place.given && sim_mover_reaches(&level->scene, &traits->profile, from, to, within))
        return;
    uint32_t region = region_at(level, traits, to, within);
    const char *fault = sim_level_misplacement(level, group->species, to, group->yaw);
    if (region == SIM_NO_MARKER && fault)
        report(lint, group->json_path, key, fault);
    else if (region == SIM_NO_MARKER ||
             (group->place.given && region != region_at(level, traits, from, 0)))
        report(lint, group->json_path, key, "no route leads there from where it starts");
}

static void lint_group(linter *lint, const sim_group *group) {
    const sim_level *level = lint->level;
    if (group->count == 0 || group->hosted) return;
    sim_vec3 at = sim_place_resolve(&level->scene.terrain, group->place);
    const char *fault =
        group->place.given ? sim_level_misplacement(level, group->species, at, group->yaw) : NULL;
    if (fault) {
        report(lint, group->json_path, "at", fault);
        return;
    }
    if (group->goal.given && (level->catalog.traits[group->species].stride == 0 ||
                              level->blueprint.species[group->species].brain == SIM_NONE))
        report(lint, group->json_path, "goal",
               "has no effect: the species has no speed or no brain");
    lint_destination(lint, group, "goal", group->goal);
    lint_destination(lint, group, "home", group->home);
}

static void lint_structures(linter *lint) {
    const sim_blueprint *plan = &lint->level->blueprint;
    const sim_scene *scene = &lint->level->scene;
    char path[32];
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        sim_place place = plan->props[i].place;
        if (!scene->terrain.heights || !place.on_terrain ||
            sim_terrain_covers(&scene->terrain, sim_xz_of(place.at)))
            continue;
        snprintf(path, sizeof path, "props.%u", i);
        report(lint, path, "at", "is off the terrain");
    }
    if (lint->level->largest_walker == SIM_NONE) return;
    const sim_profile *body = &lint->level->catalog.profiles[lint->level->largest_walker];
    for (uint32_t i = 0; i < plan->bridge_count; i++) {
        const sim_solid *deck = &scene->solids[scene->solid_count - plan->bridge_count + i];
        snprintf(path, sizeof path, "bridges.%u", i);
        if (!sim_profile_climbs(body, deck->rise * deck->rise))
            report(lint, path, "to", "makes the deck too steep to walk");
        sim_xz middle = sim_xz_of(deck->centre);
        if (sim_terrain_covers(&scene->terrain, middle) &&
            sim_terrain_surface(&scene->terrain, middle).height >
                deck->centre.y + deck->half.y + 0.05f)
            report(lint, path, "from", "puts the middle of the deck under ground");
    }
}

uint32_t sim_level_lint(const sim_level *level, sim_warning_fn *warn, void *user) {
    linter lint = {level, {warn, user}, 0};
    lint_structures(&lint);
    for (uint32_t i = 0; i < level->blueprint.group_count; i++)
        lint_group(&lint, &level->blueprint.groups[i]);
    return lint.count;
}
