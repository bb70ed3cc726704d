/* The herd sense. A serial pass publishes what each has to tell; then each reads its allies'
 * published messages and last thoughts, and writes neither, so threads cannot matter. */
#include "ai/senses/senses.h"

#include <string.h>

enum { GRAIN = 128, BATCH = 16, MOST_TESTED = SIM_MAX_NEAREST, MOST_CRIERS = 8 };

#define NEWS_LAYOUT(of)                                                                            \
    of "about:u " of "species:u " of "place:f3 " of "doubt:f " of "sensed_at:u " of "hops:u "
#define MESSAGE_LAYOUT(of) NEWS_LAYOUT(of) of "anger:f " of "lessons:u "
/* clang-format off */
#define HERD_LAYOUT                                                                                \
    MESSAGE_LAYOUT("told_") "cry_kind:u cry_range:f " NEWS_LAYOUT("cry_")               \
    MESSAGE_LAYOUT("pending_") "tells_at:u newest_about:u newest_at:u newest_hops:u "              \
    "heard_at:u2 crier_at:f3 neighbours:u"
/* clang-format on */

static uint32_t doings_on(const sim_doings *doings, const char *path) {
    uint32_t bits = 0;
    while (path && *path) {
        size_t length = strcspn(path, "/");
        for (uint32_t i = 0; i < doings->count; i++)
            if (!strncmp(doings->names[i], path, length) && !doings->names[i][length])
                bits |= 1u << i;
        path += length + (path[length] != 0);
    }
    return bits;
}

static void list_doings(sim_ai *ai) {
    const sim_catalog *catalog = ai->in.entities->catalog;
    for (uint32_t i = 0; i < catalog->species_count && ai->in.doings->count > 0; i++) {
        if (catalog->species[i].brain == SIM_NONE) continue;
        const sim_brain *brain = &ai->in.brains[catalog->species[i].brain];
        uint32_t *doings = ai->herds.doings[i] =
            SIM_ALLOC(ai->in.entities->state->pool, uint32_t, brain->node_count);
        for (uint32_t node = 0; doings && node < brain->node_count; node++)
            doings[node] = doings_on(ai->in.doings, brain->nodes[node].path);
    }
}

void sim_herds_init(sim_ai *ai) {
    sim_herds *herds = &ai->herds;
    const sim_catalog *catalog = ai->in.entities->catalog;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        const sim_herding *herding = &catalog->species[i].herding;
        if (herding->range == 0) continue;
        herds->herders |= (sim_species_set)1 << i;
        herds->room = sim_max_u32(herds->room, herding->neighbours);
        herds->period[i] = sim_max_u32(sim_ticks_of(catalog, 1 / herding->rate), 1);
        herds->longest_period = sim_max_u32(herds->longest_period, herds->period[i]);
    }
    sim_state *state = ai->in.entities->state;
    herds->turn = SIM_COLUMN(state, uint32_t, "herd_turn", ":u");
    herds->cried_at = SIM_COLUMN(state, uint32_t, "cried_at", ":u");
    herds->herd_rows = SIM_ANNEX(state, sim_herd, 1, "herd", HERD_LAYOUT);
    herds->neighbour_rows =
        SIM_ANNEX(state, sim_neighbour, herds->room, "neighbour", "id:u at:f3 doing:u");
    herds->criers = sim_point_grid_create(state->pool, state->capacity, ai->in.simd);
    list_doings(ai);
}

void sim_herds_awaken(sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_herds *herds = &ai->herds;
    uint32_t period = herds->period[entities->species[slot]];
    herds->turn[slot] = period ? entities->clock->tick + entities->id[slot] % period : UINT32_MAX;
    herds->cried_at[slot] = 0;
}

/* From head to head, so that a floor under both is not in the way. */
static sim_segment line_between(const sim_entities *entities, uint32_t a, uint32_t b) {
    return (sim_segment){sim_sight_point(entities->position[a], sim_species_of(entities, a)),
                         sim_sight_point(entities->position[b], sim_species_of(entities, b))};
}

static bool tells_of_a_player(const sim_ai *ai, uint32_t slot, const sim_news *news) {
    return news->sensed_at != 0 && sim_sense_casts_rays(ai, slot, news->species);
}

static bool is_walled_off(const sim_ai *ai, uint32_t slot, uint32_t other) {
    const sim_herd *theirs = sim_ai_herd(ai, other);
    if (!sim_sense_casts_rays(ai, slot, ai->in.entities->species[other]) &&
        !tells_of_a_player(ai, slot, &theirs->told.news) &&
        !tells_of_a_player(ai, slot, &theirs->cry.news))
        return false;
    return sim_rays_meet_solid(ai->in.rays, sim_scene_filter(ai->in.scene, SIM_AGENCY_SOUND),
                               line_between(ai->in.entities, slot, other));
}

