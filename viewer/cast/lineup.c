#include "cast/lineup.h"

#include "cast/likeness.h"

/* Pixels of height from which each grade is wanted at low quality. */
static const float LEAST_PIXELS[GRADE_SPECK] = {480, 110, 36, 16};
static const float LEAST_SHADOWED = 8; /* pixels */
enum { BLOB_TRIANGLES = 2, SPECK_TRIANGLES = 2 };

void lineup_release(lineup *self) {
    troupe_release(&self->troupe);
    for (size_t i = 0; i < self->batches.count; i++) {
        free(self->batches.items[i].texels.items);
        free(self->batches.items[i].specks.items);
    }
    free(self->batches.items);

    free(self->blobs.items);
    free(self->candidates.items);
}

static size_t triangles_of(const lineup *self, size_t which, grade detail) {
    return self->troupe.figures.items[which].meshes[detail].indices.count / 3;
}

static texel texel_of(colour paint) {
    return (texel){paint.red / 255.0f, paint.green / 255.0f, paint.blue / 255.0f,
                   paint.alpha / 255.0f};
}

static batch *batch_of(lineup *self, size_t which, grade detail) {
    while (self->batches.count < self->troupe.figures.count * GRADES)
        *LIST_ADD(self->batches) = (batch){0};
    return &self->batches.items[which * GRADES + detail];
}

static void add_copy(lineup *self, size_t which, grade detail, const placing *skins, colour dye,
                     colour flash) {
    batch *onto = batch_of(self, which, detail);
    size_t bones = self->troupe.figures.items[which].bone_count;
    size_t count = onto->texels.count + 2 + 3 * bones;
    onto->texels.items =
        list_grown(onto->texels.items, &onto->texels.capacity, count, sizeof(texel));
    texel *next = onto->texels.items + onto->texels.count;
    *next++ = texel_of(dye);
    *next++ = texel_of(flash);
    for (const placing *skin = skins; skin < skins + bones; skin++) {
        *next++ = (texel){skin->x.x, skin->y.x, skin->z.x, skin->at.x};
        *next++ = (texel){skin->x.y, skin->y.y, skin->z.y, skin->at.y};
        *next++ = (texel){skin->x.z, skin->y.z, skin->z.z, skin->at.z};
    }
    onto->texels.count = count;
    onto->copies++;
    self->triangles += triangles_of(self, which, detail);
}

static void add_props(lineup *self, const performance *posed, grade detail, colour dye) {
    for (size_t i = 0; i < posed->prop_count; i++)
        add_copy(self, troupe_gear(&self->troupe, posed->props[i].what), detail,
                 &posed->props[i].where, dye, (colour){0});
}

static void empty_batches(lineup *self) {
    for (size_t i = 0; i < self->batches.count; i++) {
        batch *one = &self->batches.items[i];
        one->texels.count = one->specks.count = one->copies = 0;
    }
}

static void consider(lineup *self, const show *frame, const lens *through, float focal,
                     const char *species, subject one) {
    const role *part = one.role = troupe_role(&self->troupe, species);
    sim_vec3 middle = one.limp ? one.limp->centre
                               : vec_along(one.who->is.position, vec(0, 1, 0), part->height / 2);
    if (!lens_sees_ball(through, middle, part->reach)) return;
    float focus = focal / fmaxf(vec_distance(middle, frame->lens.eye), 0.1f);
    *LIST_ADD(self->candidates) =
        (candidate){one, part->first_figure + one.id % part->variants, middle,
                    focus * fmaxf(part->height, part->radius * 2), focus};
}

static const actor *among_fallen(const history *past, sim_id id) {
    for (size_t i = 0; i < past->fallen.count; i++)
        if (past->fallen.items[i].is.id == id) return &past->fallen.items[i];
    return NULL;
}

/* A corpse is drawn as bones only when there is no body to show for it. */
static bool has_body(const show *frame, const actor *corpse) {
    const history *past = frame->history;
    for (size_t i = 0; i < past->ragdolls.each.count; i++)
        if (past->ragdolls.each.items[i].remains == corpse->is.id) return true;
    for (size_t i = 0; i < past->fallen.count; i++) {
        const actor *body = &past->fallen.items[i];
        if (since(frame, body->does.fell_at) < DEATH_LINGERS &&
            vec_distance(body->is.position, corpse->is.position) < 1)
            return true;
    }
    return false;
}

