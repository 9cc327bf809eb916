/* The one user that there is, for programs that look for a home folder or a default name. */
#ifndef SR_POSIX_PWD_H
#define SR_POSIX_PWD_H

#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

struct passwd {
    char *pw_name, *pw_passwd;
    uid_t pw_uid;
    gid_t pw_gid;
    char *pw_gecos, *pw_dir, *pw_shell;
};

struct passwd *getpwuid(uid_t id);
struct passwd *getpwnam(const char *name);

#ifdef __cplusplus
}
#endif

#endif
