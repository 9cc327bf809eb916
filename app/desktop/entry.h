/* One run's way onto a board. It has a thread of its own, so that play never waits for a server. */
#ifndef APP_DESKTOP_ENTRY_H
#define APP_DESKTOP_ENTRY_H

#include "client/client.h"

typedef struct entry entry;

/* Call as play starts: takes a ticket. The texts of `service` and `board` must outlast the entry.
 * NULL if no thread can be started. */
entry *entry_begin(const client_desc *service, const char *board, const sr_header *header);

/* Call once, as play stops: sends the replay, or gives the entry up if that is empty. A replay that
 * cannot be sent is saved in the current folder. */
void entry_finish(entry *self, sr_bytes replay);

/* NULL while it is under way. Then {"status", "message"}, and for a run that the board took, all
 * that the board says of it. It lasts as long as the entry. */
json_t *entry_outcome(entry *self);

/* Waits for the outcome, after entry_finish. */
void entry_wait(entry *self);
void entry_free(entry *self);

#endif
