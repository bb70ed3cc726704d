/* Tags the generated markers that the level's shape makes hiding places or dead ends. */
#include "nav/markers/bake.h"

static const float COVER = 3;           /* m within which a solid hides a body */
static const float WAY_ON = 4;          /* m that make a direction a way on */
static const float ONE_WAY = 0.8f;      /* the cosine of half the fan that counts as one way */
static const float SIGHT_POINT = 0.85f; /* of a body's height */

enum { WAYS = 8, FEWEST_MARKERS = 8 /* in a component; a smaller one is a roof or a ledge */ };
static const sim_xz COMPASS[WAYS] = {{0, 1},  {0.7071f, 0.7071f},   {1, 0},  {0.7071f, -0.7071f},
                                     {0, -1}, {-0.7071f, -0.7071f}, {-1, 0}, {-0.7071f, 0.7071f}};

typedef struct tagging {
    const sim_baking *bake;
    uint8_t *tags;
    const uint32_t *components; /* of the narrowest profile */
    uint32_t large_components;
} tagging;

/* Adds a bit for each way in which a solid blocks the view. */
static uint32_t cover_from(const sim_solid *solid, sim_vec3 eye, uint32_t covered) {
    bool is_mesh = solid->shape == SIM_SOLID_MESH;
    sim_convex shape = is_mesh ? (sim_convex){0} : sim_solid_convex(solid);
    for (uint32_t way = 0; way < WAYS; way++) {
        if (covered >> way & 1) continue;
        sim_segment look = {
            eye, sim_vec3_advance(eye, (sim_vec3){COMPASS[way].x, 0, COMPASS[way].z}, COVER)};
        float fraction = 1;
        sim_vec3 normal;
        if (is_mesh ? sim_mesh_cast(solid->mesh, look, &fraction, &normal)
                    : sim_convex_cast(&shape, look, &fraction, &normal))
            covered |= 1u << way;
    }
    return covered;
}

/* Solids hide it from all but a quarter of the horizon, as in a corner. */
static bool hides(const sim_baking *bake, uint32_t marker) {
    const sim_scene *scene = bake->markers->scene;
    sim_vec3 eye = sim_vec3_raise(bake->markers->at[marker], SIGHT_POINT * bake->bulk.height);
    if (sim_scene_solids_near(scene, sim_xz_of(eye)).count == 0) return false;
    sim_bounds box = sim_bounds_grow((sim_bounds){eye, eye}, (sim_vec3){COVER, 0, COVER});
    sim_filter filter = sim_scene_filter(scene, SIM_AGENCY_SIGHT);
    uint32_t covered = 0;
    for (uint32_t cursor = 0, i; sim_bvh_next_in(&scene->tree, &cursor, &box, &i);)
        if (sim_solid_stops(&scene->solids[i], &filter))
            covered = cover_from(&scene->solids[i], eye, covered);
    covered |= covered << WAYS;
    return covered & covered >> 1 & covered >> 2 & covered >> 3 & covered >> 4;
}

/* Whether its longer links all lead one way, and which. */
static bool links_lead_one_way(const sim_waymarkers *markers, uint32_t marker, sim_xz *way) {
    const sim_link *first = markers->links + markers->link_start[marker],
                   *past = markers->links + markers->link_start[marker + 1];
    float longest = 0;
    for (const sim_link *link = first; link < past; link++)
        longest = sim_max(longest, link->length);
    sim_xz sum = {0, 0};
    for (const sim_link *link = first; link < past; link++)
        sum = sim_xz_advance(sum, sim_xz_between(markers->at[marker], markers->at[link->to]),
                             link->length);
    *way = sim_xz_unit(sum, COMPASS[0]);
    for (const sim_link *link = first; link < past; link++)
        if (2 * link->length > longest &&
            sim_xz_dot(*way, sim_xz_unit(sim_xz_between(markers->at[marker], markers->at[link->to]),
                                         *way)) < ONE_WAY)
            return false;
    return true;
}

/* The links suggest it, and the narrowest body confirms that there is no other way on. */
static bool is_dead_end(const sim_baking *bake, uint32_t marker) {
    const sim_waymarkers *markers = bake->markers;
    const sim_profile *body = &markers->profiles[bake->narrowest_first[0]];
    sim_xz out;
    sim_stance start;
    if (!links_lead_one_way(markers, marker, &out) ||
        !sim_mover_stand(markers->scene, body, markers->at[marker], &start))
        return false;
    for (uint32_t way = 1; way < WAYS; way++) {
        sim_xz direction = sim_xz_turn(out, COMPASS[way]);
        sim_vec3 end =
            sim_mover_walk(markers->scene, body, start, sim_xz_scale(direction, WAY_ON)).at;
        if (sim_xz_dot(sim_xz_between(start.at, end), direction) > 0.9f * WAY_ON) return false;
    }
    return true;
}

static void tag_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const tagging *work = context;
    const sim_waymarkers *markers = work->bake->markers;
    for (uint32_t i = begin; i < end; i++) {
        const sim_placed_marker *placed = sim_waymarkers_placed(markers, i);
        if (placed)
            work->tags[i] = (uint8_t)placed->tags;
        else if (work->components[i] < work->large_components)
            work->tags[i] = (uint8_t)((hides(work->bake, i) ? SIM_TAG_HIDING_PLACE : 0) |
                                      (is_dead_end(work->bake, i) ? SIM_TAG_DEAD_END : 0));
    }
}

sim_status sim_bake_tags(sim_baking *bake) {
    const sim_waymarkers *markers = bake->markers;
    tagging work = {.bake = bake,
                    .tags = SIM_ALLOC(bake->pool, uint8_t, markers->count),
                    .components = markers->components[bake->narrowest_first[0]]};
    uint32_t *sizes = SIM_ALLOC(bake->scratch, uint32_t, markers->count);
    if (!work.tags || !sizes) return sim_fail_memory(bake->err);
    for (uint32_t i = 0; work.components && i < markers->count; i++) /* numbered from the largest */
        if (work.components[i] != SIM_NO_MARKER)
            work.large_components += ++sizes[work.components[i]] == FEWEST_MARKERS;
    sim_parallel_for(bake->threads, bake->markers->count, 256, tag_range, &work);
    bake->markers->tags = work.tags;
    return SIM_OK;
}
