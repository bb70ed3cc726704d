/* A scenario as plain, checked data: what the loader makes and a level is built from. */
#ifndef SIM_WORLD_BLUEPRINT_H
#define SIM_WORLD_BLUEPRINT_H

#include "ai/detail/plan.h"
#include "ai/words/host_words.h"
#include "base/os.h"
#include "entity/sounds.h"
#include "geometry/compound.h"
#include "geometry/solid.h"
#include "nav/guide/atlas.h"
#include "physics/camera.h"
#include "rules/spawners.h"
#include "rules/story.h"
#include "rules/triggers.h"
#include "space/partition.h"
#include "space/terrain.h"

#include <islesim/world.h>

enum { SIM_MAX_ENTITIES = 1 << 22, SIM_MAX_TICK_RATE = 240 };
enum { SIM_MAX_SOLIDS = 1 << 22, SIM_MAX_ASSET_BYTES = 512 << 20 /* of all together */ };

/* A prop that is a bare shape has one part, at the origin. */
typedef struct sim_prop {
    const char *name; /* or NULL */
    const sim_part *parts;
    uint32_t part_count;
    const sim_triangles *triangles; /* in place of parts; or NULL */
    const sim_triangles *mesh;      /* that it is drawn as, whatever collides; or NULL */
    sim_place place;
    float yaw, pitch, roll; /* radians */
    float scale;
    uint32_t passes;   /* the sim_agency bits that go through parts with no material of their own */
    uint32_t material; /* of those parts, as a solid's */
} sim_prop;

typedef struct sim_bridge {
    const char *name; /* or NULL */
    sim_place from,
        to; /* the middles of the deck's ends, on top; at least 0.1 m apart on the map */
    float width, thickness; /* m */
    uint32_t passes;        /* sim_agency bits */
    uint32_t material;      /* as a solid's */
} sim_bridge;

/* A line of a player's script. Its `id` is filled in when it is due. */
typedef struct sim_cue {
    uint32_t tick;
    sim_command command;
} sim_cue;

/* One entry of `players`, `food`, `creatures`, `things` or `spawners`. */
typedef struct sim_group {
    const char *name;      /* or NULL */
    const char *json_path; /* such as "creatures.3", for messages */
    uint32_t species;
    uint32_t count;
    sim_place place; /* if not given, they are scattered over the area */
    bool has_area;   /* with neither a place nor an area, over the whole map */
    sim_xz area_low, area_high;
    sim_place connected_to; /* if given, scattered only where a route leads there */
    bool has_yaw;           /* if not, 0 at a place and random in an area */
    float yaw;              /* radians */
    bool hosted;            /* the host moves them */
    bool dormant;           /* they are a spawner's, and not there at the start */
    sim_place goal;
    sim_place home;                /* if not given, where each one starts */
    float hunger_low, hunger_high; /* 0 to 1; each starts at a random value between */
    const sim_cue *script;         /* by tick, and within a tick look, move, fire */
    uint32_t cue_count;
    uint32_t team;                  /* players with the same are allies */
    const struct sim_bot_plan *bot; /* world/bots/plan.h; or NULL */
} sim_group;

typedef enum sim_watch_kind {
    SIM_WATCH_EVENT,   /* holds once `count` events have matched */
    SIM_WATCH_NEVER,   /* holds while none has */
    SIM_WATCH_GONE,    /* holds once there has been one of `who.species` and none is left */
    SIM_WATCH_OUTCOME, /* holds if the run ended with `outcome` */
} sim_watch_kind;

/* One entry of `expect` or `end`. */
typedef struct sim_watch {
    uint32_t kind; /* sim_watch_kind */
    uint32_t event;
    sim_who who, target;
    uint32_t before; /* an exclusive tick; UINT32_MAX if not given */
    uint32_t count;
    const char *outcome; /* the one expected, or in `end` the one that follows */
    const char *text;    /* the expectation in words */
} sim_watch;

/* A file that the scenario names, kept so that a trace can carry it. */
typedef struct sim_asset {
    const char *name; /* as the resolved scenario spells it */
    sim_bytes bytes;
} sim_asset;

typedef struct sim_blueprint {
    const char *file;     /* for messages; may be empty */
    const char *resolved; /* the scenario as JSON; with the assets it gives this blueprint again */
    const sim_asset *assets;
    uint32_t asset_count;

    uint64_t seed;
    uint32_t ticks, tick_rate;
    uint32_t capacity; /* entities at once; 0 picks one from the starting count */
    uint32_t max_obstacles, max_ragdolls;
    sim_marker_plan marker_plan;
    sim_chart_plan chart_plan;
    const sim_triangles *navmesh; /* drawn elsewhere, in place of a baked one; or NULL */
    sim_terrain terrain;
    sim_partition partition;
    sim_acoustics acoustics;
    float light; /* 1 is day */

    const sim_compound *models; /* sorted by name */
    uint32_t model_count;
    const sim_species *species;
    const sim_brain *brains;
    sim_doings doings;
    sim_lexicon lexicon;
    const sim_weapon *weapons;
    const struct sim_shot_plan *shots; /* rules/shots.h */
    const char *const *event_names;    /* the built-in ones first */
    const sim_prop *props;
    const sim_bridge *bridges;
    const struct sim_machinery_plan *machinery; /* rules/machinery/plan.h; or NULL */
    const sim_group *groups;         /* players, food, creatures, things, spawners, in that order */
    const sim_places_in_order *vias; /* for each group */
    const sim_watch *expectations, *endings;
    const sim_door *doors;
    const sim_trigger *triggers;
    const sim_spawner *spawners;
    uint32_t door_count, trigger_count, spawner_count;
    sim_camera_rig camera;
    sim_detail_plan detail;
    uint32_t species_count, brain_count, weapon_count, event_count, prop_count, bridge_count,
        group_count, expectation_count, ending_count;
} sim_blueprint;

/* Builds a level, all but its navigation. `pool` holds all that the blueprint points to; the level
 * takes it over, and a failure releases it. */
sim_status sim_level_build(const sim_blueprint *blueprint, sim_pool *pool, sim_level **out,
                           sim_error *err);
const sim_blueprint *sim_level_blueprint(const sim_level *level);
/* NULL if there is no such model. */
const sim_compound *sim_blueprint_model(const sim_blueprint *blueprint, const char *name);

#endif
