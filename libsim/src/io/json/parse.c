#include "io/json/node.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The NUL after the text stops every scan, so only the parse as a whole compares with the end. */
typedef struct parser {
    sim_json_arena *arena;
    const sim_json_source *source;
    const char *at;
    const cJSON *place; /* given to every value in place of its own; or NULL */
    sim_error *err;
} parser;

static sim_json_node here(const parser *in) {
    return (sim_json_node){.source = in->source, .offset = (uint32_t)(in->at - in->source->text)};
}

static sim_status fail(const parser *in, const char *message) {
    sim_json_node place = here(in);
    return sim_json_fail(in->err, &place.value, "%s", message);
}

static bool at_end(const parser *in) {
    return in->at == in->source->text + in->source->size;
}

static bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static sim_status fail_expecting(const parser *in, const char *expected) {
    enum { LONGEST_QUOTE = 40 };
    sim_json_node place = here(in);
    const cJSON *at = &place.value;
    uint8_t c = (uint8_t)*in->at;
    if (at_end(in))
        return sim_json_fail(in->err, at, "expected %s, got the end of the text", expected);
    if (c == '\'' || !strncmp(in->at, "\xE2\x80\x9C", 3) || !strncmp(in->at, "\xE2\x80\x9D", 3))
        return sim_json_fail(in->err, at, "expected %s; text goes in straight double quotes",
                             expected);
    if (!strncmp(in->at, "\xC2\xA0", 2))
        return sim_json_fail(in->err, at, "expected %s, got a no-break space", expected);
    int length = c < ' ' || c == 0x7F ? 0 : (int)sim_utf8_length(in->at);
    while (length > 0 && length < LONGEST_QUOTE && is_letter(*in->at) && is_letter(in->at[length]))
        length++;
    if (!length) return sim_json_fail(in->err, at, "expected %s, got byte 0x%02X", expected, c);
    return sim_json_fail(in->err, at, "expected %s, got '%.*s'", expected, length, in->at);
}

static sim_status skip_blanks(parser *in) {
    for (;;) {
        while (*in->at == ' ' || *in->at == '\n' || *in->at == '\r' || *in->at == '\t') in->at++;
        if (in->at[0] != '/') return SIM_OK;
        if (in->at[1] == '/') {
            in->at += strcspn(in->at, "\r\n");
        } else if (in->at[1] == '*') {
            const char *end = in->at + 2;
            while (*end && !(end[0] == '*' && end[1] == '/')) end++;
            if (!*end) return fail(in, "this comment is never closed");
            in->at = end + 2;
        } else {
            return SIM_OK;
        }
    }
}

/* Reads \uXXXX. */
static bool read_unit(const char *at, uint32_t *unit) {
    if (at[0] != '\\' || at[1] != 'u') return false;
    *unit = 0;
    for (int i = 2; i < 6; i++) {
        int letter = at[i] | 0x20;
        if (!sim_is_digit(at[i]) && (letter < 'a' || letter > 'f')) return false;
        *unit = *unit << 4 | (uint32_t)(sim_is_digit(at[i]) ? at[i] - '0' : letter - 'a' + 10);
    }
    return true;
}

static sim_status read_escape(parser *in, char **out) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = in->at[1] ? strchr(letters, in->at[1]) : NULL;
    if (letter) {
        *(*out)++ = meanings[letter - letters];
        in->at += 2;
        return SIM_OK;
    }
    uint32_t character = 0, low = 0;
    if (!read_unit(in->at, &character))
        return fail(in, "unknown escape; write a backslash as \\\\, or use / in a path");
    if (character == 0) return fail(in, "text cannot hold \\u0000");
    if (sim_utf16_is_high(character) && read_unit(in->at + 6, &low) && sim_utf16_is_low(low)) {
        character = sim_utf16_join(character, low);
        in->at += 6;
    } else if (sim_utf16_is_high(character) || sim_utf16_is_low(character)) {
        return fail(in, "this escape is half of a surrogate pair");
    }
    in->at += 6;
    *out = sim_utf8_put(*out, character);
    return SIM_OK;
}

