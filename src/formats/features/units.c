/* The units that amounts are written in. */
#include "formats/features/keys.h"

#include "formats/table/amount.h"
#include "formats/table/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CUBIC_FOOT (BURGH_FOOT * BURGH_FOOT * BURGH_FOOT)
#define POUND 453.59237
#define YEAR 31536000.0
#define LEAST_KELVIN 250 /* No stack's gas is colder. */

typedef struct unit_row {
    const char *words; /* The first that fits counts. NULL ends a table. */
    const char *name;
    double scale, offset;
    burgh_unit_kind kind;
} unit_row;
#define UNIT(phrases, title, ...)                                                                  \
    { .words = (phrases), .name = (title), .scale = __VA_ARGS__ }

static const unit_row lengths[] = {
    UNIT("ft|feet|foot", "ft", BURGH_FOOT),
    UNIT("km|kilometre|kilometres|kilometer|kilometers", "km", 1000),
    UNIT("cm|centimetre|centimetres|centimeter|centimeters", "cm", 0.01),
    UNIT("mm|millimetre|millimetres|millimeter|millimeters", "mm", 0.001),
    UNIT("dm|yd|yards|mi|miles|floors|storeys|levels", "", 0),
    UNIT("m|metre|metres|meter|meters|metern", "m", 1),
    UNIT("inch|inches", "inches", BURGH_FOOT / 12),
    {0},
};
static const unit_row temperatures[] = {
    UNIT("k|kelvin|degk", "K", 1),
    UNIT("c|celsius|degc|oc", "°C", 1, BURGH_FREEZING),
    UNIT("f|fahrenheit|degf", "°F", 5.0 / 9, BURGH_FREEZING - 32 * 5.0 / 9),
    {0},
};
static const unit_row speeds[] = {
    UNIT("ft s|ft sec|fps|ft per s|ft per sec|feet per second", "ft/s", BURGH_FOOT),
    UNIT("ft min|fpm|feet per minute", "ft/min", BURGH_FOOT / 60),
    UNIT("km h|km hr|km hour|kmh|kph", "km/h", 1 / 3.6),
    UNIT("m min", "m/min", 1.0 / 60),
    UNIT("m s|m sec|ms|mps|m per s|metres per second|meters per second", "m/s", 1),
    UNIT("ft|feet|mph|knots|kn|kt|km|cm|h|hr|hour|min|minute", "", 0),
    {0},
};
static const unit_row flows[] = {
    UNIT("nm 3 h|nm 3 hr", "Nm³/h", 1.0 / 3600, 0, BURGH_UNIT_NORMAL),
    UNIT("nm 3 s", "Nm³/s", 1, 0, BURGH_UNIT_NORMAL),
    UNIT("m 3 s|m 3 sec", "m³/s", 1),
    UNIT("m 3 min", "m³/min", 1.0 / 60),
    UNIT("m 3 h|m 3 hr", "m³/h", 1.0 / 3600),
    UNIT("l s", "l/s", 0.001),
    UNIT("ft 3 s|ft 3 sec|cfs|acfs", "ft³/s", CUBIC_FOOT),
    UNIT("ft 3 min|cfm|acfm", "ft³/min", CUBIC_FOOT / 60),
    UNIT("scfm|dscfm|sm|nm|kg|m|ft|l", "", 0),
    {0},
};
static const unit_row traffics[] = {
    UNIT("day|d|daily|24 h|24 hr|24 hour|aadt|aadf|adt|dtv|tmja|vehicles p", "vehicles a day", 1),
    /* Counts of a part of the day. */
    UNIT("8 h|8 hr|8 hour|12 h|12 hr|12 hour|16 h|16 hr|16 hour|18 h|18 hr|18 hour", "", 0),
    UNIT("hour|h|hr", "vehicles an hour", 24),
    UNIT("year|yr|month|week|min", "", 0),
    {0},
};
static const unit_row lorry_shares[] = {
    UNIT("percent|percentage|pct|pc", "per cent", 0.01),
    UNIT("day|aadt|aadf|dtv|count|all", "lorries counted", 1, 0, BURGH_UNIT_COUNT),
    {0},
};

/* A rate is a mass over a time, and perhaps over a length or an area. */
static const unit_row masses[] = {
    UNIT("g|gram|grams", "g", 1),
    UNIT("kg|kilograms", "kg", 1e3),
    UNIT("mg", "mg", 1e-3),
    UNIT("ug", "µg", 1e-6),
    UNIT("t|tonne|tonnes", "t", 1e6),
    UNIT("kt", "kt", 1e9),
    UNIT("ton|tons", "short tons", 2000 * POUND),
    UNIT("lb|lbs|pounds", "lb", POUND),
    {0},
};
static const unit_row times[] = {
    UNIT("s|sec|second", "s", 1), UNIT("min|minute", "min", 60),     UNIT("h|hr|hour", "h", 3600),
    UNIT("d|day", "day", 86400),  UNIT("a|y|yr|year", "year", YEAR), {0},
};
static const unit_row spans[] = {
    UNIT("m|metre|meter", "m", 1, 0, BURGH_UNIT_PER_METRE),
    UNIT("km", "km", 1000, 0, BURGH_UNIT_PER_METRE),
    UNIT("ha", "ha", 1e4, 0, BURGH_UNIT_PER_SQUARE_METRE),
    {0},
};

