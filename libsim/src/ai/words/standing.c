/* Actions on the spot. */
#include "ai/words/words.h"

static const float LARGEST_VARIABLE = 1e29f; /* below the open bounds of the `variable` condition */

static sim_progress pass_time(sim_mind *mind, float seconds) {
    sim_task *task = mind->task;
    if (seconds < 0) return SIM_PROGRESS_RUNNING;
    if (task->stage == 0)
        *task = (sim_task){.stage = 1, .until = mind->tick + sim_ticks_of(mind->catalog, seconds)};
    return mind->tick >= task->until ? SIM_PROGRESS_DONE : SIM_PROGRESS_RUNNING;
}

static uint32_t wait_lasts(sim_mind *mind, const sim_argument *arguments) {
    return arguments[0].number < 0 ? SIM_FOR_EVER : mind->task->until;
}

static sim_progress idle(sim_mind *mind, const sim_argument *arguments) {
    return pass_time(mind, arguments[0].number);
}

static sim_progress look_around(sim_mind *mind, const sim_argument *arguments) {
    float seconds = arguments[0].number;
    float thoughts = seconds * (float)mind->catalog->tick_rate / (float)mind->traits->think_ticks;
    float turn = sim_min(2 * (float)SIM_PI / sim_max(thoughts, 1), 2); /* under a half turn */
    mind->route->face = sim_xz_turn(mind->facing, sim_xz_from_yaw(turn));
    return pass_time(mind, seconds);
}

static sim_progress attempt(sim_mind *mind, sim_deed deed) {
    if (mind->task->stage == 1) return sim_mind_verdict(mind);
    sim_mind_attempt(mind, deed);
    mind->task->stage = 1;
    return SIM_PROGRESS_RUNNING;
}

static bool can_lay(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return mind->life->fertile;
}

static sim_progress lay(sim_mind *mind, const sim_argument *arguments) {
    return attempt(mind, (sim_deed){.kind = SIM_DEED_LAY, .what = arguments[0].index});
}

static sim_progress become(sim_mind *mind, const sim_argument *arguments) {
    return attempt(mind, (sim_deed){SIM_DEED_BECOME, arguments[0].index, arguments[1].index});
}

static sim_progress post(const sim_mind *mind, sim_deed deed) {
    sim_deeds_post(mind->deeds, mind->slot, deed);
    return SIM_PROGRESS_DONE;
}

static sim_progress emit(sim_mind *mind, const sim_argument *arguments) {
    return post(mind, (sim_deed){.kind = SIM_DEED_EMIT, .what = arguments[0].index});
}

static sim_progress drop(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return post(mind, (sim_deed){.kind = SIM_DEED_DROP});
}

static sim_progress vanish(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    return post(mind, (sim_deed){.kind = SIM_DEED_VANISH});
}

static sim_progress set(sim_mind *mind, const sim_argument *arguments) {
    mind->variables[arguments[0].index] = arguments[1].number;
    return SIM_PROGRESS_DONE;
}

static sim_progress add(sim_mind *mind, const sim_argument *arguments) {
    float *variable = &mind->variables[arguments[0].index];
    *variable = sim_clamp(*variable + arguments[1].number, -LARGEST_VARIABLE, LARGEST_VARIABLE);
    return SIM_PROGRESS_DONE;
}

const sim_word *sim_standing_actions(uint32_t *count) {
    static const sim_word words[] = {
        {"idle", {SIM_SECONDS("seconds", SIM_OPTIONAL)}, .act = idle, .lasts = wait_lasts},
        {"look_around", {SIM_SECONDS("seconds", "2")}, .act = look_around, .lasts = wait_lasts},
        {"lay", {SIM_SPECIES_NAME}, .act = lay, .lasts = sim_lasts_a_thought, .ready = can_lay},
        {"become", {SIM_SPECIES_NAME, SIM_EVENT_NAME(SIM_OPTIONAL)}, .act = become},
        {"emit", {SIM_EVENT_NAME(SIM_REQUIRED)}, .act = emit, .instant = true},
        {"drop", .act = drop, .instant = true},
        {"vanish", .act = vanish, .instant = true},
        {"set",
         {SIM_VARIABLE_NAME, SIM_NUMBER("value", SIM_REQUIRED, -1e9f, 1e9f)},
         .act = set,
         .instant = true},
        {"add",
         {SIM_VARIABLE_NAME, SIM_NUMBER("value", "1", -1e9f, 1e9f)},
         .act = add,
         .instant = true},
    };
    *count = SIM_COUNT(words);
    return words;
}
