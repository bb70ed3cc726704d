/* A host that keeps the library's matrices in heap memory that no vector is aligned to, and prints
 * their bits. */
#include <inttypes.h>
#include <islesim/inspect.h>
#include <islesim/islesim.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYER = 1, ZOMBIE = 2, TICKS = 45, WIDEST_VECTOR = 64 };

static const char scenario[] =
    "{\"format\": 1, \"terrain\": {\"size\": 40}, \"camera\": {},"
    " \"players\": [{\"at\": [9, 9], \"script\": [{\"move\": [0.3, 1], \"yaw\": 33}]}],"
    " \"creatures\": [{\"species\": \"zombie\", \"at\": [17, 21], \"yaw\": 200}]}";

typedef struct matrices {
    sim_camera camera;
    sim_figure_pose figure;
} matrices;

static void print_bits(const char *label, const void *floats, size_t size) {
    printf("%s", label);
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        printf(" %08" PRIx32, bits);
    }
    putchar('\n');
}

static bool print_matrices(const sim_world *world, matrices *out) {
    out->camera.size = sizeof out->camera;
    if (sim_world_camera(world, PLAYER, &out->camera, NULL) != SIM_OK) return false;
    if (!sim_inspect_figure(world, ZOMBIE, &out->figure) || !out->figure.bone_count) return false;
    print_bits("view", out->camera.view, sizeof out->camera.view);
    print_bits("bones", out->figure.bones, out->figure.bone_count * sizeof *out->figure.bones);
    return true;
}

static bool run(const sim_level *level) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_world *world = NULL;
    char *memory = malloc(sizeof(matrices) + WIDEST_VECTOR);
    bool ok = memory && sim_world_create(&def, &world, NULL) == SIM_OK;
    for (int tick = 0; ok && tick < TICKS; tick++) ok = sim_world_step(world, NULL) == SIM_OK;
    for (size_t offset = 0; ok && offset < WIDEST_VECTOR; offset += sizeof(void *))
        ok = print_matrices(world, (matrices *)(memory + offset));
    if (ok) printf("hash %016" PRIx64 "\n", sim_world_hash(world));
    sim_world_destroy(world);
    free(memory);
    return ok;
}

int main(void) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = scenario;
    sim_level *level = NULL;
    bool ok = sim_level_create(&def, &level, NULL) == SIM_OK && run(level);
    sim_level_destroy(level);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
