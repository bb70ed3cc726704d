#include "edit/volumes.h"

#include "edit/layout.h"
#include "edit/workings.h"
#include "output.h"

#include <islesim/inspect.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { FIT_DECIMALS = 4, MOST_EXTENDS = 16 };
static const char ENDING[] = ".model.json";

/* Takes the path. `fresh` is the model's JSON, for when there is no such file; it may be NULL. */
static editor *open_model(const editor *level, char *path, const char *name, const char *fresh,
                          sim_error *error) {
    document preamble = {0}, quoted = {0}, text = {0};
    doc_print_quoted(&quoted, name);
    doc_print(&preamble, "{\"format\":1,\"terrain\":null,");
    if (level) {
        doc_print(&preamble, "\"materials\":");
        value_print(&preamble, json_member(level->now->stage.scenario, "materials"), "materials");
        doc_print(&preamble, ",");
    }
    doc_print(&preamble, "\"props\":[{\"model\":%s,\"at\":[0,0,0]}],\"models\":{%s:", quoted.chars,
              quoted.chars);
    if (fresh && access(path, F_OK) != 0) {
        document json = {.chars = (char *)fresh, .length = strlen(fresh)};
        house_style style = {.newline = "\n", .indent = "  ", .colon = ": ", .gap = " "};
        style.spread[CONTAINER_ROLL] = true;
        doc_entries members = doc_entries_of(&json, 0);
        for (const doc_entry *each = members.items; each < members.items + members.count; each++) {
            doc_print(&text, "%s\n  %.*s ", text.length ? "," : "{",
                      (int)(each->value - each->start), fresh + each->start);
            style_write(&style, &text, &json, each->value, "  ");
        }
        doc_print(&text, "\n}\n");
        free(members.items);
    }
    editor *self = editor_make(path, path_beside("", name), preamble, text.chars, error);
    free(quoted.chars);
    free(text.chars);
    return self;
}

/* The file that a level takes a model from, through any `extends`; or NULL. Free it. */
static char *file_of(const editor *level, const char *name) {
    document text = {0}, bytes = {0};
    doc_assign(&text, level->text.chars, level->text.length);
    char *layer = path_beside("", level->path), *found = NULL;
    for (int depth = 0; depth <= MOST_EXTENDS; depth++) {
        size_t model = doc_member(&text, doc_find(&text, "models"), name);
        char *named = doc_string(&text, model != NOWHERE ? model : doc_find(&text, "extends"));
        if (!named) break;
        char *path = path_beside(layer, named);
        free(named);
        if (model != NOWHERE) {
            found = path;
            break;
        }
        free(layer);
        layer = path;
        if (!disk_read(layer, &bytes) || !disk_decode(&bytes, &text, &(text_encoding){0})) break;
    }
    free(layer);
    free(text.chars);
    free(bytes.chars);
    return found;
}

/* The name by which a level knows a model file, or NULL. */
static const char *user_of(const editor *level, const char *path) {
    const cJSON *model, *models = level ? json_member(level->now->stage.scenario, "models") : NULL;
    cJSON_ArrayForEach (model, models) {
        char *file = file_of(level, model->string);
        bool is_it = file && output_same_file(file, path);
        free(file);
        if (is_it) return model->string;
    }
    return NULL;
}

editor *volumes_open_model(const editor *level, const char *name, sim_error *error) {
    const cJSON *model = json_member(json_member(level->now->stage.scenario, "models"), name);
    if (!model) {
        json_refuse(error, NULL, "there is no model \"%s\"", name);
        return NULL;
    }
    char *path = file_of(level, name);
    if (path) return open_model(level, path, name, NULL, error);
    document file = {0}, json = {0};
    doc_print(&file, "%s%s", name, ENDING);
    for (int number = 2; user_of(level, path = path_beside(level->path, file.chars)); number++) {
        free(path);
        doc_assign(&file, "", 0);
        doc_print(&file, "%s_%d%s", name, number, ENDING);
    }
    value_print(&json, model, "models.*");
    editor *self = open_model(level, path, name, json.chars, error);
    if (self && self->saved_bytes.length > 0)
        edit_remark(self, "this is %s, which the level does not use yet", file.chars);
    free(file.chars);
    free(json.chars);
    return self;
}

