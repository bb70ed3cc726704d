/* A file as people save it gives what the clean file gives, or a message that names the cause.
 * The grids and their queries are in paths/readers.c. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "program.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <islesim/inspect/shot.h>
#include <islesim/islesim.h>
#include <locale.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const char scenario[] =
    "{\n\"extends\": \"base.json\",\n\"ticks\": 100,\n"
    "\"terrain\": {\"heightmap\": \"hill.asc\", \"texture\": null},\n"
    "\"models\": {\"crate\": \"crate.model.json\"},\n"
    "\"props\": [{\"model\": \"crate\", \"at\": [12.5, 10]},\n"
    "  {\"mesh\": \"wedge.obj\", \"at\": [8, 12], \"collision\": \"triangles\"}],\n"
    "\"creatures\": [{\"name\": \"guard\", \"species\": \"sentry\", \"at\": [4, 4.5]},\n"
    "  {\"species\": \"walker\", \"count\": 10, \"area\": [2, 6, 18, 15], \"goal\": [9, 18]}]\n}\n";
static const char base[] = "{\n\"format\": 1,\n\"seed\": 7\n}\n";
static const char model[] = "{\n\"parts\": [{\"size\": [2.5, 1.5, 2]}]\n}\n";
static const char grid[] = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10.5\n"
                           "nodata_value -9999\n1.5 2 2.25\n0.5 1 1.75\n0 0.25 1e0\n";
static const char mesh[] = "o wedge\nv 0 0 0\nv 2.5 0 0\nv 2.5 0 2\nv 0 0 2\nv 0 1.5 0\n"
                           "v 2.5 1.5 0\nf 1 5 6 2\nf 4 3 6 5\nf 1 4 5\nf 2 6 3\n";

static const struct {
    const char *name, *text;
} files[] = {{"s.json", scenario},
             {"base.json", base},
             {"crate.model.json", model},
             {"hill.asc", grid},
             {"wedge.obj", mesh}};
enum { JSON_FILES = 3 };

static void write_clean_files(void) {
    for (size_t i = 0; i < COUNT(files); i++) scratch_text(files[i].name, files[i].text);
}

TestSuite(saved_files, .init = write_clean_files);

static uint64_t hash_of(const char *name, const char *setting) {
    sim_world *world = world_in(level_at(scratch_path(name), WORDS(setting)), 7);
    run_ticks(world, 20);
    uint64_t hash = sim_world_hash(world);
    release_worlds();
    return hash;
}

static uint64_t hash_now(void) {
    return hash_of("s.json", NULL);
}

static const char *in_capitals(const char *text) {
    char *capitals = (char *)formatted("%s", text);
    for (char *at = capitals; *at; at++) *at = (char)toupper((unsigned char)*at);
    return capitals;
}

static const char *with_remarks(const char *json) {
    const char *commas = replaced(replaced(json, "]", ",]"), "}", ",}");
    return replaced(replaced(commas, "\n", " // \"São\" /*\r\n"), ":", "/* : */:");
}

/* Or the tests below could not fail. */
Test(saved_files, the_hash_depends_on_each_file) {
    uint64_t clean = hash_now();
    for (size_t i = 0; i < COUNT(files); i++) {
        if (files[i].text == base) continue; /* nothing loads without its "format" */
        scratch_text(files[i].name, replaced(files[i].text, "2.5", "6.5"));
        if (files[i].text == grid) scratch_text("hill.asc", replaced(grid, "1.75", "1.7"));
        cr_expect_neq(hash_now(), clean, "%s", files[i].name);
        write_clean_files();
    }
}

Test(saved_files, a_scenario_its_base_and_its_model_may_have_any_encoding) {
    uint64_t clean = hash_now();
    for (saved_encoding encoding = 0; encoding < SAVED_ENCODINGS; encoding++) {
        for (size_t i = 0; i < JSON_FILES; i++)
            scratch_saved(files[i].name, with_remarks(files[i].text), encoding);
        cr_expect_eq(hash_now(), clean, "encoding %d", encoding);
    }
}

Test(saved_files, any_file_may_have_any_line_ends_tabs_blank_lines_and_a_mark) {
    static const char *const changes[][2] = {
        {"\n", "\r\n"}, {"\n", "\r"}, {" ", "\t"}, {"\n", " \n\n\t\r\n  "}};
    uint64_t clean = hash_now();
    for (size_t change = 0; change < COUNT(changes); change++) {
        for (size_t i = 0; i < COUNT(files); i++)
            scratch_saved(files[i].name,
                          replaced(files[i].text, changes[change][0], changes[change][1]),
                          change % 2 ? SAVED_UTF8 : SAVED_UTF8_MARKED);
        cr_expect_eq(hash_now(), clean, "change %zu", change);
    }
}

