/* A host's thread may flush denormals to zero: games ask for it, and linking with -ffast-math turns
 * it on. That would change results, so whatever makes a level or changes a world turns it off. */
#ifndef SIM_BASE_DENORMALS_H
#define SIM_BASE_DENORMALS_H

#include <stdint.h>

/* Returns the flushing that it turned off. */
uint64_t sim_denormals_keep(void);
void sim_denormals_restore(const uint64_t *flushing);

/* Keeps this thread's denormals until the enclosing block ends. */
#define SIM_KEEP_DENORMALS                                                                         \
    __attribute__((cleanup(sim_denormals_restore), unused)) const uint64_t flushing_ =             \
        sim_denormals_keep()

#endif
