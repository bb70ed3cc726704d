#include "summary.h"

#include "census.h"
#include "json.h"
#include "text.h"

#include <inttypes.h>
#include <islesim/inspect/metrics.h>
#include <string.h>

enum { LABEL_COLUMNS = 14, LINE_COLUMNS = 80 };
static const double LEAST_OVERLAP_SHOWN = 0.001; /* m */

static const char *outcome_of(const sim_world *world) {
    const char *outcome = sim_world_outcome(world);
    return outcome ? outcome : "interrupted";
}

static bool in_population(const sim_census *census) {
    return census->role == SIM_ROLE_CREATURE && census->ever > 0;
}

bool summary_passed(const run_summary *summary) {
    sim_expectation expectation = {.size = sizeof expectation};
    for (size_t i = 0; sim_world_expectation(summary->world, i, &expectation); i++)
        if (!expectation.met) return false;
    return summary->violations == 0;
}

/* A labelled row of "name count" pairs, which wraps. It prints nothing without a pair. */
typedef struct tally_row {
    const char *label;
    size_t column;
} tally_row;

static void print_label(FILE *to, const char *label) {
    fprintf(to, "  %-*s", LABEL_COLUMNS - 2, label);
}

static void tally_add(FILE *to, tally_row *row, const char *name, uint64_t count) {
    short_text number = text_count(count);
    size_t width = (size_t)text_width(name) + 1 + strlen(number.text);
    if (row->column > 0 && row->column + width + 3 <= LINE_COLUMNS) {
        fprintf(to, ", ");
        row->column += 2;
    } else {
        if (row->column > 0) fprintf(to, ",\n");
        print_label(to, row->column > 0 ? "" : row->label);
        row->column = LABEL_COLUMNS;
    }
    text_print(to, name);
    fprintf(to, " %s", number.text);
    row->column += width;
}

static void tally_end(FILE *to, const tally_row *row) {
    if (row->column > 0) fprintf(to, "\n");
}

static void print_living(FILE *to, const sim_world *world) {
    tally_row row = {.label = "population"};
    sim_census census = {.size = sizeof census};
    for (size_t i = 0; sim_world_census(world, i, &census); i++)
        if (in_population(&census)) tally_add(to, &row, census.species, census.alive);
    tally_end(to, &row);

    sim_census players = census_of_role(world, SIM_ROLE_PLAYER);
    if (players.ever > 0) {
        print_label(to, "players");
        fprintf(to, "%s of %s alive\n", text_count(players.alive).text,
                text_count(players.ever).text);
    }
    sim_census food = census_of_role(world, SIM_ROLE_FOOD);
    if (food.ever > 0) {
        print_label(to, "food");
        fprintf(to, "%s left\n", text_count(food.alive).text);
    }
}

static void print_events(FILE *to, const sim_world *world) {
    tally_row row = {.label = "events"};
    sim_event_total total = {.size = sizeof total};
    for (size_t i = 0; sim_world_event_total(world, i, &total); i++)
        if (total.count > 0) tally_add(to, &row, total.event, total.count);
    tally_end(to, &row);
}

static void print_crowd(FILE *to, const sim_world *world) {
    sim_metrics crowd = {.size = sizeof crowd};
    sim_inspect_metrics(world, &crowd);
    if (crowd.arrivals > 0) {
        print_label(to, "arrivals");
        fprintf(to, "first %.1f s, mean %.1f s, last %.1f s\n", crowd.first_arrival,
                crowd.mean_arrival, crowd.last_arrival);
    }
    if (crowd.worst_overlap >= LEAST_OVERLAP_SHOWN) {
        print_label(to, "overlap");
        fprintf(to, "%.3f m at worst\n", crowd.worst_overlap);
    }
}

static void print_checks(FILE *to, const run_summary *summary) {
    sim_expectation expectation = {.size = sizeof expectation};
    for (size_t i = 0; sim_world_expectation(summary->world, i, &expectation); i++) {
        print_label(to, expectation.met ? "passed" : "FAILED");
        text_print(to, expectation.text);
        if (expectation.tick >= 0)
            fprintf(to, " (%s, first at tick %" PRId64 ")", text_count(expectation.count).text,
                    expectation.tick);
        fprintf(to, "\n");
    }
    if (!summary->verified) return;
    print_label(to, summary->violations == 0 ? "passed" : "FAILED");
    if (summary->violations == 0)
        fprintf(to, "the invariants held at every tick\n");
    else
        fprintf(to, "an invariant was broken at %s of the ticks\n",
                text_count(summary->violations).text);
}

