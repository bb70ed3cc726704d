/* Gives each creature its thought when that is due. */
#include "ai/agenda/agenda.h"
#include "ai/agenda/heed.h"
#include "ai/brains/foresight.h"
#include "ai/detail/travel.h"
#include "ai/senses/smell.h"
#include "ai/views.h"
#include "ai/words/lasting.h"
#include "base/hash.h"
#include "entity/arms.h"

enum { GRAIN = 256, AHEAD = 3 /* thoughts by which memory is asked for */ };

/* The innermost node that leads, or the action below it that has just ended. */
static uint32_t node_to_show(const sim_runner *runner) {
    if (runner->busy) return runner->acted;
    uint32_t node = 0;
    for (uint32_t child; (child = sim_frame_of(runner->frames, node)->child) != 0;) node = child;
    return sim_node_holds(runner->frames.nodes, node, runner->acted) ? runner->acted : node;
}

static void think(sim_mind *mind, sim_frames frames, sim_thought *thought) {
    sim_runner runner = {.mind = mind, .frames = frames, .thought = thought};
    if (mind->witness) {
        runner.pending = &mind->witness->pending;
        runner.pending->ground_count = mind->witness->noted.count = 0;
    }
    mind->luck = mind->random.state;
    if (thought->state == SIM_NONE) sim_node_start(&runner, 0);
    thought->state =
        sim_machine_run(&runner, 0) == SIM_PROGRESS_RUNNING ? node_to_show(&runner) : SIM_NONE;
}

static sim_mind mind_of(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    return (sim_mind){
        .catalog = entities->catalog,
        .species = sim_species_of(entities, slot),
        .traits = sim_traits_of(entities, slot),
        .scene = ai->in.scene,
        .rays = ai->in.rays,
        .markers = ai->in.markers,
        .signposts = ai->signposts,
        .tick = entities->clock->tick,
        .random = sim_entities_random(entities, entities->id[slot], SIM_FOR_THINKING),
        .id = entities->id[slot],
        .position = entities->position[slot],
        .leaping = entities->footing[slot].support == SIM_LEAPING,
        .facing = entities->facing[slot],
        .hunger = sim_entities_hunger(entities, slot),
        .life = &entities->life[slot],
        .eats_until = &entities->life[slot].eats_until,
        .kit = sim_kit_of(entities, slot),
        .places = &entities->places[slot],
        .recall = sim_ai_recall(ai, slot),
        .whiffs = ai->scents.whiffs ? sim_ai_whiffs(ai, slot) : NULL,
        .whiff_count = ai->scents.whiffs_each,
        .temper = &ai->tempers[slot],
        .herd = sim_ai_herd(ai, slot),
        .cried_at = &ai->herds.cried_at[slot],
        .neighbours = sim_ai_neighbours(ai, slot),
        .witness = sim_ai_witness_of(ai, slot),
        .variables = sim_ai_variables(ai, slot),
        .route = sim_ai_route(ai, slot),
        .visit = &ai->visits[slot],
        .via = sim_ai_via(ai, slot),
        .deeds = ai->in.deeds,
        .slot = slot,
    };
}

/* Thinks, and then passes over the thoughts that could change nothing. */
static void think_and_doze(const sim_ai *ai, sim_mind *mind, const sim_brain *brain) {
    sim_frames frames = sim_ai_frames(ai, mind->slot, brain);
    sim_schedule *schedule = &ai->schedule[mind->slot];
    size_t bytes = brain->frame_words * sizeof *frames.words;
    uint64_t before = sim_hash(frames.words, bytes, 0);
    think(mind, frames, &ai->thoughts[mind->slot]);
    if (mind->guest) return; /* a host's words may go by anything */
    mind->seed = sim_entities_seed(ai->in.entities, SIM_FOR_THINKING);
    mind->next_glance = schedule->look;
    mind->walks_blind_until = SIM_FOR_EVER;
    sim_runner runner = {.mind = mind, .frames = frames, .thought = &ai->thoughts[mind->slot]};
    uint32_t change = sim_brain_foresee_change(&runner, before == sim_hash(frames.words, bytes, 0));
    schedule->dozes = sim_heed_next_look(ai, mind->slot, mind->awaited, mind->walks_blind_until);
    if (change > schedule->think)
        schedule->think =
            change == SIM_FOR_EVER ? change : sim_next_thought(mind->traits, mind->id, change);
}

/* Out of line, so that the scan for those that are due keeps to a few registers. */
__attribute__((noinline)) static void think_for(const sim_ai *ai, uint32_t slot) {
    if (sim_species_of(ai->in.entities, slot)->brain == SIM_NONE) { /* alerted for its senses */
        ai->schedule[slot].think = UINT32_MAX;
        return;
    }
    if (sim_footing_floored(&ai->in.entities->footing[slot])) return; /* it is due until it is up */
    sim_ai_rouse(ai, slot);
    sim_mind mind = mind_of(ai, slot);
    uint32_t period = mind.traits->think_ticks; /* staggered by id */
    ai->schedule[slot].think = mind.tick + period - (mind.tick + mind.id % period) % period;
    const sim_brain *brain = &ai->in.brains[mind.species->brain];
    sim_guest guest;
    if (brain->has_host_words) {
        guest = (sim_guest){.brain = brain,
                            .body = sim_view_of_entity(ai, slot),
                            .state = sim_ai_host_state(ai, slot)};
        mind.guest = &guest;
    }
    if (ai->schedule[slot].dozes)
        think_and_doze(ai, &mind, brain);
    else
        think(&mind, sim_ai_frames(ai, slot, brain), &ai->thoughts[slot]);
}

SIM_PREFETCHER prefetch_thinker(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_ai_prefetch_memories(ai, slot);
    __builtin_prefetch(ai->frame_rows + (size_t)ai->rows[slot] * ai->frame_words_each);
    __builtin_prefetch(&sim_ai_route(ai, slot)->status);
    __builtin_prefetch(&entities->footing[slot].support);
    __builtin_prefetch(&entities->life[slot].starves_at);
    __builtin_prefetch(&entities->places[slot]);
}

static void think_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_ai *ai = context;
    const sim_schedule *schedule = ai->schedule;
    uint32_t tick = ai->in.entities->clock->tick;
    const uint32_t *roll = ai->agenda->roll;
    uint32_t due[GRAIN] = {0}, count = 0;
    for (uint32_t i = begin; i < end; i++) {
        due[count] = roll[i];
        count += schedule[roll[i]].think <= tick;
    }
    for (uint32_t i = 0; i < count + AHEAD; i++) {
        if (i < count) prefetch_thinker(ai, due[i]);
        if (i >= AHEAD) think_for(ai, due[i - AHEAD]);
    }
}

void sim_ai_think(sim_ai *ai) {
    sim_parallel_for(ai->in.threads, ai->agenda->roll_count, GRAIN, think_range, ai);
    sim_agenda_close_roll(ai);
}
