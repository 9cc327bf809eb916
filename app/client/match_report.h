/* How a match ended, as `samerun join` and the window say it. */
#ifndef APP_CLIENT_MATCH_REPORT_H
#define APP_CLIENT_MATCH_REPORT_H

#include <jansson.h>
#include <samerun/match.h>

/* Whether this machine has seen the match to its end, and the server has said if it counts. */
bool match_is_settled(const sr_match *match);

/* What `samerun join --json` prints. */
json_t *match_report(sr_match *match);

/* A line for each player of a match that is over, the winner first. To be freed. */
char *match_placings_text(const sr_match_info *info);

#endif
