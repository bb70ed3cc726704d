#include "edit/reviewer.h"

#include "edit/workings.h"
#include "load.h"

#include <islesim/bake.h>
#include <islesim/inspect.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STACK_BYTES = 8 << 20 };

typedef struct review {
    uint64_t revision;
    sim_level *level;
    LIST(finding) findings;
} review;

struct reviewer {
    editor *subject;
    review last;
    sim_pathfinder *finder; /* on the last level */
    char species[256];      /* its */
    bool wants_bake, is_working;

    /* While it works, the thread has these to itself, and reads the last level. */
    pthread_t thread;
    atomic_bool finished, cancelled;
    document text;
    cache_name cache;
    sim_level_def def;
    bool bakes;
    sim_error bake_error;
    review next;
};

/* A load ends cleanly when memory runs out, which is how a stale one is stopped. */
static void *allocate_unless_cancelled(size_t bytes, void *user) {
    reviewer *self = user;
    return atomic_load(&self->cancelled) ? NULL : malloc(bytes);
}

static void release_memory(void *memory, void *user) {
    (void)user;
    free(memory);
}

static void keep_finding(const sim_error *said, void *user) {
    review *made = user;
    *LIST_ADD(made->findings) = (finding){.said = *said};
}

static void *work(void *user) {
    reviewer *self = user;
    review *made = &self->next;
    self->bake_error.status = SIM_OK;
    if (self->bakes) {
        sim_bake_def bake;
        sim_bake_def_init(&bake, sizeof bake, &self->def);
        self->bake_error.status = sim_bake(&bake, NULL, &self->bake_error);
    }
    sim_level_def def = self->def;
    def.warn = keep_finding;
    def.user = made;
    sim_error error;
    sim_world *world = NULL;
    uint32_t count;
    if (sim_inspect_reload(&def, self->bakes ? NULL : self->last.level, &made->level, &error) !=
            SIM_OK ||
        lint_and_populate(made->level, def.path, keep_finding, made, &count, &world, &error) !=
            SIM_OK)
        *LIST_ADD(made->findings) = (finding){.said = error, .fatal = true};
    sim_world_destroy(world);
    atomic_store(&self->finished, true);
    return NULL;
}

static void release_review(review *old) {
    sim_level_destroy(old->level);
    free(old->findings.items);
    *old = (review){0};
}

static void forget_finder(reviewer *self) {
    sim_pathfinder_destroy(self->finder);
    self->finder = NULL;
}

/* The lint begins a message with its place, as in "[3, 0, 4] is in the sea". */
static bool read_place(const char *message, sim_vec3 *at) {
    float place[3];
    for (int i = 0; i < 3; i++) {
        if (*message != (i == 0 ? '[' : ',')) return false;
        char *end;
        place[i] = strtof(message + 1, &end);
        message = end;
    }
    *at = vec(place[0], place[1], place[2]);
    return *message == ']';
}

static void locate(const editor *subject, finding *found) {
    const char *path = found->said.json_path;
    for (thing_kind kind = 0; kind < THING_VOLUME; kind++) {
        size_t length = strlen(kind_path(kind));
        if (strncmp(path, kind_path(kind), length) != 0 || path[length] != '.') continue;
        found->has_thing = true;
        found->about = (thing){kind, (uint32_t)strtoul(path + length + 1, NULL, 10)};
    }
    found->has_place = read_place(found->said.message, &found->at);
    const thing_view *view = found->has_thing ? thing_look(subject, found->about) : NULL;
    if (found->has_place || !view || !view->has_place) return;
    found->has_place = true;
    found->at = view->place.at;
}

/* Takes over what the work made, unless it was cancelled. */
static bool collect(reviewer *self) {
    if (self->is_working) pthread_join(self->thread, NULL);
    self->is_working = false;
    if (atomic_exchange(&self->cancelled, false)) {
        release_review(&self->next);
        return false;
    }
    forget_finder(self);
    release_review(&self->last);
    self->last = self->next;
    self->next = (review){0};
    for (size_t i = 0; i < self->last.findings.count; i++)
        locate(self->subject, &self->last.findings.items[i]);
    if (self->bake_error.status != SIM_OK)
        edit_refuse_with(self->subject, &self->bake_error, false);
    else if (self->bakes)
        edit_refuse(self->subject, "baked %s", self->cache.text);
    return true;
}

