#include "volumes/gizmo.h"

#include "hud/comic.h"

static const float CASING = 1.6f; /* points */

/* Each handle is painted twice: a little larger in ink, and then in its colour. */
typedef struct coat {
    const gizmo *of;
    canvas *onto;
    colour paint;
    float swell; /* points */
} coat;

colour axis_colour(int axis) {
    static const uint32_t paints[] = {0xff5a52, 0x6fe04e, 0x4aa8ff};
    return rgb(paints[axis]);
}

/* In points. */
static bool locate(const coat *with, sim_vec3 point, sim_vec3 *at) {
    *at = vec(0, 0, 0);
    bool ahead = lens_project(&with->of->lens, point, &at->x, &at->y);
    *at = vec_scale(*at, 1 / with->of->scale);
    return ahead;
}

static void stroke(const coat *with, sim_vec3 from, sim_vec3 to, float width) {
    if (locate(with, from, &from) && locate(with, to, &to))
        canvas_line(with->onto, from.x, from.y, to.x, to.y, width + 2 * with->swell, with->paint);
}

static void paint_arrow(const coat *with, sim_vec3 centre, sim_vec3 tip) {
    stroke(with, vec_mix(centre, tip, 0.14f), vec_mix(centre, tip, 0.92f), 3);
    if (!locate(with, centre, &centre) || !locate(with, tip, &tip)) return;
    sim_vec3 way = vec_unit(vec_sub(tip, centre));
    sim_vec3 base = vec_along(tip, way, -12 - with->swell);
    tip = vec_along(tip, way, 7 + 2.8f * with->swell);
    float half = 7 + 1.5f * with->swell;
    canvas_triangle(with->onto, (float[]){tip.x, base.x - way.y * half, base.x + way.y * half},
                    (float[]){tip.y, base.y + way.x * half, base.y - way.x * half}, with->paint);
}

static void paint_plane(const coat *with, int axis) {
    sim_vec3 corners[4], at;
    float xs[4], ys[4];
    gizmo_plane_corners(with->of, axis, corners);
    for (int i = 0; i < 4; i++) {
        if (!locate(with, corners[i], &at)) return;
        xs[i] = at.x;
        ys[i] = at.y;
        stroke(with, corners[i], corners[(i + 1) % 4], 1.2f);
    }
    colour veil = with->paint;
    veil.alpha = 150;
    if (with->swell == 0) canvas_polygon(with->onto, xs, ys, 4, veil);
}

static void paint_ring(const coat *with, int axis, bool whole) {
    for (int i = 0; i < RING_STEPS; i++) {
        sim_vec3 from, to;
        bool starts = gizmo_ring_point(with->of, axis, i, &from);
        bool ends = gizmo_ring_point(with->of, axis, i + 1, &to);
        if (whole || (starts && ends)) stroke(with, from, to, 3.4f);
    }
}

static void paint_handle(const coat *with, handle which, bool alone) {
    sim_vec3 centre = with->of->box.centre, place = gizmo_place(with->of, which), at;
    float half = 6 + with->swell;
    if (which.form == HANDLE_ARROW) paint_arrow(with, centre, place);
    if (which.form == HANDLE_PLANE) paint_plane(with, which.axis);
    if (which.form == HANDLE_RING) paint_ring(with, which.axis, alone);
    if (which.form == HANDLE_FACE && with->swell == 0) stroke(with, centre, place, 1.4f);
    if (!locate(with, place, &at)) return;
    if (which.form == HANDLE_FREE) canvas_disc(with->onto, at.x, at.y, half, with->paint);
    if (which.form == HANDLE_FACE || which.form == HANDLE_WHOLE)
        canvas_box(with->onto, (area){at.x - half, at.y - half, 2 * half, 2 * half},
                   2 + with->swell, with->paint);
}

void gizmo_paint(const gizmo *self, handle lit, bool alone, canvas *onto) {
    handle all[MOST_HANDLES] = {lit};
    for (size_t i = alone ? 1 : gizmo_handles(self, all); i-- > 0;) {
        handle one = all[i];
        bool picked = one.form == lit.form && one.axis == lit.axis && one.side == lit.side;
        bool central = one.form == HANDLE_FREE || one.form == HANDLE_WHOLE;
        colour paint = picked ? rgb(YELLOW) : central ? rgb(WHITE) : axis_colour(one.axis);
        paint_handle(&(coat){self, onto, rgb(INK), CASING}, one, alone);
        paint_handle(&(coat){self, onto, paint, 0}, one, alone);
    }
}
