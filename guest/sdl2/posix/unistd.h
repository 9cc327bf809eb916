/* What programs expect of <unistd.h> and the C library for wasm leaves out. There is one user, and
 * no other process can be started. */
#ifndef SR_POSIX_UNISTD_H
#define SR_POSIX_UNISTD_H

#include_next <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

uid_t getuid(void);
uid_t geteuid(void);
gid_t getgid(void);
gid_t getegid(void);
char *getlogin(void);

pid_t fork(void);
int pipe(int ends[2]);
int dup2(int from, int to);
int execl(const char *path, const char *argument, ...);
int execlp(const char *file, const char *argument, ...);
int execv(const char *path, char *const argv[]);
int execvp(const char *file, char *const argv[]);

#ifdef __cplusplus
}
#endif

#endif
