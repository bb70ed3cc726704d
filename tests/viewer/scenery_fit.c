/* What is drawn against what collides, which the library's queries find in their own way. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "command.h"
#include "scenery/scenery.h"

#include <criterion/criterion.h>

TestSuite(scenery_fit, .fini = release_worlds);

/* m at a scale of 1, as docs/viewer.md states. */
static const float BUILT = 0.2f, GROWN = 0.5f;

static float distance_to_edge(sim_vec3 point, sim_vec3 a, sim_vec3 b) {
    sim_vec3 along = vec_sub(b, a);
    float share = clamped(vec_dot(vec_sub(point, a), along) / vec_dot(along, along), 0, 1);
    return vec_distance(point, vec_along(a, along, share));
}

static float distance_to_triangle(sim_vec3 point, const sim_vec3 at[3]) {
    sim_vec3 normal = vec_unit(vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])));
    bool over = true;
    float nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        sim_vec3 a = at[i], b = at[(i + 1) % 3];
        over &= vec_dot(vec_cross(vec_sub(b, a), vec_sub(point, a)), normal) > 0;
        nearest = fminf(nearest, distance_to_edge(point, a, b));
    }
    return over ? fabsf(vec_dot(vec_sub(point, at[0]), normal)) : nearest;
}

static bool passes_near(const sculpture *mesh, sim_vec3 point, float tolerance) {
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        sim_vec3 at[3];
        for (size_t k = 0; k < 3; k++)
            at[k] = mesh->vertices.items[mesh->indices.items[i + k]].position;
        if (distance_to_triangle(point, at) <= tolerance) return true;
    }
    return false;
}

static void assert_nothing_sticks_out(const sim_query *query, const sculpture *mesh,
                                      float tolerance, const char *name) {
    sim_shape_def ball;
    sim_shape_def_init(&ball, sizeof ball);
    ball.radius = tolerance;
    for (size_t i = 0; i < mesh->vertices.count; i += mesh->vertices.count / 400 + 1) {
        size_t found = 0;
        ball.centre = mesh->vertices.items[i].position;
        cr_assert_eq(sim_query_overlap(query, &ball, 1, NULL, 0, &found, NULL), SIM_OK);
        if (!found) cr_assert_fail("%s is drawn over %g m from its volume", name, tolerance);
    }
}

static void assert_nothing_is_missing(const sim_query *query, const sculpture *mesh,
                                      const fixture *one, float tolerance, const char *name) {
    int struck = 0;
    for (uint32_t i = 0; i < 2000 && struck < 30; i++) {
        sim_vec3 way = vec_facing(TURN * chance_of(i, 0), asinf(wobble_of(i, 1)));
        sim_vec3 aim = vec_along(
            one->centre, vec(wobble_of(i, 2), wobble_of(i, 3), wobble_of(i, 4)), one->radius / 2);
        sim_segment ray = {vec_along(aim, way, 2 * one->radius),
                           vec_along(aim, way, -2 * one->radius)};
        sim_hit hit = {.size = sizeof hit};
        cr_assert_eq(sim_query_cast(query, &ray, 1, &hit, NULL), SIM_OK);
        if (!hit.what) continue;
        struck++;
        if (!passes_near(mesh, hit.point, tolerance))
            cr_assert_fail("%s blocks over %g m from what is drawn", name, tolerance);
    }
    cr_assert_eq(struck, 30, "%s was hardly hit", name);
}

static bool is_grown(const design *which) {
    const char *model = text_at(which->entry, "model");
    return which->varied || which->source == FROM_BRIDGE ||
           (model && strstr(" arch nest dead_tree ", formatted(" %s ", model)));
}

/* The fixtures must stand far apart. */
static void assert_all_fit(const sim_level *level) {
    stage seen = stage_make(level, "");
    sim_query query;
    sim_query_init(&query, sizeof query, level);
    query.terrain = false;
    for (quality wanted = QUALITY_LOW; wanted <= QUALITY_HIGH; wanted++) {
        scenery *all = scenery_create(&seen, wanted);
        for (size_t i = 0; i < all->fixtures.count; i++) {
            const fixture *one = &all->fixtures.items[i];
            design *which = &all->designs.items[one->design];
            mould_id id =
                design_mould(which, &seen, &all->kit, all->lavish, GRAIN_NEAR, one->variant);
            sculpture mesh = {0};
            sculpt_copy(&mesh, &kit_mould(&all->kit, id)->solid, one->where);
            sculpt_copy(&mesh, &kit_mould(&all->kit, id)->clear, one->where);
            float tolerance = (is_grown(which) ? GROWN : BUILT) * vec_length(one->where.y);
            const char *name = text_at(which->entry, "name");
            assert_nothing_sticks_out(&query, &mesh, tolerance, name);
            assert_nothing_is_missing(&query, &mesh, one, tolerance, name);
            sculpture_release(&mesh);
        }
        scenery_destroy(all);
    }
    stage_release(&seen);
}

/* Widely spaced waymarkers keep the load short. */
static const char *const BARE = "'terrain': null, 'navigation': {'spacing': 64}";

