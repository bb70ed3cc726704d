#include "stack.h"

#include "report.h"
#include "rivals.h"
#include "space/ray_tap.h"
#include "world/world.h"

/* Of the rays. Embree sees through no material, and some rays graze a surface. */
static const double MOST_DISPUTED = 0.02;

typedef struct order {
    uint32_t agent;
    errand task;
} order;

/* Where a tick's entries start in the lists of a round. */
typedef struct bookmark {
    size_t ray, order;
} bookmark;

struct peer_stack {
    sim_pool *pool;
    sim_world *scout;
    rivals crowd;
    void *tree;
    errand *errands; /* each agent's latest */

    uint32_t steps, step; /* of a round */
    bookmark *marks;      /* one more than the steps */
    sim_segment *rays;
    order *orders;
    size_t ray_count, ray_capacity, order_count, order_capacity;

    uint64_t ticks, all_rays, blocked_for_us, blocked_for_them; /* in all rounds */
};

static void note_rays(const sim_segment *segments, const uint8_t *blocked, uint32_t count,
                      void *user) {
    peer_stack *self = user;
    if (!sim_pool_reserve(self->pool, &self->rays, &self->ray_capacity, self->ray_count + count,
                          sizeof *self->rays))
        return;
    for (uint32_t i = 0; i < count; i++) {
        self->rays[self->ray_count++] = segments[i];
        self->blocked_for_us += blocked[i];
    }
    self->all_rays += count;
}

static void note_orders(peer_stack *self) {
    const odometer *meter = &self->crowd.meter;
    for (uint32_t agent = 0; agent < meter->count; agent++) {
        errand task = errand_of(self->scout, meter->ids[agent]), *last = &self->errands[agent];
        if (task.speed == last->speed && sim_vec3_distance2(task.goal, last->goal) == 0) continue;
        if (!sim_pool_reserve(self->pool, &self->orders, &self->order_capacity,
                              self->order_count + 1, sizeof *self->orders))
            return;
        self->orders[self->order_count++] = (order){agent, task};
        *last = task;
    }
}

static void scout_round(peer_stack *self) {
    self->ray_count = self->order_count = 0;
    for (uint32_t step = 0; step < self->steps; step++) {
        if (sim_world_step(self->scout, NULL) != SIM_OK) self->pool->failed = true;
        note_orders(self);
        self->marks[step + 1] = (bookmark){self->ray_count, self->order_count};
    }
}

static exit_status assemble(peer_stack *self) {
    const odometer *meter = &self->crowd.meter;
    self->tree = embree_sight.create(&self->crowd.faces);
    self->errands = SIM_ALLOC(self->pool, errand, meter->count);
    self->marks = SIM_ALLOC(self->pool, bookmark, self->steps + 1);
    const sim_rays *tapped = sim_rays_tapped(self->scout->rays, self->pool, note_rays, self);
    if (!self->tree || self->pool->failed) return fail_memory();
    self->scout->ai.in.rays = tapped;
    for (uint32_t i = 0; i < meter->count; i++)
        self->errands[i] = errand_of(self->scout, meter->ids[i]);
    return EXIT_DONE;
}

exit_status stack_create(sim_pool *pool, sim_world *scout, uint32_t steps, peer_stack **out) {
    peer_stack *self = *out = SIM_ALLOC(pool, peer_stack, 1);
    if (!self) {
        sim_world_destroy(scout);
        return fail_memory();
    }
    *self = (peer_stack){.pool = pool, .scout = scout, .steps = steps};
    TRY(rivals_gather(&self->crowd, pool, scout));
    if (self->crowd.crowd) return assemble(self);
    stack_destroy(self);
    *out = NULL;
    return EXIT_DONE;
}

void stack_destroy(peer_stack *self) {
    if (!self) return;
    if (self->tree) embree_sight.destroy(self->tree);
    rivals_release(&self->crowd);
    sim_world_destroy(self->scout);
}

void stack_before_tick(peer_stack *self) {
    if (self->step == 0) scout_round(self);
    for (size_t i = self->marks[self->step].order; i < self->marks[self->step + 1].order; i++)
        rivals_send(&self->crowd, self->orders[i].agent, self->orders[i].task);
}

bool stack_tick(peer_stack *self) {
    rivals_tick(&self->crowd);
    for (size_t i = self->marks[self->step].ray; i < self->marks[self->step + 1].ray; i++)
        self->blocked_for_them +=
            embree_sight.blocked(self->tree, self->rays[i].from, self->rays[i].to);
    return !self->pool->failed;
}

void stack_after_tick(peer_stack *self) {
    self->ticks++;
    self->step = (self->step + 1) % self->steps;
    if (self->step == 0) rivals_read_odometer(&self->crowd, self->steps);
}

bool stack_agrees(const peer_stack *self, const sim_world *ours, const odometer *our_meter) {
    if (sim_world_hash(self->scout) != sim_world_hash(ours)) {
        note("the world that notes the rays has come to another hash");
        return false;
    }
    double ours_blocked = (double)self->blocked_for_us, theirs = (double)self->blocked_for_them;
    if (fabs(theirs - ours_blocked) > MOST_DISPUTED * (double)self->all_rays) {
        note("of %.0f rays, Embree finds %.0f blocked, and we %.0f", (double)self->all_rays, theirs,
             ours_blocked);
        return false;
    }
    return rivals_keep_up(&self->crowd, our_meter);
}

void stack_describe(const peer_stack *self, uint64_t ops_a_tick, result *row) {
    row->mean_speed = odometer_speed(&self->crowd.meter);
    row->rays_per_op = (double)self->all_rays / (double)(self->ticks * ops_a_tick);
}
