/* An order for a large batch of segments, with no memory but a byte for each. Segments of one
 * district read the same tiles, which are then still in cache, and those of one length leave no
 * lane idle. The keys are scanned once for each district. */
#ifndef SIM_SPACE_RAY_ORDER_H
#define SIM_SPACE_RAY_ORDER_H

#include <stdint.h>

/* A key is SIM_FIRST_KEY + district x SIM_LENGTHS + length. Lower bytes are never picked, so a
 * segment's answer may replace its key. */
enum {
    SIM_DISTRICTS = 7, /* along each side of the map */
    SIM_LENGTHS = 5,
    SIM_FIRST_KEY = 2
};

enum { SIM_KEYS_A_STEP = 64, SIM_MOST_PICKED = 1024 };

typedef struct sim_ray_order {
    const uint8_t *keys;
    uint32_t count;        /* a multiple of SIM_KEYS_A_STEP */
    uint32_t district, at; /* of the scan; 0 at first */
} sim_ray_order;

/* Writes the indices of the next segments, the shortest first. Returns how many, or 0 at the end.
 */
uint32_t sim_ray_order_next(sim_ray_order *order, uint32_t picked[SIM_MOST_PICKED]);

#endif
