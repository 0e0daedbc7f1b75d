/* The key "traffic": its settings, the streets that it closes, and its bus lines. */
#include "scenario/stage.h"

#include "base/error.h"
#include "field/source_ids.h"
#include "town/contents.h"

#include <burgh/town_traffic.h>

#include <string.h>

typedef struct line_keys {
    burgh_list stops;
    float headway, first_hour, last_hour;
    uint32_t seats;
    bool both_ways;
} line_keys;

static const line_keys usual_line = {
    .headway = 600, .last_hour = 24, .seats = 60, .both_ways = true};
static const burgh_field line_fields[] = {
    {BURGH_POINTS_FIELD(line_keys, stops), .description = "In their order."},
    {BURGH_FIELD(line_keys, headway, BURGH_TYPE_FLOAT), .minimum = 30, .maximum = 86400,
     .unit = "s", .description = "Between buses."},
    {BURGH_FIELD(line_keys, first_hour, BURGH_TYPE_FLOAT), .maximum = 24, .unit = "h",
     .description = "When the day's first bus sets out."},
    {BURGH_FIELD(line_keys, last_hour, BURGH_TYPE_FLOAT), .minimum = 0.01, .maximum = 24,
     .unit = "h", .description = "None sets out from then on."},
    {BURGH_FIELD(line_keys, seats, BURGH_TYPE_UINT32), .minimum = 1, .maximum = 1000,
     .description = "In each bus."},
    {BURGH_FIELD(line_keys, both_ways, BURGH_TYPE_BOOL),
     .description = "Whether buses also run from the last stop to the first."}};
static const burgh_layout line_layout = {BURGH_LAYOUT(line_keys, line_fields),
                                         .defaults = &usual_line};
static const burgh_form line_form = {.layout = &line_layout, .required = {"stops"}};

static const burgh_form_key traffic_keys[] = {
    {"closed", "Streets that are closed to motor vehicles, by name or by the map's id.",
     BURGH_KEY_LIST, .definition = "street"},
    {"bus_lines", "Buses, which residents take when that is quicker.", BURGH_KEY_LIST,
     .form = &line_form}};
const burgh_form burgh_traffic_form = {
    .borrowed = {burgh_town_traffic_settings_layout, burgh_traffic_settings_layout},
    BURGH_FORM_KEYS(traffic_keys)};

static burgh_status close_streets(const burgh_node *node, void *context, burgh_error *error) {
    burgh_world *world = ((burgh_stage *)context)->world;
    const char *name = json_string_value(node->value);
    if (name != NULL ? name[0] == '\0' : !json_is_integer(node->value)) {
        return burgh_node_mismatch(node, "a street's name or id", error);
    }
    bool is_found = false;
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_town_street_at(world, index, &street); index++) {
        if (name != NULL ? strcmp(street.name, name) == 0
                         : street.way == (uint64_t)json_integer_value(node->value)) {
            is_found = true;
            BURGH_TRY(burgh_town_street_set_closed(
                world, street.id, street.closed | BURGH_MODE_MOTOR | BURGH_MODE_BUS, error));
        }
    }
    return is_found ? BURGH_OK
                    : BURGH_NODE_FAIL(node, error,
                                      "the map has no such street. The roads.csv of a run without "
                                      "this lists their names and ids.");
}

/* Takes the first id that is free. */
static burgh_status add_line(burgh_world *world, burgh_bus_line_def def, burgh_error *error) {
    burgh_status status = BURGH_ERROR_ALREADY_EXISTS;
    for (def.id = BURGH_SCENARIO_IDS; status == BURGH_ERROR_ALREADY_EXISTS; def.id++) {
        status = burgh_bus_line_add(world, &def, error);
    }
    return status;
}

static burgh_status add_lines(const burgh_node *node, void *context, burgh_error *error) {
    burgh_stage *stage = context;
    line_keys keys;
    BURGH_TRY(burgh_form_require(&line_form, node, error));
    BURGH_TRY(burgh_form_read(&stage->reader, &line_form, node, &keys, error));
    burgh_point2 *stops = keys.stops.items;
    uint32_t count = keys.stops.count;
    if (count < 2 || count > 1024 || keys.first_hour >= keys.last_hour) {
        return BURGH_NODE_FAIL(node, error,
                               "a bus line needs 2 to 1024 stops, and a first_hour before its "
                               "last_hour.");
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!burgh_town_street_pick(stage->world, stops[index], 50, NULL)) {
            return BURGH_NODE_FAIL(node, error, "the stop at [%g, %g] has no street within 50 m.",
                                   stops[index].x, stops[index].y);
        }
    }
    const burgh_bus_line_def def = {
        sizeof def, count, 0, stops, keys.headway, keys.seats, keys.first_hour, keys.last_hour};
    BURGH_TRY(burgh_node_blame(node, add_line(stage->world, def, error), error));
    for (uint32_t index = 0; index < count / 2; index++) {
        burgh_point2 stop = stops[index];
        stops[index] = stops[count - 1 - index];
        stops[count - 1 - index] = stop;
    }
    return keys.both_ways ? burgh_node_blame(node, add_line(stage->world, def, error), error)
                          : BURGH_OK;
}

burgh_status burgh_stage_traffic(burgh_stage *stage, const burgh_node *node, burgh_error *error) {
    if (node->value == NULL) {
        return BURGH_OK;
    }
    if (!burgh_world_has_town(stage->world)) {
        return BURGH_NODE_FAIL(node, error,
                               "an empty square has no streets. Use map.osm or map.generate in "
                               "place of map.size, or remove this key.");
    }
    burgh_traffic_settings layer = {.struct_size = sizeof layer};
    (void)burgh_traffic_settings_get(stage->world, &layer);
    BURGH_TRY(
        burgh_stage_read_but(stage, node, burgh_traffic_settings_layout(), "", &layer, error));
    BURGH_TRY(burgh_traffic_configure(stage->world, &layer, error));

    burgh_node closed = burgh_node_member(node, "closed");
    BURGH_TRY(burgh_node_each(&closed, close_streets, stage, error));
    burgh_town_traffic_settings town;
    burgh_town_traffic_settings_init(&town, sizeof town);
    (void)burgh_town_traffic_settings_get(stage->world, &town);
    BURGH_TRY(
        burgh_stage_read_but(stage, node, burgh_town_traffic_settings_layout(), "", &town, error));
    BURGH_TRY(burgh_node_blame(node, burgh_town_start_traffic(stage->world, &town, error), error));
    if (stage->is_new) {
        burgh_world_notice(
            stage->world,
            "The traffic rests on assumed car ownership (traffic.car_share) and "
            "assumed flows from outside (traffic.outside_scale). Its fumes reach the air "
            "4 minutes late under cells, and 15 under plumes.");
    }
    burgh_node lines = burgh_node_member(node, "bus_lines");
    return burgh_node_each(&lines, add_lines, stage, error);
}
