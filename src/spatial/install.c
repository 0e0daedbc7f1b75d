/* Adds the layer to a world. */
#include "base/error.h"
#include "field/own_component.h"
#include "spatial/ground.h"
#include "spatial/walls.h"

static const burgh_field level_fields[] = {
    {BURGH_FIELD(burgh_level, level, BURGH_TYPE_INT32), .minimum = INT8_MIN, .maximum = INT8_MAX,
     .description = "0 is the street, 1 a bridge over it, -1 a tunnel under it."},
};

burgh_status burgh_spatial_install(burgh_world *world, burgh_error *error) {
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    burgh_component level = 0;
    BURGH_TRY(burgh_component_register_once(
        world,
        BURGH_DEF(burgh_component_def, .name = "Level",
                  .layout = {BURGH_LAYOUT(burgh_level, level_fields)},
                  .description = "It meets only the walls and the bodies of its own level."),
        &level, error));
    if (burgh_walls_get(world) == NULL) {
        BURGH_TRY(burgh_walls_register(world, error));
    }
    return burgh_ground_get(world) == NULL ? burgh_ground_register(world, error) : BURGH_OK;
}
