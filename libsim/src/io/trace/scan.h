/* Reads the JSON of one line where it lies, with no tree. After the first fault every call gives
 * zeros and every loop ends, so callers check once. */
#ifndef SIM_IO_TRACE_SCAN_H
#define SIM_IO_TRACE_SCAN_H

#include <islesim/types.h>
#include <string.h>

/* A key or other short text, not terminated. */
typedef struct sim_token {
    const char *text;
    size_t length;
} sim_token;

#define SIM_TOKEN_IS(word, literal)                                                                \
    ((word).length == sizeof(literal) - 1 && !memcmp((word).text, "" literal, sizeof(literal) - 1))

static inline bool sim_token_equals(sim_token word, const char *text) {
    return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

/* Start one as `{.at = ...}` on a text that ends with a NUL. */
typedef struct sim_scanner {
    char *at;
    const char *expected; /* at the first fault; NULL if there has been none */
    const char *fault;    /* where */
    char stop[1];         /* where `at` rests after a fault */
    char unescaped[128];
} sim_scanner;

void sim_scan_fail(sim_scanner *in, const char *expected);

static inline char sim_scan_peek(sim_scanner *in) {
    while (*in->at <= ' ' && (*in->at == ' ' || *in->at == '\t' || *in->at == '\r')) in->at++;
    return *in->at;
}

static inline bool sim_scan_take(sim_scanner *in, char mark) {
    if (sim_scan_peek(in) != mark) return false;
    in->at++;
    return true;
}

/* These walk a container: `for (bool more = open(in); more; more = next(in))`. */
static inline bool sim_scan_open(sim_scanner *in, char opener) {
    if (sim_scan_take(in, opener)) return !sim_scan_take(in, opener == '{' ? '}' : ']');
    sim_scan_fail(in, opener == '{' ? "an object" : "a list");
    return false;
}

static inline bool sim_scan_next(sim_scanner *in, char closer) {
    if (sim_scan_take(in, ',')) return true;
    if (!sim_scan_take(in, closer)) sim_scan_fail(in, closer == '}' ? "',' or '}'" : "',' or ']'");
    return false;
}

/* A string, without changing the line; valid until the next token or key. */
sim_token sim_scan_token(sim_scanner *in);

static inline sim_token sim_scan_key(sim_scanner *in) {
    sim_token key = sim_scan_token(in);
    if (!sim_scan_take(in, ':')) sim_scan_fail(in, "':'");
    return key;
}

/* Decodes a string over its own place in the line. NULL for null, and after a fault. */
const char *sim_scan_string(sim_scanner *in);
bool sim_scan_bool(sim_scanner *in);
float sim_scan_float(sim_scanner *in);
uint32_t sim_scan_whole(sim_scanner *in);
sim_vec3 sim_scan_position(sim_scanner *in);
uint64_t sim_scan_hash(sim_scanner *in);
/* Checks any value and passes it, without changing the line. */
void sim_scan_skip(sim_scanner *in);
/* Enters an object and stops at the value of `key`, without changing the line. */
bool sim_scan_find(sim_scanner *in, const char *key);

/* Reads exactly 16 hexadecimal digits. */
bool sim_hash_from_text(sim_token text, uint64_t *hash);

#endif
