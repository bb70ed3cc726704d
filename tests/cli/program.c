#include "program.h"

#include "../support/files.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#endif

/* The address sanitizer reserves terabytes. */
#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

enum { MAX_WORDS = 64, CANNOT_START = 127, SECONDS_ALLOWED = 300 };

static void redirect(int stream, const char *path, int flags) {
    int descriptor = open(path, flags | O_CLOEXEC, 0666);
    if (descriptor < 0 || dup2(descriptor, stream) < 0) _exit(CANNOT_START);
}

pid_t program_start(program_setup setup, const char *const *words) {
    const char *argv[MAX_WORDS] = {setup.program ? setup.program : BUILD_DIR "/cli/islesim"};
    for (size_t i = 0; words[i]; i++) {
        cr_assert_lt(i + 2, MAX_WORDS);
        argv[i + 1] = words[i];
    }
    const char *out = scratch_text(".stdout", ""), *err = scratch_text(".stderr", "");
    const char *folder = scratch_path(".");
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child > 0) return child;

    if (chdir(folder) != 0) _exit(CANNOT_START);
    int writing = O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY;
    redirect(STDIN_FILENO, setup.in_path ? setup.in_path : "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, setup.out_path ? setup.out_path : out, writing);
    redirect(STDERR_FILENO, setup.err_path ? setup.err_path : err, writing);
    int ends[2];
    if (setup.unread && (pipe(ends) || close(ends[0]) || dup2(ends[1], STDOUT_FILENO) < 0))
        _exit(CANNOT_START);
    if (setup.file_size_limit) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){setup.file_size_limit, setup.file_size_limit});
        setenv("GCOV_PREFIX", BUILD_DIR "/cut-short", 1); /* so that gcov's counts stay whole */
    }
#ifndef SANITIZED
    if (setup.address_space)
        setrlimit(RLIMIT_AS, &(struct rlimit){setup.address_space, setup.address_space});
#endif
#ifdef __linux__
    if (setup.obeys_permissions) prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
#endif
    signal(SIGINT, SIG_DFL); /* a shell ignores it for jobs in the background */
    alarm(SECONDS_ALLOWED);  /* so that a failed test leaves nothing running for ever */
    execv(argv[0], (char *const *)argv);
    _exit(CANNOT_START);
}

program_result program_wait(pid_t child) {
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    program_result result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                             read_file(scratch_path(".stdout"), NULL),
                             read_file(scratch_path(".stderr"), NULL)};
    cr_assert_neq(result.status, CANNOT_START, "cannot start the program from " BUILD_DIR);
    return result;
}

program_result program_run(program_setup setup, const char *const *words) {
    return program_wait(program_start(setup, words));
}

void assert_contains(const char *text, const char *part) {
    cr_assert_not_null(strstr(text, part), "expected \"%s\" in: %.2000s", part, text);
}

void assert_refused(program_result result, int status, const char *text) {
    cr_assert_eq(result.status, status, "exit %d: %s", result.status, result.err);
    cr_assert_str_empty(result.out);
    assert_contains(result.err, text);
}

void assert_only_baked(program_result result) {
    cr_assert_str_eq(result.err,
                     "islesim: note: baked the navigation, since s.navcache is missing; "
                     "'islesim bake' saves it\n");
}

const cJSON *json_parse(const char *text) {
    static cJSON *kept; /* reachable, so that no leak is reported */
    if (!kept) kept = cJSON_CreateArray();
    cJSON *document = cJSON_ParseWithOpts(text, NULL, true);
    cr_assert_not_null(document, "not one JSON document: %.2000s", text);
    cJSON_AddItemToArray(kept, document);
    return document;
}

const cJSON *json_output(program_result result, int status) {
    cr_assert_eq(result.status, status, "exit %d: %s", result.status, result.err);
    return json_parse(result.out);
}

const cJSON *json_at(const cJSON *root, const char *path) {
    while (root && *path) {
        size_t length = strcspn(path, ".");
        char key[128];
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        root = cJSON_IsArray(root) ? cJSON_GetArrayItem(root, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(root, key);
        path += length + (path[length] == '.');
    }
    return root;
}

double number_at(const cJSON *root, const char *path) {
    const cJSON *item = json_at(root, path);
    cr_assert(cJSON_IsNumber(item), "no number at %s", path);
    return item->valuedouble;
}

const char *string_at(const cJSON *root, const char *path) {
    const cJSON *item = json_at(root, path);
    cr_assert(cJSON_IsString(item), "no string at %s", path);
    return item->valuestring;
}
