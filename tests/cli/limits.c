/* Holds docs/limits.md to the constants, and the program to that page within 1 GB. Refusals that
 * take a second to reach are in scripts/accept.d/limits.sh. */
#include "../../cli/capacities.h"
#include "../support/files.h"
#include "base/parallel.h"
#include "io/heightmap/heightmap.h"
#include "io/heightmap/raster.h"
#include "io/json/json.h"
#include "io/obj/obj.h"
#include "io/scenario/keys.h"
#include "io/trace/source.h"
#include "nav/markers/waymarkers.h"
#include "nav/tables/tables.h"
#include "program.h"
#include "rules/machinery/plan.h"
#include "world/blueprint.h"
#include "world/bots/plan.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define IN_1_GB(...) program_run((program_setup){.address_space = 1 << 30}, WORDS(__VA_ARGS__))

enum { KIB = 1 << 10, MIB = 1 << 20 };

static const struct row {
    const char *start;
    double most;
    const char *unit;
} rows[] = {
    {"Side of a world", SIM_MAX_EXTENT, " m"},
    {"Entities", SIM_MAX_ENTITIES, ""},
    {"Ticks in a run", SIM_MAX_TICKS, ""},
    {"Species", SIM_MAX_SPECIES, ""},
    {"Bots", SIM_MAX_BOTS, ""},
    {"Kinds of event", SIM_MAX_EVENTS, ""},
    {"Shapes in all props", SIM_MAX_SOLIDS, ""},
    {"Doors", SIM_MAX_DOORS, ""},
    {"Rigid bodies", SIM_MAX_RIGID_BODIES, ""},
    {"Joints", SIM_MAX_JOINTS, ""},
    {"Cells of `navigation.spacing` on land", SIM_MAX_MARKER_CELLS, ""},
    {"Cells of `navigation.spacing` along", SIM_MAX_MARKER_SIDE, ""},
    {"Waymarkers in a `table`", SIM_MAX_TABLE_NODES, ""},
    {"Threads", SIM_MAX_THREADS, ""},
    {"Text", SIM_MAX_SCENARIO_BYTES, " MiB"},
    {"JSON values, with defaults", SIM_JSON_MAX_VALUES, ""},
    {"Nesting of lists", SIM_JSON_MAX_DEPTH, ""},
    {"Keys of one object", SIM_JSON_MAX_KEYS, ""},
    {"Files in a chain", SIM_MAX_EXTENDS, ""},
    {"A name", SIM_MAX_NAME_BYTES, " bytes"},
    {"States and nodes", SIM_MAX_NODES, ""},
    {"Nesting of nodes", SIM_MAX_NODE_DEPTH - 1, ""},
    {"Nesting of the states", SIM_MAX_BRAIN_DEPTH - 1, ""},
    {"Variables", SIM_MAX_VARIABLES, ""},
    {"A brain's state", 4 * SIM_MAX_FRAME_WORDS, " KiB"},
    {"All brains", SIM_MAX_BRAIN_BYTES, " MiB"},
    {"Names that brains ask", SIM_MAX_DOINGS, ""},
    {"A host's own words", SIM_MAX_HOST_WORDS, ""},
    {"All such files", SIM_MAX_ASSET_BYTES, " MiB"},
    {"Samples of a heightmap", SIM_MAX_RASTER_SAMPLES, ""},
    {"Samples along", SIM_MAX_RASTER_SIDE, ""},
    {"A height", SIM_MAX_ELEVATION, " m"},
    {"Pixels along", SIM_MAX_TEXTURE_SIDE, ""},
    {"Different meshes", SIM_MAX_MESHES, ""},
    {"An OBJ file", SIM_MAX_OBJ_BYTES, " MiB"},
    {"Vertices", SIM_MAX_OBJ_VERTICES, ""},
    {"Triangles of a mesh", SIM_MAX_OBJ_TRIANGLES, ""},
    {"Corners", SIM_MAX_OBJ_CORNERS, ""},
    {"Triangles of all props", SIM_MAX_PLACED_TRIANGLES, ""},
    {"A trace's header", SIM_MAX_HEADER_BYTES, " MiB"},
    {"Any other line", SIM_MAX_LINE_BYTES, " MiB"},
    {"Sweeps", MAX_SWEEPS, ""},
    {"Variants", MAX_VARIANTS, ""},
    {"Runs", MAX_RUNS, ""},
    {"Jobs", MAX_JOBS, ""},
    {"A `.map`", MAX_INPUT_BYTES, " MiB"},
    {"JSON values in results", MAX_JSON_VALUES, ""},
    {"Cells along a side of a `.map`", MAX_GRID_SIDE, ""},
    {"A request", MAX_REQUEST_BYTES, " KiB"},
};

