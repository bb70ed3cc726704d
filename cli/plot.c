#include "interrupt.h"
#include "json.h"
#include "load.h"
#include "output.h"
#include "plot/gnuplot.h"
#include "plot/kinds.h"
#include "report.h"
#include "suggest.h"
#include "text.h"
#include "text_stream.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct plot_kind {
    const char *name;
    unsigned inputs; /* a set of input_type */
    exit_status (*write)(const plot_input *input, figure *drawing);
} plot_kind;

/* The first that fits an input is its default. */
static const plot_kind kinds[] = {
    {"tracks", INPUT_TRACE, plot_tracks},
    {"visits", INPUT_TRACE, plot_visits},
    {"deaths", INPUT_TRACE, plot_deaths},
    {"sightings", INPUT_TRACE, plot_sightings},
    {"population", INPUT_TRACE, plot_population},
    {"level", INPUT_SCENARIO | INPUT_TRACE, plot_level},
    {"waymarkers", INPUT_SCENARIO | INPUT_TRACE, plot_waymarkers},
    {"regions", INPUT_SCENARIO | INPUT_GRID, plot_regions},
    {"navmesh", INPUT_SCENARIO | INPUT_GRID, plot_navmesh},
    {"path", INPUT_SCENARIO | INPUT_GRID, plot_path},
    {"brain", INPUT_SCENARIO, plot_brain},
    {"trajectory", INPUT_SHOT, plot_trajectory},
    {"phases", INPUT_TIMING, plot_phases},
    {"sweep", INPUT_BATCH, plot_sweep},
    {"bench", INPUT_BENCH, plot_bench},
};

typedef struct request {
    const char *out, *kind;
    bool svg, dot, keep_data, json;
} request;

/* NULL after a printed error. */
static const plot_kind *choose_kind(const plot_input *input, const char *name) {
    char fitting[128] = "";
    suggestion nearest = {.typed = name};
    bool known = false;
    for (const plot_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        bool named = !name || strcmp(name, kind->name) == 0;
        known |= named;
        if (!(kind->inputs & input->type)) continue;
        if (named) return kind;
        size_t used = strlen(fitting);
        snprintf(fitting + used, sizeof fitting - used, "%s%s", used ? ", " : "", kind->name);
        suggestion_offer(&nearest, kind->name);
    }
    if (!known && nearest.best)
        fail(EXIT_BAD_INPUT, "--kind: unknown kind '%s'; did you mean '%s'?", name, nearest.best);
    else
        fail(EXIT_BAD_INPUT, "--kind: '%s' %s; '%s' is %s, which takes: %s", name,
             known ? "does not fit" : "is unknown", input->path, input_describe(input->type),
             fitting);
    return NULL;
}

static void print_result(const request *asked, const plot_kind *kind, const char *data) {
    if (asked->json) {
        json_writer json = {.to = stdout};
        json_object(&json, NULL, JSON_LINE);
        json_string(&json, "kind", kind->name);
        json_string(&json, "picture", asked->out);
        json_string(&json, "data", data);
        json_close(&json);
        return;
    }
    printf("Wrote the %s plot to ", kind->name);
    text_print(stdout, asked->out);
    if (data) {
        printf(", and its script and data to ");
        text_print(stdout, data);
    }
    printf("\n");
}

static exit_status draw(const request *asked, const plot_input *input, const plot_kind *kind,
                        figure *drawing) {
    TRY(figure_open(drawing, asked->svg));
    TRY(kind->write(input, drawing));
    TRY(gnuplot_deliver(drawing, asked->out, asked->keep_data));
    print_result(asked, kind, asked->keep_data ? gnuplot_folder_of(asked->out).text : NULL);
    return EXIT_DONE;
}

static exit_status save_dot(const request *asked, const plot_input *input, const plot_kind *kind) {
    output_file file;
    TRY(output_open(&file, asked->out));
    exit_status status = plot_brain_as_dot(input, file.stream);
    if (status == EXIT_DONE) status = output_commit(&file);
    output_discard(&file);
    if (status == EXIT_DONE) print_result(asked, kind, NULL);
    return status;
}

static exit_status print_dot(const request *asked, const plot_input *input) {
    if (!asked->json) return plot_brain_as_dot(input, stdout);
    text_stream dot;
    if (!text_stream_open(&dot)) return fail_memory();
    exit_status status = plot_brain_as_dot(input, dot.to);
    char *text = text_stream_close(&dot);
    if (!text && status == EXIT_DONE) status = fail_memory();
    if (status == EXIT_DONE) {
        json_writer json = {.to = stdout};
        json_object(&json, NULL, JSON_LINE);
        json_string(&json, "kind", "brain");
        json_string(&json, "dot", text);
        json_close(&json);
    }
    free(text);
    return status;
}

