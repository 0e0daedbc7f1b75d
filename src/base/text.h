/* Fixed-size UTF-8 text. */
#ifndef BURGH_BASE_TEXT_H
#define BURGH_BASE_TEXT_H

#include <burgh/base.h>

/* Copies `text` (NULL is empty) and zeroes the rest of the buffer. Text that is too long is cut
   between characters, and the result is false. */
bool burgh_text_copy(char *buffer, size_t size, const char *text);

/* The length of the text in a buffer, or `size` if it has no closing zero. */
size_t burgh_text_length(const char *buffer, size_t size);

#endif
