#include "scenery/design.h"

#include "command.h"

static sim_piece body_piece(const cJSON *body) {
    const cJSON *size = json_member(body, "size");
    float half[3];
    for (int i = 0; i < 3; i++)
        half[i] =
            (float)cJSON_GetNumberValue(cJSON_IsArray(size) ? cJSON_GetArrayItem(size, i) : size) /
            2;
    return (sim_piece){.limb = {.shape = text_at(body, "shape"),
                                .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                .half = {half[0], half[1], half[2]}}};
}

static bool piece_at(const design *self, const stage *level, size_t index, sim_piece *piece) {
    if (self->source == FROM_PROP)
        return sim_inspect_prop_piece(level->level, self->index, index, piece);
    if (self->source == FROM_MODEL)
        return sim_inspect_model_piece(level->level, text_at(self->entry, "model"), index, piece);
    if (self->source != FROM_BODY || index > 0) return false;
    *piece = body_piece(self->entry);
    return true;
}

/* Plain shapes are told apart by their height, so a level of platforms can be read at a glance. */
static uint32_t stone_for(float half_height) {
    static const uint32_t stones[] = {0xecd2a0, 0xe8a27c, 0x93c9b8, 0xf2c572, 0xb7b4dc};
    return stones[(uint32_t)lroundf(half_height * 7) % COUNT_OF(stones)];
}

static finish finish_at(const design *self, const stage *level, size_t index,
                        const sim_piece *piece) {
    const char *model = text_at(self->entry, "model");
    const char *material = text_at(cJSON_GetArrayItem(self->parts, (int)index), "material");
    if (!material) material = text_at(self->entry, "material");
    bool door = text_at(self->entry, "door") && !model, loose = self->source == FROM_BODY;
    bool box = piece_is(piece, "box");
    if (!material && (door || loose)) material = box ? "wood" : "steel";
    finish look = finish_of(level, model ? model : text_at(self->entry, "name"), index,
                            piece->limb.shape, material);
    sim_vec3 half = piece->limb.half;
    if (!material && !model && look.trim == TRIM_COPING) look.colour = stone_for(half.y);
    if (door) look.trim = TRIM_BANDS;
    if (loose && box)
        look.trim = fminf(half.y, fminf(half.x, half.z)) > 0.2f ? TRIM_BRACES : TRIM_NONE;
    return look;
}

static sim_mesh_def mesh_of(const design *self, const stage *level) {
    sim_prop_info prop = {0};
    if (self->source == FROM_PROP) sim_inspect_prop(level->level, self->index, &prop);
    return prop.mesh;
}

static item stand_in_for(const sim_piece *piece, finish look) {
    if (look.form == FORM_UNSEEN || look.form == FORM_GLASS || look.form == FORM_BARS) return ITEMS;
    if (piece_is(piece, "box")) return ITEM_BOX;
    if (piece_is(piece, "cylinder")) return ITEM_CYLINDER;
    return piece_is(piece, "sphere") && look.form == FORM_FACED ? ITEM_BALL : ITEMS;
}

static void survey_pieces(design *self, const stage *level) {
    sim_piece piece;
    self->round = true;
    for (size_t i = 0; piece_at(self, level, i, &piece); i++) {
        const sim_limb *limb = &piece.limb;
        finish look = finish_at(self, level, i, &piece);
        bool leafy = look.form == FORM_LEAVES || look.form == FORM_NEEDLES;
        piece_bound(&piece, &self->low, &self->high);
        self->varied |= leafy || look.form == FORM_BOULDER;
        self->round &= (piece_is(&piece, "sphere") || look.form == FORM_BARK) &&
                       limb->centre.x == 0 && limb->centre.z == 0 && limb->axes[1].y == 1;
        if (leafy) self->canopy = fminf(self->high.x - self->low.x, self->high.z - self->low.z) / 2;
        if (!self->parts) self->stand_in = stand_in_for(&piece, look);
        self->paint = rgb(look.colour);
    }
}

design design_make(const stage *level, design_source source, const cJSON *entry, size_t index) {
    const char *model = text_at(entry, "model");
    design self = {.source = source,
                   .entry = entry,
                   .index = index,
                   .low = {INFINITY, INFINITY, INFINITY},
                   .high = {-INFINITY, -INFINITY, -INFINITY},
                   .stand_in = ITEMS};
    if (model)
        self.parts =
            json_member(json_member(json_member(level->scenario, "models"), model), "parts");
    sim_mesh_def mesh = mesh_of(&self, level);
    sim_segment deck;
    if (mesh.vertices) {
        for (uint32_t i = 0; i < mesh.vertex_count; i++)
            widen_box(&self.low, &self.high, mesh.vertices[i], 0);
    } else if (source == FROM_BRIDGE && sim_inspect_bridge(level->level, index, &deck)) {
        float margin = number_in(entry, "width", 0) / 2 + number_in(entry, "thickness", 0) + 1;
        widen_box(&self.low, &self.high, deck.from, margin);
        widen_box(&self.low, &self.high, deck.to, margin);
    } else {
        survey_pieces(&self, level);
    }
    return self;
}

static void carve_design(const design *self, const stage *level, carving *work) {
    const char *material = text_at(self->entry, "material");
    sim_mesh_def mesh = mesh_of(self, level);
    sim_segment deck;
    sim_piece piece;
    if (mesh.vertices)
        carve_mesh(work, &mesh, vec_distance(self->low, self->high) / 2,
                   finish_of(level, NULL, 0, "mesh", material));
    else if (self->source == FROM_BRIDGE && sim_inspect_bridge(level->level, self->index, &deck))
        carve_bridge(work, level, deck, number_in(self->entry, "width", 0),
                     number_in(self->entry, "thickness", 0), material);
    else
        for (size_t i = 0; piece_at(self, level, i, &piece); i++)
            carve(work, &piece, finish_at(self, level, i, &piece));
}

mould_id design_mould(design *self, const stage *level, kit *into, bool lavish, grain fineness,
                      uint32_t variant) {
    if (!self->varied) variant = 0;
    mould_id *id = &self->moulds[fineness][variant];
    if (*id) return *id;
    *id = kit_add(into);
    carving work = {
        .onto = kit_mould(into, *id), .grain = fineness, .lavish = lavish, .variant = variant};
    carve_design(self, level, &work);
    return *id;
}
