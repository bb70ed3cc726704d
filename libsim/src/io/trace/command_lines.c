#include "io/trace/command_lines.h"

#include "entity/species.h"
#include "io/trace/encode.h"

typedef enum key_type { WHOLE, REAL, VECTOR, FLAG, TEXT, GAIT_NAME } key_type;

enum {
    ID,
    SPECIES,
    NAME,
    RIGHT,
    FORWARD,
    GAIT,
    POS,
    ON_TERRAIN,
    YAW,
    PITCH,
    HOST_DRIVEN,
    AMOUNT,
    BY,
    SIZE
};

/* Angles are in radians because degrees would not convert back to the same bits. */
static const struct key {
    const char *name;
    key_type type;
    size_t offset;
} keys[] = {
    [ID] = {"id", WHOLE, offsetof(sim_command, id)},
    [SPECIES] = {"kind", TEXT, offsetof(sim_command, name)},
    [NAME] = {"name", TEXT, offsetof(sim_command, name)},
    [RIGHT] = {"right", REAL, offsetof(sim_command, right)},
    [FORWARD] = {"forward", REAL, offsetof(sim_command, forward)},
    [GAIT] = {"gait", GAIT_NAME, offsetof(sim_command, gait)},
    [POS] = {"pos", VECTOR, offsetof(sim_command, position)},
    [ON_TERRAIN] = {"on_terrain", FLAG, offsetof(sim_command, on_terrain)},
    [YAW] = {"yaw_radians", REAL, offsetof(sim_command, yaw)},
    [PITCH] = {"pitch_radians", REAL, offsetof(sim_command, pitch)},
    [HOST_DRIVEN] = {"host_driven", FLAG, offsetof(sim_command, host_driven)},
    [AMOUNT] = {"amount", REAL, offsetof(sim_command, amount)},
    [BY] = {"by", WHOLE, offsetof(sim_command, by)},
    [SIZE] = {"size", VECTOR, offsetof(sim_command, extent)},
};

#define HAS(key) (1u << (key))
#define HAS_PLACE (HAS(POS) | HAS(ON_TERRAIN))

static const struct kind {
    const char *name;
    unsigned keys;
} kinds[] = {
    [SIM_COMMAND_MOVE] = {"move", HAS(ID) | HAS(RIGHT) | HAS(FORWARD) | HAS(GAIT)},
    [SIM_COMMAND_LOOK] = {"look", HAS(ID) | HAS(YAW) | HAS(PITCH)},
    [SIM_COMMAND_FIRE] = {"fire", HAS(ID)},
    [SIM_COMMAND_JUMP] = {"jump", HAS(ID)},
    [SIM_COMMAND_SPAWN] = {"spawn", HAS(SPECIES) | HAS_PLACE | HAS(YAW) | HAS(HOST_DRIVEN)},
    [SIM_COMMAND_REMOVE] = {"remove", HAS(ID)},
    [SIM_COMMAND_DAMAGE] = {"damage", HAS(ID) | HAS(AMOUNT) | HAS(BY)},
    [SIM_COMMAND_GOAL] = {"goal", HAS(ID) | HAS_PLACE},
    [SIM_COMMAND_VARIABLE] = {"variable", HAS(ID) | HAS(NAME) | HAS(AMOUNT)},
    [SIM_COMMAND_SOUND] = {"sound", HAS(ID) | HAS_PLACE | HAS(AMOUNT)},
    [SIM_COMMAND_PLACE] = {"place", HAS(ID) | HAS_PLACE | HAS(YAW)},
    [SIM_COMMAND_OBSTACLE] = {"obstacle", HAS_PLACE | HAS(YAW) | HAS(SIZE)},
    [SIM_COMMAND_CAMERA] = {"camera", HAS_PLACE | HAS(YAW) | HAS(PITCH) | HAS(AMOUNT)},
    [SIM_COMMAND_KICK] = {"kick", HAS(ID)},
    [SIM_COMMAND_RELOAD] = {"reload", HAS(ID)},
    [SIM_COMMAND_WIELD] = {"wield", HAS(ID) | HAS(NAME)},
    [SIM_COMMAND_SLASH] = {"slash", HAS(ID)},
    [SIM_COMMAND_SKIP] = {"skip", HAS(ID)},
};

static const void *field_of(const sim_command *command, size_t key) {
    return (const char *)command + keys[key].offset;
}

static const char *name_of(const sim_command *command) {
    return command->name ? command->name : "";
}

static bool has_key(const sim_command *command, size_t key) {
    return kinds[command->kind].keys & HAS(key);
}

/* A walk goes without saying. */
static bool is_written(const sim_command *command, size_t key) {
    return has_key(command, key) && !(key == GAIT && command->gait == SIM_GAIT_WALK);
}

static char *put_text(char *at, const char *text) {
    return sim_put_bytes(at, text, strlen(text));
}

static char *put_start(char *at, uint64_t tick, const sim_command *command) {
    at = sim_put_whole(SIM_PUT(at, "\"tick\":"), tick);
    return SIM_PUT(put_text(SIM_PUT(at, ",\"command\":\""), kinds[command->kind].name), "\"");
}

