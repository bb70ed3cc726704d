#include "ai/agenda/agenda.h"

#include "ai/agenda/heed.h"
#include "ai/detail/travel.h"
#include "entity/arms.h"

enum { WHEEL_TICKS = 4096, AHEAD = 8 /* turns by which memory is asked for */ };
static const float GLANCE_SECONDS = 1;
static const float USUAL_REACH = 64; /* m, of a sense */

static bool is_inert(const sim_species *species, const sim_traits *traits) {
    bool senses = sim_species_has_senses(species);
    bool moves = traits->run_stride > 0 || (species->brain != SIM_NONE && species->turn_rate > 0);
    return species->role != SIM_ROLE_PLAYER && !senses && !moves && traits->step_ticks == 0 &&
           species->loudness.steady == 0;
}

void sim_agenda_init(sim_ai *ai) {
    const sim_catalog *catalog = ai->in.entities->catalog;
    sim_pool *pool = ai->in.entities->state->pool;
    uint32_t capacity = ai->in.entities->state->capacity;
    sim_agenda *agenda = ai->agenda = SIM_ALLOC(pool, sim_agenda, 1);
    if (!agenda) return;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        const sim_species *species = &catalog->species[i];
        bool drones = species->loudness.steady > 0 && !sim_role_has_body(species->role);
        agenda->inert |= (sim_species_set)is_inert(species, &catalog->traits[i]) << i;
        agenda->players |= (sim_species_set)(species->role == SIM_ROLE_PLAYER) << i;
        agenda->droning |= (sim_species_set)drones << i;
    }
    agenda->glance_ticks = sim_max_u32(sim_ticks_of(catalog, GLANCE_SECONDS), 1);
    agenda->lively = SIM_ALLOC(pool, uint64_t, capacity / 64 + 1);
    agenda->touched = SIM_ALLOC(pool, uint64_t, capacity / 64 + 1);
    agenda->called = SIM_ALLOC(pool, uint64_t, capacity / 64 + 1);
    agenda->sensing = SIM_ALLOC(pool, uint64_t, capacity / 64 + 1);
    agenda->filings = SIM_ALLOC(pool, struct sim_filing, capacity);
    agenda->group_dozers = SIM_ALLOC(pool, uint32_t, ai->in.group_count);
    agenda->roll = SIM_ALLOC(pool, uint32_t, capacity);
    agenda->due = SIM_ALLOC(pool, uint32_t, capacity);
    sim_chains_init(&agenda->wheel, pool, WHEEL_TICKS, capacity);
    agenda->turns = sim_point_grid_create(pool, capacity, ai->in.simd);
    sim_finders_init(ai);
}

static bool should_doze(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    uint32_t species = entities->species[slot];
    if (entities->detail[slot] != SIM_DETAIL_FAR && entities->controls[slot].hosted) return false;
    return sim_species_in(ai->agenda->inert, species) ||
           (entities->detail[slot] == SIM_DETAIL_FAR &&
            !sim_species_in(ai->agenda->droning, species));
}

static void recount(sim_agenda *agenda, struct sim_filing filing, uint32_t by) {
    if (filing.dozing_as == 0) return;
    sim_species_set bit = (sim_species_set)1 << (filing.dozing_as - 1);
    agenda->dozer_counts[filing.dozing_as - 1] += by;
    agenda->dozers =
        (agenda->dozers & ~bit) | (agenda->dozer_counts[filing.dozing_as - 1] ? bit : 0);
    if (filing.group) agenda->group_dozers[filing.group - 1] += by;
}

static bool is_filed_as(const struct sim_filing *was, const struct sim_filing *now) {
    return was->dozing_as == now->dozing_as && was->carried == now->carried &&
           was->group == now->group && was->at.x == now->at.x && was->at.y == now->at.y &&
           was->at.z == now->at.z;
}

static void refile(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_agenda *agenda = ai->agenda;
    bool exists = slot < entities->clock->count, dozes = exists && should_doze(ai, slot);
    struct sim_filing filing = {0};
    if (dozes)
        filing =
            (struct sim_filing){(uint8_t)(entities->species[slot] + 1),
                                sim_species_in(entities->catalog->food, entities->species[slot]) &&
                                    entities->life[slot].carrier != 0,
                                entities->group[slot] + 1, entities->position[slot]};
    if (dozes && is_filed_as(&agenda->filings[slot], &filing)) {
        sim_bit_set(agenda->touched, slot, true);
        return;
    }
    recount(agenda, agenda->filings[slot], UINT32_MAX);
    recount(agenda, agenda->filings[slot] = filing, 1);
    bool turns = sim_bit_at(agenda->lively, slot) != (exists && !dozes);
    agenda->roll_is_stale |= turns;
    agenda->turnover += turns;
    sim_bit_set(agenda->lively, slot, exists && !dozes);
    sim_bit_set(agenda->touched, slot, exists);
    if (!exists) sim_chains_take(&agenda->wheel, slot);
    agenda->filed = sim_max_u32(agenda->filed, slot + 1);
    sim_finders_refile(ai, slot);
}