/* A hull is given about the middle of its base, so that it turns and stretches as a box does. */
static void print_fitted(const sim_fit_part *part, void *user) {
    document *json = user;
    sim_vec3 low = part->point_count ? part->points[0] : part->at, high = low;
    for (const sim_vec3 *at = part->points; at && at < part->points + part->point_count; at++) {
        low = vec(fminf(low.x, at->x), fminf(low.y, at->y), fminf(low.z, at->z));
        high = vec(fmaxf(high.x, at->x), 0, fmaxf(high.z, at->z));
    }
    float base[] = {(low.x + high.x) / 2, low.y, (low.z + high.z) / 2};
    doc_print(json, "%s{\"shape\":\"%s\",\"at\":", json->chars[json->length - 1] == '[' ? "" : ",",
              part->point_count ? "hull" : "box");
    doc_print_numbers(json, base, 3, FIT_DECIMALS);
    doc_print(json, part->point_count ? ",\"points\":[" : ",\"size\":");
    for (uint32_t i = 0; i < part->point_count; i++) {
        sim_vec3 at = vec_sub(part->points[i], vec(base[0], base[1], base[2]));
        doc_print_numbers(json, (float[]){at.x, at.y, at.z}, 3, FIT_DECIMALS);
        doc_print(json, i + 1 < part->point_count ? "," : "]");
    }
    if (!part->point_count) {
        doc_print_numbers(json, (float[]){part->sides.x, part->sides.y, part->sides.z}, 3,
                          FIT_DECIMALS);
        if (part->yaw != 0) doc_print(json, ",\"yaw\":%.6g", (double)(part->yaw / DEGREE));
    }
    doc_print(json, "}");
}

static bool print_fit(document *json, const char *mesh, bool boxes, uint32_t most,
                      sim_error *error) {
    doc_print(json, "[");
    sim_fit_def def = {.size = sizeof def,
                       .path = mesh,
                       .boxes = boxes,
                       .most = most,
                       .receive = print_fitted,
                       .user = json};
    bool fits = sim_inspect_fit(&def, NULL, error) == SIM_OK;
    doc_print(json, "]");
    return fits;
}

static size_t length_without(const char *text, const char *ending) {
    size_t length = strlen(text), cut = strlen(ending);
    return length > cut && !strcasecmp(text + length - cut, ending) ? length - cut : length;
}

/* The name by which a level knows a model file, or else one made from the file's. It is no other
 * model's, which a save would replace. Free it. */
static char *name_for(const editor *level, const char *path) {
    const char *known = user_of(level, path);
    if (known) return path_beside("", known);
    const char *slash = strrchr(path, '/');
    char *name = path_beside("", slash ? slash + 1 : path);
    name[length_without(name, ENDING)] = '\0';
    name[length_without(name, ".json")] = '\0';
    for (char *odd; (odd = strpbrk(name, ".*="));) *odd = '_';
    const cJSON *models = level ? json_member(level->now->stage.scenario, "models") : NULL;
    document unused = {0};
    doc_print(&unused, "%s", name);
    for (int number = 2; json_member(models, unused.chars); number++) {
        doc_assign(&unused, "", 0);
        doc_print(&unused, "%s_%d", name, number);
    }
    free(name);
    return unused.chars;
}

editor *volumes_open_file(const editor *level, const char *path, sim_error *error) {
    size_t stem = length_without(path, ".obj");
    document file = {0}, json = {0};
    doc_print(&file, "%.*s%s", (int)stem, path, path[stem] ? ENDING : "");
    if (path[stem] && access(file.chars, F_OK) != 0) {
        const char *slash = strrchr(path, '/');
        doc_print(&json, "{\"mesh\":");
        doc_print_quoted(&json, slash ? slash + 1 : path);
        doc_print(&json, ",\"parts\":");
        if (!print_fit(&json, path, false, 0, error)) {
            free(file.chars);
            free(json.chars);
            return NULL;
        }
        doc_print(&json, "}");
    }
    char *name = name_for(level, file.chars);
    editor *self = open_model(level, file.chars, name, json.chars, error);
    free(name);
    free(json.chars);
    return self;
}

const char *volumes_model(const editor *self) {
    return self->model;
}

static const cJSON *model_of(const editor *self) {
    if (!self->model) return NULL;
    return json_member(json_member(self->now->stage.scenario, "models"), self->model);
}

