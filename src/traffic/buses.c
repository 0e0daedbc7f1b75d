/* Bus lines and their passengers. A bus's run is a trip from each stop to the next, and at a stop
 * it stands clear of the lanes. */
#include "traffic/traffic.h"

#include "ecs/lists.h"

#define DWELL 20000 /* Milliseconds at a stop. */
#define MAX_STOPS 1024

/* Metres of straight line that a passenger expects a bus to cover in a second between stops. */
#define EXPECTED_SPEED 7.0

static burgh_line_row *line_at(const burgh_traffic *traffic, uint32_t index) {
    return (burgh_line_row *)traffic->lines.rows.items + index;
}

static burgh_point2 stop_of(const burgh_line_row *line, uint32_t stop) {
    return ((const burgh_point2 *)line->stops.items)[stop];
}

/* Whole seconds from that instant to the next bus that the line sends out. */
static uint32_t seconds_to_next_bus(const burgh_traffic *traffic, const burgh_line_row *line,
                                    burgh_instant now) {
    uint32_t second = (uint32_t)(((uint64_t)(traffic->start_hour * 3600) + now / 1000) % 86400);
    uint32_t first = (uint32_t)(line->first_hour * 3600.0), headway = (uint32_t)line->headway;
    uint32_t next =
        second <= first ? first : first + (second - first + headway - 1) / headway * headway;
    return (next < (uint32_t)(line->last_hour * 3600.0) ? next : first + 86400) - second;
}

static bool is_running(const burgh_traffic *traffic, const burgh_line_row *line,
                       burgh_instant now) {
    return seconds_to_next_bus(traffic, line, now) <= (uint32_t)line->headway;
}

static void drop_passenger(const burgh_world *world, burgh_list *list, uint32_t index) {
    burgh_passenger *passengers = list->items;
    memmove(passengers + index, passengers + index + 1,
            (list->count - index - 1) * sizeof *passengers);
    (void)burgh_list_resize(world, list, sizeof *passengers, list->count - 1, NULL);
}

static burgh_status add_passenger(const burgh_world *world, burgh_list *list,
                                  burgh_passenger passenger, burgh_error *error) {
    BURGH_TRY(burgh_list_resize(world, list, sizeof passenger, list->count + 1, error));
    ((burgh_passenger *)list->items)[list->count - 1] = passenger;
    return BURGH_OK;
}

static burgh_vehicle_event no_bus(const burgh_line_row *line, const burgh_passenger *passenger) {
    return (burgh_vehicle_event){.rider = passenger->rider,
                                 .place = stop_of(line, passenger->from),
                                 .outcome = BURGH_PASSENGER_NO_BUS};
}

/* Sends away those at `stop`, and those for whom no bus is coming if the line has stopped. */
static burgh_status send_away(const burgh_traffic_context *context, burgh_line_row *line,
                              uint32_t stop, bool has_stopped, burgh_error *error) {
    for (uint32_t index = line->waiting.count; index-- > 0;) {
        const burgh_passenger *passenger = (const burgh_passenger *)line->waiting.items + index;
        if (passenger->from == stop ||
            (has_stopped && ((const uint32_t *)line->coming.items)[passenger->from] == 0)) {
            BURGH_TRY(burgh_traffic_announce(context, no_bus(line, passenger), error));
            drop_passenger(context->world, &line->waiting, index);
        }
    }
    return BURGH_OK;
}

static burgh_status send_bus(const burgh_traffic_context *context, burgh_line_row *line,
                             burgh_error *error) {
    const burgh_vehicle_trip_def def = {
        .kind = BURGH_VEHICLE_BUS, .from = stop_of(line, 0), .to = stop_of(line, 0)};
    burgh_drive_row *bus;
    BURGH_TRY(burgh_drive_start(context, &def, &bus, error));
    bus->flags |= BURGH_DRIVE_RUN | BURGH_DRIVE_SILENT;
    bus->line = line->id;
    for (uint32_t stop = 0; stop < line->coming.count; stop++) {
        ((uint32_t *)line->coming.items)[stop]++;
    }
    return BURGH_OK;
}

burgh_status burgh_buses_dispatch(const burgh_traffic_context *context, burgh_error *error) {
    burgh_traffic *traffic = context->traffic;
    while (traffic->let_down.count > 0) {
        const burgh_vehicle_event *events = traffic->let_down.items;
        BURGH_TRY(burgh_traffic_announce(context, events[traffic->let_down.count - 1], error));
        (void)burgh_list_resize(context->world, &traffic->let_down, sizeof *events,
                                traffic->let_down.count - 1, NULL);
    }
    for (uint32_t index = 0; index < traffic->lines.rows.count; index++) {
        burgh_line_row *line = line_at(traffic, index);
        if (seconds_to_next_bus(traffic, line, context->now) == 0) {
            BURGH_TRY(send_bus(context, line, error));
        } else if (!is_running(traffic, line, context->now)) {
            BURGH_TRY(send_away(context, line, MAX_STOPS, true, error));
        }
    }
    return BURGH_OK;
}

