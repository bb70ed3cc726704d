/* Small things that have no collision parts to be carved from. */
#ifndef VIEW_SCENERY_ITEMS_H
#define VIEW_SCENERY_ITEMS_H

#include "scenery/kit.h"

typedef enum item {
    /* These stand on the origin, 1 high and 1 across. */
    ITEM_FRUIT,
    ITEM_PLAIN_FRUIT, /* from afar */
    ITEM_MEDKIT,
    ITEM_AMMO,
    ITEM_LOGS,
    ITEM_CAIRN,
    ITEM_TUFT, /* white, to be tinted */
    ITEM_DAISY,
    ITEM_BUTTERCUP,
    ITEM_VIOLET,
    ITEM_TOADSTOOL,
    ITEM_LINK, /* from 0 to 1 along y, where it meets the next */
    ITEM_ROD,  /* likewise, with a radius of 1; white */
    /* These are white, and go from -1 to 1. */
    ITEM_BOX,
    ITEM_CYLINDER,
    ITEM_BALL,
    ITEM_GLOW, /* a soft disc on the ground */
    ITEM_BARRIER,
    ITEMS
} item;

/* Call it on an empty kit. */
void items_make(kit *into);

static inline void item_show(kit *from, item which, placing where, colour tint) {
    kit_show(from, (mould_id)which + 1, where, tint);
}

#endif
