#include "sandbox/keeper/await.h"

#include <errno.h>
#include <poll.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define LOOK_EVERY_MS 1000
#define STUCK_CPU_SECONDS 10 /* of one call, which may be making a level */

typedef struct headway {
    uint32_t calls;
    time_t cpu_seconds; /* when that count was first seen */
} headway;

static bool is_stuck(pid_t child, const sandbox_limits *limits, uint32_t calls, headway *last) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(child, &clock) != 0 || clock_gettime(clock, &used) != 0) {
        return false;
    }
    if (calls != last->calls) {
        *last = (headway){calls, used.tv_sec};
    }
    return used.tv_sec >= limits->cpu_seconds &&
           used.tv_sec - last->cpu_seconds >= STUCK_CPU_SECONDS;
}

int await_child(pid_t child, int channel, const sandbox_limits *limits,
                const volatile uint32_t *calls) {
    struct pollfd watches[] = {{.fd = (int)syscall(SYS_pidfd_open, child, 0), .events = POLLIN},
                               {.fd = channel, .events = POLLRDHUP}};
    if (watches[0].fd < 0) {
        return errno;
    }
    headway last = {0};
    int cause = ETIMEDOUT;
    for (uint32_t second = 0; cause == ETIMEDOUT && second < limits->wall_seconds; second++) {
        int ready = poll(watches, 2, LOOK_EVERY_MS);
        if (ready != 0) {
            cause = ready < 0 ? errno : watches[0].revents ? 0 : EPIPE;
        } else if (limits->most_cpu_seconds > limits->cpu_seconds &&
                   is_stuck(child, limits, *calls, &last)) {
            cause = ELOOP;
        }
    }
    close(watches[0].fd);
    return cause;
}
