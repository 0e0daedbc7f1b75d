/* What the plumes give anywhere: the index of near pieces, and the meshes of far ones.
 *
 * The meshes are a multilevel summation. A plume is split by distance into rings, each twice as
 * wide as the last. Rates are gathered at the nodes of a mesh that suits the ring, and stamped with
 * the ring's stencil. So the cost follows the ground that has roads on it, and not their number. */
#include "base/array.h"
#include "base/bits.h"
#include "base/polygon.h"
#include "field/plume/kernels.h"

#include <assert.h>

/* Metres between nodes, unless the map is very small or very large. */
#define USUAL_SPACING 20.0f
enum { MOST_HALF = 256, LEAST_HALF = 64, TOP_HALF = BURGH_STENCIL_REACH / 2, MOST_LEVELS = 8 };

/* Nodes round a mesh, into which stamps may run. */
enum { MARGIN = BURGH_STENCIL_STRIDE - BURGH_STENCIL_REACH };
enum { STENCIL_NODES = BURGH_STENCIL_ROWS * BURGH_STENCIL_STRIDE };

/* In spacings: a square of the index. */
enum { SQUARE_NODES = 2 };

/* ---- The shape of a mesh ---- */

static size_t stride_of(burgh_plume_mesh mesh) {
    return 2 * ((size_t)mesh.half + MARGIN) + 1;
}

static size_t node_count(burgh_plume_mesh mesh) {
    return stride_of(mesh) * stride_of(mesh);
}

/* Columns and rows count from the middle node. */
static size_t node_at(burgh_plume_mesh mesh, int32_t column, int32_t row) {
    return (size_t)((ptrdiff_t)(node_count(mesh) / 2) + row * (ptrdiff_t)stride_of(mesh) + column);
}

static burgh_plume_mesh coarser(burgh_plume_mesh mesh) {
    return (burgh_plume_mesh){2.0f * mesh.spacing, (mesh.half + 1) / 2};
}

static size_t nodes_of_all_levels(burgh_plume_mesh mesh) {
    size_t count = node_count(mesh);
    while (mesh.half > TOP_HALF) {
        mesh = coarser(mesh);
        count += node_count(mesh);
    }
    return count;
}

static bool holds(burgh_plume_mesh mesh, float x, float y) {
    float reach = mesh.spacing * (float)(mesh.half - 1);
    return fabsf(x) <= reach && fabsf(y) <= reach;
}

static burgh_extent box_of(float x, float y, float half_x, float half_y, double margin) {
    return burgh_extent_grow(burgh_extent_between((burgh_point2){x - half_x, y - half_y},
                                                  (burgh_point2){x + half_x, y + half_y}),
                             margin);
}

static burgh_plume_mesh mesh_for(const burgh_plume *plume) {
    const burgh_plume_piece *pieces = plume->pieces.items;
    const burgh_plume_kind *kinds = plume->kinds.items;
    double reach = plume->size / 2;
    for (uint32_t index = 0; index < plume->pieces.count; index++) {
        const burgh_plume_piece *piece = &pieces[index];
        if (kinds[piece->kind].is_meshed) {
            reach = BURGH_MAX(reach, burgh_extent_reach(box_of(piece->x, piece->y, piece->half_x,
                                                               piece->half_y, 0)));
        }
    }
    float spacing = USUAL_SPACING;
    while (reach / spacing > MOST_HALF) {
        spacing *= 2.0f;
    }
    while (reach / spacing < LEAST_HALF && spacing > USUAL_SPACING / 4 &&
           plume->pieces.count <= BURGH_FEW_PIECES) {
        spacing /= 2.0f;
    }
    return (burgh_plume_mesh){spacing, (uint32_t)(reach / spacing) + 2};
}

/* ---- The index ---- */

static uint32_t squares_across(burgh_plume_mesh mesh) {
    return 2 * mesh.half / SQUARE_NODES + 1;
}

static uint32_t square_of(burgh_plume_mesh mesh, double metres) {
    double square = (metres / mesh.spacing + mesh.half) / SQUARE_NODES;
    return (uint32_t)BURGH_CLAMP(square, 0.0, squares_across(mesh) - 1.0);
}

