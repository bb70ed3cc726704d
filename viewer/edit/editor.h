/* A scenario or a model file that is open for editing. What is edited is the user's own text, so a
 * save changes only what was touched. After each edit the text is loaded, without baking its
 * navigation; one that does not load is refused and leaves all as it was.
 *
 * Here and in the headers beside this, a call that returns false has changed nothing, and
 * editor_message says why. Angles are in degrees, as in the files. */
#ifndef VIEW_EDIT_EDITOR_H
#define VIEW_EDIT_EDITOR_H

#include "core/stage.h"

typedef struct editor editor;

/* Opens a scenario; NULL if it does not load. A file that is not there begins as flat ground, and
 * is made by the first save. volumes.h opens models. */
editor *editor_open(const char *path, sim_error *error);
/* Saves nothing. NULL is allowed. */
void editor_close(editor *self);

const char *editor_path(const editor *self);
/* As UTF-8, whatever the file's encoding. */
const char *editor_text(const editor *self);
/* Why the last call failed, or what else a successful one did; often empty. */
const char *editor_message(const editor *self);
/* Differs for each load, so it tells when what was read from the editor is out of date. */
uint64_t editor_revision(const editor *self);

/* The level as it is now, until the next change. It is fit for drawing and for queries, but has no
 * waymarkers and can make no world: see reviewer.h. */
const stage *editor_stage(const editor *self);
/* The same for a renderer: call it once a frame, and restage when the address is another. What it
 * gives lasts through any edits, until the second call from now. */
const stage *editor_show(editor *self);

/* Each edit is a step, unless it comes between editor_begin and editor_end, as those of a drag do.
 * Undoing, redoing, saving and reloading end the step first. */
void editor_begin(editor *self);
void editor_end(editor *self);
/* Goes back to where the step began, at no cost, and leaves it open. */
void editor_rewind(editor *self);

/* Such as "move prop"; NULL if there is no such step. */
const char *editor_undo_label(const editor *self);
const char *editor_redo_label(const editor *self);
bool editor_undo(editor *self);
bool editor_redo(editor *self);

bool editor_is_unsaved(const editor *self);
/* Its file has gone from the disk, so what is here may be the last copy. */
bool editor_is_orphaned(const editor *self);
/* Writes the text to a new file beside its own, or else in the temporary folder. Returns the path,
 * to be freed, or NULL. */
char *editor_rescue(const editor *self);

typedef enum save_result {
    SAVE_DONE,
    SAVE_CONFLICT, /* the file changed on disk: ask, and then save with `overwrite` or reload */
    SAVE_FAILED    /* the file and the edits are both as they were */
} save_result;

save_result editor_save(editor *self, bool overwrite);

typedef enum disk_news {
    DISK_QUIET,
    DISK_RELOADED,
    DISK_BROKEN,  /* a file changed and does not load; the last good level stays */
    DISK_CONFLICT /* the file itself changed while there are unsaved edits; nothing was done */
} disk_news;

/* Looks at the file and at all that its load read, and reloads if that loses nothing. Each change
 * is reported once. Call it a few times a second. It is quiet during a step. */
disk_news editor_poll(editor *self);
/* Takes the file as it is on disk, as a step that can be undone. */
bool editor_reload(editor *self);
/* Every file that its load read, beginning with its own. NULL past the end. */
const char *editor_input(const editor *self, size_t index);
/* The error of the last reload, until the files load again; otherwise NULL. */
const char *editor_trouble(const editor *self);

#endif
