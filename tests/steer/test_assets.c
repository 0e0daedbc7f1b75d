/* Defining, describing, replacing and overriding assets, and the kinds that they are made from. */
#include <string.h>

#include "stage.h"
#include "support/test_allocator.h"

#define assert_refused(status, text, ...)                                                          \
    assert_fails(burgh_steering_define(world, DEFINITION("bad", __VA_ARGS__), &error), status, text)

static bool has(const burgh_world *world, burgh_entity entity, const char *component) {
    return burgh_entity_has(world, entity, burgh_component_find(world, component));
}

static void an_incompatible_pair_is_refused_with_both_names_and_types(void **state) {
    burgh_world *world = *state;
    assert_refused(
        BURGH_ERROR_MISMATCH,
        "\"seek\" makes VelocityResult, but the merger \"context\" accepts ContextResult",
        {.kind = "seek"}, MERGER("context"));
    assert_null(burgh_steering_at(world, 0));
}

static void each_merger_lists_just_the_behaviours_that_it_can_be_defined_with(void **state) {
    burgh_world *world = *state;
    const char *const mergers[] = {"combine_velocities", "weighted_blend", "context", "none"};
    for (uint32_t merger = 0; merger < BURGH_COUNT(mergers); merger++) {
        uint32_t listed = 0;
        const burgh_kind_def *kind;
        for (uint32_t place = 0; (kind = burgh_kind_at(world, place))->role == BURGH_ROLE_BEHAVIOUR;
             place++) {
            bool offered = burgh_kind_compatible(world, mergers[merger], listed) == kind;
            burgh_status status = burgh_steering_define(
                world, DEFINITION("trial", {.kind = kind->name}, MERGER(mergers[merger])), NULL);
            assert_int_equal(status != BURGH_ERROR_MISMATCH, offered);
            listed += offered;
        }
        assert_null(burgh_kind_compatible(world, mergers[merger], listed));
        assert_int_equal(listed > 10, merger < 3);
    }
}

static void mistakes_are_named_with_the_part_and_the_choices(void **state) {
    burgh_world *world = *state;
    uint64_t before = burgh_world_hash(world);
    assert_refused(BURGH_ERROR_NOT_FOUND, "no behaviour \"sek\". Choose from: align_up",
                   {.kind = "sek"});
    assert_refused(BURGH_ERROR_NOT_FOUND, "behaviour \"seek\": there is no parameter \"wait\"",
                   {.kind = "seek", BURGH_PARAMETERS(NUMBER("wait", 1))});
    assert_refused(BURGH_ERROR_INVALID_ARGUMENT, "weight",
                   {.kind = "seek", BURGH_PARAMETERS(NUMBER("weight", 2))});
    assert_refused(BURGH_ERROR_INVALID_ARGUMENT, "pace",
                   {.kind = "seek", BURGH_PARAMETERS(NUMBER("pace", NAN))});
    assert_refused(BURGH_ERROR_INVALID_ARGUMENT, "two parts", {.kind = "seek"}, {.kind = "seek"});
    assert_refused(BURGH_ERROR_NOT_FOUND, "\"herd\"", {.kind = "cohesion", .group = "herd"});
    assert_refused(BURGH_ERROR_NOT_FOUND, "\"Wolf\"", GROUP("wolves", TEXT("tag", "Wolf")));
    assert_refused(BURGH_ERROR_INVALID_ARGUMENT, "automatic|2d|3d",
                   GROUP("near", TEXT("dimensions", "4d")));
    assert_refused(BURGH_ERROR_LIMIT, "at most 1 mover", MOVER("flat"), MOVER("flying"));
    assert_refused(BURGH_ERROR_NOT_FOUND, "\"air\"", {.kind = "avoid_map"});
    assert_refused(BURGH_ERROR_INVALID_ARGUMENT, "Deleted",
                   {BURGH_ROLE_COMPONENT, .kind = "Deleted"});
    assert_true(burgh_world_hash(world) == before);
}

