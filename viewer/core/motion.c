#include "core/motion.h"

#include <string.h>

static const float EASING = 0.08f;  /* s in which a change is 63% made */
static const float SLOWEST = 0.1f;  /* m/s that count as walking */
static const float FASTEST = 60;    /* m/s beyond which it was put there, and did not travel */
static const double LONG_AGO = -99; /* s */

motion motion_at_rest(void) {
    return (motion){.tumble.turn = NO_ROTATION,
                    .attacked_at = LONG_AGO,
                    .fired_at = LONG_AGO,
                    .kicked_at = LONG_AGO,
                    .hurt_at = LONG_AGO,
                    .fell_at = LONG_AGO};
}

static bool is_word(const char *text, const char *word) {
    return text && text[0] == word[0] && strcmp(text, word) == 0;
}

static void read_weapon(motion *self, const sim_world *world, sim_id id, bool *making) {
    sim_weapon_info weapon;
    for (size_t i = 0; sim_inspect_weapon(world, id, i, &weapon); i++) {
        if (!weapon.in_hand) continue;
        self->weapon = weapon.name;
        making[EFFORT_RELOAD] = weapon.reload_left > 0;
    }
}

static void read_world(motion *self, const sim_entity *is, const sim_world *world, double now,
                       bool *making) {
    sim_conduct conduct;
    sim_bearing bearing;
    if (!sim_inspect_conduct(world, is->id, &conduct) ||
        !sim_inspect_bearing(world, is->id, &bearing))
        return;
    if (conduct.gait != self->gait) self->walked = 0;
    self->gait = conduct.gait;
    self->pitch = conduct.pitch;
    self->poise = bearing.poise;
    self->tumble = stance_of(vec_sub(bearing.origin, is->position), bearing.axes);
    /* A blow that misses raises no event. */
    if (is_word(conduct.clip, "attack")) self->attacked_at = now - conduct.clip_time;
    if (is_word(conduct.clip, "kick")) self->kicked_at = now - conduct.clip_time;
    making[EFFORT_WALK] &= bearing.poise < SIM_POISE_TUMBLING;
    making[EFFORT_EAT] = is_word(conduct.clip, "eat");
    making[EFFORT_SNEAK] = conduct.sneaking;
    making[EFFORT_LEAP] = !is->grounded && is->velocity.y != 0;
    making[EFFORT_STAGGER] = bearing.poise == SIM_POISE_STAGGERING;
    making[EFFORT_FLAIL] = bearing.poise == SIM_POISE_TUMBLING;
    if (is->role == SIM_ROLE_PLAYER) read_weapon(self, world, is->id, making);
}

/* A frame has only the brain's state to tell a meal by. */
static void read_frame(const motion *self, const sim_entity *is, bool *making) {
    const char *slash = is->state ? strrchr(is->state, '/') : NULL;
    making[EFFORT_LIE] = self->down;
    making[EFFORT_WALK] &= !self->down;
    making[EFFORT_EAT] = !making[EFFORT_WALK] && is_word(slash ? slash + 1 : is->state, "eat");
}

static float eased_in(float seconds) {
    return 1 - expf(-seconds / EASING);
}

void motion_follow(motion *self, const sim_entity *was, const sim_entity *is,
                   const sim_world *world, double now, float elapsed) {
    bool goes_on = was && elapsed > 0;
    sim_vec3 velocity =
        goes_on ? vec_scale(vec_sub(is->position, was->position), 1 / elapsed) : is->velocity;
    if (vec_length(velocity) > FASTEST) velocity = vec(0, 0, 0);
    bool making[EFFORTS] = {[EFFORT_WALK] = hypotf(velocity.x, velocity.z) > SLOWEST};
    self->walked += vec_length(velocity) * elapsed;
    if (world)
        read_world(self, is, world, now, making);
    else
        read_frame(self, is, making);
    float share = goes_on ? eased_in(elapsed) : 1;
    /* It keeps its last travel while it stands, so that the legs close along the way it went. */
    if (making[EFFORT_WALK]) self->travel = vec_mix(self->travel, velocity, share);
    for (int i = 0; i < EFFORTS; i++) {
        float eased = mixed(self->efforts[i], making[i], share);
        self->efforts[i] = eased < 1e-3f ? 0 : eased > 1 - 1e-3f ? 1 : eased;
    }
}

void motion_blend(motion *self, const motion *was, float share, float elapsed) {
    if (elapsed <= 0 || share >= 1) return;
    if (self->gait == was->gait) {
        self->walked = mixed(was->walked, self->walked, share);
    } else {
        float onward = self->gait - was->gait;
        self->gait = was->gait + (onward - floorf(onward)) * share;
    }
    float eased = eased_in(elapsed * share) / eased_in(elapsed);
    self->travel = vec_mix(was->travel, self->travel, eased);
    for (int i = 0; i < EFFORTS; i++)
        self->efforts[i] = mixed(was->efforts[i], self->efforts[i], eased);
    self->pitch = mixed(was->pitch, self->pitch, share);
    if (self->poise >= SIM_POISE_TUMBLING)
        self->tumble = stance_mix(was->tumble, self->tumble, vec(0, 0.5f, 0), share);
}

deed deed_named(const char *event) {
    static const char *const names[] = {
        [DEED_FIRED] = "fired",       [DEED_HIT] = "hit",       [DEED_KICKED] = "kicked",
        [DEED_FELL] = "knocked_down", [DEED_GOT_UP] = "got_up", [DEED_PICKED_UP] = "picked_up",
        [DEED_DROPPED] = "dropped",   [DEED_ATE] = "ate",       [DEED_DIED] = "died"};
    for (deed i = DEED_FIRED; i <= DEED_DIED; i++)
        if (is_word(event, names[i])) return i;
    return DEED_NONE;
}

void motion_note_deed(motion *self, deed what, double at, sim_id target) {
    const double flight = 1.5; /* s after a shot in which a hit is taken for that shot's */
    bool fresh =
        at > fmax(self->attacked_at, self->kicked_at) + 0.1 && at > self->fired_at + flight;
    if (what == DEED_FIRED || (what == DEED_HIT && fresh)) self->attacked_at = at;
    if (what == DEED_FIRED) self->fired_at = at;
    if (what == DEED_PICKED_UP) self->load = target;
    if ((what == DEED_DROPPED || what == DEED_ATE) && target == self->load) self->load = 0;
    if (what == DEED_KICKED) self->kicked_at = at;
    if (what == DEED_FELL || what == DEED_DIED) self->fell_at = at;
    if (what == DEED_FELL || what == DEED_GOT_UP) self->down = what == DEED_FELL;
}
