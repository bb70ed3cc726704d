/* The level designer's list of what the check has found. */
#include "design/desk.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FINDING_ROWS = 4 };

const char *finding_gist(const finding *one) {
    const char *message = one->said.message, *after = strstr(message, "] is ");
    return message[0] == '[' && after ? after + strlen("] is ") : message;
}

void findings_visit(desk *self, size_t index) {
    size_t count;
    const finding *all = reviewer_findings(self->review, &count);
    if (count == 0) {
        widgets_say(&self->ui, GOOD_INK, "There are no findings");
        return;
    }
    const finding *one = &all[index % count];
    self->next_finding = index % count + 1;
    desk_take_tool(self, TOOL_SELECT);
    if (one->has_thing && reviewer_is_current(self->review)) desk_select(self, one->about);
    if (one->has_place) desk_go_to(self, &(thing_view){.has_place = true, .place.at = one->at});
    widgets_say(&self->ui, one->fatal ? ERROR_INK : WARNING_INK, "%s%s%s", one->said.json_path,
                one->said.json_path[0] ? ": " : "", one->said.message);
}

float findings_paint(desk *self, area column) {
    widgets *ui = &self->ui;
    size_t count;
    const finding *all = reviewer_findings(self->review, &count);
    float rows = (float)(count < MOST_FINDING_ROWS ? count : MOST_FINDING_ROWS);
    area box = {column.x, 0, column.width, (rows + 1) * ROW_HEIGHT + 2 * SIDE_PAD};
    box.y = column.y + column.height - box.height;
    widget_panel(ui, box);
    area row = {box.x + SIDE_PAD, box.y + SIDE_PAD, box.width - 2 * SIDE_PAD, ROW_HEIGHT};
    char title[64] = "Check: no findings";
    bool current = reviewer_is_current(self->review);
    if (count) snprintf(title, sizeof title, "Check: %zu finding%s", count, count > 1 ? "s" : "");
    if (!current) snprintf(title, sizeof title, "%s...", self->baking ? "Baking" : "Checking");
    widget_label(ui, (area){row.x + 8, row.y, row.width, row.height},
                 heading_style(!current ? PANEL_FAINT
                               : count  ? WARNING_INK
                                        : GOOD_INK),
                 title);
    if (count)
        widget_action(ui, (area){row.x + row.width - 76, row.y, 76, ROW_HEIGHT - 2},
                      ACTION_NEXT_FINDING, "Next", BUTTON_PLAIN);
    area room = {row.x, row.y + ROW_HEIGHT, row.width, rows * ROW_HEIGHT};
    scroller *list = &self->finding_list;
    for (int end = widget_list(ui, room, list, (int)count), i = list->first; i < end; i++) {
        char text[400];
        snprintf(text, sizeof text, "%.100s%s%.250s", all[i].said.json_path,
                 all[i].said.json_path[0] ? ": " : "", finding_gist(&all[i]));
        widget_row(ui, list_row(room, list, i), (widget_id){ON_FINDING, i}, text,
                   all[i].fatal ? ERROR_INK : PANEL_INK, false);
    }
    return box.y;
}
