#include <criterion/criterion.h>
#include <islesim/shapes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static sim_shape_def shape(sim_shape_kind kind, sim_vec3 centre) {
    sim_shape_def def;
    sim_shape_def_init(&def, sizeof def);
    def.kind = kind;
    def.centre = centre;
    return def;
}

static const sim_vec3 CORNER[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

Test(public_shapes, a_capsule_is_stopped_by_a_turned_wall) {
    sim_shape_def body = shape(SIM_SHAPE_CAPSULE, (sim_vec3){0, 1, 0});
    sim_shape_def wall = shape(SIM_SHAPE_QUAD, (sim_vec3){3, 1, 0});
    wall.yaw = (float)M_PI_2;
    sim_contact contact = {.size = sizeof contact};
    cr_assert_eq(sim_shape_sweep(&body, (sim_vec3){10, 0, 0}, &wall, &contact, NULL), SIM_OK);
    cr_assert(contact.hit && contact.normal.x == -1 && contact.point.x == 3);
    cr_assert(contact.distance > 2.499f && contact.distance < 2.5f);
    cr_assert_eq(sim_shape_contact(&body, &wall, 2, &contact, NULL), SIM_OK);
    cr_assert(!contact.hit && contact.distance == 0);
    body.centre.x = 2.75f;
    bool meet;
    cr_assert(sim_shape_overlap(&body, &wall, &meet, NULL) == SIM_OK && meet);
    cr_assert_eq(sim_shape_contact(&body, &wall, 0, &contact, NULL), SIM_OK);
    cr_assert(contact.hit && contact.depth == 0.25f && contact.normal.x == -1);
}

Test(public_shapes, rays_meet_a_hull_from_outside_and_in) {
    sim_hull *hull;
    cr_assert_eq(sim_hull_create(CORNER, 4, 0, NULL, &hull, NULL), SIM_OK);
    sim_shape_def def = shape(SIM_SHAPE_HULL, (sim_vec3){10, 0, 0});
    def.hull = hull;
    sim_vec3 far = {-990, 0.25f, 0.25f}, within = {10.25f, 0.25f, 0.25f};
    sim_contact contact = {.size = sizeof contact};
    cr_assert_eq(sim_shape_ray(&def, far, (sim_vec3){1e-20f, 0, 0}, &contact, NULL), SIM_OK);
    cr_assert(contact.hit && fabsf(contact.distance - 1000) < 1e-3f && contact.normal.x == -1);
    cr_assert_eq(sim_shape_cast(&def, far, (sim_vec3){9, 0.25f, 0.25f}, &contact, NULL), SIM_OK);
    cr_assert_not(contact.hit);
    cr_assert_eq(sim_shape_cast(&def, within, far, &contact, NULL), SIM_OK);
    cr_assert(contact.hit && contact.distance == 0 && contact.normal.x == 1);
    bool inside;
    cr_assert(sim_shape_contains(&def, within, &inside, NULL) == SIM_OK && inside);
    cr_assert(sim_shape_contains(&def, far, &inside, NULL) == SIM_OK && !inside);
    sim_hull_destroy(hull);
}

static void refuses(sim_shape_def def, const char *cause) {
    sim_error err;
    bool inside = true;
    cr_assert_eq(sim_shape_contains(&def, def.centre, &inside, &err), SIM_ERR_INVALID);
    cr_assert(!inside && strstr(err.message, cause), "%s", err.message);
}

Test(public_shapes, bad_input_is_named) {
    sim_vec3 zero = {0, 0, 0};
    refuses((sim_shape_def){0}, "sim_shape_def lacks its `size`");
    refuses(shape(SIM_SHAPE_BOX, (sim_vec3){NAN, 0, 0}), "centre");
    refuses(shape(SIM_SHAPE_HULL, zero), "hull");
    refuses(shape((sim_shape_kind)7, zero), "kind");
    sim_shape_def def = shape(SIM_SHAPE_CAPSULE, zero);
    def.radius = 1;
    refuses(def, "height");
    def.kind = SIM_SHAPE_SPHERE;
    sim_contact contact = {0};
    cr_assert_eq(sim_shape_contact(&def, &def, 0, &contact, NULL), SIM_ERR_INVALID);
    contact.size = sizeof contact;
    cr_assert_eq(sim_shape_ray(&def, zero, zero, &contact, NULL), SIM_ERR_INVALID);
    sim_hull *hull;
    cr_assert_eq(sim_hull_create(CORNER, 4, 6, NULL, &hull, NULL), SIM_ERR_INVALID);
    cr_assert_eq(sim_hull_create(CORNER, 0, 0, NULL, &hull, NULL), SIM_ERR_INVALID);
    cr_assert_null(hull);
}

typedef struct ration {
    int left, live;
} ration;

static void *allocate(size_t bytes, void *user) {
    ration *budget = user;
    if (budget->left-- <= 0) return NULL;
    budget->live++;
    return malloc(bytes);
}

static void release(void *memory, void *user) {
    ((ration *)user)->live--;
    free(memory);
}

Test(public_shapes, running_out_of_memory_leaks_nothing) {
    sim_status status = SIM_ERR_MEMORY;
    for (int allowed = 0; status == SIM_ERR_MEMORY; allowed++) {
        ration budget = {allowed, 0};
        sim_hull *hull;
        status = sim_hull_create(CORNER, 4, 26, &(sim_allocator){allocate, release, &budget}, &hull,
                                 NULL);
        sim_hull_destroy(hull);
        cr_assert_eq(budget.live, 0);
    }
    cr_assert_eq(status, SIM_OK);
}
