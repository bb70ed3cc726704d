#include "io/trace/ragdoll_lines.h"

#include "physics/rigid/quat.h"

#include <islesim/inspect.h>

static char *put_point(char *at, const sim_digits *digits, sim_vec3 point) {
    at = sim_put_thousandths(SIM_PUT(at, "["), digits, point.x);
    at = sim_put_thousandths(SIM_PUT(at, ","), digits, point.y);
    return sim_put_thousandths(SIM_PUT(at, ","), digits, point.z);
}

static char *put_turn(char *at, const sim_digits *digits, const sim_bone_pose *bone) {
    sim_quat turn = sim_quat_from_axes(bone->axes);
    at = put_point(at, digits, (sim_vec3){turn.x, turn.y, turn.z});
    return SIM_PUT(sim_put_thousandths(SIM_PUT(at, ","), digits, turn.w), "]");
}

static void write_ragdoll(sim_sink *sink, const sim_digits *digits, const sim_figure_pose *pose) {
    static const char *const manners[] = {
        [SIM_FIGURE_LIMP] = "limp", [SIM_FIGURE_ASLEEP] = "asleep", [SIM_FIGURE_RISING] = "rising"};
    char *at = sim_put_small(SIM_PUT(sim_sink_reserve(sink), "{\"id\":"), digits, pose->id);
    sink->cursor = SIM_PUT(at, ",\"kind\":");
    sim_write_string(sink, pose->species);
    SIM_WRITE(sink, ",\"state\":");
    sim_write_string(sink, manners[pose->manner]);
    if (pose->dead) SIM_WRITE(sink, ",\"dead\":true");
    at = put_point(SIM_PUT(sim_sink_reserve(sink), ",\"pos\":"), digits, pose->root.origin);
    at = put_turn(SIM_PUT(at, "],\"turn\":"), digits, &pose->root);
    sink->cursor = SIM_PUT(at, ",\"bones\":[");
    for (uint32_t i = 0; i < pose->bone_count; i++) {
        if (i > 0) SIM_WRITE(sink, ",");
        sink->cursor = put_turn(sim_sink_reserve(sink), digits, &pose->bones[i]);
    }
    SIM_WRITE(sink, "]}");
}

void sim_trace_write_ragdolls(sim_sink *sink, const sim_digits *digits, const sim_world *world) {
    sim_figure_pose pose;
    size_t count = 0;
    for (; sim_inspect_ragdoll(world, count, &pose); count++) {
        if (count == 0)
            SIM_WRITE(sink, ",\"ragdolls\":[");
        else
            SIM_WRITE(sink, ",");
        write_ragdoll(sink, digits, &pose);
    }
    if (count > 0) SIM_WRITE(sink, "]");
}
