/* Traces to ask `islesim why` about. In a scenario's text ' stands for ". */
#ifndef TESTS_CLI_WHYS_H
#define TESTS_CLI_WHYS_H

#include "../support/files.h"
#include "program.h"

#include <criterion/criterion.h>

/* A hen called Ada (2) who runs from the player (1) once she has walked out from behind a wall. */
extern const char henyard[];

/* Runs a small level with these keys into the file `trace` of the scratch folder. */
void record_as(const char *trace, const char *keys);
/* The tick of the first such event in the file "t". */
int tick_of(const char *event);

/* These ask about the file "t", and assert success. */
const char *why_text(const char *agent, int tick);
const cJSON *why_json(const char *agent, int tick);

#endif
