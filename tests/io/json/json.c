#include "io/json/json.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static sim_pool pool;
static sim_json_arena arena = {.pool = &pool};

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(json, .fini = release);

static sim_status parse_bytes(const void *bytes, size_t size, cJSON **value, sim_error *err) {
    return sim_json_parse(&arena, (sim_bytes){bytes, size}, "in.json", 1, value, err);
}

static cJSON *parse(const char *text) {
    cJSON *value = NULL;
    sim_error err;
    cr_assert_eq(parse_bytes(text, strlen(text), &value, &err), SIM_OK, "%s: %s", text,
                 err.message);
    return value;
}

static const char *print(const cJSON *value, sim_json_layout layout) {
    char *text = NULL;
    cr_assert_eq(sim_json_print(&pool, value, layout, &text, NULL), SIM_OK);
    return text;
}

static uint64_t draw(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    return *state ^= *state << 17;
}

static uint64_t bits_of(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

Test(json, malformed_text_is_refused_at_its_line_and_column) {
    static const struct {
        const char *text;
        uint32_t line, column;
        const char *cause;
    } cases[] = {
        {"{}\n x", 2, 2, "nothing more"},
        {"{\"a\": 1,\n  \"a\": 2}", 2, 3, "\"a\" is given twice"},
        {"{\"a\": 1, \"\\u0061\": 2}", 1, 10, "twice"},
        {"{\"a\": 1\r\n \"b\": 2}", 2, 2, "',' or '}'"},
        {"[1\r2]", 2, 1, "',' or ']'"},
        {"[\"\xC3\xA9\" 2]", 1, 6, "',' or ']'"},
        {"", 1, 1, "end of the text"},
        {"[1,,]", 1, 4, "a value"},
        {"[,]", 1, 2, "a value"},
        {"{a: 1}", 1, 2, "double quotes"},
        {"['a']", 1, 2, "straight double quotes"},
        {"{\"a\" 1}", 1, 6, "':'"},
        {"01", 1, 1, "extra 0"},
        {"1.", 1, 3, "a digit"},
        {"-.5", 1, 2, "a digit"},
        {"1e", 1, 3, "a digit"},
        {"0x10", 1, 2, "nothing more"},
        {"1e999", 1, 1, "too large"},
        {"NaN", 1, 1, "a value"},
        {"\"a\tb\"", 1, 3, "control character"},
        {"\"a\nb\"", 1, 1, "no closing quote"},
        {"\"a\\", 1, 1, "no closing quote"},
        {"\"a\\u0000\"", 1, 3, "\\u0000"},
        {"\"\\uZZZZ\"", 1, 2, "unknown escape"},
        {"\"C:\\maps\"", 1, 4, "backslash"},
        {"\"\\ud83d\"", 1, 2, "surrogate"},
        {"\"\\udc00\"", 1, 2, "surrogate"},
        {"\"caf\xE9\"", 1, 5, "UTF-8"},
        {"\"\xC0\xAF\"", 1, 2, "UTF-8"},
        {"\"\xE0\x80\xAF\"", 1, 2, "UTF-8"},
        {"\"\xED\xA0\x80\"", 1, 2, "UTF-8"},
        {"\"\xF4\x90\x80\x80\"", 1, 2, "UTF-8"},
        {"1 /* x", 1, 3, "never closed"},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++) {
        cJSON *value = NULL;
        sim_error err;
        const char *text = cases[i].text;
        cr_assert_eq(parse_bytes(text, strlen(text), &value, &err), SIM_ERR_INVALID, "%s", text);
        cr_expect_null(value);
        cr_expect_str_eq(err.file, "in.json");
        cr_expect(err.line == cases[i].line && err.column == cases[i].column, "%s: %u:%u", text,
                  err.line, err.column);
        cr_expect(strstr(err.message, cases[i].cause), "%s: %s", text, err.message);
    }
}

Test(json, a_zero_byte_hides_nothing_after_it) {
    cJSON *value = NULL;
    cr_expect_eq(parse_bytes("[1]\0x", 5, &value, NULL), SIM_ERR_INVALID);
    cr_expect_eq(parse_bytes("[1]//\0x", 7, &value, NULL), SIM_ERR_INVALID);
}

Test(json, a_repeated_key_is_found_in_a_large_object) {
    const char *text = "{";
    for (int i = 0; i < 100; i++) text = formatted("%s\"k%d\": 0,\n", text, i);
    cr_assert_eq(sim_json_count(parse(formatted("%s}", text))), 100);
    text = formatted("%s\"k42\": 0}", text);
    cJSON *value = NULL;
    sim_error err;
    cr_assert_eq(parse_bytes(text, strlen(text), &value, &err), SIM_ERR_INVALID);
    cr_expect_eq(err.line, 101);
}

Test(json, nesting_stops_at_its_limit) {
    char text[2 * SIM_JSON_MAX_DEPTH + 2];
    memset(text, '[', sizeof text / 2);
    memset(text + sizeof text / 2, ']', sizeof text / 2);
    cJSON *value = NULL;
    cr_expect_eq(parse_bytes(text + 1, sizeof text - 2, &value, NULL), SIM_OK);
    cr_expect_eq(parse_bytes(text, sizeof text, &value, NULL), SIM_ERR_INVALID);
}

Test(json, values_stop_at_their_limit) {
    arena.value_count = SIM_JSON_MAX_VALUES - 3;
    parse("[1, 2]");
    cJSON *value = NULL;
    cr_expect_eq(parse_bytes("1", 1, &value, NULL), SIM_ERR_INVALID);
}

Test(json, text_as_people_save_it_reads_as_the_clean_text) {
    const char *clean = "{\"a\":[1,\"//\"],\"\xC3\xA9\":\"\xF0\x9F\x98\x80\"}";
    const char *saved = "\xEF\xBB\xBF// one\r\n{\t\"a\" /* two * / */: [1, \"\\//\",],\r"
                        "\"\\u00E9\": \"\\ud83d\\ude00\", } // three";
    cr_expect_str_eq(print(parse(saved), SIM_JSON_ONE_LINE), clean);

    static const uint16_t units[] = u"\uFEFF{\"a\":[1,\"//\"],\"\u00E9\":\"\U0001F600\"}";
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t bytes[sizeof units - 2];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(units[i / 2] >> (i % 2 != big_endian ? 8 : 0));
        cJSON *value = NULL;
        for (size_t skip = 0; skip <= 2; skip += 2) {
            cr_assert_eq(parse_bytes(bytes + skip, sizeof bytes - skip, &value, NULL), SIM_OK);
            cr_expect_str_eq(print(value, SIM_JSON_ONE_LINE), clean);
        }
        cr_expect_eq(parse_bytes(bytes, sizeof bytes - 1, &value, NULL), SIM_ERR_INVALID);
    }
}

