/* Turns the mouse and the keyboard into choices and edits. */
#include "game.h"

static bool is_on_map(SDL_Point pixel) {
    return SDL_PointInRect(&pixel, &(SDL_Rect){0, MAP_TOP, WINDOW_WIDTH, MAP_HEIGHT});
}

bool plan_at_pointer(const game *play, plan *work) {
    SDL_Point from = play->dragging ? play->drag_start : play->pointer;
    *work = plan_work(&play->town, play->tool, to_map(from), to_map(play->pointer));
    return is_on_map(play->pointer);
}

static burgh_status use_tool(game *play, burgh_error *error) {
    plan work;
    return plan_at_pointer(play, &work) ? carry_out(&play->town, &work, error) : BURGH_OK;
}

static burgh_status press(game *play, int button, burgh_error *error) {
    play->dragging = false;
    switch (button) {
    case BUTTON_WIND:
        return town_turn_wind(&play->town, error);
    case BUTTON_PAUSE:
        play->paused = !play->paused;
        return BURGH_OK;
    case BUTTON_SLOW:
    case BUTTON_FAST:
    case BUTTON_FASTEST:
        play->speed = button;
        play->paused = false;
        return BURGH_OK;
    case BUTTON_CLEAR:
        play->tool = TOOL_STREET;
        town_destroy(&play->town);
        return town_create(&play->town, error);
    default:
        play->tool = (tool)button;
        return BURGH_OK;
    }
}

static burgh_status handle_key(game *play, SDL_Keycode key, burgh_error *error) {
    if (key >= SDLK_1 && key < SDLK_1 + TOOL_COUNT) {
        return press(play, key - SDLK_1, error);
    }
    if (key == SDLK_SPACE || key == SDLK_w) {
        return press(play, key == SDLK_w ? BUTTON_WIND : BUTTON_PAUSE, error);
    }
    if (key == SDLK_ESCAPE) {
        play->dragging = false;
    }
    return BURGH_OK;
}

static burgh_status handle_click(game *play, burgh_error *error) {
    for (int button = 0; button < BUTTON_COUNT; button++) {
        SDL_Rect bounds = button_bounds(button);
        if (SDL_PointInRect(&play->pointer, &bounds)) {
            return press(play, button, error);
        }
    }
    play->dragging = is_on_map(play->pointer);
    play->drag_start = play->pointer;
    return play->tool == TOOL_STREET ? BURGH_OK : use_tool(play, error);
}

static burgh_status handle_release(game *play, burgh_error *error) {
    bool ends_street = play->dragging && play->tool == TOOL_STREET;
    burgh_status status = ends_street ? use_tool(play, error) : BURGH_OK;
    play->dragging = false;
    return status;
}

burgh_status handle_event(game *play, const SDL_Event *event, burgh_error *error) {
    switch (event->type) {
    case SDL_QUIT:
        play->over = true;
        return BURGH_OK;
    case SDL_KEYDOWN:
        return event->key.repeat == 0 ? handle_key(play, event->key.keysym.sym, error) : BURGH_OK;
    case SDL_MOUSEMOTION:
        play->pointer = (SDL_Point){event->motion.x, event->motion.y};
        /* Dragging lays a row of homes. */
        return play->dragging && play->tool == TOOL_HOME ? use_tool(play, error) : BURGH_OK;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        play->pointer = (SDL_Point){event->button.x, event->button.y};
        if (event->button.button != SDL_BUTTON_LEFT) {
            play->dragging = false;
            return BURGH_OK;
        }
        return event->type == SDL_MOUSEBUTTONDOWN ? handle_click(play, error)
                                                  : handle_release(play, error);
    default:
        return BURGH_OK;
    }
}
