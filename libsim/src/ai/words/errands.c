/* Actions that go up to a remembered thing and do something to it. */
#include "ai/helm/quarry.h"
#include "ai/words/words.h"
#include "entity/arms.h"

enum stage { CHOOSING, APPROACHING, PERFORMING, AWAITING_VERDICT };

/* It stops a little inside its reach, so that a small shift of either does not undo the walk. */
static const float SHARE_OF_REACH = 0.7f;

static float meeting_distance(const sim_mind *mind, const sim_memory *target, float reach) {
    float radius = target->species == SIM_NONE ? 0 : mind->catalog->species[target->species].radius;
    return mind->species->radius + radius + SHARE_OF_REACH * reach;
}

/* Arguments: what, seconds, near_home, beyond_home. */
static sim_memory *choose_errand(const sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = {arguments[0].set, -1, arguments[2].number, arguments[3].number};
    return sim_mind_nearest(mind, &interest, true);
}

static bool has_errand(sim_mind *mind, const sim_argument *arguments) {
    return choose_errand(mind, arguments) != NULL;
}

static sim_progress run_errand(sim_mind *mind, const sim_argument *arguments, sim_deed_kind deed) {
    sim_task *task = mind->task;
    sim_memory *target =
        task->stage == CHOOSING ? NULL : sim_recall_find(&mind->recall, task->target);
    if (task->stage == AWAITING_VERDICT) {
        sim_progress verdict = sim_mind_verdict(mind);
        /* Unless it was a mate that it met, the thing is now gone, or was never there. */
        if (target && (verdict == SIM_PROGRESS_FAILED || deed != SIM_DEED_MATE))
            sim_memory_forget(target);
        return verdict;
    }
    if (!target) {
        target = choose_errand(mind, arguments);
        if (!target) return SIM_PROGRESS_FAILED;
        *task = (sim_task){.stage = APPROACHING, .target = target->id};
    }
    if (task->stage == APPROACHING) {
        sim_progress walk = sim_mind_approach(
            mind, target, meeting_distance(mind, target, mind->species->reach), false);
        if (walk != SIM_PROGRESS_DONE) return walk;
        sim_mind_face(mind, target->at);
        task->stage = PERFORMING;
        task->until = mind->tick + sim_ticks_of(mind->catalog, arguments[1].number);
        if (deed == SIM_DEED_EAT) *mind->eats_until = task->until;
    }
    if (mind->tick >= task->until) {
        sim_mind_attempt(mind, (sim_deed){.kind = deed, .target = target->id});
        task->stage = AWAITING_VERDICT;
    }
    return SIM_PROGRESS_RUNNING;
}

static sim_progress eat(sim_mind *mind, const sim_argument *arguments) {
    return run_errand(mind, arguments, SIM_DEED_EAT);
}

static sim_progress pick_up(sim_mind *mind, const sim_argument *arguments) {
    return run_errand(mind, arguments, SIM_DEED_PICK_UP);
}

static sim_progress mate(sim_mind *mind, const sim_argument *arguments) {
    return run_errand(mind, arguments, SIM_DEED_MATE);
}

static const sim_weapon *weapon_at(const sim_mind *mind, uint32_t place) {
    uint32_t weapon = mind->kit ? mind->kit->arms[place].weapon : mind->species->weapons[place];
    return &mind->catalog->weapons[weapon];
}

/* Of those that have rounds: one whose run-up it has taken, or else the first that needs none, or
 * else the first. SIM_NONE if there is none. */
static uint32_t choose_weapon(const sim_mind *mind, float run_up) {
    uint32_t count = mind->kit ? mind->kit->count : mind->species->weapon_count;
    uint32_t chosen = SIM_NONE, best = 0;
    for (uint32_t place = 0; place < count; place++) {
        if (mind->kit && !mind->kit->arms[place].loaded && !mind->kit->arms[place].carried)
            continue;
        float needed = weapon_at(mind, place)->run_up;
        uint32_t merit = needed == 0 ? 2 : needed <= run_up ? 3 : 1;
        if (merit <= best) continue;
        best = merit;
        chosen = place;
    }
    return chosen;
}

