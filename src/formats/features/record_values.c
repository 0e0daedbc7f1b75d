/* The numbers, places and layers in the cells of one record. */
#include "formats/features/records.h"

#include "base/error.h"
#include "formats/file/number.h"
#include "formats/table/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SHAPEFILE_NAME_LENGTH 10

/* Census files withhold small counts with these too. */
#define MISSING "|-|–|.|..|*|x|na|n/a|#n/a|nan|null|none|-9|-99|-999|-9999"

const char *burgh_record_text(const burgh_records *records, burgh_key key) {
    int column = records->columns.at[key];
    return column != BURGH_NO_COLUMN ? records->at_cells.items[column] : "";
}

burgh_amount burgh_record_written(const burgh_records *records, burgh_key key) {
    const char *text = burgh_record_text(records, key);
    burgh_amount amount = burgh_amount_read(text + strspn(text, " "));
    if (text[0] != '\0' &&
        records->cells.items[records->at->cells.first + records->columns.at[key]] % 2 == 1) {
        amount.by_comma = amount.by_point;
    }
    /* Degrees never reach a thousand, so a mark in them is the decimal one. */
    if (key <= BURGH_KEY_LATITUDE && fabs(amount.by_point) != fabs(amount.by_comma) &&
        !isnan(amount.by_point + amount.by_comma)) {
        *(fabs(amount.by_point) > fabs(amount.by_comma) ? &amount.by_point : &amount.by_comma) =
            NAN;
    }
    return amount;
}

static bool is_missing(const burgh_records *records, burgh_key key) {
    return burgh_is_one_of(burgh_record_text(records, key), MISSING);
}

static const char *name_of(const burgh_records *records, burgh_key key) {
    return burgh_columns_name(&records->columns, key);
}

static burgh_decimal_mark mark_for(burgh_records *records, burgh_key key, burgh_amount amount) {
    const char *cell = burgh_record_text(records, key);
    bool is_open = records->mark == BURGH_DECIMAL_AUTOMATIC && !records->is_mixed;
    /* A sheet's numbers come with points, and so do those of a table that commas part. */
    if (strchr(cell, ',') == NULL &&
        (records->format == BURGH_RECORDS_SHEET || (is_open && records->separator == ','))) {
        return BURGH_DECIMAL_POINT;
    }
    /* People come whole, so "1,250" of them are over a thousand. */
    if (is_open && key == BURGH_KEY_RESIDENTS && amount.by_point > amount.by_comma) {
        burgh_input_warn(&records->log,
                         "%s: the comma in counts such as \"%.20s\" is taken to part thousands. "
                         "If it is for decimals, set \"decimal\" to comma.",
                         records->shapes.name, cell);
        records->mark = BURGH_DECIMAL_POINT;
    }
    return records->mark;
}

/* The unit is that of the cell, the setting, the row under the header or a column of units. */
static burgh_status read_number(burgh_records *records, burgh_key key, double *number,
                                const char **unit, burgh_error *error) {
    burgh_amount amount = burgh_record_written(records, key);
    *number = burgh_amount_value(amount, mark_for(records, key, amount));
    if (isnan(*number) || strspn(amount.rest, ".,0123456789") > 0) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "\"%.60s\" is \"%.40s\", which %s.",
                          name_of(records, key), burgh_record_text(records, key),
                          isnan(*number) && !isnan(amount.by_point)
                              ? "is ambiguous: its mark may be for decimals or for thousands. Set "
                                "\"decimal\" to point or comma"
                              : "is not a number. Correct it, or remove the row");
    }
    uint32_t column = (uint32_t)records->columns.at[key];
    const char *above = column < records->units.count
                            ? burgh_records_cell(records, records->units.first + column)
                            : "";
    const char *candidates[] = {
        amount.rest, burgh_key_wanted_unit(records->settings->columns[key], name_of(records, key)),
        burgh_words_of(above).text[1] != '\0' || above[0] == '%' ? above : "",
        key >= BURGH_KEY_RATE && key <= BURGH_KEY_FLOW
            ? burgh_record_text(records, BURGH_KEY_UNIT + key - BURGH_KEY_RATE)
            : ""};
    *unit = "";
    for (uint32_t index = 0; index < BURGH_COUNT(candidates) && **unit == '\0'; index++) {
        *unit = candidates[index];
    }
    return BURGH_OK;
}

static burgh_status fail_for_unit(const burgh_records *records, burgh_key key, const char *unit,
                                  burgh_error *error) {
    const burgh_key_facts *facts = burgh_key_facts_of(key);
    if (facts->quantity == BURGH_NO_QUANTITY) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "\"%.60s\" is \"%.40s\", which is not a number alone. Correct it.",
                          name_of(records, key), burgh_record_text(records, key));
    }
    return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                      "the unit in \"%.60s\" is not known. Use %s: in the column's name, or set "
                      "\"%s\" to \"%.40s (UNIT)\".",
                      unit[0] != '\0' ? unit : name_of(records, key),
                      burgh_unit_examples(facts->quantity), facts->setting, name_of(records, key));
}

