/* The table of all pairs of the island's waymarkers: baking it, and asking it for a next hop. */
#include "nav/tables/tables.h"
#include "base/random.h"
#include "bench.h"
#include "nav/graph/search.h"
#include "nav/markers/marker_graph.h"
#include "report.h"

enum { HOPS = 1000000, CHECKED_HOPS = 50 };
static const float SPACING = 8; /* m */
static const sim_profile BODY = {.radius = 0.5f, .height = 1.8f, .step = 0.4f, .gradient = 1};
static const sim_threads ONE_THREAD = {.count = 1};

typedef struct question {
    uint32_t from, to;
} question;

typedef struct tabled {
    sim_marker_plan plan;
    sim_waymarkers markers;
    sim_graph graph;
    sim_graph_searcher *searcher;
    sim_pool pool; /* holds the table alone */
    const sim_table *table;
    question *questions;
    uint32_t *answers;
    uint32_t question_count;
} tabled;

static bool bake(void *state) {
    tabled *self = state;
    return sim_table_bake(&self->table, &self->pool, SIM_TABLE_PAIRS, &self->graph, NULL,
                          &(sim_crew){.threads = &ONE_THREAD}, NULL) == SIM_OK;
}

static void discard(void *state) {
    sim_pool_release(&((tabled *)state)->pool);
}

static bool answer(void *state) {
    tabled *self = state;
    for (uint32_t i = 0; i < self->question_count; i++)
        self->answers[i] = sim_table_next_hop(self->table, &self->graph, self->questions[i].from,
                                              self->questions[i].to);
    return true;
}

static void answer_untimed(void *state) {
    answer(state);
}

static uint64_t least_cost(const tabled *self, uint32_t from, uint32_t to) {
    sim_end start = {from, 0}, goal = {to, 0};
    sim_graph_query query = {SIM_BY_ASTAR, 1, &start, &goal, 1, 1, self->graph.at[to]};
    sim_trail trail = {0};
    sim_graph_search(self->searcher, &query, &(sim_effort){0}, &trail);
    return trail.cost;
}

/* Every hop is along a link, and A* confirms that a sample of them begin a shortest route. */
static bool agrees(const void *state, const void *first_state) {
    (void)first_state;
    const tabled *self = state;
    for (uint32_t i = 0; i < self->question_count; i++) {
        question asked = self->questions[i];
        const sim_edge *hop = sim_graph_edge(&self->graph, asked.from, self->answers[i]);
        if (!hop || (i < CHECKED_HOPS && hop->cost + least_cost(self, hop->to, asked.to) !=
                                             least_cost(self, asked.from, asked.to)))
            return false;
    }
    return true;
}

static void describe(const void *state, result *row) {
    row->bytes = ((const tabled *)state)->pool.bytes;
}

/* Between different markers of the largest component. */
static void draw_questions(tabled *self) {
    const uint32_t *component_of = self->graph.components.of;
    sim_random random = {1};
    for (uint32_t count = 0; count < self->question_count;) {
        question *asked = &self->questions[count];
        asked->from = sim_random_below(&random, self->graph.count);
        asked->to = sim_random_below(&random, self->graph.count);
        count += asked->from != asked->to && !component_of[asked->from] && !component_of[asked->to];
    }
}

static exit_status prepare(bench *self, tabled *ours, uint32_t question_count) {
    const sim_scene *scene;
    TRY(bench_scene(self, &scene));
    *ours = (tabled){.plan = {.spacing = SPACING, .tick_seconds = 1.0f / 30, .generate = true},
                     .questions = SIM_ALLOC(&self->pool, question, question_count),
                     .answers = SIM_ALLOC(&self->pool, uint32_t, question_count),
                     .question_count = question_count};
    sim_error error;
    if (sim_waymarkers_build(&ours->markers, &self->pool, scene, &BODY, 1, &ours->plan, &ONE_THREAD,
                             &error) != SIM_OK ||
        sim_waymarkers_graph(&ours->graph, &self->pool, &ours->markers, 1, &error) != SIM_OK ||
        sim_graph_connect(&ours->graph, &self->pool, &error) != SIM_OK)
        return fail_with(&error);
    if (ours->graph.count > SIM_MAX_TABLE_NODES ||
        ours->graph.components.count == ours->graph.count)
        return fail(EXIT_BAD_INPUT,
                    "a table needs 2 to %d linked waymarkers, and this level has %u at %g m apart",
                    SIM_MAX_TABLE_NODES, ours->graph.count, (double)SPACING);
    ours->searcher = sim_graph_searcher_create(&self->pool, &ours->graph);
    if (self->pool.failed) return fail_memory();
    draw_questions(ours);
    return EXIT_DONE;
}

static exit_status run_nexthop(bench *self) {
    tabled ours;
    TRY(prepare(self, &ours, HOPS));
    race_def def = {.workload = "nexthop",
                    .size = HOPS,
                    .steps = 1,
                    .agrees = agrees,
                    .describe = describe,
                    .contenders = {{"islesim", 1, HOPS, &ours, answer}},
                    .count = 1};
    exit_status status = bake(&ours) ? race(self, &def) : fail_memory();
    discard(&ours);
    return status;
}

static exit_status run_bake(bench *self) {
    tabled ours;
    TRY(prepare(self, &ours, CHECKED_HOPS));
    race_def def = {.workload = "bake-tables",
                    .size = 1,
                    .steps = 1,
                    .is_long = true,
                    .before_step = discard,
                    .after_step = answer_untimed,
                    .agrees = agrees,
                    .describe = describe,
                    .contenders = {{"islesim", 1, 1, &ours, bake}},
                    .count = 1};
    exit_status status = race(self, &def);
    discard(&ours);
    return status;
}

const workload nexthop_workload = {"nexthop", "Look up the next waymarker toward a goal", true,
                                   run_nexthop};
const workload bake_tables_workload = {"bake-tables", "Bake the table of all pairs of waymarkers",
                                       true, run_bake};
