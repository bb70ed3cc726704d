/* A trace as its header, its assets and then a stream of entries in order. */
#ifndef SIM_IO_TRACE_READER_H
#define SIM_IO_TRACE_READER_H

#include "io/json/json.h"
#include "io/trace/records.h"
#include "world/blueprint.h"

#include <islesim/replay.h>

typedef struct sim_trace_header {
    uint32_t line, behaviour, tick_rate, frame_every;
    uint64_t seed, ticks;
    cJSON *root, *scenario;
} sim_trace_header;

typedef struct sim_trace_reader {
    sim_pool pool;
    sim_trace_def def; /* with its own copy of the path */
    sim_json_arena arena;
    sim_source source;
    sim_trace_header header;
    sim_lexicon lexicon; /* of the def's words */

    sim_asset *assets;
    size_t asset_count, asset_capacity;
    uint8_t *asset_bytes; /* of the last one, which may be unfinished */
    size_t asset_bytes_capacity, asset_size;
    uint64_t all_asset_sizes; /* as their first pieces claim */

    sim_entry entry; /* the first after opening; never an asset, a header or an unknown one */
    uint64_t order;  /* of that entry */
    bool cut_early;  /* before its first entry, so that assets may be lacking */
} sim_trace_reader;

/* An empty pool with the def's allocator. */
sim_pool sim_trace_pool(const sim_trace_def *def);

/* The reader may not move. Close it after a failure too. */
sim_status sim_trace_reader_open(sim_trace_reader *reader, const sim_trace_def *def,
                                 sim_error *err);
/* The last entry is an end, which repeats. */
sim_status sim_trace_reader_next(sim_trace_reader *reader, sim_error *err);
/* A zeroed one is allowed. */
void sim_trace_reader_close(sim_trace_reader *reader);

/* These two are for sim_trace_reader_open. */
sim_status sim_trace_read_header(sim_trace_reader *reader, sim_error *err);
sim_status sim_trace_add_piece(sim_trace_reader *reader, sim_error *err);

/* False if the header's tick rate is not its scenario's. */
bool sim_trace_rate_agrees(const sim_trace_header *header);
/* SIM_ERR_CHECK if another behaviour wrote the trace, it used words that the def lacks, or its
 * inputs have been changed since. */
sim_status sim_trace_check_inputs(const sim_trace_reader *reader, sim_error *err);
/* Builds the level of `scenario` with the trace's assets. */
sim_status sim_trace_build_level(sim_trace_reader *reader, const cJSON *scenario, sim_level **out,
                                 sim_error *err);

#endif