burgh_status burgh_record_amount(burgh_records *records, burgh_key key, double *amount,
                                 burgh_unit *found, burgh_error *error) {
    *amount = NAN;
    if (is_missing(records, key)) {
        return BURGH_OK;
    }
    const burgh_key_facts *facts = burgh_key_facts_of(key);
    const char *text = "", *name = name_of(records, key);
    BURGH_TRY(read_number(records, key, amount, &text, error));
    burgh_unit unit =
        burgh_unit_of(facts->quantity, text, name, records->least[key], records->most[key]);
    if (unit.scale == 0) {
        return fail_for_unit(records, key, text, error);
    }
    /* A Shapefile cuts "stack_height_ft" to "stack_heig". */
    unit.is_guessed |=
        records->format == BURGH_RECORDS_LAYER && text[0] == '\0' &&
        strlen(name) == SHAPEFILE_NAME_LENGTH && facts->quantity != BURGH_NO_QUANTITY &&
        facts->quantity != BURGH_LORRY_SHARE && !burgh_unit_is_in(facts->quantity, name);
    if (unit.is_guessed && (records->guessed_keys >> key & 1) == 0) {
        records->guessed_keys |= UINT32_C(1) << key;
        burgh_input_warn(&records->log,
                         "%s: \"%.60s\" has no unit that is certain, and is taken to be in %s. To "
                         "say which, put it in the name, or set \"%s\" to \"%.40s (UNIT)\".",
                         records->shapes.name, name, unit.name, facts->setting, name);
    }
    *amount = *amount * unit.scale + unit.offset;
    if (found != NULL) {
        *found = unit;
    }
    if (*amount < 0 && key == BURGH_KEY_RESIDENTS) {
        *amount = NAN;
    } else if (*amount < 0 || *amount > facts->maximum) {
        char value[BURGH_NUMBER_SIZE];
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                          "\"%.60s\" is %s %s, outside 0 to %.0f. Correct it or its unit, or set "
                          "\"%s\" to another column or to none.",
                          name, burgh_number_format_digits(value, *amount, 6), facts->unit,
                          facts->maximum, facts->setting);
    }
    return BURGH_OK;
}

/* "6.69", "6.69°", "122.3 W". */
static bool apply_degrees(burgh_key key, const char *unit, const char *name, double *number) {
    bool is_east = key == BURGH_KEY_LONGITUDE;
    burgh_words words = burgh_words_of(unit[0] != '\0' ? unit : name);
    /* "lon (E/W)" and "lon (west negative)" only explain the signs. */
    if (burgh_words_have(&words, "w|s|west|south") &&
        !burgh_words_have(&words, "e|n|east|north|negative|minus")) {
        *number = -fabs(*number);
    }
    return fabs(*number) <= (is_east ? 180 : 90) &&
           (unit[0] == '\0' || strcmp(unit, "°") == 0 ||
            burgh_words_are(&words, is_east ? "e|w|deg|degrees" : "n|s|deg|degrees"));
}

static burgh_status read_coordinate(burgh_records *records, burgh_key key, double *number,
                                    burgh_error *error) {
    const char *unit = "", *name = name_of(records, key);
    BURGH_TRY(read_number(records, key, number, &unit, error));
    bool is_known = true;
    if (key <= BURGH_KEY_LATITUDE) {
        is_known = apply_degrees(key, unit, name, number);
    } else {
        /* "x_mp_1km" names the size of a census's cells. A named system has its own unit. */
        double metres = strpbrk(name, "0123456789") != NULL && strchr(name, '(') == NULL && !unit[0]
                            ? 1
                            : burgh_unit_of(BURGH_LENGTH, unit, name, 0, 0).scale;
        is_known = metres > 0;
        *number *= records->shapes.crs == NULL || metres == 1000 ? metres : 1;
    }
    return is_known
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "\"%.60s\" is \"%.40s\". Write it in %s.",
                            name, burgh_record_text(records, key),
                            key <= BURGH_KEY_LATITUDE
                                ? "decimal degrees, such as 51.198, and check that lon and "
                                  "lat are not swapped"
                                : "metres");
}

