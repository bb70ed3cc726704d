#include "hud/chart.h"

#include "core/list.h"
#include "hud/canvas.h"
#include "land/light.h"

#include <islesim/inspect.h>
#include <string.h>

enum { SIDE = PICTURE_SIDE, LAST = SIDE - 1 };
enum { DEEP = 0x2a86d6, SHALLOW = 0x62d2ea, SAND = 0xf5e0a0, GRASS = 0x8fd45a, HILL = 0x5aa847 };
enum { ROCK = 0xa89c92, SNOW = 0xffffff, BEYOND = 0x39304a, FLOOR = 0xe2dbcf, WALL = 0x6b5d70 };
enum { LEAVES = 0x2f8a45, PLANKS = 0xc98a4b, NIGHTFALL = 0x232a6b };

static void fit(chart *self, const stage *level) {
    float west = 0, north = 0, east = 0, south = 0;
    sim_outline solid;
    if (level->heights) {
        east = level->info.extent_x;
        south = level->info.extent_z;
    }
    for (size_t i = 0; !level->heights && sim_inspect_outline(level->level, i, &solid); i++)
        for (uint32_t k = 0; k < solid.corner_count; k++) {
            west = fminf(west, solid.corners[k].x);
            east = fmaxf(east, solid.corners[k].x);
            north = fminf(north, solid.corners[k].z);
            south = fmaxf(south, solid.corners[k].z);
        }
    self->side = fmaxf(fmaxf(east - west, south - north), 10);
    self->west = (west + east - self->side) / 2;
    self->north = (north + south - self->side) / 2;
}

static colour blend(colour below, uint32_t above, float share) {
    return share <= 0 ? below : share >= 1 ? rgb(above) : colour_mix(below, rgb(above), share);
}

/* The slopes are rises toward the east and the south. */
static colour ground_colour(const stage *level, bool sandy, float height, float east, float south) {
    float above = height - (level->info.has_sea ? level->info.sea_level : -2);
    if (level->info.has_sea && above <= 0) return blend(rgb(SHALLOW), DEEP, -above / 5);
    colour paint = blend(rgb(sandy ? SAND : GRASS), sandy ? PLANKS : HILL, above / 45);
    if (level->info.has_sea) paint = blend(paint, SAND, 2.5f - above * 2);
    paint = blend(paint, ROCK, (east * east + south * south - 0.55f) * 2);
    paint = blend(paint, SNOW, (above - 85) / 10);
    float lit = (east + south) / (1 + fabsf(east + south));
    return lit > 0 ? blend(paint, SNOW, lit * 0.3f) : blend(paint, BEYOND, -lit * 0.45f);
}

static void paint_ground(const chart *self, const stage *level) {
    float step = self->side / LAST, above[SIDE];
    const char *material =
        cJSON_GetStringValue(json_member(json_member(level->scenario, "terrain"), "material"));
    bool sandy = material && strcmp(material, "sand") == 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            float x = self->west + (float)column * step, z = self->north + (float)row * step;
            float height = stage_ground(level, x, z);
            float east = column ? (height - above[column - 1]) / step : 0;
            float south = row ? (height - above[column]) / step : 0;
            above[column] = height;
            bool within = level->heights && x > -step && z > -step &&
                          x < level->info.extent_x + step && z < level->info.extent_z + step;
            self->pixels[row * SIDE + column] =
                within ? ground_colour(level, sandy, height, east, south)
                       : rgb(level->info.has_sea ? DEEP : BEYOND);
        }
}

static int pixel_near(float metres, float step) {
    return (int)clamped(metres / step, 0, LAST);
}

