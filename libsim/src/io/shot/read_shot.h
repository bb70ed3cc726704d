/* The files of `islesim shoot`. */
#ifndef SIM_IO_SHOT_READ_SHOT_H
#define SIM_IO_SHOT_READ_SHOT_H

#include "io/json/json.h"
#include "physics/ballistics/range.h"

/* Gives a shot that is ready to fire, and its list of ranges, which lives in `pool`. */
sim_status sim_read_shot(sim_pool *pool, const char *path, sim_warner warner, sim_range_shot *shot,
                         const cJSON **ranges, sim_error *err);

#endif
