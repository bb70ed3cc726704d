#include "core/stage.h"

#include "report.h"

#include <islesim/inspect.h>
#include <stdlib.h>
#include <string.h>

stage stage_make(const sim_level *level, const char *path) {
    stage self = {.level = level, .path = path, .info.size = sizeof self.info};
    sim_level_describe(level, &self.info);
    self.heights = sim_inspect_heights(level);
    self.scenario = cJSON_Parse(self.info.resolved);
    if (!self.scenario) exit((int)fail_memory());
    return self;
}

void stage_release(stage *self) {
    cJSON_Delete(self->scenario);
    *self = (stage){0};
}

/* Splits a place into its cell and the share of the way across it. */
static uint32_t cell_of(float metres, float extent, uint32_t samples, float *share) {
    float cells = (float)(samples - 1), along = clamped(metres / extent, 0, 1) * cells;
    float cell = fminf(floorf(along), cells - 1);
    *share = along - cell;
    return (uint32_t)cell;
}

float stage_ground(const stage *self, float x, float z) {
    if (!self->heights) return 0;
    const sim_level_info *info = &self->info;
    float east, south;
    size_t column = cell_of(x, info->extent_x, info->columns, &east);
    size_t row = cell_of(z, info->extent_z, info->rows, &south);
    const float *north_west = self->heights + row * info->columns + column;
    const float *south_west = north_west + info->columns;
    float corner = east > south ? north_west[1] : south_west[0];
    return north_west[0] + (corner - north_west[0]) * fmaxf(east, south) +
           (south_west[1] - corner) * fminf(east, south);
}

sim_vec3 stage_place(const stage *self, const double *numbers, size_t count) {
    float x = (float)numbers[0], next = (float)numbers[1];
    return count == 3 ? vec(x, next, (float)numbers[2]) : vec(x, stage_ground(self, x, next), next);
}

static bool share_asset(const stage *a, const stage *b, const char *name) {
    size_t size_a = 0, size_b = 0;
    const void *in_a = sim_inspect_asset(a->level, name, &size_a);
    const void *in_b = sim_inspect_asset(b->level, name, &size_b);
    return in_a && in_b && size_a == size_b && memcmp(in_a, in_b, size_a) == 0;
}

bool stages_share_land(const stage *a, const stage *b) {
    const cJSON *terrain = json_member(a->scenario, "terrain");
    const char *texture = cJSON_GetStringValue(json_member(terrain, "texture"));
    if (!cJSON_Compare(terrain, json_member(b->scenario, "terrain"), true) ||
        a->info.light != b->info.light || a->info.columns != b->info.columns ||
        a->info.rows != b->info.rows || a->info.extent_x != b->info.extent_x ||
        a->info.extent_z != b->info.extent_z || (texture && !share_asset(a, b, texture)))
        return false;
    size_t bytes = (size_t)a->info.columns * a->info.rows * sizeof *a->heights;
    return a->heights && b->heights ? memcmp(a->heights, b->heights, bytes) == 0
                                    : a->heights == b->heights;
}

const cJSON *stage_species(const stage *self, const char *name) {
    return name ? json_member(json_member(self->scenario, "species"), name) : NULL;
}

float number_in(const cJSON *object, const char *key, float otherwise) {
    const cJSON *item = json_member(object, key);
    return cJSON_IsNumber(item) ? (float)item->valuedouble : otherwise;
}
