/* Maths, hashing, sorting, random numbers and text, against independent references. */
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/vector.h"
#include "support/check.h"

static void assert_within_ulps(double actual, double expected) {
    assert_near(actual, expected, fabs(expected) * 0x1p-50 + 0x1p-1073);
}

static void the_functions_agree_with_the_c_library_to_a_few_bits(void **state) {
    (void)state;
    burgh_random random = burgh_random_stream(1, 1, 1);
    for (int trial = 0; trial < 200000; trial++) {
        double x = (burgh_random_unit(&random) - 0.5) * pow(10, trial % 10 - 3);
        double y = burgh_random_unit(&random) - 0.5;
        assert_within_ulps(burgh_sine(x), sin(x));
        assert_within_ulps(burgh_cosine(x), cos(x));
        assert_within_ulps(burgh_arctangent(y, x), atan2(y, x));
        assert_within_ulps(burgh_exponential(fmod(x, 700)), exp(fmod(x, 700)));
        assert_within_ulps(burgh_logarithm(fabs(x)), log(fabs(x)));
    }
}

static void the_functions_have_values_at_their_edges(void **state) {
    (void)state;
    assert_true(burgh_sine(0) == 0 && burgh_cosine(0) == 1 && burgh_exponential(0) == 1);
    assert_true(burgh_logarithm(1) == 0 && burgh_arctangent(0, 0) == 0);
    assert_true(burgh_arctangent(0, -1) == BURGH_PI);
    assert_true(burgh_exponential(-INFINITY) == 0 && burgh_exponential(1000) == INFINITY);
    assert_true(burgh_logarithm(0) == -INFINITY && isnan(burgh_sine(INFINITY)));
    assert_between(burgh_sine(1e300), -1, 1);
}

/* The expected values are what `xxhsum -H1` prints. */
static void the_hash_is_xxh64_however_its_input_is_cut(void **state) {
    (void)state;
    const char *text = "Residents and their pets leave home, and steer through real streets.";
    assert_int_equal(burgh_hash_text(""), 0xEF46DB3751D8E999U);
    assert_int_equal(burgh_hash_text("Burgh towns 7"), 0x7E4F910DDA4E57E0U);
    for (size_t cut = 0; cut <= strlen(text); cut++) {
        burgh_hasher hasher;
        burgh_hasher_start(&hasher, 0);
        burgh_hasher_add(&hasher, text, cut);
        burgh_hasher_add(&hasher, text + cut, strlen(text) - cut);
        assert_int_equal(burgh_hasher_finish(&hasher), 0xC4DF0D7AB3BAE3D3U);
    }
}

static int compare_keys(const void *left, const void *right) {
    return (*(const uint64_t *)left > *(const uint64_t *)right) -
           (*(const uint64_t *)left < *(const uint64_t *)right);
}

static int compare_and_count(const void *left, const void *right, void *context) {
    ++*(size_t *)context;
    return compare_keys(left, right);
}

static void both_sorts_agree_with_qsort_and_stay_quick_on_awkward_orders(void **state) {
    (void)state;
    enum { MOST = 20000 };
    static uint64_t expected[MOST], general[MOST], radix[MOST], scratch[MOST];
    burgh_random random = burgh_random_stream(2, 2, 2);
    for (size_t count = 0; count <= MOST; count = count * 2 + 1) {
        for (int pattern = 0; pattern < 5; pattern++) {
            for (size_t index = 0; index < count; index++) {
                uint64_t bits = burgh_random_bits(&random);
                uint64_t patterns[] = {bits, bits % 3 << 40, index, count - index,
                                       index * (count - index)};
                expected[index] = general[index] = radix[index] = patterns[pattern];
            }
            size_t comparisons = 0;
            qsort(expected, count, sizeof *expected, compare_keys);
            burgh_sort(general, count, sizeof *general, compare_and_count, &comparisons);
            burgh_sort_keys(radix, scratch, count);
            assert_memory_equal(general, expected, count * sizeof *expected);
            assert_memory_equal(radix, expected, count * sizeof *expected);
            assert_true(comparisons <= 60 * count);
        }
    }
}

static void neighbouring_keys_give_even_and_unrelated_draws(void **state) {
    (void)state;
    enum { DRAWS = 160000 };
    int pairs[16] = {0};
    double sum = 0;
    double squares = 0;
    for (uint64_t key = 0; key < DRAWS; key++) {
        burgh_random left = burgh_random_stream(1, 2, key);
        burgh_random right = burgh_random_stream(1, 2, key + 1);
        pairs[burgh_random_below(&left, 4) * 4 + burgh_random_below(&right, 4)]++;
        double normal = burgh_random_normal(&left);
        sum += normal;
        squares += normal * normal;
    }
    for (int pair = 0; pair < 16; pair++) {
        assert_in_range(pairs[pair], 9600, 10400);
    }
    assert_near(sum / DRAWS, 0, 0.01);
    assert_near(squares / DRAWS, 1, 0.015);
}

static void text_is_cut_between_characters(void **state) {
    (void)state;
    char buffer[4];
    assert_true(burgh_text_copy(buffer, sizeof buffer, "NO2"));
    assert_false(burgh_text_copy(buffer, sizeof buffer, "NO\xE2\x82\x82"));
    assert_string_equal(buffer, "NO");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_functions_agree_with_the_c_library_to_a_few_bits),
        cmocka_unit_test(the_functions_have_values_at_their_edges),
        cmocka_unit_test(the_hash_is_xxh64_however_its_input_is_cut),
        cmocka_unit_test(both_sorts_agree_with_qsort_and_stay_quick_on_awkward_orders),
        cmocka_unit_test(neighbouring_keys_give_even_and_unrelated_draws),
        cmocka_unit_test(text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
