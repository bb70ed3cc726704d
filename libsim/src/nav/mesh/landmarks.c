/* Measures taut distances from landmarks round the rim of each connected piece of a mesh. Leaps
 * count both ways here, so that a difference of distances holds in either direction. */
#include "base/heap.h"
#include "nav/mesh/signposts.h"

/* m by which a change must shorten a way for the old distances beyond it to be measured again. */
static const float WORTH_MENDING = 2;

typedef struct survey {
    const sim_navmesh *mesh;
    sim_mesh_signpost *posts;
    float unit;
    uint32_t *first_landing, *landings; /* the leaps, by the polygon that they end in */
    uint32_t piece_count;
    uint32_t *landmarks; /* SIM_LANDMARKS polygons for each piece */
    struct flood *floods;
    uint16_t *lanes; /* the distances, landmark by landmark, so that threads share no lines */
} survey;

typedef struct flood {
    const survey *of;
    uint16_t *distances;
    size_t stride;
    uint32_t margin; /* units that a polygon must gain to be entered again */
    sim_cone *cones; /* of each polygon, as last entered */
    uint8_t *waiting;
    uint64_t *heap;
    size_t heap_count;
} flood;

static bool list_landings(survey *self, sim_pool *scratch) {
    const sim_navmesh *mesh = self->mesh;
    uint32_t *first = SIM_ALLOC(scratch, uint32_t, (size_t)mesh->polygon_count + 1);
    self->first_landing = first;
    self->landings = SIM_ALLOC(scratch, uint32_t, mesh->leap_count);
    if (!first || !self->landings) return false;
    for (uint32_t i = 0; i < mesh->leap_count; i++) first[mesh->leaps[i].to_polygon]++;
    for (uint32_t i = 0; i < mesh->polygon_count; i++) first[i + 1] += first[i];
    for (uint32_t i = 0; i < mesh->leap_count; i++)
        self->landings[--first[mesh->leaps[i].to_polygon]] = i;
    return true;
}

static uint32_t count_leaps(const survey *self, uint32_t polygon) {
    if (self->mesh->leap_count == 0) return 0;
    return self->mesh->first_leap[polygon + 1] - self->mesh->first_leap[polygon] +
           self->first_landing[polygon + 1] - self->first_landing[polygon];
}

/* One of the leaps that start or end in a polygon, turned so that it starts there. */
static sim_leap leap_from(const survey *self, uint32_t polygon, uint32_t which) {
    const sim_navmesh *mesh = self->mesh;
    uint32_t leaving = mesh->first_leap[polygon + 1] - mesh->first_leap[polygon];
    if (which < leaving) return mesh->leaps[mesh->first_leap[polygon] + which];
    sim_leap leap = mesh->leaps[self->landings[self->first_landing[polygon] + which - leaving]];
    return (sim_leap){leap.to, leap.from, leap.to_polygon, leap.from_polygon};
}

/* Across an edge, which may be a wall, and then by each leap. */
static uint32_t neighbour(const survey *self, uint32_t polygon, uint32_t which) {
    sim_polygon shape = sim_polygon_of(self->mesh, polygon);
    return which < shape.count ? shape.corners[which].beyond
                               : leap_from(self, polygon, which - shape.count).to_polygon;
}

static uint32_t count_neighbours(const survey *self, uint32_t polygon) {
    return sim_polygon_of(self->mesh, polygon).count + count_leaps(self, polygon);
}

static bool start_flood(flood *self, const survey *of, sim_pool *scratch) {
    uint32_t count = of->mesh->polygon_count;
    *self = (flood){.of = of, .stride = 1};
    self->cones = SIM_ALLOC(scratch, sim_cone, count);
    self->waiting = SIM_ALLOC(scratch, uint8_t, count);
    self->heap = SIM_ALLOC(scratch, uint64_t, (size_t)count + 1);
    return !scratch->failed;
}

static void enqueue(flood *self, uint32_t polygon, float metres) {
    if (self->waiting[polygon]) return;
    self->waiting[polygon] = 1;
    sim_heap_push(self->heap, &self->heap_count, sim_float_key(metres, polygon));
}

