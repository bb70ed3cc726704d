#include "journal.h"

#include "digest.h"
#include "progress.h"
#include "report.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define JOURNAL_NAME "journal"
#define SIGNATURE "islesim-batch-journal "

enum { HEADER_BYTES = 512, WORD_BYTES = 17, SECONDS_BETWEEN_SYNCS = 3 };

/* What another batch has where a word of the header differs. The signature comes before them. */
static const char *const differences[] = {
    "a journal of another format",
    "another behaviour of the simulation",
    "other seeds",
    "other sweeps",
    "other scenario content or --set",
    "other content in the files that the scenario reads",
    "other ticks",
    "other columns",
};

static uint64_t digest_names(uint64_t digest, const name_list *names) {
    for (size_t i = 0; i < names->count; i++) digest = digest_text(digest, names->items[i].text);
    return digest;
}

static void describe_batch(const variant_set *variants, char header[HEADER_BYTES]) {
    const batch_plan *plan = variants->plan;
    uint64_t sweeps = 0, scenario = 0, assets = 0, ticks = 0;
    for (size_t variant = 0; variant < plan->variant_count; variant++) {
        for (size_t i = 0; i < plan->sweep_count; i++)
            sweeps = digest_text(sweeps, plan_setting(plan, variant, i));
        scenario = digest_number(scenario, variants->facts[variant].scenario);
        assets = digest_number(assets, variants->facts[variant].assets);
        ticks = digest_number(ticks, variants->facts[variant].ticks);
    }
    uint64_t columns = digest_names(0, &variants->columns.outcomes);
    snprintf(header, HEADER_BYTES,
             SIGNATURE "format=1 behaviour=%" PRIu32 " seeds=%" PRIu64 "..%" PRIu64
                       " sweeps=%" PRIx64 " scenario=%" PRIx64 " assets=%" PRIx64 " ticks=%" PRIx64
                       " columns=%" PRIx64 "\n",
             sim_behaviour(), plan->first_seed, plan_seed(plan, plan->seed_count - 1), sweeps,
             scenario, assets, ticks, digest_names(columns, &variants->columns.metrics));
}

static exit_status compare_headers(const char *folder, const char *found, const char *wanted) {
    size_t word = 0, at = strlen(SIGNATURE);
    for (; found[at] == wanted[at]; at++) {
        if (!wanted[at]) return EXIT_DONE;
        word += wanted[at] == ' ';
    }
    if (wanted[at] == '\n')
        return fail(EXIT_BAD_INPUT, "%s: the line ends of its journal were changed", folder);
    return fail(EXIT_BAD_INPUT, "%s: holds a different batch, with %s; choose another --out",
                folder, differences[word]);
}

static exit_status make_folder(const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777); /* the last step reports what matters */
        *slash = '/';
    }
    if (mkdir(path, 0777) == 0 || errno == EEXIST) return EXIT_DONE;
    return fail_on_file(folder, "create the folder");
}

static exit_status refuse_occupied(const char *folder, const char *name) {
    return fail(EXIT_BAD_INPUT, "%s: holds '%s' and no batch; choose a new or empty folder", folder,
                name);
}

static exit_status require_empty(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return fail_on_file(folder, "use it as a folder");
    exit_status status = EXIT_DONE;
    for (const struct dirent *entry; status == EXIT_DONE && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, JOURNAL_NAME) != 0)
            status = refuse_occupied(folder, name);
    }
    closedir(listing);
    return status;
}

/* The system drops the lock with the process, so a killed batch leaves none behind. */
static exit_status open_locked(run_journal *journal, const char *folder) {
    struct stat info;
    if (lstat(journal->path, &info) != 0)
        TRY(require_empty(folder));
    else if (!S_ISREG(info.st_mode))
        return refuse_occupied(folder, JOURNAL_NAME);
    journal->file = fopen(journal->path, "a+");
    if (!journal->file) return fail_on_file(journal->path, "write");
    if (flock(fileno(journal->file), LOCK_EX | LOCK_NB) == 0) return EXIT_DONE;
    if (errno == EWOULDBLOCK)
        return fail(EXIT_BAD_INPUT, "%s: another batch is running in this folder", folder);
    warn("%s: cannot lock: %s; start no other batch in this folder", journal->path,
         strerror(errno));
    return EXIT_DONE;
}

static exit_status append(run_journal *journal, const char *text, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fileno(journal->file), text + done, length - done);
        if (written < 0 && errno != EINTR) return fail_on_file(journal->path, "write");
        if (written > 0) done += (size_t)written;
    }
    journal->size += length;
    if (journal->next_sync == 0) journal->next_sync = clock_seconds() + SECONDS_BETWEEN_SYNCS;
    return EXIT_DONE;
}

static exit_status drop_torn_end(run_journal *journal) {
    if (ftruncate(fileno(journal->file), (off_t)journal->size) == 0) return EXIT_DONE;
    return fail_on_file(journal->path, "write");
}

/* Reads a word and the character after it. */
static bool read_word(const char **at, char after, uint64_t *word) {
    static const char digits[] = "0123456789abcdef";
    size_t length = strspn(*at, digits);
    if (length == 0 || length >= WORD_BYTES || (*at)[length] != after) return false;
    *word = strtoull(*at, NULL, 16);
    *at += length + 1;
    return true;
}

