/* Chooses what each look tests, and gathers the looks of many creatures into batches of rays. */
#include "ai/senses/sight.h"

enum {
    GRAIN = 64, /* looks */
    AHEAD = 2,  /* looks by which memory is asked for */
    BATCH_LOOKS = 32,
    BATCH_LINES = 768,
    /* With its ghosts, and a page that is being sifted. */
    MOST_LINES_A_LOOK = SIM_MOST_SIGHTINGS + SIM_MAX_MEMORIES + SIM_MAX_NEAREST,
    SPARE_KEYS = 2 /* asked of a grid, as some that it finds are just outside the view */
};

typedef struct batch {
    const sim_ai *ai;
    sim_cover cover;
    uint32_t look_count, line_count;
    sim_look looks[BATCH_LOOKS];
    sim_sightline lines[BATCH_LINES];
} batch;

/* Goes through what may be in a view, nearest first, a page at a time. */
typedef struct scan {
    const sim_entities *entities;
    const sim_point_grid *grid;
    sim_view view;
    uint32_t asked, count, next;
    uint32_t slots[SIM_MAX_NEAREST];
} scan;

SIM_PREFETCHER prefetch_target(const sim_entities *entities, uint32_t slot) {
    __builtin_prefetch(&entities->species[slot]);
    __builtin_prefetch(&entities->position[slot]);
    __builtin_prefetch(&entities->facing[slot]);
    __builtin_prefetch(&entities->id[slot]);
    __builtin_prefetch(&entities->last_position[slot]);
    __builtin_prefetch(&entities->life[slot].burn);
}

static inline void turn_page(scan *nearest, uint32_t asked) {
    sim_view view = nearest->view;
    nearest->count = sim_point_grid_nearest(nearest->grid, &view, asked, nearest->slots);
    for (uint32_t i = 0; i < nearest->count; i++)
        prefetch_target(nearest->entities, nearest->slots[i]);
    nearest->asked = asked;
    nearest->next = 0;
}

/* The view's spread and girth come from the layer, on top of `margin` metres. */
static void begin_scan(scan *nearest, const sim_ai *ai, const sim_sight_layer *layer,
                       const sim_view *view, float margin, uint32_t wanted) {
    nearest->entities = ai->in.entities;
    nearest->grid = layer->grid;
    nearest->view = *view;
    nearest->view.spread = layer->spread + margin;
    nearest->view.girth = layer->girth + margin;
    turn_page(nearest, wanted + SPARE_KEYS);
}

static inline bool scan_has_more(const sim_ai *ai, scan *nearest) {
    if (nearest->next < nearest->count) return true;
    if (nearest->count < nearest->asked) return false;
    uint32_t last = nearest->slots[nearest->count - 1];
    sim_view_go_past(&nearest->view, sim_eyes_middle(&ai->eyes, ai->in.entities, last), last);
    turn_page(nearest, SIM_MAX_NEAREST);
    return nearest->count > 0;
}

/* Adds lines to the next targets in view, and returns how many. */
static uint32_t aim_lines(batch *work, const sim_gaze *gaze, scan *nearest, uint32_t most) {
    const sim_ai *ai = work->ai;
    uint32_t count = 0;
    while (count < most && scan_has_more(ai, nearest)) {
        sim_sightline *line = &work->lines[work->line_count + count];
        line->gaze = gaze;
        line->target = nearest->slots[nearest->next++];
        line->shape = sim_eyes_silhouette(&ai->eyes, ai->in.entities, line->target);
        line->settled = line->seen = false;
        count += sim_sightline_aim(line, 0);
    }
    work->line_count += count;
    return count;
}

/* Settles the lines from `first` on at once, and keeps only those that show their targets. */
static void sift(batch *work, uint32_t first) {
    sim_sightline *kept = work->lines + first, *end = work->lines + work->line_count;
    sim_sightlines_settle(&work->cover, kept, (uint32_t)(end - kept));
    for (const sim_sightline *line = kept; line < end; line++)
        if (line->seen && sim_sight_is_fair(work->ai, line->gaze, line->target)) *kept++ = *line;
    work->line_count = (uint32_t)(kept - work->lines);
}

