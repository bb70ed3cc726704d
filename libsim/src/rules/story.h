/* Captions, cut-scenes and remarks. They show one at a time, and play goes on behind them. */
#ifndef SIM_RULES_STORY_H
#define SIM_RULES_STORY_H

#include "ai/detail/plan.h"
#include "rules/triggers.h"

typedef struct sim_still {
    sim_scripted_camera camera;
    sim_caption caption; /* its time is the still's, and its text may be NULL */
} sim_still;

/* A trigger's caption, or a remark. */
typedef struct sim_subtitle {
    uint32_t until;
    sim_id speaker;  /* 0 for a trigger */
    uint32_t source; /* the trigger, or the speaker's species */
    uint32_t line;   /* of the species' remarks */
    uint32_t remarks_made;
} sim_subtitle;

typedef struct sim_screening {
    uint32_t trigger; /* one more than the index of the one whose cut-scene shows; or 0 */
    uint32_t still, until, skipped;
} sim_screening;

/* The caller fills in the first group, which must stay where it is. */
typedef struct sim_narrator {
    const sim_trigger *triggers;
    uint32_t trigger_count;
    sim_entities *entities;
    struct sim_ai *ai;
    sim_events *events;

    sim_subtitle *subtitle;
    /* These are NULL in a level with no cut-scene. */
    sim_screening *screening;
    sim_lens *lens;
    uint32_t *waiting; /* by trigger: its cut-scene waits for another to end */
} sim_narrator;

/* After levels of detail. A failure shows in the state's pool. */
void sim_narrator_init(sim_narrator *narrator);
/* Shows the caption and the cut-scene of a trigger that fires. `cause` may be 0. */
void sim_narrator_cue(sim_narrator *narrator, uint32_t trigger, sim_vec3 at, sim_id cause);
/* The cut-scene that shows, if any, ends in the next sim_narrator_run. */
void sim_narrator_skip(sim_narrator *narrator);
/* Before the triggers, so that they can wait for a cut-scene's end. */
void sim_narrator_run(sim_narrator *narrator);

/* NULL unless one shows. */
const sim_still *sim_narrator_still(const sim_narrator *narrator);
const sim_caption *sim_narrator_subtitle(const sim_narrator *narrator);

#endif
