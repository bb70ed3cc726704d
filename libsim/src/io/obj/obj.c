#include "io/obj/obj.h"

#include "io/heightmap/ascii.h"
#include "io/obj/polygon.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 127 };
static const double farthest = 1e9;

typedef struct reader {
    sim_pool *pool;
    const char *name;
    sim_error *err;
    const char *at, *end;
    uint32_t line;
    sim_vec3 *vertices;
    uint32_t *indices;
    size_t vertex_capacity, index_capacity;
    uint32_t vertex_count, count;
} reader;

typedef struct word {
    const char *text;
    size_t length; /* 0 at the end of a statement */
} word;

#define FAIL(in, ...) sim_fail_in((in)->err, SIM_ERR_INVALID, (in)->name, (in)->line, __VA_ARGS__)
#define QUOTED(w) (int)((w).length < 40 ? (w).length : 40), (w).text

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static bool ends_line(const reader *in, const char *at) {
    return at == in->end || *at == '\n' || *at == '\r';
}

static bool continues(const reader *in) {
    if (*in->at != '\\') return false;
    const char *after = in->at + 1;
    while (after < in->end && is_blank(*after)) after++;
    return ends_line(in, after);
}

static void next_line(reader *in) {
    while (!ends_line(in, in->at)) in->at++;
    if (in->at < in->end && *in->at == '\r') in->at++;
    if (in->at < in->end && *in->at == '\n') in->at++;
    in->line++;
}

static word next_word(reader *in) {
    while (in->at < in->end && (is_blank(*in->at) || continues(in))) {
        if (is_blank(*in->at))
            in->at++;
        else
            next_line(in);
    }
    const char *start = in->at;
    while (!ends_line(in, in->at) && !is_blank(*in->at) && *in->at != '#' && !continues(in))
        in->at++;
    return (word){start, (size_t)(in->at - start)};
}

static sim_status read_coordinate(reader *in, float *value) {
    word number = next_word(in);
    if (!number.length) return FAIL(in, "a vertex needs three coordinates");
    char text[LONGEST_WORD + 1] = "", *end;
    if (number.length <= LONGEST_WORD) memcpy(text, number.text, number.length);
    double parsed = strtod(text, &end);
    if ((size_t)(end - text) != number.length || strspn(text, "0123456789+-.eE") != number.length)
        return FAIL(in, "expected a number%s, got '%.*s'",
                    strchr(text, ',') ? " with a decimal point and no comma" : "", QUOTED(number));
    if (fabs(parsed) > farthest)
        return FAIL(in, "expected a coordinate from %g to %g, got %s", -farthest, farthest, text);
    *value = (float)parsed;
    return SIM_OK;
}

static sim_status read_vertex(reader *in) {
    if (in->vertex_count == SIM_MAX_OBJ_VERTICES)
        return FAIL(in, "more than %d vertices; simplify the mesh", SIM_MAX_OBJ_VERTICES);
    if (!SIM_RESERVE(in->pool, in->vertices, in->vertex_capacity, in->vertex_count + 1u))
        return sim_fail_memory(in->err);
    sim_vec3 *vertex = &in->vertices[in->vertex_count++];
    SIM_TRY(read_coordinate(in, &vertex->x));
    SIM_TRY(read_coordinate(in, &vertex->y));
    SIM_TRY(read_coordinate(in, &vertex->z));
    /* A weight or a colour may follow, but not a statement that has lost its line end. */
    word extra = next_word(in);
    while (extra.length && !sim_ascii_spells(extra.text, extra.length, "v") &&
           !sim_ascii_spells(extra.text, extra.length, "f"))
        extra = next_word(in);
    return extra.length ? FAIL(in, "expected a new line before '%.*s'", QUOTED(extra)) : SIM_OK;
}

/* Of v, v/vt, v//vn and v/vt/vn, only v matters. */
static sim_status read_corner(const reader *in, word corner, uint32_t *index) {
    bool backward = corner.text[0] == '-';
    size_t first = backward || corner.text[0] == '+', at = first;
    uint32_t number = 0;
    for (; at < corner.length && sim_ascii_is_digit(corner.text[at]); at++)
        number =
            sim_min_u32(10 * number + (uint32_t)(corner.text[at] - '0'), SIM_MAX_OBJ_VERTICES + 1);
    if (at == first || (at < corner.length && corner.text[at] != '/'))
        return FAIL(in, "expected a vertex's number, got '%.*s'", QUOTED(corner));
    if (number == 0) return FAIL(in, "a face names vertex 0, but they count from 1");
    if (number > in->vertex_count)
        return FAIL(in, "a face names vertex %.*s, but %u come before it",
                    QUOTED(((word){corner.text, at})), in->vertex_count);
    *index = backward ? in->vertex_count - number : number - 1;
    return SIM_OK;
}

