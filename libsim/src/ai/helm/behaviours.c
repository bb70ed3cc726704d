/* Seek, flee, pursue, arrive and wander. Their targets come from memory alone. */
#include "ai/helm/pilot.h"
#include "ai/helm/quarry.h"

#include <string.h>

static const float FADE = 0.25f;        /* the last share of its range, over which fleeing fades */
static const float ON_STATION = 0.5f;   /* m within which it always takes its goal's facing */
static const float LONGEST_SIDLE = 2;   /* m */
static const float WANDER_SECONDS = 1;  /* between the random values that wandering eases through */
static const float WANDER_CLIMB = 0.4f; /* a gradient */
static const sim_vec3 NOTHING = {0, 0, 0};

static bool has_a_say(const sim_ai *ai, uint32_t slot, float weight, const char *during) {
    if (weight == 0 || !during) return weight > 0;
    size_t wanted = strlen(during);
    for (const char *path = sim_ai_state_name(ai, slot); path && *path;) {
        size_t length = strcspn(path, "/");
        if (length == wanted && !memcmp(path, during, length)) return true;
        path += length + (path[length] != 0);
    }
    return false;
}

static void add(sim_blend *blend, sim_vec3 velocity, float weight, float pace) {
    blend->velocity = sim_vec3_advance(blend->velocity, velocity, weight);
    blend->pace = sim_max(blend->pace, pace);
}

static const sim_memory *target_of(const sim_pilot *pilot, const sim_recall *recall,
                                   const sim_drive *drive) {
    const sim_memory *nearest = NULL;
    float least = drive->range * drive->range;
    for (uint32_t i = 0; i < pilot->species->memory_size; i++) {
        const sim_memory *memory = &recall->entries[i];
        if (!sim_recall_holds(recall, memory) ||
            !sim_recall_is_one_of(recall, memory->species, drive->what))
            continue;
        float distance2 = sim_vec3_distance2(memory->at, pilot->at);
        if (distance2 >= least) continue;
        nearest = memory;
        least = distance2;
    }
    return nearest;
}

static sim_vec3 seek(const sim_pilot *pilot, sim_vec3 place) {
    return sim_vec3_truncate(sim_pilot_offset(pilot, place), pilot->traits->run_stride);
}

static sim_vec3 flee(const sim_pilot *pilot, sim_vec3 place, float range) {
    sim_vec3 behind = sim_vec3_level(sim_xz_scale(pilot->ai->in.entities->facing[pilot->slot], -1));
    float urgency = sim_clamp((1 - sim_vec3_distance(pilot->at, place) / range) / FADE, 0, 1);
    return sim_vec3_scale(sim_vec3_unit(sim_pilot_offset(pilot, place), behind),
                          -urgency * pilot->traits->run_stride);
}

/* It starts to turn when the rest of the way takes no longer than the turn. */
static bool is_time_to_pose(const sim_pilot *pilot, sim_vec3 offset, sim_xz pose) {
    float distance = sim_vec3_length(offset);
    if (distance <= ON_STATION || distance > LONGEST_SIDLE) return distance <= ON_STATION;
    float angle = fabsf(sim_atan2(sim_xz_dot(sim_xz_right(pose), sim_xz_of(offset)),
                                  sim_xz_dot(pose, sim_xz_of(offset))));
    float ticks =
        sim_max(distance / pilot->traits->run_stride, sqrtf(2 * distance / pilot->thrust));
    return ticks * pilot->species->turn_rate <= angle * pilot->rate;
}

/* In the frame of its goal this is a plain stop, so it ends with the goal's velocity. */
static sim_vec3 arrive(const sim_pilot *pilot, const sim_recall *recall, const sim_memory *memory,
                       sim_blend *blend) {
    sim_quarry goal = sim_quarry_of(recall, memory);
    sim_vec3 station = pilot->steering->station;
    /* Of one that it has not seen it knows no facing, so it takes its own line of approach. */
    sim_xz approach = sim_xz_unit(sim_xz_between(pilot->at, goal.at), (sim_xz){0, 1});
    bool seen = memory->facing.x != 0 || memory->facing.z != 0;
    sim_xz ahead = seen ? memory->facing : approach;
    sim_xz beside =
        seen ? sim_xz_advance(sim_xz_scale(ahead, station.z), sim_xz_right(ahead), station.x)
             : sim_xz_scale(ahead, -sim_xz_length(sim_xz_of(station)));
    sim_vec3 offset =
        sim_pilot_offset(pilot, sim_vec3_add(goal.at, (sim_vec3){beside.x, station.y, beside.z}));
    blend->frame = goal.velocity;
    if (is_time_to_pose(pilot, offset, ahead)) blend->pose = ahead;

    sim_vec3 line = sim_vec3_unit(offset, NOTHING);
    float top = pilot->traits->run_stride, along = sim_vec3_dot(goal.velocity, line);
    float spare2 = top * top - sim_vec3_dot(goal.velocity, goal.velocity);
    float fastest = spare2 > 0 ? sqrtf(along * along + spare2) - along : top;
    float closing = sim_min(sim_braking_speed(sim_vec3_length(offset), pilot->thrust), fastest);
    return sim_vec3_advance(goal.velocity, line, closing);
}

