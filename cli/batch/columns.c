#include "columns.h"

#include "census.h"
#include "report.h"

#include <islesim/inspect/metrics.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t names_find(const name_list *names, const char *name) {
    size_t i = 0;
    while (i < names->count && strcmp(names->items[i].text, name) != 0) i++;
    return i;
}

exit_status names_add(name_list *names, const char *prefix, const char *name) {
    column_name whole = {{0}};
    snprintf(whole.text, sizeof whole.text, "%s%s", prefix, name);
    if (names_find(names, whole.text) < names->count) return EXIT_DONE;
    column_name *grown = realloc(names->items, (names->count + 1) * sizeof *grown);
    if (!grown) return fail_memory();
    names->items = grown;
    names->items[names->count++] = whole;
    return EXIT_DONE;
}

exit_status columns_note(batch_columns *columns, const sim_world *world) {
    sim_census census = {.size = sizeof census};
    for (size_t i = 0; sim_world_census(world, i, &census); i++)
        if (census.role == SIM_ROLE_CREATURE) TRY(names_add(&columns->species, "", census.species));
    sim_event_total total = {.size = sizeof total};
    for (size_t i = 0; sim_world_event_total(world, i, &total); i++)
        TRY(names_add(&columns->events, "", total.event));
    return EXIT_DONE;
}

/* columns_measure follows this order. */
exit_status columns_finish(batch_columns *columns) {
    name_list *metrics = &columns->metrics;
    TRY(names_add(metrics, "", "ticks"));
    TRY(names_add(metrics, "", "population"));
    for (size_t i = 0; i < columns->species.count; i++)
        TRY(names_add(metrics, "population.", columns->species.items[i].text));
    TRY(names_add(metrics, "", "players"));
    TRY(names_add(metrics, "", "food"));
    for (size_t i = 0; i < columns->events.count; i++)
        TRY(names_add(metrics, "events.", columns->events.items[i].text));
    TRY(names_add(metrics, "", "expectations_met"));
    TRY(names_add(metrics, "", "stuck_creatures"));
    static const char *const measures[MEASURE_COUNT] = {"arrival.first", "arrival.mean",
                                                        "arrival.last", "worst_overlap"};
    for (size_t i = 0; i < MEASURE_COUNT; i++) TRY(names_add(metrics, "", measures[i]));
    return names_add(&columns->outcomes, "", "timeout");
}

void columns_release(batch_columns *columns) {
    free(columns->outcomes.items);
    free(columns->species.items);
    free(columns->events.items);
    free(columns->metrics.items);
}

double result_metric(const batch_columns *columns, const run_result *result, size_t metric) {
    if (result->metrics[metric] == METRIC_ABSENT) return NAN;
    return (double)result->metrics[metric] / (metric_is_measure(columns, metric) ? MILLIONTHS : 1);
}

static uint64_t in_millionths(double measure) {
    return (uint64_t)llround(measure * MILLIONTHS);
}

static void take_measures(const sim_world *world, uint64_t measures[MEASURE_COUNT]) {
    sim_metrics found = {.size = sizeof found};
    sim_inspect_metrics(world, &found);
    const double arrivals[] = {found.first_arrival, found.mean_arrival, found.last_arrival};
    for (size_t i = 0; i < COUNT_OF(arrivals); i++)
        measures[i] = found.arrivals > 0 ? in_millionths(arrivals[i]) : METRIC_ABSENT;
    measures[COUNT_OF(arrivals)] = in_millionths(found.worst_overlap);
}

void columns_measure(const batch_columns *columns, const sim_world *world, uint64_t run,
                     uint64_t stuck_creatures, run_result *result) {
    memset(result, 0, result_size(columns));
    result->run = run;
    result->hash = sim_world_hash(world);
    result->outcome = names_find(&columns->outcomes, sim_world_outcome(world));
    result->metrics[METRIC_TICKS] = sim_world_tick(world);
    result->metrics[METRIC_POPULATION] = census_of_role(world, SIM_ROLE_CREATURE).alive;

    uint64_t *next = result->metrics + METRIC_FIRST_SPECIES;
    sim_census census = {.size = sizeof census};
    for (size_t i = 0; sim_world_census(world, i, &census); i++)
        if (census.role == SIM_ROLE_CREATURE && census.alive > 0)
            next[names_find(&columns->species, census.species)] = census.alive;
    next += columns->species.count;
    *next++ = census_of_role(world, SIM_ROLE_PLAYER).alive;
    *next++ = census_of_role(world, SIM_ROLE_FOOD).alive;

    sim_event_total total = {.size = sizeof total};
    for (size_t i = 0; sim_world_event_total(world, i, &total); i++)
        if (total.count > 0) next[names_find(&columns->events, total.event)] = total.count;
    next += columns->events.count;

    sim_expectation expectation = {.size = sizeof expectation};
    for (size_t i = 0; sim_world_expectation(world, i, &expectation); i++) {
        *next += expectation.met;
        result->broken += !expectation.met;
    }
    next++;
    *next++ = stuck_creatures;
    take_measures(world, next);
}
