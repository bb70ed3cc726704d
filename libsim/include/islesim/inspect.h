/* What maps and overlays need to draw a level.
 *
 * UNSTABLE: any release may change this header, so <islesim/islesim.h> leaves it out.
 *
 * The calls that take an index count from 0 and return false past the end. */
#ifndef ISLESIM_INSPECT_H
#define ISLESIM_INSPECT_H

#include <islesim/commands.h>
#include <islesim/models.h>
#include <islesim/paths.h>
#include <islesim/why.h>

/* As sim_level_create, but quick, as it bakes nothing. The level has no waymarkers, and is fit for
 * drawing and for queries alone. */
SIM_API sim_status sim_inspect_draft(const sim_level_def *def, sim_level **out, sim_error *err);
/* As sim_level_create, with an earlier level, which may be NULL, to serve as a second cache. */
SIM_API sim_status sim_inspect_reload(const sim_level_def *def, const sim_level *earlier,
                                      sim_level **out, sim_error *err);

/* A row of the scenario reference. Its texts are static. */
typedef struct sim_key_info {
    const char *name;
    const char *form;     /* "flag", "number", "whole", "text", "choice", "list" or "object" */
    const char *fallback; /* the default as JSON; NULL if it is required */
    const char *unit;     /* or NULL */
    const char *const *choices; /* its own or its items', ending with NULL; or NULL */
    double low, high;
} sim_key_info;

/* Lists the keys of the object at a path such as "props.*". */
SIM_API bool sim_inspect_key(const char *path, size_t index, sim_key_info *info);

/* Metres, row by row, as many as sim_level_describe gives; NULL without terrain. The level owns
 * them. */
SIM_API const float *sim_inspect_heights(const sim_level *level);
/* The bytes of a file, by the name that the resolved scenario gives it; NULL if it names no such
 * file. The level owns them. */
SIM_API const void *sim_inspect_asset(const sim_level *level, const char *name, size_t *size);

enum { SIM_OUTLINE_MAX_CORNERS = 24 };

typedef struct sim_map_point {
    float x, z;
} sim_map_point;

/* One solid of a prop or a bridge, seen from above. One that blocks nothing has no corners. */
typedef struct sim_outline {
    const char *what;  /* "prop" or "bridge" */
    uint32_t index;    /* into the scenario's props or bridges */
    float bottom, top; /* m, its lowest and highest points */
    uint32_t corner_count;
    sim_map_point corners[SIM_OUTLINE_MAX_CORNERS]; /* in order round a convex polygon */
} sim_outline;

SIM_API bool sim_inspect_outline(const sim_level *level, size_t index, sim_outline *outline);
/* A solid that is a triangle mesh has no corners of its own, and gives its triangles here. */
SIM_API bool sim_inspect_triangle(const sim_level *level, size_t solid, size_t index,
                                  sim_outline *outline);

/* A point p of a prop is at origin + scale * (axes * p). */
typedef struct sim_prop_info {
    sim_vec3 origin, axes[3];
    float scale;
    sim_mesh_def mesh; /* unnamed; all zero unless it is a mesh. The level owns it. */
} sim_prop_info;

SIM_API bool sim_inspect_prop(const sim_level *level, size_t index, sim_prop_info *info);

/* A part, in the axes of its prop or model. */
typedef struct sim_piece {
    sim_limb limb;
    const uint32_t *triangles; /* three of the limb's points each, anticlockwise from outside */
    uint32_t triangle_count;
} sim_piece;

SIM_API bool sim_inspect_prop_piece(const sim_level *level, size_t prop, size_t index,
                                    sim_piece *piece);
SIM_API bool sim_inspect_model_piece(const sim_level *level, const char *model, size_t index,
                                     sim_piece *piece);
/* From the middle of one end of its deck to that of the other, on top. */
SIM_API bool sim_inspect_bridge(const sim_level *level, size_t index, sim_segment *deck);
/* False also for a prop that is no door. */
SIM_API bool sim_inspect_door_open(const sim_world *world, size_t prop);
/* The boxes that the host has added. */
SIM_API bool sim_inspect_obstacle(const sim_world *world, size_t index, sim_limb *box);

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

