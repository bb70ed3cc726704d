/* islesim: a deterministic 3D game-world simulation.
 *
 * Units are metres, seconds and radians. x is east, y up and z south. Yaw 0 faces +z and a
 * quarter turn faces +x. A position is at the feet. */
#ifndef ISLESIM_H
#define ISLESIM_H

#include <islesim/camera.h>
#include <islesim/commands.h>
#include <islesim/fit.h>
#include <islesim/level.h>
#include <islesim/metrics.h>
#include <islesim/models.h>
#include <islesim/paths.h>
#include <islesim/queries.h>
#include <islesim/replay.h>
#include <islesim/shapes.h>
#include <islesim/shot.h>
#include <islesim/snapshot.h>
#include <islesim/story.h>
#include <islesim/trace.h>
#include <islesim/types.h>
#include <islesim/why.h>
#include <islesim/words.h>
#include <islesim/world.h>

#endif
