/* Searches one plot in rounds, each for leaps twice as long as the last. The walks that count as
 * short grow with the leaps, and a plot keeps the shortest leap from each patch to each other. */
#include "nav/leaps/plot.h"

#include "nav/leaps/vicinity.h"
#include "physics/leap.h"

#include <stdlib.h>

enum { MOST_MISSES = 8 /* from one patch to another in a round */ };
static const float LEAST_SIDE = 4;          /* m */
static const float LONGEST_LEAP = 32;       /* m */
static const float DETOUR = 1;              /* m that a short walk may stray beyond any landing */
static const float LEAST_COSINE = 0.5f;     /* between a leap and the normal of its own edge */
static const float CLEAR_OF_THE_RIM = 0.1f; /* m */

typedef struct candidate {
    sim_leap leap;
    float length2;
    uint32_t from_patch, to_patch;
} candidate;

typedef struct sim_plot_scratch {
    sim_vicinity near;
    candidate *candidates;
    size_t count, capacity;
} scratch;

typedef struct search {
    const sim_plotting *plotting;
    const sim_profile *body;
    sim_plot plot;
    sim_plotter *plotter;
    sim_vicinity *near;
    size_t first_leap;       /* of this plot, among the plotter's */
    float shortest, longest; /* m on the map, of this round's leaps */
} search;

/* m on the map that no leap exceeds which ends `rise` metres up; below 0 if none gets so high. */
static float range_of(const sim_mesh_recipe *recipe, float rise) {
    const sim_profile *body = &recipe->profile;
    if (rise > body->jump) return -1;
    float aloft =
        sqrtf(2 * body->jump / SIM_GRAVITY) + sqrtf(2 * (body->jump - rise) / SIM_GRAVITY);
    return body->speed * (aloft + 2 * recipe->seconds) + 3 * body->radius + CLEAR_OF_THE_RIM;
}

static float deepest_of(const sim_profile *body) {
    return sim_gait_allowed_depth(body, body->speed, 0);
}

/* m from a plot's centre within which a walk is as good as a leap of this length. */
static float walk_radius(const sim_plotting *plotting, float length) {
    return 0.71f * plotting->side + length + DETOUR;
}

sim_plotting sim_plotting_of(const sim_navmesh *mesh, const sim_mesh_recipe *recipe) {
    const sim_profile *body = &recipe->profile;
    float reach = sim_min(range_of(recipe, -deepest_of(body)), LONGEST_LEAP);
    sim_plotting plotting = {mesh, recipe,
                             sim_max(LEAST_SIDE, sim_max(8 * body->radius, reach / 2)), reach, 0};
    /* A flight that is pushed aside still gets no farther from its landing than it began. */
    plotting.influence = walk_radius(&plotting, 2 * (reach + body->radius)) + DETOUR;
    return plotting;
}

static int compare_places(sim_vec3 a, sim_vec3 b) {
    if (a.x != b.x) return a.x < b.x ? -1 : 1;
    if (a.z != b.z) return a.z < b.z ? -1 : 1;
    return (a.y > b.y) - (a.y < b.y);
}

int sim_leap_compare(const void *a, const void *b) {
    const sim_leap *one = a, *other = b;
    if (one->from_polygon != other->from_polygon)
        return one->from_polygon < other->from_polygon ? -1 : 1;
    if (one->to_polygon != other->to_polygon) return one->to_polygon < other->to_polygon ? -1 : 1;
    int order = compare_places(one->from, other->from);
    return order ? order : compare_places(one->to, other->to);
}

static int shorter_first(const void *a, const void *b) {
    const candidate *one = a, *other = b;
    if (one->length2 != other->length2) return one->length2 < other->length2 ? -1 : 1;
    return sim_leap_compare(&one->leap, &other->leap);
}

/* Cuts a segment down to one axis's share of the plot. False if nothing is left. */
static bool clip(float start, float along, float half, float *first, float *last) {
    if (along == 0) return fabsf(start) <= half;
    float one = (-half - start) / along, other = (half - start) / along;
    *first = sim_max(*first, sim_min(one, other));
    *last = sim_min(*last, sim_max(one, other));
    return *first <= *last;
}

static bool clip_to_plot(const search *self, sim_brink *brink) {
    sim_xz start = sim_xz_advance(brink->a, sim_plot_centre(self->plotting, self->plot), -1);
    sim_xz along = sim_xz_advance(brink->b, brink->a, -1);
    float half = self->plotting->side / 2, first = 0, last = 1;
    if (!clip(start.x, along.x, half, &first, &last) ||
        !clip(start.z, along.z, half, &first, &last))
        return false;
    *brink = sim_brink_of(sim_xz_advance(brink->a, along, first),
                          sim_xz_advance(brink->a, along, last), brink->outward, brink->polygon);
    return true;
}

