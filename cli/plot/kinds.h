/* The kinds of plot. Each writes a script and its data, and prints its own errors. */
#ifndef CLI_PLOT_KINDS_H
#define CLI_PLOT_KINDS_H

#include "figure.h"
#include "input.h"

exit_status plot_level(const plot_input *input, figure *drawing);
exit_status plot_waymarkers(const plot_input *input, figure *drawing);
exit_status plot_regions(const plot_input *input, figure *drawing);
exit_status plot_navmesh(const plot_input *input, figure *drawing);
exit_status plot_path(const plot_input *input, figure *drawing);
exit_status plot_tracks(const plot_input *input, figure *drawing);
exit_status plot_visits(const plot_input *input, figure *drawing);
exit_status plot_deaths(const plot_input *input, figure *drawing);
exit_status plot_sightings(const plot_input *input, figure *drawing);
exit_status plot_population(const plot_input *input, figure *drawing);
exit_status plot_trajectory(const plot_input *input, figure *drawing);
exit_status plot_phases(const plot_input *input, figure *drawing);
exit_status plot_sweep(const plot_input *input, figure *drawing);
exit_status plot_bench(const plot_input *input, figure *drawing);
exit_status plot_brain(const plot_input *input, figure *drawing);

/* For Graphviz, in place of gnuplot. */
exit_status plot_brain_as_dot(const plot_input *input, FILE *to);

#endif