static sim_status read_string(parser *in, char **text) {
    const char *end = in->at + 1;
    while (*end && *end != '"' && *end != '\n' && *end != '\r')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    if (*end != '"') return fail(in, "this text has no closing quote on its line");
    char *out = *text = sim_json_allocate(in->arena, (size_t)(end - in->at));
    if (!out) return sim_fail_memory(in->err);
    for (in->at++; in->at < end;) {
        if (*in->at == '\\') {
            SIM_TRY(read_escape(in, &out));
            continue;
        }
        if ((uint8_t)*in->at < ' ')
            return fail(in, "a control character in text needs an escape, such as \\t");
        uint32_t length = sim_utf8_length(in->at);
        if (!length) return fail(in, "this text is not valid UTF-8; save the file as UTF-8");
        while (length-- > 0) *out++ = *in->at++;
    }
    in->at++;
    return SIM_OK;
}

static sim_status skip_digits(parser *in) {
    if (!sim_is_digit(*in->at)) return fail_expecting(in, "a digit");
    while (sim_is_digit(*in->at)) in->at++;
    return SIM_OK;
}

static sim_status read_number(parser *in, cJSON *value) {
    const char *start = in->at;
    in->at += *in->at == '-';
    if (in->at[0] == '0' && sim_is_digit(in->at[1]))
        return fail(in, "a number cannot start with an extra 0");
    SIM_TRY(skip_digits(in));
    if (*in->at == '.') {
        in->at++;
        SIM_TRY(skip_digits(in));
    }
    if (*in->at == 'e' || *in->at == 'E') {
        in->at += in->at[1] == '+' || in->at[1] == '-' ? 2 : 1;
        SIM_TRY(skip_digits(in));
    }
    value->type = cJSON_Number;
    value->valuestring = (char *)start;
    value->valuedouble = strtod(start, NULL);
    if (isfinite(value->valuedouble)) return SIM_OK;
    return sim_json_fail(in->err, value, "this number is too large");
}

static sim_status fail_repeated(const parser *in, const cJSON *member) {
    return sim_json_fail(in->err, member, "the key \"%s\" is given twice", member->string);
}

static sim_status check_keys_differ(const parser *in, const cJSON *object) {
    enum { FEW = 16 }; /* comparing every pair of these is quicker than sorting them */
    uint32_t count = sim_json_count(object);
    if (count > SIM_JSON_MAX_KEYS)
        return sim_json_fail(in->err, object, "expected at most %d keys in an object, got %u",
                             SIM_JSON_MAX_KEYS, count);
    if (count <= FEW) {
        for (const cJSON *member = object->child; member; member = member->next)
            if (sim_json_member(object, member->string) != member) return fail_repeated(in, member);
        return SIM_OK;
    }
    cJSON **members = sim_json_members_by_key(in->arena->pool, object, count);
    if (!members) return sim_fail_memory(in->err);
    const cJSON *repeated = NULL;
    for (uint32_t i = 1; i < count && !repeated; i++)
        if (!strcmp(members[i - 1]->string, members[i]->string)) repeated = members[i];
    sim_pool_free(in->arena->pool, members);
    return repeated ? fail_repeated(in, repeated) : SIM_OK;
}

/* A member's place is that of its key, so the value is made before the key is read. */
static sim_status start_value(parser *in, cJSON **value) {
    sim_json_node place = here(in);
    return sim_json_make(in->arena, cJSON_NULL, in->place ? in->place : &place.value, value,
                         in->err);
}

static sim_status read_key(parser *in, char **key) {
    if (*in->at != '"') return fail_expecting(in, "a key in double quotes or '}'");
    SIM_TRY(read_string(in, key));
    SIM_TRY(skip_blanks(in));
    if (*in->at != ':') return fail_expecting(in, "':'");
    in->at++;
    return skip_blanks(in);
}

