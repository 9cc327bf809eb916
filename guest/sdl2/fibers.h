/* The program's threads, and its clock.
 *
 * Each thread is a fiber: it runs until it waits, and the one that wakes first runs next. Time is
 * virtual. Waiting moves it on, and so does asking for it, so that a loop which spins still gets
 * somewhere. A tick is a span of that time. Between ticks every fiber's call stack is in memory
 * (binaryen's Asyncify puts it there), where snapshots find it. */
#ifndef SR_SDL2_FIBERS_H
#define SR_SDL2_FIBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SR_NS_PER_MS UINT64_C(1000000)
#define SR_NS_PER_SECOND UINT64_C(1000000000)
#define SR_NEVER UINT64_MAX

typedef struct sr_fiber sr_fiber;

/* The first fiber takes over the module's stack, but for its top. Later ones get `stack_bytes`, or
 * a default. Returns NULL when out of memory. A fiber is freed when its function returns. */
sr_fiber *sr_fiber_start(void (*function)(void *), void *argument, size_t stack_bytes);

/* Runs fibers from `from_ns` until none is due before `until_ns`, or one calls sr_fibers_stop. */
void sr_fibers_run(uint64_t from_ns, uint64_t until_ns);
void sr_fibers_stop(void);

/* Whether every fiber waits for another, with no time limit. */
bool sr_fibers_are_deadlocked(void);

/* From 1, and never used again; 0 outside any fiber. */
uint32_t sr_fiber_id(void);

uint64_t sr_fiber_now_ns(void);

/* Waits until that time, or until sr_fiber_wake names `object`, which may be NULL. Outside a fiber,
 * as in a C++ constructor, it only moves the clock. */
void sr_fiber_wait(const void *object, uint64_t until_ns);
void sr_fiber_wake(const void *object);

/* Lets a microsecond pass: for each call that a program might poll in a loop. The build also adds
 * it to each loop that only waits. */
void sr_fiber_poll(void);

#endif
