/* burgh run: builds or loads a world, steps it, and writes what was asked for. */
#include "base/error.h"
#include "cli/readable.h"
#include "cli/setup.h"
#include "study/whole_run.h"

#include <burgh/town.h>

#include <string.h>

static const burgh_option run_options[] = {
    {"load", "FILE", "Go on from a save. --set then changes that world."},
    {"save", "FILE", "Save the world at the end, also after Ctrl-C."},
    {"autosave", "HOURS", "Save this often in the world's time, and keep the last three."},
    {"out", "DIR", "Write map.png, summary.json, the grids, the tables and the report."},
    {"gis", NULL, "Add GeoTIFF and GeoPackage files to the folder."},
    {"trace", "FILE.csv", "Write every agent's place and velocity after every tick."},
    {"animation", "FILE.webp", "Film the run."},
    {"profile", NULL, "Print the time that each system took."},
    {"chrome-trace", "FILE.json", "Write each run of a system, for Perfetto or Chrome."},
    {"json", NULL, "Print the summary as one JSON object."},
    {NULL, NULL, NULL},
};

typedef struct run_command {
    const burgh_arguments *arguments;
    burgh_run run;
    burgh_progress progress;
    bool has_begun, is_long;
} run_command;

static const char *option(const run_command *job, const char *name) {
    return burgh_option_value(job->arguments, name);
}

static const char *misuse_of(const burgh_arguments *arguments) {
    if (burgh_option_uses(arguments, "gis") > 0 && burgh_option_uses(arguments, "out") == 0) {
        return "--gis adds files to a folder, so give --out DIR too.";
    }
    return burgh_setup_misuse(arguments);
}

static bool proves_long(const burgh_progress *progress, double share) {
    enum { SECONDS_TO_JUDGE = 5, LONG_SECONDS = 120 };
    double seconds = (double)(burgh_clock_nanoseconds() - progress->started) * 1e-9;
    return seconds >= SECONDS_TO_JUDGE && seconds * (1 - share) >= LONG_SECONDS * share;
}

/* Not a notice of the world's, since those go into outputs, which must not depend on the clock. */
static void suggest_routing(const burgh_world *world, burgh_progress *progress) {
    burgh_daily_life_settings life = {.struct_size = sizeof life};
    burgh_town_summary town = {.struct_size = sizeof town};
    if (burgh_daily_life_settings_get(world, &life) && life.movement == BURGH_MOVEMENT_STEERED &&
        burgh_town_summarise(world, &town, NULL) == BURGH_OK && town.residents > 0) {
        burgh_progress_clear(progress);
        fputs("burgh: this run will take minutes or more, as every walker is steered. With --set "
              "population.movement=routed it is quicker, and exposure is much the same.\n",
              stderr);
    }
}

/* Until the first tick there is nothing to keep, so Ctrl-C may end the process. */
static bool show_progress(void *context, double share) {
    run_command *job = context;
    const burgh_world *world = job->run.world;
    if (!job->has_begun) {
        job->has_begun = true;
        job->progress = burgh_progress_start();
        burgh_interrupt_catch();
    }
    if (!job->is_long && proves_long(&job->progress, share)) {
        job->is_long = true;
        suggest_routing(world, &job->progress);
    }
    double seconds = (double)burgh_world_tick(world) * burgh_world_tick_seconds(world);
    burgh_progress_show(&job->progress, share, burgh_duration(seconds).text);
    return !burgh_interrupt_caught();
}

static void print_warning(void *progress, const char *message) {
    burgh_progress_clear(progress);
    burgh_warning_print(NULL, message);
}

static void print_failure(void *progress, const char *message) {
    burgh_progress_clear(progress);
    burgh_failure_print(message);
}

static void print_paths(const run_command *job) {
    burgh_readable_path("Saved", option(job, "save"));
    burgh_readable_path("Trace", option(job, "trace"));
    burgh_readable_path("Film", option(job, "animation"));
    burgh_readable_path("Timeline", option(job, "chrome-trace"));
    const char *folder = option(job, "out");
    if (folder != NULL) {
        burgh_readable_label("Picture");
        printf("%s%smap.png, with report.html, the grids and the tables beside it\n", folder,
               folder[strlen(folder) - 1] == '/' ? "" : "/");
    }
}

static burgh_status print_summary(const run_command *job, json_t *summary, bool is_whole,
                                  burgh_error *error) {
    bool as_json = option(job, "json") != NULL;
    BURGH_TRY(burgh_summary_print(json_incref(summary), as_json, error));
    if (!as_json && is_whole) {
        print_paths(job);
    }
    if (!as_json && option(job, "profile") != NULL) {
        burgh_profile_print(json_object_get(summary, "profile"));
    }
    return BURGH_OK;
}

static int carry_out(run_command *job) {
    burgh_error error;
    burgh_run_extras extras = {.timeline = option(job, "chrome-trace"),
                               .profiles = option(job, "profile") != NULL,
                               .wants_summary = option(job, "json") || option(job, "profile"),
                               .failure_log = {print_failure, &job->progress}};
    burgh_status status =
        burgh_option_number(job->arguments, "autosave", 1e-6, 1e6, &extras.autosave_hours, &error);
    status = status == BURGH_OK ? burgh_setup_world(job->arguments, &job->run, &error) : status;
    if (status != BURGH_OK) {
        return burgh_exit_with(status, &error);
    }
    job->run.log = (burgh_log){print_warning, &job->progress};
    burgh_world_run_def def = {.flags = option(job, "gis") != NULL ? BURGH_OUTPUTS_GIS : 0,
                               .folder = option(job, "out"),
                               .save = option(job, "save"),
                               .trace = option(job, "trace"),
                               .animation = option(job, "animation"),
                               .progress = show_progress,
                               .context = job};
    json_t *summary;
    bool is_whole = burgh_run_carry_out(&job->run, &def, &extras, &summary, NULL) == BURGH_OK;
    burgh_progress_clear(&job->progress);
    status = summary != NULL ? print_summary(job, summary, is_whole, &error) : BURGH_OK;
    json_decref(summary);
    if (burgh_exit_with(status, &error) != BURGH_EXIT_DONE || !is_whole) {
        return BURGH_EXIT_FAILED;
    }
    return burgh_interrupt_caught() ? burgh_interrupt_exit_status() : BURGH_EXIT_DONE;
}

static int run_world(const burgh_arguments *arguments) {
    run_command job = {.arguments = arguments};
    int exit_status = carry_out(&job);
    burgh_run_release(&job.run);
    return exit_status;
}

const burgh_command burgh_run_command = {
    .name = "run",
    .operands = "[SCENARIO.json]",
    .summary = "Run a town or a scenario, and write its picture, tables and summary.",
    .examples = "  burgh run --out out\n"
                "  burgh run --map town.osm.pbf --wind airport.epw --hours 24 --out out\n"
                "  burgh run plant.json --set air.sources.plant.x=250 --json\n"
                "  burgh run --load monday.burgh --hours 24 --set wind.from=90\n",
    .most_operands = 1,
    .options = {burgh_scenario_options, run_options},
    .misuse = misuse_of,
    .run = run_world};
