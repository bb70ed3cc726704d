/* What the volume designer's lists, fields and menus do. */
#include "volumes/bench.h"
#include "volumes/workshop.h"

#include <dirent.h>
#include <islesim/inspect/fit.h>
#include <stdio.h>
#include <string.h>

/* No name of a model or a bone has a space. */
static const char OTHER_FILE[] = "Another file...", NOTHING[] = "(none of these)",
                  AT_REST[] = "At rest";

int sidebar_property(const workshop *self, const char *key, property *found) {
    for (int i = 0; thing_property(self->model, volume_at(self->chosen), (size_t)i, found); i++)
        if (strcmp(found->key, key) == 0) return i;
    return -1;
}

const char *sidebar_text(property *of) {
    cJSON *value = cJSON_Parse(of->value);
    if (cJSON_IsString(value) || cJSON_IsNull(value))
        snprintf(of->value, sizeof of->value, "%s", cJSON_IsNull(value) ? "" : value->valuestring);
    cJSON_Delete(value);
    return of->value;
}

numeral numeral_of(float value) {
    numeral written;
    snprintf(written.text, sizeof written.text, "%.8g", round((double)value * 1000) / 1000 + 0.0);
    return written;
}

sim_vec3 sidebar_triple(const thing_view *volume, bench_widget row) {
    if (row == BENCH_PLACE) return volume->place.at;
    return row == BENCH_SIZE ? vec_scale(volume->box.half, 2)
                             : vec(volume->yaw, volume->pitch, volume->roll);
}

static const editor *home_of(const workshop *self) {
    return self->level ? self->level : self->model;
}

static void offer_once(widgets *ui, const char *text) {
    if (strlen(text) >= sizeof(menu_entry)) return; /* it can still be typed */
    for (size_t i = 0; i < ui->menu.entries.count; i++)
        if (strcmp(ui->menu.entries.items[i].text, text) == 0) return;
    widgets_offer(ui, text);
}

static void offer_files(workshop *self) {
    char folder[PATH_MAX];
    struct dirent **files;
    bench_path(home_of(self), ".", folder, sizeof folder);
    int count = scandir(folder, &files, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (names_model_file(files[i]->d_name)) offer_once(&self->ui, files[i]->d_name);
        free(files[i]);
    }
    if (count >= 0) free(files);
}

static void offer_models(workshop *self) {
    widgets_open_menu(&self->ui, (gesture){.id = {BENCH_MODEL, 0}, .box = self->model_field});
    widgets_offer(&self->ui, OTHER_FILE);
    offer_files(self);
    if (!self->level) return;
    const cJSON *scenario = editor_stage(self->level)->scenario, *item;
    cJSON_ArrayForEach (item, json_member(scenario, "props")) {
        const char *mesh = cJSON_GetStringValue(json_member(item, "mesh"));
        if (mesh && names_model_file(mesh)) offer_once(&self->ui, mesh);
    }
    cJSON_ArrayForEach (item, json_member(scenario, "models")) offer_once(&self->ui, item->string);
}

static void heed_model(workshop *self, gesture made) {
    char path[PATH_MAX];
    if (!made.text) {
        offer_models(self);
    } else if (strcmp(made.text, OTHER_FILE) == 0) {
        widgets_type(&self->ui, made.id, "");
        widgets_say(&self->ui, PANEL_INK, "Type the path of an OBJ file or a model file");
    } else if (made.text[0]) {
        bench_path(home_of(self), made.text, path, sizeof path);
        bench_switch(self, names_model_file(made.text) || !self->level ? path : made.text);
    }
}

static bool read_number(workshop *self, const char *text, float *number) {
    char *end;
    *number = strtof(text, &end);
    if (end > text && end[strspn(end, " ")] == '\0' && isfinite(*number)) return true;
    widgets_say(&self->ui, ERROR_INK, "Expected a number, got '%s'", text);
    return false;
}

