/* Props, doors and bridges. */
#include "command.h"
#include "scenery/scenery.h"

static const float OPENING = 0.45f, CLOSING = 0.15f; /* s */

/* Props that agree in these look alike. The last counts only for a bare shape. */
static const char *const LOOKS[] = {"model", "mesh",   "material", "door", "shape",
                                    "size",  "points", "k",        "name"};

static size_t looks_of(const cJSON *prop) {
    return COUNT_OF(LOOKS) - (text_at(prop, "model") || text_at(prop, "mesh"));
}

static uint32_t digest_of(const cJSON *value, uint32_t sum) { // NOLINT(misc-no-recursion)
    if (!value) return sum;
    if (cJSON_IsNumber(value)) sum = (sum ^ (uint32_t)lround(value->valuedouble * 1000)) * 16777619;
    for (const char *letter = value->valuestring; letter && *letter; letter++)
        sum = (sum ^ (uint8_t)*letter) * 16777619;
    for (const cJSON *each = value->child; each; each = each->next) sum = digest_of(each, sum);
    return sum;
}

static bool look_alike(const cJSON *a, const cJSON *b) {
    for (size_t i = 0, count = looks_of(a); i < count; i++) {
        const cJSON *first = json_member(a, LOOKS[i]), *second = json_member(b, LOOKS[i]);
        if ((first || second) && !cJSON_Compare(first, second, true)) return false;
    }
    return true;
}

/* `known` is an open hash table of `room` designs, each as one more than its index. */
static uint32_t design_for(scenery *self, uint32_t *known, size_t room, const cJSON *prop,
                           size_t index) {
    uint32_t sum = 2166136261;
    for (size_t i = 0, count = looks_of(prop); i < count; i++)
        sum = digest_of(json_member(prop, LOOKS[i]), sum);
    size_t slot = sum % room;
    while (known[slot] && !look_alike(prop, self->designs.items[known[slot] - 1].entry))
        slot = (slot + 1) % room;
    if (!known[slot]) {
        *LIST_ADD(self->designs) = design_make(self->stage, FROM_PROP, prop, index);
        known[slot] = (uint32_t)self->designs.count;
    }
    return known[slot] - 1;
}

/* Variety comes from the place, so that editing one prop changes no other. */
static fixture *add_fixture(scenery *self, uint32_t index, placing where) {
    const design *which = &self->designs.items[index];
    uint32_t seed =
        (uint32_t)lroundf(where.at.x * 10) * 40503u + (uint32_t)lroundf(where.at.z * 10);
    float luck = chance_of(seed, 1), scale = vec_length(where.y);
    if (which->round) {
        placing spin = placing_turned(vec(0, 0, 0), 1, TURN * chance_of(seed, 2));
        where = placing_within(&where, &spin);
    }
    fixture *one = LIST_ADD(self->fixtures);
    /* The last two variants are showy, and rare. */
    *one =
        (fixture){.where = where,
                  .centre = placing_apply(&where, vec_mix(which->low, which->high, 0.5f)),
                  .radius = vec_distance(which->low, which->high) / 2 * scale,
                  .design = index,
                  .variant = (uint8_t)(luck < 0.88f   ? luck / 0.88f * 6
                                       : luck < 0.93f ? 6
                                                      : 7),
                  .tint = shaded(UNTINTED, which->varied ? 0.92f + 0.08f * chance_of(seed, 3) : 1)};
    return one;
}

static size_t square_of(float at, float low, float high) {
    return (size_t)clamped((at - low) / (high - low + 1) * PLOTS_ACROSS, 0, PLOTS_ACROSS - 1);
}

static void sort_into_plots(scenery *self) {
    sim_vec3 low = vec(INFINITY, INFINITY, INFINITY), high = vec_scale(low, -1);
    for (size_t i = 0; i < COUNT_OF(self->plots); i++)
        self->plots[i] = (plot){.low = low, .high = high};
    for (size_t i = 0; i < self->fixtures.count; i++)
        widen_box(&low, &high, self->fixtures.items[i].centre, 0);
    for (size_t i = 0; i < self->fixtures.count; i++) {
        const fixture *one = &self->fixtures.items[i];
        plot *its = &self->plots[square_of(one->centre.z, low.z, high.z) * PLOTS_ACROSS +
                                 square_of(one->centre.x, low.x, high.x)];
        *LIST_ADD(its->fixtures) = (uint32_t)i;
        widen_box(&its->low, &its->high, one->centre, one->radius + 1);
        its->largest = fmaxf(its->largest, one->radius);
    }
}

