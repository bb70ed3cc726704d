/* Sorts entities into the series of a legend: the first few species of creature, the other
 * creatures, the players and the food. A series looks the same in every plot of one run. */
#ifndef CLI_PLOT_CAST_H
#define CLI_PLOT_CAST_H

#include "figure.h"

#include <islesim/world.h>

enum { CAST_OTHERS = 5, CAST_PLAYERS, CAST_FOOD, CAST_SERIES };

/* Start one zeroed. */
typedef struct cast {
    size_t species_count;
    char species[CAST_OTHERS][256];
} cast;

size_t cast_series(cast *self, const sim_entity *entity);
style cast_style(size_t series);

typedef struct cast_text {
    char text[64];
} cast_text;

/* Such as "spawn (NOTE)", with the name cut short rather than the note. */
cast_text cast_label(const cast *self, size_t series, const char *note);
/* Starts a series' data file, such as "tracks-food.dat", and returns its name. */
cast_text cast_file(const cast *self, size_t series, figure *drawing, const char *stem,
                    const char *columns);

#endif
