/* Level boxes, upright cylinders and spheres have closed forms. Meshes and polyhedra are taken face
 * by face, so a seam between faces is no different from the middle of one. Capsules and leaning
 * cylinders go through the general tests of convex shapes. */
#include "physics/column.h"

#include "physics/outline.h"

static const float SKIN = SIM_MOVER_SKIN;
static const float SHEER = 1000; /* the gradient that stands for an upright face */

typedef enum kind { KIND_NONE, KIND_UPRIGHT, KIND_FACETED, KIND_CURVED } kind;

static bool is_square(const sim_profile *body) {
    return body->forward.x != 0 || body->forward.z != 0;
}

static sim_body_outline outline_of(const sim_profile *body, float inset) {
    sim_xz half = is_square(body) ? body->half : (sim_xz){body->radius, body->radius};
    return (sim_body_outline){{half.x - inset, half.z - inset}, is_square(body)};
}

static sim_xz to_body(const sim_column *column, sim_xz point) {
    sim_xz offset = sim_xz_advance(point, column->at, -1), forward = column->body->forward;
    return is_square(column->body) ? sim_xz_turn(offset, (sim_xz){-forward.x, forward.z}) : offset;
}

static sim_xz to_world(const sim_column *column, sim_xz direction) {
    return is_square(column->body) ? sim_xz_turn(direction, column->body->forward) : direction;
}

static inline kind kind_of(const sim_column *column, const sim_solid *solid) {
    if (sim_solid_is_far(solid, column->at, sim_profile_girth(column->body))) return KIND_NONE;
    sim_filter filter = sim_scene_filter(column->scene, SIM_AGENCY_WALKING);
    if (!sim_solid_stops(solid, &filter)) return KIND_NONE;
    if (solid->shape == SIM_SOLID_BOX)
        return solid->rise == 0 && !is_square(column->body) ? KIND_UPRIGHT : KIND_FACETED;
    if (sim_solid_is_round(solid)) return KIND_UPRIGHT;
    bool curved = solid->shape == SIM_SOLID_CONVEX && (solid->convex->form == SIM_FORM_CAPSULE ||
                                                       solid->convex->form == SIM_FORM_CYLINDER);
    return curved ? KIND_CURVED : KIND_FACETED;
}

static sim_convex prism(const sim_profile *body, sim_xz at, float low, float high, float inset) {
    sim_body_outline outline = outline_of(body, inset);
    return sim_convex_upright(outline.square ? SIM_FORM_YAW_BOX : SIM_FORM_CYLINDER,
                              (sim_vec3){at.x, (low + high) / 2, at.z},
                              (sim_vec3){outline.half.x, (high - low) / 2, outline.half.z},
                              outline.square ? body->forward : (sim_xz){0, 1});
}

sim_convex sim_body_convex(const sim_profile *body, sim_vec3 feet) {
    return prism(body, sim_xz_of(feet), feet.y, feet.y + body->height, 0);
}

/* m from the body's side to an upright solid between two heights, and the way out of it. */
static float gap_to(const sim_column *column, const sim_solid *solid, float low, float high,
                    sim_xz *outward) {
    sim_footprint footprint = sim_solid_footprint(solid, column->at, low, high);
    *outward = footprint.outward;
    if (!is_square(column->body)) return footprint.distance - column->body->radius;
    sim_xz centre = to_body(column, sim_xz_of(solid->centre));
    float radius = sim_xz_length(centre) - footprint.distance;
    float gap = sim_outline_distance(outline_of(column->body, 0), centre, outward) - radius;
    *outward = to_world(column, *outward);
    return gap;
}

static sim_xz gradient_of(sim_vec3 normal) {
    sim_xz lean = sim_xz_scale(sim_xz_of(normal), normal.y < 0 ? 1.0f : -1.0f);
    float upward = sim_max(fabsf(normal.y), sim_xz_length(lean) / SHEER);
    return upward > 1e-20f ? sim_xz_scale(lean, 1 / upward) : (sim_xz){SHEER, 0};
}

/* The top of an upright solid, `apart` metres from its centre along `outward`. */
static sim_surface upright_top(const sim_solid *solid, float apart, sim_xz outward) {
    if (solid->shape != SIM_SOLID_SPHERE || apart <= 0)
        return (sim_surface){solid->centre.y + solid->half.y, {0, 0}};
    float above = sqrtf(sim_max(solid->half.x * solid->half.x - apart * apart, 0));
    return (sim_surface){solid->centre.y + above,
                         gradient_of((sim_vec3){outward.x * apart, above, outward.z * apart})};
}

