/* A block of the world in parallel projection, seen from the south-south-west. */
#include "report/draw/landscape.h"

#include "base/vector.h"
#include "spatial/ground.h"

enum { TILES = 160, GRID_TILES = 10 };

/* The camera is turned 20° from north, and looks down by 32°. */
static const burgh_vector3 right = {0.9397F, -0.3420F, 0};
static const burgh_vector3 up = {0.1812F, 0.4980F, 0.8480F};
static const burgh_vector3 towards_camera = {-0.2900F, -0.7969F, 0.5299F};

static burgh_point2 project(burgh_point3 place) {
    return (burgh_point2){place.x * right.x + place.y * right.y,
                          place.x * up.x + place.y * up.y + place.z * up.z};
}

burgh_landscape burgh_landscape_of(const burgh_world *world, const burgh_frames *frames,
                                   burgh_extent ground) {
    double margin = 0.04 * burgh_point2_distance(ground.low, ground.high) + 1;
    ground = burgh_extent_grow(ground, margin);
    burgh_relief relief = burgh_relief_of(world, ground);
    burgh_landscape landscape = {world, ground, relief, relief.lowest - margin / 2, relief.highest};
    for (uint32_t index = 0; index < frames->shots.count; index++) {
        const burgh_shot *shot = &frames->shots.items[index];
        for (uint32_t mark = 0; mark < shot->count; mark++) {
            landscape.ceiling = fmax(landscape.ceiling, shot->marks[mark].position.z);
            landscape.floor = fmin(landscape.floor, shot->marks[mark].position.z);
        }
    }
    return landscape;
}

burgh_extent burgh_landscape_frame(const burgh_landscape *landscape) {
    const burgh_extent *ground = &landscape->ground;
    burgh_extent frame = BURGH_EMPTY_EXTENT;
    for (int corner = 0; corner < 8; corner++) {
        burgh_frame_include(
            &frame, project((burgh_point3){corner & 1 ? ground->high.x : ground->low.x,
                                           corner & 2 ? ground->high.y : ground->low.y,
                                           corner & 4 ? landscape->ceiling : landscape->floor}));
    }
    return frame;
}

static burgh_point3 on_ground(const burgh_landscape *landscape, burgh_point2 place) {
    return (burgh_point3){place.x, place.y, burgh_ground_height_at(landscape->world, place)};
}

static burgh_point3 tile_corner(const burgh_landscape *landscape, double column, double row) {
    const burgh_extent *ground = &landscape->ground;
    return on_ground(
        landscape, (burgh_point2){ground->low.x + (ground->high.x - ground->low.x) * column / TILES,
                                  ground->low.y + (ground->high.y - ground->low.y) * row / TILES});
}

static void line_to(const burgh_canvas *canvas, burgh_point3 place) {
    burgh_point2 point = burgh_canvas_point(canvas, project(place));
    cairo_line_to(canvas->pen, point.x, point.y);
}

/* An edge of its own colour closes the seams that smoothing would leave between tiles. A faint
 * chequer shows the shape of the slopes. */
static void draw_tile(const burgh_canvas *canvas, const burgh_landscape *landscape, int column,
                      int row) {
    burgh_point3 middle = tile_corner(landscape, column + 0.5, row + 0.5);
    uint32_t colour = burgh_ground_colour(landscape->world, landscape->relief,
                                          (burgh_point2){middle.x, middle.y});
    colour =
        burgh_colour_mix(colour, BURGH_INK, (column / GRID_TILES + row / GRID_TILES) % 2 * 0.03);
    line_to(canvas, tile_corner(landscape, column, row));
    line_to(canvas, tile_corner(landscape, column + 1, row));
    line_to(canvas, tile_corner(landscape, column + 1, row + 1));
    line_to(canvas, tile_corner(landscape, column, row + 1));
    cairo_close_path(canvas->pen);
    burgh_canvas_fill_edged(canvas, colour, colour, 0.8);
}

static void draw_side(const burgh_canvas *canvas, const burgh_landscape *landscape, bool is_south) {
    for (int step = -1; step <= TILES + 1; step++) {
        double along = fmin(fmax(step, 0), TILES);
        burgh_point3 point = tile_corner(landscape, is_south ? along : 0, is_south ? 0 : along);
        point.z = step < 0 || step > TILES ? landscape->floor : point.z;
        line_to(canvas, point);
    }
    burgh_canvas_fill(canvas, is_south ? 0xA99B86 : 0xC4B8A3, 1);
}

