#include "io/trace/diff.h"

#include "base/sized.h"
#include "world/compare.h"

/* Two replays in step. */
typedef struct race {
    const sim_diff_def *def;
    sim_trace_def traces[2];
    sim_replay *replays[2];
    bool done[2];
    bool unfaithful; /* one does not reproduce its record */
    bool unchecked;  /* the records are ignored */
} race;

void sim_diff_def_init(sim_diff_def *def, size_t size) {
    sim_sized_init(def, size, &(sim_diff_def){.size = sizeof *def});
}

/* A trace that cannot be simulated, or comes out otherwise, is a warning and no failure. */
static sim_status judge(race *both, int side, sim_status status, const sim_error *why,
                        sim_error *err) {
    if (status == SIM_OK) return SIM_OK;
    const sim_trace_def *trace = &both->traces[side];
    bool in_the_file = status == SIM_ERR_CHECK || (status == SIM_ERR_INVALID && why->file[0]);
    if (!in_the_file) {
        if (err) *err = *why;
        return status;
    }
    both->unfaithful = true;
    if (trace->warn) trace->warn(why, trace->user);
    return SIM_OK;
}

static sim_status step(race *both, int side, sim_error *err) {
    if (both->unchecked)
        return sim_replay_step_unchecked(both->replays[side], &both->done[side], err);
    sim_error why;
    return judge(both, side, sim_replay_step(both->replays[side], &both->done[side], &why), &why,
                 err);
}

static uint64_t tick_of(const race *both, int side) {
    return sim_world_tick(sim_replay_world(both->replays[side]));
}

static void compare_worlds(const race *both, sim_diff *diff) {
    sim_state_difference found;
    if (!sim_world_compare(sim_replay_world(both->replays[0]), sim_replay_world(both->replays[1]),
                           &found))
        return;
    sim_diff_part(diff, tick_of(both, 0), found.id, found.species, found.name, found.field);
    _Static_assert(sizeof diff->values == sizeof found.values, "copied whole");
    memcpy(diff->values, found.values, sizeof diff->values);
}

/* What was simulated up to `tick` is the recorded run only if a hash from there on agrees. */
static sim_status confirm(race *both, int side, uint64_t tick, sim_error *err) {
    while (!both->unfaithful && !both->done[side]) {
        sim_replay_info info = {.size = sizeof info};
        sim_replay_describe(both->replays[side], &info);
        if (info.agreed_tick >= (int64_t)tick) break;
        SIM_TRY(step(both, side, err));
    }
    return SIM_OK;
}

static sim_status run_in_step(race *both, bool cut, sim_diff *diff, sim_error *err) {
    uint64_t shared = diff->ticks[diff->ticks[1] < diff->ticks[0]], tick = 0;
    compare_worlds(both, diff);
    while (diff->verdict == SIM_VERDICT_SAME && !both->done[0] && !both->done[1]) {
        SIM_TRY(step(both, 0, err));
        SIM_TRY(step(both, 1, err));
        if (both->unfaithful) return SIM_OK;
        /* Commands can follow the last step, and a cut may have kept only some of them. */
        if (tick_of(both, 0) != tick_of(both, 1) || (cut && both->done[0])) break;
        tick = tick_of(both, 0);
        compare_worlds(both, diff);
        if (both->def->progress) both->def->progress(tick, shared, both->def->user);
    }
    if (both->unchecked) return SIM_OK;
    SIM_TRY(confirm(both, 0, tick, err));
    return confirm(both, 1, tick, err);
}

static sim_status simulate(race *both, bool cut, sim_diff *diff, sim_error *err) {
    for (int side = 0; side < 2; side++) {
        sim_trace_def quiet = both->traces[side]; /* the survey has given its warnings */
        quiet.warn = NULL;
        sim_error why;
        SIM_TRY(judge(both, side, sim_replay_open(&quiet, &both->replays[side], &why), &why, err));
    }
    return both->unfaithful ? SIM_OK : run_in_step(both, cut, diff, err);
}

/* Where a record is wrong, the inputs alone can still show a parting, which then stands. */
static sim_status simulate_inputs(race *both, bool cut, sim_diff *diff, sim_error *err) {
    race again = {
        .def = both->def, .traces = {both->traces[0], both->traces[1]}, .unchecked = true};
    sim_diff found = {.ticks = {diff->ticks[0], diff->ticks[1]}};
    sim_status status = simulate(&again, cut, &found, err);
    for (int side = 0; side < 2; side++) sim_replay_close(again.replays[side]);
    if (status == SIM_OK && found.verdict == SIM_VERDICT_PARTED) {
        *diff = found;
        both->unfaithful = false;
    }
    return status == SIM_ERR_CHECK ? SIM_OK : status;
}

static sim_status survey_both(sim_survey *survey, const sim_trace_def traces[2], sim_error *err) {
    for (int side = 0; side < 2; side++) {
        SIM_TRY(sim_trace_reader_open(&survey->readers[side], &traces[side], err));
        if (!sim_os_is_regular_file(traces[side].path))
            return sim_fail_in(err, SIM_ERR_INVALID, traces[side].path, 0,
                               "a diff reads each trace twice, so it takes a file and not a pipe");
    }
    SIM_TRY(sim_survey_inputs(survey, err));
    return sim_survey_records(survey, err);
}

static sim_diff conclude(const sim_survey *survey, const race *both, const sim_diff *simulated) {
    /* No state holds the outcome's name, so only the records can differ in it. */
    bool by_outcome =
        simulated->verdict == SIM_VERDICT_SAME && strcmp(survey->recorded.field, "outcome") == 0;
    sim_diff diff = both->unfaithful || by_outcome ? survey->recorded : *simulated;
    diff.size = sizeof diff;
    diff.simulated = !both->unfaithful;
    if (diff.verdict == SIM_VERDICT_PARTED) return diff;
    if (diff.ticks[0] != diff.ticks[1])
        diff.verdict = SIM_VERDICT_LONGER;
    else if (both->unfaithful && survey->inputs_differ)
        diff.verdict = SIM_VERDICT_UNKNOWN;
    return diff;
}

sim_status sim_trace_diff(const sim_diff_def *def, sim_diff *diff, sim_error *err) {
    sim_diff_def whole = {.size = sizeof whole};
    SIM_TRY(sim_sized_read(&whole, def, "sim_diff_def", err));
    SIM_TRY(sim_sized_check(diff, "sim_diff", err));
    race both = {.def = &whole};
    for (int side = 0; side < 2; side++) {
        sim_trace_def_init(&both.traces[side], sizeof both.traces[side], NULL);
        SIM_TRY(sim_sized_read(&both.traces[side], whole.traces[side], "sim_trace_def", err));
    }
    sim_survey survey = {.def = &whole};
    sim_status status = survey_both(&survey, both.traces, err);
    for (int side = 0; side < 2; side++) sim_trace_reader_close(&survey.readers[side]);

    sim_diff simulated = {.ticks = {survey.recorded.ticks[0], survey.recorded.ticks[1]}};
    if (status == SIM_OK) status = simulate(&both, survey.cut, &simulated, err);
    bool both_open = both.replays[0] && both.replays[1];
    for (int side = 0; side < 2; side++) sim_replay_close(both.replays[side]);
    SIM_TRY(status);
    if (both.unfaithful && both_open && survey.inputs_differ)
        SIM_TRY(simulate_inputs(&both, survey.cut, &simulated, err));
    sim_diff result = conclude(&survey, &both, &simulated);
    sim_sized_write(diff, &result);
    return SIM_OK;
}
