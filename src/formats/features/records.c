/* Holding a file's records, picking among them, and visiting each with its columns. */
#include "formats/features/records.h"

#include "base/error.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <math.h>
#include <string.h>

#define MAX_TEXT_BYTES (1024 * BURGH_MEGABYTE)
#define MAX_RECORDS 10000000

static bool keep_text(burgh_records *records, const char *text, uint32_t *entry) {
    size_t size = strlen(text) + 1, offset = records->text.count;
    *entry = (uint32_t)offset * 2;
    return offset + size <= MAX_TEXT_BYTES && BURGH_ARRAY_APPEND(NULL, &records->text, text, size);
}

/* Most records have the names of the one before, and share them. */
static bool keep_name(burgh_records *records, const char *name) {
    burgh_text_run *run = &records->open.names;
    uint32_t next = run->first + run->count++, entry = 0;
    if (next < records->names.count) {
        if (strcmp(burgh_records_name(records, next), name) == 0) {
            return true;
        }
        uint32_t end = records->names.count;
        if (!BURGH_ARRAY_RESIZE(NULL, &records->names, end + run->count - 1)) {
            return false;
        }
        memcpy(records->names.items + end, records->names.items + run->first,
               (run->count - 1) * sizeof entry);
        run->first = end;
    }
    return keep_text(records, name, &entry) && BURGH_ARRAY_PUSH(NULL, &records->names, entry);
}

burgh_status burgh_records_add_cell(burgh_records *records, const char *name, const char *text,
                                    double number, burgh_error *error) {
    char written[BURGH_NUMBER_SIZE] = "";
    if (text == NULL && isfinite(number)) {
        burgh_number_format(written, number);
    }
    uint32_t entry = 0;
    records->open.cells.count++;
    return keep_name(records, name) && keep_text(records, text != NULL ? text : written, &entry) &&
                   BURGH_ARRAY_PUSH(NULL, &records->cells, entry + (text == NULL))
               ? BURGH_OK
               : burgh_input_out_of_memory(records->shapes.name, error);
}

burgh_status burgh_records_end(burgh_records *records, uint32_t place, burgh_error *error) {
    burgh_file_record record = records->open;
    record.place = place;
    record.shape = burgh_shapes_end(&records->shapes);
    records->open =
        (burgh_file_record){.names.first = record.names.first, .cells.first = records->cells.count};
    if (records->records.count == MAX_RECORDS) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "%s: a file may have up to %d rows or features. Cut it to the town.",
                          records->shapes.name, MAX_RECORDS);
    }
    return BURGH_ARRAY_PUSH(NULL, &records->records, record)
               ? BURGH_OK
               : burgh_input_out_of_memory(records->shapes.name, error);
}

/* ---- Visiting ---- */

static void drop(burgh_columns *columns, burgh_key first, burgh_key last) {
    for (burgh_key key = first; key <= last; key++) {
        columns->at[key] = columns->rival[key] = BURGH_NO_COLUMN;
    }
}

/* Of columns that say the same thing, one counts, and the others are passed over. */
burgh_columns burgh_records_columns(const burgh_records *records, burgh_column_names names) {
    const burgh_feature_settings *settings = records->settings;
    uint32_t keys = records->keys;
    if (!burgh_records_are_rows(records)) {
        keys &= ~(BURGH_PLACE_KEYS | BURGH_KEY_BIT(ROAD));
    }
    burgh_columns columns = burgh_keys_find(names, keys, settings->columns);
    for (burgh_key key = 0; records->format == BURGH_RECORDS_GRID && key < BURGH_KEY_COUNT; key++) {
        if ((key == BURGH_KEY_RESIDENTS || key == BURGH_KEY_RATE) && (keys >> key & 1)) {
            columns.at[key] = 0;
        }
    }
    bool has_degrees = burgh_columns_have_pair(&columns, BURGH_KEY_LONGITUDE);
    bool has_metres =
        burgh_columns_have_pair(&columns, BURGH_KEY_X) &&
        (!has_degrees || settings->coordinates == BURGH_COORDINATES_METRES ||
         settings->columns[BURGH_KEY_X][0] != '\0' ||
         (settings->crs[0] != '\0' && settings->columns[BURGH_KEY_LONGITUDE][0] == '\0'));
    if ((has_degrees || has_metres) && settings->columns[BURGH_KEY_SHAPE][0] == '\0') {
        drop(&columns, BURGH_KEY_SHAPE, BURGH_KEY_SHAPE);
    }
    bool has_shape = burgh_columns_have(&columns, BURGH_KEY_SHAPE);
    if (has_shape || !has_metres) {
        drop(&columns, BURGH_KEY_X, BURGH_KEY_Y);
    }
    if (has_shape || has_metres || !has_degrees) {
        drop(&columns, BURGH_KEY_LONGITUDE, BURGH_KEY_LATITUDE);
    }
    if ((has_shape || has_metres || has_degrees) && settings->columns[BURGH_KEY_ROAD][0] == '\0') {
        drop(&columns, BURGH_KEY_ROAD, BURGH_KEY_ROAD);
    }
    if (burgh_columns_have(&columns, BURGH_KEY_VEHICLES) &&
        settings->columns[BURGH_KEY_VEHICLES][0] != '\0') {
        drop(&columns, BURGH_KEY_RATE, BURGH_KEY_RATE);
    }
    if (burgh_columns_have(&columns, BURGH_KEY_RATE)) {
        drop(&columns, BURGH_KEY_LORRIES, BURGH_KEY_VEHICLES);
    }
    return columns;
}

