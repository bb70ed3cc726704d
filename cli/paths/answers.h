/* Prints paths as they are found, for people or as JSON. */
#ifndef CLI_PATHS_ANSWERS_H
#define CLI_PATHS_ANSWERS_H

#include "atlas.h"
#include "histogram.h"
#include "json.h"

/* Start one with its first three fields. */
typedef struct answer_sheet {
    const atlas *ground;
    bool as_json;
    bool lists_points; /* for people too */
    json_writer json;
    uint64_t counts[SIM_PATH_UNREACHABLE + 1], expanded;
    double length; /* of the complete ones */
    histogram searches;
} answer_sheet;

void answers_begin(answer_sheet *sheet);
void answers_add(answer_sheet *sheet, sim_segment query, const sim_path *path, double seconds);
void answers_end(answer_sheet *sheet);

#endif
