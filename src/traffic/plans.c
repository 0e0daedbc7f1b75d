/* Finds a vehicle its way: the ends of its trip, and the route between them. */
#include "traffic/traffic.h"

#include "ecs/install.h"

/* Metres. */
#define PARKING_REACH 1000.0
#define BUS_STOP_REACH 100.0

bool burgh_drive_keeps_route(const burgh_traffic *traffic, burgh_drive_row *drive) {
    if (drive->revision == traffic->revision) {
        return true;
    }
    bool holds = burgh_drive_step_holds(traffic, drive, drive->step) &&
                 ((const uint32_t *)drive->route.items)[drive->step] == drive->road;
    for (uint32_t step = drive->step + 1; holds && step < drive->route.count; step++) {
        holds = burgh_drive_step_holds(traffic, drive, step);
    }
    drive->revision = holds ? traffic->revision : 0;
    return holds;
}

/* One end of a trip: of the road with that id, or else the nearest to a place. */
static burgh_road_spot find_end(const burgh_traffic *traffic, const burgh_drive_row *drive,
                                bool is_goal) {
    uint64_t id = is_goal ? drive->to_road : drive->from_road;
    if (id != 0) {
        const burgh_road_row *road = burgh_id_table_find(&traffic->roads, sizeof *road, id);
        return road != NULL && !(road->barred & 1U << drive->kind)
                   ? (burgh_road_spot){.road = burgh_road_number(traffic, road),
                                       .along = is_goal ? road->length : 0}
                   : (burgh_road_spot){.road = BURGH_NO_ROAD};
    }
    const burgh_spot_wish wish = {
        is_goal ? drive->to : drive->from, burgh_point2_offset(drive->from, drive->to), drive->kind,
        is_goal && (drive->flags & BURGH_DRIVE_RUN) ? BUS_STOP_REACH : PARKING_REACH};
    return burgh_spot_find(traffic, wish);
}

/* It writes nothing but the trip's own row. */
static burgh_status plan(const burgh_traffic_context *context, burgh_drive_row *drive,
                         uint32_t thread, burgh_error *error) {
    const burgh_traffic *traffic = context->traffic;
    bool is_driving = drive->stage == BURGH_DRIVE_DRIVING;
    drive->revision = 0;
    if (!is_driving) {
        burgh_road_spot start = find_end(traffic, drive, false);
        if (start.road == BURGH_NO_ROAD) {
            return BURGH_ERROR_NOT_FOUND;
        }
        drive->road = start.road;
        drive->start = start.along;
        drive->step = 0;
    }
    burgh_road_spot goal = find_end(traffic, drive, true);
    if (goal.road == BURGH_NO_ROAD) {
        return BURGH_ERROR_NOT_FOUND;
    }
    burgh_list *route = &drive->route;
    BURGH_TRY(burgh_list_resize(context->world, route, sizeof(uint32_t), drive->step + 1, error));
    ((uint32_t *)route->items)[drive->step] = drive->road;
    if (is_driving || goal.road != drive->road || goal.along < drive->start) {
        burgh_route_wish wish = {drive->kind, goal.road, false, thread};
        burgh_status status =
            burgh_route_extend(context->world, &traffic->network, wish, route, error);
        if (status == BURGH_ERROR_NOT_FOUND && is_driving) {
            wish.escapes = true;
            status = burgh_route_extend(context->world, &traffic->network, wish, route, error);
        }
        BURGH_TRY(status);
    }
    drive->goal = goal.along;
    drive->revision = traffic->revision;
    return BURGH_OK;
}

/* The main part is only for ends that are places. */
static burgh_status prepare(const burgh_traffic_context *context, const burgh_drive_row *drive,
                            burgh_error *error) {
    return drive->from_road == 0 || drive->to_road == 0
               ? burgh_network_find_main(context->world, context->traffic, drive->kind, error)
               : BURGH_OK;
}

burgh_status burgh_drive_plan(const burgh_traffic_context *context, burgh_drive_row *drive,
                              burgh_error *error) {
    BURGH_TRY(prepare(context, drive, error));
    return plan(context, drive, 0, error);
}

/* The agenda's entries that are due by then form a subtree at its top. Whoever is missed for lack
 * of memory, or fails, is seen to in its own turn. */
static void gather_due(const burgh_traffic_context *context, uint32_t slot, burgh_instant end) {
    burgh_traffic *traffic = context->traffic;
    if (slot > traffic->agenda.count ||
        traffic->agenda.entries[slot - 1].key >> BURGH_TRIP_BITS > end) {
        return;
    }
    uint32_t number = traffic->agenda.entries[slot - 1].item + 1;
    const burgh_drive_row *drive = burgh_drive_at(traffic, number);
    if (drive->stage == BURGH_DRIVE_PARKED && drive->revision == 0 &&
        !burgh_drive_is_gone(context->world, drive) && prepare(context, drive, NULL) == BURGH_OK) {
        (void)BURGH_ARRAY_PUSH(burgh_world_allocator(context->world), &traffic->setting_out,
                               number);
    }
    gather_due(context, 2 * slot, end);
    gather_due(context, 2 * slot + 1, end);
}

static void plan_one(void *given, uint32_t item, uint32_t thread) {
    const burgh_traffic_context *context = given;
    uint32_t number = context->traffic->setting_out.items[item];
    (void)plan(context, burgh_drive_at(context->traffic, number), thread, NULL);
}

void burgh_drives_plan_ahead(burgh_traffic_context *context, burgh_instant end) {
    burgh_traffic *traffic = context->traffic;
    if (traffic->network.searchers.count > 1 && traffic->next_second > 0) {
        traffic->setting_out.count = 0;
        gather_due(context, 1, BURGH_MIN(end, traffic->next_second - 1));
        if (traffic->setting_out.count > 1) {
            burgh_world_for(context->world, traffic->setting_out.count, plan_one, context);
        }
    }
}
