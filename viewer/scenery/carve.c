/* What is built: shapes as they are, glass, bars, meshes and bridges. */
#include "scenery/carve.h"

sim_vec3 piece_point(const sim_piece *piece, uint32_t index) {
    const sim_limb *limb = &piece->limb;
    placing frame = {limb->centre, limb->axes[0], limb->axes[1], limb->axes[2]};
    return placing_apply(&frame, vec_scale(limb->points[index], limb->half.x));
}

void widen_box(sim_vec3 *low, sim_vec3 *high, sim_vec3 at, float margin) {
    *low = vec(fminf(low->x, at.x - margin), fminf(low->y, at.y - margin),
               fminf(low->z, at.z - margin));
    *high = vec(fmaxf(high->x, at.x + margin), fmaxf(high->y, at.y + margin),
                fmaxf(high->z, at.z + margin));
}

void piece_bound(const sim_piece *piece, sim_vec3 *low, sim_vec3 *high) {
    const sim_limb *limb = &piece->limb;
    for (uint32_t i = 0; i < limb->point_count; i++) widen_box(low, high, piece_point(piece, i), 0);
    placing box = {limb->centre, limb->axes[0], limb->axes[1], limb->axes[2]};
    box = placing_scaled(box, limb->half.x, limb->half.y, limb->half.z);
    for (int i = 0; i < 8 && !limb->points; i++)
        widen_box(low, high,
                  placing_apply(&box, vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1)), 0);
}

int carving_sides(const carving *self) {
    static const float sag[GRAINS] = {0.03f, 0.07f, 0.2f}; /* m from a side to the true circle */
    static const float least[GRAINS] = {10, 6, 4};
    float sides = TURN / 2 * sqrtf(self->half.x / (2 * sag[self->grain]));
    return 2 * (int)ceilf(clamped(sides, self->half.x < 0.15f ? 6 : least[self->grain], 64) / 2);
}

static void faced_box(carving *self) {
    /* A corner's bits are its x, y and z. Each side begins at its bottom left. */
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {5, 1, 3, 7}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {1, 0, 2, 3}, {4, 5, 7, 6}};
    placing extent = carving_extent(self);
    for (int i = 0; i < 6; i++) {
        sim_vec3 corners[4];
        for (int k = 0; k < 4; k++) {
            int bits = faces[i][k];
            corners[k] = placing_apply(
                &extent, vec(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1));
        }
        carve_face(self, corners, 4, corners[0]);
    }
}

static void faced_cylinder(carving *self) {
    int sides = carving_sides(self);
    placing extent = carving_extent(self);
    sim_vec3 top = vec_add(extent.at, extent.y), base = vec_sub(extent.at, extent.y);
    sim_vec3 rise = vec_sub(top, base);
    for (int i = 0; i < sides; i++) {
        float from = TURN * (float)i / (float)sides;
        float to = TURN * (float)((i + 1) % sides) / (float)sides;
        sim_vec3 a = placing_apply(&extent, vec(sinf(from), -1, cosf(from)));
        sim_vec3 b = placing_apply(&extent, vec(sinf(to), -1, cosf(to)));
        sim_vec3 side[] = {a, b, vec_add(b, rise), vec_add(a, rise)};
        carve_face(self, side, 4, vec_mix(a, b, (float)-i));
        carve_face(self, (sim_vec3[]){top, side[3], side[2]}, 3, top);
        self->onto->solid.paint = rgb(self->finish.colour);
        sculpt_triangle(&self->onto->solid, base, b, a);
    }
}

/* A flat hull has triangles on one side alone. */
static bool is_flat(const sim_piece *piece) {
    sim_vec3 sum = {0, 0, 0};
    float area = 0;
    for (const uint32_t *at = piece->triangles;
         at < piece->triangles + 3 * (size_t)piece->triangle_count; at += 3) {
        sim_vec3 a = piece_point(piece, at[0]);
        sim_vec3 one =
            vec_cross(vec_sub(piece_point(piece, at[1]), a), vec_sub(piece_point(piece, at[2]), a));
        sum = vec_add(sum, one);
        area += vec_length(one);
    }
    return vec_length(sum) > area / 2;
}

static void faced_hull(carving *self, const sim_piece *piece) {
    sim_vec3 low = vec(INFINITY, INFINITY, INFINITY), high = vec_scale(low, -1);
    piece_bound(piece, &low, &high);
    self->half = vec_scale(vec_sub(high, low), 0.5f);
    sim_vec3 origin = vec(low.x + self->half.x, low.y, low.z + self->half.z);
    bool flat = is_flat(piece);
    for (size_t i = 0; i < piece->triangle_count; i++) {
        sim_vec3 at[3];
        for (size_t k = 0; k < 3; k++) at[k] = piece_point(piece, piece->triangles[3 * i + k]);
        carve_face(self, at, 3, origin);
        if (flat) carve_face(self, (sim_vec3[]){at[0], at[2], at[1]}, 3, origin);
    }
}

