/* Boards and their entries, for the operator. */
#ifndef APP_SERVER_BOARDS_EXPORT_H
#define APP_SERVER_BOARDS_EXPORT_H

#include "server/boards/board.h"

#include <stdio.h>

/* Every board as the service gives it, with its "settings" and "verifier", the counts "total",
 * "pending" and "flagged", and "next_rules" if a release is waiting. */
json_t *export_boards(store *db, int64_t now_ms);

/* In a transaction: writes the entries of one period, or of all for NULL, as CSV or as
 * {"ok": true, "entries": […]}. Its memory does not grow with their number. */
void export_entries(store *db, int64_t board_id, const char *period_name, bool as_json, FILE *out);

#endif
