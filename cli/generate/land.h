/* The largest connected walkable land of a level, known by a lattice of samples. */
#ifndef CLI_GENERATE_LAND_H
#define CLI_GENERATE_LAND_H

#include "generate/arithmetic.h"

#include <islesim/level.h>

typedef struct site {
    point at;
    float height;      /* m */
    int32_t component; /* as first surveyed */
} site;

typedef struct land {
    const sim_level *level;
    int32_t component;
    site *sites;
    uint32_t site_count;
    point spacing; /* m between sites */
} land;

/* False if memory runs out. The caller frees `sites`. */
bool land_survey(const sim_level *level, land *out);
/* m² */
double land_area(const land *ground);
/* Keeps the `area` m² that lie in the smallest square around `centre`. */
void land_narrow(land *ground, point centre, double area);
/* Moves on to a level with the same terrain, where the land is all that is joined to `anchor`.
 * Returns the share of the sites that it has lost to obstacles' cutting them off. */
double land_follow(land *ground, const sim_level *level, point anchor);
/* A random place near a site, rounded as a scenario spells it; it may lie just off the land. */
point land_pick(const land *ground, dice *stream);

/* Off the map, nothing is walkable. */
sim_probe land_probe(const land *ground, point at);
bool land_holds(const land *ground, point at);
/* The difference in metres between the highest and the lowest ground within `radius`, or INFINITY
 * unless all of that is part of the land. */
double land_relief(const land *ground, point at, double radius);

#endif
