/* The public queries with shapes. */
#include "base/sized.h"
#include "geometry/shapes.h"
#include "rules/body.h"
#include "world/asking.h"

typedef struct question {
    const sim_asking *asking;
    sim_convex shape;
    sim_vec3 by;
    sim_hit best;  /* a sweep's first hit, or the deepest contact with one body */
    sim_hit *hits; /* an overlap's list */
    size_t capacity, found;
} question;

static sim_status read_shape(question *ask, const sim_shape_def *shapes, size_t index,
                             sim_error *err) {
    SIM_TRY(sim_sized_check_array(shapes, 1, "sim_shape_def", err));
    const void *def = (const char *)shapes + index * shapes->size;
    return sim_convex_from_def(&ask->shape, def, err);
}

static sim_hit touching(sim_hit hit, const sim_touch *touch, float distance) {
    hit.distance = distance;
    hit.depth = sim_max(touch->depth, 0);
    hit.point = touch->point;
    hit.normal = touch->normal;
    return hit;
}

typedef void limb_fn(question *ask, const sim_convex *limb, sim_hit named);

/* The posed parts of a body's model, or without one its cylinder. */
static void visit_limbs(question *ask, uint32_t slot, limb_fn *visit) {
    const sim_entities *entities = &ask->asking->query.world->entities;
    uint32_t agencies = ask->asking->query.agencies;
    sim_pose pose;
    if (sim_body_pose(entities, slot, &pose)) {
        for (uint32_t i = 0; i < pose.model->part_count; i++)
            if (agencies == 0 || (agencies & ~pose.model->parts[i].passes))
                visit(ask, &pose.leaves[i],
                      sim_hit_on_body(ask->asking, slot, pose.model->parts[i].name));
        return;
    }
    const sim_species *species = sim_species_of(entities, slot);
    sim_vec3 half = {species->radius, species->height / 2, species->radius};
    sim_convex cylinder = sim_convex_upright(
        SIM_FORM_CYLINDER, sim_vec3_raise(entities->position[slot], half.y), half, (sim_xz){0, 1});
    visit(ask, &cylinder, sim_hit_on_body(ask->asking, slot, NULL));
}

static void sweep_limb(question *ask, const sim_convex *limb, sim_hit named) {
    float fraction;
    sim_touch touch;
    if (!sim_convex_sweep(&ask->shape, ask->by, limb, &fraction, &touch)) return;
    sim_hit hit = touching(named, &touch, fraction * sim_vec3_length(ask->by));
    if (sim_hit_precedes(&hit, &ask->best)) ask->best = hit;
}

static void sweep_body(uint32_t slot, void *context) {
    visit_limbs(context, slot, sweep_limb);
}

sim_status sim_query_sweep(const sim_query *query, const sim_shape_def *shapes,
                           const sim_vec3 *moves, size_t count, sim_hit *hits, sim_error *err) {
    sim_asking asking;
    SIM_TRY(sim_hits_clear(hits, count, err));
    if (count > 0 && !moves) return sim_fail(err, SIM_ERR_INVALID, "`moves` is NULL");
    SIM_TRY(sim_asking_start(&asking, query, count, err));
    for (size_t i = 0; i < count; i++) {
        question ask = {.asking = &asking, .by = moves[i], .best.size = sizeof(sim_hit)};
        SIM_TRY(read_shape(&ask, shapes, i, err));
        SIM_TRY(sim_check_point(ask.by, "moves", i, err));
        sim_sweep_hit first;
        if (sim_scene_sweep(&asking.scene, asking.query.agencies, &ask.shape, ask.by, &first))
            ask.best = touching(sim_hit_on_solid(&asking, first.solid), &first.touch,
                                first.fraction * sim_vec3_length(ask.by));
        sim_asking_visit_bodies(&asking, sim_convex_bounds(&ask.shape), ask.by, sweep_body, &ask);
        sim_sized_write(sim_hit_at(hits, i), &ask.best);
    }
    return SIM_OK;
}

