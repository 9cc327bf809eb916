/* No process can be started, so there is never one to wait for. */
#ifndef SR_POSIX_SYS_WAIT_H
#define SR_POSIX_SYS_WAIT_H

#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WNOHANG 1
#define WIFEXITED(status) (((status)&0x7f) == 0)
#define WEXITSTATUS(status) ((status) >> 8 & 0xff)

pid_t waitpid(pid_t process, int *status, int options);

#ifdef __cplusplus
}
#endif

#endif
