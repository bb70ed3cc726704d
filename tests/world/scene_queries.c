#include "base/random.h"
#include "geometry/shapes.h"
#include "support/cases.h"
#include "support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 9, BATCH = 50, MOST_PIECES = 400, LISTED = 64 };

static sim_query query_of(const sim_level *level, sim_world *world) {
    sim_query query;
    sim_query_init(&query, sizeof query, level);
    query.world = world;
    query.bodies = world != NULL;
    return query;
}

static sim_shape_def shape_at(sim_shape_kind kind, sim_vec3 centre) {
    sim_shape_def shape;
    sim_shape_def_init(&shape, sizeof shape);
    shape.kind = kind;
    shape.centre = centre;
    shape.height = 2;
    return shape;
}

static sim_hit cast(const sim_query *query, sim_vec3 from, sim_vec3 to) {
    sim_hit hit = {.size = sizeof hit};
    bool blocked;
    cr_assert_eq(sim_query_cast(query, &(sim_segment){from, to}, 1, &hit, NULL), SIM_OK);
    cr_assert_eq(sim_query_blocked(query, &(sim_segment){from, to}, 1, &blocked, NULL), SIM_OK);
    cr_assert_eq(blocked, hit.what != NULL);
    return hit;
}

Test(scene_queries, filters_peel_off_one_thing_after_another) {
    sim_level *level = level_of(
        "'terrain': {'size': 60}, 'materials': {'pane': {'blocks': ['walking']}},"
        "'models': {'doll': {'parts': [{'name': 'torso', 'size': [1, 1.6, 1]}]}},"
        "'species': {'dummy': {'extends': 'sentry', 'model': 'doll'}},"
        "'props': [{'name': 'gate', 'door': 'open', 'at': [8, 5], 'size': 2},"
        "{'name': 'window', 'material': 'pane', 'at': [20, 5], 'size': 2}, {'at': [30, 5], 'size': "
        "2}], 'creatures': [{'name': 'bob', 'species': 'dummy', 'at': [10, 5]}]");
    sim_query query = query_of(level, world_in(level, 1));
    sim_vec3 from = {0, 1, 5}, to = {50, -0.25f, 5};
    sim_hit hit = cast(&query, from, to);
    cr_assert(hit.entity == 1 && !strcmp(hit.name, "bob") && !strcmp(hit.limb, "torso"));
    cr_assert(fabsf(hit.point.x - 9.5f) < 1e-3f && hit.normal.x < -0.999f);
    query.ignore = 1;
    hit = cast(&query, from, to);
    cr_assert(hit.index == 1 && !strcmp(hit.name, "window") && hit.normal.x < -0.999f);
    query.agencies = SIM_AGENCY_SIGHT;
    cr_assert_eq(cast(&query, from, to).index, 2);
    query.props = false;
    hit = cast(&query, from, to);
    cr_assert(!strcmp(hit.what, "terrain") && fabsf(hit.point.x - 40) < 1e-3f && hit.normal.y == 1);
    cr_assert_eq(cast(&query, (sim_vec3){70, -1, 5}, (sim_vec3){50, -1, 5}).normal.x, 1);
    query.terrain = false;
    cr_assert_null(cast(&query, from, to).what);
}

Test(scene_queries, bad_input_is_refused) {
    sim_query query = query_of(level_of("'terrain': {'size': 9}"), NULL);
    sim_hit hit = {.size = sizeof hit}, unsized = {0};
    sim_segment fine = {{0, 1, 0}, {1, 1, 1}}, wild = {{0, NAN, 0}, {1, 1, 1}};
    sim_error error;
    cr_expect_eq(sim_query_cast(&query, &wild, 1, &hit, &error), SIM_ERR_INVALID);
    cr_expect(strstr(error.message, "segments[0]"));
    cr_expect_eq(sim_query_cast(&query, &fine, 1, &unsized, NULL), SIM_ERR_INVALID);
    cr_expect_eq(sim_query_cast(NULL, &fine, 1, &hit, NULL), SIM_ERR_INVALID);
    cr_expect_eq(sim_query_sweep(&query, NULL, &fine.to, 1, &hit, NULL), SIM_ERR_INVALID);
    query.bodies = true;
    cr_expect_eq(sim_query_cast(&query, &fine, 1, &hit, NULL), SIM_ERR_INVALID);
}

