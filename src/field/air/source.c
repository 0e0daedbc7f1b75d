/* Adds, changes, removes and reads the sources of pollution. */
#include "field/air/source.h"

#include "base/float_mode.h"
#include "base/text.h"
#include "ecs/install.h"
#include "field/air/name.h"
#include "field/source_ids.h"

#include <math.h>

enum { MAX_SOURCES = 1 << 24, MAX_POINTS = 65536 };
#define FARTHEST_PLACE 1e8
#define HIGHEST_FACTOR 1e6
#define HIGHEST_RATE 1e15

#define LIST_FIELD(member, type)                                                                   \
    BURGH_FIELD(burgh_air_source, member, type), .flags = BURGH_FIELD_LIST

#define ADDED(record, member, type)                                                                \
    BURGH_FIELD(record, member, BURGH_TYPE_##type), .flags = BURGH_FIELD_ADDED

enum { OTHER_GROUP, ROADS_GROUP, INDUSTRY_GROUP, CHIMNEYS_GROUP, FIRST_NAMED_GROUP };
static const char *const usual_groups[] = {"other", "roads", "industry", "chimneys"};

static const burgh_field point_fields[] = {
    {BURGH_FIELD(burgh_point2, x, BURGH_TYPE_DOUBLE), .unit = "m"},
    {BURGH_FIELD(burgh_point2, y, BURGH_TYPE_DOUBLE), .unit = "m"}};
static const burgh_layout point_layout = {BURGH_LAYOUT(burgh_point2, point_fields)};

static const burgh_field source_fields[] = {
    {BURGH_FIELD(burgh_air_source, id, BURGH_TYPE_UINT64)},
    {BURGH_FIELD(burgh_air_source, layer, BURGH_TYPE_UINT32)},
    {BURGH_FIELD(burgh_air_source, shape, BURGH_TYPE_UINT32), .choices = "point|line|area"},
    {BURGH_FIELD(burgh_air_source, grams_per_second, BURGH_TYPE_DOUBLE), .unit = "g/s"},
    {BURGH_FIELD(burgh_air_source, height, BURGH_TYPE_DOUBLE), .unit = "m"},
    {LIST_FIELD(points, BURGH_TYPE_RECORD), .layout = &point_layout},
    {LIST_FIELD(hourly, BURGH_TYPE_FLOAT)},
    {LIST_FIELD(name, BURGH_TYPE_UINT8)},
    {ADDED(burgh_air_source, weekdays, FLOAT) | BURGH_FIELD_LIST},
    {ADDED(burgh_air_source, monthly, FLOAT) | BURGH_FIELD_LIST},
    {ADDED(burgh_air_source, diameter, DOUBLE), .unit = "m"},
    {ADDED(burgh_air_source, exit_temperature, DOUBLE), .unit = "K"},
    {ADDED(burgh_air_source, exit_velocity, DOUBLE), .unit = "m/s"},
    {ADDED(burgh_air_source, width, DOUBLE), .unit = "m"},
    {ADDED(burgh_air_source, initial_depth, DOUBLE), .unit = "m"},
    {ADDED(burgh_air_source, other_group, UINT32)},
    {ADDED(burgh_air_source, is_marked_otherwise, BOOL)}};
static const burgh_layout source_layout = {BURGH_LAYOUT(burgh_air_source, source_fields)};

static const burgh_field group_fields[] = {{BURGH_FIELD(burgh_group_name, text, BURGH_TYPE_TEXT)}};
static const burgh_layout group_layout = {BURGH_LAYOUT(burgh_group_name, group_fields)};

static const burgh_field sources_fields[] = {
    {BURGH_ID_TABLE_FIELD(burgh_air_sources, sources, &source_layout)},
    {ADDED(burgh_air_sources, groups, RECORD) | BURGH_FIELD_LIST, .layout = &group_layout},
    {ADDED(burgh_air_sources, revision, UINT64)},
    {ADDED(burgh_air_sources, shape_revision, UINT64)}};

static burgh_air_source *source_at(const burgh_air_sources *all, uint32_t place) {
    return (burgh_air_source *)all->sources.rows.items + place;
}

static burgh_air_source *source_with(const burgh_air_sources *all, uint64_t id) {
    return burgh_id_table_find(&all->sources, sizeof(burgh_air_source), id);
}

/* ---- Groups and marks ---- */

static bool is_the_towns(const burgh_air_source *source) {
    return burgh_is_towns_id(source->id);
}

bool burgh_air_source_is_street(const burgh_air_source *source) {
    return is_the_towns(source) && source->shape == BURGH_SOURCE_LINE;
}

uint32_t burgh_air_source_group(const burgh_air_source *source) {
    static const uint32_t by_shape[] = {CHIMNEYS_GROUP, ROADS_GROUP, INDUSTRY_GROUP};
    if (source->other_group != 0) {
        return source->other_group - 1;
    }
    return is_the_towns(source) ? by_shape[source->shape] : OTHER_GROUP;
}

static bool is_assumed(const burgh_air_source *source) {
    bool usually = is_the_towns(source) && source->shape != BURGH_SOURCE_POINT;
    return usually != source->is_marked_otherwise;
}

static const char *group_name(const burgh_air_sources *all, uint32_t group) {
    if (all == NULL || group >= FIRST_NAMED_GROUP + all->groups.count) {
        return NULL;
    }
    const burgh_group_name *named = all->groups.items;
    return group < FIRST_NAMED_GROUP ? usual_groups[group] : named[group - FIRST_NAMED_GROUP].text;
}

const char *burgh_air_group_name(const burgh_world *world, uint32_t group) {
    return group_name(burgh_air_sources_of(world), group);
}

/* One past the last if the name is new. */
static uint32_t group_named(const burgh_air_sources *all, const char *name) {
    uint32_t group = 0;
    while (group_name(all, group) != NULL && strcmp(group_name(all, group), name) != 0) {
        group++;
    }
    return group;
}

static burgh_status join_group(const burgh_world *world, burgh_air_sources *all, const char *name,
                               burgh_air_source *source, burgh_error *error) {
    if (name == NULL || name[0] == '\0') {
        return BURGH_OK;
    }
    uint32_t group = group_named(all, name);
    if (group_name(all, group) == NULL) {
        burgh_group_name added = {""};
        memcpy(added.text, name, strlen(name));
        BURGH_TRY(
            burgh_list_resize(world, &all->groups, sizeof added, all->groups.count + 1, error));
        ((burgh_group_name *)all->groups.items)[all->groups.count - 1] = added;
    }
    source->other_group = group != burgh_air_source_group(source) ? group + 1 : 0;
    return BURGH_OK;
}

static const float *factors_in(const burgh_list *list) {
    return list->count > 0 ? list->items : NULL;
}

static burgh_air_source_def def_of(const burgh_air_sources *all, const burgh_air_source *source) {
    return (burgh_air_source_def){.shape = (burgh_source_shape)source->shape,
                                  .id = source->id,
                                  .name = burgh_name_text(&source->name),
                                  .points = source->points.items,
                                  .point_count = source->points.count,
                                  .layer = source->layer,
                                  .grams_per_second = source->grams_per_second,
                                  .height = source->height,
                                  .hourly = factors_in(&source->hourly),
                                  .weekdays = factors_in(&source->weekdays),
                                  .monthly = factors_in(&source->monthly),
                                  .group = group_name(all, burgh_air_source_group(source)),
                                  .diameter = source->diameter,
                                  .exit_temperature = source->exit_temperature,
                                  .exit_velocity = source->exit_velocity,
                                  .width = source->width,
                                  .initial_depth = source->initial_depth,
                                  .assumed = is_assumed(source)};
}

/* ---- Checks ---- */

static bool is_within_reach(burgh_point2 place) {
    return fabs(place.x) <= FARTHEST_PLACE && fabs(place.y) <= FARTHEST_PLACE;
}

static const char *fault_in_points(const burgh_air_source_def *def) {
    uint32_t count = def->points != NULL ? def->point_count : 0;
    if ((uint32_t)def->shape > BURGH_SOURCE_AREA) {
        return "its shape must be a point, a line or an area";
    }
    if (def->shape == BURGH_SOURCE_POINT ? count != 1 : count <= (uint32_t)def->shape) {
        return "a point source needs one point, a line two or more, and an area three or more";
    }
    if (count > MAX_POINTS) {
        return "it has more than 65536 points, so split it";
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!is_within_reach(def->points[index])) {
            return "each of its points must be within 100000 km of the origin";
        }
    }
    return NULL;
}

