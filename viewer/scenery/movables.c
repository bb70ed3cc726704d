/* Food, pick-ups and other things, rigid bodies with their joints, and obstacles. */
#include "scenery/scenery.h"

static bool is_remains(const stage *level, const char *name) {
    const cJSON *each;
    cJSON_ArrayForEach (each, json_member(level->scenario, "species")) {
        const char *leaves = text_at(each, "leaves");
        if (leaves && !strcmp(leaves, name)) return true;
    }
    return false;
}

/* By what it does, so that a user's own pick-up or fire is known for one. A waterfall is all spray,
 * which is an effect. */
static item item_for(const cJSON *species, bool food) {
    const cJSON *gives = json_member(species, "gives");
    if (food) return ITEM_FRUIT;
    if (number_in(gives, "health", 0) > 0) return ITEM_MEDKIT;
    if (number_in(gives, "ammo", 0) > 0 || text_at(gives, "weapon")) return ITEM_AMMO;
    if (number_in(json_member(species, "flames"), "damage", 0) > 0) return ITEM_LOGS;
    return number_in(species, "noise", 0) > 0 ? ITEMS : ITEM_CAIRN;
}

void movables_make(scenery *self) {
    const stage *level = self->stage;
    const cJSON *each;
    cJSON_ArrayForEach (each, json_member(level->scenario, "species")) {
        const char *role = text_at(each, "role");
        bool food = role && !strcmp(role, "food");
        if (!food && (!role || strcmp(role, "thing") != 0)) continue;
        keepsake one = {each->string, item_for(each, food), 0, number_in(each, "radius", 0.3f),
                        number_in(each, "height", 0.5f)};
        /* A corpse is drawn as whoever left it, but loot is itself. */
        if (one.item == ITEM_CAIRN && !text_at(each, "model") && is_remains(level, each->string))
            continue;
        if (text_at(each, "model")) {
            *LIST_ADD(self->designs) = design_make(level, FROM_MODEL, each, 0);
            one.design = (uint32_t)self->designs.count;
        }
        *LIST_ADD(self->keepsakes) = one;
    }
    self->first_body = self->designs.count;
    cJSON_ArrayForEach (each, json_member(level->scenario, "bodies"))
        *LIST_ADD(self->designs) = design_make(level, FROM_BODY, each, 0);
    self->body_count = self->designs.count - self->first_body;
}

/* For low quality, which has no others. It fades as what casts it rises from the terrain. */
static void show_shadow(scenery *self, sim_vec3 at, float radius) {
    if (self->lavish || !self->stage->heights) return;
    float ground = stage_ground(self->stage, at.x, at.z);
    float darkness = 170 / (1 + fmaxf(at.y - ground, 0) / 6);
    show_patch(self, vec(at.x, ground, at.z), 1.7f * radius, rgba(0x0c2018, (uint8_t)darkness));
}

/* It pops up, a little too far. */
static float growth_of(const scenery *self, const show *frame, sim_id id) {
    for (size_t i = 0; i < self->news.count; i++) {
        if (self->news.items[i]->id != id) continue;
        float left = 1 - clamped(show_age(frame, self->news.items[i]) / 0.5f, 0.02f, 1);
        return 1 + left * left * (1.7f - 2.7f * left);
    }
    return 1;
}

/* Turned as it tumbles, if it has been kicked. */
static placing tumbled_place(const show *frame, const sim_entity *is) {
    sim_bearing bearing;
    if (!frame->world || !sim_inspect_bearing(frame->world, is->id, &bearing))
        return placing_turned(is->position, 1, is->yaw);
    sim_vec3 foot = bearing.origin;
    const actor *now = actor_find(&frame->history->now, is->id);
    if (now) foot = vec_add(foot, vec_sub(is->position, now->is.position));
    return (placing){foot, bearing.axes[0], bearing.axes[1], bearing.axes[2]};
}

