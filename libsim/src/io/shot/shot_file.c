#include "base/sized.h"
#include "io/scenario/read_round.h"
#include "io/shot/read_shot.h"

#include <islesim/inspect/shot.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 65536 };

static int by_index(const void *first, const void *second) {
    const sim_screen *a = first, *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

static int by_range(const void *first, const void *second) {
    const sim_screen *a = first, *b = second;
    return a->range != b->range ? (a->range > b->range ? 1 : -1) : by_index(a, b);
}

static void place_screens(const cJSON *ranges, uint32_t samples, sim_screen *screens) {
    uint32_t count = 0;
    float greatest = 0;
    for (const cJSON *each = ranges->child; each; each = each->next, count++) {
        screens[count] = (sim_screen){.range = (float)(each->valuedouble + 0.0), .index = count};
        greatest = sim_max(greatest, screens[count].range);
    }
    for (uint32_t i = 0; i < samples; i++, count++) {
        float share = samples > 1 ? (float)i / (float)(samples - 1) : 1;
        screens[count] = (sim_screen){.range = greatest * share, .index = count};
    }
}

/* No sample lies beyond the greatest range, so one of the list is always to blame. */
static sim_status fail_to_reach(const cJSON *ranges, const sim_screen *missed, sim_error *err) {
    const cJSON *range = ranges->child;
    while (range->next && (float)range->valuedouble < missed->range) range = range->next;
    return sim_json_fail(err, range,
                         "%g m is out of range: the shot gets %.5g m downrange in the %g s that "
                         "it is followed",
                         range->valuedouble, missed->flight.at.x, SIM_LONGEST_FLIGHT);
}

static sim_shot_row row_of(const sim_screen *screen, bool listed) {
    return (sim_shot_row){.size = sizeof(sim_shot_row),
                          .listed = listed,
                          .range = screen->range,
                          .velocity = sim_vec3_length(screen->flight.velocity),
                          .drop = screen->flight.at.y + 0.0f, /* never -0 */
                          .windage = screen->flight.at.z + 0.0f,
                          .time = screen->flight.age};
}

static sim_shot_report report_of(const sim_range_shot *shot) {
    return (sim_shot_report){.size = sizeof(sim_shot_report),
                             .drag_model = sim_drag_model_names[shot->round.drag_model],
                             .mass = shot->round.mass,
                             .elevation = shot->elevation,
                             .stability = sim_round_stability(&shot->round, shot->air.density),
                             .air_density = shot->air.density,
                             .speed_of_sound = shot->air.speed_of_sound};
}

static sim_status shoot_in(sim_pool *pool, const sim_shot_def *def, sim_shot_report *report,
                           sim_error *err) {
    sim_range_shot shot;
    const cJSON *ranges;
    SIM_TRY(
        sim_read_shot(pool, def->path, (sim_warner){def->warn, def->user}, &shot, &ranges, err));
    uint32_t listed = sim_json_count(ranges), count = listed + def->samples;
    sim_screen *screens = SIM_ALLOC(pool, sim_screen, count);
    if (!screens) return sim_fail_memory(err);
    place_screens(ranges, def->samples, screens);
    qsort(screens, count, sizeof *screens, by_range);
    uint32_t reached = sim_range_fire(&shot, screens, count);
    if (reached < count) return fail_to_reach(ranges, &screens[reached], err);
    qsort(screens, count, sizeof *screens, by_index);

    sim_shot_report full = report_of(&shot);
    if (report) sim_sized_write(report, &full);
    for (uint32_t i = 0; def->receive && i < count; i++) {
        sim_shot_row row = row_of(&screens[i], i < listed);
        def->receive(&row, def->user);
    }
    return SIM_OK;
}

sim_status sim_inspect_shot(const sim_shot_def *def, sim_shot_report *report, sim_error *err) {
    sim_shot_def known = {.size = sizeof known};
    SIM_TRY(sim_sized_read(&known, def, "sim_shot_def", err));
    if (!known.path) return sim_fail(err, SIM_ERR_INVALID, "a shot needs a path");
    if (known.samples > MOST_SAMPLES)
        return sim_fail(err, SIM_ERR_INVALID, "a shot takes at most %d samples", MOST_SAMPLES);
    if (report) SIM_TRY(sim_sized_check(report, "sim_shot_report", err));
    sim_pool pool = {.allocator = known.allocator};
    sim_status status = shoot_in(&pool, &known, report, err);
    sim_pool_release(&pool);
    return status;
}
