#include "nav/guide/turns.h"

void sim_turns_of_way(sim_turns *turns, const sim_way *way, bool whole) {
    *turns = (sim_turns){0};
    if (way->count < 2) return;
    size_t first = !way->points[1].by_leap;
    size_t past = way->count - (whole && !way->points[way->count - 1].by_leap);
    turns->cut_short = !whole || past - first > SIM_MAX_TURNS;
    for (size_t i = first; i < past && turns->count < SIM_MAX_TURNS; i++) {
        turns->leaps |= (uint32_t)(way->points[i].by_leap != 0) << turns->count;
        turns->at[turns->count++] = way->points[i].at;
    }
}