static burgh_status tell(const burgh_traffic_context *context, const burgh_drive_row *bus,
                         burgh_entity rider, burgh_vehicle_outcome outcome, burgh_error *error) {
    const burgh_vehicle_event event = {bus->entity, rider, bus->from, outcome,
                                       (float)(int64_t)(context->now - bus->due) * 0.001f};
    return burgh_traffic_announce(context, event, error);
}

/* Those whose stop is no later than that. */
static burgh_status set_down(const burgh_traffic_context *context, burgh_drive_row *bus,
                             uint32_t stop, burgh_error *error) {
    for (uint32_t index = bus->passengers.count; index-- > 0;) {
        const burgh_passenger *passenger = (const burgh_passenger *)bus->passengers.items + index;
        if (passenger->to <= stop) {
            BURGH_TRY(tell(context, bus, passenger->rider, BURGH_PASSENGER_ALIGHTED, error));
            drop_passenger(context->world, &bus->passengers, index);
        }
    }
    return BURGH_OK;
}

static burgh_status pick_up(const burgh_traffic_context *context, burgh_drive_row *bus,
                            burgh_line_row *line, burgh_error *error) {
    for (uint32_t index = 0; index < line->waiting.count && bus->passengers.count < line->seats;) {
        burgh_passenger passenger = ((const burgh_passenger *)line->waiting.items)[index];
        if (passenger.from != bus->stop) {
            index++;
            continue;
        }
        bool is_there = burgh_entity_alive(context->world, passenger.rider);
        BURGH_TRY(is_there ? add_passenger(context->world, &bus->passengers, passenger, error)
                           : BURGH_OK);
        drop_passenger(context->world, &line->waiting, index);
        BURGH_TRY(is_there ? tell(context, bus, passenger.rider, BURGH_PASSENGER_BOARDED, error)
                           : BURGH_OK);
    }
    return BURGH_OK;
}

burgh_status burgh_bus_call(const burgh_traffic_context *context, burgh_drive_row *bus,
                            bool is_at_stop, burgh_error *error) {
    burgh_line_row *line =
        bus->flags & BURGH_DRIVE_LINELESS
            ? NULL
            : burgh_id_table_find(&context->traffic->lines, sizeof *line, bus->line);
    bus->revision = 0;
    if (line != NULL && bus->stop < line->stops.count) {
        if (is_at_stop) {
            BURGH_TRY(set_down(context, bus, bus->stop, error));
            BURGH_TRY(pick_up(context, bus, line, error));
        } else if (burgh_entity_alive(context->world, bus->entity)) {
            BURGH_TRY(send_away(context, line, bus->stop, false, error));
        }
        uint32_t *coming = (uint32_t *)line->coming.items + bus->stop++;
        *coming -= *coming > 0;
    }
    if (line == NULL || bus->stop >= line->stops.count) {
        BURGH_TRY(set_down(context, bus, UINT32_MAX, error));
        return burgh_drive_end(context, bus,
                               is_at_stop ? BURGH_VEHICLE_ARRIVED : BURGH_VEHICLE_NO_ROUTE, error);
    }
    bus->to = stop_of(line, bus->stop);
    burgh_drive_wake(context->traffic, bus, context->now + (is_at_stop ? DWELL : 1));
    return BURGH_OK;
}

bool burgh_bus_offer_find(const burgh_traffic_context *context, burgh_point2 from, burgh_point2 to,
                          double pace, burgh_bus_offer *offer) {
    const burgh_traffic *traffic = context->traffic;
    *offer = (burgh_bus_offer){.seconds = 1e30};
    for (uint32_t index = 0; index < traffic->lines.rows.count; index++) {
        const burgh_line_row *line = line_at(traffic, index);
        /* The soonest that one can be on the bus as it leaves each stop. */
        burgh_bus_offer aboard = {.line = line->id, .seconds = 1e30};
        uint32_t count = is_running(traffic, line, context->now) ? line->stops.count : 0;
        for (uint32_t stop = 0; stop < count; stop++) {
            burgh_point2 place = stop_of(line, stop);
            if (stop > 0) {
                aboard.seconds +=
                    DWELL / 1000.0 +
                    burgh_point2_distance(stop_of(line, stop - 1), place) / EXPECTED_SPEED;
                double whole = aboard.seconds + burgh_point2_distance(place, to) / pace;
                if (whole < offer->seconds) {
                    *offer = (burgh_bus_offer){line->id, aboard.from, stop, aboard.stop, whole};
                }
            }
            double joining = burgh_point2_distance(from, place) / pace + line->headway / 2;
            if (joining < aboard.seconds) {
                aboard = (burgh_bus_offer){line->id, stop, 0, place, joining};
            }
        }
    }
    return offer->to != 0;
}