static bool are_factors(const float *factors, uint32_t count) {
    for (uint32_t index = 0; factors != NULL && index < count; index++) {
        if (!(factors[index] >= 0.0f && factors[index] <= HIGHEST_FACTOR)) {
            return false;
        }
    }
    return true;
}

static bool is_up_to(double value, double highest) {
    return value >= 0.0 && value <= highest;
}

static const char *fault_in(const burgh_air_source_def *def) {
    const struct {
        bool holds;
        const char *fault;
    } rules[] = {
        {is_up_to(def->grams_per_second, HIGHEST_RATE), "grams_per_second must be from 0 to 1e15"},
        {is_up_to(def->height, 10000), "height must be from 0 to 10000 metres"},
        {are_factors(def->hourly, BURGH_HOURS_PER_DAY),
         "each hourly factor must be from 0 to 1000000"},
        {are_factors(def->weekdays, BURGH_DAYS_PER_WEEK),
         "each weekday's factor must be from 0 to 1000000"},
        {are_factors(def->monthly, BURGH_MONTHS_PER_YEAR),
         "each monthly factor must be from 0 to 1000000"},
        {is_up_to(def->diameter, 200), "diameter must be from 0 to 200 metres"},
        {def->exit_temperature == 0.0 || is_up_to(def->exit_temperature - 200, 2800),
         "exit_temperature must be from 200 to 3000 kelvin, or 0 for that of the air"},
        {is_up_to(def->exit_velocity, 500), "exit_velocity must be from 0 to 500 m/s"},
        {is_up_to(def->width, 1000), "width must be from 0 to 1000 metres"},
        {is_up_to(def->initial_depth, 1000), "initial_depth must be from 0 to 1000 metres"},
        {def->group == NULL || burgh_text_length(def->group, BURGH_NAME_SIZE) < BURGH_NAME_SIZE,
         "the name of its group must have at most 63 bytes"}};
    for (size_t index = 0; index < BURGH_COUNT(rules); index++) {
        if (!rules[index].holds) {
            return rules[index].fault;
        }
    }
    return fault_in_points(def);
}

