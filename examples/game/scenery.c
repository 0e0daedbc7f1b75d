/* Draws what stands still: the land, and the streets and buildings as the world gives them back. */
#include "game.h"

#define GRASS 0xA9C887FF
#define SHADOW 0x1E2A2038
#define TREE_COUNT 260
#define DASH_METRES 8

static burgh_point2 shifted(burgh_point2 place, double east, double north) {
    return (burgh_point2){place.x + east, place.y + north};
}

static void draw_tree(SDL_Renderer *renderer, burgh_point2 place, double radius) {
    paint_disc(renderer, shifted(place, 1, -1), radius, SHADOW);
    paint_disc(renderer, place, radius, 0x5C9458FF);
    paint_disc(renderer, shifted(place, -radius / 5, radius / 5), radius * 0.62, 0x74AA66FF);
}

/* Copses grow wherever no street is near. */
static void draw_woods(SDL_Renderer *renderer, const burgh_world *world) {
    burgh_random random = burgh_random_stream(0, burgh_hash_text("game.woods"), 0);
    burgh_point2 copse = {0, 0};
    for (int tree = 0; tree < TREE_COUNT; tree++) {
        if (tree % 5 == 0) {
            copse.x = (burgh_random_unit(&random) - 0.5) * LAND_WIDTH;
            copse.y = (burgh_random_unit(&random) - 0.5) * LAND_HEIGHT;
        }
        burgh_point2 place = copse;
        place.x += 7 * burgh_random_normal(&random);
        place.y += 7 * burgh_random_normal(&random);
        double radius = 2.4 + 2 * burgh_random_unit(&random);
        burgh_place nearest;
        if (!burgh_street_nearest(
                world, BURGH_DEF(burgh_nearest_def, .position = place, .max_distance = 36),
                &nearest)) {
            draw_tree(renderer, place, radius);
        }
    }
}

/* One coat of every street, so that they run together where they meet. */
static void pave(SDL_Renderer *renderer, const burgh_world *world, double width, uint32_t colour) {
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_town_street_at(world, index, &street); index++) {
        paint_quad(renderer, quad_along(street.points[0], street.points[1], width), colour);
        paint_disc(renderer, street.points[0], width / 2, colour);
        paint_disc(renderer, street.points[1], width / 2, colour);
    }
}

static void draw_dashes(SDL_Renderer *renderer, const burgh_world *world) {
    burgh_town_street_def street = {.struct_size = sizeof street};
    for (uint32_t index = 0; burgh_town_street_at(world, index, &street); index++) {
        burgh_point2 from = street.points[0], to = street.points[1];
        int count = (int)(distance_between(from, to) / DASH_METRES);
        for (int dash = 1; dash < count; dash++) {
            paint_quad(renderer,
                       quad_along(point_between(from, to, (dash - 0.2) / count),
                                  point_between(from, to, (dash + 0.2) / count), 0.45),
                       0xF4F0E4B0);
        }
    }
}

static void draw_home(SDL_Renderer *renderer, quad ground, uint64_t id) {
    static const uint32_t tiles[] = {0xD9805FFF, 0xC96F58FF, 0xE09A6BFF, 0xBC7A66FF};
    paint_quad(renderer, ground, tiles[burgh_hash_bytes(&id, sizeof id, 0) % BURGH_COUNT(tiles)]);
    /* The slope that faces away from the light, which comes from the north-west. */
    burgh_point2 front = ground.corners[0], back = ground.corners[3];
    double shaded = front.x - front.y > back.x - back.y ? 0 : 0.5;
    paint_quad(renderer, quad_part(ground, 0, shaded, 1, shaded + 0.5), 0x50201838);
    paint_quad(renderer, quad_part(ground, 0.7, 0.6, 0.82, 0.78), 0xF1E6D6FF);
}

static void draw_office(SDL_Renderer *renderer, quad ground) {
    paint_quad(renderer, ground, 0x5F82A8FF);
    paint_quad(renderer, quad_part(ground, 0.05, 0.07, 0.95, 0.93), 0x86A8C9FF);
    for (int light = 0; light < 4; light++) {
        double left = 0.14 + 0.19 * light;
        paint_quad(renderer, quad_part(ground, left, 0.25, left + 0.14, 0.75), 0xD3E7F3FF);
    }
}

