/* The README and the manual lead only to what exists, and leave nothing out of reach. */
#include "sources.h"

#include <ctype.h>
#include <glob.h>
#include <unistd.h>

/* The lines of a page that are not in a fenced block. */
static const char *prose_of(const char *path) {
    char *text = (char *)read_file(path, NULL);
    for (char *open, *close = text; (open = strstr(close, "\n```"));) {
        close = strstr(open + 1, "\n```");
        cr_assert_not_null(close, "%s: a block is not closed", path);
        close += strlen("\n```");
        memset(open, ' ', (size_t)(close - open));
    }
    return formatted("\n%s", text);
}

/* As GitHub makes it. */
static const char *anchor_of(const char *heading) {
    heading += strspn(heading, "#") + 1;
    char *anchor = (char *)formatted("%.*s", (int)strcspn(heading, "\n"), heading), *end = anchor;
    for (const unsigned char *at = (unsigned char *)anchor; *at; at++)
        if (isalnum(*at) || *at > 127 || strchr(" -_", *at))
            *end++ = (char)(*at == ' ' ? '-' : tolower(*at));
    *end = '\0';
    return anchor;
}

static bool has_anchor(const char *path, const char *anchor) {
    for (const char *at = prose_of(path); (at = strstr(at, "\n#")); at++)
        if (strcmp(anchor_of(at + 1), anchor) == 0) return true;
    return false;
}

static bool leads_somewhere(const char *page, const char *target) {
    if (strstr(target, "://")) return true;
    int folder = (int)(strrchr(page, '/') - page), file = (int)strcspn(target, "#");
    const char *path = file ? formatted("%.*s/%.*s", folder, page, file, target) : page;
    return access(path, R_OK) == 0 && (!target[file] || has_anchor(path, target + file + 1));
}

/* Returns the targets that lead nowhere, each after a space. */
static const char *broken_links(const char *page) {
    static const char *const openings[] = {"](", "src=\"", "href=\""};
    const char *prose = prose_of(page), *broken = "";
    for (size_t i = 0; i < sizeof openings / sizeof *openings; i++)
        for (const char *at = prose; (at = strstr(at, openings[i]));) {
            at += strlen(openings[i]);
            const char *target = formatted("%.*s", (int)strcspn(at, ")\""), at);
            if (!leads_somewhere(page, target)) broken = formatted("%s %s", broken, target);
        }
    return broken;
}

static glob_t found;

static void find(const char *pattern) {
    globfree(&found);
    cr_assert_eq(glob(pattern, GLOB_BRACE, NULL, &found), 0, "nothing is at %s", pattern);
}

Test(links, each_leads_to_a_file_and_a_heading) {
    find(SOURCE_DIR "/{README,docs/*}.md");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *broken = broken_links(found.gl_pathv[i]);
        cr_expect(!*broken, "%s has broken links:%s", found.gl_pathv[i], broken);
    }
}

Test(links, the_index_has_every_page) {
    const char *index = prose_of(SOURCE_DIR "/docs/README.md");
    find(SOURCE_DIR "/docs/*.md");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = strrchr(found.gl_pathv[i], '/') + 1;
        if (strcmp(name, "README.md") == 0) continue;
        cr_expect(strstr(index, formatted("](%s)", name)), "docs/README.md lacks %s", name);
    }
}

Test(links, some_page_shows_every_picture) {
    const char *all = "";
    find(SOURCE_DIR "/{README,docs/*}.md");
    for (size_t i = 0; i < found.gl_pathc; i++)
        all = formatted("%s%s", all, prose_of(found.gl_pathv[i]));
    find(SOURCE_DIR "/docs/images/*");
    for (size_t i = 0; i < found.gl_pathc; i++)
        cr_expect(strstr(all, strrchr(found.gl_pathv[i], '/')), "%s is unused", found.gl_pathv[i]);
}

Test(links, broken_ones_are_found) {
    scratch_text("other.md", "# A host's `words`\n\n```sh\n# comment\n```\n");
    const char *page = scratch_text(
        "page.md", "## 1. Here\n[a](#1-here) [b](other.md#a-hosts-words) [c](https://example.org)\n"
                   "```\n[in code](skipped.md)\n```\n"
                   "[d](gone.md) [e](#here) [f](other.md#comment) <img src=\"gone.png\">\n");
    cr_assert_str_eq(broken_links(page), " gone.md #here other.md#comment gone.png");
}
