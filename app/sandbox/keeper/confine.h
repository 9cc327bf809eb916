/* The limits that a child puts on itself before it runs a module. */
#ifndef APP_SANDBOX_CONFINE_H
#define APP_SANDBOX_CONFINE_H

#include "sandbox/sandbox.h"

#include <linux/filter.h>

/* Compiles the allowlist of system calls, once for all children. The filter lasts for good. */
bool confine_prepare(struct sock_fprog *filter, sr_error *error);

/* Closes every file but `kept` (-1 for none), and puts this process under the limits and the
 * filter, for good. Afterwards it can compute, manage its own memory and exit; anything else kills
 * it with SIGSYS. */
bool confine(const struct sock_fprog *filter, const sandbox_limits *limits, int kept,
             sr_error *error);

#endif
