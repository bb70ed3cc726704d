#include "ai/going/traffic.h"

#include <string.h>

static const float USUAL_CELL = 4; /* m */
static const float MOST_CELLS_A_SIDE = 512;

void sim_traffic_init(sim_ai *ai) {
    const sim_catalog *catalog = ai->in.entities->catalog;
    bool wanted = false;
    for (uint32_t i = 0; i < catalog->species_count; i++)
        wanted |= catalog->species[i].navigation.congestion > 0;
    if (!wanted) return;
    sim_xz span = sim_xz_advance(ai->in.scene->high, ai->in.scene->low, -1);
    float cell = sim_max(USUAL_CELL, sim_max(span.x, span.z) / MOST_CELLS_A_SIDE);
    sim_traffic *traffic = &ai->traffic;
    *traffic = (sim_traffic){.origin = ai->in.scene->low,
                             .cells_per_metre = 1 / cell,
                             .columns = (uint32_t)(span.x / cell) + 1,
                             .rows = (uint32_t)(span.z / cell) + 1};
    traffic->load =
        SIM_ALLOC(ai->in.entities->state->pool, uint32_t, (size_t)traffic->columns * traffic->rows);
}

void sim_traffic_add(sim_ai *ai, uint32_t slot) {
    const sim_route *route = sim_ai_route(ai, slot);
    if (route->status != SIM_ROUTE_WALKING) return;
    sim_vec3 from = ai->in.entities->position[slot];
    size_t last_cell = SIZE_MAX;
    for (uint32_t leg = route->next; leg < sim_route_legs(route); leg++) {
        sim_xz by = sim_xz_between(from, sim_route_turn(route, leg));
        uint32_t steps = (uint32_t)(2 * sim_xz_length(by) * ai->traffic.cells_per_metre) + 1;
        for (uint32_t step = 1; step <= steps; step++) {
            size_t cell = sim_traffic_cell(
                &ai->traffic, sim_xz_advance(sim_xz_of(from), by, (float)step / (float)steps));
            ai->traffic.load[cell] += cell != last_cell;
            last_cell = cell;
        }
        from = sim_route_turn(route, leg);
    }
}

void sim_traffic_recount(sim_ai *ai) {
    memset(ai->traffic.load, 0, sizeof(uint32_t) * ai->traffic.columns * ai->traffic.rows);
    for (uint32_t slot = 0; slot < ai->in.entities->clock->count; slot++) sim_traffic_add(ai, slot);
}