static sim_view view_of(const sim_entities *entities, uint32_t slot, float range) {
    return (sim_view){.eye = entities->position[slot],
                      .facing = {0, 1},
                      .cos_half = -1,
                      .range = range,
                      .kinds = sim_species_of(entities, slot)->herding.allies,
                      .own_key = slot};
}

/* Writes the slots of its nearest allies that no wall hides, and returns how many. */
static uint32_t find_neighbours(const sim_ai *ai, uint32_t slot, uint32_t *found) {
    const sim_entities *entities = ai->in.entities;
    const sim_herding *herding = &sim_species_of(entities, slot)->herding;
    sim_view view = view_of(entities, slot, herding->range);
    uint32_t count = 0;
    for (uint32_t tested = 0; count < herding->neighbours && tested < MOST_TESTED;) {
        uint32_t near[SIM_MAX_NEIGHBOURS];
        uint32_t asked = sim_min_u32(herding->neighbours - count, MOST_TESTED - tested);
        uint32_t given = sim_point_grid_nearest(ai->grid, &view, asked, near);
        for (uint32_t i = 0; i < given; i++)
            if (!is_walled_off(ai, slot, near[i])) found[count++] = near[i];
        if (given < asked) break;
        tested += given;
        sim_view_go_past(&view, entities->position[near[given - 1]], near[given - 1]);
    }
    return count;
}

static sim_testimony testimony_on(const sim_ai *ai, uint32_t slot, uint32_t ally) {
    const sim_entities *entities = ai->in.entities;
    sim_testimony testimony = {.target = entities->id[ally],
                               .species = entities->species[ally],
                               .at = entities->position[ally]};
    sim_readings_add(&testimony.readings, "distance",
                     sim_vec3_distance(entities->position[slot], testimony.at));
    return testimony;
}

static void testify_to_wall(const sim_ai *ai, uint32_t slot, uint32_t ally,
                            sim_testimony *testimony) {
    sim_ray_hit hit;
    testimony->reason = "blocked";
    testimony->blocked = sim_rays_first_hit(sim_rays_only(ai->in.rays, false, true),
                                            sim_scene_filter(ai->in.scene, SIM_AGENCY_SOUND),
                                            line_between(ai->in.entities, slot, ally), &hit);
    if (testimony->blocked) testimony->blocker = ai->in.scene->solids[hit.solid].owner;
}

static void testify_to_allies(const sim_ai *ai, uint32_t slot, const uint32_t *found,
                              uint32_t count) {
    const sim_entities *entities = ai->in.entities;
    const sim_herding *herding = &sim_species_of(entities, slot)->herding;
    sim_witness_begin(ai->witness, SIM_SENSE_HERD, entities->clock->tick, entities->position[slot]);
    for (uint32_t ally = 0; ally < entities->clock->count; ally++) {
        if (ally == slot || !sim_species_in(herding->allies, entities->species[ally])) continue;
        sim_testimony testimony = testimony_on(ai, slot, ally);
        sim_readings_add(&testimony.readings, "range", herding->range);
        for (uint32_t i = 0; i < count; i++) testimony.sensed |= found[i] == ally;
        if (testimony.sensed)
            testimony.reason = "neighbour";
        else if (sim_vec3_distance(entities->position[slot], testimony.at) > herding->range)
            testimony.reason = "out_of_range";
        else if (is_walled_off(ai, slot, ally))
            testify_to_wall(ai, slot, ally, &testimony);
        else
            testimony.reason = "crowded_out";
        sim_witness_testify(ai->witness, SIM_SENSE_HERD, &testimony);
    }
}

static void hear_cry(const sim_ai *ai, uint32_t slot, uint32_t crier) {
    const sim_entities *entities = ai->in.entities;
    const sim_cry *cry = &sim_ai_herd(ai, crier)->cry;
    sim_herd *herd = sim_ai_herd(ai, slot);
    uint32_t tick = entities->clock->tick;
    /* One that dozes is summoned by each cry as it is made. */
    uint32_t period = ai->schedule[slot].dozes ? 1 : ai->herds.period[entities->species[slot]];
    if (tick - ai->herds.cried_at[crier] >= period) return; /* made before its last turn */
    bool reaches = sim_vec3_distance2(entities->position[slot], entities->position[crier]) <=
                   cry->range * cry->range;
    bool heard = reaches && !is_walled_off(ai, slot, crier);
    if (sim_ai_witness_of(ai, slot) && reaches) {
        sim_testimony testimony = testimony_on(ai, slot, crier);
        sim_readings_add(&testimony.readings, "range", cry->range);
        testimony.sensed = heard;
        testimony.reason = cry->kind == SIM_CRY_SCREAM ? "scream" : "call";
        if (!heard) testify_to_wall(ai, slot, crier, &testimony);
        sim_witness_testify(ai->witness, SIM_SENSE_HERD, &testimony);
    }
    if (!heard) return;
    herd->heard_at[cry->kind] = tick + 1;
    herd->crier_at = entities->position[crier];
    sim_herd_hear_news(ai, slot, entities->id[crier], &cry->news, cry->kind == SIM_CRY_SCREAM);
}

