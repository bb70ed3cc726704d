#include "ai/going/velocities.h"

#include <stdbool.h>

static const float PARALLEL = 1e-5f;   /* the sine of an angle */
static const float SLACK = 1e-6f;      /* m */
static const float DEAD_AHEAD = 0.15f; /* of the radii, by which a course may miss the centre */

/* The stretch of a limit's edge that the earlier limits allow, in metres to the right of the edge's
 * point nearest to zero. */
typedef struct stretch {
    float low, high;
} stretch;

static bool clip_edge(const sim_limit *limits, uint32_t index, float longest, stretch *free) {
    sim_limit edge = limits[index];
    float half2 = longest * longest - edge.room * edge.room;
    if (half2 < 0) return false;
    free->high = sqrtf(half2);
    free->low = -free->high;
    sim_xz along = sim_xz_right(edge.toward);
    for (uint32_t i = 0; i < index; i++) {
        float rate = sim_xz_dot(along, limits[i].toward);
        float room = limits[i].room - edge.room * sim_xz_dot(edge.toward, limits[i].toward);
        if (rate > PARALLEL)
            free->high = sim_min(free->high, room / rate);
        else if (rate < -PARALLEL)
            free->low = sim_max(free->low, room / rate);
        else if (room < -SLACK)
            return false;
    }
    return free->low <= free->high + SLACK;
}

/* Seidel's incremental method: a broken limit puts the best move on its edge. Returns how many
 * limits *move keeps, which on entry is the best with none. */
static uint32_t approach(const sim_limit *limits, uint32_t count, sim_xz target, float longest,
                         sim_xz *move) {
    for (uint32_t i = 0; i < count; i++) {
        if (sim_xz_dot(*move, limits[i].toward) <= limits[i].room + SLACK) continue;
        stretch free;
        if (!clip_edge(limits, i, longest, &free)) return i;
        sim_xz along = sim_xz_right(limits[i].toward);
        *move = sim_xz_advance(sim_xz_scale(limits[i].toward, limits[i].room), along,
                               sim_clamp(sim_xz_dot(target, along), free.low, free.high));
    }
    return count;
}

sim_xz sim_velocity_choose(const sim_limit *limits, uint32_t count, sim_xz wanted, float longest) {
    float length2 = sim_xz_dot(wanted, wanted);
    sim_xz move =
        length2 > longest * longest ? sim_xz_scale(wanted, longest / sqrtf(length2)) : wanted;
    uint32_t kept = approach(limits, count, wanted, longest, &move);
    if (kept == count) return move;
    /* The move nearest to a very distant point goes farthest in its direction. */
    longest = sim_min(longest, fabsf(limits[kept].room));
    sim_xz away = sim_xz_scale(limits[kept].toward, -longest), escape = away;
    return approach(limits, kept, sim_xz_scale(away, 1000), longest, &escape) == kept ? escape
                                                                                      : move;
}

sim_limit sim_velocity_obstacle(const sim_encounter *meeting) {
    sim_xz offset = meeting->offset, closing = sim_xz_advance(meeting->own, meeting->theirs, -1);
    float distance2 = sim_xz_dot(offset, offset), radii = meeting->radii;
    float rate = 1 / meeting->horizon;
    sim_xz beyond = sim_xz_advance(closing, offset, -rate); /* from the centre of the cone's cap */
    float beyond2 = sim_xz_dot(beyond, beyond), ahead = sim_xz_dot(beyond, offset);
    sim_xz toward;
    float spare = 0; /* what the limit on the closing velocity allows */
    if (distance2 <= radii * radii) {
        toward = sim_xz_scale(offset, 1 / sqrtf(distance2));
    } else if (ahead < 0 && ahead * ahead > radii * radii * beyond2 &&
               beyond2 > radii * radii * rate * rate) {
        toward = sim_xz_scale(beyond, -1 / sqrtf(beyond2));
        spare = (sim_xz_dot(offset, toward) - radii) * rate;
    } else {
        sim_xz right = sim_xz_right(offset);
        float miss = sim_xz_dot(closing, right), leg = sqrtf(distance2 - radii * radii);
        bool goes_right = miss > DEAD_AHEAD * sim_min(radii, leg) * sim_xz_length(closing);
        toward = sim_xz_advance(sim_xz_scale(offset, radii / distance2), right,
                                (goes_right ? -leg : leg) / distance2);
    }
    return (sim_limit){toward, sim_xz_dot(meeting->own, toward) +
                                   meeting->share * (spare - sim_xz_dot(closing, toward))};
}