typedef struct sim_link_info {
    float length; /* m */
    /* m: the radius of the widest body that passes, up to 4; for a jump, of the widest species that
     * makes it. */
    float clearance;
    bool jump;
} sim_link_info;

/* Measures the same link, which takes some twenty walks of the mover. */
SIM_API bool sim_inspect_link_info(const sim_level *level, size_t marker, size_t index,
                                   sim_link_info *info);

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

/* The command's name lasts only for the call. */
typedef void sim_command_fn(const sim_command *given, void *user);

/* From now on a replay tells of each command that it gives. With those and with snapshots, a fork
 * of its world can go to any tick. Returns its level. */
SIM_API const sim_level *sim_inspect_replay(sim_replay *replay, sim_command_fn *commanded,
                                            void *user);

/* Watches one entity of a running world, to say what sim_why would. It changes no hash. */
typedef struct sim_vigil sim_vigil;

/* A world has one at most; destroy it before the world is restored or destroyed. */
SIM_API sim_status sim_vigil_create(sim_world *world, sim_id id, sim_vigil **out, sim_error *err);
SIM_API void sim_vigil_destroy(sim_vigil *watch);
/* Call it after each step. */
SIM_API void sim_vigil_note(sim_vigil *watch);
/* Explains the last step. One that began after the entity did lacks the earlier decisions, events
 * and uses of senses. SIM_ERR_NO_SUCH_ID if the entity has not been there since it began. */
SIM_API sim_status sim_vigil_explain(const sim_vigil *watch, sim_explanation **out, sim_error *err);

/* One of the weapons that an entity bears. */
typedef struct sim_weapon_info {
    const char *name;
    bool melee, in_hand;
    float range;               /* m */
    uint32_t magazine, loaded; /* rounds; both are 0 if it has no magazine */
    uint32_t carried;          /* the other rounds; UINT32_MAX if they never run out */
    /* The rest is 0 unless it is in hand. */
    float reload_left;             /* s */
    float recoil_right, recoil_up; /* radians by which a shot would now be off */
} sim_weapon_info;

SIM_API bool sim_inspect_weapon(const sim_world *world, sim_id id, size_t index,
                                sim_weapon_info *info);

/* How many of its events one of the scenario's `triggers`, or of its `end`, has counted. */
SIM_API bool sim_inspect_trigger_count(const sim_world *world, size_t index, uint64_t *count,
                                       bool *fired);
SIM_API bool sim_inspect_ending_count(const sim_world *world, size_t index, uint64_t *count);

typedef struct sim_projectile_info {
    uint32_t serial; /* the same throughout its flight */
    sim_id shooter;
    const char *weapon;
    sim_vec3 position, velocity;
    float diameter; /* m */
    bool tumbling;
} sim_projectile_info;

/* Those in flight, oldest first. */
SIM_API bool sim_inspect_projectile(const sim_world *world, size_t index,
                                    sim_projectile_info *info);

typedef struct sim_impact_info {
    sim_vec3 point;       /* where a shot started, or where a shot or a blow landed */
    sim_vec3 direction;   /* of the shot for "fired", 0 for "hit", or else out of the surface */
    float damage;         /* of a "hit" */
    const char *material; /* that a shot met, or NULL */
} sim_impact_info;

/* `event` is an index as for sim_world_event. False if that event has no such point. */
SIM_API bool sim_inspect_impact(const sim_world *world, size_t event, sim_impact_info *info);
/* A bone of a model at rest, and one of its parts. A bone of -1 is the model's root. */
typedef struct sim_bone_info {
    const char *name;
    int32_t parent;
    sim_vec3 at; /* m, its joint */
} sim_bone_info;

SIM_API bool sim_inspect_bone(const sim_level *level, const char *model, size_t index,
                              sim_bone_info *bone);