/* Tests the nearest targets until `wanted` are seen or `attention` is spent. The rays wait for the
 * batch, unless they decide whether to look further or whether fairness is in question. */
static void look_in_cone(batch *work, const sim_gaze *gaze, const sim_sight_layer *layer,
                         sim_species_set kinds, uint32_t wanted, uint32_t attention) {
    sim_view view = {gaze->eye,          gaze->facing, sim_max(gaze->cos_half, -1),
                     gaze->sight->range, kinds,        .own_key = gaze->slot};
    uint32_t first = work->line_count, most = sim_min_u32(wanted, attention);
    scan nearest;
    begin_scan(&nearest, work->ai, layer, &view, 0, most);
    if (nearest.count == 0) return;
    attention -= aim_lines(work, gaze, &nearest, most);
    if (!gaze->sight->fair && (attention == 0 || !scan_has_more(work->ai, &nearest))) return;
    sift(work, first);
    while (work->line_count - first < wanted) {
        uint32_t page = work->line_count;
        attention -= aim_lines(work, gaze, &nearest, sim_min_u32(attention, SIM_MAX_NEAREST));
        if (work->line_count == page) break;
        sift(work, page);
    }
    work->line_count = sim_min_u32(work->line_count, first + wanted);
}

static void look_along_swath(batch *work, const sim_gaze *gaze, const sim_swath *swath,
                             const sim_sight_layer *layer, sim_species_set kinds, uint32_t wanted) {
    const sim_ai *ai = work->ai;
    sim_view view = {gaze->eye, gaze->facing,         1, sim_vec3_length(swath->by),
                     kinds,     .own_key = gaze->slot};
    scan nearest;
    begin_scan(&nearest, ai, layer, &view, swath->capsule.half.y + layer->bulk, wanted);
    while (wanted > 0 && scan_has_more(ai, &nearest)) {
        uint32_t target = nearest.slots[nearest.next++];
        if (!sim_swath_touches(ai, swath, target) || !sim_sight_is_fair(ai, gaze, target)) continue;
        work->lines[work->line_count++] = (sim_sightline){
            gaze, .target = target, .point = SIM_BY_SWEEP, .settled = true, .seen = true};
        wanted--;
    }
}

static bool is_full_of(const sim_recall *recall, sim_species_set kinds) {
    for (uint32_t i = recall->species->memory_size; i-- > 0;) {
        const sim_memory *memory = &recall->entries[i];
        if (!sim_recall_holds(recall, memory) || memory->species == SIM_NONE ||
            !sim_species_in(kinds, memory->species))
            return false;
    }
    return true;
}

static void begin_look(batch *work, uint32_t slot) {
    const sim_ai *ai = work->ai;
    const sim_species *species = sim_species_of(ai->in.entities, slot);
    sim_look *look = &work->looks[work->look_count++];
    uint32_t first = work->line_count;
    look->keen = sim_gaze_of(ai->in.entities, slot);
    look->gaze = sim_gaze_at_level(look->keen, ai->in.entities->detail[slot]);
    sim_swath swath;
    const sim_gaze *swept = NULL;
    bool sweeps = false;
    sim_species_set looked_for = 0;
    sim_recall recall = sim_ai_recall(ai, slot);
    /* Once memory is full of what matters more, nothing else that it saw could get in. */
    for (uint32_t rank = 0; rank < species->notice_count && !is_full_of(&recall, looked_for);
         rank++) {
        for (uint32_t i = 0; i < SIM_SIGHT_LAYERS; i++) {
            const sim_sight_layer *layer = &ai->eyes.layers[i];
            sim_species_set kinds = species->notices[rank] & ~looked_for & layer->in_view;
            if (!kinds) continue;
            /* Were a player to take attention, where she hid would change what else is seen. */
            uint32_t attention = i == SIM_SIGHT_OF_PLAYERS ? UINT32_MAX : species->sight.attention;
            const sim_gaze *gaze =
                i == SIM_SIGHT_OF_PLAYERS && look->gaze.unhindered ? &look->keen : &look->gaze;
            if (species->sight.sweep.distance > 0 && swept != gaze)
                sweeps = sim_swath_of(ai, swept = gaze, &swath);
            if (sweeps) look_along_swath(work, gaze, &swath, layer, kinds, species->memory_size);
            if (species->sight.range > 0)
                look_in_cone(work, gaze, layer, kinds, species->memory_size, attention);
        }
        looked_for |= species->notices[rank];
    }
    look->looked_for = looked_for;
    look->lines = work->lines + first;
    look->line_count = work->line_count - first;
    look->ghosts = work->lines + work->line_count;
    look->ghost_count = sim_sight_aim_at_ghosts(ai, look, work->lines + work->line_count);
    work->line_count += look->ghost_count;
}