static void a_description_is_spelt_out_and_defines_the_same_asset(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "bird", {.kind = "avoid-ground"},
           {.kind = "cohesion", BURGH_PARAMETERS(NUMBER("weight", 0.5))}, MOVER("flying"));
    const burgh_steering_def *def = burgh_steering_describe(world, burgh_steering_id("bird"));
    const char *const kinds[] = {"avoid_ground",       "cohesion", "flying",
                                 "combine_velocities", "cone",     "nearest"};
    assert_int_equal(def->part_count, BURGH_COUNT(kinds));
    for (uint32_t part = 0; part < BURGH_COUNT(kinds); part++) {
        assert_string_equal(def->parts[part].kind, kinds[part]);
    }
    assert_string_equal(def->parts[1].group, "nearest");
    assert_string_equal(def->parts[1].parameters[2].name, "weight");
    assert_true(def->parts[1].parameters[2].number == 0.5);
    uint64_t before = burgh_world_hash(world);
    define_asset(world, def);
    assert_true(burgh_world_hash(world) == before);
}

static void the_order_of_defining_is_not_state(void **state) {
    burgh_world *other = open_stage(0.1);
    DEFINE(*state, "ant", {.kind = "seek"});
    DEFINE(*state, "bee", {.kind = "wander"});
    DEFINE(other, "bee", {.kind = "wander"});
    assert_true(burgh_world_hash(*state) != burgh_world_hash(other));
    DEFINE(other, "ant", {.kind = "seek"});
    assert_true(burgh_world_hash(*state) == burgh_world_hash(other));
    burgh_world_destroy(other);
}

static void an_entity_with_only_steering_is_given_the_rest(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "walker", {.kind = "go_forward"}, {.kind = "follow_path"},
           {BURGH_ROLE_COMPONENT, .kind = "Body", BURGH_PARAMETERS(NUMBER("speed", 3))});
    burgh_entity entity;
    assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, NULL, 0, &entity, &error));
    put(world, entity, "Steering", &(burgh_steering){burgh_steering_id("walker")});
    run(world, 2);
    assert_true(has(world, entity, "Path") && !has(world, entity, "Goal"));
    assert_vector(desire_of(world, entity), 3, 0, 0);
}

static void an_asset_can_be_replaced_while_the_world_runs(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "ant", {.kind = "go_forward"});
    DEFINE(world, "bee", {.kind = "go_forward"});
    burgh_entity ant = add_agent(world, "ant", 0, 50, 0);
    burgh_entity bee = add_agent(world, "bee", 0, 50, 0);
    burgh_entity own_speed = add_agent(world, "ant", 0, 50, 0);
    put(world, own_speed, "Body", &(burgh_body){0.25F, 9});
    burgh_entity prefab;
    assert_ok(burgh_prefab_create(world, "ant", NULL, 0, &prefab, &error));
    assert_ok(burgh_steering_attach(world, prefab, "ant", &error));
    run(world, 5);
    DEFINE(world, "ant", {.kind = "seek"},
           {BURGH_ROLE_COMPONENT, .kind = "Body", BURGH_PARAMETERS(NUMBER("speed", 2))});
    assert_true(has(world, ant, "Goal") && has(world, prefab, "Goal") && !has(world, bee, "Goal"));
    run(world, 1);
    assert_near(desire_of(world, ant).y, -2, 0.01);
    assert_near(desire_of(world, own_speed).y, -9, 0.1);
    assert_vector(desire_of(world, bee), 1.34, 0, 0);
}

static void one_entity_can_override_a_behaviour_or_its_mover(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "ant", {.kind = "go_forward"});
    burgh_entity ants[4];
    for (uint32_t ant = 0; ant < 4; ant++) {
        ants[ant] = add_agent(world, "ant", 0, 0, 0);
    }
    assert_ok(burgh_steering_override(world, ants[1], "go_forward",
                                      &(burgh_parameter)NUMBER("pace", 9), &error));
    assert_ok(burgh_steering_override(world, ants[1], "go_forward",
                                      &(burgh_parameter)NUMBER("pace", 0.5), &error));
    assert_ok(burgh_steering_override(world, ants[2], "go_forward",
                                      &(burgh_parameter)NUMBER("pace", 1.5), &error));
    assert_ok(burgh_steering_override(world, ants[3], "mover",
                                      &(burgh_parameter)NUMBER("max_pace", 0.25), &error));
    assert_fails(burgh_steering_override(world, ants[0], "seek",
                                         &(burgh_parameter)NUMBER("pace", 1), &error),
                 BURGH_ERROR_NOT_FOUND, "seek");
    assert_fails(burgh_steering_override(world, ants[0], "go_forward",
                                         &(burgh_parameter)NUMBER("pace", -1), &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "pace");
    run(world, 20);
    const double speeds[] = {1.34, 0.67, 2.01, 0.335};
    for (uint32_t ant = 0; ant < 4; ant++) {
        assert_near(speed_of(world, ants[ant]), speeds[ant], 1e-4);
    }
}

