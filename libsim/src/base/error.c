#include "base/error.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* `out` starts as zeros. What does not fit is cut between characters. */
static void spell_out(char *out, size_t room, const char *text) {
    while (*text) {
        sim_spelling next = sim_spell_for_people(text);
        if (next.length >= room) return;
        memcpy(out, next.text, next.length);
        out += next.length;
        room -= next.length;
        text += next.source_length;
    }
}

void sim_error_vset(sim_error *err, sim_status status, const char *file, uint32_t line,
                    uint32_t column, const char *json_path, const char *format, va_list arguments) {
    if (!err) return;
    /* Built aside, because the arguments may point into *err. */
    sim_error filled = {.status = status, .line = line, .column = column};
    snprintf(filled.file, sizeof filled.file, "%s", file ? file : "");
    snprintf(filled.json_path, sizeof filled.json_path, "%s", json_path ? json_path : "");
    char message[sizeof filled.message + 4]; /* so that a character cut here lies past the end */
    sim_vformat(message, sizeof message, format, arguments);
    spell_out(filled.message, sizeof filled.message, message);
    *err = filled;
}

void sim_error_set(sim_error *err, sim_status status, const char *file, uint32_t line,
                   uint32_t column, const char *json_path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sim_error_vset(err, status, file, line, column, json_path, format, arguments);
    va_end(arguments);
}

void sim_warn(const sim_warner *warner, const char *file, const char *json_path, const char *format,
              ...) {
    if (!warner || !warner->report) return;
    sim_error warning;
    va_list arguments;
    va_start(arguments, format);
    sim_error_vset(&warning, SIM_OK, file, 0, 0, json_path, format, arguments);
    va_end(arguments);
    warner->report(&warning, warner->user);
}
