#include "world/bots/stealth.h"

#include "world/bots/contacts.h"
#include "world/bots/legs.h"

enum { SPOKES = 12, RINGS = 3, MOST_SAMPLES = 256 };
static const float BERTH = 1;     /* m kept from flames and beyond the range of a view */
static const float WIDER = 0.15f; /* radians on each side of a view */
static const float SAMPLE = 1;    /* m between the points of a route that it weighs */
static const float DETOUR = 30;   /* m that it walks to save one in view */
static const float FORESIGHT = 6; /* s for which it trusts a watcher to keep its course */
static const float PATIENCE = 20; /* s that it waits for a watcher to look away */
static const float TOUCHING = 4;  /* the danger of that, and of flames */

static sim_species_set hazards_of(const sim_seat *seat) {
    return seat->plan->avoid | seat->catalog->fires;
}

bool sim_stealth_is_wary(const sim_seat *seat) {
    sim_species_set hazards = hazards_of(seat);
    SIM_EACH_CONTACT(each, seat)
    if (sim_contact_is_in(each, hazards)) return true;
    return false;
}

static sim_vec3 foreseen(const sim_seat *seat, const sim_bot_contact *contact, float ahead) {
    float seconds = sim_min(sim_seat_since(seat, contact->sensed_at) + ahead, FORESIGHT);
    return sim_vec3_advance(contact->at, (sim_vec3){contact->velocity.x, 0, contact->velocity.z},
                            seconds);
}

/* A watcher that it has only heard may be looking any way. */
static float danger_from(const sim_seat *seat, const sim_bot_contact *contact, sim_vec3 at,
                         float ahead) {
    const sim_species *kind = sim_contact_species(seat, contact);
    const sim_sight *sight = &kind->sight;
    sim_vec3 there = foreseen(seat, contact, ahead);
    float distance = sim_vec3_distance(there, at);
    if (distance < kind->radius + seat->species->radius + BERTH) return TOUCHING;
    if (!sim_contact_is_in(contact, seat->plan->avoid) || distance > sight->range + BERTH) return 0;
    float half = sim_min(sight->cone / 2 + WIDER + seat->species->radius / distance, (float)SIM_PI);
    sim_xz toward = sim_xz_unit(sim_xz_between(there, at), contact->facing);
    if (sim_xz_length(contact->facing) > 0 &&
        sim_xz_dot(toward, contact->facing) < sim_xz_from_yaw(half).z)
        return 0;
    return sim_seat_is_clear(seat, SIM_AGENCY_SIGHT, sim_vec3_raise(there, sight->eye_height),
                             sim_vec3_raise(at, 0.95f * seat->species->height));
}

float sim_stealth_danger(const sim_seat *seat, sim_vec3 at, float ahead) {
    sim_species_set hazards = hazards_of(seat);
    float worst = 0;
    SIM_EACH_CONTACT(each, seat)
    if (sim_contact_is_in(each, hazards))
        worst = sim_max(worst, danger_from(seat, each, at, ahead));
    return worst;
}

typedef struct appraisal {
    float length, exposure;
    const sim_bot_contact *worst; /* the first hazard on the way */
} appraisal;

static void weigh_point(const sim_seat *seat, sim_vec3 at, float metres, appraisal *so_far) {
    sim_species_set hazards = hazards_of(seat);
    float ahead = so_far->length / sim_max(seat->species->speed, 0.1f);
    SIM_EACH_CONTACT(each, seat) {
        float danger = sim_contact_is_in(each, hazards) ? danger_from(seat, each, at, ahead) : 0;
        if (danger > 0 && !so_far->worst) so_far->worst = each;
        so_far->exposure += danger * metres;
    }
}

static void weigh(const sim_seat *seat, const sim_way *way, appraisal *so_far) {
    for (size_t i = 1; i < way->count; i++) {
        sim_vec3 from = way->points[i - 1].at, leg = sim_vec3_sub(way->points[i].at, from);
        float length = sim_vec3_length(leg);
        uint32_t samples = sim_cell_index(length / SAMPLE, MOST_SAMPLES) + 1;
        for (uint32_t sample = 1; sample <= samples; sample++) {
            sim_vec3 at = sim_vec3_advance(from, leg, (float)sample / (float)samples);
            if (sim_terrain_covers(&seat->scene->terrain, sim_xz_of(at)))
                at.y =
                    sim_max(at.y, sim_terrain_surface(&seat->scene->terrain, sim_xz_of(at)).height);
            so_far->length += length / (float)samples;
            weigh_point(seat, at, length / (float)samples, so_far);
        }
    }
}

float sim_stealth_exposure(const sim_seat *seat, const sim_way *way) {
    appraisal whole = {0};
    if (sim_stealth_is_wary(seat)) weigh(seat, way, &whole);
    return whole.exposure;
}

static float cost_of(const appraisal *route) {
    return route->length + DETOUR * route->exposure;
}