SIM_API bool sim_inspect_part(const sim_level *level, const char *model, size_t index,
                              sim_limb *part, int32_t *bone);

/* A skinning matrix: it takes a point p of the model at rest to origin + scale * (axes * p). */
typedef struct sim_bone_pose {
    sim_vec3 origin, axes[3];
} sim_bone_pose;

typedef enum sim_figure_manner {
    SIM_FIGURE_POSED, /* by a clip; the others are ragdolls */
    SIM_FIGURE_LIMP,
    SIM_FIGURE_ASLEEP,
    SIM_FIGURE_RISING
} sim_figure_manner;

enum { SIM_FIGURE_MAX_BONES = 64 };

typedef struct sim_figure_pose {
    sim_id id;
    const char *species;
    const char *model; /* if NULL, `root` alone places the species' body */
    const char *clip;  /* or NULL */
    sim_figure_manner manner;
    bool dead;
    sim_id remains;            /* the entity that a dead ragdoll stands for, or 0 */
    sim_vec3 centre, velocity; /* of a ragdoll's mass */
    float scale;
    sim_bone_pose root; /* for parts with no bone */
    uint32_t bone_count;
    sim_bone_pose bones[SIM_FIGURE_MAX_BONES];
} sim_figure_pose;

/* An entity as it stands or lies now. False if it has gone and left no ragdoll. */
SIM_API bool sim_inspect_figure(const sim_world *world, sim_id id, sim_figure_pose *pose);
/* Lists the ragdolls, living and dead. */
SIM_API bool sim_inspect_ragdoll(const sim_world *world, size_t index, sim_figure_pose *pose);
/* A model at the origin, `time` seconds into a clip. False if there is no such model or clip. */
SIM_API bool sim_inspect_clip(const sim_level *level, const char *model, const char *clip,
                              float time, sim_figure_pose *pose);

/* A rigid body: the scenario's in their order, and then the links of its chains. */
typedef struct sim_body_info {
    const char *name;  /* or NULL */
    const char *shape; /* "box", "sphere", or along its own y axis "cylinder" or "capsule" */
    sim_vec3 size;     /* m, its full extent along its own axes */
    sim_vec3 centre;
    float turn[4]; /* a quaternion, x, y, z and w, from its own axes to the world's */
    sim_vec3 velocity;
    float mass; /* kg */
    bool link, held, asleep;
} sim_body_info;

SIM_API bool sim_inspect_body(const sim_world *world, size_t index, sim_body_info *info);
/* One of the frame just read, with only its `centre` and `turn`. */
SIM_API bool sim_inspect_framed_body(const sim_trace *trace, size_t index, sim_body_info *info);

/* A joint. A chain is a row of ball joints. */
typedef struct sim_joint_info {
    const char *kind; /* "ball", "hinge", "rope", "rod" or "spring" */
    sim_segment ends; /* where it meets its two bodies */
    float length;     /* m, at rest */
    float angle;      /* radians that a hinge has turned */
} sim_joint_info;

SIM_API bool sim_inspect_joint(const sim_world *world, size_t index, sim_joint_info *info);

/* A host's own camera, which follows and keeps out of walls as a player's does. */
typedef struct sim_boom {
    sim_vec3 feet, velocity;          /* of whom it follows */
    float stature, yaw, pitch;        /* m and radians, likewise */
    float distance, height, shoulder; /* m, as in a scenario's `camera`; first person has 0 */
    float fov, aspect, near_distance;
    float memory[13];      /* its own; all 0 at rest */
    sim_vec3 eye, forward; /* the result */
} sim_boom;

/* Follows for `seconds`, which may be 0. With a NULL world the doors are as they start. */
SIM_API void sim_inspect_boom(const sim_level *level, const sim_world *world, sim_boom *boom,
                              float seconds);
/* The look that aims a player's weapon at what the middle of the boom's picture shows. False if
 * there is no such entity. */