static bool bind(burgh_records *records, burgh_file_record *record, bool *has_new_names) {
    burgh_text_run names = record->names;
    *has_new_names = records->at == NULL || names.first != records->bound.first ||
                     names.count != records->bound.count;
    records->at = record;
    records->bound = names;
    if (!BURGH_ARRAY_RESIZE(NULL, &records->at_names, names.count) ||
        !BURGH_ARRAY_RESIZE(NULL, &records->at_cells, names.count)) {
        return false;
    }
    for (uint32_t index = 0; index < names.count; index++) {
        records->at_names.items[index] = burgh_records_name(records, names.first + index);
        records->at_cells.items[index] = burgh_records_cell(records, record->cells.first + index);
    }
    if (*has_new_names) {
        records->columns = burgh_records_columns(
            records, (burgh_column_names){records->at_names.items, names.count, true});
    }
    return true;
}

static burgh_status blame(const burgh_records *records, uint32_t place, burgh_status status,
                          burgh_error *error) {
    if (status == BURGH_OK || error == NULL) {
        return status;
    }
    if (records->format == BURGH_RECORDS_GEOJSON) {
        burgh_node root = burgh_node_root(&records->document);
        burgh_node features = burgh_node_member(&root, "features");
        burgh_node feature = burgh_node_item(features.value != NULL ? &features : &root, place);
        (void)burgh_node_blame(feature.value != NULL ? &feature : &root, status, error);
        return status;
    }
    return BURGH_FAIL(error, status,
                      burgh_records_are_rows(records) ? "%s:%u: %s" : "%s: features[%u]: %s",
                      records->shapes.name, place, error->message);
}

burgh_status burgh_records_each(burgh_records *records, burgh_record_visitor *visit, void *context,
                                burgh_error *error) {
    for (uint32_t index = 0; index < records->records.count; index++) {
        burgh_file_record *record = &records->records.items[index];
        bool has_new_names = false;
        if (!bind(records, record, &has_new_names)) {
            return burgh_input_out_of_memory(records->shapes.name, error);
        }
        BURGH_TRY(blame(records, record->place, visit(records, context, error), error));
    }
    return BURGH_OK;
}

uint32_t burgh_records_passed_over(const burgh_records *records, char *text, size_t size) {
    const char *names[256], *name;
    uint32_t count = 0;
    json_t *unused;
    json_object_foreach(records->passed_over, name, unused) {
        if (count < BURGH_COUNT(names)) {
            names[count++] = name;
        }
    }
    return burgh_column_names_list((burgh_column_names){names, count, true}, text, size);
}

/* A table's columns are on its header's line, and a feature's are its own. */
static burgh_status blame_names(const burgh_records *records, uint32_t place, burgh_error *error) {
    return blame(records, burgh_records_are_rows(records) ? records->header_line : place,
                 BURGH_ERROR_BAD_DATA, error);
}

burgh_status burgh_records_fail_for_column(const burgh_records *records, const char *message,
                                           burgh_error *error) {
    if (records->format == BURGH_RECORDS_LAYER && records->names.count == 0) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s: it has no columns. A Shapefile needs its .dbf file beside it.",
                          records->shapes.name);
    }
    char names[200];
    bool has_names = burgh_records_passed_over(records, names, sizeof names) > 0;
    burgh_error_format(error, "%s%s%s%s", message, has_names ? " The other columns are " : "",
                       names, has_names ? "." : "");
    return blame_names(records, 0, error);
}

