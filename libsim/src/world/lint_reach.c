/* Who can get where, by the waymarkers' components and the jumps between them. Doors count as open.
 */
#include "nav/tables/regions.h"
#include "world/lint.h"

enum { MOST_STARTS = 64 };

/* Where the bodies of one profile can get to. */
typedef struct sim_haunts {
    bool *components;             /* NULL if there are no such bodies */
    bool unknown;                 /* some are scattered where there are no markers to judge by */
    sim_vec3 starts[MOST_STARTS]; /* the first few, for straight walks that need no marker */
    uint32_t start_count;
} sim_haunts;

static sim_vec3 on_floor(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at) {
    at.y = sim_mover_landing(markers->scene, &markers->profiles[profile], at);
    return at;
}

static uint32_t component_at(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                             float within) {
    return sim_waymarkers_component(markers, profile, on_floor(markers, profile, at), within);
}

static bool walks(const sim_waymarkers *markers, uint32_t profile, sim_vec3 from, sim_vec3 to,
                  float within) {
    return sim_mover_reaches(markers->scene, &markers->profiles[profile],
                             on_floor(markers, profile, from), to, within);
}

/* The component in which a placed marker's jump lands; SIM_NO_MARKER if the profile makes none. */
static uint32_t landing_of(const sim_waymarkers *markers, uint32_t profile, uint32_t placed) {
    if (!(markers->placings[placed].leapers >> profile & 1)) return SIM_NO_MARKER;
    return markers
        ->components[profile][markers->placings[markers->plan->placed[placed].jump_to].marker];
}

bool sim_lint_leads(const sim_level *level, uint32_t profile, sim_vec3 from, sim_vec3 to,
                    float within) {
    const sim_waymarkers *markers = level->atlas.markers;
    if (walks(markers, profile, from, to, within)) return true;
    /* A goal on a narrow ledge is also within reach of the larger floor below. */
    uint32_t goal = component_at(markers, profile, to, within);
    uint32_t underfoot = component_at(markers, profile, to, 0);
    uint32_t open[SIM_MAX_PLACED_MARKERS + 1], count = 0;
    bool taken[SIM_MAX_PLACED_MARKERS] = {0};
    open[count++] = component_at(markers, profile, from, 0);
    while (count > 0 && goal != SIM_NO_MARKER) {
        uint32_t component = open[--count];
        if (component == goal || (component == underfoot && underfoot != SIM_NO_MARKER))
            return true;
        for (uint32_t i = 0; i < markers->placed_count; i++) {
            uint32_t landing = landing_of(markers, profile, i);
            if (taken[i] || landing == SIM_NO_MARKER ||
                markers->components[profile][markers->placings[i].marker] != component)
                continue;
            taken[i] = true;
            open[count++] = landing;
        }
    }
    return false;
}

static bool holds(sim_rectangle area, sim_vec3 at) {
    return sim_rectangle_at(&area, 1, sim_xz_of(at)) == 0;
}

/* Visits the markers in the cells that an area touches, a row of cells at a time. */
static sim_marker_range row_of(const sim_waymarkers *markers, sim_rectangle area, uint32_t row) {
    const uint32_t *start = markers->cell_start + (size_t)row * markers->columns;
    return (sim_marker_range){start[sim_waymarkers_column(markers, area.low.x)],
                              start[sim_waymarkers_column(markers, area.high.x) + 1]};
}

/* Bodies are scattered on the terrain if there is one, and so never on a roof. */
static void start_anywhere_in(const sim_waymarkers *markers, uint32_t profile, sim_rectangle area,
                              sim_haunts *haunts) {
    const sim_terrain *terrain = &markers->scene->terrain;
    bool any = false;
    for (uint32_t row = sim_waymarkers_row(markers, area.low.z);
         row <= sim_waymarkers_row(markers, area.high.z); row++) {
        sim_marker_range range = row_of(markers, area, row);
        for (uint32_t i = range.begin; i < range.end; i++) {
            sim_vec3 at = markers->at[i];
            uint32_t component = markers->components[profile][i];
            if (component == SIM_NO_MARKER || !holds(area, at) ||
                (sim_terrain_covers(terrain, sim_xz_of(at)) &&
                 at.y > sim_terrain_surface(terrain, sim_xz_of(at)).height +
                            markers->profiles[profile].step))
                continue;
            any = haunts->components[component] = true;
        }
    }
    haunts->unknown |= !any;
}

