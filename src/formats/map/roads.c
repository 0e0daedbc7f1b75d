/* What tags say of getting about: who may use a way or pass a node, lanes, limits and turns. */
#include "formats/map/traits.h"

#include "base/bits.h"
#include "formats/map/tags.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAX_WIDTH 100 /* Metres. */
#define MAX_LANES 16
#define MAX_KILOMETRES_AN_HOUR 300

#define FOOT BURGH_MODE_WALK
#define BICYCLE BURGH_MODE_BICYCLE
#define MOTOR BURGH_MODE_MOTOR
#define MOTORISED (BURGH_MODE_MOTOR | BURGH_MODE_BUS)

#define ALLOWED "yes|designated|official|permissive"
#define FOR_VISITORS "destination|customers"
#define PRIVATE "private|permit|service|residents"
#define FOR_WORK "delivery|agricultural|forestry"
#define FORBIDDEN "no|restricted|military|emergency"

typedef struct way_kind {
    const char *key, *values;
    uint8_t street_class, barred;
} way_kind;

static const way_kind way_kinds[] = {
    {"highway", "residential|living_street|unclassified|road", BURGH_STREET_RESIDENTIAL, 0},
    {"highway", "footway|pedestrian|steps|bridleway|platform", BURGH_STREET_PATH,
     BURGH_MODE_VEHICLES},
    {"highway", "path|cycleway", BURGH_STREET_PATH, MOTORISED},
    {"highway", "service|track", BURGH_STREET_SERVICE, 0},
    {"highway", "busway|bus_guideway", BURGH_STREET_SERVICE, FOOT | BICYCLE | MOTOR},
    {"highway", "tertiary|tertiary_link|secondary|secondary_link", BURGH_STREET_SECONDARY, 0},
    {"highway", "primary|primary_link|trunk|trunk_link", BURGH_STREET_MAIN, 0},
    {"highway", "motorway|motorway_link", BURGH_STREET_MOTORWAY, FOOT | BICYCLE},
    {"railway", "platform", BURGH_STREET_PATH, BURGH_MODE_VEHICLES},
    {"public_transport", "platform", BURGH_STREET_PATH, BURGH_MODE_VEHICLES},
    {"man_made", "pier", BURGH_STREET_PATH, BURGH_MODE_VEHICLES},
};

/* Whom a way or a node keeps out, unless it names them. */
static const burgh_tag_rule way_bars[] = {
    {"impassable", "yes", BURGH_MODE_ALL},
    {"status", "impassable", BURGH_MODE_ALL},
    {"smoothness", "impassable", BURGH_MODE_VEHICLES},
    {"area", "yes", BURGH_MODE_VEHICLES},
    {"service", "emergency_access", MOTORISED},
    {"tracktype", "grade4|grade5", MOTORISED},
    {"motorroad", "yes", FOOT | BICYCLE},
};
static const burgh_tag_rule node_bars[] = {
    {"locked", "yes", BURGH_MODE_ALL},
    {"barrier", "wall|fence|hedge|city_wall|retaining_wall", BURGH_MODE_ALL},
    {"barrier", "stile|turnstile|full-height_turnstile|kissing_gate", BURGH_MODE_VEHICLES},
    {"bollard", "rising", MOTOR},
    {"barrier", "bollard|block|cycle_barrier|motorcycle_barrier|jersey_barrier|planter|chain",
     MOTORISED},
    {"barrier", "bus_trap|sump_buster", MOTOR},
};

/* What a door's way to the streets does not cross. */
enum { GATELESS, GATED };
static const burgh_tag_rule barrier_rules[] = {
    {"service", "spur|yard|siding", GATED},
    {"railway", "rail|light_rail|subway|narrow_gauge|funicular", GATELESS},
    {"waterway", "river|canal|riverbank|dock", GATELESS},
    {"natural", "water|coastline|cliff", GATELESS},
    {"barrier", "city_wall", GATELESS},
    {"barrier", "fence|wall|hedge|retaining_wall|ditch", GATED},
    {"waterway", "stream|ditch|drain", GATED},
};

/* The keys that speak of each mode, the narrowest first. Only the first `own_count` can let it onto
 * a way that is not meant for it: `access=yes` does not open a footway to cars. */
static const struct {
    uint8_t mode, own_count;
    const char *keys[6];
} mode_keys[] = {
    {FOOT, 1, {"foot", "access"}},
    {BICYCLE, 2, {"bicycle", "vehicle", "access"}},
    {MOTOR, 3, {"motorcar", "motor_vehicle", "vehicle", "access"}},
    {BURGH_MODE_BUS, 4, {"bus", "psv", "motor_vehicle", "vehicle", "access"}},
};

