/* The clusters of a thin crowd against trying every pair, and searches in them against an index. */
#include "spatial/neighbours/clusters.h"

#include "support/check.h"

enum { COUNT = 4800, NEAREST = 3, NOBODY = COUNT };

#define INNER 2.0F
#define OUTER 2.5F

typedef struct crowd {
    burgh_transform transforms[COUNT];
    burgh_body bodies[COUNT];
    burgh_level levels[COUNT];
    float x[COUNT], y[COUNT];
    uint8_t wanted[COUNT / 8];
    burgh_body_extent extent;
    burgh_clusters clusters;
    bool is_thin;
} crowd;

static bool is_asked_for(uint32_t body) {
    return body % 16 == 3;
}

/* With some on top of each other, some lost, and a file of thirty. */
static void scatter(crowd *all, uint64_t seed, burgh_point2 corner, burgh_point2 size) {
    burgh_random random = burgh_random_stream(seed, 0, 0);
    all->extent = (burgh_body_extent){.low = {corner.x, corner.y},
                                      .high = {corner.x + size.x + 50, corner.y + size.y},
                                      .largest_radius = 0.3F,
                                      .has_levels = true};
    memset(all->wanted, 0, sizeof all->wanted);
    for (uint32_t body = 0; body < COUNT; body++) {
        burgh_point3 *place = &all->transforms[body].position;
        place->x = corner.x + size.x * burgh_random_unit(&random);
        place->y = corner.y + size.y * burgh_random_unit(&random);
        if (body % 100 >= 96 || (body > 100 && body < 130)) {
            *place = all->transforms[body - 1].position;
            place->x += body < 130 ? 1.2 : 0;
        }
        place->x = body % 500 == 7 ? NAN : place->x;
        all->bodies[body].radius = 0.1F * (float)(1 + body % 3) - 0.01F;
        all->levels[body].level = body % 7 == 0;
        all->x[body] = (float)place->x;
        all->y[body] = (float)place->y;
        all->wanted[body / 8] |= (uint8_t)(is_asked_for(body) << body % 8);
    }
}

static void find_clusters(burgh_job *job, void *context) {
    crowd *all = context;
    const burgh_flat_places places = {all->x, all->y, COUNT, &all->extent, INNER, OUTER};
    all->is_thin = burgh_clusters_find(&all->clusters, job, &places, all->wanted);
}

static burgh_world *open_world(crowd *all) {
    burgh_world *world = NULL;
    assert_ok(burgh_world_create(BURGH_DEF(burgh_world_def, .thread_count = 2), &world, &error));
    assert_ok(burgh_system_register(
        world,
        BURGH_DEF(burgh_system_def, .name = "find", .function = find_clusters, .context = all),
        NULL, &error));
    return world;
}

static bool are_within(const crowd *all, uint32_t one, uint32_t other, double reach) {
    double x = all->transforms[one].position.x - all->transforms[other].position.x;
    double y = all->transforms[one].position.y - all->transforms[other].position.y;
    return one != other && x * x + y * y <= reach * reach;
}

static void check_against_every_pair(const crowd *all, double rounding) {
    const burgh_clusters *found = &all->clusters;
    static uint32_t cluster_of[COUNT];
    for (uint32_t body = 0; body < COUNT; body++) {
        cluster_of[body] = NOBODY;
    }
    for (uint32_t slot = 0; slot < found->members.count; slot++) {
        uint32_t first = found->firsts.items[BURGH_MIN(slot, found->small_count)];
        assert_int_equal(cluster_of[found->members.items[slot]], NOBODY);
        assert_true(slot == first || found->members.items[slot - 1] < found->members.items[slot]);
        assert_true(slot >= found->small_count || slot - first < BURGH_LARGEST_SMALL_CLUSTER);
        cluster_of[found->members.items[slot]] = first;
    }
    assert_int_equal(cluster_of[120], found->small_count);
    for (uint32_t one = 0; one < COUNT; one++) {
        bool must = is_asked_for(one), may = must, is_parted = false, has_link = false;
        for (uint32_t other = 0; other < COUNT; other++) {
            if (are_within(all, one, other, OUTER + rounding)) {
                must |= are_within(all, one, other, INNER);
                may |= are_within(all, one, other, INNER + rounding);
                has_link |= cluster_of[other] == cluster_of[one];
                is_parted |= are_within(all, one, other, OUTER) && cluster_of[other] != NOBODY &&
                             cluster_of[other] != cluster_of[one];
            }
        }
        if (cluster_of[one] == NOBODY) {
            assert_false(must);
        } else {
            assert_true(may && !is_parted);
            assert_true(has_link ||
                        found->firsts.items[cluster_of[one] + 1] == cluster_of[one] + 1);
        }
    }
}

