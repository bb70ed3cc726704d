/* The volumes and the bones, in pen over the exhibit. */
#include "volumes/bench.h"

static const uint32_t LOOSE = 0xff8a30, BONE = 0xffffff;

colour volume_colour(const workshop *self, uint32_t index) {
    /* None is near the chosen volume's yellow, the bones' white, or the colour of skin. */
    static const uint32_t tints[] = {0x35e0ff, 0xff5fa2, 0x9dff4d, 0xb58cff, 0x2ff0c0, 0x5aa0ff};
    int32_t bone = bench_bone(self, index);
    if (self->shown.rig.own == 1) return rgb(tints[index % COUNT_OF(tints)]);
    return rgb(bone < 0 ? LOOSE : tints[(size_t)bone % COUNT_OF(tints)]);
}

static sim_vec3 drawn_at(const workshop *self, int32_t bone, sim_vec3 at_rest) {
    return vec_scale(placing_apply(&self->shown.skins[bone + 1], at_rest), self->shown.enlarged);
}

static void sketch_volume(workshop *self, uint32_t index) {
    sim_piece piece;
    if (!sim_inspect_model_piece(editor_stage(self->model)->level, volumes_model(self->model),
                                 index, &piece))
        return;
    int32_t bone = bench_bone(self, index);
    sim_limb *part = &piece.limb;
    part->centre = drawn_at(self, bone, part->centre);
    part->half = vec_scale(part->half, self->shown.enlarged);
    for (int i = 0; i < 3; i++)
        part->axes[i] = placing_turn(&self->shown.skins[bone + 1], part->axes[i]);
    bool chosen = index == self->chosen, marked = chosen || index == self->hovered;
    colour tint = chosen ? rgb(PANEL_ACCENT) : volume_colour(self, index);
    float body = chosen ? 0.36f : marked ? 0.4f : self->shown.veil == MESH_HIDDEN ? 0.3f : 0.16f;
    pen_piece(&self->sketch, &piece,
              (ink){.tint = tint,
                    .width = marked         ? 3
                             : part->points ? 1.6f
                                            : 2,
                    .bold = true},
              colour_faded(tint, body));
    if (marked && !chosen && part->name)
        pen_label(&self->sketch, part->centre, (ink){.tint = tint, .bold = true}, "%s", part->name);
}

static void sketch_bones(workshop *self) {
    const sim_level *level = editor_stage(self->model)->level;
    const char *model = volumes_model(self->model);
    int32_t own = bench_bone(self, self->chosen);
    property unused;
    bool choosing = self->ui.menu.id.what == BENCH_PROPERTY &&
                    self->ui.menu.id.index == sidebar_property(self, "bone", &unused);
    sim_bone_info bone, parent;
    for (int32_t i = 0; sim_inspect_bone(level, model, (size_t)i, &bone); i++) {
        sim_vec3 joint = drawn_at(self, i, bone.at);
        colour tint = rgb(i == own ? PANEL_ACCENT : BONE);
        if (bone.parent >= 0 && sim_inspect_bone(level, model, (size_t)bone.parent, &parent))
            pen_line(&self->sketch, drawn_at(self, bone.parent, parent.at), joint,
                     (ink){.tint = rgba(BONE, 210), .width = 1.2f, .bold = true});
        pen_dot(&self->sketch, joint,
                (ink){.tint = tint, .width = i == own ? 10 : 6, .bold = true});
        if (choosing) pen_label(&self->sketch, joint, (ink){.tint = tint}, "%s", bone.name);
    }
}

void bench_sketch(workshop *self, const show *frame) {
    pen_begin(&self->sketch, frame->stage, &frame->lens);
    self->sketch.reach = frame->lens.far_distance;
    for (uint32_t i = 0; i < thing_count(self->model, THING_VOLUME); i++)
        if (i != self->chosen) sketch_volume(self, i);
    sketch_volume(self, self->chosen);
    sketch_bones(self);
}
