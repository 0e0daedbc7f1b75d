/* Steering assets to and from JSON. */
#include "support/check.h"
#include "support/quoted.h"

#include <burgh/assets.h>
#include <burgh/steer.h>

static const char flock[] = QUOTED({
    "name": "flock",
    "mover": {"kind": "flying", "wrap_size": [100, 80]},
    "neighbours": [{"name": "near", "count": 5, "distance": 8}],
    "behaviours": ["go-forward", {"kind": "cohesion", "group": "near", "weight": 0.25}],
    "components": {"Body": {"speed": 9}}});

static burgh_world *world_with(const char *asset) {
    burgh_world *world;
    assert_ok(burgh_world_create(NULL, &world, &error));
    assert_ok(burgh_steering_from_json(world, &(burgh_json){.text = asset}, &error));
    return world;
}

static void json_defines_the_same_asset_as_c(void **state) {
    (void)state;
    const burgh_steering_part parts[] = {
        {.kind = "go_forward"},
        {.kind = "cohesion", .group = "near", BURGH_PARAMETERS({.name = "weight", .number = 0.25})},
        {BURGH_ROLE_MOVER, .kind = "flying",
         BURGH_PARAMETERS({.name = "wrap_size", .number = 100},
                          {.name = "wrap_size", .number = 80, .item = 1})},
        {BURGH_ROLE_NEIGHBOURS, .kind = "nearest", .name = "near",
         BURGH_PARAMETERS({.name = "count", .number = 5}, {.name = "distance", .number = 8})},
        {BURGH_ROLE_COMPONENT, .kind = "Body", BURGH_PARAMETERS({.name = "speed", .number = 9})},
    };
    burgh_world *from_c, *from_json = world_with(flock);
    assert_ok(burgh_world_create(NULL, &from_c, &error));
    assert_ok(burgh_steering_define(from_c,
                                    BURGH_DEF(burgh_steering_def, .name = "flock", .parts = parts,
                                              .part_count = BURGH_COUNT(parts)),
                                    &error));
    assert_int_equal(burgh_world_hash(from_json), burgh_world_hash(from_c));
    burgh_world_destroy(from_c);
    burgh_world_destroy(from_json);
}

static void an_exported_asset_reads_back_as_it_was(void **state) {
    (void)state;
    char *first, *second;
    burgh_world *world = world_with(flock);
    assert_ok(burgh_steering_to_json(world, "flock", &first, &error));
    assert_contains(first, "\"wrap_size\": [100, 80, 0]");
    assert_contains(first, "\"group\": \"near\"");
    burgh_world *again = world_with(first);
    assert_ok(burgh_steering_to_json(again, "flock", &second, &error));
    assert_string_equal(first, second);
    burgh_json_release(first);
    burgh_json_release(second);
    assert_fails(burgh_steering_to_json(world, "flok", &first, &error), BURGH_ERROR_NOT_FOUND,
                 "Did you mean \"flock\"?");
    burgh_world_destroy(world);
    burgh_world_destroy(again);
}

static void a_prefab_gets_its_assets_components_and_its_own_overrides(void **state) {
    (void)state;
    burgh_world *world = world_with(flock);
    burgh_json json = {.text = QUOTED({"prefabs": [
        {"name": "crow", "steering": "flock", "components": {"Body": {"radius": 0.5}},
         "overrides": {"cohesion": {"weight": 0.75}}}]})};
    assert_ok(burgh_assets_load(world, &json, &error));
    burgh_entity crow = burgh_prefab_find(world, "crow");
    const burgh_body *body = burgh_entity_get(world, crow, burgh_component_find(world, "Body"));
    const burgh_list *overrides =
        burgh_entity_get(world, crow, burgh_component_find(world, "SteeringOverrides"));
    assert_non_null(body);
    assert_non_null(overrides);
    assert_true(body->speed == 9 && body->radius == 0.5F);
    assert_int_equal(overrides->count, 1);
    assert_true(((const burgh_override *)overrides->items)->number == 0.75);
    burgh_world_destroy(world);
}

static void a_faulty_asset_is_refused_at_its_place(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const cases[][2] = {
        {QUOTED({"steering": [{"behaviours": []}]}), "the key \"name\" is missing"},
        {QUOTED({"steering": [{"name": "a", "behaviors": []}]}), "Did you mean \"behaviours\"?"},
        {QUOTED({"steering": [{"name": "a", "behaviours": ["wonder"]}]}),
         "behaviours[0]: unknown behaviour \"wonder\". Did you mean \"wander\"?"},
        {QUOTED({"steering": [{"name": "a", "behaviours": [{}]}]}), "the name of a kind"},
        {QUOTED({"steering": [{"name": "a", "behaviours": [{"kind": "seek", "wieght": 1}]}]}),
         "Did you mean \"weight\"?"},
        {QUOTED({"steering": [{"name": "a", "behaviours": [{"kind": "seek", "weight": -5}]}]}),
         "behaviours[0].weight: "},
        {QUOTED({"steering": [{"name": "a", "components": {"Path": {"waypoints": []}}}]}),
         "Set this one on a prefab"},
        {QUOTED({"prefabs": [{"name": "a", "steering": "flok"}]}), "Did you mean \"flock\"?"},
        {QUOTED({"prefabs": [{"name": "a", "overrides": {}}]}), "nothing to override"},
        {QUOTED({"prefabs": [{"name": "a", "steering": "flock", "overrides": {"cohesian":
            {}}}]}),
         "Did you mean \"cohesion\"?"},
    };
    /* clang-format on */
    burgh_world *world = world_with(flock);
    for (uint32_t index = 0; index < BURGH_COUNT(cases); index++) {
        assert_fails(burgh_assets_load(world, &(burgh_json){.text = cases[index][0]}, &error),
                     BURGH_ERROR_BAD_DATA, cases[index][1]);
    }
    burgh_json mismatch = {.text =
                               QUOTED({"name": "a", "merger": "context", "behaviours": ["seek"]})};
    assert_fails(burgh_steering_from_json(world, &mismatch, &error), BURGH_ERROR_BAD_DATA,
                 "VelocityResult");
    burgh_world_destroy(world);
}

static void an_amendment_changes_only_what_it_names(void **state) {
    (void)state;
    burgh_world *world = world_with(flock);
    const char *change = QUOTED({"name": "flock", "amend": true, "behaviours": [{"kind": "cohesion", "weight": 0.75}]});
    assert_ok(burgh_steering_from_json(world, &(burgh_json){.text = change}, &error));
    char *json;
    assert_ok(burgh_steering_to_json(world, "flock", &json, &error));
    assert_contains(json, "\"weight\": 0.75");
    assert_contains(json, "\"wrap_size\": [100, 80, 0]");
    assert_contains(json, "go_forward");
    burgh_json_release(json);
    assert_fails(burgh_steering_from_json(world, &(burgh_json){.text = "{\"name\": \"\"}"}, &error),
                 BURGH_ERROR_BAD_DATA, "name");
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_defines_the_same_asset_as_c),
        cmocka_unit_test(an_exported_asset_reads_back_as_it_was),
        cmocka_unit_test(a_prefab_gets_its_assets_components_and_its_own_overrides),
        cmocka_unit_test(a_faulty_asset_is_refused_at_its_place),
        cmocka_unit_test(an_amendment_changes_only_what_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