static void hear_cries(const sim_ai *ai, uint32_t slot) {
    sim_view view = view_of(ai->in.entities, slot, ai->herds.loudest);
    uint32_t criers[MOST_CRIERS];
    /* The nearest comes last, so that it is the one to go to. */
    for (uint32_t i = sim_point_grid_nearest(ai->herds.criers, &view, MOST_CRIERS, criers);
         i-- > 0;)
        hear_cry(ai, slot, criers[i]);
}

static void sense_herd(const sim_ai *ai, uint32_t slot, const uint32_t *found, uint32_t count) {
    const sim_entities *entities = ai->in.entities;
    sim_herd *herd = sim_ai_herd(ai, slot);
    sim_neighbour *neighbours = sim_ai_neighbours(ai, slot);
    if (sim_ai_witness_of(ai, slot)) testify_to_allies(ai, slot, found, count);
    for (uint32_t i = count; i < herd->neighbour_count; i++) neighbours[i] = (sim_neighbour){0};
    herd->neighbour_count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ally = found[i];
        const sim_message *message = &sim_ai_herd(ai, ally)->told;
        neighbours[i] = (sim_neighbour){entities->id[ally], entities->position[ally], 0};
        const uint32_t *doings = ai->herds.doings[entities->species[ally]];
        if (doings) neighbours[i].doing = doings[sim_ai_state(ai, ally)];
        if (message->lessons || message->anger > 0)
            sim_herd_catch_mood(ai, slot, entities->id[ally], message);
        if (message->news.sensed_at)
            sim_herd_hear_news(ai, slot, entities->id[ally], &message->news, false);
    }
    if (ai->herds.loudest > 0) hear_cries(ai, slot);
    sim_herd_compose(ai, slot);
}

static bool is_herder(const sim_ai *ai, uint32_t slot) {
    return sim_species_in(ai->herds.herders, ai->in.entities->species[slot]);
}

/* Of the lively that are `due`, and of the dozers that have been called. */
static sim_slots take_turns(const sim_ai *ai, sim_slots due) {
    const sim_entities *entities = ai->in.entities;
    const sim_agenda *agenda = ai->agenda;
    uint32_t count = 0, called = agenda->roll_count - agenda->lively_count;
    for (uint32_t i = 0; i < due.count + called; i++) {
        uint32_t slot =
            i < due.count ? due.slots[i] : agenda->roll[agenda->lively_count + (i - due.count)];
        if (!is_herder(ai, slot) || (i >= due.count && !sim_bit_at(agenda->sensing, slot)))
            continue;
        ai->herds.turn[slot] = entities->clock->tick + ai->herds.period[entities->species[slot]];
        ai->points[count++] = (sim_point){entities->position[slot], slot, 0};
    }
    return sim_agenda_order_turns(ai, count);
}

typedef struct herding_round {
    const sim_ai *ai;
    sim_slots turns;
} herding_round;

SIM_PREFETCHER prefetch_herder(const sim_ai *ai, uint32_t slot) {
    sim_ai_prefetch_memories(ai, slot);
    SIM_PREFETCH(sim_ai_herd(ai, slot));
    sim_prefetch(sim_ai_neighbours(ai, slot), ai->herds.room * sizeof(sim_neighbour));
    __builtin_prefetch(&ai->tempers[slot]);
    __builtin_prefetch(&ai->in.entities->id[slot]);
}

SIM_PREFETCHER prefetch_ally(const sim_ai *ai, uint32_t slot) {
    SIM_PREFETCH(&sim_ai_herd(ai, slot)->told);
    __builtin_prefetch(&ai->thoughts[slot]);
    __builtin_prefetch(&ai->in.entities->id[slot]);
}

/* The searches of a batch come first, and meanwhile all that the rest needs is fetched. */
static void sense_batch(const sim_ai *ai, const uint32_t *slots, uint32_t size) {
    uint32_t found[BATCH][SIM_MAX_NEIGHBOURS], counts[BATCH];
    for (uint32_t i = 0; i < size; i++) {
        __builtin_prefetch(&ai->in.entities->position[slots[i]]);
        __builtin_prefetch(&ai->in.entities->species[slots[i]]);
        __builtin_prefetch(&ai->rows[slots[i]]);
    }
    for (uint32_t i = 0; i < size; i++) {
        prefetch_herder(ai, slots[i]);
        counts[i] = find_neighbours(ai, slots[i], found[i]);
        for (uint32_t j = 0; j < counts[i]; j++) prefetch_ally(ai, found[i][j]);
    }
    for (uint32_t i = 0; i < size; i++) sense_herd(ai, slots[i], found[i], counts[i]);
}

