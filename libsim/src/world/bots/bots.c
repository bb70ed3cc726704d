/* Seats each bot at its player's controls, and turns its orders into commands. */
#include "world/bots/bots.h"

#include "base/sorted.h"
#include "entity/camera_subject.h"
#include "world/bots/contacts.h"
#include "world/charting.h"
#include "world/world.h"

enum { MAP_CELLS = SIM_BOT_MAP_SIDE * SIM_BOT_MAP_SIDE };

void sim_bots_init(sim_world *world) {
    const sim_blueprint *plan = &world->level->blueprint;
    sim_bots *bots = &world->bots;
    for (uint32_t i = 0; i < plan->group_count; i++)
        if (plan->groups[i].bot) bots->count += plan->groups[i].count;
    if (bots->count == 0) return;
    sim_state *state = &world->state;
    bots->minds = SIM_GLOBAL(state, sim_bot, bots->count, "bot", SIM_BOT_LAYOUT);
    bots->contacts = SIM_GLOBAL(state, sim_bot_contact, bots->count * SIM_BOT_CONTACTS,
                                "bot_contact", SIM_CONTACT_LAYOUT);
    bots->maps = SIM_GLOBAL(state, uint32_t, bots->count * MAP_CELLS, "bot_map", ":u");
    sim_bot *next = bots->minds;
    sim_id id = 1; /* players come first */
    for (uint32_t i = 0; next && i < plan->group_count; id += plan->groups[i++].count)
        for (uint32_t member = 0; plan->groups[i].bot && member < plan->groups[i].count; member++)
            *next++ = (sim_bot){.id = id + member, .group = i};
}

static sim_bot *mind_of(const sim_bots *bots, sim_id id) {
    uint32_t at = SIM_SORTED_FIRST_FROM(sim_bot, id, bots->minds, bots->count, id);
    return at < bots->count && bots->minds[at].id == id ? &bots->minds[at] : NULL;
}

/* A script plays to its end first. */
static bool has_controls(const sim_world *world, const sim_bot *bot) {
    const sim_group *group = &world->level->blueprint.groups[bot->group];
    return !bot->relieved &&
           (group->cue_count == 0 ||
            world->entities.clock->tick > group->script[group->cue_count - 1].tick);
}

bool sim_bots_include(const sim_world *world, sim_id id) {
    return mind_of(&world->bots, id) != NULL;
}

static const sim_bot *playing(const sim_world *world, sim_id id) {
    const sim_bot *bot = mind_of(&world->bots, id);
    return bot && has_controls(world, bot) ? bot : NULL;
}

const char *sim_bots_state_name(const sim_world *world, sim_id id) {
    static const char *const names[SIM_BOT_MODES] = {
        "wait", "advance", "explore", "hunt", "fight", "gather", "retreat", "sneak", "unstick"};
    const sim_bot *bot = playing(world, id);
    return bot ? names[sim_min_u32(bot->mode, SIM_BOT_MODES - 1)] : NULL;
}

size_t sim_bots_path(const sim_world *world, sim_id id, sim_vec3 *points, size_t capacity) {
    const sim_bot *bot = playing(world, id);
    if (!bot || !bot->legs.planned) return 0;
    uint32_t count = sim_legs_count(&bot->legs) - bot->legs.next;
    for (uint32_t i = 0; i < count && i < capacity; i++)
        points[i] = sim_legs_turn(&bot->legs, bot->legs.next + i);
    return count;
}

static bool takes_controls(sim_command_kind kind) {
    return kind == SIM_COMMAND_MOVE || kind == SIM_COMMAND_LOOK || kind == SIM_COMMAND_FIRE ||
           kind == SIM_COMMAND_JUMP || kind == SIM_COMMAND_KICK || kind == SIM_COMMAND_SLASH ||
           kind == SIM_COMMAND_RELOAD || kind == SIM_COMMAND_WIELD;
}

void sim_bots_heed_host(sim_world *world, const sim_command *command) {
    sim_bot *bot = mind_of(&world->bots, command->id);
    if (bot && command->kind == SIM_COMMAND_GOAL) {
        *bot = (sim_bot){.id = bot->id,
                         .group = bot->group,
                         .objective = world->level->blueprint.vias[bot->group].count};
    } else if (bot && takes_controls(command->kind)) {
        sim_command halt = {.size = sizeof halt, .kind = SIM_COMMAND_MOVE, .id = bot->id};
        if (has_controls(world, bot) && command->kind != SIM_COMMAND_MOVE)
            (void)sim_world_apply(world, &halt, NULL);
        bot->relieved = 1;
    }
}

typedef struct guiding {
    sim_world *world;
    sim_status status;
    sim_error *err;
} guiding;

static sim_finding find_route(void *user, const sim_journey *journey, const sim_way **way) {
    guiding *guide = user;
    sim_world *world = guide->world;
    if (guide->status != SIM_OK) return SIM_FOUND_NO_MEMORY;
    /* Doors have moved since the paths phase, and a restored world has yet to have one. */
    sim_blockade_survey(&world->blockade, world->level, world);
    sim_navigator_block(&world->navigator, world->blockade.items, world->blockade.blocking);
    guide->status = sim_navigator_prepare(&world->navigator, journey->profile, journey->method.algo,
                                          guide->err);
    if (guide->status != SIM_OK) return SIM_FOUND_NO_MEMORY;
    sim_finding finding = sim_route_find(&world->navigator, 0, journey, &(sim_effort){0}, way);
    if (finding == SIM_FOUND_NO_MEMORY) guide->status = sim_fail_memory(guide->err);
    return finding;
}

