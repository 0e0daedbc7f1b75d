/* Plays the example game with no display, through SDL's queue of input events. */
#define SDL_MAIN_HANDLED
#include "game/game.h"

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

#define SAVE_PATH "game-test-autosave.burgh"

/* A home has 3 storeys of 16 by 12 m, and a resident takes 12 square metres. */
#define HOME_RESIDENTS 48

static void run_frame(game *play, double seconds) {
    assert_ok(game_frame(play, seconds, &error));
}

static void push_mouse(Uint32 type, SDL_Point pixel) {
    SDL_Event event = {.motion = {.type = type, .x = pixel.x, .y = pixel.y}};
    if (type != SDL_MOUSEMOTION) {
        event.button = (SDL_MouseButtonEvent){
            .type = type, .button = SDL_BUTTON_LEFT, .x = pixel.x, .y = pixel.y};
    }
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void push_key(SDL_Keycode key) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.sym = key}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void press(int button) {
    SDL_Rect bounds = button_bounds(button);
    SDL_Point middle = {bounds.x + bounds.w / 2, bounds.y + bounds.h / 2};
    push_mouse(SDL_MOUSEBUTTONDOWN, middle);
    push_mouse(SDL_MOUSEBUTTONUP, middle);
}

static SDL_Point pixel_at(double x, double y) {
    SDL_FPoint pixel = to_screen((burgh_point2){x, y});
    return (SDL_Point){(int)pixel.x, (int)pixel.y};
}

static void drag(tool chosen, SDL_Point from, SDL_Point to) {
    press((int)chosen);
    push_mouse(SDL_MOUSEBUTTONDOWN, from);
    push_mouse(SDL_MOUSEMOTION, to);
    push_mouse(SDL_MOUSEBUTTONUP, to);
}

static void click(tool chosen, double x, double y) {
    drag(chosen, pixel_at(x, y), pixel_at(x, y));
}

static SDL_Color colour_at(const game *play, double x, double y) {
    SDL_Point pixel = pixel_at(x, y);
    SDL_Color colour;
    assert_int_equal(SDL_RenderReadPixels(play->renderer, &(SDL_Rect){pixel.x, pixel.y, 1, 1},
                                          SDL_PIXELFORMAT_RGBA32, &colour, sizeof colour),
                     0);
    return colour;
}

static bool look_different(SDL_Color one, SDL_Color other) {
    return abs(one.r - other.r) + abs(one.g - other.g) + abs(one.b - other.b) > 90;
}

static int open_game(void **state) {
    static game play;
    *state = &play;
    (void)remove(SAVE_PATH);
    assert_ok(game_open(&play, SAVE_PATH, &error));
    return 0;
}

static int close_game(void **state) {
    game_close(*state);
    (void)remove(SAVE_PATH);
    return 0;
}

/* One street, with a plant in its middle, an office in the east, and homes on either side of the
 * plant: five in the west and one in the east. */
static game *build_hamlet(void **state) {
    press(BUTTON_CLEAR);
    drag(TOOL_STREET, pixel_at(-200, 0), pixel_at(200, 0));
    click(TOOL_PLANT, 0, 10);
    click(TOOL_OFFICE, 180, -10);
    click(TOOL_HOME, 100, 10);
    for (int home = 0; home < 5; home++) {
        click(TOOL_HOME, -180 + 20 * home, 10);
    }
    run_frame(*state, 0);
    return *state;
}

static void the_village_opens_with_people_out_and_smoke_over_homes(void **state) {
    game *play = *state;
    run_frame(play, 0);
    const burgh_town_summary *summary = &play->census.summary;
    assert_int_equal(summary->residents, 31 * HOME_RESIDENTS);
    assert_int_equal(summary->buildings + summary->parks, 40);
    assert_int_equal(summary->unreachable_buildings, 0);
    assert_true(summary->residents_walking > 0);
    assert_true(play->census.in_smoke > 0);
}

/* Lets time pass until one of the query's is well clear of every door. */
static burgh_pose wait_for_passer_by(game *play, burgh_query query) {
    press(BUTTON_FASTEST);
    for (;;) {
        run_frame(play, 0.1);
        assert_true(play->census.summary.hour < 10);
        burgh_pose poses[64];
        uint32_t count;
        assert_ok(burgh_poses_read(
            play->town.world,
            BURGH_DEF(burgh_poses_def, .query = query, .fraction = play->town.driver.fraction),
            poses, BURGH_COUNT(poses), &count, &error));
        for (uint32_t index = 0; index < count && index < BURGH_COUNT(poses); index++) {
            if (SDL_fabs(poses[index].position.x + 50) < 30) {
                return poses[index];
            }
        }
    }
}

