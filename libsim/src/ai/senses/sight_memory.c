/* What a look does to memory: it renews, recognises, adds and forgets. */
#include "ai/senses/fires.h"
#include "ai/senses/sight.h"

#include <string.h>

/* Only an item's place is worth checking, as a body is expected to move; and only an exact one. */
static bool is_ghost(const sim_recall *recall, const sim_memory *memory) {
    return !sim_recall_is_one_of(recall, memory->species, recall->catalog->bodies) &&
           memory->doubt <= recall->catalog->species[memory->species].radius;
}

static bool is_still_there(const sim_entities *entities, uint32_t slot, const sim_memory *memory) {
    float leeway = entities->catalog->species[memory->species].radius;
    return sim_vec3_distance2(entities->position[slot], memory->at) <= leeway * leeway;
}

/* Compared four at a time, since no predictor could learn where a search ends. */
typedef int32_t four_ids __attribute__((vector_size(16)));

/* One more than the place of an id among some, of which at most one is that id; or 0. */
static inline uint8_t entry_among(const sim_id *ids, uint32_t count, sim_id id) {
    four_ids found = {0}, entries = {1, 2, 3, 4};
    for (uint32_t i = 0; i < count; i += 4, entries += 4) {
        four_ids some;
        memcpy(&some, ids + i, sizeof some);
        found |= (some == (int32_t)id) & entries;
    }
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    return (uint8_t)((halves[0] | halves[1]) | (halves[0] | halves[1]) >> 32);
}

/* Rays to an item that is still there could change nothing, so none are cast. */
uint32_t sim_sight_aim_at_ghosts(const sim_ai *ai, const sim_look *look, sim_sightline *lines) {
    const sim_entities *entities = ai->in.entities;
    const sim_gaze *gaze = &look->gaze;
    sim_recall recall = sim_ai_recall(ai, gaze->slot);
    uint32_t size = recall.species->memory_size, count = 0;
    sim_id ids[SIM_MAX_MEMORIES] = {0};
    uint32_t doubtful = 0; /* a bit for each entry */
    for (uint32_t i = 0; i < size; i++) {
        uint32_t held = sim_recall_holds(&recall, &recall.entries[i]);
        ids[i] = recall.entries[i].id & -held;
        doubtful |= held << i;
    }
    /* Most of what it remembers is among the look's targets, none of which is carried. */
    for (sim_sightline *line = look->lines; line < look->lines + look->line_count; line++) {
        line->entry = entry_among(ids, size, entities->id[line->target]);
        const sim_memory *memory = &recall.entries[line->entry - (line->entry > 0)];
        uint32_t unmoved = sim_vec3_distance2(entities->position[line->target], memory->at) == 0;
        doubtful &= ~(unmoved << line->entry >> 1);
    }
    for (; doubtful; doubtful &= doubtful - 1) {
        uint32_t entry = (uint32_t)__builtin_ctz(doubtful);
        const sim_memory *memory = &recall.entries[entry];
        if (!is_ghost(&recall, memory)) continue;
        sim_silhouette ghost = {&ai->eyes.builds[memory->species], memory->at, memory->facing};
        lines[count] = (sim_sightline){gaze, ghost, .target = entry};
        if (!sim_sightline_aim(&lines[count], 0)) continue;
        uint32_t slot = sim_entities_find(entities, memory->id);
        count += slot == SIM_NONE || entities->life[slot].carrier != 0 ||
                 !is_still_there(entities, slot, memory);
    }
    return count;
}

/* An item that it now sees in a new place has been renewed, and is not forgotten. */
static void forget_ghosts(const sim_ai *ai, const sim_look *look, const sim_recall *recall,
                          uint32_t renewed) {
    uint32_t slot = look->gaze.slot;
    for (const sim_sightline *line = look->ghosts; line < look->ghosts + look->ghost_count;
         line++) {
        if (!line->seen || renewed >> line->target & 1) continue;
        sim_memory *memory = &recall->entries[line->target];
        sim_sense_report(ai, slot, SIM_EVENT_FORGOT, memory->id);
        if (sim_ai_route(ai, slot)->touch == memory->id) /* it was on its way there */
            ai->schedule[slot].think = ai->in.entities->clock->tick;
        sim_memory_forget(memory);
    }
}

static const sim_glimpse *find_glimpse(const sim_glimpse *glimpses, uint32_t count, sim_id id) {
    for (uint32_t i = 0; i < count; i++)
        if (glimpses[i].id == id) return &glimpses[i];
    return NULL;
}

