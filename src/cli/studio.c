/* burgh studio: builds or loads a world, and shows it in a browser until Ctrl-C. */
#include "base/error.h"
#include "cli/setup.h"
#include "formats/file/paths.h"

#include <burgh/studio.h>
#include <burgh/town.h>

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A town is asleep at midnight, so the studio hurries it on to the morning rush. */
#define OPENING_HOUR 7.5
#define TOWN_SPEED 10

static const burgh_option studio_options[] = {
    {"load", "FILE", "Go on from a save. --set then changes that world."},
    {"out", "DIR", "Where the page's saves go. Default: out."},
    {"port", "N", "Default: 8750, or any if that is taken. 0 for any."},
    {"listen", "ADDRESS", "Default 127.0.0.1. Any other machine then needs a token."},
    {"paused", NULL, "Start paused, at the world's first tick."},
    {"no-open", NULL, "Print the address, and start no browser."},
    {NULL, NULL, NULL},
};

static void open_browser(const char *url) {
#ifdef __APPLE__
    char *words[] = {"open", (char *)url, NULL};
#else
    char *words[] = {"xdg-open", (char *)url, NULL};
#endif
    /* The browser gets a group of its own, so that Ctrl-C here does not close it. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t browser;
    if (posix_spawnp(&browser, words[0], &actions, &attributes, words, environ) != 0) {
        burgh_warning_print(NULL, "no browser could be started. Open the address yourself.");
    }
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
}

static bool has_length(const burgh_scenario *scenario) {
    static const char *const keys[] = {"hours", "seconds", "ticks"};
    bool found = false;
    for (uint32_t index = 0; index < BURGH_COUNT(keys); index++) {
        char *json = NULL;
        found |= burgh_scenario_get(scenario, keys[index], &json, NULL) == BURGH_OK;
        burgh_json_release(json);
    }
    return found;
}

static void choose_pace(const burgh_run *run, burgh_studio_def *def) {
    const burgh_world *world = run->world;
    if (has_length(run->scenario)) {
        def->pause_at = run->last_tick;
    }
    burgh_town_summary town = {.struct_size = sizeof town};
    if (burgh_town_summarise(world, &town, NULL) != BURGH_OK || town.residents == 0) {
        return;
    }
    def->speed = TOWN_SPEED;
    if (burgh_world_tick(world) == 0 && town.hour == 0 && (def->flags & BURGH_STUDIO_PAUSED) == 0) {
        def->hurry_until = (uint64_t)(OPENING_HOUR * 3600 / burgh_world_tick_seconds(world));
    }
}

static const char *title_of(const burgh_arguments *arguments) {
    const char *path = burgh_operand(arguments, 0);
    path = path != NULL ? path : burgh_option_value(arguments, "map");
    path = path != NULL ? path : burgh_option_value(arguments, "load");
    return burgh_name_in_path(path);
}

static const char *message_at(void *context, uint32_t index) {
    const burgh_run *run = context;
    return index < run->warning_count ? run->warnings[index] : NULL;
}

static burgh_status serve(const burgh_arguments *arguments, burgh_run *run, burgh_error *error) {
    burgh_studio_def def = {.struct_size = sizeof def,
                            .port = BURGH_STUDIO_PORT,
                            .address = burgh_option_value(arguments, "listen"),
                            .token = getenv("BURGH_STUDIO_TOKEN"),
                            .folder = burgh_option_value(arguments, "out"),
                            .title = title_of(arguments),
                            .context = run,
                            .message_at = message_at};
    BURGH_TRY(burgh_option_count(arguments, "port", 0, UINT16_MAX, &def.port, error));
    bool takes_any = def.port == 0 || burgh_option_value(arguments, "port") == NULL;
    def.flags = (takes_any ? BURGH_STUDIO_ANY_PORT : 0) |
                (burgh_option_value(arguments, "paused") != NULL ? BURGH_STUDIO_PAUSED : 0);
    BURGH_TRY(burgh_setup_world(arguments, run, error));
    def.scenario = run->loaded == NULL ? run->scenario : NULL;
    choose_pace(run, &def);

    burgh_studio *studio;
    BURGH_TRY(burgh_studio_attach(run->world, &def, &studio, error));
    burgh_interrupt_catch();
    printf("The studio is at %s\nPress Ctrl-C to stop it.\n", burgh_studio_url(studio));
    fflush(stdout);
    if (burgh_option_value(arguments, "no-open") == NULL) {
        open_browser(burgh_studio_url(studio));
    }
    while (!burgh_interrupt_caught()) {
        burgh_studio_update(studio);
    }
    burgh_studio_detach(studio);
    return BURGH_OK;
}

static int run_studio(const burgh_arguments *arguments) {
    burgh_run run = {0};
    burgh_error error;
    burgh_status status = serve(arguments, &run, &error);
    burgh_run_release(&run);
    return burgh_exit_with(status, &error);
}

const burgh_command burgh_studio_command = {
    .name = "studio",
    .operands = "[SCENARIO.json]",
    .summary = "Watch a world in a browser, ask an agent why, and edit it as it runs.",
    .examples = "  burgh studio\n"
                "  burgh studio scenarios/flock.json\n"
                "  burgh studio --map town.osm.pbf --wind airport.epw\n",
    .most_operands = 1,
    .options = {burgh_scenario_options, studio_options},
    .misuse = burgh_setup_misuse,
    .run = run_studio};
