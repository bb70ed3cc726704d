/* Simulates a trace again with a vigil on one entity. */
#include "io/trace/replay.h"
#include "io/why/inquiry.h"

/* To the end of the tick's step, and further for one who has yet to arrive. */
static sim_status keep_vigil(const sim_inquiry *inquiry, sim_replay *replay, sim_vigil *watch,
                             sim_error *err) {
    const sim_why_def *def = &inquiry->def;
    const sim_world *world = sim_replay_world(replay);
    sim_replay_info info = {.size = sizeof info};
    sim_replay_describe(replay, &info);
    for (uint32_t tick = 0;; tick++) {
        if (tick > def->tick && sim_vigil_has_met(watch)) return SIM_OK;
        if (!sim_vigil_has_met(watch) && def->id <= world->entities.clock->last_id)
            return sim_inquiry_nobody(inquiry, "no tick ends with a world that", err);
        bool done = false;
        SIM_TRY(sim_replay_step(replay, &done, err));
        if (done) break;
        sim_inspect_vigil_note(watch);
        if (def->progress)
            def->progress(tick + 1, tick > def->tick ? info.ticks : def->tick + 1, def->user);
    }
    sim_replay_describe(replay, &info);
    if (sim_world_tick(world) <= def->tick)
        return sim_inquiry_too_late(inquiry, sim_world_tick(world), !info.outcome, err);
    return sim_inquiry_nobody(inquiry, "no tick of the run", err);
}

sim_status sim_inquiry_simulate(sim_inquiry *inquiry, sim_error *err) {
    sim_replay *replay = NULL;
    sim_status status = sim_replay_open(&inquiry->trace, &replay, err);
    /* It may be only the scenario that does not load. If not, reading will fail likewise. */
    if (status != SIM_OK) return status == SIM_ERR_INVALID ? SIM_ERR_CHECK : status;
    sim_vigil *watch = NULL;
    status = sim_inspect_vigil_create(sim_replay_own_world(replay), inquiry->def.id, &watch, err);
    if (status == SIM_OK) status = keep_vigil(inquiry, replay, watch, err);
    if (status == SIM_OK) {
        sim_dossier *dossier = &inquiry->dossier;
        sim_replay_info info = {.size = sizeof info};
        sim_replay_describe(replay, &info);
        if (info.agreed_tick >= 0)
            sim_enter_count(dossier, dossier->root, "agreed_tick", (uint64_t)info.agreed_tick);
        sim_dossier_add_vigil(dossier, watch, inquiry->def.tick);
    }
    sim_inspect_vigil_destroy(watch);
    sim_replay_close(replay);
    return status;
}
