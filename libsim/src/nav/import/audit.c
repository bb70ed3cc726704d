/* Walks the real mover round each polygon, across it in lanes, and over to its neighbours. */
#include "nav/import/import.h"
#include "nav/mesh/polygon.h"

static const float INSET = 0.02f; /* m inside its edges, for a mesh that was drawn with rounding */
static const double MOST_LANE_METRES = 5e5; /* in all; a mesh that needs more gets wider lanes */

typedef struct audit {
    const sim_navmesh *mesh;
    const sim_scene *scene;
    sim_profile body;
    float leeway; /* m between the mesh and the ground */
    float lane;   /* m */
    sim_vec3 at;  /* of the last fault */
    const char *reason;
} audit;

static bool ground_near(const audit *job, sim_vec3 at, sim_surface *ground) {
    return sim_surface_below(job->scene, sim_xz_of(at), at.y + job->leeway, ground) &&
           ground->height >= at.y - job->leeway;
}

/* On stairs the rim of the base rests well above the ground at the axis. */
static bool stands(const audit *job, sim_vec3 at, sim_stance *stance) {
    sim_surface ground;
    if (sim_mover_stand(job->scene, &job->body, at, stance)) return true;
    if (!ground_near(job, at, &ground)) return false;
    for (int half_steps = 0; half_steps <= 3; half_steps++) {
        at.y = ground.height + job->body.step * (float)half_steps / 2;
        if (sim_mover_stand(job->scene, &job->body, at, stance)) return true;
    }
    return false;
}

/* Why a body whose feet are at `feet` cannot be at a point of the mesh. */
static const char *reason_at(const audit *job, sim_vec3 at, float feet) {
    static const char *const STEEP = "is too steep", *const STEP = "has a step that is too high";
    const sim_profile *body = &job->body;
    sim_surface ground, top;
    bool grounded = ground_near(job, at, &ground);
    if (grounded && ground.height <= job->scene->terrain.sea_level) return "is in the sea";
    if (grounded && !sim_profile_walks_on(body, ground.gradient)) return STEEP;
    sim_column column = sim_column_at(job->scene, body, sim_xz_of(at));
    sim_xz outward;
    float depth = sim_column_wall(&column, feet, &outward);
    if (depth <= SIM_MOVER_SKIN) return grounded ? STEP : "has no ground there";
    sim_xz wall = sim_xz_advance(column.at, outward, sim_min(depth - body->radius, 0) - INSET);
    if (sim_surface_below(job->scene, wall, feet + sim_max(body->height / 2, 2 * body->step),
                          &top)) {
        if (!sim_profile_walks_on(body, top.gradient)) return STEEP;
        if (top.height > feet + SIM_MOVER_SKIN) return STEP;
    }
    return "is inside a prop";
}

static bool blame(audit *job, sim_vec3 at, float feet) {
    job->at = at;
    job->reason = reason_at(job, at, feet);
    return false;
}

static bool sets_out(audit *job, sim_vec3 at, sim_stance *stance) {
    sim_surface ground;
    return stands(job, at, stance) ||
           blame(job, at, ground_near(job, at, &ground) ? ground.height : at.y);
}

/* What the quick test doubts is walked a step at a time, which also finds the place. */
static bool walks(audit *job, sim_vec3 from, sim_vec3 to) {
    sim_stance stance, end;
    if (!sets_out(job, from, &stance)) return false;
    if (stands(job, to, &end) && sim_mover_reaches(job->scene, &job->body, stance.at, end.at, 0))
        return true;
    uint32_t steps = sim_mover_steps(&job->body, sim_xz_length(sim_xz_between(from, to)));
    float most_above = job->leeway + job->body.radius * job->body.gradient;
    for (uint32_t i = 1; i <= steps; i++) {
        sim_vec3 at = sim_vec3_mix(from, to, (float)i / (float)steps);
        end = sim_mover_walk(job->scene, &job->body, stance, sim_xz_between(stance.at, at));
        if (sim_xz_distance2(end.at, at) > INSET * INSET || end.at.y < at.y - job->leeway ||
            end.at.y > at.y + most_above)
            return blame(job, at, stance.at.y);
        stance = end;
    }
    return true;
}

static sim_vec3 centre_of(sim_polygon shape) {
    sim_vec3 first = shape.corners[0].at, sum = {0, 0, 0};
    for (uint32_t i = 1; i < shape.count; i++)
        sum = sim_vec3_add(sum, sim_vec3_sub(shape.corners[i].at, first));
    return sim_vec3_advance(first, sum, 1 / (float)shape.count);
}