/* Leaves a text's value to the caller. */
static char *put_member(char *at, const sim_command *command, size_t key) {
    at = SIM_PUT(put_text(SIM_PUT(at, ",\""), keys[key].name), "\":");
    const void *field = field_of(command, key);
    switch (keys[key].type) {
    case WHOLE: return sim_put_whole(at, *(const uint32_t *)field);
    case REAL: return sim_put_float(at, *(const float *)field);
    case FLAG: return put_text(at, *(const bool *)field ? "true" : "false");
    case GAIT_NAME:
        return SIM_PUT(put_text(SIM_PUT(at, "\""), sim_gait_names[command->gait]), "\"");
    case VECTOR: {
        const sim_vec3 *vector = field;
        at = sim_put_float(SIM_PUT(at, "["), vector->x);
        at = sim_put_float(SIM_PUT(at, ","), vector->y);
        at = sim_put_float(SIM_PUT(at, ","), vector->z);
        return SIM_PUT(at, "]");
    }
    default: return at;
    }
}

void sim_trace_write_command(sim_sink *sink, uint64_t tick, const sim_command *command) {
    sink->cursor =
        put_start(SIM_PUT(sim_sink_reserve(sink), "{\"type\":\"command\","), tick, command);
    for (size_t key = 0; key < SIM_COUNT(keys); key++) {
        if (!is_written(command, key)) continue;
        sink->cursor = put_member(sim_sink_reserve(sink), command, key);
        if (keys[key].type == TEXT) sim_write_string(sink, name_of(command));
    }
    SIM_WRITE(sink, "}\n");
}

static char *put_short_name(char *at, const char *name) {
    enum { MOST_BYTES = 64 };
    *at++ = '"';
    for (size_t i = 0; name[i] && (i < MOST_BYTES || (name[i] & 0xC0) == 0x80); i++) {
        *at = name[i];
        if ((uint8_t)*at < ' ' || *at == '"' || *at == '\\') *at = '?';
        at++;
    }
    return SIM_PUT(at, "\"");
}

sim_command_text sim_trace_describe_command(uint64_t tick, const sim_command *command) {
    sim_command_text words = {"{"};
    char *at = put_start(words.text + 1, tick, command);
    for (size_t key = 0; key < SIM_COUNT(keys); key++) {
        if (!is_written(command, key)) continue;
        at = put_member(at, command, key);
        if (keys[key].type == TEXT) at = put_short_name(at, name_of(command));
    }
    memcpy(at, "}", 2);
    return words;
}

bool sim_trace_same_command(const sim_command *a, const sim_command *b) {
    static const size_t sizes[] = {[WHOLE] = sizeof(sim_id),
                                   [REAL] = sizeof(float),
                                   [VECTOR] = sizeof(sim_vec3),
                                   [FLAG] = sizeof(bool),
                                   [GAIT_NAME] = sizeof(sim_gait)};
    if (a->kind != b->kind) return false;
    for (size_t key = 0; key < SIM_COUNT(keys); key++) {
        if (!has_key(a, key)) continue;
        int order = keys[key].type == TEXT
                        ? strcmp(name_of(a), name_of(b))
                        : memcmp(field_of(a, key), field_of(b, key), sizes[keys[key].type]);
        if (order != 0) return false;
    }
    return true;
}

static sim_gait scan_gait(sim_scanner *in) {
    sim_token name = sim_scan_token(in);
    for (uint32_t gait = 0; gait < SIM_GAIT_COUNT; gait++)
        if (sim_token_equals(name, sim_gait_names[gait])) return (sim_gait)gait;
    sim_scan_fail(in, "\"walk\", \"sneak\" or \"run\"");
    return SIM_GAIT_WALK;
}

static void scan_member(sim_scanner *in, sim_command *command, size_t key) {
    void *field = (char *)command + keys[key].offset;
    switch (keys[key].type) {
    case WHOLE: *(uint32_t *)field = sim_scan_whole(in); break;
    case REAL: *(float *)field = sim_scan_float(in); break;
    case FLAG: *(bool *)field = sim_scan_bool(in); break;
    case VECTOR: *(sim_vec3 *)field = sim_scan_position(in); break;
    case GAIT_NAME: command->gait = scan_gait(in); break;
    default: command->name = sim_scan_string(in);
    }
}

/* The kind decides what the other keys mean, and may come after them. */
static size_t find_kind(sim_scanner *in) {
    char *start = in->at;
    size_t kind = 0;
    if (sim_scan_find(in, "command")) {
        sim_token name = sim_scan_token(in);
        while (kind < SIM_COUNT(kinds) && !sim_token_equals(name, kinds[kind].name)) kind++;
    } else {
        sim_scan_fail(in, "the key \"command\"");
    }
    if (!in->expected) in->at = start;
    return kind;
}

bool sim_trace_scan_command(sim_scanner *in, uint64_t *tick, sim_command *command) {
    size_t kind = find_kind(in);
    bool known = kind < SIM_COUNT(kinds), has_tick = false;
    *command = (sim_command){.size = sizeof *command, .kind = (sim_command_kind)(known ? kind : 0)};
    unsigned missing = known ? kinds[kind].keys : 0;
    for (bool more = sim_scan_open(in, '{'); more; more = sim_scan_next(in, '}')) {
        sim_token name = sim_scan_key(in);
        size_t key = 0;
        while (key < SIM_COUNT(keys) && !sim_token_equals(name, keys[key].name)) key++;
        if (missing & HAS(key)) {
            missing &= ~HAS(key);
            scan_member(in, command, key);
        } else if (SIM_TOKEN_IS(name, "tick")) {
            has_tick = true;
            *tick = sim_scan_whole(in);
        } else if (!known && SIM_TOKEN_IS(name, "command")) {
            command->name = sim_scan_string(in);
        } else {
            sim_scan_skip(in);
        }
    }
    if ((missing & ~HAS(GAIT)) || !has_tick)
        sim_scan_fail(in, "\"tick\" and every key of this kind of command");
    return known;
}
