/* The panel that edits the keys of the selection. */
#include "design/desk.h"

#include <stdio.h>
#include <string.h>

enum { KEY_WIDTH = 96, POINT_WIDTH = 40, HEADER = 30, FOOTER = 30 }; /* points */
static const char *const DEFAULT = "(default)", *const TYPE_IT = "(type it)", *const CHECKED = "+ ";

/* Those that a click on the map can give. */
static bool is_on_map(const char *key) {
    static const char *const keys[] = {"area", "goal",    "via",         "home",
                                       "face", "jump_to", "connected_to"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0) return true;
    return false;
}

static const cJSON *value_of(const desk *self, const char *key) {
    return json_member(desk_entry(self, self->selection), key);
}

static void set_value(desk *self, const char *key, const char *text) {
    desk_tell(self, thing_set(self->subject, self->selection, key, text));
}

/* Deletes `value`. */
static void set_json(desk *self, const char *key, cJSON *value) {
    char *text = cJSON_PrintUnformatted(value);
    if (text) set_value(self, key, text);
    cJSON_free(text);
    cJSON_Delete(value);
}

static cJSON *copy_of_list(const desk *self, const char *key) {
    const cJSON *now = value_of(self, key);
    return cJSON_IsArray(now) ? cJSON_Duplicate(now, true) : cJSON_CreateArray();
}

static int place_in_list(const cJSON *list, const char *word) {
    int place = 0;
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item;
         item = item->next, place++)
        if (cJSON_IsString(item) && strcmp(item->valuestring, word) == 0) return place;
    return -1;
}

static cJSON *place_as_json(map_spot spot) {
    double x = round(spot.at.x * 100.0) / 100, y = round(spot.at.y * 100.0) / 100,
           z = round(spot.at.z * 100.0) / 100;
    return spot.on_ground ? cJSON_CreateDoubleArray((double[]){x, z}, 2)
                          : cJSON_CreateDoubleArray((double[]){x, y, z}, 3);
}

void properties_point(desk *self) {
    const char *key = self->pointing;
    const thing_view *marker = self->has_hover ? thing_look(self->subject, self->hover) : NULL;
    bool jumps = strcmp(key, "jump_to") == 0;
    if (jumps && !marker) {
        widgets_say(&self->ui, WARNING_INK, "A jump ends at a placed waymarker");
        return;
    }
    bool by_name = marker && marker->name && strcmp(key, "connected_to") != 0;
    cJSON *value = by_name ? cJSON_CreateString(marker->name)
                   : jumps ? cJSON_CreateNumber(marker->which.index)
                           : place_as_json(marker ? marker->place : self->spot);
    if (strcmp(key, "via") == 0) { /* the tool stays, for the next one */
        cJSON *list = copy_of_list(self, key);
        cJSON_AddItemToArray(list, value);
        set_json(self, key, list);
        return;
    }
    set_json(self, key, value);
    desk_take_tool(self, TOOL_SELECT);
}

/* A text without its quotes, unless it would then be read as something else. */
static const char *as_typed(const desk *self, const property *row) {
    const cJSON *value = value_of(self, row->key);
    if (!cJSON_IsString(value) || row->cut)
        return strcmp(row->value, "null") == 0 ? "" : row->value;
    cJSON *read = cJSON_ParseWithOpts(value->valuestring, NULL, true);
    cJSON_Delete(read);
    return read || strchr(value->valuestring, '\n') ? row->value : value->valuestring;
}

static void begin_typing(desk *self, widget_id id, const property *row) {
    widgets_type(&self->ui, id, row->cut ? "" : as_typed(self, row));
    bool ranged = strcmp(row->form, "number") == 0 || strcmp(row->form, "whole") == 0;
    if (row->cut)
        widgets_say(&self->ui, WARNING_INK, "%s is too long to show. What you type replaces it.",
                    row->key);
    else if (ranged)
        widgets_say(&self->ui, PANEL_FAINT, "%s: %.10g to %.10g %s", row->key, row->low, row->high,
                    row->unit ? row->unit : "");
}

static void offer_choices(desk *self, gesture clicked, const property *row) {
    widgets_open_menu(&self->ui, clicked);
    if (row->fallback) widgets_offer(&self->ui, DEFAULT);
    const char *word;
    for (size_t i = 0; (word = thing_choice(self->subject, self->selection, row->key, i)); i++) {
        char text[NAME_BYTES];
        snprintf(text, sizeof text, "%s%s",
                 place_in_list(value_of(self, row->key), word) < 0 ? "" : CHECKED, word);
        widgets_offer(&self->ui, text);
    }
    if (strcmp(row->form, "choice") != 0) widgets_offer(&self->ui, TYPE_IT);
}