SIM_API bool sim_inspect_aim(const sim_world *world, sim_id id, const sim_boom *boom, float *yaw,
                             float *pitch);

/* How closely an entity is simulated, from the most to the least. */
typedef enum sim_detail_level {
    SIM_LEVEL_FULL,
    SIM_LEVEL_CONE,
    SIM_LEVEL_RANGE,
    SIM_LEVEL_FAR
} sim_detail_level;

SIM_API sim_status sim_inspect_detail(const sim_world *world, sim_id id, sim_detail_level *level,
                                      sim_error *err);

typedef enum sim_poise {
    SIM_POISE_STEADY,
    SIM_POISE_STAGGERING,
    SIM_POISE_TUMBLING,
    SIM_POISE_SPRAWLED /* it lies dazed, or is getting up */
} sim_poise;

/* How to draw an entity that may have been kicked. sim_world_limbs has this applied already. */
typedef struct sim_bearing {
    sim_poise poise;
    sim_vec3 origin;  /* where its model's feet are */
    sim_vec3 axes[3]; /* where its x, y and z point; it faces along z */
    float height;     /* m, which is less while a player sneaks */
} sim_bearing;

/* False if there is no such entity. */
SIM_API bool sim_inspect_bearing(const sim_world *world, sim_id id, sim_bearing *bearing);

/* What an entity is doing with its body. Unlike sim_inspect_figure, this poses no bone. */
typedef struct sim_conduct {
    const char *clip; /* or NULL */
    float clip_time;  /* s */
    float gait;       /* 0 to 1 round its `walk` clip; it advances only at full detail */
    float pitch;      /* radians of a player's aim above level */
    bool sneaking;
} sim_conduct;

SIM_API bool sim_inspect_conduct(const sim_world *world, sim_id id, sim_conduct *conduct);
/* By which a species' model is scaled; 0 if there is no such species, or it has no model. */
SIM_API float sim_inspect_scale(const sim_level *level, const char *species);
/* The rest is for overlays. None of it writes to a world, be it only to its scratch, and all of it
 * follows from the state, so a restored world gives the same answers. Those that take an id return
 * false, or list nothing, if there is no such entity. */

/* One solid as rays and bodies meet it, in the world's axes. */
typedef struct sim_solid_info {
    const char *what; /* "prop", "bridge" or "obstacle" */
    uint32_t index;   /* into the scenario's props or bridges */
    uint32_t passes;  /* the sim_agency bits that go through it */
    bool door, open;
    /* A mesh has the box round it here, and its triangles in sim_inspect_prop. A ramp's z axis
     * climbs, and so is longer than 1. */
    sim_piece piece;
    bool mesh;
} sim_solid_info;

/* With a NULL world the doors are as they start, and there are no obstacles. */
SIM_API bool sim_inspect_solid(const sim_level *level, const sim_world *world, size_t index,
                               sim_solid_info *info);
/* The height of the highest surface at or below a point; or the point's own, if there is none. */
SIM_API float sim_inspect_floor(const sim_level *level, sim_vec3 point);
/* The region of the waymarker that is nearest on the map, or the scenario's rectangle. -1 in the
 * sea and away from all waymarkers. Far quicker than sim_level_probe, as it proves no walk. */
SIM_API int32_t sim_inspect_region(const sim_level *level, sim_map_point at);
/* Carves the chart of a level's pathfinder as one world's doors and obstacles do, until its next
 * question. The world need not outlast the call. */
SIM_API sim_status sim_inspect_chart_as(sim_pathfinder *finder, const sim_world *world,
                                        sim_error *err);

typedef struct sim_cell_info {
    uint32_t bodies, corner_count;
    sim_map_point corners[SIM_OUTLINE_MAX_CORNERS]; /* in order round a convex polygon */
} sim_cell_info;

