#include "cast/likeness.h"

static const float ELEVATION_STEP = 35 * DEGREE;

typedef struct easel {
    colour *corner; /* of this picture in the sheet */
    float nearest[LIKENESS_PIXELS][LIKENESS_PIXELS];
} easel;

static float area_of(sim_vec3 a, sim_vec3 b, float x, float y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static int pixel_from(float place) {
    return (int)clamped(ceilf(place - 0.5f), 0, LIKENESS_PIXELS);
}

/* x and y are in pixels, and z grows toward the eye. */
static void fill(easel *onto, sim_vec3 a, sim_vec3 b, sim_vec3 c, colour paint) {
    float whole = area_of(a, b, c.x, c.y);
    if (whole <= 0) return;
    int left = pixel_from(fminf(a.x, fminf(b.x, c.x))),
        right = pixel_from(fmaxf(a.x, fmaxf(b.x, c.x)));
    int bottom = pixel_from(fminf(a.y, fminf(b.y, c.y))),
        top = pixel_from(fmaxf(a.y, fmaxf(b.y, c.y)));
    for (int row = bottom; row < top; row++)
        for (int column = left; column < right; column++) {
            float x = (float)column + 0.5f, y = (float)row + 0.5f;
            float of_a = area_of(b, c, x, y), of_b = area_of(c, a, x, y),
                  of_c = area_of(a, b, x, y);
            float z = (of_a * a.z + of_b * b.z + of_c * c.z) / whole;
            if (of_a < 0 || of_b < 0 || of_c < 0 || z <= onto->nearest[row][column]) continue;
            onto->nearest[row][column] = z;
            onto->corner[row * SHEET_WIDTH + column] = paint;
        }
}

static colour shaded_from_above(const vertex *one) {
    colour paint = colour_mix(rgb(0x101828), one->colour, fminf(0.88f + 0.25f * one->normal.y, 1));
    paint.alpha = one->colour.alpha == DYED_ALPHA ? 128 : 255;
    return paint;
}

static void take_picture(const figure *of, sim_vec3 toward_eye, sim_vec3 *places, colour *corner) {
    const sculpture *mesh = &of->meshes[GRADE_FAIR];
    sim_vec3 right = vec_unit(vec_cross(vec(0, 1, 0), toward_eye)),
             up = vec_cross(toward_eye, right);
    float half = LIKENESS_PIXELS / 2.0f, pixels = half / of->radius;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        sim_vec3 at = placing_apply(&of->centred, mesh->vertices.items[i].position);
        places[i] = vec(half + vec_dot(at, right) * pixels, half + vec_dot(at, up) * pixels,
                        vec_dot(at, toward_eye) + 2 * of->radius);
    }
    easel onto = {.corner = corner};
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        const uint32_t *corners = mesh->indices.items + i;
        const vertex *first = &mesh->vertices.items[corners[0]];
        if (of->hidden_bone && first->bones[0] == of->hidden_bone) continue;
        fill(&onto, places[corners[0]], places[corners[1]], places[corners[2]],
             shaded_from_above(first));
    }
}

colour *likeness_sheet(const figure *of) {
    colour *sheet = allocate((size_t)SHEET_WIDTH * SHEET_HEIGHT, sizeof *sheet);
    sim_vec3 *places = allocate(of->meshes[GRADE_FAIR].vertices.count + 1, sizeof *places);
    for (int row = 0; row < LIKENESS_ELEVATIONS; row++)
        for (int column = 0; column < LIKENESS_BEARINGS; column++)
            take_picture(of,
                         vec_facing(TURN * (float)column / LIKENESS_BEARINGS,
                                    ELEVATION_STEP * ((float)row + 0.15f)),
                         places, sheet + (row * SHEET_WIDTH + column) * LIKENESS_PIXELS);
    free(places);
    return sheet;
}

int likeness_view(const lens *through, sim_vec3 sight, float yaw) {
    /* From straight above, it is the top of the picture that says which way is away. */
    sim_vec3 away = vec_along(sight, through->up, 4 * sight.y * sight.y);
    float turns = (atan2f(-away.x, -away.z) - yaw) / TURN;
    int column = (int)lroundf((turns - floorf(turns)) * LIKENESS_BEARINGS) % LIKENESS_BEARINGS;
    int row = (int)clamped(asinf(clamped(-sight.y, 0, 1)) / ELEVATION_STEP + 0.35f, 0,
                           LIKENESS_ELEVATIONS - 1);
    return row * LIKENESS_BEARINGS + column;
}
