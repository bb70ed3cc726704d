/* What a trace says, against a second world that nobody records. */
#include "../../cli/program.h"
#include "../../support/files.h"
#include "base/behaviour.h"
#include "base/hash.h"
#include "reading.h"
#include "rig.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *hex(uint64_t hash) {
    return formatted("%016" PRIx64, hash);
}

static const cJSON *trace_of(const char *scenario, uint64_t ticks, uint32_t frame_every) {
    rig made = rig_recording(scenario, ticks, "t.jsonl", frame_every);
    rig_step(&made, ticks);
    rig_destroy(&made);
    return read_trace(scratch_path("t.jsonl"), false);
}

static void assert_text_or_absent(const cJSON *line, const char *key, const char *expected) {
    if (expected)
        cr_assert_str_eq(string_at(line, key), expected);
    else
        cr_assert_null(json_at(line, key));
}

static void assert_position(const cJSON *line, sim_vec3 expected) {
    const double half_a_millimetre = 0.00050001;
    cr_assert_float_eq(number_at(line, "pos.0"), expected.x, half_a_millimetre);
    cr_assert_float_eq(number_at(line, "pos.1"), expected.y, half_a_millimetre);
    cr_assert_float_eq(number_at(line, "pos.2"), expected.z, half_a_millimetre);
}

static void assert_frame(const cJSON *frame, const sim_world *world) {
    cr_assert_str_eq(string_at(frame, "type"), "frame");
    cr_assert_eq(number_at(frame, "tick"), (double)sim_world_tick(world));
    cr_assert_str_eq(string_at(frame, "hash"), hex(sim_world_hash(world)));
    size_t count = 0;
    sim_world_ids(world, &count);
    const cJSON *entities = json_at(frame, "entities"), *written = NULL;
    cr_assert_eq((size_t)cJSON_GetArraySize(entities), count);
    cJSON_ArrayForEach (written, entities) {
        sim_entity entity = {.size = sizeof entity};
        cr_assert_eq(sim_world_entity(world, (sim_id)number_at(written, "id"), &entity, NULL),
                     SIM_OK);
        cr_assert_str_eq(string_at(written, "kind"), entity.species);
        assert_text_or_absent(written, "name", entity.name);
        assert_text_or_absent(written, "state", entity.state);
        assert_position(written, entity.position);
        cr_assert_float_eq(number_at(written, "yaw"), entity.yaw * 180 / M_PI, 0.00501);
    }
}

static void assert_event(const cJSON *line, const sim_event *event) {
    cr_assert_str_eq(string_at(line, "type"), "event");
    cr_assert_eq(number_at(line, "tick"), (double)event->tick);
    cr_assert_str_eq(string_at(line, "event"), event->event);
    cr_assert_eq(number_at(line, "id"), event->id);
    cr_assert_eq(json_at(line, "target") ? number_at(line, "target") : 0, event->target);
    assert_text_or_absent(line, "name", event->name);
    assert_text_or_absent(line, "kind", event->species);
    assert_position(line, event->position);
}

Test(trace_lines, every_frame_and_event_is_that_of_an_unrecorded_world) {
    enum { TICKS = 400, FRAME_EVERY = 30 };
    const cJSON *line = json_at(trace_of(busy_scenario, TICKS, FRAME_EVERY), "0");
    rig twin = rig_create(busy_scenario, TICKS, (sim_allocator){0});
    assert_frame(line = line->next, twin.world);
    size_t events = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        rig_step(&twin, 1);
        sim_event event = {.size = sizeof event};
        for (size_t i = 0; sim_world_event(twin.world, i, &event); i++, events++)
            assert_event(line = line->next, &event);
        if (tick % FRAME_EVERY == 0) assert_frame(line = line->next, twin.world);
    }
    cr_assert_gt(events, 5);
    line = line->next;
    cr_assert_str_eq(string_at(line, "type"), "end");
    cr_assert_eq(number_at(line, "tick"), TICKS);
    cr_assert_str_eq(string_at(line, "hash"), hex(sim_world_hash(twin.world)));
    cr_assert_str_eq(string_at(line, "outcome"), "timeout");
    cr_assert_null(line->next);
    rig_destroy(&twin);
}

