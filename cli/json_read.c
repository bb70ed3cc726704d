#include "json_read.h"

#include "capacities.h"
#include "encoding.h"
#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_NESTING = 64 };

bool json_refuse(sim_error *error, const char *key, const char *format, ...) {
    *error = (sim_error){.status = SIM_ERR_INVALID};
    if (key) snprintf(error->json_path, sizeof error->json_path, "%s", key);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

bool json_refuse_memory(sim_error *error) {
    *error = (sim_error){.status = SIM_ERR_MEMORY, .message = "out of memory"};
    return false;
}

/* Columns count characters, not bytes. */
static void locate(sim_error *error, const char *text, const char *at) {
    error->line = error->column = 1;
    for (; text < at; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] && text[1] != '\n')) {
            error->line++;
            error->column = 1;
        } else if (((unsigned char)*text & 0xc0) != 0x80) {
            error->column++;
        }
    }
}

/* The scan_ functions move *at past their token, or leave it at the fault and describe that. */

static const char *scan_escape(const char **at) {
    const char *letter = *at + 1;
    if (!*letter || !strchr("\"\\/bfnrtu", *letter)) return "unknown escape";
    if (*letter == 'u' && strspn(letter + 1, DIGITS "abcdefABCDEF") < 4)
        return "expected four hexadecimal digits after \\u";
    if (strncmp(letter, "u0000", 5) == 0) return "text cannot hold \\u0000";
    *at += 2;
    return NULL;
}

static const char *scan_string(const char **at) {
    for (++*at; **at != '"';) {
        uint32_t character;
        if (**at == 0 || **at == '\n') return "the string has no closing quote";
        if ((unsigned char)**at < ' ') return "a control character needs an escape";
        if (**at == '\\') {
            const char *fault = scan_escape(at);
            if (fault) return fault;
            continue;
        }
        size_t length = text_decode(*at, &character);
        if (length == 0) return "not valid UTF-8";
        *at += length;
    }
    ++*at;
    return NULL;
}

static const char *scan_number(const char **at) {
    const char *digits = *at + (**at == '-');
    size_t whole = strspn(digits, DIGITS);
    if (whole == 0 || (whole > 1 && digits[0] == '0') ||
        (digits[whole] == '.' && strspn(digits + whole + 1, DIGITS) == 0))
        return "malformed number";
    char *end;
    if (!isfinite(strtod(*at, &end))) return "the number is too large";
    *at = end;
    return NULL;
}

/* Says more about the usual slips than cJSON would. */
static const char *scan_other(const char **at) {
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strncmp(*at, words[i], strlen(words[i])) != 0) continue;
        *at += strlen(words[i]);
        return NULL;
    }
    unsigned char c = (unsigned char)**at;
    if (c == 0 || c >= 0xfe) return "not valid JSON in UTF-8; it may be UTF-16";
    if (c == '/') return "not valid JSON: a comment that is never closed, or not allowed here";
    if (isalpha(c) || c == '\'')
        return "not valid JSON: all words but true, false and null go in double quotes";
    if (c > '~' || (c < ' ' && !strchr("\t\r\n", c))) return "not valid JSON in UTF-8";
    const char *next = *at + 1 + (c == ',' ? strspn(*at + 1, " \t\r\n") : 0);
    if (c == ',' && (*next == ']' || *next == '}')) return "not valid JSON: a trailing comma";
    *at = next;
    return NULL;
}

static bool is_empty(const char *container) {
    char first = container[1 + strspn(container + 1, " \t\r\n")];
    return first == ']' || first == '}';
}

/* *depth counts the brackets left open. */
static const char *scan_tokens(const char **at, const char *end, ptrdiff_t *depth) {
    const char *fault = NULL;
    for (size_t values = 1; *at < end && !fault;) {
        unsigned char c = (unsigned char)**at;
        values += c == ',' || ((c == '[' || c == '{') && !is_empty(*at));
        *depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (*depth > MAX_NESTING)
            fault = "nested too deeply";
        else if (values > MAX_JSON_VALUES)
            fault = "there are too many values";
        else if (c == '"')
            fault = scan_string(at);
        else if (c == '-' || (c >= '0' && c <= '9'))
            fault = scan_number(at);
        else
            fault = scan_other(at);
    }
    return fault;
}

typedef struct placed_key {
    const char *key, *at;
} placed_key;

