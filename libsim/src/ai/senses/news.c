/* What passes between allies. News keeps the tick of its first sensing and is taken only if that is
 * the newest yet, so it never returns to a teller; anger shrinks at each hop. */
#include "ai/senses/senses.h"

static const float FAINTEST_ANGER = 0.05f; /* that is worth catching */

static float anger_of(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    return sim_temper_anger(&ai->tempers[slot], entities->catalog, sim_species_of(entities, slot),
                            entities->clock->tick);
}

static float courage_of(const sim_ai *ai, uint32_t slot) {
    return sim_courage(sim_species_of(ai->in.entities, slot), anger_of(ai, slot),
                       sim_ai_herd(ai, slot)->neighbour_count, ai->in.entities->life[slot].health);
}

static uint32_t shelf_life(const sim_recall *recall) {
    return sim_ticks_of(recall->catalog, recall->species->herding.news.age);
}

static bool is_stale(const sim_recall *recall, uint32_t sensed_at) {
    return recall->now - sensed_at > shelf_life(recall);
}

static bool has_had(const sim_herd *herd, const sim_news *news) {
    return herd->newest_about == news->about && herd->newest_at >= news->sensed_at;
}

static void note_newest(sim_herd *herd, const sim_news *news) {
    herd->newest_about = news->about;
    herd->newest_at = news->sensed_at;
    herd->newest_hops = news->hops;
}

/* NULL if the news is worth acting on. */
static const char *objection(const sim_ai *ai, uint32_t slot, const sim_recall *recall,
                             const sim_news *news, bool urgent) {
    const sim_credence *limits = &recall->species->herding.news;
    if (is_stale(recall, news->sensed_at)) return "too_old";
    if (!sim_recall_is_one_of(recall, news->species, limits->about)) return "of_no_interest";
    if (has_had(sim_ai_herd(ai, slot), news)) return "knows_better";
    const sim_memory *known = sim_recall_find(recall, news->about);
    if (known && (known->in_sight || known->sensed_at >= news->sensed_at)) return "knows_better";
    if (news->hops >= limits->hops) return "too_many_hops";
    if (urgent) return NULL;
    if (sim_vec3_distance(ai->in.entities->position[slot], news->at) > limits->distance)
        return "too_far";
    return courage_of(ai, slot) < limits->courage ? "too_timid" : NULL;
}

static bool believe(const sim_ai *ai, uint32_t slot, const sim_recall *recall, sim_id teller,
                    sim_news news) {
    sim_memory *memory = sim_recall_admit(recall, news.about, news.species);
    if (!memory) return false;
    if (memory->sensed_at == 0 || news.sensed_at - memory->sensed_at > shelf_life(recall))
        sim_sense_report(ai, slot, SIM_EVENT_ALERTED, teller);
    sim_recall_locate(recall, memory, SIM_SENSE_HERD, news.at,
                      news.doubt + recall->species->herding.news.doubt);
    memory->sensed_at = news.sensed_at;
    news.hops++;
    note_newest(sim_ai_herd(ai, slot), &news);
    return true;
}

static void testify(const sim_ai *ai, uint32_t slot, sim_id teller, const sim_news *news,
                    const char *refusal) {
    const sim_entities *entities = ai->in.entities;
    sim_testimony testimony = {.target = news->about,
                               .species = news->species,
                               .at = news->at,
                               .sensed = !refusal,
                               .reason = refusal ? refusal : "news"};
    float ticks = (float)(entities->clock->tick + 1 - news->sensed_at);
    sim_readings *readings = &testimony.readings;
    sim_readings_add(readings, "teller", (float)teller);
    sim_readings_add(readings, "age", ticks / (float)entities->catalog->tick_rate);
    sim_readings_add(readings, "distance", sim_vec3_distance(entities->position[slot], news->at));
    sim_readings_add(readings, "hops", (float)(news->hops + 1));
    sim_readings_add(readings, "courage", courage_of(ai, slot));
    sim_witness_testify(ai->witness, SIM_SENSE_HERD, &testimony);
}

void sim_herd_hear_news(const sim_ai *ai, uint32_t slot, sim_id teller, const sim_news *news,
                        bool urgent) {
    if (news->sensed_at == 0 || news->about == ai->in.entities->id[slot]) return;
    sim_recall recall = sim_ai_recall(ai, slot);
    const char *refusal = objection(ai, slot, &recall, news, urgent);
    if (!refusal && !believe(ai, slot, &recall, teller, *news)) refusal = "memory_full";
    if (sim_ai_witness_of(ai, slot)) testify(ai, slot, teller, news, refusal);
}

void sim_herd_catch_mood(const sim_ai *ai, uint32_t slot, sim_id teller,
                         const sim_message *message) {
    const sim_entities *entities = ai->in.entities;
    sim_temper *temper = &ai->tempers[slot];
    sim_temper_learn(temper, ai->in.deeds, slot, message->lessons, teller);
    float caught = message->anger * sim_species_of(entities, slot)->temperament.sympathy;
    if (caught >= FAINTEST_ANGER && caught > anger_of(ai, slot))
        sim_temper_set_anger(temper, caught, entities->clock->tick);
}

/* The freshest that it has to tell, or NULL. */
static const sim_memory *latest_word(const sim_recall *recall, const sim_herd *herd) {
    const sim_memory *latest = NULL;
    for (uint32_t i = 0; i < recall->species->memory_size; i++) {
        const sim_memory *memory = &recall->entries[i];
        if (memory->sensed_at > (latest ? latest->sensed_at : 0) &&
            sim_recall_is_one_of(recall, memory->species, recall->species->herding.news.about) &&
            sim_recall_holds(recall, memory) && sim_herd_can_tell(herd, memory))
            latest = memory;
    }
    return latest && !is_stale(recall, latest->sensed_at) ? latest : NULL;
}

void sim_herd_compose(const sim_ai *ai, uint32_t slot) {
    sim_herd *herd = sim_ai_herd(ai, slot);
    if (herd->tells_at != 0) return;
    sim_recall recall = sim_ai_recall(ai, slot);
    sim_message message = {.anger = anger_of(ai, slot), .lessons = ai->tempers[slot].lessons};
    const sim_memory *latest = latest_word(&recall, herd);
    if (latest) {
        message.news = sim_herd_news_of(herd, latest);
        if (!has_had(herd, &message.news)) note_newest(herd, &message.news);
    }
    const sim_message *told = &herd->told;
    if (message.news.sensed_at == told->news.sensed_at && message.news.about == told->news.about &&
        message.anger == told->anger && message.lessons == told->lessons)
        return;
    herd->pending = message;
    herd->tells_at =
        ai->in.entities->clock->tick +
        sim_max_u32(sim_ticks_of(recall.catalog, recall.species->herding.news.delay), 1);
}