/* Returns whether the cone is the shortest way so far to the polygon's middle. */
static inline bool offer(flood *self, uint32_t polygon, const sim_cone *cone) {
    float metres = sim_cone_cost(cone, self->of->posts[polygon].middle);
    uint32_t units = sim_cell_index(metres / self->of->unit + 0.5f, SIM_FAR + 1);
    uint16_t *known = &self->distances[polygon * self->stride];
    if (units + (self->waiting[polygon] ? 0 : self->margin) >= *known) return false;
    *known = (uint16_t)units;
    self->cones[polygon] = *cone;
    enqueue(self, polygon, metres);
    return true;
}

static void spring(flood *self, uint32_t polygon) {
    float metres = (float)self->distances[polygon * self->stride] * self->of->unit;
    self->cones[polygon] = (sim_cone){.apex = self->of->posts[polygon].middle, .cost = metres};
    enqueue(self, polygon, metres);
}

static sim_cone cone_across(const sim_cone *cone, sim_polygon shape, uint32_t edge) {
    return sim_cone_through(cone, sim_xz_of(shape.corners[edge].at),
                            sim_xz_of(shape.corners[sim_polygon_next(shape, edge)].at));
}

/* Whether an edge leads to a polygon that is not known to be within `units`. */
static bool leads_on(const flood *self, sim_corner edge, uint32_t units) {
    return edge.beyond != SIM_NO_POLYGON && self->distances[edge.beyond * self->stride] > units;
}

/* A way that is second best to a large polygon's middle may be the best to one of its ends. To lose
 * it would show a detour where there is none, so it goes on to the polygons beyond. */
static void enter(flood *self, uint32_t polygon, const sim_cone *cone, uint32_t units) {
    sim_cone second = self->cones[polygon];
    bool contested = self->waiting[polygon];
    if (!offer(self, polygon, cone))
        second = *cone;
    else if (!contested)
        return;
    sim_polygon shape = sim_polygon_of(self->of->mesh, polygon);
    for (uint32_t i = 0; i < shape.count; i++) {
        if (!leads_on(self, shape.corners[i], units)) continue;
        sim_cone onward = cone_across(&second, shape, i);
        offer(self, shape.corners[i].beyond, &onward);
    }
}

static void spread(flood *self) {
    while (self->heap_count > 0) {
        uint32_t polygon = (uint32_t)sim_heap_pop(self->heap, &self->heap_count);
        self->waiting[polygon] = 0;
        sim_cone cone = self->cones[polygon];
        sim_polygon shape = sim_polygon_of(self->of->mesh, polygon);
        uint32_t here = self->distances[polygon * self->stride];
        for (uint32_t i = 0; i < shape.count; i++) {
            if (!leads_on(self, shape.corners[i], here)) continue;
            sim_cone onward = cone_across(&cone, shape, i);
            enter(self, shape.corners[i].beyond, &onward, here);
        }
        for (uint32_t i = 0, leaps = count_leaps(self->of, polygon); i < leaps; i++) {
            sim_leap leap = leap_from(self->of, polygon, i);
            sim_cone landed = {.apex = sim_xz_of(leap.to),
                               .cost = sim_cone_cost(&cone, sim_xz_of(leap.from)) +
                                       sim_vec3_distance(leap.from, leap.to)};
            offer(self, leap.to_polygon, &landed);
        }
    }
}

/* The polygons of a piece that lie farthest in each of the landmarks' directions. */
static void pick_landmarks(survey *self, const uint32_t *piece, uint32_t count) {
    for (uint32_t lane = 0; lane < SIM_LANDMARKS; lane++) {
        sim_xz direction = sim_xz_from_yaw(sim_radians(360.0 * lane / SIM_LANDMARKS));
        uint32_t best = piece[0];
        float farthest = -FLT_MAX;
        for (uint32_t i = 0; i < count; i++) {
            float out = sim_xz_dot(direction, self->posts[piece[i]].middle);
            if (out <= farthest) continue;
            farthest = out;
            best = piece[i];
        }
        self->landmarks[(size_t)self->piece_count * SIM_LANDMARKS + lane] = best;
    }
    self->piece_count++;
}

