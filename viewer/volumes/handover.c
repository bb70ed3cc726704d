/* Between a level and the volume designer: which model a thing has, and using one that is saved. */
#include "output.h"
#include "volumes/bench.h"
#include "volumes/workshop.h"

#include <string.h>
#include <strings.h>

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), part = strlen(ending);
    return length > part && strcasecmp(text + length - part, ending) == 0;
}

bool names_model_file(const char *name) {
    return ends_with(name, ".obj") || ends_with(name, ".model.json");
}

void bench_path(const editor *file, const char *name, char *path, size_t size) {
    const char *own = editor_path(file), *slash = strrchr(own, '/');
    snprintf(path, size, "%.*s%s", slash && name[0] != '/' ? (int)(slash + 1 - own) : 0, own, name);
}

bool workshop_subject(const editor *level, thing which, char *subject, size_t size) {
    const thing_view *one = thing_look(level, which);
    if (!one || !one->type) return false;
    const stage *set = editor_stage(level);
    const char *model = one->type;
    if (which.kind != THING_PROP) {
        model = cJSON_GetStringValue(json_member(stage_species(set, one->type), "model"));
    } else if (names_model_file(one->type)) {
        bench_path(level, one->type, subject, size);
        return true;
    }
    if (!model || !json_member(json_member(set->scenario, "models"), model)) return false;
    snprintf(subject, size, "%s", model);
    return true;
}

/* One that collides as its triangles is a whole level, which no volumes are meant to replace. */
static bool is_fitted_from(const editor *level, const cJSON *prop, const char *file) {
    const char *mesh = cJSON_GetStringValue(json_member(prop, "mesh"));
    const char *collision = cJSON_GetStringValue(json_member(prop, "collision"));
    if (!mesh || (collision && strcmp(collision, "triangles") == 0)) return false;
    char path[PATH_MAX];
    bench_path(level, mesh, path, sizeof path);
    return output_same_file(path, file);
}

/* Props that name the mesh itself would go on being fitted at each load. */
static bool dress_props(const workshop *self) {
    editor *level = self->level;
    LIST(thing) props = {0};
    thing each = {THING_PROP, 0};
    const cJSON *prop;
    cJSON_ArrayForEach (prop, json_member(editor_stage(level)->scenario, "props")) {
        if (is_fitted_from(level, prop, self->subject)) *LIST_ADD(props) = each;
        each.index++;
    }
    bool done = true;
    for (size_t i = 0; done && i < props.count; i++) {
        thing one = props.items[i];
        done = thing_set(level, one, "max_parts", NULL) &&
               thing_set(level, one, "collision", NULL) && thing_set(level, one, "mesh", NULL) &&
               thing_set(level, one, "model", volumes_model(self->model));
    }
    free(props.items);
    return done;
}

static const char *name_of(const editor *file) {
    const char *slash = strrchr(editor_path(file), '/');
    return slash ? slash + 1 : editor_path(file);
}

bool bench_hand_over(workshop *self) {
    editor *level = self->level;
    const char *saved = name_of(self->model);
    bool edited = editor_is_unsaved(level);
    editor_begin(level);
    bool taken = volumes_use_in(self->model, level) && dress_props(self);
    if (!taken) {
        widgets_say(&self->ui, ERROR_INK, "Saved %s, but %s cannot use it: %s", saved,
                    name_of(level), editor_message(level));
        editor_rewind(level);
    }
    editor_end(level);
    if (!taken) return false;
    if (!edited && editor_is_unsaved(level)) editor_save(level, false);
    if (editor_is_unsaved(level))
        widgets_say(&self->ui, WARNING_INK, "Saved %s. %s uses it, and is still to be saved.",
                    saved, name_of(level));
    else
        widgets_say(&self->ui, GOOD_INK, "Saved %s, which %s uses", saved, name_of(level));
    return true;
}
