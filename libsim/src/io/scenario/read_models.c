/* Materials, and models with their parts. */
#include "io/scenario/reader.h"

enum {
    ALL_AGENCIES = SIM_AGENCY_WALKING | SIM_AGENCY_SIGHT | SIM_AGENCY_SOUND | SIM_AGENCY_SMELL |
                   SIM_AGENCY_BULLETS
};
enum { BOX, CYLINDER, SPHERE, CAPSULE, WALL, HULL, KDOP }; /* as sim_shape_names */

static uint32_t agency_of(const cJSON *word) {
    return 1u << sim_choice_index(sim_agency_names, word->valuestring);
}

sim_status sim_read_material(sim_reader *in, const cJSON *from, uint32_t *passes,
                             uint32_t *number) {
    const cJSON *name = sim_json_get(from, "material"), *word = NULL;
    uint32_t index = SIM_NONE;
    SIM_TRY(sim_read_reference(in, name, "materials", "material", &index));
    *number = name ? index + 1 : 0;
    *passes = name ? ALL_AGENCIES : SIM_AGENCY_SOUND;
    if (!name) return SIM_OK;
    const cJSON *material = sim_json_get(sim_json_get(in->root, "materials"), name->valuestring);
    cJSON_ArrayForEach (word, sim_json_get(material, "blocks")) *passes &= ~agency_of(word);
    return SIM_OK;
}

sim_status sim_refuse_keys(sim_reader *in, const cJSON *from, const char *const *keys,
                           const char *reason) {
    for (; *keys; keys++)
        if (sim_json_get(from, *keys))
            return sim_json_fail(in->err, sim_json_get(from, *keys), "%s", reason);
    return SIM_OK;
}

static sim_status check_size(sim_reader *in, const cJSON *value, uint32_t shape, sim_vec3 size) {
    const char *expected = NULL;
    if (shape == WALL && sim_json_count(value) == 3)
        expected = "[width, height], as a wall has no thickness";
    else if (shape != WALL && sim_json_count(value) == 2)
        expected = "[x, y, z]; only a wall takes [width, height]";
    else if (shape == CYLINDER && size.x != size.z)
        expected = "[diameter, height, diameter], as a cylinder is round";
    else if (shape == CAPSULE && (size.x != size.z || size.y < size.x))
        expected = "[diameter, height, diameter] for a capsule, whose height includes its caps";
    else if (shape == SPHERE && (size.x != size.y || size.x != size.z))
        expected = "one diameter, or the same three times, for a sphere";
    return expected ? sim_json_fail(in->err, value, "expected %s", expected) : SIM_OK;
}

static sim_status read_sized(sim_reader *in, const cJSON *from, uint32_t shape, sim_convex *out) {
    static const sim_form forms[] = {SIM_FORM_AABB, SIM_FORM_CYLINDER, SIM_FORM_SPHERE,
                                     SIM_FORM_CAPSULE, SIM_FORM_QUAD};
    SIM_TRY(sim_refuse_keys(in, from, (const char *const[]){"points", NULL},
                            "only a \"hull\" or a \"kdop\" is made of points"));
    float given[3] = {1, 1, 1};
    sim_read_floats(from, "size", given, 3);
    sim_vec3 size = {given[0], given[1], shape == WALL ? 0 : given[2]};
    SIM_TRY(check_size(in, sim_json_get(from, "size"), shape, size));
    *out = sim_convex_upright(forms[shape], (sim_vec3){0, size.y / 2, 0},
                              sim_vec3_scale(size, 0.5f), (sim_xz){0, 1});
    return SIM_OK;
}

