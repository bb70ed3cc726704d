/* Opening, saving and reloading an editor's file. */
#include "edit/workings.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail_at(const editor *self, sim_error *error, const char *problem) {
    json_refuse(error, NULL, "%s", problem);
    snprintf(error->file, sizeof error->file, "%s", self->path);
    return false;
}

/* Notes that the file holds `seen_bytes`, and that those are the present text. */
static void agree_with_disk(editor *self) {
    doc_assign(&self->saved, self->text.chars, self->text.length);
    doc_assign(&self->saved_bytes, self->seen_bytes.chars, self->seen_bytes.length);
}

static bool take_file(editor *self, sim_error *error) {
    if (!disk_read(self->path, &self->seen_bytes)) return fail_at(self, error, strerror(errno));
    text_encoding encoding;
    if (!disk_decode(&self->seen_bytes, &self->text, &encoding))
        return fail_at(self, error, "expected JSON text in UTF-8 or UTF-16");
    if (!edit_load(self, error)) return false;
    self->encoding = encoding;
    agree_with_disk(self);
    return true;
}

editor *editor_make(char *path, char *model, document preamble, const char *fresh,
                    sim_error *error) {
    editor *self = allocate(1, sizeof *self);
    self->path = path;
    self->model = model;
    self->preamble = preamble;
    if (fresh) {
        doc_assign(&self->text, fresh, strlen(fresh));
        agree_with_disk(self);
    }
    if (fresh ? edit_load(self, error) : take_file(self, error)) return self;
    editor_close(self);
    return NULL;
}

editor *editor_open(const char *path, sim_error *error) {
    static const char *const fresh = "{\n  \"format\": 1,\n  \"terrain\": { \"size\": 100 }\n}\n";
    char *folder = path_beside(path, ".");
    bool is_new = access(path, F_OK) != 0 && errno == ENOENT && access(folder, F_OK) == 0;
    free(folder);
    return editor_make(path_beside("", path), NULL, (document){0}, is_new ? fresh : NULL, error);
}

bool editor_is_unsaved(const editor *self) {
    return !doc_equals(&self->text, &self->saved);
}

bool editor_is_orphaned(const editor *self) {
    return self->saved_bytes.length > 0 && access(self->path, F_OK) != 0;
}

/* `name` is a pattern for mkstemp, so no file is replaced. */
static bool write_spare(char *name, const document *bytes) {
    int descriptor = mkstemp(name);
    if (descriptor < 0) return false;
    bool whole = write(descriptor, bytes->chars, bytes->length) == (ssize_t)bytes->length;
    if (close(descriptor) == 0 && whole) return true;
    unlink(name);
    return false;
}

char *editor_rescue(const editor *self) {
    const char *slash = strrchr(self->path, '/'), *temporary = getenv("TMPDIR");
    document bytes = {0}, name = {0};
    disk_encode(&self->text, self->encoding, &bytes);
    doc_print(&name, "%s.unsaved-XXXXXX", self->path);
    bool written = write_spare(name.chars, &bytes);
    if (!written) {
        doc_assign(&name, "", 0);
        doc_print(&name, "%s/%s.unsaved-XXXXXX", temporary && *temporary ? temporary : "/tmp",
                  slash ? slash + 1 : self->path);
        written = write_spare(name.chars, &bytes);
    }
    free(bytes.chars);
    if (written) return name.chars;
    free(name.chars);
    return NULL;
}

save_result editor_save(editor *self, bool overwrite) {
    editor_end(self);
    self->message[0] = '\0';
    document found = {0}, bytes = {0};
    bool is_read = disk_read(self->path, &found), exists = is_read || errno != ENOENT;
    disk_encode(&self->text, self->encoding, &bytes);
    bool is_there = is_read && doc_equals(&found, &bytes);
    bool is_foreign = !doc_equals(&found, &self->saved_bytes);
    save_result result = SAVE_DONE;
    if (exists && is_foreign && !is_there && !overwrite) {
        edit_refuse(self, "%s has changed on disk", self->path);
        result = SAVE_CONFLICT;
    } else if (!is_there && !disk_write(self->path, &bytes)) {
        edit_refuse(self, "%s: cannot write: %s", self->path, strerror(errno));
        result = SAVE_FAILED;
    } else {
        doc_assign(&self->seen_bytes, bytes.chars, bytes.length);
        agree_with_disk(self);
        if (is_foreign) self->trouble[0] = '\0';
    }
    free(found.chars);
    free(bytes.chars);
    return result;
}

static bool note_reload(editor *self, bool loaded, const sim_error *error, bool is_saved) {
    self->message[0] = '\0';
    if (!loaded) edit_refuse_with(self, error, is_saved);
    memcpy(self->trouble, self->message, sizeof self->trouble);
    return loaded;
}

bool editor_reload(editor *self) {
    editor_begin(self);
    snprintf(self->label, sizeof self->label, "reload");
    sim_error error;
    bool loaded = note_reload(self, take_file(self, &error), &error, true);
    editor_end(self);
    return loaded;
}

disk_news editor_poll(editor *self) {
    if (self->anchor) return DISK_QUIET;
    document found = {0};
    disk_read(self->path, &found);
    bool is_new = !doc_equals(&found, &self->seen_bytes);
    bool is_foreign = !doc_equals(&found, &self->saved_bytes), is_unsaved = editor_is_unsaved(self);
    free(self->seen_bytes.chars);
    self->seen_bytes = found;
    if (is_new && is_foreign && is_unsaved) {
        edit_refuse(self, "%s has changed on disk", self->path);
        return DISK_CONFLICT;
    }
    if (!watch_poll(&self->others) && !is_new) return DISK_QUIET;
    sim_error error;
    bool loaded = is_foreign && !is_unsaved
                      ? editor_reload(self)
                      : note_reload(self, edit_load(self, &error), &error, !is_unsaved);
    return loaded ? DISK_RELOADED : DISK_BROKEN;
}

const char *editor_trouble(const editor *self) {
    return self->trouble[0] ? self->trouble : NULL;
}

const char *editor_input(const editor *self, size_t index) {
    if (index == 0) return self->path;
    return index <= self->others.count ? self->others.items[index - 1].path : NULL;
}
