/* The report's maps of where the air of a few options differs from the baseline's. */
#include "study/report.h"

#include "base/error.h"
#include "report/draw/map.h"
#include "report/folder.h"
#include "report/page/caveats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MAPS = 4 };

typedef struct layer_difference {
    burgh_grid grid; /* In µg/m³, laid out as the baseline's first map. NaN off either map. */
    uint32_t pairs;  /* With none, the grid is empty. */
} layer_difference;

typedef struct air_difference {
    layer_difference layers[BURGH_MAX_AIR_LAYERS]; /* In the option's order. */
    uint32_t run;                                  /* The option's first that has a pair. */
} air_difference;

typedef struct layer_map {
    const float *values;
    uint32_t cells;
    double metres;
} layer_map;

static layer_map map_of(const burgh_result *result, uint32_t layer) {
    return (layer_map){burgh_result_map(result, layer), result->map_cells[layer],
                       result->map_metres};
}

/* The cell that holds the place, since the two options may differ in their cells or their size. */
static double value_at(layer_map map, double x, double y) {
    double cells = map.cells;
    double column = floor((x / map.metres + 0.5) * cells);
    double row = floor((y / map.metres + 0.5) * cells);
    bool is_inside = fmin(column, row) >= 0 && fmax(column, row) < cells;
    return is_inside ? map.values[(size_t)(column + row * cells)] : NAN;
}

