/* A studio on a free port of loopback, and a plain client that takes turns with it. */
#include "client.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RESPONSE_SIZE = 1 << 22, REQUEST_SIZE = 4096 };

burgh_world *build_world(const char *scenario_json, burgh_scenario **scenario) {
    burgh_world *world;
    assert_ok(burgh_scenario_parse(&(burgh_json){.text = scenario_json}, NULL, scenario, &error));
    assert_ok(burgh_scenario_build(*scenario, NULL, &world, &error));
    return world;
}

served serve_world(burgh_world *world, burgh_scenario *scenario, burgh_studio_def def) {
    served host = {.scenario = scenario, .world = world, .response = malloc(RESPONSE_SIZE)};
    def.struct_size = sizeof def;
    def.flags |= BURGH_STUDIO_ANY_PORT | BURGH_STUDIO_PAUSED;
    def.scenario = host.scenario;
    assert_ok(burgh_studio_attach(host.world, &def, &host.studio, &error));
    host.port = (uint16_t)strtoul(strrchr(burgh_studio_url(host.studio), ':') + 1, NULL, 10);
    return host;
}

served serve(const char *scenario_json, burgh_studio_def def) {
    burgh_scenario *scenario;
    burgh_world *world = build_world(scenario_json, &scenario);
    return serve_world(world, scenario, def);
}

void stop_serving(served *host) {
    burgh_studio_detach(host->studio);
    burgh_world_destroy(host->world);
    burgh_scenario_destroy(host->scenario);
    json_decref(host->answer);
    free(host->response);
}

int open_with(const served *host, const char *request) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(host->port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(send(connection, request, strlen(request), MSG_NOSIGNAL), strlen(request));
    return connection;
}

size_t receive(const served *host, int socket, void *bytes, size_t capacity) {
    while (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 1) == 0) {
        burgh_studio_update(host->studio);
    }
    ssize_t size = recv(socket, bytes, capacity, 0);
    return size > 0 ? (size_t)size : 0;
}

static bool is_complete(const char *response) {
    const char *body = strstr(response, "\r\n\r\n");
    const char *length = strstr(response, "Content-Length: ");
    return body != NULL &&
           (length == NULL || strlen(body + 4) >= strtoul(strchr(length, ' '), NULL, 10));
}

int exchange(served *host, const char *request) {
    int connection = open_with(host, request);
    size_t size = 0;
    size_t more;
    do {
        more = receive(host, connection, host->response + size, RESPONSE_SIZE - 1 - size);
        size += more;
        host->response[size] = '\0';
    } while (more > 0 && !is_complete(host->response));
    close(connection);
    assert_contains(host->response, "HTTP/1.");
    return (int)strtol(strchr(host->response, ' '), NULL, 10);
}

json_t *ask(served *host, const char *format, ...) {
    char body[REQUEST_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(body, sizeof body, format, arguments);
    va_end(arguments);
    char request[2 * REQUEST_SIZE];
    snprintf(request, sizeof request,
             "POST /api HTTP/1.1\r\nHost: localhost\r\nContent-Length: %zu\r\n\r\n%s", strlen(body),
             body);
    assert_int_equal(exchange(host, request), 200);
    json_decref(host->answer);
    host->answer = json_loads(strstr(host->response, "\r\n\r\n"), 0, NULL);
    assert_non_null(host->answer);
    return host->answer;
}

int open_frames(const served *host) {
    int connection = open_with(host, "GET /frames HTTP/1.1\r\nHost: localhost\r\n" UPGRADE "\r\n");
    char response[REQUEST_SIZE] = "";
    for (size_t size = 0; !is_complete(response); size++) {
        assert_int_equal(receive(host, connection, response + size, 1), 1);
    }
    assert_contains(response, " 101 ");
    return connection;
}

void send_text(int socket, const char *text) {
    /* A final text frame with a 16-bit length, under a mask of zeros. */
    size_t size = strlen(text);
    unsigned char frame[REQUEST_SIZE] = {0x81, 0x80 | 126, (unsigned char)(size >> 8),
                                         (unsigned char)size};
    memcpy(frame + 8, text, size + 1);
    assert_int_equal(send(socket, frame, 8 + size, MSG_NOSIGNAL), 8 + size);
}

static void receive_all(const served *host, int socket, void *bytes, size_t size) {
    for (size_t done = 0, more; done < size; done += more) {
        more = receive(host, socket, (char *)bytes + done, size - done);
        assert_true(more > 0);
    }
}

json_t *ask_frames(served *host, int socket, const char *question) {
    enum { BINARY = 0x82, PING = 0x89 };
    send_text(socket, question);
    unsigned char head[8];
    do {
        receive_all(host, socket, head, 2);
    } while (head[0] == PING);
    assert_int_equal(head[0], BINARY);
    size_t size = head[1];
    if (size >= 126) {
        size_t digits = size == 126 ? 2 : 8;
        receive_all(host, socket, head, digits);
        size = 0;
        for (size_t digit = 0; digit < digits; digit++) {
            size = size << 8 | head[digit];
        }
    }
    assert_true(size <= RESPONSE_SIZE);
    receive_all(host, socket, host->response, size);
    uint32_t length;
    memcpy(&length, host->response, sizeof length);
    json_decref(host->answer);
    host->answer = json_loadb(host->response + sizeof length, length, 0, NULL);
    host->arrays = host->response + sizeof length + length;
    assert_non_null(host->answer);
    return host->answer;
}

const void *array_of(const served *host, const char *key, size_t *size) {
    const json_t *extent = json_object_get(host->answer, key);
    assert_int_equal(json_array_size(extent), 2);
    *size = (size_t)json_integer_value(json_array_get(extent, 1));
    return host->arrays + json_integer_value(json_array_get(extent, 0));
}

void assert_done(const json_t *answer) {
    const char *error = json_string_value(json_object_get(answer, "error"));
    assert_string_equal(error != NULL ? error : "", "");
}

json_int_t integer(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

void step_by(served *host, uint32_t ticks) {
    uint64_t end = burgh_world_tick(host->world) + ticks;
    assert_null(json_object_get(ask(host, "{\"do\": \"step\", \"ticks\": %u}", ticks), "error"));
    while (burgh_world_tick(host->world) < end) {
        burgh_studio_update(host->studio);
    }
}
