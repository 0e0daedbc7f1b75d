/* Adds, changes and removes the host's streets, and says what their defaults are. */
#include "town/map/builder.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "field/source_ids.h"
#include "nav/streets/claim.h"

#define MAX_RULES 65535
#define MOTORISED (BURGH_MODE_MOTOR | BURGH_MODE_BUS)

typedef struct class_defaults {
    uint8_t barred, lanes;
    float kilometres_an_hour;
    float vehicles_per_day, lorry_share;
    /* Whether the vehicles are those of a road with two directions, of which a one-way street is
     * then one carriageway. */
    bool is_two_way;
} class_defaults;

static const class_defaults by_class[] = {
    [BURGH_STREET_RESIDENTIAL] = {0, 1, 30, 0, 0, true},
    [BURGH_STREET_PATH] = {MOTORISED, 0, 20, 0, 0, true},
    [BURGH_STREET_SERVICE] = {0, 1, 20, 0, 0, true},
    [BURGH_STREET_SECONDARY] = {0, 1, 50, 6000, 0.05f, true},
    [BURGH_STREET_MAIN] = {0, 2, 50, 15000, 0.05f, true},
    [BURGH_STREET_MOTORWAY] = {BURGH_MODE_WALK | BURGH_MODE_BICYCLE, 2, 110, 30000, 0.05f, false}};

static uint8_t barred_from(const burgh_street_row *street, int direction) {
    return street->barred[direction] | by_class[street->street_class].barred;
}

bool burgh_street_is_walked(const burgh_street_row *street) {
    return !(street->flags & BURGH_STREET_CLOSED) &&
           !(barred_from(street, BURGH_DIRECTION_FORWARD) &
             barred_from(street, BURGH_DIRECTION_BACKWARD) & BURGH_MODE_WALK);
}

uint32_t burgh_street_modes(const burgh_street_row *street, int direction) {
    uint32_t open = (BURGH_MODE_VEHICLES & ~(uint32_t)barred_from(street, direction)) |
                    (burgh_street_is_walked(street) ? BURGH_MODE_WALK : 0);
    return open & ~(uint32_t)street->closed;
}

static void assume_traffic(const burgh_street_row *street, burgh_town_street_def *def) {
    const class_defaults *usual = &by_class[street->street_class];
    int directions = !!(burgh_street_modes(street, BURGH_DIRECTION_FORWARD) & BURGH_MODE_MOTOR) +
                     !!(burgh_street_modes(street, BURGH_DIRECTION_BACKWARD) & BURGH_MODE_MOTOR);
    float share = usual->is_two_way ? (float)directions / 2 : (float)(directions > 0);
    def->vehicles_per_day = usual->vehicles_per_day * share;
    def->lorry_share = usual->lorry_share;
}

burgh_town_street_def burgh_street_row_describe(const burgh_street_row *street) {
    const class_defaults *usual = &by_class[street->street_class];
    burgh_town_street_def def = {.struct_size = sizeof def,
                                 .street_class = (burgh_street_class)street->street_class,
                                 .id = street->id,
                                 .points = street->points.items,
                                 .point_count = street->points.count,
                                 .name = burgh_town_name(&street->name),
                                 .level = street->level,
                                 .width = street->width,
                                 .flags = street->flags,
                                 .way = street->way != 0 ? street->way : street->id,
                                 .rules = street->rules.items,
                                 .rule_count = street->rules.count,
                                 .speed_limit = street->speed_limit > 0
                                                    ? street->speed_limit
                                                    : usual->kilometres_an_hour / 3.6f,
                                 .closed = street->closed,
                                 .roundabout = street->roundabout,
                                 .joins_at_points = street->joins_at_points,
                                 .no_doors = street->no_doors,
                                 .traffic_known = street->traffic_known,
                                 .vehicles_per_day = street->vehicles_per_day,
                                 .lorry_share = street->lorry_share,
                                 .grams_per_km_second = street->grams_per_km_second};
    for (int direction = 0; direction < 2; direction++) {
        def.barred[direction] = barred_from(street, direction);
        if ((def.barred[direction] & MOTORISED) != MOTORISED) {
            def.lanes[direction] =
                street->lanes[direction] > 0 ? street->lanes[direction] : usual->lanes;
        }
    }
    if (!street->traffic_known) {
        assume_traffic(street, &def);
    }
    return def;
}

burgh_status burgh_street_rules_check(const burgh_street_rule *rules, uint32_t count,
                                      uint32_t point_count, const char *what, burgh_error *error) {
    if (count > (rules != NULL ? MAX_RULES : 0)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%s has a rule_count of %u. Give it that many rules, up to %u.", what,
                          count, MAX_RULES);
    }
    for (uint32_t index = 0; index < count; index++) {
        const burgh_street_rule *rule = &rules[index];
        if (rule->point >= point_count || rule->kind > BURGH_RULE_NO_TURN ||
            (rule->modes[0] | rule->modes[1]) > BURGH_MODE_ALL) {
            return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                              "%s: rule %u is not at one of its %u points, or has an unknown kind "
                              "or mode.",
                              what, index, point_count);
        }
    }
    return BURGH_OK;
}

