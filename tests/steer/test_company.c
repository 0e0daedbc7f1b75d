/* Agents among others and their surroundings: flocks, chases, maps and the host's rays. */
#include <burgh/field.h>

#include "stage.h"

#define FLOCKING                                                                                   \
    {.kind = "separation"}, {.kind = "alignment"}, {                                               \
        .kind = "cohesion"                                                                         \
    }

static void check_parting(uint32_t count) {
    uint64_t hashes[2];
    for (int attempt = 0; attempt < 2; attempt++) {
        burgh_world *world = open_stage(0.1);
        DEFINE(world, "shy", {.kind = "separation"});
        burgh_entity agents[50];
        for (uint32_t agent = 0; agent < count; agent++) {
            agents[agent] = add_agent(world, "shy", 3, 4, 0);
        }
        run(world, 150);
        assert_between(closest_pair(world, agents, count), 0.5, 5);
        hashes[attempt] = burgh_world_hash(world);
        burgh_world_destroy(world);
    }
    assert_true(hashes[0] == hashes[1]);
}

static void agents_at_the_very_same_point_part_the_same_way_every_time(void **state) {
    (void)state;
    check_parting(2);
    check_parting(50);
}

static void neighbours_at_the_same_velocity_cause_no_swerve(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "boid", FLOCKING,
           {.kind = "evade", BURGH_PARAMETERS(NUMBER("weight", 0.1), NUMBER("pace", 1))},
           {BURGH_ROLE_MOVER, .kind = "flat",
            BURGH_PARAMETERS(ITEM("wrap_size", 0, 12), ITEM("wrap_size", 1, 12))},
           GROUP("near", NUMBER("count", 4)));
    burgh_entity boids[64];
    for (uint32_t boid = 0; boid < 64; boid++) {
        boids[boid] = add_agent(world, "boid", 1.5 * (boid & 7) - 6, 1.5 * (boid >> 3) - 6, 0);
        set_velocity(world, boids[boid], 0, 1.34F, 0);
    }
    run(world, 3);
    for (uint32_t boid = 0; boid < 64; boid++) {
        assert_vector(velocity_of(world, boids[boid]), 0, 1.34, 0);
    }
    assert_int_equal(
        burgh_counter_get(world, burgh_counter_find(world, "warning.steering_not_finite")), 0);
}

static void check_flock(const char *mover, double depth) {
    enum { BOIDS = 80 };
    burgh_world *world = open_stage(0.1);
    DEFINE(world, "boid", FLOCKING, {.kind = "wander"}, MOVER(mover));
    burgh_random random = burgh_random_stream(1, 2, 3);
    burgh_entity boids[BOIDS];
    for (uint32_t boid = 0; boid < BOIDS; boid++) {
        double x = burgh_random_unit(&random) * (14 - depth);
        double y = burgh_random_unit(&random) * (14 - depth);
        boids[boid] = add_agent(world, "boid", x, y, 500 + burgh_random_unit(&random) * depth);
    }
    run(world, 600);
    double company = 0;
    double agreement = 0;
    for (uint32_t boid = 0; boid < BOIDS; boid++) {
        assert_between(speed_of(world, boids[boid]), 1.1, 1.35);
        burgh_vector3 own = facing_of(world, boids[boid]);
        for (uint32_t other = 0; other < BOIDS; other++) {
            burgh_vector3 theirs = facing_of(world, boids[other]);
            bool near = other != boid && distance_between(world, boids[boid], boids[other]) < 4;
            company += near;
            agreement += near ? own.x * theirs.x + own.y * theirs.y + own.z * theirs.z : 0;
        }
    }
    assert_between(company / BOIDS, 7, 70);
    assert_between(agreement / company, 0.9, 1);
    assert_between(closest_pair(world, boids, BOIDS), 0.5, 3);
    burgh_world_destroy(world);
}

static void a_flock_on_its_defaults_lines_up_stays_together_and_keeps_apart(void **state) {
    (void)state;
    check_flock("flat", 0);
    check_flock("flying", 7);
}