static bool belongs_here(const search *self, const sim_leap *leap) {
    sim_plot plot = sim_plot_of_leap(self->plotting, leap);
    return plot.column == self->plot.column && plot.row == self->plot.row;
}

/* Lists a leap unless ballistics alone rule it out. Off the terrain, heights are only rough yet. */
static void propose(const search *self, sim_spot from, sim_spot to) {
    const uint8_t *on_terrain = self->plotting->mesh->on_terrain;
    float doubt =
        (float)(2 - on_terrain[from.polygon] - on_terrain[to.polygon]) * self->body->height / 3;
    float rise = to.at.y - from.at.y, apart2 = sim_xz_distance2(from.at, to.at);
    float range = range_of(self->plotting->recipe, rise - doubt);
    if (range < 0 || apart2 > range * range || -rise - doubt > deepest_of(self->body)) return;
    scratch *memory = self->plotter->scratch;
    if (!SIM_RESERVE(&self->plotter->pool, memory->candidates, memory->capacity, memory->count + 1))
        return;
    memory->candidates[memory->count++] = (candidate){{from.at, to.at, from.polygon, to.polygon},
                                                      sim_vec3_distance2(from.at, to.at),
                                                      sim_vicinity_patch(self->near, from.polygon),
                                                      sim_vicinity_patch(self->near, to.polygon)};
}

static void propose_from_edge(const search *self, sim_spot edge, sim_spot other) {
    propose(self, edge, other);
    if (self->body->jump > self->body->height && edge.at.y - other.at.y > self->body->height / 3)
        propose(self, other, edge);
}

static sim_spot spot_on(const search *self, uint32_t polygon, sim_xz at) {
    return (sim_spot){{at.x, sim_navmesh_height(self->plotting->mesh, polygon, at), at.z}, polygon};
}

/* Whether a patch is too small to be worth a leap, as are the crumbs of mesh on rough slopes. */
static bool is_crumb(const search *self, uint32_t patch) {
    return (float)self->near->area[patch] < 1e4f * self->body->radius * self->body->radius;
}

static bool is_of_this_round(const search *self, float length) {
    return length > self->shortest && length <= self->longest;
}

/* About where two edges that face each other are closest; between parallel ones, in the middle. */
static void propose_across(const search *self, const sim_brink *own, const sim_brink *other) {
    sim_xz to = sim_xz_nearest_on(other->a, other->b, own->middle);
    sim_xz from = sim_xz_nearest_on(own->a, own->b, to);
    to = sim_xz_nearest_on(other->a, other->b, from);
    sim_xz way = sim_xz_advance(to, from, -1);
    float length = sim_xz_length(way), slack = 2 * SIM_BRINK_INSET;
    if (is_of_this_round(self, length) &&
        sim_xz_dot(way, own->outward) >= LEAST_COSINE * length - slack &&
        sim_xz_dot(way, other->outward) <= slack)
        propose_from_edge(self, spot_on(self, own->polygon, from),
                          spot_on(self, other->polygon, to));
}

/* The floor under an edge need have no edge of its own there, as under a bridge. */
static void propose_below(const search *self, const sim_brink *own) {
    const sim_plotting *plotting = self->plotting;
    float out = 2 * self->body->radius + CLEAR_OF_THE_RIM;
    if (!is_of_this_round(self, out)) return;
    sim_spot from = spot_on(self, own->polygon, own->middle);
    sim_xz at = sim_xz_advance(sim_xz_of(from.at), own->outward, out);
    sim_vec3 to = {at.x, from.at.y, at.z};
    to.y = sim_mover_landing(plotting->recipe->scene, self->body, to);
    if (from.at.y - to.y <= self->body->step) return;
    uint32_t polygon = sim_navmesh_locate(plotting->mesh, to, self->body->height / 2);
    if (polygon != SIM_NO_POLYGON &&
        sim_vicinity_patch(self->near, polygon) != sim_vicinity_patch(self->near, own->polygon))
        propose_from_edge(self, from, (sim_spot){to, polygon});
}

