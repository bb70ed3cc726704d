/* The `regions` mode: a second compass says which piece comes next, and a route takes the crossing
 * into it that lies most nearly on its way. */
#include "nav/tables/layout.h"

/* Distance only breaks ties: the most for each of 65,535 stages is still less than one border. */
#define COST_A_BORDER 0x80000000u
#define MOST_FOR_DISTANCE 32767.0

typedef struct staging {
    const sim_table_baking *baking;
    const uint32_t *stage_of;
    sim_vec3 *middles; /* for each piece */
    uint32_t *first;
    sim_edge *edges;
} staging;

static void find_middles(const sim_graph *graph, const uint32_t *piece_of, uint32_t *sizes,
                         sim_vec3 *middles) {
    for (uint32_t node = 0; node < graph->count; node++) {
        sim_vec3 *middle = &middles[piece_of[node]];
        float weight = 1 / (float)++sizes[piece_of[node]];
        *middle = sim_vec3_advance(*middle, sim_vec3_sub(graph->at[node], *middle), weight);
    }
}

/* Gives each edge the cost of its border, if it has one. Returns the longest, in metres. */
static float link_stages(const staging *work, uint32_t *linked_from) {
    const sim_table *table = work->baking->table;
    const sim_ports *ports = &table->ports;
    const uint32_t *region_of = work->baking->regions->of;
    uint32_t count = 0;
    float longest = 0;
    for (uint32_t stage = 0; stage < table->itinerary.compass.node_count; stage++) {
        uint32_t piece = table->itinerary.piece_at[stage];
        uint32_t region = region_of[ports->node[ports->first[piece]]];
        for (uint32_t i = ports->first_crossing[ports->first[piece]];
             i < ports->first_crossing[ports->first[piece + 1]]; i++) {
            uint32_t node = ports->node[ports->crossings[i].to],
                     next = table->compass.piece_of[node];
            if (linked_from[next] == stage + 1) continue;
            linked_from[next] = stage + 1;
            work->edges[count++] =
                (sim_edge){work->stage_of[next], region_of[node] == region ? 0 : COST_A_BORDER};
            longest =
                sim_max(longest, sim_vec3_distance(work->middles[piece], work->middles[next]));
        }
        work->first[stage + 1] = count;
    }
    return longest;
}

static void add_distances(const staging *work, float longest) {
    const sim_itinerary *itinerary = &work->baking->table->itinerary;
    for (uint32_t stage = 0; stage < itinerary->compass.node_count; stage++) {
        for (uint32_t e = work->first[stage]; e < work->first[stage + 1]; e++) {
            float apart = sim_vec3_distance(work->middles[itinerary->piece_at[stage]],
                                            work->middles[itinerary->piece_at[work->edges[e].to]]);
            double share = apart < longest ? (double)apart / (double)longest : 1;
            work->edges[e].cost += 1 + (uint32_t)(share * (MOST_FOR_DISTANCE - 1));
        }
    }
}

sim_status sim_itinerary_bake(sim_table_baking *baking, sim_error *err) {
    sim_table *table = baking->table;
    const sim_ports *ports = &table->ports;
    uint32_t pieces = table->compass.piece_count, stages = 0;
    for (uint32_t i = 0; i < pieces; i++) stages += ports->first[i] < ports->first[i + 1];
    if (stages > SIM_MAX_TABLE_NODES)
        return sim_fail(err, SIM_ERR_INVALID,
                        "the regions fall into %u joined parts, and 'regions' takes at most %d; "
                        "use 'borders'",
                        stages, SIM_MAX_TABLE_NODES);
    sim_pool *scratch = &baking->scratch;
    uint32_t *stage_of = SIM_ALLOC(baking->pool, uint32_t, pieces);
    uint32_t *piece_at = SIM_ALLOC(baking->pool, uint32_t, stages);
    uint32_t *sizes = SIM_ALLOC(scratch, uint32_t, pieces);
    uint32_t *linked_from = SIM_ALLOC(scratch, uint32_t, pieces);
    staging work = {baking, stage_of, SIM_ALLOC(scratch, sim_vec3, pieces),
                    SIM_ALLOC(scratch, uint32_t, stages + 1),
                    SIM_ALLOC(scratch, sim_edge, ports->first_crossing[ports->count])};
    if (!stage_of || !piece_at || scratch->failed) return sim_fail_memory(err);
    for (uint32_t piece = 0, stage = 0; piece < pieces; piece++) {
        stage_of[piece] = ports->first[piece] < ports->first[piece + 1] ? stage : SIM_NO_NODE;
        if (stage_of[piece] != SIM_NO_NODE) piece_at[stage++] = piece;
    }
    table->itinerary =
        (sim_itinerary){stage_of, piece_at, {.node_count = stages, .piece_count = 1}};
    find_middles(baking->graph, table->compass.piece_of, sizes, work.middles);
    add_distances(&work, link_stages(&work, linked_from));

    sim_graph joined = {.count = stages, .first = work.first, .edges = work.edges};
    sim_inland inland;
    if (!sim_compass_bake(&table->itinerary.compass, &inland, &joined, &baking->quiet, baking->pool,
                          scratch))
        return sim_fail_memory(err);
    return SIM_OK;
}

/* Crosses from the piece in which the trail ends, where the crow's way on to `aim` is shortest. */
static void cross_into(sim_table_reader *reader, uint32_t next, sim_vec3 aim) {
    const sim_table *table = reader->table;
    const sim_ports *ports = &table->ports;
    const sim_vec3 *at = reader->graph->at;
    uint32_t here = reader->nodes[reader->count - 1], piece = table->compass.piece_of[here];
    uint32_t exit = SIM_NO_NODE, entry = SIM_NO_NODE;
    float least = 0;
    for (uint32_t port = ports->first[piece]; port < ports->first[piece + 1]; port++) {
        for (uint32_t i = ports->first_crossing[port]; i < ports->first_crossing[port + 1]; i++) {
            uint32_t beyond = ports->crossings[i].to;
            if (beyond < ports->first[next] || beyond >= ports->first[next + 1]) continue;
            uint32_t near = ports->node[port], far = ports->node[beyond];
            float length = sim_vec3_distance(at[here], at[near]) +
                           sim_vec3_distance(at[near], at[far]) + sim_vec3_distance(at[far], aim);
            if (exit != SIM_NO_NODE && length >= least) continue;
            least = length;
            exit = near;
            entry = far;
        }
    }
    reader->lost |= exit == SIM_NO_NODE;
    if (reader->lost) return;
    sim_reader_follow(reader, exit);
    sim_reader_step(reader, entry);
}

void sim_itinerary_route(sim_table_reader *reader, uint32_t to) {
    const sim_itinerary *itinerary = &reader->table->itinerary;
    const sim_compass *stages = &itinerary->compass;
    const uint32_t *piece_of = reader->table->compass.piece_of;
    uint32_t stage = itinerary->stage_of[piece_of[reader->nodes[0]]];
    uint32_t last = itinerary->stage_of[piece_of[to]];
    reader->lost = stage != last && sim_max_u32(stage, last) >= stages->node_count;
    while (stage != last && !reader->lost) {
        uint32_t place = sim_compass_step(stages, 0, stages->place[stage], stages->place[last]);
        reader->lost = place >= stages->node_count;
        if (reader->lost) return;
        stage = stages->node_at[place];
        cross_into(reader, itinerary->piece_at[stage], reader->graph->at[to]);
    }
    sim_reader_follow(reader, to);
}
