#include "volumes/exhibit.h"

#include "cast/troupe.h"
#include "scenery/design.h"

static const float DRAWN_RADIUS = 20; /* m */
static const uint32_t PLASTER = 0xb9a795;

static void take_mesh(exhibit *self, const sim_mesh_def *mesh) {
    self->rest.paint = rgb(PLASTER);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i += 3)
        sculpt_triangle(&self->rest, mesh->vertices[mesh->indices[i]],
                        mesh->vertices[mesh->indices[i + 1]], mesh->vertices[mesh->indices[i + 2]]);
}

/* As a creature that wears it is drawn. `worn` may be NULL. */
static void take_figure(exhibit *self, const stage *level, const char *model, const art *worn) {
    clay lump = {.rig = &self->rig, .grain = exhibit_radius(self) * 0.003f};
    if (worn)
        worn->sculpt(&lump, 0);
    else
        sculpt_parts_of(&lump, level, model);
    self->rest = lump.mesh;
    colour dye = rgb(worn ? worn->dyes[0] : 0xffffff);
    for (size_t i = 0; i < self->rest.vertices.count; i++) {
        colour *own = &self->rest.vertices.items[i].colour;
        if (own->alpha != DYED_ALPHA) continue;
        *own =
            (colour){(uint8_t)(own->red * dye.red / 255), (uint8_t)(own->green * dye.green / 255),
                     (uint8_t)(own->blue * dye.blue / 255), 255};
    }
}

/* As a prop is drawn. */
static void take_carving(exhibit *self, const stage *level) {
    kit moulds = {0};
    const cJSON *prop = cJSON_GetArrayItem(json_member(level->scenario, "props"), 0);
    design plan = design_make(level, FROM_PROP, prop, 0);
    mould *carved = kit_mould(&moulds, design_mould(&plan, level, &moulds, true, GRAIN_NEAR, 0));
    self->rest = carved->solid;
    carved->solid = (sculpture){0};
    kit_release(&moulds);
}

static void take_look(exhibit *self, const stage *level, const char *model) {
    sim_prop_info prop = {0};
    sim_inspect_prop(level->level, 0, &prop);
    exhibit_release(self);
    self->rig = rig_make(level, model);
    const art *worn = prop.mesh.vertices ? NULL : art_for(level, NULL, model, &self->rig);
    self->has_file = prop.mesh.vertices;
    self->from_parts = !prop.mesh.vertices && !worn;
    if (prop.mesh.vertices)
        take_mesh(self, &prop.mesh);
    else if (worn || self->rig.own > 1)
        take_figure(self, level, model, worn);
    else
        take_carving(self, level);
    if (prop.mesh.vertices || self->rig.count == 1) return;
    for (size_t i = 0; i < self->rest.vertices.count; i++)
        *LIST_ADD(self->posed.vertices) = self->rest.vertices.items[i];
    for (size_t i = 0; i < self->rest.indices.count; i++)
        *LIST_ADD(self->posed.indices) = self->rest.indices.items[i];
}

void exhibit_read(exhibit *self, const stage *level, const char *model, bool afresh) {
    sim_piece piece;
    self->low = vec(INFINITY, INFINITY, INFINITY);
    self->high = vec_scale(self->low, -1);
    for (size_t i = 0; sim_inspect_model_piece(level->level, model, i, &piece); i++)
        piece_bound(&piece, &self->low, &self->high);
    if (afresh || self->from_parts) take_look(self, level, model);
    for (size_t i = 0; i < self->rest.vertices.count; i++)
        widen_box(&self->low, &self->high, self->rest.vertices.items[i].position, 0);
}

void exhibit_settle(exhibit *self) {
    float radius = exhibit_radius(self);
    self->enlarged = DRAWN_RADIUS / radius;
    self->table = exhibit_middle(self);
    /* At the model's own ground, unless that would be far from it. */
    self->table.y = self->low.y < radius / 2 && self->high.y > 0 ? 0 : self->low.y;
    self->table_radius = 1.15f * radius;
    self->cell = round_length(radius / 2.5f);
}

static void skin(exhibit *self) {
    for (size_t i = 0; i < self->posed.vertices.count; i++) {
        const vertex *from = &self->rest.vertices.items[i];
        vertex *to = &self->posed.vertices.items[i];
        to->position = to->normal = vec(0, 0, 0);
        for (int k = 0; k < 4; k++) {
            if (from->weights[k] == 0) continue;
            const placing *bone = &self->skins[from->bones[k]];
            float weight = from->weights[k] / 255.0f;
            to->position = vec_along(to->position, placing_apply(bone, from->position), weight);
            to->normal = vec_along(to->normal, placing_turn(bone, from->normal), weight);
        }
    }
}

void exhibit_pose(exhibit *self, const stage *level, const char *model, const char *clip_played,
                  float time) {
    pose joints;
    sim_figure_pose played;
    size_t known = 0;
    pose_rest(&joints, &self->rig);
    pose_stretch(&joints, CROSSES, vec(0, 0, 0));
    /* The simulation's own pose, with none of a figure's acting, since that is what shots meet. */
    if (clip_played && sim_inspect_clip(level->level, model, clip_played, time, &played))
        for (; known < self->rig.own; known++) {
            const sim_bone_pose *bone = known ? &played.bones[known - 1] : &played.root;
            self->skins[known] =
                (placing){bone->origin, bone->axes[0], bone->axes[1], bone->axes[2]};
        }
    pose_resolve(&joints, known, self->skins);
    skin(self);
    if (self->posed.vertices.count) self->revision++;
}

void exhibit_release(exhibit *self) {
    sculpture_release(&self->rest);
    sculpture_release(&self->posed);
    rig_release(&self->rig);
    self->rest = self->posed = (sculpture){0};
    self->rig = (rig){0};
    self->revision++;
}