static burgh_status check_street(const burgh_town_street_def *def, burgh_error *error) {
    burgh_label what = burgh_label_of("street", def->id);
    BURGH_TRY(burgh_points_check(def->points, def->point_count, 2, what.text, error));
    const struct {
        const char *name;
        double value, least, most;
    } ranges[] = {
        {"street_class", def->street_class, 0, BURGH_STREET_MOTORWAY},
        {"level", def->level, -BURGH_MAX_LEVEL, BURGH_MAX_LEVEL},
        {"its length in metres", burgh_polyline_metres(def->points, def->point_count), 0, 1e6},
        {"width", def->width, 0, BURGH_WIDEST_STREET},
        {"flags", def->flags, 0, BURGH_STREET_CLOSED},
        {"speed_limit", def->speed_limit, 0, 100},
        {"lanes", BURGH_MAX(def->lanes[0], def->lanes[1]), 0, 16},
        {"barred", def->barred[0] | def->barred[1], 0, BURGH_MODE_ALL},
        {"closed", def->closed, 0, BURGH_MODE_ALL},
        {"vehicles_per_day", def->vehicles_per_day, 0, 1e6},
        {"lorry_share", def->lorry_share, 0, 1},
        {"grams_per_km_second", def->grams_per_km_second, 0, 1e6}};
    for (uint32_t index = 0; index < BURGH_COUNT(ranges); index++) {
        BURGH_TRY(burgh_label_check_range(&what, ranges[index].name, ranges[index].value,
                                          ranges[index].least, ranges[index].most, error));
    }
    return burgh_street_rules_check(def->rules, def->rule_count, def->point_count, what.text,
                                    error);
}

static burgh_status make_row(const burgh_world *world, const burgh_town_street_def *def,
                             burgh_street_row *street, burgh_error *error) {
    BURGH_TRY(check_street(def, error));
    *street = (burgh_street_row){
        .id = def->id,
        .street_class = def->street_class,
        .flags = def->flags,
        .level = def->level,
        .width = def->width > 0 ? def->width : burgh_street_usual_width(def->street_class),
        .roundabout = def->roundabout,
        .joins_at_points = def->joins_at_points,
        .no_doors = def->no_doors,
        .traffic_known = def->traffic_known,
        .lanes = {def->lanes[0], def->lanes[1]},
        .barred = {def->barred[0], def->barred[1]},
        .closed = def->closed,
        .speed_limit = def->speed_limit,
        .way = def->way != def->id ? def->way : 0};
    if (def->traffic_known) {
        street->vehicles_per_day = def->vehicles_per_day;
        street->lorry_share = def->lorry_share;
        street->grams_per_km_second = def->grams_per_km_second;
    }
    BURGH_TRY(burgh_town_name_copy(world, &street->name, def->name, error));
    BURGH_TRY(burgh_list_fill(world, &street->rules, def->rules, sizeof *def->rules,
                              def->rule_count, error));
    return burgh_list_fill(world, &street->points, def->points, sizeof *def->points,
                           def->point_count, error);
}

static void free_street(const burgh_world *world, burgh_street_row *street) {
    burgh_list_drop(world, &street->name);
    burgh_list_drop(world, &street->points);
    burgh_list_drop(world, &street->rules);
}

/* Notes a street as it is before an edit, or after it. */
static burgh_status note_street(const burgh_world *world, burgh_town_map *map,
                                const burgh_street_row *street, burgh_error *error) {
    burgh_extent box = burgh_line_box(&street->points);
    BURGH_TRY(burgh_ids_note(world, &map->edited_streets, street->id, error));
    if (burgh_street_is_barrier(street)) {
        BURGH_TRY(burgh_boxes_note(world, &map->changed, box, error));
    }
    return burgh_boxes_note(world, &map->recut, box, error);
}

static uint32_t row_of(const burgh_town_map *map, const burgh_street_row *street) {
    return (uint32_t)(street - (const burgh_street_row *)map->streets.rows.items);
}

static burgh_status require_street(const burgh_town_map *map, uint64_t id,
                                   burgh_street_row **street, burgh_error *error) {
    *street = burgh_id_table_find(&map->streets, sizeof **street, id);
    return *street != NULL ? BURGH_OK
                           : BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND,
                                        "the town has no street %llu.", (unsigned long long)id);
}

