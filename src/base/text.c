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
    if (text == NULL) {
        text = "";
    }
    size_t length = burgh_text_length(text, size);
    bool fits = length < size;
    if (!fits) {
        do {
            length--;
        } while (length > 0 && continues_a_character(text[length]));
    }
    memmove(buffer, text, length);
    memset(buffer + length, 0, size - length);
    return fits;
}
