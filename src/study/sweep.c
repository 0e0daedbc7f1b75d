/* A sweep from its def to its report. */
#include "study/report.h"

#include "assets/arguments.h"
#include "formats/gis/gis.h"
#include "scenario/scenario.h"
#include "study/manifest.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* Ranks that are not bound to cores of their own would each count the whole machine as theirs. */
static uint32_t usual_thread_count(const burgh_ranks *ranks) {
    double share = floor((double)sysconf(_SC_NPROCESSORS_ONLN) / ranks->local_count);
    return (uint32_t)fmax(fmin(burgh_processor_count(), share), 1);
}

static burgh_status claim_inputs(burgh_sweep *sweep, burgh_error *error) {
    burgh_claims *claims = &sweep->files.claims;
    BURGH_TRY(burgh_claim_input(claims, sweep->def.cases, error));
    const json_t *inputs = json_object_get(sweep->manifest, "inputs");
    for (size_t index = 0; index < json_array_size(inputs); index++) {
        const json_t *file = json_object_get(json_array_get(inputs, index), "file");
        BURGH_TRY(burgh_claim_input(claims, json_string_value(file), error));
    }
    return burgh_scenario_claim_inputs(sweep->def.scenario, claims, error);
}

/* Which grids there will be is known only at the end, so any that is there may be replaced. */
static burgh_status expect_results(burgh_held_folder *files, burgh_error *error) {
    static const char *const names[] = {"runs.csv", "runs.jsonl", "differences.csv", "report.html"};
    static const char *const grids[] = {"difference.asc",   "difference.prj",   "difference.tif",
                                        "difference-*.asc", "difference-*.prj", "difference-*.tif"};
    for (uint32_t index = 0; index < BURGH_COUNT(names); index++) {
        BURGH_TRY(burgh_folder_expect(files, names[index], "", error));
    }
    for (uint32_t index = 0; index < BURGH_COUNT(grids); index++) {
        BURGH_TRY(burgh_folder_expect_matches(files, grids[index], error));
    }
    return BURGH_OK;
}

static burgh_status open_folder(burgh_sweep *sweep, burgh_error *error) {
    const burgh_sweep_def *def = &sweep->def;
    burgh_held_folder *files = &sweep->files;
    BURGH_TRY(def->flags & BURGH_SWEEP_GIS ? burgh_gis_require(def->folder, error) : BURGH_OK);
    BURGH_TRY(claim_inputs(sweep, error));
    BURGH_TRY(burgh_folder_hold(files, def->folder, true, error));
    BURGH_TRY(burgh_claim_output(&files->claims,
                                 burgh_output_file(def->folder, BURGH_JOURNAL_NAME, "").text,
                                 "the sweep", error));
    BURGH_TRY(burgh_folder_expect(files, BURGH_MANIFEST_NAME, "", error));
    BURGH_TRY(expect_results(files, error));
    BURGH_TRY(burgh_journal_open(&sweep->journal, def->folder, sweep->manifest,
                                 sweep->plan.run_count, def->flags & BURGH_SWEEP_RESTART, error));
    sweep->resumed_count = sweep->journal.done_count;
    /* Whatever a new sweep finds there is of other runs. */
    return sweep->resumed_count == 0 ? burgh_folder_settle(files, BURGH_OK, error) : BURGH_OK;
}

static burgh_status prepare(burgh_sweep *sweep, burgh_error *error) {
    burgh_sweep_def *def = &sweep->def;
    burgh_sweep_plan *plan = &sweep->plan;
    BURGH_NEED(def->scenario);
    BURGH_NEED(def->folder);
    for (uint32_t index = 0; index < def->varied_count; index++) {
        BURGH_NEED(def->varied);
        BURGH_NEED(def->varied[index]);
    }
    if (def->thread_count > BURGH_MAX_THREADS) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "a sweep takes up to %d threads.",
                          BURGH_MAX_THREADS);
    }
    def->thread_count =
        def->thread_count > 0 ? def->thread_count : usual_thread_count(sweep->extras.ranks);
    BURGH_TRY(burgh_sweep_plan_make(def, plan, error));
    BURGH_TRY(
        burgh_sweep_plan_find_option(plan, "baseline", def->baseline, &sweep->baseline, error));
    BURGH_TRY(
        burgh_sweep_plan_find_option(plan, "compare", def->compared, &sweep->compared, error));
    if (sweep->compared != BURGH_NO_OPTION &&
        (sweep->compared == sweep->baseline || plan->option_count == 1)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "\"compare\" names the baseline, which cannot differ from itself. "
                          "Name another.");
    }
    BURGH_TRY(burgh_manifest_make(plan, &sweep->manifest, error));
    return sweep->extras.ranks->rank == 0 ? open_folder(sweep, error) : BURGH_OK;
}

