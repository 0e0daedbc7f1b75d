/* Starts and ends the trips of vehicles. */
#include "traffic/traffic.h"

#include "base/float_mode.h"
#include "ecs/lists.h"
#include "spatial/ground.h"

#define MAX_ROWS (1U << BURGH_TRIP_BITS)

static uint64_t agenda_key(const burgh_drive_row *drive, uint32_t index) {
    return drive->wake << BURGH_TRIP_BITS | index;
}

burgh_status burgh_agenda_rebuild(const burgh_world *world, burgh_traffic *traffic, uint32_t rows,
                                  burgh_error *error) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_heap agenda;
    if (!burgh_heap_create(allocator, rows + 1, &agenda)) {
        burgh_heap_release(allocator, &agenda);
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < traffic->drives.count; index++) {
        const burgh_drive_row *drive = burgh_drive_at(traffic, index + 1);
        if (drive->wake != 0) {
            burgh_heap_offer(&agenda, index, agenda_key(drive, index));
        }
    }
    burgh_heap_release(allocator, &traffic->agenda);
    traffic->agenda = agenda;
    return BURGH_OK;
}

void burgh_drive_wake(burgh_traffic *traffic, burgh_drive_row *drive, burgh_instant when) {
    when = BURGH_CLAMP(when, 1, BURGH_LAST_INSTANT);
    if (drive->stage != BURGH_DRIVE_NONE && (drive->wake == 0 || when < drive->wake)) {
        uint32_t index = burgh_drive_number(traffic, drive) - 1;
        drive->wake = when;
        burgh_heap_offer(&traffic->agenda, index, agenda_key(drive, index));
    }
}

/* A quarter of the rows are kept free, so that one is soon found. */
static burgh_status find_free_row(const burgh_traffic_context *context, burgh_drive_row **drive,
                                  burgh_error *error) {
    burgh_traffic *traffic = context->traffic;
    uint32_t count = traffic->drives.count;
    if (traffic->totals.under_way >= count - count / 4) {
        uint32_t wanted = count + count / 2 + 16;
        if (wanted > MAX_ROWS) {
            return BURGH_FAIL(error, BURGH_ERROR_LIMIT, "too many vehicles are on trips at once.");
        }
        BURGH_TRY(burgh_agenda_rebuild(context->world, traffic, wanted, error));
        BURGH_TRY(
            burgh_list_resize(context->world, &traffic->drives, sizeof **drive, wanted, error));
        traffic->next_row = count;
    }
    do {
        traffic->next_row = traffic->next_row % traffic->drives.count + 1;
        *drive = burgh_drive_at(traffic, traffic->next_row);
    } while ((*drive)->stage != BURGH_DRIVE_NONE);
    return BURGH_OK;
}

static burgh_point2 start_of(const burgh_traffic *traffic, const burgh_vehicle_trip_def *def) {
    const burgh_road_row *road = burgh_id_table_find(&traffic->roads, sizeof *road, def->from_road);
    return road != NULL ? *(const burgh_point2 *)road->points.items : def->from;
}

burgh_status burgh_drive_start(const burgh_traffic_context *context,
                               const burgh_vehicle_trip_def *def, burgh_drive_row **drive,
                               burgh_error *error) {
    burgh_world *world = context->world;
    burgh_traffic *traffic = context->traffic;
    BURGH_TRY(find_free_row(context, drive, error));
    burgh_point2 from = start_of(traffic, def);
    const burgh_transform place = {{from.x, from.y, burgh_ground_height_at(world, from)},
                                   {0, 0, 0, 1}};
    const burgh_vehicle vehicle = {def->kind, burgh_drive_number(traffic, *drive)};
    const burgh_value values[] = {
        {context->ids->vehicle, &vehicle}, {context->ids->parked, NULL}, {BURGH_TRANSFORM, &place}};
    burgh_entity entity = def->vehicle;
    bool is_owned = burgh_entity_equal(entity, BURGH_NO_ENTITY);
    if (is_owned) {
        BURGH_TRY(burgh_entity_create(world, BURGH_NO_ENTITY, values, BURGH_COUNT(values), &entity,
                                      error));
    }
    for (uint32_t index = 0; !is_owned && index < BURGH_COUNT(values); index++) {
        if (values[index].component != BURGH_TRANSFORM ||
            !burgh_entity_has(world, entity, BURGH_TRANSFORM)) {
            BURGH_TRY(burgh_entity_set(world, entity, values[index].component, values[index].data,
                                       error));
        }
    }
    **drive = (burgh_drive_row){.kind = (uint8_t)def->kind,
                                .stage = BURGH_DRIVE_PARKED,
                                .flags = is_owned ? BURGH_DRIVE_OWNED : 0,
                                .entity = entity,
                                .rider = def->rider,
                                .from = from,
                                .to = def->to,
                                .from_road = def->from_road,
                                .to_road = def->to_road,
                                .due = context->now + (burgh_instant)(def->delay * 1000)};
    burgh_drive_wake(traffic, *drive, (*drive)->due);
    traffic->totals.sent++;
    traffic->totals.under_way++;
    return BURGH_OK;
}

