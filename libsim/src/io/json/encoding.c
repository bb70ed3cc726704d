#include "io/json/node.h"

#include <string.h>

static bool starts_with(sim_bytes bytes, const char *mark, size_t size) {
    return bytes.size >= size && memcmp(bytes.data, mark, size) == 0;
}

static uint32_t unit_at(const uint8_t *at, bool big_endian) {
    return (uint32_t)at[!big_endian] << 8 | at[big_endian];
}

/* Half a surrogate pair comes out as bytes that are not UTF-8, which the parser then places. */
static char *from_utf16(char *out, sim_bytes bytes, bool big_endian) {
    for (size_t i = 0; i < bytes.size; i += 2) {
        uint32_t character = unit_at(bytes.data + i, big_endian);
        uint32_t next = i + 2 < bytes.size ? unit_at(bytes.data + i + 2, big_endian) : 0;
        if (sim_utf16_is_high(character) && sim_utf16_is_low(next)) {
            character = sim_utf16_join(character, next);
            i += 2;
        }
        out = sim_utf8_put(out, character);
    }
    return out;
}

sim_status sim_json_decode(sim_json_arena *arena, sim_bytes bytes, sim_json_source *source,
                           sim_error *err) {
    if (bytes.size > INT32_MAX)
        return sim_fail_in(err, SIM_ERR_INVALID, source->file, 0, "the text is over 2 GiB");
    if (starts_with(bytes, "\xFF\xFE\0\0", 4) || starts_with(bytes, "\0\0\xFE\xFF", 4))
        return sim_fail_in(err, SIM_ERR_INVALID, source->file, 0,
                           "the text is UTF-32; save it as UTF-8");
    /* JSON starts with an ASCII character, so without a mark a zero byte gives UTF-16 away. */
    bool big_endian = starts_with(bytes, "\xFE\xFF", 2) || (bytes.size >= 2 && !bytes.data[0]);
    bool utf16 =
        big_endian || starts_with(bytes, "\xFF\xFE", 2) || (bytes.size >= 2 && !bytes.data[1]);
    if (utf16 && bytes.size % 2)
        return sim_fail_in(err, SIM_ERR_INVALID, source->file, 0,
                           "expected JSON text, got binary data or UTF-16 that is cut short");

    char *text = sim_json_allocate(arena, (utf16 ? bytes.size / 2 * 3 : bytes.size) + 1);
    if (!text) return sim_fail_memory(err);
    size_t size = bytes.size;
    if (utf16)
        size = (size_t)(from_utf16(text, bytes, big_endian) - text);
    else if (size > 0)
        memcpy(text, bytes.data, size);
    size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    source->text = text + mark;
    source->size = size - mark;
    return SIM_OK;
}