SIM_PREFETCHER prefetch_filing(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    __builtin_prefetch(&entities->species[slot]);
    __builtin_prefetch(&entities->detail[slot]);
    __builtin_prefetch(&entities->group[slot]);
    __builtin_prefetch(&entities->position[slot]);
    __builtin_prefetch(&ai->agenda->filings[slot]);
    for (uint32_t kind = 0; kind < SIM_FINDER_COUNT; kind++)
        if (ai->agenda->finders[kind].kept)
            __builtin_prefetch(&ai->agenda->finders[kind].index.addresses[slot]);
}

void sim_agenda_settle(const sim_ai *ai) {
    sim_agenda *agenda = ai->agenda;
    sim_stirrings *stirred = &ai->in.entities->roster.stirred;
    if (stirred->everyone) {
        for (uint32_t kind = 0; kind < SIM_FINDER_COUNT; kind++) agenda->finders[kind].kept = false;
        uint32_t end = sim_max_u32(agenda->filed, ai->in.entities->clock->count);
        for (uint32_t slot = 0; slot < end; slot++) refile(ai, slot);
        agenda->called_at = 0;
        stirred->everyone = false;
    }
    while (stirred->count > 0) {
        uint32_t slot = stirred->slots[--stirred->count];
        if (stirred->count >= 2 * AHEAD)
            prefetch_filing(ai, stirred->slots[stirred->count - 2 * AHEAD]);
        if (stirred->count >= AHEAD)
            sim_finders_prefetch(ai, stirred->slots[stirred->count - AHEAD]);
        stirred->listed[slot] = false;
        refile(ai, slot);
    }
}

sim_slots sim_agenda_lively(const sim_ai *ai) {
    sim_agenda *agenda = ai->agenda;
    sim_agenda_settle(ai);
    if (agenda->roll_is_stale) {
        uint32_t count = 0;
        for (uint32_t word = 0; word * 64 < ai->in.entities->clock->count; word++)
            for (uint64_t bits = agenda->lively[word]; bits != 0; bits &= bits - 1)
                agenda->roll[count++] = word * 64 + (uint32_t)__builtin_ctzll(bits);
        agenda->roll_count = agenda->lively_count = count;
        agenda->roll_is_stale = false;
    }
    return (sim_slots){agenda->roll, agenda->lively_count};
}

/* Without a branch, as no predictor could learn whose turn it is. */
sim_slots sim_agenda_due(const sim_ai *ai, const uint32_t *ticks, size_t stride) {
    const uint32_t *roll = ai->agenda->roll, *end = roll + ai->agenda->lively_count;
    uint32_t *due = ai->agenda->due, tick = ai->in.entities->clock->tick, count = 0;
    for (; roll < end; roll++) {
        uint32_t slot = due[count] = *roll;
        count += ticks[slot * stride] <= tick;
    }
    return (sim_slots){due, count};
}

sim_slots sim_agenda_order_turns(const sim_ai *ai, uint32_t count) {
    sim_point_grid_fill(ai->agenda->turns, ai->points, count, USUAL_REACH);
    return (sim_slots){sim_point_grid_keys(ai->agenda->turns), count};
}

static bool is_newcomer(const sim_entities *entities, uint32_t slot) {
    return entities->life[slot].since + 1 >= entities->clock->tick;
}

/* Whether others may still hear a sound or a cry of its own. */
static bool resounds(const sim_ai *ai, uint32_t slot) {
    const sim_sounds *sounds = ai->in.sounds;
    for (uint32_t i = 0; sounds->clock->next < sounds->clock->silent_from && i < sounds->each; i++)
        if (sim_sounds_holds(sounds, &sim_sounds_of(sounds, slot)[i])) return true;
    uint32_t cried_at = ai->herds.cried_at[slot];
    return cried_at && ai->in.entities->clock->tick - cried_at < ai->herds.longest_period;
}

