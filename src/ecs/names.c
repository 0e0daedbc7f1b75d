/* Tables of names. */
#include "ecs/names.h"

#include <string.h>

#include "base/error.h"

static uint32_t slot_for(const burgh_names *names, const char *name) {
    uint32_t hash = 0;
    for (const char *letter = name; *letter != '\0'; letter++) {
        hash = hash * 31 + (unsigned char)*letter;
    }
    uint32_t slot = (hash * 0x9E3779B1U >> 16) % BURGH_COUNT(names->slots);
    while (names->slots[slot] != 0 && strcmp(names->texts[names->slots[slot]], name) != 0) {
        slot = (slot + 1) % BURGH_COUNT(names->slots);
    }
    return slot;
}

uint32_t burgh_names_find(const burgh_names *names, const char *name) {
    return name != NULL ? names->slots[slot_for(names, name)] : 0;
}

burgh_status burgh_names_check(const burgh_names *names, const char *name, const char *kind,
                               uint32_t limit, burgh_error *error) {
    if (name == NULL || name[0] == '\0' || strlen(name) >= BURGH_NAME_SIZE) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a %s needs a name of 1 to %d bytes, not \"%s\".", kind,
                          BURGH_NAME_SIZE - 1, name != NULL ? name : "");
    }
    if (burgh_names_find(names, name) != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_ALREADY_EXISTS, "there is already a %s named \"%s\".",
                          kind, name);
    }
    if (names->count >= limit) {
        return BURGH_FAIL(error, BURGH_ERROR_LIMIT,
                          "cannot add the %s \"%s\": a world holds at most %u.", kind, name, limit);
    }
    return BURGH_OK;
}

uint32_t burgh_names_add(burgh_names *names, const char *name) {
    uint32_t place = names->count;
    uint16_t id = (uint16_t)++names->count;
    names->texts[id] = name;
    names->slots[slot_for(names, name)] = id;
    for (; place > 0 && strcmp(names->texts[names->sorted[place - 1]], name) > 0; place--) {
        names->sorted[place] = names->sorted[place - 1];
    }
    names->sorted[place] = id;
    return id;
}