Test(saved_files, a_count_may_have_an_exponent_or_a_point) {
    static const char *const tens[] = {"1e1", "1E+1", "10.0", "0.1e2", "100e-1"};
    uint64_t clean = hash_now();
    for (size_t i = 0; i < COUNT(tens); i++) {
        const char *count = formatted("\"count\": %s", tens[i]);
        scratch_text("s.json",
                     replaced(replaced(scenario, "\"count\": 10", count), "100,", "1e2,"));
        cr_expect_eq(hash_now(), clean, "%s", tens[i]);
    }
    cr_expect_eq(number_at(json_output(ISLESIM("run", "s.json", "--json"), 0), "ticks"), 100);
    assert_refused(ISLESIM("run", "s.json", "--set", "ticks=1.05e1"), 2, "expected a whole number");
}

Test(saved_files, names_and_folders_may_hold_spaces_and_any_letters) {
    static const char folder[] = "My files, São Tomé (島)";
    uint64_t clean = hash_now();
    cr_assert_eq(mkdir(scratch_path(folder), 0777), 0);
    const char *text = replaced(scenario, "guard", "страж \\ud83c\\udf4e");
    text = replaced(replaced(text, "hill", "colline é"), "crate", "箱");
    for (size_t i = 0; i < COUNT(files); i++) {
        const char *name = replaced(replaced(files[i].name, "hill", "colline é"), "crate", "箱");
        scratch_text(formatted("%s/%s", folder, name), i == 0 ? text : files[i].text);
    }
    const char *path = formatted("%s/s.json", folder),
               *trace = formatted("%s/é t.JSONL.GZ", folder);
    cr_expect_eq(hash_of(path, NULL), clean);

    const cJSON *run = json_output(ISLESIM("run", path, "--trace", trace, "--json"), 0);
    cr_expect_str_eq(string_at(run, "hash"),
                     string_at(json_output(ISLESIM("run", "s.json", "--json"), 0), "hash"));
    cr_expect_arr_eq(read_file(scratch_path(trace), NULL), "\x1f\x8b", 2);
    assert_contains(ISLESIM("why", trace, "--agent", "страж 🍎", "--tick", "5").out, "страж 🍎");
}

static const char *write_png(const char *name, size_t *size) {
    const uint8_t pixels[] = {0, 9, 20, 3, 7, 25, 19, 8, 1};
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 3, .height = 3};
    cr_assert(png_image_write_to_file(&image, scratch_path(name), 0, pixels, 0, NULL));
    return read_file(scratch_path(name), size);
}

static uint64_t hash_on(const char *heightmap) {
    return hash_of("s.json", formatted("terrain={\"heightmap\": \"%s\", \"size\": 21, "
                                       "\"height\": [0, 2], \"sea_level\": -1}",
                                       heightmap));
}

static void write_in_capitals(void) {
    scratch_text("HILL.ASC", in_capitals(grid));
    scratch_text("WEDGE.OBJ", in_capitals(mesh));
    const char *text = replaced(scenario, "hill.asc", "HILL.ASC");
    scratch_text("S.JSON", replaced(text, "wedge.obj", "WEDGE.OBJ"));
}

Test(saved_files, keywords_and_endings_may_be_in_capitals) {
    write_in_capitals();
    cr_expect_eq(hash_of("S.JSON", NULL), hash_now());

    static const char *const names[] = {"a.png", "n00e006.hgt", "a.raw", "a.r16"};
    for (size_t i = 0; i < COUNT(names); i++) {
        size_t size = 8;
        const char *bytes = i == 0 ? write_png("a.png", &size) : "\0\1\0\3\0\2\0\5";
        scratch_bytes(names[i], bytes, size);
        scratch_bytes(in_capitals(names[i]), bytes, size);
        cr_expect_eq(hash_on(in_capitals(names[i])), hash_on(names[i]), "%s", names[i]);
    }
}

static void keep_row(const sim_shot_row *row, void *text) {
    *(const char **)text = formatted("%s %ld", *(const char **)text, (long)(row->drop * 1e6f));
}

