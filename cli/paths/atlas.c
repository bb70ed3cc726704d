#include "atlas.h"

#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

exit_status search_settle(search_request *request) {
    if (request->epsilon == 0) return EXIT_DONE;
    if (!request->algo) request->algo = "weighted";
    if (strcmp(request->algo, "weighted") == 0 || strcmp(request->algo, "roadmap") == 0)
        return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "--epsilon is the bound of --algo weighted or roadmap, not of '%s'",
                request->algo);
}

static exit_status open_grid(atlas *self, text_list settings, output_guard *guard) {
    if (settings.count || self->request.species)
        return fail(EXIT_BAD_INPUT, "%s is for a scenario, but '%s' is a grid",
                    settings.count ? "--set" : "--species", self->path);
    guard_input(self->path, guard);
    TRY(guard->status);
    TRY(grid_read(&self->grid, self->path));
    self->width = self->grid.columns;
    self->depth = self->grid.rows;
    const char *algo = self->request.algo;
    self->by_cell = !algo || (strcmp(algo, "navmesh") != 0 && strcmp(algo, "anyangle") != 0);
    return EXIT_DONE;
}

static exit_status open_level(atlas *self, text_list settings, output_guard *guard) {
    if (!self->request.species) self->request.species = USUAL_SPECIES;
    sim_level_def def = scenario_def(self->path, settings);
    def.threads.count = (uint32_t)self->request.threads;
    TRY(load_guarded_level(&def, guard, &self->level));
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(self->level, &info);
    self->width = info.has_terrain ? info.extent_x : 0;
    self->depth = info.has_terrain ? info.extent_z : 0;
    return EXIT_DONE;
}

exit_status atlas_open(atlas *self, const char *path, const search_request *request,
                       text_list settings, output_guard *guard) {
    *self = (atlas){.path = path, .request = *request};
    return is_grid_name(path) ? open_grid(self, settings, guard)
                              : open_level(self, settings, guard);
}

exit_status atlas_prepare(atlas *self) {
    sim_pathfinder_def def;
    sim_pathfinder_def_init(&def, sizeof def);
    def.level = self->level;
    def.grid = self->grid.open;
    def.grid_columns = self->grid.columns;
    def.grid_rows = self->grid.rows;
    def.species = self->request.species;
    def.algo = self->request.algo;
    def.epsilon = (float)self->request.epsilon;
    def.budget = (uint32_t)self->request.budget;
    def.threads.count = (uint32_t)self->request.threads;
    sim_error error;
    return sim_pathfinder_create(&def, &self->finder, &error) == SIM_OK ? EXIT_DONE
                                                                        : fail_with(&error);
}

exit_status atlas_ends(const atlas *self, sim_segment *ends) {
    sim_error error;
    if (!atlas_locate(self, &self->request.from, &ends->from, &error))
        return fail(EXIT_BAD_INPUT, "--from: %s", error.message);
    if (!atlas_locate(self, &self->request.to, &ends->to, &error))
        return fail(EXIT_BAD_INPUT, "--to: %s", error.message);
    return EXIT_DONE;
}

void atlas_close(atlas *self) {
    sim_pathfinder_destroy(self->finder);
    sim_level_destroy(self->level);
    free(self->grid.open);
}

/* The far edges hold corners, but no cells. */
static bool is_on_grid(const atlas *self, sim_vec3 point) {
    if (point.x < 0 || point.z < 0) return false;
    return self->by_cell ? point.x < self->width && point.z < self->depth
                         : point.x <= self->width && point.z <= self->depth;
}

static bool settle_on_level(const atlas *self, bool has_height, sim_vec3 *point) {
    sim_vec3 sky = {point->x, FARTHEST_PLACE, point->z};
    sim_probe probe = {.size = sizeof probe};
    bool on_terrain = self->width > 0 && !has_height;
    if (sim_level_probe(self->level, sky, on_terrain, &probe, NULL) != SIM_OK)
        /* Without terrain, a place over a crack in a mesh is still within the level. */
        return has_height && self->width == 0;
    if (!has_height) point->y = probe.height;
    return true;
}

bool atlas_locate(const atlas *self, const number_list *place, sim_vec3 *point, sim_error *error) {
    double x = place->values[0], z = place->values[place->count - 1];
    double y = place->count == 3 ? place->values[1] : 0;
    bool near = fmax(fmax(fabs(x), fabs(y)), fabs(z)) <= FARTHEST_PLACE;
    if (near) *point = (sim_vec3){(float)x, (float)y, (float)z};
    if (near &&
        (self->level ? settle_on_level(self, place->count == 3, point) : is_on_grid(self, *point)))
        return true;

    char *text = error->message;
    size_t room = sizeof error->message;
    if (!near)
        snprintf(text, room, "has a coordinate beyond %d", FARTHEST_PLACE);
    else if (self->width > 0)
        snprintf(text, room, "(%g, %g) is off the map, which runs from (0, 0) to (%g, %g)", x, z,
                 self->width - self->by_cell, self->depth - self->by_cell);
    else
        snprintf(text, room, "(%g, %g) has nothing to stand on", x, z);
    return false;
}

const char *path_status_name(sim_path_status status) {
    return status == SIM_PATH_COMPLETE  ? "complete"
           : status == SIM_PATH_PARTIAL ? "partial"
                                        : "unreachable";
}
