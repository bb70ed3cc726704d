/* The sounds that have been made, kept until the slowest listener has had its turn. Each entity
 * keeps its own, so that nobody's sound can push out another's. */
#ifndef SIM_ENTITY_SOUNDS_H
#define SIM_ENTITY_SOUNDS_H

#include "entity/entities.h"

/* What a scenario says of sound as a whole. */
typedef struct sim_acoustics {
    float ambient;     /* loudness received everywhere, as of rain */
    uint32_t capacity; /* loose sounds at once */
} sim_acoustics;

typedef struct sim_sound {
    sim_vec3 at;
    float loudness; /* at 1 m; 0 in an empty entry */
    uint32_t due;   /* the first tick at which it can be heard */
} sim_sound;

/* One that no entity keeps: a host's, or the last of one that has left the world. */
typedef struct sim_loose_sound {
    sim_sound sound;
    sim_id source;    /* may be 0 */
    uint32_t species; /* the source's, or SIM_NONE */
} sim_loose_sound;

typedef struct sim_sound_clock {
    uint32_t next;        /* the tick of the next listening */
    uint32_t silent_from; /* the tick by which every sound so far has expired */
    uint32_t loose_count;
} sim_sound_clock;

typedef struct sim_sounds {
    const sim_entities *entities;
    sim_acoustics acoustics;
    uint32_t span; /* ticks for which a sound is kept */
    uint32_t each; /* entries for each entity */
    sim_species_set makers;

    sim_sound_clock *clock;
    sim_sound *own;
    sim_loose_sound *loose;
} sim_sounds;

void sim_sounds_init(sim_sounds *sounds, const sim_entities *entities, sim_acoustics acoustics);
/* An entity's footstep or shot, where it stands. */
void sim_sounds_emit(sim_sounds *sounds, uint32_t slot, float loudness);
/* Sets the sound's `due`. False if there is no room. */
bool sim_sounds_add_loose(sim_sounds *sounds, sim_loose_sound loose);
/* Lets the sounds of an entity that is leaving outlast it, as far as there is room. */
void sim_sounds_bequeath(sim_sounds *sounds, uint32_t slot);
/* Call after each tick's listening. */
void sim_sounds_expire(sim_sounds *sounds);

static inline sim_sound *sim_sounds_of(const sim_sounds *sounds, uint32_t slot) {
    return sounds->own + (size_t)slot * sounds->each;
}

/* Whether somebody may still hear it. */
static inline bool sim_sounds_holds(const sim_sounds *sounds, const sim_sound *sound) {
    return sound->loudness > 0 && sounds->clock->next - sound->due < sounds->span;
}

#endif