/* Goes through each of the library's readers and writers of numbers, and returns what they gave. */
static const char *host_everything(void) {
    sim_error error;
    sim_level *level = level_at(scratch_path("S.JSON"), WORDS("props.0.yaw=12.5"));
    sim_world *world = world_in(level, 7);
    sim_recorder_def recording;
    sim_recorder_def_init(&recording, sizeof recording);
    recording.path = scratch_path("t.jsonl");
    sim_recorder *recorder = NULL;
    cr_assert_eq(sim_recorder_open(&recording, world, &recorder, &error), SIM_OK);
    run_ticks(world, 20);
    cr_assert_eq(sim_recorder_close(recorder, &error), SIM_OK);

    sim_trace_def trace;
    sim_trace_def_init(&trace, sizeof trace, recording.path);
    sim_why_def question;
    sim_why_def_init(&question, sizeof question, &trace);
    question.id = 3;
    question.tick = 10;
    sim_explanation *answer = NULL;
    cr_assert_eq(sim_why(&question, &answer, &error), SIM_OK, "%s", error.message);
    cr_assert(answer->simulated);
    const char *all =
        formatted("%s%s%s", read_file(recording.path, NULL), answer->text, answer->json);
    sim_explanation_destroy(answer);

    const char *drops = "";
    sim_shot_def shot = {.size = sizeof shot,
                         .path = SOURCE_DIR "/examples/shot.json",
                         .receive = keep_row,
                         .user = &drops};
    cr_assert_eq(sim_inspect_shot(&shot, NULL, &error), SIM_OK, "%s", error.message);

    sim_level_def wrong;
    sim_level_def_init(&wrong, sizeof wrong);
    wrong.text = "{\"format\": 1, \"species\": {\"sentry\": {\"radius\": 0.001}}}";
    cr_assert_eq(sim_level_create(&wrong, &level, &error), SIM_ERR_INVALID);
    return formatted("%s%s%s", all, drops, error.message);
}

/* Turkish has a decimal comma, and its lower case of I is not i. Few machines have it installed. */
Test(saved_files, no_locale_of_a_host_or_a_user_changes_a_byte) {
    write_in_capitals();
    const char *usual = host_everything();
    const char *const *command = WORDS("probe", "S.JSON", "--at", "4.5,6.25");
    const char *printed = program_run((program_setup){0}, command).out;
    assert_contains(printed, "Height 1.");

    setenv("LOCPATH", scratch_path(""), 1);
    if (system("localedef -i tr_TR -f ISO-8859-9 \"$LOCPATH/tr_TR\" 2>/dev/null") != 0 ||
        !setlocale(LC_ALL, "tr_TR"))
        cr_skip_test("localedef cannot build a Turkish locale here");
    cr_assert(strcmp(formatted("%.1f", 1.5), "1,5") == 0 && tolower('I') != 'i');
    cr_expect(strcmp(host_everything(), usual) == 0);
    cr_expect_str_eq(formatted("%.1f", 1.5), "1,5");

    setenv("LC_ALL", "tr_TR", 1);
    cr_expect_str_eq(program_run((program_setup){0}, command).out, printed);
}

Test(saved_files, a_shot_a_control_script_and_a_batch_folder_read_alike_from_windows) {
    const char *shot = read_file(SOURCE_DIR "/examples/shot.json", NULL);
    scratch_text("shot.json", shot);
    scratch_saved("SHOT 2.JSON", with_remarks(shot), SAVED_UTF16_LE_MARKED);
    const char *table = ISLESIM("shoot", "shot.json").out;
    assert_contains(table, "G7 drag");
    cr_expect_str_eq(ISLESIM("shoot", "SHOT 2.JSON").out, table);

    const char *requests = "{\"command\": \"step\", \"ticks\": 10}\n"
                           "{\"command\": \"entity\", \"id\": \"guard\"}\n";
    const char *const *serve = WORDS("run", "s.json", "--control");
    const char *answers =
        program_run((program_setup){.in_path = scratch_text("r", requests)}, serve).out;
    assert_contains(answers, "sentry");
    requests = replaced(replaced(requests, "\n", "\r\n\r\n"), "10", "1e1");
    program_setup from_windows = {.in_path = scratch_saved("r", requests, SAVED_UTF8_MARKED)};
    cr_expect_str_eq(program_run(from_windows, serve).out, answers);

    const char *const *batch = WORDS("batch", "s.json", "--seeds", "1..2", "--out", "b");
    cr_assert_eq(program_run((program_setup){0}, batch).status, 0);
    const char *runs = read_file(scratch_path("b/runs.csv"), NULL);
    const char *journal = replaced(read_file(scratch_path("b/journal"), NULL), "\n", "\r\n");
    scratch_text("b/journal", journal);
    cr_assert_eq(remove(scratch_path("b/runs.csv")), 0);
    cr_assert_eq(program_run((program_setup){0}, batch).status, 0);
    cr_expect_str_eq(read_file(scratch_path("b/runs.csv"), NULL), runs);
    cr_expect_str_eq(read_file(scratch_path("b/journal"), NULL), journal, "nothing ran again");
}

