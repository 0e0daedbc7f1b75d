/* The sections of a sweep's report, in their order. */
#include "study/report.h"

#include "assets/print.h"
#include "base/bits.h"
#include "base/error.h"
#include "formats/file/number.h"
#include "formats/file/paths.h"
#include "report/measures.h"
#include "report/page/caveats.h"
#include "report/page/chart.h"
#include "scenario/limits.h"
#include "scenario/scenario.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TABLE_ROWS = 60,
    MAX_FAILURES = 10,
    MAX_OTHER_TABLES = 8,
    MAX_CHARTS = 6,
    MAX_RUN_CHARTS = 24
};

enum { MAX_DOTS = 1000, MAX_MEANS = 1000 };

static int by_x(const void *left, const void *right, void *context) {
    (void)context;
    double first = ((const burgh_chart_point *)left)->x,
           second = ((const burgh_chart_point *)right)->x;
    return BURGH_COMPARE(first, second);
}

/* A very long axis is thinned evenly. Numbers go on a scale, and anything else side by side. */
typedef struct drawing {
    const burgh_comparison *comparison;
    uint32_t count, skip;
    bool is_numeric;
    const char *labels[MAX_MEANS];
    burgh_chart_point means[MAX_MEANS], dots[MAX_DOTS];
} drawing;

static void start_drawing(drawing *chart, const burgh_comparison *comparison) {
    memset(chart, 0, sizeof *chart);
    chart->comparison = comparison;
    chart->skip = (comparison->axis.count + MAX_MEANS - 1) / MAX_MEANS;
    chart->is_numeric = strcmp(burgh_comparison_name(comparison), "case") != 0;
    for (uint32_t choice = 0; choice < comparison->axis.count; choice += chart->skip) {
        const char *label = burgh_axis_label(&comparison->axis, choice);
        chart->is_numeric &= burgh_number_parse(label, &chart->means[chart->count].x);
        chart->labels[chart->count++] = label;
    }
    for (uint32_t index = 0; !chart->is_numeric && index < chart->count; index++) {
        chart->means[index].x = index;
    }
}

static void finish_drawing(burgh_output *page, drawing *chart, burgh_chart style) {
    burgh_sort(chart->means, chart->count, sizeof *chart->means, by_x, NULL);
    style.x_label = burgh_comparison_name(chart->comparison);
    style.categories = chart->labels;
    style.category_count = chart->is_numeric ? 0 : chart->count;
    burgh_page_chart(page, &style);
}

/* The mean of each choice, over the single replicates. */
static void chart_levels(burgh_output *page, drawing *chart, const burgh_outcome *outcome,
                         const burgh_comparison *comparison) {
    start_drawing(chart, comparison);
    uint32_t replicates = comparison->plan->replicate_count, dot_count = 0;
    uint32_t room = MAX_DOTS / (chart->count > 0 ? chart->count : 1);
    uint32_t shown = replicates == 1 ? 0 : replicates < room ? replicates : room;
    for (uint32_t index = 0; index < chart->count; index++) {
        const double *values = comparison->values + (size_t)index * chart->skip * replicates;
        double x = chart->means[index].x;
        burgh_chart_point mean = {x, burgh_comparison_level(comparison, index * chart->skip).mean,
                                  NAN, NAN};
        for (uint32_t replicate = 0; replicate < replicates; replicate++) {
            mean.low = fmin(mean.low, values[replicate]);
            mean.high = fmax(mean.high, values[replicate]);
        }
        chart->means[index] = mean;
        for (size_t dot = 0; dot < shown; dot++) {
            chart->dots[dot_count++] =
                (burgh_chart_point){.x = x, .y = values[dot * replicates / shown]};
        }
    }
    burgh_series series[] = {
        {.points = chart->dots, .count = dot_count, .style = BURGH_SERIES_FAINT_DOTS, .colour = 1},
        {.points = chart->means,
         .count = chart->count,
         .style = chart->is_numeric ? BURGH_SERIES_LINE : BURGH_SERIES_DOTS},
    };
    burgh_phrase title = burgh_measure_title(outcome->name);
    finish_drawing(page, chart,
                   (burgh_chart){.title = title.text,
                                 .y_label = burgh_measure_unit(outcome->name),
                                 .series = series,
                                 .series_count = BURGH_COUNT(series)});
}

