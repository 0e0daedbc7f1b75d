/* One frame: the agents, the air and the wind within the rectangle that a page can see. */
#include "base/error.h"
#include "studio/requests/requests.h"

#include <burgh/field.h>
#include <burgh/steer.h>

#include <math.h>

enum { MAX_AGENTS = 250000, MAX_AIR_SIDE = 256, WIND_SIDE = 12, MAX_ASSETS = 13 };
enum { KIND_OTHER, KIND_RESIDENT, KIND_PET, KIND_FIRST_ASSET };
#define FURTHEST 1e9
#define RADIUS_UNIT 0.05f

typedef struct view {
    burgh_point2 low, high;
} view;

typedef struct sprite {
    float x, y, z;
    burgh_entity entity;
    int8_t facing_x, facing_y;
    uint8_t kind;
    uint8_t radius; /* In RADIUS_UNITs. */
} sprite;
_Static_assert(sizeof(sprite) == 24, "web/protocol.js reads this layout");

typedef struct census {
    view view;
    burgh_component body, steering, person, pet;
    uint32_t assets[MAX_ASSETS];
    uint32_t asset_count;
    uint32_t thinning; /* One agent in this many is sent. */
    sprite *sprites;
    uint32_t capacity, sent, in_view;
} census;

static uint8_t kind_of_asset(const census *all, uint32_t asset) {
    for (uint32_t i = 0; i < all->asset_count; i++) {
        if (all->assets[i] == asset) {
            return (uint8_t)(KIND_FIRST_ASSET + i);
        }
    }
    return KIND_OTHER;
}

static sprite sprite_of(const burgh_transform *transform, burgh_entity entity, float radius) {
    burgh_quaternion turn = transform->rotation;
    float facing_x = 1 - 2 * (turn.y * turn.y + turn.z * turn.z);
    float facing_y = 2 * (turn.x * turn.y + turn.z * turn.w);
    return (sprite){.x = (float)transform->position.x,
                    .y = (float)transform->position.y,
                    .z = (float)transform->position.z,
                    .entity = entity,
                    .facing_x = (int8_t)(INT8_MAX * fmaxf(-1, fminf(facing_x, 1))),
                    .facing_y = (int8_t)(INT8_MAX * fmaxf(-1, fminf(facing_y, 1))),
                    .radius = (uint8_t)fmaxf(1, fminf(radius / RADIUS_UNIT + 0.5f, UINT8_MAX))};
}

static const void *column_if_known(burgh_job *job, burgh_component component) {
    return component != 0 ? burgh_job_read(job, component) : NULL;
}

static bool is_in_view(const view *seen, burgh_point3 place) {
    return place.x >= seen->low.x && place.x <= seen->high.x && place.y >= seen->low.y &&
           place.y <= seen->high.y;
}

static void gather(burgh_job *job, void *context) {
    census *all = context;
    const burgh_transform *transforms = burgh_job_read(job, BURGH_TRANSFORM);
    const burgh_body *bodies = column_if_known(job, all->body);
    const burgh_steering *steering = column_if_known(job, all->steering);
    uint8_t kind = column_if_known(job, all->person) != NULL ? KIND_RESIDENT : KIND_OTHER;
    kind = column_if_known(job, all->pet) != NULL ? KIND_PET : kind;
    for (uint32_t row = 0, count = burgh_job_count(job); row < count; row++) {
        if (!is_in_view(&all->view, transforms[row].position)) {
            continue;
        }
        all->in_view++;
        burgh_entity entity = burgh_job_entity(job, row);
        if (all->sent < all->capacity && entity.index % all->thinning == 0) {
            sprite *drawn = &all->sprites[all->sent++];
            *drawn = sprite_of(&transforms[row], entity, bodies ? bodies[row].radius : 0.25f);
            drawn->kind = kind == KIND_OTHER && steering != NULL
                              ? kind_of_asset(all, steering[row].asset)
                              : kind;
        }
    }
}

