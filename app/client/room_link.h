/* Keeps a match connected to its room on a service: finds the room, carries the messages, and
 * connects again when the connection is lost. No call waits for the network. */
#ifndef APP_CLIENT_ROOM_LINK_H
#define APP_CLIENT_ROOM_LINK_H

#include "client/client.h"

#include <samerun/match.h>

#define ROOM_LINK_MAX_LAG_MS 5000

typedef struct room_link room_link;

typedef struct room_link_desc {
    client_desc client;
    const char *board;
    const char *room; /* its code; NULL for a quick match */
    bool watches;
    const sr_game *game; /* so that the service can tell if it has another */
    /* To try a bad network: this much is added to the round trip, and up to so much to each way. */
    uint32_t lag_ms, jitter_ms;
} room_link_desc;

/* The descriptor's texts and the match must outlast the link. */
room_link *room_link_open(const room_link_desc *desc, sr_match *match, sr_error *error);

/* Sends what waits first. Accepts NULL. */
void room_link_close(room_link *self);

/* Gives the match what has arrived, and sends what it has to say. Call it before and after
 * sr_match_advance. Returns false once the match has failed, or the room is out of reach for good.
 */
bool room_link_exchange(room_link *self, int64_t now_ns, sr_error *error);

/* Sleeps until that time, or until there is something to exchange. Times are by monotonic_us. */
void room_link_wait(const room_link *self, int64_t until_ns);

bool room_link_is_connected(const room_link *self);

/* The service's reason if that failure was a refusal, or "". */
const char *room_link_refusal(const room_link *self);

#endif
