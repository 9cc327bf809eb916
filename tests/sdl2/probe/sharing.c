/* What a program shares between its threads, its constructors and its files. */
#include "scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static SDL_threadID constructors_thread;
static volatile int count;

__attribute__((constructor)) static void start_timers_early(void) {
    SDL_Init(SDL_INIT_TIMER);
    constructors_thread = SDL_ThreadID();
}

int get_count(void) {
    return count;
}

Uint32 add_to_count(Uint32 interval, void *unused) {
    (void)unused;
    count++;
    return interval;
}

static int hold_for_a_while(void *mutex) {
    SDL_LockMutex(mutex);
    SDL_Delay(500);
    return SDL_UnlockMutex(mutex);
}

static void try_a_lock(void) {
    SDL_mutex *mutex = SDL_CreateMutex();
    SDL_Thread *holder = SDL_CreateThread(hold_for_a_while, "holder", mutex);
    SDL_Delay(10);
    CHECK(SDL_TryLockMutex(mutex) == SDL_MUTEX_TIMEDOUT && SDL_GetTicks() < 20);
    SDL_WaitThread(holder, NULL);
    CHECK(SDL_TryLockMutex(mutex) == 0);
    CHECK(SDL_TryLockMutex(mutex) == 0);
    SDL_UnlockMutex(mutex);
    SDL_UnlockMutex(mutex);
    SDL_WaitThread(SDL_CreateThread(hold_for_a_while, "holder", mutex), NULL);
}

static void append_and_resolve(void) {
    for (long size = 0; size < 8; size += 4) {
        FILE *log = fopen("/tmp/log", "a");
        CHECK(ftell(log) == size);
        fputs("line", log);
        fclose(log);
    }
    CHECK(chdir("/home/player/") == 0 && chdir("..") == 0);
    char path[256];
    CHECK(realpath("../tmp/log", path) && strcmp(path, "/tmp/log") == 0);
}

void share_as_on_linux(void) {
    volatile char large[2 << 20];
    large[0] = large[sizeof large - 1] = 1;
    CHECK(SDL_ThreadID() == constructors_thread);

    SDL_AudioSpec spec = {22050, AUDIO_S16SYS, 1, .samples = 512};
    SDL_AudioDeviceID first = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    CHECK(first && SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0) > first);

    try_a_lock();
    append_and_resolve();

    Uint32 before_ms = SDL_GetTicks();
    SDL_GetWindowSurface(window);
    for (int i = 0; i < 8; i++) {
        SDL_UpdateWindowSurfaceRects(window, &(SDL_Rect){i, i, 8, 8}, 1);
    }
    CHECK(SDL_GetTicks() - before_ms < 10);

    SDL_Delay(3000);
    long ticks = (long)clock();
    sr_program_report("clock_seconds", ticks / CLOCKS_PER_SEC);
}
