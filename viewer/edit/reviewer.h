/* What needs a level's navigation: the findings of `check`, paths, the cache and play. Baking can
 * take seconds, so a thread of its own follows the editor, and bakes only if the ground, the props
 * or the waymarkers have changed. */
#ifndef VIEW_EDIT_REVIEWER_H
#define VIEW_EDIT_REVIEWER_H

#include "edit/things.h"

#include <islesim/paths.h>

typedef struct reviewer reviewer;

typedef struct finding {
    sim_error said;
    bool fatal; /* the level cannot start */
    bool has_thing, has_place;
    thing about;
    sim_vec3 at;
} finding;

/* The editor, of a scenario, must outlive it. Its messages are the editor's. */
reviewer *reviewer_create(editor *subject);
/* NULL is allowed. */
void reviewer_destroy(reviewer *self);

/* Call it each frame. True when a review has arrived, which ends what the last one gave. With
 * `wait` it returns once the review is current. */
bool reviewer_update(reviewer *self, bool wait);
/* Whether the review is of the editor's present text, and no bake is under way. */
bool reviewer_is_current(const reviewer *self);
/* Has the next review bake afresh, and write the cache as `islesim bake` does. */
void reviewer_rebake(reviewer *self);

/* With its waymarkers, for islesim/inspect.h. NULL before the first review, or if baking failed. */
const sim_level *reviewer_level(const reviewer *self);
const finding *reviewer_findings(const reviewer *self, size_t *count);
/* On the last review's level. The points last until the next path or review. */
bool reviewer_path(reviewer *self, const char *species, sim_vec3 from, sim_vec3 to, sim_path *path);

/* A level to play, unsaved edits and all, which the caller destroys; or NULL. If `start` is given,
 * the first player, or a new one, starts there and has no script or bot. */
sim_level *reviewer_playable(reviewer *self, const map_spot *start, float yaw);

#endif
