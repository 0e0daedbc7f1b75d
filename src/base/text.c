/* Fixed-size UTF-8 text. */
#include "base/text.h"

#include <string.h>

size_t burgh_text_length(const char *buffer, size_t size) {
    size_t length = 0;
    while (length < size && buffer[length] != '\0') {
        length++;
    }
    return length;
}

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

bool burgh_text_copy(char *buffer, size_t size, const char *text) {
    size_t length = 0;
    size_t whole_characters = 0;
    for (; text != NULL && length < size && text[length] != '\0'; length++) {
        whole_characters = continues_a_character(text[length]) ? whole_characters : length;
    }
    bool fits = length < size;
    length = fits ? length : whole_characters;
    if (length > 0) {
        memmove(buffer, text, length);
    }
    memset(buffer + length, 0, size - length);
    return fits;
}
