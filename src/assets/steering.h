/* Steering assets to and from JSON values.
 *
 *     {"name": "flock", "merger": "combine_velocities", "mover": {"kind": "flying"},
 *      "neighbours": [{"name": "near", "count": 7}], "rays": ["down"],
 *      "behaviours": ["wander", {"kind": "cohesion", "group": "near", "weight": 0.5}],
 *      "components": {"Body": {"speed": 12}}}
 *
 * A part is its kind, or an object with a kind, a name, a group and the kind's parameters. */
#ifndef BURGH_ASSETS_STEERING_H
#define BURGH_ASSETS_STEERING_H

#include "assets/form.h"

#include <burgh/steer.h>

/* The key of an asset under which the parts of one role stand. */
typedef struct burgh_role_key {
    const char *key;
    const char *noun;
    const char *usual_kind; /* Taken when a part names none. Optional. */
    bool is_list;
} burgh_role_key;

/* By role, up to BURGH_ROLE_COMPONENT. */
extern const burgh_role_key burgh_role_keys[BURGH_ROLE_COMPONENT];
extern const burgh_form burgh_steering_form;

burgh_status burgh_steering_read(burgh_world *world, const burgh_node *node, burgh_error *error);

/* The asset of that name. Fails at `node`, if there is one, with the nearest name. */
burgh_status burgh_steering_look_up(const burgh_world *world, const char *name,
                                    const burgh_node *node, const burgh_steering_def **def,
                                    burgh_error *error);

/* Reads the keys "steering", an asset's name, and "overrides", {"part": {"parameter": 1}}, of the
 * object that describes an entity or a prefab. */
burgh_status burgh_steering_read_choice(burgh_world *world, const burgh_node *node,
                                        burgh_entity entity, burgh_error *error);

/* The JSON of an asset with some changes laid over it. This and the next two give NULL when memory
 * runs out. */
json_t *burgh_steering_amended(const burgh_world *world, const burgh_steering_def *present,
                               const json_t *changes);
json_t *burgh_steering_write(const burgh_world *world, const burgh_steering_def *def);

/* Adds the schemas that burgh_steering_form refers to, and "steering" itself, to `definitions`,
 * which it takes over and returns. */
json_t *burgh_steering_add_schemas(json_t *definitions, const burgh_world *world);

#endif
