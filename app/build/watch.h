/* Builds a game's folder again whenever its source has been saved. */
#ifndef APP_BUILD_WATCH_H
#define APP_BUILD_WATCH_H

#include "build/build.h"

typedef struct watch watch;

/* Gets NULL after a build that changed something, or why one failed. It runs on the watch's thread,
 * and the compilers' messages have gone to standard error. */
typedef void (*watch_callback)(void *user, const sr_error *failure);

/* `folder` must outlast the watch. Returns NULL if no thread can be started. */
watch *watch_start(const char *folder, build_kind kind, watch_callback notify, void *user);

/* Waits for a build that is under way. */
void watch_stop(watch *watching);

#endif
