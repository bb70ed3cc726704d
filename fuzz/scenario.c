/* An input is a scenario. One that starts with { is loaded as a trace's is, without the library,
 * which is many times quicker. Any other is loaded as a user's file. */
#include "exercise.h"
#include "mutate.h"

#include <string.h>

enum { TICKS = 8 };

#define BYTES(text)                                                                                \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static const sim_asset files[] = {
    {"hill.asc", BYTES("ncols 3\nnrows 3\ncellsize 10\n1 2 1\n2 5 2\n-1 2 1\n")},
    {"ramp.obj", BYTES("v 0 0 0\nv 0 0 9\nv 9 2 9\nv 9 2 0\nf 1 2 3 4\n")},
    {"model.json", BYTES("{\"parts\": [{\"shape\": \"sphere\"}]}")},
    {"base.json", BYTES("{\"format\": 1, \"props\": [{\"model\": \"m\", \"at\": [5, 5]}],"
                        "\"models\": {\"m\": \"model.json\"}}")}};

static void load_file(sim_bytes input, sim_allocator allocator) {
    /* Without these two it cannot name a file outside the folder. */
    if (memchr(input.data, '/', input.size) || memchr(input.data, '\\', input.size)) return;
    for (size_t i = 0; i < SIM_COUNT(files); i++) fuzz_write(files[i].name, files[i].bytes);
    sim_level_def def = fuzz_level_def(allocator);
    def.path = fuzz_write("scenario.json", input);
    sim_level *level;
    sim_error err;
    if (sim_level_create(&def, &level, &err) != SIM_OK) return;
    fuzz_run(level, allocator, TICKS);
    sim_level_destroy(level);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sim_pool pool = {.allocator = fuzz_begin()};
    sim_bytes input = {data, size};
    cJSON *root = NULL;
    sim_error err;
    char *text = SIM_ALLOC(&pool, char, size + 1);
    if (sim_json_parse(&(sim_json_arena){.pool = &pool}, input, "", 1, &root, &err) == SIM_OK &&
        text && fuzz_is_small(root)) {
        if (data[0] == '{')
            fuzz_load_and_run(memcpy(text, data, size), files, SIM_COUNT(files), pool.allocator,
                              TICKS);
        else
            load_file(input, pool.allocator);
    }
    sim_pool_release(&pool);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    sim_random random = {seed};
    size_t lead = size > 0 && data[0] == ' ', changed = 0;
    if (sim_random_below(&random, 4))
        changed = fuzz_mutate_scenario(data + lead, size - lead, room - lead, &random);
    return changed ? lead + changed : fuzz_mutate_text(data, size, room, &random);
}
