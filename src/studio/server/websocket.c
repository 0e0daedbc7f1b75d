/* Reading a page's WebSocket messages, up to a limit. */
#include "studio/server/websocket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

enum { FINAL_FRAGMENT = 0x80, MASKED = 0x80, LENGTH_BITS = 0x7f, TWO_BYTE_LENGTH = 126 };
/* A browser answers a ping even from a hidden tab, so one that stays silent has vanished. */
enum { POLL_MILLISECONDS = 200, POLLS_TO_PING = 50, POLLS_TO_GIVE_UP = 300 };

static bool is_socket_of(int descriptor, const struct mg_request_info *info) {
    struct sockaddr_in peer = {0};
    struct sockaddr_in own = {0};
    char address[INET_ADDRSTRLEN];
    return getpeername(descriptor, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) == 0 &&
           peer.sin_family == AF_INET && ntohs(peer.sin_port) == info->remote_port &&
           inet_ntop(AF_INET, &peer.sin_addr, address, sizeof address) != NULL &&
           strcmp(address, info->remote_addr) == 0 &&
           getsockname(descriptor, (struct sockaddr *)&own, &(socklen_t){sizeof own}) == 0 &&
           ntohs(own.sin_port) == info->server_port;
}

/* civetweb does not give out a connection's socket, but it names both of its ends. -1 if the page
 * has left already. */
static int find_socket(const struct mg_connection *connection) {
    enum { MAX_DESCRIPTORS = 1 << 16 };
    for (int descriptor = 0; descriptor < MAX_DESCRIPTORS; descriptor++) {
        if (is_socket_of(descriptor, mg_get_request_info(connection))) {
            return descriptor;
        }
    }
    return -1;
}

void burgh_websocket_open(burgh_websocket *reader, struct mg_connection *connection,
                          burgh_mailbox *mailbox) {
    *reader = (burgh_websocket){
        .connection = connection, .mailbox = mailbox, .socket = find_socket(connection)};
}

static bool wait_for_bytes(const burgh_websocket *reader) {
    for (int polls = 1; polls <= POLLS_TO_GIVE_UP && !burgh_mailbox_is_closed(reader->mailbox);
         polls++) {
        struct pollfd watched = {.fd = reader->socket, .events = POLLIN};
        if (poll(&watched, 1, POLL_MILLISECONDS) > 0) {
            return true;
        }
        if (polls % POLLS_TO_PING == 0) {
            mg_websocket_write(reader->connection, MG_WEBSOCKET_OPCODE_PING, "", 0);
        }
    }
    return false;
}

static bool receive(const burgh_websocket *reader, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        if (!wait_for_bytes(reader)) {
            return false;
        }
        ssize_t count = recv(reader->socket, (char *)bytes + done, size - done, MSG_DONTWAIT);
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
            return false;
        }
    }
    return true;
}

/* Reads one fragment of RFC 6455, and gives its first byte. A length that is too great is refused
 * before any of the payload is read. */
static bool read_fragment(burgh_websocket *reader, unsigned char *kind) {
    unsigned char head[2];
    if (!receive(reader, head, sizeof head) || (head[1] & MASKED) == 0) {
        return false;
    }
    *kind = head[0];
    reader->size = head[1] & LENGTH_BITS;
    if (reader->size >= TWO_BYTE_LENGTH) {
        if (reader->size > TWO_BYTE_LENGTH || !receive(reader, head, sizeof head)) {
            return false;
        }
        reader->size = (size_t)head[0] << 8 | head[1];
    }
    char mask[4];
    if (reader->size > sizeof reader->text || !receive(reader, mask, sizeof mask) ||
        !receive(reader, reader->text, reader->size)) {
        return false;
    }
    for (size_t index = 0; index < reader->size; index++) {
        reader->text[index] = (char)(reader->text[index] ^ mask[index % sizeof mask]);
    }
    return true;
}

bool burgh_websocket_read(burgh_websocket *reader) {
    unsigned char kind;
    while (reader->socket >= 0 && read_fragment(reader, &kind)) {
        if (kind == (FINAL_FRAGMENT | MG_WEBSOCKET_OPCODE_PING)) {
            mg_websocket_write(reader->connection, MG_WEBSOCKET_OPCODE_PONG, reader->text,
                               reader->size);
        } else if (kind == (FINAL_FRAGMENT | MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE)) {
            mg_websocket_write(reader->connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
            return false;
        } else if (kind != (FINAL_FRAGMENT | MG_WEBSOCKET_OPCODE_PONG)) {
            return kind == (FINAL_FRAGMENT | MG_WEBSOCKET_OPCODE_TEXT);
        }
    }
    return false;
}

void burgh_websocket_close(const burgh_websocket *reader) {
    /* This marks the connection to be closed, so civetweb's own reading loop never starts. */
    mg_disable_connection_keep_alive(reader->connection);
}
