/* The level designer's bars, its palette, and the list of findings. */
#include "design/desk.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { PAD = 6, MOST_FINDING_ROWS = 4 };

static const struct {
    action key;
    const char *name;
    tool using;
    thing_kind kind;
} shelves[] = {
    {ACTION_ADD_PROP, "Prop", TOOL_PLACE, THING_PROP},
    {ACTION_ADD_BRIDGE, "Bridge", TOOL_PLACE, THING_BRIDGE},
    {ACTION_ADD_FOOD, "Food", TOOL_PLACE, THING_FOOD},
    {ACTION_ADD_CREATURE, "Creature", TOOL_PLACE, THING_CREATURE},
    {ACTION_ADD_START, "Player's start", TOOL_PLACE, THING_PLAYER},
    {ACTION_ADD_THING, "Thing", TOOL_PLACE, THING_OBJECT},
    {ACTION_ADD_SPAWNER, "Spawner", TOOL_PLACE, THING_SPAWNER},
    {ACTION_ADD_TRIGGER, "Trigger", TOOL_PLACE, THING_TRIGGER},
    {ACTION_REGION, "Region", TOOL_PLACE, THING_REGION},
    {ACTION_WAYMARKER, "Waymarker", TOOL_PLACE, THING_WAYMARKER},
    {ACTION_LINK, "Link", TOOL_LINK, THING_WAYMARKER},
    {ACTION_ROUTE, "Path", TOOL_ROUTE, THING_CREATURE},
};

static bool is_in_hand(const desk *self, size_t slot) {
    return self->using == shelves[slot].using &&
           (self->using != TOOL_PLACE || self->placing == shelves[slot].kind);
}

static const char *type_of(const desk *self, thing_kind kind, size_t index) {
    size_t meshes = kind == THING_PROP ? self->meshes.count : 0;
    return index < meshes ? self->meshes.items[index].text
                          : thing_type(self->subject, kind, index - meshes);
}

/* What the tool in hand offers; NULL past the end. */
static const char *offered(const desk *self, size_t index) {
    if (self->using == TOOL_PLACE)
        return self->placing == THING_PLAYER ? NULL : type_of(self, self->placing, index);
    if (self->using != TOOL_ROUTE) return NULL;
    return index ? thing_type(self->subject, THING_CREATURE, index - 1)
                 : thing_type(self->subject, THING_PLAYER, 0);
}

static char *chosen_type(desk *self) {
    return self->using == TOOL_ROUTE ? self->route.species : self->types[self->placing];
}

static void choose_type(desk *self, size_t index) {
    const char *type = offered(self, index);
    if (type) snprintf(chosen_type(self), NAME_BYTES, "%s", type);
    if (self->using == TOOL_ROUTE) tools_find_route(self);
}

static int is_mesh_file(const struct dirent *entry) {
    size_t length = strlen(entry->d_name);
    return length > 4 && length < NAME_BYTES && strcasecmp(entry->d_name + length - 4, ".obj") == 0;
}

