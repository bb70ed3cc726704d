/* Who is in the world: players with their scripts, food, creatures, things and spawners. */
#include "entity/weapon.h"
#include "io/scenario/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float USUAL_DISTANCE = 20; /* m, of a spawner with an area */

typedef struct script_line {
    uint32_t tick, position;
    const cJSON *value;
    const char *weapon; /* to wield, or NULL */
} script_line;

static int by_tick(const void *a, const void *b) {
    const script_line *left = a, *right = b;
    if (left->tick != right->tick) return left->tick < right->tick ? -1 : 1;
    return (left->position > right->position) - (left->position < right->position);
}

static const struct button {
    const char *key;
    sim_command_kind kind;
} buttons[] = {
    {"fire", SIM_COMMAND_FIRE},   {"jump", SIM_COMMAND_JUMP},     {"kick", SIM_COMMAND_KICK},
    {"slash", SIM_COMMAND_SLASH}, {"reload", SIM_COMMAND_RELOAD}, {"skip", SIM_COMMAND_SKIP},
};

/* The lines of one tick add up to one command of each kind at most; a later line wins.
 * `look` and `walk` carry over, so that a line can give a part of one. Returns where the next goes.
 */
static sim_cue *cue_tick(const script_line *lines, uint32_t count, sim_command *look,
                         sim_command *walk, sim_cue *cue) {
    bool looks = false, moves = false, pressed[SIM_COUNT(buttons)] = {0};
    sim_command wield = {.size = sizeof wield, .kind = SIM_COMMAND_WIELD};
    float move[2] = {walk->right, walk->forward};
    for (uint32_t i = 0; i < count; i++) {
        const cJSON *line = lines[i].value;
        if (sim_json_get(line, "yaw")) look->yaw = sim_read_yaw(line, "yaw");
        if (sim_json_get(line, "pitch")) look->pitch = sim_read_angle(line, "pitch");
        looks |= sim_json_get(line, "yaw") || sim_json_get(line, "pitch");
        if (sim_json_get(line, "gait"))
            walk->gait = (sim_gait)sim_read_choice(line, "gait", sim_gait_names);
        moves |= sim_read_floats(line, "move", move, 2) || sim_json_get(line, "gait");
        if (lines[i].weapon) wield.name = lines[i].weapon;
        for (size_t button = 0; button < SIM_COUNT(buttons); button++)
            pressed[button] |= sim_read_flag(line, buttons[button].key);
    }
    walk->right = move[0];
    walk->forward = move[1];
    if (looks) *cue++ = (sim_cue){lines->tick, *look};
    if (moves) *cue++ = (sim_cue){lines->tick, *walk};
    if (wield.name) *cue++ = (sim_cue){lines->tick, wield};
    for (size_t button = 0; button < SIM_COUNT(buttons); button++)
        if (pressed[button])
            *cue++ = (sim_cue){lines->tick, {.size = sizeof wield, .kind = buttons[button].kind}};
    return cue;
}

/* Also adds to `cues` the most that the line can give. */
static sim_status read_line(sim_reader *in, const cJSON *from, script_line *line, size_t *cues) {
    uint32_t weapon;
    SIM_TRY(sim_read_reference(in, sim_json_get(from, "wield"), "weapons", "weapon", &weapon));
    line->tick = sim_read_whole(from, "tick");
    line->value = from;
    line->weapon = weapon == SIM_NONE ? NULL : in->blueprint->weapons[weapon].name;
    *cues += 2u + (weapon != SIM_NONE);
    for (size_t button = 0; button < SIM_COUNT(buttons); button++)
        *cues += sim_read_flag(from, buttons[button].key);
    return SIM_OK;
}

static sim_status read_script(sim_reader *in, const cJSON *script, sim_group *group) {
    uint32_t count = sim_json_count(script), position = 0;
    if (count == 0) return SIM_OK;
    script_line *lines = SIM_ALLOC(in->document->arena.pool, script_line, count);
    if (!lines) return sim_fail_memory(in->err);
    size_t most = 0;
    for (const cJSON *line = script->child; line; line = line->next, position++) {
        lines[position].position = position;
        SIM_TRY(read_line(in, line, &lines[position], &most));
    }
    sim_cue *cues = SIM_ALLOC(in->pool, sim_cue, most), *next = cues;
    if (!cues) return sim_fail_memory(in->err);
    qsort(lines, count, sizeof *lines, by_tick);

    sim_command look = {sizeof look, SIM_COMMAND_LOOK, .yaw = group->yaw};
    sim_command walk = {.size = sizeof walk, .kind = SIM_COMMAND_MOVE};
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && lines[end].tick == lines[first].tick) end++;
        next = cue_tick(lines + first, end - first, &look, &walk, next);
    }
    group->script = cues;
    group->cue_count = (uint32_t)(next - cues);
    return SIM_OK;
}

static sim_status read_area(sim_reader *in, const cJSON *from, sim_group *group) {
    float area[4] = {0};
    group->has_area = sim_read_floats(from, "area", area, 4);
    group->area_low = (sim_xz){area[0], area[1]};
    group->area_high = (sim_xz){area[2], area[3]};
    if (group->has_area && group->place.given && !group->dormant)
        return sim_json_fail(in->err, from, "expected \"at\" or \"area\", got both");
    if (area[0] > area[2] || area[1] > area[3])
        return sim_json_fail(in->err, sim_json_get(from, "area"),
                             "expected [x0, z0, x1, z1] with x0 <= x1 and z0 <= z1");
    return SIM_OK;
}

typedef struct section {
    const char *key;
    sim_role role;
    bool dormant;
} section;

