/* One mesh of quads, in a tree of the highest quality. */
#include "peers/peers.h"

#include <embree3/rtcore.h>
#include <string.h>

static void add_terrain(const peer_scene *scene, sim_vec3 *vertices, uint32_t *indices) {
    uint32_t columns = scene->columns;
    for (uint32_t row = 0; row < scene->rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            uint32_t at = row * columns + column;
            vertices[at] = (sim_vec3){(float)column * scene->cell_x, scene->heights[at],
                                      (float)row * scene->cell_z};
            if (row + 1 == scene->rows || column + 1 == columns) continue;
            /* Embree splits a quad from its second corner to its fourth. */
            uint32_t quad[4] = {at + 1, at, at + columns, at + columns + 1};
            memcpy(indices, quad, sizeof quad);
            indices += 4;
        }
    }
}

static void fill_mesh(RTCGeometry mesh, const peer_scene *scene) {
    size_t samples = scene->heights ? (size_t)scene->columns * scene->rows : 0;
    size_t cells = scene->heights ? (size_t)(scene->columns - 1) * (scene->rows - 1) : 0;
    size_t corners = 4 * (size_t)scene->face_count;
    sim_vec3 *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                 sizeof *vertices, samples + corners);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof *indices, cells + scene->face_count);
    if (!vertices || !indices) return; /* the device keeps the error */
    if (scene->heights) add_terrain(scene, vertices, indices);
    for (size_t i = 0; i < corners; i++) {
        vertices[samples + i] = scene->corners[i];
        indices[4 * cells + i] = (uint32_t)(samples + i);
    }
}

static void *create(const peer_scene *scene) {
    RTCDevice device = rtcNewDevice(NULL);
    if (!device) return NULL;
    RTCScene tree = rtcNewScene(device);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    rtcSetSceneBuildQuality(tree, RTC_BUILD_QUALITY_HIGH);
    fill_mesh(mesh, scene);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(tree, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(tree);
    bool failed = rtcGetDeviceError(device) != RTC_ERROR_NONE;
    if (failed) rtcReleaseScene(tree);
    rtcReleaseDevice(device); /* the scene holds on to it */
    return failed ? NULL : tree;
}

static bool blocked(void *tree, sim_vec3 from, sim_vec3 to) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRay ray = {
        .org_x = from.x,
        .org_y = from.y,
        .org_z = from.z,
        .dir_x = to.x - from.x,
        .dir_y = to.y - from.y,
        .dir_z = to.z - from.z,
        .tfar = 1,
        .mask = UINT32_MAX,
    };
    rtcOccluded1(tree, &context, &ray);
    return ray.tfar < 0;
}

static void destroy(void *tree) {
    rtcReleaseScene(tree);
}

const sight_peer embree_sight = {create, blocked, destroy};
