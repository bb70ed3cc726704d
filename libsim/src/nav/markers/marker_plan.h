/* What a scenario asks of its waymarkers. */
#ifndef SIM_NAV_MARKERS_MARKER_PLAN_H
#define SIM_NAV_MARKERS_MARKER_PLAN_H

#include "space/partition.h"
#include "space/place.h"

enum { SIM_MAX_PLACED_MARKERS = 4096 };
enum { SIM_TAG_HIDING_PLACE = 1, SIM_TAG_DEAD_END = 2, SIM_TAG_COUNT = 2 };
#define SIM_NO_MARKER UINT32_MAX

typedef struct sim_placed_marker {
    const char *name; /* or NULL */
    sim_place place;
    uint32_t tags; /* SIM_TAG_ bits */
    float noise;   /* ambient loudness at 1 m */
    float radius;  /* m within which a creature has arrived */
    bool by_hand;  /* it has only the links that the plan lists */
    bool boundary;

    /* For whoever arrives. */
    bool puts_down;
    sim_place face;
    uint32_t jump_to; /* a placed marker, or SIM_NO_MARKER */
} sim_placed_marker;

/* Two different placed markers. */
typedef struct sim_marker_pair {
    uint32_t from, to;
} sim_marker_pair;

typedef struct sim_marker_plan {
    float spacing;      /* m; 0 picks one from the area of the land */
    float tick_seconds; /* for proving leaps */
    bool generate;
    const sim_placed_marker *placed;
    const sim_marker_pair *links, *unlinks; /* each holds both ways */
    const sim_rectangle *regions;
    uint32_t placed_count, link_count, unlink_count, region_count;
} sim_marker_plan;

/* Of all in the plan that shapes the bake. */
uint64_t sim_marker_plan_hash(const sim_marker_plan *plan, uint64_t seed);

#endif