static sim_status read_value(parser *in, cJSON *value, uint32_t depth);

static sim_status read_container(parser *in, cJSON *container, uint32_t depth) {
    if (depth == SIM_JSON_MAX_DEPTH)
        return sim_json_fail(in->err, container, "lists and objects nest more than %d deep",
                             SIM_JSON_MAX_DEPTH);
    bool is_object = *in->at++ == '{';
    char closer = is_object ? '}' : ']';
    container->type = is_object ? cJSON_Object : cJSON_Array;
    SIM_TRY(skip_blanks(in));
    while (*in->at != closer) {
        cJSON *child = NULL;
        char *key = NULL;
        SIM_TRY(start_value(in, &child));
        if (is_object) SIM_TRY(read_key(in, &key));
        sim_json_append(container, key, child);
        SIM_TRY(read_value(in, child, depth + 1));
        SIM_TRY(skip_blanks(in));
        if (*in->at == closer) break;
        if (*in->at != ',') return fail_expecting(in, is_object ? "',' or '}'" : "',' or ']'");
        in->at++;
        SIM_TRY(skip_blanks(in));
    }
    in->at++;
    return is_object ? check_keys_differ(in, container) : SIM_OK;
}

static sim_status read_value(parser *in, cJSON *value, uint32_t depth) {
    if (*in->at == '{' || *in->at == '[') return read_container(in, value, depth);
    if (*in->at == '-' || sim_is_digit(*in->at)) return read_number(in, value);
    if (*in->at == '"') {
        value->type = cJSON_String;
        return read_string(in, &value->valuestring);
    }
    static const struct {
        const char *text;
        int type;
    } words[] = {{"null", cJSON_NULL}, {"true", cJSON_True}, {"false", cJSON_False}};
    for (size_t i = 0; i < SIM_COUNT(words); i++) {
        size_t length = strlen(words[i].text);
        if (strncmp(in->at, words[i].text, length) != 0) continue;
        value->type = words[i].type;
        in->at += length;
        return SIM_OK;
    }
    return fail_expecting(in, "a value");
}

static sim_status read_document(parser *in, cJSON **root) {
    SIM_TRY(skip_blanks(in));
    SIM_TRY(start_value(in, root));
    SIM_TRY(read_value(in, *root, 0));
    SIM_TRY(skip_blanks(in));
    return at_end(in) ? SIM_OK : fail_expecting(in, "nothing more after the value");
}

static sim_status run(parser in, cJSON **out) {
    cJSON *root = NULL;
    sim_locale locale = sim_os_enter_c_locale();
    sim_status status = read_document(&in, &root);
    sim_os_leave_c_locale(locale);
    *out = status == SIM_OK ? root : NULL;
    return status;
}

sim_status sim_json_parse(sim_json_arena *arena, sim_bytes text, const char *file,
                          uint32_t first_line, cJSON **out, sim_error *err) {
    *out = NULL;
    size_t name_size = file ? strlen(file) + 1 : 1;
    sim_json_source *source = sim_json_allocate(arena, sizeof *source);
    char *name = sim_json_allocate(arena, name_size);
    if (!source || !name) return sim_fail_memory(err);
    if (file) memcpy(name, file, name_size);
    *source = (sim_json_source){.file = name, .first_line = first_line};
    SIM_TRY(sim_json_decode(arena, text, source, err));
    return run((parser){arena, source, source->text, NULL, err}, out);
}

sim_status sim_json_literal(sim_json_arena *arena, const char *text, const cJSON *place,
                            cJSON **out, sim_error *err) {
    const sim_json_source source = {.text = text, .size = strlen(text)};
    const sim_json_node nowhere = {0};
    return run((parser){arena, &source, text, place ? place : &nowhere.value, err}, out);
}
