/* Arrays that only grow, so that a steady tick allocates nothing. */
#ifndef SIM_SPACE_GROWING_H
#define SIM_SPACE_GROWING_H

#include "base/pool.h"

#define SIM_GROWING(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t capacity;                                                                           \
    }

/* Takes room to spare, since what a tick needs wavers. */
#define SIM_MAKE_ROOM(pool, array, needed)                                                         \
    ((needed) <= (array).capacity ||                                                               \
     sim_pool_reserve(pool, &(array).items, &(array).capacity, (needed) + (needed) / 2 + 256,      \
                      sizeof *(array).items))

#endif
