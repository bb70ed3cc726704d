#include "bakes.h"

#include "../../support/files.h"
#include "../../support/worlds.h"
#include "world/level.h"

#include <criterion/criterion.h>

/* Passing assertions are slow, and these are made by the million. */
#define CHECK(condition, ...) ((condition) ? (void)0 : fail_with(formatted(__VA_ARGS__)))
#define XYZ(v) (double)(v).x, (double)(v).y, (double)(v).z

static void fail_with(const char *message) {
    cr_assert_fail("%s", message);
}

static sim_pool pool;

static void release_pool(void) {
    sim_pool_release(&pool);
}

sim_pool *lasting_pool(void) {
    static bool registered;
    if (!registered) atexit(release_pool);
    registered = true;
    return &pool;
}

const sim_scene *scene_on(const float *heights, uint32_t side, const char *keys) {
    const char *const names[] = {"player", "walker", "baby", "spawn", "alpha_male", "alpha_female"};
    const char *still = "'egg': {}";
    for (size_t i = 0; i < SIM_COUNT(names); i++)
        still = formatted("%s, '%s': {'speed': 0}", still, names[i]);
    const sim_scene *scene = sim_level_scene(
        level_on(heights, side, side, formatted("'species': {%s}, %s", still, keys)));
    sim_scene *roomy = SIM_ALLOC(lasting_pool(), sim_scene, 1);
    cr_assert_eq(sim_scene_build(roomy, &pool, &scene->terrain, scene->solids, scene->solid_count,
                                 1 + SIM_MOVER_MARGIN, NULL),
                 SIM_OK);
    return roomy;
}

sim_profile body_of(float radius) {
    return (sim_profile){.radius = radius, .height = 1.8f, .step = 0.4f, .gradient = 1};
}

typedef struct ring {
    const sim_corner *corners;
    uint32_t count;
} ring;

static ring ring_of(const baked *self, uint32_t polygon) {
    const uint32_t *first = self->mesh.first_corner + polygon;
    return (ring){self->mesh.corners + first[0], first[1] - first[0]};
}

static sim_vec3 corner(ring polygon, uint32_t index) {
    return polygon.corners[index % polygon.count].at;
}

static void find_islands(baked *self) {
    uint32_t count = self->mesh.polygon_count, *stack = SIM_ALLOC(&pool, uint32_t, count);
    self->island = SIM_ALLOC(&pool, uint32_t, count);
    for (uint32_t seed = 0; seed < count; seed++) {
        if (self->island[seed]) continue;
        self->island[stack[0] = seed] = seed + 1;
        for (uint32_t depth = 1; depth > 0;) {
            ring polygon = ring_of(self, stack[--depth]);
            for (uint32_t i = 0; i < polygon.count; i++) {
                uint32_t beyond = polygon.corners[i].beyond;
                if (beyond != SIM_NO_POLYGON && !self->island[beyond])
                    self->island[stack[depth++] = beyond] = seed + 1;
            }
        }
    }
}

baked bake_of(const sim_scene *scene, sim_profile body, float cell) {
    baked self = {.recipe = {scene, body, cell, 1.0f / 30}};
    sim_error err = {0};
    sim_crew crew = {.threads = &(sim_threads){.count = 1}};
    cr_assert_eq(sim_navmesh_bake(&self.mesh, lasting_pool(), &self.recipe, &crew, &err), SIM_OK,
                 "%s", err.message);
    find_islands(&self);
    return self;
}

static double turn(sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    return ((double)b.x - a.x) * ((double)c.z - a.z) - ((double)b.z - a.z) * ((double)c.x - a.x);
}

/* Of a point in the polygon. */
static float height_in(const baked *self, uint32_t index, sim_vec3 at) {
    if (self->mesh.on_terrain[index])
        return sim_terrain_surface(&self->recipe.scene->terrain, sim_xz_of(at)).height;
    ring polygon = ring_of(self, index);
    double y = 0, best = -DBL_MAX;
    for (uint32_t i = 1; i + 1 < polygon.count; i++) {
        sim_vec3 a = corner(polygon, 0), b = corner(polygon, i), c = corner(polygon, i + 1);
        double area = turn(a, b, c);
        if (area == 0) continue;
        double u = turn(b, c, at) / area, v = turn(c, a, at) / area, w = 1 - u - v;
        if (fmin(u, fmin(v, w)) <= best) continue;
        best = fmin(u, fmin(v, w));
        y = u * a.y + v * b.y + w * c.y;
    }
    return (float)y;
}

static bool holds(const baked *self, uint32_t index, sim_vec3 at) {
    ring polygon = ring_of(self, index);
    for (uint32_t i = 0; i < polygon.count; i++)
        if (turn(corner(polygon, i), corner(polygon, i + 1), at) < 0) return false;
    return fabsf(height_in(self, index, at) - at.y) <= self->recipe.profile.height / 3;
}

uint32_t polygon_at(const baked *self, sim_vec3 at) {
    for (uint32_t i = 0; i < self->mesh.polygon_count; i++)
        if (holds(self, i, at)) return i;
    return SIM_NO_POLYGON;
}

bool are_joined(const baked *self, sim_vec3 one, sim_vec3 other) {
    uint32_t first = polygon_at(self, one), second = polygon_at(self, other);
    CHECK(first != SIM_NO_POLYGON, "(%g, %g, %g) is off the mesh", XYZ(one));
    CHECK(second != SIM_NO_POLYGON, "(%g, %g, %g) is off the mesh", XYZ(other));
    return self->island[first] == self->island[second];
}