static void show_keepsake(scenery *self, const sighting *view, const keepsake *kind,
                          const sim_entity *is) {
    grain fineness = grain_of(self, view, is->position, kind->radius + kind->height);
    if (fineness == GRAINS) return;
    for (size_t i = 0; i < self->carried.count; i++)
        if (self->carried.items[i] == is->id) return;
    placing where = tumbled_place(view->frame, is);
    float grown = growth_of(self, view->frame, is->id);
    if (kind->design) {
        design *model = &self->designs.items[kind->design - 1];
        float scale = grown * (model->high.y > 0 ? kind->height / model->high.y : 1);
        show_design(self, model, fineness, is->id % 6, placing_scaled(where, scale, scale, scale),
                    UNTINTED);
        return;
    }
    item which = kind->item;
    if (which == ITEMS) return;
    placing turn = placing_turned(vec(0, 0, 0), grown, TURN * chance_of(is->id, 1));
    if (which == ITEM_MEDKIT || which == ITEM_AMMO) {
        float phase = (float)fmod(view->frame->seconds * 1.6 + is->id, TURN);
        turn = placing_turned(vec(0, 0.2f + 0.06f * sinf(2 * phase), 0), 1.2f * grown, phase);
        if (fineness != GRAIN_FAR)
            show_patch(self, is->position, 2.8f * kind->radius,
                       rgba(which == ITEM_AMMO ? 0xffe46a : 0xc8ffe0, 210));
    }
    if (which == ITEM_FRUIT && fineness != GRAIN_FAR) show_shadow(self, is->position, kind->radius);
    if (which == ITEM_FRUIT && fineness == GRAIN_FAR) which = ITEM_PLAIN_FRUIT;
    where = placing_within(&where, &turn);
    item_show(&self->kit, which,
              placing_scaled(where, 2 * kind->radius, kind->height, 2 * kind->radius), UNTINTED);
}

static void show_keepsakes(scenery *self, const sighting *view) {
    const actor_list *actors = &view->frame->actors;
    for (size_t i = 0; i < actors->count; i++) {
        const sim_entity *is = &actors->items[i].is;
        if (is->role != SIM_ROLE_FOOD && is->role != SIM_ROLE_THING) continue;
        for (size_t k = 0; k < self->keepsakes.count; k++)
            if (is->species && !strcmp(is->species, self->keepsakes.items[k].species))
                show_keepsake(self, view, &self->keepsakes.items[k], is);
    }
}

