/* The diagram of a species' brain. */
#include "brain/renderings.h"
#include "kinds.h"
#include "load.h"

/* Into `drawing`, or else as DOT. */
static exit_status render(const plot_input *input, figure *drawing, FILE *dot) {
    sim_level_def def = scenario_def(input->path, input->settings);
    sim_level *level = NULL;
    outline brain = {0};
    exit_status status = load_guarded_level(&def, input->guard, &level);
    if (status == EXIT_DONE) {
        sim_level_info info = {.size = sizeof info};
        sim_level_describe(level, &info);
        status = outline_read(&brain, info.resolved, input->search.species);
    }
    if (status == EXIT_DONE && drawing) status = brain_draw(&brain, drawing);
    if (status == EXIT_DONE && dot) brain_write_dot(&brain, dot);
    outline_release(&brain);
    sim_level_destroy(level);
    return status;
}

exit_status plot_brain(const plot_input *input, figure *drawing) {
    return render(input, drawing, NULL);
}

exit_status plot_brain_as_dot(const plot_input *input, FILE *to) {
    return render(input, NULL, to);
}