typedef enum permission { UNSAID, OPEN, LOCAL, RESIDENTS_ONLY, SHUT } permission;

static permission permission_of(const burgh_osm_object *object, const char *key, const char *suffix,
                                uint8_t mode) {
    char whole[48];
    (void)snprintf(whole, sizeof whole, "%s%s", key, suffix);
    return burgh_tag_is(object, whole, ALLOWED)        ? OPEN
           : burgh_tag_is(object, whole, FOR_VISITORS) ? LOCAL
           : burgh_tag_is(object, whole, PRIVATE)      ? RESIDENTS_ONLY
           : burgh_tag_is(object, whole, FOR_WORK)     ? (mode & MOTORISED ? SHUT : RESIDENTS_ONLY)
           : burgh_tag_is(object, whole, FORBIDDEN)    ? SHUT
           : burgh_tag_is(object, whole, "dismount") && mode == BICYCLE ? SHUT
                                                                        : UNSAID;
}

typedef struct way_access {
    uint8_t barred, for_residents, local;
} way_access;

/* `direction` is ":forward", ":backward" or "". */
static way_access access_of(const burgh_osm_object *object, uint8_t usually_barred,
                            const char *direction) {
    way_access found = {.barred = usually_barred};
    for (size_t row = 0; row < BURGH_COUNT(mode_keys); row++) {
        uint8_t mode = mode_keys[row].mode;
        permission said = UNSAID;
        size_t rank = 0;
        for (; said == UNSAID && mode_keys[row].keys[rank] != NULL; rank++) {
            said = permission_of(object, mode_keys[row].keys[rank], direction, mode);
            said =
                said != UNSAID ? said : permission_of(object, mode_keys[row].keys[rank], "", mode);
        }
        bool opens = said != UNSAID && rank <= mode_keys[row].own_count;
        found.barred = (uint8_t)(said == SHUT ? found.barred | mode
                                 : opens      ? found.barred & ~mode
                                              : found.barred);
        found.for_residents |= said == RESIDENTS_ONLY ? mode : 0;
        found.local |= said == RESIDENTS_ONLY || said == LOCAL ? mode : 0;
    }
    return found;
}

static uint8_t bars_of(const burgh_osm_object *object, const burgh_tag_rule *rules, size_t count) {
    uint8_t barred = 0;
    for (size_t index = 0; index < count && barred == 0; index++) {
        barred =
            burgh_tag_is(object, rules[index].key, rules[index].values) ? rules[index].meaning : 0;
    }
    return barred;
}

static bool has_contraflow(const burgh_osm_object *object, const char *const *keys) {
    bool found = false;
    for (; *keys != NULL; keys++) {
        found |= strncmp(burgh_tag(object, *keys), "opposite", strlen("opposite")) == 0;
    }
    return found;
}

static void read_one_way(const burgh_osm_object *object, burgh_map_road *road) {
    static const char *const cycleways[] = {"cycleway", "cycleway:left", "cycleway:right", NULL};
    static const char *const busways[] = {"busway", "busway:left", "busway:right", NULL};
    bool implied = road->roundabout || burgh_tag_is(object, "highway", "motorway|motorway_link");
    bool reversed = burgh_tag_is(object, "oneway", "-1|reverse");
    uint8_t bound = reversed || burgh_tag_is(object, "oneway", "yes|true|1") ||
                            (implied && burgh_tag(object, "oneway")[0] == '\0')
                        ? BURGH_MODE_VEHICLES
                        : 0;
    if (burgh_tag_is(object, "oneway:bicycle", "no") || has_contraflow(object, cycleways)) {
        bound &= (uint8_t)~BICYCLE;
    }
    if (burgh_tag_is(object, "oneway:bus", "no") || burgh_tag_is(object, "oneway:psv", "no") ||
        has_contraflow(object, busways)) {
        bound &= (uint8_t)~BURGH_MODE_BUS;
    }
    bound |= burgh_tag_is(object, "oneway:bicycle", "yes") ? BICYCLE : 0;
    road->barred[reversed ? BURGH_DIRECTION_FORWARD : BURGH_DIRECTION_BACKWARD] |= bound;
}

/* `lanes` counts both directions. */
static void read_lanes(const burgh_osm_object *object, burgh_map_road *road) {
    int all = (int)burgh_tag_measure(object, "lanes", MAX_LANES) -
              (int)burgh_tag_measure(object, "lanes:both_ways", MAX_LANES);
    int said[2] = {(int)burgh_tag_measure(object, "lanes:forward", MAX_LANES),
                   (int)burgh_tag_measure(object, "lanes:backward", MAX_LANES)};
    for (int direction = 0; direction < 2; direction++) {
        int other = 1 - direction;
        int taken = said[other] > 0                                          ? said[other]
                    : (road->barred[other] & MOTORISED) == MOTORISED         ? 0
                    : road->barred[other] & ~road->barred[direction] & MOTOR ? 1
                    : road->barred[direction] & ~road->barred[other] & MOTOR
                        ? all - 1
                        : (all + direction) / 2;
        road->lanes[direction] = (uint8_t)(said[direction] > 0 ? said[direction]
                                           : all > 0           ? BURGH_MAX(all - taken, 1)
                                                               : 0);
    }
}

