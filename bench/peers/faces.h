#ifndef BENCH_PEERS_FACES_H
#define BENCH_PEERS_FACES_H

#include "peers/peers.h"
#include "space/scene.h"

/* Boxes are exact; round shapes are within 0.5% of their radius. False if out of memory. */
bool peer_scene_build(peer_scene *out, sim_pool *pool, const sim_scene *scene);

#endif
