/* How a species gets on with its own kind: the herd sense, news and temperament. */
#ifndef SIM_ENTITY_SOCIABILITY_H
#define SIM_ENTITY_SOCIABILITY_H

#include <stdint.h>

enum { SIM_MAX_NEIGHBOURS = 8, SIM_MAX_DOINGS = 32 };

/* What it tells, and the limits of what it believes. */
typedef struct sim_credence {
    uint64_t about; /* a set of species */
    float delay;    /* s from learning a thing to telling it */
    float age;      /* s */
    float distance; /* m from itself to the place */
    uint32_t hops;
    float courage; /* the least that it needs */
    float doubt;   /* m that each telling adds */
} sim_credence;

typedef struct sim_herding {
    float range;         /* m; 0 is no herd sense */
    float rate;          /* times a second */
    uint64_t allies;     /* a set of species */
    uint32_t neighbours; /* the most that it senses, up to SIM_MAX_NEIGHBOURS */
    sim_credence news;
} sim_herding;

/* Courage and aggression run from 0 to 1. */
typedef struct sim_temperament {
    float courage;     /* alone, whole and with no aggression */
    float per_ally;    /* courage that each neighbour adds */
    float rage;        /* courage that full aggression adds */
    float wounds;      /* courage that the loss of all health would take */
    float aggression;  /* what it is born with */
    float provoked;    /* aggression that each hit adds */
    float sympathy;    /* the share of a neighbour's gained aggression that it takes on */
    float calms_after; /* s in which a gain of 1 fades; 0 never */
} sim_temperament;

/* The names of states that a level's brains ask their neighbours about. */
typedef struct sim_doings {
    const char *names[SIM_MAX_DOINGS];
    uint32_t count;
} sim_doings;

#endif
