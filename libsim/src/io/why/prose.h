/* Writing a dossier's facts as lines of English. Call these in the C locale. */
#ifndef SIM_IO_WHY_PROSE_H
#define SIM_IO_WHY_PROSE_H

#include "io/json/json.h"

typedef struct sim_prose {
    sim_pool *pool;
    const cJSON *dossier;
    char *text;
    size_t size, capacity;
    bool failed;
} sim_prose;

/* Adds to the line, with control characters as escapes. */
void sim_say(sim_prose *prose, const char *format, ...) SIM_PRINTF(2, 3);
/* Starts a line that is indented by so many steps. */
void sim_say_line(sim_prose *prose, uint32_t depth);
void sim_say_heading(sim_prose *prose, const char *heading);
/* A name such as "out_of_range", with spaces. */
void sim_say_words(sim_prose *prose, const char *name);
/* To about three digits. */
void sim_say_figure(sim_prose *prose, double figure);
/* A member of an object, with the unit that its key implies. */
void sim_say_value(sim_prose *prose, const cJSON *value);
/* Such as "not sees (player, within 20 m)". */
void sim_say_call(sim_prose *prose, const cJSON *call);
/* Such as "distance 12.3 m, range 10 m". */
void sim_say_values(sim_prose *prose, const cJSON *values);
/* Such as "scout (spawn 3)" or "fruit 12". */
void sim_say_party(sim_prose *prose, const cJSON *party);
void sim_say_place(sim_prose *prose, const cJSON *place);
/* From where the entity is, such as "12.3 m north-east". */
void sim_say_way_to(sim_prose *prose, const cJSON *place);
void sim_say_bearing(sim_prose *prose, double yaw_degrees);
/* Such as "at tick 39 (0.1 s ago)". */
void sim_say_when(sim_prose *prose, const cJSON *dated);

void sim_retell_brain(sim_prose *prose);
void sim_retell_senses(sim_prose *prose);
void sim_retell_memories(sim_prose *prose);

/* Members of an object, which may be NULL. What is missing is "", 0 or an empty list. */
const char *sim_text_at(const cJSON *object, const char *key);
double sim_figure_at(const cJSON *object, const char *key);
const cJSON *sim_first_at(const cJSON *object, const char *key);
bool sim_flag_at(const cJSON *object, const char *key);
bool sim_text_is(const cJSON *object, const char *key, const char *text);

/* A table's phrase for a name, or NULL. */
typedef struct sim_phrase {
    const char *name, *phrase;
} sim_phrase;
const char *sim_phrase_find(const sim_phrase *table, size_t count, const char *name);
#define SIM_PHRASE(table, name) sim_phrase_find(table, SIM_COUNT(table), name)

#endif
