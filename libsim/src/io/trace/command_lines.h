/* A command as a line of a trace. One table drives writing, reading and comparing. */
#ifndef SIM_IO_TRACE_COMMAND_LINES_H
#define SIM_IO_TRACE_COMMAND_LINES_H

#include "io/trace/scan.h"
#include "io/trace/sink.h"

#include <islesim/commands.h>

/* Leaves out the fields that its kind does not read. */
void sim_trace_write_command(sim_sink *sink, uint64_t tick, const sim_command *command);

/* Reads a line's object. False if its kind is one of a later release, which `name` then holds. */
bool sim_trace_scan_command(sim_scanner *in, uint64_t *tick, sim_command *command);

typedef struct sim_command_text {
    char text[512];
} sim_command_text;

/* As a JSON object. A long name is shortened, and an odd character in one becomes '?'. */
sim_command_text sim_trace_describe_command(uint64_t tick, const sim_command *command);
bool sim_trace_same_command(const sim_command *a, const sim_command *b);

#endif
