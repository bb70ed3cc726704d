/* Writes one JSON document to a stream. Write errors stay in the stream for its owner to find. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { JSON_MAX_DEPTH = 16 };

/* Start one as `{.to = ...}`. Closing the outermost value ends the line. */
typedef struct json_writer {
    FILE *to;
    unsigned depth;
    struct json_scope {
        char closer;
        bool one_line, filled;
    } scopes[JSON_MAX_DEPTH];
} json_writer;

typedef enum json_layout {
    JSON_BLOCK, /* a member a line */
    JSON_LINE   /* all on one line, and so is all within it */
} json_layout;

/* `key` is NULL for the document itself and within an array. */
void json_object(json_writer *json, const char *key, json_layout layout);
void json_array(json_writer *json, const char *key, json_layout layout);
void json_close(json_writer *json);

/* NULL becomes null, and a byte that is not UTF-8 becomes U+FFFD. */
void json_string(json_writer *json, const char *key, const char *text);
void json_bool(json_writer *json, const char *key, bool value);
void json_null(json_writer *json, const char *key);
void json_integer(json_writer *json, const char *key, int64_t value);
/* As strings, since JSON readers keep 53 bits: a seed in decimal and a hash in hexadecimal. */
void json_seed(json_writer *json, const char *key, uint64_t seed);
void json_hash(json_writer *json, const char *key, uint64_t hash);
/* The fewest digits that read back as the same value; null if it is not finite. */
void json_float(json_writer *json, const char *key, float value);
void json_double(json_writer *json, const char *key, double value);
/* Rounded to 0 to 9 decimals, without trailing zeros. */
void json_rounded(json_writer *json, const char *key, double value, int decimals);
/* `text` is JSON already. */
void json_raw(json_writer *json, const char *key, const char *text);

#endif