static const char *with_commas(long number) {
    if (number < 1000) return formatted("%ld", number);
    return formatted("%s,%03ld", with_commas(number / 1000), number % 1000);
}

Test(limits, the_page_gives_each_constant_and_no_other_figure) {
    const char *line = read_file(SOURCE_DIR "/docs/limits.md", NULL);
    const char *end = strstr(line, "\n## Under");
    size_t count = 0;
    while ((line = strstr(line, "\n| ")) && line < end) {
        line += strlen("\n| ");
        if (!strncmp(line, "What |", strlen("What |"))) continue;
        cr_assert_lt(count, SIM_COUNT(rows), "no constant for %.60s", line);
        const struct row *row = &rows[count++];
        long each = !strcmp(row->unit, " MiB") ? MIB : !strcmp(row->unit, " KiB") ? KIB : 1;
        const char *figure =
            formatted("| %s%s |\n", with_commas((long)row->most / each), row->unit);
        cr_assert_eq((long)row->most % each, 0);
        cr_assert(!strncmp(line, row->start, strlen(row->start)), "expected %s", row->start);
        cr_expect(!strncmp(strchr(line, '|'), figure, strlen(figure)), "%s %s", row->start, figure);
    }
    cr_expect_eq(count, SIM_COUNT(rows));
}

/* `item` again and again with commas between. A # in it becomes the item's number. */
static const char *repeated(const char *item, int count) {
    char *text = NULL;
    size_t size = 0;
    FILE *to = open_memstream(&text, &size);
    for (int i = 0; i < count; i++) {
        if (i > 0) fputc(',', to);
        for (const char *at = item; *at; at++) *at == '#' ? fprintf(to, "%d", i) : fputc(*at, to);
    }
    fclose(to);
    const char *kept = formatted("%s", text);
    free(text);
    return kept;
}

/* Turns ' into ". */
static void write_json(const char *name, const char *text) {
    char *copy = (char *)formatted("%s", text);
    for (char *at = copy; (at = strchr(at, '\'')); at++) *at = '"';
    scratch_text(name, copy);
}

static void write_scenario(const char *keys) {
    write_json("s.json", formatted("{'format': 1, 'ticks': 2, %s}", keys));
}

static void assert_scenario_refused(const char *keys, const char *message) {
    write_scenario(keys);
    assert_refused(IN_1_GB("run", "s.json"), 2, message);
}

/* Zeros that take no room on the disk follow the text. */
static void write_sparse(const char *name, const char *text, off_t bytes) {
    cr_assert_eq(truncate(scratch_text(name, text), bytes), 0);
}

Test(limits, counts_and_sizes_are_refused) {
    static const char *const cases[][2] = {
        {"'terrain': {'size': 8193}", "1 to 8192 m"},
        {"'capacity': 4194305", "1 to 4194304"},
        {"'food': [{'count': 1e18}]", "0 to 4194304"},
        {"'food': [{'count': 4194304}, {'count': 1}]", "more than 4194304 entities"},
        {"'players': [{'count': 1025, 'bot': 'hunter'}]", "more than 1024 bots"},
        {"'navigation': {'spacing': 0.25}", "navigation.spacing: expected at least 0.5 m"},
        {"'terrain': {'size': [8192, 8]}, 'navigation': {'spacing': 1}", "at least 4 m"},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++) assert_scenario_refused(cases[i][0], cases[i][1]);
    assert_scenario_refused(formatted("'models': {%s}", repeated("'m#': 0", SIM_JSON_MAX_KEYS + 1)),
                            "at most 8192 keys");
    assert_scenario_refused(
        formatted("'props': [%s]",
                  repeated("{'name': 'd', 'door': 'open', 'size': [1, 1, 1], 'at': [1, 1]}",
                           SIM_MAX_DOORS + 1)),
        "at most 4096 doors");
    char brackets[100000] = "";
    memset(brackets, '[', sizeof brackets - 1);
    assert_scenario_refused(formatted("'props': %s", brackets), "nest more than 64 deep");
}

