/* Steps a world, and stops to look at it for the trace and the frames. */
#include "report/observe/observer.h"

#include "assets/arguments.h"
#include "base/bits.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/file/csv_writer.h"
#include "formats/file/output.h"
#include "report/draw/animator.h"
#include "report/draw/parts.h"
#include "report/observe/agent_list.h"
#include "report/observe/frames.h"
#include "report/outputs.h"
#include "report/wording.h"
#include "town/contents.h"

#include <webp/encode.h>
#include <webp/mux.h>

/* Turns frames into an animated WebP file. */

/* A short run plays in real time. Browsers slow down frames of 10 ms or less. */
enum { SHORTEST_FRAME_MS = 20, LONGEST_FRAME_MS = 66, LAST_FRAME_MS = 1000 };

static burgh_status encoder_failure(WebPAnimEncoder *encoder, burgh_error *error) {
    return BURGH_FAIL(error, BURGH_ERROR_SYSTEM, "The animation could not be encoded: %s",
                      WebPAnimEncoderGetError(encoder));
}

static burgh_status add_frame(WebPAnimEncoder *encoder, const burgh_animator *animator,
                              int milliseconds, burgh_error *error) {
    cairo_surface_t *surface = cairo_get_target(animator->canvas.pen);
    cairo_surface_flush(surface);
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) {
        return BURGH_FAIL(error, BURGH_ERROR_UNSUPPORTED,
                          "The installed libwebp is not the version that Burgh was built with.");
    }
    config.method = 2;
    config.quality = 85;
    picture.use_argb = 1;
    picture.width = cairo_image_surface_get_width(surface);
    picture.height = cairo_image_surface_get_height(surface);
    picture.argb = (void *)cairo_image_surface_get_data(surface);
    picture.argb_stride = cairo_image_surface_get_stride(surface) / 4;
    for (size_t index = 0; index < (size_t)picture.argb_stride * picture.height; index++) {
        picture.argb[index] |= 0xFF000000;
    }
    bool is_added = WebPAnimEncoderAdd(encoder, &picture, milliseconds, &config);
    WebPPictureFree(&picture);
    return is_added ? BURGH_OK : encoder_failure(encoder, error);
}

static burgh_status encode(WebPAnimEncoder *encoder, const burgh_animator *animator,
                           burgh_output *file, burgh_error *error) {
    double seconds = (double)animator->frames->interval * burgh_world_tick_seconds(animator->world);
    int duration = (int)BURGH_CLAMP(round(1000 * seconds), SHORTEST_FRAME_MS, LONGEST_FRAME_MS);
    int count = (int)animator->frames->shots.count;
    for (int shot = 0; shot < count; shot++) {
        BURGH_TRY(burgh_animator_draw(animator, shot, error));
        BURGH_TRY(add_frame(encoder, animator, shot * duration, error));
    }
    WebPData data;
    WebPDataInit(&data);
    if (!WebPAnimEncoderAdd(encoder, NULL, (count - 1) * duration + LAST_FRAME_MS, NULL) ||
        !WebPAnimEncoderAssemble(encoder, &data)) {
        return encoder_failure(encoder, error);
    }
    burgh_output_write(file, data.bytes, data.size);
    WebPDataClear(&data);
    return BURGH_OK;
}

/* There must be a shot. */
static burgh_status animation_write(burgh_output *file, const burgh_world *world,
                                    const burgh_frames *frames, const char *title, uint32_t width,
                                    burgh_error *error) {
    burgh_animator animator = {.world = world, .frames = frames, .title = title};
    burgh_status status = burgh_animator_open(&animator, width, error);
    if (status == BURGH_OK) {
        cairo_surface_t *surface = cairo_get_target(animator.canvas.pen);
        WebPAnimEncoder *encoder = WebPAnimEncoderNew(
            cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface), NULL);
        status =
            encoder != NULL ? encode(encoder, &animator, file, error) : BURGH_FAIL_MEMORY(error);
        WebPAnimEncoderDelete(encoder);
    }
    burgh_animator_close(&animator);
    return status;
}

