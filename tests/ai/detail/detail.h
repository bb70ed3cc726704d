/* What the tests of levels of detail share. */
#ifndef TESTS_AI_DETAIL_DETAIL_H
#define TESTS_AI_DETAIL_DETAIL_H

#include "../../support/worlds.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Full detail within 10 m and for 20 m in view, and far beyond 44 m. */
#define CLOSE_DETAIL "'detail': {'mode': 'auto', 'near': 10, 'view': 20, 'far': 0, 'delay': 1},"

#define PLACE(whose, x, z, angle)                                                                  \
    COMMAND(.kind = SIM_COMMAND_PLACE, .id = (whose), .position = {x, 0, z}, .on_terrain = true,   \
            .yaw = (angle))

static inline sim_detail_level level_at_id(const sim_world *world, sim_id id) {
    sim_detail_level level = SIM_LEVEL_FULL;
    if (sim_inspect_detail(world, id, &level, NULL) != SIM_OK) cr_assert_fail("no entity %u", id);
    return level;
}

static inline float apart(sim_vec3 a, sim_vec3 b) {
    return hypotf(a.x - b.x, a.z - b.z);
}

#endif
