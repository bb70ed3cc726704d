#include "options.h"

#include "report.h"
#include "suggest.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 32 };

typedef struct option_parser {
    const command *self;
    option options[MAX_OPTIONS];
    bool seen[MAX_OPTIONS];
    size_t count;
    char **words, **next;
    size_t listed; /* a list's values move to the front of `words`, over those already read */
} option_parser;

/* What stands between "islesim" and the command's name. */
static char joint(const command *self) {
    return self->run ? ' ' : '-';
}

static void print_help(const option_parser *parser) {
    const command *self = parser->self;
    printf("Usage: islesim%c%s %s [OPTION]...\n\n%s.\n\nOptions:\n", joint(self), self->name,
           self->operands, self->summary);
    for (size_t i = 0; i < parser->count; i++) {
        const option *entry = &parser->options[i];
        char form[64];
        snprintf(form, sizeof form, "%s %s", entry->name, entry->value ? entry->value : "");
        printf("  %-20s %s\n", form, entry->help);
    }
}

static exit_status store_whole(const option *entry, const char *text) {
    errno = 0;
    uint64_t value = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || errno || value < entry->least || value > entry->most)
        return fail(EXIT_BAD_INPUT,
                    "%s: expected a whole number from %" PRIu64 " to %" PRIu64 ", got '%s'",
                    entry->name, entry->least, entry->most, text);
    *entry->whole = value;
    return EXIT_DONE;
}

/* Returns the end of the number, or NULL if there is none in range. */
static const char *read_number(const option *entry, const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    bool decimal = strspn(text, " +-.0123456789eE") >= (size_t)(end - text);
    return end != text && decimal && *value >= entry->low && *value <= entry->high ? end : NULL;
}

static exit_status store_number(const option *entry, const char *text) {
    const char *end = read_number(entry, text, entry->number);
    if (end && !*end) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "%s: expected a number from %.10g to %.10g, got '%s'", entry->name,
                entry->low, entry->high, text);
}

static exit_status store_numbers(const option *entry, const char *text) {
    number_list *list = entry->numbers;
    list->count = 0;
    for (const char *at = text; list->count < entry->most && list->count < MAX_NUMBERS; at++) {
        at = read_number(entry, at, &list->values[list->count++]);
        if (at && !*at && list->count >= entry->least) return EXIT_DONE;
        if (!at || *at != ',') break;
    }
    return fail(EXIT_BAD_INPUT, "%s: expected %s, each a number from %.10g to %.10g, got '%s'",
                entry->name, entry->value, entry->low, entry->high, text);
}

/* Each list's values stay together, so the lists after this one move up by a word. */
static void store_in_list(option_parser *parser, text_list *list, char *text) {
    const char *const *front = (const char *const *)parser->words;
    if (list->count == 0) list->items = front + parser->listed;
    size_t place = (size_t)(list->items - front) + list->count;
    memmove(parser->words + place + 1, parser->words + place,
            (parser->listed++ - place) * sizeof *parser->words);
    parser->words[place] = text;
    list->count++;
    for (size_t i = 0; i < parser->count; i++) {
        text_list *other = parser->options[i].list;
        if (other && other->count > 0 && other->items > list->items) other->items++;
    }
}

static exit_status store(option_parser *parser, const option *entry, char *text) {
    if (entry->whole) return store_whole(entry, text);
    if (entry->number) return store_number(entry, text);
    if (entry->numbers) return store_numbers(entry, text);
    if (entry->text) *entry->text = text;
    if (entry->list) store_in_list(parser, entry->list, text);
    return EXIT_DONE;
}

/* `attached` is what follows an equals sign, or NULL. */
static exit_status take_option(option_parser *parser, size_t index, char *attached) {
    const option *entry = &parser->options[index];
    if (parser->seen[index] && !entry->list && !entry->flag)
        return fail(EXIT_BAD_INPUT, "%s is given twice", entry->name);
    parser->seen[index] = true;
    if (entry->given) *entry->given = true;
    if (entry->flag) {
        *entry->flag = true;
        return attached ? fail(EXIT_BAD_INPUT, "%s takes no value", entry->name) : EXIT_DONE;
    }
    char *text = attached;
    if (!text && *parser->next && strncmp(*parser->next, "--", 2) != 0) text = *parser->next++;
    if (!text || !*text)
        return fail(EXIT_BAD_INPUT, "%s needs a value: %s %s", entry->name, entry->name,
                    entry->value);
    return store(parser, entry, text);
}

static exit_status read_option(option_parser *parser, char *word) {
    size_t length = strcspn(word, "=");
    suggestion nearest = {.typed = word};
    for (size_t i = 0; i < parser->count; i++) {
        const char *name = parser->options[i].name;
        if (strlen(name) == length && strncmp(word, name, length) == 0)
            return take_option(parser, i, word[length] ? word + length + 1 : NULL);
        suggestion_offer(&nearest, name);
    }
    if (nearest.best)
        return fail(EXIT_BAD_INPUT, "unknown option '%s'; did you mean '%s'?", word, nearest.best);
    return fail(EXIT_BAD_INPUT, "unknown option '%s'; 'islesim%c%s --help' lists them", word,
                joint(parser->self), parser->self->name);
}

static size_t count_operands(const command *self) {
    size_t count = self->operands[0] != '\0';
    for (const char *at = self->operands; *at; at++) count += *at == ' ';
    return count;
}

static exit_status read_words(option_parser *parser, const char **operands) {
    const command *self = parser->self;
    size_t wanted = count_operands(self), found = 0;
    bool options_ended = false;
    while (*parser->next) {
        char *word = *parser->next++;
        if (!options_ended && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!options_ended && word[0] == '-' && word[1])
            TRY(read_option(parser, word));
        else if (found < wanted && word[0])
            operands[found++] = word;
        else
            return fail(EXIT_BAD_INPUT, "unexpected '%s'; usage: islesim%c%s %s [OPTION]...", word,
                        joint(self), self->name, self->operands);
    }
    if (found == wanted) return EXIT_DONE;
    const char *missing = self->operands;
    for (size_t i = 0; i < found; i++) missing += strcspn(missing, " ") + 1;
    return fail(EXIT_BAD_INPUT, "missing %s; usage: islesim%c%s %s [OPTION]...", missing,
                joint(self), self->name, self->operands);
}

static bool asks_for_help(char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) return true;
    return false;
}

bool options_parse(const command *self, const option *options, size_t count, char **words,
                   arguments *parsed) {
    *parsed = (arguments){0};
    bool help = asks_for_help(words);
    option_parser parser = {.self = self, .words = words, .next = words};
    for (size_t i = 0; i < count && i < MAX_OPTIONS - 2; i++)
        parser.options[parser.count++] = options[i];
    parser.options[parser.count++] =
        (option){.name = "--json", .help = "Print one JSON document", .flag = &parsed->json};
    parser.options[parser.count++] =
        (option){.name = "--help", .help = "Print this help", .flag = &help};

    if (help) {
        print_help(&parser);
        return false;
    }
    parsed->status = read_words(&parser, parsed->operands);
    return parsed->status == EXIT_DONE;
}
