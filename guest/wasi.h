/* wasi-libc imports each system call under a name of its own. A module that defines a function of
 * that name imports nothing. */
#ifndef SR_GUEST_WASI_H
#define SR_GUEST_WASI_H

#include <stdint.h>
#include <wasi/api.h>

#define STANDS_FOR(call) __asm__("__imported_wasi_snapshot_preview1_" #call)

/* Begins the definition of a system call that returns a WASI error number. */
#define SYSTEM_CALL(call, ...)                                                                     \
    int32_t sr_wasi_##call(__VA_ARGS__) STANDS_FOR(call);                                          \
    int32_t sr_wasi_##call(__VA_ARGS__)

#endif
