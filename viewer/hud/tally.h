/* What is at stake in a run, worked out from its scenario's endings and triggers, so that the HUD
 * knows no game by name. */
#ifndef VIEW_HUD_TALLY_H
#define VIEW_HUD_TALLY_H

#include "core/show.h"

enum { LABEL_SIZE = 64, MOST_COUNTERS = 4, MOST_STANDINGS = 8 };

/* "alpha_female" gives "Alpha female". */
void label_of(const char *name, char label[LABEL_SIZE]);
/* 0 to 1. */
float health_share(const stage *level, const sim_entity *is);

typedef enum counter_kind { COUNT_KIN, COUNT_FOOD, COUNT_DEATHS, COUNT_EVENTS } counter_kind;

typedef struct counter {
    counter_kind kind;
    const char *name;
    uint64_t count, goal; /* the goal is 0 if it counts who is left */
} counter;

typedef struct standing {
    sim_id id;
    char label[LABEL_SIZE];
    uint32_t paint; /* 0xRRGGBB, of her team */
    bool alive;
    float health; /* 0 to 1 */
    unsigned knockouts;
} standing;

typedef struct tally {
    counter counters[MOST_COUNTERS];
    size_t counter_count;
    standing standings[MOST_STANDINGS]; /* none unless there are rival teams */
    size_t standing_count;
    const actor *boss; /* a creature that alone decides something, and is near or just hit */
} tally;

tally tally_of(const show *frame);

typedef enum fate { FATE_OPEN, FATE_WON, FATE_LOST, FATE_OTHER } fate;

typedef struct verdict {
    fate kind; /* open while the run goes on, unless she who is played is dead */
    char title[LABEL_SIZE + 8];
    const char *remark; /* or NULL */
    float age;          /* s */
} verdict;

verdict verdict_of(const show *frame, const tally *stakes);

#endif
