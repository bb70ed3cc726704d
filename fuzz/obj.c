/* An input is a letter for what is to be made of a mesh, and then an OBJ file. */
#include "io/obj/obj.h"
#include "exercise.h"
#include "mutate.h"

#include <stdio.h>

static const char SCENARIO[] =
    "{\"format\": 1, \"capacity\": 2, \"max_ragdolls\": 0, \"max_projectiles\": 1,"
    "\"terrain\": {\"size\": 8}, \"brains\": {\"b\": {\"do\": {\"action\": \"go_to_goal\"}}},"
    "\"species\": {\"w\": {\"brain\": \"b\", \"navigation\": \"%s\", \"drop\": 1}},"
    "\"creatures\": [{\"species\": \"w\", \"at\": [1, 1], \"goal\": [7, 7]}], %s}";

#define PROP(keys)                                                                                 \
    "\"navigation\": {\"generate\": false, \"spacing\": 256},"                                     \
    "\"props\": [{\"mesh\": \"a.obj\", \"at\": [3, 3], " keys "}]"
#define DRAWN                                                                                      \
    "\"navigation\": {\"generate\": false, \"spacing\": 256, \"mesh\": \"a.obj\"},"                \
    "\"props\": [{\"name\": \"d\", \"door\": \"closed\", \"at\": [4, 4]}]"

static const struct use {
    uint8_t letter;
    const char *algo, *keys;
} uses[] = {{'t', "astar", PROP("\"collision\": \"triangles\"")},
            {'b', "astar", PROP("\"collision\": \"boxes\", \"max_parts\": 2")},
            {'h', "astar", PROP("\"collision\": \"hulls\", \"max_parts\": 2")},
            {'n', "navmesh", DRAWN},
            {'a', "anyangle", DRAWN}};

static bool reads(sim_bytes file, sim_allocator allocator) {
    sim_pool pool = {.allocator = allocator};
    sim_triangles mesh = {0};
    sim_error err;
    bool read = sim_obj_read(&pool, "a.obj", file, &mesh, &err) == SIM_OK;
    for (size_t i = 0; read && i < 3 * (size_t)mesh.count; i++)
        if (mesh.indices[i] >= mesh.vertex_count ||
            !sim_vec3_finite(mesh.vertices[mesh.indices[i]]))
            fuzz_fail("corner %zu is no finite vertex", i);
    sim_pool_release(&pool);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sim_allocator allocator = fuzz_begin();
    sim_bytes file = {data, size};
    uint8_t letter = fuzz_take_byte(&file);
    if (!reads(file, allocator)) return 0;
    for (const struct use *use = uses; use < uses + SIM_COUNT(uses); use++) {
        if (use->letter != letter) continue;
        char text[1024];
        snprintf(text, sizeof text, SCENARIO, use->algo, use->keys);
        fuzz_load_and_run(text, &(sim_asset){"a.obj", file}, 1, allocator, 3);
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return fuzz_mutate_text(data, size, room, &(sim_random){seed});
}