static burgh_status add_maps(layer_difference *sums, layer_map baseline, layer_map other,
                             burgh_error *error) {
    burgh_grid *grid = &sums->grid;
    if (baseline.cells == 0 || other.cells == 0) {
        return BURGH_OK;
    }
    if (grid->values == NULL) {
        double *values = calloc((size_t)baseline.cells * baseline.cells, sizeof *values);
        if (values == NULL) {
            return BURGH_FAIL_MEMORY(error);
        }
        *grid = (burgh_grid){.columns = baseline.cells,
                             .rows = baseline.cells,
                             .corner = {-baseline.metres / 2, -baseline.metres / 2},
                             .cell_size = baseline.metres / baseline.cells,
                             .values = values};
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

/* NULL past the last layer. */
static const json_t *layer_name(const json_t *summary, uint32_t layer) {
    const json_t *air = json_object_get(summary, "air");
    return json_object_get(
        layer == 0 ? air : json_array_get(json_object_get(air, "layers"), layer - 1), "name");
}

static bool share_a_place(const json_t *left, const json_t *right) {
    const json_t *origin = json_object_get(left, "projection"),
                 *other = json_object_get(right, "projection");
    return origin == other || json_equal(origin, other);
}

static burgh_status add_pair(air_difference *sums, const burgh_result *baseline,
                             const burgh_result *other, burgh_error *error) {
    json_t *left = json_loads(burgh_result_text(baseline), 0, NULL);
    json_t *right = json_loads(burgh_result_text(other), 0, NULL);
    burgh_status status = left != NULL && right != NULL ? BURGH_OK : BURGH_FAIL_MEMORY(error);
    uint32_t layer_count = share_a_place(left, right) ? BURGH_MAX_AIR_LAYERS : 0;
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        for (uint32_t twin = 0; twin < layer_count && status == BURGH_OK; twin++) {
            if (json_equal(layer_name(left, twin), layer_name(right, layer))) {
                status = add_maps(&sums->layers[layer], map_of(baseline, twin),
                                  map_of(other, layer), error);
            }
        }
    }
    json_decref(left);
    json_decref(right);
    return status;
}

static burgh_status add_runs(air_difference *sums, const burgh_journal *journal,
                             uint32_t baseline_run, uint32_t other_run, burgh_error *error) {
    burgh_result *baseline, *other;
    BURGH_TRY(burgh_journal_read(journal, baseline_run, &baseline, error));
    burgh_status status = burgh_journal_read(journal, other_run, &other, error);
    if (status == BURGH_OK) {
        status = add_pair(sums, baseline, other, error);
    }
    free(baseline);
    free(other);
    return status;
}

/* Averages over the pairs of runs. Layers are paired by name. */
static burgh_status find_difference(const burgh_sweep *sweep, uint32_t option,
                                    air_difference *difference, burgh_error *error) {
    const burgh_journal_entry *entries = sweep->journal.entries;
    const burgh_outcome *leading = sweep->figures.main;
    uint32_t replicates = sweep->plan.replicate_count;
    *difference = (air_difference){.run = UINT32_MAX};
    for (uint32_t replicate = 0; replicate < replicates; replicate++) {
        uint32_t baseline = sweep->baseline * replicates + replicate;
        uint32_t other = option * replicates + replicate;
        /* The same pairs as the tables have. */
        bool is_left_out = leading->has_values && isnan(leading->values[baseline]) &&
                           isnan(leading->values[other]);
        if (entries[baseline].state == BURGH_RUN_DONE && entries[other].state == BURGH_RUN_DONE &&
            !is_left_out) {
            BURGH_TRY(add_runs(difference, &sweep->journal, baseline, other, error));
            difference->run = other < difference->run ? other : difference->run;
        }
    }
    for (uint32_t layer = 0; layer < BURGH_MAX_AIR_LAYERS; layer++) {
        layer_difference *mean = &difference->layers[layer];
        for (size_t cell = 0; cell < (size_t)mean->grid.rows * mean->grid.columns; cell++) {
            mean->grid.values[cell] /= mean->pairs;
        }
    }
    return BURGH_OK;
}

static bool layer_differs(const layer_difference *layer) {
    for (size_t cell = 0; cell < (size_t)layer->grid.rows * layer->grid.columns; cell++) {
        if (fabs(layer->grid.values[cell]) > 0) {
            return true;
        }
    }
    return false;
}

typedef struct mapping {
    burgh_output *page;
    const burgh_sweep *sweep;
    burgh_held_folder *files;
    bool is_expected; /* The reader will look for maps, and is told why if there is none. */
    bool has_heading, has_saved_grids;
} mapping;

/* Named as a run names its pictures: the first layer's plainly, and the others after the layer. */
static burgh_status save_grids(const mapping *maps, const burgh_world *world,
                               const air_difference *difference, burgh_error *error) {
    burgh_output_folder folder =
        burgh_output_folder_of(world, maps->files, maps->sweep->def.flags & BURGH_SWEEP_GIS);
    for (uint32_t layer = 0; layer < folder.layer_count; layer++) {
        burgh_phrase stem =
            layer == 0 ? burgh_say("difference") : burgh_say("difference-%s", folder.stems[layer]);
        if (difference->layers[layer].pairs > 0) {
            BURGH_TRY(burgh_output_expect_grid(&folder, stem.text, error));
            BURGH_TRY(
                burgh_output_grid(&folder, &difference->layers[layer].grid, stem.text, error));
        }
    }
    return BURGH_OK;
}

/* Each is named after the first option that has a source there. */
static uint32_t pin_sites(const burgh_sweep *sweep, const char *layer,
                          burgh_map_pin pins[BURGH_MAX_SITES]) {
    uint32_t count = 0;
    const char *key;
    json_t *site;
    json_object_foreach(sweep->figures.sites, key, site) {
        const json_t *source = json_object_get(site, "source");
        if (burgh_number_at(site, "options") < sweep->figures.options_done &&
            strcmp(burgh_text_at(source, "layer"), layer) == 0) {
            burgh_error label;
            burgh_sweep_plan_option_label(&sweep->plan, (uint32_t)burgh_number_at(site, "option"),
                                          &label);
            const char *last_key = !sweep->plan.has_cases && sweep->plan.axis_count == 1
                                       ? strrchr(json_string_value(sweep->plan.axes[0].name), '.')
                                       : NULL;
            size_t skipped =
                last_key != NULL
                    ? (size_t)(last_key + 1 - json_string_value(sweep->plan.axes[0].name))
                    : 0;
            pins[count] = (burgh_map_pin){
                {burgh_number_at(source, "x"), burgh_number_at(source, "y")}, .is_site = true};
            snprintf(pins[count++].label, sizeof pins->label, "%.63s", label.message + skipped);
        }
    }
    return count;
}

static burgh_status draw(const mapping *maps, const burgh_world *world, uint32_t layer,
                         const layer_difference *mean, const char *title, burgh_error *error) {
    uint32_t cells = mean->grid.columns;
    float *values = burgh_allocate(NULL, (size_t)cells * cells, sizeof *values);
    if (values == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        values[cell] = isfinite(mean->grid.values[cell]) ? (float)mean->grid.values[cell] : 0;
    }
    const char *noun = burgh_layer_noun(world, layer);
    burgh_phrase heading = burgh_say("Change in %s, " BURGH_AIR_UNIT, noun);
    burgh_phrase note =
        burgh_say("Mean of %u pair%s of runs", mean->pairs, burgh_plural(mean->pairs));
    burgh_map_pin pins[BURGH_MAX_SITES];
    burgh_map_sheet sheet = {.title = title,
                             .pins = pins,
                             .pin_count =
                                 pin_sites(maps->sweep, burgh_air_layer_name(world, layer), pins),
                             .note = note.text,
                             .layer = layer,
                             .grid = {values, cells, mean->grid.cell_size * cells},
                             .heading = heading.text,
                             .is_difference = true,
                             .omits_wind = true};
    burgh_drawn_map map = {0};
    burgh_status status = burgh_map_draw(world, &sheet, &map, error);
    if (status == BURGH_OK) {
        burgh_page_map(maps->page, &map, burgh_say("A map of the change in %s", noun).text);
    }
    BURGH_ARRAY_FREE(NULL, &map.png);
    burgh_release(NULL, values);
    return status;
}

static burgh_status show_layers(mapping *maps, const burgh_world *world,
                                const air_difference *difference, const char *title,
                                burgh_error *error) {
    for (uint32_t layer = 0; layer < burgh_air_layer_count(world); layer++) {
        const layer_difference *mean = &difference->layers[layer];
        if (layer_differs(mean)) {
            BURGH_TRY(draw(maps, world, layer, mean, title, error));
        } else {
            const char *reason = mean->pairs > 0
                                     ? "is the same in both"
                                     : "has no map, as one of the two lacks it or its statistics";
            burgh_page_element(
                maps->page, "p class=note",
                burgh_say("The layer \"%s\" %s.", burgh_air_layer_name(world, layer), reason).text);
        }
    }
    if (maps->has_saved_grids) {
        return BURGH_OK;
    }
    maps->has_saved_grids = true;
    return save_grids(maps, world, difference, error);
}

/* A world that can no longer be built costs only its maps. */
static burgh_status show(mapping *maps, const air_difference *difference, const char *title,
                         burgh_error *error) {
    burgh_scenario *scenario;
    burgh_world *world = NULL;
    burgh_status status = BURGH_OK;
    if (burgh_sweep_plan_run_scenario(&maps->sweep->plan, difference->run, &scenario, error) ==
            BURGH_OK &&
        burgh_scenario_build(scenario, NULL, &world, error) == BURGH_OK) {
        status = show_layers(maps, world, difference, title, error);
    } else {
        burgh_page_element(maps->page, "p class=warning", error->message);
    }
    burgh_world_destroy(world);
    burgh_scenario_destroy(scenario);
    return status;
}

static burgh_status write_option(mapping *maps, uint32_t option, const air_difference *difference,
                                 burgh_error *error) {
    bool has_pairs = false, has_change = false;
    for (uint32_t layer = 0; layer < BURGH_MAX_AIR_LAYERS; layer++) {
        has_pairs |= difference->layers[layer].pairs > 0;
        has_change |= layer_differs(&difference->layers[layer]);
    }
    if (!has_change && !maps->is_expected) {
        return BURGH_OK;
    }
    if (!maps->has_heading) {
        burgh_page_element(maps->page, "h2", "Where the air differs");
        burgh_page_element(
            maps->page, "p class=note",
            "Blue is cleaner than the baseline, and orange dirtier. To map any two "
            "options, run the sweep again with them as its baseline and the one to compare. "
            "No finished run is repeated.");
        maps->has_heading = true;
    }
    burgh_error title, baseline;
    burgh_sweep_plan_option_label(&maps->sweep->plan, option, &title);
    burgh_sweep_plan_option_label(&maps->sweep->plan, maps->sweep->baseline, &baseline);
    burgh_phrase heading = burgh_say("%s minus %s", title.message, baseline.message);
    burgh_page_element(maps->page, "h3", heading.text);
    if (!has_pairs) {
        burgh_page_element(maps->page, "p class=note",
                           "There is no map. It takes a pair of finished runs in the same place, "
                           "whose air keeps statistics.");
        return BURGH_OK;
    }
    return show(maps, difference, heading.text, error);
}

static burgh_status map_option(mapping *maps, uint32_t option, burgh_error *error) {
    air_difference difference;
    burgh_status status = find_difference(maps->sweep, option, &difference, error);
    if (status == BURGH_OK) {
        status = write_option(maps, option, &difference, error);
    }
    for (uint32_t layer = 0; layer < BURGH_MAX_AIR_LAYERS; layer++) {
        free(difference.layers[layer].grid.values);
    }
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

static bool air_responds(const burgh_figures *figures) {
    for (uint32_t index = 0; index < figures->outcomes.count; index++) {
        const burgh_outcome *outcome = &figures->outcomes.items[index];
        if (outcome->responds && strncmp(outcome->name, "air.", strlen("air.")) == 0) {
            return true;
        }
    }
    return false;
}

burgh_status burgh_map_differences(burgh_output *page, const burgh_sweep *sweep,
                                   const burgh_figures *figures, burgh_held_folder *files,
                                   burgh_error *error) {
    uint32_t chosen[MAX_MAPS] = {0}, count = 0;
    if (sweep->compared != BURGH_NO_OPTION) {
        chosen[count++] = sweep->compared;
    } else if (sweep->plan.option_count > MAX_MAPS + 1) {
        BURGH_TRY(find_extremes(sweep, figures, chosen, &count, error));
    } else {
        for (uint32_t option = 0; option < sweep->plan.option_count; option++) {
            if (option != sweep->baseline && count < MAX_MAPS) {
                chosen[count++] = option;
            }
        }
    }
    mapping maps = {.page = page,
                    .sweep = sweep,
                    .files = files,
                    .is_expected = sweep->compared != BURGH_NO_OPTION || air_responds(figures)};
    for (uint32_t index = 0; index < count; index++) {
        BURGH_TRY(map_option(&maps, chosen[index], error));
    }
    return BURGH_OK;
}
