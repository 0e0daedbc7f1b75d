/** @file
 * The studio: a page in a browser that shows a live world and edits it. This is burgh::studio.
 *
 *     burgh_studio_run(world, NULL, &error);
 *
 * The world's own components, behaviours and mergers appear through reflection. The server's
 * threads never touch the world: they leave requests for burgh_studio_update, which answers them
 * between ticks. Watching changes no state, and every edit goes into the world's input log. */
#ifndef BURGH_STUDIO_H
#define BURGH_STUDIO_H

#include <burgh/io.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A server, and the snapshots and charts that it keeps of one world. */
typedef struct burgh_studio burgh_studio;

/** The flags of a burgh_studio_def. */
enum {
    BURGH_STUDIO_PAUSED = 1, /**< Waits for the page to press play. */
    /** The host steps the world. The studio never does, and the page has no play or speed. */
    BURGH_STUDIO_HOST_CLOCK = 2,
    BURGH_STUDIO_ANY_PORT = 4 /**< Takes any free port if `port` is 0 or in use. */
};

/** The port that a studio listens on unless it is given another. */
#define BURGH_STUDIO_PORT 8750

/** Where a studio listens and writes, and how its clock starts. */
typedef struct burgh_studio_def {
    uint32_t struct_size;
    uint32_t flags; /**< BURGH_STUDIO_ flags. */
    uint32_t port;  /**< Default BURGH_STUDIO_PORT, unless any will do. */
    uint32_t reserved;
    double speed;         /**< The world's seconds in a real one, up to 1e9. Default 1. */
    uint64_t hurry_until; /**< Runs flat out up to this tick, to get through a night. */
    uint64_t pause_at;    /**< Pauses on reaching this tick. Default: never. */
    const char *address;  /**< The IPv4 address to listen on. Default "127.0.0.1". */
    /** What every request must carry: 16 to 64 letters, digits, - or _. Default: none on loopback,
     * and elsewhere a random one, which is part of the URL. */
    const char *token;
    const char *folder;             /**< The only place that it writes. Default "out". */
    const char *title;              /**< Default: the town's name. */
    const burgh_scenario *scenario; /**< Optional: what the world was built from, for download. */
    /** Optional: burgh_studio_run asks this between updates, and returns once it is true. */
    bool (*should_stop)(void *context);
    void *context; /**< For `should_stop` and `message_at`. */
    /** Optional: the messages that the world's log has received, from 0, and NULL past the last.
     * The page lists them before the warnings that it finds in the world's state. */
    const char *(*message_at)(void *context, uint32_t index);
} burgh_studio_def;

/** Starts the server, and an input log unless the world has one. Register everything first, and
 * keep the world until the studio is detached. `def` may be NULL. Fails with INVALID_ARGUMENT for
 * a bad address, port, token, speed or flag, or with SYSTEM if it cannot listen there, and then
 * `*studio` is NULL. Attach and detach studios on one thread at a time, as civetweb requires. */
BURGH_API burgh_status burgh_studio_attach(burgh_world *world, const burgh_studio_def *def,
                                           burgh_studio **studio, burgh_error *error);

/** The address to open in a browser. It lasts as long as the studio. */
BURGH_API const char *burgh_studio_url(const burgh_studio *studio);

/** Answers the requests that are waiting, then runs the ticks that are due for up to about 10 ms.
 * With nothing to do it sleeps for as long, except under BURGH_STUDIO_HOST_CLOCK. It never waits
 * for a browser. Call it between steps, from the thread that owns the world. If a step fails, the
 * studio pauses, and the error goes to the page and to the world's log. */
BURGH_API void burgh_studio_update(burgh_studio *studio);

/** Closes every connection, drops the input log if the studio started it, and frees the studio.
 * It can take two seconds for the server's threads to end. */
BURGH_API void burgh_studio_detach(burgh_studio *studio);

/** Attaches, sends the URL to the world's log, updates until `should_stop`, and detaches. With no
 * `should_stop` it never returns. Fails as burgh_studio_attach does, and with INVALID_ARGUMENT for
 * BURGH_STUDIO_HOST_CLOCK. */
BURGH_API burgh_status burgh_studio_run(burgh_world *world, const burgh_studio_def *def,
                                        burgh_error *error);

#ifdef __cplusplus
}
#endif
#endif
