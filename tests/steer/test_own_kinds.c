/* What a behaviour of the program's own can learn from its batch, and what it may not do. */
#include "stage.h"

/* What the behaviour "observe" saw, kept on the agent. */
typedef struct sighting {
    burgh_entity self, nearest;
    burgh_vector3 heading, to_origin;
    uint64_t draw;
} sighting;

static void observe(const burgh_batch *batch) {
    sighting *seen = batch->columns[0];
    for (uint32_t agent = 0; agent < batch->count; agent++) {
        const burgh_vectors *headings = burgh_batch_headings(batch);
        burgh_random random = burgh_batch_random(batch, agent, 7);
        bool has_company = batch->rank_count > 0 && batch->neighbours->present[agent] != 0;
        seen[agent] = (sighting){
            .self = burgh_batch_entity(batch, agent),
            .nearest = has_company ? burgh_batch_neighbour(batch, batch->neighbours->id[agent])
                                   : BURGH_NO_ENTITY,
            .heading = {headings->x[agent], headings->y[agent], headings->z[agent]},
            .to_origin = burgh_batch_offset(batch, agent, (burgh_point3){0, 0, 0}),
            .draw = burgh_random_bits(&random)};
    }
    burgh_batch_warn(batch, batch->count);
}

static burgh_kind_def kind_named(const char *name) {
    return (burgh_kind_def){sizeof(burgh_kind_def), .name = name, .result = "VelocityResult",
                            .function = observe};
}

static burgh_component add_observing(burgh_world *world) {
    static const burgh_field fields[] = {{BURGH_FIELD(sighting, self, BURGH_TYPE_ENTITY)},
                                         {BURGH_FIELD(sighting, nearest, BURGH_TYPE_ENTITY)},
                                         {BURGH_FIELD(sighting, heading, BURGH_TYPE_FLOAT)},
                                         {BURGH_FIELD(sighting, to_origin, BURGH_TYPE_FLOAT)},
                                         {BURGH_FIELD(sighting, draw, BURGH_TYPE_UINT64)}};
    burgh_component component;
    assert_ok(burgh_component_register(world,
                                       BURGH_DEF(burgh_component_def, .name = "Sighting",
                                                 .layout = {BURGH_LAYOUT(sighting, fields)}),
                                       &component, &error));
    burgh_kind_def kind = kind_named("observe");
    kind.flags = BURGH_KIND_NEIGHBOURS;
    kind.terms[0] = (burgh_term){component, BURGH_WRITE};
    assert_ok(burgh_kind_register(world, &kind, &error));
    return component;
}

static void a_batch_tells_who_its_agents_are_where_they_face_and_whom_they_see(void **state) {
    burgh_world *world = *state;
    add_observing(world);
    DEFINE(world, "scout", {.kind = "observe"},
           {BURGH_ROLE_MOVER, .kind = "flat",
            BURGH_PARAMETERS(ITEM("wrap_centre", 0, 50), ITEM("wrap_size", 0, 100))});
    burgh_entity west = add_agent(world, "scout", 1, 2, 5);
    burgh_entity east = add_agent(world, "scout", 99, 2, 5);
    burgh_entity alone = add_agent(world, "scout", 40, 0, 0);
    put(world, east, "Transform", &(burgh_transform){{99, 2, 5}, {0, 0, 0.70710678F, 0.70710678F}});
    run(world, 1);
    const sighting *seen = look(world, east, "Sighting");
    assert_same_entity(seen->self, east);
    assert_same_entity(seen->nearest, west);
    assert_vector(seen->heading, 0, 1, 0);
    assert_vector(seen->to_origin, 1, -2, 0);
    seen = look(world, alone, "Sighting");
    assert_same_entity(seen->nearest, BURGH_NO_ENTITY);
    assert_vector(seen->heading, 1, 0, 0);
    assert_vector(seen->to_origin, -40, 0, 0);
}

static uint64_t draw_of(const burgh_world *world, burgh_entity entity) {
    return ((const sighting *)look(world, entity, "Sighting"))->draw;
}

static void each_agent_keeps_its_own_stream_which_follows_its_seed(void **state) {
    burgh_world *world = *state;
    add_observing(world);
    DEFINE(world, "scout", {.kind = "observe"});
    burgh_entity scouts[4];
    for (uint32_t scout = 0; scout < BURGH_COUNT(scouts); scout++) {
        scouts[scout] = add_agent(world, "scout", scout, 0, 0);
    }
    put(world, scouts[2], "PseudoRandomSeed", &(uint64_t){99});
    put(world, scouts[3], "PseudoRandomSeed", &(uint64_t){99});
    run(world, 1);
    uint64_t first = draw_of(world, scouts[0]);
    run(world, 1);
    assert_true(draw_of(world, scouts[0]) == first && draw_of(world, scouts[1]) != first);
    assert_true(draw_of(world, scouts[2]) == draw_of(world, scouts[3]));
}