void summary_print(const run_summary *summary) {
    FILE *to = summary->controlled ? stderr : stdout;
    const sim_world *world = summary->world;
    uint64_t ticks = sim_world_tick(world);
    double simulated = (double)ticks / summary->tick_rate, spent = summary->steps.total;
    fprintf(to, "Outcome: ");
    text_print(to, outcome_of(world));
    fprintf(to, ", after %s %s (%s)\n", text_count(ticks).text, ticks == 1 ? "tick" : "ticks",
            text_duration(simulated).text);
    print_living(to, world);
    print_events(to, world);
    print_crowd(to, world);
    print_checks(to, summary);
    print_label(to, "hash");
    fprintf(to, "%016" PRIx64 " from seed %" PRIu64 "\n", sim_world_hash(world), summary->seed);
    if (spent > 0) {
        double speed = simulated / spent;
        print_label(to, "took");
        fprintf(to, "%s, ", text_duration(spent).text);
        if (speed < 10)
            fprintf(to, "%.2gx real time\n", speed);
        else
            fprintf(to, "%sx real time\n", text_count((uint64_t)(speed + 0.5)).text);
    }
    if (summary->trace) {
        print_label(to, "trace");
        text_print(to, summary->trace);
        fprintf(to, "\n");
    }
}

static void write_counts(json_writer *json, const sim_world *world) {
    json_object(json, "population", JSON_LINE);
    sim_census census = {.size = sizeof census};
    for (size_t i = 0; sim_world_census(world, i, &census); i++)
        if (in_population(&census)) json_integer(json, census.species, census.alive);
    json_close(json);
    json_integer(json, "players", census_of_role(world, SIM_ROLE_PLAYER).alive);
    json_integer(json, "food", census_of_role(world, SIM_ROLE_FOOD).alive);

    json_object(json, "events", JSON_LINE);
    sim_event_total total = {.size = sizeof total};
    for (size_t i = 0; sim_world_event_total(world, i, &total); i++)
        if (total.count > 0) json_integer(json, total.event, (int64_t)total.count);
    json_close(json);
}

static void write_crowd(json_writer *json, const sim_world *world) {
    const int decimals = 6;
    sim_metrics crowd = {.size = sizeof crowd};
    sim_inspect_metrics(world, &crowd);
    if (crowd.arrivals > 0) {
        json_object(json, "arrival", JSON_LINE);
        json_rounded(json, "first", crowd.first_arrival, decimals);
        json_rounded(json, "mean", crowd.mean_arrival, decimals);
        json_rounded(json, "last", crowd.last_arrival, decimals);
        json_close(json);
    } else {
        json_null(json, "arrival");
    }
    json_rounded(json, "worst_overlap", crowd.worst_overlap, decimals);
}

static void write_expectations(json_writer *json, const sim_world *world) {
    json_array(json, "expectations", JSON_BLOCK);
    sim_expectation expectation = {.size = sizeof expectation};
    for (size_t i = 0; sim_world_expectation(world, i, &expectation); i++) {
        json_object(json, NULL, JSON_LINE);
        json_string(json, "expect", expectation.text);
        json_bool(json, "passed", expectation.met);
        json_integer(json, "count", (int64_t)expectation.count);
        if (expectation.tick < 0)
            json_null(json, "tick");
        else
            json_integer(json, "tick", expectation.tick);
        json_close(json);
    }
    json_close(json);
}

void summary_print_json(const run_summary *summary) {
    const sim_world *world = summary->world;
    json_writer json = {.to = stdout};
    json_object(&json, NULL, summary->controlled ? JSON_LINE : JSON_BLOCK);
    json_seed(&json, "seed", summary->seed);
    json_integer(&json, "ticks", (int64_t)sim_world_tick(world));
    json_hash(&json, "hash", sim_world_hash(world));
    json_string(&json, "outcome", outcome_of(world));
    write_counts(&json, world);
    write_crowd(&json, world);
    write_expectations(&json, world);
    if (summary->verified) json_integer(&json, "violations", (int64_t)summary->violations);
    json_close(&json);
}

static void write_seconds(json_writer *json, const char *key, double seconds) {
    json_rounded(json, key, seconds, 9);
}

void summary_write_timing(const run_summary *summary, FILE *to) {
    sim_timing timing = {.size = sizeof timing};
    sim_inspect_timing(summary->world, &timing);
    json_writer json = {.to = to};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "ticks", (int64_t)summary->steps.count);
    json_integer(&json, "agent_ticks", (int64_t)timing.agent_ticks);
    write_seconds(&json, "step_seconds", summary->steps.total);
    write_seconds(&json, "load_seconds", summary->load_seconds);
    json_integer(&json, "threads", timing.threads);
    json_string(&json, "simd", timing.simd);

    json_object(&json, "phases", JSON_BLOCK);
    for (size_t i = 0; i < timing.phase_count; i++)
        write_seconds(&json, timing.phase_names[i], timing.phase_seconds[i]);
    json_close(&json);

    json_object(&json, "pairs", JSON_BLOCK);
    json_integer(&json, "possible", (int64_t)timing.pairs_possible);
    json_integer(&json, "after_partition", (int64_t)timing.pairs_after_partition);
    json_integer(&json, "after_aabb", (int64_t)timing.pairs_after_aabb);
    json_integer(&json, "after_exact", (int64_t)timing.pairs_after_exact);
    json_close(&json);

    json_object(&json, "tick_seconds", JSON_BLOCK);
    write_seconds(&json, "p50", histogram_percentile(&summary->steps, 50));
    write_seconds(&json, "p90", histogram_percentile(&summary->steps, 90));
    write_seconds(&json, "p99", histogram_percentile(&summary->steps, 99));
    write_seconds(&json, "max", summary->steps.longest);
    json_close(&json);
    json_close(&json);
}
