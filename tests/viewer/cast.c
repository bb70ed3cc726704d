/* The characters' poses, meshes and levels of detail, with no display. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "cast/lineup.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

typedef struct set {
    stage stage;
    sim_world *world;
    history past;
    show frame;
    lineup all;
} set;

static set on;

static void strike_set(void) {
    lineup_release(&on.all);
    history_release(&on.past);
    free(on.frame.actors.items);
    stage_release(&on.stage);
    on = (set){0};
}

TestSuite(cast, .fini = strike_set);

static void build_set(const sim_level *level, bool with_world) {
    strike_set();
    on.stage = stage_make(level, "test");
    on.all.troupe.level = &on.stage;
    on.frame = (show){.stage = &on.stage, .history = &on.past};
    on.frame.lens = lens_make(vec(50, 8, 30), vec(0, -0.3f, 1), 1, 1280, 720);
    history_clear(&on.past, on.stage.info.tick_rate);
    if (!with_world) return;
    on.world = world_in(level, 1);
    history_note_world(&on.past, on.world);
    show_blend(&on.frame, 1);
}

static void step(int ticks) {
    for (int i = 0; i < ticks; i++) {
        run_ticks(on.world, 1);
        history_note_world(&on.past, on.world);
    }
    show_blend(&on.frame, 1);
}

/* With no more than a trace's frame and its events hold. */
static void step_by_frame(int ticks) {
    history_begin(&on.past, sim_world_tick(on.world) + (uint64_t)ticks);
    for (int i = 0; i < ticks; i++) {
        run_ticks(on.world, 1);
        sim_event event = {.size = sizeof event};
        for (size_t k = 0; sim_world_event(on.world, k, &event); k++)
            history_note_event(&on.past, &event);
    }
    size_t count;
    const sim_id *ids = sim_world_ids(on.world, &count);
    for (size_t i = 0; i < count; i++) {
        sim_entity is = entity_of(on.world, ids[i]);
        *LIST_ADD(on.past.now) = (actor){.is = {.id = is.id,
                                                .role = is.role,
                                                .species = is.species,
                                                .state = is.state,
                                                .position = is.position,
                                                .yaw = is.yaw}};
    }
    history_end(&on.past);
    show_blend(&on.frame, 1);
}

static subject subject_of(sim_id id) {
    lineup_gather(&on.all, &on.frame, &on.frame.lens, false);
    for (size_t i = 0; i < on.all.candidates.count; i++)
        if (on.all.candidates.items[i].is.id == id) return on.all.candidates.items[i].is;
    return (subject){0};
}

static sim_vec3 joint_of(sim_id id, int which) {
    subject one = subject_of(id);
    cr_assert_not_null(one.role, "%u is not drawn", id);
    performance posed;
    perform(&on.frame, &one, &posed);
    return placing_apply(&posed.skins[one.role->rig.bone[which]], rig_joint(&one.role->rig, which));
}

/* Follows both ankles of entity 1 for two seconds, at 120 pictures a second. */
static void assert_no_slide(const char *what, int ticks_a_frame) {
    int ticks = ticks_a_frame ? ticks_a_frame : 1, pictures = 0, planted = 0;
    void (*advance)(int) = ticks_a_frame ? step_by_frame : step;
    for (int tick = 0; tick < 40; tick += ticks) advance(ticks);
    const role *part = subject_of(1).role;
    cr_assert_not_null(part, "%s", what);
    float ankle = rig_joint(&part->rig, FOOT).y * part->scale.y, slid = 0, highest = 0;
    sim_vec3 start = entity_of(on.world, 1).position, was[SIDES] = {{0}};
    bool was_down[SIDES] = {false};
    for (int tick = 0; tick < 60; tick += ticks) {
        advance(ticks);
        for (int picture = 1; picture <= 4 * ticks; picture++, pictures++) {
            show_blend(&on.frame, (float)picture / (float)(4 * ticks));
            for (int side = 0; side < SIDES; side++) {
                sim_vec3 at = joint_of(1, FOOT + side);
                float lift = at.y - ankle - stage_ground(&on.stage, at.x, at.z);
                cr_assert_gt(lift, -0.002f, "%s: a foot is %g m under ground", what, -lift);
                highest = fmaxf(highest, lift);
                bool down = lift < 0.002f;
                planted += down;
                if (down && was_down[side]) slid += vec_distance(at, was[side]);
                was[side] = at;
                was_down[side] = down;
            }
        }
    }
    float gone = vec_distance(start, entity_of(on.world, 1).position);
    cr_assert_gt(gone, 1.5f, "%s", what);
    cr_assert_gt(planted, pictures * 2 / 3, "%s: its feet hardly touch the ground", what);
    cr_assert_gt(highest, 0.02f * part->height, "%s: it does not lift its feet", what);
    cr_assert_lt(slid, 0.02f * gone, "%s: its feet slid %g m in %g m", what, slid, gone);
}

