/* A column's name as plain words. */
#include "formats/table/words.h"

#include <string.h>

/* Accented Latin letters belong to their word, and signs such as the degree part words. */
static bool is_accented(const char *name, size_t at) {
    return name[at] == '\xC3' || (at > 0 && name[at - 1] == '\xC3');
}

static bool starts_a_word(char before, char letter) {
    bool hump = before >= 'a' && before <= 'z' && letter >= 'A' && letter <= 'Z';
    return hump || burgh_is_digit(before) != burgh_is_digit(letter);
}

static burgh_words words_of(const char *name, size_t length) {
    burgh_words words = {" "};
    size_t count = 1;
    for (size_t at = 0; at < length && count + 4 < sizeof words.text; at++) {
        char letter = name[at];
        bool kept = burgh_is_letter(letter) || burgh_is_digit(letter) || is_accented(name, at);
        if (words.text[count - 1] != ' ' && (!kept || starts_a_word(name[at - 1], letter))) {
            words.text[count++] = ' ';
        }
        if (kept) {
            words.text[count++] = burgh_lower(letter);
        }
    }
    if (words.text[count - 1] != ' ') {
        words.text[count] = ' ';
    }
    return words;
}

burgh_words burgh_words_of(const char *name) {
    return words_of(name, strlen(name));
}

burgh_words burgh_words_before_brackets(const char *name) {
    const char *wide = strstr(name, "（");
    size_t length = strcspn(name, "([{");
    return words_of(name, wide != NULL && wide < name + length ? (size_t)(wide - name) : length);
}

static bool is_significant(char letter) {
    return burgh_is_letter(letter) || burgh_is_digit(letter) || (unsigned char)letter >= 0x80;
}

bool burgh_names_match(const char *name, size_t length, const char *other) {
    for (const char *end = name + length;; name++, other++) {
        while (name < end && !is_significant(*name)) {
            name++;
        }
        while (*other != '\0' && !is_significant(*other)) {
            other++;
        }
        if (name == end || burgh_lower(*name) != burgh_lower(*other)) {
            return name == end && *other == '\0';
        }
    }
}

int burgh_place_in_list(const char *text, size_t length, const char *list) {
    for (int place = 0;; place++) {
        size_t same = 0;
        while (same < length && list[same] != '|' && list[same] != '\0' &&
               list[same] == burgh_lower(text[same])) {
            same++;
        }
        if (same == length && (list[same] == '|' || list[same] == '\0')) {
            return place;
        }
        list = strchr(list + same, '|');
        if (list == NULL) {
            return -1;
        }
        list++;
    }
}

bool burgh_is_listed(const char *text, size_t length, const char *list) {
    return burgh_place_in_list(text, length, list) >= 0;
}

bool burgh_is_one_of(const char *text, const char *list) {
    return burgh_is_listed(text, strlen(text), list);
}

bool burgh_words_have(const burgh_words *words, const char *phrases) {
    for (const char *phrase = phrases;; phrase++) {
        size_t length = strcspn(phrase, "|");
        for (const char *space = words->text; space != NULL; space = strchr(space + 1, ' ')) {
            if (strncmp(space + 1, phrase, length) == 0 && space[length + 1] == ' ') {
                return true;
            }
        }
        phrase += length;
        if (*phrase == '\0') {
            return false;
        }
    }
}

bool burgh_words_are(const burgh_words *words, const char *phrases) {
    size_t length = strlen(words->text);
    return length > 2 && burgh_is_listed(words->text + 1, length - 2, phrases);
}

uint32_t burgh_words_other_than(const burgh_words *words, const char *list) {
    uint32_t count = 0;
    for (const char *word = words->text + 1; *word != '\0';) {
        size_t length = strcspn(word, " ");
        count += !burgh_is_digit(word[0]) && !burgh_is_listed(word, length, list);
        word += length + 1;
    }
    return count;
}