static void explain_first_row(burgh_job *job, void *status) {
    burgh_explanation *why;
    *(burgh_status *)status =
        burgh_steering_explain(burgh_job_world(job), burgh_job_entity(job, 0), &why, NULL);
    burgh_explanation_destroy(why);
}

static void a_job_cannot_ask_for_an_explanation(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "watcher", {.kind = "cohesion"});
    add_agent(world, "watcher", 0, 0, 0);
    burgh_status status = BURGH_OK;
    assert_ok(burgh_system_register(world,
                                    BURGH_DEF(burgh_system_def, .name = "ask",
                                              .function = explain_first_row, .context = &status,
                                              .terms = &(burgh_term){BURGH_TRANSFORM, BURGH_READ},
                                              .term_count = 1),
                                    NULL, &error));
    (void)burgh_world_step(world, 1, NULL);
    assert_int_equal(status, BURGH_ERROR_ACCESS);
}

static void those_unspawned_on_another_level_or_behind_are_not_seen(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "watcher", {.kind = "cohesion"}, GROUP("ahead", NUMBER("field_of_view", 200)));
    burgh_entity watcher = add_agent(world, "watcher", 0, 0, 0);
    burgh_entity indoors = add_agent(world, "watcher", 1, 1, 0);
    put(world, indoors, "Unspawned", NULL);
    put(world, add_agent(world, NULL, 1, 1, 0), "Level", &(burgh_level){1});
    put(world, add_agent(world, NULL, 1, 1, 0), "Temp", NULL);
    add_agent(world, NULL, -1, 0, 0);
    burgh_entity seen = add_agent(world, NULL, 0, -3, 0);
    burgh_explanation *why;
    assert_fails(burgh_steering_explain(world, indoors, &why, &error), BURGH_ERROR_NOT_FOUND,
                 "Unspawned");
    assert_ok(burgh_steering_explain(world, watcher, &why, &error));
    assert_int_equal(why->neighbour_count, 1);
    assert_same_entity(why->neighbours[0].entity, seen);
    assert_string_equal(why->neighbours[0].group, "ahead");
    burgh_explanation_destroy(why);
    run(world, 1);
    assert_vector(desire_of(world, watcher), 0, -1.34, 0);
    assert_true(distance_to(world, indoors, 1, 1) == 0);
}

/* The wish of an agent at the origin, with one other at (2, 0) that goes north at 2 m/s. */
static burgh_vector3 reaction(const char *behaviour) {
    burgh_world *world = open_stage(0.1);
    DEFINE(world, "actor", {.kind = behaviour, BURGH_PARAMETERS(NUMBER("pace", 1))});
    burgh_entity actor = add_agent(world, "actor", 0, 0, 0);
    put(world, actor, "Body", &(burgh_body){0.25F, 2});
    set_velocity(world, add_agent(world, NULL, 2, 0, 0), 0, 2, 0);
    run(world, 1);
    burgh_vector3 desired = desire_of(world, actor);
    burgh_world_destroy(world);
    return desired;
}

static void each_reaction_to_a_neighbour_points_the_right_way(void **state) {
    (void)state;
    assert_vector(reaction("flee"), -2, 0, 0);
    assert_vector(reaction("evade"), -1.78885, -0.89443, 0);
    assert_vector(reaction("pursue"), 1.41421, 1.41421, 0);
    assert_vector(reaction("multi_homing"), 2, 0, 0);
    assert_vector(reaction("alignment"), 0, 2, 0);
    assert_vector(reaction("cohesion"), 2, 0, 0);
    assert_vector(reaction("separation"), 0, 0, 0);
}

static void a_wanderer_roams_widely_and_homing_keeps_it_near(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "cat", {.kind = "wander"},
           {.kind = "homing", BURGH_PARAMETERS(NUMBER("radius", 10))});
    burgh_entity cat = add_agent(world, "cat", 40, 40, 0);
    put(world, cat, "HomePoint", &(burgh_point3){40, 40, 0});
    uint32_t quarters = 0;
    for (int second = 0; second < 600; second++) {
        run(world, 10);
        assert_between(distance_to(world, cat, 40, 40), 0, 10);
        quarters |= 1U << ((place_of(world, cat).x > 40) + 2 * (place_of(world, cat).y > 40));
    }
    assert_int_equal(quarters, 15);
}