burgh_status burgh_record_read_place(burgh_records *records, void *context, burgh_error *error) {
    (void)context;
    burgh_shapes *shapes = &records->shapes;
    burgh_key east = burgh_records_have(records, BURGH_KEY_X) ? BURGH_KEY_X : BURGH_KEY_LONGITUDE;
    const char *written = burgh_record_text(records, east);
    if (!is_missing(records, BURGH_KEY_SHAPE)) {
        BURGH_TRY(
            burgh_records_read_wkt(records, burgh_record_text(records, BURGH_KEY_SHAPE), error));
    } else if (!is_missing(records, east) || !is_missing(records, east + 1) ||
               (written[0] == '-' && burgh_is_digit(written[1]))) {
        burgh_point2 point = {0};
        BURGH_TRY(read_coordinate(records, east, &point.x, error));
        BURGH_TRY(read_coordinate(records, east + 1, &point.y, error));
        if (!BURGH_ARRAY_PUSH(NULL, &shapes->points, point)) {
            return BURGH_FAIL_MEMORY(error);
        }
        BURGH_TRY(burgh_shapes_end_part(shapes, BURGH_SOURCE_POINT, 1, false, error));
        shapes->are_x_and_y = east == BURGH_KEY_X;
        if (east == BURGH_KEY_LONGITUDE && shapes->coordinates == BURGH_COORDINATES_AUTOMATIC) {
            shapes->coordinates = BURGH_COORDINATES_DEGREES;
        }
    }
    records->at->shape = burgh_shapes_end(shapes);
    return BURGH_OK;
}

bool burgh_layer_named(const burgh_world *world, const char *name, uint32_t *layer,
                       burgh_error *error) {
    burgh_error names = {""};
    uint32_t found = UINT32_MAX;
    for (uint32_t index = 0; index < burgh_air_layer_count(world); index++) {
        const char *other = burgh_air_layer_name(world, index);
        if (strcmp(other, name) == 0 ||
            (found == UINT32_MAX && burgh_names_match(other, strlen(other), name))) {
            found = index;
        }
        burgh_error_format(&names, "%s%s%s", names.message, index > 0 ? ", " : "", other);
    }
    if (found == UINT32_MAX) {
        burgh_error_format(error,
                           "there is no layer of air \"%.60s\". Add it, or use one of: %.200s.",
                           name, names.message);
        return false;
    }
    *layer = found;
    return true;
}

/* QGIS names the file that a merged feature came from in "layer" and "path", and drawings and
 * OpenStreetMap have layers of their own. */
static bool is_a_layer_of_the_gis(const burgh_records *records, const char *text) {
    burgh_words words = burgh_words_of(text);
    bool is_merged = burgh_column_named(records->columns.names, "path") != BURGH_NO_COLUMN;
    return records->settings->columns[BURGH_KEY_LAYER][0] == '\0' &&
           (is_merged || (!burgh_records_are_rows(records) &&
                          !burgh_words_have(&words, "no|nox|so|sox|pm|co|nh|voc|soot|dust|air")));
}

burgh_status burgh_record_layer(burgh_records *records, const burgh_world *world, uint32_t *layer,
                                bool *is_named, burgh_error *error) {
    const char *text = burgh_record_text(records, BURGH_KEY_LAYER);
    *layer = 0;
    if (text[0] != '\0' && !burgh_layer_named(world, text, layer, error)) {
        if (!is_a_layer_of_the_gis(records, text)) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA,
                              "%s If the column is not about air, set \"layer_column\" to none.",
                              error != NULL ? error->message : "");
        }
        json_object_set_new_nocheck(records->passed_over, name_of(records, BURGH_KEY_LAYER),
                                    json_true());
        text = "";
    }
    if (is_named != NULL) {
        *is_named = text[0] != '\0' || records->settings->layer[0] != '\0';
    }
    return text[0] != '\0' || records->settings->layer[0] == '\0' ||
                   burgh_layer_named(world, records->settings->layer, layer, error)
               ? BURGH_OK
               : BURGH_ERROR_NOT_FOUND;
}

void burgh_record_warn(burgh_records *records, const char *noun, const char *remark) {
    if (records->warnings++ < BURGH_MOST_RECORD_WARNINGS) {
        const char *name = burgh_record_text(records, BURGH_KEY_NAME);
        burgh_error what;
        burgh_error_format(&what, name[0] != '\0' ? "%s \"%.60s\"" : "%s%s", noun, name);
        burgh_input_warn(&records->log,
                         burgh_records_are_rows(records) ? "%s:%u: the %s %s"
                                                         : "%s: features[%u]: the %s %s",
                         records->shapes.name, records->at->place, what.message, remark);
    }
}

bool burgh_record_is_on_map(burgh_records *records, const burgh_world *world, const char *noun,
                            burgh_shape_part part) {
    const burgh_shapes *shapes = &records->shapes;
    double half = burgh_air_size(world) / 2;
    burgh_extent extent = burgh_extent_around(shapes->points.items + part.first, part.count);
    if (burgh_extents_meet(extent, (burgh_extent){{-half, -half}, {half, half}})) {
        return true;
    }
    char remark[240];
    snprintf(remark, sizeof remark,
             "is off the map, and is left out. Read %s, it is at x %lld m, y %lld m, and the map "
             "reaches %lld m from its middle.",
             shapes->crs != NULL                                ? "in its coordinate system"
             : shapes->coordinates == BURGH_COORDINATES_DEGREES ? "as degrees"
                                                                : "as metres",
             llround(extent.low.x), llround(extent.low.y), llround(half));
    burgh_record_warn(records, noun, remark);
    return false;
}