void burgh_records_warn_of_the_rest(burgh_records *records) {
    const char *name = records->shapes.name;
    char names[300];
    if (records->shapes.mixed > 0) {
        burgh_input_warn(&records->log,
                         "%s: of a collection of geometries only the polygons count, or else the "
                         "lines. Collections that lost parts: %u.",
                         name, records->shapes.mixed);
    }
    if (burgh_records_passed_over(records, names, sizeof names) > 0) {
        burgh_input_warn(&records->log,
                         "%s: these columns were passed over: %s. If one is needed, name it in a "
                         "setting such as \"%s\".",
                         name, names,
                         records->keys & BURGH_KEY_BIT(HEIGHT) ? "height_column" : "property");
    }
    if (records->warnings > BURGH_MOST_RECORD_WARNINGS) {
        burgh_input_warn(&records->log, "%s: and %u more warnings about single rows or features.",
                         name, records->warnings - BURGH_MOST_RECORD_WARNINGS);
    }
}

/* ---- Picking rows, and what those show ---- */

static burgh_status note_names(burgh_records *records, const burgh_row_picker *picker,
                               burgh_error *error) {
    const burgh_columns *columns = &records->columns;
    for (int key = 0; key < BURGH_KEY_COUNT; key++) {
        records->found_keys |= (uint32_t)burgh_columns_have(columns, key) << key;
    }
    for (int column = 0; column < (int)columns->names.count; column++) {
        const char *name = columns->names.items[column];
        if (name[0] != '\0' && !burgh_column_is_used(columns, picker, column) &&
            json_object_set_new_nocheck(records->passed_over, name, json_true()) != 0) {
            return burgh_input_out_of_memory(records->shapes.name, error);
        }
    }
    static const burgh_key vital[] = {BURGH_KEY_RATE, BURGH_KEY_VEHICLES, BURGH_KEY_RESIDENTS};
    for (uint32_t index = 0; index < BURGH_COUNT(vital); index++) {
        if (columns->rival[vital[index]] != BURGH_NO_COLUMN) {
            const burgh_key_facts *facts = burgh_key_facts_of(vital[index]);
            burgh_error_format(error,
                               "\"%.60s\" and \"%.60s\" could each be the %s. Set \"%s\" to the "
                               "one that is meant.",
                               burgh_columns_name(columns, vital[index]),
                               columns->names.items[columns->rival[vital[index]]], facts->title,
                               facts->setting);
            return blame_names(records, records->at->place, error);
        }
    }
    return BURGH_OK;
}

/* Numbers such as "2,5" show what "1,500" means in the same file. */
static unsigned note_numbers(burgh_records *records) {
    unsigned shown = BURGH_DECIMAL_AUTOMATIC;
    for (burgh_key key = 0; key < BURGH_KEY_SHAPE; key++) {
        if (burgh_columns_have(&records->columns, key)) {
            burgh_amount amount = burgh_record_written(records, key);
            double value = fmin(amount.by_point, amount.by_comma);
            shown |= burgh_amount_mark(amount);
            records->least[key] =
                value > 0 ? fmin(records->least[key], value) : records->least[key];
            records->most[key] = fmax(records->most[key], value);
        }
    }
    return shown;
}

/* Features need not all have the same properties, so one that lacks a picker's is only not picked.
 */
static burgh_status pick(burgh_records *records, burgh_error *error) {
    const char *rows = records->settings->rows;
    burgh_row_picker picker = {0};
    burgh_error cause = {""};
    bool can_pick = false, could_pick = records->records.count == 0;
    uint32_t kept = 0;
    unsigned shown = BURGH_DECIMAL_AUTOMATIC;
    for (uint32_t index = 0; index < records->records.count; index++) {
        bool has_new_names = false;
        if (!bind(records, &records->records.items[index], &has_new_names)) {
            return burgh_input_out_of_memory(records->shapes.name, error);
        }
        if (has_new_names) {
            can_pick = burgh_row_picker_make("\"rows\"", rows, records->columns.names, &picker,
                                             &cause) == BURGH_OK;
            could_pick |= can_pick;
            BURGH_TRY(can_pick ? note_names(records, &picker, error) : BURGH_OK);
        }
        if (can_pick &&
            burgh_row_picker_keeps(&picker, records->at_cells.items, records->at_cells.count)) {
            shown |= note_numbers(records);
            records->records.items[kept++] = *records->at;
        }
    }
    records->not_picked = records->records.count - kept;
    records->records.count = kept;
    records->is_mixed = shown == (BURGH_DECIMAL_POINT | BURGH_DECIMAL_COMMA);
    if (records->mark == BURGH_DECIMAL_AUTOMATIC && !records->is_mixed) {
        records->mark = (burgh_decimal_mark)shown;
    }
    if (could_pick && kept == 0 && records->not_picked > 0) {
        burgh_error_format(&cause, "\"rows\" is \"%s\", which no row has. Check the values.", rows);
    } else if (could_pick) {
        return BURGH_OK;
    }
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "%s: %s", records->shapes.name, cause.message);
}

