/* An entry is one run on its way to a board, as JSON, so that it can be kept in a file at any step:
 *
 *   {"board", "key", "database", "params", "setup"}   from the start
 *   {"stamp", "stamp_delay_ms", "waited_ms"}          likewise, to date its ticket
 *   {"ticket", "seed"}                                once it has its ticket
 *   {"receipts"}                                      once it has ended
 *
 * Every step can be made again, and fails as client.h says. */
#ifndef APP_CLIENT_ENTRY_H
#define APP_CLIENT_ENTRY_H

#include "client/client.h"

/* An entry whose ticket dates from when it is asked for. `params` is {"name": value} or NULL; an
 * empty setup leaves it to the board. */
json_t *entry_create(const char *board, json_t *params, sr_bytes setup);

/* An entry for a run that starts at `now_ms` from what client_board gave. Its ticket can come at
 * any time, even after its end. */
json_t *entry_create_started(const json_t *board, const sr_header *header, int64_t now_ms);

/* What a board's description allows, for sr_progress_create. */
sr_pace_limits entry_pace_limits(const json_t *board);

/* Adds the ticket, with all that the service says of it, unless the entry has one. */
bool entry_take_ticket(client *player, json_t *entry, sr_error *error);

/* Sends the run, with `receipts` if there are any, and returns it; it may still be pending. */
json_t *entry_send(client *player, json_t *entry, sr_bytes replay, sr_error *error);

#endif