static void heed_triple(workshop *self, gesture made) {
    const thing_view *volume = bench_chosen(self);
    sim_vec3 values = sidebar_triple(volume, (bench_widget)made.id.what);
    float *value = vec_component(&values, made.id.index);
    if (!made.text) {
        widgets_type(&self->ui, made.id, numeral_of(*value).text);
        return;
    }
    if (!read_number(self, made.text, value)) return;
    editor *model = self->model;
    thing which = volume->which;
    tell_result(model, &self->ui,
                made.id.what == BENCH_PLACE ? thing_move(model, which, (map_spot){values, false})
                : made.id.what == BENCH_SIZE
                    ? thing_resize(model, which, values)
                    : thing_turn(model, which, values.x, values.y, values.z));
}

static void begin_property(workshop *self, gesture made, property *key) {
    bool bone = strcmp(key->key, "bone") == 0, shape = strcmp(key->key, "shape") == 0;
    if (!bone && !shape && strcmp(key->key, "material") != 0) {
        widgets_type(&self->ui, made.id, sidebar_text(key));
        return;
    }
    if (bone && self->shown.rig.own == 1) {
        widgets_say(&self->ui, WARNING_INK,
                    "%s has no bones. Add some to its file, under \"bones\".",
                    volumes_model(self->model));
        return;
    }
    widgets_open_menu(&self->ui, made);
    if (!shape) widgets_offer(&self->ui, NOTHING);
    const char *choice;
    for (size_t i = 0; (choice = thing_choice(self->model, volume_at(self->chosen), key->key, i));
         i++)
        widgets_offer(&self->ui, choice);
}

static void heed_property(workshop *self, gesture made) {
    thing which = volume_at(self->chosen);
    property key;
    if (!thing_property(self->model, which, (size_t)made.id.index, &key)) return;
    if (!made.text) {
        begin_property(self, made, &key);
        return;
    }
    const char *value = strcmp(made.text, NOTHING) == 0 ? NULL : made.text;
    tell_result(self->model, &self->ui,
                strcmp(key.key, "shape") == 0  ? thing_reshape(self->model, which, value)
                : strcmp(key.key, "bone") == 0 ? volume_attach(self->model, which.index, value)
                                               : thing_set(self->model, which, key.key, value));
}

static void heed_most(workshop *self, gesture made) {
    float most = 0;
    if (!made.text) {
        widgets_type(&self->ui, made.id, self->most ? numeral_of((float)self->most).text : "");
    } else if (made.text[0] && !read_number(self, made.text, &most)) {
        return;
    } else if (most < 0 || most > SIM_FIT_MOST || most != floorf(most)) {
        widgets_say(&self->ui, ERROR_INK, "Expected 1 to %d volumes, or nothing for any number",
                    SIM_FIT_MOST);
    } else {
        self->most = (uint32_t)most;
    }
}

static void heed_clip(workshop *self, gesture made) {
    const char *name;
    if (made.text) {
        self->clip = -1;
        self->time = 0;
        self->playing = true;
    } else {
        widgets_open_menu(&self->ui, made);
        widgets_offer(&self->ui, AT_REST);
    }
    for (int i = 0; (name = volumes_clip(self->model, (size_t)i, NULL)); i++) {
        if (!made.text) widgets_offer(&self->ui, name);
        if (made.text && strcmp(made.text, name) == 0) self->clip = i;
    }
}

void sidebars_heed(workshop *self, gesture made, const input *in) {
    property bone;
    if (in->pressed[ACTION_OPEN_MODEL]) made = (gesture){.id = {BENCH_MODEL, 0}};
    if (in->pressed[ACTION_ATTACH] && bench_chosen(self))
        made = (gesture){.id = {BENCH_PROPERTY, sidebar_property(self, "bone", &bone)},
                         .box = self->bone_field};
    switch (made.id.what) {
    case BENCH_MODEL: heed_model(self, made); break;
    case BENCH_VOLUME: self->chosen = (uint32_t)made.id.index; break;
    case BENCH_ADD:
        shaping_add(self, thing_type(self->model, THING_VOLUME, (size_t)made.id.index));
        break;
    case BENCH_MOST: heed_most(self, made); break;
    case BENCH_PROPERTY: heed_property(self, made); break;
    case BENCH_PLACE:
    case BENCH_SIZE:
    case BENCH_ANGLE: heed_triple(self, made); break;
    case BENCH_CLIP: heed_clip(self, made); break;
    case BENCH_TIME: self->scrubbing = true; break;
    default: break;
    }
}