/* Each run of the only option, by its number. */
static void chart_runs(burgh_output *page, burgh_chart_point dots[MAX_DOTS],
                       const burgh_outcome *outcome, uint32_t run_count) {
    uint32_t shown = run_count < MAX_DOTS ? run_count : MAX_DOTS;
    for (size_t index = 0; index < shown; index++) {
        size_t run = index * run_count / shown;
        dots[index] = (burgh_chart_point){.x = (double)run + 1, .y = outcome->values[run]};
    }
    burgh_series series = {.points = dots, .count = shown, .style = BURGH_SERIES_DOTS};
    burgh_phrase title = burgh_measure_title(outcome->name);
    burgh_page_chart(page, &(burgh_chart){.title = title.text,
                                          .x_label = "run",
                                          .y_label = burgh_measure_unit(outcome->name),
                                          .series = &series,
                                          .series_count = 1});
}

/* Each choice less the baseline, with its confidence interval. */
static void chart_differences(burgh_output *page, drawing *chart, const burgh_outcome *outcome,
                              const burgh_comparison *comparison) {
    start_drawing(chart, comparison);
    for (uint32_t index = 0; index < chart->count; index++) {
        burgh_estimate difference = burgh_comparison_difference(comparison, index * chart->skip);
        chart->means[index] = (burgh_chart_point){chart->means[index].x, difference.mean,
                                                  difference.low, difference.high};
    }
    burgh_series series = {
        .points = chart->means, .count = chart->count, .style = BURGH_SERIES_DOTS, .colour = 2};
    burgh_phrase title = burgh_say("Paired difference from %s",
                                   burgh_axis_label(&comparison->axis, comparison->baseline));
    finish_drawing(page, chart,
                   (burgh_chart){.title = title.text,
                                 .y_label = burgh_measure_unit(outcome->name),
                                 .series = &series,
                                 .series_count = 1,
                                 .includes_zero = true});
}

typedef struct report {
    burgh_output *page;
    const burgh_sweep *sweep;
    const burgh_sweep_plan *plan;
    const burgh_figures *figures;
    burgh_held_folder *files;
    json_t *basis;  /* A run's summary, with the warnings of them all. */
    drawing *chart; /* Room for one chart at a time. */
} report;

static void write_note(const report *sheet, const char *text) {
    burgh_page_element(sheet->page, "p class=note", text);
}

static void write_tiles(const report *sheet) {
    const burgh_sweep_plan *plan = sheet->plan;
    const burgh_journal *journal = &sheet->sweep->journal;
    const struct {
        uint32_t count;
        const char *one, *many;
    } tiles[] = {
        {plan->option_count, "option", "options"},
        {plan->seed_count, "seed", "seeds"},
        {(uint32_t)json_array_size(plan->dates), "start date", "start dates"},
        {journal->done_count, "run done", "runs done"},
        {journal->failed_count, "run failed", "runs failed"},
        {plan->run_count - journal->done_count - journal->failed_count, "run to do", "runs to do"}};
    burgh_output_text(sheet->page, "<div class=tiles>");
    for (uint32_t index = 0; index < BURGH_COUNT(tiles); index++) {
        if (tiles[index].count > 0) {
            burgh_page_tile(sheet->page, burgh_figure(tiles[index].count).text,
                            tiles[index].count == 1 ? tiles[index].one : tiles[index].many);
        }
    }
    burgh_output_text(sheet->page, "</div>\n");
}

