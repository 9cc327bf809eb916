/* Work that the event loop hands to other threads, and hears of again when it is done. */
#ifndef APP_SERVER_MATCHES_ERRANDS_H
#define APP_SERVER_MATCHES_ERRANDS_H

#include "server/matches/proceedings.h"

struct event_base;
typedef struct errands errands;

errands *errands_start(service *shared, struct event_base *base, sr_error *error);

/* Does what waits first, but calls back no more. Accepts NULL. */
void errands_stop(errands *self);

/* Takes a step of a match, and then calls `done` on the event loop. */
void errands_take_step(errands *self, proceedings_step *step, proceedings *of,
                       void (*done)(void *user), void *user);

/* These keep the stored list of rooms true, in the order in which they are called; see
 * store/rooms.h. */
void errands_update_room(errands *self, int64_t id, int64_t free_seats);
void errands_delete_room(errands *self, int64_t id);
void errands_renew_lease(errands *self);

#endif