/* Names that bring a unit by their format's custom. Those in feet are of the inventories that the
 * US EPA publishes, ORL and FF10. */
static const char *const customs[][2] = {
    {"ann emis|ann value", "short tons/year"},
    {"stkhgt|stkdiam", "ft"},
    {"stktemp", "F"},
    {"stkvel", "ft/s"},
    {"stkflow", "ft3/s"},
};

static const struct {
    const unit_row *rows;
    const char *examples;
} quantities[] = {
    [BURGH_LENGTH] = {lengths, "m or ft"},
    [BURGH_EMISSION] = {NULL, "g/s, kg/h, t/year or g/km/s"},
    [BURGH_TEMPERATURE] = {temperatures, "K, °C or °F"},
    [BURGH_SPEED] = {speeds, "m/s or ft/s"},
    [BURGH_VOLUME_FLOW] = {flows, "m3/s, m3/h, Nm3/h or acfm"},
    [BURGH_TRAFFIC] = {traffics, "per day or per hour"},
    [BURGH_LORRY_SHARE] = {lorry_shares, "%, share or count"},
};

const char *burgh_unit_examples(burgh_quantity quantity) {
    return quantities[quantity].examples;
}

/* Plain words lose signs and letter case, so what those say is spelt out first. "MG" could be a
 * megagram or a milligram, so it becomes no unit. */
static burgh_words unit_words(const char *text) {
    static const char *const spellings[][2] = {
        {"Mg", "t "},         {"MG", "xx"},         {"metric tons", "t "}, {"metric ton", "t "},
        {"tpy", " tons yr "}, {"TPY", " tons yr "}, {"µ", " u"},           {"μ", " u"},
        {"²", " 2 "},         {"³", " 3 "},         {"%", " percent "},    {"℃", " c "},
        {"℉", " f "},         {"(in)", " inch "},   {"[in]", " inch "}};
    char plain[sizeof(burgh_words) + 16];
    size_t length = 0;
    while (*text != '\0' && length < sizeof(burgh_words)) {
        uint32_t index = 0;
        for (size_t size; index < BURGH_COUNT(spellings); index++) {
            size = strlen(spellings[index][0]);
            if (strncmp(text, spellings[index][0], size) == 0 &&
                !(burgh_is_letter(*text) && burgh_is_letter(text[size]))) {
                length += (size_t)snprintf(plain + length, 16, "%s", spellings[index][1]);
                text += size;
                break;
            }
        }
        if (index == BURGH_COUNT(spellings)) {
            plain[length++] = *text++;
        }
    }
    plain[length] = '\0';
    burgh_words words = burgh_words_of(plain);
    /* Only at the end is "in" a unit, and not the word of "height in 2020". */
    length = strlen(words.text);
    if (length >= 4 && length + 2 < sizeof words.text &&
        strcmp(words.text + length - 4, " in ") == 0) {
        memcpy(words.text + length - 1, "ch ", sizeof "ch ");
    }
    return words;
}

static const char *word_after(const char *word) {
    return *word != '\0' ? strchr(word, ' ') + 1 : word;
}

static const unit_row *row_of_word(const unit_row *rows, const char *word) {
    while (rows->words != NULL && !burgh_is_listed(word, strcspn(word, " "), rows->words)) {
        rows++;
    }
    return rows->words != NULL ? rows : NULL;
}

/* The time and any length or area after a mass, in either order: "per km second", "s-1 m-2". */
static burgh_unit rate_after(const unit_row *mass, const char *word) {
    const unit_row *time = NULL, *span = NULL;
    bool is_squared = false;
    for (;; word = word_after(word)) {
        if (time == NULL && (time = row_of_word(times, word)) != NULL) {
            continue;
        }
        if (span == NULL && (span = row_of_word(spans, word)) != NULL) {
            is_squared = strncmp(word_after(word), "2 ", 2) == 0;
        } else if (!burgh_is_listed(word, strcspn(word, " "), "per|1|2")) {
            break;
        }
    }
    burgh_unit unit = {.scale = time != NULL ? mass->scale / time->scale : 0};
    if (time != NULL && span != NULL) {
        unit.scale /= is_squared ? span->scale * span->scale : span->scale;
        unit.kind = is_squared ? BURGH_UNIT_PER_SQUARE_METRE : span->kind;
    }
    snprintf(unit.name, sizeof unit.name, "%s%s%s%s/%s", mass->name, span != NULL ? "/" : "",
             span != NULL ? span->name : "", is_squared ? "²" : "", time != NULL ? time->name : "");
    return unit;
}

