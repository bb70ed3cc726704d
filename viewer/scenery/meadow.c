/* Tufts and flowers, by chance from their place on a grid. */
#include "scenery/scenery.h"

enum { REACH = 48, ACROSS = 2 * REACH + 1 }; /* cells */
static const float CELL = 0.85f;             /* m */

typedef struct meadow {
    int west, north; /* its first cell */
    bool dunes;
    bool built_on[ACROSS][ACROSS];
} meadow;

static uint32_t name_of(int column, int row) {
    return (uint32_t)column * 73856093u ^ (uint32_t)row * 19349663u;
}

static sim_vec3 root_of(const stage *level, int column, int row) {
    uint32_t name = name_of(column, row);
    float x = ((float)column + chance_of(name, 0)) * CELL,
          z = ((float)row + chance_of(name, 1)) * CELL;
    return vec(x, stage_ground(level, x, z), z);
}

static int cell_within(float metres, int first) {
    return (int)clamped(floorf(metres / CELL) - (float)first, 0, ACROSS - 1);
}

static void build_over(meadow *self, const stage *level, const fixture *one, const design *which) {
    float square = vec_dot(one->where.x, one->where.x);
    int south = cell_within(one->centre.z + one->radius, self->north);
    int east = cell_within(one->centre.x + one->radius, self->west);
    for (int row = cell_within(one->centre.z - one->radius, self->north); row <= south; row++)
        for (int column = cell_within(one->centre.x - one->radius, self->west); column <= east;
             column++) {
            sim_vec3 root = root_of(level, self->west + column, self->north + row);
            sim_vec3 offset = vec_scale(vec_sub(root, one->where.at), 1 / square);
            sim_vec3 at = vec(vec_dot(offset, one->where.x), vec_dot(offset, one->where.y),
                              vec_dot(offset, one->where.z));
            self->built_on[row][column] |=
                at.x > which->low.x && at.x < which->high.x && at.z > which->low.z &&
                at.z < which->high.z && at.y > which->low.y - 0.5f && at.y < which->high.y + 0.1f;
        }
}

static void keep_off_buildings(meadow *self, const scenery *all, sim_vec3 eye) {
    float reach = REACH * CELL;
    for (size_t i = 0; i < (size_t)PLOTS_ACROSS * PLOTS_ACROSS; i++) {
        const plot *its = &all->plots[i];
        if (its->low.x > eye.x + reach || its->high.x < eye.x - reach ||
            its->low.z > eye.z + reach || its->high.z < eye.z - reach)
            continue;
        for (size_t k = 0; k < its->fixtures.count; k++) {
            const fixture *one = &all->fixtures.items[its->fixtures.items[k]];
            const design *which = &all->designs.items[one->design];
            if (!which->varied) build_over(self, all->stage, one, which);
        }
    }
}

/* Well clear of where the land turns to beach, cliff or highland. */
static bool is_turf(const scenery *self, sim_vec3 at) {
    const stage *level = self->stage;
    const sim_level_info *info = &level->info;
    if (at.x < 0.5f || at.z < 0.5f || at.x > info->extent_x - 1 || at.z > info->extent_z - 1)
        return false;
    float rise = hypotf(stage_ground(level, at.x + 1, at.z) - at.y,
                        stage_ground(level, at.x, at.z + 1) - at.y);
    float steepest = 0.55f * fminf((self->tree_line - at.y) / 25, 1);
    return (!info->has_sea || at.y > info->sea_level + 2.2f) && rise < steepest;
}

static void show_plant(scenery *all, const meadow *self, sim_vec3 at, uint32_t name, float grown) {
    /* Drifts of grass and beds of one flower, some ten metres across. */
    float drift =
        sinf(at.x * 0.31f + 2 * sinf(at.z * 0.17f)) * sinf(at.z * 0.27f + 2 * sinf(at.x * 0.13f));
    float luck = chance_of(name, 2), size = grown * (0.7f + 0.6f * chance_of(name, 3));
    float yaw = TURN * chance_of(name, 4);
    float bloom = self->dunes ? 0 : 0.025f + 0.6f * fmaxf(-drift - 0.4f, 0);
    if (luck < bloom) {
        uint32_t bed = name_of((int)floorf(at.x / 9), (int)floorf(at.z / 9));
        item which =
            luck < 0.003f ? ITEM_TOADSTOOL : (item)(ITEM_DAISY + (int)(3 * chance_of(bed, 5)));
        item_show(&all->kit, which,
                  placing_turned(at, (which == ITEM_TOADSTOOL ? 0.22f : 0.38f) * size, yaw),
                  UNTINTED);
    } else if (luck < bloom + (0.45f + 0.55f * fmaxf(drift, 0)) * (self->dunes ? 0.2f : 1)) {
        colour tint = self->dunes ? rgb(0xc9bd68)
                                  : colour_mix(rgb(0x72c23c), rgb(0xa8d84a), chance_of(name, 6));
        item_show(&all->kit, ITEM_TUFT, placing_turned(at, (0.32f + 0.12f * drift) * size, yaw),
                  tint);
    }
}

void meadow_make(scenery *self) {
    const stage *level = self->stage;
    if (!level->heights) return;
    size_t count = (size_t)level->info.columns * level->info.rows;
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i += count / 50000 + 1) {
        low = fminf(low, level->heights[i]);
        high = fmaxf(high, level->heights[i]);
    }
    if (level->info.has_sea) low = fmaxf(low, level->info.sea_level);
    self->tree_line = low + fmaxf(0.66f * (high - low), 52);
}

void meadow_show(scenery *self, const sighting *view) {
    const stage *level = self->stage;
    const cJSON *terrain = json_member(level->scenario, "terrain");
    const char *material = text_at(terrain, "material");
    sim_vec3 eye = view->frame->lens.eye;
    if (!level->heights || text_at(terrain, "texture") ||
        vec_distance(eye,
                     vec(clamped(eye.x, 0, level->info.extent_x), stage_ground(level, eye.x, eye.z),
                         clamped(eye.z, 0, level->info.extent_z))) > 2 * REACH * CELL)
        return;
    meadow near = {.west = (int)floorf(eye.x / CELL) - REACH,
                   .north = (int)floorf(eye.z / CELL) - REACH,
                   .dunes = material && !strcmp(material, "sand")};
    keep_off_buildings(&near, self, eye);
    for (int row = 0; row < ACROSS; row++)
        for (int column = 0; column < ACROSS; column++) {
            sim_vec3 at = root_of(level, near.west + column, near.north + row);
            float grown = fminf((REACH * CELL - vec_distance(at, eye)) / 12, 1);
            if (grown > 0 && !near.built_on[row][column] &&
                lens_sees_ball(view->through, at, 0.6f) && is_turf(self, at))
                show_plant(self, &near, at, name_of(near.west + column, near.north + row), grown);
        }
}