static void a_cell_map_is_climbed_or_avoided(void **state) {
    burgh_world *world = *state;
    assert_ok(burgh_cell_map_register(
        world, BURGH_DEF(burgh_cell_map_def, .name = "scent", .cells = 2, .size = 100), NULL,
        &error));
    float *cells = burgh_cell_map_edit(world, "scent");
    cells[2] = cells[3] = 8;
    DEFINE(world, "bee", {.kind = "climb_map", BURGH_PARAMETERS(TEXT("map", "scent"))});
    DEFINE(world, "moth", {.kind = "avoid_map", BURGH_PARAMETERS(TEXT("map", "scent"))});
    burgh_entity bee = add_agent(world, "bee", 0, 0, 0);
    burgh_entity moth = add_agent(world, "moth", 0, 0, 0);
    run(world, 1);
    assert_vector(desire_of(world, bee), 0, 1.34, 0);
    assert_vector(desire_of(world, moth), 0, -1.34, 0);
}

static void context_steering_aims_between_slots_and_goes_round_a_neighbour(void **state) {
    burgh_world *world = *state;
    DEFINE(world, "walker", {.kind = "context_arrive"}, {.kind = "context_avoid_neighbours"},
           MERGER("context"));
    burgh_entity walker = add_agent(world, "walker", 0, 0, 0);
    burgh_entity post = add_agent(world, NULL, 8, 6, 0);
    set_goal(world, walker, 16, 12);
    run(world, 1);
    assert_near(desire_of(world, walker).y / desire_of(world, walker).x, 0.75, 0.01);
    for (int tick = 0; tick < 220; tick++) {
        run(world, 1);
        assert_between(distance_between(world, walker, post), 0.5, 11);
    }
    assert_between(distance_to(world, walker, 16, 12), 0, 0.25);
}

static void cast_at_floor(const burgh_ray *rays, uint32_t count, burgh_ray_hit *hits,
                          void *context) {
    for (uint32_t ray = 0; ray < count; ray++) {
        float drop = (float)(rays[ray].origin.z - *(const double *)context);
        hits[ray] =
            (burgh_ray_hit){.normal = {0, 0, 1}, .distance = drop, .kind = BURGH_HIT_GROUND};
    }
}

static void the_host_can_cast_the_rays(void **state) {
    burgh_world *world = *state;
    double floor_height = 99;
    assert_ok(burgh_steering_cast_with(world, cast_at_floor, &floor_height, &error));
    DEFINE(world, "bird", {.kind = "avoid_ground"}, MOVER("flying"),
           {BURGH_ROLE_RAYS, .kind = "down", BURGH_PARAMETERS(NUMBER("host", 1))});
    burgh_entity bird = add_agent(world, "bird", 0, 0, 100);
    burgh_explanation *why;
    assert_ok(burgh_steering_explain(world, bird, &why, &error));
    assert_int_equal(why->ray_count, 1);
    assert_vector(why->rays[0].ray.direction, 0, 0, -1);
    assert_true(why->rays[0].hit.distance == 1);
    burgh_explanation_destroy(why);
    run(world, 1);
    assert_between(desire_of(world, bird).z, 0.5, 1.34);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_at_the_very_same_point_part_the_same_way_every_time),
        STAGE_TEST(neighbours_at_the_same_velocity_cause_no_swerve),
        cmocka_unit_test(a_flock_on_its_defaults_lines_up_stays_together_and_keeps_apart),
        STAGE_TEST(a_job_cannot_ask_for_an_explanation),
        STAGE_TEST(those_unspawned_on_another_level_or_behind_are_not_seen),
        cmocka_unit_test(each_reaction_to_a_neighbour_points_the_right_way),
        STAGE_TEST(a_wanderer_roams_widely_and_homing_keeps_it_near),
        STAGE_TEST(a_cell_map_is_climbed_or_avoided),
        STAGE_TEST(context_steering_aims_between_slots_and_goes_round_a_neighbour),
        STAGE_TEST(the_host_can_cast_the_rays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
