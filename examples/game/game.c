/* The window, and the path of one frame: input, ticks, events, drawing. */
#include "game.h"

#define NIGHT_HASTE 8

static bool open_window(game *play) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_CreateWindowAndRenderer(WINDOW_WIDTH, WINDOW_HEIGHT,
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, &play->window,
                                    &play->renderer) != 0) {
        return false;
    }
    SDL_SetWindowTitle(play->window, "Downwind");
    play->smoke = SDL_CreateTexture(play->renderer, SDL_PIXELFORMAT_RGBA8888,
                                    SDL_TEXTUREACCESS_STREAMING, AIR_CELLS, AIR_CELLS);
    return play->smoke != NULL && SDL_SetTextureBlendMode(play->smoke, SDL_BLENDMODE_BLEND) == 0 &&
           SDL_SetRenderDrawBlendMode(play->renderer, SDL_BLENDMODE_BLEND) == 0 &&
           SDL_RenderSetLogicalSize(play->renderer, WINDOW_WIDTH, WINDOW_HEIGHT) == 0;
}

burgh_status game_open(game *play, const char *save_path, burgh_error *error) {
    *play = (game){.tool = TOOL_STREET, .speed = BUTTON_SLOW, .saver.path = save_path};
    if (!open_window(play)) {
        burgh_error_format(error, "Cannot open a window: %s", SDL_GetError());
        return BURGH_ERROR_SYSTEM;
    }
    TRY(town_create(&play->town, error));
    bool resumed;
    TRY(autosave_resume(&play->saver, &play->town, &resumed, error));
    /* A save may be of a town that had no traffic. */
    return resumed ? town_start_traffic(&play->town, error) : build_village(&play->town, error);
}

void game_close(game *play) {
    autosave_close(&play->saver);
    town_destroy(&play->town);
    if (play->renderer != NULL) {
        SDL_DestroyRenderer(play->renderer); /* The texture goes with it. */
    }
    if (play->window != NULL) {
        SDL_DestroyWindow(play->window);
    }
    SDL_Quit();
}

/* Seconds in the town for each real one. */
static double pace(const game *play) {
    static const double paces[] = {15, 90, 600};
    double hour = SDL_fmod(burgh_town_hour(play->town.world), 24);
    double haste = hour > 22.5 || hour < 5.5 ? NIGHT_HASTE : 1;
    return play->paused ? 0 : paces[play->speed - BUTTON_SLOW] * haste;
}

static void update_ripples(game *play, double seconds) {
    for (uint32_t index = 0; index < BURGH_COUNT(play->ripples); index++) {
        play->ripples[index].seconds_left -= seconds;
    }
    for (burgh_event_copy event; burgh_events_next(play->town.world, &event);) {
        const burgh_trip_event trip = *(const burgh_trip_event *)event.data;
        /* The building may have been bulldozed since. */
        const burgh_transform *target =
            burgh_entity_get(play->town.world, trip.building, BURGH_TRANSFORM);
        if (target != NULL && trip.outcome != BURGH_TRIP_BEGAN &&
            trip.outcome != BURGH_TRIP_WAITING) {
            play->ripples[play->ripple_count++ % BURGH_COUNT(play->ripples)] =
                (ripple){{target->position.x, target->position.y},
                         RIPPLE_SECONDS,
                         trip.outcome == BURGH_TRIP_ARRIVED};
        }
    }
}

burgh_status game_frame(game *play, double seconds, burgh_error *error) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        TRY(handle_event(play, &event, error));
    }
    TRY(burgh_world_advance(play->town.world, &play->town.driver, seconds * pace(play), error));
    update_ripples(play, seconds);
    TRY(autosave_update(&play->saver, &play->town, seconds, error));
    TRY(town_take_census(&play->town, &play->census, error));
    TRY(draw_scene(play, error));
    draw_panels(play);
    return BURGH_OK;
}
