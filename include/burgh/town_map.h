/** @file
 * The part of town.h on a town's streets, buildings and chimneys. */
#ifndef BURGH_TOWN_MAP_H
#define BURGH_TOWN_MAP_H

#include <burgh/nav.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The furthest that a point may be from the origin, along either axis. */
#define BURGH_TOWN_MAX_METRES 100000.0

/** @name The builder
 * Add and remove things before or while the world runs, then call burgh_town_commit once.
 * @{ */

/** Ways of getting about, as bits: `1 << mode` for each burgh_travel_mode. */
enum {
    BURGH_MODE_WALK = 1,
    BURGH_MODE_BICYCLE = 2,
    BURGH_MODE_MOTOR = 4, /**< Cars, vans and lorries. */
    BURGH_MODE_BUS = 8,
    BURGH_MODE_VEHICLES = 14, /**< All but walking. */
    BURGH_MODE_ALL = 15
};

/** Indices of a street's two directions. */
enum {
    BURGH_DIRECTION_FORWARD = 0, /**< From its first point towards its last. */
    BURGH_DIRECTION_BACKWARD = 1
};

/** What a rule says to those who come along a street to one of its points. */
typedef enum burgh_street_rule_kind {
    BURGH_RULE_SIGNAL = 0,   /**< Traffic lights, at a junction or at the line before one. */
    BURGH_RULE_GIVE_WAY = 1, /**< A sign to give way or to stop. */
    BURGH_RULE_NO_ENTRY = 2, /**< They cannot pass: a locked gate, a bollard. */
    BURGH_RULE_NO_TURN = 3   /**< They may not turn into the way `to`. */
} burgh_street_rule_kind;

/** A rule at a point of a street. */
typedef struct burgh_street_rule {
    uint32_t point;   /**< An index into the street's points. */
    uint8_t kind;     /**< A burgh_street_rule_kind. */
    uint8_t modes[2]; /**< Whom it binds, in each direction. */
    uint8_t reserved;
    uint64_t to;  /**< Of a turn: a street's `way`. The street's own forbids turning round. */
    uint64_t via; /**< Of a turn: a `way` that is driven between this point and `to`, or 0. */
} burgh_street_rule;

/** A street. Streets join wherever they share a point, on any level, and wherever they cross or end
 * on one another on the same level. Where a street on level 0 meets a building, the walls open for
 * it. A commit cuts the streets that may be walked into the graph of nav.h, which is then the
 * town's: you may read it, but not add to it or remove from it. */
typedef struct burgh_town_street_def {
    uint32_t struct_size;
    burgh_street_class street_class; /**< Sets what its traffic emits. Nobody walks a motorway. */
    uint64_t id;
    const burgh_point2 *points; /**< The centre line, up to 1000 km long. */
    const char *name;           /**< Optional. Any name here may have up to 4096 bytes. */
    uint32_t point_count;       /**< 2 to 65535. */
    int32_t level;              /**< -8 to 8: 0 is the ground, above are bridges, below tunnels. */
    float width;                /**< Metres, up to 100. Default: by class. */
    uint32_t flags;             /**< BURGH_STREET_CLOSED if it only emits, or 0. */
    uint64_t way; /**< The id that the pieces of one way of a map share. Default: `id`. */
    const burgh_street_rule *rules; /**< Optional. */
    uint32_t rule_count;            /**< Up to 65535. */
    float speed_limit;              /**< Metres a second, up to 100. Default: by class. */
    /** For motor vehicles in each direction, up to 16. Default: by class, and 0 where none go. */
    uint8_t lanes[2];
    /** The modes that may not go in each direction, so a one-way street bars BURGH_MODE_VEHICLES
     * from going backward. A path always bars motor vehicles and buses, and a motorway walkers and
     * bicycles. A street that can be walked one way can be walked both ways. */
    uint8_t barred[2];
    uint8_t closed;  /**< The modes that are kept out for now: see burgh_town_street_set_closed. */
    bool roundabout; /**< It is a part of one, and so has the right of way. */
    /** Two such streets join only where they share a point, as the ways of a survey do. */
    bool joins_at_points;
    bool no_doors; /**< No door opens on it. */
    /** Whether the next three are given. If not, they are assumed from the class, and from who may
     * drive here. */
    bool traffic_known;
    uint8_t reserved[3];
    float vehicles_per_day;    /**< In both directions together, up to 1e6. */
    float lorry_share;         /**< Of those vehicles, 0 to 1. */
    float grams_per_km_second; /**< Up to 1e6. Above 0, it is emitted whatever the vehicles. */
} burgh_town_street_def;

/** Adds a street. Fails with ALREADY_EXISTS, INVALID_ARGUMENT for a value out of range, or MISMATCH
 * if you have used burgh_street_add in this world. */
BURGH_API burgh_status burgh_town_street_add(burgh_world *world, const burgh_town_street_def *def,
                                             burgh_error *error);