static void sense_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const herding_round *round = context;
    for (uint32_t i = begin; i < end; i += BATCH)
        sense_batch(round->ai, round->turns.slots + i, sim_min_u32(end - i, BATCH));
}

/* Summons the dozers that count it an ally, within `range` metres; or their own, if that is 0. */
static void summon_allies(const sim_ai *ai, uint32_t slot, float range) {
    const sim_entities *entities = ai->in.entities;
    for (sim_species_set left = ai->herds.herders & ai->agenda->dozers; left; left &= left - 1) {
        const sim_herding *herding = &entities->catalog->species[__builtin_ctzll(left)].herding;
        if (sim_species_in(herding->allies, entities->species[slot]))
            sim_ai_summon(ai, entities->position[slot], range > 0 ? range : herding->range,
                          left & -left, entities->id[slot]);
    }
}

static bool is_worth_hearing(const sim_message *message, const sim_message *last) {
    return message->news.sensed_at > last->news.sensed_at || message->anger > last->anger ||
           message->lessons != last->lessons;
}

/* Lets some tell what is due. Returns whether any of them may listen. */
static bool publish(const sim_ai *ai, sim_slots tellers) {
    enum { AHEAD = 16 };
    uint32_t tick = ai->in.entities->clock->tick;
    bool any = false;
    for (uint32_t i = 0; i < tellers.count; i++) {
        if (i + AHEAD < tellers.count)
            __builtin_prefetch(&sim_ai_herd(ai, tellers.slots[i + AHEAD])->tells_at);
        uint32_t slot = tellers.slots[i];
        if (!is_herder(ai, slot)) continue;
        any = true;
        sim_herd *herd = sim_ai_herd(ai, slot);
        if (herd->tells_at == 0 || herd->tells_at > tick) continue;
        if (is_worth_hearing(&herd->pending, &herd->told)) summon_allies(ai, slot, 0);
        herd->told = herd->pending;
        herd->pending = (sim_message){0};
        herd->tells_at = 0;
    }
    return any;
}

/* Fills a grid with those whose cry some have yet to hear. Returns whether there are any. */
static bool gather_criers(sim_ai *ai, sim_species_set allies) {
    const sim_entities *entities = ai->in.entities;
    const uint32_t *roll = ai->agenda->roll;
    sim_herds *herds = &ai->herds;
    uint32_t tick = entities->clock->tick, criers = 0, count = ai->agenda->roll_count;
    for (uint32_t i = 0; (ai->agenda->dozers & herds->herders) && tick > 0 && i < count; i++)
        if (herds->cried_at[roll[i]] == tick && sim_ai_herd(ai, roll[i])->cry.range > 0)
            summon_allies(ai, roll[i], sim_ai_herd(ai, roll[i])->cry.range);
    herds->loudest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = roll[i], made_at = herds->cried_at[slot];
        if (made_at == 0 || tick - made_at >= herds->longest_period ||
            !sim_species_in(allies, entities->species[slot]))
            continue;
        herds->loudest = sim_max(herds->loudest, sim_ai_herd(ai, slot)->cry.range);
        ai->points[criers++] = (sim_point){entities->position[slot], slot, entities->species[slot]};
    }
    if (criers > 0) sim_point_grid_fill(herds->criers, ai->points, criers, herds->loudest);
    return criers > 0;
}

void sim_ai_sense_herds(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    const sim_catalog *catalog = entities->catalog;
    sim_species_set allies = 0;
    bool any = false;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        if (!sim_species_in(ai->herds.herders, i) || entities->census[i].alive == 0) continue;
        allies |= catalog->species[i].herding.allies;
        any = true;
    }
    if (!any) return;
    const sim_agenda *agenda = ai->agenda;
    sim_slots due = sim_agenda_due(ai, ai->herds.turn, 1);
    sim_slots called = {agenda->roll + agenda->lively_count,
                        agenda->roll_count - agenda->lively_count};
    bool sensing = publish(ai, due);
    sensing |= publish(ai, called);
    if (!gather_criers(ai, allies) && !sensing) return;
    ai->grid = sim_ai_find(ai, SIM_FIND_ALLIES, allies);
    herding_round round = {ai, take_turns(ai, due)};
    sim_parallel_for(ai->in.threads, round.turns.count, GRAIN, sense_range, &round);
}
