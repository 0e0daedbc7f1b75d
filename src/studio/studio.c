/* Attaching a studio to a world, and giving it its turn between ticks. */
#include "base/error.h"
#include "base/text.h"
#include "studio/requests/requests.h"
#include "town/contents.h"

#include <burgh/town.h>

#include <string.h>

/* Often enough to place a divergence, and seldom enough to cost nothing. */
enum { HASH_INTERVAL = 4096 };
enum { KNOWN_FLAGS = BURGH_STUDIO_PAUSED | BURGH_STUDIO_HOST_CLOCK | BURGH_STUDIO_ANY_PORT };

typedef enum effect { LOOKS, MOVES_IN_TIME, CHANGES } effect;

static const struct {
    const char *name;
    burgh_answer_function *answer;
    effect effect;
} requests[] = {
    {"frame", burgh_answer_frame, LOOKS},
    {"nearest", burgh_answer_nearest, LOOKS},
    {"map", burgh_answer_map, LOOKS},
    {"state", burgh_answer_state, LOOKS},
    {"measures", burgh_answer_measures, LOOKS},
    {"hash", burgh_answer_hash, LOOKS},
    {"inspect", burgh_answer_inspect, LOOKS},
    {"relatives", burgh_answer_relatives, LOOKS},
    {"catalogue", burgh_answer_catalogue, LOOKS},
    {"scenario", burgh_answer_scenario, LOOKS},
    {"export", burgh_answer_export, LOOKS},
    {"save", burgh_answer_save, LOOKS},
    {"play", burgh_answer_play, LOOKS},
    {"step", burgh_answer_step, LOOKS},
    {"snapshot", burgh_answer_snapshot, MOVES_IN_TIME},
    {"rewind", burgh_answer_rewind, MOVES_IN_TIME},
    {"steering", burgh_answer_steering, CHANGES},
    {"source", burgh_answer_source, CHANGES},
    {"wind", burgh_answer_wind, CHANGES},
    {"weather", burgh_answer_weather, CHANGES},
    {"street", burgh_answer_street, CHANGES},
    {"routine", burgh_answer_routine, CHANGES},
    {"focus", burgh_answer_focus, CHANGES},
    {"trip", burgh_answer_trip, CHANGES},
};

static burgh_status answer(burgh_studio *studio, burgh_request *request, burgh_error *error) {
    const char *name = burgh_question_text(request, "do");
    for (uint32_t index = 0; index < BURGH_COUNT(requests); index++) {
        if (strcmp(requests[index].name, name) == 0) {
            request->answer = json_object();
            BURGH_TRY(requests[index].answer(studio, request, error));
            studio->edit_count += requests[index].effect != LOOKS;
            studio->change_count += requests[index].effect == CHANGES;
            return request->answer != NULL ? BURGH_OK : BURGH_FAIL_MEMORY(error);
        }
    }
    return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "\"do\" names no known request.");
}

/* A request that the world refuses is answered with {"error": ...} alone. */
static void answer_or_refuse(burgh_studio *studio, burgh_request *request) {
    burgh_error error;
    if (answer(studio, request, &error) != BURGH_OK) {
        json_decref(request->answer);
        request->answer = json_pack("{so}", "error", burgh_json_label(error.message));
        request->bytes.count = 0;
    }
}

void burgh_studio_update(burgh_studio *studio) {
    if (studio == NULL) {
        return;
    }
    burgh_history_update(&studio->history, studio->world);
    uint64_t idle = 0;
    if (studio->has_clock &&
        burgh_pace_run(&studio->pace, studio->world, &idle, &studio->fault) != BURGH_OK) {
        burgh_pace_pause(&studio->pace);
        burgh_world_notice(studio->world, studio->fault.message);
    }
    burgh_request *next = burgh_mailbox_take(&studio->server.mailbox, idle);
    while (next != NULL) {
        burgh_request *request = next;
        next = request->next;
        answer_or_refuse(studio, request);
        burgh_mailbox_reply(&studio->server.mailbox, request);
    }
}

static burgh_status start_input_log(burgh_studio *studio, burgh_error *error) {
    size_t size;
    if (burgh_recording_write(studio->world, NULL, 0, &size, NULL) == BURGH_ERROR_NOT_FOUND) {
        BURGH_TRY(burgh_recording_start(studio->world, HASH_INTERVAL, error));
        studio->owns_input_log = true;
    }
    return BURGH_OK;
}