static void people_walk_along_a_new_street_and_are_drawn(void **state) {
    game *play = build_hamlet(state);
    assert_near(play->census.summary.street_metres, 400, 0.01);
    assert_int_equal(play->census.summary.residents, 6 * HOME_RESIDENTS);

    burgh_pose walker = wait_for_passer_by(play, play->town.out_of_doors);
    assert_between(walker.position.y, -STREET_WIDTH / 2.0, STREET_WIDTH / 2.0);
    SDL_Color with_walker = colour_at(play, walker.position.x, walker.position.y);

    /* Half a second at the slow speed is 7.5 s, and nobody is slower than 0.5 m/s or runs. */
    press(BUTTON_SLOW);
    run_frame(play, 0.5);
    const burgh_transform *now = burgh_entity_get(play->town.world, walker.entity, BURGH_TRANSFORM);
    assert_non_null(now);
    assert_between(SDL_fabs(now->position.x - walker.position.x), 3.5, 15);
    SDL_Color without = colour_at(play, walker.position.x, walker.position.y);
    assert_true(look_different(with_walker, without));
}

static void people_drive_and_cycle_on_the_right_and_are_drawn(void **state) {
    game *play = build_hamlet(state);
    burgh_pose vehicle = wait_for_passer_by(play, play->town.driving);
    bool heads_east = SDL_fabs(vehicle.rotation.w) > 0.9;
    assert_between(heads_east ? -vehicle.position.y : vehicle.position.y, 1, STREET_WIDTH / 2.0);
    SDL_Color with = colour_at(play, vehicle.position.x, vehicle.position.y);
    press(BUTTON_SLOW);
    run_frame(play, 0.5);
    SDL_Color without = colour_at(play, vehicle.position.x, vehicle.position.y);
    assert_true(look_different(with, without));
}

/* Three minutes, in which the wind crosses the map. */
static void let_the_air_settle(game *play) {
    press(BUTTON_FASTEST);
    for (int frame = 0; frame < 3; frame++) {
        run_frame(play, 0.1);
    }
}

static void smoke_darkens_the_ground_downwind_and_follows_the_wind(void **state) {
    game *play = build_hamlet(state);
    SDL_Color east = colour_at(play, 60, 18), west = colour_at(play, -40, 18);
    let_the_air_settle(play);
    assert_true(colour_at(play, 60, 18).g < east.g - 30);
    assert_int_equal(colour_at(play, -40, 18).g, west.g);
    assert_between(play->census.in_smoke, HOME_RESIDENTS - 8, HOME_RESIDENTS + 8);

    press(BUTTON_WIND);
    press(BUTTON_WIND);
    push_key(SDLK_w);
    push_key(SDLK_w);
    let_the_air_settle(play);
    assert_int_equal(colour_at(play, 60, 18).g, east.g);
    assert_true(colour_at(play, -40, 18).g < west.g - 30);
    assert_true(play->census.in_smoke > 4 * HOME_RESIDENTS);

    click(TOOL_BULLDOZER, 0, 15);
    let_the_air_settle(play);
    assert_int_equal(play->census.summary.chimneys, 0);
    assert_int_equal(play->census.in_smoke, 0);
}

static void the_bulldozer_takes_a_home_with_its_people_and_cuts_off_the_rest(void **state) {
    game *play = build_hamlet(state);
    click(TOOL_BULLDOZER, 100, 12);
    click(TOOL_BULLDOZER, 100, 80);
    run_frame(play, 0);
    assert_int_equal(play->census.summary.buildings, 7);
    assert_int_equal(play->census.summary.residents, 5 * HOME_RESIDENTS);

    click(TOOL_BULLDOZER, 50, 1);
    run_frame(play, 0.1);
    assert_int_equal(play->census.summary.streets, 0);
    assert_int_equal(play->census.summary.unreachable_buildings, 7);
}

static void work_that_breaks_a_rule_is_not_done(void **state) {
    game *play = build_hamlet(state);
    click(TOOL_SHOP, 100, 10);                                /* On a home. */
    click(TOOL_SHOP, 100, 90);                                /* Far from the street. */
    drag(TOOL_STREET, pixel_at(100, 60), pixel_at(100, -60)); /* Through a home. */
    click(TOOL_STREET, 50, 50);                               /* Of no length. */
    click(TOOL_BULLDOZER, 0, 15);
    click(TOOL_HOME, 50, -10); /* With no plant. */
    run_frame(play, 0);
    assert_int_equal(play->census.summary.buildings, 7);
    assert_int_equal(play->census.summary.streets, 1);
}

