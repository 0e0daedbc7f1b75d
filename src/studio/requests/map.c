/* What stands still: buildings, streets, walls and the ground, as arrays of 32-bit numbers. */
#include "base/error.h"
#include "ecs/poses.h"
#include "studio/requests/requests.h"

#include <burgh/field.h>
#include <burgh/spatial.h>
#include <burgh/town.h>

#include <math.h>
#include <string.h>

enum { GROUND_SIDE = 129, LINE_WALL = 6, LINE_OBSTACLE = 7 };

/* A straight piece of a street, whose class is its kind, or of a wall. */
typedef struct line {
    float from_x, from_y, to_x, to_y, width, kind;
} line;

/* A building is this, and then its edges. */
typedef struct outline {
    burgh_entity entity;
    uint32_t use, edge_count;
    float height;
} outline;

typedef struct edge {
    float from_x, from_y, to_x, to_y;
} edge;

typedef BURGH_ARRAY(line) line_array;

static bool add_line(line_array *lines, burgh_point2 from, burgh_point2 to, float width,
                     uint32_t kind) {
    line piece = {(float)from.x, (float)from.y, (float)to.x, (float)to.y, width, (float)kind};
    return BURGH_ARRAY_PUSH(NULL, lines, piece);
}

static bool list_streets(const burgh_world *world, line_array *lines) {
    bool done = true;
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_town_street_at(world, index, &street); index++) {
        for (uint32_t point = 1; point < street.point_count; point++) {
            done &= add_line(lines, street.points[point - 1], street.points[point], street.width,
                             street.street_class);
        }
    }
    return done;
}

static bool list_walls(const burgh_world *world, line_array *lines) {
    bool done = true;
    burgh_segment wall;
    for (uint64_t cursor = 0; burgh_walls_next(burgh_walls_get(world), &cursor, &wall);) {
        done &= add_line(lines, wall.from, wall.to, 2 * wall.radius,
                         wall.radius > 0 ? LINE_OBSTACLE : LINE_WALL);
    }
    return done;
}

static bool add_lines(const burgh_world *world, burgh_request *request) {
    line_array lines = {0};
    bool done = list_streets(world, &lines) && list_walls(world, &lines);
    line *room = done ? burgh_answer_array(request, "lines", lines.count, sizeof(line)) : NULL;
    if (room != NULL && lines.count > 0) {
        memcpy(room, lines.items, lines.count * sizeof(line));
    }
    BURGH_ARRAY_FREE(NULL, &lines);
    return room != NULL;
}

static void write_edges(const burgh_building_def *building, edge *edges) {
    const burgh_point2 *points = building->points;
    uint32_t ring_count = building->ring_sizes != NULL ? building->ring_count : 1;
    for (uint32_t ring = 0; ring < ring_count; ring++) {
        uint32_t size =
            building->ring_sizes != NULL ? building->ring_sizes[ring] : building->point_count;
        for (uint32_t index = 0; index < size; index++) {
            burgh_point2 to = points[(index + 1) % size];
            *edges++ =
                (edge){(float)points[index].x, (float)points[index].y, (float)to.x, (float)to.y};
        }
        points += size;
    }
}

static bool add_buildings(const burgh_world *world, burgh_request *request) {
    burgh_building_def building = {.struct_size = sizeof building};
    burgh_entity entity;
    size_t size = 0;
    for (uint32_t index = 0; burgh_building_at(world, index, &building, NULL); index++) {
        size += sizeof(outline) + building.point_count * sizeof(edge);
    }
    outline *next = burgh_answer_array(request, "buildings", size, 1);
    for (uint32_t index = 0; next != NULL && burgh_building_at(world, index, &building, &entity);
         index++) {
        *next = (outline){entity, building.use, building.point_count, building.height};
        edge *edges = (edge *)(next + 1);
        write_edges(&building, edges);
        next = (outline *)(edges + building.point_count);
    }
    return next != NULL;
}

static bool add_ground(const burgh_world *world, double size, burgh_request *request) {
    float *heights =
        burgh_answer_array(request, "ground", (size_t)GROUND_SIDE * GROUND_SIDE, sizeof *heights);
    for (size_t row = 0; heights != NULL && row < GROUND_SIDE; row++) {
        burgh_point3 places[GROUND_SIDE];
        for (uint32_t column = 0; column < GROUND_SIDE; column++) {
            places[column] = (burgh_point3){size * (column / (GROUND_SIDE - 1.0) - 0.5),
                                            size * ((double)row / (GROUND_SIDE - 1.0) - 0.5), 0};
        }
        burgh_ground_sample(burgh_ground_get(world), places, GROUND_SIDE,
                            heights + row * GROUND_SIDE, NULL);
    }
    return heights != NULL;
}

static void widen_to_agents(burgh_job *job, void *context) {
    double *reach = context;
    const burgh_transform *transforms = burgh_job_poses(job);
    for (uint32_t row = 0; transforms != NULL && row < burgh_job_count(job); row++) {
        burgh_point3 place = transforms[row].position;
        *reach = fmin(fmax(*reach, fmax(fabs(place.x), fabs(place.y))), BURGH_WALLS_EXTENT);
    }
}

json_t *burgh_json_map_revision(const burgh_world *world) {
    burgh_streets_summary streets = {.struct_size = sizeof streets};
    (void)burgh_streets_summarise(world, &streets, NULL);
    return burgh_json_unsigned(streets.revision + burgh_walls_revision(burgh_walls_get(world)));
}

burgh_status burgh_answer_map(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    const burgh_world *world = studio->world;
    double size = burgh_air_size(world);
    if (size == 0) {
        double reach = 10;
        BURGH_TRY(burgh_query_each(world, studio->agents, widen_to_agents, &reach, error));
        size = 3 * reach;
    }
    burgh_answer_set(request, "size", burgh_json_number(size));
    burgh_answer_set(request, "revision", burgh_json_map_revision(world));
    bool done = add_lines(world, request) && add_buildings(world, request) &&
                add_ground(world, size, request);
    return done ? BURGH_OK : BURGH_FAIL_MEMORY(error);
}