static burgh_status refuse(const burgh_air_source_def *def, const char *fault, burgh_status status,
                           burgh_error *error) {
    if (def->name != NULL && def->name[0] != '\0') {
        return BURGH_FAIL(error, status, "the source \"%.200s\" is refused: %s.", def->name, fault);
    }
    return BURGH_FAIL(error, status, "the source with id %llu is refused: %s.",
                      (unsigned long long)def->id, fault);
}

static burgh_status read_def(const burgh_world *world, const burgh_air_source_def *given,
                             burgh_air_source_def *def, burgh_error *error) {
    BURGH_TRY(burgh_def_read(def, sizeof *def, given, "burgh_air_source_def", error));
    const burgh_air_layer *layer = NULL;
    BURGH_TRY(burgh_air_layer_get(world, def->layer, &layer, error));
    const char *fault = fault_in(def);
    if (fault != NULL) {
        return refuse(def, fault, BURGH_ERROR_INVALID_ARGUMENT, error);
    }
    if (def->group != NULL && def->group[0] != '\0' &&
        group_named(burgh_air_sources_of(world), def->group) == BURGH_MAX_SOURCE_GROUPS) {
        return refuse(def, "a world has at most 12 groups of sources besides its usual four",
                      BURGH_ERROR_LIMIT, error);
    }
    return BURGH_OK;
}

