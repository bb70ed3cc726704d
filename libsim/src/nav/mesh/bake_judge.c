/* Judges a whole square with the mover's own tests, from two bodies at its middle. The wide one
 * holds the real body wherever in the square that is, and the narrow one is held by it. So the real
 * body rests between the two, meets no wall that the wide one misses, and meets each that the
 * narrow one meets. What only the axis feels, a ledge or a hole, is probed on a ring round the
 * square. */
#include "nav/mesh/bake_tile.h"

static const float SKIN = SIM_MOVER_SKIN;
static const float SKY = 1e9f;        /* m */
static const float STRAIGHT = 0.002f; /* the bend between two gradients that is only rounding */

static const float CREASE = 0.15f; /* a bend in which a steep face may hide */

enum { PROBES = 8, ALL_PROBES = (1 << PROBES) - 1 };

typedef enum verdict { BARRED, UNSURE, ON_GROUND, ON_SOLIDS } verdict;

typedef struct trial {
    sim_kiln *kiln;
    const sim_scene *scene;
    const sim_profile *body;
    sim_square square;
    sim_solid_list walls, floors;
    sim_xz middle;
    float side, spread, narrow, wide; /* m; the last two are radii */
    float ground, unevenness;         /* m, the terrain at the middle, and how it varies */
} trial;

/* A body of no height spans no cracks. */
static sim_floor floor_of_disc(const trial *self, float radius, sim_reach reach) {
    sim_profile disc = {.radius = radius, .gradient = self->body->gradient};
    return sim_column_floor(&(sim_column){self->scene, &disc, self->middle, self->floors}, reach);
}

static bool disc_is_clear(const trial *self, float radius, float feet, float head) {
    sim_profile disc = {.radius = radius, .height = head - feet};
    sim_xz outward;
    return sim_column_wall(&(sim_column){self->scene, &disc, self->middle, self->walls}, feet,
                           &outward) <= 1.2f * SKIN; /* with room for rounding */
}

static float overhang_of(const sim_profile *body) {
    return body->step + body->radius * body->gradient;
}

static float bend_between(sim_surface one, sim_surface other) {
    return fabsf(one.gradient.x - other.gradient.x) + fabsf(one.gradient.z - other.gradient.z);
}

/* Where two surfaces draw apart, the place at which they are too far apart can be a thin wedge. */
static bool has_overhang_to_spare(const trial *self, const sim_floor *floor) {
    float parting = sim_min(bend_between(floor->rest, floor->under), self->body->gradient);
    return floor->rest.height - floor->under.height <=
           overhang_of(self->body) + SKIN - parting * self->side / 2;
}

static sim_floor floor_for(const trial *self, sim_profile body, sim_xz at, sim_reach reach) {
    sim_column column = sim_column_at(self->scene, &body, at);
    return sim_column_floor(&column, reach);
}

/* Whether the real body is borne at a place, having come `travel` metres from a floor at `y`. Where
 * it only just spans a gap it does so in slivers, so one of half its size must span that too. */
static bool is_borne(const trial *self, sim_xz at, float y, float travel, sim_floor *floor) {
    const sim_profile *body = self->body;
    float slope = travel * body->gradient;
    sim_reach reach = {y - 2 * overhang_of(body) - slope, y + body->step, travel, false};
    sim_profile base = *body, half = *body;
    base.height = 0;
    half.radius /= 2;
    *floor = floor_for(self, base, at, reach);
    if (fabsf(floor->rest.height - y) > body->step + slope + SKIN) return false;
    if (sim_floor_bears(self->scene, body, floor)) return has_overhang_to_spare(self, floor);
    if (!sim_profile_walks_on(body, floor->rest.gradient)) return false;
    sim_floor small = floor_for(self, half, at, reach);
    if (small.rest.height < floor->rest.height - body->step ||
        small.under.height != small.rest.height || !sim_floor_bears(self->scene, body, &small))
        return false;
    *floor = floor_for(self, *body, at, reach);
    return sim_floor_bears(self->scene, body, floor);
}

