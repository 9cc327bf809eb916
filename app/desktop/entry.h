/* One run's way onto a board. Its ticket and its upload have a thread of their own, so that play
 * never waits for a server. From its end until its verdict it is kept in the client's memory. */
#ifndef APP_DESKTOP_ENTRY_H
#define APP_DESKTOP_ENTRY_H

#include "client/entry.h"

#include <samerun/run.h>

typedef struct board_entry board_entry;

/* The texts of `service` must outlast an entry. These return NULL for want of memory or a thread.
 */

/* Call before the run's first tick. `board` is from client_board. */
board_entry *board_entry_begin(const client_desc *service, const json_t *board, sr_run *run);

/* Sends one of memory_kept_entries. */
board_entry *board_entry_resume(const client_desc *service, const json_t *kept);

/* Call each frame. */
void board_entry_update(board_entry *self);

/* Call once, as play stops and before the run is destroyed. An empty replay gives the entry up. */
void board_entry_finish(board_entry *self, sr_bytes replay);

/* For the player, until there is an outcome: during play a risk or "", and then how sending goes.
 */
const char *board_entry_news(const board_entry *self);

/* NULL while it is under way. Then {"status", "message"}, and for a run that the board took, all
 * that the board says of it. It lasts as long as the entry. */
json_t *board_entry_outcome(const board_entry *self);

/* After board_entry_finish: waits for the outcome, but not for a service that is away. */
void board_entry_close(board_entry *self);
void board_entry_free(board_entry *self);

#endif