static burgh_status take_settings(burgh_studio *studio, const burgh_studio_def *def,
                                  burgh_error *error) {
    if ((def->flags & ~(uint32_t)KNOWN_FLAGS) != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "flags %#x holds an unknown flag.",
                          def->flags);
    }
    if (!(def->speed >= 0 && def->speed <= BURGH_MAX_SPEED)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "speed %g is not from 0 to 1e9.",
                          def->speed);
    }
    if (!burgh_text_copy(studio->folder, sizeof studio->folder,
                         def->folder != NULL ? def->folder : "out")) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "the folder's path is too long.");
    }
    burgh_town_origin_def origin = {.struct_size = sizeof origin};
    burgh_town_get_origin(studio->world, &origin);
    burgh_text_copy(studio->title, sizeof studio->title,
                    def->title != NULL ? def->title : origin.name);
    studio->message_at = def->message_at;
    studio->context = def->context;
    studio->has_clock = (def->flags & BURGH_STUDIO_HOST_CLOCK) == 0;
    studio->attached_at = burgh_clock_nanoseconds();
    studio->pace = (burgh_pace){.is_playing = (def->flags & BURGH_STUDIO_PAUSED) == 0,
                                .speed = def->speed > 0 ? def->speed : 1,
                                .hurry_until = def->hurry_until,
                                .pause_at = def->pause_at,
                                .updated_at = studio->attached_at};
    return BURGH_OK;
}

static burgh_status start(burgh_studio *studio, const burgh_studio_def *def, burgh_error *error) {
    BURGH_TRY(take_settings(studio, def, error));
    BURGH_TRY(burgh_server_start(&studio->server, def, error));
    BURGH_TRY(burgh_agents_query(studio->world, 0, &studio->agents, error));
    BURGH_TRY(burgh_baseline_take(studio, def->scenario, error));
    BURGH_TRY(start_input_log(studio, error));
    return burgh_rewind_point_take(studio, error);
}

burgh_status burgh_studio_attach(burgh_world *world, const burgh_studio_def *def,
                                 burgh_studio **studio, burgh_error *error) {
    BURGH_TRY(burgh_require_argument(studio != NULL, __func__, "studio", error));
    *studio = NULL;
    BURGH_TRY(burgh_require_argument(world != NULL, __func__, "world", error));
    burgh_studio_def given = {0};
    BURGH_TRY(burgh_def_read(&given, sizeof given, def, "burgh_studio_def", error));
    burgh_studio *made = burgh_allocate_zeroed(burgh_world_allocator(world), 1, sizeof *made);
    if (made == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    made->world = world;
    burgh_status status = start(made, &given, error);
    if (status == BURGH_OK) {
        *studio = made;
    } else {
        burgh_studio_detach(made);
    }
    return status;
}

const char *burgh_studio_url(const burgh_studio *studio) {
    return studio != NULL ? studio->server.url : NULL;
}

void burgh_studio_detach(burgh_studio *studio) {
    if (studio == NULL) {
        return;
    }
    burgh_server_stop(&studio->server);
    burgh_rewind_points_keep(studio, 0);
    if (studio->owns_input_log) {
        burgh_recording_stop(studio->world);
    }
    burgh_history_forget_breaths(&studio->history);
    BURGH_ARRAY_FREE(NULL, &studio->own_values);
    json_decref(studio->scenario);
    json_decref(studio->baseline);
    burgh_release(burgh_world_allocator(studio->world), studio);
}

burgh_status burgh_studio_run(burgh_world *world, const burgh_studio_def *def, burgh_error *error) {
    BURGH_TRY(burgh_require_argument(world != NULL, __func__, "world", error));
    burgh_studio_def given = {.struct_size = sizeof given};
    BURGH_TRY(burgh_def_read(&given, sizeof given, def, "burgh_studio_def", error));
    if ((given.flags & BURGH_STUDIO_HOST_CLOCK) != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a host that keeps the clock calls burgh_studio_attach instead.");
    }
    burgh_studio *studio;
    BURGH_TRY(burgh_studio_attach(world, &given, &studio, error));
    burgh_error notice;
    burgh_error_format(&notice, "The studio is at %s", burgh_studio_url(studio));
    burgh_world_notice(world, notice.message);
    while (given.should_stop == NULL || !given.should_stop(given.context)) {
        burgh_studio_update(studio);
    }
    burgh_studio_detach(studio);
    return BURGH_OK;
}