/* Enough for a micrometre at 100 km, and for all that a float holds. */
enum { PLACE_DIGITS = 12, FLOAT_DIGITS = 9 };

#define TRACE_HEADER "tick,seconds,id,x,y,z,vx,vy,vz\n"

static void write_trace(burgh_output *trace, const burgh_world *world,
                        const burgh_agent_list *agent_list) {
    burgh_csv_writer csv = {.output = trace};
    uint64_t tick = burgh_world_tick(world);
    for (uint32_t index = 0; index < agent_list->count; index++) {
        const burgh_listed_agent *agent = &agent_list->items[index];
        if (agent->has_mover) {
            burgh_csv_unsigned(&csv, tick);
            burgh_csv_number(&csv, (double)tick * burgh_world_tick_seconds(world), PLACE_DIGITS);
            burgh_csv_unsigned(&csv, agent->id);
            burgh_csv_number(&csv, agent->position.x, PLACE_DIGITS);
            burgh_csv_number(&csv, agent->position.y, PLACE_DIGITS);
            burgh_csv_number(&csv, agent->position.z, PLACE_DIGITS);
            burgh_csv_number(&csv, agent->velocity.x, FLOAT_DIGITS);
            burgh_csv_number(&csv, agent->velocity.y, FLOAT_DIGITS);
            burgh_csv_number(&csv, agent->velocity.z, FLOAT_DIGITS);
            burgh_csv_end_row(&csv);
        }
    }
}

struct burgh_observer {
    burgh_world *world;
    burgh_output *trace, *animation; /* NULL if not wanted, and once in place. */
    burgh_agent_list agent_list;
    burgh_frames frames; /* Holds no shot if nothing would be drawn. */
    burgh_phrase title;
    uint32_t width;
    bool has_dropped; /* The last step gave up a file. */
};

const burgh_frames *burgh_observer_frames(const burgh_observer *observer) {
    return observer != NULL ? &observer->frames : NULL;
}

burgh_status burgh_output_setting(uint32_t *value, const char *name, uint32_t usual, uint32_t least,
                                  uint32_t most, burgh_error *error) {
    *value = *value != 0 ? *value : usual;
    if (*value < least || *value > most) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "%s is %u. Give %u to %u, or 0 for the default of %u.", name, *value,
                          least, most, usual);
    }
    return BURGH_OK;
}

static burgh_status shoot(burgh_observer *observer, burgh_error *error) {
    return burgh_frames_capture(&observer->frames, observer->world, &observer->agent_list, error);
}

static burgh_status start(burgh_observer *observer, const burgh_observer_def *given,
                          burgh_error *error) {
    burgh_observer_def def = {.struct_size = sizeof def};
    BURGH_TRY(burgh_def_read(&def, sizeof def, given, "burgh_observer_def", error));
    BURGH_TRY(burgh_output_setting(&def.frames, "frames", 240, 2, 2000, error));
    BURGH_TRY(burgh_output_setting(&def.width, "width", 960, 320, 2048, error));
    observer->width = def.width;
    burgh_text_copy(observer->title.text, sizeof observer->title.text, def.title);
    observer->frames = burgh_frames_make(def.frames, def.ticks, def.animation != NULL);
    if (def.trace != NULL) {
        BURGH_TRY(burgh_output_open(def.trace, &observer->trace, error));
        burgh_output_text(observer->trace, TRACE_HEADER);
    }
    if (def.animation != NULL) {
        BURGH_TRY(burgh_output_open(def.animation, &observer->animation, error));
    }
    bool has_town = burgh_world_has_town(observer->world);
    if (has_town) {
        /* Residents get the first colour, though a cat is usually out before them. */
        burgh_frames_kind(&observer->frames, BURGH_RESIDENTS_KIND);
    }
    if (burgh_traffic_road_at(observer->world, 0, NULL, NULL)) {
        burgh_frames_kind(&observer->frames, BURGH_CARS_KIND);
        burgh_frames_kind(&observer->frames, BURGH_BICYCLES_KIND);
    }
    return def.animation != NULL || !has_town ? shoot(observer, error) : BURGH_OK;
}

