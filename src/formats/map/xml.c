/* Preparing OpenStreetMap XML for libosmium, which refuses some declarations of an encoding and
 * what Overpass writes inside ways and members, and does not know that an editor marks deleted
 * objects with action="delete". */
#include "formats/map/objects.h"

#include "formats/table/words.h"

#include <string.h>

#define BLANKS " \t\n"

static void blank(char *from, const char *to) {
    for (; from < to; from++) {
        *from = *from == '\n' ? '\n' : ' ';
    }
}

/* Just after the next `mark`, or the end of the text. */
static char *after(char *text, const char *mark) {
    size_t length = strlen(mark);
    for (text = strchrnul(text, mark[0]); *text != '\0'; text = strchrnul(text + 1, mark[0])) {
        if (strncmp(text, mark, length) == 0) {
            return text + length;
        }
    }
    return text;
}

/* Returns the end of the tag that starts at `tag`. `value` is set to the opening quote of the
 * attribute `wanted`, if it has one. */
static char *read_attributes(char *tag, const char *wanted, const char **value) {
    char *next = tag + strcspn(tag, BLANKS ">");
    for (;;) {
        char *name = next + strspn(next, BLANKS);
        char *quote = name + strcspn(name, "\"'>");
        if (*quote == '>' || *quote == '\0') {
            return quote + (*quote == '>');
        }
        next = after(quote + 1, *quote == '"' ? "\"" : "'");
        *value = burgh_is_listed(name, strcspn(name, BLANKS "=\"'"), wanted) ? quote : *value;
    }
}

static bool is_element(const char *name, const char *names) {
    return burgh_is_listed(name, strcspn(name, BLANKS "/>"), names);
}

static void blank_deleted_objects(char *text) {
    char *deleted_from = NULL;
    for (char *tag = strchr(text, '<'); tag != NULL; tag = strchr(text, '<')) {
        if (strncmp(tag, "<!--", 4) == 0) {
            text = after(tag, "-->");
            continue;
        }
        bool closes = tag[1] == '/';
        const char *action = "''";
        text = read_attributes(tag, "action", &action);
        bool deleted = strncmp(action + 1, "delete", 6) == 0 && action[7] == action[0];
        if (is_element(tag + 1 + closes, "node|way|relation")) {
            deleted_from = closes ? deleted_from : deleted ? tag : NULL;
            if (deleted_from != NULL && (closes || text[-2] == '/')) {
                blank(deleted_from, text);
                deleted_from = NULL;
            }
        }
    }
}

static bool append(burgh_map_texts *texts, const char *text, size_t length) {
    return BURGH_ARRAY_APPEND(NULL, texts, text, length);
}

#define APPEND(texts, literal) append(texts, literal, sizeof(literal) - 1)

/* Overpass's "out geom" lists a member's places inside it, and "out center" adds an element. */
static bool lift_members(char *text, burgh_map_texts *members) {
    bool sound = true;
    for (char *tag = strchr(text, '<'); sound && tag != NULL; tag = strchr(text, '<')) {
        const char *id = "''";
        text = strncmp(tag, "<!--", 4) == 0 ? after(tag, "-->") : read_attributes(tag, "ref", &id);
        if (is_element(tag + 1, "center")) {
            blank(tag, text);
        }
        char *places = text;
        while (is_element(tag + 1, "member") &&
               strncmp(text + strspn(text, BLANKS), "<nd", 3) == 0) {
            text = after(text, "/>");
        }
        if (text > places) {
            sound = (members->count > 0 || APPEND(members, "<osm version='0.6'>")) &&
                    APPEND(members, "<way id='") &&
                    append(members, id + 1, strspn(id + 1, "-0123456789")) &&
                    APPEND(members, "'>") && append(members, places, (size_t)(text - places)) &&
                    APPEND(members, "</way>");
            blank(places, text);
        }
    }
    return sound && (members->count == 0 || APPEND(members, "</osm>"));
}

bool burgh_map_xml_tidy(const char *name, const burgh_log *log, burgh_bytes *text,
                        burgh_map_texts *members) {
    char *start = text->data + strspn(text->data, BLANKS);
    if (strncmp(start, "<?xml", 5) == 0) {
        blank(start, after(start, "?>"));
    }
    if (strstr(start, "delete") != NULL) {
        blank_deleted_objects(start);
    }
    const char *remark = strstr(start, "<remark>");
    if (remark != NULL) {
        remark += strlen("<remark>");
        remark += strspn(remark, BLANKS);
        burgh_input_warn(log, "%s: the map may be incomplete. Its server left this remark: %.*s",
                         name, (int)strcspn(remark, "<\n"), remark);
    }
    return (strstr(start, "</member>") == NULL && strstr(start, "<center") == NULL) ||
           lift_members(start, members);
}
