/* The map of one option's air less the baseline's, averaged over their pairs of runs. */
#include "cli/sweep/report.h"

#include "base/error.h"
#include "io/geo/projection.h"
#include "io/grid/grid.h"
#include "io/outputs/draw/map.h"
#include "io/outputs/page/html.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MAPS = 4 };

typedef struct difference {
    burgh_grid grid; /* Laid out as the baseline's first map. */
    uint32_t pairs;
    uint32_t run; /* One of the option's, whose world goes under the map. */
} difference;

/* The cell that holds the place, since the two options may differ in their cells or their size. */
static double value_at(const burgh_result *result, double x, double y) {
    double cells = result->map_cells;
    double column = floor((x / result->map_metres + 0.5) * cells);
    double row = floor((y / result->map_metres + 0.5) * cells);
    bool is_inside = fmin(column, row) >= 0 && fmax(column, row) < cells;
    return is_inside ? result->map[(size_t)(column + row * cells)] : NAN;
}

static bool share_a_place(const burgh_result *left, const burgh_result *right) {
    json_t *first = json_loads(burgh_result_text(left), 0, NULL);
    json_t *second = json_loads(burgh_result_text(right), 0, NULL);
    json_t *origin = json_object_get(first, "projection"),
           *other = json_object_get(second, "projection");
    bool is_shared = origin == other || json_equal(origin, other);
    json_decref(first);
    json_decref(second);
    return is_shared;
}

static burgh_status add_pair(difference *sums, const burgh_result *baseline,
                             const burgh_result *other, burgh_error *error) {
    burgh_grid *grid = &sums->grid;
    if (baseline->map_cells == 0 || other->map_cells == 0 || !share_a_place(baseline, other)) {
        return BURGH_OK;
    }
    if (grid->values == NULL) {
        uint32_t cells = baseline->map_cells;
        double size = baseline->map_metres;
        *grid = (burgh_grid){cells,
                             cells,
                             {-size / 2, -size / 2},
                             size / cells,
                             calloc((size_t)cells * cells, sizeof(double))};
        sums->run = other->run;
    }
    if (grid->values == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            double x = grid->corner.x + (column + 0.5) * grid->cell_size;
            double y = grid->corner.y + (row + 0.5) * grid->cell_size;
            grid->values[column + row * grid->columns] +=
                value_at(other, x, y) - value_at(baseline, x, y);
        }
    }
    sums->pairs++;
    return BURGH_OK;
}

static burgh_status average_pairs(const burgh_sweep *sweep, uint32_t option, difference *mean,
                                  burgh_error *error) {
    const burgh_journal *journal = &sweep->journal;
    uint32_t replicates = sweep->plan.replicate_count;
    for (uint32_t index = 0; index < replicates; index++) {
        uint32_t first = sweep->baseline * replicates + index, second = option * replicates + index;
        if (journal->entries[first].state != BURGH_RUN_DONE ||
            journal->entries[second].state != BURGH_RUN_DONE) {
            continue;
        }
        burgh_result *baseline, *other;
        BURGH_TRY(burgh_journal_read(journal, first, &baseline, error));
        burgh_status status = burgh_journal_read(journal, second, &other, error);
        if (status == BURGH_OK) {
            status = add_pair(mean, baseline, other, error);
        }
        free(baseline);
        free(other);
        BURGH_TRY(status);
    }
    for (uint32_t cell = 0; mean->pairs > 0 && cell < mean->grid.rows * mean->grid.columns;
         cell++) {
        mean->grid.values[cell] /= mean->pairs;
    }
    return BURGH_OK;
}

static burgh_status save_grid(const burgh_sweep *sweep, const burgh_world *world,
                              const burgh_grid *grid, burgh_error *error) {
    burgh_path path = burgh_journal_path(&sweep->journal, "difference.asc");
    BURGH_TRY(burgh_grid_write(grid, path.text, error));
    burgh_geographic origin;
    path = burgh_journal_path(&sweep->journal, "difference.prj");
    return burgh_projection_find(world, &origin) ? burgh_projection_write(origin, path.text, error)
                                                 : BURGH_OK;
}

static burgh_status draw(burgh_output *page, const burgh_world *world, const difference *mean,
                         const char *title, burgh_error *error) {
    uint32_t cells = mean->grid.columns;
    float *values = burgh_allocate(NULL, (size_t)cells * cells, sizeof *values);
    if (values == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        values[cell] = isfinite(mean->grid.values[cell]) ? (float)mean->grid.values[cell] : 0;
    }
    burgh_phrase note =
        burgh_say("Mean of %u pair%s of runs", mean->pairs, mean->pairs == 1 ? "" : "s");
    burgh_map_sheet sheet = {.title = title,
                             .note = note.text,
                             .grid = {values, cells, mean->grid.cell_size * cells},
                             .heading = "Change in mean, " BURGH_AIR_UNIT,
                             .is_difference = true,
                             .omits_wind = true};
    burgh_png png = {0};
    burgh_status status = burgh_map_draw(world, &sheet, &png, error);
    if (status == BURGH_OK) {
        burgh_page_picture(page, &png, "A map of the change in mean concentration");
    }
    BURGH_ARRAY_FREE(NULL, &png);
    burgh_release(NULL, values);
    return status;
}