static void let_pass(game *play, double hours) {
    run_frame(play, 0);
    assert_ok(
        burgh_world_step(play->town.world, (uint64_t)(hours * BURGH_TICKS_PER_DAY / 24), &error));
    run_frame(play, 0);
}

static uint32_t people_of(const game *play, double x, double y, burgh_tie tie) {
    burgh_entity building = burgh_building_pick(play->town.world, (burgh_point2){x, y});
    return burgh_building_people(play->town.world, building, tie, NULL, 0);
}

static void upgrades_bring_residents_and_give_them_work(void **state) {
    game *play = build_hamlet(state);
    for (int upgrade = 0; upgrade < 5 * 4; upgrade++) {
        click(TOOL_UPGRADE, -180 + 20 * (upgrade % 5), 10); /* The fourth is refused. */
    }
    let_pass(play, 0);
    assert_int_equal(play->census.summary.residents, (5 * 2 + 1) * HOME_RESIDENTS);

    /* The office has 3 storeys of 26 by 18 m, and a job takes 12 square metres. */
    click(TOOL_BULLDOZER, 0, 15);
    let_pass(play, 3.5);
    assert_between(people_of(play, 180, -15, BURGH_TIE_WORKS), 117, 118);
    uint32_t idle = play->census.summary.without_work;
    assert_true(idle > 39);
    click(TOOL_UPGRADE, 180, -15);
    let_pass(play, 1.2);
    assert_between(people_of(play, 180, -15, BURGH_TIE_WORKS), 156, 157);
    assert_true(play->census.summary.without_work < idle - 20);
}

static void those_who_live_in_the_smoke_fall_sick_stay_in_and_get_well(void **state) {
    game *play = build_hamlet(state);
    let_pass(play, 1.9);
    assert_int_equal(play->census.sick, 0);
    let_pass(play, 0.6);
    assert_between(play->census.sick, HOME_RESIDENTS / 4.0, HOME_RESIDENTS);
    click(TOOL_BULLDOZER, 0, 15);
    let_pass(play, 4);
    assert_true(people_of(play, 100, 12, BURGH_TIE_INSIDE) >= play->census.sick);
    assert_true(play->census.sick >= HOME_RESIDENTS / 4);
    let_pass(play, 4.5);
    assert_int_equal(play->census.sick, 0);
}

static void the_game_goes_on_from_its_autosave(void **state) {
    game *play = build_hamlet(state);
    let_pass(play, 1);
    press(BUTTON_PAUSE);
    run_frame(play, 31);
    uint64_t hash = burgh_world_hash(play->town.world);
    click(TOOL_SHOP, 50, -10); /* While it is written, and too late for it. */
    run_frame(play, 0);
    game_close(play);
    assert_ok(game_open(play, SAVE_PATH, &error));
    assert_int_equal(burgh_world_hash(play->town.world), hash);
    click(TOOL_SHOP, 50, -10);
    run_frame(play, 0);
    assert_int_equal(play->census.summary.buildings, 9);
}

static void the_clock_follows_the_speed_buttons(void **state) {
    game *play = build_hamlet(state);
    press(BUTTON_FAST);
    run_frame(play, 0.5);
    assert_near(play->census.summary.hour * 3600, 8 * 3600 + 45, 0.34);
    push_key(SDLK_SPACE);
    run_frame(play, 0.5);
    assert_near(play->census.summary.hour * 3600, 8 * 3600 + 45, 0.34);

    assert_int_equal(SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT}), 1);
    run_frame(play, 0);
    assert_true(play->over);
}

int main(void) {
    /* The tests share one window. Each but the first starts by clearing the land. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_village_opens_with_people_out_and_smoke_over_homes),
        cmocka_unit_test(people_walk_along_a_new_street_and_are_drawn),
        cmocka_unit_test(people_drive_and_cycle_on_the_right_and_are_drawn),
        cmocka_unit_test(smoke_darkens_the_ground_downwind_and_follows_the_wind),
        cmocka_unit_test(the_bulldozer_takes_a_home_with_its_people_and_cuts_off_the_rest),
        cmocka_unit_test(work_that_breaks_a_rule_is_not_done),
        cmocka_unit_test(upgrades_bring_residents_and_give_them_work),
        cmocka_unit_test(those_who_live_in_the_smoke_fall_sick_stay_in_and_get_well),
        cmocka_unit_test(the_game_goes_on_from_its_autosave),
        cmocka_unit_test(the_clock_follows_the_speed_buttons)};
    return cmocka_run_group_tests(tests, open_game, close_game);
}