/* Kilometres an hour, from "50", "30 mph", or a country's rule such as "DE:urban". 0 for none. */
static double speed_of(const char *text) {
    static const struct {
        const char *word;
        double speed;
    } rules[] = {{"walk", 7},    {"living_street", 10}, {"zone20", 20},       {"zone:20", 20},
                 {"zone30", 30}, {"zone:30", 30},       {"bicycle_road", 30}, {"urban", 50},
                 {"rural", 90},  {"nsl_single", 97},    {"nsl_dual", 113},    {"motorway", 130},
                 {"none", 130}};
    double number = 0;
    if (burgh_tag_take_number(&text, &number)) {
        number *= strncmp(text, "mph", 3) == 0 ? 1.609344 : 1;
        return number > 0 && number <= MAX_KILOMETRES_AN_HOUR ? number : 0;
    }
    for (size_t index = 0; index < BURGH_COUNT(rules) && number == 0; index++) {
        number = strstr(text, rules[index].word) != NULL ? rules[index].speed : 0;
    }
    return number;
}

static float speed_limit_of(const burgh_osm_object *object) {
    static const char *const keys[] = {"maxspeed", "maxspeed:forward", "maxspeed:backward",
                                       "maxspeed:type", "source:maxspeed"};
    double speed = 0;
    for (size_t index = 0; index < BURGH_COUNT(keys) && speed == 0; index++) {
        speed = speed_of(burgh_tag(object, keys[index]));
    }
    return (float)((speed == 0 && burgh_tag_is(object, "highway", "living_street")
                        ? speed_of("living_street")
                        : speed) /
                   3.6);
}

/* A negative layer alone only says that something passes overhead. */
static int street_level(const burgh_osm_object *object) {
    int layer = burgh_tag_layer(object, "layer");
    if (burgh_tag_is(object, "tunnel", "building_passage")) {
        return 0;
    }
    if (burgh_tag_is_set(object, "tunnel") || burgh_tag_is(object, "location", "underground") ||
        (layer < 0 && burgh_tag_layer(object, "level") < 0)) {
        return layer < 0 ? layer : -1;
    }
    return layer > 0 ? layer : burgh_tag_is_set(object, "bridge");
}

static void read_street(const burgh_osm_object *object, const way_kind *kind,
                        burgh_map_traits *traits) {
    burgh_map_road *road = &traits->road;
    uint8_t usual = kind->barred | bars_of(object, way_bars, BURGH_COUNT(way_bars));
    if (burgh_tag_is(object, "motorroad", "yes") &&
        burgh_tag_is(object, "sidewalk", "yes|both|left|right")) {
        usual &= (uint8_t)~FOOT;
    }
    way_access ways[2] = {access_of(object, usual, ":forward"),
                          access_of(object, usual, ":backward")};
    uint8_t barred = ways[0].barred & ways[1].barred;
    barred |= kind->street_class == BURGH_STREET_MOTORWAY ? FOOT : 0;
    if (barred == BURGH_MODE_ALL && kind->street_class <= BURGH_STREET_SERVICE) {
        return;
    }
    *road = (burgh_map_road){.barred = {ways[0].barred, ways[1].barred},
                             .roundabout = burgh_tag_is(object, "junction", "roundabout|circular"),
                             .speed_limit = speed_limit_of(object)};
    read_one_way(object, road);
    read_lanes(object, road);
    traits->street_class = kind->street_class;
    if (kind->street_class == BURGH_STREET_PATH && (barred & MOTORISED) != MOTORISED) {
        traits->street_class = BURGH_STREET_SERVICE;
    } else if (kind->street_class > BURGH_STREET_SERVICE && (ways[0].local & MOTOR) &&
               !(barred & FOOT)) {
        traits->street_class = BURGH_STREET_RESIDENTIAL; /* It has no through traffic. */
    }
    traits->flags |= BURGH_TRAIT_STREET | (barred & FOOT ? BURGH_TRAIT_CLOSED : 0) |
                     (ways[0].for_residents & FOOT ? BURGH_TRAIT_PRIVATE : 0);
    traits->width = burgh_tag_measure(object, "width", MAX_WIDTH);
    bool is_fast = kind->street_class == BURGH_STREET_MAIN && (barred & FOOT) &&
                   !(barred & MOTOR) &&
                   (burgh_tag_is(object, "motorroad", "yes") ||
                    burgh_tag_is(object, "highway", "trunk|trunk_link"));
    traits->flags |= is_fast && traits->level == 0 ? BURGH_TRAIT_BARRIER : 0;
}