static sim_vec3 inset(sim_vec3 at, sim_vec3 centre) {
    return sim_vec3_mix(at, centre,
                        INSET / sim_max(sim_xz_length(sim_xz_between(at, centre)), INSET));
}

/* Along it, and then across it: in the middle, and near both ends if the body does not span it. */
static bool walks_edge(audit *job, sim_polygon shape, uint32_t edge, sim_vec3 centre) {
    static const float crossings[] = {0.5f, 0.05f, 0.95f};
    sim_corner from = shape.corners[edge];
    sim_vec3 to = shape.corners[sim_polygon_next(shape, edge)].at;
    if (!walks(job, inset(from.at, centre), inset(to, centre))) return false;
    if (from.beyond == SIM_NO_POLYGON) return true;
    sim_vec3 far_centre = centre_of(sim_polygon_of(job->mesh, from.beyond));
    bool spanned = sim_xz_apart(sim_xz_of(from.at), sim_xz_of(to)) < 2 * job->body.radius;
    for (size_t i = 0; i < (spanned ? 1 : SIM_COUNT(crossings)); i++) {
        sim_vec3 at = sim_vec3_mix(from.at, to, crossings[i]), over = inset(at, far_centre);
        over.y = sim_navmesh_height(job->mesh, from.beyond, sim_xz_of(over));
        if (!walks(job, inset(at, centre), over)) return false;
    }
    return true;
}

/* Along x, from edge to edge. */
static bool walks_lane(audit *job, sim_polygon shape, float z, sim_vec3 centre) {
    sim_vec3 west = {FLT_MAX, 0, 0}, east = {-FLT_MAX, 0, 0};
    for (uint32_t i = 0; i < shape.count; i++) {
        sim_vec3 a = shape.corners[i].at, b = shape.corners[sim_polygon_next(shape, i)].at;
        if ((a.z > z) == (b.z > z)) continue;
        sim_vec3 at = sim_vec3_mix(a, b, (z - a.z) / (b.z - a.z));
        if (at.x < west.x) west = at;
        if (at.x > east.x) east = at;
    }
    return west.x >= east.x || walks(job, inset(west, centre), inset(east, centre));
}

/* An edge between two polygons is left to the earlier one. */
static bool walks_polygon(audit *job, uint32_t polygon) {
    sim_polygon shape = sim_polygon_of(job->mesh, polygon);
    sim_vec3 centre = centre_of(shape);
    float low = FLT_MAX, high = -FLT_MAX;
    sim_stance stance;
    if (!sets_out(job, centre, &stance)) return false;
    for (uint32_t i = 0; i < shape.count; i++) {
        if (shape.corners[i].beyond > polygon && !walks_edge(job, shape, i, centre)) return false;
        low = sim_min(low, shape.corners[i].at.z);
        high = sim_max(high, shape.corners[i].at.z);
    }
    uint32_t lanes = (uint32_t)((high - low) / job->lane) + 1;
    for (uint32_t i = 1; i < lanes; i++)
        if (!walks_lane(job, shape, low + (high - low) * (float)i / (float)lanes, centre))
            return false;
    return true;
}

static double area_of(const sim_navmesh *mesh) {
    double twice = 0;
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        sim_polygon shape = sim_polygon_of(mesh, polygon);
        for (uint32_t i = 2; i < shape.count; i++)
            twice +=
                sim_rightward(sim_xz_of(shape.corners[0].at), sim_xz_of(shape.corners[i - 1].at),
                              sim_xz_of(shape.corners[i].at));
    }
    return twice / 2;
}

uint32_t sim_navmesh_audit(const sim_navmesh *mesh, const sim_mesh_recipe *recipe, sim_vec3 *at,
                           const char **reason) {
    audit job = {
        .mesh = mesh, .scene = recipe->scene, .body = sim_profile_any_way(&recipe->profile)};
    job.leeway = sim_max(job.body.step, job.body.height / 3);
    /* Lanes a little narrower than the body leave no room for a solid between them. */
    job.lane = sim_max(1.9f * job.body.radius, (float)(area_of(mesh) / MOST_LANE_METRES));
    uint32_t faults = 0;
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        if (walks_polygon(&job, polygon) || faults++ > 0) continue;
        *at = job.at;
        *reason = job.reason;
    }
    return faults;
}
