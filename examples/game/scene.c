/* Draws the map: the scenery, and over it all that changes from frame to frame. */
#include "game.h"

#define MAX_POSES 2048
#define SMOKE 0x4A3F4BD0
#define NIGHT 0x101A58A0
#define LAMP 0xFFD97AFF
#define ALARM 0xE5393BFF
#define ILL 0xB58A1BFF
#define WHITE 0xFFFFFFFF

/* A texel for each cell of the air. The renderer's filter smooths them. */
static burgh_status draw_smoke(const game *play, burgh_error *error) {
    burgh_cell_map map;
    TRY(burgh_cell_map_find(play->town.world, "air", &map, error));
    const int16_t *cells = map.values;
    uint32_t texels[AIR_CELLS][AIR_CELLS];
    for (int row = 0; row < AIR_CELLS; row++) {
        for (int column = 0; column < AIR_CELLS; column++) {
            double concentration = cells[row * AIR_CELLS + column] * map.scale;
            /* The map's rows start in the south, and the texture's at the top. */
            texels[AIR_CELLS - 1 - row][column] =
                faded(SMOKE, concentration / (concentration + 2 * SMOKY));
        }
    }
    SDL_UpdateTexture(play->smoke, NULL, texels, sizeof texels[0]);
    SDL_FPoint corner = to_screen((burgh_point2){-map.size / 2, map.size / 2});
    float side = (float)(map.size * PIXELS_PER_METRE);
    SDL_RenderCopyF(play->renderer, play->smoke, NULL,
                    &(SDL_FRect){corner.x, corner.y, side, side});
    return BURGH_OK;
}

static void draw_night(const game *play) {
    const burgh_world *world = play->town.world;
    double darkness = (SDL_fabs(SDL_fmod(burgh_town_hour(world), 24) - 12.5) - 6) / 2.5;
    if (darkness <= 0) {
        return;
    }
    paint_box(play->renderer, (SDL_Rect){0, MAP_TOP, WINDOW_WIDTH, MAP_HEIGHT},
              faded(NIGHT, darkness));
    burgh_building_def building = {.struct_size = sizeof building};
    for (uint32_t index = 0; burgh_building_at(world, index, &building, NULL); index++) {
        if (building.door != NULL && building.use != BURGH_USE_PARK) {
            paint_disc(play->renderer, *building.door, 4, faded(LAMP, SDL_min(darkness, 1) / 5));
            paint_disc(play->renderer, *building.door, 1, faded(LAMP, darkness));
        }
    }
}

/* Poses lie between the last two ticks, so people glide however few ticks a frame has. */
static burgh_status draw_walkers(game *play, burgh_error *error) {
    static const uint32_t coats[] = {0x2F6FD0FF, 0x1F3A68FF, 0x12907FFF, 0x7A4FB5FF};
    town *place = &play->town;
    burgh_pose poses[MAX_POSES];
    uint32_t count;
    TRY(burgh_poses_read(place->world,
                         BURGH_DEF(burgh_poses_def, .query = place->out_of_doors,
                                   .fraction = place->driver.fraction),
                         poses, MAX_POSES, &count, error));
    burgh_entity person = burgh_prefab_find(place->world, "person");
    for (uint32_t index = 0; index < count && index < MAX_POSES; index++) {
        const burgh_pose *pose = &poses[index];
        burgh_point2 at = {pose->position.x, pose->position.y};
        bool is_person = burgh_entity_equal(pose->prefab, person);
        uint32_t coat = is_person ? coats[pose->entity.index % BURGH_COUNT(coats)] : 0x8A5524FF;
        double radius = is_person ? 1.5 : 1;
        paint_disc(play->renderer, at, radius + 0.5, WHITE);
        paint_disc(play->renderer, at, radius, town_is_smoky_at(place, at) ? ALARM : coat);
    }
    return BURGH_OK;
}

/* The front of `body` is the vehicle's right side, so its nose is at an `across` of 1. */
static void draw_car(SDL_Renderer *renderer, quad body, uint32_t paint) {
    paint_quad(renderer, quad_part(body, -0.05, -0.12, 1.05, 1.12), 0x252B38FF);
    paint_quad(renderer, body, paint);
    paint_quad(renderer, quad_part(body, 0.58, 0.1, 0.76, 0.9), 0x252B38D0);
}