/* Pieces and canyons both start so. */
typedef struct stretch {
    float x, y, half_x, half_y;
} stretch;

typedef struct stretches {
    const void *items;
    size_t size;
    uint32_t first, end;
    double reach;
} stretches;

/* Counts an item in each square near it, or with `items` enters it there. */
static void enter(burgh_plume_mesh mesh, const stretches *all, uint32_t item, uint32_t *starts,
                  uint32_t *items) {
    stretch one;
    memcpy(&one, (const char *)all->items + item * all->size, sizeof one);
    burgh_point2 from = {one.x - one.half_x, one.y - one.half_y},
                 to = {one.x + one.half_x, one.y + one.half_y};
    burgh_extent box = box_of(one.x, one.y, one.half_x, one.half_y, all->reach);
    double side = SQUARE_NODES * mesh.spacing, edge = -(double)mesh.spacing * mesh.half;
    for (uint32_t row = square_of(mesh, box.low.y); row <= square_of(mesh, box.high.y); row++) {
        for (uint32_t column = square_of(mesh, box.low.x); column <= square_of(mesh, box.high.x);
             column++) {
            burgh_point2 middle = {edge + (column + 0.5) * side, edge + (row + 0.5) * side};
            if (burgh_segment_distance(from, to, middle) < all->reach + 0.71 * side) {
                uint32_t *start = &starts[row * squares_across(mesh) + column];
                if (items != NULL) {
                    items[--*start] = item;
                } else {
                    ++*start;
                }
            }
        }
    }
}

static bool make_index(const burgh_allocator *allocator, burgh_plume_mesh mesh,
                       const stretches *all, burgh_plume_index *index) {
    uint32_t squares = squares_across(mesh) * squares_across(mesh);
    index->starts = burgh_allocate_zeroed(allocator, squares + 1, sizeof *index->starts);
    if (index->starts == NULL) {
        return false;
    }
    for (uint32_t item = all->first; item < all->end; item++) {
        enter(mesh, all, item, index->starts, NULL);
    }
    uint64_t total = 0;
    for (uint32_t square = 0; square <= squares; square++) {
        total += index->starts[square];
        index->starts[square] = (uint32_t)total;
    }
    index->items = total < UINT32_MAX
                       ? burgh_allocate(allocator, (size_t)total + 1, sizeof *index->items)
                       : NULL;
    for (uint32_t item = all->end; index->items != NULL && item-- > all->first;) {
        enter(mesh, all, item, index->starts, index->items);
    }
    return index->items != NULL;
}

static const uint32_t *items_near(burgh_plume_mesh mesh, const burgh_plume_index *index, float x,
                                  float y, uint32_t *count) {
    const uint32_t *start =
        &index->starts[square_of(mesh, y) * squares_across(mesh) + square_of(mesh, x)];
    *count = start[1] - start[0];
    return index->items + start[0];
}

/* ---- The cache's memory ---- */

static void find_parts(const burgh_plume *plume, burgh_plume_cache *cache) {
    const burgh_plume_kind *kinds = plume->kinds.items;
    uint32_t kind = 0, piece = 0;
    for (uint32_t group = 0; group < BURGH_MAX_SOURCE_GROUPS; group++) {
        burgh_plume_part *part = &cache->parts[group];
        *part = (burgh_plume_part){.first_kind = kind, .first_piece = piece};
        for (; kind < plume->kinds.count && kinds[kind].group == group && !kinds[kind].is_meshed;
             kind++) {
            piece += kinds[kind].piece_count;
        }
        part->first_meshed_kind = kind;
        part->first_meshed_piece = piece;
        for (; kind < plume->kinds.count && kinds[kind].group == group; kind++) {
            piece += kinds[kind].piece_count;
        }
        part->end_kind = kind;
        part->end_piece = piece;
    }
}

