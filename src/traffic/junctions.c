/* Who may go at a junction: signals, giving way, room on the next road, and gridlock. */
#include "traffic/traffic.h"

/* Milliseconds. */
#define NEEDED_GAP 4000     /* Before the next vehicle on a road with priority. */
#define LONGEST_YIELD 30000 /* After which someone lets it in. */
#define CLAIM_AFTER 15000   /* Of waiting for room. Then those who have waited less let it in. */
#define CLAIM_LASTS 1500    /* Unless it is renewed. */
#define RING_TURNS_FOR 15000

#define LONGEST_RING 256

/* Metres. */
#define LONGEST_GAP 120  /* Of free road, in a ring of queues. */
#define MOST_SQUEEZED 30 /* Of queue beyond a road's length, while the ring has any room. */

static burgh_instant next_green(const burgh_traffic *traffic, const burgh_road_link *link,
                                burgh_instant now) {
    uint32_t cycle = (uint32_t)(traffic->settings.signal_cycle * 1000);
    uint32_t phase = (uint32_t)((now + cycle - link->green_from) % cycle);
    return phase < link->green ? now : now + cycle - phase;
}

/* When the vehicles that are about to leave a road will have passed. One that is held up itself
 * lets others by. */
static burgh_instant passed(const burgh_traffic *traffic, const burgh_road_row *road,
                            burgh_instant now) {
    burgh_instant clear = now;
    for (uint32_t lane = 1; lane < road->queues.count; lane++) {
        const burgh_lane_row *queue = burgh_lane_at(road, lane);
        const burgh_drive_row *first =
            queue->first != 0 ? burgh_drive_at(traffic, queue->first) : NULL;
        if (first != NULL && first->held_since == 0 && first->wake <= now + NEEDED_GAP &&
            !(first->flags & BURGH_DRIVE_STOPS)) {
            clear = BURGH_MAX(clear, BURGH_MAX(first->wake, now) + 1000);
        }
    }
    return clear;
}

burgh_instant burgh_junction_opens(const burgh_traffic_context *context,
                                   const burgh_drive_row *drive) {
    const burgh_traffic *traffic = context->traffic;
    const burgh_network *network = &traffic->network;
    const burgh_road_link *link = &network->links.items[drive->road];
    burgh_instant opens = context->now;
    if (link->green != 0) {
        return next_green(traffic, link, opens);
    }
    if (!link->gives_way ||
        (drive->held_since != 0 && opens >= drive->held_since + LONGEST_YIELD)) {
        return opens;
    }
    /* Those who come from where it is going pass on the other side. */
    uint32_t bound_for = network->links.items[burgh_drive_next_road(traffic, drive)].to;
    BURGH_EACH_ROAD_INTO (network, link->to, road) {
        const burgh_road_link *other = &network->links.items[road];
        if (other->rank > link->rank && other->from != bound_for) {
            burgh_instant clear = passed(traffic, burgh_road_row_at(traffic, road), context->now);
            opens = BURGH_MAX(opens, clear);
        }
    }
    return opens;
}

/* An empty lane takes a vehicle of any length, so that none is too long for a road. */
burgh_lane_row *burgh_lane_choose(const burgh_road_row *road, uint32_t kind, bool must_fit) {
    if (kind == BURGH_VEHICLE_BICYCLE) {
        return burgh_lane_at(road, 0);
    }
    burgh_lane_row *best = burgh_lane_at(road, 1);
    for (uint32_t lane = 2; lane <= road->lanes; lane++) {
        best = burgh_lane_at(road, lane)->load < best->load ? burgh_lane_at(road, lane) : best;
    }
    return !must_fit || best->load == 0 ||
                   (float)(best->load + burgh_kind_of(kind)->spacing) <= road->length
               ? best
               : NULL;
}

/* In a jam, room would otherwise go to whoever looked first, and a side street, a lorry or a parked
 * car might never have its turn. */
burgh_lane_row *burgh_room_find(const burgh_traffic_context *context, const burgh_drive_row *drive,
                                burgh_road_row *road) {
    burgh_lane_row *lane = burgh_lane_choose(road, drive->kind, true);
    burgh_instant now = context->now, since = drive->held_since != 0 ? drive->held_since : now;
    uint32_t number = burgh_drive_number(context->traffic, drive);
    if (drive->kind == BURGH_VEHICLE_BICYCLE) {
        return lane;
    }
    if (road->ring_ends > now) {
        return drive->stage == BURGH_DRIVE_DRIVING && drive->road == road->ring_feeder ? lane
                                                                                       : NULL;
    }
    bool is_claimed = road->claim_ends > now;
    if (is_claimed && road->claimant != number && road->claimed_since <= since) {
        return NULL;
    }
    if (is_claimed || (lane == NULL && since + CLAIM_AFTER <= now)) {
        road->claimant = number;
        road->claimed_since = since;
        road->claim_ends = now + CLAIM_LASTS;
    }
    return lane;
}

typedef struct ring_count {
    uint32_t roads, full;
} ring_count;

/* The first in the next queue on its way, or NULL if there is a long gap before that. */
static const burgh_drive_row *held_by(const burgh_traffic *traffic, const burgh_drive_row *drive,
                                      ring_count *count) {
    for (uint32_t step = drive->step + 1; burgh_drive_step_holds(traffic, drive, step); step++) {
        const burgh_road_row *road =
            burgh_road_row_at(traffic, ((const uint32_t *)drive->route.items)[step]);
        if ((float)(burgh_lane_choose(road, drive->kind, false)->load + LONGEST_GAP) <
            road->length) {
            break;
        }
        count->roads++;
        count->full += burgh_lane_choose(road, drive->kind, true) == NULL;
        if (burgh_lane_at(road, 1)->first != 0) {
            return burgh_drive_at(traffic, burgh_lane_at(road, 1)->first);
        }
    }
    return NULL;
}

/* A ring with a little room is no better than one with none: each gap has to go back round it,
 * through all its signals, for everyone to move up once. */
bool burgh_gridlock_turn(const burgh_traffic_context *context, const burgh_drive_row *drive) {
    const burgh_traffic *traffic = context->traffic;
    ring_count count = {0};
    const burgh_drive_row *other = held_by(traffic, drive, &count);
    for (uint32_t step = 0; other != NULL && other->road != drive->road; step++) {
        other = step < LONGEST_RING ? held_by(traffic, other, &count) : NULL;
    }
    if (other == NULL || count.full * 2 < count.roads) {
        return false;
    }
    burgh_road_row *road = burgh_road_row_at(traffic, burgh_drive_next_road(traffic, drive));
    if (count.full < count.roads &&
        (float)burgh_lane_choose(road, drive->kind, false)->load > road->length + MOST_SQUEEZED) {
        return false;
    }
    /* If others took the room that the turning makes, the ring would only grow fuller. */
    other = drive;
    do {
        road = burgh_road_row_at(traffic, burgh_drive_next_road(traffic, other));
        road->ring_feeder = other->road;
        road->ring_ends = context->now + RING_TURNS_FOR;
        other = held_by(traffic, other, &count);
    } while (other->road != drive->road);
    return true;
}
