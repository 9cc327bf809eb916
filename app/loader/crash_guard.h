/* Turns a crash in a native game into a failed run, as a trap in a wasm game is. It is there to say
 * where a developer's own game went wrong, and is no defence against a stranger's. */
#ifndef APP_LOADER_CRASH_GUARD_H
#define APP_LOADER_CRASH_GUARD_H

#include "internal.h"

typedef struct crash_guard {
    sr_door door;
    const sr_game *inner;
    sr_description description; /* of the game behind `door` */
} crash_guard;

/* `attached` comes from sr_game_attach, and must outlast the guard's runs. */
void crash_guard_init(crash_guard *guard, const sr_game *attached);

#endif
