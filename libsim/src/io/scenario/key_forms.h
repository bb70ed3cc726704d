/* Shorthand for the table of keys, which spans keys.c, keys_species.c and keys_brains.c. */
#ifndef SIM_IO_SCENARIO_KEY_FORMS_H
#define SIM_IO_SCENARIO_KEY_FORMS_H

#include "io/scenario/keys.h"
#include "world/blueprint.h"

#define REQUIRED NULL
#define OPTIONAL "null"
#define QUOTED(value) #value
#define TEXT_OF(constant) QUOTED(constant)

#define FLAG .type = SIM_KEY_FLAG
#define TEXT .type = SIM_KEY_TEXT
#define NAME .type = SIM_KEY_NAME
#define NUMBER(from, to, in) .type = SIM_KEY_NUMBER, .low = (from), .high = (to), .unit = (in)
#define WHOLE(from, to) .type = SIM_KEY_WHOLE, .low = (from), .high = (to)
#define CHOICE(names) .type = SIM_KEY_CHOICE, .choices = (names)
#define RECORD(table) .type = SIM_KEY_RECORD, .keys = (table)
#define ITEM(...) .item = (&(const sim_key){__VA_ARGS__})
#define LIST(limit, ...) .type = SIM_KEY_LIST, .most = (limit), ITEM(__VA_ARGS__)
#define MAP(limit, ...) .type = SIM_KEY_MAP, .most = (limit), ITEM(__VA_ARGS__)
#define TUPLE(text, fewest, limit, ...) .form = (text), .least = (fewest), LIST(limit, __VA_ARGS__)

#define COORDINATE NUMBER(-16384, 16384, "m")
#define PLACE TUPLE("[x, z] or [x, y, z]", 2, 3, COORDINATE)
#define DESTINATION PLACE, .or_name = true
#define WAYMARKER WHOLE(0, SIM_MAX_PLACED_MARKERS - 1), .or_name = true
#define POINT TUPLE("[x, y, z]", 3, 3, COORDINATE)
#define POINTS LIST(4096, POINT), .least = 1
#define SIZE TUPLE("[x, y] or [x, y, z]", 2, 3, NUMBER(0.001, 8192, "m")), .bare = true
#define YAW NUMBER(-3600, 3600, "degrees")
#define SECONDS NUMBER(0, 1e7, "s")
#define RATE NUMBER(0.01, SIM_MAX_TICK_RATE, "Hz")
#define LOUDNESS NUMBER(0, 1e12, NULL)
#define SELECTOR TUPLE("a list of names", 1, 256, NAME), .bare = true
#define DESCRIPTION "description", OPTIONAL, TEXT

extern const sim_key sim_body_keys[], sim_joint_keys[];
extern const sim_key sim_species_keys[], sim_weapon_keys[], sim_air_keys[], sim_brain_keys[];

#endif
