/* All that is assumed, passed over or in doubt in the air, each with the setting to change. */
#include "field/air/source.h"
#include "field/weather/conditions.h"

#include <stdio.h>

/* Metres. A coarser cell hides which street a value belongs to. */
#define WIDEST_USEFUL_CELL 60.0

/* The sources of a layer that have one thing in common. */
typedef struct source_count {
    uint32_t count;
    const burgh_air_source *first;
} source_count;

enum {
    HAS_STACK_VALUES = 1,
    HAS_SPREAD = 2,
    IS_ABOVE_THE_LID = 4,
    IS_NO_STACK = 8,
    IS_HALF_A_STACK = 16,
    HAS_IDLE_WIDTH = 32
};

static uint32_t traits_of(const burgh_air_source *source, double mixing_height) {
    uint32_t traits = source->height > mixing_height ? IS_ABOVE_THE_LID : 0;
    if (source->diameter > 0 || source->exit_temperature > 0 || source->exit_velocity > 0) {
        traits |= HAS_STACK_VALUES;
        if (source->shape != BURGH_SOURCE_POINT) {
            traits |= IS_NO_STACK;
        } else if (!(source->diameter > 0 && source->exit_velocity > 0)) {
            traits |= IS_HALF_A_STACK;
        }
    }
    if (!burgh_air_source_is_street(source) && (source->width > 0 || source->initial_depth > 0)) {
        traits |= HAS_SPREAD;
    }
    if (source->shape != BURGH_SOURCE_LINE && source->width > 0) {
        traits |= HAS_IDLE_WIDTH;
    }
    return traits;
}

/* What each model passes over. */
static const struct {
    uint32_t model, trait;
    const char *words;
} source_faults[] = {
    {BURGH_AIR_CELLS, HAS_STACK_VALUES,
     "the model \"cells\" uses no diameter, exit_temperature or exit_velocity. "
     "Set air.model to \"plume\", or add the plume's rise to the height"},
    {BURGH_AIR_CELLS, HAS_SPREAD,
     "the model \"cells\" uses no width or initial_depth. Set air.model to \"plume\""},
    {BURGH_AIR_CELLS, IS_ABOVE_THE_LID,
     "the height is above the layer's mixing_height, but the model \"cells\" mixes "
     "it down all the same. Set air.model to \"plume\""},
    {BURGH_AIR_PLUME, IS_NO_STACK,
     "only a point rises, so diameter, exit_temperature and exit_velocity are not used"},
    {BURGH_AIR_PLUME, IS_HALF_A_STACK,
     "the plume does not rise without both a diameter and an exit_velocity"},
    {BURGH_AIR_PLUME, HAS_IDLE_WIDTH, "only a line has a width, so it is not used"}};

static void warn_of_sources(const burgh_world *world, uint32_t index, const burgh_air_layer *layer,
                            burgh_warnings *list) {
    const burgh_list *rows = &burgh_air_sources_of(world)->sources.rows;
    const burgh_air_source *sources = rows->items;
    for (size_t fault = 0; fault < BURGH_COUNT(source_faults); fault++) {
        if (source_faults[fault].model != layer->settings.model) {
            continue;
        }
        source_count found = {0};
        for (uint32_t row = rows->count; row-- > 0;) {
            if (sources[row].layer == index &&
                (traits_of(&sources[row], layer->settings.mixing_height) &
                 source_faults[fault].trait) != 0) {
                found = (source_count){found.count + 1, &sources[row]};
            }
        }
        if (found.count == 0) {
            continue;
        }
        char name[128], others[48] = "";
        const burgh_point2 *place = found.first->points.items;
        if (found.first->name.count > 0) {
            (void)snprintf(name, sizeof name, "\"%.100s\"", (const char *)found.first->name.items);
        } else {
            (void)snprintf(name, sizeof name, "at (%.0f, %.0f)", place->x, place->y);
        }
        if (found.count > 1) {
            (void)snprintf(others, sizeof others, " and %u more", found.count - 1);
        }
        burgh_error_format(burgh_warning_next(list), "For the source %s%s, %s.", name, others,
                           source_faults[fault].words);
    }
}

static void warn_of_cells(const burgh_world *world, const burgh_air_settings *settings,
                          burgh_warnings *list) {
    double side = burgh_air_size(world) / settings->cells;
    /* Only a town, which gives a diffusivity, has its cells chosen for it. */
    if (settings->diffusivity > 0 && side > WIDEST_USEFUL_CELL) {
        burgh_error_format(
            burgh_warning_next(list),
            "The layer \"%s\" has cells of %.0f m, as the map is %.1f km wide, so the "
            "air near a source reads too clean. Raise air.cells from %u, or set "
            "air.model to \"plume\".",
            settings->name, side, burgh_air_size(world) / 1000, settings->cells);
    }
}

static void warn_of_plume(const burgh_air_settings *settings, burgh_warnings *list) {
    burgh_air_settings usual;
    burgh_air_settings_init(&usual, sizeof usual);
    const struct {
        const char *name;
        bool is_set;
    } idle[] = {{"spread", settings->spread != usual.spread},
                {"updates_per_day", settings->updates_per_day != usual.updates_per_day},
                {"advection", settings->advection != usual.advection},
                {"fade", settings->fade != usual.fade},
                {"mixing_height", settings->mixing_height != usual.mixing_height},
                {"edge", settings->edge != usual.edge},
                {"rounding", settings->rounding != usual.rounding},
                {"diffusivity",
                 settings->diffusivity != 0 && settings->diffusivity != BURGH_TOWN_DIFFUSIVITY}};
    for (size_t index = 0; index < BURGH_COUNT(idle); index++) {
        if (idle[index].is_set) {
            burgh_error_format(burgh_warning_next(list),
                               "The layer \"%s\" is a plume, so air.%s is not used.",
                               settings->name, idle[index].name);
        }
    }
}

