/* What settles the doubts of a file of sources, monitors or population. */
#ifndef BURGH_FORMATS_FEATURES_SETTINGS_H
#define BURGH_FORMATS_FEATURES_SETTINGS_H

#include "formats/features/keys.h"
#include "formats/table/picker.h"

#include <burgh/io.h>

#define BURGH_FEATURES_MAX_BYTES ((size_t)64 << 20)

typedef struct burgh_feature_settings {
    uint32_t struct_size;
    burgh_coordinates coordinates;
    burgh_decimal_mark decimal;
    char crs[BURGH_CRS_SIZE], table[BURGH_NAME_SIZE], rows[BURGH_ROWS_SIZE];
    char layer[BURGH_NAME_SIZE], group[BURGH_NAME_SIZE];
    char columns[BURGH_KEY_COUNT][BURGH_NAME_SIZE];
    double car_grams_per_km, lorry_grams_per_km;
    double period; /* Of monitors. */
} burgh_feature_settings;

/* The keys that a scenario has for each kind of file. The first two are of the struct above. */
const burgh_layout *burgh_source_settings_layout(void);
const burgh_layout *burgh_monitor_settings_layout(void);
const burgh_layout *burgh_population_file_def_layout(void);

/* A file, or with `bytes`, its contents. */
typedef struct burgh_feature_file {
    const char *path;
    const void *bytes;
    size_t size;
} burgh_feature_file;

#endif
