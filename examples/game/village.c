/* The village that the game opens with. Its plant stands upwind of some of its homes. */
#include "tools.h"

#define WARM_UP_TICKS (BURGH_TICKS_PER_DAY / 24)

/* A street is dragged from one place to the other. Buildings are placed evenly between them. */
static const struct {
    tool tool;
    int count;
    burgh_point2 from, to;
} strokes[] = {
    {TOOL_STREET, 1, {-210, -20}, {-100, -20}}, {TOOL_STREET, 1, {-100, -20}, {60, -20}},
    {TOOL_STREET, 1, {60, -20}, {160, -60}},    {TOOL_STREET, 1, {-100, -80}, {-100, 50}},
    {TOOL_STREET, 1, {-100, 50}, {60, 50}},     {TOOL_STREET, 1, {60, 50}, {60, -20}},
    {TOOL_STREET, 1, {-100, -80}, {0, -80}},    {TOOL_STREET, 1, {0, -80}, {0, -20}},
    {TOOL_STREET, 1, {60, 50}, {130, 90}},      {TOOL_PLANT, 1, {-190, -10}, {-190, -10}},
    {TOOL_OFFICE, 2, {-160, -30}, {-128, -30}}, {TOOL_OFFICE, 1, {125, -35}, {125, -35}},
    {TOOL_SHOP, 2, {20, -30}, {42, -30}},       {TOOL_SHOP, 1, {-110, 30}, {-110, 30}},
    {TOOL_PARK, 1, {70, 12}, {70, 12}},         {TOOL_HOME, 8, {-90, 60}, {43, 60}},
    {TOOL_HOME, 7, {-82, 40}, {42, 40}},        {TOOL_HOME, 4, {-82, -10}, {-20, -10}},
    {TOOL_HOME, 4, {-82, -30}, {-18, -30}},     {TOOL_HOME, 5, {-90, -90}, {-10, -90}},
    {TOOL_HOME, 3, {76, 70}, {112, 91}},        {TOOL_PARK, 1, {25, -10}, {25, -10}}};

burgh_status build_village(town *place, burgh_error *error) {
    for (uint32_t stroke = 0; stroke < BURGH_COUNT(strokes); stroke++) {
        burgh_point2 from = strokes[stroke].from, to = strokes[stroke].to;
        int count = strokes[stroke].count;
        for (int index = 0; index < count; index++) {
            burgh_point2 at = count > 1 ? point_between(from, to, index / (count - 1.0)) : to;
            plan work = plan_work(place, strokes[stroke].tool, from, at);
            TRY(carry_out(place, &work, error));
        }
    }
    return burgh_world_step(place->world, WARM_UP_TICKS, error);
}
