/* Saves and loads waymarkers. */
#include "nav/graph/graph.h"
#include "nav/markers/waymarkers.h"

static bool has_sound_links(const sim_waymarkers *markers) {
    for (uint32_t from = 0; from < markers->count; from++)
        for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++) {
            const sim_link *link = &markers->links[i];
            if (link->to >= markers->count || link->to == from ||
                (i > markers->link_start[from] && link[-1].to >= link->to) ||
                link->length != sim_vec3_distance(markers->at[from], markers->at[link->to]))
                return false;
        }
    return true;
}

/* Each placing and its marker name each other. */
static bool has_sound_placings(const sim_waymarkers *markers) {
    uint32_t placed = 0;
    for (uint32_t i = 0; i < markers->count; i++) placed += markers->placed_as[i] != 0;
    for (uint32_t i = 0; i < markers->placed_count; i++) {
        uint32_t marker = markers->placings[i].marker;
        if (marker >= markers->count || markers->placed_as[marker] != i + 1) return false;
    }
    return placed == markers->placed_count;
}

static bool has_sound_jumps(const sim_waymarkers *markers) {
    for (uint32_t i = 0; i < markers->placed_count; i++) {
        const sim_placing *placing = &markers->placings[i];
        uint32_t landing = markers->plan->placed[i].jump_to;
        if (landing == SIM_NO_MARKER && (placing->leapers || placing->leap_link)) return false;
        if (placing->leap_link &&
            !sim_waymarkers_link(markers, placing->marker, markers->placings[landing].marker))
            return false;
    }
    return true;
}

static bool are_components(const uint32_t *components, uint32_t count) {
    bool sound = true;
    for (uint32_t i = 0; i < count; i++)
        sound &= components[i] < count || components[i] == SIM_NO_MARKER;
    return sound;
}

void sim_waymarkers_walk(sim_waymarkers *markers, sim_ledger *ledger) {
    markers->placed_count = markers->plan->placed_count;
    SIM_LEDGER_VALUE(ledger, markers->count);
    SIM_LEDGER_VALUE(ledger, markers->origin);
    SIM_LEDGER_VALUE(ledger, markers->spacing);
    SIM_LEDGER_REQUIRE(ledger, sim_is_chartable((sim_vec3){markers->origin.x, markers->spacing,
                                                           markers->origin.z}));
    SIM_LEDGER_REQUIRE(ledger, markers->spacing > 0 && markers->spacing >= markers->plan->spacing);
    sim_bins_walk(&markers->columns, &markers->rows, &markers->cell_start, markers->count, ledger);
    sim_places_walk(&markers->at, markers->count, ledger);
    SIM_LEDGER_ARRAY(ledger, markers->tags, markers->count);
    SIM_LEDGER_ARRAY(ledger, markers->placed_as, markers->count);
    SIM_LEDGER_ARRAY(ledger, markers->placings, markers->placed_count);
    uint32_t links = sim_ledger_offsets(ledger, &markers->link_start, markers->count);
    SIM_LEDGER_ARRAY(ledger, markers->links, links);
    SIM_LEDGER_REQUIRE(ledger, has_sound_links(markers) && has_sound_placings(markers) &&
                                   has_sound_jumps(markers));
    for (uint32_t i = 0; i < markers->profile_count; i++) {
        SIM_LEDGER_ARRAY(ledger, markers->components[i], markers->count);
        SIM_LEDGER_REQUIRE(ledger, are_components(markers->components[i], markers->count));
    }
}
