/* How space and time are spent: collision volumes, partition cells, levels of detail and phases. */
#include "overlays/kinds.h"
#include "text.h"

#include <string.h>

enum { MOST_POSED = 48, MOST_LIMBS = 128, MOST_BOXED = 400, MOST_MARKED = 2000 };
static const float POSED_WITHIN = 14; /* points that a body must span for its limbs to show */

static void draw_mesh(overlays *self, uint32_t prop, ink edges, colour fill) {
    sim_prop_info info;
    if (!sim_inspect_prop(self->frame->stage->level, prop, &info)) return;
    for (size_t i = 0; i < info.mesh.triangle_count; i++) {
        sim_vec3 at[3];
        for (size_t k = 0; k < 3; k++) {
            sim_vec3 own = vec_scale(info.mesh.vertices[info.mesh.indices[3 * i + k]], info.scale);
            at[k] = vec_along(
                vec_along(vec_along(info.origin, info.axes[0], own.x), info.axes[1], own.y),
                info.axes[2], own.z);
        }
        for (int k = 0; k < 3; k++) pen_line(&self->pen, at[k], at[(k + 1) % 3], edges);
        pen_face(&self->pen, at[0], at[1], at[2], fill);
    }
}

static void draw_solids(overlays *self) {
    static const uint32_t tints[] = {CYAN, VIOLET, ORANGE};
    static const char *const names[] = {"Solid", "Lets bodies, sight or shots by",
                                        "Door or obstacle"};
    bool used[3] = {0};
    sim_solid_info solid;
    for (size_t i = 0; sim_inspect_solid(self->frame->stage->level, self->frame->world, i, &solid);
         i++) {
        int kind = solid.door || strcmp(solid.what, "obstacle") == 0
                       ? 2
                       : (solid.passes &
                          (SIM_AGENCY_WALKING | SIM_AGENCY_SIGHT | SIM_AGENCY_BULLETS)) != 0;
        used[kind] = true;
        /* Art may stand out of its volume, so those close by show through it. */
        bool close =
            vec_distance(solid.piece.limb.centre, self->pen.lens.eye) < self->pen.reach / 4;
        ink edges = piercing(dashed(plain(tints[kind], 255, 1.5f), solid.open ? 0.2f : 0), close);
        colour fill = rgba(tints[kind], solid.open ? 0 : 60);
        if (!solid.mesh)
            pen_piece(&self->pen, &solid.piece, edges, fill);
        else if (pen_shows(&self->pen, solid.piece.limb.centre, vec_length(solid.piece.limb.half)))
            draw_mesh(self, solid.index, plain(tints[kind], 170, 1), fill);
    }
    for (int kind = 0; kind < 3; kind++)
        if (used[kind]) legend_add(self, SWATCH_AREA, tints[kind], "%s", names[kind]);
}

static void draw_rigid_bodies(overlays *self) {
    const body_list *bodies = &self->frame->history->bodies;
    for (size_t i = 0; i < bodies->count; i++) {
        const sim_body_info *body = &bodies->items[i];
        sim_piece piece = {.limb = {.shape = body->shape,
                                    .centre = body->centre,
                                    .half = vec_scale(body->size, 0.5f)}};
        sim_vec3 pivot = vec(body->turn[0], body->turn[1], body->turn[2]);
        for (int k = 0; k < 3; k++) {
            sim_vec3 axis = vec(k == 0, k == 1, k == 2),
                     twice = vec_scale(vec_cross(pivot, axis), 2);
            piece.limb.axes[k] =
                vec_add(vec_along(axis, twice, body->turn[3]), vec_cross(pivot, twice));
        }
        uint32_t tint = body->asleep ? SLATE : PINK;
        pen_piece(&self->pen, &piece, plain(tint, 255, 1.5f), rgba(tint, 60));
    }
    if (bodies->count) legend_add(self, SWATCH_AREA, PINK, "Rigid body, grey if asleep");
}