static sim_seat seat_of(sim_world *world, uint32_t index, uint32_t slot, guiding *guide) {
    const sim_entities *entities = &world->entities;
    const sim_level *level = world->level;
    sim_bot *bot = &world->bots.minds[index];
    return (sim_seat){
        .bot = bot,
        .contacts = world->bots.contacts + (size_t)index * SIM_BOT_CONTACTS,
        .map = world->bots.maps + (size_t)index * MAP_CELLS,
        .plan = level->blueprint.groups[bot->group].bot,
        .level = &level->blueprint,
        .catalog = &level->catalog,
        .scene = &world->scene,
        .rays = world->rays,
        .markers = level->atlas.markers,
        .guide = {find_route, guide},
        .species = sim_species_of(entities, slot),
        .traits = sim_traits_of(entities, slot),
        .body = sim_body_of(entities, slot),
        .self = sim_camera_subject_of(entities, slot),
        .footing = &entities->footing[slot],
        .life = &entities->life[slot],
        .places = &entities->places[slot],
        .controls = &entities->controls[slot],
        .camera = sim_has_camera(&world->rules, slot) ? &world->rules.cameras[slot] : NULL,
        .recall = sim_ai_recall(&world->ai, slot),
        .tick = entities->clock->tick,
        .seconds = 1 / (float)level->catalog.tick_rate,
        .random = sim_entities_random(entities, bot->id, SIM_FOR_THINKING),
        .orders = {.facing = entities->facing[slot], .pitch = entities->controls[slot].pitch},
    };
}

static void count_arms(const sim_entities *entities, uint32_t slot, sim_seat *seat) {
    const sim_arms_kit *kit = sim_kit_of(entities, slot);
    seat->arm_count = sim_arms_count(entities, slot);
    for (uint32_t place = 0; place < seat->arm_count; place++)
        seat->arms[place] = sim_arms_at(entities, slot, place);
    seat->held = sim_arms_held(entities, slot);
    seat->reloading = kit && kit->reloaded_at > seat->tick;
    seat->recoil = sim_arms_recoil(entities, slot);
}

/* Memory holds no deaths, but whoever has her eyes on something sees it fall or be taken. */
static void witness_ends(const sim_world *world, sim_seat *seat) {
    for (sim_bot_contact *each = seat->contacts; each < seat->contacts + SIM_BOT_CONTACTS; each++)
        if (each->in_sight && sim_entities_find(&world->entities, each->id) == SIM_NONE)
            sim_contacts_see_gone(seat, each);
}

/* A command that is refused is a key pressed in vain. */
static void press(sim_world *world, const sim_seat *seat, sim_command command) {
    command.size = sizeof command;
    command.id = seat->bot->id;
    (void)sim_world_apply(world, &command, NULL);
}

static void carry_out(sim_world *world, const sim_seat *seat, uint32_t slot) {
    const sim_orders *orders = &seat->orders;
    const sim_controls *controls = seat->controls;
    if (orders->facing.x != seat->self.facing.x || orders->facing.z != seat->self.facing.z ||
        orders->pitch != controls->pitch)
        press(world, seat,
              (sim_command){.kind = SIM_COMMAND_LOOK,
                            .yaw = sim_xz_yaw(orders->facing),
                            .pitch = orders->pitch});
    sim_xz facing = world->entities.facing[slot];
    sim_command move = {.kind = SIM_COMMAND_MOVE,
                        .right = sim_clamp(sim_xz_dot(orders->move, sim_xz_right(facing)), -1, 1),
                        .forward = sim_clamp(sim_xz_dot(orders->move, facing), -1, 1),
                        .gait = orders->gait};
    if (move.right != controls->right || move.forward != controls->forward ||
        move.gait != controls->gait)
        press(world, seat, move);
    if (orders->wield)
        press(world, seat, (sim_command){.kind = SIM_COMMAND_WIELD, .name = orders->wield});
    if (orders->jump) press(world, seat, (sim_command){.kind = SIM_COMMAND_JUMP});
    if (orders->fire) press(world, seat, (sim_command){.kind = SIM_COMMAND_FIRE});
    if (orders->slash) press(world, seat, (sim_command){.kind = SIM_COMMAND_SLASH});
    if (orders->kick) press(world, seat, (sim_command){.kind = SIM_COMMAND_KICK});
    if (orders->reload) press(world, seat, (sim_command){.kind = SIM_COMMAND_RELOAD});
}

sim_status sim_bots_play(sim_world *world, sim_error *err) {
    guiding guide = {world, SIM_OK, err};
    for (uint32_t i = 0; i < world->bots.count && guide.status == SIM_OK; i++) {
        const sim_bot *bot = &world->bots.minds[i];
        uint32_t slot = sim_entities_find(&world->entities, bot->id);
        if (slot == SIM_NONE || !has_controls(world, bot)) continue;
        sim_seat seat = seat_of(world, i, slot, &guide);
        count_arms(&world->entities, slot, &seat);
        witness_ends(world, &seat);
        sim_bot_think(&seat);
        carry_out(world, &seat, slot);
        if (seat.is_stuck) sim_rules_raise(&world->rules, SIM_EVENT_STUCK, slot, 0);
    }
    return guide.status;
}