static bool make_room(const burgh_allocator *allocator, const burgh_plume *plume,
                      burgh_plume_cache *cache) {
    bool has_mesh = false;
    for (burgh_plume_part *part = cache->parts; part < cache->parts + BURGH_MAX_SOURCE_GROUPS;
         part++) {
        const stretches pieces = {plume->pieces.items, sizeof(burgh_plume_piece),
                                  part->first_meshed_piece, part->end_piece,
                                  BURGH_NEAR_END * cache->mesh.spacing};
        has_mesh = has_mesh || pieces.end > pieces.first;
        if (pieces.end - pieces.first > BURGH_FEW_PIECES) {
            part->far = burgh_allocate(allocator, node_count(cache->mesh), sizeof(float));
            if (part->far == NULL || !make_index(allocator, cache->mesh, &pieces, &part->near)) {
                return false;
            }
        }
    }
    if (has_mesh) {
        cache->picture = burgh_allocate(allocator, node_count(cache->mesh), sizeof(float));
        cache->scratch =
            burgh_allocate_zeroed(allocator, 2 * nodes_of_all_levels(cache->mesh), sizeof(float));
    }
    const stretches canyons = {plume->canyons.items, sizeof(burgh_plume_canyon), 0,
                               plume->canyons.count, BURGH_WIDEST_CANYON};
    cache->tables = burgh_allocate(allocator, plume->kinds.count + 1, sizeof *cache->tables);
    return cache->tables != NULL &&
           (!has_mesh || (cache->picture != NULL && cache->scratch != NULL)) &&
           (canyons.end == 0 || make_index(allocator, cache->mesh, &canyons, &cache->canyons));
}

burgh_plume_cache *burgh_plume_cache_create(const burgh_world *world, const burgh_plume *plume) {
    const burgh_allocator *allocator = burgh_world_allocator(world);
    burgh_plume_cache *cache = burgh_allocate_zeroed(allocator, 1, sizeof *cache);
    if (cache == NULL) {
        return NULL;
    }
    cache->simd = burgh_world_simd(world);
    cache->mesh = mesh_for(plume);
    find_parts(plume, cache);
    if (!make_room(allocator, plume, cache)) {
        burgh_plume_cache_release(allocator, cache);
        return NULL;
    }
    return cache;
}

static void release_index(const burgh_allocator *allocator, burgh_plume_index *index) {
    burgh_release(allocator, index->starts);
    burgh_release(allocator, index->items);
}

void burgh_plume_cache_release(const burgh_allocator *allocator, burgh_plume_cache *cache) {
    if (cache == NULL) {
        return;
    }
    for (uint32_t group = 0; group < BURGH_MAX_SOURCE_GROUPS; group++) {
        burgh_release(allocator, cache->parts[group].far);
        release_index(allocator, &cache->parts[group].near);
    }
    release_index(allocator, &cache->canyons);
    burgh_release(allocator, cache->tables);
    burgh_release(allocator, cache->picture);
    burgh_release(allocator, cache->scratch);
    burgh_release(allocator, cache);
}

/* ---- Filling the meshes ---- */

typedef struct level {
    burgh_plume_mesh mesh;
    float *rates; /* All zero between kinds. */
    float *values;
} level;

typedef struct levels {
    level at[MOST_LEVELS];
    uint32_t count;
} levels;

/* The nodes that may have a rate, ends included. */
typedef struct node_box {
    int32_t west, east, south, north;
} node_box;

static levels levels_in(const burgh_plume_cache *cache) {
    levels all = {0};
    float *next = cache->scratch;
    for (burgh_plume_mesh mesh = cache->mesh;; mesh = coarser(mesh)) {
        assert(all.count < MOST_LEVELS);
        all.at[all.count++] = (level){mesh, next, next + node_count(mesh)};
        next += 2 * node_count(mesh);
        if (mesh.half <= TOP_HALF) {
            return all;
        }
    }
}

static int32_t node_below(float nodes) {
    int32_t whole = (int32_t)nodes;
    return whole - (nodes < (float)whole);
}

