#include "rules/story.h"

#include "ai/agenda/agenda.h"
#include "ai/detail/levels.h"

void sim_narrator_init(sim_narrator *narrator) {
    sim_state *state = narrator->entities->state;
    narrator->subtitle = SIM_GLOBAL(state, sim_subtitle, 1, "caption",
                                    "until:u speaker:u source:u line:u remarks_made:u");
    bool has_cutscene = false;
    for (uint32_t i = 0; i < narrator->trigger_count; i++)
        has_cutscene |= narrator->triggers[i].still_count > 0;
    if (!has_cutscene) return;
    narrator->screening =
        SIM_GLOBAL(state, sim_screening, 1, "cutscene", "trigger:u still:u until:u skipped:u");
    narrator->lens = SIM_GLOBAL(state, sim_lens, 1, "still_camera", SIM_LENS_LAYOUT);
    narrator->waiting =
        SIM_GLOBAL(state, uint32_t, narrator->trigger_count, "cutscenes_waiting", ":u");
    sim_detail_heed_stills(narrator->ai, narrator->lens);
}

const sim_still *sim_narrator_still(const sim_narrator *narrator) {
    const sim_screening *screening = narrator->screening;
    if (!screening || screening->trigger == 0) return NULL;
    return &narrator->triggers[screening->trigger - 1].stills[screening->still];
}

const sim_caption *sim_narrator_subtitle(const sim_narrator *narrator) {
    const sim_subtitle *subtitle = narrator->subtitle;
    if (subtitle->until == 0) return NULL;
    if (!subtitle->speaker) return &narrator->triggers[subtitle->source].caption;
    return &narrator->entities->catalog->species[subtitle->source].remarks.lines[subtitle->line];
}

static uint32_t end_of(const sim_narrator *narrator, const sim_caption *caption) {
    const sim_entities *entities = narrator->entities;
    return entities->clock->tick +
           sim_max_u32(sim_ticks_of(entities->catalog, caption->seconds), 1);
}

static void announce(sim_narrator *narrator, uint32_t event, uint32_t trigger, sim_vec3 at,
                     sim_id target, const char *text) {
    sim_events_add(narrator->events, narrator->entities,
                   (sim_happening){.event = event,
                                   .who = {0, SIM_NONE, narrator->triggers[trigger].name},
                                   .target = {target, SIM_NONE, NULL},
                                   .position = at,
                                   .text = text});
}

static void show_still(sim_narrator *narrator, uint32_t trigger, uint32_t index) {
    const sim_still *still = &narrator->triggers[trigger].stills[index];
    *narrator->screening = (sim_screening){
        .trigger = trigger + 1, .still = index, .until = end_of(narrator, &still->caption)};
    *narrator->lens = sim_scripted_camera_lens(&still->camera, &narrator->ai->in.scene->terrain);
    sim_detail_cut_to(narrator->ai, narrator->lens);
    announce(narrator, SIM_EVENT_CUTSCENE, trigger, narrator->lens->eye, 0, still->caption.text);
}

void sim_narrator_cue(sim_narrator *narrator, uint32_t trigger, sim_vec3 at, sim_id cause) {
    const sim_trigger *fired = &narrator->triggers[trigger];
    if (fired->still_count > 0) {
        if (sim_narrator_still(narrator))
            narrator->waiting[trigger] = 1;
        else
            show_still(narrator, trigger, 0);
    }
    if (!fired->caption.text) return;
    *narrator->subtitle = (sim_subtitle){.until = end_of(narrator, &fired->caption),
                                         .source = trigger,
                                         .remarks_made = narrator->subtitle->remarks_made};
    announce(narrator, SIM_EVENT_CAPTION, trigger, at, cause, fired->caption.text);
}

void sim_narrator_skip(sim_narrator *narrator) {
    if (sim_narrator_still(narrator)) narrator->screening->skipped = 1;
}