Test(limits, headers_that_claim_a_huge_size_are_refused) {
    uint8_t png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x7f\xff\0\0\x7f\xff\x01\0\0\0\0"
                    "SUM.\0\0\0\0IDAT";
    uLong sum = crc32(0, png + 12, 17);
    for (int i = 0; i < 4; i++) png[29 + i] = (uint8_t)(sum >> (24 - 8 * i));
    scratch_bytes("a.png", png, sizeof png);
    assert_scenario_refused("'terrain': {'heightmap': 'a.png'}", "32767 x 32767 samples is over");
    assert_scenario_refused("'terrain': {'texture': 'a.png'}", "limit of 16384 a side");

    scratch_text("a.asc", "ncols 30000 nrows 30000 cellsize 1 0");
    assert_scenario_refused("'terrain': {'heightmap': 'a.asc'}", "30000 x 30000 samples is over");
    scratch_text("a.asc", "ncols 2 nrows 2 cellsize 4000 1 1 1 1");
    assert_scenario_refused("'terrain': {'heightmap': 'a.asc', 'cell_size': 0.01}",
                            "make 400001 x 400001 samples, over the limit");

    scratch_text("a.map", "type octile\nheight 2000000000\nwidth 2000000000\nmap\n.\n");
    assert_refused(IN_1_GB("path", "a.map", "--from=0,0", "--to=0,0"), 2, "1 to 8192 cells");
}