static void list_meshes(desk *self) {
    const char *path = editor_path(self->subject), *slash = strrchr(path, '/');
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_mesh_file, alphasort);
    self->meshes.count = 0;
    for (int i = 0; i < count; i++) {
        snprintf(LIST_ADD(self->meshes)->text, NAME_BYTES, "%.95s", entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
}

void palette_prepare(desk *self) {
    static const char *const usual[THING_KINDS] = {[THING_PROP] = "rock",
                                                   [THING_CREATURE] = "spawn",
                                                   [THING_SPAWNER] = "spawn",
                                                   [THING_OBJECT] = "medkit"};
    for (thing_kind kind = 0; kind < THING_VOLUME; kind++) {
        const char *type;
        for (size_t i = 0; (type = thing_type(self->subject, kind, i)); i++)
            if (i == 0 || (usual[kind] && strcmp(type, usual[kind]) == 0))
                snprintf(self->types[kind], NAME_BYTES, "%s", type);
    }
    memcpy(self->route.species, self->types[THING_CREATURE], NAME_BYTES);
}

/* Its key again takes the next type. */
static void take_from_shelf(desk *self, size_t slot) {
    self->listing = false;
    if (is_in_hand(self, slot)) {
        size_t at = 0;
        while (offered(self, at) && strcmp(offered(self, at), chosen_type(self)) != 0) at++;
        choose_type(self, offered(self, at + 1) ? at + 1 : 0);
        return;
    }
    desk_take_tool(self, shelves[slot].using);
    self->placing = shelves[slot].kind;
    self->type_list.first = 0;
    self->yaw = 0;
    if (self->placing == THING_PROP) list_meshes(self);
}

/* The props, which are many, come last. `row` counts on past the end. */
static thing listed_thing(const desk *self, int *row) {
    static const thing_kind order[] = {
        THING_PLAYER, THING_CREATURE, THING_SPAWNER, THING_TRIGGER,   THING_REGION,
        THING_BRIDGE, THING_OBJECT,   THING_FOOD,    THING_WAYMARKER, THING_PROP};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        int count = (int)thing_count(self->subject, order[i]);
        if (*row < count) return (thing){order[i], (uint32_t)*row};
        *row -= count;
    }
    return (thing){THING_VOLUME, 0};
}

