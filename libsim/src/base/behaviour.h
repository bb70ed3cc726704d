#ifndef SIM_BASE_BEHAVIOUR_H
#define SIM_BASE_BEHAVIOUR_H

/* Rises with every release in which the same scenario, seed and commands give another hash. */
enum { SIM_BEHAVIOUR = 1 };
/* The highest that a release has had. scripts/goldens reads both. */
enum { SIM_RELEASED_BEHAVIOUR = 1 };

#endif