static void finish_looks(batch *work) {
    sim_sightlines_settle(&work->cover, work->lines, work->line_count);
    for (const sim_look *look = work->looks; look < work->looks + work->look_count; look++) {
        sim_sight_take_in(work->ai, look);
        sim_witness *witness = sim_ai_witness_of(work->ai, look->gaze.slot);
        if (witness) sim_sight_testify(work->ai, look, witness);
    }
    work->look_count = work->line_count = 0;
}

typedef struct looking {
    const sim_ai *ai;
    sim_slots lookers;
} looking;

SIM_PREFETCHER prefetch_looker(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_ai_prefetch_memories(ai, slot);
    __builtin_prefetch(&entities->species[slot]);
    __builtin_prefetch(&entities->position[slot]);
    __builtin_prefetch(&entities->facing[slot]);
    __builtin_prefetch(&entities->detail[slot]);
}

static void look_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const looking *round = context;
    const sim_ai *ai = round->ai;
    batch work; /* not zeroed as a whole: it is 50 KB */
    work.ai = ai;
    work.cover = sim_sight_cover(ai);
    work.look_count = work.line_count = 0;
    for (uint32_t i = begin; i < end; i++) __builtin_prefetch(&ai->rows[round->lookers.slots[i]]);
    for (uint32_t i = begin; i < end; i++) {
        if (work.look_count == BATCH_LOOKS || work.line_count + MOST_LINES_A_LOOK > BATCH_LINES)
            finish_looks(&work);
        if (i + AHEAD < round->lookers.count) prefetch_looker(ai, round->lookers.slots[i + AHEAD]);
        begin_look(&work, round->lookers.slots[i]);
    }
    finish_looks(&work);
}

void sim_ai_look(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    const sim_agenda *agenda = ai->agenda;
    uint32_t tick = entities->clock->tick, count = 0;
    sim_species_set species = 0;
    sim_slots due =
        sim_agenda_due(ai, &ai->schedule->look, sizeof *ai->schedule / sizeof(uint32_t));
    for (uint32_t i = 0; i < due.count; i++) {
        uint32_t slot = due.slots[i];
        ai->schedule[slot].look = tick + sim_traits_of(entities, slot)->look_ticks;
        ai->points[count++] = (sim_point){entities->position[slot], slot, 0};
    }
    for (uint32_t i = agenda->lively_count; i < agenda->roll_count; i++) {
        uint32_t slot = agenda->roll[i];
        if (sim_bit_at(agenda->sensing, slot) &&
            sim_sight_is_on(&sim_species_of(entities, slot)->sight))
            ai->points[count++] = (sim_point){entities->position[slot], slot, 0};
    }
    for (uint32_t i = 0; i < count; i++)
        species |= (sim_species_set)1 << entities->species[ai->points[i].key];
    if (count == 0) return;
    looking round = {ai, sim_agenda_order_turns(ai, count)};
    sim_eyes_gather(ai, species);
    sim_parallel_for(ai->in.threads, count, GRAIN, look_range, &round);
}
