/* Mutations that keep an input well formed, so that it gets past the syntax to what lies behind.
 * Each returns the new size, which is at most `room`. */
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include "base/random.h"
#include "harness.h"

/* Changes a number, a quoted string or a whole line of any text, or else leaves it to libFuzzer. */
size_t fuzz_mutate_text(uint8_t *data, size_t size, size_t room, sim_random *random);
/* Adds, drops or changes a value of a scenario, as the table of keys allows. 0 if it cannot. */
size_t fuzz_mutate_scenario(uint8_t *data, size_t size, size_t room, sim_random *random);

#define FUZZ_PICK(random, array) (array)[sim_random_below(random, SIM_COUNT(array))]

#endif
