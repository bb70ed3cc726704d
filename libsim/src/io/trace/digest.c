#include "io/trace/digest.h"

#include "base/hash.h"
#include "io/trace/encode.h"
#include "io/trace/scan.h"

#include <stdio.h>

/* How finely a change can be named, against the length of the header. */
enum { NAMED_DEPTH = 3, MOST_NAMED_ITEMS = 32, CHANGES_LISTED = 4 };

static uint64_t hash_word(uint64_t word, uint64_t seed) {
    uint8_t bytes[8];
    for (unsigned i = 0; i < 8; i++) bytes[i] = (uint8_t)(word >> 8 * i);
    return sim_hash(bytes, sizeof bytes, seed);
}

uint64_t sim_digest_text(const char *text) {
    return sim_hash(text, strlen(text), 's');
}

uint64_t sim_digest_number(double number) {
    uint64_t bits = 0;
    if (number != 0) memcpy(&bits, &number, sizeof bits); /* many tools drop the sign of -0 */
    return hash_word(bits, 'd');
}

uint64_t sim_digest(const cJSON *value) {
    if (cJSON_IsString(value)) return sim_digest_text(value->valuestring);
    if (cJSON_IsNumber(value)) return sim_digest_number(value->valuedouble);
    if (cJSON_IsBool(value)) return hash_word(cJSON_IsTrue(value) ? 1 : 0, 'b');
    if (cJSON_IsNull(value)) return hash_word(0, 'n');
    uint64_t all = 0;
    for (const cJSON *child = value->child; child; child = child->next) {
        if (cJSON_IsArray(value))
            all = hash_word(sim_digest(child), all);
        else
            all += hash_word(sim_digest(child), sim_digest_text(child->string));
    }
    return hash_word(all, cJSON_IsArray(value) ? 'a' : 'o');
}

static void write_within(sim_sink *sink, const cJSON *value, unsigned depth) {
    bool object = cJSON_IsObject(value);
    bool short_list = cJSON_IsArray(value) && sim_json_count(value) <= MOST_NAMED_ITEMS;
    if (!value->child || !(object ? depth < NAMED_DEPTH : short_list && depth == 1)) {
        sink->cursor = sim_put_hash(sim_sink_reserve(sink), sim_digest(value));
        return;
    }
    sim_sink_bytes(sink, object ? "{" : "[", 1);
    for (const cJSON *child = value->child; child; child = child->next) {
        if (object) {
            sim_write_string(sink, child->string);
            SIM_WRITE(sink, ":");
        }
        write_within(sink, child, object ? depth + 1 : NAMED_DEPTH);
        if (child->next) SIM_WRITE(sink, ",");
    }
    sim_sink_bytes(sink, object ? "}" : "]", 1);
}

void sim_digest_write(sim_sink *sink, const cJSON *value) {
    write_within(sink, value, 0);
}

size_t sim_path_push(char *path, const char *key, size_t index) {
    size_t length = strlen(path);
    const char *dot = length ? "." : "";
    if (key)
        snprintf(path + length, SIM_PATH_BYTES - length, "%s%s", dot, key);
    else
        snprintf(path + length, SIM_PATH_BYTES - length, "%s%zu", dot, index);
    return length;
}

void sim_changes_add(sim_changes *changes, const char *what) {
    size_t used = strlen(changes->list);
    if (changes->count <= CHANGES_LISTED)
        snprintf(changes->list + used, sizeof changes->list - used, "%s%s", used ? ", " : "",
                 changes->count < CHANGES_LISTED ? what : "and more");
    changes->count++;
}

bool sim_digest_matches(const cJSON *digest, uint64_t actual) {
    uint64_t recorded = 0;
    return digest && cJSON_IsString(digest) &&
           sim_hash_from_text((sim_token){digest->valuestring, strlen(digest->valuestring)},
                              &recorded) &&
           recorded == actual;
}

static void check_part(const cJSON *value, const cJSON *digests, const char *key, size_t index,
                       char *path, sim_changes *changes) {
    size_t length = sim_path_push(path, key, index);
    sim_digest_check(value, digests, path, changes);
    path[length] = '\0';
}

void sim_digest_check(const cJSON *value, const cJSON *digests, char *path, sim_changes *changes) {
    const cJSON *part = NULL;
    bool both = value && digests;
    if (both && cJSON_IsObject(value) && cJSON_IsObject(digests)) {
        const cJSON *member = NULL, *digest = NULL;
        cJSON_ArrayForEach (part, digests) {
            member = sim_json_member_after(value, member, part->string);
            check_part(member, part, part->string, 0, path, changes);
        }
        cJSON_ArrayForEach (part, value) {
            digest = sim_json_member_after(digests, digest, part->string);
            if (!digest) check_part(part, NULL, part->string, 0, path, changes);
        }
    } else if (both && cJSON_IsArray(value) && cJSON_IsArray(digests) &&
               sim_json_count(value) == sim_json_count(digests)) {
        const cJSON *item = value->child;
        size_t index = 0;
        for (part = digests->child; part && item; part = part->next, item = item->next)
            check_part(item, part, NULL, index++, path, changes);
    } else if (!value || !sim_digest_matches(digests, sim_digest(value))) {
        sim_changes_add(changes, path[0] ? path : "the scenario");
    }
}
