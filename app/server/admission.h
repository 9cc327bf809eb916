/* What can be said of a run without playing it: whether it keeps to its ticket and its board. */
#ifndef APP_SERVER_ADMISSION_H
#define APP_SERVER_ADMISSION_H

#include "server/ticket.h"

/* Whether the replay is worth playing. If not, `against` is why it is rejected. */
bool admission_check(const season *played, const ticket *granted, const sr_player *replay,
                     objection *against);

/* Judges the time from ticket to finish of a replay that passed admission_check. Returns false if
 * that rejects the run; with true, a reason in `against` flags it. */
bool admission_check_time(const season *played, const sr_player *replay, int64_t elapsed_ms,
                          objection *against);

#endif