static sim_status read_group(sim_reader *in, const cJSON *from, const section *list,
                             sim_group *group) {
    sim_role role = list->role;
    float hunger[2] = {0};
    sim_read_floats(from, "hunger", hunger, 2);
    if (hunger[0] > hunger[1])
        return sim_json_fail(in->err, sim_json_get(from, "hunger"),
                             "expected [low, high] with the lower one first");
    *group = (sim_group){
        .name = sim_read_text(in, from, "name"),
        .count = sim_read_whole(from, "count"),
        .place = sim_read_place(from, "at"),
        .connected_to = sim_read_place(from, "connected_to"),
        .has_yaw = sim_json_get(from, "yaw") != NULL,
        .yaw = sim_read_yaw(from, "yaw"),
        .hosted =
            sim_json_get(from, "driver") && sim_read_choice(from, "driver", sim_driver_names) == 1,
        .dormant = list->dormant,
        .hunger_low = hunger[0],
        .hunger_high = hunger[1],
    };
    const cJSON *name = sim_json_get(from, "species");
    SIM_TRY(sim_read_reference(in, name, "species", "species", &group->species));
    uint32_t actual = in->blueprint->species[group->species].role;
    if (actual != (uint32_t)role)
        return sim_json_fail(
            in->err, name, "expected a species whose role is \"%s\", but that of \"%s\" is \"%s\"",
            sim_role_names[role], name->valuestring, sim_role_names[actual]);
    SIM_TRY(sim_read_destination(in, sim_json_get(from, "goal"), &group->goal));
    SIM_TRY(sim_read_destination(in, sim_json_get(from, "home"), &group->home));
    SIM_TRY(read_area(in, from, group));
    return read_script(in, sim_json_get(from, "script"), group);
}

static bool is_started_by_trigger(const sim_reader *in, const char *name) {
    const cJSON *trigger = NULL;
    if (!name) return false;
    cJSON_ArrayForEach (trigger, sim_json_get(in->root, "triggers")) {
        const cJSON *start = sim_json_get(trigger, "start"), *each = NULL;
        if (cJSON_IsString(start) && !strcmp(start->valuestring, name)) return true;
        cJSON_ArrayForEach (each, start)
            if (!strcmp(each->valuestring, name)) return true;
    }
    return false;
}

/* Their entries are the last of the groups. */
static sim_status read_spawners(sim_reader *in, sim_group *groups) {
    sim_blueprint *blueprint = in->blueprint;
    const cJSON *list = sim_json_get(in->root, "spawners"), *each = NULL;
    sim_spawner *spawners = SIM_ALLOC(in->pool, sim_spawner, sim_json_count(list));
    if (!spawners) return sim_fail_memory(in->err);
    blueprint->spawners = spawners;
    sim_group *group = groups + blueprint->group_count - sim_json_count(list);
    cJSON_ArrayForEach (each, list) {
        float usual_distance = group->has_area ? USUAL_DISTANCE : -1;
        spawners[blueprint->spawner_count++] = (sim_spawner){
            .has_area = group->has_area,
            .awaits_trigger = is_started_by_trigger(in, group->name),
            .group = (uint32_t)(group - groups),
            .count = group->count,
            .place = group->place,
            .area = {{group->area_low.x, -FLT_MAX, group->area_low.z},
                     {group->area_high.x, FLT_MAX, group->area_high.z}},
            .probability = sim_read_float(each, "probability"),
            .distance =
                sim_json_get(each, "distance") ? sim_read_float(each, "distance") : usual_distance,
            .waves = sim_read_whole(each, "waves"),
            .delay = sim_read_float(each, "delay"),
            .every = sim_read_float(each, "every"),
        };
        group++->has_area = false; /* that area is the player's, and nobody is scattered over it */
    }
    return SIM_OK;
}

sim_status sim_read_groups(sim_reader *in) {
    static const section sections[] = {{"players", SIM_ROLE_PLAYER, false},
                                       {"food", SIM_ROLE_FOOD, false},
                                       {"creatures", SIM_ROLE_CREATURE, false},
                                       {"things", SIM_ROLE_THING, false},
                                       {"spawners", SIM_ROLE_CREATURE, true}};
    sim_blueprint *blueprint = in->blueprint;
    uint32_t group_count = 0, population = 0;
    for (size_t i = 0; i < SIM_COUNT(sections); i++)
        group_count += sim_json_count(sim_json_get(in->root, sections[i].key));
    sim_group *groups = SIM_ALLOC(in->pool, sim_group, group_count);
    sim_places_in_order *vias = SIM_ALLOC(in->pool, sim_places_in_order, group_count);
    if (!groups || !vias) return sim_fail_memory(in->err);
    blueprint->groups = in->groups = groups;
    blueprint->vias = vias;

    for (size_t i = 0; i < SIM_COUNT(sections); i++) {
        uint32_t index = 0;
        const cJSON *each = NULL;
        cJSON_ArrayForEach (each, sim_json_get(in->root, sections[i].key)) {
            sim_group *group = &groups[blueprint->group_count++];
            SIM_TRY(read_group(in, each, &sections[i], group));
            SIM_TRY(sim_read_via(in, sim_json_get(each, "via"), &vias[group - groups]));
            char path[32];
            snprintf(path, sizeof path, "%s.%u", sections[i].key, index++);
            group->json_path = sim_pool_string(in->pool, path);
            if (!group->dormant) population += group->count;
            if (population > SIM_MAX_ENTITIES)
                return sim_json_fail(in->err, sim_json_get(each, "count"),
                                     "this makes more than %d entities in all", SIM_MAX_ENTITIES);
        }
    }
    if (blueprint->capacity && blueprint->capacity < population)
        return sim_json_fail(in->err, sim_json_get(in->root, "capacity"),
                             "expected at least the %u entities that start, got %u", population,
                             blueprint->capacity);
    return read_spawners(in, groups);
}