static void draw_shop(SDL_Renderer *renderer, quad ground) {
    paint_quad(renderer, ground, 0xD9AE4EFF);
    paint_quad(renderer, quad_part(ground, 0.08, 0.3, 0.92, 0.91), 0xF0CE73FF);
    for (int stripe = 0; stripe < 7; stripe++) {
        paint_quad(renderer, quad_part(ground, stripe / 7.0, 0, (stripe + 1) / 7.0, 0.28),
                   stripe % 2 == 0 ? 0xD4574EFF : 0xFBF4E6FF);
    }
}

static void draw_park(SDL_Renderer *renderer, quad ground) {
    static const burgh_point2 trees[] = {{0.14, 0.22}, {0.86, 0.2}, {0.16, 0.76}, {0.84, 0.78}};
    double width = distance_between(ground.corners[0], ground.corners[1]);
    paint_quad(renderer, ground, 0x8BBD6CFF);
    paint_quad(renderer, quad_part(ground, 0.47, 0, 0.53, 0.5), 0xE6DCBCFF);
    paint_disc(renderer, quad_point(ground, 0.5, 0.55), width * 0.19, 0xE6DCBCFF);
    paint_disc(renderer, quad_point(ground, 0.5, 0.55), width * 0.13, 0x7DBBD6FF);
    for (uint32_t tree = 0; tree < BURGH_COUNT(trees); tree++) {
        draw_tree(renderer, quad_point(ground, trees[tree].x, trees[tree].y), width * 0.1);
    }
}

static void draw_plant(SDL_Renderer *renderer, quad ground) {
    double width = distance_between(ground.corners[0], ground.corners[1]);
    paint_quad(renderer, ground, 0x777A84FF);
    for (int bay = 0; bay < 4; bay++) {
        double left = 0.04 + 0.155 * bay;
        paint_quad(renderer, quad_part(ground, left, 0.07, left + 0.1, 0.93), 0xA5A8B0FF);
    }
    paint_disc(renderer, chimney_of(ground), width * 0.14, 0xF3EEE6FF);
    paint_disc(renderer, chimney_of(ground), width * 0.11, 0xC9483FFF);
    paint_disc(renderer, chimney_of(ground), width * 0.065, 0x2B2A30FF);
}

void draw_building(SDL_Renderer *renderer, burgh_building_use use, quad ground, uint64_t id,
                   int levels) {
    if (use == BURGH_USE_PARK) {
        draw_park(renderer, ground);
        return;
    }
    quad shadow = ground;
    double length = 1.3 + 0.4 * (levels - FIRST_LEVELS);
    for (int corner = 0; corner < 4; corner++) {
        shadow.corners[corner] = shifted(ground.corners[corner], length, -length);
    }
    paint_quad(renderer, shadow, SHADOW);
    if (use == BURGH_USE_HOME) {
        draw_home(renderer, ground, id);
    } else if (use == BURGH_USE_SHOP) {
        draw_shop(renderer, ground);
    } else if (use == BURGH_USE_INDUSTRY) {
        draw_plant(renderer, ground);
    } else {
        draw_office(renderer, ground);
    }
    /* A stud for each upgrade. */
    for (int stud = 0; stud < levels - FIRST_LEVELS; stud++) {
        paint_disc(renderer, quad_point(ground, 0.15 + 0.2 * stud, 0.82), 1.5, 0x252B38FF);
        paint_disc(renderer, quad_point(ground, 0.15 + 0.2 * stud, 0.82), 1.1, 0xFFD97AFF);
    }
}

void draw_scenery(SDL_Renderer *renderer, const burgh_world *world) {
    paint_box(renderer, (SDL_Rect){0, MAP_TOP, WINDOW_WIDTH, MAP_HEIGHT}, GRASS);
    draw_woods(renderer, world);
    pave(renderer, world, STREET_WIDTH + 1, 0xE9E3D3FF);
    pave(renderer, world, STREET_WIDTH - 2, 0x8C8F96FF);
    draw_dashes(renderer, world);
    burgh_building_def building = {.struct_size = sizeof building};
    for (uint32_t index = 0; burgh_building_at(world, index, &building, NULL); index++) {
        draw_building(renderer, building.use, ground_of_building(&building), building.id,
                      (int)building.levels);
    }
}