typedef struct pile {
    sim_convex pieces[MOST_PIECES];
    uint32_t thing[MOST_PIECES], count; /* 0 is the terrain; props follow, and bodies from 100 */
} pile;

static void add_piece(pile *all, sim_convex piece, uint32_t thing) {
    all->pieces[all->count] = piece;
    all->thing[all->count++] = thing;
}

static sim_world *hills(const char *partition, pile *all) {
    float heights[SIDE * SIDE];
    sim_random random = {2};
    for (int i = 0; i < SIDE * SIDE; i++) heights[i] = sim_random_range(&random, 0, 1.5f);
    char keys[600];
    snprintf(keys, sizeof keys,
             "'terrain': {'size': 32}, 'partition': '%s', 'props': [{'at': [8, 8], 'size': 3, "
             "'yaw': 30}, {'model': 'tree', 'at': [20, 9]}, {'shape': 'sphere', 'at': [12, 22], "
             "'size': 4}], 'bridges': [{'from': [4, 2, 16], 'to': [28, 4, 18]}], 'species': "
             "{'post': {'speed': 0}}, 'creatures': [{'species': 'post', 'count': 60}]",
             partition);
    sim_world *world = world_in(level_on(heights, SIDE, SIDE, keys), 1);
    all->count = 0;
    for (int i = 0; i < SIDE * (SIDE - 1); i++) {
        div_t at = div(i, SIDE);
        if (at.rem == SIDE - 1) continue;
        float x = 4 * (float)at.rem, z = 4 * (float)at.quot;
        sim_vec3 a = {x, heights[i], z}, c = {x + 4, heights[i + SIDE + 1], z + 4};
        add_piece(all, sim_convex_triangle(a, c, (sim_vec3){x + 4, heights[i + 1], z}), 0);
        add_piece(all, sim_convex_triangle(a, (sim_vec3){x, heights[i + SIDE], z + 4}, c), 0);
    }
    for (uint32_t i = 0; i < world->scene.solid_count; i++)
        add_piece(all, sim_solid_convex(&world->scene.solids[i]), 1 + world->scene.solids[i].owner);
    for (sim_id id = 1; id <= 60; id++)
        add_piece(all,
                  sim_convex_upright(SIM_FORM_CYLINDER,
                                     sim_vec3_raise(entity_of(world, id).position, 0.8f),
                                     (sim_vec3){0.4f, 0.8f, 0.4f}, (sim_xz){0, 1}),
                  100 + id);
    return world;
}

static uint32_t thing_of(const sim_hit *hit) {
    return hit->entity           ? 100 + hit->entity
           : hit->what[0] == 't' ? 0
                                 : hit->index + (hit->what[0] == 'p' ? 1 : 4);
}

static bool stops_at(const sim_hit *hit, float fraction, sim_vec3 by) {
    if (!hit->what) return fraction > 1;
    return fabsf(hit->distance - fraction * sim_vec3_length(by)) < 2e-3f &&
           fabsf(sim_vec3_length(hit->normal) - 1) < 1e-4f &&
           (fraction == 0 || sim_vec3_dot(hit->normal, by) <= 1e-3f);
}

/* Returns the name of the query that is wrong, or NULL. */
static const char *judge(const pile *all, const sim_shape_def *def, sim_segment segment,
                         const sim_hit *ray, const sim_hit *swept, const sim_hit *listed,
                         size_t found) {
    sim_convex shape;
    sim_convex_from_def(&shape, def, NULL);
    sim_vec3 by = sim_vec3_sub(segment.to, segment.from);
    float first_ray = 2, first_sweep = 2, at;
    size_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        sim_touch touch;
        if (sim_convex_cast(&all->pieces[i], segment, &at, NULL))
            first_ray = sim_min(first_ray, at);
        if (sim_convex_sweep(&shape, by, &all->pieces[i], &at, &touch))
            first_sweep = sim_min(first_sweep, at);
        if (!sim_convex_contact(&shape, &all->pieces[i], 0, &touch) ||
            (count > 0 && thing_of(&listed[count - 1]) == all->thing[i]))
            continue;
        if (count == found || thing_of(&listed[count++]) != all->thing[i]) return "overlap";
    }
    return count != found                      ? "overlap"
           : !stops_at(ray, first_ray, by)     ? "cast"
           : !stops_at(swept, first_sweep, by) ? "sweep"
                                               : NULL;
}

