#include "common/sdk.h"

#include "common/file.h"
#include "common/process.h"
#include "common/words.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* The program's own folder in a build, the one above in an install, and four up for the helpers in
 * share/samerun/lib/native. */
#define FOLDERS_TRIED 5

static char sdk[PATH_MAX];

static bool try_sdk(const char *folder) {
    char *headers = word_format("%s/include/samerun", folder);
    bool found = access(headers, F_OK) == 0 && realpath(folder, sdk);
    free(headers);
    return found;
}

static void find_sdk(void) {
    const char *chosen = process_setting("SAMERUN_SDK");
    if (chosen) {
        try_sdk(chosen);
        return;
    }
    char path[PATH_MAX] = "";
    bool found = false;
    if (readlink("/proc/self/exe", path, sizeof path - 1) < 0) {
        return;
    }
    for (int i = 0; i < FOLDERS_TRIED && !found && strchr(path, '/'); i++) {
        *strrchr(path, '/') = '\0';
        char *folder = word_format("%s/share/samerun", path);
        found = try_sdk(folder);
        free(folder);
    }
}

const char *sdk_folder(sr_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_sdk);
    if (sdk[0]) {
        return sdk;
    }
    sr_error_set(error, SR_ERROR_SYSTEM,
                 "cannot find Samerun's folder share/samerun %s; install Samerun again, or set "
                 "SAMERUN_SDK to that folder",
                 process_setting("SAMERUN_SDK") ? "at $SAMERUN_SDK"
                                                : "beside or above this program");
    return NULL;
}

static char *cache_path(const char *part) {
    const char *root = NULL;
    if ((root = process_setting("SAMERUN_CACHE")) || (root = process_setting("CACHE_DIRECTORY"))) {
        return word_format("%s/%s", root, part);
    }
    if ((root = process_setting("XDG_CACHE_HOME"))) {
        return word_format("%s/samerun/%s", root, part);
    }
    root = process_setting("HOME");
    return root ? word_format("%s/.cache/samerun/%s", root, part) : NULL;
}

char *cache_folder(const char *part, sr_error *error) {
    char *path = cache_path(part);
    if (!path) {
        sr_error_set(error, SR_ERROR_SYSTEM, "there is no home folder to keep a cache in");
    }
    char *absolute = path && file_make_folders(path, error) ? realpath(path, NULL) : NULL;
    if (!absolute) {
        sr_error_append(error, "; set SAMERUN_CACHE to a folder that only this user can write");
    }
    free(path);
    return absolute;
}

int folder_lock(const char *folder, sr_error *error) {
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && TEMP_FAILURE_RETRY(flock(fd, LOCK_EX)) == 0) {
        return fd;
    }
    sr_error_set(error, SR_ERROR_SYSTEM, "cannot lock %s: %s", folder, strerror(errno));
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}
