/* What a layer of air reports: its summary, its saturation, and each cell's mean and peak. */
#include "base/bits.h"
#include "base/error.h"
#include "field/air/layer.h"

/* This many of the highest value, on top of 16 bits that stayed, still fit 32 bits. */
enum { UPDATES_BETWEEN_CARRIES = 65536 };

void burgh_air_statistics_advance(burgh_air_layer *layer) {
    if (++layer->tallied_updates % UPDATES_BETWEEN_CARRIES != 0) {
        return;
    }
    uint32_t *sums = layer->sums.items;
    uint32_t *carried = layer->carried_sums.items;
    for (uint32_t cell = 0; cell < layer->sums.count; cell++) {
        carried[cell] += sums[cell] >> 16;
        sums[cell] &= UINT16_MAX;
    }
}

static uint32_t saturated_cells(const burgh_air_layer *layer) {
    const uint16_t *marks = layer->saturated.items;
    uint32_t count = 0;
    for (uint32_t block = 0; block < layer->saturated.count; block++) {
        count += burgh_count_ones(marks[block]);
    }
    return count;
}

burgh_status burgh_air_summarise(const burgh_world *world, uint32_t layer,
                                 burgh_air_summary *summary, burgh_error *error) {
    const burgh_air_layer *found = NULL;
    BURGH_TRY(burgh_air_layer_get(world, layer, &found, error));
    const int16_t *values = found->values.items;
    uint64_t total = 0;
    uint32_t peak = 0;
    for (uint32_t cell = 0; cell < found->values.count; cell++) {
        total += (uint16_t)values[cell];
        peak = BURGH_MAX(peak, (uint16_t)values[cell]);
    }
    burgh_air_pace pace = burgh_air_of(world)->workspaces[layer].pace;
    double diffusivity = pace.cell_size * pace.cell_size / ((1U << pace.spread) * pace.seconds);
    const burgh_air_summary all = {.updates = found->updates,
                                   .total = total,
                                   .peak = peak,
                                   .saturated_cells = saturated_cells(found),
                                   .spread = pace.spread,
                                   .interval = pace.interval,
                                   .advection = pace.advection,
                                   .diffusivity = pace.spread < 15 ? diffusivity : 0.0};
    return burgh_summary_write(summary, &all, sizeof all, "burgh_air_summary", error);
}

bool burgh_air_warning(const burgh_world *world, uint32_t layer, burgh_error *warning) {
    const burgh_air_layer *found = NULL;
    if (burgh_air_layer_get(world, layer, &found, NULL) != BURGH_OK) {
        return false;
    }
    uint32_t count = saturated_cells(found);
    if (count > 0) {
        double unit = found->settings.unit;
        burgh_error_format(warning,
                           "%u %s of the layer \"%s\" saturated at 32767 units (%g µg/m³), so the "
                           "air there and downwind reads too clean. Raise the layer's setting "
                           "\"unit\" (air.unit) from %g µg/m³, to %g for example.",
                           count, count == 1 ? "cell" : "cells", found->settings.name,
                           INT16_MAX * unit, unit, 10.0 * unit);
    }
    return count > 0;
}

static burgh_status check_kept(const burgh_air_layer *layer, burgh_error *error) {
    if (!layer->settings.statistics) {
        return BURGH_FAIL(
            error, BURGH_ERROR_NOT_FOUND,
            "The layer \"%s\" keeps no mean or peak. Turn on its setting \"statistics\".",
            layer->settings.name);
    }
    return BURGH_OK;
}

static double mean_of(const burgh_air_layer *layer, uint32_t cell) {
    if (layer->tallied_updates == 0) {
        return ((const int16_t *)layer->values.items)[cell];
    }
    const uint32_t *sums = layer->sums.items;
    const uint32_t *carried = layer->carried_sums.items;
    return (sums[cell] + 65536.0 * carried[cell]) / (double)layer->tallied_updates;
}

burgh_status burgh_air_statistics_read(const burgh_world *world, uint32_t layer, uint32_t count,
                                       float *mean, float *peak, burgh_error *error) {
    const burgh_air_layer *found = NULL;
    BURGH_TRY(burgh_air_layer_get(world, layer, &found, error));
    BURGH_TRY(check_kept(found, error));
    if (count != found->values.count) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "The layer \"%s\" has %u cells, but there is room for %u.",
                          found->settings.name, found->values.count, count);
    }
    double unit = found->settings.unit;
    const int16_t *peaks = found->tallied_updates > 0 ? found->peaks.items : found->values.items;
    for (uint32_t cell = 0; mean != NULL && cell < count; cell++) {
        mean[cell] = (float)(mean_of(found, cell) * unit);
    }
    for (uint32_t cell = 0; peak != NULL && cell < count; cell++) {
        peak[cell] = (float)(peaks[cell] * unit);
    }
    return BURGH_OK;
}

burgh_status burgh_air_statistics_restart(burgh_world *world, uint32_t layer, burgh_error *error) {
    burgh_air_layer *found = NULL;
    BURGH_TRY(burgh_air_layer_edit(world, layer, &found, error));
    BURGH_TRY(check_kept(found, error));
    size_t count = found->values.count;
    memset(found->sums.items, 0, count * sizeof(uint32_t));
    memset(found->carried_sums.items, 0, count * sizeof(uint32_t));
    memset(found->peaks.items, 0, count * sizeof(int16_t));
    found->tallied_updates = 0;
    return BURGH_OK;
}