static void lay_piece(const level *finest, const burgh_plume_piece *piece, node_box *box) {
    float scale = 1.0f / finest->mesh.spacing, half_x = piece->half_x * scale,
          half_y = piece->half_y * scale;
    uint32_t stops = (uint32_t)(4.0f * sqrtf(half_x * half_x + half_y * half_y)) + 1;
    float rate = piece->rate / (float)stops;
    size_t stride = stride_of(finest->mesh);
    for (uint32_t stop = 0; stop < stops; stop++) {
        float along = (float)(2 * stop + 1) / (float)stops - 1.0f;
        float x = piece->x * scale + along * half_x, y = piece->y * scale + along * half_y;
        int32_t column = node_below(x), row = node_below(y);
        float east = x - (float)column, north = rate * (y - (float)row), south = rate - north;
        float *node = finest->rates + node_at(finest->mesh, column, row);
        node[0] += south * (1.0f - east);
        node[1] += south * east;
        node[stride] += north * (1.0f - east);
        node[stride + 1] += north * east;
        *box = (node_box){BURGH_MIN(box->west, column), BURGH_MAX(box->east, column + 1),
                          BURGH_MIN(box->south, row), BURGH_MAX(box->north, row + 1)};
    }
}

static float smooth_step(float from, float to, float value) {
    float share = BURGH_CLAMP((value - from) / (to - from), 0.0f, 1.0f);
    return share * share * (3.0f - 2.0f * share);
}

/* The share of a plume that is too far for what is finer than a mesh, at so many of its spacings.
 * The mesh blurs this change, so it is made steeper than the one that it has to match. */
static float share_beyond(float nodes) {
    return smooth_step(BURGH_NEAR_WHOLE + 0.5f, BURGH_NEAR_END - 0.5f, nodes);
}

/* Makes the stencil of a level's ring, and that of the hole in it. */
static void make_stencils(const burgh_plume_cache *cache, uint32_t kind, float spacing, bool is_top,
                          float *ring, float *hole) {
    float x[STENCIL_NODES], y[STENCIL_NODES];
    for (int32_t node = 0; node < STENCIL_NODES; node++) {
        int32_t row = node / BURGH_STENCIL_STRIDE;
        x[node] = spacing * (float)(node % BURGH_STENCIL_STRIDE - BURGH_STENCIL_REACH);
        y[node] = spacing * (float)(row - BURGH_STENCIL_REACH);
        ring[node] = 0.0f;
    }
    /* A plume narrower than this would slip between the nodes. */
    const burgh_plume_point point = {
        &cache->tables[kind], {0, 0}, cache->downwind, 1.0f, spacing * spacing / 5};
    BURGH_WIDE_PICK(cache->simd, burgh_plume_add_point)(&point, x, y, STENCIL_NODES, ring);
    for (int32_t node = 0; node < STENCIL_NODES; node++) {
        float nodes = sqrtf(x[node] * x[node] + y[node] * y[node]) / spacing,
              beyond = share_beyond(nodes);
        float whole = ring[node] > 1e-20f ? ring[node] : 0.0f;
        hole[node] = whole * (1.0f - beyond);
        ring[node] =
            whole * beyond *
            (is_top ? 1.0f : 1.0f - smooth_step(2 * BURGH_NEAR_WHOLE, 2 * BURGH_NEAR_END, nodes));
    }
}

/* Hands a row's rates on to the next level, and clears it. */
static void pass_up(const level *fine, const level *coarse, node_box box, int32_t row) {
    float *rates = fine->rates + node_at(fine->mesh, 0, row);
    float *south = coarse->rates + node_at(coarse->mesh, 0, node_below((float)row / 2));
    float *north = south + (row % 2 != 0 ? stride_of(coarse->mesh) : 0);
    for (int32_t column = box.west; column <= box.east; column++) {
        if (rates[column] != 0.0f) {
            int32_t west = node_below((float)column / 2), east = west + (column % 2 != 0);
            float quarter = rates[column] / 4;
            south[west] += quarter;
            south[east] += quarter;
            north[west] += quarter;
            north[east] += quarter;
        }
    }
}

