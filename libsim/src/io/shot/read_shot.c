#include "io/shot/read_shot.h"

#include "io/scenario/read_round.h"
#include "io/scenario/reader.h"
#include "physics/ballistics/drag.h"

enum { MOST_BYTES = 1 << 20, MOST_RANGES = 10000 };

#define FARTHEST 100000 /* m */

static const sim_key shot_keys[] = {
    SIM_ROUND_FLIGHT_KEYS,
    {"sight_height", "0", NUMBER(-100, 100, "m")},
    {"elevation", OPTIONAL, NUMBER(-90, 90, "degrees")},
    {"zero_range", OPTIONAL, NUMBER(0.1, FARTHEST, "m")},
    {"wind", "[0, 0]", TUPLE("[downrange, right]", 2, 2, NUMBER(-200, 200, "m/s"))},
    SIM_AIR_KEYS,
    {"azimuth", OPTIONAL, NUMBER(-360, 360, "degrees")},
    {"ranges", REQUIRED, LIST(MOST_RANGES, NUMBER(0, FARTHEST, "m")), .least = 1},
    {0},
};

static bool same_in_any_case(const char *a, const char *b) {
    for (; *a && *b; a++, b++)
        if (*a != *b && !(*b >= 'A' && (*a ^ *b) == 'a' - 'A')) return false;
    return *a == *b;
}

/* Books write "Pejsa", and other calculators "g7". */
static void respell_drag_model(cJSON *model) {
    if (!cJSON_IsString(model)) return;
    for (const char *const *name = sim_drag_model_names; *name; name++)
        if (same_in_any_case(model->valuestring, *name)) sim_json_set_string(model, *name);
}

static sim_status read_tree(sim_pool *pool, const char *path, cJSON **root, sim_error *err) {
    sim_document document = {.arena = {.pool = pool}, .path = path, .err = err};
    sim_bytes text;
    SIM_TRY(sim_os_read_whole(pool, path, MOST_BYTES, &text, err));
    SIM_TRY(sim_json_parse(&document.arena, text, path, 1, root, err));
    if (cJSON_IsObject(*root)) respell_drag_model(sim_json_get(*root, "drag_model"));
    return sim_document_check(&document, *root, &(sim_key){RECORD(shot_keys)}, true);
}

static sim_status read_elevation(const cJSON *root, sim_range_shot *shot, sim_error *err) {
    const cJSON *zero = sim_json_get(root, "zero_range");
    shot->elevation = sim_read_angle(root, "elevation");
    if (!zero) return SIM_OK;
    if (sim_json_get(root, "elevation"))
        return sim_json_fail(err, zero, "it sets \"elevation\", so give only one of them");
    if (sim_range_zero(shot, (float)zero->valuedouble)) return SIM_OK;
    return sim_json_fail(err, zero, "%g m is out of range: no elevation carries the round so far",
                         zero->valuedouble);
}

/* Its drag over that of the standard projectile, or 1 if that is unknown. */
static double form_factor(const sim_round *round) {
    if (round->drag_model == SIM_DRAG_NONE || round->mass == 0 || round->diameter == 0) return 1;
    return round->mass /
           (SIM_POUND_PER_SQUARE_INCH * round->bc * round->diameter * round->diameter);
}

static void warn_of_slips(const cJSON *root, const sim_range_shot *shot, sim_warner warner) {
    if (!warner.report) return;
    sim_error warning;
    double form = form_factor(&shot->round);
    if (form < 0.2 || form > 8) {
        sim_json_error(&warning, sim_json_get(root, "bc"),
                       "with this mass and diameter it means %.2g times the drag of the standard "
                       "shape; are they in kg and m, and is it in lb/in^2?",
                       form);
        warner.report(&warning, warner.user);
    }
    float stability = sim_round_stability(&shot->round, shot->air.density);
    if (shot->round.twist != 0 && stability < 1) {
        sim_json_error(&warning, sim_json_get(root, "twist"),
                       "the round tumbles, since its stability is %.3g; it needs a turn in less "
                       "than %.3g m",
                       stability, fabsf(shot->round.twist) * sqrtf(stability));
        warner.report(&warning, warner.user);
    }
    if (sim_read_float(root, "azimuth") != 0 && !sim_json_get(root, "latitude")) {
        sim_json_error(&warning, sim_json_get(root, "azimuth"),
                       "it has no effect without \"latitude\"");
        warner.report(&warning, warner.user);
    }
}

sim_status sim_read_shot(sim_pool *pool, const char *path, sim_warner warner, sim_range_shot *shot,
                         const cJSON **ranges, sim_error *err) {
    cJSON *root;
    SIM_TRY(read_tree(pool, path, &root, err));
    *shot = (sim_range_shot){.sight_height = sim_read_float(root, "sight_height")};
    if (!sim_json_get(root, "drag_model"))
        return sim_json_fail(
            err, root, "\"drag_model\" is missing; expected \"G1\", \"G7\", \"pejsa\" or \"none\"");
    SIM_TRY(sim_read_round(root, false, &shot->round, err));
    SIM_TRY(sim_read_air(root, sim_read_angle(root, "azimuth"), &shot->air, err));
    float wind[2];
    sim_read_floats(root, "wind", wind, 2);
    shot->air.wind = (sim_vec3){wind[0], 0, wind[1]};
    *ranges = sim_json_get(root, "ranges");
    warn_of_slips(root, shot, warner);
    return read_elevation(root, shot, err);
}
