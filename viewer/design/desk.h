/* What the level designer's files share. */
#ifndef VIEW_DESIGN_DESK_H
#define VIEW_DESIGN_DESK_H

#include "design/designer.h"
#include "design/orbit.h"
#include "design/saving.h"
#include "edit/reviewer.h"
#include "edit/waymarkers.h"
#include "overlays/overlays.h"

enum { NAME_BYTES = 96, MOST_GRIPS = 8 };
enum { SIDE_MARGIN = 8, SIDE_PAD = 6, PALETTE_WIDTH = 176, SHEET_WIDTH = 276 }; /* points */

/* What a click on the map does. */
typedef enum tool {
    TOOL_SELECT,
    TOOL_PLACE,
    TOOL_LINK,
    TOOL_ROUTE,
    TOOL_POINT /* gives a property of the selection a place or an area */
} tool;

typedef enum widget_kind {
    ON_TYPE = 1,
    ON_LISTING,
    ON_LISTED,
    ON_ADOPT,
    ON_FINDING,
    ON_VALUE,
    ON_CHOICE,
    ON_POINT
} widget_kind;

typedef enum grip_kind {
    GRIP_NONE,
    GRIP_BODY,
    GRIP_TURN,
    GRIP_SCALE,
    GRIP_SIDE,   /* `index` is the axis */
    GRIP_CORNER, /* bit 0 of `index` is east, and bit 1 south */
    GRIP_END
} grip_kind;

typedef struct grip {
    grip_kind kind;
    int index;
    sim_vec3 at;
} grip;

/* Nothing is edited until the button comes up, so a drag is as quick in any size of level. */
typedef struct drag {
    grip held;
    float offset_x, offset_y; /* points from the pointer to the grip */
    thing_view was, ghost;
    float factor; /* by which the ghost is scaled */
    bool again;   /* it began on what was selected already */
} drag;

typedef struct trial_route {
    bool has_ends, found;
    sim_vec3 ends[2];
    char species[NAME_BYTES];
    sim_path path; /* its points are the reviewer's */
} trial_route;

typedef struct desk {
    mode base;
    launch asked;
    play_request wishes;
    editor *subject;
    reviewer *review;
    widgets ui;
    saving files;
    orbit camera;
    mode *workshop; /* the volume designer that it last handed over to, or NULL */
    double seconds;

    /* What is drawn. */
    const stage *shown;
    stage reviewed;       /* its `level` is NULL if there is none */
    history past;         /* of the world as it would start */
    actor_list scattered; /* those of it that have no place of their own */
    overlays marks;       /* its pen takes the designer's own marks too */

    /* The pointer. */
    bool on_map, down, dragged;
    float press_x, press_y;
    map_spot spot;
    bool has_hover;
    thing hover;

    tool using;
    thing_kind placing;
    char types[THING_KINDS][NAME_BYTES]; /* the one last chosen of each kind */
    LIST(menu_entry) meshes;             /* the OBJ files beside the scenario */
    float yaw;                           /* degrees, of what is placed next */
    bool snaps, anchored;
    bool stacks;     /* things go on top of trees and other models too */
    map_spot anchor; /* the first of two points */
    char pointing[NAME_BYTES];
    trial_route route;

    bool has_selection;
    thing selection;
    drag dragging;
    size_t next_finding;
    bool baking;

    bool listing; /* the palette shows what is in the level */
    scroller type_list, thing_list, property_list, finding_list;

    mode *game, *retired; /* a play, and one whose stage is needed for a frame more */
    bool starts_here;
    map_spot start;
    float start_yaw; /* degrees */
} desk;

/* NULL if there is none. */
const thing_view *desk_selected(const desk *self);
/* The same, but the ghost of one that is being dragged. */
const thing_view *desk_look(const desk *self, thing which);
void desk_select(desk *self, thing which);
void desk_take_tool(desk *self, tool wanted);
void desk_go_to(desk *self, const thing_view *view);
/* Shows the editor's message, and returns `done`. */
bool desk_tell(desk *self, bool done);
/* The entry in the resolved scenario. */
const cJSON *desk_entry(const desk *self, thing which);

static inline bool is_same_thing(thing a, thing b) {
    return a.kind == b.kind && a.index == b.index;
}

static inline bool is_figure(thing_kind kind) {
    return kind >= THING_FOOD && kind <= THING_OBJECT;
}

static inline thing_kind kind_of_role(sim_role role) {
    return role == SIM_ROLE_FOOD       ? THING_FOOD
           : role == SIM_ROLE_CREATURE ? THING_CREATURE
           : role == SIM_ROLE_PLAYER   ? THING_PLAYER
                                       : THING_OBJECT;
}

static inline map_area area_between(sim_vec3 a, sim_vec3 b) {
    return (map_area){fminf(a.x, b.x), fminf(a.z, b.z), fmaxf(a.x, b.x), fmaxf(a.z, b.z)};
}

static inline sim_vec3 yawed(sim_vec3 way, float degrees) {
    float c = cosf(degrees * DEGREE), s = sinf(degrees * DEGREE);
    return vec(way.x * c + way.z * s, way.y, way.z * c - way.x * s);
}

/* tools.c: the pointer and the keys on the map. */
void tools_heed(desk *self, const input *in, const show *frame);
void tools_find_route(desk *self);
/* What the pointer would pick at a point of the canvas, on the grid if that is on. */
bool tools_spot(const desk *self, const show *frame, float x, float y, bool solids, map_spot *spot);
/* The same for an end of a bridge, which stays above the sea. */
bool tools_bank(const desk *self, const show *frame, float x, float y, bool solids, map_spot *spot);
/* Degrees, in steps if the grid is on. */
float tools_bearing(const desk *self, sim_vec3 from, sim_vec3 to);

/* grips.c: the handles of the selection, and dragging by them. */
size_t grips_of(const desk *self, const thing_view *view, const show *frame, grip all[MOST_GRIPS]);
/* Of the ring on which the turning grip lies. */
float grips_reach(const thing_view *view, const show *frame);
grip grip_at(const desk *self, const show *frame, float x, float y);
void drag_begin(desk *self, const show *frame, grip held, float x, float y);
void drag_follow(desk *self, const show *frame, float x, float y);
void drag_commit(desk *self);

/* markup.c: what is drawn over the map. */
void markup_gather(desk *self, const show *frame);
void markup_paint(const desk *self, const show *frame, canvas *onto);
uint32_t tint_of_kind(thing_kind kind);
/* Such as "scout (spawn)". Returns `text`. */
const char *describe_thing(const thing_view *view, char text[NAME_BYTES]);

/* palette.c: the tools and the contents. */
void palette_prepare(desk *self);
void palette_heed(desk *self, gesture made, const input *in);
void palette_paint(desk *self);

/* bars.c */
void bars_paint(desk *self);

/* findings.c */
/* Its message, less the coordinates that it begins with. */
const char *finding_gist(const finding *one);
/* Selects and goes to one; the index wraps round. */
void findings_visit(desk *self, size_t index);
/* Returns the y of their top. */
float findings_paint(desk *self, area column);

/* properties.c */
void properties_heed(desk *self, gesture made);
/* Gives the property that is being pointed for a place, or the waymarker that is there. */
void properties_point(desk *self);
void properties_paint(desk *self, area room);

#endif