/* Sweeps the body's outline onto a shape from over it (`sign` 1) or under it (-1). */
static bool curved_extreme(const sim_column *column, const sim_solid *solid, float sign,
                           sim_surface *found) {
    float span = 2 * solid->half.y + 0.1f, start = solid->centre.y + sign * span / 2;
    sim_convex body = prism(column->body, column->at, sim_min(start, start + sign),
                            sim_max(start, start + sign), SKIN);
    float fraction;
    sim_touch touch;
    if (!sim_convex_sweep(&body, (sim_vec3){0, -sign * span, 0}, solid->convex, &fraction, &touch))
        return false;
    *found = (sim_surface){start - sign * span * fraction, gradient_of(touch.normal)};
    return true;
}

/* Hands `visit` the faces of a solid that may meet the column between two heights. */
typedef struct face_walk {
    const sim_column *column;
    float low, high;
    float facing; /* of a closed solid, only faces that look up (1) or down (-1); 0 is all */
    void (*visit)(const sim_face *face, void *context);
    void *context;
    const float *beaten; /* m under which faces no longer matter, as `visit` learns; may be NULL */
} face_walk;

static inline void offer_face(const face_walk *walk, const sim_vec3 *corners, uint32_t count,
                              bool closed) {
    sim_face face;
    face.count = count;
    sim_bounds bounds = SIM_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        sim_xz local = to_body(walk->column, sim_xz_of(corners[i]));
        face.corners[i] = (sim_vec3){local.x, corners[i].y, local.z};
        bounds = sim_bounds_with(bounds, face.corners[i]);
    }
    sim_xz half = outline_of(walk->column->body, 0).half;
    sim_bounds body = {{-half.x, walk->low, -half.z}, {half.x, walk->high, half.z}};
    if (!sim_bounds_overlap(&bounds, &body)) return;
    face.normal = sim_vec3_cross(sim_vec3_sub(face.corners[1], face.corners[0]),
                                 sim_vec3_sub(face.corners[2], face.corners[0]));
    if (!closed || walk->facing * face.normal.y >= 0) walk->visit(&face, walk->context);
}

static void walk_mesh(const face_walk *walk, const sim_mesh *mesh) {
    sim_xz at = walk->column->at;
    float girth = sim_profile_girth(walk->column->body);
    sim_bounds bounds = {{at.x - girth, walk->low, at.z - girth},
                         {at.x + girth, walk->high, at.z + girth}};
    for (uint32_t cursor = 0, index; sim_bvh_next_in(&mesh->tree, &cursor, &bounds, &index);) {
        const uint32_t *corner = mesh->triangles.indices + 3 * (size_t)index;
        const sim_vec3 *all = mesh->triangles.vertices;
        offer_face(walk, (sim_vec3[]){all[corner[0]], all[corner[1]], all[corner[2]]}, 3, false);
        if (walk->beaten) bounds.low.y = sim_max(walk->low, *walk->beaten);
    }
}

static sim_vec3 point_of(const sim_convex *shape, sim_vec3 local) {
    sim_vec3 offset = sim_vec3_scale(shape->axes[0], local.x);
    offset = sim_vec3_advance(offset, shape->axes[1], local.y + shape->rise * local.z);
    return sim_vec3_add(shape->centre, sim_vec3_advance(offset, shape->axes[2], local.z));
}

static void walk_box(const face_walk *walk, const sim_convex *box) {
    /* Bits 0, 1 and 2 of a corner are its x, y and z; each face is anticlockwise from outside. */
    static const uint8_t faces[6][4] = {{4, 5, 7, 6}, {0, 2, 3, 1}, {2, 6, 7, 3},
                                        {0, 1, 5, 4}, {1, 3, 7, 5}, {0, 4, 6, 2}};
    sim_vec3 at[8], half = box->half;
    for (int i = 0; i < 8; i++)
        at[i] = point_of(box, (sim_vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                         i & 4 ? half.z : -half.z});
    bool closed = box->form != SIM_FORM_QUAD;
    for (int i = 0; i < (closed ? 6 : 1); i++) {
        const uint8_t *face = faces[i];
        offer_face(walk, (sim_vec3[]){at[face[0]], at[face[1]], at[face[2]], at[face[3]]}, 4,
                   closed);
    }
}

