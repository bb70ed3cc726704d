/* A model with no art of ours is drawn as the very parts that a shot would meet. */
#include "cast/art.h"

#include <string.h>

static uint32_t hash_of(const char *text) {
    uint32_t hash = 0;
    for (; text && *text; text++) hash = hash * 31 + (uint8_t)*text;
    return hash;
}

/* The model's name picks three colours that go together. Parts with one name share one of them, and
 * so do a left and a right. */
static uint32_t paint_of(const char *model, const char *part) {
    static const uint32_t schemes[][3] = {{0xff8a3d, 0xffd98a, 0xc9502f},
                                          {0x3fa9f2, 0xc4ecff, 0x3560c9},
                                          {0xa580f2, 0xffc4e8, 0x6b4ac9},
                                          {0x2fc9b0, 0xfff0a8, 0x1f8a99}};
    if (part && strncmp(part, "left_", 5) == 0) part += 5;
    if (part && strncmp(part, "right_", 6) == 0) part += 6;
    return schemes[hash_of(model) % 4][hash_of(part) % 3];
}

static void add_piece(clay *self, uint32_t paint, const sim_piece *piece) {
    const sim_limb *part = &piece->limb;
    sim_vec3 half = part->half;
    placing where = {part->centre, vec_scale(part->axes[0], half.x),
                     vec_scale(part->axes[1], half.y),
                     vec_scale(part->axes[2], fmaxf(half.z, 0.005f))};
    bool capsule = strcmp(part->shape, "capsule") == 0;
    float straight = capsule ? fmaxf(half.y - half.x, 1e-3f) : half.y;
    sim_vec3 low = vec_along(part->centre, part->axes[1], -straight);
    sim_vec3 high = vec_along(part->centre, part->axes[1], straight);
    clay_paint(self, paint);
    if (part->points)
        for (const uint32_t *at = piece->triangles;
             at < piece->triangles + 3 * piece->triangle_count; at += 3)
            sculpt_triangle(&self->mesh, placing_apply(&where, part->points[at[0]]),
                            placing_apply(&where, part->points[at[1]]),
                            placing_apply(&where, part->points[at[2]]));
    else if (strcmp(part->shape, "sphere") == 0)
        clay_ball(self, paint, part->centre, half.x);
    else if (capsule)
        TUBE(self, paint, {low.x, low.y, low.z, half.x}, {high.x, high.y, high.z, half.x});
    else if (strcmp(part->shape, "cylinder") == 0)
        clay_rod(self, paint, low, half.x, high, half.x);
    else
        clay_block(self, paint, where);
}

/* On a part named "head", if a bone of that name carries it. */
static void add_face(clay *self, const sim_limb *head) {
    float size = fminf(head->half.x, head->half.y);
    sim_vec3 at =
        vec(size * 0.42f, head->centre.y + size * 0.25f, head->centre.z + head->half.z * 0.85f);
    clay_eyes(self,
              (gaze){.at = at, .radius = size * 0.38f, .pupil = size * 0.16f, .white = 0xffffff});
}

void sculpt_parts_of(clay *self, const stage *level, const char *model) {
    sim_piece piece;
    int32_t bone;
    for (size_t i = 0; sim_inspect_model_piece(level->level, model, i, &piece) &&
                       sim_inspect_part(level->level, model, i, &piece.limb, &bone);
         i++) {
        const sim_limb *part = &piece.limb;
        self->mesh.bone = (uint8_t)(bone + 1);
        add_piece(self, paint_of(model, part->name), &piece);
        if (part->name && strcmp(part->name, "head") == 0 &&
            self->mesh.bone == self->rig->bone[HEAD] && !part->points &&
            fabsf(part->centre.x) < 1e-3f)
            add_face(self, part);
    }
}
