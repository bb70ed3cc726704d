/* An input is a byte for the algorithm and one for the ending of the queries' name, then a Moving
 * AI grid, a form feed, and the queries. */
#include "mutate.h"
#include "paths/queries.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CELLS = 256, MOST_QUERIES = 4 }; /* that are searched */

static void search(const atlas *ground, const query_list *queries, uint32_t budget) {
    sim_pathfinder_def def;
    sim_pathfinder_def_init(&def, sizeof def);
    def.grid = ground->grid.open;
    def.grid_columns = ground->grid.columns;
    def.grid_rows = ground->grid.rows;
    def.algo = ground->request.algo;
    def.budget = budget;
    def.threads.count = 1;
    def.allocator = fuzz_begin();
    sim_pathfinder *finder;
    if (sim_pathfinder_create(&def, &finder, NULL) != SIM_OK) return;
    for (size_t i = 0; i < queries->count && i < MOST_QUERIES; i++) {
        sim_path path = {.size = sizeof path};
        sim_segment ends = queries->items[i];
        if (sim_pathfinder_find(finder, ends.from, ends.to, &path, NULL) == SIM_OK &&
            !isfinite(path.length))
            fuzz_fail("path %zu has no finite length", i);
    }
    sim_pathfinder_destroy(finder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* A roadmap's 2,000 points take too long. */
    static const char *const algos[] = {"astar",   "weighted", "dijkstra", "bfs",     "dfs",
                                        "regions", "borders",  "table",    "navmesh", "anyangle"};
    static const char *const names[] = {"a.scen", "a.csv", "a"};
    sim_bytes input = {data, size};
    search_request request = {.algo = algos[fuzz_take_byte(&input) % SIM_COUNT(algos)]};
    uint8_t options = fuzz_take_byte(&input);
    const char *map = fuzz_write("a.map", fuzz_take_until(&input, '\f'));
    static output_guard guard;
    atlas ground;
    query_list queries = {0};
    if (atlas_open(&ground, map, &request, (text_list){0}, &guard) == EXIT_DONE &&
        queries_read(&queries, fuzz_write(names[options % 3], input), &ground) == EXIT_DONE &&
        ground.width * ground.depth <= MOST_CELLS)
        search(&ground, &queries, options / 64);
    free(queries.items);
    atlas_close(&ground);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return fuzz_mutate_text(data, size, room, &(sim_random){seed});
}
