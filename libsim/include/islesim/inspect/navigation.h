/* Waymarkers, the graphs and meshes that are searched, and how an entity finds its way.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_NAVIGATION_H
#define ISLESIM_INSPECT_NAVIGATION_H

#include <islesim/inspect/scenery.h>
#include <islesim/paths.h>

typedef struct sim_waymarker {
    sim_vec3 position;
    /* As in sim_probe, numbered from the largest; -1 where only smaller species can stand. */
    int32_t component;
    const char *name; /* or NULL */
    float noise;      /* ambient loudness at 1 m */
    bool placed;      /* by the scenario, and not generated */
    bool hiding_place, dead_end;
    int32_t region;
    uint32_t entry; /* of a placed one, in the scenario's list */
} sim_waymarker;

SIM_API bool sim_inspect_waymarker(const sim_level *level, size_t index, sim_waymarker *marker);
/* Sets *to to the waymarker at the far end of a link that some species can take. Both of its ends
 * list a link, but only its take-off lists a jump. */
SIM_API bool sim_inspect_link(const sim_level *level, size_t marker, size_t index, size_t *to);
/* The region of the waymarker that is nearest on the map, or the scenario's rectangle. -1 in the
 * sea and away from all waymarkers. Far quicker than sim_level_probe, as it proves no walk. */
SIM_API int32_t sim_inspect_region(const sim_level *level, sim_map_point at);

/* A node of the graph that a pathfinder searches; "navmesh" and "anyangle" have none. */
typedef struct sim_path_node {
    sim_vec3 position;
    int32_t region; /* -1 on a roadmap, and on a grid unless the algorithm is a table */
    bool boundary;  /* an edge leads to another region */
    uint32_t component, edge_count;
} sim_path_node;

SIM_API bool sim_inspect_node(const sim_pathfinder *finder, size_t index, sim_path_node *node);
SIM_API bool sim_inspect_edge(const sim_pathfinder *finder, size_t node, size_t index, size_t *to);

/* A corner of a polygon of its navmesh. Components are numbered from the largest. */
typedef struct sim_path_corner {
    sim_vec3 position;
    bool shared; /* the edge to the next corner has a polygon beyond it */
    uint32_t component;
    bool on_terrain; /* its polygon has the terrain's height throughout */
} sim_path_corner;

SIM_API bool sim_inspect_corner(const sim_pathfinder *finder, size_t polygon, size_t index,
                                sim_path_corner *corner);
SIM_API bool sim_inspect_leap(const sim_pathfinder *finder, size_t index, sim_segment *leap);

/* From now on each search writes the places of the first nodes that it expands here. */
SIM_API void sim_inspect_expansions(sim_pathfinder *finder, sim_vec3 *places, uint32_t capacity);
/* Carves the chart of a level's pathfinder as one world's doors and obstacles do, until its next
 * question. The world need not outlast the call. */
SIM_API sim_status sim_inspect_chart_as(sim_pathfinder *finder, const sim_world *world,
                                        sim_error *err);

/* Goes with sim_world_path. */
typedef struct sim_route_info {
    sim_vec3 goal;
    float within;   /* m */
    uint32_t leaps; /* bit n: point n of the path is reached by a leap */
    bool waiting, blocked, running;
    bool staged; /* the path ends short of the goal, and the rest is yet to be planned */
} sim_route_info;

/* False also if it has no route, or has arrived. */
SIM_API bool sim_inspect_route(const sim_world *world, sim_id id, sim_route_info *info);

enum { SIM_STEERING_MAX_NEIGHBOURS = 16 };

typedef struct sim_steering_info {
    /* m/s that its route, its behaviours or its controls ask for, with nobody in the way. */
    sim_vec3 wanted;
    bool pressed; /* it has been held up, and holds a ticket for the right of way */
    uint32_t avoided_count, ally_count;
    sim_id avoided[SIM_STEERING_MAX_NEIGHBOURS]; /* close by or on course to be; the nearest */
    sim_id allies[SIM_STEERING_MAX_NEIGHBOURS];  /* of its herd sense */
} sim_steering_info;

/* It goes through all entities. False also for one with no body. */
SIM_API bool sim_inspect_steering(const sim_world *world, sim_id id, sim_steering_info *info);

#endif