Test(json, a_value_knows_its_place_and_path) {
    const char *text = "{\"a\": [0,\n  {\"b\": 1}]}";
    cJSON *root = NULL;
    cr_assert_eq(sim_json_parse(&arena, (sim_bytes){(const uint8_t *)text, strlen(text)}, "t.jsonl",
                                40, &root, NULL),
                 SIM_OK);
    sim_error err;
    sim_json_error(&err, sim_json_get(sim_json_get(root, "a")->child->next, "b"), "no");
    cr_expect_str_eq(err.file, "t.jsonl");
    cr_expect_str_eq(err.json_path, "a.1.b");
    cr_expect(err.line == 41 && err.column == 4);
}

Test(json, whole_numbers_are_exact_however_they_are_spelled) {
    static const struct {
        const char *text;
        uint64_t value;
    } whole[] = {{"0", 0},
                 {"-0", 0},
                 {"0e99999999999999999999", 0},
                 {"1e2", 100},
                 {"1.50E+1", 15},
                 {"1200e-2", 12},
                 {"9007199254740993", 9007199254740993u},
                 {"1.8446744073709551615e19", UINT64_MAX},
                 {"\"18446744073709551615\"", UINT64_MAX}};
    uint64_t value = 0;
    for (size_t i = 0; i < SIM_COUNT(whole); i++)
        cr_expect(sim_json_u64(parse(whole[i].text), &value) && value == whole[i].value, "%s",
                  whole[i].text);
    static const char *const others[] = {"-1",     "1.5",  "1.0000000000000000001", "1e20",
                                         "1e-400", "\"\"", "18446744073709551616",  "\"1x\"",
                                         "true"};
    for (size_t i = 0; i < SIM_COUNT(others); i++)
        cr_expect_not(sim_json_u64(parse(others[i]), &value), "%s", others[i]);
}

