/* What the C library finds behind it in a game that runs only as wasm: files (files.c), clocks that
 * count ticks, and random numbers from the run's seed. All of it lies in the module's memory, so it
 * is saved and rolled back with the rest. */
#ifndef SR_GUEST_SYSTEM_H
#define SR_GUEST_SYSTEM_H

#include <samerun/game.h>

/* The date at which every run begins: 2024-01-01 00:00:00 UTC. */
#define SR_SYSTEM_EPOCH_SECONDS 1704067200

/* Called around `init` and each `step`. */
void sr_system_enter(sr_ctx *ctx);
void sr_system_leave(void);

/* The run's context, or NULL before `init`. */
sr_ctx *sr_system_ctx(void);

/* The start of the last path that could not be opened because it is not there, without its first
 * slash; or "". */
const char *sr_system_missing_path(void);

/* Standard output and error. Only a development build has anyone to tell. */
void sr_system_print(sr_bytes text);

/* A kind of game may define any of these three in its own way. */

/* The time since the run began. By default, the start of the present tick. */
uint64_t sr_system_now_ns(void);

/* `sleep`, `usleep` and `nanosleep`. By default they return at once. */
void sr_system_sleep(uint64_t ns);

/* `exit`, after its handlers. If it returns, as it does by default, that is a crash. */
void sr_system_exit(int status);

#endif
