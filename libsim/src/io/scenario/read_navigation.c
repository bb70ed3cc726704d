/* The waymarkers and regions that a scenario places, and the places that name a waymarker. */
#include "io/scenario/reader.h"
#include "nav/tables/regions.h"

#include <string.h>

static const cJSON *waymarkers_of(const sim_reader *in) {
    return sim_json_get(sim_json_get(in->root, "navigation"), "waymarkers");
}

/* Of those read so far; SIM_NO_MARKER if none has that name. */
static uint32_t find_name(const sim_reader *in, const char *name) {
    const sim_placed_marker *marker = sim_names_find(&in->waymarkers, name);
    return marker ? (uint32_t)(marker - in->blueprint->marker_plan.placed) : SIM_NO_MARKER;
}

void sim_offer_waymarkers(const sim_reader *in, sim_suggestion *suggestion) {
    const sim_marker_plan *plan = &in->blueprint->marker_plan;
    for (uint32_t i = 0; i < plan->placed_count; i++)
        if (plan->placed[i].name) sim_suggestion_offer(suggestion, plan->placed[i].name);
}

/* `value` is a name or an index. */
static sim_status read_index(sim_reader *in, const cJSON *value, uint32_t *index) {
    const sim_marker_plan *plan = &in->blueprint->marker_plan;
    if (!cJSON_IsString(value)) {
        *index = (uint32_t)value->valuedouble;
        if (*index < plan->placed_count) return SIM_OK;
        return sim_json_fail(in->err, value,
                             "expected the index of a waymarker, from 0 to %u, got %u",
                             plan->placed_count - 1, *index);
    }
    *index = find_name(in, value->valuestring);
    if (*index != SIM_NO_MARKER) return SIM_OK;
    sim_suggestion suggestion = {.unknown = value->valuestring};
    sim_offer_waymarkers(in, &suggestion);
    return sim_fail_unknown(in->err, value, "waymarker", &suggestion);
}

static sim_status read_other(sim_reader *in, const cJSON *value, uint32_t own, uint32_t *index) {
    SIM_TRY(read_index(in, value, index));
    if (*index != own) return SIM_OK;
    return sim_json_fail(in->err, value, "expected another waymarker, got this one");
}

sim_status sim_read_destination(sim_reader *in, const cJSON *value, sim_place *place) {
    if (!value || !cJSON_IsString(value)) {
        *place = sim_read_coordinates(value);
        return SIM_OK;
    }
    uint32_t index = 0;
    SIM_TRY(read_index(in, value, &index));
    *place = in->blueprint->marker_plan.placed[index].place;
    place->waymarker = (uint16_t)(index + 1);
    return SIM_OK;
}

sim_status sim_read_via(sim_reader *in, const cJSON *list, sim_places_in_order *via) {
    if (sim_json_count(list) == 0) return SIM_OK;
    sim_place *places = SIM_ALLOC(in->pool, sim_place, sim_json_count(list));
    if (!places) return sim_fail_memory(in->err);
    via->places = places;
    for (const cJSON *item = list->child; item; item = item->next)
        SIM_TRY(sim_read_destination(in, item, &places[via->count++]));
    return SIM_OK;
}

/* All that does not refer to other markers. */
static sim_status read_marker(sim_reader *in, const cJSON *from, sim_placed_marker *placed,
                              uint32_t index) {
    sim_placed_marker *marker = &placed[index];
    *marker = (sim_placed_marker){
        .name = sim_read_text(in, from, "name"),
        .place = sim_read_place(from, "at"),
        .noise = sim_read_float(from, "noise"),
        .radius = sim_read_float(from, "radius"),
        .by_hand = sim_json_get(from, "links") != NULL,
        .boundary = sim_read_flag(from, "boundary"),
        .puts_down = sim_read_flag(from, "put_down"),
        .jump_to = SIM_NO_MARKER,
    };
    if (in->pool->failed) return sim_fail_memory(in->err);
    const cJSON *tag = NULL;
    cJSON_ArrayForEach (tag, sim_json_get(from, "tags"))
        marker->tags |= 1u << sim_choice_index(sim_marker_tag_names, tag->valuestring);
    uint32_t twin = marker->name ? find_name(in, marker->name) : SIM_NO_MARKER;
    if (twin != SIM_NO_MARKER)
        return sim_json_fail(in->err, sim_json_get(from, "name"),
                             "waymarker %u has this name already", twin);
    if (marker->name &&
        !sim_names_add(&in->waymarkers, in->document->arena.pool, marker->name, marker))
        return sim_fail_memory(in->err);
    const sim_marker_plan *plan = &in->blueprint->marker_plan;
    if (marker->boundary && (plan->region_count < 2 ||
                             sim_rectangle_at(plan->regions, plan->region_count,
                                              sim_xz_of(marker->place.at)) == plan->region_count))
        return sim_json_fail(
            in->err, sim_json_get(from, "boundary"),
            "a boundary waymarker must lie in one of two or more \"navigation.regions\"");
    return SIM_OK;
}