/* A bit for each side of the column's box that a point lies beyond. */
static uint8_t sides_beyond(const face_walk *walk, float girth, sim_vec3 point) {
    sim_xz offset = sim_xz_advance(sim_xz_of(point), walk->column->at, -1);
    return (uint8_t)((offset.x < -girth) | (offset.x > girth) << 1 | (offset.z < -girth) << 2 |
                     (offset.z > girth) << 3 | (point.y < walk->low) << 4 |
                     (point.y > walk->high) << 5);
}

static void walk_polytope(const face_walk *walk, const sim_convex *shape) {
    enum { SCREENED = 128 }; /* further vertices are never ruled out */
    const sim_polytope *polytope = shape->polytope;
    float girth = sim_profile_girth(walk->column->body) + SKIN;
    uint8_t beyond[SCREENED] = {0};
    for (uint32_t i = 0; i < sim_min_u32(polytope->vertex_count, SCREENED - 1); i++)
        beyond[i] = sides_beyond(
            walk, girth, point_of(shape, sim_vec3_scale(polytope->vertices[i], shape->half.x)));
    for (size_t i = 0; i < polytope->triangle_count; i++) {
        const uint32_t *index = polytope->triangles + 3 * i;
        if (beyond[sim_min_u32(index[0], SCREENED - 1)] &
            beyond[sim_min_u32(index[1], SCREENED - 1)] &
            beyond[sim_min_u32(index[2], SCREENED - 1)])
            continue;
        sim_vec3 corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] =
                point_of(shape, sim_vec3_scale(polytope->vertices[index[j]], shape->half.x));
        offer_face(walk, corners, 3, true);
    }
}

static void walk_faces(const face_walk *walk, const sim_solid *solid) {
    if (solid->shape != SIM_SOLID_BOX && (solid->centre.y - solid->half.y > walk->high ||
                                          solid->centre.y + solid->half.y < walk->low))
        return;
    if (solid->shape == SIM_SOLID_MESH) {
        walk_mesh(walk, solid->mesh);
        return;
    }
    sim_convex shape = sim_solid_convex(solid);
    if (shape.form == SIM_FORM_TRIANGLE) {
        sim_vec3 corners[3];
        for (int i = 0; i < 3; i++) corners[i] = sim_vec3_add(shape.centre, shape.axes[i]);
        offer_face(walk, corners, 3, false);
    } else if (shape.form == SIM_FORM_KDOP || shape.form == SIM_FORM_HULL) {
        walk_polytope(walk, &shape);
    } else {
        walk_box(walk, &shape);
    }
}

typedef struct floor_search {
    const sim_column *column;
    sim_reach reach;
    sim_surface under, level, steep; /* the highest so far; the last two that the base touches */
    float beaten;                    /* m; no face that is all under this can change them */
} floor_search;

/* `peak` is the greatest height of the face or the solid that the surface belongs to. */
static bool offer_rest(floor_search *search, sim_surface top, float peak) {
    bool level = sim_profile_walks_on(search->column->body, top.gradient);
    float highest = search->reach.high + SKIN;
    if (level) highest += sim_xz_length(top.gradient) * search->reach.travel;
    if ((level || search->reach.falling ? top.height : peak) > highest) return false;
    sim_surface *best = level ? &search->level : &search->steep;
    if (top.height > best->height) *best = top;
    return true;
}

static void offer_under(floor_search *search, sim_surface surface) {
    /* On an edge that a floor shares with a wall, it is the floor that counts. */
    float lead = sim_profile_walks_on(search->column->body, surface.gradient) ? 0 : 2 * SKIN;
    if (!sim_profile_walks_on(search->column->body, search->under.gradient)) lead -= 2 * SKIN;
    if (surface.height - lead > search->under.height) search->under = surface;
}

static void floor_of_face(const sim_face *face, void *context) {
    floor_search *search = context;
    const sim_profile *body = search->column->body;
    sim_bounds bounds = SIM_NO_BOUNDS;
    for (uint32_t i = 0; i < face->count; i++) bounds = sim_bounds_with(bounds, face->corners[i]);
    bool may_rest = bounds.high.y > search->level.height;
    bool at_axis = sim_max(bounds.low.x, bounds.low.z) <= SKIN &&
                   sim_min(bounds.high.x, bounds.high.z) >= -SKIN;
    if (!may_rest && !at_axis) return;
    sim_surface top = {.gradient = to_world(search->column, gradient_of(face->normal))};
    if (may_rest && (search->reach.falling || bounds.high.y <= search->reach.high + SKIN ||
                     sim_profile_walks_on(body, top.gradient))) {
        top.height = sim_outline_extreme(outline_of(body, SKIN), face, 1);
        if (top.height == -FLT_MAX) return;
        offer_rest(search, top, bounds.high.y);
    }
    if (at_axis) {
        top.height = sim_outline_extreme((sim_body_outline){{SKIN, SKIN}, false}, face, 1);
        float highest = search->reach.high + body->gradient * search->reach.travel;
        if (top.height > -FLT_MAX && top.height <= highest + SKIN) offer_under(search, top);
    }
    search->beaten = sim_min(search->level.height, search->under.height) - 5 * SKIN;
}

