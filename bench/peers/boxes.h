/* Contacts between boxes, by other libraries. */
#ifndef BENCH_PEERS_BOXES_H
#define BENCH_PEERS_BOXES_H

#include <islesim/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct peer_box {
    sim_vec3 centre, axes[3], half;
} peer_box;

typedef struct boxes_peer {
    /* Copies two boxes for each pair into the peer's own form. NULL on failure. */
    void *(*create)(const peer_box *boxes, uint32_t pairs);
    /* Finds a contact for each pair, and writes its depth, or -1 if they are apart. */
    void (*collide)(void *peer, uint32_t pairs, float *depths);
    void (*destroy)(void *peer);
} boxes_peer;

extern const boxes_peer ode_boxes, bullet_boxes;

#ifdef __cplusplus
}
#endif

#endif
