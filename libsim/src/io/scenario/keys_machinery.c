/* The keys of rigid bodies and joints. */
#include "io/scenario/key_forms.h"

static const char *const shapes[] = {"box", "cylinder", "sphere", "capsule", NULL};
const char *const sim_hold_names[] = {"none", "trigger", "hit", NULL};
const char *const sim_joint_names[] = {"ball", "hinge", "rope", "rod", "spring", "chain", NULL};

const sim_key sim_body_keys[] = {
    {"name", OPTIONAL, NAME},
    {"shape", "\"box\"", CHOICE(shapes)},
    {"size", "1", TUPLE("[x, y, z]", 3, 3, NUMBER(0.02, 64, "m")), .bare = true},
    {"at", REQUIRED, PLACE},
    {"yaw", "0", YAW},
    {"pitch", "0", YAW},
    {"roll", "0", YAW},
    {"mass", OPTIONAL, NUMBER(0.01, 1e6, "kg")},
    {"material", OPTIONAL, NAME},
    {"velocity", "[0, 0, 0]", TUPLE("[x, y, z]", 3, 3, NUMBER(-100, 100, "m/s"))},
    {"friction", "0.6", NUMBER(0, 4, NULL)},
    {"bounce", "0", NUMBER(0, 1, NULL)},
    {"rolling", "0.05", NUMBER(0, 1, NULL)},
    {"drag", "0", NUMBER(0, 100, "1/s")},
    {"crush", "100", NUMBER(0, 1e6, NULL)},
    {"hold", "\"none\"", CHOICE(sim_hold_names)},
    {0},
};

const sim_key sim_joint_keys[] = {
    {"kind", REQUIRED, CHOICE(sim_joint_names)},
    {"body", REQUIRED, NAME},
    {"to", OPTIONAL, NAME},
    {"at", OPTIONAL, POINT},
    {"anchor", OPTIONAL, POINT},
    {"axis", OPTIONAL, TUPLE("[x, y, z]", 3, 3, NUMBER(-1000, 1000, NULL))},
    {"range", OPTIONAL, TUPLE("[low, high]", 2, 2, NUMBER(-175, 175, "degrees"))},
    {"swing", OPTIONAL, NUMBER(0, 175, "degrees")},
    {"friction", OPTIONAL, NUMBER(0, 1e9, "N m")},
    {"length", OPTIONAL, NUMBER(0.01, 1024, "m")},
    {"stiffness", OPTIONAL, NUMBER(0, 1e9, "N/m")},
    {"damping", OPTIONAL, NUMBER(0, 1e9, "N s/m")},
    {"links", OPTIONAL, WHOLE(1, 64)},
    {"mass", OPTIONAL, NUMBER(0.01, 1e6, "kg")},
    {0},
};