/* The tick at which a dozer must next be called, or UINT32_MAX. */
static uint32_t due_at(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_life *life = &entities->life[slot];
    if (life->leaving || life->burn.until || is_newcomer(entities, slot) || resounds(ai, slot))
        return 0;
    uint32_t due = ai->schedule[slot].think;
    if (life->starves_at) due = sim_min_u32(due, life->starves_at - 1);
    const sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (kit && kit->reloaded_at) due = sim_min_u32(due, kit->reloaded_at);
    float lasts = sim_species_of(entities, slot)->lasts;
    if (lasts > 0)
        due = sim_min_u32(due,
                          life->since + sim_max_u32(sim_ticks_of(entities->catalog, lasts), 1) - 1);
    if (ai->herds.period[entities->species[slot]] && sim_ai_herd(ai, slot)->tells_at)
        due = sim_min_u32(due, sim_ai_herd(ai, slot)->tells_at);
    return due;
}

/* Its turns are staggered by id again, and its thoughts fall where they always would have. */
static void end_doze(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    uint32_t tick = entities->clock->tick, herd_period = ai->herds.period[entities->species[slot]];
    sim_id id = entities->id[slot];
    sim_schedule *schedule = &ai->schedule[slot];
    bool sees = sim_sight_is_on(&sim_species_of(entities, slot)->sight);
    *schedule =
        (sim_schedule){.look = sees ? tick + id % traits->look_ticks : UINT32_MAX,
                       .think = sim_min_u32(schedule->think, sim_next_thought(traits, id, tick))};
    if (herd_period) ai->herds.turn[slot] = tick + id % herd_period;
}

/* Calls one that has been touched, or files it for when it is due. */
static void review(const sim_ai *ai, uint32_t slot) {
    sim_agenda *agenda = ai->agenda;
    sim_schedule *schedule = &ai->schedule[slot];
    uint32_t tick = ai->in.entities->clock->tick;
    if (sim_bit_at(agenda->lively, slot)) {
        sim_chains_take(&agenda->wheel, slot);
        if (schedule->dozes) end_doze(ai, slot);
        sim_bit_set(agenda->touched, slot, is_newcomer(ai->in.entities, slot));
        return;
    }
    if (!schedule->dozes) *schedule = (sim_schedule){tick, schedule->think, .dozes = 1};
    uint32_t due = due_at(ai, slot);
    if (due > tick && due != UINT32_MAX)
        sim_chains_put(&agenda->wheel, slot,
                       sim_min_u32(due, tick + WHEEL_TICKS - 1) % WHEEL_TICKS);
    else
        sim_chains_take(&agenda->wheel, slot);
    sim_bit_set(agenda->touched, slot, due <= tick);
    if (due > tick) return;
    agenda->roll[agenda->roll_count++] = slot;
    sim_bit_set(agenda->called, slot, true);
    if (schedule->think > tick || schedule->look > tick) return;
    schedule->look = tick + agenda->glance_ticks;
    sim_bit_set(agenda->sensing, slot, true);
    sim_ai_rouse(ai, slot); /* it senses from where it is by now */
    sim_entities_stir(ai->in.entities, slot);
}

SIM_PREFETCHER prefetch_review(const sim_ai *ai, uint32_t slot) {
    __builtin_prefetch(&ai->schedule[slot]);
    __builtin_prefetch(&ai->agenda->wheel.links[slot]);
    __builtin_prefetch(&ai->in.entities->species[slot]);
    __builtin_prefetch(&ai->herds.cried_at[slot]);
    __builtin_prefetch(&sim_ai_herd(ai, slot)->tells_at);
    SIM_PREFETCH(&ai->in.entities->life[slot]);
    sim_prefetch(sim_sounds_of(ai->in.sounds, slot), ai->in.sounds->each * sizeof(sim_sound));
}

/* In the order of slots. They lie far apart, so each waits in a queue while its memory comes. */
static void review_touched(const sim_ai *ai) {
    uint32_t queue[AHEAD], queued = 0;
    for (uint32_t word = 0; word * 64 < ai->in.entities->clock->count; word++) {
        for (uint64_t bits = ai->agenda->touched[word]; bits != 0; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
            prefetch_review(ai, slot);
            if (queued >= AHEAD) review(ai, queue[queued % AHEAD]);
            queue[queued++ % AHEAD] = slot;
        }
    }
    for (uint32_t i = queued - sim_min_u32(queued, AHEAD); i < queued; i++)
        review(ai, queue[i % AHEAD]);
}

