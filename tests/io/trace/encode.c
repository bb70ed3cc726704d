#include "io/trace/encode.h"

#include "../../support/files.h"

#include <criterion/criterion.h>
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static sim_digits digits;

static void fill_digits(void) {
    sim_digits_init(&digits);
}

TestSuite(trace_encode, .init = fill_digits);

static uint64_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return *state ^ *state >> 32;
}

static float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void assert_whole(uint64_t value) {
    char fast[SIM_NUMBER_ROOM], slow[SIM_NUMBER_ROOM];
    *(value > UINT32_MAX ? sim_put_whole(fast, value)
                         : sim_put_small(fast, &digits, (uint32_t)value)) = '\0';
    snprintf(slow, sizeof slow, "%" PRIu64, value);
    if (strcmp(fast, slow) != 0) cr_assert_fail("%s came out as %s", slow, fast);
}

Test(trace_encode, whole_numbers_match_printf) {
    uint64_t state = 1;
    for (uint64_t i = 0; i < 10000; i++) assert_whole(i), assert_whole(i * 10001);
    for (uint64_t power = 10; power < UINT64_MAX / 10; power *= 10)
        assert_whole(power - 1), assert_whole(power);
    for (int i = 0; i < 100000; i++) assert_whole(next_random(&state) >> i % 64);
    assert_whole(UINT64_MAX);
}

static void assert_thousandths(float value, const char *expected) {
    char text[SIM_NUMBER_ROOM];
    *sim_put_thousandths(text, &digits, value) = '\0';
    if (strcmp(text, expected) != 0)
        cr_assert_fail("%.9g came out as %s, not %s", value, text, expected);
}

Test(trace_encode, positions_match_rounding_and_printf) {
    uint64_t state = 2;
    for (int i = 0; i < 200000; i++) {
        double share = (double)(next_random(&state) >> 11) * 0x1p-52 - 1;
        float value = (float)ldexp(share * 99999, -(i % 28));
        char expected[SIM_NUMBER_ROOM];
        snprintf(expected, sizeof expected, "%.10g", (double)llround(value * 1000.0) / 1000);
        assert_thousandths(value, expected);
    }
}

Test(trace_encode, positions_at_the_edges_are_still_json) {
    assert_thousandths(-0.0f, "0");
    assert_thousandths(-0.0004f, "0");
    assert_thousandths(0.0625f, "0.063");
    assert_thousandths(9.9996f, "10");
    assert_thousandths(8192, "8192");
    assert_thousandths(100000, "100000");
    assert_thousandths(-FLT_MAX, "-3.40282347e+38");
    assert_thousandths(NAN, "null");
    assert_thousandths(INFINITY, "null");
}

Test(trace_encode, floats_read_back_to_the_bit_through_a_double) {
    uint64_t state = 3;
    const uint32_t edges[] = {0, 0x80000000, 1, 0x7f7fffff, 0x3f800001, 0x15ae43fd};
    for (size_t i = 0; i < 50000; i++) {
        uint32_t bits = i < SIM_COUNT(edges) ? edges[i] : (uint32_t)next_random(&state), back = 0;
        if (!isfinite(float_of_bits(bits))) continue;
        char text[SIM_NUMBER_ROOM];
        *sim_put_float(text, float_of_bits(bits)) = '\0';
        float read = (float)strtod(text, NULL);
        memcpy(&back, &read, sizeof back);
        if (back != bits) cr_assert_fail("%08x came back from %s as %08x", bits, text, back);
    }
}

Test(trace_encode, base64_matches_the_vectors_of_rfc_4648) {
    const char *expected[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    char text[16];
    for (size_t size = 0; size < SIM_COUNT(expected); size++) {
        *sim_put_base64(text, (const uint8_t *)"foobar", size) = '\0';
        cr_assert_str_eq(text, expected[size]);
    }
    *sim_put_base64(text, (const uint8_t[]){0xfb, 0xff, 0xfe}, 3) = '\0';
    cr_assert_str_eq(text, "+//+");
}

Test(trace_encode, hashes_keep_their_leading_zeros) {
    char text[SIM_NUMBER_ROOM];
    *sim_put_hash(text, 0x00f1e2d3c4b5a697u) = '\0';
    cr_assert_str_eq(text, "\"00f1e2d3c4b5a697\"");
}

static const char *written_string(const char *text) {
    sim_pool pool = {0};
    sim_sink sink;
    cr_assert_eq(sim_sink_open(&sink, &pool, scratch_path("string"), NULL), SIM_OK);
    sim_write_string(&sink, text);
    cr_assert_eq(sim_sink_close(&sink, NULL), SIM_OK);
    sim_pool_release(&pool);
    return read_file(scratch_path("string"), NULL);
}

Test(trace_encode, any_bytes_become_a_valid_string) {
    cr_assert_str_eq(written_string("a\"b\\c\n\x1b"), "\"a\\\"b\\\\c\\u000a\\u001b\"");
    cr_assert_str_eq(written_string("São 島 🦎"), "\"São 島 🦎\"");
    cr_assert_str_eq(written_string("S\xe3o\xc3"), "\"S\\ufffdo\\ufffd\"");
    cr_assert_str_eq(written_string("\xed\xa0\x80"), "\"\\ufffd\\ufffd\\ufffd\"");
}

Test(trace_encode, a_string_may_be_longer_than_the_buffer) {
    const char *text = formatted("%0*d", 3 * SIM_SINK_CAPACITY, 7);
    cr_assert_eq(strcmp(written_string(text), formatted("\"%s\"", text)), 0);
}
