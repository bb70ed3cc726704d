/* What islesim's own programs need to draw, edit and measure a world.
 *
 * UNSTABLE: any release may change or remove what is in this header and under islesim/inspect/,
 * so <islesim/islesim.h> leaves it out. Each of its functions starts with sim_inspect_.
 *
 * Calls that take an index count from 0 and return false past the end. Those that return bool and
 * take an id return false if there is no such entity. None that takes a const world changes it. */
#ifndef ISLESIM_INSPECT_H
#define ISLESIM_INSPECT_H

#include <islesim/inspect/boom.h>
#include <islesim/inspect/detail.h>
#include <islesim/inspect/figures.h>
#include <islesim/inspect/fit.h>
#include <islesim/inspect/game.h>
#include <islesim/inspect/loading.h>
#include <islesim/inspect/machinery.h>
#include <islesim/inspect/metrics.h>
#include <islesim/inspect/navigation.h>
#include <islesim/inspect/partition.h>
#include <islesim/inspect/replays.h>
#include <islesim/inspect/scenery.h>
#include <islesim/inspect/senses.h>
#include <islesim/inspect/shot.h>

#endif