static sim_status read_polytope(sim_reader *in, const cJSON *from, uint32_t shape,
                                sim_convex *out) {
    SIM_TRY(sim_refuse_keys(in, from, (const char *const[]){"size", NULL},
                            "a \"hull\" or a \"kdop\" takes its size from its \"points\""));
    const cJSON *list = sim_json_get(from, "points"), *each = NULL;
    if (!list) return sim_json_fail(in->err, from, "\"points\" is missing; expected a list");
    uint32_t k = sim_json_get(from, "k") ? sim_read_whole(from, "k") : 14, count = 0;
    if (k != 8 && k != 14 && k != 18 && k != 26)
        return sim_json_fail(in->err, sim_json_get(from, "k"), "expected 8, 14, 18 or 26, got %u",
                             k);
    sim_vec3 *points = SIM_ALLOC(in->document->arena.pool, sim_vec3, sim_json_count(list));
    sim_polytope *polytope = SIM_ALLOC(in->pool, sim_polytope, 1);
    if (!points || !polytope) return sim_fail_memory(in->err);
    cJSON_ArrayForEach (each, list) {
        const cJSON *x = each->child, *y = x->next, *z = y->next;
        points[count++] = (sim_vec3){(float)(x->valuedouble + 0.0), (float)(y->valuedouble + 0.0),
                                     (float)(z->valuedouble + 0.0)};
    }
    *out = sim_convex_upright(shape == HULL ? SIM_FORM_HULL : SIM_FORM_KDOP, (sim_vec3){0, 0, 0},
                              (sim_vec3){1, 1, 1}, (sim_xz){0, 1});
    out->polytope = polytope;
    return shape == HULL ? sim_polytope_hull(polytope, in->pool, points, count, in->err)
                         : sim_polytope_kdop(polytope, in->pool, k, points, count, in->err);
}

sim_status sim_read_shape(sim_reader *in, const cJSON *from, sim_convex *out) {
    uint32_t shape = sim_read_choice(from, "shape", sim_shape_names);
    if (shape != KDOP)
        SIM_TRY(sim_refuse_keys(in, from, (const char *const[]){"k", NULL},
                                "only a \"kdop\" has a number of planes"));
    return shape >= HULL ? read_polytope(in, from, shape, out) : read_sized(in, from, shape, out);
}

static sim_status read_part(sim_reader *in, const cJSON *model, const cJSON *from, sim_part *part) {
    sim_convex upright = {0};
    SIM_TRY(sim_read_shape(in, from, &upright));
    sim_frame frame = sim_frame_make(sim_read_place(from, "at").at, sim_read_yaw(from, "yaw"),
                                     sim_read_yaw(from, "pitch"), sim_read_yaw(from, "roll"), 1);
    *part = (sim_part){.name = sim_read_text(in, from, "name"),
                       .shape = sim_convex_within(&frame, &upright),
                       .damage = sim_read_float(from, "damage"),
                       .has_material = sim_json_get(from, "material") != NULL};
    SIM_TRY(sim_read_material(in, from, &part->passes, &part->material));
    return sim_read_bone(in, model, sim_json_get(from, "bone"), &part->bone);
}

static sim_status read_model(sim_reader *in, const cJSON *from, sim_compound *model) {
    const cJSON *list = sim_json_get(from, "parts"), *each = NULL;
    sim_part *parts = SIM_ALLOC(in->pool, sim_part, sim_json_count(list));
    *model = (sim_compound){.name = sim_pool_string(in->pool, from->string), .parts = parts};
    if (!parts || !model->name) return sim_fail_memory(in->err);
    SIM_TRY(sim_read_skeleton(in, from, &model->skeleton));
    cJSON_ArrayForEach (each, list) SIM_TRY(read_part(in, from, each, &parts[model->part_count++]));
    return sim_compound_build(model, in->pool) ? SIM_OK : sim_fail_memory(in->err);
}

sim_status sim_read_models(sim_reader *in) {
    const cJSON *all = sim_json_get(in->root, "models"), *each = NULL;
    sim_compound *models = SIM_ALLOC(in->pool, sim_compound, sim_json_count(all));
    if (!models) return sim_fail_memory(in->err);
    in->blueprint->models = models;
    cJSON_ArrayForEach (each, all)
        SIM_TRY(read_model(in, each, &models[in->blueprint->model_count++]));
    return SIM_OK;
}

sim_status sim_read_model_name(sim_reader *in, const cJSON *name, const sim_compound **model) {
    *model = name ? sim_blueprint_model(in->blueprint, name->valuestring) : NULL;
    if (*model || !name) return SIM_OK;
    sim_suggestion suggestion = {.unknown = name->valuestring};
    sim_suggestion_offer_keys(&suggestion, sim_json_get(in->root, "models"));
    return sim_fail_unknown(in->err, name, "model", &suggestion);
}
