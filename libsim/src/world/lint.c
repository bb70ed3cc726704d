/* Finds what loads but is probably a mistake. */
#include "world/lint.h"

#include <stdio.h>

static const float INSIDE = 0.05f; /* m */
static const char IN_A_PROP[] = "is inside a prop or a bridge";

static double to_centimetres(float metres) {
    return floor(100.0 * metres + 0.5) / 100;
}

void sim_lint_report(sim_linter *lint, const char *path, const char *key, sim_vec3 at,
                     const char *problem) {
    char full[128];
    snprintf(full, sizeof full, "%s.%s", path, key);
    sim_warn(&lint->warner, lint->level->blueprint.file, full, "[%.7g, %.7g, %.7g] %s",
             to_centimetres(at.x), to_centimetres(at.y), to_centimetres(at.z), problem);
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
    if (sim_mover_depth(scene, body, at) > INSIDE) return IN_A_PROP;
    if (scene->terrain.heights && !sim_terrain_covers(&scene->terrain, spot))
        return "is off the terrain";
    if (!walks || sim_mover_stand(scene, body, at, &stance)) return NULL;
    sim_surface surface;
    return sim_surface_below(scene, spot, at.y + body->step, &surface)
               ? "is on ground too steep to walk"
               : "has nothing to stand on";
}

uint32_t sim_lint_obstacle(const sim_scene *scene, const sim_profile *body, sim_vec3 at,
                           float depth) {
    sim_solid_list near = sim_scene_solids_near(scene, sim_xz_of(at));
    sim_filter filter = sim_scene_filter(scene, SIM_AGENCY_WALKING);
    uint32_t owner = SIM_NONE;
    for (uint32_t i = 0; i < near.count; i++) {
        const sim_solid *solid = &scene->solids[near.indices[i]];
        float inside = sim_solid_stops(solid, &filter) ? sim_mover_depth_in(solid, body, at) : 0;
        if (inside <= depth) continue;
        depth = inside;
        owner = solid->owner;
    }
    return owner;
}

sim_lint_phrase sim_lint_name_obstacle(const sim_level *level, const char *words, uint32_t owner) {
    const sim_blueprint *plan = &level->blueprint;
    bool is_prop = owner < plan->prop_count;
    uint32_t index = is_prop ? owner : owner - plan->prop_count;
    const char *name = is_prop ? plan->props[index].name : plan->bridges[index].name;
    sim_lint_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.100s %s.%u%s%.150s%s", words,
             is_prop ? "props" : "bridges", index, name ? " (\"" : "", name ? name : "",
             name ? "\")" : "");
    return phrase;
}

sim_lint_phrase sim_lint_misplacement(const sim_level *level, uint32_t species, sim_vec3 at,
                                      float yaw) {
    const char *fault = sim_level_misplacement(level, species, at, yaw);
    sim_profile body =
        sim_profile_facing(&level->catalog.traits[species].profile, sim_xz_from_yaw(yaw));
    uint32_t owner =
        fault == IN_A_PROP ? sim_lint_obstacle(&level->scene, &body, at, INSIDE) : SIM_NONE;
    if (owner != SIM_NONE) return sim_lint_name_obstacle(level, "is inside", owner);
    sim_lint_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s", fault ? fault : "");
    return phrase;
}

static void lint_structures(sim_linter *lint) {
    const sim_blueprint *plan = &lint->level->blueprint;
    const sim_scene *scene = &lint->level->scene;
    char path[32];
    for (uint32_t i = 0; i < plan->prop_count; i++) {
        sim_place place = plan->props[i].place;
        if (!scene->terrain.heights || !place.on_terrain ||
            sim_terrain_covers(&scene->terrain, sim_xz_of(place.at)))
            continue;
        snprintf(path, sizeof path, "props.%u", i);
        sim_lint_report(lint, path, "at", place.at, "is off the terrain");
    }
    if (lint->level->largest_walker == SIM_NONE) return;
    const sim_profile *body = &lint->level->catalog.profiles[lint->level->largest_walker];
    for (uint32_t i = 0; i < plan->bridge_count; i++) {
        const sim_solid *deck = &scene->solids[scene->solid_count - plan->bridge_count + i];
        snprintf(path, sizeof path, "bridges.%u", i);
        if (!sim_profile_climbs(body, deck->rise * deck->rise))
            sim_lint_report(lint, path, "to",
                            sim_place_resolve(&scene->terrain, plan->bridges[i].to),
                            "makes the deck too steep to walk");
        sim_xz middle = sim_xz_of(deck->centre);
        if (sim_terrain_covers(&scene->terrain, middle) &&
            sim_terrain_surface(&scene->terrain, middle).height >
                deck->centre.y + deck->half.y + 0.05f)
            sim_lint_report(lint, path, "from",
                            sim_place_resolve(&scene->terrain, plan->bridges[i].from),
                            "puts the middle of the deck under ground");
    }
}

uint32_t sim_level_lint(const sim_level *level, sim_warning_fn *warn, void *user) {
    const sim_threads one_thread = {.count = 1};
    sim_navigator navigator;
    sim_navigator_init(&navigator, &level->atlas, &level->open_scene, &one_thread, 1,
                       level->pool.allocator);
    bool short_of_memory = false;
    sim_linter lint = {.level = level,
                       .warner = {warn, user},
                       .navigator = &navigator,
                       .short_of_memory = &short_of_memory};
    sim_pool scratch = {.allocator = level->pool.allocator};
    if (!sim_lint_find_haunts(&lint, &scratch)) short_of_memory = true;
    lint_structures(&lint);
    sim_lint_waymarkers(&lint);
    sim_lint_groups(&lint);
    sim_lint_brains(&lint);
    if (short_of_memory) {
        sim_warn(&lint.warner, level->blueprint.file, NULL,
                 "out of memory, so what is out of reach was not checked");
        lint.count++;
    }
    sim_navigator_release(&navigator);
    sim_pool_release(&scratch);
    return lint.count;
}
