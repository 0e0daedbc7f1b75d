/* Numbers whose field has changed its type since they were saved. */
#include <float.h>
#include <math.h>

#include "ecs/persist/decode.h"

/* Wide enough for every integer type. */
typedef struct whole_number {
    bool negative;
    uint64_t magnitude;
} whole_number;

static bool is_real(burgh_type type) {
    return type == BURGH_TYPE_FLOAT || type == BURGH_TYPE_DOUBLE;
}

static bool is_signed(burgh_type type) {
    return type == BURGH_TYPE_INT8 || type == BURGH_TYPE_INT16 || type == BURGH_TYPE_INT32 ||
           type == BURGH_TYPE_INT64;
}

static uint64_t all_bits_of(const burgh_field *field) {
    return UINT64_MAX >> (64 - 8 * burgh_field_item_size(field));
}

static whole_number read_whole(const burgh_field *field, const void *item) {
    uint64_t bits = 0;
    memcpy(&bits, item, burgh_field_item_size(field));
    bool negative = is_signed(field->type) && bits > all_bits_of(field) / 2;
    return (whole_number){negative, negative ? (0 - bits) & all_bits_of(field) : bits};
}

static bool write_whole(const burgh_field *field, void *item, whole_number number) {
    uint64_t limit = field->type == BURGH_TYPE_BOOL ? 1 : all_bits_of(field);
    if (is_signed(field->type)) {
        limit = limit / 2 + number.negative;
    } else if (number.negative) {
        limit = 0;
    }
    uint64_t magnitude = BURGH_MIN(number.magnitude, limit);
    uint64_t bits = number.negative ? 0 - magnitude : magnitude;
    memcpy(item, &bits, burgh_field_item_size(field));
    return magnitude == number.magnitude;
}

static whole_number nearest_whole(double real) {
    double magnitude = isnan(real) ? 0 : round(fabs(real));
    return (whole_number){real < 0, magnitude < 0x1p64 ? (uint64_t)magnitude : UINT64_MAX};
}

static double write_real(const burgh_field *field, void *item, double real) {
    if (field->type == BURGH_TYPE_DOUBLE) {
        memcpy(item, &real, sizeof real);
        return real;
    }
    float single = (float)(isfinite(real) ? BURGH_CLAMP(real, -FLT_MAX, FLT_MAX) : real);
    memcpy(item, &single, sizeof single);
    return single;
}

bool burgh_convert_number(const burgh_field *saved, const void *from, const burgh_field *target,
                          void *to) {
    if (!is_real(saved->type) && !is_real(target->type)) {
        return write_whole(target, to, read_whole(saved, from));
    }
    double real = burgh_field_get_number(saved, from);
    if (!is_real(target->type)) {
        return write_whole(target, to, nearest_whole(real)) && real == floor(real) &&
               fabs(real) < 0x1p64;
    }
    double written = write_real(target, to, real);
    return is_real(saved->type)
               ? written == real || isnan(real)
               : nearest_whole(written).magnitude == read_whole(saved, from).magnitude;
}