static bool stands_at_the_corners(const trial *self, float y) {
    float out = self->side / 2 + self->kiln->plan->margin;
    for (int i = 0; i < 4; i++) {
        sim_xz at = {self->middle.x + (i & 1 ? out : -out), self->middle.z + (i & 2 ? out : -out)};
        sim_column column = sim_column_at(self->scene, self->body, at);
        sim_floor floor;
        sim_xz outward;
        if (!is_borne(self, at, y, 2 * self->spread, &floor) ||
            sim_column_wall(&column, floor.rest.height, &outward) > SKIN)
            return false;
    }
    return true;
}

static bool is_over_triangle(const sim_convex *triangle, sim_xz at, float low, float high) {
    sim_vec3 one = triangle->axes[1], other = triangle->axes[2];
    sim_xz offset = sim_xz_advance(at, sim_xz_of(triangle->centre), -1);
    float area = one.x * other.z - one.z * other.x;
    if (fabsf(area) < 1e-4f) return false;
    float u = (offset.x * other.z - offset.z * other.x) / area;
    float v = (one.x * offset.z - one.z * offset.x) / area;
    float y = triangle->centre.y + u * one.y + v * other.y;
    return u >= 0 && v >= 0 && u + v <= 1 && y > low && y <= high;
}

/* A bit for each probe that is plainly over a solid's top, between two heights. It spares most of
 * them the mover's tests, with one walk through a mesh's tree for all. */
static uint32_t probes_over(const sim_solid *solid, const sim_xz *probes, const sim_bounds *box) {
    uint32_t over = 0;
    if (solid->shape == SIM_SOLID_BOX) {
        for (uint32_t i = 0; i < PROBES; i++) {
            sim_xz offset = sim_xz_advance(probes[i], sim_xz_of(solid->centre), -1);
            float y =
                solid->centre.y + solid->half.y + solid->rise * sim_xz_dot(offset, solid->forward);
            over |= (uint32_t)(!sim_solid_is_far(solid, probes[i], 0) && y > box->low.y &&
                               y <= box->high.y)
                    << i;
        }
    }
    if (solid->shape != SIM_SOLID_MESH) return over;
    for (uint32_t cursor = 0, index;
         over != ALL_PROBES && sim_bvh_next_in(&solid->mesh->tree, &cursor, box, &index);) {
        sim_convex triangle = sim_mesh_triangle(solid->mesh, index);
        for (uint32_t i = 0; i < PROBES; i++)
            over |= (uint32_t)is_over_triangle(&triangle, probes[i], box->low.y, box->high.y) << i;
    }
    return over;
}

/* Whether ground at the axis bears a body whose base rests on a steep face at a height. */
static bool props_up(const trial *self, sim_surface under, float steep) {
    return sim_profile_walks_on(self->body, under.gradient) &&
           steep - under.height <= self->body->step;
}

/* The ring is so wide that a square corner which reaches between two of its probes stays out of the
 * square. `steep` is the highest steep face that the base may rest on, or -FLT_MAX. */
