/* Shapes as a draughtsman draws them: true edges, outlines that follow the eye, and a shaded skin.
 */
#include "overlays/pen.h"

#include <string.h>

static const float CREASE = 0.9995f; /* cosine above which two triangles are one face */
enum { MOST_COMPARED = 256 /* triangles of a hull; a larger one shows every edge */ };

static sim_vec3 placed(const sim_limb *limb, sim_vec3 local) {
    sim_vec3 at = vec_along(limb->centre, limb->axes[0], local.x);
    return vec_along(vec_along(at, limb->axes[1], local.y), limb->axes[2], local.z);
}

/* Only the side toward the eye, so that the skin is one layer thick. */
static void skin(pen *self, sim_vec3 inside, sim_vec3 a, sim_vec3 b, sim_vec3 c, colour fill) {
    if (fill.alpha == 0) return;
    sim_vec3 normal = vec_unit(vec_cross(vec_sub(b, a), vec_sub(c, a)));
    float depth = vec_dot(normal, vec_sub(a, inside));
    if (fabsf(depth) > 1e-4f && depth * vec_dot(normal, vec_sub(self->lens.eye, a)) < 0) return;
    float lit = (depth < 0 ? -1.0f : 1.0f) * vec_dot(normal, vec(0.4f, 0.85f, 0.3f));
    pen_face(self, a, b, c,
             colour_mix(fill, rgba(lit > 0 ? 0xffffff : 0x101040, fill.alpha), fabsf(lit) * 0.25f));
}

static void draw_box(pen *self, const sim_limb *limb, ink edges, colour fill) {
    sim_vec3 half = limb->half, corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = placed(limb, vec(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                      i & 4 ? half.z : -half.z));
    for (int axis = 0; axis < 3; axis++) {
        int bit = 1 << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
        for (int i = 0; i < 8; i++)
            if (!(i & bit)) pen_line(self, corners[i], corners[i | bit], edges);
        for (int i = 0; i <= (half.z > 0 ? bit : 0); i += bit) {
            skin(self, limb->centre, corners[i], corners[i | u], corners[i | u | v], fill);
            skin(self, limb->centre, corners[i], corners[i | u | v], corners[i | v], fill);
        }
    }
}

/* Two rings `straight` m above and below the centre, closed by domes or by flat ends. */
static void skin_round(pen *self, const sim_limb *limb, float straight, bool domed, colour fill) {
    float radius = limb->half.x, size = radius / pen_grain(self, limb->centre);
    if (fill.alpha == 0 || size < 2) return;
    int sides = (int)clamped(3 * sqrtf(size), 6, 24), bands = domed ? sides / 4 : 1;
    for (int i = 0; i < sides; i++) {
        sim_vec3 ways[2] = {vec_facing(TURN * (float)i / (float)sides, 0),
                            vec_facing(TURN * (float)(i + 1) / (float)sides, 0)};
        sim_vec3 last[2] = {0}, next[2];
        for (int ring = 0; ring < 2 * bands + 2; ring++) {
            bool upper = ring > bands;
            float angle = TURN / 4 * (float)(ring - bands - upper) / (float)bands;
            float y = (upper ? straight : -straight) + (domed ? radius * sinf(angle) : 0);
            for (int k = 0; k < 2; k++)
                next[k] = placed(limb, vec_along(vec(0, y, 0), ways[k], radius * cosf(angle)));
            if (ring > 1) skin(self, limb->centre, last[0], last[1], next[0], fill);
            if (ring > 0 && ring <= 2 * bands)
                skin(self, limb->centre, last[1], next[1], next[0], fill);
            memcpy(last, next, sizeof last);
        }
    }
}