static void stamp_kind(const burgh_plume_cache *cache, const levels *all, uint32_t kind,
                       node_box box) {
    for (uint32_t number = 0; number < all->count; number++) {
        const level *here = &all->at[number];
        bool is_top = number + 1 == all->count;
        float ring[STENCIL_NODES], hole[STENCIL_NODES];
        make_stencils(cache, kind, here->mesh.spacing, is_top, ring, hole);
        uint32_t count = (uint32_t)(box.east - box.west + 1);
        for (int32_t row = box.south; row <= box.north; row++) {
            float *rates = here->rates + node_at(here->mesh, box.west, row);
            size_t corner =
                node_at(here->mesh, box.west - BURGH_STENCIL_REACH, row - BURGH_STENCIL_REACH);
            BURGH_WIDE_PICK(cache->simd, burgh_plume_stamp)
            (ring, rates, count, here->values + corner, stride_of(here->mesh));
            if (number == 0) {
                BURGH_WIDE_PICK(cache->simd, burgh_plume_stamp)
                (hole, rates, count, cache->picture + corner, stride_of(here->mesh));
            }
            if (!is_top) {
                pass_up(here, here + 1, box, row);
            }
            memset(rates, 0, count * sizeof *rates);
        }
        box = (node_box){node_below((float)box.west / 2), -node_below((float)-box.east / 2),
                         node_below((float)box.south / 2), -node_below((float)-box.north / 2)};
    }
}

/* Adds a level's values to the one below it. */
static void pass_down(const level *coarse, const level *fine) {
    int32_t half = (int32_t)fine->mesh.half, coarse_half = (int32_t)coarse->mesh.half;
    for (int32_t row = -half; row <= half; row++) {
        const float *south =
            coarse->values + node_at(coarse->mesh, -coarse_half, node_below((float)row / 2));
        const float *north = south + (row % 2 != 0 ? stride_of(coarse->mesh) : 0);
        float *restrict values = fine->values + node_at(fine->mesh, -2 * coarse_half, row);
        for (ptrdiff_t column = 0; column <= 2 * (ptrdiff_t)coarse_half; column++) {
            float own = south[column] + north[column];
            values[2 * column] += 0.5f * own;
            values[2 * column + 1] += 0.25f * (own + south[column + 1] + north[column + 1]);
        }
    }
}

static void fill_part(const burgh_plume *plume, burgh_plume_cache *cache,
                      const burgh_plume_part *part) {
    assert(cache->picture != NULL);
    const levels all = levels_in(cache);
    for (uint32_t number = 0; number < all.count; number++) {
        memset(all.at[number].values, 0, node_count(all.at[number].mesh) * sizeof(float));
    }
    const burgh_plume_piece *piece =
        (const burgh_plume_piece *)plume->pieces.items + part->first_meshed_piece;
    for (uint32_t kind = part->first_meshed_kind; kind < part->end_kind; kind++) {
        node_box box = {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN};
        for (uint32_t left = ((const burgh_plume_kind *)plume->kinds.items)[kind].piece_count;
             left > 0; left--) {
            lay_piece(&all.at[0], piece++, &box);
        }
        if (box.west <= box.east) {
            stamp_kind(cache, &all, kind, box);
        }
    }
    for (uint32_t number = all.count; number-- > 1;) {
        pass_down(&all.at[number], &all.at[number - 1]);
    }
    size_t count = node_count(cache->mesh);
    float *restrict picture = cache->picture;
    for (size_t node = 0; picture != NULL && node < count; node++) {
        picture[node] += all.at[0].values[node];
    }
    if (part->far != NULL) {
        memcpy(part->far, all.at[0].values, count * sizeof(float));
    }
}

void burgh_plume_cache_fill(const burgh_plume *plume, burgh_plume_cache *cache) {
    const burgh_plume_kind *kinds = plume->kinds.items;
    for (uint32_t kind = 0; kind < plume->kinds.count; kind++) {
        burgh_plume_tabulate(&cache->profiles, &kinds[kind].shape, BURGH_BREATHING_HEIGHT,
                             plume->half_life, &cache->tables[kind]);
    }
    if (cache->picture != NULL) {
        memset(cache->picture, 0, node_count(cache->mesh) * sizeof(float));
    }
    for (const burgh_plume_part *part = cache->parts; part < cache->parts + BURGH_MAX_SOURCE_GROUPS;
         part++) {
        if (part->end_kind > part->first_meshed_kind) {
            fill_part(plume, cache, part);
        }
    }
}

/* ---- Reading ---- */

