/* Lists the things of an edition, with where and how large they are. */
#include "edit/workings.h"

#include <islesim/inspect.h>
#include <string.h>

static const float MARKER_HALF = 0.3f; /* m */

static const struct {
    const char *noun, *path, *role;
} KINDS[THING_KINDS] = {
    [THING_PROP] = {"prop", "props", NULL},
    [THING_BRIDGE] = {"bridge", "bridges", NULL},
    [THING_FOOD] = {"food", "food", "food"},
    [THING_CREATURE] = {"creature", "creatures", "creature"},
    [THING_PLAYER] = {"player", "players", "player"},
    [THING_OBJECT] = {"thing", "things", "thing"},
    [THING_SPAWNER] = {"spawner", "spawners", "creature"},
    [THING_TRIGGER] = {"trigger", "triggers", NULL},
    [THING_REGION] = {"region", "navigation.regions", NULL},
    [THING_WAYMARKER] = {"waymarker", "navigation.waymarkers", NULL},
    [THING_VOLUME] = {"volume", "parts", NULL},
};

const char *thing_noun(thing_kind kind) {
    return KINDS[kind].noun;
}

const char *kind_path(thing_kind kind) {
    return KINDS[kind].path;
}

const char *kind_role(thing_kind kind) {
    return KINDS[kind].role;
}

static map_spot grounded(const stage *level, float x, float z) {
    return (map_spot){vec(x, stage_ground(level, x, z), z), true};
}

static map_spot spot_of(const stage *level, const cJSON *place) {
    float at[3] = {0};
    return value_numbers(place, at, 3) == 2 ? grounded(level, at[0], at[1])
                                            : (map_spot){vec(at[0], at[1], at[2]), false};
}

typedef struct extremes {
    sim_vec3 low, high;
} extremes;

static const extremes NO_EXTREMES = {{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}};

static void reach(extremes *ends, sim_vec3 to) {
    ends->low = vec(fminf(ends->low.x, to.x), fminf(ends->low.y, to.y), fminf(ends->low.z, to.z));
    ends->high =
        vec(fmaxf(ends->high.x, to.x), fmaxf(ends->high.y, to.y), fmaxf(ends->high.z, to.z));
}

static extremes standing(float x, float y, float z) {
    return (extremes){vec(-x / 2, 0, -z / 2), vec(x / 2, y, z / 2)};
}

static sim_vec3 along_axes(sim_vec3 from, const sim_vec3 axes[3], sim_vec3 by) {
    return vec_along(vec_along(vec_along(from, axes[0], by.x), axes[1], by.y), axes[2], by.z);
}

/* `ends` are in its own axes. */
static void give_body(thing_view *view, extremes ends, float scale) {
    float yaw = view->yaw * DEGREE, pitch = view->pitch * DEGREE, roll = view->roll * DEGREE;
    sim_vec3 ahead = vec_facing(yaw, pitch), side = vec(cosf(yaw), 0, -sinf(yaw));
    sim_vec3 right = vec_along(vec_scale(side, cosf(roll)), vec_cross(ahead, side), sinf(roll));
    view->has_body = true;
    view->box = (thing_box){.axes = {right, vec_cross(ahead, right), ahead},
                            .half = vec_scale(vec_sub(ends.high, ends.low), scale / 2)};
    view->box.centre = along_axes(view->place.at, view->box.axes,
                                  vec_scale(vec_add(ends.low, ends.high), scale / 2));
}

static extremes extremes_of_shape(const cJSON *entry, const char *shape) {
    const cJSON *points = value_given(entry, "points"), *point;
    float size[3] = {1, 1, 1};
    value_numbers(value_given(entry, "size"), size, 3);
    if (!points) return standing(size[0], size[1], strcmp(shape, "wall") == 0 ? 0 : size[2]);
    extremes ends = NO_EXTREMES;
    cJSON_ArrayForEach (point, points) reach(&ends, spot_of(NULL, point).at);
    return ends;
}

static extremes extremes_of_prop(const sim_level *level, uint32_t index) {
    extremes ends = NO_EXTREMES;
    sim_prop_info prop;
    sim_inspect_prop(level, index, &prop);
    for (uint32_t i = 0; i < prop.mesh.vertex_count; i++) reach(&ends, prop.mesh.vertices[i]);
    sim_piece piece;
    for (size_t part = 0; sim_inspect_prop_piece(level, index, part, &piece); part++) {
        const sim_limb *limb = &piece.limb;
        for (uint32_t i = 0; i < (limb->point_count ? limb->point_count : 8); i++) {
            sim_vec3 to = limb->point_count ? limb->points[i]
                                            : vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
            to = vec(to.x * limb->half.x, to.y * limb->half.y, to.z * limb->half.z);
            reach(&ends, along_axes(limb->centre, limb->axes, to));
        }
    }
    return ends;
}

static void view_solid(const stage *level, const cJSON *entry, thing_view *view) {
    const char *made = value_text(entry, "model"), *shape = value_text(entry, "shape");
    if (!made) made = value_text(entry, "mesh");
    view->type = made ? made : shape ? shape : "box";
    give_body(view,
              made ? extremes_of_prop(level->level, view->which.index)
                   : extremes_of_shape(entry, view->type),
              number_in(entry, "scale", 1));
}