static sim_vec3 random_place(sim_random *random, float low, float high) {
    sim_vec3 at;
    at.x = sim_random_range(random, 0, 32);
    at.y = sim_random_range(random, low, high);
    at.z = sim_random_range(random, 0, 32);
    return at;
}

static void check_batch(const sim_query *query, const pile *all, sim_random *random, size_t count) {
    static sim_hit rays[BATCH], swept[BATCH], listed[BATCH * LISTED];
    sim_segment segments[BATCH];
    sim_shape_def shapes[BATCH];
    sim_vec3 moves[BATCH];
    size_t found[BATCH];
    bool blocked[BATCH];
    for (size_t i = 0; i < count; i++) {
        segments[i].from = random_place(random, 1.5f, 4);
        segments[i].to = random_place(random, -1, 6);
        moves[i] = sim_vec3_sub(segments[i].to, segments[i].from);
        shapes[i] =
            shape_at((sim_shape_kind)sim_random_below(random, SIM_SHAPE_HULL), segments[i].from);
        shapes[i].pitch = sim_random_range(random, -3, 3);
        shapes[i].extent.x = sim_random_range(random, 0.1f, 9);
    }
    rays->size = swept->size = listed->size = sizeof(sim_hit);
    cr_assert(!sim_query_cast(query, segments, count, rays, NULL) &&
              !sim_query_blocked(query, segments, count, blocked, NULL) &&
              !sim_query_sweep(query, shapes, moves, count, swept, NULL) &&
              !sim_query_overlap(query, shapes, count, listed, LISTED, found, NULL));
    for (size_t i = 0; i < count; i++) {
        const char *wrong =
            judge(all, &shapes[i], segments[i], &rays[i], &swept[i], &listed[i * LISTED], found[i]);
        if (wrong || blocked[i] != (rays[i].what != NULL))
            cr_assert_fail("%s, with a shape of kind %d", wrong ? wrong : "blocked",
                           shapes[i].kind);
    }
}

Test(scene_queries, agree_with_trying_every_piece_and_change_no_hash) {
    static pile all;
    const char *const partitions[] = {"grid", "quadtree", "bsp", "regions", "none"};
    sim_random random = {9};
    for (int p = 0; p < 5; p++) {
        sim_world *world = hills(partitions[p], &all), *unasked = world_in(world->level, 1);
        sim_query query = query_of(world->level, world);
        check_batch(&query, &all, &random, 5);
        for (int done = 0; done < test_cases() / 5; done += BATCH)
            check_batch(&query, &all, &random, BATCH);
        run_ticks(world, 2);
        run_ticks(unasked, 2);
        cr_assert_eq(sim_world_hash(world), sim_world_hash(unasked));
    }
}

/* Beside the edge x = 3 or the edge x = z, which both floors have. */
static void check_inner_edges(const sim_scene *scene, float floor) {
    sim_random random = {4};
    for (int i = 0; i < test_cases(); i++) {
        float z = sim_random_range(&random, 2, 4), aside = sim_random_range(&random, -1, 1);
        sim_shape_def def = shape_at((sim_shape_kind)(i % 4), (sim_vec3){i % 3 ? z : 3, 0, z});
        def.centre.x += aside * aside * aside * 0.1f;
        def.centre.y =
            floor + (def.kind == SIM_SHAPE_SPHERE || def.kind == SIM_SHAPE_BOX ? 0.5f : 1);
        sim_convex shape;
        sim_convex_from_def(&shape, &def, NULL);
        sim_sweep_hit hit;
        bool right = !sim_scene_sweep(scene, 0, &shape, (sim_vec3){1, 0, aside}, &hit);
        const float heights[] = {1, 0.001f, 0.0002f, -0.05f}, drifts[] = {0, 1, 1, 1};
        for (int way = 0; way < 4 && right; way++) {
            shape.centre.y = def.centre.y + heights[way];
            sim_vec3 by = {-aside * drifts[way], way ? -0.01f : -2, 0};
            right = sim_scene_sweep(scene, 0, &shape, by, &hit) &&
                    fabsf(hit.touch.normal.x) < 1e-3f && fabsf(hit.touch.normal.z) < 1e-3f &&
                    hit.touch.normal.y > 0;
        }
        if (!right) cr_assert_fail("case %d: %g, %g", i, hit.touch.normal.x, hit.touch.normal.z);
    }
}

