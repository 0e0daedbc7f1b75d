/* The time zone that a place is likely to keep. */
#include "formats/weather/wind_file.h"

#include <math.h>

/* That of the nearest meridian, but for the larger regions that keep another. A database of zones
 * would make a run depend on the machine that it is on. The first box that holds the place counts.
 */
double burgh_time_zone_at(burgh_geographic place) {
    static const struct {
        double west, south, east, north, zone;
    } regions[] = {
        {-25, 63, -13, 67, 0},        /* Iceland */
        {-11, 50, 1, 61, 0},          /* Britain and Ireland */
        {1, 51, 1.8, 53, 0},          /* East Anglia and Kent */
        {-10, 36.8, -7.1, 41.9, 0},   /* Portugal */
        {-10, 36, 7.5, 64, 1},        /* Western Europe */
        {22.5, 50.3, 23.6, 53.9, 1},  /* Eastern Poland */
        {20.9, 54.5, 22.5, 63.3, 2},  /* The Baltic's eastern shore */
        {20.7, 36, 22.5, 40.4, 2},    /* Western Greece */
        {28.3, 56.3, 52.5, 60.5, 3},  /* North-western Russia */
        {26.7, 36.2, 37.5, 41.6, 3},  /* Western Turkey */
        {46, 29.8, 61, 38, 3.5},      /* Iran */
        {-17.6, 4, -7.5, 21, 0},      /* Africa's western coast */
        {1.9, 4, 7.5, 36, 1},         /* Nigeria to Algeria */
        {14, -35, 22.5, -18, 2},      /* The Cape and Namibia */
        {-86.5, 38, -85.5, 46, -5},   /* Indiana and western Michigan */
        {-85.5, 24, -82.5, 49, -5},   /* Michigan to Florida */
        {-101.5, 25, -97.5, 55, -6},  /* The Great Plains */
        {-104.3, 15, -97.5, 25, -6},  /* Central Mexico */
        {-114.7, 49, -112.5, 60, -7}, /* Alberta */
        {-155, 58, -142.5, 70, -9},   /* Alaska */
        {-76, -50, -70, -18, -4},     /* Chile */
        {-66, -55, -52.5, -27.5, -3}, /* Argentina and Uruguay */
        {72, 6, 88.6, 26.4, 5.5},     /* India */
        {75, 26.4, 80, 33, 5.5},      /* Its north-west */
        {63, 24, 67.5, 32, 5},        /* Western Pakistan */
        {99, 23.5, 112.5, 50, 8},     /* Central China */
        {99.5, 1.2, 104.5, 6.4, 8},   /* Malaysia and Singapore */
        {124.5, 33, 127.5, 43, 9},    /* Korea */
        {129, -39, 141, -26, 9.5},    /* South Australia */
        {129, -26, 138, -11, 9.5},    /* The Northern Territory */
        {166, -48, 172.5, -40, 12},   /* New Zealand's south */
    };
    for (size_t index = 0; index < BURGH_COUNT(regions); index++) {
        if (place.longitude >= regions[index].west && place.longitude < regions[index].east &&
            place.latitude >= regions[index].south && place.latitude < regions[index].north) {
            return regions[index].zone;
        }
    }
    return floor(place.longitude / 15 + 0.5);
}