static void run_cutscene(sim_narrator *narrator) {
    sim_screening *screening = narrator->screening;
    uint32_t trigger = screening->trigger - 1;
    if (!screening->skipped && narrator->entities->clock->tick < screening->until) return;
    if (!screening->skipped && screening->still + 1 < narrator->triggers[trigger].still_count) {
        show_still(narrator, trigger, screening->still + 1);
        return;
    }
    announce(narrator, SIM_EVENT_CUTSCENE_ENDED, trigger, narrator->lens->eye, 0, NULL);
    *screening = (sim_screening){0};
    *narrator->lens = (sim_lens){0};
    for (uint32_t next = 0; next < narrator->trigger_count && screening->trigger == 0; next++) {
        if (narrator->waiting[next]) show_still(narrator, next, 0);
        narrator->waiting[next] = 0;
    }
}

/* The lines come in order from one that the seed picks, so none repeats until all are used. */
static void remark(sim_narrator *narrator, uint32_t slot) {
    sim_entities *entities = narrator->entities;
    const sim_remarks *remarks = &sim_species_of(entities, slot)->remarks;
    sim_random random = sim_random_stream(sim_entities_seed(entities, SIM_FOR_RULES), 0, 0);
    uint32_t made = narrator->subtitle->remarks_made;
    uint32_t line = (sim_random_below(&random, remarks->count) + made) % remarks->count;
    *narrator->subtitle =
        (sim_subtitle){end_of(narrator, &remarks->lines[line]), entities->id[slot],
                       entities->species[slot], line, made + 1};
    entities->controls[slot].busy_at = entities->clock->tick;
    sim_events_add(narrator->events, entities,
                   (sim_happening){.event = SIM_EVENT_REMARKED,
                                   .who = sim_party_at(narrator->events, entities, slot),
                                   .target = {0, SIM_NONE, NULL},
                                   .position = entities->position[slot],
                                   .text = remarks->lines[line].text});
}

/* Returns the tick at which she last had anything to do. */
static uint32_t review_idleness(sim_narrator *narrator, uint32_t slot) {
    sim_entities *entities = narrator->entities;
    sim_controls *controls = &entities->controls[slot];
    const sim_life *life = &entities->life[slot];
    if (controls->right != 0 || controls->forward != 0 || sim_narrator_still(narrator) ||
        sim_vec3_distance2(entities->position[slot], entities->last_position[slot]) > 0)
        controls->busy_at = entities->clock->tick;
    return sim_max_u32(controls->busy_at, sim_max_u32(life->since, life->hurt_at));
}

/* Of those who are due, the one who has been idle longest speaks. */
static void run_remarks(sim_narrator *narrator) {
    const sim_entities *entities = narrator->entities;
    const sim_catalog *catalog = entities->catalog;
    uint32_t left = 0, speaker = SIM_NONE;
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->species[i].remarks.count > 0) left += entities->census[i].alive;
    if (left == 0) return;
    uint64_t earliest = UINT64_MAX;
    sim_slots lively = sim_agenda_lively(narrator->ai);
    for (uint32_t i = 0; i < lively.count && left > 0; i++) {
        uint32_t slot = lively.slots[i];
        const sim_remarks *remarks = &sim_species_of(entities, slot)->remarks;
        if (remarks->count == 0) continue;
        left--;
        uint32_t since = review_idleness(narrator, slot);
        uint64_t rank = (uint64_t)since << 32 | entities->id[slot];
        uint32_t patience = sim_max_u32(sim_ticks_of(catalog, remarks->after), 1);
        if (entities->clock->tick < since + patience || rank > earliest) continue;
        earliest = rank;
        speaker = slot;
    }
    if (speaker != SIM_NONE && !sim_narrator_subtitle(narrator)) remark(narrator, speaker);
}

void sim_narrator_run(sim_narrator *narrator) {
    sim_subtitle *subtitle = narrator->subtitle;
    if (sim_narrator_still(narrator)) {
        subtitle->until += subtitle->until > 0; /* a hidden caption keeps its time */
        run_cutscene(narrator);
    }
    if (narrator->entities->clock->tick >= subtitle->until)
        *subtitle = (sim_subtitle){.remarks_made = subtitle->remarks_made};
    run_remarks(narrator);
}
