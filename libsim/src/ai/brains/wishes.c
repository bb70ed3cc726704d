/* A creature has one route, and the actions below a parallel or a fuzzy node may each want it. The
 * walker among them acts on the real route, and the others on a stand-in that is kept as a wish. */
#include "ai/brains/runner.h"

static const float LEAST_PACE = 0.05f; /* of its walking speed; below that it stands */
static const float LEAST_LEG = 1.5f;   /* m that it looks ahead along a blended direction */
static const float END_OF_LEG = 0.1f;  /* m */

static bool is_walk(uint32_t status) {
    return status == SIM_ROUTE_WAITING || status == SIM_ROUTE_WALKING;
}

sim_wish sim_wish_of(const sim_route *route) {
    return (sim_wish){route->status, route->to,    route->within,
                      route->run,    route->touch, route->face};
}

void sim_wish_grant(const sim_wish *wish, sim_route *route) {
    *route = (sim_route){.status = is_walk(wish->status) ? SIM_ROUTE_WAITING : wish->status,
                         .to = wish->to,
                         .within = wish->within,
                         .run = wish->run,
                         .touch = wish->touch,
                         .face = wish->face};
}

static sim_wish *wish_at(const sim_runner *runner, uint32_t action) {
    return &((sim_wishing_frame *)sim_frame_at(runner->frames, action))->wish;
}

sim_progress sim_concurrent_act(sim_runner *runner, uint32_t index) {
    sim_mind *mind = runner->mind;
    const sim_call *call = runner->frames.nodes[index].call;
    sim_wish *wish = wish_at(runner, index);
    sim_route stand_in, *real = mind->route;
    if (runner->thought->walker != index) {
        sim_wish_grant(wish, &stand_in);
        if (is_walk(wish->status) &&
            sim_route_is_there(&mind->traits->profile, mind->position, wish->to, wish->within))
            stand_in.status = SIM_ROUTE_ARRIVED;
        mind->route = &stand_in;
    }
    sim_progress progress = call->word->act(mind, call->arguments);
    *wish = sim_wish_of(mind->route);
    mind->route = real;
    return progress;
}

/* What the actions at and below a node want. */
typedef struct urge {
    uint32_t walks;     /* how many of them count and want to go somewhere */
    uint32_t strongest; /* of those; 0 if none */
    uint32_t facer;     /* the first that wants to turn; 0 if none */
    sim_xz velocity;    /* m a tick */
} urge;

static float stride_of(const sim_mind *mind, bool run) {
    return run ? mind->traits->run_stride : mind->traits->stride;
}

static urge urge_of_action(const sim_runner *runner, uint32_t index) {
    const sim_wish *wish = wish_at(runner, index);
    urge it = {.facer = wish->face.x != 0 || wish->face.z != 0 ? index : 0};
    if (!is_walk(wish->status)) return it;
    sim_xz heading = sim_xz_unit(sim_xz_between(runner->mind->position, wish->to), (sim_xz){0, 0});
    return (urge){1, index, it.facer, sim_xz_scale(heading, stride_of(runner->mind, wish->run))};
}

/* Fuzzy states give the mean by degree. Elsewhere the first that wants to go somewhere goes. */
static urge urge_of(const sim_runner *runner, uint32_t index) {
    sim_node_kind kind = runner->frames.nodes[index].kind;
    if (kind == SIM_NODE_ACTION) return urge_of_action(runner, index);
    urge all = {0};
    float total = 0, greatest = 0;
    for (uint32_t child = 0; (child = sim_next_active_child(runner->frames, index, child));) {
        urge one = urge_of(runner, child);
        if (!all.facer) all.facer = one.facer;
        float degree = all.walks == 0 && one.walks > 0 ? 1 : 0;
        if (kind == SIM_NODE_FUZZY)
            degree = ((const sim_option_frame *)sim_frame_at(runner->frames, child))->weight;
        /* A state that is between two runs of its `do` has no say. */
        if (kind == SIM_NODE_FUZZY && !sim_frame_of(runner->frames, child)->child) continue;
        total += degree;
        if (one.walks == 0 || degree == 0) continue;
        all.walks += one.walks;
        all.velocity = sim_xz_advance(all.velocity, one.velocity, degree);
        if (degree > greatest) all.strongest = one.strongest;
        greatest = sim_max(greatest, degree);
    }
    if (total > 0) all.velocity = (sim_xz){all.velocity.x / total, all.velocity.z / total};
    return all;
}

static void set_speed(const sim_mind *mind, float speed) {
    float slack = 1 - speed / stride_of(mind, mind->route->run);
    mind->route->slack = slack < 1e-3f ? 0 : sim_min(slack, 1 - LEAST_PACE);
}

/* Sets off along a blended direction. False if the way is not clear. */
static bool walk_leg(sim_runner *runner, const urge *all, float speed) {
    sim_mind *mind = runner->mind;
    const sim_profile *profile = &mind->traits->profile;
    const sim_wish *strongest = wish_at(runner, all->strongest);
    float length = sim_max(LEAST_LEG, 2 * speed * (float)mind->traits->think_ticks);
    sim_xz end = sim_xz_advance(sim_xz_of(mind->position), all->velocity, length / speed);
    sim_vec3 place = {end.x, mind->position.y, end.z};
    if (profile->flies)
        place.y += sim_clamp(strongest->to.y - place.y, -length, length);
    else if (!sim_mind_place_to_stand(mind, end, &place) ||
             !sim_mover_reaches(mind->scene, profile, mind->position, place, END_OF_LEG))
        return false;
    runner->thought->walker = 0;
    *mind->route = (sim_route){.status = SIM_ROUTE_WAITING,
                               .to = place,
                               .within = END_OF_LEG,
                               .run = speed > mind->traits->stride,
                               .touch = strongest->touch};
    set_speed(mind, speed);
    return true;
}

void sim_wishes_settle(sim_runner *runner, uint32_t index) {
    sim_mind *mind = runner->mind;
    if (mind->leaping) return;
    urge all = urge_of(runner, index);
    float speed = sim_xz_length(all.velocity);
    bool balanced = all.walks > 1 && speed < LEAST_PACE * mind->traits->stride;
    if (all.walks > 1 && !balanced && walk_leg(runner, &all, speed)) return;
    uint32_t walker = all.walks > 0 && !balanced ? all.strongest : 0;
    if (!walker) {
        sim_mind_stand(mind);
        if (all.facer) mind->route->face = wish_at(runner, all.facer)->face;
    } else {
        if (walker != runner->thought->walker) sim_wish_grant(wish_at(runner, walker), mind->route);
        if (speed > 0) set_speed(mind, speed);
    }
    runner->thought->walker = walker;
}