Test(cast, planted_feet_do_not_slide_at_any_speed_or_heading_nor_in_frames) {
    static const char *const moves[] = {"'move':[0,1]", "'move':[0,1],'gait':'run'",
                                        "'move':[0,1],'gait':'sneak'", "'move':[0.6,0]",
                                        "'move':[-0.3,-0.5]"};
    static const struct {
        const char *species;
        float speed;
    } walkers[] = {{"spawn", 2},  {"spawn", 4.5f}, {"baby", 1},  {"alpha_male", 3},
                   {"zombie", 1}, {"zombie", 3},   {"walker", 2}};
    static const float slope[] = {0, 0, 20, 20};
    char keys[512];
    for (int i = 0; i < 12; i++) {
        if (i < 5)
            snprintf(keys, sizeof keys,
                     "'terrain':{'size':100},'players':[{'at':[50,55],'yaw':20,'script':[{%s}]}]",
                     moves[i]);
        else
            snprintf(keys, sizeof keys,
                     "'terrain':{'size':100},'species':{'one':{'extends':'%s','brain':'walker','"
                     "speed':%g,'run_speed':5}},"
                     "'creatures':[{'species':'one','at':[50,50],'goal':[55,80]}]",
                     walkers[i - 5].species, walkers[i - 5].speed);
        const sim_level *level = i % 2 ? level_of(keys) : level_on(slope, 2, 2, keys);
        for (int ticks_a_frame = 0; ticks_a_frame <= 10; ticks_a_frame += 10) {
            build_set(level, true);
            on.frame.lens = lens_make(vec(50, 60, 60), vec(0, -1, 0), 1.5f, 1280, 720);
            assert_no_slide(keys, ticks_a_frame);
        }
    }
}

Test(cast, clips_pose_the_bones_as_the_library_does) {
    static const char *const models[] = {"hunter", "zombie", "pecker"};
    static const char *const names[CLIPS] = {"idle", "walk", "eat", "attack", "kick", "death"};
    build_set(level_of("'terrain':{'size':20}"), false);
    for (uint32_t m = 0; m < 3; m++) {
        rig bones = rig_make(&on.stage, models[m]);
        for (uint32_t draw = 0; draw < 20 * CLIPS; draw++) {
            clip_name name = draw % CLIPS;
            float share = chance_of(m, draw);
            sim_figure_pose theirs;
            cr_assert(sim_inspect_clip(on.stage.level, models[m], names[name],
                                       share * bones.clips[name].duration, &theirs));
            pose posed;
            placing skins[MOST_BONES];
            pose_rest(&posed, &bones);
            pose_play(&posed, name, share, 1);
            pose_resolve(&posed, 0, skins);
            for (uint32_t i = 0; i < theirs.bone_count; i++) {
                const sim_bone_pose *bone = &theirs.bones[i];
                placing wanted = {bone->origin, bone->axes[0], bone->axes[1], bone->axes[2]};
                sim_vec3 point = vec_add(bones.at[i + 1], vec(0.1f, -0.1f, 0.1f));
                cr_assert_lt(vec_distance(placing_apply(&skins[i + 1], point),
                                          placing_apply(&wanted, point)),
                             0.02f, "%s %s at %g, bone %u", models[m], names[name], share, i);
            }
        }
        rig_release(&bones);
    }
}

