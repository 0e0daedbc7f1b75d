/* Runs the game until its window is closed. */
#include "game.h"

#include <stdio.h>

#define FRAME_MILLISECONDS 16

int main(int argument_count, char **arguments) {
    (void)argument_count; /* SDL needs this form of main on some platforms. */
    (void)arguments;
    game play;
    burgh_error error;
    burgh_status status = game_open(&play, &error);
    for (Uint64 before = SDL_GetTicks64(); status == BURGH_OK && !play.over;) {
        Uint64 now = SDL_GetTicks64();
        status = game_frame(&play, (double)(now - before) / 1000, &error);
        SDL_RenderPresent(play.renderer);
        before = now;

        /* Not every display makes a program wait for it. */
        Uint64 spent = SDL_GetTicks64() - now;
        SDL_Delay(spent < FRAME_MILLISECONDS / 2 ? (Uint32)(FRAME_MILLISECONDS - spent) : 0);
    }
    if (status != BURGH_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    game_close(&play);
    return status == BURGH_OK ? 0 : 1;
}
