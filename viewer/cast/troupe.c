#include "cast/troupe.h"

#include "command.h"

#include <string.h>

/* m, for a figure 1.8 m tall */
static const float GRAINS[GRADE_SPECK] = {0.0012f, 0.006f, 0.02f, 0.046f};

static const float USUAL_HEIGHT = 1.8f, USUAL_RADIUS = 0.4f, USUAL_STRIDE = 1.5f; /* m */

void troupe_release(troupe *self) {
    for (size_t i = 0; i < self->roles.count; i++) {
        rig_release(&self->roles.items[i]->rig);
        free(self->roles.items[i]->species);
        free(self->roles.items[i]);
    }
    for (size_t i = 0; i < self->figures.count; i++)
        for (int detail = 0; detail < GRADE_SPECK; detail++)
            sculpture_release(&self->figures.items[i].meshes[detail]);
    free(self->roles.items);
    free(self->figures.items);
    free(self->remains.items);
    *self = (troupe){0};
}

static void bound(figure *self, const role *part) {
    const sculpture *mesh = &self->meshes[GRADE_FINE];
    self->centred = upright(vec(0, -part->height / 2, 0), part->scale);
    self->radius = part->height / 2;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        self->radius =
            fmaxf(self->radius,
                  vec_length(placing_apply(&self->centred, mesh->vertices.items[i].position)));
}

typedef struct commission {
    void (*sculpt)(clay *self, uint32_t variant); /* or NULL, for the parts of `model` */
    const char *model;
    uint32_t variant;
    float size; /* as a share of the usual height */
} commission;

static void add_figure(troupe *self, rig *bones, commission order) {
    figure made = {0};
    for (int detail = 0; detail < GRADE_SPECK; detail++) {
        clay lump = {.rig = bones, .grain = GRAINS[detail] * order.size};
        if (order.sculpt)
            order.sculpt(&lump, order.variant);
        else
            sculpt_parts_of(&lump, self->level, order.model);
        made.meshes[detail] = lump.mesh;
    }
    made.bone_count = bones->count;
    made.hidden_bone = bones->bone[CROSSES];
    *LIST_ADD(self->figures) = made;
}

size_t troupe_gear(troupe *self, gear which) {
    if (!self->gear_figures[which]) {
        rig bones = rig_make(self->level, NULL);
        add_figure(self, &bones, (commission){sculpt_gear, NULL, which, 0.7f});
        self->gear_figures[which] = self->figures.count;
    }
    return self->gear_figures[which] - 1;
}

gear gear_for(const stage *level, const char *weapon) {
    if (!weapon) return GEARS;
    const cJSON *found = json_member(json_member(level->scenario, "weapons"), weapon);
    const char *kind = cJSON_GetStringValue(json_member(found, "kind"));
    if (kind && strcmp(kind, "melee") == 0) return GEAR_MACHETE;
    return kind && strcmp(kind, "projectile") == 0 ? GEAR_RIFLE : GEAR_GUN;
}

static void measure(role *self, const stage *level, const cJSON *species, float scale) {
    self->height = number_in(species, "height", USUAL_HEIGHT);
    self->radius = number_in(species, "radius", USUAL_RADIUS);
    self->crouch = self->height - number_in(species, "sneak_height", self->height);
    self->flies = cJSON_IsTrue(json_member(species, "flies"));
    const char *kind = cJSON_GetStringValue(json_member(species, "role"));
    self->plays = kind && strcmp(kind, "player") == 0;
    const char *body = cJSON_GetStringValue(json_member(species, "body"));
    bool boxed = body && strcmp(body, "box") == 0;
    float length = boxed ? number_in(species, "length", 0) / 2 : self->radius;
    self->scale = scale > 0 ? vec(scale, scale, scale)
                            : vec(self->radius / USUAL_RADIUS, self->height / USUAL_HEIGHT,
                                  length / USUAL_RADIUS);
    self->stride = (self->rig.stride > 0 ? self->rig.stride : USUAL_STRIDE) * self->scale.y;
    const cJSON *weapons = json_member(species, "weapon");
    for (int i = 0; i < 2; i++) {
        const cJSON *one = cJSON_IsArray(weapons) ? cJSON_GetArrayItem(weapons, i)
                           : i                    ? NULL
                                                  : weapons;
        self->weapons[i] = gear_for(level, cJSON_GetStringValue(one));
    }
}

