/* What the parts of sim_level_lint share. */
#ifndef SIM_WORLD_LINT_H
#define SIM_WORLD_LINT_H

#include "nav/guide/navigator.h"
#include "world/level.h"

typedef struct sim_linter {
    const sim_level *level;
    sim_warner warner;
    uint32_t count;
    struct sim_haunts *haunts; /* for each profile; NULL if nobody walks, or somebody flies */
    sim_navigator *navigator;
    bool *short_of_memory; /* set if some route could not be judged */
} sim_linter;

typedef struct sim_lint_phrase {
    char text[320];
} sim_lint_phrase;

/* The message is the position followed by `problem`. */
void sim_lint_report(sim_linter *lint, const char *path, const char *key, sim_vec3 at,
                     const char *problem);

/* The prop or bridge that a body is deepest in, and by over `depth` metres; or SIM_NONE. */
uint32_t sim_lint_obstacle(const sim_scene *scene, const sim_profile *body, sim_vec3 at,
                           float depth);
/* `words` and then such as: props.3 ("wall"). */
sim_lint_phrase sim_lint_name_obstacle(const sim_level *level, const char *words, uint32_t owner);
/* As sim_level_misplacement, but it names the prop; empty if nothing is wrong. */
sim_lint_phrase sim_lint_misplacement(const sim_level *level, uint32_t species, sim_vec3 at,
                                      float yaw);

/* Finds where the walkers can get to from where they start. False if out of memory. */
bool sim_lint_find_haunts(sim_linter *lint, sim_pool *scratch);
/* Whether anyone can get to within `within` metres of a place, or to a marker. */
bool sim_lint_is_reached(const sim_linter *lint, sim_vec3 at, float within);
bool sim_lint_marker_is_reached(const sim_linter *lint, uint32_t marker);
/* False if the area has markers and nobody can get to any. */
bool sim_lint_area_is_reached(const sim_linter *lint, sim_rectangle area);
/* Whether a route leads from one place to within `within` metres of another. */
bool sim_lint_leads(const sim_level *level, uint32_t profile, sim_vec3 from, sim_vec3 to,
                    float within);

/* Whether a species goes by a navmesh or a roadmap, and where those lead it, or anyone. */
bool sim_lint_has_own_chart(const sim_level *level, uint32_t species);
bool sim_lint_chart_leads(const sim_linter *lint, uint32_t species, sim_vec3 from, sim_vec3 to,
                          float within);
bool sim_lint_any_chart_leads(const sim_linter *lint, sim_vec3 to, float within);

void sim_lint_brains(sim_linter *lint);
void sim_lint_groups(sim_linter *lint);
void sim_lint_waymarkers(sim_linter *lint);

#endif