/* In a list, a word is put in or taken out. */
static void take_choice(desk *self, gesture chosen, const property *row) {
    const char *word = chosen.text;
    if (strncmp(word, CHECKED, strlen(CHECKED)) == 0) word += strlen(CHECKED);
    if (strcmp(word, TYPE_IT) == 0) {
        begin_typing(self, (widget_id){ON_VALUE, chosen.id.index}, row);
    } else if (strcmp(word, DEFAULT) == 0) {
        set_value(self, row->key, NULL);
    } else if (self->selection.kind == THING_PROP && strcmp(row->key, "shape") == 0) {
        desk_tell(self, thing_reshape(self->subject, self->selection, word));
    } else if (cJSON_IsArray(value_of(self, row->key)) && !is_on_map(row->key)) {
        cJSON *list = copy_of_list(self, row->key);
        int place = place_in_list(list, word);
        if (place < 0)
            cJSON_AddItemToArray(list, cJSON_CreateString(word));
        else
            cJSON_DeleteItemFromArray(list, place);
        set_json(self, row->key, list);
    } else {
        set_json(self, row->key, cJSON_CreateString(word));
    }
}

static bool has_choices(const desk *self, const property *row) {
    return !is_on_map(row->key) && thing_choice(self->subject, self->selection, row->key, 0);
}

void properties_heed(desk *self, gesture made) {
    int what = made.id.what;
    property row;
    if ((what != ON_VALUE && what != ON_CHOICE && what != ON_POINT) || !self->has_selection ||
        !thing_property(self->subject, self->selection, (size_t)made.id.index, &row))
        return;
    if (what == ON_POINT) {
        desk_take_tool(self, TOOL_POINT);
        snprintf(self->pointing, sizeof self->pointing, "%s", row.key);
    } else if (what == ON_CHOICE) {
        take_choice(self, made, &row);
    } else if (made.text) {
        set_value(self, row.key, made.text);
    } else if (strcmp(row.form, "flag") == 0) {
        set_value(self, row.key, strcmp(row.value, "true") == 0 ? "false" : "true");
    } else if (has_choices(self, &row)) {
        made.id.what = ON_CHOICE;
        offer_choices(self, made, &row);
    } else {
        begin_typing(self, made.id, &row);
    }
}

static void paint_property(desk *self, area line, int index, const property *row) {
    widgets *ui = &self->ui;
    uint32_t tint = row->given ? PANEL_INK : PANEL_FAINT;
    widget_label(ui, (area){line.x + 4, line.y, KEY_WIDTH - 6, line.height}, plain_style(tint),
                 row->key);
    area box = {line.x + KEY_WIDTH, line.y + 2, line.width - KEY_WIDTH, line.height - 4};
    widget_id id = {ON_VALUE, index};
    if (strcmp(row->form, "flag") == 0) {
        bool on = strcmp(row->value, "true") == 0;
        box.width = 48;
        widget_button(ui, box, id, on ? "yes" : "no", lit_if(on));
        return;
    }
    if (is_on_map(row->key)) {
        bool pointing = self->using == TOOL_POINT && strcmp(self->pointing, row->key) == 0;
        box.width -= POINT_WIDTH + 3;
        widget_button(ui, (area){box.x + box.width + 3, box.y, POINT_WIDTH, box.height},
                      (widget_id){ON_POINT, index}, "pick", lit_if(pointing));
    }
    widget_field(ui, box, id, as_typed(self, row), tint);
    if (!has_choices(self, row)) return;
    float x = box.x + box.width - 10, y = box.y + box.height / 2;
    canvas_triangle(ui->onto, (float[]){x - 4, x + 4, x}, (float[]){y - 2, y - 2, y + 3},
                    rgb(PANEL_FAINT));
}

void properties_paint(desk *self, area room) {
    widgets *ui = &self->ui;
    const thing_view *view = desk_selected(self);
    if (!view) return;
    property row;
    int count = 0;
    while (thing_property(self->subject, self->selection, (size_t)count, &row)) count++;
    float fixed = HEADER + FOOTER + 2 * SIDE_PAD;
    float rows = clamped(floorf((room.height - fixed) / ROW_HEIGHT), 0, (float)count);
    widget_panel(ui, (area){room.x, room.y, room.width, rows * ROW_HEIGHT + fixed});
    area line = {room.x + SIDE_PAD, room.y + SIDE_PAD, room.width - 2 * SIDE_PAD, HEADER - 4};
    char title[64];
    snprintf(title, sizeof title, "%s %u%s", thing_noun(view->which.kind), view->which.index,
             view->inherited ? ", inherited" : "");
    lettering style = heading_style(tint_of_kind(view->which.kind));
    style.size = 18;
    widget_label(ui, (area){line.x + 4, line.y, line.width, line.height}, style, title);

    area box = {line.x, line.y + HEADER, line.width, rows * ROW_HEIGHT};
    scroller *list = &self->property_list;
    for (int end = widget_list(ui, box, list, count), i = list->first; i < end; i++)
        if (thing_property(self->subject, self->selection, (size_t)i, &row))
            paint_property(self, list_row(box, list, i), i, &row);
    line = (area){line.x, box.y + box.height + SIDE_PAD, 150, ROW_HEIGHT};
    widget_action(ui, line, ACTION_DUPLICATE, "Duplicate", BUTTON_PLAIN);
    widget_action(ui,
                  (area){line.x + line.width + 4, line.y, box.width - line.width - 4, line.height},
                  ACTION_DELETE, "Delete", BUTTON_PLAIN);
}
