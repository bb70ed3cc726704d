/* An input is a line with a scenario's `terrain`, and then the file that it names. */
#include "exercise.h"
#include "mutate.h"

#include <stdio.h>

static const char SCENARIO[] =
    "{\"format\": 1, \"capacity\": 1, \"max_ragdolls\": 0, \"max_projectiles\": 1,"
    "\"navigation\": {\"generate\": false, \"spacing\": 256},"
    "\"species\": {\"p\": {\"role\": \"player\"}},"
    "\"players\": [{\"species\": \"p\", \"at\": [0.5, 0.5], \"script\": [{\"move\": [-1, 1]}]}],"
    "\"terrain\": %.*s}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sim_bytes file = {data, size}, terrain = fuzz_take_until(&file, '\n');
    const sim_asset files[] = {
        {"a.raw", file}, {"a.hgt", file}, {"S89E006.hgt", file}, {"a.asc", file}, {"a.f32", file}};
    char text[1024];
    snprintf(text, sizeof text, SCENARIO, (int)terrain.size, (const char *)terrain.data);
    fuzz_load_and_run(text, files, SIM_COUNT(files), fuzz_begin(), 2);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return fuzz_mutate_text(data, size, room, &(sim_random){seed});
}
