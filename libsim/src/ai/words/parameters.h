/* Shorthand for the parameter lists of conditions and actions. */
#ifndef SIM_AI_WORDS_PARAMETERS_H
#define SIM_AI_WORDS_PARAMETERS_H

#include "ai/brain.h"

#define SIM_REQUIRED NULL
#define SIM_OPTIONAL "null"

/* clang-format off */
#define SIM_NUMBER(name, fallback, low, high) {name, SIM_PARAMETER_NUMBER, fallback, low, high, NULL}
#define SIM_METRES(name, fallback) {name, SIM_PARAMETER_NUMBER, fallback, 0, 16384, "m"}
#define SIM_NEARNESS(fallback) {"within", SIM_PARAMETER_NUMBER, fallback, 0.05f, 16384, "m"}
#define SIM_SECONDS(name, fallback) {name, SIM_PARAMETER_NUMBER, fallback, 0, 1e6f, "s"}
#define SIM_FLAG(name, fallback) {name, SIM_PARAMETER_FLAG, fallback, 0, 0, NULL}
#define SIM_WHAT(fallback) {"what", SIM_PARAMETER_SELECTOR, fallback, 0, 0, NULL}
#define SIM_SPECIES_NAME {"species", SIM_PARAMETER_SPECIES, SIM_REQUIRED, 0, 0, NULL}
#define SIM_EVENT_NAME(fallback) {"event", SIM_PARAMETER_EVENT, fallback, 0, 0, NULL}
#define SIM_MARKER_TAG {"tag", SIM_PARAMETER_MARKER_TAG, SIM_REQUIRED, 0, 0, NULL}
#define SIM_VARIABLE_NAME {"name", SIM_PARAMETER_VARIABLE, SIM_REQUIRED, 0, 0, NULL}
/* clang-format on */

#endif
