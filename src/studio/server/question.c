/* Parsing what a page sends, on a connection's thread. */
#include "studio/server/question.h"

#include <stdbool.h>

/* jansson recurses up to 2,048 deep, which is more than the stacks of civetweb's threads hold. */
enum { MAX_DEPTH = 32 };

static bool is_shallow(const char *text, size_t size) {
    int depth = 0;
    bool is_quoted = false;
    for (size_t index = 0; index < size && depth <= MAX_DEPTH; index++) {
        char letter = text[index];
        if (letter == '"') {
            is_quoted = !is_quoted;
        } else if (is_quoted) {
            index += letter == '\\';
        } else {
            depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        }
    }
    return depth <= MAX_DEPTH;
}

json_t *burgh_question_parse(const char *text, size_t size) {
    json_t *question = is_shallow(text, size) ? json_loadb(text, size, 0, NULL) : NULL;
    if (!json_is_object(question)) {
        json_decref(question);
        return NULL;
    }
    return question;
}