static const char *with_prop(const char *props, size_t index, const char *keys) {
    return formatted("%s%s{'at': [%zu, 3, %zu], 'yaw': %zu, %s}", props, index ? ", " : "",
                     index % 8 * 90, index / 8 * 90, 37 * index, keys);
}

static size_t assert_models_fit(const char *file) {
    cJSON *scenario = cJSON_Parse(read_file(formatted("%s/scenarios/%s", SOURCE_DIR, file), NULL));
    cJSON *models = cJSON_GetObjectItem(scenario, "models"), *each;
    cJSON *materials = cJSON_GetObjectItem(scenario, "materials");
    cJSON_ArrayForEach (each, materials) cJSON_DeleteItemFromObject(each, "description");
    const char *props = "";
    size_t count = 0;
    cJSON_ArrayForEach (each, models) {
        cJSON_DeleteItemFromObject(each, "description");
        if (json_member(each, "bones")) continue;
        props = with_prop(props, count++,
                          formatted("'name': '%s', 'model': '%s'", each->string, each->string));
    }
    char *model_text = cJSON_PrintUnformatted(models),
         *material_text = cJSON_PrintUnformatted(materials);
    assert_all_fit(level_of(formatted("%s, 'models': %s, 'materials': %s, 'props': [%s]", BARE,
                                      model_text, material_text ? material_text : "{}", props)));
    cJSON_free(model_text);
    cJSON_free(material_text);
    cJSON_Delete(scenario);
    return count;
}

Test(scenery_fit, every_shipped_model_is_drawn_where_it_blocks) {
    static const char *const files[] = {"library/models.json", "gauntlet.json", "horde.json",
                                        "stalker.json"};
    for (size_t i = 0; i < COUNT_OF(files); i++) cr_assert_geq(assert_models_fit(files[i]), 4);
}

Test(scenery_fit, so_is_every_shape_in_any_material_and_pose_and_a_redefined_model) {
    static const char *const shapes[] = {
        "'size': [5, 3, 1]",
        "'shape': 'cylinder', 'size': [3, 2, 3]",
        "'shape': 'sphere', 'size': 3",
        "'shape': 'capsule', 'size': [1, 4, 1]",
        "'shape': 'wall', 'size': [4, 2]",
        "'shape': 'hull', 'points': [[0, 0, 0], [3, 0, 0], [0, 0, 4], [1, 3, 1]]",
        "'shape': 'kdop', 'points': [[0, 0, 0], [3, 0, 0], [0, 0, 4], [1, 3, 1]]",
        "'model': 'tree'"};
    static const char *const materials[] = {"solid",   "wood",    "glass",
                                            "foliage", "curtain", "jelly"};
    const char *props = "";
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        for (size_t k = 0; k < COUNT_OF(materials); k++, count++)
            props = with_prop(props, count,
                              formatted("'name': 'p%zu_%s', %s, 'material': '%s', 'pitch': %zu, "
                                        "'roll': %zu, 'scale': %g",
                                        i, materials[k], shapes[i], materials[k], 25 * k,
                                        40 * (k % 3), 0.5 + 0.3 * (double)k));
    props =
        with_prop(props, count++, "'name': 'fence', 'size': [6, 1.5, 0.1], 'material': 'fence'");
    assert_all_fit(level_of(formatted(
        "%s, 'materials': {'jelly': {'blocks': ['walking', 'sight']}}, 'props': [%s], "
        "'models': {'tree': {'parts': [{'size': [1, 2, 3]}, {'shape': 'sphere', 'at': [2, 1, 0], "
        "'size': 2}]}}, "
        "'bridges': [{'name': 'wood', 'from': [-90, 1, 0], 'to': [-80, 4, 9]}, "
        "{'name': 'concrete', 'from': [-190, 5, 0], 'to': [-196, 2, 9], 'material': 'concrete'}]",
        BARE, props)));
}

Test(scenery_fit, a_mesh_is_drawn_as_its_own_triangles_whatever_collides) {
    const char *path = scratch_text(
        "wedge.obj", "v 0 0 0\nv 4 0 0\nv 0 0 3\nv 0 2 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
    assert_all_fit(level_of(formatted("%s, 'props': [{'name': 'wedge', 'mesh': '%s', 'at': [5, 1, "
                                      "5], 'yaw': 40, 'collision': 'triangles'}]",
                                      BARE, path)));
    stage seen = stage_make(
        level_of(formatted(
            "%s, 'props': [{'mesh': '%s', 'at': [0, 0, 0], 'collision': 'boxes', 'max_parts': 1}]",
            BARE, path)),
        "");
    scenery *all = scenery_create(&seen, QUALITY_HIGH);
    mould_id id = design_mould(all->designs.items, &seen, &all->kit, true, GRAIN_NEAR, 0);
    const sculpture *mesh = &kit_mould(&all->kit, id)->solid;
    cr_assert_eq(mesh->indices.count, 12);
    cr_assert(passes_near(mesh, vec(4.0f / 3, 2.0f / 3, 1), 1e-4f));
    scenery_destroy(all);
    stage_release(&seen);
}
