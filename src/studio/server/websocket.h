/* Reading a page's WebSocket messages, up to a limit. civetweb shakes hands and sends, but its
 * reader takes in up to 2 GiB of a message before it shows any, and has no option for less. */
#ifndef BURGH_STUDIO_WEBSOCKET_H
#define BURGH_STUDIO_WEBSOCKET_H

#include "studio/server/mailbox.h"

#include <civetweb.h>

enum { BURGH_MAX_MESSAGE_BYTES = 1024 };

typedef struct burgh_websocket {
    struct mg_connection *connection;
    burgh_mailbox *mailbox; /* Reading ends when this closes. */
    int socket;
    char text[BURGH_MAX_MESSAGE_BYTES]; /* The last message. */
    size_t size;
} burgh_websocket;

/* Takes over the reading of a connection that has just shaken hands. */
void burgh_websocket_open(burgh_websocket *reader, struct mg_connection *connection,
                          burgh_mailbox *mailbox);

/* Waits for the next text. False if the page has left, or has sent anything else or too much. */
bool burgh_websocket_read(burgh_websocket *reader);

/* Sees to it that civetweb reads nothing more either. */
void burgh_websocket_close(const burgh_websocket *reader);

#endif
