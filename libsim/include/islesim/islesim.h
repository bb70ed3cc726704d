/* islesim: a deterministic 3D game-world simulation. This header includes all of the stable API.
 * <islesim/types.h> gives the rules that every call follows, and docs/api.md is the guide.
 *
 * Units are metres, seconds, kilograms and radians. x is east, y up and z south. Yaw 0 faces +z
 * and a quarter turn faces +x. A position is at the feet. */
#ifndef ISLESIM_H
#define ISLESIM_H

#include <islesim/bake.h>
#include <islesim/camera.h>
#include <islesim/commands.h>
#include <islesim/level.h>
#include <islesim/models.h>
#include <islesim/paths.h>
#include <islesim/queries.h>
#include <islesim/recorder.h>
#include <islesim/replay.h>
#include <islesim/shapes.h>
#include <islesim/snapshot.h>
#include <islesim/story.h>
#include <islesim/trace.h>
#include <islesim/types.h>
#include <islesim/why.h>
#include <islesim/words.h>
#include <islesim/world.h>

#endif