static void floor_of_upright(floor_search *search, const sim_solid *solid) {
    const sim_column *column = search->column;
    if (solid->shape != SIM_SOLID_SPHERE &&
        solid->centre.y + solid->half.y > search->reach.high + SKIN)
        return;
    sim_xz outward;
    float gap = gap_to(column, solid, -FLT_MAX, FLT_MAX, &outward);
    if (gap >= -SKIN || !offer_rest(search, upright_top(solid, solid->half.x + gap + SKIN, outward),
                                    solid->centre.y + solid->half.y))
        return;
    sim_footprint axis = sim_solid_footprint(solid, column->at, -FLT_MAX, FLT_MAX);
    if (axis.distance <= SKIN)
        offer_under(search, upright_top(solid, solid->half.x + axis.distance, axis.outward));
}

static void floor_of_curved(floor_search *search, const sim_solid *solid) {
    sim_xz at = search->column->at;
    float peak = solid->centre.y + solid->half.y, span = 2 * solid->half.y, fraction;
    sim_surface top;
    if (!curved_extreme(search->column, solid, 1, &top) || !offer_rest(search, top, peak)) return;
    sim_vec3 normal;
    if (sim_convex_cast(solid->convex, (sim_segment){{at.x, peak, at.z}, {at.x, peak - span, at.z}},
                        &fraction, &normal))
        offer_under(search, (sim_surface){peak - span * fraction, gradient_of(normal)});
}

static sim_floor floor_at(const sim_column *column, sim_reach reach) {
    sim_surface ground = sim_floor_of_terrain(&column->scene->terrain, column->at).under;
    floor_search search = {column,  reach, ground, {.height = -FLT_MAX}, {.height = -FLT_MAX},
                           -FLT_MAX};
    *(sim_profile_walks_on(column->body, ground.gradient) ? &search.level : &search.steep) = ground;
    for (uint32_t i = 0; i < column->near.count; i++) {
        const sim_solid *solid = &column->scene->solids[column->near.indices[i]];
        kind sort = kind_of(column, solid);
        if (sort == KIND_UPRIGHT) floor_of_upright(&search, solid);
        if (sort == KIND_CURVED) floor_of_curved(&search, solid);
        if (sort != KIND_FACETED) continue;
        float high = reach.high + column->body->gradient * reach.travel + SKIN;
        walk_faces(&(face_walk){column, reach.low, high, 1, floor_of_face, &search, &search.beaten},
                   solid);
    }
    sim_floor found = {search.under, search.steep};
    if (search.level.height > -FLT_MAX && search.level.height + SKIN >= search.steep.height)
        found.rest =
            (sim_surface){sim_max(search.level.height, search.steep.height), search.level.gradient};
    return found;
}

static bool has_floor_at(const sim_column *column, sim_xz offset, float rest) {
    static const sim_profile needle = {.radius = 4 * SIM_MOVER_SKIN, .gradient = 100};
    float step = column->body->step + SKIN;
    sim_column probe = sim_column_at(column->scene, &needle, sim_xz_advance(column->at, offset, 1));
    sim_surface under = floor_at(&probe, (sim_reach){rest - step, rest, 0, true}).under;
    return fabsf(under.height - rest) <= step && sim_profile_walks_on(column->body, under.gradient);
}

/* Whether the base has floor on two opposite sides of its axis, as over the gap between planks. */
static bool spans_a_crack(const sim_column *column, float rest) {
    static const sim_xz ways[] = {{0.9f, 0}, {0, 0.9f}, {0.636f, 0.636f}, {0.636f, -0.636f}};
    for (size_t i = 0; i < SIM_COUNT(ways); i++) {
        sim_xz offset = sim_xz_scale(ways[i], column->body->radius);
        if (has_floor_at(column, offset, rest) &&
            has_floor_at(column, sim_xz_scale(offset, -1), rest))
            return true;
    }
    return false;
}