static void expect_extremes_to_survive(void) {
    const char *text = "[9223372036854775809,\"11400714819323198485\",1.7976931348623157e+308,"
                       "1.0000000000000002,0.1,-0]";
    const cJSON *list = parse(text), *item = list->child;
    cr_expect_str_eq(print(list, SIM_JSON_ONE_LINE), text);
    uint64_t seed = 0, hash = 0;
    cr_expect(sim_json_u64(item, &seed) && seed == (UINT64_C(1) << 63) + 1);
    cr_expect(sim_json_u64(item->next, &hash) && hash == UINT64_C(0x9E3779B97F4A7C15));
    cr_expect_eq(item->next->next->valuedouble, DBL_MAX);
    cr_expect_eq(item->next->next->next->valuedouble, 1 + DBL_EPSILON);
}

Test(json, extreme_numbers_return_bit_for_bit) {
    expect_extremes_to_survive();
}

/* Few machines have such a locale installed, so the test compiles one. */
Test(json, a_decimal_comma_locale_changes_no_byte) {
    const char *source = scratch_text("comma.source", "LC_NUMERIC\ndecimal_point \"<U002C>\"\n"
                                                      "thousands_sep \"\"\ngrouping -1\n"
                                                      "END LC_NUMERIC\n");
    const char *command =
        formatted("localedef -c -i '%s' '%s' >/dev/null 2>&1", source, scratch_path("comma"));
    cr_assert_neq(system(command), -1); /* it exits 1 for the categories left out */
    setenv("LOCPATH", scratch_path(""), 1);
    if (!setlocale(LC_NUMERIC, "comma")) cr_skip_test("localedef cannot make a locale here");
    cr_assert_str_eq(formatted("%.1f", 1.5), "1,5");
    expect_extremes_to_survive();
    cr_expect_str_eq(formatted("%.1f", 1.5), "1,5");
}

Test(json, random_doubles_return_bit_for_bit) {
    uint64_t state = 47;
    cJSON *value = parse("0");
    for (int i = 0; i < 5000; i++) {
        uint64_t bits = draw(&state);
        double number = (double)(bits >> bits % 64);
        if (i % 4) memcpy(&number, &bits, sizeof number);
        if (!isfinite(number)) continue;
        sim_json_set_number(value, number);
        const char *text = print(value, SIM_JSON_ONE_LINE);
        if (bits_of(parse(text)->valuedouble) != bits_of(number)) cr_assert_fail("%s", text);
    }
}

Test(json, control_characters_are_never_printed_raw) {
    const char *text = "\"\\u001b[2J\\n\\u007f\\u009b\\\\\\\"\"";
    cr_expect_str_eq(print(parse(text), SIM_JSON_ONE_LINE), text);
}

/* cJSON's own parser is laxer, so whatever ours accepts it must read as the same value. */
Test(json, damaged_text_is_refused_or_read_as_cjson_reads_it) {
    const char original[] = "{\"ab\":[1.5e3,-20,true,null,{\"c\":\"\\u00e9\\n\"}],\"d\":[[],{}]}";
    const char alphabet[] = "{}[]\":\\ .-e019tu\xC3\xA9";
    uint64_t state = 48;
    int compared = 0;
    for (int i = 0; i < 20000; i++) {
        char text[sizeof original];
        memcpy(text, original, sizeof text);
        for (int change = 0; change <= i % 2; change++) {
            uint64_t at = draw(&state) % (sizeof text - 1);
            text[at] = alphabet[draw(&state) % (sizeof alphabet - 1)];
        }
        cJSON *ours = NULL;
        if (parse_bytes(text, sizeof text - 1, &ours, NULL) != SIM_OK) continue;
        cJSON *theirs = cJSON_Parse(text);
        cJSON *reprinted = cJSON_Parse(print(ours, SIM_JSON_INDENTED));
        cr_assert(cJSON_Compare(ours, theirs, true) && cJSON_Compare(ours, reprinted, true), "%s",
                  text);
        cJSON_Delete(theirs);
        cJSON_Delete(reprinted);
        compared++;
    }
    cr_expect_gt(compared, 500);
}
