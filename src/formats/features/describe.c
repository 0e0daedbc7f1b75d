/* Saying what the readers would take from a file of sources, monitors or population. */
#include "formats/features/describe.h"

#include "assets/record.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/features/records.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NO_PLACE = BURGH_SOURCE_AREA + 1 };

typedef struct column_summary {
    char name[BURGH_NAME_SIZE];
    burgh_unit unit;
    bool has_other_units;
    uint32_t count;
    double least, most, sum;
} column_summary;

typedef struct description {
    column_summary columns[BURGH_KEY_COUNT];
    uint32_t by_shape[NO_PLACE + 1];
} description;

/* A total over several years or scenarios would be a wrong number, which a run refuses too. With no
 * world to name the layers of air, rows are kept apart by what would choose theirs. */
static burgh_status check_alternatives(burgh_records *records, burgh_error *error) {
    bool is_summed = burgh_records_have(records, BURGH_KEY_RATE) ||
                     burgh_records_have(records, BURGH_KEY_RESIDENTS);
    if (!is_summed || records->at->shape.part_count == 0 || records->format == BURGH_RECORDS_GRID) {
        return BURGH_OK;
    }
    const char *layer = burgh_record_text(records, BURGH_KEY_LAYER);
    layer = layer[0] != '\0' ? layer : burgh_record_text(records, BURGH_KEY_POLLUTANT);
    return burgh_record_check_alternatives(records, (uint32_t)burgh_hash_text(layer),
                                           &(bool){false}, error);
}

static burgh_status note_record(burgh_records *records, void *context, burgh_error *error) {
    description *all = context;
    burgh_shape shape = records->at->shape;
    all->by_shape[shape.part_count > 0 ? (int)shape.kind : NO_PLACE]++;
    for (burgh_key key = 0; key < BURGH_KEY_COUNT; key++) {
        column_summary *column = &all->columns[key];
        if (column->name[0] == '\0') {
            snprintf(column->name, sizeof column->name, "%s",
                     burgh_columns_name(&records->columns, key));
        }
        double amount = NAN;
        burgh_unit unit = {0};
        if (key >= BURGH_KEY_RATE && key < BURGH_KEY_SHAPE) {
            BURGH_TRY(burgh_record_amount(records, key, &amount, &unit, error));
        }
        if (!isnan(amount)) {
            column->has_other_units |= column->count > 0 && unit.scale != column->unit.scale;
            column->unit = unit;
            column->least = column->count++ > 0 ? fmin(column->least, amount) : amount;
            column->most = fmax(column->most, amount);
            column->sum += amount;
        }
    }
    return check_alternatives(records, error);
}

static void describe_column(burgh_key key, bool is_grid, const column_summary *column,
                            const burgh_log *lines) {
    const burgh_key_facts *facts = burgh_key_facts_of(key);
    burgh_error line;
    burgh_error_format(&line, is_grid ? "cells above 0" : "%s: \"%s\"", facts->title, column->name);
    if (column->count > 0) {
        char least[BURGH_NUMBER_SIZE], most[BURGH_NUMBER_SIZE], sum[BURGH_NUMBER_SIZE];
        burgh_unit_kind kind = column->unit.kind;
        const char *unit = kind == BURGH_UNIT_PER_METRE          ? "g/m/s"
                           : kind == BURGH_UNIT_PER_SQUARE_METRE ? "g/m²/s"
                                                                 : facts->unit;
        burgh_error range = {""};
        if (column->least < column->most) {
            burgh_error_format(&range, "from %s to ",
                               burgh_number_format_digits(least, column->least, 4));
        }
        burgh_error_format(&line, "%s%s%s%s: %s%s%s%s", line.message,
                           column->unit.name[0] != '\0' ? ", read as " : "", column->unit.name,
                           column->has_other_units ? " and other units" : "", range.message,
                           burgh_number_format_digits(most, column->most, 4),
                           unit[0] != '\0' ? " " : "", unit);
        bool has_total =
            (key == BURGH_KEY_RATE && kind == BURGH_UNIT_PLAIN) || key == BURGH_KEY_RESIDENTS;
        if (has_total && column->count > 1) {
            burgh_error_format(&line, "%s, %s in all", line.message,
                               burgh_number_format_digits(sum, column->sum, 6));
        }
    }
    lines->write(lines->context, line.message);
}

static void describe_places(const burgh_records *records, const burgh_log *lines) {
    const burgh_shapes *shapes = &records->shapes;
    if (shapes->points.count == 0) {
        return;
    }
    burgh_extent extent = burgh_extent_around(shapes->points.items, shapes->points.count);
    char numbers[4][BURGH_NUMBER_SIZE];
    bool is_in_degrees =
        shapes->coordinates == BURGH_COORDINATES_DEGREES ||
        (records->format == BURGH_RECORDS_GEOJSON && burgh_extent_reach(extent) <= 180);
    /* Well-known text starts with the system's name in quotation marks. */
    const char *system = shapes->crs, *quote = system != NULL ? strchr(system, '"') : NULL;
    system = quote != NULL    ? quote + 1
             : system != NULL ? system
             : is_in_degrees  ? "degrees"
                              : "no named system";
    burgh_input_warn(lines, "places: (%s, %s) to (%s, %s), in %.*s",
                     burgh_number_format_digits(numbers[0], extent.low.x, 9),
                     burgh_number_format_digits(numbers[1], extent.low.y, 9),
                     burgh_number_format_digits(numbers[2], extent.high.x, 9),
                     burgh_number_format_digits(numbers[3], extent.high.y, 9),
                     (int)strcspn(system, "\""), system);
}