burgh_status burgh_sweep_create(const burgh_sweep_def *def, const burgh_sweep_extras *extras,
                                burgh_sweep **sweep, burgh_error *error) {
    BURGH_NEED_RESULT(sweep);
    burgh_sweep_def given = {.struct_size = sizeof given};
    BURGH_TRY(burgh_def_read(&given, sizeof given, def, "burgh_sweep_def", error));
    burgh_sweep *made = malloc(sizeof *made);
    if (made == NULL) {
        return burgh_sweep_decline(extras->ranks, BURGH_FAIL_MEMORY(error), error);
    }
    *made = (burgh_sweep){.def = given, .extras = *extras, .alone = {.count = 1, .local_count = 1}};
    made->extras.ranks = extras->ranks != NULL ? extras->ranks : &made->alone;
    burgh_status status = prepare(made, error);
    if (!burgh_ranks_agree(made->extras.ranks, made->manifest, &status, error)) {
        burgh_sweep_destroy(made);
        return status;
    }
    *sweep = made;
    return BURGH_OK;
}

burgh_status burgh_sweep_decline(burgh_ranks *ranks, burgh_status status, burgh_error *error) {
    if (ranks != NULL) {
        (void)burgh_ranks_agree(ranks, NULL, &status, error);
    }
    return status;
}

/* The first option that has a result, and is not the one to compare with it. */
static uint32_t usual_baseline(const burgh_sweep *sweep) {
    for (uint32_t run = 0; run < sweep->plan.run_count; run++) {
        uint32_t option = run / sweep->plan.replicate_count;
        if (sweep->journal.entries[run].state == BURGH_RUN_DONE && option != sweep->compared) {
            return option;
        }
    }
    return sweep->compared == 0 ? 1 : 0;
}

static void log_warnings(const burgh_log *log, json_t *warnings) {
    const char *text;
    json_t *count;
    json_object_foreach(log->write != NULL ? warnings : NULL, text, count) {
        burgh_error warning;
        uint32_t runs = (uint32_t)json_integer_value(count);
        burgh_error_format(&warning, "in %u run%s: %s", runs, burgh_plural(runs), text);
        log->write(log->context, warning.message);
    }
}

static burgh_status write_results(burgh_sweep *sweep, burgh_error *error) {
    BURGH_TRY(expect_results(&sweep->files, error));
    BURGH_TRY(burgh_figures_write_runs(sweep, &sweep->figures, error));
    BURGH_TRY(burgh_comparisons_write(sweep, &sweep->figures, error));
    return burgh_sweep_report(sweep, &sweep->figures, &sweep->files, error);
}

burgh_status burgh_sweep_carry_out(burgh_sweep *sweep, burgh_error *error) {
    BURGH_TRY(burgh_sweep_dispatch(sweep, error));
    if (sweep->extras.ranks->rank > 0) {
        return BURGH_OK;
    }
    sweep->baseline = sweep->baseline != BURGH_NO_OPTION ? sweep->baseline : usual_baseline(sweep);
    burgh_figures *figures = &sweep->figures;
    burgh_figures_release(figures);
    BURGH_TRY(burgh_figures_gather(sweep, figures, error));
    log_warnings(&sweep->def.log, figures->warnings);
    return burgh_folder_settle(&sweep->files, write_results(sweep, error), error);
}

burgh_status burgh_sweep_run(const burgh_sweep_def *def, burgh_error *error) {
    /* Some steps add to the message of the one beneath. */
    burgh_error cause;
    burgh_sweep *sweep;
    burgh_status status = burgh_sweep_create(def, &(burgh_sweep_extras){0}, &sweep, &cause);
    status = sweep != NULL ? burgh_sweep_carry_out(sweep, &cause) : status;
    burgh_sweep_destroy(sweep);
    return status == BURGH_OK ? BURGH_OK : BURGH_FAIL(error, status, "%s", cause.message);
}

burgh_sweep_info burgh_sweep_describe(const burgh_sweep *sweep) {
    const burgh_outcome *outcome = sweep->figures.main;
    return (burgh_sweep_info){.option_count = sweep->plan.option_count,
                              .seed_count = sweep->plan.seed_count,
                              .run_count = sweep->plan.run_count,
                              .day_count = sweep->def.day_count,
                              .rank = sweep->extras.ranks->rank,
                              .rank_count = sweep->extras.ranks->count,
                              .done_count = sweep->journal.done_count,
                              .failed_count = sweep->journal.failed_count,
                              .resumed_count = sweep->resumed_count,
                              .baseline = sweep->baseline,
                              .outcome = outcome != NULL ? outcome->name : NULL};
}

bool burgh_sweep_option_at(const burgh_sweep *sweep, uint32_t index, burgh_sweep_option *option) {
    const burgh_sweep_plan *plan = &sweep->plan;
    if (sweep->figures.main == NULL || index >= plan->option_count) {
        return false;
    }
    burgh_error label;
    burgh_comparison options = {plan, .baseline = sweep->baseline,
                                .values = sweep->figures.main->values};
    burgh_estimate change = burgh_comparison_difference(&options, index);
    *option = (burgh_sweep_option){"", burgh_comparison_level(&options, index).mean, change.mean,
                                   change.low, change.high};
    snprintf(option->label, sizeof option->label, "%s",
             burgh_sweep_plan_option_label(plan, index, &label));
    return true;
}

void burgh_sweep_destroy(burgh_sweep *sweep) {
    if (sweep != NULL) {
        burgh_figures_release(&sweep->figures);
        burgh_journal_close(&sweep->journal);
        burgh_folder_release(&sweep->files);
        json_decref(sweep->manifest);
        burgh_sweep_plan_release(&sweep->plan);
        free(sweep);
    }
}