/* The failures, and the runs' warnings with how many gave each. */
static burgh_status list_warnings(const report *sheet, json_t **warnings, burgh_error *error) {
    const burgh_journal *journal = &sheet->sweep->journal;
    burgh_error line, label;
    for (uint32_t run = 0, shown = 0; run < journal->run_count && shown < MAX_FAILURES; run++) {
        if (journal->entries[run].state == BURGH_RUN_FAILED) {
            burgh_result *result;
            BURGH_TRY(burgh_journal_read(journal, run, &result, error));
            burgh_sweep_plan_option_label(sheet->plan, run / sheet->plan->replicate_count, &label);
            burgh_error_format(&line, "Run %u (%s) failed: %s", run + 1, label.message,
                               burgh_result_text(result));
            *warnings = burgh_json_append(*warnings, burgh_json_string(line.message));
            free(result);
            shown++;
        }
    }
    const char *text;
    json_t *count;
    json_object_foreach(sheet->figures->warnings, text, count) {
        *warnings =
            burgh_json_append(*warnings, json_sprintf("In %u of the runs: %s",
                                                      (uint32_t)json_integer_value(count), text));
    }
    return *warnings != NULL ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}

/* Raw cell values mean nothing to a reader, and show only if they are all that there is. */
static bool is_shown(const report *sheet, const burgh_outcome *outcome) {
    return outcome->has_values && (!outcome->is_raw || outcome == sheet->figures->main);
}

static burgh_phrase figure_or_dash(double number) {
    return isfinite(number) ? burgh_figure(number) : burgh_say("-");
}

static const char *verdict_on(burgh_estimate difference) {
    if (!isfinite(difference.low)) {
        return "too few pairs";
    }
    if (difference.low == 0 && difference.high == 0) {
        return "the same";
    }
    return difference.high < 0 ? "lower" : difference.low > 0 ? "higher" : "not clear";
}

static void write_table_row(const burgh_page_table *table, const burgh_comparison *comparison,
                            uint32_t choice) {
    burgh_error label;
    burgh_estimate level = burgh_comparison_level(comparison, choice);
    burgh_estimate difference = burgh_comparison_difference(comparison, choice);
    burgh_phrase cells[] = {burgh_say("%s", burgh_comparison_label(comparison, choice, &label)),
                            figure_or_dash(level.mean),
                            figure_or_dash(level.deviation),
                            burgh_signed_figure(difference.mean),
                            burgh_interval_words(difference.low, difference.high),
                            burgh_figure(difference.count),
                            burgh_say("%s", verdict_on(difference))};
    if (choice == comparison->baseline) {
        cells[3] = burgh_say("baseline");
        cells[4] = cells[5] = cells[6] = (burgh_phrase){""};
    }
    burgh_page_table_row(table, cells, NULL);
}

static burgh_status write_table(const report *sheet, const burgh_outcome *outcome,
                                burgh_error *error) {
    burgh_comparison options;
    BURGH_TRY(burgh_comparison_make(sheet->sweep, outcome, 0, &options, error));
    bool repeats = sheet->plan->replicate_count > 1;
    const char *heads[] = {burgh_comparison_name(&options),
                           repeats ? "Mean" : "Value",
                           repeats ? "Standard deviation" : NULL,
                           "Difference",
                           repeats ? "95% interval" : NULL,
                           repeats ? "Pairs" : NULL,
                           repeats ? "Verdict" : NULL};
    burgh_page_table table = {sheet->page, heads, BURGH_COUNT(heads)};
    burgh_page_table_open(&table, burgh_measure_title(outcome->name).text);
    for (uint32_t choice = 0; choice < options.axis.count && choice < MAX_TABLE_ROWS; choice++) {
        write_table_row(&table, &options, choice);
    }
    burgh_page_table_close(&table);
    if (options.axis.count > MAX_TABLE_ROWS) {
        write_note(sheet, "The other options are in differences.csv.");
    }
    free(options.values);
    return BURGH_OK;
}

