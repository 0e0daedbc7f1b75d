/* Places on roads, and the place of a vehicle in its queue. All follow from the state and the time,
 * so they are worked out when somebody asks. */
#include "traffic/poses.h"

#include "spatial/ground.h"

/* Metres. */
#define LANE_WIDTH 3.0f
#define BICYCLE_MARGIN 0.6f /* From the kerb to the middle of the bicycles' lane. */
#define PARKING_MARGIN 2.4f
#define BEND 5.0f       /* On each side of a corner, in which the heading turns. */
#define NO_PARKING 5.5f /* At each end of a road. */
#define LEVEL_HEIGHT 5.0f

#define RAMP_GRADE 0.2f

float burgh_road_half_width(const burgh_road_row *road) {
    float width = BURGH_MOTOR_KINDS & ~road->barred ? (float)road->lanes * LANE_WIDTH : 0;
    return road->flags & BURGH_ROAD_TWO_WAY ? width : width / 2;
}

static float beyond_kerb(const burgh_traffic *traffic, const burgh_road_row *road, float metres) {
    return (burgh_road_half_width(road) + metres) * (traffic->settings.drives_on_left ? -1.0f : 1);
}

float burgh_lane_offset(const burgh_traffic *traffic, const burgh_road_row *road, uint32_t lane) {
    return beyond_kerb(traffic, road,
                       lane == 0 ? BICYCLE_MARGIN : (0.5f - (float)lane) * LANE_WIDTH);
}

float burgh_parking_offset(const burgh_traffic *traffic, const burgh_road_row *road) {
    return beyond_kerb(traffic, road, PARKING_MARGIN);
}

/* Near a corner the heading is a blend of the two sides', so that a lane has no break there. */
burgh_lane_place burgh_lane_place_at(const burgh_road_row *road, float metres, float offset) {
    const burgh_point2 *points = road->points.items;
    uint32_t index = 0;
    burgh_vector2 side = burgh_point2_offset(points[0], points[1]);
    float length = burgh_vector2_length(side);
    while (metres > length && index + 2 < road->points.count) {
        metres -= length;
        index++;
        side = burgh_point2_offset(points[index], points[index + 1]);
        length = burgh_vector2_length(side);
    }
    burgh_vector2 along = burgh_vector2_scale(side, 1 / length), heading = along;
    float bend = BURGH_MIN(length / 2, BEND);
    bool is_after = metres < bend && index > 0;
    if (is_after || (length - metres < bend && index + 2 < road->points.count)) {
        uint32_t other = is_after ? index - 1 : index + 1;
        float share = (1 - (is_after ? metres : length - metres) / bend) / 2;
        heading = burgh_vector2_unit(burgh_vector2_add(
            burgh_vector2_scale(along, 1 - share),
            burgh_vector2_scale(burgh_direction(points[other], points[other + 1]), share)));
    }
    burgh_point2 middle = burgh_point_beside(points[index], along, metres, 0);
    return (burgh_lane_place){burgh_point_beside(middle, heading, 0, offset), heading};
}

/* A bridge spans straight from end to end, and rises from them where that leaves too little room
 * under it. A tunnel is the same upside down. */
float burgh_road_height(const burgh_world *world, const burgh_road_row *road,
                        const int32_t end_levels[2], float metres, burgh_point2 point) {
    float ground = burgh_ground_height_at(world, point);
    if (road->level == 0) {
        return ground;
    }
    const burgh_point2 *points = road->points.items;
    float up = road->level > 0 ? 1 : -1;
    float start =
        up * (burgh_ground_height_at(world, points[0]) + (float)end_levels[0] * LEVEL_HEIGHT);
    float end = up * (burgh_ground_height_at(world, points[road->points.count - 1]) +
                      (float)end_levels[1] * LEVEL_HEIGHT);
    metres = BURGH_CLAMP(metres, 0, road->length);
    float span = start + (end - start) * metres / road->length;
    float ramp = BURGH_MIN(start + metres * RAMP_GRADE, end + (road->length - metres) * RAMP_GRADE);
    float clear = up * (ground + (float)road->level * LEVEL_HEIGHT);
    return up * BURGH_MAX(span, BURGH_MIN(ramp, clear));
}