static burgh_status check_wanted_columns(const burgh_records *records, burgh_error *error) {
    for (burgh_key key = 0; key < BURGH_KEY_COUNT && records->records.count > 0; key++) {
        const char *wanted = records->settings->columns[key];
        if (wanted[0] != '\0' && strcmp(wanted, "none") != 0 && !burgh_records_have(records, key)) {
            burgh_error cause;
            burgh_error_format(&cause, "\"%s\" is \"%s\", but nothing here has that name or use.",
                               burgh_key_facts_of(key)->setting, wanted);
            return burgh_records_fail_for_column(records, cause.message, error);
        }
    }
    return BURGH_OK;
}

/* ---- Reading ---- */

static burgh_status read_text(burgh_records *records, burgh_feature_file file, burgh_error *error) {
    if (records->settings->table[0] != '\0') {
        burgh_input_warn(&records->log, "%s: \"table\" has no effect, as the file holds only one.",
                         file.path);
    }
    burgh_bytes text;
    BURGH_TRY(file.bytes != NULL
                  ? burgh_input_text(file.path, file.bytes, file.size, BURGH_FEATURES_MAX_BYTES,
                                     &text, error)
                  : burgh_input_read_text(file.path, BURGH_FEATURES_MAX_BYTES, &text, error));
    burgh_file_kind kind = burgh_input_kind(text.data, text.size);
    burgh_status status = BURGH_OK;
    if (kind == BURGH_FILE_GEOJSON || kind == BURGH_FILE_JSON) {
        status = burgh_records_read_geojson(records, &text, error);
    } else {
        status = burgh_input_expect(file.path, text.data, text.size, BURGH_FILE_TABLE,
                                    "a table, GeoJSON or a GIS file", error);
        status = status == BURGH_OK ? burgh_records_read_table(records, text.data, error) : status;
    }
    burgh_bytes_release(&text);
    return status;
}

burgh_status burgh_records_read(burgh_records *records, burgh_feature_file file,
                                const burgh_world *world, double reach, burgh_error *error) {
    const burgh_feature_settings *settings = records->settings;
    records->shapes = (burgh_shapes){.name = file.path, .coordinates = settings->coordinates};
    records->mark = settings->decimal;
    for (burgh_key key = 0; key < BURGH_KEY_COUNT; key++) {
        records->least[key] = INFINITY;
    }
    if ((records->passed_over = json_object()) == NULL || (records->seen = json_object()) == NULL) {
        return burgh_input_out_of_memory(file.path, error);
    }
    if (settings->crs[0] != '\0' && settings->coordinates == BURGH_COORDINATES_METRES) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "%s: \"coordinates\" says metres from the map's middle, which \"crs\" "
                          "contradicts. Keep one of the two.",
                          file.path);
    }
    BURGH_TRY(burgh_shapes_set_crs(&records->shapes, settings->crs, error));
    burgh_file_kind kind = BURGH_FILE_UNKNOWN;
    BURGH_TRY(file.bytes == NULL ? burgh_file_identify(file.path, &kind, error) : BURGH_OK);
    bool is_grid = kind == BURGH_FILE_GIS_GRID || kind == BURGH_FILE_GRID;
    BURGH_TRY(is_grid || kind == BURGH_FILE_GIS_FEATURES
                  ? burgh_records_read_gis(records, is_grid, world, reach, error)
                  : read_text(records, file, error));
    BURGH_TRY(pick(records, error));
    BURGH_TRY(check_wanted_columns(records, error));
    return burgh_records_are_rows(records)
               ? burgh_records_each(records, burgh_record_read_place, NULL, error)
               : BURGH_OK;
}

void burgh_records_release(burgh_records *records) {
    burgh_shapes_release(&records->shapes);
    burgh_document_release(&records->document);
    json_decref(records->passed_over);
    json_decref(records->seen);
    BURGH_ARRAY_FREE(NULL, &records->records);
    BURGH_ARRAY_FREE(NULL, &records->text);
    BURGH_ARRAY_FREE(NULL, &records->names);
    BURGH_ARRAY_FREE(NULL, &records->cells);
    BURGH_ARRAY_FREE(NULL, &records->at_names);
    BURGH_ARRAY_FREE(NULL, &records->at_cells);
}
