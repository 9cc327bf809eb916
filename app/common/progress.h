/* A line of progress on standard error, shown only on a terminal and only once work is slow. */
#ifndef APP_COMMON_PROGRESS_H
#define APP_COMMON_PROGRESS_H

#include <stdint.h>

/* Cheap enough to call often, from one thread. `total` is 0 where it is unknown. */
void progress_show(const char *what, uint64_t done, uint64_t total);

/* From now on, where standard error is no terminal, writes a whole line every few seconds. */
void progress_show_in_logs(void);

/* Wipes the line; call it before printing anything else. */
void progress_clear(void);

#endif