Test(limits, huge_files_are_refused_unread) {
    const off_t huge = (off_t)50 << 30;
    write_sparse("big", "", huge);
    assert_refused(IN_1_GB("run", "big"), 2, "over the limit of 64 MiB");
    assert_refused(IN_1_GB("plot", "big", "--out", "p.png"), 2, "over the limit of 256 MiB");
    assert_refused(IN_1_GB("fit", "big"), 2, "over the limit of 256 MiB");
    assert_refused(IN_1_GB("replay", "big"), 2, "not a trace");
    assert_scenario_refused("'extends': 'big'", "over the limit of 64 MiB");
    assert_scenario_refused("'terrain': {'heightmap': 'big'}", "over the limit of 512 MiB");

    write_scenario("'terrain': {'size': 16}");
    write_sparse("s.navcache", "islepath", huge);
    program_result run = IN_1_GB("run", "s.json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    assert_contains(run.err, "s.navcache is damaged");
}

Test(limits, a_scenario_names_no_endless_file) {
    static const char *const namings[] = {
        "'extends': 'endless'",
        "'models': {'m': 'endless'}",
        "'terrain': {'heightmap': 'endless'}",
        "'terrain': {'texture': 'endless'}",
        "'navigation': {'mesh': 'endless'}",
        "'props': [{'mesh': 'endless', 'at': [1, 1]}]",
    };
    const char *path = scratch_path("endless");
    cr_assert_eq(mkfifo(path, 0600), 0);
    for (size_t i = 0; i < SIM_COUNT(namings); i++)
        assert_scenario_refused(namings[i], "got a pipe or a device");
    assert_scenario_refused("'terrain': {'heightmap': '/dev/zero'}", "got a pipe or a device");
    assert_refused(IN_1_GB("replay", "/dev/zero"), 2, "not a trace");
}

Test(limits, text_that_is_included_or_inherited_counts_each_time) {
    const char *message = "with all that it includes and inherits, the scenario is over the limit";
    write_json("m.json", formatted("{'parts': [{'size': [1, 1, 1]}]} //%*s", MIB, ""));
    assert_scenario_refused(formatted("'models': {%s}", repeated("'m#': 'm.json'", 4000)), message);
    assert_scenario_refused(
        formatted("'species': {'a': {'extends': 'spawn', 'remarks': {'lines': ['%*s']}}, %s}",
                  2 * MIB, "", repeated("'b#': {'extends': 'a'}", 40)),
        message);
    for (int i = 0; i <= SIM_MAX_EXTENDS; i++)
        write_json(formatted("%d.json", i), formatted("{'extends': '%d.json'}", i + 1));
    assert_scenario_refused("'extends': '0.json'", "more than 16 deep");
}

static const char *fan(const char *name, const char *subtree) {
    return formatted("'%s': {'do': {'sequence': [%s]}}", name,
                     repeated(formatted("{'subtree': '%s'}", subtree), SIM_MAX_CHILDREN));
}

Test(limits, subtrees_count_each_time) {
    const char *leaf = formatted("'z': {'states': {'s': {'transitions': [%s]}}}",
                                 repeated("{'when': ['hunger', 'hunger'], 'to': 's'}", 64));
    const char *wide = formatted("%s, %s, %s", leaf, fan("y", "z"), fan("x", "y"));
    assert_scenario_refused(formatted("'brains': {%s, %s}", wide, fan("a", "x")),
                            "at most 8192 states and nodes");
    assert_scenario_refused(
        formatted("'brains': {%s, %s}", wide, repeated("'a#': {'do': {'subtree': 'x'}}", 200)),
        "the brains are over the limit of 32 MiB");
}

Test(limits, a_door_that_triggers_name_again_and_again_is_listed_once) {
    const char *doors =
        repeated("{'name': 'd', 'door': 'open', 'size': [1, 1, 1], 'at': [#, 1]}", 2000);
    const char *trigger = formatted("{'at_most': 0, 'open': [%s]}", repeated("'d'", 256));
    write_scenario(formatted("'terrain': {'size': [2000, 4]}, 'props': [%s], 'triggers': [%s]",
                             doors, repeated(trigger, 600)));
    program_result run = IN_1_GB("run", "s.json", "--ticks", "0");
    cr_assert_eq(run.status, 0, "%s", run.err);
}

Test(limits, a_trace_cannot_claim_more_than_a_world_has) {
    write_scenario("'terrain': {'size': 16}");
    cr_assert_eq(IN_1_GB("run", "s.json", "--trace", "t.jsonl").status, 0);
    const char *trace = read_file(scratch_path("t.jsonl"), NULL);
    const char *cases[][2] = {
        {"{'type': 'asset', 'name': 'a', 'size': 4000000000, 'offset': 0, 'data': 'AAAA'}",
         "over the limit of 512 MiB"},
        {formatted("{'type': 'frame', 'bodies': [%s]}", repeated("{}", SIM_MAX_RIGID_BODIES + 1)),
         "no more bodies than a world can hold"},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++) {
        write_json("line", cases[i][0]);
        scratch_text("u.jsonl", formatted("%.*s\n%s\n", (int)strcspn(trace, "\n"), trace,
                                          read_file(scratch_path("line"), NULL)));
        assert_refused(IN_1_GB("replay", "u.jsonl"), 2, cases[i][1]);
    }
}

Test(limits, a_huge_batch_is_refused_before_it_loads_anything) {
    assert_refused(IN_1_GB("batch", "s.json", "--seeds=0..18446744073709551615", "--out=b"), 2,
                   "at most 100000000 runs");
    const char *ticks = formatted("--sweep=ticks=%s", repeated("#", 101));
    assert_refused(IN_1_GB("batch", "s.json", "--seeds=1..1000000", ticks, "--out=b"), 2,
                   "at most 100000000 runs");
    assert_refused(IN_1_GB("batch", "s.json", "--seeds=1..1", ticks, "--out=b",
                           formatted("--sweep=capacity=%s", repeated("#", 100))),
                   2, "at most 10000 variants");
}

/* The bake of this land has work for over 128 threads, whose stacks alone would fill 1 GB. */
Test(limits, the_most_threads_and_jobs_work_in_1_gb) {
    write_scenario(
        "'navigation': {'spacing': 2.5}, 'creatures': [{'species': 'spawn', 'count': 20}]");
    const cJSON *run = json_output(IN_1_GB("run", "s.json", "--threads=256", "--json"), 0);
    write_scenario("'terrain': {'size': 32}, 'creatures': [{'species': 'spawn', 'count': 4}]");
    const cJSON *batch = json_output(
        IN_1_GB("batch", "s.json", "--seeds=1..140", "--jobs=1024", "--out=b", "--json"), 0);
    cr_expect_eq(number_at(run, "ticks"), 2);
    cr_expect_eq(number_at(batch, "variants.0.runs"), 140);
}
