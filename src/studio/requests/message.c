/* Reading a question's keys, and building its answer. */
#include "base/error.h"
#include "ecs/poses.h"
#include "studio/requests/requests.h"

#include <burgh/field.h>

#include <assert.h>
#include <string.h>

const char *burgh_question_text(const burgh_request *request, const char *key) {
    const char *text = json_string_value(json_object_get(request->question, key));
    return text != NULL ? text : "";
}

burgh_status burgh_question_number(const burgh_request *request, const char *key, double least,
                                   double most, double *number, burgh_error *error) {
    const json_t *value = json_object_get(request->question, key);
    if (value == NULL) {
        return BURGH_OK;
    }
    double given = json_number_value(value);
    if (!json_is_number(value) || given < least || given > most) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT, "%s must be a number from %g to %g.",
                          key, least, most);
    }
    *number = given;
    return BURGH_OK;
}

burgh_status burgh_question_layer(const burgh_request *request, uint32_t *layer,
                                  burgh_error *error) {
    double given = 0;
    BURGH_TRY(burgh_question_number(request, "layer", 0, BURGH_MAX_AIR_LAYERS - 1, &given, error));
    *layer = (uint32_t)given;
    return BURGH_OK;
}

burgh_status burgh_question_entity(const burgh_world *world, const burgh_request *request,
                                   const char *key, burgh_entity *entity, burgh_error *error) {
    const json_t *handle = json_object_get(request->question, key);
    *entity = (burgh_entity){(uint32_t)json_integer_value(json_array_get(handle, 0)),
                             (uint32_t)json_integer_value(json_array_get(handle, 1))};
    return burgh_entity_alive(world, *entity)
               ? BURGH_OK
               : BURGH_FAIL(error, BURGH_ERROR_STALE_HANDLE, "that %s is no longer there.", key);
}

void burgh_answer_set(burgh_request *request, const char *key, json_t *value) {
    request->answer = burgh_json_with(request->answer, key, value);
}

void *burgh_answer_array(burgh_request *request, const char *key, size_t count, size_t item_size) {
    size_t used = request->bytes.count;
    size_t offset = (used + 3) / 4 * 4;
    size_t size = count * item_size;
    if (!BURGH_ARRAY_RESERVE(NULL, &request->bytes, offset + size + 1)) {
        burgh_answer_set(request, key, NULL);
        return NULL;
    }
    memset(request->bytes.items + used, 0, offset - used);
    request->bytes.count = (uint32_t)(offset + size);
    burgh_answer_set(request, key, json_pack("[II]", (json_int_t)offset, (json_int_t)size));
    return request->answer != NULL ? request->bytes.items + offset : NULL;
}

void burgh_answer_trim(burgh_request *request, const char *key, size_t size) {
    json_t *extent = json_object_get(request->answer, key);
    size_t offset = (size_t)json_integer_value(json_array_get(extent, 0));
    assert(offset + size <= request->bytes.count);
    request->bytes.count = (uint32_t)(offset + size);
    json_integer_set(json_array_get(extent, 1), (json_int_t)size);
}

burgh_status burgh_answer_file(burgh_request *request, json_t *file, burgh_error *error) {
    char *text;
    BURGH_TRY(burgh_json_print(file, &text, error));
    burgh_answer_set(request, "text", json_string(text));
    burgh_json_release(text);
    return BURGH_OK;
}

json_t *burgh_json_label(const char *text) {
    return burgh_json_string(text != NULL ? text : "");
}

json_t *burgh_json_triple(double x, double y, double z) {
    return json_pack("[ooo]", burgh_json_number(x), burgh_json_number(y), burgh_json_number(z));
}

json_t *burgh_json_position(const burgh_world *world, burgh_entity entity) {
    burgh_transform pose = {0};
    return burgh_entity_pose(world, entity, &pose)
               ? burgh_json_triple(pose.position.x, pose.position.y, pose.position.z)
               : json_null();
}
