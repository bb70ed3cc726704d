#include "physics/outline.h"

static const sim_xz AXIS = {0, 0};

static float sign_of(float value) {
    return value < 0 ? -1.0f : 1.0f;
}

float sim_outline_distance(sim_body_outline outline, sim_xz point, sim_xz *inward) {
    if (!outline.square) {
        *inward = sim_xz_unit(sim_xz_scale(point, -1), (sim_xz){1, 0});
        return sim_xz_length(point) - outline.half.x;
    }
    sim_xz past = {fabsf(point.x) - outline.half.x, fabsf(point.z) - outline.half.z};
    sim_xz back = {-sign_of(point.x), -sign_of(point.z)};
    if (past.x > 0 && past.z > 0) {
        *inward = sim_xz_unit((sim_xz){back.x * past.x, back.z * past.z}, (sim_xz){back.x, 0});
        return sim_xz_length(past);
    }
    *inward = past.x > past.z ? (sim_xz){back.x, 0} : (sim_xz){0, back.z};
    return sim_max(past.x, past.z);
}

/* Keeps the part where dot(normal, p) <= offset (Sutherland and Hodgman, CACM 17(1), 1974). */
static void clip(const sim_face *face, sim_vec3 normal, float offset, sim_face *kept) {
    kept->count = 0;
    for (uint32_t i = 0, last = face->count - 1; i < face->count; last = i++) {
        sim_vec3 a = face->corners[last], b = face->corners[i];
        float past_a = sim_vec3_dot(normal, a) - offset, past_b = sim_vec3_dot(normal, b) - offset;
        if (kept->count + 2 > SIM_FACE_ROOM) return;
        if ((past_a > 0) != (past_b > 0))
            kept->corners[kept->count++] = sim_vec3_mix(a, b, past_a / (past_a - past_b));
        if (past_b <= 0) kept->corners[kept->count++] = b;
    }
}

static void clip_between(const sim_face *face, sim_vec3 normal, float low, float high,
                         sim_face *kept) {
    sim_face below;
    clip(face, normal, high, &below);
    clip(&below, sim_vec3_scale(normal, -1), -low, kept);
}

/* Whether a point lies strictly within the face as seen from above. */
static bool surrounds(const sim_face *face, sim_xz point) {
    bool left = false, right = false;
    for (uint32_t i = 0, last = face->count - 1; i < face->count; last = i++) {
        sim_xz edge = sim_xz_between(face->corners[last], face->corners[i]);
        if (sim_xz_dot(edge, edge) < 1e-10f) continue;
        float side = sim_xz_dot(sim_xz_right(edge),
                                sim_xz_advance(point, sim_xz_of(face->corners[last]), -1));
        left |= side <= 0;
        right |= side >= 0;
    }
    return left != right;
}

static float extreme_in_rectangle(sim_xz half, const sim_face *face, float sign) {
    sim_face strip, within;
    clip_between(face, (sim_vec3){1, 0, 0}, -half.x, half.x, &strip);
    clip_between(&strip, (sim_vec3){0, 0, 1}, -half.z, half.z, &within);
    float extreme = -FLT_MAX;
    for (uint32_t i = 0; i < within.count; i++)
        extreme = sim_max(extreme, sign * within.corners[i].y);
    return extreme;
}

static float extreme_on_edge(float radius, sim_vec3 a, sim_vec3 b, float sign) {
    sim_xz start = sim_xz_of(a), along = sim_xz_between(a, b);
    float length2 = sim_xz_dot(along, along);
    if (length2 < 1e-12f)
        return sim_xz_length(start) < radius ? sim_max(sign * a.y, sign * b.y) : -FLT_MAX;
    float nearest = -sim_xz_dot(start, along) / length2;
    sim_xz aside = sim_xz_advance(start, along, nearest);
    float chord2 = radius * radius - sim_xz_dot(aside, aside);
    if (chord2 <= 0) return -FLT_MAX;
    float half_chord = sqrtf(chord2 / length2);
    float enter = sim_max(nearest - half_chord, 0), leave = sim_min(nearest + half_chord, 1);
    if (enter > leave) return -FLT_MAX;
    return sim_max(sign * (a.y + (b.y - a.y) * enter), sign * (a.y + (b.y - a.y) * leave));
}