sim_floor sim_column_floor(const sim_column *column, sim_reach reach) {
    sim_floor floor = floor_at(column, reach);
    const sim_profile *body = column->body;
    if (body->height > 0 && floor.rest.height > -FLT_MAX &&
        (floor.rest.height - floor.under.height > body->step + body->radius * body->gradient ||
         floor.under.height <= column->scene->terrain.sea_level) &&
        sim_profile_walks_on(body, floor.rest.gradient) && spans_a_crack(column, floor.rest.height))
        floor.under = floor.rest;
    return floor;
}

typedef struct wall_search {
    const sim_column *column;
    float low, high, depth;
    sim_xz outward;
} wall_search;

static void offer_wall(wall_search *search, float depth, sim_xz outward) {
    if (depth <= search->depth) return;
    search->depth = depth;
    search->outward = outward;
}

static void wall_of_face(const sim_face *face, void *context) {
    wall_search *search = context;
    sim_xz outward = {0, 0};
    float depth = sim_outline_depth(outline_of(search->column->body, 0), face, search->low,
                                    search->high, &outward);
    offer_wall(search, depth, to_world(search->column, outward));
}

static void wall_of_upright(wall_search *search, const sim_solid *solid) {
    if (solid->centre.y + solid->half.y <= search->low ||
        solid->centre.y - solid->half.y >= search->high)
        return;
    sim_xz outward;
    float gap = gap_to(search->column, solid, search->low, search->high, &outward);
    offer_wall(search, -gap, outward);
}

static void wall_of_curved(wall_search *search, const sim_solid *solid) {
    sim_convex body = prism(search->column->body, search->column->at, search->low, search->high, 0);
    sim_touch touch;
    if (!sim_convex_contact(&body, solid->convex, 0, &touch)) return;
    sim_xz lean = sim_xz_of(touch.normal);
    offer_wall(search, touch.depth / sim_max(sim_xz_length(lean), 0.05f),
               sim_xz_unit(lean, (sim_xz){1, 0}));
}

static void wall_of_faceted(wall_search *search, const sim_solid *solid) {
    const sim_column *column = search->column;
    walk_faces(&(face_walk){column, search->low, search->high, 0, wall_of_face, search, NULL},
               solid);
    if (solid->shape == SIM_SOLID_MESH) return;
    sim_convex shape = sim_solid_convex(solid); /* it may be so deep inside as to meet no face */
    sim_vec3 middle = {column->at.x, (search->low + search->high) / 2, column->at.z};
    if (sim_convex_contains(&shape, middle))
        offer_wall(search, 2 * sim_profile_girth(column->body), (sim_xz){1, 0});
}

float sim_column_wall(const sim_column *column, float y, sim_xz *outward) {
    wall_search search = {column, y + SKIN, y + column->body->height - SKIN, 0, {0, 0}};
    for (uint32_t i = 0; i < column->near.count; i++) {
        const sim_solid *solid = &column->scene->solids[column->near.indices[i]];
        kind sort = kind_of(column, solid);
        if (sort == KIND_UPRIGHT) wall_of_upright(&search, solid);
        if (sort == KIND_CURVED) wall_of_curved(&search, solid);
        if (sort == KIND_FACETED) wall_of_faceted(&search, solid);
    }
    *outward = search.outward;
    return search.depth;
}

typedef struct ceiling_search {
    const sim_column *column;
    float low, lowest;
} ceiling_search;

static void offer_ceiling(ceiling_search *search, float height) {
    if (height >= search->low) search->lowest = sim_min(search->lowest, height);
}

static void ceiling_of_face(const sim_face *face, void *context) {
    ceiling_search *search = context;
    offer_ceiling(search, -sim_outline_extreme(outline_of(search->column->body, SKIN), face, -1));
}

float sim_column_ceiling(const sim_column *column, float head, float limit) {
    ceiling_search search = {column, head - column->body->height / 2, limit};
    for (uint32_t i = 0; i < column->near.count; i++) {
        const sim_solid *solid = &column->scene->solids[column->near.indices[i]];
        kind sort = kind_of(column, solid);
        sim_surface underside;
        if (sort == KIND_FACETED)
            walk_faces(&(face_walk){column, search.low, limit, -1, ceiling_of_face, &search, NULL},
                       solid);
        if (sort == KIND_CURVED && curved_extreme(column, solid, -1, &underside))
            offer_ceiling(&search, underside.height);
        if (sort != KIND_UPRIGHT) continue;
        sim_xz outward;
        float inside = -gap_to(column, solid, -FLT_MAX, FLT_MAX, &outward) - SKIN;
        if (inside <= 0) continue;
        float top = upright_top(solid, solid->half.x - inside, outward).height;
        offer_ceiling(&search, 2 * solid->centre.y - top);
    }
    return search.lowest;
}
