/* Looking for what it has lost, and into what it has sensed but not seen. */
#include "ai/words/words.h"

/* A turn on the spot counts its thoughts upward from LOOKING. */
enum stage { APPROACHING, CASTING_ABOUT, LOOKING };

static const float THEREABOUTS = 1;       /* m */
static const float GLANCE_SECONDS = 1.5f; /* for a turn between two legs of a search */
static const float SHUN_SECONDS = 60;

static bool is_stimulus(const sim_mind *mind, const sim_memory *memory) {
    return !memory->in_sight && memory->source != SIM_SENSE_SIGHT &&
           sim_mind_may_approach(mind, memory);
}

static sim_memory *latest(const sim_mind *mind, sim_species_set what, bool stimuli_alone) {
    sim_interest interest = sim_interest_in(what);
    sim_memory *found = NULL;
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        sim_memory *memory = &mind->recall.entries[i];
        if (sim_mind_cares(mind, memory, &interest) &&
            (!stimuli_alone || is_stimulus(mind, memory)) &&
            (!found ||
             sim_recall_age(&mind->recall, memory) < sim_recall_age(&mind->recall, found)))
            found = memory;
    }
    return found;
}

/* False once it has turned all the way round. */
static bool keeps_looking(sim_mind *mind, float seconds) {
    float thoughts = seconds * (float)mind->catalog->tick_rate / (float)mind->traits->think_ticks;
    if ((float)(mind->task->stage++ - LOOKING) >= thoughts) return false;
    float turn = sim_min(2 * (float)SIM_PI / sim_max(thoughts, 1), 2); /* under a half turn */
    sim_mind_stand(mind);
    mind->route->face = sim_xz_turn(mind->facing, sim_xz_from_yaw(turn));
    return true;
}

/* Sets off for a place within `spread` radians of `heading`, or for none if there is no ground. */
static void cast_about(sim_mind *mind, sim_vec3 from, sim_xz heading, float spread,
                       float distance) {
    sim_mind_stand(mind);
    sim_mind_set_off(mind, from, heading, spread, distance, false);
    mind->task->stage = CASTING_ABOUT;
}

static bool has_lost(sim_mind *mind, const sim_argument *arguments) {
    return latest(mind, arguments[0].set, false) != NULL;
}

/* Arguments: what, seconds, distance, run. */
static sim_progress search(sim_mind *mind, const sim_argument *arguments) {
    sim_task *task = mind->task;
    sim_memory *lost = latest(mind, arguments[0].set, false);
    uint32_t ticks = sim_ticks_of(mind->catalog, arguments[1].number);
    float distance = arguments[2].number;
    if (lost && lost->in_sight) return SIM_PROGRESS_DONE;
    if (lost && task->stage != APPROACHING && lost->sensed_at > task->until - ticks + 1) {
        sim_mind_stand(mind); /* it has had fresh word */
        task->stage = APPROACHING;
    }
    if (task->stage == APPROACHING) {
        if (!lost) return SIM_PROGRESS_FAILED;
        if (sim_mind_go(mind, lost->at, THEREABOUTS, arguments[3].index) == SIM_PROGRESS_RUNNING)
            return SIM_PROGRESS_RUNNING;
        task->until = mind->tick + ticks;
        sim_xz onward = sim_xz_unit(lost->heading, sim_xz_unit(lost->facing, mind->facing));
        cast_about(mind, lost->at, onward, 0, distance);
    } else if (task->stage == CASTING_ABOUT) {
        if (sim_mind_walk_on(mind) != SIM_PROGRESS_RUNNING) task->stage = LOOKING;
    } else if (!keeps_looking(mind, GLANCE_SECONDS)) {
        cast_about(mind, lost ? lost->at : mind->position, mind->facing, (float)SIM_PI, distance);
    }
    if (mind->tick < task->until) return SIM_PROGRESS_RUNNING;
    if (lost) sim_memory_forget(lost);
    return SIM_PROGRESS_FAILED;
}

/* A thing must not draw it back at once. A body has gone, unless it has been sensed anew. */
static void lose_interest(const sim_mind *mind, sim_memory *memory) {
    if (!sim_recall_is_one_of(&mind->recall, memory->species, mind->catalog->bodies))
        memory->shunned_until = mind->tick + sim_ticks_of(mind->catalog, SHUN_SECONDS);
    else if (!memory->in_sight && memory->sensed_at <= mind->task->until)
        sim_memory_forget(memory);
}

static bool has_cause(sim_mind *mind, const sim_argument *arguments) {
    return latest(mind, arguments[0].set, true) != NULL;
}

/* Arguments: what, seconds, within, run. `until` is the tick of its last step there, plus one. */
static sim_progress investigate(sim_mind *mind, const sim_argument *arguments) {
    sim_task *task = mind->task;
    sim_memory *cause = latest(mind, arguments[0].set, true);
    if (!cause && task->until) cause = sim_recall_find(&mind->recall, task->target);
    if (task->stage == APPROACHING) {
        if (!cause) return SIM_PROGRESS_FAILED;
        *task = (sim_task){.target = cause->id, .until = mind->tick + 1};
        sim_progress walk = sim_mind_approach(mind, cause, arguments[2].number, arguments[3].index);
        if (walk != SIM_PROGRESS_DONE) return walk;
        task->stage = LOOKING;
    }
    if (keeps_looking(mind, arguments[1].number)) return SIM_PROGRESS_RUNNING;
    cause = sim_recall_find(&mind->recall, task->target);
    if (cause) lose_interest(mind, cause);
    return SIM_PROGRESS_DONE;
}

static bool stimulus(sim_mind *mind, const sim_argument *arguments) {
    const sim_memory *cause = latest(mind, arguments[0].set, true);
    sim_mind_note(mind, "any", cause != NULL);
    if (!cause) return false;
    uint32_t age = sim_recall_age(&mind->recall, cause);
    sim_mind_note(mind, "seconds", (float)age / (float)mind->catalog->tick_rate);
    return arguments[1].number < 0 || age <= sim_ticks_of(mind->catalog, arguments[1].number);
}

static uint32_t stimulus_lasts(sim_mind *mind, const sim_argument *arguments) {
    return sim_memories_last(mind, arguments[0].set, arguments[1].number);
}

#define HER SIM_WHAT("\"player\"")

const sim_word *sim_searching_words(uint32_t *count) {
    static const sim_word words[] = {
        {"stimulus",
         {HER, SIM_SECONDS("seconds", SIM_OPTIONAL)},
         .test = stimulus,
         .lasts = stimulus_lasts},
        {"search",
         {HER, SIM_SECONDS("seconds", "10"), SIM_METRES("distance", "8"), SIM_FLAG("run", "true")},
         .act = search,
         .lasts = sim_lasts_a_thought,
         .ready = has_lost},
        {"investigate",
         {HER, SIM_SECONDS("seconds", "2"), SIM_NEARNESS("1.5"), SIM_FLAG("run", "false")},
         .act = investigate,
         .lasts = sim_lasts_a_thought,
         .ready = has_cause},
    };
    *count = SIM_COUNT(words);
    return words;
}