/* A sphere, or a capsule. */
static void rounded(carving *self) {
    ring profile[36];
    int sides = carving_sides(self) + 2, bands = sides / 4;
    float radius = self->half.x, straight = self->half.y - radius;
    size_t count = 0;
    for (int i = -bands; i <= bands; i++) {
        float angle = TURN / 4 * (float)i / (float)bands;
        ring here = {abs(i) == bands ? 0 : radius * cosf(angle), radius * sinf(angle)};
        if (i <= 0) profile[count++] = (ring){here.radius, here.y - straight};
        if (i > 0 || (i == 0 && straight > 1e-4f))
            profile[count++] = (ring){here.radius, here.y + straight};
    }
    self->onto->solid.paint = rgba(self->finish.colour, self->finish.glows ? 0 : 255);
    sculpt_lathe(&self->onto->solid, self->frame, profile, count, sides);
}

static bool is_boxy(const sim_piece *piece) {
    return piece_is(piece, "box") || piece_is(piece, "wall");
}

static void faced(carving *self, const sim_piece *piece) {
    if (piece->limb.points)
        faced_hull(self, piece);
    else if (is_boxy(piece))
        faced_box(self);
    else if (piece_is(piece, "cylinder"))
        faced_cylinder(self);
    else
        rounded(self);
}

/* Bars along one axis of a box, round its outside; `counts` says how many over each other axis. */
static void bars_along(carving *self, int axis, const int counts[3], float thickness) {
    const float half[3] = {self->half.x, self->half.y, self->half.z};
    int first = (axis + 1) % 3, second = (axis + 2) % 3;
    for (int i = 0; i < counts[first]; i++)
        for (int k = 0; k < counts[second]; k++) {
            if (i > 0 && i < counts[first] - 1 && k > 0 && k < counts[second] - 1) continue;
            float at[3] = {0}, size[3] = {thickness, thickness, thickness};
            size[axis] = half[axis];
            if (counts[first] > 1)
                at[first] = half[first] * (2 * (float)i / (float)(counts[first] - 1) - 1);
            if (counts[second] > 1)
                at[second] = half[second] * (2 * (float)k / (float)(counts[second] - 1) - 1);
            placing bar = placing_at(vec(at[0], at[1], at[2]), size[0], size[1], size[2]);
            sculpt_box(&self->onto->solid, placing_within(&self->frame, &bar));
        }
}

static int bars_over(float half, float spacing) {
    return half < 0.11f ? 1 : 1 + (int)clamped(ceilf(2 * half / spacing), 1, 200);
}

static void cage(carving *self, float spacing, float thickness) {
    sim_vec3 half = self->half;
    int posts[3] = {bars_over(half.x, spacing), 1, bars_over(half.z, spacing)};
    int rails[3] = {bars_over(half.x, INFINITY), bars_over(half.y, INFINITY),
                    bars_over(half.z, INFINITY)};
    if (rails[1] > 1) bars_along(self, 1, posts, thickness);
    if (rails[1] == 1) rails[2] = posts[2], rails[0] = posts[0]; /* it lies flat, as a grid */
    if (half.x >= 0.11f) bars_along(self, 0, rails, thickness * 1.2f);
    if (half.z >= 0.11f) bars_along(self, 2, rails, thickness * 1.25f);
}

static void glazed(carving *self, const sim_piece *piece) {
    mould pane = {0};
    carving inner = *self;
    inner.onto = &pane;
    faced(&inner, piece);
    for (size_t i = 0; i < pane.solid.vertices.count; i++)
        pane.solid.vertices.items[i].colour.alpha = 60;
    sculpt_copy(&self->onto->clear, &pane.solid, placing_at(vec(0, 0, 0), 1, 1, 1));
    sculpture_release(&pane.solid);
    self->onto->solid.paint = rgb(0xf4f1e6);
    if (is_boxy(piece) && self->grain != GRAIN_FAR) cage(self, 2.7f, 0.035f);
}

void carve(carving *self, const sim_piece *piece, finish look) {
    const sim_limb *limb = &piece->limb;
    self->finish = look;
    self->frame = (placing){limb->centre, limb->axes[0], limb->axes[1], limb->axes[2]};
    self->half = limb->half;
    self->seed = self->variant * 977 + (uint32_t)lroundf(vec_dot(limb->centre, vec(131, 71, 37)));
    if (look.form == FORM_UNSEEN || carve_natural(self, piece)) return;
    if (look.form == FORM_BARS && is_boxy(piece)) {
        self->onto->solid.paint = rgb(look.colour);
        cage(self, self->grain == GRAIN_NEAR ? 0.3f : 0.9f, 0.035f);
    } else if (look.form == FORM_GLASS || look.form == FORM_BARS) {
        glazed(self, piece);
    } else {
        faced(self, piece);
        if (self->grain != GRAIN_FAR) carve_trim(self, piece);
    }
}

