#include "cast.h"

#include "text.h"

#include <string.h>

size_t cast_series(cast *self, const sim_entity *entity) {
    if (entity->role == SIM_ROLE_PLAYER) return CAST_PLAYERS;
    if (entity->role == SIM_ROLE_FOOD) return CAST_FOOD;
    for (size_t i = 0; i < self->species_count; i++)
        if (strncmp(self->species[i], entity->species, sizeof self->species[i] - 1) == 0) return i;
    if (self->species_count == CAST_OTHERS) return CAST_OTHERS;
    snprintf(self->species[self->species_count], sizeof self->species[0], "%s", entity->species);
    return self->species_count++;
}

static const char *cast_name(const cast *self, size_t series) {
    static const char *const groups[] = {"other species", "players", "food"};
    return series < CAST_OTHERS ? self->species[series] : groups[series - CAST_OTHERS];
}

style cast_style(size_t series) {
    static const style groups[] = {{GREY, CIRCLE}, {VERMILION, DIAMOND}, {GREEN, PENTAGON}};
    return series < CAST_OTHERS ? nth_style(series) : groups[series - CAST_OTHERS];
}

cast_text cast_label(const cast *self, size_t series, const char *note) {
    const char *name = cast_name(self, series);
    cast_text label;
    for (size_t length = strnlen(name, 32);; length--) {
        if (length > 0 && (name[length] & 0xc0) == 0x80) continue; /* within a character */
        snprintf(label.text, sizeof label.text, "%.*s%s (%.24s)", (int)length, name,
                 name[length] ? "\xe2\x80\xa6" : "", note);
        if (length == 0 || figure_text_width(label.text) <= LEGEND_ROOM) return label;
    }
}

cast_text cast_file(const cast *self, size_t series, figure *drawing, const char *stem,
                    const char *columns) {
    static const char *const tags[CAST_SERIES] = {"1", "2",      "3",       "4",
                                                  "5", "others", "players", "food"};
    cast_text name;
    snprintf(name.text, sizeof name.text, "%s-%s.dat", stem, tags[series]);
    FILE *file = figure_file(drawing, name.text);
    if (!file) return name;
    fputs("# ", file);
    text_print(file, cast_name(self, series));
    fprintf(file, "\n# %s\n", columns);
    return name;
}
