/* Loading an editor's text, and its history. */
#include "edit/workings.h"
#include "load.h"

#include <islesim/inspect.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void let_go(edition *held) {
    if (!held || --held->holders > 0) return;
    for (int kind = 0; kind < THING_KINDS; kind++) free(held->things[kind].items);
    free(held->ties.items);
    stage_release(&held->stage);
    sim_level_destroy(held->level);
    free(held);
}

static void hold(edition **holder, edition *wanted) {
    if (wanted) wanted->holders++;
    let_go(*holder);
    *holder = wanted;
}

static void copy_text(document *to, const document *from) {
    doc_assign(to, from->chars, from->length);
}

sim_level_def edit_level_def(const editor *self, cache_name *cache) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = self->path;
    def.text = self->text.chars;
    def.cache = cache ? cache_of(self->path, cache) : NULL;
    return def;
}

static bool load_model(editor *self, sim_level_def def, sim_level **level, sim_error *error) {
    document whole = {0};
    doc_print(&whole, "%s%s\n}}", self->preamble.chars, self->text.chars);
    def.text = whole.chars;
    size_t root = doc_skip(&self->text, 0);
    bool loads = self->text.chars[root] == '{' &&
                 doc_skip(&self->text, doc_end(&self->text, root)) == self->text.length;
    if (!loads) {
        json_refuse(error, NULL, "expected one object, with the \"parts\" of a model");
        snprintf(error->file, sizeof error->file, "%s", self->path);
    }
    loads = loads && sim_inspect_draft(&def, level, error) == SIM_OK;
    if (!loads && error->line == 1) error->column = 0; /* it counts the preamble */
    free(whole.chars);
    return loads;
}

bool edit_load(editor *self, sim_error *error) {
    sim_level_def def = edit_level_def(self, NULL);
    def.threads.count = 1;
    def.reading = watch_add;
    def.user = &self->others;
    sim_level *level = NULL;
    if (self->model ? !load_model(self, def, &level, error)
                    : sim_inspect_draft(&def, &level, error) != SIM_OK) {
        copy_text(&self->text, &self->loaded);
        return false;
    }
    edition *made = allocate(1, sizeof *made);
    *made = (edition){
        .revision = ++self->loads, .level = level, .stage = stage_make(level, self->path)};
    edition_list_things(self, made);
    hold(&self->now, made);
    copy_text(&self->loaded, &self->text);
    return true;
}

bool edit_refuse(editor *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(self->message, sizeof self->message, format, values);
    va_end(values);
    copy_text(&self->text, &self->loaded);
    return false;
}

void edit_remark(editor *self, const char *format, ...) {
    size_t used = strlen(self->message);
    va_list values;
    va_start(values, format);
    vsnprintf(self->message + used, sizeof self->message - used, format, values);
    va_end(values);
}

bool edit_refuse_with(editor *self, const sim_error *error, bool is_saved) {
    edit_refuse(self, "%s", "");
    if (error->file[0] && (is_saved || strcmp(error->file, self->path) != 0)) {
        edit_remark(self, "%s", error->file);
        if (error->line) edit_remark(self, ":%u", error->line);
        if (error->line && error->column) edit_remark(self, ":%u", error->column);
        edit_remark(self, ": ");
    }
    edit_remark(self, "%s%s%s", error->json_path, error->json_path[0] ? ": " : "", error->message);
    return false;
}

static void forget_undone(editor *self) {
    while (self->steps.count > self->done) free(self->steps.items[--self->steps.count].other.chars);
}

void editor_begin(editor *self) {
    editor_end(self);
    hold(&self->anchor, self->now);
    copy_text(&self->anchor_text, &self->loaded);
    self->label[0] = '\0';
}