bool volumes_fit(editor *self, bool boxes, uint32_t most) {
    self->message[0] = '\0';
    const char *mesh = value_text(model_of(self), "mesh");
    if (!mesh) return edit_refuse(self, "this model has no mesh to fit volumes to");
    char *path = path_beside(self->path, mesh);
    document json = {0};
    sim_error error;
    bool fits = print_fit(&json, path, boxes, most, &error);
    if (fits) doc_replace(&self->text, doc_find(&self->text, "parts"), json.chars);
    free(path);
    free(json.chars);
    return fits ? edit_finish(self, "fit", "volumes") : edit_refuse_with(self, &error, false);
}

bool volume_attach(editor *self, uint32_t index, const char *bone) {
    document json = {0};
    if (bone) doc_print_quoted(&json, bone);
    bool done = thing_set(self, (thing){THING_VOLUME, index}, "bone", json.chars);
    free(json.chars);
    return done;
}

const char *volumes_clip(const editor *self, size_t index, float *seconds) {
    const cJSON *clip;
    cJSON_ArrayForEach (clip, json_member(model_of(self), "clips")) {
        if (index-- > 0) continue;
        if (seconds) *seconds = number_in(clip, "duration", 1);
        return clip->string;
    }
    return NULL;
}

static sim_vec3 turned_by(const sim_bone_pose *pose, sim_vec3 way) {
    return vec_along(vec_along(vec_scale(pose->axes[0], way.x), pose->axes[1], way.y),
                     pose->axes[2], way.z);
}

bool volume_posed(const editor *self, uint32_t index, const char *clip, float time,
                  thing_box *box) {
    const thing_view *view = thing_look(self, (thing){THING_VOLUME, index});
    if (!view) return false;
    *box = view->box;
    if (!clip) return true;
    sim_figure_pose figure;
    sim_limb part;
    int32_t bone;
    if (!sim_inspect_clip(self->now->level, self->model, clip, time, &figure) ||
        !sim_inspect_part(self->now->level, self->model, index, &part, &bone))
        return false;
    const sim_bone_pose *pose = bone < 0 ? &figure.root : &figure.bones[bone];
    box->centre = vec_add(pose->origin, turned_by(pose, box->centre));
    for (int i = 0; i < 3; i++) box->axes[i] = turned_by(pose, box->axes[i]);
    return true;
}

bool volume_pick(const editor *self, sim_segment ray, const char *clip, float time, thing *found) {
    sim_pose_def pose;
    sim_pose_def_init(&pose, sizeof pose);
    pose.model = self->model;
    pose.clip = clip;
    pose.time = time;
    sim_limb_hit hit = {.size = sizeof hit};
    if (sim_model_cast(self->now->level, &pose, ray.from, ray.to, &hit, NULL) != SIM_OK || !hit.hit)
        return false;
    *found = (thing){THING_VOLUME, hit.part};
    return true;
}

/* Adds the way from the folder of one file to another file. False if either folder is missing. */
static bool print_way(document *way, const char *from, const char *to) {
    char *folders[] = {path_beside(from, "."), path_beside(to, ".")}, real[2][PATH_MAX + 1];
    bool found = realpath(folders[0], real[0]) && realpath(folders[1], real[1]);
    for (int i = 0; i < 2; i++) {
        free(folders[i]);
        if (found && real[i][1]) memcpy(real[i] + strlen(real[i]), "/", 2);
    }
    if (!found) return false;
    size_t shared = 0;
    for (size_t i = 0; real[0][i] && real[0][i] == real[1][i]; i++)
        if (real[0][i] == '/') shared = i + 1;
    for (const char *at = real[0] + shared; *at; at++)
        if (*at == '/') doc_print(way, "../");
    const char *slash = strrchr(to, '/');
    doc_print(way, "%s%s", real[1] + shared, slash ? slash + 1 : to);
    return true;
}

bool volumes_use_in(const editor *self, editor *level) {
    level->message[0] = '\0';
    if (!self->model || level->model) return edit_refuse(level, "expected a model and a level");
    char *used = file_of(level, self->model);
    bool is_used = used && output_same_file(used, self->path);
    free(used);
    sim_error error;
    if (is_used) return edit_load(level, &error) || edit_refuse_with(level, &error, false);
    document way = {0}, json = {0};
    if (!print_way(&way, level->path, self->path)) doc_print(&way, "%s", self->path);
    doc_print_quoted(&json, way.chars);
    doc_set(&level->text, own_section(level, "models"), self->model, json.chars);
    free(way.chars);
    free(json.chars);
    return edit_finish(level, "use", "model file");
}
