/* A document's file: its encoding, reading and writing it, and noticing changes to others. */
#ifndef VIEW_EDIT_DISK_H
#define VIEW_EDIT_DISK_H

#include "edit/document.h"
#include "encoding.h"

/* These two set errno on failure. Only a regular file is read. */
bool disk_read(const char *path, document *bytes);
bool disk_write(const char *path, const document *bytes);

/* To UTF-8 with no mark; encoding that gives the same bytes again. False if they are no text. */
bool disk_decode(const document *bytes, document *text, text_encoding *encoding);
void disk_encode(const document *text, text_encoding encoding, document *bytes);

/* `name` as seen from the folder of `file`. Free it. */
char *path_beside(const char *file, const char *name);

typedef struct watched_file {
    char *path;
    int64_t stamp[4]; /* all 0 while it is missing */
} watched_file;

typedef LIST(watched_file) watch_list;

/* Suits sim_level_def's `reading`. A file that is watched already keeps its stamp. */
void watch_add(const char *path, void *list);
/* Whether any has changed since it was added or last asked about. */
bool watch_poll(watch_list *list);
void watch_release(watch_list *list);

#endif