void editor_end(editor *self) {
    if (!self->anchor) return;
    hold(&self->anchor, NULL);
    const document *before = &self->anchor_text, *after = &self->loaded;
    if (doc_equals(before, after)) return;
    size_t shorter = before->length < after->length ? before->length : after->length;
    size_t head = 0, tail = 0;
    while (head < shorter && before->chars[head] == after->chars[head]) head++;
    while (head + tail < shorter &&
           before->chars[before->length - 1 - tail] == after->chars[after->length - 1 - tail])
        tail++;
    edit_step step = {.at = head, .length = after->length - head - tail};
    memcpy(step.label, self->label, sizeof step.label);
    doc_assign(&step.other, before->chars + head, before->length - head - tail);
    forget_undone(self);
    *LIST_ADD(self->steps) = step;
    self->done++;
}

void editor_rewind(editor *self) {
    if (!self->anchor) return;
    hold(&self->now, self->anchor);
    copy_text(&self->text, &self->anchor_text);
    copy_text(&self->loaded, &self->anchor_text);
}

bool edit_finish(editor *self, const char *verb, const char *noun) {
    if (doc_equals(&self->text, &self->loaded)) return true;
    bool is_alone = !self->anchor;
    if (is_alone) editor_begin(self);
    sim_error error;
    bool loads = edit_load(self, &error) || edit_refuse_with(self, &error, false);
    if (loads && !self->label[0])
        snprintf(self->label, sizeof self->label, "%s%s%s", verb, *noun ? " " : "", noun);
    if (is_alone) editor_end(self);
    return loads;
}

static bool take(editor *self, edit_step *step) {
    document displaced = {0};
    doc_assign(&displaced, self->text.chars + step->at, step->length);
    doc_splice(&self->text, step->at, step->at + step->length, step->other.chars,
               step->other.length);
    self->message[0] = '\0';
    sim_error error;
    bool loads = edit_load(self, &error) || edit_refuse_with(self, &error, false);
    if (loads) {
        step->length = step->other.length;
        copy_text(&step->other, &displaced);
    }
    free(displaced.chars);
    return loads;
}

bool editor_undo(editor *self) {
    editor_end(self);
    if (self->done == 0) return edit_refuse(self, "there is nothing to undo");
    if (!take(self, &self->steps.items[self->done - 1])) return false;
    self->done--;
    return true;
}

bool editor_redo(editor *self) {
    editor_end(self);
    if (self->done == self->steps.count) return edit_refuse(self, "there is nothing to redo");
    if (!take(self, &self->steps.items[self->done])) return false;
    self->done++;
    return true;
}

const char *editor_undo_label(const editor *self) {
    return self->done > 0 ? self->steps.items[self->done - 1].label : NULL;
}

const char *editor_redo_label(const editor *self) {
    return self->done < self->steps.count ? self->steps.items[self->done].label : NULL;
}

const stage *editor_stage(const editor *self) {
    return &self->now->stage;
}

const stage *editor_show(editor *self) {
    hold(&self->shown_before, self->shown);
    hold(&self->shown, self->now);
    return &self->shown->stage;
}

const char *editor_path(const editor *self) {
    return self->path;
}

const char *editor_text(const editor *self) {
    return self->text.chars;
}

const char *editor_message(const editor *self) {
    return self->message;
}

uint64_t editor_revision(const editor *self) {
    return self->now->revision;
}

void editor_close(editor *self) {
    if (!self) return;
    edition *held[] = {self->now, self->shown, self->shown_before, self->anchor};
    for (size_t i = 0; i < COUNT_OF(held); i++) let_go(held[i]);
    self->done = 0;
    forget_undone(self);
    watch_release(&self->others);
    void *owned[] = {self->path,
                     self->model,
                     self->preamble.chars,
                     self->text.chars,
                     self->loaded.chars,
                     self->anchor_text.chars,
                     self->saved.chars,
                     self->steps.items,
                     self->saved_bytes.chars,
                     self->seen_bytes.chars};
    for (size_t i = 0; i < COUNT_OF(owned); i++) free(owned[i]);
    free(self);
}