/** Puts `def` in place of the street with its id. Read the street back, change what you will, and
 * pass that: lanes, a speed limit and bars that were the defaults then follow its class. Fails with
 * NOT_FOUND, or INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_town_street_change(burgh_world *world,
                                                const burgh_town_street_def *def,
                                                burgh_error *error);

/** Keeps those modes out of a street from the next commit, until it is called again with others,
 * or with 0 to open the street. Fails with NOT_FOUND, or INVALID_ARGUMENT for an unknown mode. */
BURGH_API burgh_status burgh_town_street_set_closed(burgh_world *world, uint64_t id, uint32_t modes,
                                                    burgh_error *error);

/** Removes a street. It stops emitting now, and is walked until the next commit. Fails with
 * NOT_FOUND. */
BURGH_API burgh_status burgh_town_street_remove(burgh_world *world, uint64_t id,
                                                burgh_error *error);

/** What a building is for. */
typedef enum burgh_building_use {
    BURGH_USE_HOME = 0,     /**< People live here. */
    BURGH_USE_SHOP = 1,     /**< People shop and work here. */
    BURGH_USE_WORK = 2,     /**< Offices, hospitals, public buildings. */
    BURGH_USE_SCHOOL = 3,   /**< Pupils and some workers come here. */
    BURGH_USE_INDUSTRY = 4, /**< People work here, and it emits by its footprint. */
    BURGH_USE_PARK = 5,     /**< Open ground with no walls, where people stroll and walk dogs. */
    BURGH_USE_OTHER = 6,    /**< Sheds, garages, towers: they have walls, and nobody goes there. */
    BURGH_USE_MIXED = 7     /**< A shop on the ground floor, and homes above. */
} burgh_building_use;

/** A building or a park. */
typedef struct burgh_building_def {
    uint32_t struct_size;
    burgh_building_use use;
    uint64_t id;
    /** Rings one after another, each in either direction, with or without its closing point. A
     * ring inside another is a courtyard. */
    const burgh_point2 *points;
    const uint32_t *ring_sizes; /**< Points in each ring, at least 3. NULL for a single ring. */
    const char *name;           /**< Optional. */
    const burgh_point2 *door;   /**< Optional: the door goes as near here as leads to a street. */
    uint32_t point_count;       /**< In all the rings: 3 to 65535. */
    uint32_t ring_count;        /**< Of `ring_sizes`: up to 1024. */
    float levels;               /**< Storeys, up to 200. Default: by use and footprint. */
    float height; /**< Metres, up to 1000. Default 3 a storey. Gives `levels` if that is 0. */
    /** The most who may live, work and go to school here, if its use has room for that. Each is up
     * to 1e6, or 0 to go by its floor area, and is read back as it was given. */
    uint32_t residents, jobs, pupils;
    bool no_walls; /**< One may walk under it: a canopy, or a building on stilts. */
    uint8_t reserved[3];
} burgh_building_def;

/** Adds a building, as an entity whose Transform is a point inside it. `building` may be NULL.
 * Fails with ALREADY_EXISTS, or INVALID_ARGUMENT for a value out of range or an outline that
 * encloses no ground. */
BURGH_API burgh_status burgh_building_add(burgh_world *world, const burgh_building_def *def,
                                          burgh_entity *building, burgh_error *error);

/** Puts `def` in place of the building with its id, which keeps its entity and its households.
 * Staff and pupils leave if it no longer has a floor for them. Read the building back, change what
 * you will, and pass that: a height that was the default then follows the levels. It has no door
 * until the next commit. Fails with NOT_FOUND, or as burgh_building_add does. */
BURGH_API burgh_status burgh_building_change(burgh_world *world, const burgh_building_def *def,
                                             burgh_error *error);

/** Removes a building at the next commit, after which its id is free again. Its households move to
 * homes nearby, or leave town if no home has a way to the streets. Whoever is in it, or on the way
 * to it, goes home. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_building_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** A chimney, which emits into the first air layer. field.h has every other kind of source. */
typedef struct burgh_chimney_def {
    uint32_t struct_size;
    float height; /**< Metres above the ground, 0 to 1000. */
    uint64_t id;
    burgh_point2 position;
    double grams_per_second; /**< 0 to 1e6. */
    const char *name;        /**< Optional. */
    float diameter;          /**< Metres, up to 100. 0 if it is not known, as for the next two. */
    float exit_temperature;  /**< Kelvin, up to 2000. */
    float exit_velocity;     /**< Metres a second, up to 300. */
    bool assumed;            /**< What it emits is a guess, and is marked so wherever it shows. */
    uint8_t reserved[3];
} burgh_chimney_def;

/** Adds a chimney, which emits from the next commit once the air has started. Fails with
 * ALREADY_EXISTS, or INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_chimney_add(burgh_world *world, const burgh_chimney_def *def,
                                         burgh_error *error);

/** Removes a chimney, which stops emitting now. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_chimney_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** A line that no door's way to the streets may cross: a railway, a bank, a fence. So is every
 * motorway on the ground. It is no wall, and a street may cross it. */
