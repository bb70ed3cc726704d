#include "tick.h"

#include "report.h"

enum { VIOLATIONS_SHOWN = 5 };

sim_status tick_verify(sim_world *world, run_summary *summary, progress_bar *bar,
                       sim_error *error) {
    if (!summary->verified) return SIM_OK;
    sim_status status = sim_world_verify(world, error);
    if (status != SIM_ERR_CHECK) return status;
    if (summary->violations++ < VIOLATIONS_SHOWN) {
        if (bar) progress_clear(bar);
        fail(EXIT_CHECK_FAILED, "%s", error->message);
    }
    return SIM_OK;
}

sim_status tick_step(sim_world *world, run_summary *summary, progress_bar *bar, sim_error *error) {
    double started = clock_seconds();
    sim_status status = sim_world_step(world, error);
    histogram_add(&summary->steps, clock_seconds() - started);
    return status == SIM_OK ? tick_verify(world, summary, bar, error) : status;
}
