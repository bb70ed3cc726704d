/* Thin adapters to other libraries. Plain arrays keep this header fit for C++. */
#ifndef BENCH_PEERS_PEERS_H
#define BENCH_PEERS_PEERS_H

#include <islesim/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A scene as surfaces. Each cell of the terrain is split from (x, z) to (x + 1, z + 1). */
typedef struct peer_scene {
    const float *heights; /* NULL if there is no terrain */
    uint32_t columns, rows;
    float cell_x, cell_z;    /* m */
    const sim_vec3 *corners; /* four for each flat face of the solids, going round */
    uint32_t face_count;
} peer_scene;

typedef struct sight_peer {
    void *(*create)(const peer_scene *scene); /* borrows its arrays; NULL on failure */
    bool (*blocked)(void *peer, sim_vec3 from, sim_vec3 to);
    void (*destroy)(void *peer);
} sight_peer;

extern const sight_peer embree_sight, bullet_sight;

/* Capsules 0.4 m in radius and 1.8 m tall, which step 0.4 m and pass through each other. */
typedef struct mover_peer {
    void *(*create)(const peer_scene *scene, const sim_vec3 *feet, uint32_t count);
    void (*tick)(void *peer, const sim_vec3 *strides, sim_vec3 *feet);
    void (*destroy)(void *peer);
} mover_peer;

extern const mover_peer bullet_mover;

typedef void pair_fn(uint32_t a, uint32_t b, void *user);

/* `corners` holds the low and the high corner of each box, whose size never changes. */
typedef struct broadphase_peer {
    /* The boxes stay within 0 and `extent` on every axis. NULL on failure. */
    void *(*create)(const sim_vec3 *corners, uint32_t count, float extent);
    /* Moves every box, and reports at least the pairs that overlap. */
    void (*tick)(void *peer, const sim_vec3 *corners, pair_fn *report, void *user);
    void (*destroy)(void *peer);
} broadphase_peer;

extern const broadphase_peer ode_sap, bullet_dbvt, bullet_axis_sweep;

#ifdef __cplusplus
}
#endif

#endif
