/* What creatures can see, hear and smell, for overlays.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_SENSES_H
#define ISLESIM_INSPECT_SENSES_H

#include <islesim/world.h>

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

/* Tells of the sounds that were new to the last step's listeners, and of all steady noises. One
 * that the host made, or whose maker has left, is told only if some species listens less often than
 * every tick: otherwise it is not kept beyond the step. */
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

#endif
