/* Writes the same rows as CSV and as GeoJSON. */
#include "report/tables/features.h"

#include "base/bits.h"
#include "base/error.h"
#include "formats/file/number.h"
#include "report/tables/geometry.h"
#include "report/wording.h"

#include <math.h>

enum { VALUE_DIGITS = 6, PLACE_DIGITS = 10 };

static void write_string(burgh_output *json, const char *text) {
    burgh_output_text(json, "\"");
    for (size_t size; *text != '\0'; text += BURGH_MAX(size, 1)) {
        size = burgh_printable_size(text);
        if ((unsigned char)*text < 0x20 || *text == '"' || *text == '\\') {
            burgh_output_print(json, "\\u%04x", *text);
        } else if (size == 0) {
            burgh_output_text(json, BURGH_REPLACEMENT_CHARACTER);
        } else {
            burgh_output_write(json, text, size);
        }
    }
    burgh_output_text(json, "\"");
}

void burgh_feature_add_text(burgh_feature *feature, const char *name, const char *text) {
    feature->cells[feature->cell_count++] = (burgh_feature_cell){.name = name, .text = text};
}

void burgh_feature_add_number(burgh_feature *feature, const char *name, const char *suffix,
                              double number) {
    feature->cells[feature->cell_count++] = (burgh_feature_cell){name, suffix, NULL, number};
}

burgh_status burgh_features_expect(const burgh_output_folder *folder, const char *stem,
                                   burgh_error *error) {
    BURGH_TRY(burgh_folder_expect(folder->held, stem, ".csv", error));
    return folder->is_on_earth ? burgh_folder_expect(folder->held, stem, ".geojson", error)
                               : BURGH_OK;
}

burgh_status burgh_features_open(burgh_feature_files *files, const burgh_output_folder *folder,
                                 const char *stem, burgh_error *error) {
    *files = (burgh_feature_files){.folder = folder};
    BURGH_TRY(burgh_output_open(burgh_output_file(folder->path, stem, ".csv").text,
                                &files->csv.output, error));
    if (!folder->is_on_earth || folder->only_csv) {
        return BURGH_OK;
    }
    burgh_status status = burgh_output_open(burgh_output_file(folder->path, stem, ".geojson").text,
                                            &files->geojson, error);
    if (status != BURGH_OK) {
        burgh_output_abandon(files->csv.output);
        return status;
    }
    burgh_town_origin_def origin = {.struct_size = sizeof origin, .credit = ""};
    burgh_town_get_origin(folder->world, &origin);
    burgh_output_text(files->geojson, "{\"type\":\"FeatureCollection\",\"attribution\":");
    write_string(files->geojson, origin.credit);
    burgh_output_text(files->geojson, ",\"features\":[");
    return BURGH_OK;
}

static burgh_phrase column_name(const burgh_feature_cell *cell) {
    return burgh_say("%s%s", cell->name, cell->suffix != NULL ? cell->suffix : "");
}

static void write_cells(burgh_feature_files *files, const burgh_feature_cell *cells, uint32_t count,
                        int digits, bool is_header) {
    for (uint32_t index = 0; index < count; index++) {
        if (is_header) {
            burgh_csv_text(&files->csv, column_name(&cells[index]).text);
        } else if (cells[index].text != NULL) {
            burgh_csv_text(&files->csv, cells[index].text);
        } else {
            burgh_csv_number(&files->csv, cells[index].number, digits);
        }
    }
}

static void write_row(burgh_feature_files *files, const burgh_feature *feature, bool is_header) {
    bool is_on_earth = files->folder->is_on_earth;
    burgh_geographic degrees = is_on_earth ? burgh_unproject(files->folder->origin, feature->place)
                                           : (burgh_geographic){0, 0};
    const burgh_feature_cell place[] = {{"x", .number = round(feature->place.x * 100) / 100},
                                        {"y", .number = round(feature->place.y * 100) / 100},
                                        {"longitude", .number = degrees.longitude},
                                        {"latitude", .number = degrees.latitude}};
    uint32_t early_count = feature->cell_count - feature->late_count;
    write_cells(files, feature->cells, early_count, VALUE_DIGITS, is_header);
    write_cells(files, place, is_on_earth ? 4 : 2, PLACE_DIGITS, is_header);
    write_cells(files, feature->cells + early_count, feature->late_count, VALUE_DIGITS, is_header);
    burgh_csv_end_row(&files->csv);
}

static void write_feature(burgh_feature_files *files, const burgh_feature *feature) {
    burgh_output *json = files->geojson;
    burgh_output_print(json, "%s\n{\"type\":\"Feature\",\"properties\":{",
                       files->has_rows ? "," : "");
    for (uint32_t index = 0; index < feature->cell_count; index++) {
        const burgh_feature_cell *cell = &feature->cells[index];
        char digits[BURGH_NUMBER_SIZE];
        burgh_output_print(json, "%s\"%s\":", index > 0 ? "," : "", column_name(cell).text);
        if (cell->text != NULL) {
            write_string(json, cell->text);
        } else {
            burgh_output_text(json, isfinite(cell->number) ? burgh_number_format_digits(
                                                                 digits, cell->number, VALUE_DIGITS)
                                                           : "null");
        }
    }
    burgh_output_text(json, "},\"geometry\":");
    if (feature->outline != NULL) {
        files->lacks_memory |=
            !burgh_geojson_outline(json, files->folder->origin, feature->outline);
    } else if (feature->line_count > 0) {
        burgh_geojson_line(json, files->folder->origin, feature->line, feature->line_count);
    } else {
        burgh_geojson_point(json, files->folder->origin, feature->place);
    }
    burgh_output_text(json, "}");
}

void burgh_features_add(burgh_feature_files *files, const burgh_feature *feature) {
    if (!files->has_rows) {
        write_row(files, feature, true);
    }
    write_row(files, feature, false);
    if (files->geojson != NULL) {
        write_feature(files, feature);
    }
    files->has_rows = true;
}

burgh_status burgh_features_commit(burgh_feature_files *files, burgh_error *error) {
    burgh_status status = burgh_output_commit(files->csv.output, error);
    if (status != BURGH_OK || files->geojson == NULL) {
        burgh_output_abandon(files->geojson);
        return status;
    }
    burgh_output_text(files->geojson, "\n]}\n");
    return burgh_output_finish(files->geojson,
                               files->lacks_memory ? BURGH_FAIL_MEMORY(error) : BURGH_OK, error);
}