/* Of the members of the small clusters, in their order. */
static void find_neighbours(const burgh_world *world, const crowd *all, bool is_listed,
                            float found[COUNT][NEAREST][3]) {
    enum { MOST = BURGH_SPAN_ROWS };
    static burgh_transform transforms[MOST];
    static burgh_body bodies[MOST];
    static burgh_level levels[MOST];
    static uint32_t firsts[MOST], ends[MOST];
    const burgh_clusters *clusters = &all->clusters;
    uint32_t count = clusters->small_count;
    assert_between(count, 500, MOST - 8);
    memset(firsts, 0, sizeof firsts);
    memset(ends, 0, sizeof ends);
    for (uint32_t slot = count; slot-- > 0;) {
        uint32_t body = clusters->members.items[slot];
        transforms[slot] = all->transforms[body];
        bodies[slot] = all->bodies[body];
        levels[slot] = all->levels[body];
        firsts[slot] = clusters->firsts.items[slot];
        ends[slot] = clusters->firsts.items[slot + 1] > slot ? slot + 1 : ends[slot + 1];
    }
    const burgh_body_span span = {transforms, NULL, bodies, levels, count, 0};
    const burgh_candidates candidates = {firsts, ends};
    const burgh_neighbours_def def = {.flags = BURGH_NEIGHBOURS_BODY_SIZE,
                                      .distance = 1.4F,
                                      .span_count = 1,
                                      .spans = &span,
                                      .extent = &all->extent,
                                      .candidates = is_listed ? &candidates : NULL};
    burgh_neighbours *index = NULL;
    assert_ok(burgh_neighbours_build(world, NULL, &def, &index, &error));
    const uint32_t *order = burgh_neighbours_order(index, &count);
    memset(found, 0, COUNT * sizeof *found);
    for (uint32_t first = 0; first < count; first += BURGH_BATCH_SIZE) {
        burgh_neighbour_rank ranks[NEAREST];
        const burgh_neighbour_search search = {.first = first,
                                               .count = BURGH_MIN(count - first, BURGH_BATCH_SIZE),
                                               .nearest = NEAREST};
        for (uint32_t rank = burgh_neighbours_find(index, &search, ranks); rank-- > 0;) {
            for (uint32_t agent = 0; agent < search.count; agent++) {
                float *own = found[order[first + agent]][rank];
                own[0] = (float)ranks[rank].id[agent];
                own[1] = ranks[rank].offset.x[agent];
                own[2] = ranks[rank].present[agent];
            }
        }
    }
    burgh_neighbours_destroy(index);
}

static void a_thin_crowd_has_the_same_neighbours_either_way(void **state) {
    (void)state;
    static crowd all;
    static float by_index[COUNT][NEAREST][3], by_clusters[COUNT][NEAREST][3];
    const burgh_point2 corners[] = {{-250, -250}, {990000, -990000}, {0, -15000}, {-15000, 0}};
    const burgh_point2 sizes[] = {{500, 500}, {900, 900}, {3, 30000}, {30000, 3}};
    const double roundings[] = {0.01, 2.2, 0.04, 0.04};
    burgh_world *world = open_world(&all);
    for (uint32_t scene = 0; scene < (burgh_test_is_slow_build() ? 1 : BURGH_COUNT(sizes));
         scene++) {
        scatter(&all, scene, corners[scene], sizes[scene]);
        assert_ok(burgh_world_step(world, 1, &error));
        assert_true(all.is_thin);
        check_against_every_pair(&all, roundings[scene]);
        find_neighbours(world, &all, false, by_index);
        find_neighbours(world, &all, true, by_clusters);
        assert_memory_equal(by_index, by_clusters, sizeof by_index);
    }
    scatter(&all, 9, (burgh_point2){0, 0}, (burgh_point2){50, 50});
    assert_ok(burgh_world_step(world, 1, &error));
    assert_false(all.is_thin);
    burgh_clusters_release(&all.clusters, burgh_world_allocator(world));
    burgh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_crowd_has_the_same_neighbours_either_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
