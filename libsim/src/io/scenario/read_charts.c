/* How species navigate, and the settings of the navmesh and the roadmap. */
#include "io/scenario/reader.h"

sim_status sim_read_method(sim_reader *in, const cJSON *from, sim_method *method) {
    const cJSON *navigation = sim_json_get(in->root, "navigation");
    sim_algo algo = sim_json_get(navigation, "mesh") ? SIM_ALGO_NAVMESH : SIM_ALGO_WEIGHTED;
    if (sim_json_get(from, "algo")) algo = (sim_algo)sim_read_choice(from, "algo", sim_algo_names);
    *method = (sim_method){.algo = algo,
                           .epsilon = sim_read_float(from, "epsilon"),
                           .congestion = sim_read_float(from, "congestion"),
                           .replan = sim_read_float(from, "replan"),
                           .straighten = sim_read_flag(from, "straighten"),
                           .approach = sim_read_flag(from, "approach")};
    if (!sim_json_get(from, "straighten"))
        method->straighten = !cJSON_IsFalse(sim_json_get(navigation, "generate"));
    if (method->congestion == 0 || sim_algo_heeds_traffic(method->algo)) return SIM_OK;
    return sim_json_fail(in->err, sim_json_get(from, "congestion"),
                         "\"%s\" cannot weigh congestion: use astar, weighted, dijkstra, roadmap "
                         "or navmesh",
                         sim_algo_names[method->algo]);
}

sim_status sim_read_chart_plan(sim_reader *in) {
    const cJSON *navigation = sim_json_get(in->root, "navigation");
    const cJSON *roadmap = sim_json_get(navigation, "roadmap");
    sim_chart_plan *plan = &in->blueprint->chart_plan;
    float area[4] = {0};
    plan->cell = sim_read_float(navigation, "cell");
    plan->roadmap_has_area = sim_read_floats(roadmap, "area", area, 4);
    if (area[0] > area[2] || area[1] > area[3])
        return sim_json_fail(in->err, sim_json_get(roadmap, "area"),
                             "expected the lower bounds first");
    plan->roadmap = (sim_roadmap_plan){.points = sim_read_whole(roadmap, "points"),
                                       .radius = sim_read_float(roadmap, "radius"),
                                       .low = {area[0], area[1]},
                                       .high = {area[2], area[3]}};
    sim_json_u64(sim_json_get(roadmap, "seed"), &plan->roadmap.seed);
    return SIM_OK;
}