/* False if there was no thread to be had, so that the work is done already. */
static bool start(reviewer *self, bool all_cores) {
    doc_assign(&self->text, self->subject->text.chars, self->subject->text.length);
    self->def = edit_level_def(self->subject, &self->cache);
    self->def.text = self->text.chars;
    self->def.allocator = (sim_allocator){allocate_unless_cancelled, release_memory, self};
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    self->def.threads.count = all_cores   ? 0
                              : cores > 3 ? (uint32_t)(cores < 64 ? cores / 2 : 32)
                                          : 1;
    self->next.revision = editor_revision(self->subject);
    self->bakes = self->wants_bake;
    self->wants_bake = false;
    atomic_store(&self->finished, false);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    self->is_working = pthread_create(&self->thread, &attributes, work, self) == 0;
    pthread_attr_destroy(&attributes);
    if (!self->is_working) work(self);
    return self->is_working;
}

bool reviewer_is_current(const reviewer *self) {
    return self->last.revision == editor_revision(self->subject) && !self->wants_bake &&
           !(self->is_working && self->bakes);
}

bool reviewer_update(reviewer *self, bool wait) {
    bool arrived = false;
    if (self->is_working) {
        bool is_stale = self->next.revision != editor_revision(self->subject) || self->wants_bake;
        if (is_stale && !self->bakes) atomic_store(&self->cancelled, true);
        if (!wait && !atomic_load(&self->finished)) return false;
        arrived = collect(self);
    }
    bool is_dragging = self->subject->anchor != NULL;
    if (reviewer_is_current(self) || (is_dragging && !wait)) return arrived;
    if (!start(self, wait) || wait) arrived |= collect(self);
    return arrived;
}

reviewer *reviewer_create(editor *subject) {
    reviewer *self = allocate(1, sizeof *self);
    self->subject = subject;
    return self;
}

void reviewer_destroy(reviewer *self) {
    if (!self) return;
    atomic_store(&self->cancelled, true);
    collect(self);
    forget_finder(self);
    release_review(&self->last);
    free(self->text.chars);
    free(self);
}

void reviewer_rebake(reviewer *self) {
    self->wants_bake = true;
}

const sim_level *reviewer_level(const reviewer *self) {
    return self->last.level;
}

const finding *reviewer_findings(const reviewer *self, size_t *count) {
    *count = self->last.findings.count;
    return self->last.findings.items;
}

bool reviewer_path(reviewer *self, const char *species, sim_vec3 from, sim_vec3 to,
                   sim_path *path) {
    self->subject->message[0] = '\0';
    if (!self->last.level) return edit_refuse(self->subject, "the navigation is not baked yet");
    sim_error error;
    if (!self->finder || !species || strcmp(self->species, species) != 0) {
        forget_finder(self);
        sim_pathfinder_def def;
        sim_pathfinder_def_init(&def, sizeof def);
        def.level = self->last.level;
        def.species = species;
        if (sim_pathfinder_create(&def, &self->finder, &error) != SIM_OK)
            return edit_refuse_with(self->subject, &error, false);
        snprintf(self->species, sizeof self->species, "%s", species ? species : "");
    }
    path->size = sizeof *path;
    return sim_pathfinder_find(self->finder, from, to, path, &error) == SIM_OK ||
           edit_refuse_with(self->subject, &error, false);
}

sim_level *reviewer_playable(reviewer *self, const map_spot *start_at, float yaw) {
    editor *subject = self->subject;
    subject->message[0] = '\0';
    cache_name cache;
    sim_level_def def = edit_level_def(subject, &cache);
    char at[256], facing[96];
    const char *settings[] = {"players=[{}]",
                              "players.0.area=null",
                              "players.0.connected_to=null",
                              "players.0.count=1",
                              "players.0.script=[]",
                              "players.0.bot=null",
                              "players.0.goal=null",
                              "players.0.via=[]",
                              at,
                              facing};
    if (start_at) {
        double x = start_at->at.x, y = start_at->at.y, z = start_at->at.z;
        if (start_at->on_ground && subject->now->stage.heights)
            snprintf(at, sizeof at, "players.0.at=[%.2f, %.2f]", x, z);
        else
            snprintf(at, sizeof at, "players.0.at=[%.2f, %.2f, %.2f]", x, y, z);
        snprintf(facing, sizeof facing, "players.0.yaw=%.1f", fmod(yaw, 360));
        bool has_player = thing_count(subject, THING_PLAYER) > 0;
        def.settings = settings + has_player;
        def.setting_count = COUNT_OF(settings) - has_player;
    }
    sim_level *level;
    sim_error error;
    if (sim_inspect_reload(&def, self->last.level, &level, &error) != SIM_OK)
        edit_refuse_with(subject, &error, false);
    return level;
}
