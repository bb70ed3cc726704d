/* Hearing: which of the noises in earshot a creature makes out. */
#include "ai/senses/hearing.h"

enum { GRAIN = 512 };
static const float OFF_THE_FLOOR = 0.01f; /* m */

/* From head to head, so that a floor under both is not in the way. */
sim_segment sim_ear_line(const sim_ear *ear, const sim_noise *noise) {
    const sim_entities *entities = ear->ai->in.entities;
    sim_vec3 source = noise->species == SIM_NONE
                          ? sim_vec3_raise(noise->at, OFF_THE_FLOOR)
                          : sim_sight_point(noise->at, &entities->catalog->species[noise->species]);
    return (sim_segment){source, sim_sight_point(ear->at, sim_species_of(entities, ear->slot))};
}

/* Sound goes over hills. */
bool sim_ear_is_shut_off(const sim_ear *ear, const sim_noise *noise) {
    return sim_sense_casts_rays(ear->ai, ear->slot, noise->species) &&
           sim_rays_meet_solid(ear->ai->in.rays,
                               sim_scene_filter(ear->ai->in.scene, SIM_AGENCY_SOUND),
                               sim_ear_line(ear, noise));
}

static sim_earshot earshot_of(const sim_ear *ear, sim_species_set species) {
    return (sim_earshot){.at = ear->at, .threshold = ear->hearing->threshold, .species = species};
}

static float share_of(const sim_ear *ear, const sim_noise *noise, float received) {
    double rest = sim_noise_is_a_players(ear->ai, noise) ? received : ear->players[noise->age];
    return (float)(received / (ear->steady + ear->brief[noise->age] + rest));
}

/* A player's sound counts only if it is heard, so that she cannot sway what does not sense her. */
static void sum_loudness(sim_ear *ear) {
    const sim_ai *ai = ear->ai;
    ear->summed = true;
    ear->steady = ai->in.sounds->acoustics.ambient;
    for (uint32_t age = 0; age < ear->ages; age++) ear->brief[age] = ear->players[age] = 0;
    sim_species_set players = 0;
    sim_earshot all = earshot_of(ear, 0);
    all.everything = true;
    for (const sim_noise *noise; (noise = sim_noise_tree_next(&ai->noises, &all));) {
        if (!sim_ear_meets(ear, noise)) continue;
        if (sim_noise_is_a_players(ai, noise))
            players |= noise->passes_as & ear->noticed;
        else if (!sim_ear_is_shut_off(ear, noise))
            *(noise->kind == SIM_NOISE_BRIEF ? &ear->brief[noise->age] : &ear->steady) +=
                all.received;
    }
    sim_earshot hers = earshot_of(ear, players);
    for (const sim_noise *noise; (noise = sim_noise_tree_next(&ai->noises, &hers));)
        if (sim_ear_meets(ear, noise) && sim_noise_is_a_players(ai, noise) &&
            share_of(ear, noise, hers.received) >= ear->hearing->masking &&
            !sim_ear_is_shut_off(ear, noise))
            ear->players[noise->age] += hers.received;
}

float sim_ear_share(sim_ear *ear, const sim_noise *noise, float received) {
    if (!ear->summed) sum_loudness(ear);
    return share_of(ear, noise, received);
}

typedef struct heard {
    const sim_noise *noise;
    uint32_t rank;
    float received;
} heard;

/* What matters most of all that is heard, as much as memory holds: one noise of each source. */
typedef struct shortlist {
    heard best[SIM_MAX_MEMORIES];
    uint32_t count, room;
} shortlist;

static bool matters_more(const heard *a, const heard *b) {
    if (a->rank != b->rank) return a->rank < b->rank;
    if (a->received != b->received) return a->received > b->received;
    if (a->noise->age != b->noise->age) return a->noise->age < b->noise->age;
    return a->noise->order < b->noise->order;
}

