/* Who may talk to the studio: the checks of Host, Origin and token. */
#include "studio/server/guard.h"

#include "base/error.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

enum { LEAST_TOKEN_LENGTH = 16, LOOPBACK_NETWORK = 127 };

static const char token_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

static bool parse_address(const char *text, bool *is_loopback) {
    unsigned char bytes[4] = {0};
    bool is_address = inet_pton(AF_INET, text, bytes) == 1;
    *is_loopback = is_address && bytes[0] == LOOPBACK_NETWORK;
    return is_address;
}

static burgh_status invent_token(burgh_guard *guard, burgh_error *error) {
    unsigned char random[24];
    if (getentropy(random, sizeof random) != 0) {
        return BURGH_FAIL(error, BURGH_ERROR_SYSTEM,
                          "the system has no random bytes for a token. Give one of your own.");
    }
    for (size_t index = 0; index < sizeof random; index++) {
        guard->token[index] = token_letters[random[index] % (sizeof token_letters - 1)];
    }
    return BURGH_OK;
}

burgh_status burgh_guard_create(const char *address, const char *token, burgh_guard *guard,
                                burgh_error *error) {
    *guard = (burgh_guard){0};
    if (!parse_address(address, &guard->is_loopback)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "cannot listen on \"%.64s\". Give an IPv4 address, such as 127.0.0.1.",
                          address);
    }
    if (gethostname(guard->machine, sizeof guard->machine - 1) != 0) {
        burgh_text_copy(guard->machine, sizeof guard->machine, "localhost");
    }
    if (token == NULL) {
        return guard->is_loopback ? BURGH_OK : invent_token(guard, error);
    }
    size_t length = strspn(token, token_letters);
    if (length < LEAST_TOKEN_LENGTH || token[length] != '\0' ||
        !burgh_text_copy(guard->token, sizeof guard->token, token)) {
        return BURGH_FAIL(error, BURGH_ERROR_INVALID_ARGUMENT,
                          "a token is 16 to 64 letters, digits, - or _.");
    }
    return BURGH_OK;
}

/* Another site can point a name of its own at this machine, but it cannot own an address. The port
 * is left open, since a tunnel changes it. */
static bool is_own_host(const burgh_guard *guard, const char *host) {
    size_t length = strcspn(host, ":");
    const char *port = host + length + (host[length] == ':');
    if (length >= BURGH_HOST_SIZE || port[strspn(port, "0123456789")] != '\0') {
        return false;
    }
    char name[BURGH_HOST_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, host);
    bool is_loopback;
    bool is_address = parse_address(name, &is_loopback);
    if (is_loopback || strcasecmp(name, "localhost") == 0) {
        return true;
    }
    return !guard->is_loopback && (is_address || strcasecmp(name, guard->machine) == 0);
}

bool burgh_guard_admits_site(const burgh_guard *guard, const char *host, const char *origin) {
    static const char scheme[] = "http://";
    if (host == NULL || !is_own_host(guard, host)) {
        return false;
    }
    return origin == NULL || (strncmp(origin, scheme, strlen(scheme)) == 0 &&
                              strcasecmp(origin + strlen(scheme), host) == 0);
}

bool burgh_guard_admits_token(const burgh_guard *guard, const char *token) {
    char offered[BURGH_TOKEN_SIZE];
    /* Every byte is compared, so that the time taken says nothing about the token. */
    int difference = !burgh_text_copy(offered, sizeof offered, token);
    for (size_t index = 0; index < sizeof offered; index++) {
        difference |= offered[index] ^ guard->token[index];
    }
    return guard->token[0] == '\0' || difference == 0;
}