/* A turn about z after one about y, by the half-angle formulae, which need only square roots. */
burgh_transform burgh_pose_between(burgh_point3 rear, burgh_point3 front) {
    burgh_vector3 axis = burgh_point3_offset(rear, front);
    burgh_vector2 level = {axis.x, axis.y};
    burgh_vector2 heading = burgh_vector2_unit(level);
    float run = burgh_vector2_length(level);
    burgh_vector2 half_pitch =
        run > 0 ? burgh_vector2_unit((burgh_vector2){burgh_vector3_length(axis) + run, -axis.z})
                : (burgh_vector2){1, 0};
    float sine = sqrtf(BURGH_MAX(1 - heading.x, 0) / 2) * (heading.y < 0 ? -1.0f : 1);
    float cosine = sqrtf(BURGH_MAX(1 + heading.x, 0) / 2);
    return (burgh_transform){
        {(rear.x + front.x) / 2, (rear.y + front.y) / 2, (rear.z + front.z) / 2},
        {-sine * half_pitch.y, cosine * half_pitch.y, sine * half_pitch.x, cosine * half_pitch.x}};
}

/* It stands level, and takes a bridge to be at its own level from end to end. */
static burgh_transform pose_on(const burgh_world *world, const burgh_road_row *road, float metres,
                               float offset) {
    burgh_lane_place place = burgh_lane_place_at(road, metres, offset);
    float z =
        burgh_road_height(world, road, (int32_t[]){road->level, road->level}, metres, place.point);
    burgh_point2 rear = burgh_point_beside(place.point, place.heading, -1, 0);
    burgh_point2 front = burgh_point_beside(place.point, place.heading, 1, 0);
    return burgh_pose_between((burgh_point3){rear.x, rear.y, z},
                              (burgh_point3){front.x, front.y, z});
}

float burgh_parked_front(const burgh_road_row *road, uint32_t kind, float metres) {
    float length = burgh_kind_of(kind)->length;
    float last = BURGH_MAX(road->length - NO_PARKING, road->length / 2);
    return BURGH_MIN(BURGH_MAX(metres + length / 2, NO_PARKING + length), last);
}

burgh_transform burgh_drive_parked_pose(const burgh_traffic_context *context,
                                        const burgh_drive_row *drive, float metres) {
    const burgh_road_row *road = burgh_road_row_at(context->traffic, drive->road);
    float front = burgh_parked_front(road, drive->kind, metres);
    return pose_on(context->world, road, front - burgh_kind_of(drive->kind)->length / 2,
                   burgh_parking_offset(context->traffic, road));
}

static burgh_transform queue_pose(const burgh_world *world, const burgh_traffic *traffic,
                                  const burgh_drive_row *drive, burgh_instant now) {
    const burgh_road_row *road = burgh_road_row_at(traffic, drive->road);
    float front = burgh_drive_free_front(drive, road, now), queue = 0;
    for (const burgh_drive_row *other = drive; other->ahead != 0;) {
        other = burgh_drive_at(traffic, other->ahead);
        queue += (float)burgh_kind_of(other->kind)->spacing;
        front = BURGH_MIN(front, burgh_drive_free_front(other, road, now) - queue);
    }
    return pose_on(world, road, BURGH_MAX(front, 0) - burgh_kind_of(drive->kind)->length / 2,
                   burgh_lane_offset(traffic, road, drive->lane));
}

bool burgh_vehicle_place(const burgh_world *world, const burgh_traffic_ids *ids,
                         burgh_entity vehicle, burgh_transform *place) {
    const burgh_traffic *traffic = burgh_resource_get(world, ids->traffic);
    const burgh_drive_row *drive =
        burgh_drive_named(traffic, burgh_entity_get(world, vehicle, ids->vehicle), vehicle);
    if (drive != NULL && drive->stage == BURGH_DRIVE_DRIVING) {
        *place = queue_pose(world, traffic, drive, burgh_traffic_now(world));
        return true;
    }
    const burgh_transform *parked = burgh_entity_get(world, vehicle, BURGH_TRANSFORM);
    *place = parked != NULL ? *parked : *place;
    return parked != NULL;
}

void burgh_traffic_pose(burgh_job *job, void *context) {
    const burgh_world *world = burgh_job_world(job);
    const burgh_traffic_ids *ids = context;
    const burgh_traffic *traffic = burgh_resource_get(world, ids->traffic);
    const burgh_vehicle *vehicles = burgh_job_read(job, ids->vehicle);
    burgh_transform *places = burgh_job_write(job, BURGH_TRANSFORM);
    burgh_instant end_of_tick =
        burgh_traffic_now(world) + (burgh_instant)(burgh_world_tick_seconds(world) * 1000);
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        const burgh_drive_row *drive =
            burgh_drive_named(traffic, &vehicles[row], burgh_job_entity(job, row));
        if (drive != NULL && drive->stage == BURGH_DRIVE_DRIVING) {
            places[row] = queue_pose(world, traffic, drive, end_of_tick);
        }
    }
}
