#include "design/saving.h"

#include "report.h"

#include <stdio.h>
#include <string.h>

static const float POLL_EVERY = 0.3f; /* s */

static const char *file_name(const editor *subject) {
    const char *path = editor_path(subject), *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool tell_result(const editor *subject, widgets *ui, bool done) {
    const char *message = editor_message(subject);
    if (message[0]) widgets_say(ui, done ? PANEL_INK : ERROR_INK, "%s", message);
    return done;
}

exit_status saving_guard(const editor *subject, output_guard *outputs) {
    for (size_t i = 0; editor_input(subject, i); i++)
        guard_input(editor_input(subject, i), outputs);
    return outputs->status;
}

bool saving_may_leave(const editor *subject, widgets *ui) {
    bool orphaned = editor_is_orphaned(subject);
    if (!orphaned && !editor_is_unsaved(subject)) return true;
    widgets_ask(ui, ASKED_TO_LEAVE, (const char *const[]){"Save", "Discard", "Cancel"}, "%s %s",
                file_name(subject),
                orphaned ? "is no longer on disk. Save it first?"
                         : "has unsaved edits. Save them first?");
    return false;
}

void saving_finish(const saving *self, const editor *subject) {
    if (!subject || self->discarded == editor_revision(subject)) return;
    if (!editor_is_unsaved(subject) && !editor_is_orphaned(subject)) return;
    char *copy = editor_rescue(subject);
    warn("%s was not saved; %s%s", editor_path(subject),
         copy ? "the edited text is in " : "no copy could be written either", copy ? copy : "");
    free(copy);
}

static void tell_failed_save(const editor *subject, widgets *ui) {
    char *copy = editor_rescue(subject);
    widgets_say(ui, ERROR_INK, "%s%s%s", editor_message(subject), copy ? ". A copy is in " : "",
                copy ? copy : "");
    if (copy) note("a copy of the edited text is in %s", copy);
    free(copy);
}

static saving_news save(saving *self, editor *subject, widgets *ui, bool overwrite) {
    save_result result = editor_save(subject, overwrite);
    if (result == SAVE_CONFLICT)
        widgets_ask(ui, ASKED_TO_REPLACE,
                    (const char *const[]){"Replace it", "Load it instead", "Cancel"},
                    "%s has changed on disk since it was loaded. Replace it with what is here?",
                    file_name(subject));
    if (result == SAVE_FAILED) tell_failed_save(subject, ui);
    if (result != SAVE_DONE) return (saving_news){0};
    widgets_say(ui, GOOD_INK, "Saved %s. %s", file_name(subject), editor_message(subject));
    return (saving_news){.saved = true, .leave = self->leaving};
}

static saving_news reload(editor *subject, widgets *ui) {
    if (!tell_result(subject, ui, editor_reload(subject))) return (saving_news){0};
    widgets_say(ui, GOOD_INK, "Loaded %s. Undo brings your edits back.", file_name(subject));
    return (saving_news){.replaced = true};
}

static saving_news retrace(editor *subject, widgets *ui, bool forward) {
    const char *label = forward ? editor_redo_label(subject) : editor_undo_label(subject);
    if (label) widgets_say(ui, PANEL_INK, "%s: %s", forward ? "Redone" : "Undone", label);
    bool done = forward ? editor_redo(subject) : editor_undo(subject);
    return (saving_news){.replaced = tell_result(subject, ui, done)};
}

static saving_news follow_disk(editor *subject, widgets *ui) {
    disk_news news = editor_poll(subject);
    if (news == DISK_RELOADED) widgets_say(ui, GOOD_INK, "Reloaded from disk");
    if (news == DISK_CONFLICT)
        widgets_ask(ui, ASKED_TO_RELOAD, (const char *const[]){"Load it", "Keep my edits", NULL},
                    "%s has changed on disk, and there are unsaved edits here.",
                    file_name(subject));
    return (saving_news){.replaced = news == DISK_RELOADED};
}

saving_news saving_heed(saving *self, editor *subject, widgets *ui, gesture made, const input *in,
                        float seconds) {
    int asked = made.id.what, answer = made.id.index;
    if (asked == ASKED_TO_LEAVE && answer == 1) self->discarded = editor_revision(subject);
    if (asked == ASKED_TO_LEAVE || in->pressed[ACTION_SAVE]) {
        self->leaving = asked == ASKED_TO_LEAVE;
        if (self->leaving && answer > 0) return (saving_news){.leave = answer == 1};
        return save(self, subject, ui, false);
    }
    if (asked == ASKED_TO_REPLACE && answer == 0) return save(self, subject, ui, true);
    if ((asked == ASKED_TO_REPLACE && answer == 1) || (asked == ASKED_TO_RELOAD && answer == 0))
        return reload(subject, ui);
    if (in->pressed[ACTION_UNDO] || in->pressed[ACTION_REDO])
        return retrace(subject, ui, in->pressed[ACTION_REDO] || in->held[ACTION_RUN]);

    /* A reload would change what an open field or menu is about. */
    self->since_poll += seconds;
    bool busy = ui->question.what || ui->menu.id.what || widgets_typing(ui) || made.id.what;
    if (self->since_poll < POLL_EVERY || busy) return (saving_news){0};
    self->since_poll = 0;
    return follow_disk(subject, ui);
}

static void paint_trouble(const char *trouble, widgets *ui, area screen) {
    char text[1600];
    snprintf(text, sizeof text, "The files on disk do not load, so the last good ones stay.\n%s",
             trouble);
    lettering style = heading_style(PANEL_INK);
    style.wrap = fminf(screen.width - 40, 640);
    area size = canvas_measure(ui->onto, style, text);
    float x = (screen.width - size.width) / 2, y = BAR_HEIGHT + 18;
    canvas_box(ui->onto, (area){x - 12, y - 10, size.width + 24, size.height + 20}, 8,
               rgb(0xa3222c));
    canvas_text(ui->onto, x, y, style, text);
}

static button_state available(bool is) {
    return is ? BUTTON_PLAIN : BUTTON_IDLE;
}

float saving_paint(const editor *subject, widgets *ui) {
    area screen = panel_screen(ui->frame);
    if (editor_trouble(subject)) paint_trouble(editor_trouble(subject), ui, screen);
    widget_panel(ui, (area){-10, -10, screen.width + 20, BAR_HEIGHT + 10});
    bool unsaved = editor_is_unsaved(subject);
    canvas_disc(ui->onto, 16, BAR_HEIGHT / 2.0f, 4.5f, rgb(unsaved ? WARNING_INK : GOOD_INK));
    widget_label(ui, (area){28, 0, 160, BAR_HEIGHT}, heading_style(PANEL_INK), file_name(subject));
    area box = {196, 6, 0, BAR_HEIGHT - 12};
    box.x += widget_action(ui, box, ACTION_SAVE, "Save", BUTTON_PLAIN) + 5;
    box.x += widget_action(ui, box, ACTION_UNDO, "Undo", available(editor_undo_label(subject))) + 5;
    box.x += widget_action(ui, box, ACTION_REDO, "Redo", available(editor_redo_label(subject))) + 5;
    return box.x + 12;
}
