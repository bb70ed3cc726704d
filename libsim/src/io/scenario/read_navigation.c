/* The waymarkers and regions that a scenario places. */
#include "io/scenario/reader.h"

sim_status sim_read_navigation(sim_reader *in) {
    const cJSON *keys = sim_json_get(in->root, "navigation");
    in->blueprint->max_obstacles = sim_read_whole(keys, "max_obstacles");
    in->blueprint->marker_plan =
        (sim_marker_plan){.spacing = sim_read_float(keys, "spacing"),
                          .tick_seconds = 1 / (float)in->blueprint->tick_rate,
                          .generate = true};
    return SIM_OK;
}