/* Higher solids cover lower ones, and are rimmed darker. */
static void paint_solid(const chart *self, float *tops, const sim_outline *solid, colour paint) {
    float step = self->side / LAST, twice_area = 0;
    sim_vec3 corners[SIM_OUTLINE_MAX_CORNERS], inward[SIM_OUTLINE_MAX_CORNERS];
    sim_vec3 low = vec(INFINITY, 0, INFINITY), high = vec_scale(low, -1);
    uint32_t count = solid->corner_count;
    for (uint32_t i = 0; i < count; i++) {
        sim_map_point from = solid->corners[i], to = solid->corners[(i + 1) % count];
        corners[i] = vec(from.x - self->west, 0, from.z - self->north);
        inward[i] = vec_unit(vec(from.z - to.z, 0, to.x - from.x));
        twice_area += (corners[i].x - corners[0].x) * (to.z - from.z);
        twice_area += (to.x - from.x) * (to.z - from.z) / 2;
        low = vec(fminf(low.x, corners[i].x - step), 0, fminf(low.z, corners[i].z - step));
        high = vec(fmaxf(high.x, corners[i].x + step), 0, fmaxf(high.z, corners[i].z + step));
    }
    for (int row = pixel_near(low.z, step); row <= pixel_near(high.z, step); row++)
        for (int column = pixel_near(low.x, step); column <= pixel_near(high.x, step); column++) {
            sim_vec3 at = vec((float)column * step, 0, (float)row * step);
            float depth = 3; /* pixels inside */
            for (uint32_t i = 0; i < count; i++) {
                float inside = vec_dot(vec_sub(at, corners[i]), inward[i]) / step;
                if (twice_area < 0) inside = -inside;
                if (inside < depth) depth = inside;
            }
            int index = row * SIDE + column;
            if (depth < -0.8f || solid->top < tops[index]) continue;
            if (depth > 0) tops[index] = solid->top;
            self->pixels[index] =
                colour_mix(self->pixels[index], blend(paint, BEYOND, 0.4f - 0.2f * depth),
                           fminf(depth + 0.8f, 1));
        }
}

static bool is_tree(const cJSON *prop) {
    const char *model = cJSON_GetStringValue(json_member(prop, "model"));
    return model && (strstr(model, "tree") || strstr(model, "oak") || strstr(model, "pine") ||
                     strstr(model, "bush"));
}

static void paint_solids(const chart *self, const stage *level) {
    float *tops = allocate((size_t)SIDE * SIDE, sizeof *tops);
    for (int i = 0; i < SIDE * SIDE; i++) tops[i] = -INFINITY;
    const cJSON *prop = cJSON_GetArrayItem(json_member(level->scenario, "props"), 0);
    sim_outline solid, face;
    for (size_t i = 0, place = 0; sim_inspect_outline(level->level, i, &solid); i++) {
        bool bridge = strcmp(solid.what, "bridge") == 0;
        for (; !bridge && prop && place < solid.index; place++) prop = prop->next;
        if (!bridge && cJSON_IsString(json_member(prop, "door"))) continue;
        float ground =
            solid.corner_count ? stage_ground(level, solid.corners[0].x, solid.corners[0].z) : 0;
        colour paint = bridge          ? rgb(PLANKS)
                       : is_tree(prop) ? rgb(LEAVES)
                                       : blend(rgb(FLOOR), WALL, (solid.top - ground - 0.3f) / 6);
        if (solid.corner_count >= 3) paint_solid(self, tops, &solid, paint);
        for (size_t k = 0; !solid.corner_count && sim_inspect_triangle(level->level, i, k, &face);
             k++)
            paint_solid(self, tops, &face, paint);
    }
    free(tops);
}

chart chart_make(const stage *level) {
    chart self = {.pixels = allocate((size_t)SIDE * SIDE, sizeof(colour))};
    fit(&self, level);
    paint_ground(&self, level);
    float dark = 0.7f * ambience_of(level).night;
    for (int i = 0; i < SIDE * SIDE; i++) self.pixels[i] = blend(self.pixels[i], NIGHTFALL, dark);
    paint_solids(&self, level);
    return self;
}
