/* The level designer's palette: its tools, the types that they place, and the level's contents. */
#include "design/desk.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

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

void palette_heed(desk *self, gesture made, const input *in) {
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
        if (in->pressed[shelves[i].key]) take_from_shelf(self, i);
    if (in->pressed[ACTION_NEXT_FINDING]) findings_visit(self, self->next_finding);
    int index = made.id.index;
    switch (made.id.what) {
    case ON_TYPE: choose_type(self, (size_t)index); break;
    case ON_FINDING: findings_visit(self, (size_t)index); break;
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
        fminf(floorf((room.height - 2 * SIDE_PAD) / ROW_HEIGHT), (float)count) * ROW_HEIGHT +
        2 * SIDE_PAD;
    widget_panel(ui, room);
    room = (area){room.x + SIDE_PAD, room.y + SIDE_PAD, room.width - 2 * SIDE_PAD,
                  room.height - 2 * SIDE_PAD};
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

void palette_paint(desk *self) {
    widgets *ui = &self->ui;
    area column = {SIDE_MARGIN, BAR_HEIGHT + SIDE_MARGIN, PALETTE_WIDTH,
                   panel_screen(ui->frame).height - BAR_HEIGHT - STATUS_HEIGHT - 2 * SIDE_MARGIN};
    area box = column, row = {column.x + SIDE_PAD, column.y + SIDE_PAD,
                              column.width / 2 - SIDE_PAD - 1, ROW_HEIGHT};
    size_t shelf_count = COUNT_OF(shelves);
    if (!self->listing) box.height = (float)(shelf_count + 2) * ROW_HEIGHT + 3 * SIDE_PAD;
    widget_panel(ui, box);
    widget_button(ui, row, (widget_id){ON_LISTING, 0}, "Tools", lit_if(!self->listing));
    widget_button(ui, (area){row.x + row.width + 2, row.y, row.width, row.height},
                  (widget_id){ON_LISTING, 1}, "Contents", lit_if(self->listing));
    row = (area){row.x, row.y + ROW_HEIGHT + SIDE_PAD, column.width - 2 * SIDE_PAD, ROW_HEIGHT - 2};
    if (self->listing) {
        row.height = column.height - ROW_HEIGHT - 3 * SIDE_PAD;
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
