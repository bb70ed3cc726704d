/* The queue is a ring of buckets (Dial, 1969). While a bucket is no wider than the cheapest edge,
 * its nodes cannot improve one another and need no sorting (Dinitz, 1978). Where costs differ too
 * much for that, a node that improves is expanded again. */
#include "nav/tables/flood.h"

#include "base/turnstile.h"

#include <string.h>

enum { BUCKETS = 64, NO_BUCKET = 255, SOURCES_A_RANGE = 32 };

typedef struct flooder {
    _Alignas(64) sim_pool pool;
    uint64_t *cost;
    uint32_t *moves;
    uint8_t *bucket_of;
    uint16_t *improved; /* by the bucket in hand, perhaps more than once */
    uint16_t *buckets;  /* each with room for every place */
    uint32_t sizes[BUCKETS];
    uint64_t filled; /* a bit for each bucket */
    uint8_t *written;
    size_t size, capacity;
} flooder;

typedef struct receipt {
    size_t offset;
    uint32_t worker, count;
} receipt;

typedef struct flooding {
    const sim_inland *inland;
    const sim_flood_survey *survey;
    uint32_t most_places, most_edges; /* in a piece */
    uint32_t shift;                   /* from a cost to its bucket */
    sim_turnstile turnstile;
    flooder *workers;
    receipt *receipts; /* for each source */
} flooding;

typedef struct piece_view {
    const uint32_t *first;
    const sim_edge *edges;
    const uint8_t *is_port;
    uint32_t count, shift;
    uint32_t tie_mask; /* what an equally short way adds to the first moves */
} piece_view;

static void file_improved(flooder *self, const piece_view *piece, uint32_t count) {
    uint64_t filled = self->filled;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t place = self->improved[i];
        uint32_t bucket = (self->cost[place] >> piece->shift) % BUCKETS;
        self->buckets[bucket * piece->count + self->sizes[bucket]] = place;
        self->sizes[bucket] += self->bucket_of[place] != bucket;
        self->bucket_of[place] = (uint8_t)bucket;
        filled |= (uint64_t)1 << bucket;
    }
    self->filled = filled;
}

/* Whether an edge improves its end cannot be predicted, so the inner loop does not branch on it.
 * Inlined, that loop runs out of registers. */
__attribute__((noinline)) static uint32_t expand_bucket(flooder *self, const piece_view *piece,
                                                        uint32_t bucket) {
    const uint16_t *places = self->buckets + bucket * piece->count;
    uint64_t *costs = self->cost;
    uint32_t *moves = self->moves;
    uint16_t *improved = self->improved;
    for (uint32_t i = 0, size = self->sizes[bucket]; i < size; i++) {
        uint32_t place = places[i];
        if (self->bucket_of[place] != bucket) continue;
        self->bucket_of[place] = NO_BUCKET;
        uint64_t so_far = costs[place];
        uint32_t own = moves[place] | (piece->is_port && piece->is_port[place] ? SIM_BY_A_PORT : 0);
        uint32_t shared = own & piece->tie_mask;
        const sim_edge *end = piece->edges + piece->first[place + 1];
        for (const sim_edge *edge = piece->edges + piece->first[place]; edge < end; edge++) {
            uint32_t to = edge->to;
            uint64_t cost = so_far + edge->cost, known = costs[to];
            uint32_t better = cost < known,
                     tied = moves[to] | (shared & -(uint32_t)(cost == known));
            costs[to] = cost < known ? cost : known;
            moves[to] = tied ^ ((tied ^ own) & -better);
            *improved = (uint16_t)to;
            improved += better;
        }
    }
    self->sizes[bucket] = 0;
    self->filled &= ~((uint64_t)1 << bucket);
    return (uint32_t)(improved - self->improved);
}

static sim_flooded flood(flooder *self, const flooding *job, uint32_t node) {
    const sim_compass *compass = job->inland->compass;
    uint32_t number = sim_compass_piece(compass, node), base = compass->start[number];
    piece_view piece = {.first = job->inland->first + base,
                        .edges = job->inland->edges,
                        .is_port = job->survey->is_port ? job->survey->is_port + base : NULL,
                        .count = compass->start[number + 1] - base,
                        .shift = job->shift};
    uint32_t source = compass->place[node], degree = piece.first[source + 1] - piece.first[source];
    const sim_edge *out = piece.edges + piece.first[source];
    piece.tie_mask = degree > SIM_MOVE_BITS ? SIM_BY_A_PORT : UINT32_MAX;

    memset(self->cost, 0xff, piece.count * sizeof *self->cost);
    for (uint32_t place = 0; place < piece.count; place++) self->moves[place] = SIM_ANY_MOVE;
    self->cost[source] = 0;
    for (uint32_t i = 0; i < degree; i++) {
        self->cost[out[i].to] = out[i].cost;
        self->moves[out[i].to] = degree > SIM_MOVE_BITS ? i : 1u << i;
        self->improved[i] = (uint16_t)out[i].to;
    }
    file_improved(self, &piece, degree);
    for (uint32_t bucket = 0; self->filled;) {
        uint64_t onward = self->filled >> bucket << bucket;
        bucket = (uint32_t)__builtin_ctzll(onward ? onward : self->filled);
        file_improved(self, &piece, expand_bucket(self, &piece, bucket));
    }
    return (sim_flooded){number, piece.count, source, out, degree, self->cost, self->moves};
}