static void write_answer(const report *sheet) {
    const burgh_outcome *outcome = sheet->figures->main;
    burgh_comparison options = {sheet->plan, .values = outcome->values};
    uint32_t ends[2] = {0, 0};
    double means[2] = {INFINITY, -INFINITY};
    for (uint32_t option = 0; option < sheet->plan->option_count; option++) {
        double mean = burgh_comparison_level(&options, option).mean;
        ends[0] = mean < means[0] ? option : ends[0];
        ends[1] = mean > means[1] ? option : ends[1];
        means[0] = fmin(means[0], mean);
        means[1] = fmax(means[1], mean);
    }
    burgh_error labels[2];
    const char *unit = burgh_measure_unit(outcome->name);
    burgh_phrase title = burgh_measure_title(outcome->name);
    int length = (int)(strlen(title.text) -
                       BURGH_MIN(strlen(title.text), unit[0] != '\0' ? strlen(unit) + 2 : 0));
    if (means[0] < means[1]) {
        burgh_page_print(sheet->page, "p class=lead",
                         "%.*s: lowest with “%s”, at %s, and highest with “%s”, at %s.", length,
                         title.text,
                         burgh_sweep_plan_option_label(sheet->plan, ends[0], &labels[0]),
                         burgh_amount(means[0], unit).text,
                         burgh_sweep_plan_option_label(sheet->plan, ends[1], &labels[1]),
                         burgh_amount(means[1], unit).text);
    }
}

static burgh_status write_tables(const report *sheet, burgh_error *error) {
    const burgh_figures *figures = sheet->figures;
    BURGH_TRY(write_table(sheet, figures->main, error));
    uint32_t count = 0;
    for (uint32_t index = 0; index < figures->outcomes.count; index++) {
        const burgh_outcome *outcome = &figures->outcomes.items[index];
        if (outcome->responds && outcome != figures->main && is_shown(sheet, outcome) &&
            count++ < MAX_OTHER_TABLES) {
            BURGH_TRY(write_table(sheet, outcome, error));
        }
    }
    if (count > MAX_OTHER_TABLES) {
        write_note(sheet, burgh_say("differences.csv has %u more that the options change.",
                                    count - MAX_OTHER_TABLES)
                              .text);
    }
    write_note(sheet,
               sheet->plan->replicate_count == 1
                   ? "One run of each option gives no interval. More seeds or start dates would."
                   : "Each run is compared with the baseline's run that has the same seed and "
                     "start date. A seed and date that some option lacks is left out for all. An "
                     "interval covers the chance in seeds and dates, and not the "
                     "model's own error. Where options do not truly differ, about one interval in "
                     "twenty still leaves out zero.");
    return BURGH_OK;
}

static burgh_status write_charts_of_axis(const report *sheet, uint32_t axis, burgh_error *error) {
    burgh_output_text(sheet->page, "<div class=charts>");
    for (uint32_t index = 0, count = 0; index < sheet->figures->outcomes.count; index++) {
        const burgh_outcome *outcome = &sheet->figures->outcomes.items[index];
        if (outcome != sheet->figures->main &&
            (!outcome->responds || !is_shown(sheet, outcome) || ++count >= MAX_CHARTS - 1)) {
            continue;
        }
        burgh_comparison comparison;
        BURGH_TRY(burgh_comparison_make(sheet->sweep, outcome, axis + 1, &comparison, error));
        chart_levels(sheet->page, sheet->chart, outcome, &comparison);
        if (outcome == sheet->figures->main) {
            chart_differences(sheet->page, sheet->chart, outcome, &comparison);
        }
        free(comparison.values);
    }
    burgh_output_text(sheet->page, "</div>\n");
    return BURGH_OK;
}

static burgh_status write_charts(const report *sheet, burgh_error *error) {
    const burgh_sweep_plan *plan = sheet->plan;
    for (uint32_t axis = 0; axis < plan->axis_count; axis++) {
        const char *name = json_string_value(plan->axes[axis].name);
        burgh_page_element(sheet->page, "h2", burgh_say("Outcomes by %s", name).text);
        if (plan->replicate_count > 1) {
            write_note(sheet, "Faint dots are single seeds and dates, and whiskers span them all. "
                              "On the paired difference, whiskers are its 95% interval.");
        }
        if (plan->axis_count > 1) {
            write_note(sheet, "Each point is averaged over the other settings.");
        }
        BURGH_TRY(write_charts_of_axis(sheet, axis, error));
    }
    return BURGH_OK;
}