/* FLT_MAX if there is no such route, or it costs `limit` or more. */
static float cost_through(const sim_seat *seat, sim_vec3 through, sim_vec3 to, float within,
                          float limit) {
    appraisal route = {0};
    const sim_way *way;
    float rest = sim_vec3_distance(through, to) - within;
    if (sim_seat_distance(seat, through) < BERTH ||
        sim_seat_distance(seat, through) + rest >= limit ||
        sim_legs_ask(seat, seat->self.feet, through, 0, &way) != SIM_FOUND)
        return FLT_MAX;
    weigh(seat, way, &route);
    if (cost_of(&route) + rest >= limit ||
        sim_legs_ask(seat, through, to, within, &way) != SIM_FOUND)
        return FLT_MAX;
    weigh(seat, way, &route);
    return cost_of(&route);
}

/* It tries rings round the first hazard: close by its back, half way out, and beyond its sight. */
bool sim_stealth_way_round(sim_seat *seat, const sim_way *direct, sim_vec3 to, float within,
                           sim_vec3 *through) {
    appraisal straight = {0};
    weigh(seat, direct, &straight);
    if (!straight.worst) return false;
    const sim_species *kind = sim_contact_species(seat, straight.worst);
    sim_xz middle = sim_xz_of(foreseen(seat, straight.worst, 0));
    float nearest = kind->radius + seat->species->radius + 3 * BERTH;
    float farthest = sim_max(1.2f * kind->sight.range + 2 * BERTH, 2 * nearest);
    float least = cost_of(&straight) - BERTH;
    bool found = false;
    for (int i = 0; i < RINGS * SPOKES; i++) {
        int ring = i / SPOKES;
        float radius =
            nearest + (farthest - nearest) * (float)(ring * ring) / ((RINGS - 1) * (RINGS - 1));
        sim_xz spoke =
            sim_xz_from_yaw(2 * (float)SIM_PI * ((float)i + 0.5f * (float)ring) / SPOKES);
        sim_vec3 place;
        if (!sim_legs_place_at(seat, sim_xz_advance(middle, spoke, radius), &place)) continue;
        float cost = cost_through(seat, place, to, within, least);
        if (cost >= least) continue;
        least = cost;
        *through = place;
        found = true;
    }
    return found;
}

/* m at which a watcher hears a gait. */
static float earshot(const sim_seat *seat, const sim_species *kind, sim_gait gait) {
    float threshold = kind->hearing.threshold;
    return threshold > 0 ? sqrtf(seat->species->loudness.gaits[gait] / threshold) : 0;
}

static const sim_bot_contact *nearest_watcher(const sim_seat *seat) {
    const sim_bot_contact *nearest = NULL;
    float least = FLT_MAX;
    SIM_EACH_CONTACT(each, seat) {
        if (!sim_contact_is_in(each, seat->plan->avoid)) continue;
        const sim_species *kind = sim_contact_species(seat, each);
        float distance = sim_seat_distance(seat, foreseen(seat, each, 0));
        float reach = sim_max(kind->sight.range, earshot(seat, kind, SIM_GAIT_RUN));
        if (distance > 1.2f * reach + 3 * BERTH || distance >= least) continue;
        least = distance;
        nearest = each;
    }
    return nearest;
}

static bool walks_into_view(const sim_seat *seat, sim_xz direction) {
    for (int metres = 1; metres <= 2; metres++) {
        sim_vec3 at = sim_vec3_advance(seat->self.feet, (sim_vec3){direction.x, 0, direction.z},
                                       (float)metres);
        if (sim_stealth_danger(seat, at, 0.5f * (float)metres) > 0) return true;
    }
    return false;
}

bool sim_stealth_temper(sim_seat *seat) {
    sim_orders *orders = &seat->orders;
    sim_legs *legs = &seat->bot->legs;
    const sim_bot_contact *watcher = seat->plan->avoid ? nearest_watcher(seat) : NULL;
    if (!watcher) legs->waited = 0;
    if (!watcher || legs->flown || sim_xz_length(orders->move) == 0) return false;
    const sim_species *kind = sim_contact_species(seat, watcher);
    bool roams = kind->speed > 0 || kind->turn_rate > 0;
    /* It cannot tell which way one turns without keeping an eye on it. */
    if (roams) seat->gaze = sim_seat_toward(seat, foreseen(seat, watcher, 0));
    float wanted = sim_xz_length(orders->move) * sim_gait_stride(seat->traits, orders->gait);
    sim_xz direction = sim_xz_unit(orders->move, seat->self.facing);
    float distance = sim_seat_distance(seat, foreseen(seat, watcher, 0));
    if (sim_stealth_danger(seat, seat->self.feet, 0) > 0 &&
        watcher->facing.x + watcher->facing.z != 0) {
        orders->gait = SIM_GAIT_RUN;
    } else if (roams && (float)legs->waited * seat->seconds < PATIENCE &&
               walks_into_view(seat, direction)) {
        legs->waited++;
        orders->move = (sim_xz){0, 0};
        return true;
    } else {
        bool audible = distance < earshot(seat, kind, SIM_GAIT_WALK) + 2 * BERTH;
        orders->gait = audible && seat->traits->sneak_stride > 0 ? SIM_GAIT_SNEAK : SIM_GAIT_WALK;
    }
    float stride = sim_gait_stride(seat->traits, orders->gait);
    bool stops_short = sim_xz_length(orders->move) < 0.999f;
    orders->move = sim_xz_scale(direction, stops_short ? sim_min(wanted / stride, 1) : 1);
    return true;
}
