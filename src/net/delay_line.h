/* One direction of a simulated link. As over TCP, messages keep their order, so one that is held up
 * holds up those behind it. */
#ifndef SR_NET_DELAY_LINE_H
#define SR_NET_DELAY_LINE_H

#include "base/wire.h"

/* All zeros is an empty one. Release `waiting` with sr_writer_free. */
typedef struct sr_delay_line {
    sr_writer waiting;
    size_t taken_bytes;
    int64_t last_due_ns;
} sr_delay_line;

void sr_delay_line_put(sr_delay_line *line, int64_t due_ns, sr_bytes message);

/* When the next message arrives, or INT64_MAX. */
int64_t sr_delay_line_due_ns(const sr_delay_line *line);

/* The next message, which lasts until the next put. There must be one. */
sr_bytes sr_delay_line_take(sr_delay_line *line);

/* Loses what is on its way. */
void sr_delay_line_cut(sr_delay_line *line);

#endif