/* Newcomers show themselves at once, and the lively that move do so at each glance. */
static void announce_arrivals(const sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    const sim_agenda *agenda = ai->agenda;
    uint32_t tick = entities->clock->tick;
    if (tick <= 1 || !(agenda->dozers & ~agenda->inert)) return; /* at first, everyone looks */
    for (uint32_t i = 0; i < agenda->roll_count; i++) {
        uint32_t slot = agenda->roll[i];
        bool passes =
            i < agenda->lively_count && (tick + entities->id[slot]) % agenda->glance_ticks == 0 &&
            sim_vec3_distance2(entities->position[slot], entities->last_position[slot]) > 0;
        if (passes || is_newcomer(entities, slot)) sim_ai_announce(ai, slot);
    }
}

void sim_agenda_call_roll(const sim_ai *ai) {
    sim_agenda *agenda = ai->agenda;
    const sim_clock *clock = ai->in.entities->clock;
    agenda->roll_count = sim_agenda_lively(ai).count;
    agenda->called_at = clock->tick + 1;
    for (uint32_t slot = sim_chains_first(&agenda->wheel, clock->tick % WHEEL_TICKS);
         slot != SIM_NONE; slot = sim_chains_next(&agenda->wheel, slot))
        sim_bit_set(agenda->touched, slot, true);
    review_touched(ai);
    announce_arrivals(ai);
}

void sim_agenda_close_roll(const sim_ai *ai) {
    sim_agenda *agenda = ai->agenda;
    for (; agenda->roll_count > agenda->lively_count; agenda->roll_count--) {
        uint32_t slot = agenda->roll[agenda->roll_count - 1];
        sim_bit_set(agenda->sensing, slot, false);
        sim_bit_set(agenda->called, slot, false);
        sim_entities_stir(ai->in.entities, slot);
    }
}

void sim_agenda_follow_walks(const sim_ai *ai, bool moved) {
    sim_entities *entities = ai->in.entities;
    if (!ai->travel) return;
    sim_slots awake = sim_entities_roll(entities, SIM_ROLL_AWAKE);
    for (uint32_t i = 0, tick = entities->clock->tick; i < awake.count; i++) {
        uint32_t slot = awake.slots[i];
        if (sim_roster_has(&entities->roster, SIM_ROLL_NEAR, slot)) continue;
        sim_entities_stir(entities, slot);
        uint32_t status = sim_ai_route(ai, slot)->status;
        if (status == SIM_ROUTE_ARRIVED || status == SIM_ROUTE_BLOCKED) sim_ai_alert(ai, slot);
        if (!moved ||
            sim_vec3_distance2(entities->position[slot], entities->last_position[slot]) == 0)
            continue;
        bool due = sim_heed_is_due(ai, slot);
        if (due) sim_ai_alert(ai, slot);
        if (due || status == SIM_ROUTE_ARRIVED ||
            (tick + entities->id[slot]) % ai->agenda->glance_ticks == 0)
            sim_ai_announce(ai, slot);
    }
}

void sim_agenda_follow_hops(const sim_ai *ai, const uint32_t *slots, uint32_t count) {
    sim_agenda_settle(ai);
    for (uint32_t i = 0; i < count + 2 * AHEAD; i++) {
        if (i < count) {
            prefetch_filing(ai, slots[i]);
            __builtin_prefetch(&ai->schedule[slots[i]]);
        }
        if (i >= AHEAD && i - AHEAD < count) sim_finders_prefetch(ai, slots[i - AHEAD]);
        if (i < 2 * AHEAD) continue;
        uint32_t slot = slots[i - 2 * AHEAD];
        ai->agenda->filings[slot].at = ai->in.entities->position[slot];
        sim_finders_refile(ai, slot);
        if (sim_heed_is_due(ai, slot)) sim_ai_alert(ai, slot);
    }
    for (uint32_t i = 0; i < count; i++) sim_ai_announce(ai, slots[i]);
}

uint32_t sim_agenda_audit(const sim_ai *ai) {
    const sim_agenda *agenda = ai->agenda;
    const sim_clock *clock = ai->in.entities->clock;
    sim_agenda_settle(ai);
    for (uint32_t slot = 0; slot < clock->count; slot++) {
        bool dozes = should_doze(ai, slot);
        if (dozes == sim_bit_at(agenda->lively, slot) || !sim_finders_agree(ai, slot)) return slot;
        if (!dozes || sim_bit_at(agenda->touched, slot) || due_at(ai, slot) == UINT32_MAX) continue;
        uint32_t bucket = agenda->wheel.links[slot].bucket;
        if (!bucket || clock->tick + (bucket - 1 - clock->tick) % WHEEL_TICKS > due_at(ai, slot))
            return slot;
    }
    return SIM_NONE;
}