/* ---- The resource ---- */

static bool has_all_or_none(const burgh_list *list, uint32_t count) {
    return list->count == 0 || list->count == count;
}

static bool is_well_formed(const burgh_air_sources *all, const burgh_air_source *source) {
    if (!burgh_name_is_closed(&source->name) || source->layer >= BURGH_MAX_AIR_LAYERS ||
        source->shape > BURGH_SOURCE_AREA ||
        source->other_group > FIRST_NAMED_GROUP + all->groups.count ||
        !has_all_or_none(&source->hourly, BURGH_HOURS_PER_DAY) ||
        !has_all_or_none(&source->weekdays, BURGH_DAYS_PER_WEEK) ||
        !has_all_or_none(&source->monthly, BURGH_MONTHS_PER_YEAR)) {
        return false;
    }
    burgh_air_source_def def = def_of(all, source);
    return fault_in(&def) == NULL;
}

static burgh_status rebuild(burgh_world *world, void *resource, burgh_error *error) {
    burgh_air_sources *all = resource;
    if (all->sources.rows.count > MAX_SOURCES) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "there are more than %d sources.",
                          MAX_SOURCES);
    }
    if (FIRST_NAMED_GROUP + (uint64_t)all->groups.count > BURGH_MAX_SOURCE_GROUPS) {
        return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "there are too many groups of sources.");
    }
    for (uint32_t group = 0; group < all->groups.count; group++) {
        if (burgh_layout_check(&group_layout, (burgh_group_name *)all->groups.items + group,
                               error) != BURGH_OK) {
            return BURGH_ERROR_BAD_DATA;
        }
    }
    for (uint32_t place = 0; place < all->sources.rows.count; place++) {
        const burgh_air_source *source = source_at(all, place);
        if (!is_well_formed(all, source)) {
            return BURGH_FAIL(error, BURGH_ERROR_BAD_DATA, "the source with id %llu is malformed.",
                              (unsigned long long)source->id);
        }
    }
    return burgh_id_table_rebuild(world, &all->sources, sizeof(burgh_air_source), error);
}

static void release(const burgh_allocator *allocator, void *resource) {
    burgh_air_sources *all = resource;
    burgh_id_table_release(allocator, &all->sources);
    for (uint32_t layer = 0; layer < BURGH_MAX_AIR_LAYERS; layer++) {
        burgh_air_emission_release(allocator, &all->emissions[layer]);
    }
}

burgh_status burgh_air_sources_register(burgh_world *world, burgh_error *error) {
    burgh_resource resource = 0;
    return burgh_install_resource(
        world,
        BURGH_DEF(burgh_resource_def, .name = BURGH_AIR_SOURCES_RESOURCE,
                  .layout = {BURGH_LAYOUT(burgh_air_sources, sources_fields)}, .rebuild = rebuild,
                  .release = release),
        &resource, error);
}

/* ---- Changes ---- */

static void drop(const burgh_world *world, burgh_air_source *source) {
    burgh_list_drop(world, &source->points);
    burgh_list_drop(world, &source->hourly);
    burgh_list_drop(world, &source->weekdays);
    burgh_list_drop(world, &source->monthly);
    burgh_list_drop(world, &source->name);
}

static bool keep_factors(const burgh_world *world, burgh_list *list, const float *factors,
                         uint32_t count, burgh_error *error) {
    return burgh_list_fill(world, list, factors, sizeof *factors, factors != NULL ? count : 0,
                           error) == BURGH_OK;
}

