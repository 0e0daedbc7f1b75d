/* A studio on a free port of loopback, and a plain client that takes turns with it. */
#ifndef BURGH_TESTS_STUDIO_CLIENT_H
#define BURGH_TESTS_STUDIO_CLIENT_H

#include "support/check.h"
#include "support/quoted.h"

#include <burgh/studio.h>

#include <jansson.h>

typedef struct served {
    burgh_scenario *scenario;
    burgh_world *world;
    burgh_studio *studio;
    uint16_t port;
    char *response; /* The last one, whole. */
    json_t *answer; /* The last one. */
} served;

/* The headers that start a WebSocket. */
#define UPGRADE                                                                                    \
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"                   \
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"

burgh_world *build_world(const char *scenario_json, burgh_scenario **scenario);
served serve(const char *scenario_json, burgh_studio_def def);
void stop_serving(served *host);

/* Connects, sends the text, and returns the socket. */
int open_with(const served *host, const char *request);

/* Updates the studio until the socket has something to read, and reads it. 0 once it is closed. */
size_t receive(const served *host, int socket, void *bytes, size_t capacity);

/* Sends a request as it stands, and returns the status of the response. */
int exchange(served *host, const char *request);

/* Posts JSON, which is a format for printf, and returns the answer. */
json_t *ask(served *host, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Opens the WebSocket. */
int open_frames(const served *host);
void send_text(int socket, const char *text);

void step_by(served *host, uint32_t ticks);

#endif