static role *cast_role(troupe *self, const char *name) {
    const stage *level = self->level;
    const cJSON *species = stage_species(level, name);
    float scale = sim_inspect_scale(level->level, name);
    const char *model = scale > 0 ? cJSON_GetStringValue(json_member(species, "model")) : NULL;
    role *made = allocate(1, sizeof *made);
    made->species = memcpy(allocate(strlen(name) + 1, 1), name, strlen(name));
    made->rig = rig_make(level, model);
    made->art = art_for(level, name, model, &made->rig);
    made->build = made->art ? made->art->build : BUILD_PLAIN;
    made->variants = made->art ? made->art->variants : 1;
    made->first_figure = self->figures.count;
    measure(made, level, species, scale);
    for (uint32_t i = 0; i < made->variants; i++) {
        float size = made->height / made->scale.y / USUAL_HEIGHT;
        add_figure(self, &made->rig,
                   (commission){made->art ? made->art->sculpt : NULL, model, i, size});
        figure *added = &self->figures.items[self->figures.count - 1];
        bound(added, made);
        /* With room for a fall, and for a gun. */
        made->reach = fmaxf(made->reach, added->radius + made->height * 0.6f);
    }
    *LIST_ADD(self->roles) = made;
    return made;
}

const role *troupe_role(troupe *self, const char *species) {
    if (!species) species = "";
    if (self->latest && strcmp(self->latest->species, species) == 0) return self->latest;
    for (size_t i = 0; i < self->roles.count; i++)
        if (strcmp(self->roles.items[i]->species, species) == 0)
            return self->latest = self->roles.items[i];
    return self->latest = cast_role(self, species);
}

bool troupe_is_remains(troupe *self, const char *species) {
    const cJSON *all = self->remains_listed ? NULL : json_member(self->level->scenario, "species"),
                *each;
    cJSON_ArrayForEach (each, all) {
        const char *left = cJSON_GetStringValue(json_member(each, "leaves"));
        if (left) *LIST_ADD(self->remains) = left;
    }
    self->remains_listed = true;
    for (size_t i = 0; species && i < self->remains.count; i++)
        if (strcmp(self->remains.items[i], species) == 0) return true;
    return false;
}

static const struct {
    const char *name;
    uint32_t paint;
} team_colours[] = {{"red", 0xf02b24},    {"blue", 0x2478f5},   {"green", 0x1fbf4a},
                    {"gold", 0xffc21f},   {"purple", 0x9a45e8}, {"orange", 0xff8419},
                    {"pink", 0xff6bb0},   {"cyan", 0x24d5e8},   {"white", 0xf5f5f5},
                    {"yellow", 0xfff03d}, {"black", 0x34303f}};

/* Into the scenario's players, of the first in a team; -1 if there is none. */
static int place_of(const cJSON *players, const char *team) {
    int place = 0;
    const cJSON *player;
    cJSON_ArrayForEach (player, players) {
        const char *own = cJSON_GetStringValue(json_member(player, "team"));
        if (own && strcmp(own, team) == 0) return place;
        place++;
    }
    return -1;
}

/* A team that is named for a colour wears it. Another takes one that no team is named for. */
static uint32_t team_paint(const cJSON *players, const char *team) {
    uint32_t spare[COUNT_OF(team_colours)] = {team_colours[0].paint};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(team_colours); i++) {
        if (strcmp(team_colours[i].name, team) == 0) return team_colours[i].paint;
        if (place_of(players, team_colours[i].name) < 0) spare[count++] = team_colours[i].paint;
    }
    int place = place_of(players, team);
    return spare[count > 0 && place > 0 ? place % count : 0];
}

/* Players have the first ids, in the order listed. */
colour dye_of(const stage *level, const role *part, sim_id id) {
    if (!part->art) return rgb(0xffffff);
    const cJSON *players = part->plays ? json_member(level->scenario, "players") : NULL, *player;
    sim_id last = 0;
    cJSON_ArrayForEach (player, players) {
        last += (sim_id)number_in(player, "count", 1);
        if (id > last) continue;
        const char *team = cJSON_GetStringValue(json_member(player, "team"));
        if (team) return rgb(team_paint(players, team));
        break;
    }
    size_t count = 0;
    while (part->art->dyes[count]) count++;
    return rgb(part->art->dyes[(size_t)(chance_of(id, 1) * (float)count)]);
}
