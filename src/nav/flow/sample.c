/* Reads a flow field between its cells, and the behaviour that follows one. */
#include "base/vector.h"
#include "nav/flow/field.h"

#include <burgh/steer.h>

#define BEHAVIOUR "follow_flow_field"

/* The lower of the two cells round a coordinate, which is in cells, and the share of the upper. */
static uint32_t lower_cell(double along, uint32_t count, float *share) {
    double centred = fmin(fmax(along - 0.5, 0), count - 1);
    uint32_t lower = centred < count - 1 ? (uint32_t)centred : count - 2;
    *share = (float)(centred - lower);
    return lower;
}

bool burgh_flow_field_patch(const burgh_flow_field *field, burgh_point2 point,
                            burgh_flow_patch *patch) {
    double x = (point.x - field->origin.x) / field->cell_size;
    double y = (point.y - field->origin.y) / field->cell_size;
    if (!(x >= 0 && x <= field->columns && y >= 0 && y <= field->rows)) {
        return false;
    }
    float east;
    float north;
    uint32_t cell =
        lower_cell(x, field->columns, &east) + lower_cell(y, field->rows, &north) * field->columns;
    *patch = (burgh_flow_patch){
        {cell, cell + 1, cell + field->columns, cell + field->columns + 1},
        {(1 - east) * (1 - north), east * (1 - north), (1 - east) * north, east * north}};
    return true;
}

static burgh_vector2 direction_of(const burgh_flow_cell *cell) {
    return (burgh_vector2){(float)cell->direction[0] / 127, (float)cell->direction[1] / 127};
}

static bool read_flow(const burgh_flow_field *field, const burgh_walls *walls, burgh_point2 point,
                      burgh_flow *flow) {
    const burgh_flow_cell *cells = field->cells.items;
    burgh_flow_patch patch;
    if (!burgh_flow_field_patch(field, point, &patch)) {
        return false;
    }
    uint32_t nearest = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint8_t flags = cells[patch.cells[corner]].flags;
        bool counts = (flags & BURGH_FLOW_REACHED) &&
                      (!(flags & BURGH_FLOW_BY_WALL) ||
                       burgh_walls_line_of_sight(walls, point,
                                                 burgh_flow_cell_centre(field, patch.cells[corner]),
                                                 field->level, 0));
        /* A cell in sight always has some say, in case it is the only one. */
        patch.weights[corner] = counts ? patch.weights[corner] + 1e-6F : 0;
        nearest = patch.weights[corner] > patch.weights[nearest] ? corner : nearest;
    }
    if (patch.weights[nearest] == 0) {
        return false;
    }
    burgh_vector2 lead = direction_of(&cells[patch.cells[nearest]]);
    burgh_vector2 sum = {0, 0};
    float cost = 0;
    float weight = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const burgh_flow_cell *cell = &cells[patch.cells[corner]];
        cost += patch.weights[corner] * cell->cost;
        weight += patch.weights[corner];
        /* Where the way forks round something, the mean of both branches leads straight into it. */
        if (burgh_vector2_dot(direction_of(cell), lead) > 0.5F) {
            sum = burgh_vector2_add(sum,
                                    burgh_vector2_scale(direction_of(cell), patch.weights[corner]));
        }
    }
    bool is_at_goal = cells[patch.cells[nearest]].cost <= 0.75F * field->cell_size;
    *flow =
        (burgh_flow){is_at_goal ? (burgh_vector2){0, 0} : burgh_vector2_unit(sum), cost / weight};
    return true;
}

bool burgh_flow_field_sample(const burgh_world *world, const char *name, burgh_point2 position,
                             burgh_flow *flow) {
    const burgh_flow_field *field = burgh_flow_field_find(world, name);
    return field != NULL && flow != NULL &&
           read_flow(field, burgh_walls_get(world), position, flow);
}

/* ---- The behaviour ---- */

typedef struct following {
    char field[BURGH_NAME_SIZE];
    float weight, speed_weight, pace, priority;
} following;

static void follow_flow_field(const burgh_batch *batch) {
    const following *parameters = batch->parameters;
    const burgh_flow_field *field = burgh_flow_field_find(batch->world, parameters->field);
    const burgh_walls *walls = burgh_walls_get(batch->world);
    const burgh_point3 *positions = burgh_batch_positions(batch);
    burgh_velocity_results *results = batch->result;
    for (uint32_t agent = 0; field != NULL && agent < batch->count; agent++) {
        burgh_flow flow;
        if (!read_flow(field, walls, (burgh_point2){positions[agent].x, positions[agent].y},
                       &flow)) {
            continue;
        }
        /* At the goal it still has a wish, which is to stand. */
        bool is_there = flow.direction.x == 0 && flow.direction.y == 0;
        float speed = batch->speed[agent] * parameters->pace;
        results->direction.x[agent] = flow.direction.x;
        results->direction.y[agent] = flow.direction.y;
        results->direction_desire[agent] = is_there ? 0 : parameters->weight;
        results->speed[agent] =
            is_there ? 0 : fminf(speed, flow.cost / fmaxf(batch->seconds, 0.5F));
        results->speed_desire[agent] = parameters->speed_weight;
        results->priority[agent] = parameters->priority;
    }
}

burgh_status burgh_flow_behaviour_install(burgh_world *world, burgh_error *error) {
    static const following usual = {.weight = 1, .speed_weight = 1, .pace = 1};
    static const burgh_field fields[] = {
        {BURGH_FIELD(following, field, BURGH_TYPE_TEXT),
         .description = "The name of the flow field."},
        {BURGH_FIELD(following, weight, BURGH_TYPE_FLOAT), .maximum = 1,
         .description = "Its desire for its direction."},
        {BURGH_FIELD(following, speed_weight, BURGH_TYPE_FLOAT), .maximum = 1,
         .description = "Its desire for its speed."},
        {BURGH_FIELD(following, pace, BURGH_TYPE_FLOAT), .maximum = 10,
         .description = "Its speed, as a multiple of the Body's."},
        {BURGH_FIELD(following, priority, BURGH_TYPE_FLOAT), .maximum = 255,
         .description = "The highest is served first."},
    };
    if (burgh_kind_find(world, BURGH_ROLE_BEHAVIOUR, BEHAVIOUR) != NULL) {
        return BURGH_OK;
    }
    return burgh_kind_register(
        world,
        BURGH_DEF(
            burgh_kind_def, .name = BEHAVIOUR, .result = "VelocityResult",
            .function = follow_flow_field,
            .description = "Follows a flow field to its nearest goal.",
            .parameters = {BURGH_LAYOUT(following, fields), .defaults = &usual},
            .terms = {{burgh_resource_find(world, BURGH_FLOW_FIELDS_RESOURCE), BURGH_RESOURCE},
                      {burgh_resource_find(world, BURGH_WALLS_RESOURCE), BURGH_RESOURCE}}),
        error);
}
