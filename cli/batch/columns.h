/* What is recorded of a run. The names are those of all variants together. */
#ifndef CLI_BATCH_COLUMNS_H
#define CLI_BATCH_COLUMNS_H

#include "command.h"

#include <islesim/world.h>

/* Of a fixed size, so that a list goes to other ranks as it is. */
typedef struct column_name {
    char text[255 + sizeof "population."]; /* the longest name of a scenario, and a prefix */
} column_name;

typedef struct name_list {
    column_name *items;
    size_t count;
} name_list;

/* Adds `prefix` and `name` as one, unless it is there already. */
exit_status names_add(name_list *names, const char *prefix, const char *name);
/* `count` if it is not there. */
size_t names_find(const name_list *names, const char *name);

/* Start one zeroed. */
typedef struct batch_columns {
    name_list outcomes, species, events;
    name_list metrics; /* made by columns_finish */
} batch_columns;

/* Adds the species and events of a world's level. */
exit_status columns_note(batch_columns *columns, const sim_world *world);
exit_status columns_finish(batch_columns *columns);
void columns_release(batch_columns *columns);

enum { METRIC_TICKS, METRIC_POPULATION, METRIC_FIRST_SPECIES };

/* Most metrics are counts. The last few are measures, kept in millionths of their unit. */
enum { MEASURE_COUNT = 4, MILLIONTHS = 1000000 };
#define METRIC_ABSENT UINT64_MAX /* such as the time of an arrival in a run that had none */

static inline bool metric_is_measure(const batch_columns *columns, size_t metric) {
    return metric + MEASURE_COUNT >= columns->metrics.count;
}

typedef struct run_result {
    uint64_t run, hash;
    uint64_t outcome; /* an index into `outcomes` */
    uint64_t broken;  /* how many of the scenario's expectations failed */
    uint64_t metrics[];
} run_result;

static inline size_t result_size(const batch_columns *columns) {
    return sizeof(run_result) + columns->metrics.count * sizeof(uint64_t);
}

/* NaN if it is absent. */
double result_metric(const batch_columns *columns, const run_result *result, size_t metric);

/* Fills a result from a world that has ended. */
void columns_measure(const batch_columns *columns, const sim_world *world, uint64_t run,
                     uint64_t stuck_creatures, run_result *result);

#endif