Test(cast, starting_stopping_and_kicking_blend_without_a_jump) {
    build_set(
        level_of(
            "'terrain':{'size':100},'players':[{'at':[50,50],'script':[{'tick':5,'move':[0,1]},"
            "{'tick':22,'move':[0,0]},{'tick':35,'kick':true}]}]"),
        true);
    sim_vec3 was = joint_of(1, FOOT + RIGHT);
    float highest = 0;
    for (int tick = 0; tick < 60; tick++) {
        step(1);
        for (int picture = 1; picture <= 20; picture++) {
            show_blend(&on.frame, (float)picture / 20);
            sim_vec3 at = joint_of(1, FOOT + RIGHT);
            cr_assert_lt(vec_distance(at, was), 0.05f, "tick %d, picture %d", tick, picture);
            highest = fmaxf(highest, at.y);
            was = at;
        }
    }
    cr_assert_gt(highest, 0.7f, "a kick at nothing shows too");
}

static const char DUEL[] =
    "'terrain':{'size':100},'species':{'zombie':{'brain':null,'health':10}},"
    "'players':[{'at':[50,50],'script':[{'tick':2,'fire':true},{'tick':40,'slash':true}]}],"
    "'creatures':[{'species':'zombie','at':[50,54]}]";

static gear weapon_drawn(void) {
    subject her = subject_of(1);
    performance posed;
    perform_first_person(&on.frame, &her, &posed);
    return posed.props[0].what;
}

Test(cast, the_shot_flash_and_lie_as_their_ragdolls_do) {
    build_set(level_of(DUEL), true);
    step(4);
    subject victim = subject_of(2);
    cr_assert(victim.dead && victim.limp);
    cr_assert_gt(flash_of(&on.frame, &victim).alpha, 50);
    cr_assert_eq(weapon_drawn(), GEAR_GUN);
    step(40);
    cr_assert_eq(weapon_drawn(), GEAR_MACHETE);
    sim_figure_pose theirs;
    cr_assert(sim_inspect_figure(on.world, 2, &theirs));
    const rig *bones = &victim.role->rig;
    for (int which = ARM; which < LIMBS; which++) {
        const sim_bone_pose *bone = &theirs.bones[bones->bone[which] - 1];
        placing wanted = {bone->origin, bone->axes[0], bone->axes[1], bone->axes[2]};
        sim_vec3 joint = placing_apply(&wanted, vec_scale(rig_joint(bones, which), theirs.scale));
        cr_assert_lt(vec_distance(joint_of(2, which), joint), 1e-3f);
    }
    cr_assert_null(subject_of(theirs.remains).role, "its corpse is not drawn as well");
}

