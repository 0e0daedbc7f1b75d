/* An asset as state: nothing but names and numbers, so any program can hash, save and load it. */
#ifndef BURGH_STEER_ASSETS_STORED_H
#define BURGH_STEER_ASSETS_STORED_H

#include "steer/assets/asset.h"

typedef struct burgh_stored_asset {
    char name[BURGH_NAME_SIZE];
    burgh_list parts;
} burgh_stored_asset;

const burgh_layout *burgh_stored_asset_layout(void);

/* On failure, `stored` holds nothing. */
burgh_status burgh_stored_asset_fill(const burgh_world *world, const burgh_steering_def *def,
                                     burgh_stored_asset *stored, burgh_error *error);
void burgh_stored_asset_free(const burgh_world *world, burgh_stored_asset *stored);

/* As burgh_asset_compile. It trusts nothing in `stored`. */
burgh_status burgh_stored_asset_compile(burgh_world *world, const burgh_steer_setup *setup,
                                        burgh_column_table *columns,
                                        const burgh_stored_asset *stored, burgh_asset **asset,
                                        burgh_error *error);

#endif
