#include "world/metrics.h"

#include "base/sized.h"

#include <islesim/inspect/metrics.h>
#include <string.h>

void sim_world_add_records(sim_world *world) {
    const sim_blueprint *plan = &world->level->blueprint;
    world->records = SIM_TALLY(&world->state, sim_record_book, 1, "records",
                               "arrival_ticks:u2 first_arrival:u last_arrival:u worst_overlap:f");
    world->arrived = SIM_NONE;
    for (uint32_t event = 0; event < plan->event_count; event++)
        if (strcmp(plan->event_names[event], "arrived") == 0) world->arrived = event;
}

static uint64_t count_arrivals(const sim_world *world) {
    return world->arrived == SIM_NONE ? 0 : sim_total_value(world->event_totals[world->arrived]);
}

void sim_world_record_arrivals(sim_world *world) {
    uint64_t now = 0;
    for (size_t i = 0; i < world->events.count; i++)
        now += world->events.items[i].event == world->arrived;
    if (now == 0) return;
    sim_record_book *book = world->records;
    uint32_t tick = world->entities.clock->tick;
    if (count_arrivals(world) == 0) book->first_arrival = tick;
    book->last_arrival = tick;
    uint64_t sum = sim_total_value(book->arrival_ticks) + now * tick;
    book->arrival_ticks = (sim_total){(uint32_t)sum, (uint32_t)(sum >> 32)};
}

void sim_inspect_metrics(const sim_world *world, sim_metrics *metrics) {
    const sim_record_book *book = world->records;
    double rate = world->level->blueprint.tick_rate;
    sim_metrics full = {.size = sizeof full,
                        .arrivals = count_arrivals(world),
                        .first_arrival = book->first_arrival / rate,
                        .last_arrival = book->last_arrival / rate,
                        .worst_overlap = book->worst_overlap};
    if (full.arrivals > 0)
        full.mean_arrival =
            (double)sim_total_value(book->arrival_ticks) / (double)full.arrivals / rate;
    sim_sized_write(metrics, &full);
}