static bool is_shown(lineup *self, const show *frame, const actor *who) {
    if (who->is.role == SIM_ROLE_THING)
        return troupe_is_remains(&self->troupe, who->is.species) && !has_body(frame, who);
    return who->is.role != SIM_ROLE_FOOD;
}

static void find_candidates(lineup *self, const show *frame, const lens *through,
                            bool for_shadows) {
    const history *past = frame->history;
    float focal = (float)frame->lens.height / 2 / tanf(frame->lens.fov / 2);
    self->candidates.count = 0;
    for (size_t i = 0; i < frame->actors.count; i++) {
        const actor *who = &frame->actors.items[i];
        sim_id id = who->is.id;
        if (!is_shown(self, frame, who)) continue;
        if (frame->first_person && id == frame->player && !for_shadows) continue;
        const ragdoll *limp = ragdoll_find(&past->ragdolls, id);
        consider(self, frame, through, focal, who->is.species,
                 (subject){NULL, id, who, limp, limp && limp->dead});
    }
    for (size_t i = 0; i < past->ragdolls.each.count; i++) {
        const ragdoll *limp = &past->ragdolls.each.items[i];
        if (actor_find(&frame->actors, limp->id)) continue;
        const actor *who = among_fallen(past, limp->id);
        /* A death that ends the run leaves its ragdoll no tick to fall in, so its clip plays. */
        double end = (double)past->tick / past->tick_rate;
        bool last =
            who && end - who->does.fell_at < 0.1 && frame->world && sim_world_outcome(frame->world);
        consider(self, frame, through, focal, limp->species,
                 (subject){NULL, limp->id, who, last ? NULL : limp, true});
    }
    for (size_t i = 0; i < past->fallen.count; i++) {
        const actor *who = &past->fallen.items[i];
        bool creature = who->is.role == SIM_ROLE_CREATURE || who->is.role == SIM_ROLE_PLAYER;
        if (creature && !actor_find(&frame->actors, who->is.id) &&
            !ragdoll_find(&past->ragdolls, who->is.id))
            consider(self, frame, through, focal, who->is.species,
                     (subject){NULL, who->is.id, who, NULL, true});
    }
}

/* A speck stands upright and holds nothing, which does not suit everyone. */
static grade grade_of(const candidate *one, float keenness) {
    const art *worn = one->is.role->art;
    bool needs_pose =
        one->is.limp || one->is.dead || (worn && worn->armed) || one->is.who->does.down;
    float pixels = one->pixels * keenness;
    grade detail = GRADE_FINEST;
    while (detail < GRADE_SPECK && pixels < LEAST_PIXELS[detail]) detail++;
    if (detail == GRADE_SPECK && needs_pose && pixels * 8 > LEAST_PIXELS[GRADE_COARSE])
        return GRADE_COARSE;
    return detail;
}

static bool has_blob(const candidate *one, float keenness) {
    return one->pixels * sqrtf(keenness) >= LEAST_SHADOWED;
}

static size_t cost_of(lineup *self, const candidate *one, grade detail) {
    if (detail == GRADE_SPECK) return SPECK_TRIANGLES;
    const subject *is = &one->is;
    size_t cost = triangles_of(self, one->figure, detail);
    if (!is->who) return cost;
    bool armed = is->role->art && is->role->art->armed;
    gear props[] = {armed ? is->role->weapons[0] : GEARS, armed ? is->role->weapons[1] : GEARS,
                    is->who->is.carrying ? GEAR_FRUIT : GEARS,
                    is->who->does.down ? GEAR_STARS : GEARS};
    for (int i = 0; i < 4; i++)
        if (props[i] != GEARS)
            cost += triangles_of(self, troupe_gear(&self->troupe, props[i]), detail);
    return cost;
}

/* Everyone is drawn as if smaller, until all fit the budget or all are specks. */
static float keenness_within(lineup *self, float keenness, size_t budget) {
    while (keenness > 1e-3f) {
        size_t cost = 0;
        for (size_t i = 0; i < self->candidates.count; i++) {
            const candidate *one = &self->candidates.items[i];
            cost += cost_of(self, one, grade_of(one, keenness));
            if (has_blob(one, keenness)) cost += BLOB_TRIANGLES;
        }
        /* A crowd whose specks alone take most of the budget still has its nearest in shape. */
        size_t specks = self->candidates.count * SPECK_TRIANGLES;
        if (cost <= budget || cost <= specks + budget / 4) return keenness;
        keenness *= 0.88f;
    }
    return keenness;
}