void burgh_map_road_read(const burgh_osm_object *object, burgh_map_traits *traits) {
    if (burgh_tag_is_set(object, "indoor")) {
        return;
    }
    traits->level = (int8_t)street_level(object);
    for (size_t index = 0; index < BURGH_COUNT(way_kinds); index++) {
        if (burgh_tag_is(object, way_kinds[index].key, way_kinds[index].values)) {
            read_street(object, &way_kinds[index], traits);
            return;
        }
    }
    uint8_t barrier = BURGH_TAGS_MEAN(object, barrier_rules);
    if (barrier != BURGH_NO_MEANING && traits->level == 0 && !burgh_tag_is_set(object, "covered")) {
        traits->flags |= BURGH_TRAIT_BARRIER | (barrier == GATED ? BURGH_TRAIT_GATED : 0);
    }
}

void burgh_map_road_node_read(const burgh_osm_object *object, burgh_map_traits *traits) {
    if (burgh_tag_is_set(object, "barrier")) {
        uint8_t usual = burgh_tag_is(object, "access", ALLOWED) &&
                                !burgh_tag_is(object, "barrier", "bollard|block")
                            ? 0
                            : bars_of(object, node_bars, BURGH_COUNT(node_bars));
        way_access gate = access_of(object, usual, "");
        /* Those who live behind a private gate have its key. */
        gate.barred &= (uint8_t) ~(
            gate.for_residents & FOOT && !burgh_tag_is(object, "barrier", "wall|fence") ? FOOT : 0);
        traits->road.barred[0] = traits->road.barred[1] = gate.barred;
        traits->flags |= (gate.barred != 0 ? BURGH_TRAIT_BARRIER : 0) |
                         (gate.for_residents & FOOT ? BURGH_TRAIT_PRIVATE : 0);
    }
    if (burgh_tag_is(object, "highway", "traffic_signals|give_way|stop")) {
        const char *key = burgh_tag_is_set(object, "traffic_signals:direction")
                              ? "traffic_signals:direction"
                              : "direction";
        traits->flags |= burgh_tag_is(object, "highway", "traffic_signals") ? BURGH_TRAIT_SIGNAL
                                                                            : BURGH_TRAIT_GIVE_WAY;
        traits->road.bound[BURGH_DIRECTION_FORWARD] =
            burgh_tag_is(object, key, "backward") ? 0 : BURGH_MODE_VEHICLES;
        traits->road.bound[BURGH_DIRECTION_BACKWARD] =
            burgh_tag_is(object, key, "forward") ? 0 : BURGH_MODE_VEHICLES;
    }
}

static bool lists(const char *values, const char *word) {
    size_t length = strlen(word);
    for (; *values != '\0'; values += strcspn(values, "; "), values += strspn(values, "; ")) {
        if (strcspn(values, "; ") == length && strncmp(values, word, length) == 0) {
            return true;
        }
    }
    return false;
}

bool burgh_map_turn_read(const burgh_osm_object *object, burgh_map_traits *traits) {
    static const struct {
        const char *key, *exception;
        uint8_t modes;
    } users[] = {{"restriction", "vehicle", BURGH_MODE_VEHICLES},
                 {"restriction:motor_vehicle", "motor_vehicle", MOTORISED},
                 {"restriction:motorcar", "motorcar", MOTOR},
                 {"restriction:bus", "bus", BURGH_MODE_BUS},
                 {"restriction:psv", "psv", BURGH_MODE_BUS},
                 {"restriction:bicycle", "bicycle", BICYCLE}};
    const char *rule = "";
    uint8_t bound = 0;
    for (size_t index = 0; index < BURGH_COUNT(users); index++) {
        if (rule[0] == '\0') {
            rule = burgh_tag(object, users[index].key);
            bound = users[index].modes;
        }
    }
    for (size_t index = 0; index < BURGH_COUNT(users); index++) {
        bound &= (uint8_t) ~(
            lists(burgh_tag(object, "except"), users[index].exception) ? users[index].modes : 0);
    }
    bool only = strncmp(rule, "only_", 5) == 0;
    traits->flags = only ? BURGH_TRAIT_ONLY_TURN : BURGH_TRAIT_NO_TURN;
    traits->road.bound[0] = traits->road.bound[1] = bound;
    return burgh_tag_is(object, "type", "restriction") && bound != 0 &&
           (only || strncmp(rule, "no_", 3) == 0) && strstr(rule, "_on_red") == NULL;
}