static program_result check_with(const char *key, const char *file) {
    return ISLESIM("check", "s.json", "--set", formatted("terrain.%s=%s", key, file));
}

Test(saved_files, a_jpeg_or_a_tiff_says_how_to_convert_it_whatever_its_name) {
    static const char *const names[] = {"a.jpg", "a.TIF", "a.png"};
    for (size_t i = 0; i < COUNT(names); i++) {
        scratch_text(names[i], "\xff\xd8\xff\xe0 JFIF");
        assert_refused(check_with("heightmap", names[i]), 2, "convert IN.jpg OUT.png");
        assert_refused(check_with("texture", names[i]), 2, "convert IN.jpg OUT.png");
        scratch_bytes(names[i], "II*\0 tags", 9);
        assert_refused(check_with("heightmap", names[i]), 2, "gdal_translate -of AAIGrid");
        assert_refused(ISLESIM("new", "level", "--heightmap", names[i]), 2, "this is a TIFF");
    }
}

static sim_status load_textured(const void *bytes, size_t size) {
    scratch_bytes("t.png", bytes, size);
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = scratch_text("t.json",
                            "{\"format\": 1, \"terrain\": {\"size\": 2, \"texture\": \"t.png\"}}");
    sim_level *level = NULL;
    sim_status status = sim_level_create(&def, &level, NULL);
    sim_level_destroy(level);
    return status;
}

/* So that only decoding can show the change. */
static void mend_checksum(uint8_t *chunk_type) {
    uInt length = 4 + png_get_uint_32(chunk_type - 4);
    png_save_uint_32(chunk_type + length, (png_uint_32)crc32(0, chunk_type, length));
}

Test(saved_files, a_texture_that_is_damaged_anywhere_is_refused) {
    size_t size = 0;
    uint8_t *png = (uint8_t *)write_png("whole.png", &size);
    cr_assert_eq(load_textured(png, size), SIM_OK);
    for (size_t cut = 0; cut < size; cut += 7)
        cr_expect_eq(load_textured(png, cut), SIM_ERR_INVALID, "cut at %zu", cut);
    assert_refused(check_with("texture", "t.png"), 2, "t.png: the PNG is damaged");

    uint8_t *pixels = memmem(png, size, "IDAT", 4), *header = memmem(png, size, "IHDR", 4);
    pixels[6] |= 6; /* a kind of deflate block that does not exist */
    mend_checksum(pixels);
    cr_expect_eq(load_textured(png, size), SIM_ERR_INVALID);
    png_save_uint_32(header + 4, 16385);
    mend_checksum(header);
    scratch_bytes("t.png", png, size);
    assert_refused(check_with("texture", "t.png"), 2, "16385 x 3 pixels is over the limit");
}

Test(saved_files, what_cannot_be_read_names_its_cause) {
    scratch_text("s.json", replaced(scenario, "guard", "S\xe3o"));
    assert_refused(ISLESIM("check", "s.json"), 2, "not valid UTF-8; save the file as UTF-8");
    scratch_text("s.json", replaced(scenario, "null", "None"));
    assert_refused(ISLESIM("check", "s.json"), 2, "expected a value, got 'None'");
    scratch_text("s.json", replaced(scenario, "hill.asc", "maps\\north.asc"));
    assert_refused(ISLESIM("check", "s.json"), 2, "write / between folders");
    scratch_text("s.json", scenario);
    assert_refused(ISLESIM("check", "s.json", "--set", "creatures.0.name=S\xe3o"), 2,
                   "not valid UTF-8");
    assert_refused(ISLESIM("new", "level", "--heightmap", scratch_text("S\xe3o.asc", grid)), 2,
                   "not UTF-8; rename the file");
    for (saved_encoding wide = SAVED_UTF16_LE; wide < SAVED_ENCODINGS; wide++) {
        scratch_saved("wide.asc", grid, wide);
        assert_refused(check_with("heightmap", "wide.asc"), 2, "UTF-16");
        scratch_saved("wide.obj", mesh, wide);
        assert_refused(ISLESIM("fit", "wide.obj"), 2, "UTF-16");
    }
}
