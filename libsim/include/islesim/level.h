/* A level is all that a run never changes: terrain, props, navigation and definitions. It is
 * immutable, so any number of worlds and threads may share one. */
#ifndef ISLESIM_LEVEL_H
#define ISLESIM_LEVEL_H

#include <islesim/types.h>

typedef struct sim_level sim_level;
typedef struct sim_word_def sim_word_def; /* in <islesim/words.h> */

/* Triangles that a prop's `mesh` can name in place of a file. */
typedef struct sim_mesh_def {
    size_t size;
    const char *name;
    const sim_vec3 *vertices; /* m, from the prop's `at` */
    const uint32_t *indices;  /* three for each triangle, from 0 */
    uint32_t vertex_count, triangle_count;
} sim_mesh_def;

typedef struct sim_level_def {
    size_t size;
    const char *path; /* a scenario file; with `text`, only its name and the base of its paths */
    const char *text; /* the scenario as JSON, or NULL to read `path` */
    const char *const *settings; /* "KEY=VALUE" overrides, applied in order */
    size_t setting_count;
    /* Heights in metres, row by row, in place of the scenario's heightmap; or NULL. */
    const float *heights;
    uint32_t height_columns, height_rows;
    const sim_mesh_def *meshes;
    size_t mesh_count;
    const sim_word_def *words; /* the host's own conditions and actions */
    size_t word_count;
    const char *cache;    /* a file from sim_bake, used if it is current; may be NULL */
    sim_warning_fn *warn; /* may be NULL */
    /* Told of each scenario, heightmap, mesh and model file before it is read, so that a host can
     * watch or pack them; may be NULL. */
    void (*reading)(const char *path, void *user);
    void *user;
    sim_threads threads; /* for loading alone */
    sim_allocator allocator;
} sim_level_def;

SIM_API void sim_level_def_init(sim_level_def *def, size_t size);
/* Copies all that it needs of the def and of what that points to. On failure *out is NULL. */
SIM_API sim_status sim_level_create(const sim_level_def *def, sim_level **out, sim_error *err);
/* Destroy its worlds and pathfinders first. */
SIM_API void sim_level_destroy(sim_level *level);

/* A level is the same in every case: what a cache does not supply is baked as it loads. */
typedef enum sim_cache_state {
    SIM_CACHE_MISSING,
    SIM_CACHE_CURRENT,
    SIM_CACHE_STALE, /* baked for other ground, bodies or settings, or by another release */
    SIM_CACHE_DAMAGED
} sim_cache_state;

typedef struct sim_level_info {
    size_t size;
    const char *resolved; /* the scenario as JSON with every default filled in; the level owns it */
    uint64_t seed, ticks; /* the scenario's */
    uint32_t tick_rate;   /* Hz */
    bool has_terrain, has_sea;
    float extent_x, extent_z; /* m; the terrain covers 0 to these */
    uint32_t columns, rows;   /* of height samples */
    float sea_level;          /* m; ground at or below it is sea */
    uint32_t prop_count, bridge_count, waymarker_count;
    sim_cache_state cache;
    float light; /* 1 is day, and 0.2 a dark night */
} sim_level_info;

SIM_API void sim_level_describe(const sim_level *level, sim_level_info *info);

/* Reports what loads but is probably a mistake, such as a creature placed in the sea, and returns
 * the number of findings. `report` may be NULL. */
SIM_API uint32_t sim_level_lint(const sim_level *level, sim_warning_fn *report, void *user);

typedef struct sim_probe {
    size_t size;
    float height;  /* m, of the surface */
    float slope;   /* radians from level, in the steepest direction */
    bool sea;      /* the surface is under water */
    bool walkable; /* the largest walking species can stand here */
    /* Both are -1 where no waymarker is in reach. */
    int32_t region;    /* the scenario's rectangles in order, and then the derived regions */
    int32_t component; /* with the doors open, a walk joins two places that have the same */
} sim_probe;

/* Examines the highest surface (a deck, a prop's top or the terrain) at or below a point; or with
 * `on_terrain`, the terrain whatever at.y is. SIM_ERR_INVALID where there is no such surface. */
SIM_API sim_status sim_level_probe(const sim_level *level, sim_vec3 at, bool on_terrain,
                                   sim_probe *probe, sim_error *err);

#endif