static void view_bridge(const stage *level, const cJSON *entry, thing_view *view) {
    map_spot from = spot_of(level, json_member(entry, "from"));
    map_spot to = spot_of(level, json_member(entry, "to"));
    sim_vec3 span = vec_sub(to.at, from.at);
    view->ends[0] = from;
    view->ends[1] = to;
    view->has_place = true;
    view->place = (map_spot){vec_mix(from.at, to.at, 0.5f), from.on_ground && to.on_ground};
    view->yaw = atan2f(span.x, span.z) / DEGREE;
    view->pitch = atan2f(span.y, hypotf(span.x, span.z)) / DEGREE;
    float width = number_in(entry, "width", 0), length = vec_length(span);
    give_body(view,
              (extremes){vec(-width / 2, -number_in(entry, "thickness", 0), -length / 2),
                         vec(width / 2, 0, length / 2)},
              1);
}

static void view_being(const stage *level, thing_view *view) {
    const cJSON *species = stage_species(level, view->type);
    float width = 2 * number_in(species, "radius", 0);
    bool is_box = !strcmp(value_text(species, "body"), "box");
    give_body(view,
              standing(width, number_in(species, "height", 0),
                       is_box ? number_in(species, "length", 0) : width),
              1);
}

static thing_view view_of(const stage *level, thing which, const cJSON *entry) {
    thing_view view = {.which = which,
                       .name = value_text(entry, "name"),
                       .type = value_text(entry, "species"),
                       .count = (uint32_t)number_in(entry, "count", 1),
                       .yaw = number_in(entry, "yaw", 0),
                       .pitch = number_in(entry, "pitch", 0),
                       .roll = number_in(entry, "roll", 0)};
    float area[4] = {0};
    view.has_area =
        value_numbers(which.kind == THING_REGION ? entry : value_given(entry, "area"), area, 4) > 0;
    view.area = (map_area){area[0], area[1], area[2], area[3]};
    const cJSON *at = value_given(entry, "at");
    view.has_place = at || view.has_area;
    view.place =
        at ? spot_of(level, at) : grounded(level, (area[0] + area[2]) / 2, (area[1] + area[3]) / 2);
    if (which.kind == THING_PROP || which.kind == THING_VOLUME) view_solid(level, entry, &view);
    if (which.kind == THING_BRIDGE) view_bridge(level, entry, &view);
    if (at && kind_role(which.kind)) view_being(level, &view);
    return view;
}

/* `reference` is an index or a name, which the loader has checked. */
static uint32_t marker_meant(const edition *made, const cJSON *reference) {
    if (!cJSON_IsString(reference)) return (uint32_t)reference->valuedouble;
    const listed_thing *markers = made->things[THING_WAYMARKER].items;
    uint32_t index = 0;
    while (!markers[index].view.name ||
           strcmp(markers[index].view.name, reference->valuestring) != 0)
        index++;
    return index;
}

static void relate_waymarkers(edition *made) {
    listed_thing *markers = made->things[THING_WAYMARKER].items;
    for (uint32_t i = 0; i < made->things[THING_WAYMARKER].count; i++) {
        const cJSON *entry = markers[i].entry, *other, *face = value_given(entry, "face");
        cJSON_ArrayForEach (other, json_member(entry, "links"))
            *LIST_ADD(made->ties) = (waymarker_tie){TIE_LINK, i, marker_meant(made, other)};
        cJSON_ArrayForEach (other, json_member(entry, "unlinks"))
            *LIST_ADD(made->ties) = (waymarker_tie){TIE_UNLINK, i, marker_meant(made, other)};
        other = value_given(entry, "jump_to");
        if (other) *LIST_ADD(made->ties) = (waymarker_tie){TIE_JUMP, i, marker_meant(made, other)};
        thing_view *view = &markers[i].view;
        if (face) {
            map_spot faced = cJSON_IsString(face) ? markers[marker_meant(made, face)].view.place
                                                  : spot_of(&made->stage, face);
            sim_vec3 way = vec_sub(faced.at, view->place.at);
            view->yaw = atan2f(way.x, way.z) / DEGREE;
        }
        give_body(view, standing(2 * MARKER_HALF, 2 * MARKER_HALF, 2 * MARKER_HALF), 1);
    }
}

void edition_list_things(const editor *self, edition *made) {
    const cJSON *root = made->stage.scenario, *entry;
    if (self->model) root = json_member(json_member(root, "models"), self->model);
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        const cJSON *list = value_at(root, kind_path(kind));
        bool inherited = list && list->child && doc_find(&self->text, kind_path(kind)) == NOWHERE;
        uint32_t index = 0;
        cJSON_ArrayForEach (entry, list) {
            listed_thing listed = {view_of(&made->stage, (thing){kind, index++}, entry), entry};
            listed.view.inherited = inherited;
            *LIST_ADD(made->things[kind]) = listed;
        }
    }
    relate_waymarkers(made);
}

uint32_t thing_count(const editor *self, thing_kind kind) {
    return kind < THING_KINDS ? (uint32_t)self->now->things[kind].count : 0;
}

const thing_view *thing_look(const editor *self, thing which) {
    if (which.index >= thing_count(self, which.kind)) return NULL;
    return &self->now->things[which.kind].items[which.index].view;
}

const listed_thing *edit_subject(editor *self, thing which) {
    self->message[0] = '\0';
    if (thing_look(self, which)) return &self->now->things[which.kind].items[which.index];
    edit_refuse(self, "there is no such %s",
                which.kind < THING_KINDS ? thing_noun(which.kind) : "thing");
    return NULL;
}
