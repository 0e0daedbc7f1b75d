/* Who may talk to the studio: the checks of Host, Origin and token. */
#ifndef BURGH_STUDIO_GUARD_H
#define BURGH_STUDIO_GUARD_H

#include <burgh/base.h>

enum { BURGH_TOKEN_SIZE = 65, BURGH_HOST_SIZE = 256 };

typedef struct burgh_guard {
    char token[BURGH_TOKEN_SIZE]; /* Empty if none is needed. */
    char machine[BURGH_HOST_SIZE];
    bool is_loopback;
} burgh_guard;

/* `token` may be NULL, and one is then made up unless the address is loopback. */
burgh_status burgh_guard_create(const char *address, const char *token, burgh_guard *guard,
                                burgh_error *error);

/* Takes the two headers, or NULL for one that is missing. */
bool burgh_guard_admits_site(const burgh_guard *guard, const char *host, const char *origin);
bool burgh_guard_admits_token(const burgh_guard *guard, const char *token);

#endif