/* The world is at the end of the tick, and the picture on the way there. */
static void draw_limbs(overlays *self, const actor *whose) {
    const show *frame = self->frame;
    sim_limb limbs[MOST_LIMBS];
    limbs[0].size = sizeof *limbs;
    size_t count;
    sim_figure_pose pose;
    const actor *now = actor_find(&frame->history->now, whose->is.id);
    if (!now || !sim_inspect_figure(frame->world, whose->is.id, &pose) ||
        sim_world_limbs(frame->world, whose->is.id, limbs, MOST_LIMBS, &count, NULL) != SIM_OK)
        return;
    for (size_t i = 0; i < count && i < MOST_LIMBS; i++) {
        sim_piece piece = {0};
        if (limbs[i].points) sim_inspect_model_piece(frame->stage->level, pose.model, i, &piece);
        piece.limb = limbs[i];
        piece.limb.centre = vec_add(limbs[i].centre, vec_sub(whose->is.position, now->is.position));
        ink edges = piercing(plain(MINT, 255, whose == self->subject ? 1.9f : 1.5f), true);
        pen_piece(&self->pen, &piece, edges, rgba(MINT, 60));
        bool is_large = vec_length(limbs[i].half) > 30 * pen_grain(&self->pen, piece.limb.centre);
        if (whose == self->subject && limbs[i].name && is_large)
            pen_label(&self->pen, piece.limb.centre, edges, "%s", limbs[i].name);
    }
}

static void draw_mover(overlays *self, const sim_entity *is, float radius, float height) {
    const char *body =
        cJSON_GetStringValue(json_member(stage_species(self->frame->stage, is->species), "body"));
    sim_vec3 ahead = vec_facing(is->yaw, 0);
    sim_piece piece = {.limb = {.shape = "cylinder",
                                .centre = raised(is->position, height / 2),
                                .axes = {{ahead.z, 0, -ahead.x}, {0, 1, 0}, ahead},
                                .half = {radius, height / 2, radius}}};
    if (body && strcmp(body, "box") == 0) {
        piece.limb.shape = "box";
        piece.limb.half.z = overlay_trait(self, is->species, "length") / 2;
    }
    pen_piece(&self->pen, &piece, plain(YELLOW, 255, 1.5f), rgba(YELLOW, 22));
}

void overlay_collision(overlays *self) {
    const show *frame = self->frame;
    draw_solids(self);
    draw_rigid_bodies(self);
    const actor *one;
    for (size_t i = 0; (one = overlay_body(self, i, MOST_BOXED)); i++) {
        if (frame->first_person && one->is.id == frame->player) continue;
        float height = overlay_trait(self, one->is.species, "height");
        draw_mover(self, &one->is, overlay_trait(self, one->is.species, "radius"), height);
        if (frame->world && i < MOST_POSED &&
            height > POSED_WITHIN * pen_grain(&self->pen, one->is.position))
            draw_limbs(self, one);
    }
    if (frame->actors.count) legend_add(self, SWATCH_LINE, YELLOW, "Body that moves");
    if (frame->actors.count && frame->world)
        legend_add(self, SWATCH_AREA, MINT, "Posed limb that shots hit");
    if (!frame->world)
        legend_note(self, "This trace plays from its frames: no limbs, and doors as they start.");
    if (self->legend->count == 0) legend_note(self, "There is nothing but the terrain.");
}

static uint32_t heat_of(uint32_t bodies) {
    return bodies <= 1 ? BLUE : bodies <= 4 ? VIOLET : bodies <= 16 ? PINK : ORANGE;
}

