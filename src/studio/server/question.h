/* Parsing what a page sends, on a connection's thread. */
#ifndef BURGH_STUDIO_QUESTION_H
#define BURGH_STUDIO_QUESTION_H

#include <jansson.h>

/* NULL unless the text is a JSON object that nests no more than 32 deep. */
json_t *burgh_question_parse(const char *text, size_t size);

#endif