static burgh_status describe(burgh_records *records, const char *kind, const burgh_log *lines,
                             burgh_error *error) {
    description all = {0};
    BURGH_TRY(burgh_records_each(records, note_record, &all, error));
    static const char *const nouns[][2] = {
        {"point", "points"},
        {"line", "lines"},
        {"polygon", "polygons"},
        {"with no place of its own", "with no place of their own"}};
    burgh_error line = {""};
    for (uint32_t shape = 0; shape <= NO_PLACE; shape++) {
        uint32_t count = all.by_shape[shape];
        if (count > 0) {
            burgh_error_format(&line, "%s%s%u %s", line.message,
                               line.message[0] != '\0' ? ", " : "", count, nouns[shape][count > 1]);
        }
    }
    burgh_input_warn(lines, "%s: %s", kind, line.message[0] != '\0' ? line.message : "none");
    describe_places(records, lines);
    for (burgh_key key = 0; key < BURGH_KEY_COUNT; key++) {
        if (burgh_records_have(records, key)) {
            describe_column(key, records->format == BURGH_RECORDS_GRID, &all.columns[key], lines);
        }
    }
    char names[400];
    burgh_input_warn(lines, "passed over: %s",
                     burgh_records_passed_over(records, names, sizeof names) > 0 ? names
                                                                                 : "nothing");
    return BURGH_OK;
}

/* A weather station's record has a place too. */
static bool is_other_table(const burgh_records *records) {
    bool has_weather = false;
    for (uint32_t index = 0; index < records->names.count; index++) {
        burgh_words words = burgh_words_of(burgh_records_name(records, index));
        has_weather |=
            burgh_words_have(&words, "wind|wnd|wspd|wdir|ws|u 10|sknt|utc offset|aaaammjjhh");
    }
    return records->format == BURGH_RECORDS_TEXT && (has_weather || records->header_line == 0);
}

/* Its titles may name a longitude and a latitude, and so pass for a header. */
static bool is_weather_record(const char *path) {
    burgh_wind_file *file = NULL;
    bool is_read = burgh_wind_file_read(path, NULL, NULL, &file, NULL) == BURGH_OK;
    burgh_wind_file_destroy(file);
    return is_read;
}

static burgh_status read_changes(json_t *changes, burgh_feature_settings *settings,
                                 burgh_error *error) {
    const char *property = json_string_value(json_object_get(changes, "property"));
    burgh_text_copy(settings->columns[BURGH_KEY_RESIDENTS], BURGH_NAME_SIZE,
                    property != NULL ? property : "");
    burgh_document document = {.root = json_copy(changes), .origins = json_object()};
    json_object_del(document.root, "property");
    burgh_node root = burgh_node_root(&document);
    burgh_status status = document.root != NULL
                              ? burgh_document_attribute(&document, &root, "settings", error)
                              : BURGH_FAIL_MEMORY(error);
    if (status == BURGH_OK) {
        status = burgh_record_read(&(burgh_reader){0}, &root, burgh_source_settings_layout(),
                                   settings, error);
    }
    burgh_document_release(&document);
    return status;
}

/* Whether a kind of file has a use for each column that the settings name. */
static bool suits(uint32_t keys, const burgh_feature_settings *settings) {
    for (burgh_key key = 0; key < BURGH_KEY_COUNT; key++) {
        if (settings->columns[key][0] != '\0' && (keys >> key & 1) == 0) {
            return false;
        }
    }
    return true;
}

burgh_status burgh_features_describe(const char *path, json_t *changes, const burgh_log *lines,
                                     burgh_error *error) {
    static const struct {
        const char *kind;
        uint32_t keys, signs;
    } kinds[] = {
        {"sources", BURGH_SOURCE_KEYS, BURGH_KEY_BIT(RATE) | BURGH_KEY_BIT(VEHICLES)},
        {"population", BURGH_POPULATION_KEYS, BURGH_KEY_BIT(RESIDENTS)},
        {"places with no rate and no count of residents, as for monitors", BURGH_MONITOR_KEYS, 0},
    };
    burgh_feature_settings settings = {0};
    burgh_file_kind file_kind;
    BURGH_TRY(burgh_file_identify(path, &file_kind, error));
    bool is_grid = file_kind == BURGH_FILE_GIS_GRID;
    BURGH_TRY(changes != NULL ? read_changes(changes, &settings, error) : BURGH_OK);
    uint32_t last = BURGH_COUNT(kinds) - 1;
    while (last > (uint32_t)is_grid && !suits(kinds[last].keys, &settings)) {
        last--;
    }
    for (uint32_t index = is_grid;; index++) {
        if (index < last && !suits(kinds[index].keys, &settings)) {
            continue;
        }
        burgh_records records = {.settings = &settings, .keys = kinds[index].keys};
        burgh_status status =
            burgh_records_read(&records, (burgh_feature_file){.path = path}, NULL, 0, error);
        /* Only now is it known whether a GeoPackage holds a grid, whose values have no name. */
        is_grid = records.format == BURGH_RECORDS_GRID;
        bool is_shown = (records.found_keys & kinds[index].signs) != 0 && !(is_grid && index == 0);
        bool is_done = status != BURGH_OK || index == last || is_shown;
        bool may_be_weather = status != BURGH_OK || kinds[index].signs == 0;
        if (file_kind == BURGH_FILE_TABLE && changes == NULL &&
            (is_other_table(&records) || (may_be_weather && is_weather_record(path)))) {
            status = BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                                "%s: this is no list of sources, monitors or population.", path);
            is_done = true;
        } else if (is_done && status == BURGH_OK) {
            records.log = *lines;
            status = describe(&records,
                              is_grid ? "a grid of heights, rates or residents" : kinds[index].kind,
                              lines, error);
        }
        burgh_records_release(&records);
        if (is_done) {
            return status;
        }
    }
}
