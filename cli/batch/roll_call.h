/* The different creatures that have raised one event in a run. */
#ifndef CLI_BATCH_ROLL_CALL_H
#define CLI_BATCH_ROLL_CALL_H

#include <islesim/world.h>

/* Start one with only `event` set. */
typedef struct roll_call {
    const char *event;
    uint64_t count;
    uint8_t *answered; /* a bit for each id */
    size_t bytes;
} roll_call;

/* Call after each step. False if out of memory. */
bool roll_call_take(roll_call *self, const sim_world *world);
void roll_call_release(roll_call *self);

#endif