static int compare_keys(const void *left, const void *right) {
    const placed_key *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order != 0 ? order : (a->at > b->at) - (a->at < b->at);
}

/* Returns the start of the next string in a valid text, and moves *at past it. */
static const char *next_string(const char **at) {
    const char *start = *at += strcspn(*at, "\"");
    scan_string(at);
    return start;
}

/* Walks the text's strings in step with the tree, so that a failure leaves *at on the key. */
static bool keys_are_unique(const cJSON *value, const char **at, sim_error *error) {
    if (cJSON_IsString(value)) next_string(at);
    if (!value->child) return true;
    placed_key *keys = NULL;
    if (cJSON_IsObject(value)) {
        keys = calloc((size_t)cJSON_GetArraySize(value), sizeof *keys);
        if (!keys) return json_refuse_memory(error);
    }
    size_t count = 0;
    bool unique = true;
    for (const cJSON *item = value->child; item && unique; item = item->next) {
        if (keys) keys[count++] = (placed_key){item->string, next_string(at)};
        unique = keys_are_unique(item, at, error);
    }
    if (keys) qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count && unique; i++) {
        if (strcmp(keys[i - 1].key, keys[i].key) != 0) continue;
        *at = keys[i].at;
        unique = json_refuse(error, NULL, "the key \"%.80s\" is repeated", keys[i].key);
    }
    free(keys);
    return unique;
}

static cJSON *parse_from(const char **at, const char *end, sim_error *error) {
    const char *text = *at;
    ptrdiff_t depth = 0;
    const char *fault = scan_tokens(at, end, &depth);
    errno = 0; /* cJSON fails alike on bad text and without memory */
    cJSON *root = fault ? NULL : cJSON_ParseWithLengthOpts(text, (size_t)(end - text) + 1, at, 1);
    if (!root && errno == ENOMEM) {
        json_refuse_memory(error);
        return NULL;
    }
    if (!root) {
        bool cut_short = *at >= end && (depth > 0 || !text[strspn(text, " \t\r\n")]);
        if (!fault) fault = cut_short ? "the JSON ends too soon" : "not valid JSON";
        json_refuse(error, NULL, "%s", fault);
        return NULL;
    }
    *at = text;
    if (keys_are_unique(root, at, error)) return root;
    cJSON_Delete(root);
    return NULL;
}

cJSON *json_parse_text(const char *text, size_t length, sim_error *error) {
    const char *end = text + length;
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    const char *at = text;
    cJSON *root = parse_from(&at, end, error);
    if (!root && error->status != SIM_ERR_MEMORY) locate(error, text, at);
    return root;
}

static bool refuse_file(sim_error *error) {
    bool system_failed = errno == EIO || errno == ENOMEM || errno == EMFILE || errno == ENFILE;
    json_refuse(error, NULL, "cannot read: %s", strerror(errno));
    if (system_failed) error->status = SIM_ERR_SYSTEM;
    return false;
}

/* Free *text also on failure. */
static bool read_all(FILE *file, size_t max_bytes, char **text, size_t *length, sim_error *error) {
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        char *larger = realloc(*text, capacity + 1);
        if (!larger) return json_refuse_memory(error);
        *text = larger;
        *length += fread(*text + *length, 1, capacity - *length, file);
        (*text)[*length] = 0;
        if (ferror(file)) return refuse_file(error);
        if (*length > max_bytes)
            return json_refuse(error, NULL, "larger than %s bytes", text_count(max_bytes).text);
        if (feof(file)) return true;
    }
}

/* Returns the end of the comment at `at`, or NULL if none starts there or it is never closed. */
static char *comment_end(char *at) {
    if (at[0] != '/') return NULL;
    if (at[1] == '/') return at + strcspn(at, "\r\n");
    char *closer = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return closer ? closer + 2 : NULL;
}

/* Turns comments and trailing commas into blanks, which leaves the rest in its place. */
static void blank_out_extras(char *at) {
    char *comma = NULL, last = '[';
    while (*(at += strspn(at, " \t\r\n"))) {
        char *end = comment_end(at);
        if (end) {
            for (; at < end; at++)
                if (*at != '\r' && *at != '\n') *at = ' ';
            continue;
        }
        if (*at == '/') return; /* for the parser to refuse */
        if (comma && (*at == ']' || *at == '}')) *comma = ' ';
        comma = *at == ',' && !strchr("[{,", last) ? at : NULL;
        last = *at++;
        if (last != '"') continue;
        while (*at && *at != '"') at += *at == '\\' && at[1] ? 2 : 1;
        at += *at == '"';
    }
}