Test(trace_lines, the_header_holds_the_inputs_of_the_run) {
    const cJSON *header = json_at(trace_of(busy_scenario, 5, 2), "0");
    cr_assert_str_eq(string_at(header, "type"), "header");
    cr_assert_eq(number_at(header, "format"), 1);
    cr_assert_eq(number_at(header, "behaviour"), SIM_BEHAVIOUR);
    cr_assert_str_eq(string_at(header, "seed"), "9223372036854775809");
    cr_assert_eq(number_at(header, "tick_rate"), 30);
    cr_assert_eq(number_at(header, "ticks"), 5);
    cr_assert_eq(number_at(header, "frame_every"), 2);

    rig twin = rig_create(busy_scenario, 5, (sim_allocator){0});
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(twin.level, &info);
    cr_assert(cJSON_Compare(json_at(header, "scenario"), json_parse(info.resolved), true));
    rig_destroy(&twin);
}

static const cJSON *header_with_prop_at(int x) {
    const char *scenario = formatted("{\"format\": 1, \"props\": [{\"name\": \"a \\\"}, [b\","
                                     " \"shape\": \"box\", \"size\": [1, 1, 1], \"at\": [%d, 5]}]}",
                                     x);
    return json_at(trace_of(scenario, 1, 1), "0");
}

Test(trace_lines, digests_single_out_the_part_of_the_scenario_that_differs) {
    const cJSON *one = header_with_prop_at(5), *other = header_with_prop_at(6), *part = NULL;
    cr_assert_str_eq(string_at(one, "scenario.props.0.name"), "a \"}, [b");
    const char *one_as_a_double = "\0\0\0\0\0\0\xf0\x3f";
    cr_assert_str_eq(string_at(one, "digests.scenario.format"),
                     hex(sim_hash(one_as_a_double, 8, 'd')));
    cJSON_ArrayForEach (part, json_at(one, "scenario")) {
        const char *path = formatted("digests.scenario.%s", part->string);
        cr_assert_eq(!cJSON_Compare(json_at(one, path), json_at(other, path), true),
                     strcmp(part->string, "props") == 0, "%s", path);
    }
}

Test(trace_lines, long_and_odd_names_come_back_whole) {
    for (int length = 44; length < 50; length++) {
        const char *name = formatted("%0*d", length, 1);
        const cJSON *lines =
            trace_of(formatted("{\"format\": 1, \"players\": [{\"name\": \"%s\", \"at\": [5, 5]},"
                               " {\"name\": \"S\\u00e3o \\\"\\\\\", \"at\": [9, 9], \"yaw\": 90}]}",
                               name),
                     1, 1);
        cr_assert_str_eq(string_at(lines, "1.entities.0.name"), name);
        cr_assert_str_eq(string_at(lines, "1.entities.1.name"), "São \"\\");
        cr_assert_eq(number_at(lines, "1.entities.1.yaw"), 90);
    }
}

static size_t decode_base64(const char *text, uint8_t *bytes) {
    const char *letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        bits = (bits << 6 & 0xffff) | (uint32_t)(strchr(letters, *text) - letters);
        held += 6;
        if (held >= 8) bytes[size++] = (uint8_t)(bits >> (held -= 8));
    }
    return size;
}

static void send_commands(sim_world *world, int tick) {
    sim_command command;
    sim_command_init(&command, sizeof command, (sim_command_kind)(tick % 3), 1);
    command.right = 1.0f / (float)(tick + 3);
    command.forward = 0.7f - (float)tick * 0.013f;
    command.yaw = (float)tick * 0.0317f;
    command.pitch = -command.right;
    cr_assert_eq(sim_world_command(world, &command, NULL), SIM_OK);
    command.id = 9999;
    cr_assert_neq(sim_world_command(world, &command, NULL), SIM_OK);
}

