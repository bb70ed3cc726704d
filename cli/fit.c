#include "json.h"
#include "options.h"
#include "report.h"

#include <inttypes.h>
#include <islesim/inspect/fit.h>
#include <string.h>

static const double degrees_per_radian = 57.29577951308232;

typedef struct printer {
    json_writer json;
    const char *description;
    uint32_t count;
} printer;

static void print_point(json_writer *json, const char *key, sim_vec3 point) {
    json_array(json, key, JSON_LINE);
    json_float(json, NULL, point.x);
    json_float(json, NULL, point.y);
    json_float(json, NULL, point.z);
    json_close(json);
}

static void print_part(const sim_fit_part *part, void *user) {
    printer *out = user;
    json_writer *json = &out->json;
    if (out->count++ == 0) {
        json_object(json, NULL, JSON_BLOCK);
        json_string(json, "description", out->description);
        json_array(json, "parts", JSON_BLOCK);
    }
    json_object(json, NULL, JSON_LINE);
    json_string(json, "shape", part->point_count ? "hull" : "box");
    if (part->point_count) {
        json_array(json, "points", JSON_LINE);
        for (uint32_t i = 0; i < part->point_count; i++) print_point(json, NULL, part->points[i]);
        json_close(json);
    } else {
        print_point(json, "at", part->at);
        print_point(json, "size", part->sides);
        if (part->yaw != 0) json_rounded(json, "yaw", part->yaw * degrees_per_radian, 3);
    }
    json_close(json);
}

static void print_report_json(json_writer *json, const sim_fit_report *report) {
    json_object(json, "report", JSON_BLOCK);
    json_integer(json, "triangles", report->triangles);
    json_integer(json, "vertices", report->vertices);
    json_integer(json, "covered", report->covered);
    json_float(json, "volume", (float)report->volume);
    if (report->closed)
        json_float(json, "mesh_volume", (float)report->mesh_volume);
    else
        json_null(json, "mesh_volume");
    json_float(json, "largest_gap", (float)report->largest_gap);
    json_float(json, "mean_gap", (float)report->mean_gap);
    json_close(json);
}

static void print_report(const sim_fit_report *report, uint32_t count, bool boxes) {
    const char *noun = boxes ? (count == 1 ? "box covers" : "boxes cover")
                             : (count == 1 ? "hull covers" : "hulls cover");
    fprintf(stderr, "%" PRIu32 " %s %" PRIu32 " of %" PRIu32 " vertices.\n", count, noun,
            report->covered, report->vertices);
    fprintf(stderr, "Volume: %.4g m^3; ", report->volume);
    if (report->closed)
        fprintf(stderr, "the mesh encloses %.4g m^3.\n", report->mesh_volume);
    else
        fprintf(stderr, "the mesh is open, so it has none to compare.\n");
    fprintf(stderr, "Gap to the mesh: %.3g m on average, %.3g m at most.\n", report->mean_gap,
            report->largest_gap);
}

static option count_option(const char *name, const char *help, uint64_t *count) {
    return (option){
        .name = name, .value = "N", .help = help, .whole = count, .least = 1, .most = SIM_FIT_MOST};
}

static exit_status fit(char **words) {
    uint64_t boxes = 0, hulls = 0;
    const option options[] = {
        count_option("--boxes", "Fit at most N upright boxes", &boxes),
        count_option("--hulls", "Fit at most N convex hulls; by default as many as it needs",
                     &hulls),
    };
    arguments parsed;
    if (!options_parse(&fit_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;
    if (boxes && hulls) return fail(EXIT_BAD_INPUT, "fit takes --boxes or --hulls, not both");

    const char *path = parsed.operands[0], *slash = strrchr(path, '/');
    char description[300];
    snprintf(description, sizeof description, "Fitted to %s", slash ? slash + 1 : path);
    printer out = {.json = {.to = stdout}, .description = description};
    sim_fit_def def = {.size = sizeof def,
                       .path = path,
                       .boxes = boxes > 0,
                       .most = (uint32_t)(boxes + hulls),
                       .receive = print_part,
                       .user = &out};
    sim_fit_report report = {.size = sizeof report};
    sim_error error;
    if (sim_inspect_fit(&def, &report, &error) != SIM_OK) return fail_with(&error);
    json_close(&out.json);
    if (parsed.json) print_report_json(&out.json, &report);
    json_close(&out.json);
    fflush(stdout); /* so that on a terminal the report comes last */
    if (!parsed.json) print_report(&report, out.count, def.boxes);
    return EXIT_DONE;
}

const command fit_command = {"fit", "MESH.obj",
                             "Fit collision volumes to a mesh, and print a model", fit};
