/* Sweep and prune, with the upright axis last. */
#include "peers/peers.h"

#include <ode/ode.h>
#include <stdlib.h>

typedef struct sweep {
    dSpaceID space;
    pair_fn *report;
    void *user;
    uint32_t count;
    dGeomID boxes[];
} sweep;

static void *create(const sim_vec3 *corners, uint32_t count, float extent) {
    (void)extent;
    sweep *self = malloc(sizeof *self + count * sizeof *self->boxes);
    if (!self) return NULL;
    dInitODE();
    self->space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    self->count = count;
    for (uint32_t i = 0; i < count; i++) {
        sim_vec3 low = corners[2 * i], high = corners[2 * i + 1];
        self->boxes[i] = dCreateBox(self->space, high.x - low.x, high.y - low.y, high.z - low.z);
        dGeomSetData(self->boxes[i], &self->boxes[i]);
    }
    return self;
}

static uint32_t index_of(const sweep *self, dGeomID box) {
    return (uint32_t)((dGeomID *)dGeomGetData(box) - self->boxes);
}

static void pass_on(void *peer, dGeomID a, dGeomID b) {
    const sweep *self = peer;
    self->report(index_of(self, a), index_of(self, b), self->user);
}

static void tick(void *peer, const sim_vec3 *corners, pair_fn *report, void *user) {
    sweep *self = peer;
    for (uint32_t i = 0; i < self->count; i++) {
        sim_vec3 low = corners[2 * i], high = corners[2 * i + 1];
        dGeomSetPosition(self->boxes[i], ((dReal)low.x + high.x) / 2, ((dReal)low.y + high.y) / 2,
                         ((dReal)low.z + high.z) / 2);
    }
    self->report = report;
    self->user = user;
    dSpaceCollide(self->space, self, pass_on);
}

static void destroy(void *peer) {
    sweep *self = peer;
    dSpaceDestroy(self->space);
    dCloseODE();
    free(self);
}

const broadphase_peer ode_sap = {create, tick, destroy};