/* A quick look at whether an edge may come within this round's range, ahead of another. */
static bool is_in_range(const search *self, const sim_brink *own, const sim_brink *other) {
    sim_xz apart = sim_xz_advance(other->middle, own->middle, -1);
    float spread = own->half_length + other->half_length + 4 * SIM_BRINK_INSET;
    float most = self->longest + spread;
    float least = sim_max(LEAST_COSINE * self->shortest, 0) - spread;
    return sim_xz_dot(apart, apart) <= most * most && sim_xz_dot(apart, own->outward) >= least &&
           sim_xz_dot(apart, other->outward) <= spread;
}

static void propose_all(const search *self) {
    sim_vicinity *near = self->near;
    self->plotter->scratch->count = 0;
    for (size_t i = 0; i < near->brink_count; i++) {
        sim_brink own = near->brinks[i];
        uint32_t patch = own.patch;
        if (!clip_to_plot(self, &own) || is_crumb(self, patch)) continue;
        propose_below(self, &own);
        for (const sim_brink *other = near->brinks; other < near->brinks + near->brink_count;
             other++)
            if ((other->patch != patch) & is_in_range(self, &own, other) &&
                !is_crumb(self, other->patch))
                propose_across(self, &own, other);
    }
}

static bool is_served(const search *self, const candidate *next) {
    for (size_t i = self->first_leap; i < self->plotter->leap_count; i++) {
        const sim_leap *kept = &self->plotter->leaps[i];
        if (sim_vicinity_patch(self->near, kept->from_polygon) == next->from_patch &&
            sim_vicinity_patch(self->near, kept->to_polygon) == next->to_patch)
            return true;
    }
    return false;
}

static bool is_hopeless(const search *self, const candidate *next, const candidate *misses,
                        size_t miss_count) {
    float alike2 = self->body->radius * self->body->radius / 4;
    uint32_t between_these = 0;
    for (const candidate *miss = misses; miss < misses + miss_count; miss++) {
        if (miss->from_patch != next->from_patch || miss->to_patch != next->to_patch) continue;
        if (++between_these == MOST_MISSES ||
            (sim_vec3_distance2(miss->leap.from, next->leap.from) < alike2 &&
             sim_vec3_distance2(miss->leap.to, next->leap.to) < alike2))
            return true;
    }
    return false;
}

/* Moves a place on the mesh to the height at which the body stands there. */
static bool settle(const search *self, sim_vec3 *at) {
    const sim_scene *scene = self->plotting->recipe->scene;
    sim_stance stance;
    if (!sim_mover_stand(scene, self->body, *at, &stance)) {
        at->y = sim_mover_landing(scene, self->body, sim_vec3_raise(*at, self->body->height / 3));
        if (!sim_mover_stand(scene, self->body, *at, &stance)) return false;
    }
    *at = stance.at;
    return true;
}

static void prove_all(const search *self) {
    const sim_mesh_recipe *recipe = self->plotting->recipe;
    sim_plotter *plotter = self->plotter;
    candidate *all = plotter->scratch->candidates;
    size_t count = plotter->scratch->count, misses = 0;
    if (count > 1) qsort(all, count, sizeof *all, shorter_first);
    for (size_t i = 0; i < count; i++) {
        if (is_served(self, &all[i]) || is_hopeless(self, &all[i], all, misses)) continue;
        sim_leap leap = all[i].leap;
        bool stands = settle(self, &leap.from) && settle(self, &leap.to);
        if (stands && !belongs_here(self, &leap)) continue;
        if (!stands ||
            !sim_leap_lands(recipe->scene, self->body, recipe->seconds, leap.from, leap.to))
            all[misses++] = all[i];
        else if (SIM_RESERVE(&plotter->pool, plotter->leaps, plotter->leap_capacity,
                             plotter->leap_count + 1))
            plotter->leaps[plotter->leap_count++] = leap;
    }
}

void sim_plot_search(const sim_plotting *plotting, sim_plot plot, sim_plotter *plotter) {
    if (!plotter->scratch) plotter->scratch = SIM_ALLOC(&plotter->pool, scratch, 1);
    if (plotter->pool.failed) return;
    sim_vicinity *near = &plotter->scratch->near;
    near->mesh = plotting->mesh;
    if (!sim_vicinity_survey(near, &plotter->pool, sim_plot_centre(plotting, plot),
                             walk_radius(plotting, plotting->reach)))
        return;
    search self = {plotting, &plotting->recipe->profile, plot, plotter,
                   near,     plotter->leap_count,        -1,   0};
    while (self.shortest < plotting->reach) {
        self.longest = sim_min(sim_max(2 * self.longest, LEAST_SIDE / 2), plotting->reach);
        sim_vicinity_join(near, walk_radius(plotting, self.longest));
        propose_all(&self);
        prove_all(&self);
        self.shortest = self.longest;
    }
}