static void draw_cell(const sim_cell_info *cell, void *user) {
    pen *with = &((overlays *)user)->pen;
    sim_vec3 corners[SIM_OUTLINE_MAX_CORNERS + 1] = {0}, middle = {0};
    for (uint32_t i = 0; i <= cell->corner_count; i++) {
        sim_map_point corner = cell->corners[i == cell->corner_count ? 0 : i];
        corners[i] = vec(corner.x, 0, corner.z);
        if (i > 0) middle = vec_mix(middle, corners[i], 1 / (float)i);
    }
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        pen_ground_line(with, corners[i], corners[i + 1], piercing(plain(WHITE, 235, 1.6f), true));
        if (i >= 2 && cell->bodies)
            pen_ground_face(with, corners[0], corners[i - 1], corners[i],
                            rgba(heat_of(cell->bodies), 115));
    }
    sim_vec3 at = pen_ground(with, middle.x, middle.z);
    if (cell->bodies > 1 && vec_distance(middle, corners[0]) > 40 * pen_grain(with, at))
        pen_label(with, at, plain(WHITE, 255, 1), "%u", cell->bodies);
}

static void draw_reach(sim_vec3 low, sim_vec3 high, void *user) {
    pen *with = &((overlays *)user)->pen;
    if (high.x - low.x > 70 * pen_grain(with, low))
        pen_box(with, low, high, plain(CYAN, 170, 1), NO_FILL);
    else if (high.x - low.x < 12 * pen_grain(with, low))
        pen_dot(with, vec_mix(low, high, 0.5f), piercing(plain(CYAN, 255, 5), true));
}

static void draw_pair(sim_id a, sim_id b, void *user) {
    overlays *self = user;
    const actor *first = actor_find(&self->frame->actors, a),
                *second = actor_find(&self->frame->actors, b);
    if (first && second)
        pen_line(&self->pen, first->is.position, second->is.position, plain(YELLOW, 190, 1.2f));
}

void overlay_cells(overlays *self) {
    sim_partition_survey survey = {
        .cell = draw_cell, .box = draw_reach, .pair = draw_pair, .user = self};
    sim_error error;
    if (sim_inspect_partition(self->frame->world, &survey, &error) != SIM_OK) {
        legend_note(self, "%s", error.message);
        return;
    }
    const sim_level_info *info = &self->frame->stage->info;
    for (int row = 1; survey.strip_width > 0 && (float)row * survey.strip_width < info->extent_z;
         row++) {
        float z = (float)row * survey.strip_width;
        pen_ground_line(&self->pen, vec(0, 0, z), vec(info->extent_x, 0, z),
                        dashed(plain(MINT, 220, 1.5f), 1));
    }
    legend_add(self, SWATCH_AREA, heat_of(1), "1 body");
    legend_add(self, SWATCH_AREA, heat_of(4), "2 to 4");
    legend_add(self, SWATCH_AREA, heat_of(16), "5 to 16");
    legend_add(self, SWATCH_AREA, heat_of(17), "More");
    legend_add(self, SWATCH_LINE, CYAN, "Reach in a tick");
    legend_add(self, SWATCH_LINE, YELLOW, "Pair found");
    if (survey.strip_width > 0) legend_add(self, SWATCH_DASHES, MINT, "Strip swept for pairs");
    uint64_t bodies = survey.bodies;
    legend_note(
        self,
        "Partition \"%s\": %s bodies at full detail. Of %s pairs it compares %s and finds %s.%s",
        survey.kind, text_count(bodies).text, text_count(bodies * (bodies - 1) / 2).text,
        text_count(survey.compared).text, text_count(survey.pairs).text,
        survey.cell_side > 0 ? " Its cells serve queries." : "");
}

static const uint32_t LEVEL_TINTS[] = {[SIM_LEVEL_FULL] = YELLOW,
                                       [SIM_LEVEL_CONE] = PINK,
                                       [SIM_LEVEL_RANGE] = VIOLET,
                                       [SIM_LEVEL_FAR] = BLUE};

typedef struct poll {
    const sim_world *world;
    const actor *whose;
} poll;

static void classify_detail(const sim_vec3 *places, size_t count, int32_t *zones,
                            const void *user) {
    const poll *asked = user;
    sim_detail_level *levels = allocate(count + 1, sizeof *levels);
    sim_inspect_detail_at(asked->world, asked->whose->is.id, places, count, levels);
    for (size_t i = 0; i < count; i++)
        zones[i] = levels[i] == SIM_LEVEL_FAR ? -1 : (int32_t)levels[i];
    free(levels);
}

