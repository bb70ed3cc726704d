#include "base/error.h"

#include "base/os.h"

#include <stdio.h>

void sim_error_vset(sim_error *err, sim_status status, const char *file, uint32_t line,
                    uint32_t column, const char *json_path, const char *format, va_list arguments) {
    if (!err) return;
    /* Built aside, because the arguments may point into *err. */
    sim_error filled = {.status = status, .line = line, .column = column};
    snprintf(filled.file, sizeof filled.file, "%s", file ? file : "");
    snprintf(filled.json_path, sizeof filled.json_path, "%s", json_path ? json_path : "");
    sim_locale locale = sim_os_enter_c_locale();
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    sim_os_leave_c_locale(locale);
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
