/* burgh sweep: runs every combination of some settings, and compares them. */
#include "study/sweep.h"
#include "base/error.h"
#include "cli/setup.h"
#include "report/measures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SECONDS_BETWEEN_LINES = 10, MAX_FAILURES_SHOWN = 10, MAX_PRINTED_OPTIONS = 24 };

static const burgh_option sweep_options[] = {
    {"vary", "PATH=VALUES", "A list a,b,c or a range from:to:step. May be repeated."},
    {"cases", "FILE.csv", "Named alternatives: a column \"case\", and one for each path."},
    {"seeds", "N", "Run each with N seeds, from the scenario's up. Default 1."},
    {"days", "N", "Start each on N dates, spread over the wind record."},
    {"baseline", "OPTION", "What the others are compared with. Default: the first."},
    {"compare", "OPTION", "The one whose difference from the baseline is mapped."},
    {"out", "DIR", "Where the results go. The same command again resumes."},
    {"gis", NULL, "Write the grids as GeoTIFF too."},
    {"restart", NULL, "Discard the runs that DIR holds."},
    {NULL, NULL, NULL},
};

static const char *misuse_of(const burgh_arguments *arguments) {
    if (burgh_option_value(arguments, "out") == NULL) {
        return "give --out DIR, the folder for the results.";
    }
    if (burgh_option_uses(arguments, "cases") > 1) {
        return "give --cases once, with all the cases in one table.";
    }
    return burgh_setup_misuse(arguments);
}

typedef struct sweep_command {
    burgh_sweep_def def;
    burgh_scenario *scenario;
    burgh_sweep *sweep;
    const char **varied, **words;
    char operand[4096];
    burgh_phrase *flags; /* The text of each argument's option, with its dashes. */
    burgh_progress progress;
    double next_line_seconds;
    uint32_t varied_count, failures;
} sweep_command;

static void print_failure(void *context, uint32_t run, const char *message) {
    sweep_command *job = context;
    if (++job->failures <= MAX_FAILURES_SHOWN) {
        burgh_progress_clear(&job->progress);
        fprintf(stderr, "burgh: run %u failed: ", run + 1);
        burgh_print_plain(stderr, message);
        fputc('\n', stderr);
    }
}

/* A terminal gets a bar. A batch job's log gets a line after the first run, and now and then. */
static bool show_progress(void *context, double share) {
    sweep_command *job = context;
    burgh_sweep_info info = burgh_sweep_describe(job->sweep);
    uint32_t ended = info.done_count + info.failed_count;
    if (info.rank > 0 || ended == info.run_count || burgh_interrupt_caught()) {
        burgh_progress_clear(&job->progress);
        return !burgh_interrupt_caught();
    }
    share = fmin(share, 0.9999); /* It is not over yet. */
    double seconds = (double)(burgh_clock_nanoseconds() - job->progress.started) * 1e-9;
    burgh_phrase label = burgh_say("%u of %u runs", ended, info.run_count);
    burgh_progress_show(&job->progress, share, label.text);
    bool has_news = ended > info.resumed_count || (share > 0 && seconds > SECONDS_BETWEEN_LINES);
    if (!job->progress.is_terminal && has_news && seconds >= job->next_line_seconds) {
        fprintf(stderr, "burgh: %s, %.0f%%, about %s left\n", label.text, floor(share * 100),
                burgh_duration(ceil(seconds * (1 - share) / share)).text);
        job->next_line_seconds = seconds + fmax(SECONDS_BETWEEN_LINES, seconds / 20);
    }
    return true;
}