Test(cast, a_shot_is_shown_from_the_mouth_of_the_gun_that_is_drawn) {
    for (int i = 0; i < 4; i++) {
        build_set(
            level_of(formatted("'terrain': {'size': 100}, 'players': [{'at': [50, 50], 'yaw': 70}],"
                               "'species': {'player': {'weapon': '%s'}}",
                               i % 2 ? "rifle" : "gun")),
            true);
        on.frame.player = 1;
        give(on.world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
        step(15); /* the recoil is over */
        subject her = subject_of(1);
        on.frame.first_person = i >= 2;
        performance posed;
        (on.frame.first_person ? perform_first_person : perform)(&on.frame, &her, &posed);
        const held *gun = &posed.props[on.frame.first_person ? 0 : posed.prop_count - 1];
        cr_assert_eq(gun->what, i % 2 ? GEAR_RIFLE : GEAR_GUN);
        sim_vec3 shown = wield_muzzle(&on.frame, her.who, her.who->is.position,
                                      vec_facing(70 * DEGREE, 0), 0.5f);
        float apart = vec_distance(shown, placing_apply(&gun->where, gear_muzzle(gun->what)));
        cr_assert_lt(apart, 0.1f, "case %d: %g m", i, apart);
    }
}

Test(cast, a_death_that_ends_the_run_still_falls) {
    build_set(level_of("'terrain': {'size': 100}, 'players': [{'at': [50, 50]}], "
                       "'end': [{'gone': 'player', 'outcome': 'died'}], "
                       "'species': {'player': {'health': 1}}, "
                       "'creatures': [{'species': 'zombie', 'at': [50, 52], 'yaw': 180}]"),
              true);
    on.frame.world = on.world;
    for (int i = 0; i < 300 && !sim_world_outcome(on.world); i++) step(1);
    cr_assert_str_eq(sim_world_outcome(on.world), "died");
    cr_assert_gt(joint_of(1, HEAD).y, 1);
    on.frame.seconds += 2;
    cr_assert_lt(joint_of(1, HEAD).y, 0.7f);
}

Test(cast, in_frames_the_dead_fall_by_their_clip_and_leave_bones) {
    build_set(level_of(DUEL), true);
    step_by_frame(1);
    cr_assert_gt(joint_of(2, HEAD).y, 1.3f);
    for (int i = 0; i < 4; i++) step_by_frame(10);
    cr_assert_lt(joint_of(2, HEAD).y, 0.5f);
    cr_assert_null(subject_of(3).role);
    for (int i = 0; i < 10; i++) step_by_frame(10);
    cr_assert_null(subject_of(2).role);
    cr_assert_eq(subject_of(3).role->art->sculpt, sculpt_remains);
}

Test(cast, the_kicked_tumble_with_their_bodies) {
    build_set(level_of("'terrain':{'size':100},'species':{'spawn':{'brain':null}},"
                       "'players':[{'at':[50,50],'script':[{'kick':true}]}],'creatures':[{'species'"
                       ":'spawn','at':[50,51.2]}]"),
              true);
    float lowest = 1;
    for (int tick = 0; tick < 40; tick++) {
        step(1);
        lowest = fminf(lowest, joint_of(2, HEAD).y - joint_of(2, LEG).y);
    }
    cr_assert_lt(lowest, -0.3f, "it goes head over heels");
}

/* Gives the most bones that one vertex has. */
static int assert_sound(const figure *worn, const char *name) {
    int most = 0;
    for (int detail = 0; detail < GRADE_SPECK; detail++) {
        const sculpture *mesh = &worn->meshes[detail];
        cr_assert_gt(mesh->indices.count, 0, "%s at grade %d", name, detail);
        if (detail)
            cr_assert_leq(mesh->indices.count, worn->meshes[detail - 1].indices.count, "%s", name);
        bool sound = true;
        for (size_t i = 0; i < mesh->indices.count; i++)
            sound &= mesh->indices.items[i] < mesh->vertices.count;
        for (size_t i = 0; i < mesh->vertices.count; i++) {
            const vertex *one = &mesh->vertices.items[i];
            int sum = 0, used = 0;
            for (int k = 0; k < 4; k++) {
                sum += one->weights[k];
                used += one->weights[k] > 0;
                sound &= one->bones[k] < worn->bone_count;
            }
            sound &= sum == 255 && vec_length(one->position) < 4 &&
                     fabsf(vec_length(one->normal) - 1) < 1e-3f;
            most = used > most ? used : most;
        }
        cr_assert(sound, "%s at grade %d", name, detail);
    }
    return most;
}

Test(cast, everyone_in_the_games_has_sound_art_of_ours) {
    static const char *const games[] = {"gauntlet.json", "horde.json", "stalker.json"};
    int most = 0;
    for (int game = 0; game < 3; game++) {
        build_set(shipped_level(games[game], NULL), false);
        const cJSON *species;
        cJSON_ArrayForEach (species, json_member(on.stage.scenario, "species")) {
            const char *kind = json_member(species, "role")->valuestring;
            if (strcmp(kind, "creature") != 0 && strcmp(kind, "player") != 0) continue;
            const role *part = troupe_role(&on.all.troupe, species->string);
            cr_assert(part->art && part->art->sculpt != sculpt_bean, "%s", species->string);
            int bones =
                assert_sound(&on.all.troupe.figures.items[part->first_figure], species->string);
            most = bones > most ? bones : most;
        }
    }
    cr_assert_eq(most, 4);
}

Test(cast, art_follows_extends_and_a_users_model_is_drawn_from_its_parts) {
    build_set(
        level_of(
            "'terrain':{'size':20},'models':{'examiner':{'bones':[{'name':'lid','at':[0,1,0]}],"
            "'parts':[{'size':[1,1,1]},{'bone':'lid','shape':'hull','points':[[0,1,0],[1,1,0],[0,1,"
            "1],[0,2,0]]}]}},"
            "'species':{'queen':{'extends':'alpha_female'},'princess':{'extends':'queen'},"
            "'crate':{'extends':'queen','model':'examiner','height':2}},"
            "'players':[{'area':[2,2,9,9],'count':2,'team':'blue'},{'at':[15,15],'team':'owls'}]"),
        false);
    troupe *cast = &on.all.troupe;
    cr_assert_eq(troupe_role(cast, "princess")->art->sculpt, sculpt_alpha_female);
    cr_assert_eq(troupe_role(cast, "unheard of")->art->sculpt, sculpt_bean);
    const role *crate = troupe_role(cast, "crate"), *player = troupe_role(cast, "player");
    cr_assert_null(crate->art);
    const figure *worn = &cast->figures.items[crate->first_figure];
    assert_sound(worn, "crate");
    for (size_t i = 0; i < worn->meshes[0].vertices.count; i++) {
        const vertex *one = &worn->meshes[0].vertices.items[i];
        cr_assert(one->bones[0] == 1 ? one->position.y > 0.999f : one->position.y < 1.001f);
    }
    colour first = dye_of(&on.stage, player, 1), second = dye_of(&on.stage, player, 2),
           third = dye_of(&on.stage, player, 3);
    cr_assert(first.blue > 200 && first.red < 60);
    cr_assert_eq(memcmp(&first, &second, sizeof first), 0);
    cr_assert_neq(memcmp(&first, &third, sizeof first), 0);
}

Test(cast, crowds_fit_the_budget_and_all_in_sight_are_drawn) {
    build_set(level_of("'terrain':{'size':400}"), false);
    for (uint32_t count = 200; count <= 10000; count *= 50) {
        float side = sqrtf((float)count) * 1.5f;
        history_begin(&on.past, count);
        for (uint32_t id = 1; id <= count; id++)
            *LIST_ADD(on.past.now) =
                (actor){.is = {.id = id,
                               .species = id % 2 ? "spawn" : "zombie",
                               .position = vec(200 + side * (chance_of(id, 5) - 0.5f), 0,
                                               100 + side * chance_of(id, 6))}};
        history_end(&on.past);
        show_blend(&on.frame, 1);
        on.frame.lens = lens_make(vec(200, 3, 97), vec(0, -0.2f, 1), 1, 1280, 720);
        lineup_gather(&on.all, &on.frame, &on.frame.lens, false);
        size_t in_sight = 0, posed = 0, specks = 0, triangles = on.all.blobs.count / 3;
        for (size_t i = 0; i < count; i++)
            in_sight += lens_sees_ball(&on.frame.lens, on.frame.actors.items[i].is.position, 0);
        for (size_t i = 0; i < on.all.batches.count; i++) {
            const batch *one = &on.all.batches.items[i];
            posed += one->copies;
            specks += one->specks.count;
            if (one->copies)
                triangles +=
                    one->copies *
                    on.all.troupe.figures.items[i / GRADES].meshes[i % GRADES].indices.count / 3;
        }
        cr_assert_leq(triangles + 2 * specks, 40000);
        cr_assert_geq(posed + specks, in_sight);
        cr_assert_lt(posed + specks, count, "those beside the camera are culled");
        cr_assert_geq(posed, 20, "the nearest keep their shape");
    }
}