/* The caller sets the first four, and the call the rest. */
typedef struct sim_partition_survey {
    void (*cell)(const sim_cell_info *cell, void *user);  /* a grid's only where it has a body */
    void (*box)(sim_vec3 low, sim_vec3 high, void *user); /* all that a body may reach in a tick */
    void (*pair)(sim_id a, sim_id b, void *user);         /* whose boxes overlap */
    void *user;
    const char *kind;
    uint32_t bodies; /* at full detail; no others are paired */
    uint64_t compared, pairs;
    /* A grid's cells serve queries, and its pairs come from sweeping strips that run along x. */
    float cell_side, strip_width; /* m; the second is 0 while one strip holds all */
} sim_partition_survey;

/* Sorts the bodies as the world would now, in memory of its own. */
SIM_API sim_status sim_inspect_partition(const sim_world *world, sim_partition_survey *survey,
                                         sim_error *err);

/* As `phase_seconds` in sim_timing, for the last step alone. The world owns it. */
SIM_API const double *sim_inspect_phase_seconds(const sim_world *world);

/* A field of view, at the entity's level of detail. */
typedef struct sim_gaze_info {
    sim_vec3 eye;
    float yaw, cone; /* radians; the cone is the full angle */
    float range;     /* m */
    sim_vec3 swept;  /* where its capsule stops; the eye, if it has none */
    float swept_radius;
} sim_gaze_info;

/* False also if it is blind. */
SIM_API bool sim_inspect_gaze(const sim_world *world, sim_id id, sim_gaze_info *info);

typedef enum sim_visibility { SIM_OUT_OF_VIEW, SIM_IN_VIEW, SIM_HIDDEN } sim_visibility;

/* What its cone and its rays would make of each point. */
SIM_API void sim_inspect_visibility(const sim_world *world, sim_id id, const sim_vec3 *points,
                                    size_t count, sim_visibility *verdicts);

typedef struct sim_sightline_info {
    sim_id target;
    sim_vec3 aim, stop; /* the point of the target that it tries, and how far the ray gets */
    bool hidden;        /* at all of its points */
    bool seen;          /* at the last look */
} sim_sightline_info;

/* Lists up to `capacity` of the things that it looks for and has in its cone or in sight. Returns
 * how many it has listed, which are the nearest. */
SIM_API size_t sim_inspect_sightlines(const sim_world *world, sim_id id, sim_sightline_info *lines,
                                      size_t capacity);

typedef struct sim_sound_info {
    sim_id source; /* may be 0 */
    sim_vec3 at;
    float loudness; /* at 1 m */
    /* m at which the keenest living species that notices it would hear it, with nothing to mask
     * it. For a waymarker's noise, which only masks, the keenest of all. */
    float carries;
    bool steady;
} sim_sound_info;

/* Tells of the sounds that were new to the last step's listeners, and of all steady noises. */
SIM_API void sim_inspect_sounds(const sim_world *world,
                                void (*visit)(const sim_sound_info *sound, void *user), void *user);

typedef struct sim_scent_info {
    sim_id source;
    sim_vec3 at;
    float strength; /* 0 to 1 */
    float reach;    /* m round a point of a trail; 0 for scent on a waymarker */
    bool joined;    /* the source walked here from the point before */
} sim_scent_info;

/* Tells of each source's trail, from its oldest point on, and then of its waymarkers. */
SIM_API void sim_inspect_scents(const sim_world *world,
                                void (*visit)(const sim_scent_info *scent, void *user), void *user);

/* What the last sniff gave of one species. */
typedef struct sim_whiff_info {
    const char *species;
    const char *way; /* "waymarker", "trail" or "close" */
    float strength;  /* 0 to 1 */
    sim_vec3 lead;   /* where it grows stronger */
} sim_whiff_info;

SIM_API bool sim_inspect_whiff(const sim_world *world, sim_id id, size_t index,
                               sim_whiff_info *info);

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

/* The level that the players and cameras would give an entity at each of some places. False, with
 * nothing written, also if the scenario keeps all at full detail. */
SIM_API bool sim_inspect_detail_at(const sim_world *world, sim_id id, const sim_vec3 *places,
                                   size_t count, sim_detail_level *levels);

#endif
