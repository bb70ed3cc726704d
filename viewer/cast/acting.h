/* Poses one figure for one instant. */
#ifndef VIEW_CAST_ACTING_H
#define VIEW_CAST_ACTING_H

#include "cast/troupe.h"
#include "core/show.h"

#define DEATH_LINGERS 3.2f /* s before a body with no ragdoll shrinks away */

/* Someone to draw. */
typedef struct subject {
    const role *role;
    sim_id id;
    const actor *who;    /* NULL for the ragdoll of one who died long ago */
    const ragdoll *limp; /* or NULL */
    bool dead;
} subject;

typedef struct held {
    gear what;
    placing where;
} held;

/* All in the world's axes. */
typedef struct performance {
    placing skins[MOST_BONES];
    held props[4];
    size_t prop_count;
} performance;

void perform(const show *frame, const subject *one, performance *out);
/* The player's weapon and arms, as she sees them. Only `props` is filled. */
void perform_first_person(const show *frame, const subject *one, performance *out);
/* Where the mouth of her firearm is drawn `age` s after she fires along `way` from `feet`. */
sim_vec3 wield_muzzle(const show *frame, const actor *who, sim_vec3 feet, sim_vec3 way, float age);
/* What a blow or a fire adds: a colour, and in alpha how much of it. */
colour flash_of(const show *frame, const subject *one);

/* The rest is shared by acting.c and wielding.c. */

/* 0 to 1 and back: up in `rise` s from `age` 0, and down by `length` s. */
float pulse(float age, float rise, float length);
static inline float since(const show *frame, double moment) {
    return (float)(frame->seconds - moment);
}

/* In loops of its walk; the left foot is under it at a half. */
static inline float phase_of(const subject *one) {
    float loops = one->who->does.gait + one->who->does.walked / one->role->stride;
    return loops - floorf(loops);
}

/* Before the skins are resolved, and then after; in the figure's own axes. */
void wield_brace(const show *frame, const subject *one, pose *posed);
void wield(const show *frame, const subject *one, performance *out);

#endif
