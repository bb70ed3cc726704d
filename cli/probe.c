#include "json.h"
#include "load.h"
#include "report.h"
#include "text.h"

#include <islesim/queries.h>
#include <string.h>

static const double degrees_per_radian = 57.29577951308232;

/* Examines the surface at X,Z or X,Y,Z. */
static exit_status probe_place(const sim_level *level, const char *flag, const number_list *place,
                               sim_probe *probe) {
    sim_vec3 at = {(float)place->values[0], (float)place->values[1],
                   (float)place->values[place->count - 1]};
    *probe = (sim_probe){.size = sizeof *probe};
    sim_error error;
    if (sim_level_probe(level, at, place->count != 3, probe, &error) == SIM_OK) return EXIT_DONE;
    snprintf(error.json_path, sizeof error.json_path, "%s", flag);
    return fail_with(&error);
}

static void json_index(json_writer *json, const char *key, int32_t index) {
    if (index < 0)
        json_null(json, key);
    else
        json_integer(json, key, index);
}

static void print_surface_json(const sim_probe *probe) {
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_LINE);
    json_float(&json, "height", probe->height);
    json_rounded(&json, "slope", probe->slope * degrees_per_radian, 4);
    json_bool(&json, "walkable", probe->walkable);
    json_index(&json, "region", probe->region);
    json_index(&json, "component", probe->component);
    json_bool(&json, "sea", probe->sea);
    json_close(&json);
}

static exit_status describe_surface(const sim_level *level, const number_list *at, bool as_json) {
    sim_probe probe;
    TRY(probe_place(level, "--at", at, &probe));
    if (as_json) {
        print_surface_json(&probe);
        return EXIT_DONE;
    }
    printf("Height %.3f m, slope %.1f degrees, %s%s", probe.height,
           probe.slope * degrees_per_radian, probe.sea ? "under the sea, " : "",
           probe.walkable ? "walkable" : "not walkable");
    if (probe.region >= 0) printf(", region %d, component %d", probe.region, probe.component);
    printf(".\n");
    return EXIT_DONE;
}

static exit_status point_of(const sim_level *level, const char *flag, const number_list *place,
                            sim_vec3 *point) {
    *point = (sim_vec3){(float)place->values[0], (float)place->values[1],
                        (float)place->values[place->count - 1]};
    if (place->count == 3) return EXIT_DONE;
    sim_probe ground;
    TRY(probe_place(level, flag, place, &ground));
    point->y = ground.height;
    return EXIT_DONE;
}

static bool is_listed(const sim_hit *hit) {
    return strcmp(hit->what, "terrain") != 0;
}

/* `hit` is NULL for a miss. */
static void print_hit_json(const sim_hit *hit) {
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_LINE);
    json_bool(&json, "hit", hit != NULL);
    if (hit)
        json_float(&json, "distance", hit->distance);
    else
        json_null(&json, "distance");
    json_string(&json, "what", hit ? hit->what : NULL);
    if (hit && is_listed(hit)) json_integer(&json, "index", hit->index);
    if (hit && hit->name) json_string(&json, "name", hit->name);
    json_close(&json);
}

static void print_hit(const sim_hit *hit) {
    if (!hit) {
        printf("Nothing is in the way.\n");
        return;
    }
    if (is_listed(hit))
        printf("Hits %s %u", hit->what, hit->index);
    else
        printf("Hits the %s", hit->what);
    if (hit->name) {
        printf(" (");
        text_print(stdout, hit->name);
        printf(")");
    }
    printf(" after %.3f m.\n", hit->distance);
}

static exit_status describe_ray(const sim_level *level, const number_list *from,
                                const number_list *to, bool as_json) {
    sim_vec3 start, end;
    TRY(point_of(level, "--ray", from, &start));
    TRY(point_of(level, "--to", to, &end));
    sim_hit hit = {.size = sizeof hit};
    sim_query query;
    sim_query_init(&query, sizeof query, level);
    sim_error error;
    if (sim_query_cast(&query, &(sim_segment){start, end}, 1, &hit, &error) != SIM_OK)
        return fail_with(&error);
    const sim_hit *found = hit.what ? &hit : NULL;
    if (as_json)
        print_hit_json(found);
    else
        print_hit(found);
    return EXIT_DONE;
}

static exit_status probe(char **words) {
    text_list settings = {0};
    number_list at = {0}, from = {0}, to = {0};
    const option options[] = {
        place_option("--at", "Examine the terrain, or the highest surface at or below Y", &at),
        place_option("--ray", "Cast a ray from here; without Y, from the ground", &from),
        place_option("--to", "Where the ray ends", &to),
        set_option(&settings),
    };
    arguments parsed;
    if (!options_parse(&probe_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;
    if (at.count ? from.count || to.count : !from.count || !to.count)
        return fail(EXIT_BAD_INPUT, "probe needs either --at X,Z or --ray X,Y,Z --to X,Y,Z");

    sim_level_def def = scenario_def(parsed.operands[0], settings);
    sim_level *level = NULL;
    TRY(load_level(&def, &level));
    exit_status status = at.count ? describe_surface(level, &at, parsed.json)
                                  : describe_ray(level, &from, &to, parsed.json);
    sim_level_destroy(level);
    return status;
}

const command probe_command = {"probe", "SCENARIO", "Examine a place in a level, or cast a ray",
                               probe};