const sim_glimpse *sim_sight_glimpse(const sim_ai *ai, uint32_t slot, sim_id id) {
    return find_glimpse(sim_eyes_glimpses(&ai->eyes, slot), ai->eyes.glimpses_each, id);
}

/* The glimpses of one look, which replace those of the last: so looking away starts them afresh. */
typedef struct glimpsing {
    uint32_t count;
    sim_glimpse glimpses[SIM_MAX_MEMORIES];
} glimpsing;

static bool recognises(const sim_ai *ai, const sim_gaze *gaze, const sim_recall *recall,
                       uint32_t target, glimpsing *now) {
    const sim_entities *entities = ai->in.entities;
    if (gaze->sight->recognition == 0 || !sim_traits_of(entities, target)->solid) return true;
    if (ai->schedule[gaze->slot].dozes &&
        !sim_sense_casts_rays(ai, gaze->slot, entities->species[target]))
        return true; /* its looks are further apart than the wait */
    uint32_t tick = entities->clock->tick;
    const sim_glimpse *earlier = sim_sight_glimpse(ai, gaze->slot, entities->id[target]);
    sim_glimpse glimpse = {entities->id[target], earlier ? earlier->since : tick};
    if (now->count < recall->species->memory_size &&
        !find_glimpse(now->glimpses, now->count, glimpse.id))
        now->glimpses[now->count++] = glimpse;
    return tick - glimpse.since >= sim_ticks_of(entities->catalog, gaze->sight->recognition);
}

/* Returns the entry's bit. */
static inline uint32_t record(const sim_ai *ai, uint32_t slot, const sim_recall *recall,
                              sim_memory *memory, uint32_t target) {
    const sim_entities *entities = ai->in.entities;
    sim_recall_locate(recall, memory, SIM_SENSE_SIGHT, entities->position[target], 0);
    memory->species = entities->species[target];
    memory->facing = entities->facing[target];
    memory->heading =
        sim_xz_scale(sim_xz_between(entities->last_position[target], entities->position[target]),
                     (float)entities->catalog->tick_rate);
    memory->sensed_at = recall->now;
    memory->in_sight = 1;
    sim_fires_witness(ai, slot, target, memory);
    return 1u << (memory - recall->entries);
}

void sim_sight_take_in(const sim_ai *ai, const sim_look *look) {
    const sim_entities *entities = ai->in.entities;
    const sim_sightline *end = look->lines + look->line_count;
    uint32_t slot = look->gaze.slot, seen = 0;
    sim_recall recall = sim_ai_recall(ai, slot);
    glimpsing now;
    now.count = 0;

    /* What it knows is renewed first, so that a newcomer cannot push that out. */
    uint32_t newcomers[SIM_MOST_SIGHTINGS], newcomer_count = 0;
    const sim_sightline *shown[SIM_MOST_SIGHTINGS + 1];
    uint32_t shown_count = 0;
    for (const sim_sightline *line = look->lines; line < end; line++) {
        shown[shown_count] = line;
        shown_count += line->seen;
    }
    for (uint32_t i = 0; i < shown_count; i++) {
        const sim_sightline *line = shown[i];
        sim_memory *known = line->entry ? &recall.entries[line->entry - 1] : NULL;
        if (!known || !known->in_sight) {
            if (!recognises(ai, &look->gaze, &recall, line->target, &now)) continue;
            if (known && sim_traits_of(entities, line->target)->solid)
                sim_sense_report(ai, slot, SIM_EVENT_SAW, known->id);
        }
        if (known)
            seen |= record(ai, slot, &recall, known, line->target);
        else
            newcomers[newcomer_count++] = line->target;
    }
    forget_ghosts(ai, look, &recall, seen);
    for (uint32_t i = 0; i < newcomer_count; i++) {
        uint32_t target = newcomers[i];
        sim_memory *memory =
            sim_recall_admit(&recall, entities->id[target], entities->species[target]);
        if (!memory) break; /* and those after it matter no more than it does */
        bool body = sim_traits_of(entities, target)->solid;
        if (!memory->in_sight) /* the capsule and a ray may both have found it */
            sim_sense_report(ai, slot, body ? SIM_EVENT_SAW : SIM_EVENT_FOUND, memory->id);
        seen |= record(ai, slot, &recall, memory, target);
    }
    for (uint32_t i = 0; i < recall.species->memory_size; i++)
        recall.entries[i].in_sight = seen >> i & 1;
    if (look->gaze.sight->recognition == 0) return;
    sim_glimpse *glimpses = sim_eyes_glimpses(&ai->eyes, slot);
    memset(glimpses, 0, ai->eyes.glimpses_each * sizeof *glimpses);
    memcpy(glimpses, now.glimpses, now.count * sizeof *glimpses);
}