burgh_status burgh_traffic_announce(const burgh_traffic_context *context, burgh_vehicle_event event,
                                    burgh_error *error) {
    const burgh_value values[] = {{BURGH_EVENT, NULL}, {context->ids->event, &event}};
    return burgh_entity_create(context->world, BURGH_NO_ENTITY, values, BURGH_COUNT(values), NULL,
                               error);
}

burgh_status burgh_drive_end(const burgh_traffic_context *context, burgh_drive_row *drive,
                             burgh_vehicle_outcome outcome, burgh_error *error) {
    burgh_traffic_summary *totals = &context->traffic->totals;
    if (!(drive->flags & BURGH_DRIVE_SILENT)) {
        const burgh_vehicle_event event = {drive->entity, drive->rider, drive->from, outcome,
                                           (float)(int64_t)(context->now - drive->due) * 0.001f};
        BURGH_TRY(burgh_traffic_announce(context, event, error));
    }
    if ((drive->flags & BURGH_DRIVE_OWNED) && burgh_entity_alive(context->world, drive->entity)) {
        BURGH_TRY(burgh_entity_set(context->world, drive->entity, BURGH_DELETED, NULL, error));
    }
    (*(outcome == BURGH_VEHICLE_ARRIVED ? &totals->arrived : &totals->no_route))++;
    totals->under_way--;
    burgh_list_drop(context->world, &drive->route);
    burgh_list_drop(context->world, &drive->passengers);
    *drive = (burgh_drive_row){0};
    return BURGH_OK;
}

static burgh_drive_row *drive_of(const burgh_world *world, const burgh_traffic *traffic,
                                 burgh_entity entity) {
    return burgh_drive_named(
        traffic, burgh_entity_get(world, entity, burgh_traffic_ids_of(world)->vehicle), entity);
}

static void redirect(const burgh_traffic *traffic, burgh_drive_row *drive,
                     const burgh_vehicle_trip_def *def) {
    drive->to = def->to;
    drive->to_road = def->to_road;
    drive->rider = def->rider;
    drive->revision = 0;
    if (drive->stage == BURGH_DRIVE_DRIVING && (drive->flags & BURGH_DRIVE_STOPS)) {
        float further = burgh_road_row_at(traffic, drive->road)->length - drive->goal;
        drive->flags &= (uint8_t)~BURGH_DRIVE_STOPS;
        drive->ready += (burgh_instant)(BURGH_MAX(further, 0) * 1000 / drive->speed);
    }
}

/* Fills `route` with the rows of the def's roads, if each leads to the next. */
static burgh_status read_route(const burgh_traffic_context *context,
                               const burgh_vehicle_trip_def *def, burgh_list *route,
                               burgh_error *error) {
    burgh_traffic *traffic = context->traffic;
    BURGH_TRY(burgh_network_build(context->world, traffic, error));
    BURGH_TRY(burgh_list_resize(context->world, route, sizeof(uint32_t), def->route_count, error));
    for (uint32_t step = 0, node = 0; step < def->route_count; step++) {
        const burgh_road_row *road =
            burgh_id_table_find(&traffic->roads, sizeof *road, def->route[step]);
        uint32_t row = road != NULL ? burgh_road_number(traffic, road) : 0;
        const burgh_road_turn start = {.node = row, .kinds = BURGH_ALL_KINDS};
        const burgh_road_turn *turn =
            step > 0 ? burgh_network_turn(&traffic->network, node, row) : &start;
        if (road == NULL || turn == NULL ||
            !(turn->kinds & traffic->network.links.items[row].open & 1U << def->kind)) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "the route cannot go on to road %llu, at its index %u.",
                              (unsigned long long)def->route[step], step);
        }
        ((uint32_t *)route->items)[step] = row;
        node = turn->node;
    }
    return BURGH_OK;
}