static placing body_place(const show *frame, size_t index) {
    const history *past = frame->history;
    const sim_body_info *now = &past->bodies.items[index];
    const sim_body_info *was =
        index < past->bodies_before.count ? &past->bodies_before.items[index] : now;
    float alike = 0, q[4], square = 1e-12f;
    for (int i = 0; i < 4; i++) alike += was->turn[i] * now->turn[i];
    for (int i = 0; i < 4; i++) {
        q[i] = mixed(alike < 0 ? -was->turn[i] : was->turn[i], now->turn[i], frame->share);
        square += q[i] * q[i];
    }
    float x = q[0], y = q[1], z = q[2], w = q[3], s = 2 / square;
    return (placing){vec_mix(was->centre, now->centre, frame->share),
                     {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                     {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                     {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
}

/* One body of a chain is drawn as a few links, each at right angles to the last. */
static void show_links(scenery *self, const sighting *view, size_t index, placing where) {
    const body_list *bodies = &view->frame->history->bodies;
    float length = bodies->items[index].size.y;
    if (length == 0) { /* frames do not say, but the nearest link is that far off */
        length = 2;
        for (size_t other = index - 1; other <= index + 1; other += 2)
            if (other >= self->body_count && other < bodies->count)
                length = fminf(
                    length, vec_distance(bodies->items[other].centre, bodies->items[index].centre));
    }
    grain fineness = grain_of(self, view, where.at, fmaxf(length, 2));
    if (fineness == GRAINS) return;
    if (fineness == GRAIN_FAR) {
        item_show(&self->kit, ITEM_BOX, placing_scaled(where, 0.06f, length / 2, 0.06f),
                  rgb(0x6d7686));
        return;
    }
    int count = 2 * (int)clamped(roundf(length / 0.55f), 1, 16);
    float pitch = length / (float)count;
    for (int i = 0; i < count; i++) {
        placing link =
            placing_turned(vec(0, pitch * (float)i - length / 2, 0), pitch, TURN / 4 * (float)i);
        item_show(&self->kit, ITEM_LINK, placing_within(&where, &link), UNTINTED);
    }
}

static void show_bodies(scenery *self, const sighting *view) {
    for (size_t i = 0; i < view->frame->history->bodies.count; i++) {
        placing where = body_place(view->frame, i);
        if (i >= self->body_count) {
            show_links(self, view, i, where);
            continue;
        }
        design *which = &self->designs.items[self->first_body + i];
        grain fineness = grain_of(self, view, where.at, vec_length(which->high));
        if (fineness != GRAINS) show_design(self, which, fineness, 0, where, UNTINTED);
        if (fineness < GRAIN_FAR) show_shadow(self, where.at, sqrtf(which->high.x * which->high.z));
    }
}

static void show_joint(scenery *self, const sighting *view, const sim_joint_info *joint,
                       sim_segment ends) {
    float span = vec_distance(ends.from, ends.to);
    grain fineness = grain_of(self, view, vec_mix(ends.from, ends.to, 0.5f),
                              fmaxf(joint->length, span) / 2 + 0.2f);
    if (fineness == GRAINS) return;
    bool rope = !strcmp(joint->kind, "rope"), spring = !strcmp(joint->kind, "spring");
    if (!rope && !spring && strcmp(joint->kind, "rod") != 0) {
        float size = strcmp(joint->kind, "hinge") ? 0.05f : 0.12f;
        if (fineness == GRAIN_NEAR)
            item_show(&self->kit, ITEM_BALL, placing_at(ends.from, size, size, size),
                      rgb(0x555d6c));
        return;
    }
    /* A parabola of the rope's length, near enough. */
    float sag = rope ? 0.45f * sqrtf(fmaxf(joint->length * joint->length - span * span, 0)) : 0;
    int pieces = fineness == GRAIN_FAR ? 1 : spring ? 60 : rope ? 10 : 1;
    placing along = placing_between(ends.from, ends.to, spring ? 0.12f : 0);
    sim_vec3 last = ends.from;
    for (int i = 1; i <= pieces; i++) {
        float share = (float)i / (float)pieces, out = i < pieces ? 1 : 0,
              angle = TURN * (float)i / 6;
        sim_vec3 at = placing_apply(&along, vec(out * sinf(angle), share, out * cosf(angle)));
        at.y -= 4 * sag * share * (1 - share);
        item_show(&self->kit, ITEM_ROD, placing_between(last, at, spring ? 0.022f : 0.035f),
                  rgb(rope ? 0xe0c48a : 0x9aa6b6));
        last = at;
    }
}

static void show_joints(scenery *self, const sighting *view) {
    const history *past = view->frame->history;
    float share = view->frame->share;
    for (size_t i = 0; i < past->joints.count; i++) {
        const sim_joint_info *now = &past->joints.items[i];
        sim_segment was =
            i < past->joints_before.count ? past->joints_before.items[i].ends : now->ends;
        show_joint(self, view, now,
                   (sim_segment){vec_mix(was.from, now->ends.from, share),
                                 vec_mix(was.to, now->ends.to, share)});
    }
}

void movables_show(scenery *self, const sighting *view) {
    show_keepsakes(self, view);
    show_bodies(self, view);
    show_joints(self, view);
    const sim_world *world = view->frame->world;
    sim_limb box;
    for (size_t i = 0; world && sim_inspect_obstacle(world, i, &box); i++) {
        placing where = {box.centre, box.axes[0], box.axes[1], box.axes[2]};
        if (grain_of(self, view, box.centre, vec_length(box.half)) != GRAINS)
            item_show(&self->kit, ITEM_BARRIER,
                      placing_scaled(where, box.half.x, box.half.y, box.half.z), UNTINTED);
    }
}
