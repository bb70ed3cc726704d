/* The level designer's bars: buttons along the top, and hints along the bottom. */
#include "design/desk.h"

#include <stdio.h>
#include <string.h>

static const char *click_hint(const desk *self) {
    if (self->using == TOOL_SELECT) return self->has_selection ? "drag it or a grip" : "select";
    if (self->using == TOOL_LINK)
        return self->anchored ? "another waymarker, to link or unlink them; with Shift, never link"
                              : "a waymarker";
    if (self->using == TOOL_ROUTE)
        return self->anchored ? "where it ends" : "where the path starts";
    if (self->using == TOOL_POINT)
        return strcmp(self->pointing, "area") == 0 ? "and drag out the area"
                                                   : "a place or a waymarker";
    switch (self->placing) {
    case THING_PROP: return "place; drag to aim; with Shift, stack";
    case THING_BRIDGE: return self->anchored ? "the other end" : "one end";
    case THING_TRIGGER:
    case THING_REGION: return self->anchored ? "the opposite corner" : "a corner";
    case THING_FOOD:
    case THING_CREATURE:
    case THING_OBJECT: return "place one; drag to scatter a group";
    default: return "place; drag to aim";
    }
}

static void paint_status(desk *self) {
    static const hint on_selection[] = {
        {ACTION_SPIN_LEFT, ""},          {ACTION_SPIN_RIGHT, "turn"}, {ACTION_SHRINK, ""},
        {ACTION_GROW, "scale"},          {ACTION_RAISE, ""},          {ACTION_LOWER, "lift"},
        {ACTION_DUPLICATE, "duplicate"}, {ACTION_DELETE, "delete"},   {ACTION_FOCUS, "go to"}};
    static const hint on_camera[] = {{ACTION_FORWARD, ""},        {ACTION_LEFT, ""},
                                     {ACTION_BACK, ""},           {ACTION_RIGHT, "move"},
                                     {ACTION_TURN, "look round"}, {ACTION_PAN, "slide"},
                                     {ACTIONS, "The wheel zooms"}};
    hint hints[24] = {{ACTION_SELECT, click_hint(self)}};
    size_t count = 1;
    if (self->has_selection && self->selection.kind == THING_WAYMARKER)
        hints[count++] = (hint){ACTION_BOUNDARY, "boundary"};
    size_t editing = self->using == TOOL_PLACE                           ? 2
                     : self->using == TOOL_SELECT && self->has_selection ? COUNT_OF(on_selection)
                                                                         : 0;
    for (size_t i = 0; i < editing; i++) hints[count++] = on_selection[i];
    for (size_t i = 0; editing <= 2 && i < COUNT_OF(on_camera); i++) hints[count++] = on_camera[i];
    char place[80] = "";
    sim_vec3 at = self->spot.at;
    if (self->on_map) snprintf(place, sizeof place, "x %.1f  y %.1f  z %.1f", at.x, at.y, at.z);
    widget_status(&self->ui, hints, count, place);
}

void bars_paint(desk *self) {
    widgets *ui = &self->ui;
    paint_status(self);
    area box = {saving_paint(self->subject, ui), 6, 0, BAR_HEIGHT - 12};
    box.x += widget_action(ui, box, ACTION_SNAP, "Snap", lit_if(self->snaps)) + 5;
    box.x += widget_action(ui, box, ACTION_OVERHEAD, "Overhead",
                           lit_if(self->camera.pitch < -88 * DEGREE)) +
             17;
    box.x += widget_action(ui, box, ACTION_BAKE, "Bake", lit_if(self->baking)) + 5;
    box.x += widget_action(ui, box, ACTION_EDIT, "Play from here", BUTTON_PLAIN) + 17;
    box.x += widget_action(ui, box, ACTION_VOLUMES, "Volumes", BUTTON_PLAIN) + 17;
    widget_action(ui, box, ACTION_HELP, "Keys", BUTTON_PLAIN);
}