static void visit_finding(desk *self, size_t index) {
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

void palette_heed(desk *self, gesture made, const input *in) {
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
        if (in->pressed[shelves[i].key]) take_from_shelf(self, i);
    if (in->pressed[ACTION_NEXT_FINDING]) visit_finding(self, self->next_finding);
    int index = made.id.index;
    switch (made.id.what) {
    case ON_TYPE: choose_type(self, (size_t)index); break;
    case ON_FINDING: visit_finding(self, (size_t)index); break;
    case ON_ADOPT: desk_tell(self, waymarkers_adopt(self->subject)); break;
    case ON_LISTING: self->listing = index; break;
    case ON_LISTED:
        desk_take_tool(self, TOOL_SELECT);
        desk_select(self, listed_thing(self, &index));
        desk_go_to(self, desk_selected(self));
        break;
    default: break;
    }
}

static button_state lit_if(bool on) {
    return on ? BUTTON_ON : BUTTON_PLAIN;
}

static void paint_dot(widgets *ui, area row, thing_kind kind) {
    canvas_disc(ui->onto, row.x + 5, row.y + row.height / 2, 4, rgb(tint_of_kind(kind)));
}

static area beside_dot(area row) {
    return (area){row.x + 14, row.y, row.width - 14, row.height};
}

static void paint_listing(desk *self, area room) {
    int total = 0;
    for (thing_kind kind = 0; kind < THING_VOLUME; kind++)
        total += (int)thing_count(self->subject, kind);
    scroller *list = &self->thing_list;
    for (int end = widget_list(&self->ui, room, list, total), i = list->first; i < end; i++) {
        int row = i;
        thing which = listed_thing(self, &row);
        char text[NAME_BYTES];
        paint_dot(&self->ui, list_row(room, list, i), which.kind);
        widget_row(&self->ui, beside_dot(list_row(room, list, i)), (widget_id){ON_LISTED, i},
                   describe_thing(thing_look(self->subject, which), text), PANEL_INK,
                   self->has_selection && is_same_thing(which, self->selection));
    }
}

static void paint_choices(desk *self, area room) {
    widgets *ui = &self->ui;
    int count = 0;
    while (offered(self, (size_t)count)) count++;
    bool on_waymarkers =
        self->using == TOOL_LINK || (self->using == TOOL_PLACE && self->placing == THING_WAYMARKER);
    if (on_waymarkers) count = 2;
    if (count == 0) return;
    room.height =
        fminf(floorf((room.height - 2 * PAD) / ROW_HEIGHT), (float)count) * ROW_HEIGHT + 2 * PAD;
    widget_panel(ui, room);
    room = (area){room.x + PAD, room.y + PAD, room.width - 2 * PAD, room.height - 2 * PAD};
    if (on_waymarkers) {
        const cJSON *navigation = json_member(self->shown->scenario, "navigation");
        area row = {room.x, room.y, room.width, ROW_HEIGHT - 2};
        widget_action(ui, row, ACTION_SHOW_WAYMARKERS, "Generated",
                      lit_if(ui->frame->overlays & OVERLAY_BIT(ACTION_SHOW_WAYMARKERS)));
        row.y += ROW_HEIGHT + 2;
        widget_button(ui, row, (widget_id){ON_ADOPT, 0}, "Edit the generated",
                      cJSON_IsTrue(json_member(navigation, "generate")) ? BUTTON_PLAIN
                                                                        : BUTTON_IDLE);
        return;
    }
    scroller *list = &self->type_list;
    for (int end = widget_list(ui, room, list, count), i = list->first; i < end; i++) {
        const char *type = offered(self, (size_t)i);
        widget_row(ui, list_row(room, list, i), (widget_id){ON_TYPE, i}, type, PANEL_INK,
                   strcmp(type, chosen_type(self)) == 0);
    }
}

static void paint_palette(desk *self, area column) {
    widgets *ui = &self->ui;
    area box = column,
         row = {column.x + PAD, column.y + PAD, column.width / 2 - PAD - 1, ROW_HEIGHT};
    size_t shelf_count = COUNT_OF(shelves);
    if (!self->listing) box.height = (float)(shelf_count + 2) * ROW_HEIGHT + 3 * PAD;
    widget_panel(ui, box);
    widget_button(ui, row, (widget_id){ON_LISTING, 0}, "Tools", lit_if(!self->listing));
    widget_button(ui, (area){row.x + row.width + 2, row.y, row.width, row.height},
                  (widget_id){ON_LISTING, 1}, "Contents", lit_if(self->listing));
    row = (area){row.x, row.y + ROW_HEIGHT + PAD, column.width - 2 * PAD, ROW_HEIGHT - 2};
    if (self->listing) {
        row.height = column.height - ROW_HEIGHT - 3 * PAD;
        paint_listing(self, row);
        return;
    }
    widget_action(ui, beside_dot(row), ACTION_CANCEL, "Select", lit_if(self->using == TOOL_SELECT));
    for (size_t i = 0; i < COUNT_OF(shelves); i++) {
        row.y += ROW_HEIGHT;
        if (shelves[i].using == TOOL_PLACE) paint_dot(ui, row, shelves[i].kind);
        widget_action(ui, beside_dot(row), shelves[i].key, shelves[i].name,
                      lit_if(is_in_hand(self, i)));
    }
    paint_choices(self, (area){box.x, box.y + box.height + SIDE_MARGIN, box.width,
                               column.height - box.height - SIDE_MARGIN});
}

float findings_paint(desk *self, area column) {
    widgets *ui = &self->ui;
    size_t count;
    const finding *all = reviewer_findings(self->review, &count);
    float rows = (float)(count < MOST_FINDING_ROWS ? count : MOST_FINDING_ROWS);
    area box = {column.x, 0, column.width, (rows + 1) * ROW_HEIGHT + 2 * PAD};
    box.y = column.y + column.height - box.height;
    widget_panel(ui, box);
    area row = {box.x + PAD, box.y + PAD, box.width - 2 * PAD, ROW_HEIGHT};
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

void palette_paint(desk *self) {
    widgets *ui = &self->ui;
    area screen = panel_screen(ui->frame);
    paint_palette(self, (area){SIDE_MARGIN, BAR_HEIGHT + SIDE_MARGIN, PALETTE_WIDTH,
                               screen.height - BAR_HEIGHT - STATUS_HEIGHT - 2 * SIDE_MARGIN});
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
