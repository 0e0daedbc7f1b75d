/* A column's name as plain words, so that "windSpeed_10m (m/s)" and "Wind speed, 10 m" compare. */
#ifndef BURGH_FORMATS_TABLE_WORDS_H
#define BURGH_FORMATS_TABLE_WORDS_H

#include <burgh/base.h>

/* Lower-case words and numbers, with a space before, between and after: " wind speed 10 m m s ". */
typedef struct burgh_words {
    char text[160];
} burgh_words;

burgh_words burgh_words_of(const char *name);

/* The words that stand before any bracket, which is where a unit usually starts. */
burgh_words burgh_words_before_brackets(const char *name);

/* `phrases` is a list such as "km h|kph". Whether the words hold one of them, or are one of them.
 */
bool burgh_words_have(const burgh_words *words, const char *phrases);
bool burgh_words_are(const burgh_words *words, const char *phrases);

/* How many of the words are neither in the list nor numbers. */
uint32_t burgh_words_other_than(const burgh_words *words, const char *list);

#define BURGH_DIGITS "0123456789"

/* The tests of <ctype.h>, for ASCII alone and whatever the locale. */
static inline bool burgh_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline char burgh_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool burgh_is_letter(char letter) {
    return burgh_lower(letter) >= 'a' && burgh_lower(letter) <= 'z';
}

/* Whether `length` bytes of text are, in any letter case, one of a list such as "n|north". */
bool burgh_is_listed(const char *text, size_t length, const char *list);

/* The same for the whole of a text. */
bool burgh_is_one_of(const char *text, const char *list);

/* Whether `length` bytes of a name are another name, but for ASCII letter case, spaces and
 * punctuation. Unlike words, names in any script, and "NO" and "NO₂", stay apart. */
bool burgh_names_match(const char *name, size_t length, const char *other);

/* Its place in the list, from 0, or -1. */
int burgh_place_in_list(const char *text, size_t length, const char *list);

#endif