cJSON *json_parse_file(const char *path, size_t max_bytes, sim_error *error) {
    cJSON *root = NULL;
    FILE *file = fopen(path, "rb");
    if (file) {
        char *text = NULL;
        size_t length = 0;
        if (read_all(file, max_bytes, &text, &length, error) &&
            (encoding_make_utf8(&text, &length) || json_refuse_memory(error))) {
            blank_out_extras(text);
            root = json_parse_text(text, length, error);
        }
        free(text);
        fclose(file);
    } else {
        refuse_file(error);
    }
    if (!root) snprintf(error->file, sizeof error->file, "%s", path);
    return root;
}

bool json_expected(sim_error *error, const char *key, const char *what, const cJSON *item) {
    if (cJSON_IsNumber(item))
        return json_refuse(error, key, "expected %s, got %.15g", what, item->valuedouble);
    if (cJSON_IsString(item))
        return json_refuse(error, key, "expected %s, got \"%.80s\"", what, item->valuestring);
    const char *got = cJSON_IsObject(item)  ? "an object"
                      : cJSON_IsArray(item) ? "an array"
                      : cJSON_IsTrue(item)  ? "true"
                      : cJSON_IsFalse(item) ? "false"
                                            : "null";
    return json_refuse(error, key, "expected %s, got %s", what, got);
}

const cJSON *json_member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

bool json_require(const cJSON *object, const char *key, sim_error *error) {
    return json_member(object, key) || json_refuse(error, NULL, "the key \"%s\" is missing", key);
}

bool json_get_bool(const cJSON *object, const char *key, bool *value, sim_error *error) {
    const cJSON *item = json_member(object, key);
    if (item && !cJSON_IsBool(item)) return json_expected(error, key, "true or false", item);
    if (item) *value = cJSON_IsTrue(item);
    return true;
}

bool json_get_text(const cJSON *object, const char *key, const char **value, sim_error *error) {
    const cJSON *item = json_member(object, key);
    if (item && !cJSON_IsString(item)) return json_expected(error, key, "a string", item);
    if (item) *value = item->valuestring;
    return true;
}

bool json_get_array(const cJSON *object, const char *key, const cJSON **value, sim_error *error) {
    const cJSON *item = json_member(object, key);
    if (item && !cJSON_IsArray(item)) return json_expected(error, key, "an array", item);
    if (item) *value = item;
    return true;
}

bool json_get_object(const cJSON *object, const char *key, const cJSON **value, sim_error *error) {
    const cJSON *item = json_member(object, key);
    if (item && !cJSON_IsObject(item)) return json_expected(error, key, "an object", item);
    if (item) *value = item;
    return true;
}

bool json_get_number(const cJSON *object, const char *key, double least, double most, double *value,
                     sim_error *error) {
    const cJSON *item = json_member(object, key);
    if (!item) return true;
    if (!cJSON_IsNumber(item)) return json_expected(error, key, "a number", item);
    if (item->valuedouble < least || item->valuedouble > most)
        return json_refuse(error, key, "expected %g to %g, got %.15g", least, most,
                           item->valuedouble);
    *value = item->valuedouble;
    return true;
}

static bool whole_of(const cJSON *item, uint64_t *whole) {
    if (cJSON_IsString(item)) {
        const char *digits = item->valuestring;
        errno = 0;
        *whole = strtoull(digits, NULL, 10);
        return errno == 0 && *digits && digits[strspn(digits, DIGITS)] == 0;
    }
    if (!cJSON_IsNumber(item) || item->valuedouble < 0 || item->valuedouble >= 0x1p53) return false;
    *whole = (uint64_t)item->valuedouble;
    return (double)*whole == item->valuedouble;
}

bool json_get_whole(const cJSON *object, const char *key, uint64_t least, uint64_t most,
                    uint64_t *value, sim_error *error) {
    const cJSON *item = json_member(object, key);
    if (!item) return true;
    uint64_t whole = 0;
    if (whole_of(item, &whole) && whole >= least && whole <= most) {
        *value = whole;
        return true;
    }
    char what[128];
    snprintf(what, sizeof what, "a whole number from %" PRIu64 " to %" PRIu64 "%s", least, most,
             (double)most >= 0x1p53 ? " (in a string from 2^53 on)" : "");
    return json_expected(error, key, what, item);
}