/* What is varied, and the `burgh run` that each run adds its own settings to. */
static burgh_status list_words(sweep_command *job, const burgh_arguments *arguments,
                               burgh_error *error) {
    job->varied = calloc((size_t)arguments->count + 1, sizeof *job->varied);
    const char **word = job->words = calloc(2 * (size_t)arguments->count + 3, sizeof *word);
    job->flags = calloc((size_t)arguments->count + 1, sizeof *job->flags);
    if (job->varied == NULL || word == NULL || job->flags == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    *word++ = "burgh";
    *word++ = "run";
    for (uint32_t index = 0; index < arguments->count; index++) {
        const burgh_argument *argument = &arguments->items[index];
        if (argument->name == NULL) {
            snprintf(job->operand, sizeof job->operand, "%s%s",
                     argument->value[0] == '-' ? "./" : "", argument->value);
            *word++ = job->operand;
        } else if (burgh_shapes_scenario(argument) && !burgh_argument_is(argument, "seed")) {
            job->flags[index] = burgh_say("--%s", argument->name);
            *word++ = job->flags[index].text;
            *word++ = argument->value;
        } else if (burgh_argument_is(argument, "vary")) {
            job->varied[job->varied_count++] = argument->value;
        }
    }
    return BURGH_OK;
}

static burgh_status define(sweep_command *job, const burgh_arguments *arguments,
                           burgh_error *error) {
    BURGH_TRY(list_words(job, arguments, error));
    burgh_sweep_def *def = &job->def;
    *def = (burgh_sweep_def){
        .struct_size = sizeof *def,
        .flags = (burgh_option_value(arguments, "restart") != NULL ? BURGH_SWEEP_RESTART : 0) |
                 (burgh_option_value(arguments, "gis") != NULL ? BURGH_SWEEP_GIS : 0),
        .folder = burgh_option_value(arguments, "out"),
        .cases = burgh_option_value(arguments, "cases"),
        .varied = job->varied,
        .varied_count = job->varied_count,
        .baseline = burgh_option_value(arguments, "baseline"),
        .compared = burgh_option_value(arguments, "compare"),
        .progress = show_progress,
        .context = job,
        .log = {burgh_warning_print, NULL}};
    BURGH_TRY(
        burgh_option_count(arguments, "threads", 1, BURGH_MAX_THREADS, &def->thread_count, error));
    BURGH_TRY(burgh_setup_scenario(burgh_operand(arguments, 0), arguments, &job->scenario, error));
    def->scenario = job->scenario;
    BURGH_TRY(
        burgh_option_count(arguments, "seeds", 1, BURGH_SWEEP_MAX_RUNS, &def->seed_count, error));
    return burgh_option_count(arguments, "days", 1, BURGH_SWEEP_MAX_RUNS, &def->day_count, error);
}

static void announce(burgh_sweep_info info) {
    printf("%u run%s: %u option%s with %u seed%s", info.run_count, burgh_plural(info.run_count),
           info.option_count, burgh_plural(info.option_count), info.seed_count,
           burgh_plural(info.seed_count));
    if (info.day_count > 0) {
        printf(" on %u day%s", info.day_count, burgh_plural(info.day_count));
    }
    if (info.rank_count > 1) {
        printf(", over %u ranks", info.rank_count);
    }
    puts(".");
    if (info.resumed_count > 0) {
        printf("Resuming with %u done already.\n", info.resumed_count);
    }
    fflush(stdout);
}

static void print_options(const burgh_sweep *sweep, burgh_sweep_info info) {
    putchar('\n');
    burgh_print_plain(
        stdout,
        burgh_say("%.150s (%.100s)", burgh_measure_title(info.outcome).text, info.outcome).text);
    printf("\n%12s %12s %24s  %s\n", "mean", "difference", "95% interval", "option");
    burgh_sweep_option option;
    for (uint32_t index = 0; burgh_sweep_option_at(sweep, index, &option); index++) {
        printf("%12s %12s %24s  ", isfinite(option.mean) ? burgh_figure(option.mean).text : "-",
               index == info.baseline ? "baseline" : burgh_signed_figure(option.difference).text,
               index == info.baseline ? "" : burgh_interval_words(option.low, option.high).text);
        burgh_print_plain(stdout, option.label);
        putchar('\n');
    }
    putchar('\n');
}

static int conclude(const sweep_command *job, uint64_t started) {
    burgh_sweep_info info = burgh_sweep_describe(job->sweep);
    if (info.outcome != NULL && info.option_count > 1 && info.option_count <= MAX_PRINTED_OPTIONS) {
        print_options(job->sweep, info);
    }
    const char *folder = job->def.folder, *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    printf("%u of %u runs done in %s. See %s%sreport.html and %s%sruns.csv.\n", info.done_count,
           info.run_count,
           burgh_duration((double)(burgh_clock_nanoseconds() - started) * 1e-9).text, folder, slash,
           folder, slash);
    fflush(stdout);
    if (info.done_count + info.failed_count < info.run_count) {
        fputs("burgh: the sweep was stopped. Give the same command to resume.\n", stderr);
        return burgh_interrupt_caught() ? burgh_interrupt_exit_status() : BURGH_EXIT_FAILED;
    }
    if (info.failed_count > 0) {
        fprintf(stderr, "burgh: %u run%s failed. The column \"error\" says why.\n",
                info.failed_count, burgh_plural(info.failed_count));
        return BURGH_EXIT_FAILED;
    }
    return burgh_interrupt_caught() ? burgh_interrupt_exit_status() : BURGH_EXIT_DONE;
}

static int carry_out(sweep_command *job, const burgh_arguments *arguments, burgh_ranks *ranks) {
    uint64_t started = burgh_clock_nanoseconds();
    burgh_error error;
    burgh_status status = define(job, arguments, &error);
    burgh_sweep_extras extras = {job->words, ranks, print_failure};
    status = status == BURGH_OK ? burgh_sweep_create(&job->def, &extras, &job->sweep, &error)
                                : burgh_sweep_decline(ranks, status, &error);
    if (status == BURGH_ERROR_MISMATCH && strstr(error.message, "restart") != NULL) {
        burgh_error_format(&error, "%s The flag for that is --restart.", error.message);
    }
    if (job->sweep == NULL) {
        return burgh_exit_with(status, &error);
    }
    burgh_interrupt_catch();
    burgh_sweep_info info = burgh_sweep_describe(job->sweep);
    if (info.rank == 0) {
        announce(info);
    }
    job->progress = burgh_progress_start();
    status = burgh_sweep_carry_out(job->sweep, &error);
    burgh_progress_clear(&job->progress);
    return status == BURGH_OK && info.rank == 0 ? conclude(job, started)
                                                : burgh_exit_with(status, &error);
}

static int run_sweep(const burgh_arguments *arguments) {
    burgh_error error;
    burgh_ranks *ranks;
    sweep_command job = {0};
    burgh_status status = burgh_ranks_join(&ranks, &error);
    int exit_status =
        status == BURGH_OK ? carry_out(&job, arguments, ranks) : burgh_exit_with(status, &error);
    burgh_sweep_destroy(job.sweep);
    burgh_scenario_destroy(job.scenario);
    free((void *)job.varied);
    free((void *)job.words);
    free(job.flags);
    burgh_ranks_leave(ranks, exit_status);
    return exit_status;
}

const burgh_command burgh_sweep_command = {
    .name = "sweep",
    .operands = "[SCENARIO.json]",
    .summary = "Run every combination of some settings, and compare them.",
    .examples = "  burgh sweep town.json --vary wind.from=0:315:45 --seeds 5 --out study\n"
                "  burgh sweep town.json --vary air.sources.plant.x=-400,0,400 --out study\n"
                "  burgh sweep town.json --cases sites.csv --days 24 --out study\n"
                "  mpirun burgh sweep town.json --cases sites.csv --days 365 --out study\n",
    .most_operands = 1,
    .options = {sweep_options, burgh_scenario_options},
    .misuse = misuse_of,
    .run = run_sweep};