static sim_vec3 drive_by(const sim_pilot *pilot, sim_drive_kind kind, const sim_recall *recall,
                         const sim_memory *memory, sim_blend *blend) {
    if (kind == SIM_DRIVE_FLEE) return flee(pilot, memory->at, pilot->steering->drives[kind].range);
    if (kind == SIM_DRIVE_ARRIVE) return arrive(pilot, recall, memory, blend);
    if (!pilot->routed) pilot->route->touch = memory->id; /* so it does not step round it */
    float level = sim_quarry_level(recall, memory);
    if (kind == SIM_DRIVE_SEEK) return seek(pilot, sim_vec3_raise(memory->at, level));
    sim_quarry quarry = sim_quarry_of(recall, memory);
    quarry.at.y = pilot->species->flies ? quarry.at.y + level : pilot->at.y;
    return seek(pilot, sim_quarry_meeting(recall, quarry, pilot->at, pilot->traits->run_stride));
}

/* Two values from -1 to 1 that vary smoothly with time, and alike at any tick rate. */
static sim_xz whim_of(const sim_pilot *pilot) {
    const sim_entities *entities = pilot->ai->in.entities;
    uint32_t period = sim_max_u32(sim_ticks_of(entities->catalog, WANDER_SECONDS), 1);
    uint32_t tick = entities->clock->tick;
    float share = (float)(tick % period) / (float)period;
    share = share * share * (3 - 2 * share);
    sim_xz whim = {0, 0};
    for (uint32_t end = 0; end < 2; end++) {
        /* Counting down keeps clear of the streams that are named by a tick. */
        sim_random random = sim_random_stream(sim_entities_seed(entities, SIM_FOR_STEERING),
                                              entities->id[pilot->slot], ~(tick / period + end));
        sim_xz value;
        value.x = sim_random_range(&random, -1, 1);
        value.z = sim_random_range(&random, -1, 1);
        whim = sim_xz_advance(whim, value, end ? share : 1 - share);
    }
    return whim;
}

static sim_vec3 wander(const sim_pilot *pilot) {
    sim_xz whim = whim_of(pilot), *heading = &pilot->helm->wander;
    sim_xz by = sim_xz_from_yaw(whim.x * pilot->steering->wander.rate / pilot->rate);
    *heading = sim_xz_unit(sim_xz_turn(*heading, by), pilot->ai->in.entities->facing[pilot->slot]);
    sim_vec3 way = {heading->x, pilot->species->flies ? WANDER_CLIMB * whim.z : 0, heading->z};
    return sim_vec3_scale(sim_vec3_unit(way, NOTHING), pilot->traits->stride);
}

sim_blend sim_pilot_blend(const sim_pilot *pilot) {
    const sim_ai *ai = pilot->ai;
    uint32_t slot = pilot->slot;
    const sim_steering *steering = pilot->steering;
    const sim_traits *traits = pilot->traits;
    /* Its brain has it stand and face something, as to eat or to strike. */
    bool settled = !pilot->routed && (pilot->route->face.x != 0 || pilot->route->face.z != 0);
    sim_recall recall = sim_ai_recall(ai, slot);
    sim_blend blend = {0};
    for (sim_drive_kind kind = 0; kind < SIM_DRIVE_COUNT; kind++) {
        const sim_drive *drive = &steering->drives[kind];
        if ((settled && kind != SIM_DRIVE_FLEE) ||
            !has_a_say(ai, slot, drive->weight, drive->during))
            continue;
        const sim_memory *memory = target_of(pilot, &recall, drive);
        if (!memory) continue;
        sim_vec3 velocity = drive_by(pilot, kind, &recall, memory, &blend);
        add(&blend, velocity, drive->weight, traits->run_stride);
    }
    if (!settled && has_a_say(ai, slot, steering->wander.weight, steering->wander.during))
        add(&blend, wander(pilot), steering->wander.weight, traits->stride);
    if (has_a_say(ai, slot, steering->flock.weight, steering->flock.during))
        add(&blend, sim_pilot_flock(pilot, settled), steering->flock.weight * traits->stride,
            traits->stride);
    return blend;
}

bool sim_helm_has_urge(const sim_ai *ai, uint32_t slot) {
    const sim_species *species = sim_species_of(ai->in.entities, slot);
    const sim_steering *steering = species->steering;
    if (has_a_say(ai, slot, steering->wander.weight, steering->wander.during) ||
        has_a_say(ai, slot, steering->flock.weight, steering->flock.during))
        return true;
    sim_recall recall = sim_ai_recall(ai, slot);
    for (sim_drive_kind kind = 0; kind < SIM_DRIVE_COUNT; kind++) {
        const sim_drive *drive = &steering->drives[kind];
        if (!has_a_say(ai, slot, drive->weight, drive->during)) continue;
        /* At any range, since a hop could take it nearer. */
        for (uint32_t i = 0; i < species->memory_size; i++)
            if (sim_recall_holds(&recall, &recall.entries[i]) &&
                sim_recall_is_one_of(&recall, recall.entries[i].species, drive->what))
                return true;
    }
    return false;
}