static void draw_round(pen *self, const sim_limb *limb, bool domed, ink edges, colour fill) {
    float radius = limb->half.x, straight = fmaxf(limb->half.y - (domed ? radius : 0), 0);
    sim_vec3 view = vec_unit(vec_sub(limb->centre, self->lens.eye));
    sim_vec3 side = vec_scale(vec_unit(vec_cross(view, limb->axes[1])), radius);
    ink girdle = edges;
    if (domed)
        girdle = (ink){colour_faded(edges.tint, 0.55f), fminf(edges.width, 1), edges.dash,
                       edges.bold, edges.pierces};
    for (int end = -1; end <= 1; end += 2) {
        sim_vec3 middle = placed(limb, vec(0, straight * (float)end, 0));
        if (straight > 0)
            pen_line(self, vec_along(middle, side, (float)end),
                     vec_along(vec_mix(middle, limb->centre, 2), side, (float)end), edges);
        if (domed)
            pen_arc(self, middle, side, vec_scale(vec_cross(side, view), (float)end), TURN / 2,
                    edges);
        if (!domed || ((end > 0 || straight > 0) && radius > 12 * pen_grain(self, middle)))
            pen_arc(self, middle, vec_scale(limb->axes[0], radius),
                    vec_scale(limb->axes[2], radius), TURN, girdle);
    }
    skin_round(self, limb, straight, domed, fill);
}

static sim_vec3 normal_of(const sim_piece *piece, const uint32_t *triangle) {
    const sim_vec3 *points = piece->limb.points;
    return vec_unit(vec_cross(vec_sub(points[triangle[1]], points[triangle[0]]),
                              vec_sub(points[triangle[2]], points[triangle[0]])));
}

/* Of the two triangles that share an edge, the first draws it, unless they lie flat. */
static bool draws_edge(const sim_piece *piece, const uint32_t *triangle, uint32_t from,
                       uint32_t to) {
    if (piece->triangle_count > MOST_COMPARED) return true;
    for (size_t i = 0; i < (size_t)piece->triangle_count * 3; i++) {
        const uint32_t *other = piece->triangles + i / 3 * 3;
        if (other[i % 3] == to && other[(i + 1) % 3] == from)
            return other > triangle &&
                   vec_dot(normal_of(piece, triangle), normal_of(piece, other)) < CREASE;
    }
    return true;
}

static void draw_hull(pen *self, const sim_piece *piece, ink edges, colour fill) {
    const sim_limb *limb = &piece->limb;
    for (uint32_t i = 0; piece->triangle_count == 0 && i < limb->point_count; i++)
        pen_dot(self, placed(limb, vec_scale(limb->points[i], limb->half.x)),
                (ink){edges.tint, 4, .bold = edges.bold});
    for (size_t i = 0; i < piece->triangle_count; i++) {
        const uint32_t *triangle = piece->triangles + 3 * i;
        sim_vec3 at[3];
        for (int k = 0; k < 3; k++)
            at[k] = placed(limb, vec_scale(limb->points[triangle[k]], limb->half.x));
        for (int k = 0; k < 3; k++)
            if (draws_edge(piece, triangle, triangle[k], triangle[(k + 1) % 3]))
                pen_line(self, at[k], at[(k + 1) % 3], edges);
        sim_vec3 outward = vec_unit(vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])));
        skin(self, vec_sub(at[0], outward), at[0], at[1], at[2], fill);
    }
}

void pen_piece(pen *self, const sim_piece *piece, ink edges, colour fill) {
    const sim_limb *limb = &piece->limb;
    float radius = limb->points ? 0 : vec_length(limb->half);
    for (uint32_t i = 0; limb->points && i < limb->point_count; i++)
        radius = fmaxf(radius, vec_length(limb->points[i]) * limb->half.x);
    if (!limb->shape || !pen_shows(self, limb->centre, edges.bold ? INFINITY : radius)) return;
    if (limb->points)
        draw_hull(self, piece, edges, fill);
    else if (strcmp(limb->shape, "box") == 0 || strcmp(limb->shape, "wall") == 0)
        draw_box(self, limb, edges, fill);
    else
        draw_round(self, limb, strcmp(limb->shape, "cylinder") != 0, edges, fill);
}

static sim_piece upright(const char *shape, sim_vec3 centre, sim_vec3 half) {
    return (sim_piece){.limb = {.shape = shape,
                                .centre = centre,
                                .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                .half = half}};
}

void pen_box(pen *self, sim_vec3 low, sim_vec3 high, ink edges, colour fill) {
    sim_piece box = upright("box", vec_mix(low, high, 0.5f), vec_scale(vec_sub(high, low), 0.5f));
    pen_piece(self, &box, edges, fill);
}

void pen_post(pen *self, const char *shape, sim_vec3 feet, float radius, float height, ink edges,
              colour fill) {
    sim_piece post =
        upright(shape, vec(feet.x, feet.y + height / 2, feet.z), vec(radius, height / 2, radius));
    pen_piece(self, &post, edges, fill);
}
