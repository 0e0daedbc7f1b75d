/* Smooth shapes and text, on SDL's renderer alone. Colours are 0xRRGGBBAA. */
#ifndef GAME_PAINT_H
#define GAME_PAINT_H

#include "quad.h"

#include <SDL.h>

#define WINDOW_WIDTH 1200
#define WINDOW_HEIGHT 760
#define MAP_TOP 56 /* The map lies between two bars. */
#define MAP_HEIGHT 600
#define PIXELS_PER_METRE 2.5

SDL_FPoint to_screen(burgh_point2 place);
burgh_point2 to_map(SDL_Point pixel);

/* The colour with its opacity multiplied by a share, which is held to between 0 and 1. */
uint32_t faded(uint32_t colour, double share);

/* These take places and sizes on the map, in metres. */
void paint_quad(SDL_Renderer *renderer, quad shape, uint32_t colour);
void paint_disc(SDL_Renderer *renderer, burgh_point2 centre, double radius, uint32_t colour);

/* These take pixels. */
void paint_box(SDL_Renderer *renderer, SDL_Rect box, uint32_t colour);
void paint_triangle(SDL_Renderer *renderer, const SDL_FPoint corners[3], uint32_t colour);

/* Text is in capitals, 7 dots high, and a dot is `size` pixels. */
void paint_text(SDL_Renderer *renderer, SDL_Point corner, int size, uint32_t colour,
                const char *text);
int text_width(int size, const char *text);

#endif
