/* Sweep and prune, with the upright axis last, and contacts between boxes. */
#include "peers/boxes.h"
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

typedef struct posed_box {
    dVector3 centre, sides;
    dMatrix3 turn;
} posed_box;

static void *create_boxes(const peer_box *boxes, uint32_t pairs) {
    posed_box *all = malloc(2 * (size_t)pairs * sizeof *all);
    for (size_t i = 0; all && i < 2 * (size_t)pairs; i++) {
        sim_vec3 at = boxes[i].centre, half = boxes[i].half;
        const sim_vec3 *axes = boxes[i].axes;
        all[i] = (posed_box){{at.x, at.y, at.z},
                             {2 * half.x, 2 * half.y, 2 * half.z},
                             {axes[0].x, axes[1].x, axes[2].x, 0, axes[0].y, axes[1].y, axes[2].y,
                              0, axes[0].z, axes[1].z, axes[2].z, 0}};
    }
    return all;
}

/* Asks for one point, as islesim gives. */
static void collide_boxes(void *peer, uint32_t pairs, float *depths) {
    const posed_box *box = peer;
    for (uint32_t i = 0; i < pairs; i++, box += 2) {
        dVector3 normal;
        dReal depth;
        dContactGeom contact;
        int axis;
        depths[i] = dBoxBox(box[0].centre, box[0].turn, box[0].sides, box[1].centre, box[1].turn,
                            box[1].sides, normal, &depth, &axis, 1, &contact, sizeof contact)
                        ? (float)depth
                        : -1;
    }
}

const boxes_peer ode_boxes = {create_boxes, collide_boxes, free};
