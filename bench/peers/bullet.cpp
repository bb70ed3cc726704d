#include "peers/boxes.h"
#include "peers/peers.h"

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace {

btVector3 convert(sim_vec3 at) {
    return {at.x, at.y, at.z};
}

// Rays go straight to the two shapes, which spares them a collision world's own tree.
struct Sight {
    std::unique_ptr<btHeightfieldTerrainShape> terrain;
    btVector3 middle; // a height field is centred on its own origin
    btTriangleMesh faces;
    std::unique_ptr<btBvhTriangleMeshShape> solids;
};

struct AnyHit : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;
    btScalar reportHit(const btVector3 &, btScalar, int, int) override { return 0; }
};

void add_terrain(Sight &sight, const peer_scene &scene) {
    auto [low, high] =
        std::minmax_element(scene.heights, scene.heights + size_t{scene.columns} * scene.rows);
    const bool flip_diagonals = true;
    sight.terrain = std::make_unique<btHeightfieldTerrainShape>(
        int(scene.columns), int(scene.rows), scene.heights, *low, *high, 1, flip_diagonals);
    sight.terrain->setLocalScaling({scene.cell_x, 1, scene.cell_z});
    sight.middle = btVector3(float(scene.columns - 1) * scene.cell_x, *low + *high,
                             float(scene.rows - 1) * scene.cell_z) /
                   2;
}