static sim_status read_face(reader *in) {
    uint32_t corners[SIM_MAX_OBJ_CORNERS], count = 0;
    for (word corner = next_word(in); corner.length; corner = next_word(in)) {
        if (count == SIM_MAX_OBJ_CORNERS)
            return FAIL(in, "a face has more than %d corners; export triangles",
                        SIM_MAX_OBJ_CORNERS);
        SIM_TRY(read_corner(in, corner, &corners[count++]));
    }
    if (count < 3) return FAIL(in, "a face needs at least 3 corners, got %u", count);
    uint32_t total = in->count + count - 2;
    if (total > SIM_MAX_OBJ_TRIANGLES)
        return FAIL(in, "more than %d triangles; simplify the mesh", SIM_MAX_OBJ_TRIANGLES);
    if (!SIM_RESERVE(in->pool, in->indices, in->index_capacity, 3 * (size_t)total))
        return sim_fail_memory(in->err);
    sim_polygon_triangulate(in->vertices, corners, count, in->indices + 3 * (size_t)in->count);
    in->count = total;
    return SIM_OK;
}

static bool starts_with(const reader *in, const char *magic) {
    size_t length = strlen(magic);
    return (size_t)(in->end - in->at) >= length && memcmp(in->at, magic, length) == 0;
}

static const char *other_format(const reader *in, sim_bytes bytes) {
    static const struct {
        char magic[16], name[16];
    } formats[] = {{"solid", "STL"}, {"Kaydara FBX", "FBX"}, {"; FBX", "FBX"},
                   {"glTF", "glTF"}, {"{", "glTF or JSON"},  {"ply", "PLY"},
                   {"<?xml", "XML"}, {"BLENDER", "Blender"}};
    for (size_t i = 0; i < SIM_COUNT(formats); i++)
        if (starts_with(in, formats[i].magic)) return formats[i].name;
    if (bytes.size < 84) return NULL;
    uint64_t facets = 0; /* binary STL has no mark but its length */
    for (int i = 83; i >= 80; i--) facets = facets << 8 | bytes.data[i];
    return bytes.size == 84 + 50 * facets ? "STL" : NULL;
}

static sim_status check_format(const reader *in, sim_bytes bytes) {
    const char *other = other_format(in, bytes);
    if (other) return FAIL(in, "this is in %s format; export the mesh as Wavefront OBJ", other);
    bool alternates = bytes.size >= 4 && !bytes.data[0] != !bytes.data[1] &&
                      !bytes.data[0] == !bytes.data[2] && !bytes.data[1] == !bytes.data[3];
    if (alternates || starts_with(in, "\xff\xfe") || starts_with(in, "\xfe\xff"))
        return FAIL(in, "this is UTF-16 text; save it as UTF-8");
    if (starts_with(in, "\x1f\x8b") || starts_with(in, "PK\x03\x04"))
        return FAIL(in, "this file is compressed; unpack it first");
    if (memchr(bytes.data, 0, bytes.size))
        return FAIL(in, "this is not text; export the mesh as Wavefront OBJ");
    return SIM_OK;
}

/* Exporters add keywords of their own, so any that looks like one is passed over. What does not
 * may be a vertex, and without that every later face would get the wrong corners. */
static sim_status pass_over(const reader *in, word keyword) {
    if (sim_ascii_spells(keyword.text, keyword.length, "surf"))
        return FAIL(in, "this is a free-form surface; export the mesh as polygons");
    for (size_t i = 0; i < keyword.length; i++) {
        int letter = sim_ascii_lower(keyword.text[i]);
        bool fits = (letter >= 'a' && letter <= 'z') || letter == '_' ||
                    (i > 1 && sim_ascii_is_digit(keyword.text[i])) ||
                    letter == '\x1a'; /* DOS's end of file */
        if (!fits)
            return FAIL(in, "expected a keyword such as v or f and then a blank, got '%.*s'%s",
                        QUOTED(keyword), letter == 0xC2 ? ", which may hold a no-break space" : "");
    }
    return SIM_OK;
}

static sim_status read_statements(reader *in) {
    for (in->line = 1; in->at < in->end; next_line(in)) {
        if (starts_with(in, "\xef\xbb\xbf")) in->at += 3; /* on any line, as files get joined */
        word keyword = next_word(in);
        if (sim_ascii_spells(keyword.text, keyword.length, "v"))
            SIM_TRY(read_vertex(in));
        else if (sim_ascii_spells(keyword.text, keyword.length, "f"))
            SIM_TRY(read_face(in));
        else
            SIM_TRY(pass_over(in, keyword));
    }
    in->line = 0;
    if (in->count > 0) return SIM_OK;
    return FAIL(in, "%s",
                in->vertex_count ? "there are vertices but no faces ('f' lines)"
                                 : "no vertices or faces; expected a Wavefront OBJ mesh");
}

sim_status sim_obj_read(sim_pool *pool, const char *name, sim_bytes bytes, sim_triangles *mesh,
                        sim_error *err) {
    if (bytes.size == 0) return sim_fail_in(err, SIM_ERR_INVALID, name, 0, "the file is empty");
    const char *text = (const char *)bytes.data;
    reader in = {.pool = pool, .name = name, .err = err, .at = text, .end = text + bytes.size};
    SIM_TRY(check_format(&in, bytes));
    sim_locale locale = sim_os_enter_c_locale();
    sim_status status = read_statements(&in);
    sim_os_leave_c_locale(locale);
    if (status != SIM_OK) {
        sim_pool_free(pool, in.vertices);
        sim_pool_free(pool, in.indices);
        return status;
    }
    *mesh = (sim_triangles){in.vertices, in.indices, in.vertex_count, in.count};
    return SIM_OK;
}