static bool can_attack(sim_mind *mind, const sim_argument *arguments) {
    return choose_weapon(mind, 0) != SIM_NONE && sim_mind_has_quarry(mind, arguments);
}

static sim_progress attack(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = sim_interest_in(arguments[0].set);
    sim_memory *target = sim_mind_nearest(mind, &interest, true);
    if (!target) return SIM_PROGRESS_FAILED;
    sim_task *task = mind->task;
    if (arguments[1].index) { /* its stage is the cm that it has had to run since its last blow */
        float apart = sqrtf(sim_xz_distance2(mind->position, target->at));
        task->stage = sim_max_u32(task->stage, (uint32_t)sim_min(100 * apart, 1e9f));
    }
    uint32_t place = choose_weapon(mind, (float)task->stage / 100);
    if (place == SIM_NONE) return SIM_PROGRESS_FAILED;
    const sim_weapon *weapon = weapon_at(mind, place);
    float range = target->in_sight ? weapon->range : sim_min(weapon->range, 1);
    sim_memory aim = *target; /* a flyer strikes at the chest */
    aim.at.y += sim_quarry_level(&mind->recall, target);
    sim_progress walk =
        sim_mind_approach(mind, &aim, meeting_distance(mind, target, range), arguments[1].index);
    target->shunned_until = aim.shunned_until;
    if (walk == SIM_PROGRESS_FAILED) return SIM_PROGRESS_FAILED;
    if (walk == SIM_PROGRESS_RUNNING || target->in_sight)
        task->until = mind->tick + sim_ticks_of(mind->catalog, 1); /* time to turn and look */
    if (walk == SIM_PROGRESS_DONE) sim_mind_face(mind, target->at);

    float strike = meeting_distance(mind, target, weapon->range / SHARE_OF_REACH);
    float apart2 = mind->species->flies ? sim_vec3_distance2(mind->position, aim.at)
                                        : sim_xz_distance2(mind->position, aim.at);
    if (target->in_sight && mind->tick >= mind->life->armed_at && apart2 <= strike * strike) {
        sim_deeds_post(mind->deeds, mind->slot, (sim_deed){SIM_DEED_ATTACK, place, target->id});
        task->stage = 0;
    }
    if (task->until == 0) task->until = mind->tick + sim_ticks_of(mind->catalog, 1);
    if (mind->tick <= task->until) return SIM_PROGRESS_RUNNING;
    sim_memory_forget(target);
    return SIM_PROGRESS_FAILED;
}

static uint32_t errand_lasts(sim_mind *mind, const sim_argument *arguments) {
    if (mind->task->stage == APPROACHING) return sim_lasts_the_pursuit(mind, arguments);
    if (mind->task->stage != PERFORMING) return mind->tick;
    return sim_min_u32(mind->task->until, sim_lasts_as_remembered(mind, arguments));
}

#define ERRAND(what, seconds)                                                                      \
    SIM_WHAT(what), SIM_SECONDS("seconds", seconds), SIM_METRES("near_home", SIM_OPTIONAL),        \
        SIM_METRES("beyond_home", SIM_OPTIONAL)

const sim_word *sim_errand_actions(uint32_t *count) {
    static const sim_word words[] = {
        {"eat", {ERRAND("\"food\"", "1")}, .act = eat, .lasts = errand_lasts, .ready = has_errand},
        {"pick_up",
         {ERRAND("\"food\"", "0.5")},
         .act = pick_up,
         .lasts = errand_lasts,
         .ready = has_errand},
        {"mate",
         {ERRAND(SIM_REQUIRED, "2")},
         .act = mate,
         .lasts = errand_lasts,
         .ready = has_errand},
        {"attack",
         {SIM_WHAT(SIM_REQUIRED), SIM_FLAG("run", "true")},
         .act = attack,
         .lasts = sim_lasts_a_thought,
         .ready = can_attack},
    };
    *count = SIM_COUNT(words);
    return words;
}