void *create_sight(const peer_scene *scene) try {
    auto sight = std::make_unique<Sight>();
    if (scene->heights) add_terrain(*sight, *scene);
    for (size_t i = 0; i < scene->face_count; i++) {
        const sim_vec3 *face = scene->corners + 4 * i;
        sight->faces.addTriangle(convert(face[0]), convert(face[1]), convert(face[2]));
        sight->faces.addTriangle(convert(face[0]), convert(face[2]), convert(face[3]));
    }
    const bool quantised = scene->face_count < 1 << 20; // its nodes hold no larger index
    if (scene->face_count)
        sight->solids = std::make_unique<btBvhTriangleMeshShape>(&sight->faces, quantised);
    return sight.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

bool blocked(void *peer, sim_vec3 from, sim_vec3 to) {
    const Sight &sight = *static_cast<Sight *>(peer);
    if (sight.solids) {
        AnyHit hit(convert(from), convert(to));
        sight.solids->performRaycast(&hit, hit.m_from, hit.m_to);
        if (hit.m_hitFraction < 1) return true;
    }
    if (!sight.terrain) return false;
    AnyHit hit(convert(from) - sight.middle, convert(to) - sight.middle);
    sight.terrain->performRaycast(&hit, hit.m_from, hit.m_to);
    return hit.m_hitFraction < 1;
}

struct Movers {
    std::unique_ptr<Sight> shapes;
    btCollisionObject ground, solids;
    btCapsuleShape capsule{0.4f, 1};
    btGhostPairCallback ghost_pairs;
    std::vector<std::unique_ptr<btPairCachingGhostObject>> bodies;
    std::vector<std::unique_ptr<btKinematicCharacterController>> controllers;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase tree;
    btCollisionWorld world{&dispatcher, &tree, &configuration};
};

const btVector3 FEET_TO_MIDDLE{0, 0.9f, 0};

void *create_movers(const peer_scene *scene, const sim_vec3 *feet, uint32_t count) try {
    auto self = std::make_unique<Movers>();
    self->shapes.reset(static_cast<Sight *>(create_sight(scene)));
    if (!self->shapes || !self->shapes->terrain || !self->shapes->solids) return nullptr;
    self->tree.getOverlappingPairCache()->setInternalGhostPairCallback(&self->ghost_pairs);
    self->ground.setCollisionShape(self->shapes->terrain.get());
    self->ground.getWorldTransform().setOrigin(self->shapes->middle);
    self->solids.setCollisionShape(self->shapes->solids.get());
    const int scenery = btBroadphaseProxy::StaticFilter,
              walker = btBroadphaseProxy::CharacterFilter;
    for (btCollisionObject *object : {&self->ground, &self->solids})
        self->world.addCollisionObject(object, scenery, walker);
    for (size_t i = 0; i < count; i++) {
        auto *body = self->bodies.emplace_back(std::make_unique<btPairCachingGhostObject>()).get();
        body->setCollisionShape(&self->capsule);
        body->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        self->controllers.push_back(std::make_unique<btKinematicCharacterController>(
            body, &self->capsule, 0.4f, btVector3(0, 1, 0)));
        body->setWorldTransform(
            btTransform(btQuaternion::getIdentity(), convert(feet[i]) + FEET_TO_MIDDLE));
        self->world.addCollisionObject(body, walker, scenery);
    }
    return self.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void tick_movers(void *peer, const sim_vec3 *strides, sim_vec3 *feet) {
    Movers &self = *static_cast<Movers *>(peer);
    for (size_t i = 0; i < self.bodies.size(); i++) {
        self.controllers[i]->setWalkDirection(convert(strides[i]));
        self.controllers[i]->updateAction(&self.world, 1.0f / 30);
        btVector3 at = self.bodies[i]->getWorldTransform().getOrigin() - FEET_TO_MIDDLE;
        feet[i] = {at.x(), at.y(), at.z()};
    }
}

struct Broadphase {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    std::unique_ptr<btBroadphaseInterface> tree;
    std::vector<btBroadphaseProxy *> boxes;
};

template <class Make> void *create(const sim_vec3 *corners, uint32_t count, Make make_tree) try {
    auto self = std::make_unique<Broadphase>();
    self->tree = make_tree();
    self->boxes.resize(count);
    for (size_t i = 0; i < count; i++)
        self->boxes[i] =
            self->tree->createProxy(convert(corners[2 * i]), convert(corners[2 * i + 1]),
                                    BOX_SHAPE_PROXYTYPE, &self->boxes[i], 1, -1, &self->dispatcher);
    return self.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void *create_dbvt(const sim_vec3 *corners, uint32_t count, float) {
    return create(corners, count, [] {
        auto tree = std::make_unique<btDbvtBroadphase>();
        tree->m_deferedcollide = true; // one pass of tree against tree, since every box moves
        return tree;
    });
}

void *create_axis_sweep(const sim_vec3 *corners, uint32_t count, float extent) {
    return create(corners, count, [=] {
        const bool no_ray_tree = true;
        return std::make_unique<btAxisSweep3>(btVector3(0, 0, 0), btVector3(extent, extent, extent),
                                              uint16_t(count + 1), nullptr, no_ray_tree);
    });
}

void tick(void *peer, const sim_vec3 *corners, pair_fn *report, void *user) {
    Broadphase &self = *static_cast<Broadphase *>(peer);
    for (size_t i = 0; i < self.boxes.size(); i++)
        self.tree->setAabb(self.boxes[i], convert(corners[2 * i]), convert(corners[2 * i + 1]),
                           &self.dispatcher);
    self.tree->calculateOverlappingPairs(&self.dispatcher);
    auto index_of = [&](btBroadphaseProxy *box) {
        return uint32_t(static_cast<btBroadphaseProxy **>(box->m_clientObject) - self.boxes.data());
    };
    const btBroadphasePairArray &pairs =
        self.tree->getOverlappingPairCache()->getOverlappingPairArray();
    for (int i = 0; i < pairs.size(); i++)
        report(index_of(pairs[i].m_pProxy0), index_of(pairs[i].m_pProxy1), user);
}

template <class T> void destroy(void *peer) {
    delete static_cast<T *>(peer);
}

// The tree does not own its boxes, and destroyProxy would search all pairs for each of them.
void destroy_dbvt(void *peer) {
    std::vector<btBroadphaseProxy *> boxes = std::move(static_cast<Broadphase *>(peer)->boxes);
    destroy<Broadphase>(peer);
    for (btBroadphaseProxy *box : boxes) btAlignedFree(box);
}

struct Boxes {
    btAlignedObjectArray<btTransform> poses;
    std::vector<btBoxShape> shapes;
};

struct Deepest : btDiscreteCollisionDetectorInterface::Result {
    float depth = -1;
    void setShapeIdentifiersA(int, int) override {}
    void setShapeIdentifiersB(int, int) override {}
    void addContactPoint(const btVector3 &, const btVector3 &, btScalar gap) override {
        depth = std::max(depth, float(-gap));
    }
};

void *create_boxes(const peer_box *boxes, uint32_t pairs) {
    auto *self = new Boxes;
    self->shapes.reserve(2 * size_t(pairs));
    for (const peer_box *box = boxes; box < boxes + 2 * size_t(pairs); box++) {
        btMatrix3x3 rows(convert(box->axes[0]), convert(box->axes[1]), convert(box->axes[2]));
        self->poses.push_back(btTransform(rows.transpose(), convert(box->centre)));
        self->shapes.emplace_back(convert(box->half));
    }
    return self;
}

void collide_boxes(void *peer, uint32_t pairs, float *depths) {
    auto *self = static_cast<Boxes *>(peer);
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    for (uint32_t i = 0; i < pairs; i++) {
        input.m_transformA = self->poses[int(2 * i)];
        input.m_transformB = self->poses[int(2 * i + 1)];
        Deepest found;
        btBoxBoxDetector(&self->shapes[2 * i], &self->shapes[2 * i + 1])
            .getClosestPoints(input, found, nullptr);
        depths[i] = found.depth;
    }
}

} // namespace

const mover_peer bullet_mover = {create_movers, tick_movers, destroy<Movers>};
const sight_peer bullet_sight = {create_sight, blocked, destroy<Sight>};
const broadphase_peer bullet_dbvt = {create_dbvt, tick, destroy_dbvt};
const broadphase_peer bullet_axis_sweep = {create_axis_sweep, tick, destroy<Broadphase>};
const boxes_peer bullet_boxes = {create_boxes, collide_boxes, destroy<Boxes>};