typedef struct burgh_barrier_def {
    uint32_t struct_size;
    uint32_t point_count; /**< 2 to 65535. */
    uint64_t id;
    const burgh_point2 *points;
    bool has_gates; /**< A way may cross it if there is no other. */
    uint8_t reserved[7];
} burgh_barrier_def;

/** Adds a barrier. Fails with ALREADY_EXISTS, or INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_barrier_add(burgh_world *world, const burgh_barrier_def *def,
                                         burgh_error *error);

/** Removes a barrier. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_barrier_remove(burgh_world *world, uint64_t id, burgh_error *error);

/** Brings the street graph, doors, walls, sources and trips in line with the edits so far. The
 * walls and sources that it makes have ids from 0xB000000000000000 up. Fails with LIMIT if the
 * graph is full. After a failure the edits are kept, some of them done: call it again before the
 * next step. */
BURGH_API burgh_status burgh_town_commit(burgh_world *world, burgh_error *error);

/** Where the map is on Earth, and whose it is. */
typedef struct burgh_town_origin_def {
    uint32_t struct_size;
    bool on_earth; /**< Whether the longitude and latitude are known. */
    uint8_t reserved[3];
    double longitude;   /**< Degrees, -180 to 180: of the place where x and y are 0. */
    double latitude;    /**< Degrees, -90 to 90. */
    const char *name;   /**< Optional: what to call the town. */
    const char *credit; /**< Optional: a line that pictures of the map must show. */
} burgh_town_origin_def;

/** Sets the origin, which moves nothing. Fails with INVALID_ARGUMENT for a value out of range. */
BURGH_API burgh_status burgh_town_set_origin(burgh_world *world,
                                             const burgh_town_origin_def *origin,
                                             burgh_error *error);

/** @} */

/** @name Reading the map back
 * Set `struct_size` in what is to be filled. A def comes back with its defaults filled in, and with
 * texts that are never NULL. Its pointers lead into the world, and last until the next edit,
 * commit, restore or load. Removing a thing moves the last of its kind to its index.
 * @{ */

/** Gives what burgh_town_set_origin set. False if the world has no town. */
BURGH_API bool burgh_town_get_origin(const burgh_world *world, burgh_town_origin_def *origin);

/** Gives a street as it was added. False past the last. */
BURGH_API bool burgh_town_street_at(const burgh_world *world, uint32_t index,
                                    burgh_town_street_def *def);

/** The same by id. False if there is none. */
BURGH_API bool burgh_town_street_find(const burgh_world *world, uint64_t id,
                                      burgh_town_street_def *def);

/** Finds the street under a cursor: of those whose edge is within `reach` metres, the one with the
 * nearest centre line, on any level. False if there is none. `id` may be NULL. */
BURGH_API bool burgh_town_street_pick(const burgh_world *world, burgh_point2 position, double reach,
                                      uint64_t *id);

/** Gives a building or a park. `door` is where the door was put, or NULL if there is no way to the
 * streets. Rings have no closing point. One that was removed is listed until the next commit.
 * `entity` may be NULL. False past the last. */
BURGH_API bool burgh_building_at(const burgh_world *world, uint32_t index, burgh_building_def *def,
                                 burgh_entity *entity);

/** The same by entity. False if that is not a building. */
BURGH_API bool burgh_building_describe(const burgh_world *world, burgh_entity building,
                                       burgh_building_def *def);

/** The building with that id, or no entity. */
BURGH_API burgh_entity burgh_building_find(const burgh_world *world, uint64_t id);

/** The building or park under a cursor, the smallest if there are several, or no entity. */
BURGH_API burgh_entity burgh_building_pick(const burgh_world *world, burgh_point2 position);

/** Gives a chimney as it was added. False past the last. */
BURGH_API bool burgh_chimney_at(const burgh_world *world, uint32_t index, burgh_chimney_def *def);

/** The same by id. False if there is none. */
BURGH_API bool burgh_chimney_find(const burgh_world *world, uint64_t id, burgh_chimney_def *def);

/** Gives a barrier as it was added. False past the last. */
BURGH_API bool burgh_barrier_at(const burgh_world *world, uint32_t index, burgh_barrier_def *def);

/** A straight piece of street, and how many trips have set out to pass along it. */
typedef struct burgh_footfall {
    burgh_point2 from, to;
    uint32_t trips;
    int32_t level;
} burgh_footfall;

/** Gives the piece that is street `index + 1` of the graph. A piece that an edit has removed keeps
 * its index and its count, and burgh_street_describe tells it apart. If the very same piece is laid
 * again, it carries on from there. False past the last. */
BURGH_API bool burgh_footfall_at(const burgh_world *world, uint32_t index,
                                 burgh_footfall *footfall);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