static sim_command command_of(const cJSON *line) {
    const char *kind = string_at(line, "command");
    sim_command command;
    sim_command_init(&command, sizeof command, SIM_COMMAND_FIRE, (sim_id)number_at(line, "id"));
    if (strcmp(kind, "move") == 0) {
        command.kind = SIM_COMMAND_MOVE;
        command.right = (float)number_at(line, "right");
        command.forward = (float)number_at(line, "forward");
    } else if (strcmp(kind, "look") == 0) {
        command.kind = SIM_COMMAND_LOOK;
        command.yaw = (float)number_at(line, "yaw_radians");
        command.pitch = (float)number_at(line, "pitch_radians");
    }
    return command;
}

/* Writes the file back from its lines, over the original. */
static void restore_asset(const cJSON *lines, uint8_t *bytes, size_t expected_size) {
    const cJSON *assets = lines_of_type(lines, "asset"), *line = NULL;
    cr_assert_gt(cJSON_GetArraySize(assets), 1);
    size_t size = 0;
    cJSON_ArrayForEach (line, assets) {
        cr_assert_eq(number_at(line, "offset"), (double)size);
        cr_assert_eq(number_at(line, "size"), (double)expected_size);
        size += decode_base64(string_at(line, "data"), bytes + size);
    }
    cr_assert_eq(size, expected_size);
    const cJSON *digest = json_at(lines, "0.digests.assets")->child;
    cr_assert_str_eq(digest->string, string_at(assets, "0.name"));
    cr_assert_str_eq(digest->valuestring, hex(sim_hash(bytes, size, 0)));
    scratch_bytes(digest->string, bytes, size);
}

Test(trace_lines, the_trace_alone_is_enough_to_run_again) {
    enum { SIDE = 200, TICKS = 60 };
    static uint8_t samples[SIDE * SIDE * 2];
    for (size_t i = 0; i < sizeof samples; i++) samples[i] = (uint8_t)(i * i >> 7);
    scratch_bytes("land.r16", samples, sizeof samples);
    rig first = rig_recording(
        "{\"format\": 1, \"players\": [{\"at\": [50, 50]}], \"terrain\": {\"heightmap\":"
        " \"land.r16\", \"size\": [200, 200], \"height\": [5, 5.2]}}",
        TICKS, "t.jsonl.gz", 10);
    for (int tick = 0; tick < TICKS; tick++) send_commands(first.world, tick), rig_step(&first, 1);
    rig_destroy(&first);

    const cJSON *lines = read_trace(scratch_path("t.jsonl.gz"), false), *line = NULL;
    memset(samples, 0, sizeof samples);
    restore_asset(lines, samples, sizeof samples);
    char *scenario = cJSON_Print(json_at(lines, "0.scenario"));
    rig second = rig_create(scenario, TICKS, (sim_allocator){0});
    free(scenario);
    const cJSON *commands = lines_of_type(lines, "command");
    cr_assert_eq(cJSON_GetArraySize(commands), TICKS, "refused commands are not recorded");
    cJSON_ArrayForEach (line, commands) {
        cr_assert_eq(number_at(line, "tick"), (double)sim_world_tick(second.world));
        sim_command command = command_of(line);
        cr_assert_eq(sim_world_command(second.world, &command, NULL), SIM_OK);
        rig_step(&second, 1);
    }
    cr_assert_str_eq(string_at(last_of(lines), "hash"), hex(sim_world_hash(second.world)));
    rig_destroy(&second);
}

Test(trace_lines, a_frame_has_the_rigid_bodies) {
    const cJSON *lines = trace_of("{\"format\": 1, \"terrain\": {\"size\": 16}, \"bodies\": ["
                                  "{\"name\": \"crate\", \"at\": [4, 9, 6], \"yaw\": 60},"
                                  "{\"at\": [8, 6]}]}",
                                  30, 30);
    assert_position(json_at(lines, "2.bodies.0"), (sim_vec3){4, 9.5f - 9.81f / 2, 6});
    cr_expect_str_eq(string_at(lines, "2.bodies.0.name"), "crate");
    cr_expect_eq(number_at(lines, "2.bodies.0.turn.1"), 0.5);
    assert_position(json_at(lines, "2.bodies.1"), (sim_vec3){8, 0.5f, 6});
    cr_expect_null(json_at(lines, "2.bodies.1.name"));
}