static void free_line(const burgh_world *world, burgh_line_row *line) {
    burgh_list_drop(world, &line->stops);
    burgh_list_drop(world, &line->coming);
    burgh_list_drop(world, &line->waiting);
}

static burgh_status store_line(const burgh_traffic_context *context, const burgh_bus_line_def *def,
                               burgh_line_row *line, burgh_error *error) {
    burgh_id_table *lines = &context->traffic->lines;
    if (burgh_id_table_find(lines, sizeof *line, def->id) != NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS, "there is such a line already.");
    }
    if (def->stops == NULL || def->stop_count < 2 || def->stop_count > MAX_STOPS ||
        !(line->first_hour < line->last_hour)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "it needs 2 to %u stops, and a first hour before its last.", MAX_STOPS);
    }
    BURGH_TRY(burgh_list_fill(context->world, &line->stops, def->stops, sizeof *def->stops,
                              def->stop_count, error));
    BURGH_TRY(
        burgh_list_resize(context->world, &line->coming, sizeof(uint32_t), def->stop_count, error));
    BURGH_TRY(burgh_layout_check(&burgh_line_row_layout, line, error));
    BURGH_TRY(context->traffic->revision == 0 ? burgh_traffic_revise(context, error) : BURGH_OK);
    return burgh_id_table_add(context->world, lines, sizeof *line, line, error);
}

burgh_status burgh_bus_line_add(burgh_world *world, const burgh_bus_line_def *def,
                                burgh_error *error) {
    burgh_traffic_context context;
    burgh_bus_line_def given = {0};
    BURGH_TRY(burgh_require_argument(def != NULL, __func__, "def", error));
    BURGH_TRY(burgh_traffic_open(world, &context, error));
    BURGH_TRY(burgh_def_read(&given, sizeof given, def, "burgh_bus_line_def", error));
    burgh_line_row line = {.id = given.id,
                           .headway = given.headway != 0 ? given.headway : 600,
                           .first_hour = given.first_hour,
                           .last_hour = given.last_hour != 0 ? given.last_hour : 24,
                           .seats = given.seats != 0 ? given.seats : 60};
    burgh_error cause;
    burgh_status status = store_line(&context, &given, &line, &cause);
    if (status != BURGH_OK) {
        free_line(world, &line);
        burgh_error_format(error, "bus line %llu: %s", (unsigned long long)given.id, cause.message);
    }
    return status;
}

static burgh_status open_line(burgh_world *world, uint64_t id, burgh_traffic_context *context,
                              burgh_line_row **line, burgh_error *error) {
    BURGH_TRY(burgh_traffic_open(world, context, error));
    *line = burgh_id_table_find(&context->traffic->lines, sizeof **line, id);
    return *line != NULL ? BURGH_OK
                         : BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "there is no bus line %llu.",
                                      (unsigned long long)id);
}

burgh_status burgh_bus_line_remove(burgh_world *world, uint64_t id, burgh_error *error) {
    burgh_traffic_context context;
    burgh_line_row *line;
    BURGH_TRY(open_line(world, id, &context, &line, error));
    burgh_traffic *traffic = context.traffic;
    uint32_t before = traffic->let_down.count;
    BURGH_TRY(burgh_list_resize(world, &traffic->let_down, sizeof(burgh_vehicle_event),
                                before + line->waiting.count, error));
    for (uint32_t index = 0; index < line->waiting.count; index++) {
        ((burgh_vehicle_event *)traffic->let_down.items)[before + index] =
            no_bus(line, (const burgh_passenger *)line->waiting.items + index);
    }
    for (uint32_t number = 1; number <= traffic->drives.count; number++) {
        burgh_drive_row *bus = burgh_drive_at(traffic, number);
        bus->flags |= (bus->flags & BURGH_DRIVE_RUN) && bus->line == id ? BURGH_DRIVE_LINELESS : 0;
    }
    free_line(world, line);
    burgh_id_table_remove(world, &traffic->lines, sizeof *line, line);
    return BURGH_OK;
}

burgh_status burgh_bus_wait(burgh_world *world, burgh_entity rider, uint64_t line, uint32_t from,
                            uint32_t to, burgh_error *error) {
    burgh_traffic_context context;
    burgh_line_row *row;
    BURGH_TRY(open_line(world, line, &context, &row, error));
    if (from >= to || to >= row->stops.count) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "bus line %llu runs from stop 0 to stop %u, so not from %u to %u.",
                          (unsigned long long)line, row->stops.count - 1, from, to);
    }
    return add_passenger(world, &row->waiting, (burgh_passenger){rider, from, to}, error);
}