static void add_speck(lineup *self, const lens *through, const candidate *one, colour dye) {
    float width = 2 * self->troupe.figures.items[one->figure].radius * one->focus;
    const actor *who = one->is.who;
    int view =
        likeness_view(through, vec_unit(vec_sub(one->middle, through->eye)), who ? who->is.yaw : 0);
    batch *onto = batch_of(self, one->figure, GRADE_SPECK);
    float bounce =
        who ? fabsf(sinf(TURN * phase_of(&one->is))) * who->does.efforts[EFFORT_WALK] : 0;
    sim_vec3 at = vec_along(one->middle, vec(0, 0.05f, 0), one->is.role->height * bounce);
    *LIST_ADD(onto->specks) = (mark){at, dye, fmaxf(width, 2), (float)view};
    self->triangles += SPECK_TRIANGLES;
}

/* It lies on the terrain, unless the figure stands on something else. */
static void add_blob(lineup *self, const show *frame, const candidate *one) {
    static const float corners[][2] = {{-1, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, 1}, {1, -1}};
    const subject *is = &one->is;
    if (is->dead && !is->limp) return;
    sim_vec3 feet =
        is->limp ? vec_along(one->middle, vec(0, -1, 0), is->role->radius) : is->who->is.position;
    float above = feet.y - stage_ground(frame->stage, feet.x, feet.z);
    bool aloft = is->limp || is->role->flies || is->who->does.efforts[EFFORT_LEAP] > 0.3f;
    bool draped = above < 0.25f || aloft;
    float fading = draped ? 1 / (1 + 0.4f * fmaxf(above, 0)) : 1;
    float radius = is->role->radius * 1.5f, darkness = self->quality == QUALITY_LOW ? 105 : 40;
    for (int i = 0; i < 6; i++) {
        sim_vec3 at = vec(feet.x + corners[i][0] * radius, feet.y, feet.z + corners[i][1] * radius);
        if (draped) at.y = stage_ground(frame->stage, at.x, at.z);
        at.y += 0.03f;
        *LIST_ADD(self->blobs) =
            (mark){at, rgba(0, (uint8_t)(darkness * fading)), corners[i][0], corners[i][1]};
    }
    self->triangles += BLOB_TRIANGLES;
}

static colour dye_for(const show *frame, const subject *one) {
    return dye_of(frame->stage, one->role, one->id);
}

void lineup_gather(lineup *self, const show *frame, const lens *through, bool for_shadows) {
    const size_t first_person_triangles = 5000;
    empty_batches(self);
    self->blobs.count = self->triangles = 0;
    find_candidates(self, frame, through, for_shadows);
    bool low = self->quality == QUALITY_LOW;
    size_t budget = low ? LOW_QUALITY_TRIANGLES : HIGH_QUALITY_TRIANGLES;
    if (frame->first_person) budget -= first_person_triangles;
    float keenness = for_shadows ? keenness_within(self, 1.5f, budget / 4)
                                 : keenness_within(self, low ? 1 : 2.6f, budget);
    performance posed;
    for (size_t i = 0; i < self->candidates.count; i++) {
        const candidate *one = &self->candidates.items[i];
        grade detail = grade_of(one, keenness);
        colour dye = dye_for(frame, &one->is);
        if (!for_shadows && has_blob(one, keenness)) add_blob(self, frame, one);
        if (detail == GRADE_SPECK) {
            if (!for_shadows) add_speck(self, through, one, dye);
            continue;
        }
        perform(frame, &one->is, &posed);
        add_copy(self, one->figure, detail, posed.skins, dye, flash_of(frame, &one->is));
        add_props(self, &posed, detail, dye);
    }
}

void lineup_gather_first_person(lineup *self, const show *frame) {
    empty_batches(self);
    const actor *who = frame->first_person ? actor_find(&frame->actors, frame->player) : NULL;
    if (!who || who->is.role != SIM_ROLE_PLAYER) return;
    subject her = {troupe_role(&self->troupe, who->is.species), who->is.id, who, NULL, false};
    performance posed;
    perform_first_person(frame, &her, &posed);
    add_props(self, &posed, self->quality == QUALITY_LOW ? GRADE_FINE : GRADE_FINEST,
              dye_for(frame, &her));
}
