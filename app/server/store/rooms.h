/* Which server each room lives on. A server that has rooms renews a lease; when that runs out, any
 * other takes it for dead, deletes its rooms and voids its matches. */
#ifndef APP_SERVER_STORE_ROOMS_H
#define APP_SERVER_STORE_ROOMS_H

#include "server/store/store.h"

#include <samerun/match.h>

#define HOST_URL_SIZE 256

typedef struct room_entry {
    int64_t id, board, rules, host;
    char code[SR_ROOM_CODE_SIZE];
    bool is_quick;
    int64_t free_seats; /* that a quick match may hand out */
    int64_t match;      /* the present one or the last, or 0 */
    char url[HOST_URL_SIZE];
} room_entry;

/* These find only rooms whose host is alive. */
bool room_find_id(store *db, int64_t id, int64_t now_ms, room_entry *found);
bool room_find_code(store *db, int64_t board_id, const char *code, int64_t now_ms,
                    room_entry *found);
bool room_find_match(store *db, int64_t board_id, int64_t match_id, int64_t now_ms,
                     room_entry *found);

/* Takes a seat in the fullest quick room that has one. */
bool room_take_quick_seat(store *db, int64_t board_id, int64_t rules, int64_t now_ms,
                          room_entry *found);

/* Holds the lock under which a board's rooms are chosen and made. */
void rooms_lock(store *db, int64_t board_id);

/* Gives it an id, in place of any dead room with its code. Unless room_update is called for it by
 * `abandon_ms`, it is deleted. */
void room_add(store *db, room_entry *added, int64_t abandon_ms);

/* Says that the room is in use. Negative `free_seats` leaves them as they are. */
void room_update(store *db, int64_t id, int64_t free_seats);
void room_set_match(store *db, int64_t id, int64_t match_id);
void room_delete(store *db, int64_t id);

void host_renew(store *db, int64_t host, const char *url, int64_t until_ms);

/* Whether any server has a room or a match. Without one, no lease matters. */
bool hosts_are_busy(store *db);

/* Clears up after the servers whose lease has run out, and the rooms that nobody came to. */
void hosts_sweep(store *db, int64_t now_ms);

/* Clears up after this one. */
void host_retire(store *db, int64_t host);

#endif
