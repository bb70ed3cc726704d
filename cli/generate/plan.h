/* A level as it is being made, and its text as a scenario. */
#ifndef CLI_GENERATE_PLAN_H
#define CLI_GENERATE_PLAN_H

#include "generate/island.h"

#include <stdio.h>

/* Routes round props are most of the time that a level takes to load. */
enum { MAX_PROPS = 1200, MAX_LISTED_FRUIT = 200 };

/* The scenario's `terrain`. What is 0, false or NULL keeps its default. */
typedef struct terrain_plan {
    const char *heightmap; /* a file beside the scenario */
    double size;           /* m along x */
    bool has_height, has_sea_level;
    double low, high, sea_level; /* m */
    uint32_t columns, rows;      /* of a RAW file */
    const char *byte_order;
} terrain_plan;

typedef struct prop_plan {
    const char *model;
    point at;
    double yaw, scale;
    double radius; /* m around `at` that it may block */
} prop_plan;

typedef struct level_plan {
    uint64_t seed;
    uint32_t creatures;
    terrain_plan terrain;
    const island *isle; /* NULL on the user's own heightmap */

    point nest;
    double nest_yaw;
    point area_low, area_high;  /* bounds all that is placed */
    prop_plan props[MAX_PROPS]; /* the nest first */
    uint32_t prop_count;

    bool populated; /* if not, the scenario has no food, creatures or player */
    point fruit[MAX_LISTED_FRUIT];
    uint32_t listed_fruit, scattered_fruit;
    point player;
    double player_yaw;
} level_plan;

void plan_write(const level_plan *plan, FILE *to);

#endif
