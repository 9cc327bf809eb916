/* Files have no permissions, so setting them succeeds and does nothing. */
#ifndef SR_POSIX_SYS_STAT_H
#define SR_POSIX_SYS_STAT_H

#include_next <sys/stat.h>

#ifdef __cplusplus
extern "C" {
#endif

int chmod(const char *path, mode_t mode);
mode_t umask(mode_t mask);

#ifdef __cplusplus
}
#endif

#endif