static void do_nothing(const burgh_batch *batch) {
    (void)batch;
}

static void kinds_that_could_not_work_are_refused(void **state) {
    burgh_world *world = *state;
    burgh_kind_def kind = {sizeof kind, .name = "seek", .result = "VelocityResult",
                           .function = do_nothing};
    assert_fails(burgh_kind_register(world, &kind, &error), BURGH_ERROR_ALREADY_EXISTS, "seek");
    kind.name = "teleport";
    kind.terms[0] = (burgh_term){BURGH_TRANSFORM, BURGH_WRITE};
    assert_fails(burgh_kind_register(world, &kind, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "other agents");
    kind.result = "Luck";
    assert_fails(burgh_kind_register(world, &kind, &error), BURGH_ERROR_NOT_FOUND, "Luck");
}

static burgh_status use_everything(burgh_world *world, burgh_entity agent) {
    burgh_explanation *why = NULL;
    burgh_status status = burgh_steering_define(
        world, DEFINITION("ant", {.kind = "cohesion"}, {.kind = "avoid_walls"}), NULL);
    status = status != BURGH_OK ? status : burgh_steering_attach(world, agent, "ant", NULL);
    status = status != BURGH_OK
                 ? status
                 : burgh_steering_override(world, agent, "cohesion",
                                           &(burgh_parameter)NUMBER("pace", 2), NULL);
    status = status != BURGH_OK ? status : burgh_world_step(world, 2, NULL);
    status = status != BURGH_OK ? status : burgh_steering_explain(world, agent, &why, NULL);
    burgh_explanation_destroy(why);
    return status;
}

static void any_allocation_may_fail_without_a_leak_or_a_broken_world(void **state) {
    (void)state;
    bool failed = true;
    for (long long request = 1; failed; request++) {
        burgh_test_memory memory = {0};
        burgh_world *world;
        assert_ok(burgh_world_create(
            BURGH_DEF(burgh_world_def, .allocator = burgh_test_allocator(&memory)), &world,
            &error));
        burgh_entity agent;
        assert_ok(burgh_entity_create(world, BURGH_NO_ENTITY, NULL, 0, &agent, &error));
        memory.fail_at = memory.calls + request;
        burgh_status status = use_everything(world, agent);
        failed = memory.calls >= memory.fail_at;
        assert_true(status == BURGH_OK || (failed && status == BURGH_ERROR_OUT_OF_MEMORY));
        memory.fail_at = 0;
        assert_int_equal(use_everything(world, agent), BURGH_OK);
        long long calls = memory.calls;
        run(world, 3);
        assert_true(memory.calls == calls);
        burgh_world_destroy(world);
        assert_true(memory.blocks == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(an_incompatible_pair_is_refused_with_both_names_and_types),
        STAGE_TEST(each_merger_lists_just_the_behaviours_that_it_can_be_defined_with),
        STAGE_TEST(mistakes_are_named_with_the_part_and_the_choices),
        STAGE_TEST(a_description_is_spelt_out_and_defines_the_same_asset),
        STAGE_TEST(the_order_of_defining_is_not_state),
        STAGE_TEST(an_entity_with_only_steering_is_given_the_rest),
        STAGE_TEST(an_asset_can_be_replaced_while_the_world_runs),
        STAGE_TEST(one_entity_can_override_a_behaviour_or_its_mover),
        STAGE_TEST(kinds_that_could_not_work_are_refused),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak_or_a_broken_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