static bool is_borne_all_round(const trial *self, float low, float high, float steep) {
    bool level = steep == -FLT_MAX;
    static const sim_xz ring[PROBES] = {{0.924f, 0.383f},  {-0.924f, -0.383f}, {-0.383f, 0.924f},
                                        {0.383f, -0.924f}, {0.383f, 0.924f},   {-0.383f, -0.924f},
                                        {-0.924f, 0.383f}, {0.924f, -0.383f}};
    float radius = 1.3f * self->side + self->kiln->plan->margin;
    float lowest = sim_max(high - overhang_of(self->body) + self->body->gradient * self->side / 2,
                           self->scene->terrain.sea_level);
    sim_xz middle = self->middle, probes[PROBES];
    for (uint32_t i = 0; i < PROBES; i++) probes[i] = sim_xz_advance(middle, ring[i], radius);
    sim_bounds box = {{middle.x - radius, lowest, middle.z - radius},
                      {middle.x + radius, high + SKIN, middle.z + radius}};
    uint32_t over = 0;
    for (uint32_t i = 0; level && i < self->floors.count && over != ALL_PROBES; i++)
        over |= probes_over(&self->scene->solids[self->floors.indices[i]], probes, &box);
    for (uint32_t i = 0; i < PROBES; i++) {
        sim_floor floor;
        if (over >> i & 1) continue;
        if (level && sim_floor_of_terrain(&self->scene->terrain, probes[i]).under.height > lowest)
            continue;
        if (!is_borne(self, probes[i], low, radius + self->spread, &floor) ||
            (!level && !props_up(self, floor.under, steep)))
            return false;
    }
    return true;
}

/* What a base rests on as it grows from narrow to wide, which is what the real one rests on as it
 * crosses the square. */
typedef struct climb {
    sim_reach reach;
    float step;   /* m that the rest may rise at once */
    float finest; /* m of radius that may go unseen where it rises smoothly */
    float steep;  /* m, the highest rest on a steep face; -FLT_MAX if there is none */
} climb;

/* Halves a range of radii wherever the rest changes. Twelve levels deep at most. */
static bool climbs(const trial *self, climb *up, float inner, sim_surface low, float outer,
                   sim_surface high) {
    const sim_profile *body = self->body;
    float width = outer - inner, rise = high.height - low.height;
    bool level = sim_profile_walks_on(body, high.gradient);
    if (!level) up->steep = sim_max(up->steep, high.height);
    if (width < SKIN / 2) return rise <= up->step + SKIN / 2;
    float slope = sim_max(sim_xz_length(low.gradient), sim_xz_length(high.gradient));
    float bend = bend_between(low, high);
    if (level == sim_profile_walks_on(body, low.gradient) && rise <= slope * width + SKIN &&
        (bend < STRAIGHT || width <= (bend > CREASE ? 2 * SKIN : up->finest)))
        return true;
    float radius = (inner + outer) / 2;
    sim_surface middle = floor_of_disc(self, radius, up->reach).rest;
    return disc_is_clear(self, radius, middle.height, middle.height + body->height) &&
           climbs(self, up, inner, low, radius, middle) &&
           climbs(self, up, radius, middle, outer, high);
}

/* A fast walker covers half a radius at once, and two steps within that are one to it. */
static bool takes_a_stride(const trial *self, const sim_floor *here) {
    const sim_profile *body = self->body;
    float y = here->rest.height, stride = body->radius / 2;
    if (y - here->under.height <= body->step) return true;
    sim_surface next =
        floor_of_disc(self, stride, (sim_reach){y - 2 * overhang_of(body), y, 0, true}).rest;
    float by_step = body->step + stride * sim_min(sim_xz_length(next.gradient), body->gradient);
    float by_slope = stride * sim_min(sim_xz_length(here->rest.gradient), body->gradient);
    return y - next.height <= sim_max(by_step, by_slope) + SKIN;
}

/* The foot of a leaning wall can hide between the lowest rest and the highest, but not if nothing
 * stands over the floor for some way round. */
static bool is_in_the_open(const trial *self, float low, sim_surface wide) {
    float around = self->body->radius / 2;
    float feet = wide.height + around * sim_xz_length(wide.gradient);
    return wide.height - low <= SKIN ||
           (sim_profile_walks_on(self->body, wide.gradient) &&
            wide.height - low < self->spread * 3 * sim_xz_length(wide.gradient) &&
            disc_is_clear(self, self->wide + around, feet, feet + self->body->step + 4 * SKIN));
}

