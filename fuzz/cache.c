/* An input is a byte for the algorithm, one for its use, and then edits to the yard's cache for
 * that. The checksum is made good, as a forger would. */
#include "nav/guide/cache.h"
#include "base/hash.h"
#include "exercise.h"
#include "world/charting.h"

#include <islesim/paths.h>
#include <stdio.h>
#include <string.h>

enum { CHECKSUM_AT = 8, CHECKED_FROM = 16, HEADER_BYTES = 24, TICKS = 2 };

enum { FIRST_DRAWN = 7 }; /* from which the navmesh is fuzz/yard.obj */
static const char *const algos[] = {"astar",   "regions",  "borders", "table",   "roadmap",
                                    "navmesh", "anyangle", "navmesh", "anyangle"};

typedef struct original {
    sim_level *level;
    sim_bytes cache;
    size_t charts_at; /* about where the waymarkers end */
} original;

static const original *original_for(size_t algo) {
    static original all[SIM_COUNT(algos)];
    original *self = &all[algo];
    if (self->level) return self;
    char setting[64];
    snprintf(setting, sizeof setting, "species.walker.navigation=%s", algos[algo]);
    const char *const settings[] = {setting, "navigation.mesh=yard.obj"};
    sim_level *level = self->level = fuzz_yard(settings, algo < FIRST_DRAWN ? 1 : 2);
    sim_error err;
    uint64_t bytes;
    fuzz_expect(sim_cache_save(&level->atlas, &level->pool, &self->cache, &err), &err);
    fuzz_expect(sim_cache_size_of_markers(&level->atlas, (sim_allocator){0}, &bytes, &err), &err);
    self->charts_at = algo > 0 ? HEADER_BYTES + bytes : HEADER_BYTES;
    return self;
}

static uint32_t edited(uint32_t word, uint8_t kind, uint32_t operand) {
    static const float floats[] = {0, -1, 1e-40f, 1e-3f, 32, 65536, -65536, 3e38f, INFINITY, NAN};
    float number;
    memcpy(&number, &word, sizeof number);
    switch (kind % 8) {
    case 0: return operand;
    case 1: return operand % 64;
    case 2: return word + operand % 5 - 2;
    case 3: return word ^ 1u << operand % 32;
    case 4: return word + ((operand % 5 - 2) << 16);
    case 5: return UINT32_MAX;
    case 6: number += (float)(int8_t)operand / 8; break;
    default: number = floats[operand % SIM_COUNT(floats)];
    }
    memcpy(&word, &number, sizeof word);
    return word;
}

/* Returns the new size. */
static size_t forge(uint8_t *bytes, const original *from, sim_bytes edits) {
    size_t size = from->cache.size;
    while (edits.size > 0) {
        uint8_t kind = fuzz_take_byte(&edits);
        uint32_t place = fuzz_take_word(&edits), operand = fuzz_take_word(&edits), word;
        size_t first = kind & 8 && kind & 16 ? HEADER_BYTES : from->charts_at;
        size_t at = first + place % (from->cache.size - first - 3);
        if (kind & 32) { /* the same everywhere, so that what must agree still does */
            uint32_t old;
            memcpy(&old, bytes + at, sizeof old);
            word = edited(old, kind, operand);
            for (size_t other = first; other + sizeof old <= from->cache.size; other++)
                if (memcmp(bytes + other, &old, sizeof old) == 0)
                    memcpy(bytes + other, &word, sizeof word);
        } else {
            memcpy(&word, bytes + at, sizeof word);
            word = edited(word, kind, operand);
            memcpy(bytes + at, &word, sizeof word);
        }
        if (kind == UINT8_MAX) size = at;
    }
    uint64_t checksum = sim_hash(bytes + CHECKED_FROM, size - CHECKED_FROM, 0);
    memcpy(bytes + CHECKSUM_AT, &checksum, sizeof checksum);
    return size;
}

static void find_paths(const sim_level *level, uint32_t budget, sim_allocator allocator) {
    static const sim_vec3 places[] = {{2, 0, 2},   {38, 0, 14}, {14, 0, 2},
                                      {24, 1, 13}, {2, 0, 14},  {36, 0, 2}};
    sim_pathfinder_def def;
    sim_pathfinder_def_init(&def, sizeof def);
    def.level = level;
    def.species = "walker";
    def.budget = budget;
    def.threads.count = 1;
    def.allocator = allocator;
    sim_pathfinder *finder;
    if (sim_pathfinder_create(&def, &finder, NULL) != SIM_OK) return;
    for (size_t i = 0; i < 2 * SIM_COUNT(places); i++) {
        size_t from = i / 2, to = (from + 1 + i % 2 * 2) % SIM_COUNT(places);
        sim_path path = {.size = sizeof path};
        sim_pathfinder_find(finder, places[from], places[to], &path, NULL);
    }
    sim_pathfinder_destroy(finder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sim_bytes input = {data, size};
    const original *from = original_for(fuzz_take_byte(&input) % SIM_COUNT(algos));
    uint8_t options = fuzz_take_byte(&input);
    sim_level *level = from->level;
    const sim_pool lasting = level->pool;
    const sim_allocator allocator = fuzz_begin();
    level->pool = (sim_pool){.allocator = allocator};
    uint8_t *bytes = SIM_ALLOC(&level->pool, uint8_t, from->cache.size);
    if (!bytes) fuzz_fail("the cache is too large");
    memcpy(bytes, from->cache.data, from->cache.size);
    sim_bytes cache = {bytes, forge(bytes, from, input)};
    bool whole = input.size == 0;
    if (sim_level_read_charts(level, cache, NULL) == SIM_OK && level->cache == SIM_CACHE_CURRENT &&
        sim_level_chart(level, &(sim_threads){.count = 1}, &(sim_warner){0}, NULL) == SIM_OK) {
        find_paths(level, options % 8, allocator);
        if (options / 8 % 4 == 0) fuzz_run(level, allocator, TICKS);
    } else if (whole) {
        fuzz_fail("a cache with no edits is refused");
    }
    sim_pool_release(&level->pool);
    level->pool = lasting;
    return 0;
}