static float mesh_value(burgh_plume_mesh mesh, const float *values, float x, float y) {
    x /= mesh.spacing;
    y /= mesh.spacing;
    int32_t column = node_below(x), row = node_below(y);
    const float *south = values + node_at(mesh, column, row), *north = south + stride_of(mesh);
    float east = x - (float)column;
    float lower = south[0] + (south[1] - south[0]) * east,
          upper = north[0] + (north[1] - north[0]) * east;
    return lower + (upper - lower) * (y - (float)row);
}

static float canyon_value(const burgh_plume *plume, const burgh_plume_cache *cache, uint32_t group,
                          float x, float y, double height) {
    uint32_t count = 0;
    const uint32_t *near = items_near(cache->mesh, &cache->canyons, x, y, &count);
    /* Where a street bends, two of its stretches overlap. */
    float sum = 0.0f;
    uint32_t last_source = UINT32_MAX;
    for (uint32_t item = 0; item < count; item++) {
        const burgh_plume_canyon *canyon =
            (const burgh_plume_canyon *)plume->canyons.items + near[item];
        burgh_vector2 half = {canyon->half_x, canyon->half_y},
                      offset = {x - canyon->x, y - canyon->y};
        float half_squared = burgh_vector2_dot(half, half);
        if (canyon->group != group || canyon->source == last_source ||
            fabsf(burgh_vector2_dot(half, offset)) > half_squared) {
            continue;
        }
        float leftward = burgh_vector2_cross(half, offset) / sqrtf(half_squared);
        if (leftward <= canyon->left && -leftward <= canyon->right && height <= canyon->height) {
            sum += canyon->value;
            last_source = canyon->source;
        }
    }
    return sum;
}

typedef struct place_batch {
    const float *x, *y;
    uint32_t count;
} place_batch;

static void add_stacks(const burgh_plume_cache *cache, const burgh_plume_table *table,
                       const burgh_plume_piece *pieces, uint32_t count, place_batch places,
                       float *values) {
    for (uint32_t index = 0; index < count; index++) {
        const burgh_plume_piece *piece = &pieces[index];
        const burgh_plume_point point = {
            table, {piece->x, piece->y}, cache->downwind, piece->rate, 0.0f};
        if (piece->rate > 0.0f) {
            BURGH_WIDE_PICK(cache->simd, burgh_plume_add_point)
            (&point, places.x, places.y, places.count, values);
        }
    }
}

static void add_group_stacks(const burgh_plume *plume, const burgh_plume_cache *cache,
                             const burgh_plume_part *part, place_batch places, float *values) {
    const burgh_plume_piece *pieces = plume->pieces.items;
    for (uint32_t piece = part->first_piece; piece < part->first_meshed_piece; piece++) {
        add_stacks(cache, &cache->tables[pieces[piece].kind], &pieces[piece], 1, places, values);
    }
}

/* Places are far apart, so each has its part of the index and of the mesh somewhere else. */
BURGH_INLINE void prefetch_near(const burgh_plume_cache *cache, const burgh_plume_part *part,
                                place_batch places) {
    burgh_plume_mesh mesh = cache->mesh;
    for (uint32_t place = 0; part->far != NULL && place < places.count; place++) {
        float x = places.x[place], y = places.y[place];
        if (holds(mesh, x, y)) {
            const float *south = part->far + node_at(mesh, node_below(x / mesh.spacing),
                                                     node_below(y / mesh.spacing));
            uint32_t count = 0;
            BURGH_PREFETCH(south);
            BURGH_PREFETCH(south + stride_of(mesh));
            BURGH_PREFETCH(items_near(mesh, &part->near, x, y, &count));
        }
    }
}

static void add_meshed(const burgh_plume *plume, const burgh_plume_cache *cache,
                       const burgh_plume_part *part, place_batch places, float *values) {
    const burgh_plume_piece *pieces = plume->pieces.items;
    prefetch_near(cache, part, places);
    for (uint32_t place = 0; place < places.count; place++) {
        float x = places.x[place], y = places.y[place];
        burgh_plume_pieces work = {pieces + part->first_meshed_piece,
                                   NULL,
                                   part->end_piece - part->first_meshed_piece,
                                   cache->tables,
                                   1,
                                   cache->downwind,
                                   0.0f};
        if (part->far != NULL && holds(cache->mesh, x, y)) {
            work.pieces = pieces;
            work.chosen = items_near(cache->mesh, &part->near, x, y, &work.count);
            work.spacing = cache->mesh.spacing;
            values[place] += mesh_value(cache->mesh, part->far, x, y);
        }
        values[place] += work.count > 0
                             ? BURGH_WIDE_PICK(cache->simd, burgh_plume_sum_pieces)(&work, x, y)
                             : 0.0f;
    }
}