/* Also picks a unit, from the longest walk by which it came to a polygon. */
static bool find_pieces(survey *self, sim_pool *scratch) {
    uint32_t count = self->mesh->polygon_count;
    uint32_t *queue = SIM_ALLOC(scratch, uint32_t, count);
    float *walked = SIM_ALLOC(scratch, float, count), longest = 1; /* m, plus 1; 0 is unseen */
    size_t capacity = 0;
    if (!queue || !walked) return false;
    for (uint32_t seed = 0; seed < count; seed++) {
        if (walked[seed] > 0) continue;
        uint32_t queued = 1;
        queue[0] = seed;
        walked[seed] = 1;
        for (uint32_t done = 0; done < queued; done++) {
            uint32_t polygon = queue[done];
            longest = sim_max(longest, walked[polygon]);
            for (uint32_t i = 0, ways = count_neighbours(self, polygon); i < ways; i++) {
                uint32_t next = neighbour(self, polygon, i);
                if (next == SIM_NO_POLYGON || walked[next] > 0) continue;
                walked[next] = walked[polygon] +
                               sim_xz_apart(self->posts[polygon].middle, self->posts[next].middle);
                queue[queued++] = next;
            }
        }
        size_t needed = ((size_t)self->piece_count + 1) * SIM_LANDMARKS;
        if (!SIM_RESERVE(scratch, self->landmarks, capacity, needed)) return false;
        pick_landmarks(self, queue, queued);
    }
    self->unit = 2 * longest / SIM_FAR;
    return true;
}

static void measure_lanes(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    const survey *self = context;
    uint32_t count = self->mesh->polygon_count;
    flood water = self->floods[worker];
    for (uint32_t lane = begin; lane < end; lane++) {
        water.distances = self->lanes + (size_t)lane * count;
        for (uint32_t polygon = 0; polygon < count; polygon++) water.distances[polygon] = SIM_FAR;
        for (size_t piece = 0; piece < self->piece_count; piece++) {
            uint32_t landmark = self->landmarks[piece * SIM_LANDMARKS + lane];
            water.distances[landmark] = 0;
            spring(&water, landmark);
            spread(&water);
        }
    }
}

sim_status sim_landmarks_bake(sim_mesh_signpost *posts, float *unit, sim_pool *scratch,
                              const sim_navmesh *mesh, const sim_crew *crew, sim_error *err) {
    uint32_t count = mesh->polygon_count, workers = crew->threads->count;
    survey self = {.mesh = mesh, .posts = posts};
    self.floods = SIM_ALLOC(scratch, flood, workers);
    self.lanes = SIM_ALLOC(scratch, uint16_t, (size_t)count * SIM_LANDMARKS);
    if (scratch->failed || !list_landings(&self, scratch) || !find_pieces(&self, scratch))
        return sim_fail_memory(err);
    for (uint32_t i = 0; i < workers; i++)
        if (!start_flood(&self.floods[i], &self, scratch)) return sim_fail_memory(err);
    sim_crew_for(crew, SIM_LANDMARKS, 1, measure_lanes, &self);
    for (uint32_t polygon = 0; polygon < count; polygon++)
        for (size_t lane = 0; lane < SIM_LANDMARKS; lane++)
            posts[polygon].distances[lane] = self.lanes[lane * count + polygon];
    *unit = self.unit;
    return SIM_OK;
}

/* A distance that has grown is left too short, which only weakens the guidance. One that has
 * shrunk would hide the new way, so the flood goes on for as long as it gains. */
sim_status sim_landmarks_mend(sim_mesh_signpost *posts, float unit, sim_pool *scratch,
                              const sim_navmesh *mesh, const uint32_t *changed,
                              uint32_t changed_count, sim_error *err) {
    if (changed_count == 0) return SIM_OK;
    survey self = {.mesh = mesh, .posts = posts, .unit = unit};
    flood water;
    if (!list_landings(&self, scratch) || !start_flood(&water, &self, scratch))
        return sim_fail_memory(err);
    water.stride = sizeof *posts / sizeof *water.distances;
    water.margin = sim_cell_index(WORTH_MENDING / unit, SIM_FAR / 16);
    for (size_t lane = 0; lane < SIM_LANDMARKS; lane++) {
        water.distances = (uint16_t *)posts + lane;
        for (const uint32_t *polygon = changed; polygon < changed + changed_count; polygon++)
            for (uint32_t i = 0, ways = count_neighbours(&self, *polygon); i < ways; i++) {
                uint32_t next = neighbour(&self, *polygon, i);
                if (next != SIM_NO_POLYGON && posts[next].distances[lane] < SIM_FAR)
                    spring(&water, next);
            }
        spread(&water);
    }
    return SIM_OK;
}