static void warn_of_idle_weather(const burgh_world *world, burgh_warnings *list) {
    const burgh_weather_settings *set = &burgh_conditions_of(world)->settings;
    if (burgh_weather_of(world)->settings.height != 0.0) {
        burgh_error_format(
            burgh_warning_next(list),
            "wind.height is not used: the model \"cells\" has one wind for all heights. "
            "Set air.model to \"plume\".");
    }
    if (set->calms != BURGH_CALMS_MODEL || set->temperature != 0 || set->cloud >= 0 ||
        set->friction_velocity != 0 || set->obukhov_length != 0 || set->convective_velocity != 0 ||
        set->mixing_height != 0 || set->lid_gradient != 0 || set->roughness != 0 ||
        set->site_roughness != 0 || set->population != 0) {
        burgh_error_format(
            burgh_warning_next(list),
            "The settings under \"weather\" are not used by the model \"cells\". Set "
            "air.model to \"plume\".");
    }
}

static void warn_of_assumed_weather(uint32_t flags, burgh_warnings *list) {
    static const struct {
        uint32_t flag;
        const char *words;
    } assumptions[] = {
        {BURGH_WEATHER_ASSUMED_TEMPERATURE, "288 K (weather.temperature)"},
        {BURGH_WEATHER_ASSUMED_CLOUD, "a sky half covered (weather.cloud)"},
        {BURGH_WEATHER_ASSUMED_ROUGHNESS, "a roughness of 0.1 m at the mast (weather.roughness)"},
        {BURGH_WEATHER_ASSUMED_PLACE, "the sun of 50° north (weather.latitude)"},
        {BURGH_WEATHER_ASSUMED_DATE, "a start on 21 March (weather.month, weather.day)"},
        {BURGH_WEATHER_ASSUMED_POPULATION,
         "the warm nights of a city of 500,000 (weather.population)"}};
    char words[400] = "";
    for (size_t index = 0; index < BURGH_COUNT(assumptions); index++) {
        size_t length = strlen(words);
        if (flags & assumptions[index].flag) {
            (void)snprintf(words + length, sizeof words - length, "%s%s", length > 0 ? ", " : "",
                           assumptions[index].words);
        }
    }
    if (words[0] != '\0') {
        burgh_error_format(burgh_warning_next(list),
                           "Where the weather gave none, plumes assumed %s.", words);
    }
}

static void warn_of_hours(const burgh_plume *plume, burgh_warnings *list) {
    if (plume->skipped_hours > 0) {
        burgh_error_format(
            burgh_warning_next(list),
            "%u of %u hours had no wind, or none with a direction, and are left out of "
            "means and peaks (weather.calms).",
            plume->skipped_hours, plume->hours);
    } else if (plume->missing_hours > 0) {
        burgh_error_format(burgh_warning_next(list),
                           "The record lacks %u of %u hours, which took the last known wind. Set "
                           "weather.calms to \"skip\" to leave them out, with the calms.",
                           plume->missing_hours, plume->hours);
    }
}

static void warn_of_clipping(const burgh_world *world, uint32_t index,
                             const burgh_air_settings *settings, burgh_warnings *list) {
    burgh_air_summary summary = {.struct_size = sizeof summary};
    if (burgh_air_summarise(world, index, &summary, NULL) == BURGH_OK &&
        summary.peak == INT16_MAX) {
        burgh_error_format(
            burgh_warning_next(list),
            "The present map of the layer \"%s\" stops at %g µg/m³. Its means, peaks, "
            "monitors and exposure do not. Raise air.unit from %g µg/m³ to show more.",
            settings->name, INT16_MAX * settings->unit, settings->unit);
    }
}

uint32_t burgh_air_warnings(const burgh_world *world, burgh_error *warnings, uint32_t capacity) {
    burgh_warnings list = {warnings, 0, capacity};
    const burgh_air *air = burgh_air_of(world);
    const burgh_air_layer *plume = NULL;
    for (uint32_t index = 0; air != NULL && index < air->layers.count; index++) {
        const burgh_air_layer *layer = burgh_air_layer_at(air, index);
        if (burgh_air_warning(world, index, NULL)) {
            (void)burgh_air_warning(world, index, burgh_warning_next(&list));
        }
        warn_of_sources(world, index, layer, &list);
        if (layer->settings.model == BURGH_AIR_PLUME) {
            warn_of_plume(&layer->settings, &list);
            warn_of_clipping(world, index, &layer->settings, &list);
            plume = plume != NULL ? plume : layer;
        } else {
            warn_of_cells(world, &layer->settings, &list);
        }
        if (layer->settings.ozone > 0 && !layer->settings.no2) {
            burgh_error_format(burgh_warning_next(&list),
                               "air.ozone is not used in the layer \"%s\". Set air.no2 to true.",
                               layer->settings.name);
        }
    }
    if (plume != NULL) {
        const burgh_plume *seen = &plume->plume;
        warn_of_assumed_weather(seen->hours > 0 ? seen->assumed
                                                : burgh_boundary_layer_at(world, 0).summary.flags,
                                &list);
        warn_of_hours(seen, &list);
    } else if (air != NULL && air->layers.count > 0) {
        warn_of_idle_weather(world, &list);
    }
    return list.count;
}
