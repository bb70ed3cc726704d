/* All that a key or a button can be bound to. A new action is a line here and a row in actions.c.
 */
#ifndef VIEW_CORE_ACTIONS_H
#define VIEW_CORE_ACTIONS_H

/* What the user is doing. A mode has one or more of these, and an action those in which it works.
 */
typedef enum activity {
    PLAYING = 1,   /* steering a player */
    WATCHING = 2,  /* looking on, at a scenario or a trace */
    REPLAYING = 4, /* moving through a trace, besides watching it */
    EDITING = 8,   /* a level */
    SHAPING = 16,  /* a model's collision volumes */
    RUNNING = PLAYING | WATCHING | REPLAYING,
    DESIGNING = EDITING | SHAPING,
    ALWAYS = RUNNING | DESIGNING
} activity;

typedef enum action {
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_RUN,
    ACTION_SNEAK,
    ACTION_JUMP,
    ACTION_FIRE,
    ACTION_KICK,
    ACTION_SLASH,
    ACTION_RELOAD,
    ACTION_NEXT_WEAPON,
    ACTION_PREVIOUS_WEAPON,
    ACTION_WEAPON_1,
    ACTION_WEAPON_2,
    ACTION_WEAPON_3,
    ACTION_WEAPON_4,
    ACTION_PERSON,
    ACTION_SKIP,

    ACTION_RISE,
    ACTION_SINK,
    ACTION_CAMERA,
    ACTION_SELECT,
    ACTION_TURN,
    ACTION_FOLLOW_NEXT,
    ACTION_PLAY,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_STEP,
    ACTION_STEP_BACK,
    ACTION_SEEK,
    ACTION_SEEK_BACK,
    ACTION_TO_START,
    ACTION_TO_END,

    ACTION_PAN,
    ACTION_FOCUS,
    ACTION_SPIN_LEFT,
    ACTION_SPIN_RIGHT,
    ACTION_GROW,
    ACTION_SHRINK,
    ACTION_RAISE,
    ACTION_LOWER,
    ACTION_SNAP,
    ACTION_DUPLICATE,
    ACTION_DELETE,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_SAVE,
    ACTION_CONFIRM,
    ACTION_CANCEL,

    ACTION_OVERHEAD,
    ACTION_ADD_PROP,
    ACTION_ADD_BRIDGE,
    ACTION_ADD_FOOD,
    ACTION_ADD_CREATURE,
    ACTION_ADD_START,
    ACTION_ADD_THING,
    ACTION_ADD_SPAWNER,
    ACTION_ADD_TRIGGER,
    ACTION_WAYMARKER,
    ACTION_LINK,
    ACTION_BOUNDARY,
    ACTION_REGION,
    ACTION_ROUTE,
    ACTION_NEXT_FINDING,
    ACTION_BAKE,

    ACTION_PAUSE,
    ACTION_RESTART,
    ACTION_EDIT,
    ACTION_VOLUMES,
    ACTION_HELP,
    ACTION_HUD,
    ACTION_MAP,
    ACTION_MUTE,
    ACTION_METER,
    ACTION_FULLSCREEN,
    ACTION_QUIT,

    ACTION_MOVE_TOOL,
    ACTION_SIZE_TOOL,
    ACTION_TURN_TOOL,
    ACTION_ADD_VOLUME,
    ACTION_NEXT_VOLUME,
    ACTION_NUDGE_LEFT,
    ACTION_NUDGE_RIGHT,
    ACTION_NUDGE_AWAY,
    ACTION_NUDGE_NEAR,
    ACTION_ATTACH,
    ACTION_NEXT_CLIP,
    ACTION_FIT_BOXES,
    ACTION_FIT_HULLS,
    ACTION_VEIL,
    ACTION_VIEWPOINT,
    ACTION_TURNTABLE,
    ACTION_OPEN_MODEL,

    /* Each switches bit (action - FIRST_OVERLAY) of a show's `overlays`. */
    ACTION_SHOW_COLLISION,
    ACTION_SHOW_CELLS,
    ACTION_SHOW_REGIONS,
    ACTION_SHOW_WAYMARKERS,
    ACTION_SHOW_NAVMESH,
    ACTION_SHOW_PATHS,
    ACTION_SHOW_SIGHT,
    ACTION_SHOW_SOUND,
    ACTION_SHOW_SCENT,
    ACTION_SHOW_GHOSTS,
    ACTION_SHOW_STEERING,
    ACTION_SHOW_DETAIL,
    ACTION_SHOW_PHASES,
    ACTIONS,
    FIRST_OVERLAY = ACTION_SHOW_COLLISION
} action;

#define OVERLAY_BIT(action) (1u << ((action)-FIRST_OVERLAY))

enum { MAX_KEYS = 4, KEY_NAME_SIZE = 32 };

typedef struct action_info {
    const char *name; /* in a file of keys, and after --overlay */
    const char *help;
    activity during;
    /* By default. Keys have SDL's names for their places on a US keyboard, and the rest begin with
     * "Mouse ", "Wheel " or "Pad ". A designer also has "Ctrl+" with a letter of the layout. */
    const char *keys[MAX_KEYS];
} action_info;

extern const action_info action_table[ACTIONS];

/* The keys in force. An action's come first, and the rest of its names are empty. */
typedef struct bindings {
    char keys[ACTIONS][MAX_KEYS][KEY_NAME_SIZE];
} bindings;

#endif
