/* Whole numbers, read from their digits because a double keeps only 53 bits. */
#include "io/json/node.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool push_digit(uint64_t *value, unsigned digit) {
    if (*value > (UINT64_MAX - digit) / 10) return false;
    *value = *value * 10 + digit;
    return true;
}

/* `text` starts with a JSON number, or is all digits. */
static bool from_digits(const char *text, uint64_t *out) {
    bool negative = *text == '-';
    text += negative;
    const char *end = text + strspn(text, "0123456789.");
    long long exponent = *end == 'e' || *end == 'E' ? strtoll(end + 1, NULL, 10) : 0;
    if (exponent > INT32_MAX) exponent = INT32_MAX;
    if (exponent < INT32_MIN) exponent = INT32_MIN;
    long long before_point = (long long)strspn(text, "0123456789") + exponent;
    uint64_t value = 0;
    for (; text < end; text++) {
        if (*text == '.') continue;
        unsigned digit = (unsigned)(*text - '0');
        if (before_point-- > 0 ? !push_digit(&value, digit) : digit != 0) return false;
    }
    for (; before_point > 0 && value != 0; before_point--)
        if (!push_digit(&value, 0)) return false;
    *out = value;
    return !negative || value == 0;
}

bool sim_json_u64(const cJSON *value, uint64_t *out) {
    if (cJSON_IsString(value)) {
        const char *text = value->valuestring;
        return *text && !text[strspn(text, "0123456789")] && from_digits(text, out);
    }
    if (!cJSON_IsNumber(value)) return false;
    if (value->valuestring) return from_digits(value->valuestring, out);
    double number = value->valuedouble;
    if (!(number >= 0 && number < 0x1p64 && floor(number) == number)) return false;
    *out = (uint64_t)number;
    return true;
}
