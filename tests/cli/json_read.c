#include "../../cli/json_read.h"

#include "../support/files.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

Test(json_read, what_cjson_lets_through_is_refused_at_its_place) {
    const struct {
        const char *text, *message;
        unsigned line, column;
    } cases[] = {
        {"", "ends too soon", 1, 1},
        {"[[1]", "ends too soon", 1, 5},
        {"{\"a\": 1,}", "a trailing comma", 1, 8},
        {"[1] // one", "a comment", 1, 5},
        {"[true, NaN]", "go in double quotes", 1, 8},
        {"\xff\xfe{", "UTF-16", 1, 1},
        {"{}\n x", "not valid JSON", 2, 2},
        {"[\"a\", {\"é\": \"a\", \"a\": [],\n \"\\u00e9\": 2}]", "\"é\" is repeated", 2, 2},
        {"[\"é\", 1e999]", "too large", 1, 7},
        {"[01]", "malformed number", 1, 2},
        {"[1.]", "malformed number", 1, 2},
        {"[-.5]", "malformed number", 1, 2},
        {"\"a\\u0000b\"", "\\u0000", 1, 3},
        {"\"a\\uZZZZ\"", "hexadecimal", 1, 3},
        {"\"a\tb\"", "control character", 1, 3},
        {"\"a\xc3\"", "UTF-8", 1, 3},
        {"\"a\\", "escape", 1, 3},
        {"\"a", "closing quote", 1, 3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sim_error error;
        cr_assert_null(json_parse_text(cases[i].text, strlen(cases[i].text), &error), "%zu", i);
        cr_expect(strstr(error.message, cases[i].message) && error.line == cases[i].line &&
                      error.column == cases[i].column,
                  "%zu: %u:%u: %s", i, error.line, error.column, error.message);
    }
    sim_error error;
    cr_assert_null(json_parse_text("1\0 2", 4, &error));
}

Test(json_read, a_file_may_have_a_byte_order_mark_and_may_not_pass_the_cap) {
    const char *path = scratch_text("a.json", formatted("\xef\xbb\xbf%199997s", "[-0.5e1]\r\n"));
    sim_error error;
    cJSON *root = json_parse_file(path, 200000, &error);
    cr_assert(root && root->child->valuedouble == -5);
    cJSON_Delete(root);
    cr_assert_null(json_parse_file(path, 199999, &error));
    cr_assert_str_eq(error.message, "larger than 199,999 bytes");
    cr_assert_str_eq(error.file, path);
    cr_assert_null(json_parse_file(scratch_path("."), 10, &error));
    cr_assert_eq(error.status, SIM_ERR_INVALID);
}

Test(json_read, a_file_may_be_utf16_and_have_comments_and_trailing_commas) {
    const char *text = "/* \" */ {\"a//\\\"\": [1, /**/], // ]\r\"\U0001F34E\": \"/*,]\",\n}//";
    for (saved_encoding encoding = 0; encoding < SAVED_ENCODINGS; encoding++) {
        sim_error error;
        cJSON *root = json_parse_file(scratch_saved("a.json", text, encoding), 999, &error);
        cr_assert_not_null(root, "%s", error.message);
        char *read = cJSON_PrintUnformatted(root);
        cr_assert_str_eq(read, "{\"a//\\\"\":[1],\"\U0001F34E\":\"/*,]\"}");
        cJSON_free(read);
        cJSON_Delete(root);
    }
    const char *const faulty[] = {"[,]", "[1,,]", "{\"a\":,}", "[1] /*/", "1/**/2"};
    for (size_t i = 0; i < sizeof faulty / sizeof *faulty; i++) {
        sim_error error;
        cr_assert_null(json_parse_file(scratch_text("a.json", faulty[i]), 999, &error), "%zu", i);
    }
}

Test(json_read, a_whole_number_is_exact_or_refused) {
    const char *text =
        "{\"a\": \"18446744073709551615\", \"b\": \"18446744073709551616\","
        " \"c\": 9007199254740993, \"d\": -1, \"e\": \"-1\", \"f\": 0.5, \"g\": \"\"}";
    sim_error error;
    cJSON *root = json_parse_text(text, strlen(text), &error);
    uint64_t value = 3;
    for (char key[] = "b"; key[0] <= 'g'; key[0]++)
        cr_assert_not(json_get_whole(root, key, 0, UINT64_MAX, &value, &error), "%s", key);
    cr_assert(json_get_whole(root, "A", 0, UINT64_MAX, &value, &error) && value == 3);
    cr_assert(json_get_whole(root, "a", 0, UINT64_MAX, &value, &error) && value == UINT64_MAX);
    cJSON_Delete(root);
}

static int allocations_left;

static void *allocate_while_any_are_left(size_t bytes) {
    if (allocations_left-- > 0) return malloc(bytes);
    errno = ENOMEM;
    return NULL;
}

Test(json_read, good_text_is_not_blamed_for_a_lack_of_memory) {
    const char *text = "{\"a\": [1, \"b\"]}";
    cJSON_InitHooks(&(cJSON_Hooks){allocate_while_any_are_left, free});
    for (int allowed = 0; allowed < 6; allowed++) {
        sim_error error;
        allocations_left = allowed;
        cr_assert_null(json_parse_text(text, strlen(text), &error));
        cr_assert(error.status == SIM_ERR_MEMORY && error.line == 0, "%s", error.message);
    }
}