static bool parse_line(const run_journal *journal, run_result *result) {
    const batch_columns *columns = &journal->variants->columns;
    const char *at = journal->line;
    bool whole = read_word(&at, ' ', &result->run) && read_word(&at, ' ', &result->hash) &&
                 read_word(&at, ' ', &result->outcome) && read_word(&at, ' ', &result->broken);
    for (size_t i = 0; whole && i < columns->metrics.count; i++)
        whole = read_word(&at, ' ', &result->metrics[i]);
    uint64_t checksum = 0, expected = digest_bytes(0, journal->line, (size_t)(at - journal->line));
    return whole && read_word(&at, '\n', &checksum) && checksum == expected &&
           result->run < journal->variants->plan->run_count &&
           result->outcome < columns->outcomes.count;
}

static void note_run(run_journal *journal, uint64_t run, uint64_t offset) {
    journal->finished += journal->offsets[run] == 0;
    journal->offsets[run] = offset;
}

/* Keeps what fits in `line`, less the CR that a checkout on Windows adds. Returns the whole line's
 * length; 0 if it has no end. */
static uint64_t next_line(FILE *file, char *line, size_t capacity) {
    uint64_t length = 0;
    size_t kept = 0;
    int byte = 0;
    for (; byte != '\n' && (byte = getc_unlocked(file)) != EOF; length++) {
        if (byte == '\n' && kept > 0 && line[kept - 1] == '\r') kept--;
        if (kept < capacity - 1) line[kept++] = (char)byte;
    }
    line[kept] = '\0';
    return byte == '\n' ? length : 0;
}

static exit_status read_results(run_journal *journal) {
    run_result *result = malloc(result_size(&journal->variants->columns));
    if (!result) return fail_memory();
    uint64_t damaged = 0, length;
    while ((length = next_line(journal->file, journal->line, journal->line_capacity)) > 0) {
        if (parse_line(journal, result))
            note_run(journal, result->run, journal->size);
        else
            damaged++;
        journal->size += length;
    }
    free(result);
    if (ferror(journal->file)) return fail_on_file(journal->path, "read");
    if (damaged > 0 && journal->finished < journal->variants->plan->run_count)
        warn("%s: skipped %" PRIu64 " damaged %s", journal->path, damaged,
             damaged == 1 ? "line" : "lines");
    return drop_torn_end(journal);
}

static exit_status begin_or_resume(run_journal *journal, const char *folder) {
    char wanted[HEADER_BYTES] = "", found[HEADER_BYTES] = "";
    describe_batch(journal->variants, wanted);
    rewind(journal->file);
    uint64_t length = next_line(journal->file, found, sizeof found);
    if (ferror(journal->file)) return fail_on_file(journal->path, "read");
    size_t present = strlen(found), signature = strlen(SIGNATURE);
    bool ours =
        strncmp(found, SIGNATURE, length == 0 && present < signature ? present : signature) == 0;
    if (!ours || (length == 0 && ftell(journal->file) != (long)present))
        return refuse_occupied(folder, JOURNAL_NAME);
    if (length > 0) {
        TRY(compare_headers(folder, found, wanted));
        journal->size = length;
        return read_results(journal);
    }
    TRY(require_empty(folder));
    TRY(drop_torn_end(journal));
    TRY(append(journal, wanted, strlen(wanted)));
    return journal_sync(journal, true);
}

exit_status journal_open(run_journal *journal, const char *folder, const variant_set *variants) {
    if (strlen(folder) + NAME_MAX >= sizeof journal->path)
        return fail(EXIT_BAD_INPUT, "--out: the path is too long");
    snprintf(journal->path, sizeof journal->path, "%s/" JOURNAL_NAME, folder);
    journal->variants = variants;
    size_t words = result_size(&variants->columns) / sizeof(uint64_t) + 1;
    journal->line_capacity = words * WORD_BYTES + 1;
    journal->line = malloc(journal->line_capacity);
    journal->offsets = calloc(variants->plan->run_count, sizeof *journal->offsets);
    if (!journal->line || !journal->offsets) return fail_memory();
    TRY(make_folder(folder));
    TRY(open_locked(journal, folder));
    return begin_or_resume(journal, folder);
}

void journal_close(run_journal *journal) {
    if (journal->file) fclose(journal->file);
    free(journal->offsets);
    free(journal->line);
}

static size_t write_word(char *to, uint64_t word, char after) {
    return (size_t)snprintf(to, WORD_BYTES + 1, "%" PRIx64 "%c", word, after);
}

exit_status journal_add(run_journal *journal, const run_result *result) {
    char *line = journal->line;
    const uint64_t first[] = {result->run, result->hash, result->outcome, result->broken};
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(first); i++) length += write_word(line + length, first[i], ' ');
    for (size_t i = 0; i < journal->variants->columns.metrics.count; i++)
        length += write_word(line + length, result->metrics[i], ' ');
    length += write_word(line + length, digest_bytes(0, line, length), '\n');
    TRY(append(journal, line, length));
    note_run(journal, result->run, journal->size - length);
    return EXIT_DONE;
}

exit_status journal_sync(run_journal *journal, bool at_once) {
    if (journal->next_sync == 0 || (!at_once && clock_seconds() < journal->next_sync))
        return EXIT_DONE;
    journal->next_sync = 0;
    if (fsync(fileno(journal->file)) == 0 || errno == EINVAL) return EXIT_DONE;
    return fail_on_file(journal->path, "write");
}

exit_status journal_read(run_journal *journal, uint64_t run, run_result *result) {
    ssize_t got = pread(fileno(journal->file), journal->line, journal->line_capacity - 1,
                        (off_t)journal->offsets[run]);
    if (got < 0) return fail_on_file(journal->path, "read");
    journal->line[got] = '\0';
    char *carriage_return = strchr(journal->line, '\r');
    if (carriage_return) *carriage_return = '\n';
    if (parse_line(journal, result) && result->run == run) return EXIT_DONE;
    return fail(EXIT_SYSTEM_FAILED, "%s: was changed while in use; run the batch again",
                journal->path);
}
