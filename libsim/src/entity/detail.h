/* How closely an entity is simulated.
 *
 * Every entity has a level, food and things too. A new one, every player, and everyone in a
 * scenario with "detail": "full" is at SIM_DETAIL_FULL. Levels are chosen at the end of the
 * commands phase, and hold until the rules phase. On one thread, a shot or a command may promote at
 * any time.
 *
 * A body that is due for full detail but overlaps another stays at SIM_DETAIL_CONE while it steps
 * clear, which may be close to a player.
 *
 * A far entity is asleep while it rests or hops: steering, routes and the mover pass it by, its
 * `position` is up to a hop old, and `position - last_position` is its move in one tick. It still
 * looks and thinks whenever `ai->schedule[slot].look` and `.think` say so, and arriving sets
 * `.think` as at any level. ai/detail/travel.h tells where it is now, and takes up what its brain
 * decides. */
#ifndef SIM_ENTITY_DETAIL_H
#define SIM_ENTITY_DETAIL_H

typedef enum sim_detail {
    SIM_DETAIL_FULL,
    SIM_DETAIL_CONE,  /* sees by cone and range; no rays, no body collisions, no posing */
    SIM_DETAIL_RANGE, /* as that, but sees by range alone */
    SIM_DETAIL_FAR    /* hops along its route on a timer, and costs nothing between events */
} sim_detail;

#endif