static void equip(flooder *self, flooding *job) {
    sim_pool *pool = &self->pool;
    pool->allocator = sim_turnstile_allocator(&job->turnstile);
    self->cost = SIM_ALLOC(pool, uint64_t, job->most_places);
    self->moves = SIM_ALLOC(pool, uint32_t, job->most_places);
    self->bucket_of = SIM_ALLOC(pool, uint8_t, job->most_places);
    self->improved = SIM_ALLOC(pool, uint16_t, (size_t)job->most_edges + 1);
    self->buckets = SIM_ALLOC(pool, uint16_t, BUCKETS * job->most_places);
    if (self->bucket_of) memset(self->bucket_of, NO_BUCKET, job->most_places);
}

static void flood_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    flooding *job = context;
    const sim_flood_survey *survey = job->survey;
    flooder *self = &job->workers[worker];
    if (!self->cost && !self->pool.failed) equip(self, job);
    for (uint32_t i = begin; i < end && !self->pool.failed; i++) {
        sim_flooded found = flood(self, job, survey->sources[i]);
        if (!SIM_RESERVE(&self->pool, self->written, self->capacity,
                         self->size + found.count * survey->item_size))
            return;
        uint32_t count = survey->write(&found, self->written + self->size, survey->context);
        job->receipts[i] = (receipt){self->size, worker, count};
        self->size += count * survey->item_size;
    }
}

static void measure(flooding *job) {
    const sim_inland *inland = job->inland;
    const uint32_t *start = inland->compass->start;
    for (uint32_t piece = 0; piece < inland->compass->piece_count; piece++) {
        uint32_t edges = inland->first[start[piece + 1]] - inland->first[start[piece]];
        if (edges > job->most_edges) job->most_edges = edges;
        if (start[piece + 1] - start[piece] > job->most_places)
            job->most_places = start[piece + 1] - start[piece];
    }
    uint32_t least = UINT32_MAX, most = 0;
    for (uint32_t e = 0; e < inland->first[inland->compass->node_count]; e++) {
        least = sim_min_u32(least, inland->edges[e].cost);
        if (inland->edges[e].cost > most) most = inland->edges[e].cost;
    }
    while (least >> job->shift > 1 || most >> job->shift > BUCKETS - 2) job->shift++;
}

/* In the order of the sources, whichever worker had them. */
static void *gather(const flooding *job, sim_pool *pool, const uint32_t **first) {
    const sim_flood_survey *survey = job->survey;
    uint64_t total = 0;
    for (uint32_t i = 0; i < survey->count; i++) total += job->receipts[i].count;
    if (total > UINT32_MAX) return NULL;
    uint32_t *starts = SIM_ALLOC(pool, uint32_t, (size_t)survey->count + 1);
    uint8_t *items = sim_pool_alloc(pool, total, survey->item_size);
    if (!starts || !items) return NULL;
    for (uint32_t i = 0; i < survey->count; i++) {
        receipt each = job->receipts[i];
        memcpy(items + starts[i] * survey->item_size,
               job->workers[each.worker].written + each.offset, each.count * survey->item_size);
        starts[i + 1] = starts[i] + each.count;
    }
    *first = starts;
    return items;
}

void *sim_flood_each(const sim_inland *inland, const sim_flood_survey *survey, const sim_crew *crew,
                     sim_pool *pool, const uint32_t **first) {
    sim_pool scratch = {.allocator = pool->allocator};
    flooding job = {.inland = inland,
                    .survey = survey,
                    .turnstile = {.allocator = pool->allocator},
                    .workers = SIM_ALLOC(&scratch, flooder, crew->threads->count),
                    .receipts = SIM_ALLOC(&scratch, receipt, survey->count)};
    void *items = NULL;
    if (!scratch.failed) {
        measure(&job);
        sim_crew_for(crew, survey->count, SOURCES_A_RANGE, flood_range, &job);
        bool failed = false;
        for (uint32_t i = 0; i < crew->threads->count; i++) failed |= job.workers[i].pool.failed;
        if (!failed) items = gather(&job, pool, first);
        for (uint32_t i = 0; i < crew->threads->count; i++) sim_pool_release(&job.workers[i].pool);
    }
    sim_pool_release(&scratch);
    return items;
}