static burgh_status add_agents(burgh_studio *studio, view seen, burgh_request *request,
                               burgh_error *error) {
    const burgh_world *world = studio->world;
    uint32_t total = burgh_query_count(world, studio->agents);
    census all = {.view = seen,
                  .body = burgh_component_find(world, "Body"),
                  .steering = burgh_component_find(world, "Steering"),
                  .person = burgh_component_find(world, "Person"),
                  .pet = burgh_component_find(world, "Pet"),
                  .thinning = 1,
                  .capacity = total < MAX_AGENTS ? total : MAX_AGENTS};
    json_t *kinds = json_pack("[sss]", "Others", "Residents", "Pets");
    const burgh_steering_def *asset;
    while (all.asset_count < MAX_ASSETS &&
           (asset = burgh_steering_at(world, all.asset_count)) != NULL) {
        all.assets[all.asset_count++] = burgh_steering_id(asset->name);
        kinds = burgh_json_append(kinds, burgh_json_label(asset->name));
    }
    burgh_answer_set(request, "kinds", kinds);
    all.sprites = burgh_answer_array(request, "agents", all.capacity, sizeof(sprite));
    if (all.sprites == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    BURGH_TRY(burgh_query_each(world, studio->agents, gather, &all, error));
    if (all.in_view > all.capacity) {
        /* An even share by index, so that the same agents are drawn from frame to frame. */
        all.thinning = all.in_view / all.capacity + 1;
        all.sent = all.in_view = 0;
        BURGH_TRY(burgh_query_each(world, studio->agents, gather, &all, error));
    }
    burgh_answer_trim(request, "agents", all.sent * sizeof(sprite));
    burgh_answer_set(request, "inView", json_integer(all.in_view));
    return BURGH_OK;
}

/* A run of cells along one axis, of which every `stride` make one sample. */
typedef struct span {
    uint32_t first, count, stride;
} span;

static span span_of(const burgh_cell_map *map, double low, double high) {
    double per_metre = map->cells / map->size;
    double first = fmax(0, fmin(floor(low * per_metre + map->cells / 2.0) - 1, map->cells - 1));
    double end = fmax(first + 1, fmin(ceil(high * per_metre + map->cells / 2.0) + 1, map->cells));
    uint32_t cells = (uint32_t)(end - first);
    uint32_t stride = (cells + MAX_AIR_SIDE - 1) / MAX_AIR_SIDE;
    return (span){(uint32_t)first, cells / stride, stride};
}

static double edge_of(const burgh_cell_map *map, span cells, uint32_t sample) {
    return ((double)(cells.first + sample * cells.stride) / map->cells - 0.5) * map->size;
}

static burgh_status add_air(const burgh_world *world, view seen, burgh_request *request,
                            burgh_error *error) {
    double layer = 0;
    BURGH_TRY(burgh_question_number(request, "layer", -1, BURGH_MAX_AIR_LAYERS, &layer, error));
    const burgh_air_settings *settings =
        layer >= 0 ? burgh_air_settings_get(world, (uint32_t)layer) : NULL;
    burgh_cell_map map;
    if (settings == NULL || burgh_cell_map_find(world, settings->name, &map, NULL) != BURGH_OK) {
        return BURGH_OK;
    }
    span columns = span_of(&map, seen.low.x, seen.high.x);
    span rows = span_of(&map, seen.low.y, seen.high.y);
    size_t count = (size_t)columns.count * rows.count;
    int16_t *samples = burgh_answer_array(request, "cells", count, sizeof *samples);
    if (samples == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    for (uint32_t j = 0; j < rows.count; j++) {
        size_t row = rows.first + j * rows.stride + rows.stride / 2;
        const int16_t *cells = (const int16_t *)map.values + row * map.cells + columns.first;
        for (uint32_t i = 0; i < columns.count; i++) {
            samples[j * columns.count + i] = cells[i * columns.stride + columns.stride / 2];
        }
    }
    /* The air changes seldom, so a page says which samples it has, and is spared the same again. */
    uint32_t stamp = (uint32_t)burgh_hash_bytes(samples, count * sizeof *samples, columns.count);
    if (json_number_value(json_object_get(request->question, "stamp")) == stamp) {
        burgh_answer_trim(request, "cells", 0);
    }
    burgh_answer_set(request, "air",
                     json_pack("{sI si si sf s[ffff]}", "stamp", (json_int_t)stamp, "columns",
                               columns.count, "rows", rows.count, "unit", settings->unit, "box",
                               edge_of(&map, columns, 0), edge_of(&map, rows, 0),
                               edge_of(&map, columns, columns.count),
                               edge_of(&map, rows, rows.count)));
    return BURGH_OK;
}

/* Rows of x, y, east and north, on a lattice that stays put while the view pans. */
static void add_wind(const burgh_world *world, view seen, burgh_request *request) {
    burgh_cell_map map;
    if (burgh_cell_map_find(world, "wind", &map, NULL) != BURGH_OK) {
        return;
    }
    double half = map.size / 2;
    burgh_point2 low = {fmax(seen.low.x, -half), fmax(seen.low.y, -half)};
    burgh_point2 high = {fmin(seen.high.x, half), fmin(seen.high.y, half)};
    double spacing = exp2(ceil(log2(fmax(1, fmax(high.x - low.x, high.y - low.y)) / WIND_SIDE)));
    float(*arrows)[4] =
        burgh_answer_array(request, "arrows", (size_t)WIND_SIDE * WIND_SIDE, sizeof *arrows);
    size_t count = 0;
    for (uint32_t i = 0; arrows != NULL && i < WIND_SIDE * WIND_SIDE; i++) {
        uint32_t row = i / WIND_SIDE;
        burgh_point2 place = {(ceil(low.x / spacing) + i % WIND_SIDE) * spacing,
                              (ceil(low.y / spacing) + row) * spacing};
        if (place.x < high.x && place.y < high.y) {
            float *arrow = arrows[count++];
            arrow[0] = (float)place.x;
            arrow[1] = (float)place.y;
            burgh_cell_map_sample(&map, 0, &place, 0, 1, &arrow[2], NULL);
            burgh_cell_map_sample(&map, 1, &place, 0, 1, &arrow[3], NULL);
        }
    }
    burgh_answer_trim(request, "arrows", count * sizeof *arrows);
}

burgh_status burgh_answer_frame(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    view seen = {{-FURTHEST, -FURTHEST}, {FURTHEST, FURTHEST}};
    BURGH_TRY(burgh_question_number(request, "west", -FURTHEST, FURTHEST, &seen.low.x, error));
    BURGH_TRY(burgh_question_number(request, "south", -FURTHEST, FURTHEST, &seen.low.y, error));
    BURGH_TRY(burgh_question_number(request, "east", -FURTHEST, FURTHEST, &seen.high.x, error));
    BURGH_TRY(burgh_question_number(request, "north", -FURTHEST, FURTHEST, &seen.high.y, error));
    BURGH_TRY(add_agents(studio, seen, request, error));
    BURGH_TRY(add_air(studio->world, seen, request, error));
    add_wind(studio->world, seen, request);

    const burgh_pace *pace = &studio->pace;
    uint64_t tick = burgh_world_tick(studio->world);
    burgh_answer_set(request, "clock",
                     json_pack("{sI sb sb sf so}", "tick", (json_int_t)tick, "playing",
                               pace->is_playing, "hurrying", tick < pace->hurry_until, "speed",
                               pace->speed, "fault", burgh_json_label(studio->fault.message)));
    burgh_answer_set(request, "wind", burgh_json_wind(studio->world));
    burgh_answer_set(request, "edits", json_integer(studio->edit_count));
    burgh_answer_set(request, "mapRevision", burgh_json_map_revision(studio->world));
    burgh_entity selected;
    if (burgh_question_entity(studio->world, request, "selected", &selected, NULL) == BURGH_OK) {
        burgh_answer_set(request, "why", burgh_json_explanation(studio->world, selected));
    }
    return BURGH_OK;
}
