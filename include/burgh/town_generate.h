/* An invented town of any size, made through the builder in town.h. */
#ifndef BURGH_TOWN_GENERATE_H
#define BURGH_TOWN_GENERATE_H

#include <burgh/town.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct burgh_generator_settings {
    uint32_t struct_size;
    uint32_t residents;     /**< How many its homes are to hold. Default 3000. */
    uint32_t seed;          /**< Chooses the town. With 0, the default, the world's seed does. */
    float floor_area;       /**< Square metres of home floor for each resident. Default 40. */
    float block_size;       /**< Metres across a usual block, 60 to 200. Default 90. */
    float curvature;        /**< From 0, straight streets, to 1. Default 0.7. */
    float park_share;       /**< Of blocks, 0 to 0.5. Default 0.08. */
    float industry_share;   /**< Of the town's edge, 0 to 0.5. Default 0.11. With 0, no plant. */
    float industry_bearing; /**< Degrees clockwise from north, from the centre. Default 260. */
    float chimney_height;   /**< Metres. Default 25. */
    float chimney_grams_per_second; /**< Default 2. */
} burgh_generator_settings;

/** Writes the defaults into `size` bytes: pass sizeof(burgh_generator_settings). */
BURGH_API void burgh_generator_settings_init(burgh_generator_settings *settings, size_t size);
BURGH_API const burgh_layout *burgh_generator_settings_layout(void);

/** Installs the town layer, adds streets, buildings, parks and chimneys round the origin, and
 * commits them. Each kind has ids from 1 up, and the first chimney is named "plant". It adds no
 * people: call burgh_town_populate next. NULL settings take the defaults. Fails with
 * INVALID_ARGUMENT, LIMIT, or as the builder does, and then what was added so far stays. */
BURGH_API burgh_status burgh_town_generate(burgh_world *world,
                                           const burgh_generator_settings *settings,
                                           burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
