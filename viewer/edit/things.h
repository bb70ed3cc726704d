/* What a level or a model is made of, and the edits that all kinds share. */
#ifndef VIEW_EDIT_THINGS_H
#define VIEW_EDIT_THINGS_H

#include "edit/editor.h"

typedef enum thing_kind {
    THING_PROP,
    THING_BRIDGE,
    THING_FOOD,
    THING_CREATURE,
    THING_PLAYER,
    THING_OBJECT, /* the scenario's `things`: pick-ups, fires and the like */
    THING_SPAWNER,
    THING_TRIGGER,
    THING_REGION,
    THING_WAYMARKER,
    THING_VOLUME, /* the one kind that a model has, and that a level has not */
    THING_KINDS
} thing_kind;

/* A new one goes last in its kind, and a delete moves the later ones down. */
typedef struct thing {
    thing_kind kind;
    uint32_t index;
} thing;

typedef struct map_spot {
    sim_vec3 at;
    bool on_ground; /* it follows the terrain, and is written as [x, z] */
} map_spot;

typedef struct map_area {
    float x0, z0, x1, z1; /* as an argument, any two opposite corners */
} map_area;

typedef struct thing_box {
    sim_vec3 centre, axes[3], half;
} thing_box;

typedef struct thing_view {
    thing which;
    const char *name; /* or NULL */
    const char *type; /* its model, mesh, shape or species; or NULL */
    uint32_t count;   /* of a group or a wave; otherwise 1 */
    bool inherited;   /* through `extends`; an edit copies its list into this file */
    bool has_place;   /* false for a trigger with no area, and a group scattered over the map */
    bool has_body;    /* false for what is only an area */
    bool has_area;
    map_spot place; /* its `at`, or the middle of its deck or its area */
    float yaw, pitch, roll;
    thing_box box; /* round its body; its size is twice `half` */
    map_area area;
    map_spot ends[2]; /* of a bridge */
} thing_view;

/* Such as "prop". */
const char *thing_noun(thing_kind kind);
uint32_t thing_count(const editor *self, thing_kind kind);
/* NULL if there is no such thing. It lasts until the next change, and costs nothing. */
const thing_view *thing_look(const editor *self, thing which);
/* For a palette: the types that thing_place takes. NULL past the end. */
const char *thing_type(const editor *self, thing_kind kind, size_t index);

/* Lists what a ray meets and returns how many: bodies and markers, then props and bridges, then the
 * borders of areas. `slack` is how far in radians the ray may miss what is small or thin. */
size_t thing_pick(const editor *self, sim_segment ray, float slack, thing *found, size_t capacity);
/* Where a ray meets the terrain, or with `solids` a prop or a deck too. Without terrain, y = 0 is
 * the ground. It sets no message. */
bool spot_pick(const editor *self, sim_segment ray, bool solids, map_spot *spot);

/* A NULL `type` is the palette's first. A prop's may also be an OBJ file, relative to the scenario.
 * Bridges, triggers and regions get a default size. `made` may be NULL. */
bool thing_place(editor *self, thing_kind kind, const char *type, map_spot at, thing *made);
/* A region, a trigger, or one food, creature or object scattered in the area. */
bool thing_place_area(editor *self, thing_kind kind, const char *type, map_area area, thing *made);
bool thing_place_bridge(editor *self, map_spot from, map_spot to, thing *made);
/* Moves the first player, or places one. */
bool thing_place_start(editor *self, map_spot at, thing *made);
bool thing_duplicate(editor *self, thing which, map_spot to, thing *made);
/* What refers to it is put right, and the message lists any entries that had to go with it. */
bool thing_delete(editor *self, thing which);

bool thing_move(editor *self, thing which, map_spot to);
/* Only props and volumes pitch and roll. A waymarker gets a `face`; an area does not turn. */
bool thing_turn(editor *self, thing which, float yaw, float pitch, float roll);
/* A prop's `scale`, a bridge's width, a waymarker's radius, an area or a volume. */
bool thing_scale(editor *self, thing which, float factor);
/* Sets the size of its box, or of its area. What must stay round or in proportion follows the side
 * that changed most. */
bool thing_resize(editor *self, thing which, sim_vec3 size);
/* Gives a volume, or a prop that is a bare shape, another shape of about the same size. */
bool thing_reshape(editor *self, thing which, const char *shape);
/* Also scatters a group that had an `at`. A spawner keeps its own. */
bool thing_set_area(editor *self, thing which, map_area area);
bool thing_set_ends(editor *self, thing bridge, map_spot from, map_spot to);

typedef struct property {
    const char *key;
    const char *form;     /* "flag", "number", "whole", "text", "choice", "list" or "object" */
    const char *fallback; /* the default as JSON; NULL if it is required */
    const char *unit;     /* or NULL */
    double low, high;     /* of a number */
    bool given;           /* it is not the default */
    char value[256];      /* as JSON; cut short with "..." if `cut` */
    bool cut;
} property;

/* Every key that the scenario reference lists for its kind. False past the end, with no message. */
bool thing_property(const editor *self, thing which, size_t index, property *out);
/* The words that a key can take, such as the level's materials. NULL past the end. */
const char *thing_choice(const editor *self, thing which, const char *key, size_t index);
/* `value` is JSON, or else taken as a string. NULL or "" restores the default. A new `name` is
 * followed by all that referred to the old one. */
bool thing_set(editor *self, thing which, const char *key, const char *value);

#endif