/* With one option, these are all the outcomes. */
static void write_unmoved_outcomes(const report *sheet) {
    const burgh_sweep_plan *plan = sheet->plan;
    bool repeats = plan->replicate_count > 1;
    const char *heads[] = {"Outcome", repeats ? "Mean" : "Value",
                           repeats ? "Standard deviation" : NULL,
                           repeats ? "95% interval from" : NULL, repeats ? "to" : NULL};
    burgh_page_table table = {sheet->page, heads, BURGH_COUNT(heads)};
    uint32_t count = 0;
    for (uint32_t index = 0; index < sheet->figures->outcomes.count && count < MAX_TABLE_ROWS;
         index++) {
        const burgh_outcome *outcome = &sheet->figures->outcomes.items[index];
        burgh_estimate level = burgh_estimate_mean(
            outcome->values + (size_t)sheet->sweep->baseline * plan->replicate_count, NULL,
            plan->day_count, plan->seed_count);
        if (outcome->responds || !is_shown(sheet, outcome) ||
            (level.mean == 0 && !outcome->varies && burgh_measure_unit(outcome->name)[0] == '\0')) {
            continue;
        }
        if (count++ == 0) {
            burgh_page_element(sheet->page, "h2",
                               plan->option_count == 1 ? "Outcomes"
                                                       : "Outcomes that no setting changed");
            burgh_page_table_open(&table, NULL);
        }
        const burgh_phrase cells[] = {burgh_measure_title(outcome->name),
                                      figure_or_dash(level.mean), figure_or_dash(level.deviation),
                                      figure_or_dash(level.low), figure_or_dash(level.high)};
        burgh_page_table_row(&table, cells, NULL);
    }
    if (count > 0) {
        burgh_page_table_close(&table);
    }
}

static void write_charts_of_runs(const report *sheet) {
    burgh_output_text(sheet->page, "<div class=charts>");
    for (uint32_t index = 0, count = 0; index < sheet->figures->outcomes.count; index++) {
        const burgh_outcome *outcome = &sheet->figures->outcomes.items[index];
        if (outcome->varies && is_shown(sheet, outcome) && count++ < MAX_RUN_CHARTS) {
            chart_runs(sheet->page, sheet->chart->dots, outcome, sheet->plan->run_count);
        }
    }
    burgh_output_text(sheet->page, "</div>\n");
}

/* Summaries from before these were kept have none of it. */
static void write_basis(const report *sheet) {
    if (json_array_size(json_object_get(sheet->basis, "sources")) > 0) {
        burgh_page_element(sheet->page, "h2", "Sources");
        burgh_error label;
        burgh_page_print(
            sheet->page, "p class=note", "These, and the weather below, are those of run %u: %s.",
            sheet->figures->sample_run + 1,
            burgh_sweep_plan_option_label(
                sheet->plan, sheet->figures->sample_run / sheet->plan->replicate_count, &label));
        burgh_page_sources(sheet->page, sheet->basis);
        burgh_page_element(sheet->page, "h2", "Weather");
        burgh_page_weather(sheet->page, sheet->basis);
        burgh_page_element(sheet->page, "h2", "The model");
        burgh_page_model(sheet->page, sheet->basis);
    }
    burgh_page_warnings(sheet->page, sheet->basis);
}

static void write_period(const report *sheet) {
    const json_t *dates = sheet->plan->dates;
    const char *pollutant = burgh_text_at(json_object_get(sheet->basis, "air"), "pollutant");
    burgh_phrase length = burgh_time_span(burgh_number_at(sheet->basis, "ticks") *
                                          burgh_number_at(sheet->basis, "tick_seconds"));
    burgh_phrase period =
        json_array_size(dates) == 0
            ? burgh_period_words(sheet->basis)
            : burgh_say("%.60s from each of %zu dates, %s to %s", length.text,
                        json_array_size(dates), json_string_value(json_array_get(dates, 0)),
                        json_string_value(json_array_get(dates, json_array_size(dates) - 1)));
    burgh_page_print(sheet->page, "h2 class=first", "%s%s%s", pollutant,
                     pollutant[0] != '\0' ? ", " : "", period.text);
}

