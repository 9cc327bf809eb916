/* SDL's clocks, threads and semaphores, on fibers. SDL builds its mutexes, conditions, timers and
 * audio thread on these. */
#include "SDL_internal.h"

#include "fibers.h"
#include "system.h"
#include "thread/SDL_systhread.h"
#include "timer/SDL_timer_c.h"

#include <sched.h>

/* A sleep of no length is a loop's way to pass time, and would take many rounds at a poll's pace.
 */
#define SHORTEST_SLEEP_NS 50000

/* ---- Time ---- */

uint64_t sr_system_now_ns(void) {
    sr_fiber_poll();
    return sr_fiber_now_ns();
}

void sr_system_sleep(uint64_t ns) {
    uint64_t longest_ns = SR_NEVER - 1 - sr_fiber_now_ns();
    sr_fiber_wait(NULL, sr_fiber_now_ns() + SDL_clamp(ns, SHORTEST_SLEEP_NS, longest_ns));
}

int sched_yield(void) {
    sr_system_sleep(0);
    return 0;
}

void SDL_TicksInit(void) {
}

void SDL_TicksQuit(void) {
}

Uint64 SDL_GetTicks64(void) {
    return sr_system_now_ns() / SR_NS_PER_MS;
}

Uint64 SDL_GetPerformanceCounter(void) {
    return sr_system_now_ns();
}

Uint64 SDL_GetPerformanceFrequency(void) {
    return SR_NS_PER_SECOND;
}

/* It ends on a whole millisecond, so the microseconds that polls took before it leave no trace. */
void SDL_Delay(Uint32 ms) {
    if (ms == 0) {
        sr_system_sleep(0);
    } else {
        sr_fiber_wait(NULL, (sr_fiber_now_ns() / SR_NS_PER_MS + ms) * SR_NS_PER_MS);
    }
}

int SDL_AtomicGet_unwrapped(SDL_atomic_t *atomic);

int SDL_AtomicGet(SDL_atomic_t *atomic) {
    sr_fiber_poll();
    return SDL_AtomicGet_unwrapped(atomic);
}

/* ---- Semaphores ---- */

struct SDL_semaphore {
    Uint32 count;
};

SDL_sem *SDL_CreateSemaphore(Uint32 initial_value) {
    SDL_sem *semaphore = SDL_malloc(sizeof *semaphore);
    if (!semaphore) {
        SDL_OutOfMemory();
        return NULL;
    }
    semaphore->count = initial_value;
    return semaphore;
}

void SDL_DestroySemaphore(SDL_sem *semaphore) {
    SDL_free(semaphore);
}

int SDL_SemWaitTimeout(SDL_sem *semaphore, Uint32 ms) {
    if (!semaphore) {
        return SDL_InvalidParamError("sem");
    }
    sr_fiber_poll();
    uint64_t until_ns = ms == SDL_MUTEX_MAXWAIT ? SR_NEVER : sr_fiber_now_ns() + ms * SR_NS_PER_MS;
    while (semaphore->count == 0) {
        if (sr_fiber_now_ns() >= until_ns) {
            return SDL_MUTEX_TIMEDOUT;
        }
        sr_fiber_wait(semaphore, until_ns);
    }
    semaphore->count--;
    return 0;
}

int SDL_SemWait(SDL_sem *semaphore) {
    return SDL_SemWaitTimeout(semaphore, SDL_MUTEX_MAXWAIT);
}

int SDL_SemTryWait(SDL_sem *semaphore) {
    return SDL_SemWaitTimeout(semaphore, 0);
}

Uint32 SDL_SemValue(SDL_sem *semaphore) {
    sr_fiber_poll();
    return semaphore ? semaphore->count : 0;
}

int SDL_SemPost(SDL_sem *semaphore) {
    if (!semaphore) {
        return SDL_InvalidParamError("sem");
    }
    semaphore->count++;
    sr_fiber_wake(semaphore);
    return 0;
}

/* ---- Mutexes ---- */

/* As SDL's generic mutex has it, whose own SDL_TryLockMutex waits. */
struct SDL_mutex {
    int recursive;
    SDL_threadID owner;
    SDL_sem *semaphore;
};

int SDL_TryLockMutex(SDL_mutex *mutex) {
    if (!mutex || mutex->owner == SDL_ThreadID()) {
        return SDL_LockMutex(mutex);
    }
    int status = SDL_SemTryWait(mutex->semaphore);
    if (status == 0) {
        mutex->owner = SDL_ThreadID();
        mutex->recursive = 0;
    }
    return status;
}

/* ---- Threads ---- */

/* A thread's handle. SDL frees a detached thread before its fiber ends, so both hold this. */
typedef struct thread_handle {
    SDL_Thread *thread;
    SDL_sem finished;
    int holders;
} thread_handle;

static void let_go(thread_handle *handle) {
    if (--handle->holders == 0) {
        SDL_free(handle);
    }
}

static void run_thread(void *argument) {
    thread_handle *handle = argument;
    SDL_RunThread(handle->thread);
    SDL_SemPost(&handle->finished);
    let_go(handle);
}

int SDL_SYS_CreateThread(SDL_Thread *thread) {
    thread_handle *handle = SDL_malloc(sizeof *handle);
    if (!handle || !sr_fiber_start(run_thread, handle, thread->stacksize)) {
        SDL_free(handle);
        return SDL_OutOfMemory();
    }
    *handle = (thread_handle){.thread = thread, .holders = 2};
    thread->handle = handle;
    return 0;
}

void SDL_SYS_SetupThread(const char *name) {
    (void)name;
}

SDL_threadID SDL_ThreadID(void) {
    /* Constructors run before the first fiber, and belong to its thread. */
    return SDL_max(sr_fiber_id(), 1);
}

int SDL_SYS_SetThreadPriority(SDL_ThreadPriority priority) {
    (void)priority;
    return 0;
}

void SDL_SYS_WaitThread(SDL_Thread *thread) {
    thread_handle *handle = thread->handle;
    SDL_SemWait(&handle->finished);
    let_go(handle);
}

void SDL_SYS_DetachThread(SDL_Thread *thread) {
    let_go(thread->handle);
}