static bool has_edge(ring polygon, sim_vec3 from, sim_vec3 to, uint32_t beyond) {
    for (uint32_t i = 0; i < polygon.count; i++)
        if (sim_xz_distance2(corner(polygon, i), from) == 0 &&
            sim_xz_distance2(corner(polygon, i + 1), to) == 0)
            return polygon.corners[i].beyond == beyond;
    return false;
}

void assert_well_formed(const baked *self) {
    for (uint32_t p = 0; p < self->mesh.polygon_count; p++) {
        ring polygon = ring_of(self, p);
        double area = 0;
        sim_vec3 middle = {0};
        for (uint32_t i = 0; i < polygon.count; i++) {
            sim_vec3 from = corner(polygon, i), to = corner(polygon, i + 1);
            uint32_t beyond = polygon.corners[i].beyond;
            CHECK(sim_xz_distance2(from, to) > 0, "polygon %u repeats a corner", p);
            for (uint32_t j = 0; j < polygon.count; j++)
                CHECK(turn(from, to, corner(polygon, j)) >= 0, "polygon %u is not convex", p);
            CHECK(beyond == SIM_NO_POLYGON ||
                      (beyond != p && has_edge(ring_of(self, beyond), to, from, p)),
                  "polygon %u is no neighbour of its neighbour %u", p, beyond);
            area += turn(corner(polygon, 0), from, to);
            middle = sim_vec3_advance(middle, from, 1 / (float)polygon.count);
        }
        CHECK(area > 0, "polygon %u has no area", p);
        if (area < 0.001) continue; /* its middle may round to a place outside */
        middle.y = height_in(self, p, middle);
        CHECK(polygon_at(self, middle) == p, "polygon %u overlaps another at (%g, %g, %g)", p,
              XYZ(middle));
    }
}

/* A corner, a point of an edge or one inside, equally often. */
static sim_spot spot_in(const baked *self, uint32_t index, sim_random *random) {
    ring polygon = ring_of(self, index);
    uint32_t first = sim_random_below(random, polygon.count), kind = sim_random_below(random, 3);
    sim_vec3 at = corner(polygon, first);
    for (uint32_t i = 1; i <= kind; i++)
        at = sim_vec3_advance(at, sim_vec3_sub(corner(polygon, first + i), at),
                              sim_random_unit(random));
    at.y = height_in(self, index, at);
    return (sim_spot){at, index};
}

/* Follows the line through two spots of a polygon on into others, as far as the mesh goes. */
static sim_spot run_on(const baked *self, sim_spot from, sim_spot to) {
    for (int crossed = 0; crossed < 6; crossed++) {
        ring polygon = ring_of(self, to.polygon);
        uint32_t i = 0;
        double left = 0, right = 0;
        sim_vec3 ahead = to.at;
        for (; i < polygon.count; i++) {
            left = turn(from.at, ahead, corner(polygon, i));
            right = turn(from.at, ahead, corner(polygon, i + 1));
            if (left < -0.01 && right > 0.01) break;
        }
        if (i == polygon.count) break;
        to.at = sim_vec3_advance(corner(polygon, i),
                                 sim_vec3_sub(corner(polygon, i + 1), corner(polygon, i)),
                                 (float)(left / (left - right)));
        if (polygon.corners[i].beyond == SIM_NO_POLYGON) break;
        to.polygon = polygon.corners[i].beyond;
    }
    to.at.y = height_in(self, to.polygon, to.at);
    return to;
}

/* Takes no more strides than the distance needs, so any slide or check on the way shows. */
static bool is_walked(const baked *self, sim_vec3 from, sim_vec3 to, float stride) {
    const sim_scene *scene = self->recipe.scene;
    const sim_profile *body = &self->recipe.profile;
    sim_vec3 start = sim_vec3_raise(from, body->height / 3);
    start.y = sim_mover_landing(scene, body, start);
    sim_stance stance = {.at = start};
    bool straight =
        fabsf(start.y - from.y) <= body->height / 3 && sim_mover_stand(scene, body, start, &stance);
    for (int left = (int)(sqrtf(sim_xz_distance2(from, to)) / stride) + 1; straight && left > 0;
         left--) {
        sim_xz by = sim_xz_scale(sim_xz_between(stance.at, to), 1 / (float)left);
        sim_vec3 aim = sim_vec3_add(stance.at, (sim_vec3){by.x, 0, by.z});
        stance = sim_mover_walk(scene, body, stance, by);
        straight = sqrtf(sim_xz_distance2(stance.at, aim)) <= 2 * SIM_MOVER_SKIN;
    }
    if (straight && fabsf(stance.at.y - to.y) <= body->height / 3) return true;
    cr_log_warn("from (%g, %g, %g) to (%g, %g, %g) by %g m, a body strays at (%g, %g, %g)",
                XYZ(from), XYZ(to), (double)stride, XYZ(stance.at));
    return false;
}

int count_strays(const baked *self, sim_random *random, int lines) {
    cr_assert_gt(self->mesh.polygon_count, 0);
    int strays = 0;
    for (int i = 0; i < lines; i++) {
        uint32_t polygon = sim_random_below(random, self->mesh.polygon_count);
        sim_spot from = spot_in(self, polygon, random);
        sim_spot to = spot_in(self, polygon, random);
        if (i % 2) to = run_on(self, from, to);
        float stride =
            i % 3 ? sim_random_range(random, 0.02f, 0.2f) : sim_random_range(random, 0.2f, 3);
        strays +=
            !is_walked(self, from.at, to.at, stride) || !is_walked(self, to.at, from.at, stride);
    }
    return strays;
}
