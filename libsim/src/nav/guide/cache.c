#include "nav/guide/cache.h"

#include "base/hash.h"

#include <string.h>

static const char MAGIC[8] = {'i', 's', 'l', 'e', 'p', 'a', 't', 'h'};

typedef struct header {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint64_t key;
} header;

enum { CHECKED_FROM = offsetof(header, key) };

/* Walks whether a part is there. Returns a copy of it to walk, or NULL. `part` is the address of
 * its pointer, which loading aims at that copy. */
static void *enter_part(sim_ledger *ledger, void *part, size_t size) {
    void *original = NULL;
    if (!ledger->unread) memcpy(&original, part, sizeof original);
    uint32_t present = original != NULL;
    SIM_LEDGER_VALUE(ledger, present);
    void *copy = present ? sim_pool_alloc(ledger->pool, 1, size) : NULL;
    ledger->failed |= present && !copy;
    if (ledger->unread) memcpy(part, &copy, sizeof copy);
    return copy && original ? memcpy(copy, original, size) : copy;
}
#define ENTER(ledger, part) enter_part(ledger, &(part), sizeof *(part))

static bool is_present(sim_ledger *ledger, const void *part) {
    uint32_t present = part != NULL;
    SIM_LEDGER_VALUE(ledger, present);
    return present;
}

static void walk_markers(sim_atlas *atlas, sim_ledger *ledger) {
    sim_waymarkers *markers = ENTER(ledger, atlas->markers);
    SIM_LEDGER_REQUIRE(ledger, markers);
    if (!markers) return;
    markers->scene = atlas->scene;
    markers->plan = atlas->marker_plan;
    markers->profile_count = atlas->profile_count;
    for (uint32_t i = 0; i < atlas->profile_count; i++) markers->profiles[i] = atlas->profiles[i];
    sim_waymarkers_walk(markers, ledger);
    sim_regions *regions = ENTER(ledger, atlas->regions);
    if (regions) sim_regions_walk(regions, ledger);
    SIM_LEDGER_REQUIRE(ledger, regions && regions->node_count == markers->count &&
                                   regions->count <= markers->count + markers->plan->region_count);
}

/* What is quick to derive stays out of the file. */
static void walk_mesh(const sim_atlas *atlas, sim_charts *charts, sim_ledger *ledger) {
    sim_navmesh *mesh = ENTER(ledger, charts->mesh);
    if (!mesh) return;
    sim_navmesh_walk(mesh, ledger);
    SIM_LEDGER_REQUIRE(ledger, !mesh->tiling == (atlas->drawn_mesh != NULL));
    SIM_LEDGER_REQUIRE(
        ledger, sim_navmesh_index(mesh, ledger->pool, &atlas->scene->terrain, NULL) == SIM_OK &&
                    sim_navmesh_connect(mesh, ledger->pool, NULL) == SIM_OK);
    if (is_present(ledger, charts->signposts)) sim_signposts_walk(&charts->signposts, mesh, ledger);
}

static void walk_chart(sim_atlas *atlas, uint32_t profile, sim_algo algo, sim_ledger *ledger) {
    sim_charts *charts = &atlas->charts[profile];
    if (sim_algo_reads_table(algo)) {
        sim_table_mode mode = (sim_table_mode)(algo - SIM_ALGO_REGIONS);
        if (is_present(ledger, charts->tables[mode]))
            sim_table_walk(&charts->tables[mode], mode, atlas->markers->count, ledger);
    } else if (algo == SIM_ALGO_ROADMAP) {
        sim_roadmap *roadmap = ENTER(ledger, charts->roadmap);
        if (roadmap) sim_roadmap_walk(roadmap, ledger);
    } else if (sim_algo_walks_mesh(algo)) {
        walk_mesh(atlas, charts, ledger);
    }
}

static void walk_atlas(sim_atlas *atlas, sim_ledger *ledger) {
    walk_markers(atlas, ledger);
    for (uint32_t profile = 0; profile < atlas->profile_count; profile++)
        for (uint32_t algo = SIM_ALGO_REGIONS; algo <= SIM_ALGO_NAVMESH; algo++)
            walk_chart(atlas, profile, (sim_algo)algo, ledger);
}

sim_status sim_cache_save(const sim_atlas *atlas, sim_pool *pool, sim_bytes *bytes,
                          sim_error *err) {
    header head = {.key = sim_cache_key(atlas)};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    sim_ledger ledger = {.pool = pool};
    sim_atlas copy = *atlas;
    SIM_LEDGER_VALUE(&ledger, head);
    walk_atlas(&copy, &ledger);
    if (ledger.failed) return sim_fail_memory(err);
    head.checksum = sim_hash(ledger.written + CHECKED_FROM, ledger.size - CHECKED_FROM, 0);
    memcpy(ledger.written, &head, sizeof head);
    *bytes = (sim_bytes){ledger.written, ledger.size};
    return SIM_OK;
}

static sim_cache_state state_of(const sim_atlas *atlas, sim_bytes bytes) {
    header head;
    if (!bytes.data) return SIM_CACHE_MISSING;
    if (bytes.size < sizeof head) return SIM_CACHE_DAMAGED;
    memcpy(&head, bytes.data, sizeof head);
    if (memcmp(head.magic, MAGIC, sizeof MAGIC) != 0 ||
        head.checksum != sim_hash(bytes.data + CHECKED_FROM, bytes.size - CHECKED_FROM, 0))
        return SIM_CACHE_DAMAGED;
    return head.key == sim_cache_key(atlas) ? SIM_CACHE_CURRENT : SIM_CACHE_STALE;
}

sim_status sim_cache_load(sim_atlas *atlas, sim_pool *pool, sim_bytes bytes, sim_cache_state *state,
                          sim_error *err) {
    *state = state_of(atlas, bytes);
    if (*state != SIM_CACHE_CURRENT) return SIM_OK;
    sim_ledger ledger = {
        .pool = pool, .unread = bytes.data + sizeof(header), .size = bytes.size - sizeof(header)};
    sim_atlas loaded = *atlas;
    walk_atlas(&loaded, &ledger);
    if (pool->failed) return sim_fail_memory(err);
    if (ledger.failed || ledger.size > 0)
        *state = SIM_CACHE_DAMAGED;
    else
        *atlas = loaded;
    return SIM_OK;
}

static sim_status weigh(sim_ledger *ledger, uint64_t *bytes, sim_error *err) {
    *bytes = ledger->size;
    sim_pool_release(ledger->pool);
    return ledger->failed ? sim_fail_memory(err) : SIM_OK;
}

sim_status sim_cache_size_of_markers(const sim_atlas *atlas, sim_allocator allocator,
                                     uint64_t *bytes, sim_error *err) {
    sim_ledger ledger = {.pool = &(sim_pool){.allocator = allocator}};
    sim_atlas copy = *atlas;
    walk_markers(&copy, &ledger);
    return weigh(&ledger, bytes, err);
}

sim_status sim_cache_size_of(const sim_atlas *atlas, uint32_t profile, sim_algo algo,
                             sim_allocator allocator, uint64_t *bytes, sim_error *err) {
    sim_ledger ledger = {.pool = &(sim_pool){.allocator = allocator}};
    sim_atlas copy = *atlas;
    walk_chart(&copy, profile, algo, &ledger);
    return weigh(&ledger, bytes, err);
}