burgh_status burgh_observer_create(burgh_world *world, const burgh_observer_def *def,
                                   burgh_observer **observer, burgh_error *error) {
    BURGH_NEED_RESULT(observer);
    BURGH_TRY(burgh_world_require_idle(world, __func__, error));
    *observer = burgh_allocate_zeroed(NULL, 1, sizeof **observer);
    if (*observer == NULL) {
        return BURGH_FAIL_MEMORY(error);
    }
    (*observer)->world = world;
    burgh_status status = start(*observer, def, error);
    if (status != BURGH_OK) {
        burgh_observer_destroy(*observer);
        *observer = NULL;
    }
    return status;
}

/* Committing frees a file, whether or not it succeeds. */
static burgh_status put_in_place(burgh_output **file, burgh_error *error) {
    burgh_output *output = *file;
    *file = NULL;
    return output != NULL ? burgh_output_commit(output, error) : BURGH_OK;
}

static burgh_status drop_if_failed(burgh_observer *observer, burgh_output **file,
                                   burgh_status status) {
    if (status != BURGH_OK) {
        burgh_output_abandon(*file);
        *file = NULL;
        observer->has_dropped = true;
    }
    return status;
}

bool burgh_observer_has_dropped_a_file(const burgh_observer *observer) {
    return observer != NULL && observer->has_dropped;
}

/* A trace that has filled the disk goes at once, which leaves room for the other outputs. */
static burgh_status extend_trace(burgh_observer *observer, burgh_error *error) {
    BURGH_TRY(burgh_agent_list_fill(observer->world, &observer->agent_list, error));
    write_trace(observer->trace, observer->world, &observer->agent_list);
    return burgh_output_failed(observer->trace) ? put_in_place(&observer->trace, error) : BURGH_OK;
}

static burgh_status look(burgh_observer *observer, bool is_shot_due, burgh_error *error) {
    burgh_status status = is_shot_due ? shoot(observer, error) : BURGH_OK;
    if (status != BURGH_OK) {
        burgh_frames_release(&observer->frames);
        status = drop_if_failed(observer, &observer->animation, status);
    }
    if (observer->trace == NULL) {
        return status;
    }
    burgh_status traced = drop_if_failed(observer, &observer->trace, extend_trace(observer, error));
    return traced != BURGH_OK ? traced : status;
}

burgh_status burgh_observer_step(burgh_observer *observer, uint64_t ticks, burgh_error *error) {
    BURGH_NEED(observer);
    bool has_frames = observer->frames.shots.count > 0;
    observer->has_dropped = false;
    while (ticks > 0) {
        uint64_t wait = has_frames ? burgh_frames_wait(&observer->frames, observer->world) : ticks;
        uint64_t stride = observer->trace != NULL ? 1 : BURGH_MIN(wait, ticks);
        BURGH_TRY(burgh_world_step(observer->world, stride, error));
        BURGH_TRY(look(observer, has_frames && stride == wait, error));
        ticks -= stride;
    }
    return BURGH_OK;
}

static burgh_status finish_frames(burgh_observer *observer, burgh_error *error) {
    BURGH_TRY(observer->frames.shots.count > 0 ? shoot(observer, error) : BURGH_OK);
    if (observer->animation != NULL) {
        BURGH_TRY(animation_write(observer->animation, observer->world, &observer->frames,
                                  observer->title.text, observer->width, error));
    }
    return put_in_place(&observer->animation, error);
}

burgh_status burgh_observer_finish(burgh_observer *observer, burgh_error *error) {
    BURGH_NEED(observer);
    burgh_status traced = put_in_place(&observer->trace, error);
    burgh_status filmed = finish_frames(observer, traced == BURGH_OK ? error : NULL);
    return traced != BURGH_OK ? traced : filmed;
}

void burgh_observer_destroy(burgh_observer *observer) {
    if (observer != NULL) {
        burgh_output_abandon(observer->trace);
        burgh_output_abandon(observer->animation);
        burgh_frames_release(&observer->frames);
        BURGH_ARRAY_FREE(NULL, &observer->agent_list);
        burgh_release(NULL, observer);
    }
}