static colour fill_detail(int32_t zone, const void *user) {
    (void)user;
    return rgba(LEVEL_TINTS[zone], zone == SIM_LEVEL_FULL ? 95 : 115);
}

static ink border_detail(int32_t lower, int32_t higher, const void *user) {
    (void)user;
    return plain(LEVEL_TINTS[lower < 0 ? higher : lower], 255, 2);
}

void overlay_detail(overlays *self) {
    static const char *const names[] = {"Full", "Cone, no rays", "Range alone", "Far, hopping"};
    const show *frame = self->frame;
    size_t counts[4] = {0}, marked = 0;
    poll asked = {frame->world, self->subject};
    self->pen.reach *= 4; /* it is about what is far off */
    for (size_t i = 0; i < frame->actors.count; i++) {
        const actor *one = &frame->actors.items[i];
        sim_detail_level level;
        if (one->is.role != SIM_ROLE_CREATURE ||
            sim_inspect_detail(frame->world, one->is.id, &level, NULL) != SIM_OK)
            continue;
        if (!asked.whose) asked.whose = one;
        counts[level]++;
        if (!pen_shows(&self->pen, one->is.position, 2) || marked++ >= MOST_MARKED) continue;
        pen_dot(&self->pen,
                raised(one->is.position, overlay_trait(self, one->is.species, "height") + 0.4f),
                (ink){rgb(LEVEL_TINTS[level]), 9, .bold = true});
    }
    sim_detail_level level;
    if (!asked.whose) {
        legend_note(self, "There are no creatures.");
    } else if (!sim_inspect_detail_at(frame->world, asked.whose->is.id, &frame->lens.eye, 1,
                                      &level)) {
        legend_note(self, "This scenario keeps everyone at full detail.");
    } else {
        float half =
            fminf(self->pen.reach,
                  2 * number_in(json_member(frame->stage->scenario, "detail"), "far", 200) +
                      self->pen.reach / 8);
        pen_zones(&self->pen, &(zoning){frame->lens.eye, half, 96, classify_detail, fill_detail,
                                        border_detail, &asked});
        legend_note(self,
                    "The ground shows the level that \"%s\" is due there. This view changes none.",
                    asked.whose->is.species);
    }
    self->pen.reach /= 4;
    for (size_t i = 0; asked.whose && i < 4; i++)
        legend_add(self, SWATCH_DOT, LEVEL_TINTS[i], "%s: %s", names[i],
                   text_count(counts[i]).text);
}

void overlay_phases(overlays *self) {
    const history *past = self->frame->history;
    sim_timing timing = {.size = sizeof timing};
    sim_inspect_timing(self->frame->world, &timing);
    if (past->costs.count == 0) {
        legend_note(self, "No tick has been timed yet.");
        return;
    }
    double total = 0;
    for (size_t phase = 0; phase < timing.phase_count && phase < MOST_PHASES; phase++) {
        double mean = 0;
        for (size_t i = 0; i < past->costs.count; i++)
            mean += past->costs.items[i].seconds[phase] / (double)past->costs.count;
        total += mean;
        static const uint32_t tints[MOST_PHASES] = {SLATE,  YELLOW, PINK, CYAN,
                                                    ORANGE, BLUE,   MINT, VIOLET};
        legend_add(self, SWATCH_AREA, tints[phase], "%s %.0f \u00b5s", timing.phase_names[phase],
                   mean * 1e6);
    }
    legend_note(self,
                "A tick takes %.3f ms, or %.1f%% of its %.0f ms, with %s on %u thread%s. Means of "
                "the last %zu ticks.",
                total * 1e3, 100 * total * past->tick_rate, 1e3 / past->tick_rate, timing.simd,
                timing.threads, timing.threads == 1 ? "" : "s", past->costs.count);
}