void fixtures_make(scenery *self) {
    const stage *level = self->stage;
    size_t room = 2 * (size_t)level->info.prop_count + 1, index = 0;
    uint32_t *known = allocate(room, sizeof *known);
    const cJSON *each;
    cJSON_ArrayForEach (each, json_member(level->scenario, "props")) {
        sim_prop_info prop;
        if (!sim_inspect_prop(level->level, index, &prop)) break;
        placing where = {prop.origin, prop.axes[0], prop.axes[1], prop.axes[2]};
        fixture *one = add_fixture(self, design_for(self, known, room, each, index),
                                   placing_scaled(where, prop.scale, prop.scale, prop.scale));
        one->prop = (uint32_t)index++;
        one->door = text_at(each, "door") ? each : NULL;
    }
    free(known);
    index = 0;
    cJSON_ArrayForEach (each, json_member(level->scenario, "bridges")) {
        *LIST_ADD(self->designs) = design_make(level, FROM_BRIDGE, each, index++);
        add_fixture(self, (uint32_t)self->designs.count - 1, placing_at(vec(0, 0, 0), 1, 1, 1));
    }
    sort_into_plots(self);
}

/* The share of its height that stands. It sinks into its sill as it opens. */
static float door_height(const scenery *self, const show *frame, const fixture *one) {
    const char *name = text_at(one->door, "name");
    bool open = frame->world ? sim_inspect_door_open(frame->world, one->prop)
                             : !strcmp(text_at(one->door, "door"), "open");
    for (size_t i = 0; !frame->world && i < frame->history->doors.count; i++)
        if (!strcmp(frame->history->doors.items[i].name, name))
            open = frame->history->doors.items[i].open;
    float age = INFINITY;
    for (size_t i = 0; i < self->news.count; i++) {
        const sim_event *event = self->news.items[i];
        if (event->id == 0 && event->name && !strcmp(event->name, name) &&
            open == !strcmp(event->event, "opened"))
            age = show_age(frame, event);
    }
    return open ? 1 - clamped(age / OPENING, 0, 1) : clamped(age / CLOSING, 0, 1);
}

static void show_fixture(scenery *self, const sighting *view, const fixture *one) {
    grain fineness = grain_of(self, view, one->centre, one->radius);
    if (fineness == GRAINS) return;
    design *which = &self->designs.items[one->design];
    placing where = one->where;
    if (one->door) {
        float height = door_height(self, view->frame, one);
        if (height <= 0) return;
        where.y = vec_scale(where.y, height);
    }
    show_design(self, which, fineness, one->variant, where, one->tint);
    if (!self->lavish && which->canopy > 0 && fineness != GRAIN_FAR)
        show_patch(self, where.at, 1.3f * which->canopy * vec_length(where.x), rgba(0x0c3020, 160));
}

void fixtures_show(scenery *self, const sighting *view) {
    sim_vec3 eye = view->frame->lens.eye;
    for (const plot *its = self->plots; its < self->plots + COUNT_OF(self->plots); its++) {
        if (self->kit.triangles > view->budget) return;
        if (its->fixtures.count == 0 || !lens_sees_box(view->through, its->low, its->high))
            continue;
        sim_vec3 nearest =
            vec(clamped(eye.x, its->low.x, its->high.x), clamped(eye.y, its->low.y, its->high.y),
                clamped(eye.z, its->low.z, its->high.z));
        if (its->largest < vec_distance(eye, nearest) * view->smallest) continue;
        for (size_t i = 0; i < its->fixtures.count; i++)
            show_fixture(self, view, &self->fixtures.items[its->fixtures.items[i]]);
    }
}