/* One with no top is drawn as a low fence. */
static void draw_wall(const burgh_canvas *canvas, const burgh_landscape *landscape,
                      const burgh_segment *wall) {
    burgh_point2 reach = {wall->radius * right.x, wall->radius * right.y};
    const burgh_point3 feet[] = {
        on_ground(landscape, (burgh_point2){wall->from.x - reach.x, wall->from.y - reach.y}),
        on_ground(landscape, (burgh_point2){wall->to.x + reach.x, wall->to.y + reach.y})};
    line_to(canvas, feet[0]);
    line_to(canvas, feet[1]);
    for (int end = 1; end >= 0; end--) {
        double top = wall->top != 0 ? wall->top : feet[end].z + 10 / canvas->points_per_metre;
        line_to(canvas, (burgh_point3){feet[end].x, feet[end].y, top});
    }
    burgh_canvas_fill(canvas, 0x454B57, 0.55);
}

void burgh_draw_landscape(const burgh_canvas *canvas, const burgh_landscape *landscape) {
    cairo_rectangle(canvas->pen, 0, 0, BURGH_VIEW_WIDTH, canvas->height);
    burgh_canvas_fill(canvas, 0xEAF1F7, 1);
    for (int row = TILES - 1; row >= 0; row--) {
        for (int column = TILES - 1; column >= 0; column--) {
            draw_tile(canvas, landscape, column, row);
        }
    }
    draw_side(canvas, landscape, false);
    draw_side(canvas, landscape, true);
    burgh_segment wall;
    for (uint64_t cursor = 0;
         burgh_walls_next(burgh_walls_get(landscape->world), &cursor, &wall);) {
        draw_wall(canvas, landscape, &wall);
    }
}

/* The ray starts a little towards the camera and above, to clear the ground that it stands on. */
static bool is_behind_a_hill(const burgh_landscape *landscape, burgh_point3 place) {
    const burgh_extent *ground = &landscape->ground;
    double reach = fmin((ground->low.x - place.x) / towards_camera.x,
                        (ground->low.y - place.y) / towards_camera.y);
    place.z += 0.01 * (landscape->relief.highest - landscape->relief.lowest);
    burgh_ray ray = {place, towards_camera, (float)reach, 0, BURGH_HIT_GROUND};
    burgh_ray_hit hit = {0};
    if (landscape->relief.highest > landscape->relief.lowest) {
        burgh_rays_cast(NULL, burgh_ground_get(landscape->world), &ray, 1, &hit);
    }
    return hit.kind != 0;
}

/* A dart with level wings, which points the way that it moves. */
static void outline_agent(const burgh_canvas *canvas, const burgh_mark *mark, burgh_point3 at) {
    double size = fmax(mark->radius, 2.6 / canvas->points_per_metre);
    burgh_vector3 ahead = burgh_vector3_unit(mark->velocity);
    burgh_vector2 wing = burgh_vector2_unit((burgh_vector2){-ahead.y, ahead.x});
    if (burgh_vector2_length(wing) < 0.5) {
        burgh_canvas_disc(canvas, burgh_canvas_point(canvas, project(at)),
                          0.7 * size * canvas->points_per_metre);
        return;
    }
    static const burgh_point2 dart[] = {{1.5, 0}, {-1, 1}, {-0.4, 0}, {-1, -1}};
    for (uint32_t index = 0; index < BURGH_COUNT(dart); index++) {
        line_to(canvas,
                (burgh_point3){at.x + size * (dart[index].x * ahead.x + dart[index].y * wing.x),
                               at.y + size * (dart[index].x * ahead.y + dart[index].y * wing.y),
                               at.z + size * dart[index].x * ahead.z});
    }
}

void burgh_draw_agents_in_landscape(const burgh_canvas *canvas, const burgh_landscape *landscape,
                                    const burgh_shot *shot) {
    for (const burgh_mark *mark = shot->marks; mark < shot->marks + shot->count; mark++) {
        burgh_point3 below = on_ground(landscape, burgh_mark_place(mark));
        if (!is_behind_a_hill(landscape, below)) {
            outline_agent(canvas, mark, below);
            burgh_canvas_fill(canvas, BURGH_INK, 0.13);
        }
    }
    for (const burgh_mark *mark = shot->marks; mark < shot->marks + shot->count; mark++) {
        burgh_point3 at = {mark->position.x, mark->position.y, mark->position.z};
        outline_agent(canvas, mark, at);
        burgh_canvas_fill(canvas, burgh_kind_colour(mark->kind),
                          is_behind_a_hill(landscape, at) ? 0.15 : 1);
    }
}
