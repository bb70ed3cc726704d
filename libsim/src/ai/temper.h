/* What a creature feels, and what it has learned. */
#ifndef SIM_AI_TEMPER_H
#define SIM_AI_TEMPER_H

#include <stdint.h>

enum { SIM_LESSON_FIRE = 1 };

typedef struct sim_temper {
    float aggression; /* 0 to 1, beyond what its species is born with */
    uint32_t lessons; /* SIM_LESSON_ bits, which neighbours pass on */
} sim_temper;

#define SIM_TEMPER_LAYOUT "aggression:f lessons:u"

#endif
