/* Two players run one town, each in a world of their own, and send each other only their orders.
 * An order takes some turns to arrive. Nobody waits for it: the player who hears late rolls back to
 * the turn in which it was given, and plays those turns again. */
#include <burgh/burgh.h>

#include <stdio.h>

#define PLAYERS 2
#define TURNS 10
#define TURN_TICKS 256
#define LAG 2 /* Turns that an order is on its way. */

/* To build a chimney. */
typedef struct order {
    int turn, player;
    burgh_point2 place;
} order;

static const order orders[] = {{2, 0, {-150, 20}}, {6, 1, {-90, -60}}};

typedef struct player {
    int number;
    burgh_world *world;
    burgh_snapshot *history[LAG + 1]; /* The start of each of the latest turns. */
} player;

/* The players use different numbers of threads, which changes nothing. */
static bool join(player *self, burgh_error *error) {
    burgh_generator_settings town;
    burgh_generator_settings_init(&town, sizeof town);
    town.residents = 500;
    const burgh_world_def def = {sizeof def, .thread_count = 1 + self->number, .seed = 7};
    return !burgh_world_create(&def, &self->world, error) &&
           !burgh_town_generate(self->world, &town, error) &&
           !burgh_town_populate(self->world, NULL, error) &&
           !burgh_town_start_air(self->world, error) &&
           !burgh_town_start_at(self->world, 7.5, error);
}

static void leave(player *self) {
    for (uint32_t slot = 0; slot < BURGH_COUNT(self->history); slot++) {
        burgh_snapshot_destroy(self->history[slot]);
    }
    burgh_world_destroy(self->world);
}

/* This stands in for the network. */
static int turn_of_hearing(const player *self, const order *given) {
    return given->player == self->number ? given->turn : given->turn + LAG;
}

/* Plays a turn with the orders that have been heard of by `now`. Every player must carry them out
 * in the same sequence. */
static bool play_turn(player *self, int turn, int now, burgh_error *error) {
    if (burgh_snapshot_take(self->world, &self->history[turn % (LAG + 1)], error)) {
        return false;
    }
    for (uint32_t index = 0; index < BURGH_COUNT(orders); index++) {
        const order *given = &orders[index];
        const burgh_chimney_def chimney = {sizeof chimney, .height = 20, .id = 100 + index,
                                           .position = given->place, .grams_per_second = 3};
        if (given->turn == turn && turn_of_hearing(self, given) <= now &&
            (burgh_chimney_add(self->world, &chimney, error) ||
             burgh_town_commit(self->world, error))) {
            return false;
        }
    }
    return !burgh_world_step(self->world, TURN_TICKS, error);
}

static bool catch_up(player *self, int now, burgh_error *error) {
    int first = now;
    for (uint32_t index = 0; index < BURGH_COUNT(orders); index++) {
        if (turn_of_hearing(self, &orders[index]) == now && orders[index].turn < first) {
            first = orders[index].turn;
        }
    }
    if (first < now) {
        printf("Player %d rolls back to turn %d.\n", self->number, first);
        if (burgh_snapshot_restore(self->world, self->history[first % (LAG + 1)], error)) {
            return false;
        }
    }
    for (int turn = first; turn <= now; turn++) {
        if (!play_turn(self, turn, now, error)) {
            return false;
        }
    }
    return true;
}

int main(void) {
    player players[PLAYERS] = {{.number = 0}, {.number = 1}};
    burgh_error error;
    bool ran = join(&players[0], &error) && join(&players[1], &error);
    for (int now = 0; ran && now < TURNS; now++) {
        ran = catch_up(&players[0], now, &error) && catch_up(&players[1], now, &error);
        if (ran) {
            bool agree = burgh_world_hash(players[0].world) == burgh_world_hash(players[1].world);
            printf("Turn %d: the worlds %s.\n", now, agree ? "agree" : "differ");
        }
    }
    if (!ran) {
        fprintf(stderr, "%s\n", error.message);
    }
    leave(&players[0]);
    leave(&players[1]);
    return ran ? 0 : 1;
}
