/* A town's routines from JSON, in which days and occupations are lists of names. */
#include "assets/routines.h"

#include "base/error.h"
#include "town/uses.h"

typedef struct activity_keys {
    burgh_list days;
    uint32_t place;
    float start, hours, spread, chance;
} activity_keys;

static const burgh_field activity_fields[] = {
    {BURGH_FIELD(activity_keys, place, BURGH_TYPE_UINT32), .maximum = BURGH_ACTIVITY_WALK_DOG,
     .choices = BURGH_ACTIVITY_CHOICES, .description = "Where it takes them."},
    {BURGH_FIELD(activity_keys, start, BURGH_TYPE_FLOAT), .unit = "h", .maximum = 24,
     .description = "The hour of setting out."},
    {BURGH_FIELD(activity_keys, hours, BURGH_TYPE_FLOAT), .unit = "h", .minimum = 0.01,
     .maximum = 24, .description = "From then to setting out again, over midnight too."},
    {BURGH_FIELD(activity_keys, days, BURGH_TYPE_UINT32), .flags = BURGH_FIELD_LIST, .maximum = 8,
     .choices = "monday|tuesday|wednesday|thursday|friday|saturday|sunday|workdays|weekends",
     .description = "The days on which it starts. Default: all."},
    {BURGH_FIELD(activity_keys, spread, BURGH_TYPE_FLOAT), .unit = "h", .maximum = 4,
     .description = "The deviation of the start between people."},
    {BURGH_FIELD(activity_keys, chance, BURGH_TYPE_FLOAT), .minimum = 1e-6, .maximum = 1,
     .description = "Of its happening on one of those days."}};
static const activity_keys usual_activity = {.hours = 1, .chance = 1};
static const burgh_layout activity_layout = {BURGH_LAYOUT(activity_keys, activity_fields),
                                             .defaults = &usual_activity};
static const burgh_form activity_form = {.layout = &activity_layout,
                                         .required = {"place", "start"}};

typedef struct routine_keys {
    char name[BURGH_NAME_SIZE];
    burgh_list occupations;
    float share;
} routine_keys;

static const burgh_field routine_fields[] = {
    {BURGH_FIELD(routine_keys, name, BURGH_TYPE_TEXT), .description = "Replaces one of that name."},
    {BURGH_FIELD(routine_keys, occupations, BURGH_TYPE_UINT32), .flags = BURGH_FIELD_LIST,
     .maximum = BURGH_OCCUPATION_RETIRED, .choices = "none|worker|pupil|retired",
     .description = "Who follows it."},
    {BURGH_FIELD(routine_keys, share, BURGH_TYPE_FLOAT), .minimum = 1e-6, .maximum = 1,
     .description = "Of those occupations. Default: all whom no share takes."}};
static const routine_keys usual_routine = {.share = 1};
static const burgh_layout routine_layout = {BURGH_LAYOUT(routine_keys, routine_fields),
                                            .defaults = &usual_routine};
static const burgh_form_key routine_lists[] = {
    {"activities", "Outside them all, one is at home. Of two at once, the later start wins.",
     BURGH_KEY_LIST, .form = &activity_form}};
const burgh_form burgh_routine_form = {
    .layout = &routine_layout, BURGH_FORM_KEYS(routine_lists), .required = {"name"}};

static uint32_t bits_of(const burgh_list *choices) {
    uint32_t bits = 0;
    for (uint32_t index = 0; index < choices->count; index++) {
        uint32_t choice = ((const uint32_t *)choices->items)[index];
        bits |= choice < 7 ? 1U << choice : (choice == 7 ? BURGH_ON_WORKDAYS : BURGH_ON_WEEKENDS);
    }
    return bits;
}

typedef struct activity_list {
    burgh_reader *reader;
    uint32_t count;
    burgh_activity items[BURGH_MAX_ACTIVITIES];
} activity_list;

static burgh_status read_activity(const burgh_node *node, void *context, burgh_error *error) {
    activity_list *list = context;
    activity_keys keys;
    if (list->count == BURGH_MAX_ACTIVITIES) {
        return BURGH_NODE_FAIL(node, error, "a routine has at most %d activities.",
                               BURGH_MAX_ACTIVITIES);
    }
    BURGH_TRY(burgh_form_require(&activity_form, node, error));
    BURGH_TRY(burgh_form_read(list->reader, &activity_form, node, &keys, error));
    if (keys.days.count == 0 && burgh_node_has(node, "days")) {
        return BURGH_NODE_FAIL(node, error,
                               "\"days\" is empty. Name some, or leave it out for all.");
    }
    list->items[list->count++] = (burgh_activity){.place = keys.place,
                                                  .days = bits_of(&keys.days),
                                                  .start = keys.start,
                                                  .hours = keys.hours,
                                                  .spread = keys.spread,
                                                  .chance = keys.chance};
    return BURGH_OK;
}

burgh_status burgh_routine_read(burgh_world *world, burgh_reader *reader, const burgh_node *node,
                                burgh_error *error) {
    routine_keys keys;
    activity_list list = {.reader = reader};
    burgh_node activities = burgh_node_member(node, "activities");
    BURGH_TRY(burgh_form_require(&burgh_routine_form, node, error));
    BURGH_TRY(burgh_form_read(reader, &burgh_routine_form, node, &keys, error));
    BURGH_TRY(burgh_node_each(&activities, read_activity, &list, error));
    const burgh_routine_def *def =
        BURGH_DEF(burgh_routine_def, .name = keys.name, .activities = list.items,
                  .activity_count = list.count, .occupations = bits_of(&keys.occupations),
                  .share = burgh_node_has(node, "share") ? keys.share : 0);
    return burgh_node_blame(node, burgh_routine_define(world, def, error), error);
}
