#include "play/pilot.h"

#include "command.h"

#include <string.h>

static const float STEEPEST = 85 * DEGREE;

void pilot_heed(pilot *self, const input *in) {
    input before = self->wanted;
    self->wanted = *in;
    for (int i = 0; i < ACTIONS; i++) self->wanted.pressed[i] |= before.pressed[i];
    self->view.yaw = remainderf(self->view.yaw - in->turn_right, TURN);
    self->view.pitch = clamped(self->view.pitch + in->turn_up, -STEEPEST, STEEPEST);
    self->view.first_person ^= in->pressed[ACTION_PERSON];
}

static sim_command order(const pilot *self, sim_command_kind kind) {
    sim_command made;
    sim_command_init(&made, sizeof made, kind, self->id);
    return made;
}

static bool is_firing(const input *wanted) {
    return wanted->pressed[ACTION_FIRE] || wanted->held[ACTION_FIRE];
}

static sim_status give_change(sim_world *world, sim_command *last, const sim_command *next,
                              sim_error *error) {
    if (last->size && last->yaw == next->yaw && last->pitch == next->pitch &&
        last->right == next->right && last->forward == next->forward && last->gait == next->gait)
        return SIM_OK;
    *last = *next;
    return sim_world_command(world, next, error);
}

/* The picture is not taken from her gun, so to fire she turns to what its crosshair is on. Her
 * steps keep to the picture's directions meanwhile. */
static sim_status steer(pilot *self, const stage *level, sim_world *world, sim_error *error) {
    const input *wanted = &self->wanted;
    sim_command look = order(self, SIM_COMMAND_LOOK), move = order(self, SIM_COMMAND_MOVE);
    look.yaw = self->view.yaw;
    look.pitch = self->view.pitch;
    if (is_firing(wanted)) {
        sim_boom sight = chase_sight(&self->view, level, world);
        sim_inspect_aim(world, self->id, &sight, &look.yaw, &look.pitch);
    }
    float aside = look.yaw - self->view.yaw;
    move.right = clamped(wanted->right * cosf(aside) + wanted->forward * sinf(aside), -1, 1);
    move.forward = clamped(wanted->forward * cosf(aside) - wanted->right * sinf(aside), -1, 1);
    if (wanted->held[ACTION_RUN]) move.gait = SIM_GAIT_RUN;
    if (wanted->held[ACTION_SNEAK]) move.gait = SIM_GAIT_SNEAK;
    sim_status status = give_change(world, &self->look, &look, error);
    return status == SIM_OK ? give_change(world, &self->move, &move, error) : status;
}

/* NULL if she is to keep what she holds. */
static const char *weapon_wanted(const pilot *self, const sim_world *world) {
    const bool *pressed = self->wanted.pressed;
    sim_weapon_info weapon;
    size_t count = 0, held = 0;
    for (; sim_inspect_weapon(world, self->id, count, &weapon); count++)
        if (weapon.in_hand) held = count;
    if (count == 0) return NULL;
    size_t place =
        (held + count + pressed[ACTION_NEXT_WEAPON] - pressed[ACTION_PREVIOUS_WEAPON]) % count;
    for (int key = ACTION_WEAPON_1; key <= ACTION_WEAPON_4; key++)
        if (pressed[key]) place = (size_t)(key - ACTION_WEAPON_1);
    return place != held && sim_inspect_weapon(world, self->id, place, &weapon) ? weapon.name
                                                                                : NULL;
}

sim_status pilot_command(pilot *self, const stage *level, sim_world *world, sim_error *error) {
    static const struct {
        action key;
        sim_command_kind kind;
    } buttons[] = {{ACTION_JUMP, SIM_COMMAND_JUMP},     {ACTION_FIRE, SIM_COMMAND_FIRE},
                   {ACTION_KICK, SIM_COMMAND_KICK},     {ACTION_SLASH, SIM_COMMAND_SLASH},
                   {ACTION_RELOAD, SIM_COMMAND_RELOAD}, {ACTION_SKIP, SIM_COMMAND_SKIP}};
    sim_entity her = {.size = sizeof her};
    if (sim_world_entity(world, self->id, &her, NULL) != SIM_OK) return SIM_OK;

    sim_command wield = order(self, SIM_COMMAND_WIELD);
    wield.name = weapon_wanted(self, world);
    sim_status status = wield.name ? sim_world_command(world, &wield, error) : SIM_OK;
    if (status == SIM_OK) status = steer(self, level, world, error);
    self->wanted.pressed[ACTION_FIRE] = is_firing(&self->wanted);
    for (size_t i = 0; i < COUNT_OF(buttons) && status == SIM_OK; i++) {
        sim_command press = order(self, buttons[i].kind);
        if (self->wanted.pressed[buttons[i].key]) status = sim_world_command(world, &press, error);
    }
    memset(self->wanted.pressed, 0, sizeof self->wanted.pressed);
    return status;
}