static burgh_unit rate_in(const burgh_words *words) {
    if (burgh_words_have(words, "gps|gs")) {
        return (burgh_unit){.scale = 1, .name = "g/s"};
    }
    for (const char *word = words->text + 1; *word != '\0'; word = word_after(word)) {
        const unit_row *mass = row_of_word(masses, word);
        burgh_unit unit = mass != NULL ? rate_after(mass, word_after(word)) : (burgh_unit){0};
        if (mass != NULL && unit.scale > 0) {
            /* A ton is 907 kg in America, and 1,000 or 1,016 elsewhere. */
            unit.is_guessed = mass->scale == 2000 * POUND && !burgh_words_have(words, "short");
            return unit;
        }
    }
    return (burgh_unit){0};
}

/* As in "1000 t/a" and "10³ kg/h". */
static bool has_multiplier(const char *text, const burgh_words *words) {
    return burgh_words_have(words, "100|1000|000|thousand|thousands|million|millions|tsd|mio|1 e|"
                                   "x 10|0 1|long tons") ||
           strstr(text, "0^") != NULL || strstr(text, "0³") != NULL || strstr(text, "0⁶") != NULL ||
           strstr(text, "0⁻") != NULL;
}

static burgh_unit rate_unit(const char *text, const burgh_words *words, bool is_name) {
    burgh_unit unit = rate_in(words);
    if (has_multiplier(text, words) ||
        (unit.kind == BURGH_UNIT_PLAIN && burgh_words_have(words, "m|km|ha|mi|mile"))) {
        return (burgh_unit){0};
    }
    /* Inventories give a year's mass, and their columns of units say only "Tonnes" or "LB". */
    const unit_row *mass = row_of_word(masses, words->text + 1);
    if (!is_name && mass != NULL && *word_after(words->text + 1) == '\0') {
        unit = rate_after(mass, "year ");
        unit.is_guessed = true;
    }
    bool says_nothing =
        burgh_words_other_than(words, "emission|emissions|rate|q|strength|source|total|grams|per|"
                                      "column|value") == 0;
    return unit.scale == 0 && is_name && says_nothing
               ? (burgh_unit){.scale = 1, .is_guessed = true, .name = "g/s"}
               : unit;
}

static burgh_unit unit_from(const unit_row *row, bool is_guessed) {
    burgh_unit unit = {row->scale, row->offset, row->kind, is_guessed, ""};
    snprintf(unit.name, sizeof unit.name, "%s", row->name);
    return unit;
}

static const unit_row *row_in(burgh_quantity quantity, const burgh_words *words) {
    const unit_row *row = quantities[quantity].rows;
    while (row->words != NULL && !burgh_words_have(words, row->words)) {
        row++;
    }
    return row->words != NULL ? row : NULL;
}

static const char *custom_of(const char *name) {
    burgh_words words = burgh_words_of(name);
    for (uint32_t index = 0; index < BURGH_COUNT(customs); index++) {
        if (burgh_words_are(&words, customs[index][0])) {
            return customs[index][1];
        }
    }
    return name;
}

bool burgh_unit_is_in(burgh_quantity quantity, const char *name) {
    burgh_words words = unit_words(custom_of(name));
    return quantity == BURGH_EMISSION ? rate_in(&words).scale > 0
                                      : row_in(quantity, &words) != NULL;
}

/* For a column whose name gives no unit. */
static burgh_unit usual_unit(burgh_quantity quantity, const burgh_words *words, double least,
                             double most) {
    bool is_share = burgh_words_have(words, "share|shar|fraction|proportion|anteil");
    switch (quantity) {
    case BURGH_TEMPERATURE:
        return least < LEAST_KELVIN
                   ? unit_from(&temperatures[1], true)
                   : unit_from(temperatures, !burgh_words_are(words, "exit temperature"));
    case BURGH_LORRY_SHARE:
        /* Few roads have more lorries than cars, so 0.8 may well be per cent. */
        return most <= 1 ? (burgh_unit){.scale = 1, .is_guessed = most > 0.5, .name = "shares of 1"}
               : is_share   ? unit_from(&lorry_shares[0], true)
               : most > 100 ? unit_from(&lorry_shares[1], true)
                            : (burgh_unit){0};
    case BURGH_VOLUME_FLOW:
        return (burgh_unit){.scale = 1, .is_guessed = true, .name = "m³/s"};
    case BURGH_TRAFFIC:
        return unit_from(traffics, true);
    case BURGH_SPEED:
        return (burgh_unit){.scale = 1, .name = "m/s"};
    default:
        return (burgh_unit){.scale = 1, .name = "m"};
    }
}

burgh_unit burgh_unit_of(burgh_quantity quantity, const char *text, const char *column_name,
                         double least, double most) {
    bool is_name = text[0] == '\0';
    if (quantity == BURGH_NO_QUANTITY) {
        return (burgh_unit){.scale = is_name};
    }
    text = is_name ? custom_of(column_name) : text;
    burgh_words words = unit_words(text);
    if (quantity == BURGH_EMISSION) {
        return rate_unit(text, &words, is_name);
    }
    const unit_row *row = row_in(quantity, &words);
    if (row != NULL) {
        return unit_from(row, false);
    }
    bool is_share = quantity == BURGH_LORRY_SHARE && burgh_words_are(&words, "share|fraction");
    return is_name || is_share ? usual_unit(quantity, &words, least, most) : (burgh_unit){0};
}