static sim_vec3 snapped(sim_vec3 at, float cell) {
    if (cell == 0) return at;
    return vec_scale(vec(roundf(at.x / cell), roundf(at.y / cell), roundf(at.z / cell)), cell);
}

void carve_mesh(carving *self, const sim_mesh_def *mesh, float radius, finish look) {
    static const float cells[GRAINS] = {0, 1.0f / 24, 1.0f / 7}; /* of the radius */
    if (look.form == FORM_UNSEEN) return;
    bool glass = look.form == FORM_GLASS;
    sculpture *onto = glass ? &self->onto->clear : &self->onto->solid;
    float cell = mesh->triangle_count > 400 ? radius * cells[self->grain] : 0;
    self->onto->two_sided = true;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * (size_t)mesh->triangle_count;
         at += 3) {
        sim_vec3 a = snapped(mesh->vertices[at[0]], cell), b = snapped(mesh->vertices[at[1]], cell);
        sim_vec3 c = snapped(mesh->vertices[at[2]], cell);
        /* Floors differ from walls, and walls by the way they face, also out of the sun. */
        sim_vec3 normal = vec_unit(vec_cross(vec_sub(b, a), vec_sub(c, a)));
        onto->paint = shaded(rgba(look.colour, glass ? 60 : 255),
                             1 - 0.14f * fabsf(normal.y) - 0.07f * fabsf(normal.x));
        sculpt_triangle(onto, a, b, c);
    }
}

static void bridge_posts(carving *self, const stage *level, const placing *deck) {
    sculpture *onto = &self->onto->solid;
    int spans = (int)clamped(roundf(self->half.z / 1.4f), 1, 200);
    for (int side = -1; side <= 1; side += 2) {
        sim_vec3 last = {0, 0, 0};
        for (int i = 0; i <= spans; i++) {
            sim_vec3 at =
                placing_apply(deck, vec((float)side, 1, 1.96f * (float)i / (float)spans - 0.98f));
            float ground = stage_ground(level, at.x, at.z);
            bool wet = level->info.has_sea && ground < level->info.sea_level;
            sim_vec3 foot = vec(at.x, wet ? ground - 0.2f : at.y - 2 * self->half.y - 0.1f, at.z);
            onto->paint = rgb(0x7d5233);
            sculpt_rod(onto, foot, 0.16f, vec(at.x, at.y + 0.4f, at.z), 0.14f, 6);
            at.y += 0.3f;
            onto->paint = rgb(0xf0dca8);
            if (i > 0 && self->grain == GRAIN_NEAR) {
                sim_vec3 sag = vec_add(vec_mix(last, at, 0.5f), vec(0, -0.13f, 0));
                sculpt_rod(onto, last, 0.035f, sag, 0.035f, 3);
                sculpt_rod(onto, sag, 0.035f, at, 0.035f, 3);
            }
            last = at;
        }
    }
}

static void bridge_planks(carving *self, const placing *deck) {
    sculpture *onto = &self->onto->solid;
    int planks = (int)clamped(roundf(self->half.z / 0.24f), 1, 400);
    for (int i = 0; i < planks; i++) {
        uint32_t name = (uint32_t)i;
        sim_vec3 at =
            vec(0.025f * wobble_of(name, 1), 0.6f, (float)(2 * i + 1) / (float)planks - 1);
        placing plank = placing_at(at, 1, 0.42f, 0.92f / (float)planks);
        onto->paint = shaded(rgb(self->finish.colour), 1.05f + 0.1f * wobble_of(name, 2));
        sculpt_box(onto, placing_within(deck, &plank));
    }
    placing beams = placing_at(vec(0, -0.3f, 0), 0.95f, 0.7f, 1);
    onto->paint = rgb(0x6f482d);
    sculpt_box(onto, placing_within(deck, &beams));
}

void carve_bridge(carving *self, const stage *level, sim_segment deck, float width, float thickness,
                  const char *material) {
    sim_vec3 run = vec_sub(deck.to, deck.from), along = vec_unit(run);
    sim_vec3 centre = vec_add(vec_mix(deck.from, deck.to, 0.5f), vec(0, -thickness / 2, 0));
    /* Sheared, and not tilted, as the simulation has it. */
    sim_piece box = {.limb = {.shape = "box",
                              .centre = centre,
                              .axes = {vec_unit(vec_cross(vec(0, 1, 0), along)), {0, 1, 0}, along},
                              .half = {width / 2, thickness / 2, vec_length(run) / 2}}};
    bool wooden = !material || strstr(material, "wood");
    finish look = finish_of(level, NULL, 0, "box", wooden ? "wood" : material);
    if (!wooden || self->grain == GRAIN_FAR) {
        carve(self, &box, look);
        return;
    }
    self->finish = look;
    self->frame = (placing){centre, box.limb.axes[0], box.limb.axes[1], along};
    self->half = box.limb.half;
    placing extent = carving_extent(self);
    bridge_planks(self, &extent);
    bridge_posts(self, level, &extent);
}