/* As replace_street does, it leaves in `street` whatever the caller must free. */
static burgh_status store_street(burgh_world *world, burgh_town_map *map, burgh_street_row *street,
                                 burgh_error *error) {
    burgh_label what = burgh_label_of("street", street->id);
    BURGH_TRY(burgh_streets_check_claim(world, error));
    BURGH_TRY(burgh_label_check_free(&map->streets, sizeof *street, street->id, &what, error));
    BURGH_TRY(burgh_box_index_reserve(burgh_world_allocator(world), &map->street_boxes,
                                      map->streets.rows.count + 1, error));
    BURGH_TRY(note_street(world, map, street, error));
    street->serial = BURGH_TOWN_IDS + map->serials_used;
    BURGH_TRY(burgh_id_table_add(world, &map->streets, sizeof *street, street, error));
    burgh_box_index_add(&map->street_boxes, burgh_line_box(&street->points));
    burgh_streets_claim(world);
    map->serials_used++;
    *street = (burgh_street_row){0};
    return BURGH_OK;
}

/* A default that was read back and left alone was not asked for, so it follows a new class. */
static void keep_defaults(const burgh_street_row *old, burgh_street_row *street) {
    const burgh_town_street_def read_back = burgh_street_row_describe(old);
    for (int direction = 0; direction < 2; direction++) {
        if (street->barred[direction] == read_back.barred[direction]) {
            street->barred[direction] = old->barred[direction];
        }
        if (street->lanes[direction] == read_back.lanes[direction]) {
            street->lanes[direction] = old->lanes[direction];
        }
    }
    if (street->speed_limit == read_back.speed_limit) {
        street->speed_limit = old->speed_limit;
    }
}

static burgh_status replace_street(burgh_world *world, burgh_town_map *map,
                                   burgh_street_row *street, burgh_error *error) {
    burgh_street_row *stored;
    BURGH_TRY(require_street(map, street->id, &stored, error));
    keep_defaults(stored, street);
    BURGH_TRY(note_street(world, map, stored, error));
    BURGH_TRY(note_street(world, map, street, error));
    burgh_stop_emitting(world, &stored->emitting, stored->serial);
    burgh_street_row old = *stored;
    *stored = *street;
    stored->serial = old.serial;
    *street = old;
    burgh_box_index_move(&map->street_boxes, row_of(map, stored), burgh_line_box(&stored->points));
    return BURGH_OK;
}

typedef burgh_status street_placer(burgh_world *world, burgh_town_map *map,
                                   burgh_street_row *street, burgh_error *error);

static burgh_status put_street(burgh_world *world, const burgh_town_street_def *given,
                               street_placer *place, burgh_error *error) {
    burgh_town_map *map;
    burgh_town_street_def def = {0};
    burgh_street_row street = {0};
    BURGH_TRY(burgh_town_map_open(world, &map, error));
    BURGH_TRY(burgh_def_read(&def, sizeof def, given, "burgh_town_street_def", error));
    burgh_status status = make_row(world, &def, &street, error);
    if (status == BURGH_OK) {
        status = place(world, map, &street, error);
    }
    free_street(world, &street);
    return status;
}

burgh_status burgh_town_street_add(burgh_world *world, const burgh_town_street_def *def,
                                   burgh_error *error) {
    BURGH_TRY(burgh_require_argument(def != NULL, __func__, "def", error));
    BURGH_RETURN_IN_IEEE_MODE(put_street(world, def, store_street, error));
}

burgh_status burgh_town_street_change(burgh_world *world, const burgh_town_street_def *def,
                                      burgh_error *error) {
    BURGH_TRY(burgh_require_argument(def != NULL, __func__, "def", error));
    BURGH_RETURN_IN_IEEE_MODE(put_street(world, def, replace_street, error));
}

/* The first step of an edit of a street that is there. */
static burgh_status open_street(burgh_world *world, uint64_t id, burgh_town_map **map,
                                burgh_street_row **street, burgh_error *error) {
    BURGH_TRY(burgh_town_map_open(world, map, error));
    BURGH_TRY(require_street(*map, id, street, error));
    BURGH_TRY(note_street(world, *map, *street, error));
    burgh_stop_emitting(world, &(*street)->emitting, (*street)->serial);
    return BURGH_OK;
}

burgh_status burgh_town_street_set_closed(burgh_world *world, uint64_t id, uint32_t modes,
                                          burgh_error *error) {
    burgh_town_map *map;
    burgh_street_row *street;
    burgh_label what = burgh_label_of("street", id);
    BURGH_TRY(burgh_label_check_range(&what, "modes", modes, 0, BURGH_MODE_ALL, error));
    BURGH_TRY(open_street(world, id, &map, &street, error));
    street->closed = (uint8_t)modes;
    return BURGH_OK;
}

burgh_status burgh_town_street_remove(burgh_world *world, uint64_t id, burgh_error *error) {
    burgh_town_map *map;
    burgh_street_row *street;
    BURGH_TRY(open_street(world, id, &map, &street, error));
    free_street(world, street);
    burgh_box_index_remove(&map->street_boxes, row_of(map, street));
    burgh_id_table_remove(world, &map->streets, sizeof *street, street);
    return BURGH_OK;
}
