/** @file
 * Finding the way: the street graph and its routes, walkers that get round walls, and flow fields.
 *
 * Calls that take a const world also work in jobs whose system declares that it reads the resource
 * they ask about. The others are not for jobs unless they say so. Calls that add something install
 * what they need. */
#ifndef BURGH_NAV_H
#define BURGH_NAV_H

#include <burgh/ecs.h>

#ifdef __cplusplus
extern "C" {
#endif

/** @name Names of components
 * For burgh_component_find.
 * @{ */
#define BURGH_WALKER_COMPONENT "Walker"
/** @} */

/** @name The street graph
 * A world has one graph, which either you or a town fills.
 *
 * A town cuts each of its own streets (town.h) that may be walked into straight pieces that meet
 * only at their ends. Each piece is a street here, with the class, width and level of the town's
 * street, and its id as `host_id`. A piece keeps its number until a commit changes it. You may read
 * a town's graph, weigh it and ask it for routes, but once the town has had a street,
 * burgh_street_add and burgh_street_remove fail with ACCESS. The other way round,
 * burgh_town_street_add fails with MISMATCH once you have added a street here.
 * @{ */

#define BURGH_STREETS_RESOURCE "nav.streets" /**< The graph's resource, for a system's terms. */
#define BURGH_MAX_STREETS 16777215           /**< Ever added to one world. */
#define BURGH_MAX_STREET_LENGTH 100000       /**< Metres. */
#define BURGH_MAX_STREET_REACH 1000000       /**< Metres from the origin, along either axis. */

/** Streets count from 1, in the order in which they were added, and 0 is none. A number is state
 * and never comes to mean another street, so you may keep it in components. A town that lays the
 * very same piece again, with the same two points and level, gives it its old number. */
typedef uint32_t burgh_street;

/** Where streets end. Junctions are numbered as streets are. */
typedef uint32_t burgh_junction;

/** What a street is for. It gives the default width, and in a town the traffic. */
typedef enum burgh_street_class {
    BURGH_STREET_RESIDENTIAL = 0, /**< 8 m wide. */
    BURGH_STREET_PATH = 1,        /**< 3 m. No motor traffic: footways, steps, precincts. */
    BURGH_STREET_SERVICE = 2,     /**< 4 m. Drives, alleys and tracks. */
    BURGH_STREET_SECONDARY = 3,   /**< 11 m. Links districts. */
    BURGH_STREET_MAIN = 4,        /**< 14 m. */
    BURGH_STREET_MOTORWAY = 5     /**< 20 m. One carriageway. */
} burgh_street_class;

/** The flags of a street. */
enum {
    /** Nobody may walk it, so routes, parts and burgh_street_nearest pass it over. */
    BURGH_STREET_CLOSED = 1
};

/** A street runs between two junctions and can be walked both ways. Streets meet only at their
 * ends. Two ends share a junction when they are at the same millimetre and have the same id. */
typedef struct burgh_street_def {
    uint32_t struct_size;
    uint32_t point_count;       /**< 2 to 65535. */
    const burgh_point2 *points; /**< With both ends. Kept to the millimetre. */
    uint64_t host_id;           /**< Your own name for it. Need not be unique. */
    uint64_t start_id;          /**< Optional: your own name for the junction at its start. */
    uint64_t end_id;            /**< Likewise, at its end. */
    burgh_street_class street_class;
    uint32_t flags; /**< BURGH_STREET_CLOSED or 0. */
    float width;    /**< Metres, up to 200. Default: by class. */
    int32_t level;  /**< -127 to 127: above 0 on a bridge, below 0 underground. */
} burgh_street_def;

/** A street as the graph holds it. */
typedef struct burgh_street_info {
    uint64_t host_id;
    burgh_junction start, end;
    burgh_street_class street_class;
    uint32_t flags;
    float width;  /**< Metres. */
    float length; /**< Metres, rounded up to a centimetre. */
    int32_t level;
    uint32_t point_count;
} burgh_street_info;

/** A junction as the graph holds it. */
typedef struct burgh_junction_info {
    uint64_t host_id; /**< The `start_id` or `end_id` of its streets. */
    burgh_point2 position;
} burgh_junction_info;

/** A spot on a street, such as where a door joins it. */
typedef struct burgh_place {
    burgh_street street;
    float offset; /**< Metres from the street's start. Beyond an end counts as that end. */
} burgh_place;

/** The graph as a whole. */
typedef struct burgh_streets_summary {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t revision;            /**< Goes up with each street added, closed, opened or removed. */
    double length;                /**< Metres, of all streets. */
    burgh_point2 minimum;         /**< The south-west corner of their centre lines. */
    burgh_point2 maximum;         /**< The north-east corner. */
    burgh_street last_street;     /**< The highest number so far. */
    burgh_junction last_junction; /**< Likewise. */
    uint32_t street_count;        /**< Not counting those that were removed. */
    uint32_t main_part;           /**< The longest connected part, or 0. */
} burgh_streets_summary;

/** Adds the street graph, with no streets yet. */
BURGH_API burgh_status burgh_streets_install(burgh_world *world, burgh_error *error);

/** Adds a street. `street` may be NULL. Fails with INVALID_ARGUMENT for a value out of range or a
 * street with no length, LIMIT, or ACCESS if the graph is a town's. */
BURGH_API burgh_status burgh_street_add(burgh_world *world, const burgh_street_def *def,
                                        burgh_street *street, burgh_error *error);

/** Removes a street. Fails with NOT_FOUND, or ACCESS if the graph is a town's. */
BURGH_API burgh_status burgh_street_remove(burgh_world *world, burgh_street street,
                                           burgh_error *error);

/** Sets or clears a street's BURGH_STREET_CLOSED. It keeps its number and its factors. Fails as
 * burgh_street_remove does. */
BURGH_API burgh_status burgh_street_set_closed(burgh_world *world, burgh_street street, bool closed,
                                               burgh_error *error);

/** Gives the totals, at once. With no graph they are zero. */
BURGH_API burgh_status burgh_streets_summarise(const burgh_world *world,
                                               burgh_streets_summary *summary, burgh_error *error);

/** False if there is no such street, or it was removed. `info` may be NULL. */
BURGH_API bool burgh_street_describe(const burgh_world *world, burgh_street street,
                                     burgh_street_info *info);

/** False if there is no such junction. One outlasts its streets. `info` may be NULL. */
BURGH_API bool burgh_junction_describe(const burgh_world *world, burgh_junction junction,
                                       burgh_junction_info *info);

/** Writes up to `capacity` of a street's points, and returns how many it has: 0 if it is gone. */
BURGH_API uint32_t burgh_street_points(const burgh_world *world, burgh_street street,
                                       burgh_point2 *points, uint32_t capacity);

/** Where a place is, and the unit direction of its street there. Either output may be NULL. False
 * if the street is gone. */
BURGH_API bool burgh_place_locate(const burgh_world *world, burgh_place place,
                                  burgh_point2 *position, burgh_vector2 *direction);

/** The connected part that a street is in: a route joins two streets exactly when theirs is the
 * same. 0 for one that is closed or gone. Any edit may renumber the parts. */
BURGH_API uint32_t burgh_street_part(const burgh_world *world, burgh_street street);

/** Whether to consider a place, which is at `position`. The answer must follow from state alone. */
typedef bool burgh_place_filter_function(burgh_place place, burgh_point2 position, void *context);

/** What burgh_street_nearest looks for. */
typedef struct burgh_nearest_def {
    uint32_t struct_size;
    uint32_t part; /**< Only streets in this connected part. Default: any. */
    burgh_point2 position;
    double max_distance; /**< Metres. Default: no limit. */
    /** Optional. Asked about each street's nearest place only. */
    burgh_place_filter_function *filter;
    void *context; /**< For the filter. */
} burgh_nearest_def;

/** The nearest place on an open street; of equals, the one on the lowest street. False if none. */
BURGH_API bool burgh_street_nearest(const burgh_world *world, const burgh_nearest_def *def,
                                    burgh_place *place);

/** @} */

/** @name Routes
 * A street costs its length in whole centimetres, times its factor in the chosen weighting. A route
 * is a cheapest way, and depends only on the streets and their factors, even where ways tie.
 * @{ */

/** A weighting is a factor for each street. */
enum {
    BURGH_WEIGHTING_SHORTEST = 0, /**< Every factor is 1. */
    BURGH_WEIGHTING_CLEANEST = 1, /**< A town sets these factors from its air. */
    BURGH_MAX_WEIGHTINGS = 4      /**< The rest are yours. */
};

/** A street's factor. It is clamped to between 1 and 64, and rounded to a 256th. The function may
 * read the graph, but not change it or ask for a route. */
typedef float burgh_street_factor_function(burgh_street street, void *context);

/** Sets a weighting by asking about each open street in order. Streets added later have the factor
 * 1, but when a town cuts a street in two, both halves keep its factors. Also in a system that is
 * called once, and declares that it writes the streets. Fails with INVALID_ARGUMENT for the
 * shortest weighting, or one past the last. */
BURGH_API burgh_status burgh_streets_weigh(burgh_world *world, uint32_t weighting,
                                           burgh_street_factor_function *factor, void *context,
                                           burgh_error *error);

/** Builds the index that makes routes fast, now. A stepping world does so by itself once it has
 * been asked for enough routes. It changes no route and no state. */
BURGH_API burgh_status burgh_streets_prepare(burgh_world *world, burgh_error *error);

/** A way between two places. */
typedef struct burgh_route {
    burgh_place from, to;
    /** The streets in order, from that of `from` to that of `to`. One that is walked from its end
     * towards its start is negated. They belong to the world, and last until this thread next asks
     * it for a route, or until a restore or a load. */
    const int32_t *legs;
    uint32_t leg_count; /**< At least 1. */
    float length;       /**< Metres. */
    uint64_t cost;      /**< Centimetres, each counted at its street's factor. */
} burgh_route;

/** Finds the cheapest route. `job` is the job that asks, or NULL outside a step. Fails at once with
 * NOT_FOUND if no way joins the places, or a street of theirs is closed or gone. Fails with
 * INVALID_ARGUMENT for a weighting past the last, or LIMIT for a cost above 171,000 km. */
BURGH_API burgh_status burgh_route_find(const burgh_world *world, const burgh_job *job,
                                        burgh_place from, burgh_place to, uint32_t weighting,
                                        burgh_route *route, burgh_error *error);

/** Writes up to `capacity` of the points along `leg_count` legs of a route, from `first_leg` on,
 * and returns how many there are, or 0 if one of those streets is gone. It reads the route's places
 * and legs only, so you may put one together from your own copy. `side` runs from -1, the walker's
 * left edge of each street, through 0, its centre line, to 1, the right edge. It knows nothing of
 * walls, and in a town only the metre to either side of the centre line is sure to be clear. */
BURGH_API uint32_t burgh_route_points(const burgh_world *world, const burgh_route *route,
                                      uint32_t first_leg, uint32_t leg_count, float side,
                                      burgh_point2 *points, uint32_t capacity);

/** @} */

/** @name Walkers
 * @{ */

/** The component `Walker`: an agent that finds its way round walls to a goal, avoids others, and
 * stays there. Set it again to change the goal. It keeps the agent's Body and Path up to date. One
 * that has no way to its goal waits for the walls to change, and adds to the counter
 * "warning.walker_has_no_way". */
typedef struct burgh_walker {
    burgh_point2 goal;
    float speed;  /**< Metres a second, with nobody in the way: 0 to 100. The prefab's is 1.34. */
    float radius; /**< Metres, 1/128 to 50. The prefab's is 0.2. */
    bool leave;   /**< It is removed on arrival. */
    uint8_t reserved[7];
} burgh_walker;

/** Adds steering, the component `Walker` and the prefab `walker`. An entity made from the prefab
 * needs only a Transform and a Walker of its own. Fails with ALREADY_EXISTS if a component of yours
 * has that name. */
BURGH_API burgh_status burgh_walker_install(burgh_world *world, burgh_error *error);

/** A new walker. */
typedef struct burgh_walker_def {
    uint32_t struct_size;
    bool leave; /**< It is removed on arrival. */
    uint8_t reserved[3];
    burgh_point2 position, goal;
    float speed;  /**< As in burgh_walker. Default 1.34 m/s. */
    float radius; /**< As in burgh_walker. Default 0.2 m. */
} burgh_walker_def;

/** Makes a walker that faces its goal, as an entity of the world. `entity` may be NULL. Fails with
 * INVALID_ARGUMENT for a value out of range, or as burgh_walker_install does. */
BURGH_API burgh_status burgh_walker_create(burgh_world *world, const burgh_walker_def *def,
                                           burgh_entity *entity, burgh_error *error);

/** @} */

/** @name Flow fields
 * A flow field gives the way to the nearest of its goals from everywhere in a rectangle, round
 * walls and costly ground, for any number of agents at once. The steering behaviour
 * "follow_flow_field" follows the one named by its parameter "field". Fields are state, and are
 * worked out again in the tick after the walls change.
 * @{ */

#define BURGH_FLOW_FIELDS_RESOURCE "nav.flow_fields" /**< For a system's terms. */
#define BURGH_MAX_FLOW_FIELD_SIDE 4096               /**< Cells. */

/** A flow field. */
typedef struct burgh_flow_field_def {
    uint32_t struct_size;
    uint32_t goal_count;
    const burgh_point2 *goals; /**< At least one, and all within the rectangle. */
    const char *name;          /**< Shorter than BURGH_NAME_SIZE, and not empty. */
    /** Optional: what a metre in each cell counts as, from 1 to 1000, row by row from the south. */
    const float *costs;
    burgh_point2 origin; /**< The rectangle's south-west corner. */
    uint32_t columns;    /**< Cells along x: 2 to BURGH_MAX_FLOW_FIELD_SIDE. */
    uint32_t rows;       /**< Likewise, along y. */
    float cell_size;     /**< Metres, 0.01 to 1000. Default 0.25. Keep it under a door's width. */
    float radius;        /**< Metres: how far agents should keep from walls. Default 0.25. */
    int32_t level;       /**< Of the walls that count. */
    uint32_t reserved;
} burgh_flow_field_def;

/** What a flow field says at one position. */
typedef struct burgh_flow {
    burgh_vector2 direction; /**< A unit vector. Zero within about a cell of a goal. */
    float cost;              /**< Metres still to go, each counted at its cost. */
} burgh_flow;

/** Adds steering, the resource and the behaviour. */
BURGH_API burgh_status burgh_flow_fields_install(burgh_world *world, burgh_error *error);

/** Adds a field, or replaces the one of that name, and works it out now. Fails with
 * INVALID_ARGUMENT for a value out of range, or a goal outside the field. */
BURGH_API burgh_status burgh_flow_field_define(burgh_world *world, const burgh_flow_field_def *def,
                                               burgh_error *error);

/** Removes a field. Those who followed it get no wish from it. Fails with NOT_FOUND. */
BURGH_API burgh_status burgh_flow_field_remove(burgh_world *world, const char *name,
                                               burgh_error *error);

/** Reads a field. False if there is no such field, the position is outside it, or no way leads to a
 * goal. A job must also declare that it reads the walls. */
BURGH_API bool burgh_flow_field_sample(const burgh_world *world, const char *name,
                                       burgh_point2 position, burgh_flow *flow);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
