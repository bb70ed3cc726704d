#include "encoding.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MARK = 0xfeff, UTF8_MARK_BYTES = 3, NULS = 2 };

static uint32_t unit_at(const char *bytes, bool big_endian) {
    return (uint32_t)(uint8_t)bytes[!big_endian] << 8 | (uint8_t)bytes[big_endian];
}

text_encoding encoding_of(const char *bytes, size_t size) {
    for (int big_endian = 1; size >= 2 && big_endian >= 0; big_endian--) {
        uint32_t first = unit_at(bytes, big_endian);
        if (first == MARK || first < 0x100) return (text_encoding){true, big_endian, first == MARK};
    }
    return (text_encoding){.marked = size >= UTF8_MARK_BYTES &&
                                     memcmp(bytes, "\xef\xbb\xbf", UTF8_MARK_BYTES) == 0};
}

static char *put_utf8(char *out, uint32_t character) {
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t more = (uint32_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(lead[more] | character >> 6 * more);
    while (more-- > 0) *out++ = (char)(0x80 | (character >> 6 * more & 0x3f));
    return out;
}

static char *from_utf16(char *out, const char *bytes, size_t size, text_encoding encoding) {
    for (size_t i = encoding.marked ? 2 : 0; i < size; i += 2) {
        uint32_t character = i + 1 < size ? unit_at(bytes + i, encoding.big_endian) : 0xfffd;
        uint32_t next = i + 3 < size ? unit_at(bytes + i + 2, encoding.big_endian) : 0;
        if (character >> 10 == 0x36 && next >> 10 == 0x37) {
            character = 0x10000 + ((character & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        }
        out = put_utf8(out, character);
    }
    return out;
}

bool encoding_make_utf8(char **bytes, size_t *size) {
    text_encoding encoding = encoding_of(*bytes, *size);
    char *text = encoding.wide ? malloc((*size + 1) / 2 * 3 + NULS) : realloc(*bytes, *size + NULS);
    if (!text) return false;
    if (encoding.wide) {
        *size = (size_t)(from_utf16(text, *bytes, *size, encoding) - text);
        free(*bytes);
    } else if (encoding.marked) {
        *size -= UTF8_MARK_BYTES;
        memmove(text, text + UTF8_MARK_BYTES, *size);
    }
    memset(text + *size, 0, NULS);
    *bytes = text;
    return true;
}
