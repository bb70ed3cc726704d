#include "nav/mesh/bake_seams.h"

#include <string.h>

bool sim_seams_begin(sim_seams *seams, uint32_t lines, uint32_t edges) {
    size_t ways = 2 * (size_t)lines;
    seams->offers.count = seams->found.count = 0;
    if (!SIM_LIST_HOLD(seams->pool, seams->first_offer, ways + 1) ||
        !SIM_LIST_HOLD(seams->pool, seams->first_seam, (size_t)edges + 1))
        return false;
    memset(seams->first_offer.at, 0xff, ways * sizeof(uint32_t));
    memset(seams->first_seam.at, 0xff, edges * sizeof(uint32_t));
    return true;
}

/* The link that a new seam goes in at; NULL if a part of the stretch is taken. */
static uint32_t *place_for(sim_seams *seams, sim_stretch seam) {
    int32_t way = seam.to > seam.from ? 1 : -1;
    uint32_t *link = &seams->first_seam.at[seam.edge];
    while (*link != SIM_NONE && way * seams->found.at[*link].to <= way * seam.from)
        link = &seams->found.at[*link].next;
    return *link == SIM_NONE || way * seams->found.at[*link].from >= way * seam.to ? link : NULL;
}

static void sew(sim_seams *seams, uint32_t edge, uint32_t other, int32_t from, int32_t to) {
    if (!SIM_LIST_HOLD(seams->pool, seams->found, (size_t)seams->found.count + 2)) return;
    sim_stretch sides[2] = {{from, to, edge, SIM_NONE}, {to, from, other, SIM_NONE}};
    uint32_t *links[2] = {place_for(seams, sides[0]), place_for(seams, sides[1])};
    if (!links[0] || !links[1]) return;
    for (int i = 0; i < 2; i++) {
        sides[i].next = *links[i];
        *links[i] = seams->found.count;
        seams->found.at[seams->found.count++] = sides[i];
    }
}

void sim_seams_offer(sim_seams *seams, uint32_t line, uint32_t edge, int32_t from, int32_t to) {
    bool rising = to > from;
    uint32_t *first = seams->first_offer.at + 2 * (size_t)line;
    for (uint32_t i = first[!rising]; i != SIM_NONE; i = seams->offers.at[i].next) {
        sim_stretch other = seams->offers.at[i];
        int32_t start = (other.to > from) == rising ? other.to : from;
        int32_t end = (other.from < to) == rising ? other.from : to;
        if ((rising ? start < end : start > end) &&
            seams->meet(seams->context, edge, other.edge, start, end))
            sew(seams, edge, other.edge, start, end);
    }
    if (!SIM_LIST_HOLD(seams->pool, seams->offers, (size_t)seams->offers.count + 1)) return;
    seams->offers.at[seams->offers.count] = (sim_stretch){from, to, edge, first[rising]};
    first[rising] = seams->offers.count++;
}