/* For a square in which the body may rest on a solid. */
static bool has_footing(const trial *self, sim_floor narrow, sim_surface wide, climb up,
                        bool flat) {
    const sim_profile *body = self->body;
    float low = narrow.rest.height;
    bool close = props_up(self, narrow.under, wide.height) &&
                 narrow.under.height > self->scene->terrain.sea_level;
    up.finest = close ? body->radius / 4 : 0.02f;
    up.steep = sim_profile_walks_on(body, narrow.rest.gradient) ? -FLT_MAX : low;
    if (!climbs(self, &up, self->narrow, narrow.rest, self->wide, wide)) return false;
    sim_floor here;
    if (!close &&
        !(is_borne(self, self->middle, low, self->spread, &here) && takes_a_stride(self, &here)))
        return false;
    if (up.steep > -FLT_MAX) {
        /* A spike can hide between the probes. */
        sim_reach reach = {low - overhang_of(body), wide.height, 0, true};
        if (!props_up(self, narrow.under, up.steep) ||
            !props_up(self, floor_of_disc(self, self->spread, reach).rest, up.steep))
            return false;
    }
    return is_borne_all_round(self, low, wide.height, up.steep) &&
           (((flat || close) && is_in_the_open(self, low, wide)) ||
            stands_at_the_corners(self, low));
}

/* Whether the axis is plainly off a ledge, or on a steep face, all over the square. */
static bool has_no_footing(const trial *self, sim_floor narrow) {
    const sim_profile *body = self->body;
    float low = narrow.rest.height, lowest = low - overhang_of(body);
    if (low <= self->scene->terrain.sea_level) return true;
    bool level = sim_profile_walks_on(body, narrow.rest.gradient);
    if (narrow.under.height >= lowest &&
        (level || sim_profile_walks_on(body, narrow.under.gradient)))
        return false;
    sim_surface best = floor_of_disc(self, self->spread, (sim_reach){lowest, low, 0, true}).rest;
    sim_floor here;
    return (best.height < lowest || !(level || sim_profile_walks_on(body, best.gradient))) &&
           !is_borne(self, self->middle, low, self->spread, &here);
}

/* Judges the floor that the narrow body rests on. */
static verdict judge_floor(const trial *self, sim_floor narrow, sim_floor_patch *patch,
                           float *highest) {
    const sim_profile *body = self->body;
    const sim_bitmap *bare = &self->kiln->ground;
    sim_cell_box cells = sim_square_cells(self->square);
    float low = narrow.rest.height, peak = self->ground + self->unevenness, step = body->step;
    bool grounded = low <= self->ground;
    if (grounded ? sim_bitmap_is_all(bare, cells, false) : has_no_footing(self, narrow))
        return BARRED;
    if (low <= peak) step -= sim_min(self->unevenness, step / 2);

    sim_reach reach = {low - SKIN, low + step, self->wide - self->narrow, false};
    sim_surface wide = floor_of_disc(self, self->wide, reach).rest;
    *highest = wide.height;
    float head = sim_max(wide.height, peak) + body->height;
    if (wide.height < low - SKIN || !disc_is_clear(self, self->wide, wide.height, head))
        return self->square.size > 1 && disc_is_clear(self, self->narrow, low, low + body->height)
                   ? UNSURE
                   : BARRED;
    if (wide.height <= self->ground)
        return self->unevenness == 0 ||
                       disc_is_clear(self, self->wide, low - self->unevenness, head) ||
                       stands_at_the_corners(self, low)
                   ? ON_GROUND
                   : UNSURE;

    if (low <= peak && !sim_bitmap_is_all(bare, cells, true)) return UNSURE;
    sim_surface *floor = &patch->floor;
    *floor = sim_profile_walks_on(body, wide.gradient) ? wide : (sim_surface){wide.height, {0, 0}};
    float slope = sim_xz_length(floor->gradient), rise = wide.height - low;
    float ledge = rise - slope * reach.travel;
    floor->height -= sim_min(slope * self->spread, rise / 2);
    if (self->square.size > 1 && (grounded || ledge > self->kiln->plan->thickness)) return UNSURE;
    /* The side of a ramp is a higher step at one end of the square than in the middle. */
    step -= sim_min(self->spread * sim_min(sim_xz_length(wide.gradient), body->gradient), step / 2);
    patch->flat = !grounded && fabsf(ledge) <= SKIN && bend_between(*floor, narrow.rest) < STRAIGHT;
    climb up = {.reach = reach, .step = step};
    return has_footing(self, narrow, wide, up, patch->flat) ? ON_SOLIDS : UNSURE;
}

