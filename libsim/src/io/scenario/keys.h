/* The one table of a scenario's keys. It drives checking, defaults, merging and suggestions.
 * A new key needs a line in a keys*.c, one where the blueprint is read, and one in
 * docs/scenario.md.
 */
#ifndef SIM_IO_SCENARIO_KEYS_H
#define SIM_IO_SCENARIO_KEYS_H

#include "ai/brain.h"
#include "io/json/json.h"

enum {
    SIM_MAX_SCENARIO_BYTES = 64 << 20, /* with all that it includes and inherits */
    SIM_MAX_EXTENDS = 16,
    SIM_MAX_NAME_BYTES = 255,
    SIM_MAX_BRAIN_BYTES = 32 << 20, /* of all brains as they are run, with a copy of each subtree */
    SIM_MAX_DOORS = 4096,
    SIM_MAX_MESHES = 1024,
    SIM_MAX_PLACED_TRIANGLES = 1 << 24
};

typedef enum sim_key_type {
    SIM_KEY_FLAG,
    SIM_KEY_NUMBER, /* from `low` to `high` */
    SIM_KEY_WHOLE,  /* a whole number from `low` to `high` */
    SIM_KEY_SEED,   /* 64 bits, as a number or a string */
    SIM_KEY_TEXT,
    SIM_KEY_NAME,      /* text of 1 to SIM_MAX_NAME_BYTES */
    SIM_KEY_CHOICE,    /* one of `choices` */
    SIM_KEY_LIST,      /* `least` to `most` of `item` */
    SIM_KEY_MAP,       /* at most `most` of `item`, under names that the author picks */
    SIM_KEY_RECORD,    /* an object of `keys` */
    SIM_KEY_CONDITION, /* a word of the brains' vocabulary, which supplies its keys */
    SIM_KEY_ACTION,
    SIM_KEY_MEASURE, /* such a word, or a number */
    SIM_KEY_NODE     /* an action, a condition or one of sim_node_forms */
} sim_key_type;

typedef struct sim_key {
    const char *name; /* NULL for an item, and at the end of a record's keys */
    /* The default as JSON. NULL makes it required, and "null" optional. */
    const char *fallback;
    sim_key_type type;
    bool nullable; /* null is allowed though it is not the default */
    bool bare;     /* a list that one item may stand for, or a record that its first key may */
    bool or_name;  /* the name of a waymarker may stand for it */
    bool ordered;  /* a map whose order has meaning; others are sorted by name */
    bool replaces; /* an object that takes the place of an inherited one, rather than merging */
    double low, high;
    const char *unit;           /* may be NULL */
    const char *form;           /* how a list is written, such as "[x, z]"; may be NULL */
    const char *const *choices; /* ends with NULL, in the order of the enum that it stands for */
    uint32_t least, most;
    const struct sim_key *item, *keys;
} sim_key;

extern const sim_key sim_scenario_key;
extern const char *const sim_socket_names[];
extern const char *const sim_hold_names[], *const sim_joint_names[];
extern const char *const sim_role_names[], *const sim_shape_names[], *const sim_weapon_kind_names[],
                                                                         *const sim_driver_names[];
extern const char *const sim_collision_names[], *const sim_body_names[];
extern const char *const sim_avoidance_names[];
/* In the order of their bits. */
extern const char *const sim_agency_names[];

extern const char *const sim_partition_names[], *const sim_ending_names[];
/* In the order of their bits. */
extern const char *const sim_marker_tag_names[];

/* NULL if the record has no such key. */
const sim_key *sim_key_find(const sim_key *keys, const char *name);
/* SIM_NONE if it is not among them. */
uint32_t sim_choice_index(const char *const *choices, const char *text);

/* The words that a condition, an action or a measure can use, and the key that holds one. */
typedef struct sim_vocabulary {
    const char *noun, *key;
    const sim_word *(*at)(uint32_t index);
    const sim_word *(*named)(const char *name); /* NULL if there is no such word */
} sim_vocabulary;

const sim_vocabulary *sim_vocabulary_of(sim_key_type type);

enum { SIM_MAX_WORD_KEYS = SIM_MAX_PARAMETERS + 4 };

bool sim_word_takes(const sim_word *word, const char *parameter);
/* The record of a call of `word`. As a node it may also have a name. */
void sim_word_keys(sim_key_type type, const sim_word *word, bool is_node,
                   sim_key keys[SIM_MAX_WORD_KEYS]);

/* A node that holds others, and the key by which it is known. */
typedef struct sim_node_form {
    const char *key;
    sim_node_kind kind;
    const sim_key *keys;
} sim_node_form;

/* Ends with one that has no key. */
extern const sim_node_form sim_node_forms[];
/* NULL if the object has the key of none. */
const sim_node_form *sim_node_form_of(const cJSON *node);

#endif