static burgh_status draw_vehicles(game *play, burgh_error *error) {
    static const uint32_t paints[] = {0xF4F0E6FF, 0xF2C14EFF, 0x6FC3DFFF, 0xF29E7EFF};
    town *place = &play->town;
    burgh_pose poses[MAX_POSES];
    uint32_t count;
    TRY(burgh_poses_read(
        place->world,
        BURGH_DEF(burgh_poses_def, .query = place->driving, .fraction = place->driver.fraction),
        poses, MAX_POSES, &count, error));
    burgh_component kinds = burgh_component_find(place->world, BURGH_VEHICLE_COMPONENT);
    for (uint32_t index = 0; index < count && index < MAX_POSES; index++) {
        const burgh_pose *pose = &poses[index];
        const burgh_vehicle *vehicle = burgh_entity_get(place->world, pose->entity, kinds);
        /* The land is flat, so the rotation is about z alone. */
        double east = 1 - 2 * pose->rotation.z * pose->rotation.z;
        double north = 2 * pose->rotation.z * pose->rotation.w;
        double reach = vehicle->kind == BURGH_VEHICLE_BICYCLE ? 1.1 : 2.25;
        burgh_point2 tail = {pose->position.x - east * reach, pose->position.y - north * reach};
        burgh_point2 nose = {pose->position.x + east * reach, pose->position.y + north * reach};
        if (vehicle->kind == BURGH_VEHICLE_BICYCLE) {
            paint_quad(play->renderer, quad_along(tail, nose, 0.6), 0x252B38FF);
            paint_disc(play->renderer, point_between(tail, nose, 0.5), 0.7, 0x12907FFF);
        } else {
            draw_car(play->renderer, quad_along(tail, nose, 1.8),
                     paints[pose->entity.index % BURGH_COUNT(paints)]);
        }
    }
    return BURGH_OK;
}

static void draw_badge(SDL_Renderer *renderer, burgh_point2 place, uint32_t colour,
                       const char *sign) {
    paint_disc(renderer, place, 4.4, WHITE);
    paint_disc(renderer, place, 3.8, colour);
    SDL_FPoint centre = to_screen(place);
    paint_text(renderer, (SDL_Point){(int)(centre.x - 4.5), (int)(centre.y - 6.5)}, 2, WHITE, sign);
}

static bool houses_the_sick(const town *place, burgh_entity home) {
    burgh_entity residents[128];
    uint32_t count = burgh_building_people(place->world, home, BURGH_TIE_LIVES, residents,
                                           BURGH_COUNT(residents));
    for (uint32_t index = 0; index < count && index < BURGH_COUNT(residents); index++) {
        if (town_is_sick(place, residents[index])) {
            return true;
        }
    }
    return false;
}

static void draw_badges(const game *play) {
    burgh_building_def building = {.struct_size = sizeof building};
    burgh_entity entity;
    for (uint32_t index = 0; burgh_building_at(play->town.world, index, &building, &entity);
         index++) {
        burgh_point2 middle = quad_point(ground_of_building(&building), 0.5, 0.5);
        if (building.door == NULL) {
            draw_badge(play->renderer, middle, 0x3A4252FF, "?");
        } else if (building.use == BURGH_USE_HOME && town_is_smoky_at(&play->town, middle)) {
            draw_badge(play->renderer, middle, ALARM, "!");
        } else if (houses_the_sick(&play->town, entity)) {
            draw_badge(play->renderer, middle, ILL, "+");
        }
    }
}

static void draw_ripples(const game *play) {
    for (uint32_t index = 0; index < BURGH_COUNT(play->ripples); index++) {
        const ripple *ending = &play->ripples[index];
        double left = ending->seconds_left / RIPPLE_SECONDS;
        if (left > 0) {
            paint_disc(play->renderer, ending->place, 9 - 7 * left,
                       faded(ending->arrived ? WHITE : ALARM, 0.6 * left));
        }
    }
}

static void draw_plan(const game *play) {
    plan work;
    if (!plan_at_pointer(play, &work)) {
        return;
    }
    bool is_building = work.tool != TOOL_STREET && work.tool < TOOL_UPGRADE;
    /* A building that has only just gone up under the pointer should not look like a mistake. */
    const burgh_world *world = play->town.world;
    if (is_building &&
        burgh_entity_alive(world, burgh_building_pick(world, to_map(play->pointer)))) {
        return;
    }
    if (is_building && work.obstacle == NULL) {
        draw_building(play->renderer, use_of(work.tool), work.ground, town_next_id(&play->town),
                      FIRST_LEVELS);
    }
    bool is_refused = work.obstacle != NULL && (is_building || play->dragging);
    bool is_red = is_refused || work.tool == TOOL_BULLDOZER;
    paint_quad(play->renderer, work.ground, faded(is_red ? ALARM : WHITE, 0.5));
}

burgh_status draw_scene(game *play, burgh_error *error) {
    SDL_SetRenderDrawColor(play->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(play->renderer);
    draw_scenery(play->renderer, play->town.world);
    TRY(draw_smoke(play, error));
    draw_night(play);
    draw_ripples(play);
    draw_badges(play);
    TRY(draw_walkers(play, error));
    TRY(draw_vehicles(play, error));
    draw_plan(play);
    return BURGH_OK;
}