static burgh_status create(const burgh_world *world, burgh_air_sources *all,
                           const burgh_air_source_def *def, burgh_air_source *source,
                           burgh_error *error) {
    *source = (burgh_air_source){.id = def->id,
                                 .layer = def->layer,
                                 .shape = (uint32_t)def->shape,
                                 .grams_per_second = def->grams_per_second,
                                 .height = def->height,
                                 .diameter = def->diameter,
                                 .exit_temperature = def->exit_temperature,
                                 .exit_velocity = def->exit_velocity,
                                 .width = def->width,
                                 .initial_depth = def->initial_depth};
    source->is_marked_otherwise = def->assumed != is_assumed(source);
    if (burgh_list_fill(world, &source->points, def->points, sizeof *def->points, def->point_count,
                        error) != BURGH_OK ||
        !keep_factors(world, &source->hourly, def->hourly, BURGH_HOURS_PER_DAY, error) ||
        !keep_factors(world, &source->weekdays, def->weekdays, BURGH_DAYS_PER_WEEK, error) ||
        !keep_factors(world, &source->monthly, def->monthly, BURGH_MONTHS_PER_YEAR, error) ||
        burgh_name_store(world, &source->name, def->name, error) != BURGH_OK ||
        join_group(world, all, def->group, source, error) != BURGH_OK) {
        drop(world, source);
        return BURGH_ERROR_OUT_OF_MEMORY;
    }
    return BURGH_OK;
}

/* True if a plume has to follow. */
static bool note_rate(const burgh_world *world, burgh_air_sources *all,
                      const burgh_air_source *source) {
    burgh_air_emission *emission = &all->emissions[source->layer];
    emission->knows_sources = false;
    emission->knows_ground = emission->knows_ground && !burgh_air_source_is_ground(source);
    const burgh_air_layer *layer = NULL;
    bool is_plume = burgh_air_layer_get(world, source->layer, &layer, NULL) == BURGH_OK &&
                    layer->settings.model == BURGH_AIR_PLUME;
    all->revision += is_plume;
    return is_plume;
}

static void note_change(const burgh_world *world, burgh_air_sources *all,
                        const burgh_air_source *source) {
    all->shape_revision += note_rate(world, all, source);
}

static burgh_status edit_source(burgh_world *world, uint64_t id, burgh_air_sources **all,
                                burgh_air_source **source, burgh_error *error) {
    BURGH_TRY(burgh_field_edit(world, BURGH_AIR_SOURCES_RESOURCE, all, error));
    *source = source_with(*all, id);
    if (*source == NULL) {
        return BURGH_FAIL(error, BURGH_ERROR_NOT_FOUND, "there is no source with id %llu.",
                          (unsigned long long)id);
    }
    return BURGH_OK;
}

static burgh_status add_source(burgh_world *world, const burgh_air_source_def *given,
                               burgh_error *error) {
    burgh_air_source_def def = {0};
    BURGH_TRY(read_def(world, given, &def, error));
    burgh_air_sources *all = NULL;
    BURGH_TRY(burgh_field_edit(world, BURGH_AIR_SOURCES_RESOURCE, &all, error));
    if (source_with(all, def.id) != NULL) {
        return refuse(&def, "another source has the same id", BURGH_ERROR_ALREADY_EXISTS, error);
    }
    if (all->sources.rows.count == MAX_SOURCES) {
        return refuse(&def, "a world has at most 16777216 sources", BURGH_ERROR_LIMIT, error);
    }
    burgh_air_source source;
    BURGH_TRY(create(world, all, &def, &source, error));
    if (burgh_id_table_add(world, &all->sources, sizeof source, &source, error) != BURGH_OK) {
        drop(world, &source);
        return BURGH_FAIL_MEMORY(error);
    }
    note_change(world, all, &source);
    return BURGH_OK;
}

burgh_status burgh_air_source_add(burgh_world *world, const burgh_air_source_def *given,
                                  burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(add_source(world, given, error));
}

static burgh_status change_source(burgh_world *world, const burgh_air_source_def *given,
                                  burgh_error *error) {
    burgh_air_source_def def = {0};
    BURGH_TRY(burgh_def_read(&def, sizeof def, given, "burgh_air_source_def", error));
    if (given != NULL) {
        /* Members that an older program does not know stay as they are. */
        (void)burgh_air_source_find(world, def.id, &def);
    }
    BURGH_TRY(read_def(world, given, &def, error));
    burgh_air_sources *all = NULL;
    burgh_air_source *source = NULL;
    BURGH_TRY(edit_source(world, def.id, &all, &source, error));
    burgh_air_source changed;
    BURGH_TRY(create(world, all, &def, &changed, error));
    note_change(world, all, source);
    drop(world, source);
    *source = changed;
    note_change(world, all, source);
    return BURGH_OK;
}