static uint64_t rank_of(const sim_hit *hit) {
    if (!hit->what) return UINT64_MAX;
    uint64_t kind = hit->entity ? 3 : !strcmp(hit->what, "bridge") ? 2 : !strcmp(hit->what, "prop");
    return kind << 32 | hit->entity | hit->index;
}

/* Keeps the first of them in order, whatever the order in which they come. */
static void list_hit(question *ask, sim_hit hit) {
    size_t place = ask->found < ask->capacity ? ask->found : ask->capacity;
    ask->found++;
    for (; place > 0 && rank_of(sim_hit_at(ask->hits, place - 1)) > rank_of(&hit); place--)
        if (place < ask->capacity)
            sim_sized_write(sim_hit_at(ask->hits, place), sim_hit_at(ask->hits, place - 1));
    if (place < ask->capacity) sim_sized_write(sim_hit_at(ask->hits, place), &hit);
}

static void touch_limb(question *ask, const sim_convex *limb, sim_hit named) {
    sim_touch touch;
    if (sim_convex_contact(&ask->shape, limb, 0, &touch) &&
        (!ask->best.what || touch.depth > ask->best.depth))
        ask->best = touching(named, &touch, 0);
}

static void touch_body(uint32_t slot, void *context) {
    question *ask = context;
    ask->best.what = NULL;
    visit_limbs(ask, slot, touch_limb);
    if (ask->best.what) list_hit(ask, ask->best);
}

static bool touches(const question *ask, uint32_t solid, sim_touch *touch) {
    return sim_scene_touch(&ask->asking->scene, ask->asking->query.agencies, solid, &ask->shape,
                           touch);
}

/* A prop's solids lie in a row, and the first that is touched reports for them all. */
static void touch_prop(question *ask, uint32_t solid) {
    const sim_scene *scene = &ask->asking->scene;
    uint32_t owner = scene->solids[solid].owner;
    sim_touch deepest, other;
    if (!touches(ask, solid, &deepest)) return;
    for (uint32_t i = solid; i-- > 0 && scene->solids[i].owner == owner;)
        if (touches(ask, i, &other)) return;
    for (uint32_t i = solid + 1; i < scene->solid_count && scene->solids[i].owner == owner; i++)
        if (touches(ask, i, &other) && other.depth > deepest.depth) deepest = other;
    list_hit(ask, touching(sim_hit_on_solid(ask->asking, solid), &deepest, 0));
}

sim_status sim_query_overlap(const sim_query *query, const sim_shape_def *shapes, size_t count,
                             sim_hit *hits, size_t capacity, size_t *found, sim_error *err) {
    sim_asking asking;
    if (count > 0 && (!found || capacity > SIZE_MAX / count))
        return sim_fail(err, SIM_ERR_INVALID, "`found` is NULL, or `capacity` is too large");
    SIM_TRY(sim_hits_clear(hits, count * capacity, err));
    SIM_TRY(sim_asking_start(&asking, query, count, err));
    for (size_t i = 0; i < count; i++) {
        question ask = {.asking = &asking,
                        .hits = capacity ? sim_hit_at(hits, i * capacity) : NULL,
                        .capacity = capacity};
        SIM_TRY(read_shape(&ask, shapes, i, err));
        sim_bounds bounds = sim_convex_bounds(&ask.shape);
        sim_touch touch;
        if (touches(&ask, SIM_HIT_TERRAIN, &touch))
            list_hit(&ask, touching(sim_hit_on_solid(&asking, SIM_HIT_TERRAIN), &touch, 0));
        for (uint32_t at = 0, solid; sim_bvh_next_in(&asking.scene.tree, &at, &bounds, &solid);)
            touch_prop(&ask, solid);
        sim_asking_visit_bodies(&asking, bounds, ask.by, touch_body, &ask);
        found[i] = ask.found;
    }
    return SIM_OK;
}
