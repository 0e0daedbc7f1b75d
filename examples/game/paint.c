/* Shapes. SDL does not smooth edges, so each polygon gets a rim that fades out over one pixel. */
#include "paint.h"

#define MAX_CORNERS 20

SDL_FPoint to_screen(burgh_point2 place) {
    return (SDL_FPoint){(float)(WINDOW_WIDTH / 2.0 + place.x * PIXELS_PER_METRE),
                        (float)(MAP_TOP + MAP_HEIGHT / 2.0 - place.y * PIXELS_PER_METRE)};
}

burgh_point2 to_map(SDL_Point pixel) {
    return (burgh_point2){(pixel.x - WINDOW_WIDTH / 2.0) / PIXELS_PER_METRE,
                          (MAP_TOP + MAP_HEIGHT / 2.0 - pixel.y) / PIXELS_PER_METRE};
}

uint32_t faded(uint32_t colour, double share) {
    return (colour & 0xFFFFFF00) | (uint32_t)((colour & 0xFF) * SDL_clamp(share, 0, 1));
}

static SDL_Color unpack(uint32_t colour) {
    return (SDL_Color){(Uint8)(colour >> 24), (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                       (Uint8)colour};
}

/* Of a side of a polygon that goes round anticlockwise on the screen. */
static SDL_FPoint outward_normal(SDL_FPoint from, SDL_FPoint to) {
    float length = SDL_sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    return length > 0 ? (SDL_FPoint){(from.y - to.y) / length, (to.x - from.x) / length}
                      : (SDL_FPoint){0, 0};
}

static void paint_convex(SDL_Renderer *renderer, const SDL_FPoint *corners, int count,
                         uint32_t colour) {
    SDL_Vertex vertices[2 * MAX_CORNERS]; /* For each corner, an inner and an outer one. */
    int indices[9 * MAX_CORNERS];
    for (int corner = 0; corner < count; corner++) {
        int next = (corner + 1) % count, inner = 2 * corner;
        SDL_FPoint at = corners[corner];
        SDL_FPoint before = outward_normal(corners[(corner + count - 1) % count], at);
        SDL_FPoint after = outward_normal(at, corners[next]);
        float mitre = 0.5F / (1 + before.x * after.x + before.y * after.y);
        SDL_FPoint out = {(before.x + after.x) * mitre, (before.y + after.y) * mitre};
        vertices[inner] = (SDL_Vertex){{at.x - out.x, at.y - out.y}, .color = unpack(colour)};
        vertices[inner + 1] =
            (SDL_Vertex){{at.x + out.x, at.y + out.y}, .color = unpack(faded(colour, 0))};
        const int triangles[3][3] = {{0, inner, 2 * next},
                                     {inner, inner + 1, 2 * next + 1},
                                     {inner, 2 * next + 1, 2 * next}};
        SDL_memcpy(&indices[9 * corner], triangles, sizeof triangles);
    }
    SDL_RenderGeometry(renderer, NULL, vertices, 2 * count, indices, 9 * count);
}

void paint_quad(SDL_Renderer *renderer, quad shape, uint32_t colour) {
    SDL_FPoint corners[4];
    for (int corner = 0; corner < 4; corner++) {
        corners[corner] = to_screen(shape.corners[corner]);
    }
    paint_convex(renderer, corners, 4, colour);
}

void paint_disc(SDL_Renderer *renderer, burgh_point2 centre, double radius, uint32_t colour) {
    SDL_FPoint corners[MAX_CORNERS];
    int count = radius < 3 ? MAX_CORNERS / 2 : MAX_CORNERS;
    for (int corner = 0; corner < count; corner++) {
        double angle = 2 * M_PI * corner / count;
        corners[corner] = to_screen(
            (burgh_point2){centre.x + radius * SDL_cos(angle), centre.y + radius * SDL_sin(angle)});
    }
    paint_convex(renderer, corners, count, colour);
}

void paint_triangle(SDL_Renderer *renderer, const SDL_FPoint corners[3], uint32_t colour) {
    paint_convex(renderer, corners, 3, colour);
}

void paint_box(SDL_Renderer *renderer, SDL_Rect box, uint32_t colour) {
    SDL_Color parts = unpack(colour);
    SDL_SetRenderDrawColor(renderer, parts.r, parts.g, parts.b, parts.a);
    SDL_RenderFillRect(renderer, &box);
}
