/* The `borders` mode: A* over the ports, with the compass for the first and last stretch. */
#include "nav/tables/layout.h"

#include <math.h>
#include <string.h>

#define UNKNOWN UINT64_MAX
static const double SLACK = 1 - 1e-6, FARTHEST = 1e15; /* for rounding, and against overflow */

typedef struct visit {
    uint64_t left; /* at least, from here to the goal */
    uint32_t previous;
    bool is_open;
} visit;

struct sim_port_search {
    sim_frontier open;
    uint64_t *cost; /* for each port; UNKNOWN between searches */
    visit *visits;
    uint32_t *touched, touched_count;
    uint32_t *chain;

    sim_vec3 goal;
    /* A port whose cost from a landmark is below `low` or above `high` is that much short of it. */
    int64_t low[SIM_LANDMARKS], high[SIM_LANDMARKS];
    uint64_t best;                       /* the cost of the best whole route so far */
    uint32_t last, nearest;              /* ports: of that route, and of least estimate */
    uint64_t to_goal[SIM_LARGEST_PIECE]; /* for the places of its piece */
    uint64_t from_start[SIM_LARGEST_PIECE];
    uint16_t trodden[SIM_LARGEST_PIECE];
};

sim_port_search *sim_port_search_create(sim_pool *pool, const sim_table *table) {
    uint32_t count = table->ports.count;
    sim_port_search *self = SIM_ALLOC(pool, sim_port_search, 1);
    if (!self || !sim_frontier_init(&self->open, pool, count)) return NULL;
    self->cost = SIM_ALLOC(pool, uint64_t, count);
    self->visits = SIM_ALLOC(pool, visit, count);
    self->touched = SIM_ALLOC(pool, uint32_t, count);
    self->chain = SIM_ALLOC(pool, uint32_t, count);
    if (!self->cost || !self->visits || !self->touched || !self->chain) return NULL;
    memset(self->cost, 0xff, count * sizeof *self->cost);
    return self;
}

static uint64_t go_astray(sim_table_reader *reader) {
    reader->lost = true;
    return 0;
}

/* By the compass, between nodes of one piece. `known` holds the costs to `to`, by place. */
static uint64_t cost_within(sim_table_reader *reader, uint32_t from, uint32_t to, uint64_t *known) {
    const sim_compass *compass = &reader->table->compass;
    const uint32_t *start = compass->start + compass->piece_of[to],
                   *node_at = compass->node_at + *start;
    uint32_t size = start[1] - start[0], place = compass->place[from], count = 0;
    uint16_t *trodden = reader->search->trodden;
    while (known[place] == UNKNOWN) {
        trodden[count++] = (uint16_t)place;
        place = sim_compass_step(compass, *start, place, compass->place[to]);
        if (place >= size || count == size) return go_astray(reader);
    }
    for (; count; place = trodden[--count]) {
        uint32_t before = trodden[count - 1];
        const sim_edge *edge = sim_graph_edge(reader->graph, node_at[before], node_at[place]);
        if (!edge) return go_astray(reader);
        known[before] = known[place] + edge->cost;
    }
    return known[place];
}

static void forget_all_but(const sim_compass *compass, uint32_t node, uint64_t *known) {
    const uint32_t *start = compass->start + compass->piece_of[node];
    memset(known, 0xff, (start[1] - start[0]) * sizeof *known);
    known[compass->place[node]] = 0;
}

/* Ways to one node merge, but ways from one do not, so this turns the question round if it may. */
static uint64_t cost_from_start(sim_table_reader *reader, uint32_t to) {
    uint64_t *known = reader->search->from_start;
    if (reader->table->overlay.is_symmetric)
        return cost_within(reader, to, reader->nodes[0], known);
    forget_all_but(&reader->table->compass, to, known);
    return cost_within(reader, reader->nodes[0], to, known);
}

static void aim_at(sim_table_reader *reader, uint32_t to) {
    const sim_table *table = reader->table;
    sim_port_search *self = reader->search;
    const uint32_t *first = table->ports.first + table->compass.piece_of[to];
    self->goal = reader->graph->at[to];
    forget_all_but(&table->compass, to, self->to_goal);
    for (uint32_t k = 0; k < SIM_LANDMARKS; k++) {
        self->low[k] = INT64_MAX / 2;
        self->high[k] = table->overlay.is_symmetric ? -(INT64_MAX / 2) : INT64_MAX / 2;
    }
    for (size_t port = first[0]; port < first[1]; port++) {
        int64_t rest = (int64_t)cost_within(reader, table->ports.node[port], to, self->to_goal);
        const int64_t *marks = table->overlay.marks + port * SIM_LANDMARKS;
        for (uint32_t k = 0; k < SIM_LANDMARKS; k++) {
            if (marks[k] + rest < self->low[k]) self->low[k] = marks[k] + rest;
            if (marks[k] - rest > self->high[k]) self->high[k] = marks[k] - rest;
        }
    }
}

static int64_t crow_cost(const sim_graph *graph, sim_vec3 a, sim_vec3 b) {
    double x = fabs((double)a.x - b.x), y = (double)a.y - b.y, z = fabs((double)a.z - b.z);
    if (graph->is_grid)
        return (int64_t)((x + z) * SIM_COST_A_SIDE -
                         (x < z ? x : z) * (2 * SIM_COST_A_SIDE - SIM_COST_A_DIAGONAL));
    double cost = sqrt(x * x + y * y + z * z) * graph->cost_a_metre * SLACK;
    return (int64_t)(cost < FARTHEST ? cost : FARTHEST);
}

