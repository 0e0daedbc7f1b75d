/* No public function crashes on NULL or zero, and each one that fails says why. */
#include "support/check.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <burgh/burgh.h>
#ifdef BURGH_TEST_TOOLS
#include <burgh/studio.h>
#endif

/* `number` stands for each count, size, index and id. Anything else is NULL or zero. */
typedef burgh_status api_caller(burgh_world *world, uint32_t number, burgh_error *error);

#define CALLER(name, ...)                                                                          \
    static burgh_status call_##name(burgh_world *world, uint32_t number, burgh_error *error) {     \
        (void)world, (void)number, (void)error;                                                    \
        return __VA_ARGS__;                                                                        \
    }
#define STATUS(name, takes_world, ...) CALLER(name, name __VA_ARGS__)
#define PLAIN(name, takes_world, ...) CALLER(name, (void)name __VA_ARGS__, BURGH_OK)
#include "product/api/calls.inc"
#undef STATUS
#undef PLAIN

typedef struct api_call {
    const char *name;
    api_caller *make;
    bool takes_world;
    bool has_status;
} api_call;

static const api_call api_calls[] = {
#define STATUS(name, takes_world, ...) {#name, call_##name, takes_world, true},
#define PLAIN(name, takes_world, ...) {#name, call_##name, takes_world, false},
#include "product/api/calls.inc"
};

enum { BEHAVED = 0, FAILED_SILENTLY = 100, ACCEPTED_NO_WORLD = 101, SECONDS_FOR_A_CALL = 60 };

static int outcome_of(const api_call *call, burgh_world *world, uint32_t number) {
    burgh_error error = {{0}};
    burgh_status status = call->make(world, number, &error);
    if (status != BURGH_OK) {
        return error.message[0] == '\0' ? FAILED_SILENTLY : BEHAVED;
    }
    return call->has_status && call->takes_world && world == NULL ? ACCEPTED_NO_WORLD : BEHAVED;
}

/* Each call has a process of its own, so that it meets an untouched world and a crash is named. */
static bool behaves(const api_call *call, burgh_world *world, uint32_t number) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL);
        signal(SIGFPE, SIG_DFL);
        signal(SIGBUS, SIG_DFL);
        signal(SIGILL, SIG_DFL);
        alarm(SECONDS_FOR_A_CALL);
        _exit(outcome_of(call, world, number));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    int outcome = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (outcome != BEHAVED) {
        print_error("%s, with numbers of %u, %s\n", call->name, number,
                    outcome == FAILED_SILENTLY     ? "failed with no message"
                    : outcome == ACCEPTED_NO_WORLD ? "succeeded with no world"
                                                   : "crashed");
    }
    return outcome == BEHAVED;
}

static void check_every_call(burgh_world *world) {
    assert_true(BURGH_COUNT(api_calls) > 200);
    uint32_t faults = 0;
    for (const api_call *call = api_calls; call < api_calls + BURGH_COUNT(api_calls); call++) {
        /* Given a world, the studio would listen on its usual port. */
        bool serves = strncmp(call->name, "burgh_studio_", strlen("burgh_studio_")) == 0;
        if (world == NULL || (call->takes_world && !serves)) {
            faults += !(behaves(call, world, 0) && behaves(call, world, 1));
        }
    }
    burgh_world_destroy(world);
    assert_int_equal(faults, 0);
}

static void every_call_survives_having_no_object(void **state) {
    (void)state;
    check_every_call(NULL);
}

static void every_call_survives_a_world_with_no_layers(void **state) {
    (void)state;
    burgh_world *world;
    assert_ok(burgh_world_create(NULL, &world, &error));
    check_every_call(world);
}

static void every_call_survives_missing_arguments_in_a_town(void **state) {
    (void)state;
    burgh_world *world;
    burgh_generator_settings settings;
    burgh_generator_settings_init(&settings, sizeof settings);
    settings.residents = 100;
    assert_ok(burgh_world_create(NULL, &world, &error));
    assert_ok(burgh_town_generate(world, &settings, &error));
    assert_ok(burgh_town_populate(world, NULL, &error));
    assert_ok(burgh_town_start_air(world, &error));
    check_every_call(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_survives_having_no_object),
        cmocka_unit_test(every_call_survives_a_world_with_no_layers),
        cmocka_unit_test(every_call_survives_missing_arguments_in_a_town),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