static verdict settle_floor(const trial *self, sim_floor narrow, sim_settled *settled) {
    float y = narrow.rest.height, highest = y;
    float doubt = (self->body->height - self->body->step) / 2; /* no other floor is so near */
    for (uint32_t i = 0; i < settled->count; i++)
        if (y >= settled->floors[i].low - doubt && y <= settled->floors[i].high + doubt)
            return settled->floors[i].on_ground ? ON_GROUND : ON_SOLIDS;
    sim_floor_patch patch = {.square = self->square};
    verdict found = judge_floor(self, narrow, &patch, &highest);
    if (found == BARRED || found == UNSURE) return found;
    if (self->square.size > 1) {
        if (settled->count == SIM_COUNT(settled->floors)) return UNSURE;
        settled->floors[settled->count].low = y;
        settled->floors[settled->count].high = highest;
        settled->floors[settled->count++].on_ground = found == ON_GROUND;
    }
    if (found == ON_SOLIDS) SIM_LIST_ADD(&self->kiln->pool, self->kiln->patches, patch);
    return found;
}

static void measure_ground(trial *self) {
    const sim_terrain *terrain = &self->scene->terrain;
    self->ground = sim_floor_of_terrain(terrain, self->middle).rest.height;
    if (self->ground == -FLT_MAX) return;
    self->unevenness = self->spread * sim_steepest_ground(terrain, self->middle, self->spread);
}

bool sim_kiln_judge(sim_kiln *kiln, sim_square square, sim_solid_list near, uint32_t floors,
                    sim_settled *settled) {
    const sim_profile *body = &kiln->plan->body;
    float spread = sim_kiln_spread(kiln, square);
    trial self = {.kiln = kiln,
                  .scene = kiln->plan->scene,
                  .body = body,
                  .square = square,
                  .walls = near,
                  .floors = {near.indices, floors},
                  .middle = sim_kiln_middle(kiln, square),
                  .side = (float)square.size * kiln->cell,
                  .spread = spread,
                  .narrow = body->radius - spread,
                  .wide = sim_profile_girth(body) + spread};
    measure_ground(&self);
    verdict last = BARRED;
    bool sure = true;
    /* No body stands within its own height under a top that it touches. */
    for (float ceiling = SKY; ceiling + SKIN >= self.ground;) {
        sim_floor narrow = floor_of_disc(&self, self.narrow, (sim_reach){-SKY, ceiling, 0, true});
        if (narrow.rest.height == -FLT_MAX) break;
        last = settle_floor(&self, narrow, settled);
        sure &= last != UNSURE || square.size == 1;
        float next = narrow.rest.height - body->height;
        if (!(next < ceiling)) break;
        ceiling = next;
    }
    if (sure && last != ON_GROUND) sim_bitmap_paint(&kiln->ground, sim_square_cells(square), false);
    return sure;
}

/* The body touches no top from its feet up to its head, so the search can start half way up. */
sim_surface sim_bake_footing(const sim_bake_plan *plan, sim_xz at, float guess) {
    const sim_profile *body = &plan->body;
    sim_profile base = {.radius = body->radius, .gradient = body->gradient};
    sim_column column = sim_column_at(plan->scene, &base, at);
    sim_reach reach = {guess - body->height, guess + (body->height - body->step) / 2, 0, true};
    return sim_column_floor(&column, reach).rest;
}