/* An option that a kind would ignore is refused. */
static exit_status check_search(const search_request *search, const plot_kind *kind) {
    if (kind->write == plot_path)
        return search->from.count && search->to.count
                   ? EXIT_DONE
                   : fail(EXIT_BAD_INPUT, "--kind path needs --from X,Z and --to X,Z");
    const char *stray = search->from.count || search->to.count ? "--from and --to are"
                        : search->epsilon > 0                  ? "--epsilon is"
                        : search->algo                         ? "--algo is"
                        : search->budget                       ? "--budget is"
                                                               : NULL;
    if (stray) return fail(EXIT_BAD_INPUT, "%s for --kind path, not %s", stray, kind->name);
    if (!search->species || kind->inputs & INPUT_GRID || kind->write == plot_brain)
        return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "--species is for --kind regions, navmesh, path or brain, not %s",
                kind->name);
}

static exit_status plot_from(const request *asked, const plot_input *input) {
    const plot_kind *kind = choose_kind(input, asked->kind);
    if (!kind) return EXIT_BAD_INPUT;
    TRY(check_search(&input->search, kind));
    if (input->settings.count && input->type != INPUT_SCENARIO)
        return fail(EXIT_BAD_INPUT, "--set changes a scenario, but '%s' is %s", input->path,
                    input_describe(input->type));
    if (input->metric && input->type != INPUT_BATCH)
        return fail(EXIT_BAD_INPUT, "--metric is for a batch, but '%s' is %s", input->path,
                    input_describe(input->type));
    if (asked->dot && kind->write != plot_brain)
        return fail(EXIT_BAD_INPUT, "DOT is for --kind brain, not %s", kind->name);
    if (!asked->out) return print_dot(asked, input);
    guard_output(input->guard, "--out", asked->out);
    guard_input(input->path, input->guard);
    TRY(input->guard->status);

    interrupt_catch(); /* so that Ctrl-C leaves no temporary folder */
    if (asked->dot) return save_dot(asked, input, kind);
    figure drawing;
    exit_status status = draw(asked, input, kind, &drawing);
    figure_close(&drawing);
    return status;
}

static exit_status choose_format(request *asked) {
    if (!asked->out && !asked->dot)
        return fail(EXIT_BAD_INPUT, "plot needs --out F.png or --out F.svg");
    const char *ending = asked->out ? strrchr(asked->out, '.') : ".dot";
    if (!ending) ending = "";
    if (asked->dot && strcasecmp(ending, ".dot") != 0)
        return fail(EXIT_BAD_INPUT,
                    "--out: with --dot, expected a name that ends in .dot, got '%s'", asked->out);
    asked->svg = strcasecmp(ending, ".svg") == 0;
    asked->dot = strcasecmp(ending, ".dot") == 0;
    if (asked->dot && asked->keep_data)
        return fail(EXIT_BAD_INPUT, "--keep-data is for a picture, not for DOT");
    if (asked->dot && !asked->kind) asked->kind = "brain";
    if (asked->svg || asked->dot || strcasecmp(ending, ".png") == 0) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "--out: expected a name that ends in .png or .svg, got '%s'",
                asked->out);
}

static exit_status plot(char **words) {
    request asked = {0};
    output_guard guard = {0};
    plot_input input = {.guard = &guard};
    const option options[] = {
        {"--out", "FILE", "The picture to write: F.png or F.svg; for a brain, also F.dot",
         .text = &asked.out},
        {"--kind", "K",
         "level, waymarkers, regions, navmesh, path, brain, tracks, visits, deaths, sightings, "
         "population, trajectory, phases, sweep or bench",
         .text = &asked.kind},
        {"--metric", "M", "For a batch: plot this metric's mean, not the outcomes",
         .text = &input.metric},
        {"--dot", NULL, "Print the brain of --species as Graphviz DOT", .flag = &asked.dot},
        {"--keep-data", NULL, "Also write the script and its data, to the folder FILE.data",
         .flag = &asked.keep_data},
        set_option(&input.settings),
        SEARCH_OPTIONS(&input.search,
                       "Whose body must fit (default walker), or whose brain to draw"),
    };
    arguments parsed;
    if (!options_parse(&plot_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;
    asked.json = parsed.json;
    TRY(choose_format(&asked));
    TRY(search_settle(&input.search));
    if (!asked.kind && (input.search.from.count || input.search.to.count)) asked.kind = "path";
    exit_status status = input_recognise(&input, parsed.operands[0]);
    if (status == EXIT_DONE) status = plot_from(&asked, &input);
    cJSON_Delete(input.document);
    return status;
}

const command plot_command = {
    "plot", "INPUT",
    "Draw a scenario, a grid, a trace, a shot, a batch, a timing file or a benchmark", plot};
