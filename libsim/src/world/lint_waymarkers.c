/* Placed waymarkers that nobody can use, and their links and jumps that nobody can take. */
#include "world/lint.h"

#include <stdio.h>

enum { MOST_PROBES = 1 << 16 };

typedef struct marker_path {
    char text[48];
} marker_path;

static marker_path path_of(uint32_t placed) {
    marker_path path;
    snprintf(path.text, sizeof path.text, "navigation.waymarkers.%u", placed);
    return path;
}

static bool anyone_stands(const sim_waymarkers *markers, uint32_t marker) {
    for (uint32_t i = 0; i < markers->profile_count; i++)
        if (markers->components[i][marker] != SIM_NO_MARKER) return true;
    return false;
}

/* Of those that walk, of which there is one. */
static uint32_t narrowest_species(const sim_catalog *catalog) {
    uint32_t narrowest = SIM_NONE;
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->traits[i].nav_profile != SIM_NONE &&
            (narrowest == SIM_NONE ||
             catalog->traits[i].profile.radius < catalog->traits[narrowest].profile.radius))
            narrowest = i;
    return narrowest;
}

/* The first prop that a body meets above its step, on the straight line to `to`; *at is where. */
static uint32_t first_obstacle(const sim_scene *scene, sim_profile body, sim_vec3 to,
                               sim_vec3 *at) {
    sim_vec3 from = *at, by = sim_vec3_sub(to, from);
    float lift = sim_min(body.step, body.height / 2);
    body.height -= lift;
    uint32_t probes = sim_min_u32(sim_mover_steps(&body, sim_vec3_length(by)), MOST_PROBES);
    for (uint32_t i = 1; i < probes; i++) {
        *at = sim_vec3_advance(from, by, (float)i / (float)probes);
        if (sim_terrain_covers(&scene->terrain, sim_xz_of(*at)))
            at->y = sim_max(at->y, sim_terrain_surface(&scene->terrain, sim_xz_of(*at)).height);
        uint32_t owner =
            sim_lint_obstacle(scene, &body, sim_vec3_raise(*at, lift), 2 * SIM_MOVER_SKIN);
        if (owner != SIM_NONE) return owner;
    }
    *at = from;
    return SIM_NONE;
}

static void lint_link(sim_linter *lint, sim_marker_pair pair, const sim_profile *body) {
    const sim_waymarkers *markers = lint->level->atlas.markers;
    uint32_t from = markers->placings[pair.from].marker, to = markers->placings[pair.to].marker;
    if ((sim_waymarkers_link(markers, from, to) && !sim_waymarkers_jumps(markers, from, to)) ||
        !anyone_stands(markers, from) || !anyone_stands(markers, to))
        return;
    sim_vec3 at = markers->at[from], end = markers->at[to];
    sim_lint_phrase problem;
    if (sim_mover_reaches(markers->scene, body, at, end, 0) &&
        sim_mover_reaches(markers->scene, body, end, at, 0)) {
        snprintf(problem.text, sizeof problem.text,
                 "starts a link to waymarker %u over a border that only boundary waymarkers cross",
                 pair.to);
    } else {
        uint32_t owner = first_obstacle(markers->scene, *body, end, &at);
        snprintf(problem.text, sizeof problem.text,
                 owner == SIM_NONE ? "starts a link to waymarker %u that nobody can walk both ways"
                                   : "is where the link to waymarker %u goes through",
                 pair.to);
        if (owner != SIM_NONE) problem = sim_lint_name_obstacle(lint->level, problem.text, owner);
    }
    sim_lint_report(lint, path_of(pair.from).text, "links", at, problem.text);
}

static void lint_marker(sim_linter *lint, uint32_t placed, uint32_t species) {
    const sim_waymarkers *markers = lint->level->atlas.markers;
    const sim_placing *placing = &markers->placings[placed];
    sim_vec3 at = markers->at[placing->marker];
    marker_path path = path_of(placed);
    if (!anyone_stands(markers, placing->marker)) {
        sim_lint_phrase fault = sim_lint_misplacement(lint->level, species, at, 0);
        sim_lint_report(lint, path.text, "at", at,
                        *fault.text ? fault.text : "leaves no room to stand");
        return;
    }
    if (!sim_lint_marker_is_reached(lint, placing->marker))
        sim_lint_report(lint, path.text, "at", at,
                        "is out of reach: no route leads there from where anyone starts");
    if (markers->plan->placed[placed].jump_to != SIM_NO_MARKER && placing->leapers == 0)
        sim_lint_report(lint, path.text, "jump_to", at, "starts a jump that no species can make");
}

void sim_lint_waymarkers(sim_linter *lint) {
    const sim_catalog *catalog = &lint->level->catalog;
    const sim_marker_plan *plan = lint->level->atlas.markers->plan;
    if (catalog->profile_count == 0) return;
    uint32_t species = narrowest_species(catalog);
    for (uint32_t i = 0; i < plan->placed_count; i++) lint_marker(lint, i, species);
    for (uint32_t i = 0; i < plan->link_count; i++)
        lint_link(lint, plan->links[i], &catalog->traits[species].profile);
}
