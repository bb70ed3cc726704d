/* The volume designer: a mode that edits one model's collision volumes. */
#ifndef VIEW_VOLUMES_WORKSHOP_H
#define VIEW_VOLUMES_WORKSHOP_H

#include "core/mode.h"
#include "edit/things.h"

/* Whether a name is that of an OBJ file or a model file. */
bool names_model_file(const char *name);

/* Opens `subject`, which is such a file, or else one of the models of `level`. `from` is the mode
 * that edits that level; both may be NULL. NULL on failure.
 *
 * Closing it closes `from`, whose `close` must call workshop_free, as it must also before it opens
 * another. Without `from`, closing frees it. */
mode *workshop_open(const char *subject, editor *level, mode *from, sim_error *error);
/* NULL is allowed. */
void workshop_free(mode *base);

/* What to open for a thing of a level: its model or its mesh. False if it has neither. */
bool workshop_subject(const editor *level, thing which, char *subject, size_t size);
/* Takes --select and --tick, and the clip if that is not NULL. */
exit_status workshop_arrange(mode *base, const launch *asked, const char *clip_asked);

#endif