/* A world that can no longer be built costs only its map. */
static burgh_status show(burgh_output *page, const burgh_sweep *sweep, const difference *mean,
                         const char *title, bool saves_grid, burgh_error *error) {
    burgh_scenario *scenario;
    burgh_world *world = NULL;
    burgh_status status = BURGH_OK;
    if (burgh_sweep_plan_run_scenario(&sweep->plan, mean->run, &scenario, error) == BURGH_OK &&
        burgh_scenario_build(scenario, NULL, &world, error) == BURGH_OK) {
        status = draw(page, world, mean, title, error);
    } else {
        burgh_page_element(page, "p class=warning", error->message);
    }
    if (status == BURGH_OK && world != NULL && saves_grid) {
        status = save_grid(sweep, world, &mean->grid, error);
    }
    burgh_world_destroy(world);
    burgh_scenario_destroy(scenario);
    return status;
}

static burgh_status map_option(burgh_output *page, const burgh_sweep *sweep, uint32_t option,
                               bool saves_grid, burgh_error *error) {
    burgh_error title, baseline;
    burgh_sweep_plan_option_label(&sweep->plan, option, &title);
    burgh_sweep_plan_option_label(&sweep->plan, sweep->baseline, &baseline);
    burgh_page_element(page, "h3", burgh_say("%s minus %s", title.message, baseline.message).text);
    difference mean = {0};
    burgh_status status = average_pairs(sweep, option, &mean, error);
    if (status == BURGH_OK && mean.pairs == 0) {
        burgh_page_element(page, "p class=note",
                           "There is no map. It takes a pair of finished runs in the same place, "
                           "whose air keeps statistics.");
    } else if (status == BURGH_OK) {
        status = show(page, sweep, &mean, title.message, saves_grid, error);
    }
    free(mean.grid.values);
    return status;
}

/* The options with the lowest and the highest main outcome, the baseline apart. */
static burgh_status find_extremes(const burgh_sweep *sweep, const burgh_figures *figures,
                                  uint32_t chosen[2], uint32_t *count, burgh_error *error) {
    burgh_comparison options;
    BURGH_TRY(burgh_comparison_make(sweep, figures->main, 0, &options, error));
    double lowest = INFINITY, highest = -INFINITY;
    for (uint32_t option = 0; option < options.axis.count; option++) {
        double mean =
            option != options.baseline ? burgh_comparison_level(&options, option).mean : NAN;
        chosen[0] = mean < lowest ? option : chosen[0];
        chosen[1] = mean >= highest ? option : chosen[1];
        lowest = fmin(lowest, mean);
        highest = fmax(highest, mean);
    }
    *count = !isfinite(lowest) ? 0 : chosen[0] == chosen[1] ? 1 : 2;
    free(options.values);
    return BURGH_OK;
}

static bool has_pollution(const burgh_figures *figures) {
    for (uint32_t index = 0; index < figures->outcomes.count; index++) {
        const burgh_outcome *outcome = &figures->outcomes.items[index];
        if (outcome->responds && (strcmp(outcome->name, "air.total") == 0 ||
                                  strcmp(outcome->name, "exposure.mean") == 0)) {
            return true;
        }
    }
    return false;
}

burgh_status burgh_map_differences(burgh_output *page, const burgh_sweep *sweep,
                                   const burgh_figures *figures, burgh_error *error) {
    uint32_t chosen[MAX_MAPS] = {0}, count = 0;
    if (sweep->compared != BURGH_NO_OPTION) {
        chosen[count++] = sweep->compared;
    } else if (!has_pollution(figures)) {
        return BURGH_OK;
    } else if (sweep->plan.option_count > MAX_MAPS + 1) {
        BURGH_TRY(find_extremes(sweep, figures, chosen, &count, error));
    } else {
        for (uint32_t option = 0; option < sweep->plan.option_count; option++) {
            if (option != sweep->baseline && count < MAX_MAPS) {
                chosen[count++] = option;
            }
        }
    }
    if (count > 0) {
        burgh_page_element(page, "h2", "Where the air differs");
        burgh_page_element(page, "p class=note",
                           "Blue is cleaner than the baseline, and orange dirtier. To map any two "
                           "options, give the command again with --baseline and --compare. No "
                           "finished run is repeated.");
    }
    for (uint32_t index = 0; index < count; index++) {
        BURGH_TRY(map_option(page, sweep, chosen[index], index == 0, error));
    }
    return BURGH_OK;
}