static uint64_t estimate(const sim_table_reader *reader, size_t port) {
    const sim_port_search *self = reader->search;
    const int64_t *marks = reader->table->overlay.marks + port * SIM_LANDMARKS;
    sim_vec3 at = reader->graph->at[reader->table->ports.node[port]];
    int64_t short_of = crow_cost(reader->graph, at, self->goal), beyond = 0;
    for (uint32_t k = 0; k < SIM_LANDMARKS; k++) {
        int64_t below = self->low[k] - marks[k], above = marks[k] - self->high[k];
        short_of = below > short_of ? below : short_of;
        beyond = above > beyond ? above : beyond;
    }
    return (uint64_t)(short_of > beyond ? short_of : beyond);
}

static void improve(const sim_table_reader *reader, uint32_t port, uint64_t cost,
                    uint32_t previous) {
    sim_port_search *self = reader->search;
    visit *own = &self->visits[port];
    if (self->cost[port] == UNKNOWN) {
        self->touched[self->touched_count++] = port;
        *own = (visit){.left = estimate(reader, port)};
    }
    self->cost[port] = cost;
    own->previous = previous;
    /* Of equal prospects, the one nearer to the goal goes first. */
    uint64_t rough = own->left >> 8 < INT32_MAX ? own->left >> 8 : INT32_MAX;
    sim_prospect prospect = {cost + own->left, rough << 32 | port};
    (own->is_open ? sim_frontier_improve : sim_frontier_add)(&self->open, prospect);
    own->is_open = true;
}

static void expand(const sim_table_reader *reader, uint32_t port, uint32_t piece) {
    const sim_ports *ports = &reader->table->ports;
    const sim_overlay *overlay = &reader->table->overlay;
    const uint64_t *costs = reader->search->cost, so_far = costs[port];
    const uint64_t *end = overlay->shortcuts + overlay->first_shortcut[port + 1];
    uint32_t first = ports->first[piece];
    for (const uint64_t *cut = overlay->shortcuts + overlay->first_shortcut[port]; cut < end;
         cut++) {
        uint32_t to = first + (uint16_t)*cut;
        if (so_far + (*cut >> 16) < costs[to]) improve(reader, to, so_far + (*cut >> 16), port);
    }
    for (uint32_t i = ports->first_crossing[port]; i < ports->first_crossing[port + 1]; i++) {
        sim_edge edge = ports->crossings[i];
        if (so_far + edge.cost < costs[edge.to]) improve(reader, edge.to, so_far + edge.cost, port);
    }
}

static void set_out(sim_table_reader *reader, uint32_t to) {
    const sim_table *table = reader->table;
    sim_port_search *self = reader->search;
    uint32_t from = reader->nodes[0], piece = table->compass.piece_of[from];
    self->last = self->nearest = SIM_NO_NODE;
    self->best = piece == table->compass.piece_of[to] ? cost_within(reader, from, to, self->to_goal)
                                                      : UNKNOWN;
    forget_all_but(&table->compass, from, self->from_start);
    for (uint32_t port = table->ports.first[piece]; port < table->ports.first[piece + 1]; port++) {
        uint32_t node = table->ports.node[port];
        if (self->best != UNKNOWN && (uint64_t)crow_cost(reader->graph, reader->graph->at[from],
                                                         reader->graph->at[node]) >= self->best)
            continue;
        improve(reader, port, cost_from_start(reader, node), SIM_NO_NODE);
    }
}

/* False if the budget runs out. */
static bool search(const sim_table_reader *reader, uint32_t to, sim_effort *effort) {
    const sim_table *table = reader->table;
    sim_port_search *self = reader->search;
    while (self->open.count && self->open.heap[0].key < self->best) {
        uint32_t port = (uint32_t)sim_frontier_exchange(&self->open, SIM_NO_PROSPECT).tie;
        uint32_t node = table->ports.node[port], piece = table->compass.piece_of[node];
        if (!sim_effort_spend(effort, reader->graph->at[node])) return false;
        self->visits[port].is_open = false;
        if (self->nearest == SIM_NO_NODE ||
            self->visits[port].left < self->visits[self->nearest].left)
            self->nearest = port;
        if (piece == table->compass.piece_of[to]) {
            uint64_t whole = self->cost[port] + self->to_goal[table->compass.place[node]];
            if (whole < self->best) {
                self->best = whole;
                self->last = port;
            }
        }
        expand(reader, port, piece);
    }
    return true;
}

static void retrace(sim_table_reader *reader, uint32_t last) {
    const sim_port_search *self = reader->search;
    const uint32_t *piece_of = reader->table->compass.piece_of;
    uint32_t count = 0;
    for (uint32_t port = last; port != SIM_NO_NODE; port = self->visits[port].previous)
        self->chain[count++] = port;
    while (count) {
        uint32_t node = reader->table->ports.node[self->chain[--count]];
        bool within = piece_of[node] == piece_of[reader->nodes[reader->count - 1]];
        (within ? sim_reader_follow : sim_reader_step)(reader, node);
    }
}

sim_finding sim_overlay_route(sim_table_reader *reader, uint32_t to, sim_effort *effort) {
    sim_port_search *self = reader->search;
    aim_at(reader, to);
    set_out(reader, to);
    bool finished = search(reader, to, effort);
    retrace(reader, self->best == UNKNOWN ? self->nearest : self->last);
    if (self->best != UNKNOWN) sim_reader_follow(reader, to);
    sim_frontier_clear(&self->open);
    while (self->touched_count) self->cost[self->touched[--self->touched_count]] = UNKNOWN;
    return finished ? SIM_FOUND : SIM_FOUND_PART;
}
