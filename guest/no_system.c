/* Stands in for each system call that wasi-libc would import, so that a module has no imports.
 * Output goes nowhere, every clock stands at zero, there are no files and no environment, entropy
 * is zeros, and `exit` traps. The linker keeps only those that a game reaches. */
#ifdef __wasm__

#include "wasi.h"

#include <string.h>

/* Weak, since system.c and files.c have better answers for a game that runs only as wasm. */
#define DEFINE(call, ...) __attribute__((weak)) SYSTEM_CALL(call, __VA_ARGS__)

DEFINE(fd_write, int32_t fd, const __wasi_ciovec_t *pieces, size_t count, size_t *written) {
    (void)fd;
    *written = 0;
    for (size_t i = 0; i < count; i++) {
        *written += pieces[i].buf_len;
    }
    return __WASI_ERRNO_SUCCESS;
}

DEFINE(clock_time_get, int32_t clock, int64_t precision_ns, uint64_t *time_ns) {
    (void)clock;
    (void)precision_ns;
    *time_ns = 0;
    return __WASI_ERRNO_SUCCESS;
}

DEFINE(environ_sizes_get, size_t *count, size_t *bytes) {
    *count = 0;
    *bytes = 0;
    return __WASI_ERRNO_SUCCESS;
}

DEFINE(random_get, uint8_t *bytes, size_t size) {
    memset(bytes, 0, size);
    return __WASI_ERRNO_SUCCESS;
}

void sr_wasi_proc_exit(int32_t status) STANDS_FOR(proc_exit) __attribute__((weak));
void sr_wasi_proc_exit(int32_t status) {
    (void)status;
    __builtin_trap();
}

/* The rest fail. Their parameters matter only because wasm checks a call's types. */
#pragma clang diagnostic ignored "-Wc2x-extensions"
#define FAILS(call, ...)                                                                           \
    DEFINE(call, __VA_ARGS__) {                                                                    \
        return __WASI_ERRNO_BADF;                                                                  \
    }

typedef int32_t i32;
typedef int64_t i64;

FAILS(args_get, i32, i32)
FAILS(args_sizes_get, i32, i32)
FAILS(clock_res_get, i32, i32)
FAILS(environ_get, i32, i32)
FAILS(fd_advise, i32, i64, i64, i32)
FAILS(fd_allocate, i32, i64, i64)
FAILS(fd_close, i32)
FAILS(fd_datasync, i32)
FAILS(fd_fdstat_get, i32, i32)
FAILS(fd_fdstat_set_flags, i32, i32)
FAILS(fd_fdstat_set_rights, i32, i64, i64)
FAILS(fd_filestat_get, i32, i32)
FAILS(fd_filestat_set_size, i32, i64)
FAILS(fd_filestat_set_times, i32, i64, i64, i32)
FAILS(fd_pread, i32, i32, i32, i64, i32)
FAILS(fd_prestat_dir_name, i32, i32, i32)
FAILS(fd_prestat_get, i32, i32)
FAILS(fd_pwrite, i32, i32, i32, i64, i32)
FAILS(fd_read, i32, i32, i32, i32)
FAILS(fd_readdir, i32, i32, i32, i64, i32)
FAILS(fd_renumber, i32, i32)
FAILS(fd_seek, i32, i64, i32, i32)
FAILS(fd_sync, i32)
FAILS(fd_tell, i32, i32)
FAILS(path_create_directory, i32, i32, i32)
FAILS(path_filestat_get, i32, i32, i32, i32, i32)
FAILS(path_filestat_set_times, i32, i32, i32, i32, i64, i64, i32)
FAILS(path_link, i32, i32, i32, i32, i32, i32, i32)
FAILS(path_open, i32, i32, i32, i32, i32, i64, i64, i32, i32)
FAILS(path_readlink, i32, i32, i32, i32, i32, i32)
FAILS(path_remove_directory, i32, i32, i32)
FAILS(path_rename, i32, i32, i32, i32, i32, i32)
FAILS(path_symlink, i32, i32, i32, i32, i32)
FAILS(path_unlink_file, i32, i32, i32)
FAILS(poll_oneoff, i32, i32, i32, i32)
FAILS(sched_yield, void)
FAILS(sock_accept, i32, i32, i32)
FAILS(sock_recv, i32, i32, i32, i32, i32, i32)
FAILS(sock_send, i32, i32, i32, i32, i32)
FAILS(sock_shutdown, i32, i32)

#endif