static void start_group(const sim_level *level, const sim_group *group, uint32_t profile,
                        sim_haunts *haunts) {
    const sim_waymarkers *markers = level->atlas.markers;
    sim_place place = group->place.given ? group->place : group->connected_to;
    if (!place.given) {
        sim_rectangle map = {level->scene.low, level->scene.high};
        start_anywhere_in(
            markers, profile,
            group->has_area ? (sim_rectangle){group->area_low, group->area_high} : map, haunts);
        return;
    }
    sim_vec3 at = sim_place_resolve(&level->scene.terrain, place);
    uint32_t component = component_at(markers, profile, at, group->place.given ? 0 : 1);
    if (component != SIM_NO_MARKER) haunts->components[component] = true;
    if (haunts->start_count < MOST_STARTS) haunts->starts[haunts->start_count++] = at;
}

static void spread_by_jumps(const sim_waymarkers *markers, uint32_t profile, bool *components) {
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = 0; i < markers->placed_count; i++) {
            uint32_t landing = landing_of(markers, profile, i);
            uint32_t take_off = markers->components[profile][markers->placings[i].marker];
            if (landing != SIM_NO_MARKER && take_off != SIM_NO_MARKER && components[take_off] &&
                !components[landing])
                grew = components[landing] = true;
        }
    }
}

bool sim_lint_find_haunts(sim_linter *lint, sim_pool *scratch) {
    const sim_level *level = lint->level;
    const sim_waymarkers *markers = level->atlas.markers;
    sim_haunts *all = SIM_ALLOC(scratch, sim_haunts, markers->profile_count);
    if (!all) return false;
    bool anyone_walks = false, anyone_flies = false;
    for (uint32_t i = 0; i < level->blueprint.group_count; i++) {
        const sim_group *group = &level->blueprint.groups[i];
        const sim_traits *traits = &level->catalog.traits[group->species];
        if (group->count == 0) continue;
        anyone_flies |= traits->profile.flies && traits->stride > 0;
        if (traits->nav_profile == SIM_NONE) continue;
        sim_haunts *haunts = &all[traits->nav_profile];
        if (!haunts->components) haunts->components = SIM_ALLOC(scratch, bool, markers->count);
        if (!haunts->components) return false;
        start_group(level, group, traits->nav_profile, haunts);
        anyone_walks = true;
    }
    for (uint32_t profile = 0; profile < markers->profile_count; profile++)
        if (all[profile].components) spread_by_jumps(markers, profile, all[profile].components);
    lint->haunts = anyone_walks && !anyone_flies ? all : NULL;
    return true;
}

static bool includes(const sim_haunts *haunts, uint32_t component) {
    return haunts->components &&
           (haunts->unknown || (component != SIM_NO_MARKER && haunts->components[component]));
}

bool sim_lint_is_reached(const sim_linter *lint, sim_vec3 at, float within) {
    const sim_waymarkers *markers = lint->level->atlas.markers;
    if (!lint->haunts) return true;
    for (uint32_t profile = 0; profile < markers->profile_count; profile++) {
        const sim_haunts *haunts = &lint->haunts[profile];
        if (haunts->components && includes(haunts, component_at(markers, profile, at, within)))
            return true;
        for (uint32_t i = 0; i < haunts->start_count; i++)
            if (walks(markers, profile, haunts->starts[i], at, within)) return true;
    }
    return sim_lint_any_chart_leads(lint, at, within);
}

static bool is_haunted(const sim_linter *lint, uint32_t marker) {
    const sim_waymarkers *markers = lint->level->atlas.markers;
    for (uint32_t profile = 0; profile < markers->profile_count; profile++)
        if (includes(&lint->haunts[profile], markers->components[profile][marker])) return true;
    return false;
}

bool sim_lint_marker_is_reached(const sim_linter *lint, uint32_t marker) {
    return !lint->haunts || is_haunted(lint, marker) ||
           sim_lint_is_reached(lint, lint->level->atlas.markers->at[marker], 0);
}

bool sim_lint_area_is_reached(const sim_linter *lint, sim_rectangle area) {
    const sim_waymarkers *markers = lint->level->atlas.markers;
    if (!lint->haunts) return true;
    bool any = false;
    for (uint32_t row = sim_waymarkers_row(markers, area.low.z);
         row <= sim_waymarkers_row(markers, area.high.z); row++) {
        sim_marker_range range = row_of(markers, area, row);
        for (uint32_t i = range.begin; i < range.end; i++) {
            if (!holds(area, markers->at[i])) continue;
            if (is_haunted(lint, i)) return true;
            any = true;
        }
    }
    sim_xz middle = sim_xz_scale(sim_xz_advance(area.low, area.high, 1), 0.5f);
    sim_place centre = {.at = {middle.x, 0, middle.z}, .on_terrain = true};
    return !any ||
           sim_lint_any_chart_leads(lint, sim_place_resolve(&markers->scene->terrain, centre), 0);
}