Test(scene_queries, inner_edges_of_flat_terrain_give_a_normal_that_points_up) {
    static const float heights[7 * 7];
    check_inner_edges(&level_on(heights, 7, 7, "'terrain': {'size': 6}")->scene, 0);
}

Test(scene_queries, inner_edges_of_a_flat_mesh_point_up_and_its_rim_does_not) {
    const sim_vec3 corners[] = {{0, 0, 0}, {3, 0, 0}, {6, 0, 0}, {3, 0, 3},
                                {0, 0, 6}, {3, 0, 6}, {6, 0, 6}};
    const uint32_t indices[] = {0, 1, 3, 1, 2, 3, 2, 6, 3, 3, 5, 6, 3, 5, 4, 0, 3, 4};
    sim_pool pool = {0};
    sim_mesh mesh;
    sim_scene scene;
    sim_frame frame = sim_frame_make((sim_vec3){0, 3.3f, 0}, 0, 0, 0, 1);
    cr_assert(sim_mesh_build(&mesh, &pool, &(sim_triangles){corners, indices, 7, 6}, &frame));
    sim_solid solid = sim_solid_from_mesh(&mesh);
    cr_assert_eq(sim_scene_build(&scene, &pool, &(sim_terrain){0}, &solid, 1, 1, NULL), SIM_OK);
    check_inner_edges(&scene, 3.3f);
    sim_convex ball = sim_convex_sphere((sim_vec3){6.3f, 5, 2}, 0.5f);
    sim_sweep_hit hit;
    cr_assert(sim_scene_sweep(&scene, 0, &ball, (sim_vec3){0, -3, 0}, &hit));
    cr_assert_float_eq(hit.touch.normal.x, 0.6, 0.005);
    sim_pool_release(&pool);
}

Test(scene_queries, a_shape_meets_the_limbs_of_a_model_and_not_its_cylinder) {
    const sim_level *level =
        level_of("'terrain': {'size': 20}, 'models': {'arch': {'parts': ["
                 "{'name': 'left', 'at': [-0.8, 0, 0], 'size': [0.2, 2, 0.2]},"
                 "{'name': 'right', 'at': [0.8, 0, 0], 'size': [0.2, 2, 0.2]}]}},"
                 "'species': {'gate': {'speed': 0, 'radius': 1, 'height': 2, 'model': 'arch'}},"
                 "'creatures': [{'species': 'gate', 'at': [10, 10]}]");
    sim_query query = query_of(level, world_in(level, 1));
    const char *const limbs[] = {"left", NULL, "right"};
    for (int i = 0; i < 3; i++) {
        sim_shape_def ball = shape_at(SIM_SHAPE_SPHERE, (sim_vec3){9.2f + 0.8f * (float)i, 1, 10});
        ball.radius = 0.3f;
        sim_hit hit = {.size = sizeof hit};
        size_t found;
        cr_assert_eq(sim_query_overlap(&query, &ball, 1, &hit, 1, &found, NULL), SIM_OK);
        cr_assert_eq(found, limbs[i] != NULL);
        if (found) cr_expect_str_eq(hit.limb, limbs[i]);
        ball.centre.z = 5;
        cr_assert_eq(sim_query_sweep(&query, &ball, &(sim_vec3){0, 0, 9}, 1, &hit, NULL), SIM_OK);
        cr_assert_eq(hit.what != NULL, limbs[i] != NULL);
        if (hit.what) cr_expect_float_eq(hit.distance, 5 - 0.1 - 0.3, 0.01);
    }
}