static void warnings_are_counted_in_ticks_but_not_while_explaining(void **state) {
    burgh_world *world = *state;
    add_observing(world);
    DEFINE(world, "scout", {.kind = "observe"});
    burgh_entity scout = add_agent(world, "scout", 0, 0, 0);
    run(world, 3);
    burgh_explanation *why;
    assert_ok(burgh_steering_explain(world, scout, &why, &error));
    burgh_explanation_destroy(why);
    assert_int_equal(
        burgh_counter_get(world, burgh_counter_find(world, "warning.steering_not_finite")), 3);
}

static void looking_up_what_a_kind_writes_is_refused_in_either_order(void **state) {
    burgh_world *world = *state;
    burgh_kind_def kind = kind_named("gossip");
    kind.terms[0] = (burgh_term){add_observing(world), BURGH_LOOKUP};
    assert_fails(burgh_kind_register(world, &kind, &error), BURGH_ERROR_INVALID_ARGUMENT,
                 "\"gossip\" looks up Sighting while \"observe\" writes it");
    burgh_component goal = burgh_component_find(world, "Goal");
    kind.terms[0] = (burgh_term){goal, BURGH_LOOKUP};
    kind.terms[1] = (burgh_term){goal, BURGH_WRITE};
    assert_fails(burgh_kind_register(world, &kind, &error), BURGH_ERROR_INVALID_ARGUMENT, "Goal");
    kind.terms[1] = (burgh_term){0, 0};
    assert_ok(burgh_kind_register(world, &kind, &error));
    kind = kind_named("dither");
    kind.terms[0] = (burgh_term){goal, BURGH_WRITE};
    assert_fails(burgh_kind_register(world, &kind, &error), BURGH_ERROR_INVALID_ARGUMENT, "gossip");
}

static void a_default_out_of_range_is_refused_before_it_can_spoil_a_save(void **state) {
    burgh_world *world = *state;
    static const burgh_field fields[] = {
        {BURGH_FIELD(burgh_body, radius, BURGH_TYPE_FLOAT), .minimum = 1, .maximum = 2}};
    burgh_kind_def kind = kind_named("orbit");
    kind.parameters = (burgh_layout){BURGH_LAYOUT(burgh_body, fields)};
    assert_ok(burgh_kind_register(world, &kind, &error));
    assert_fails(burgh_steering_define(world, DEFINITION("moon", {.kind = "orbit"}), &error),
                 BURGH_ERROR_INVALID_ARGUMENT, "radius is 0");
    DEFINE(world, "moon", {.kind = "orbit", BURGH_PARAMETERS(NUMBER("radius", 1))});
}

static void register_in_job(burgh_job *job, void *context) {
    burgh_kind_def kind = kind_named("late");
    *(burgh_status *)context = burgh_kind_register(burgh_job_world(job), &kind, NULL);
}

static void a_job_cannot_add_a_kind(void **state) {
    burgh_world *world = *state;
    burgh_status status = BURGH_OK;
    assert_ok(burgh_system_register(world,
                                    BURGH_DEF(burgh_system_def, .name = "meddle",
                                              .function = register_in_job, .context = &status),
                                    NULL, &error));
    (void)burgh_world_step(world, 1, NULL);
    assert_int_equal(status, BURGH_ERROR_ACCESS);
    assert_null(burgh_kind_find(world, BURGH_ROLE_BEHAVIOUR, "late"));
}

static void a_games_own_component_is_not_taken_for_the_layers(void **state) {
    (void)state;
    const char *const names[] = {"Level", "Avoidance", "Body"};
    for (uint32_t name = 0; name < BURGH_COUNT(names); name++) {
        burgh_world *world;
        assert_ok(burgh_world_create(NULL, &world, &error));
        add_tag(world, names[name]);
        assert_fails(burgh_avoidance_install(world, &error), BURGH_ERROR_ALREADY_EXISTS,
                     names[name]);
        burgh_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_batch_tells_who_its_agents_are_where_they_face_and_whom_they_see),
        STAGE_TEST(each_agent_keeps_its_own_stream_which_follows_its_seed),
        STAGE_TEST(warnings_are_counted_in_ticks_but_not_while_explaining),
        STAGE_TEST(looking_up_what_a_kind_writes_is_refused_in_either_order),
        STAGE_TEST(a_default_out_of_range_is_refused_before_it_can_spoil_a_save),
        STAGE_TEST(a_job_cannot_add_a_kind),
        cmocka_unit_test(a_games_own_component_is_not_taken_for_the_layers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
