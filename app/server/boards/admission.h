/* What can be said of a run without playing it: whether it keeps to its ticket and its board. */
#ifndef APP_SERVER_BOARDS_ADMISSION_H
#define APP_SERVER_BOARDS_ADMISSION_H

#include "server/boards/ticket.h"

/* Whether the replay is worth playing. If not, `cause` is why it is rejected. */
bool admission_check(const board_period *played, const ticket *granted, const sr_player *replay,
                     problem *cause);

#endif