/* The entry that a newcomer would take: its source's, a free one or the last. SIM_NONE if none. */
static uint32_t place_for(const shortlist *list, const heard *newcomer) {
    uint32_t place = 0;
    while (place < list->count && list->best[place].noise->source != newcomer->noise->source)
        place++;
    if (place > 0 && place == list->room) place--;
    return place == list->count || matters_more(newcomer, &list->best[place]) ? place : SIM_NONE;
}

static void enlist(shortlist *list, uint32_t place, heard newcomer) {
    list->count += place == list->count;
    for (; place > 0 && matters_more(&newcomer, &list->best[place - 1]); place--)
        list->best[place] = list->best[place - 1];
    list->best[place] = newcomer;
}

static void listen(sim_ear *ear) {
    const sim_ai *ai = ear->ai;
    sim_earshot shot = earshot_of(ear, ear->noticed);
    const sim_noise *noise = sim_noise_tree_next(&ai->noises, &shot);
    if (!noise) return;
    sim_recall recall = sim_ai_recall(ai, ear->slot);
    shortlist list = {.room = recall.species->memory_size};
    for (float masking = ear->hearing->masking; noise;
         noise = sim_noise_tree_next(&ai->noises, &shot)) {
        if (!sim_ear_meets(ear, noise)) continue;
        heard newcomer = {noise, sim_recall_rank(&recall, noise->species), shot.received};
        uint32_t place = place_for(&list, &newcomer);
        if (place != SIM_NONE && !sim_ear_is_shut_off(ear, noise) &&
            (masking == 0 || sim_ear_share(ear, noise, shot.received) >= masking))
            enlist(&list, place, newcomer);
    }
    sim_random random =
        sim_entities_random(ai->in.entities, ai->in.entities->id[ear->slot], SIM_FOR_HEARING);
    for (uint32_t i = 0; i < list.count; i++) sim_ear_remember(ear, list.best[i].noise, &random);
}

static void listen_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_ai *ai = context;
    const sim_entities *entities = ai->in.entities;
    uint32_t tick = entities->clock->tick;
    sim_ear ear; /* not zeroed as a whole: it is 4 KB */
    ear.ai = ai;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = ai->agenda->roll[i];
        ear.hearing = &sim_species_of(entities, slot)->hearing;
        if (ear.hearing->threshold == 0) continue;
        const sim_traits *traits = sim_traits_of(entities, slot);
        /* One that dozes is summoned by each sound as it is made. */
        uint32_t period = i < ai->agenda->lively_count ? traits->listen_ticks : 1;
        if (!sim_agenda_senses(ai->agenda, i,
                               period <= 1 || tick % period == entities->id[slot] % period))
            continue;
        ear.slot = slot;
        ear.at = entities->position[slot];
        ear.noticed = traits->noticed;
        ear.ages = period > 1 ? sim_min_u32(period, tick - entities->life[slot].since + 1) : 1;
        ear.summed = false;
        listen(&ear);
        sim_witness *witness = sim_ai_witness_of(ai, slot);
        if (witness) sim_ear_testify(&ear, witness);
    }
}

/* Each new sound summons the dozers that it could reach. */
static void summon_hearers(const sim_ai *ai) {
    const sim_catalog *catalog = ai->in.entities->catalog;
    sim_species_set dozers = ai->agenda->dozers & ~ai->agenda->inert;
    for (uint32_t i = 0; dozers && i < ai->noises.count; i++) {
        const sim_noise *noise = &ai->noises.noises[i];
        if (noise->kind != SIM_NOISE_BRIEF || noise->age > 0) continue;
        for (sim_species_set left = dozers; left; left &= left - 1) {
            uint32_t species = (uint32_t)__builtin_ctzll(left);
            float threshold = catalog->species[species].hearing.threshold;
            if (threshold > 0 && (catalog->traits[species].noticed & noise->passes_as))
                sim_ai_summon(ai, noise->at, sqrtf(noise->loudness / threshold),
                              (sim_species_set)1 << species, noise->source);
        }
    }
}

void sim_ai_listen(sim_ai *ai) {
    if (!sim_hearing_gather(ai)) return;
    summon_hearers(ai);
    sim_parallel_for(ai->in.threads, ai->agenda->roll_count, GRAIN, listen_range, ai);
}
