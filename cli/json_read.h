/* Reads JSON through cJSON, refusing what cJSON alone lets through: text after the value, repeated
 * keys, malformed UTF-8, escapes and numbers, and numbers too large for a double. A byte order
 * mark is skipped. Failures fill an error that suits fail_with. */
#ifndef CLI_JSON_READ_H
#define CLI_JSON_READ_H

#include <cjson/cJSON.h>
#include <islesim/types.h>

/* text[length] must be 0. NULL on failure, with the line and column; free with cJSON_Delete. */
cJSON *json_parse_text(const char *text, size_t length, sim_error *error);
/* A file may also be as a scenario may: in UTF-16, with comments and with trailing commas. The tree
 * can take 40 times its size, so choose `max_bytes` with that in mind. */
cJSON *json_parse_file(const char *path, size_t max_bytes, sim_error *error);

/* Fills *error as bad input at `key`, which may be NULL, and returns false. */
bool json_refuse(sim_error *error, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool json_refuse_memory(sim_error *error);
/* Refuses with "expected WHAT, got ...", quoting the item. */
bool json_expected(sim_error *error, const char *key, const char *what, const cJSON *item);

/* NULL if there is none, or if `object` is NULL or no object. */
const cJSON *json_member(const cJSON *object, const char *key);
/* Refuses an absent key. */
bool json_require(const cJSON *object, const char *key, sim_error *error);

/* An absent key succeeds and keeps *value. Pointers belong to the tree. */
bool json_get_bool(const cJSON *object, const char *key, bool *value, sim_error *error);
bool json_get_text(const cJSON *object, const char *key, const char **value, sim_error *error);
bool json_get_array(const cJSON *object, const char *key, const cJSON **value, sim_error *error);
bool json_get_object(const cJSON *object, const char *key, const cJSON **value, sim_error *error);
bool json_get_number(const cJSON *object, const char *key, double least, double most, double *value,
                     sim_error *error);
/* A number below 2^53, or any in a string of decimal digits. */
bool json_get_whole(const cJSON *object, const char *key, uint64_t least, uint64_t most,
                    uint64_t *value, sim_error *error);

#endif