/* A plane's extreme over a disc is on the rim; if the face lacks that point, it is on an edge. */
static float extreme_in_disc(float radius, const sim_face *face, float sign) {
    float extreme = -FLT_MAX, peak = -FLT_MAX;
    for (uint32_t i = 0, last = face->count - 1; i < face->count; last = i++) {
        extreme =
            sim_max(extreme, extreme_on_edge(radius, face->corners[last], face->corners[i], sign));
        peak = sim_max(peak, sign * face->corners[i].y);
    }
    sim_xz lean = sim_xz_of(face->normal);
    if (fabsf(face->normal.y) <= 1e-4f * sim_xz_length(lean) || face->normal.y == 0) return extreme;
    sim_xz gradient = sim_xz_scale(lean, -1 / face->normal.y);
    /* Drawn in a little, so that an edge through that very point still crosses the disc. */
    sim_xz rim = sim_xz_scale(sim_xz_unit(gradient, AXIS), sign * radius * 0.9999f);
    if (!surrounds(face, rim)) return extreme;
    sim_vec3 known = face->corners[0];
    float height = known.y + sim_xz_dot(gradient, sim_xz_advance(rim, sim_xz_of(known), -1));
    return sim_max(extreme, sim_min(sign * height, peak));
}

float sim_outline_extreme(sim_body_outline outline, const sim_face *face, float sign) {
    return outline.square ? extreme_in_rectangle(outline.half, face, sign)
                          : extreme_in_disc(outline.half.x, face, sign);
}

static float depth_in_disc(float radius, const sim_face *face, bool flat, sim_xz *outward) {
    sim_xz nearest = AXIS;
    float least = FLT_MAX;
    for (uint32_t i = 0, last = face->count - 1; i < face->count; last = i++) {
        sim_xz start = sim_xz_of(face->corners[last]);
        sim_xz along = sim_xz_between(face->corners[last], face->corners[i]);
        float share = -sim_xz_dot(start, along) / sim_max(sim_xz_dot(along, along), 1e-12f);
        sim_xz point = sim_xz_advance(start, along, sim_clamp(share, 0, 1));
        if (sim_xz_dot(point, point) >= least) continue;
        least = sim_xz_dot(point, point);
        nearest = point;
    }
    float side = !flat && surrounds(face, AXIS) ? 1.0f : -1.0f;
    *outward = sim_xz_unit(sim_xz_scale(nearest, side), (sim_xz){1, 0});
    return radius + side * sqrtf(least);
}

/* The least overlap on the separating axes: the rectangle's two, and one across each edge. */
static float depth_in_rectangle(sim_xz half, const sim_face *face, sim_xz *outward) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < face->count + 2 && least > 0; i++) {
        sim_xz axis = i == face->count ? (sim_xz){1, 0} : (sim_xz){0, 1};
        if (i < face->count) {
            sim_xz edge = sim_xz_between(face->corners[i], face->corners[(i + 1) % face->count]);
            axis = sim_xz_unit(sim_xz_right(edge), axis);
        }
        float low = FLT_MAX, high = -FLT_MAX;
        for (uint32_t j = 0; j < face->count; j++) {
            low = sim_min(low, sim_xz_dot(axis, sim_xz_of(face->corners[j])));
            high = sim_max(high, sim_xz_dot(axis, sim_xz_of(face->corners[j])));
        }
        float depth = half.x * fabsf(axis.x) + half.z * fabsf(axis.z) + sim_min(high, -low);
        if (depth >= least) continue;
        least = depth;
        *outward = sim_xz_scale(axis, high < -low ? 1.0f : -1.0f);
    }
    return least;
}

float sim_outline_depth(sim_body_outline outline, const sim_face *face, float low, float high,
                        sim_xz *outward) {
    sim_face slice;
    clip_between(face, (sim_vec3){0, 1, 0}, low, high, &slice);
    if (slice.count == 0) return 0;
    if (outline.square) return depth_in_rectangle(outline.half, &slice, outward);
    bool upright = fabsf(face->normal.y) <= 1e-3f * sim_xz_length(sim_xz_of(face->normal));
    return depth_in_disc(outline.half.x, &slice, upright, outward);
}
