/* Filling in a sim_error. Each function takes a NULL `err` and returns the status to pass up. */
#ifndef SIM_BASE_ERROR_H
#define SIM_BASE_ERROR_H

#include <islesim/types.h>
#include <stdarg.h>

#define SIM_PRINTF(at, first) __attribute__((format(printf, at, first)))

/* Returns from the calling function if a call fails. */
#define SIM_TRY(call)                                                                              \
    do {                                                                                           \
        sim_status tried_ = (call);                                                                \
        if (tried_ != SIM_OK) return tried_;                                                       \
    } while (0)

/* `file` and `json_path` may be NULL. */
void sim_error_set(sim_error *err, sim_status status, const char *file, uint32_t line,
                   uint32_t column, const char *json_path, const char *format, ...)
    SIM_PRINTF(7, 8);
void sim_error_vset(sim_error *err, sim_status status, const char *file, uint32_t line,
                    uint32_t column, const char *json_path, const char *format, va_list arguments)
    SIM_PRINTF(7, 0);

/* Macros, so that static analysis sees which status comes back. */
#define sim_fail(err, status, ...)                                                                 \
    (sim_error_set(err, status, NULL, 0, 0, NULL, __VA_ARGS__), (sim_status)(status))
#define sim_fail_in(err, status, file, line, ...)                                                  \
    (sim_error_set(err, status, file, line, 0, NULL, __VA_ARGS__), (sim_status)(status))
#define sim_fail_memory(err) sim_fail(err, SIM_ERR_MEMORY, "out of memory")

/* Where warnings go; `report` may be NULL. */
typedef struct sim_warner {
    sim_warning_fn *report;
    void *user;
} sim_warner;

void sim_warn(const sim_warner *warner, const char *file, const char *json_path, const char *format,
              ...) SIM_PRINTF(4, 5);

#endif