static void write_limits(const report *sheet) {
    burgh_air_settings layer = {0};
    snprintf(layer.name, sizeof layer.name, "%s",
             burgh_text_at(json_object_get(sheet->basis, "air"), "pollutant"));
    const burgh_pollutant *pollutant = burgh_pollutant_of(&layer);
    if (pollutant == NULL) {
        return;
    }
    burgh_error levels = {""};
    for (const burgh_limit *limit = pollutant->limits; limit->standard != NULL; limit++) {
        if (limit->averaging == BURGH_YEARLY) {
            burgh_error_format(&levels, "%s %s: %s.", levels.message, limit->standard,
                               burgh_amount(limit->level, BURGH_AIR_UNIT).text);
        }
    }
    burgh_page_print(sheet->page, "p", "A year's mean of %s is held against these.%s",
                     pollutant->name, levels.message);
}

static burgh_status write_sections(const report *sheet, burgh_error *error) {
    const burgh_journal *journal = &sheet->sweep->journal;
    if (sheet->figures->main == NULL) {
        write_note(sheet, "No run has finished.");
    } else {
        write_period(sheet);
        write_answer(sheet);
        write_limits(sheet);
    }
    if (journal->done_count < journal->run_count) {
        burgh_page_print(sheet->page, "p class=warning", "Only %u of the %u runs are done.",
                         journal->done_count, journal->run_count);
    }
    burgh_page_caveats(sheet->page, sheet->basis);
    bool compares = sheet->figures->main != NULL && sheet->plan->option_count > 1;
    if (compares) {
        BURGH_TRY(write_tables(sheet, error));
        BURGH_TRY(
            burgh_map_differences(sheet->page, sheet->sweep, sheet->figures, sheet->files, error));
    } else {
        write_unmoved_outcomes(sheet);
        write_charts_of_runs(sheet);
    }
    write_basis(sheet);
    if (compares) {
        BURGH_TRY(write_charts(sheet, error));
        write_unmoved_outcomes(sheet);
    }
    burgh_page_element(sheet->page, "h2", "How this was made");
    write_tiles(sheet);
    burgh_page_print(sheet->page, "p class=note",
                     "Burgh %s. runs.csv has each run's figures%s, and "
                     "runs.jsonl its settings, projection and input checksums.",
                     burgh_text_at(sheet->sweep->manifest, "version"),
                     sheet->sweep->extras.command != NULL ? " and the command that repeats it"
                                                          : "");
    burgh_page_inputs(sheet->page, sheet->basis, json_object_get(sheet->sweep->manifest, "inputs"));
    return BURGH_OK;
}

burgh_status burgh_sweep_report(const burgh_sweep *sweep, const burgh_figures *figures,
                                burgh_held_folder *files, burgh_error *error) {
    const char *name = burgh_name_in_path(burgh_scenario_path(sweep->def.scenario));
    burgh_phrase title = name != NULL ? burgh_say("Sweep of %s", name) : burgh_say("Sweep");
    burgh_output_path path = burgh_output_file(sweep->def.folder, "report", ".html");
    report sheet = {.sweep = sweep, .plan = &sweep->plan, .figures = figures, .files = files};
    BURGH_TRY(burgh_page_open(path.text, title.text, &sheet.page, error));
    sheet.chart = malloc(sizeof *sheet.chart);
    json_t *warnings = json_array();
    burgh_status status = list_warnings(&sheet, &warnings, error);
    sheet.basis = burgh_json_with(
        figures->sample != NULL ? json_copy(figures->sample) : json_object(), "warnings", warnings);
    if (status == BURGH_OK) {
        status = sheet.chart != NULL && sheet.basis != NULL ? write_sections(&sheet, error)
                                                            : BURGH_FAIL_MEMORY(error);
    }
    json_decref(sheet.basis);
    free(sheet.chart);
    return burgh_page_finish(sheet.page, status, error);
}