burgh_status burgh_air_source_change(burgh_world *world, const burgh_air_source_def *given,
                                     burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(change_source(world, given, error));
}

static burgh_status set_rate(burgh_world *world, uint64_t id, double grams_per_second,
                             burgh_error *error) {
    if (!is_up_to(grams_per_second, HIGHEST_RATE)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "grams_per_second is %g, outside the range 0 to 1e15.", grams_per_second);
    }
    burgh_air_sources *all = NULL;
    burgh_air_source *source = NULL;
    BURGH_TRY(edit_source(world, id, &all, &source, error));
    if (source->grams_per_second != grams_per_second) {
        source->grams_per_second = grams_per_second;
        (void)note_rate(world, all, source);
    }
    return BURGH_OK;
}

burgh_status burgh_air_source_set_rate(burgh_world *world, uint64_t id, double grams_per_second,
                                       burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(set_rate(world, id, grams_per_second, error));
}

static burgh_point2 moved(burgh_point2 point, burgh_point2 from, burgh_point2 to) {
    return (burgh_point2){to.x + (point.x - from.x), to.y + (point.y - from.y)};
}

static bool move_points(burgh_point2 *points, uint32_t count, burgh_point2 to) {
    burgh_point2 from = points[0];
    for (uint32_t index = 0; index < count; index++) {
        if (!is_within_reach(moved(points[index], from, to))) {
            return false;
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        points[index] = moved(points[index], from, to);
    }
    return true;
}

static burgh_status move_source(burgh_world *world, uint64_t id, burgh_point2 place,
                                burgh_error *error) {
    burgh_air_sources *all = NULL;
    burgh_air_source *source = NULL;
    BURGH_TRY(edit_source(world, id, &all, &source, error));
    if (!move_points(source->points.items, source->points.count, place)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a source cannot move to (%g, %g), as it must stay within 100000 km of "
                          "the origin.",
                          place.x, place.y);
    }
    note_change(world, all, source);
    return BURGH_OK;
}

burgh_status burgh_air_source_move(burgh_world *world, uint64_t id, burgh_point2 place,
                                   burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(move_source(world, id, place, error));
}

static burgh_status remove_source(burgh_world *world, uint64_t id, burgh_error *error) {
    burgh_air_sources *all = NULL;
    burgh_air_source *source = NULL;
    BURGH_TRY(edit_source(world, id, &all, &source, error));
    burgh_air_source *last = source_at(all, all->sources.rows.count - 1);
    note_change(world, all, source);
    /* The last one fills the gap, which changes the order in which its layer is summed. */
    note_change(world, all, last);
    drop(world, source);
    burgh_id_table_remove(world, &all->sources, sizeof *source, source);
    return BURGH_OK;
}

burgh_status burgh_air_source_remove(burgh_world *world, uint64_t id, burgh_error *error) {
    BURGH_RETURN_IN_IEEE_MODE(remove_source(world, id, error));
}

/* ---- Reading ---- */

bool burgh_air_source_at(const burgh_world *world, uint32_t index, burgh_air_source_def *def) {
    const burgh_air_sources *all = burgh_air_sources_of(world);
    if (all == NULL || index >= all->sources.rows.count) {
        return false;
    }
    burgh_air_source_def found = def_of(all, source_at(all, index));
    return def == NULL || burgh_summary_write(def, &found, sizeof found, "def", NULL) == BURGH_OK;
}

bool burgh_air_source_find(const burgh_world *world, uint64_t id, burgh_air_source_def *def) {
    const burgh_air_sources *all = burgh_air_sources_of(world);
    const burgh_air_source *source = all != NULL ? source_with(all, id) : NULL;
    return source != NULL &&
           burgh_air_source_at(world, (uint32_t)(source - source_at(all, 0)), def);
}
