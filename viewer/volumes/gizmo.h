/* The handles by which a box is moved, sized and turned, and what a drag of one comes to. They keep
 * their size in the picture. Places in the picture are in pixels from the top left. */
#ifndef VIEW_VOLUMES_GIZMO_H
#define VIEW_VOLUMES_GIZMO_H

#include "core/lens.h"
#include "edit/things.h"
#include "hud/canvas.h"

typedef enum gizmo_tool { GIZMO_MOVE, GIZMO_SIZE, GIZMO_TURN, GIZMO_TOOLS } gizmo_tool;

typedef enum handle_form {
    HANDLE_NONE,
    HANDLE_ARROW, /* moves along its axis */
    HANDLE_PLANE, /* moves across its axis */
    HANDLE_FREE,  /* moves across the line of sight */
    HANDLE_FACE,  /* moves one face */
    HANDLE_WHOLE, /* sizes all sides in proportion */
    HANDLE_RING   /* turns about its axis */
} handle_form;

typedef struct handle {
    handle_form form;
    int axis;
    float side; /* 1 or -1: which way along the axis a face lies */
} handle;

typedef struct gizmo {
    gizmo_tool tool;
    thing_box box;
    sim_vec3 axes[3]; /* of the arrows and the rings; faces follow the box's own */
    lens lens;
    float scale; /* pixels to a point */
} gizmo;

enum { MOST_HANDLES = 7, RING_STEPS = 64 };

/* Those that can be used from here, in the order in which they take a click. */
size_t gizmo_handles(const gizmo *self, handle found[MOST_HANDLES]);
handle gizmo_pick(const gizmo *self, float x, float y);
/* An arrow's tip, the middle of a plane or a knob, or a ring's nearest point to the eye. */
sim_vec3 gizmo_place(const gizmo *self, handle which);
/* False for a point on the far side of the ring, which is not shown. */
bool gizmo_ring_point(const gizmo *self, int axis, int step, sim_vec3 *point);
void gizmo_plane_corners(const gizmo *self, int axis, sim_vec3 corners[4]);

typedef struct drag {
    gizmo from; /* as it was when the handle was taken */
    handle held;
    float x, y; /* where that was */
} drag;

typedef struct detents {
    float length; /* m */
    float angle;  /* radians */
} detents;

typedef struct dragged {
    thing_box box;
    float amount; /* m moved, the new m of the side, the factor, or radians */
} dragged;

/* Where the box goes with the pointer here. With `mirrored`, the opposite face moves as well. */
dragged drag_to(const drag *self, float x, float y, detents steps, bool mirrored);

/* With `lit` picked out. While `alone`, the rest are left out. */
void gizmo_paint(const gizmo *self, handle lit, bool alone, canvas *onto);
colour axis_colour(int axis);

#endif