static sim_status read_instructions(sim_reader *in, const cJSON *from, uint32_t index,
                                    sim_placed_marker *marker) {
    const cJSON *face = sim_json_get(from, "face"), *jump_to = sim_json_get(from, "jump_to");
    SIM_TRY(sim_read_destination(in, face, &marker->face));
    if (marker->face.given && sim_xz_distance2(marker->face.at, marker->place.at) == 0)
        return sim_json_fail(in->err, face, "expected a place apart from this waymarker");
    return jump_to ? read_other(in, jump_to, index, &marker->jump_to) : SIM_OK;
}

/* Gathers every marker's list under `key`. */
static sim_status read_pairs(sim_reader *in, const char *key, const sim_marker_pair **out,
                             uint32_t *count) {
    size_t total = 0;
    const cJSON *each = NULL, *item = NULL;
    cJSON_ArrayForEach (each, waymarkers_of(in)) total += sim_json_count(sim_json_get(each, key));
    sim_marker_pair *pairs = SIM_ALLOC(in->pool, sim_marker_pair, total);
    if (!pairs) return sim_fail_memory(in->err);
    *out = pairs;
    uint32_t index = 0;
    cJSON_ArrayForEach (each, waymarkers_of(in)) {
        cJSON_ArrayForEach (item, sim_json_get(each, key)) {
            pairs[*count].from = index;
            SIM_TRY(read_other(in, item, index, &pairs[(*count)++].to));
        }
        index++;
    }
    return SIM_OK;
}

static size_t bit_of(sim_marker_pair pair, uint32_t count) {
    return (size_t)sim_min_u32(pair.from, pair.to) * count + sim_max_u32(pair.from, pair.to);
}

static sim_status refuse_contradictions(sim_reader *in, const sim_marker_plan *plan) {
    if (plan->link_count == 0 || plan->unlink_count == 0) return SIM_OK;
    uint32_t count = plan->placed_count;
    uint8_t *listed = SIM_ALLOC(in->document->arena.pool, uint8_t, (size_t)count * count / 8 + 1);
    if (!listed) return sim_fail_memory(in->err);
    for (uint32_t i = 0; i < plan->link_count; i++) {
        size_t bit = bit_of(plan->links[i], count);
        listed[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
    for (const sim_marker_pair *pair = plan->unlinks; pair < plan->unlinks + plan->unlink_count;
         pair++) {
        size_t bit = bit_of(*pair, count);
        if (listed[bit / 8] >> bit % 8 & 1)
            return sim_json_fail(
                in->err,
                sim_json_get(cJSON_GetArrayItem(waymarkers_of(in), (int)pair->from), "unlinks"),
                "waymarkers %u and %u are both linked and unlinked", pair->from, pair->to);
    }
    return SIM_OK;
}

sim_status sim_read_navigation(sim_reader *in) {
    const cJSON *keys = sim_json_get(in->root, "navigation"), *each = NULL;
    sim_placed_marker *placed =
        SIM_ALLOC(in->pool, sim_placed_marker, sim_json_count(waymarkers_of(in)));
    if (!placed) return sim_fail_memory(in->err);
    in->blueprint->max_obstacles = sim_read_whole(keys, "max_obstacles");
    sim_marker_plan *plan = &in->blueprint->marker_plan;
    *plan = (sim_marker_plan){.spacing = sim_read_float(keys, "spacing"),
                              .tick_seconds = 1 / (float)in->blueprint->tick_rate,
                              .generate = sim_read_flag(keys, "generate"),
                              .placed = placed};
    SIM_TRY(sim_read_rectangles(in, sim_json_get(keys, "regions"), &plan->regions,
                                &plan->region_count));
    cJSON_ArrayForEach (each, waymarkers_of(in))
        SIM_TRY(read_marker(in, each, placed, plan->placed_count++));
    uint32_t index = 0;
    cJSON_ArrayForEach (each, waymarkers_of(in)) {
        SIM_TRY(read_instructions(in, each, index, &placed[index]));
        index++;
    }
    SIM_TRY(read_pairs(in, "links", &plan->links, &plan->link_count));
    SIM_TRY(read_pairs(in, "unlinks", &plan->unlinks, &plan->unlink_count));
    return refuse_contradictions(in, plan);
}