static burgh_status start_on_route(const burgh_traffic_context *context, burgh_vehicle_trip_def def,
                                   burgh_drive_row **drive, burgh_error *error) {
    burgh_list route = {0};
    def.from_road = def.route[0];
    def.to_road = def.route[def.route_count - 1];
    burgh_status status = read_route(context, &def, &route, error);
    if (status == BURGH_OK) {
        status = burgh_drive_start(context, &def, drive, error);
    }
    if (status != BURGH_OK) {
        burgh_list_drop(context->world, &route);
        return status;
    }
    const uint32_t *rows = route.items;
    (*drive)->route = route;
    (*drive)->road = rows[0];
    (*drive)->goal = burgh_road_row_at(context->traffic, rows[route.count - 1])->length;
    (*drive)->revision = context->traffic->revision;
    return BURGH_OK;
}

static burgh_status send_vehicle(burgh_world *world, const burgh_vehicle_trip_def *given,
                                 burgh_entity *vehicle, burgh_error *error) {
    burgh_traffic_context context;
    burgh_vehicle_trip_def def = {0};
    BURGH_TRY(burgh_traffic_open(world, &context, error));
    BURGH_TRY(burgh_def_read(&def, sizeof def, given, "burgh_vehicle_trip_def", error));
    if ((uint32_t)def.kind >= BURGH_VEHICLE_KINDS || !burgh_is_road_place(def.from) ||
        !burgh_is_road_place(def.to) || !(def.delay >= 0 && def.delay <= 1e6)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a trip needs a burgh_vehicle_kind, places within 1000 km of the origin, "
                          "and a delay of 0 to 1e6 seconds.");
    }
    burgh_drive_row *drive = drive_of(world, context.traffic, def.vehicle);
    if (drive != NULL && (drive->flags & BURGH_DRIVE_RUN)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "a line's bus cannot be sent.");
    }
    if (def.route_count > (def.route != NULL && drive == NULL ? 65535U : 0U)) {
        return BURGH_FAIL(
            error, BURGH_ERROR_INVALID_ARGUMENT,
            "a route has up to 65535 roads, and is for a vehicle that is on no trip.");
    }
    if (def.route_count > 0) {
        BURGH_TRY(start_on_route(&context, def, &drive, error));
    } else if (drive != NULL) {
        redirect(context.traffic, drive, &def);
    } else {
        BURGH_TRY(context.traffic->revision == 0 ? burgh_traffic_revise(&context, error)
                                                 : BURGH_OK);
        BURGH_TRY(burgh_drive_start(&context, &def, &drive, error));
    }
    if (vehicle != NULL) {
        *vehicle = drive->entity;
    }
    return BURGH_OK;
}

burgh_status burgh_vehicle_send(burgh_world *world, const burgh_vehicle_trip_def *def,
                                burgh_entity *vehicle, burgh_error *error) {
    BURGH_TRY(burgh_require_argument(def != NULL, __func__, "def", error));
    BURGH_RETURN_IN_IEEE_MODE(send_vehicle(world, def, vehicle, error));
}

uint64_t burgh_vehicle_road(const burgh_world *world, burgh_entity vehicle) {
    const burgh_traffic *traffic = burgh_traffic_of(world);
    const burgh_drive_row *drive = traffic != NULL ? drive_of(world, traffic, vehicle) : NULL;
    return drive != NULL && drive->stage == BURGH_DRIVE_DRIVING
               ? burgh_road_row_at(traffic, drive->road)->id
               : 0;
}