/* Away from breathing height, each kind needs a table of its own, and every piece is summed. */
static void add_at_height(const burgh_plume *plume, const burgh_plume_cache *cache,
                          const burgh_plume_part *part, place_batch places, double height,
                          float *values) {
    const burgh_plume_piece *pieces =
        (const burgh_plume_piece *)plume->pieces.items + part->first_piece;
    for (uint32_t number = part->first_kind; number < part->end_kind; number++) {
        const burgh_plume_kind *kind = (const burgh_plume_kind *)plume->kinds.items + number;
        burgh_plume_table table;
        burgh_plume_tabulate(&cache->profiles, &kind->shape, height, plume->half_life, &table);
        const burgh_plume_pieces work = {pieces,          NULL, kind->piece_count, &table, 0,
                                         cache->downwind, 0.0f};
        for (uint32_t place = 0; kind->is_meshed && place < places.count; place++) {
            values[place] += BURGH_WIDE_PICK(cache->simd, burgh_plume_sum_pieces)(
                &work, places.x[place], places.y[place]);
        }
        add_stacks(cache, &table, pieces, kind->is_meshed ? 0 : kind->piece_count, places, values);
        pieces += kind->piece_count;
    }
}

void burgh_plume_sum(const burgh_plume *plume, const burgh_plume_cache *cache, uint32_t group,
                     const float *x, const float *y, uint32_t count, double height, float *values) {
    const burgh_plume_part *part = &cache->parts[group];
    const place_batch places = {x, y, count};
    bool has_meshed = part->end_piece > part->first_meshed_piece;
    if (height != BURGH_BREATHING_HEIGHT) {
        add_at_height(plume, cache, part, places, height, values);
    } else {
        add_group_stacks(plume, cache, part, places, values);
        add_meshed(plume, cache, part, (place_batch){x, y, has_meshed ? count : 0}, values);
    }
    for (uint32_t place = 0; has_meshed && plume->canyons.count > 0 && place < count; place++) {
        values[place] += canyon_value(plume, cache, group, x[place], y[place], height);
    }
}

void burgh_plume_paint(const burgh_plume *plume, const burgh_plume_cache *cache, uint32_t cells,
                       uint32_t row, float *values) {
    float side = (float)(plume->size / cells), first_centre = (side - (float)plume->size) / 2;
    float north = first_centre + side * (float)row, per_metre = 1.0f / cache->mesh.spacing;
    for (uint32_t first = 0; first < cells; first += BURGH_PLUME_BATCH) {
        float x[BURGH_PLUME_BATCH], y[BURGH_PLUME_BATCH], columns[BURGH_PLUME_BATCH],
            batch[BURGH_PLUME_BATCH] = {0};
        int32_t count = (int32_t)BURGH_MIN(cells - first, BURGH_PLUME_BATCH);
        for (int32_t cell = 0; cell < BURGH_PLUME_BATCH; cell++) {
            x[cell] = first_centre + side * (float)((int32_t)first + BURGH_MIN(cell, count - 1));
            y[cell] = north;
            columns[cell] = x[cell] * per_metre + (float)cache->mesh.half;
        }
        if (cache->picture != NULL) {
            int32_t below = node_below(north * per_metre);
            BURGH_WIDE_PICK(cache->simd, burgh_plume_read_row)
            (cache->picture + node_at(cache->mesh, -(int32_t)cache->mesh.half, below),
             stride_of(cache->mesh), north * per_metre - (float)below, columns, (uint32_t)count,
             batch);
        }
        for (uint32_t group = 0; group < BURGH_MAX_SOURCE_GROUPS; group++) {
            add_group_stacks(plume, cache, &cache->parts[group],
                             (place_batch){x, y, (uint32_t)count}, batch);
        }
        memcpy(values + first, batch, (size_t)count * sizeof *batch);
    }
}
