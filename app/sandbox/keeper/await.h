/* The keeper's watch over a child. */
#ifndef APP_SANDBOX_KEEPER_AWAIT_H
#define APP_SANDBOX_KEEPER_AWAIT_H

#include "sandbox/sandbox.h"

#include <sys/types.h>

/* Returns 0 once the child has ended. Otherwise it is still running, and this is ETIMEDOUT for its
 * wall time, ELOOP if it is past its CPU time and `calls` has stood still for long, EPIPE if
 * `channel` has been closed, or another errno. */
int await_child(pid_t child, int channel, const sandbox_limits *limits,
                const volatile uint32_t *calls);

#endif
