/* The functions of posix/, and SDL's folders. A program that has its own of a name keeps it. */
#include "drivers.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <libintl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define USER "player"
#define HOME "/home/" USER
#define USER_ID 1000

#define REPLACEABLE __attribute__((weak))

/* Most of these have no use for their parameters. */
#pragma clang diagnostic ignored "-Wunused-parameter"

static int fail(int why) {
    errno = why;
    return -1;
}

static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

void sr_sdl_make_home(void) {
    make_folders((char[]){"/tmp/"});
    make_folders((char[]){HOME "/.config/"});
    make_folders((char[]){HOME "/.local/share/"});
    setenv("HOME", HOME, true);
    setenv("USER", USER, true);
}

char *SDL_GetBasePath(void) {
    return SDL_strdup("/");
}

char *SDL_GetPrefPath(const char *org, const char *app) {
    char *path = NULL;
    if (!app) {
        SDL_InvalidParamError("app");
    } else if (SDL_asprintf(&path, HOME "/.local/share/%s%s%s/", org ? org : "",
                            org && *org ? "/" : "", app) >= 0) {
        make_folders(path);
    }
    return path;
}

REPLACEABLE clock_t clock(void) {
    return (clock_t)(sr_system_now_ns() / 1000);
}

/* ---- Paths ---- */

/* Fills in the pattern's last six characters, so that it names no file. */
static int make_name(char *pattern) {
    static const char blank[] = "XXXXXX";
    static unsigned count;
    size_t length = strlen(pattern);
    if (length < strlen(blank) || strcmp(pattern + length - strlen(blank), blank) != 0) {
        return fail(EINVAL);
    }
    do {
        snprintf(pattern + length - strlen(blank), sizeof blank, "%06x", count++ & 0xffffffu);
    } while (access(pattern, F_OK) == 0);
    return 0;
}

REPLACEABLE int mkstemp(char *pattern) {
    return make_name(pattern) == 0 ? open(pattern, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR) : -1;
}

REPLACEABLE char *mkdtemp(char *pattern) {
    return make_name(pattern) == 0 && mkdir(pattern, S_IRWXU) == 0 ? pattern : NULL;
}

REPLACEABLE FILE *tmpfile(void) {
    char path[] = "/tmp/XXXXXX";
    make_name(path);
    FILE *file = fopen(path, "w+");
    unlink(path);
    return file;
}

/* There are no links to follow, so only "." and ".." are taken out. */
REPLACEABLE char *realpath(const char *path, char *resolved) {
    char made[PATH_MAX] = "";
    if (access(path, F_OK) != 0 || (*path != '/' && !getcwd(made, sizeof made))) {
        return NULL;
    }
    /* The working folder is kept as chdir was given it. */
    char whole[2 * PATH_MAX];
    snprintf(whole, sizeof whole, "%s/%s", made, path);
    path = whole;
    size_t size = 0;
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (length == 2 && memcmp(path, "..", length) == 0) {
            while (size > 0 && made[--size] != '/') {
            }
        } else if (size + 1 + length >= sizeof made) {
            fail(ENAMETOOLONG);
            return NULL;
        } else if (length > 1 || *path != '.') {
            made[size] = '/';
            memcpy(made + size + 1, path, length);
            size += 1 + length;
        }
    }
    made[size] = '\0';
    const char *found = size > 0 ? made : "/";
    return resolved ? memcpy(resolved, found, strlen(found) + 1) : strdup(found);
}

/* ---- The user ---- */

static struct passwd user = {USER, "", USER_ID, USER_ID, USER, HOME, ""};

REPLACEABLE struct passwd *getpwuid(uid_t id) {
    return id == USER_ID ? &user : NULL;
}

REPLACEABLE struct passwd *getpwnam(const char *name) {
    return strcmp(name, USER) == 0 ? &user : NULL;
}

REPLACEABLE char *getlogin(void) {
    return user.pw_name;
}

REPLACEABLE uid_t getuid(void) {
    return USER_ID;
}

REPLACEABLE uid_t geteuid(void) {
    return USER_ID;
}

REPLACEABLE gid_t getgid(void) {
    return USER_ID;
}

REPLACEABLE gid_t getegid(void) {
    return USER_ID;
}

REPLACEABLE int chmod(const char *path, mode_t mode) {
    return access(path, F_OK);
}

REPLACEABLE mode_t umask(mode_t mask) {
    return 0;
}

/* ---- Other processes ---- */

REPLACEABLE int system(const char *command) {
    return command ? fail(ENOSYS) : 0;
}

REPLACEABLE pid_t fork(void) {
    return fail(ENOSYS);
}

REPLACEABLE int pipe(int ends[2]) { // NOLINT(readability-non-const-parameter)
    return fail(ENOSYS);
}

REPLACEABLE int dup2(int from, int to) {
    return fail(ENOSYS);
}

REPLACEABLE int execl(const char *path, const char *argument, ...) {
    return fail(ENOSYS);
}

REPLACEABLE int execlp(const char *file, const char *argument, ...) {
    return fail(ENOSYS);
}

REPLACEABLE int execv(const char *path, char *const argv[]) {
    return fail(ENOSYS);
}

REPLACEABLE int execvp(const char *file, char *const argv[]) {
    return fail(ENOSYS);
}

REPLACEABLE pid_t waitpid(pid_t process, int *status, int options) { // NOLINT: as POSIX has it
    return fail(ECHILD);
}

/* ---- gettext ---- */

REPLACEABLE char *gettext(const char *text) {
    return (char *)text;
}

REPLACEABLE char *dgettext(const char *domain, const char *text) {
    return (char *)text;
}

REPLACEABLE char *ngettext(const char *one, const char *many, unsigned long count) {
    return (char *)(count == 1 ? one : many);
}

REPLACEABLE char *textdomain(const char *domain) {
    return (char *)domain;
}

REPLACEABLE char *bindtextdomain(const char *domain, const char *folder) {
    return (char *)folder;
}

REPLACEABLE char *bind_textdomain_codeset(const char *domain, const char *codeset) {
    return (char *)codeset;
}
